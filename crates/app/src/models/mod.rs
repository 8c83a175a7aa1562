//! Models and general settings.

pub(crate) mod connect;
mod find;

use std::time::{Duration, Instant};

use catalogue::{Language, t};
pub(crate) use connect::Connections;
use profile::settings::Settings;
use profile::{Address, Lookup};
use protocol::models::{
    ChangeSettings, ChooseModel, FindModels, GeneralSettings, ModelName, Provider, PullModel, Reasoning,
    ShowSettings,
};
use protocol::{Event, Problem};
use url::Url;

use crate::{App, Serve, Visitor};

/// The least time between two events of one progress bar.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<FindModels>().visit::<ChooseModel>().visit::<PullModel>();
    visitor.visit::<ShowSettings>().visit::<ChangeSettings>();
}

impl App {
    /// The settings as they are now.
    pub(crate) fn settings(&self) -> Result<Settings, Problem> {
        Ok(self.profile().settings().load().map_err(|error| error.to_string())?)
    }

    pub(crate) fn change_settings(&self, edit: impl FnOnce(&mut Settings)) -> Result<(), Problem> {
        Ok(self.profile().settings().change(edit).map(drop).map_err(|error| error.to_string())?)
    }

    /// Sees to it that nothing meant for a provider's present address goes to `url` unasked.
    async fn prepare_move(&self, provider: Provider, url: &Url) -> Result<(), Problem> {
        let settings = self.settings()?;
        let moves = settings.base_url(provider).is_some_and(|old| old.origin() != url.origin());
        if moves && settings.providers.get(&provider).is_some_and(|own| !own.headers.is_empty()) {
            let file = self.profile().settings().path().display().to_string();
            return Err(t!("model-headers-bound", provider = provider.name(), file = file).into());
        }
        let asked =
            if connect::is_usual(provider, url) { Address::Vouched(url) } else { Address::Configured(url) };
        let (keys, needed) = (self.profile().keys(), connect::needs_key(provider));
        let is_elsewhere = matches!(keys.for_address(provider.name(), asked)?, Lookup::Elsewhere(_));
        if is_elsewhere && (needed || !net::is_loopback(url)) {
            // A compatible server may well do without the key that was stored for another.
            return keys
                .move_to(provider.name(), url, self.shared.options.asker)
                .await
                .or_else(|problem| if needed { Err(problem) } else { Ok(()) });
        }
        Ok(())
    }
}

impl Serve<ChooseModel> for App {
    async fn serve(&self, ChooseModel { model, address }: ChooseModel) -> Result<(), Problem> {
        let model: ModelName = model.parse()?;
        let (provider, url) = (model.provider, address.as_deref().map(connect::address).transpose()?);
        match &url {
            Some(url) => self.prepare_move(provider, url).await?,
            None => drop(self.settings()?.base_url(provider).ok_or_else(|| t!("model-no-address"))?),
        }
        self.change_settings(|settings| {
            settings.model = Some(model);
            if url.is_some() && url != settings.base_url(provider) {
                settings.providers.entry(provider).or_default().base_url = url;
            }
        })
    }
}

impl Serve<PullModel> for App {
    async fn serve(&self, PullModel { name }: PullModel) -> Result<(), Problem> {
        let access =
            self.access(Provider::Ollama, &self.settings()?)?.ok_or_else(|| t!("model-no-address"))?;
        let label = t!("model-pulling", name = protocol::visible_line(&name));
        let show = |done: u64, total: u64, finished| {
            let (task, total) = (format!("pull {name}"), (total > 0).then_some(total as f64));
            self.shared.events.send(Event::Progress {
                task,
                label: label.clone(),
                done: done as f64,
                total,
                finished,
            });
        };
        let (server, mut latest, mut due) = (access.server()?, (0, 0), Instant::now());
        let pulled = server.pull(&name, |progress| {
            latest = (progress.bytes, progress.total);
            if Instant::now() >= due {
                due = Instant::now() + PROGRESS_INTERVAL;
                show(progress.bytes, progress.total, false);
            }
        });
        let pulled = pulled.await;
        show(latest.0, latest.1, true);
        pulled.map_err(|error| error.to_string().into())
    }
}

impl Serve<ShowSettings> for App {
    async fn serve(&self, _: ShowSettings) -> Result<GeneralSettings, Problem> {
        let settings = self.settings()?;
        Ok(GeneralSettings {
            model: self.shared.options.model.clone().or(settings.model.as_ref().map(ToString::to_string)),
            language: settings.language.map(|language| language.tag().to_owned()),
            reasoning: settings.reasoning.map(|level| level.name().to_owned()),
            step_limit: settings.steps_before_asking().unwrap_or(0),
            recent_folders: settings
                .recent_folders
                .iter()
                .map(|folder| folder.display().to_string())
                .collect(),
            file: self.profile().settings().path().display().to_string(),
        })
    }
}

impl Serve<ChangeSettings> for App {
    async fn serve(
        &self,
        ChangeSettings { language, reasoning, step_limit }: ChangeSettings,
    ) -> Result<(), Problem> {
        let language =
            language.map(|tag| Language::of(&tag).ok_or_else(|| t!("settings-language"))).transpose()?;
        let level = |name: String| Reasoning::ALL.into_iter().find(|level| level.name() == name);
        let reasoning =
            reasoning.map(|name| level(name).ok_or_else(|| t!("settings-reasoning"))).transpose()?;
        self.change_settings(|settings| {
            (settings.language, settings.reasoning) = (language, reasoning);
            if settings.steps_before_asking().unwrap_or(0) != step_limit {
                settings.step_limit = Some(step_limit);
            }
        })?;
        Language::choose(language);
        Ok(())
    }
}
