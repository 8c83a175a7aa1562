//! `snotra model`.

use catalogue::t;
use protocol::models::{
    ChooseModel, FindModels, ProviderInfo, PullModel, RefreshModels, RemoveProvider, ShowSettings,
};

use crate::command_line::tasks::Model;
use crate::draw::{ACCENT, BOLD, Line, PLAIN, QUIET, marked};
use crate::failure::Result;
use crate::session::Session;

pub async fn perform(session: &mut Session, action: Option<Model>) -> Result {
    match action {
        None => {
            let settings = session.request(ShowSettings {}).await?;
            let model = settings.model.clone().ok_or_else(|| t!("cli-no-model"))?;
            session.show(&settings, |_| vec![Line::plain(&model)])
        }
        Some(Model::List) => {
            let providers = session.request(FindModels {}).await?;
            session
                .show(&providers, |width| providers.iter().flat_map(|found| provider(found, width)).collect())
        }
        Some(Model::Use { model, base_url, yes }) => {
            let model = session.request(ChooseModel { model, address: base_url, replace: Some(yes) }).await?;
            session.done(&t!("cli-model-chosen", model = model))
        }
        Some(Model::Remove { provider, yes }) => {
            super::make_sure(yes, &t!("cli-model-remove", name = &provider)).await?;
            session.request(RemoveProvider { provider: provider.clone() }).await?;
            session.done(&t!("cli-model-removed", name = provider))
        }
        Some(Model::Refresh { file }) => {
            let json = match file {
                Some(file) => Some(crate::prompt::text_of(&file).await?),
                None => None,
            };
            let count = session.request(RefreshModels { json }).await?;
            session.done(&t!("cli-model-refreshed", count = count))
        }
        Some(Model::Pull { name }) => {
            session.request(PullModel { name: name.clone() }).await?;
            session.done(&t!("cli-model-pulled", model = format!("ollama/{name}")))
        }
    }
}

fn provider(found: &ProviderInfo, width: usize) -> Vec<Line> {
    let mut lines = vec![Line::new(BOLD, &found.label).and(PLAIN, "  ").and(QUIET, &found.address)];
    lines.extend(
        found.models.iter().map(|name| Line::spaces(2).and(ACCENT, &format!("{}/{name}", found.provider))),
    );
    let remarks = [
        found.problem.clone(),
        found.needs_key.then(|| t!("cli-model-needs-key", provider = &found.provider)),
        found.suggestion.as_ref().map(|name| t!("cli-model-suggestion", name = name)),
    ];
    lines.extend(remarks.iter().flatten().flat_map(|remark| marked(Line::spaces(2), QUIET, remark, width)));
    lines
}
