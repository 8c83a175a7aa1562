//! The card that names the files which a call could lose.

use catalogue::t;
use gate::{Denial, Origin, Proposal};
use journal::Risks;
use policy::{Effect, Risk, Target};
use protocol::Preview;
use tokio_util::sync::CancellationToken;

use crate::{Context, shown};

/// The files that a card names. The rest are counted.
const NAMED: usize = 10;

/// Asks, in every mode, whether to go on all the same.
pub(crate) async fn ask(
    risks: &Risks,
    origin: &Origin,
    context: &Context,
    stop: &CancellationToken,
) -> Result<(), Denial> {
    let in_use = risks.in_use.iter().map(|path| (path, Risk::InUse));
    let all = Vec::from_iter(in_use.chain(risks.without_copy.iter().map(|path| (path, Risk::NoCopy))));
    let Some((first, _)) = all.first() else { return Ok(()) };
    let title = t!("undo-risk-title", path = shown(first), count = all.len());
    let mut effects = Vec::new();
    for (path, risk) in all.iter().take(NAMED) {
        effects.push(Effect::Risk(Target::file(context.folder_journal.folder().join(path)), *risk));
    }
    let mut facts = Vec::new();
    if all.len() > NAMED {
        facts.push(t!("undo-keep-unlisted", count = all.len() - NAMED));
    }
    if !risks.without_copy.is_empty() {
        facts.push(t!(
            "undo-risk-room",
            place = context.folder_journal.journal.directory().display().to_string()
        ));
    }
    let preview = facts.into_iter().map(|text| Preview::Fact { text }).collect();
    context.gate.allow(origin, Proposal::new(title, effects, preview, ()), stop).await.map(drop)
}
