//! Models and general settings.

pub(crate) mod connect;
mod find;
mod servers;

use std::time::{Duration, Instant};

use catalogue::{Language, t};
pub(crate) use connect::Connections;
use models::Table;
use profile::settings::Settings;
use protocol::models::{
    ChangeSettings, CheckModel, ChooseModel, FindModels, GeneralSettings, Provider, PullModel, Reasoning,
    RefreshModels, RemoveProvider, ShowSettings,
};
use protocol::{Event, Problem};

use crate::{App, Serve, Visitor};

/// The refreshed table of models, in the profile.
const TABLE_FILE: &str = "models.tsv";
/// The least time between two events of one progress bar.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<FindModels>().visit::<ChooseModel>().visit::<PullModel>();
    visitor.visit::<CheckModel>().visit::<RemoveProvider>().visit::<RefreshModels>();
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

    /// What is published about models: as it was when Snotra was built, or as it was refreshed since.
    fn model_table(&self) -> Table {
        Table::newest(self.profile().read_file(TABLE_FILE).ok().flatten())
    }
}

impl Serve<RefreshModels> for App {
    async fn serve(&self, RefreshModels { json }: RefreshModels) -> Result<u32, Problem> {
        let json = match json {
            Some(json) => json,
            None => Table::download().await?,
        };
        let table = Table::convert(&json)?;
        self.profile().write_file(TABLE_FILE, table.text())?;
        Ok(table.count() as u32)
    }
}

impl Serve<PullModel> for App {
    async fn serve(&self, PullModel { name }: PullModel) -> Result<(), Problem> {
        let ollama = Provider::Ollama.into();
        let access =
            self.access(&ollama, None, &self.settings()?)?.ok_or_else(|| connect::no_address(&ollama))?;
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
        let before = Language::current();
        Language::choose(language);
        if Language::current() != before {
            self.toolboxes().iter().for_each(|toolbox| toolbox.gate().translate_cards());
        }
        Ok(())
    }
}
