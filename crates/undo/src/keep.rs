//! The card that asks whether to keep what a command did to a skill, a blocked path, auto-run config
//! or git's history.

use catalogue::t;
use gate::{Denial, Origin, Proposal};
use index::Kind;
use journal::{Change, Obstacle, Repository, Review};
use policy::git_config::only_tracking_differs;
use policy::{Effect, Target};
use protocol::undo::ChangeSet;
use protocol::{Event, FileDiff, Level, Preview, Problem};
use tokio_util::sync::CancellationToken;

use super::{diffs, names_for_model, shown, whole};
use crate::Context;

/// What was set aside.
pub(super) struct SetAside {
    pub changes: Vec<Change>,
    /// A sentence that tells the model.
    pub for_model: String,
}

/// Asks, and sets the changes aside unless they are kept. A stop counts as a denial, so it never waits.
///
/// After an error the review stays open, and the next turn asks again.
pub(super) async fn ask(
    review: Review,
    origin: &Origin,
    context: &Context,
    stop: &CancellationToken,
) -> Result<Option<SetAside>, Problem> {
    let (folder_journal, changes) = (&context.folder_journal, Vec::from_iter(review.changes().cloned()));
    let all = changes.clone();
    if folder_journal
        .with(move |journal| Ok(all.iter().all(|change| is_branch_tracking(journal, change))))
        .await?
    {
        review.keep();
        return Ok(None);
    }
    let keep = |change: &Change| {
        let path = context.folder_journal.folder().join(&change.path);
        Effect::Keep(Target { is_dir: change.is_directory(), ..Target::file(path) })
    };
    let effects = changes.iter().map(keep).collect();
    let first = changes.first().map(|change| shown(&change.path)).unwrap_or_default();
    let title = t!("undo-keep-title", count = changes.len(), path = first);
    let preview = folder_journal.with(move |journal| Ok(preview(diffs(journal, &changes), &changes))).await?;
    let Err(denial) = context.gate.allow(origin, Proposal::new(title, effects, preview, ()), stop).await
    else {
        review.keep();
        return Ok(None);
    };

    let rules = context.gate.rules()?;
    let set_aside = {
        let rules = rules.clone();
        move |journal: &journal::Journal| {
            let Some(reverted) = review.set_aside(&rules)? else { return Ok(None) };
            let set = whole(journal, &reverted.turn)?;
            Ok(Some((reverted, set)))
        }
    };
    let Some((reverted, set)) = folder_journal.with(set_aside).await? else { return Ok(None) };
    // A directory that holds other files too has to stay, and does nothing by itself.
    for (path, _) in reverted.left.iter().filter(|(_, obstacle)| !matches!(obstacle, Obstacle::NotEmpty)) {
        warn(context, t!("undo-not-set-aside", path = shown(path)));
    }
    tell_of_set_aside(context, set, true);
    let for_model = not_kept(&names_for_model(&reverted.changes, &rules), &denial);
    Ok(Some(SetAside { changes: reverted.changes, for_model }).filter(|aside| !aside.changes.is_empty()))
}

/// Shows what was set aside, and `with_notice` says how to get it back.
pub(super) fn tell_of_set_aside(context: &Context, set: ChangeSet, with_notice: bool) {
    if set.undone && with_notice {
        let path = set.files.first().map(|file| file.path.clone()).unwrap_or_default();
        warn(context, t!("undo-set-aside", count = set.count, path = path, number = set.number));
    }
    context.gate.send(Event::TurnChanges { chat: context.gate.chat().to_owned(), changes: set });
}

/// A sentence for the model.
pub(super) fn not_kept(names: &str, denial: &Denial) -> String {
    let says = match denial {
        Denial::Denied(Some(note)) => format!(" The user says: {note}"),
        _ => String::new(),
    };
    format!(
        "The user did not keep the changes to these protected files, which are as they were before: {names}.{says}"
    )
}

/// [`ask`] outside a call. The model is told at the start of its next turn.
pub(super) async fn ask_between_calls(
    review: Review,
    context: &Context,
    stop: &CancellationToken,
) -> Result<(), Problem> {
    let Some(aside) = ask(review, &Origin::Chat, context, stop).await? else { return Ok(()) };
    let chat = context.gate.chat().to_owned();
    context.folder_journal.with(move |journal| journal.leave_note(&chat, &aside.for_model)).await
}

/// Asks whether a deleted repository is to stay deleted. If not, this brings it back and says so for the model.
pub(super) async fn ask_about_history(
    repository: Repository,
    origin: &Origin,
    context: &Context,
    stop: &CancellationToken,
) -> Result<Option<String>, Problem> {
    let (folder_journal, path) = (&context.folder_journal, shown(&repository.path));
    if !folder_journal.journal.can_bring_back(&repository) {
        warn(context, t!("undo-history-lost", path = path));
        return Ok(None);
    }
    let effects =
        vec![Effect::Keep(Target::directory(context.folder_journal.folder().join(&repository.path)))];
    let preview = vec![Preview::Fact { text: t!("undo-history-explained") }];
    let proposal = Proposal::new(t!("undo-history-title", path = &path), effects, preview, ());
    if context.gate.allow(origin, proposal, stop).await.is_ok() {
        return Ok(None);
    }
    folder_journal.with(move |journal| journal.bring_back(&repository)).await?;
    warn(context, t!("undo-history-back", path = &path));
    Ok(Some(format!("The user did not agree to deleting git's history, and {path} is back.")))
}

/// Whether git has only noted which remote branch a branch follows, which makes nothing run later.
fn is_branch_tracking(journal: &journal::Journal, change: &Change) -> bool {
    let (Some(before), Some(after)) = (change.before, change.after) else { return false };
    let content = |state| journal.content(&state).ok().flatten();
    change.path.ends_with(".git/config")
        && (before.kind, after.kind, before.mode) == (Kind::File, Kind::File, after.mode)
        && content(before).zip(content(after)).is_some_and(|(old, new)| only_tracking_differs(&old, &new))
}

fn preview(diffs: Vec<FileDiff>, changes: &[Change]) -> Vec<Preview> {
    let mut preview = vec![Preview::Fact { text: t!("undo-keep-explained") }];
    let unlisted = changes.iter().filter(|change| !change.is_directory()).count().saturating_sub(diffs.len());
    preview.extend(diffs.into_iter().map(|diff| match diff.hunks.is_empty() {
        true => Preview::Fact { text: t!("undo-keep-no-diff", path = diff.path) },
        false => Preview::Diff(diff),
    }));
    preview
        .extend((unlisted > 0).then(|| Preview::Fact { text: t!("undo-keep-unlisted", count = unlisted) }));
    preview
}

pub(super) fn warn(context: &Context, text: String) {
    context.gate.notice(Level::Warning, text);
}
