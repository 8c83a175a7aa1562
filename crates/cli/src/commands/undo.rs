//! `snotra undo`, `redo`, `diff` and `changes`.

use catalogue::t;
use clap::{Args, FromArgMatches};
use protocol::undo::{
    DiscardSetAside, LISTED, ListChangedFiles, ListChanges, Redo, Restored, ShowDiff, Undo,
};
use protocol::{Level, Problem};

use crate::command_line::tasks::{Changes, Restore};
use crate::draw::{self, ACCENT, BOLD, Line, PLAIN, QUIET, notice, paragraph};
use crate::failure::{Failure, Result};
use crate::output::Stream;
use crate::prompt;
use crate::session::Session;
use crate::terminal::is_attended;

/// How many files are named for a person.
const FILES_NAMED: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Restore {
    /// Reads what was typed after `/undo` or `/redo`, as the subcommand would.
    pub fn from_line(arguments: &str) -> std::result::Result<Self, Problem> {
        let words = shlex::split(arguments).ok_or_else(|| t!("slash-open-quote"))?;
        let command = Self::augment_args(clap::Command::new("undo").no_binary_name(true));
        let parsed = command.try_get_matches_from(words).and_then(|found| Self::from_arg_matches(&found));
        parsed.map_err(|_| t!("slash-undo-arguments").into())
    }

    /// The request that it stands for, among the turns of `chat` or of all chats.
    pub fn request(self, chat: Option<String>) -> Undo {
        let Self { turn, file: path, overwrite, keep_edits, with_later } = self;
        let (keep_edits, with_later) = (Some(keep_edits), Some(with_later));
        Undo { turn, chat, path, overwrite, keep_edits, with_later, unnumbered: None }
    }
}

pub async fn restore(session: &mut Session, direction: Direction, what: Restore) -> Result {
    let mut what = what.request(session.chat.clone());
    loop {
        let restored = match direction {
            Direction::Undo => session.request(what.clone()).await?,
            Direction::Redo => session.request(Redo(what.clone())).await?,
        };
        match &restored {
            Restored::Done { restored: changes, summary, notes, complete, .. } => {
                session.show(&restored, |width| {
                    let notes = notes.iter().flat_map(|note| notice(Level::Warning, note, width));
                    let files = draw::diff::files(changes, FILES_NAMED, width);
                    paragraph(PLAIN, summary, width).into_iter().chain(files).chain(notes).collect()
                })?;
                return if *complete { Ok(()) } else { Err(Failure::FAILED) };
            }
            Restored::Conflict { turn: found, paths, question, later } => {
                if session.json {
                    session.show(&restored, |_| Vec::new())?;
                }
                settle(session, question, paths, !later.is_empty(), &mut what).await?;
                what.turn = Some(found.clone());
            }
        }
    }
}

/// Asks what is to become of the files in question, and puts the answer into the request.
async fn settle(
    session: &Session,
    question: &str,
    paths: &[String],
    has_later: bool,
    what: &mut Undo,
) -> Result {
    let mut lines = notice(Level::Warning, question, Stream::Err.width());
    lines.extend(paths.iter().map(|path| Line::spaces(4).and(PLAIN, path)));
    Stream::Err.print(&lines)?;
    if session.json || !is_attended() {
        return Err(if has_later { t!("cli-conflict-flags-later") } else { t!("cli-conflict-flags") }.into());
    }
    let mut choices = vec![("1", t!("cli-conflict-overwrite")), ("2", t!("cli-conflict-keep"))];
    if has_later {
        choices.push(("3", t!("cli-conflict-later")));
    }
    choices.push(("n", t!("cli-cancel")));
    let line =
        |(key, label): &(&str, String)| Line::spaces(2).and(BOLD, key).and(PLAIN, "  ").and(PLAIN, label);
    Stream::Err.print(&Vec::from_iter(choices.iter().map(line)))?;
    match prompt::line(&t!("cli-run-choose")).await?.as_deref() {
        Some("1") => (what.overwrite, what.keep_edits) = (true, None),
        Some("2") => (what.overwrite, what.keep_edits) = (false, Some(true)),
        Some("3") if has_later => what.with_later = Some(true),
        _ => return Err(t!("cli-nothing-changed").into()),
    }
    Ok(())
}

pub async fn diff(session: &mut Session, turn: Option<String>, path: Option<String>) -> Result {
    let diffs = session.request(ShowDiff { turn, chat: session.chat.clone(), path, call: None }).await?;
    if diffs.len() == LISTED {
        session.remark(&t!("undo-more-diffs", count = LISTED))?;
    }
    session.show(&diffs, |width| {
        let file = |diff| {
            let mut lines = draw::diff::file(diff, width);
            if diff.hunks.is_empty() {
                let why = if diff.from.is_some() { t!("undo-file-moved") } else { t!("cli-no-lines") };
                lines.push(Line::new(QUIET, &why));
            }
            lines
        };
        Vec::from_iter(diffs.iter().map(file)).join(&Line::default())
    })
}

pub async fn changes(session: &mut Session, action: Option<Changes>) -> Result {
    if let Some(Changes::Discard { turn, yes }) = action {
        super::make_sure(yes, &t!("cli-discard-question", turn = &turn)).await?;
        session.request(DiscardSetAside { turn }).await?;
        return session.done(&t!("cli-discarded"));
    }
    if let Some(Changes::Show { turn }) = action {
        let changes = session.request(ListChangedFiles { turn, chat: session.chat.clone() }).await?;
        return session.show(&changes, |width| {
            [paragraph(BOLD, &changes.summary, width), draw::diff::all_files(&changes, width)].concat()
        });
    }
    let turns = session.request(ListChanges { chat: None }).await?;
    session.show_list(&turns, &t!("cli-no-changes"), |changes| {
        let time = jiff::Timestamp::from_second(changes.time as i64).unwrap_or_default().to_string();
        let state = if changes.undone && !changes.set_aside {
            format!(" ({})", t!("cli-file-undone"))
        } else {
            String::new()
        };
        let state = match (changes.kept / 1e6).round() {
            0.0 => state,
            megabytes => format!("{state} ({})", t!("cli-changes-kept", megabytes = megabytes)),
        };
        let names = Vec::from_iter(changes.files.iter().take(3).map(|file| file.path.as_str())).join(", ");
        vec![
            Line::new(ACCENT, &changes.number.to_string()),
            Line::new(QUIET, &draw::local_time(&time, "%Y-%m-%d %H:%M")),
            Line::plain(&changes.summary).and(QUIET, &state),
            Line::new(QUIET, &names).and(QUIET, if changes.count > 3 { ", …" } else { "" }),
        ]
    })
}
