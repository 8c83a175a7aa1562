//! `snotra inbox`.

use catalogue::t;
use protocol::tasks::{AnswerInbox, DismissRun, RunInfo, ShowInbox, StopRun, UndoRun};
use protocol::{Answer, Event};

use crate::command_line::unattended::Inbox;
use crate::draw::{self, Line, PLAIN};
use crate::failure::Result;
use crate::follow::follow_run;
use crate::session::Session;

pub async fn perform(session: &mut Session, action: Option<Inbox>) -> Result {
    match action {
        None => {
            let runs = session.request(ShowInbox {}).await?;
            let cards = Vec::from_iter(runs.iter().flat_map(|run| run.cards.clone()).map(Event::Card));
            show(session, &cards, &runs)
        }
        Some(Inbox::Runs) => {
            let runs = session.request(ShowInbox {}).await?;
            show(session, &runs, &runs)
        }
        Some(Inbox::Answer { card, choice, text, scope }) => {
            let scope = scope.map(|number| usize::from(number) - 1);
            match session.app.request(AnswerInbox(Answer { card, choice, scope, note: text })).await? {
                Some(chat) => follow_run(session, &chat, false).await,
                None => session.done(&t!("cli-run-ended")),
            }
        }
        Some(Inbox::Stop { chat }) => {
            session.request(StopRun { chat }).await?;
            session.done(&t!("cli-run-stopping"))
        }
        Some(Inbox::Dismiss { chat }) => {
            session.request(DismissRun { chat }).await?;
            session.done(&t!("cli-run-dismissed"))
        }
        Some(Inbox::Undo { chat }) => {
            let report = session.request(UndoRun { chat }).await?;
            session.done(&report.join("\n"))
        }
    }
}

fn show(session: &Session, for_programs: &impl serde::Serialize, runs: &[RunInfo]) -> Result {
    if runs.is_empty() && !session.json {
        return session.remark(&t!("inbox-empty"));
    }
    session.show(for_programs, |width| {
        // What waits comes last, where it is seen without scrolling.
        let mut blocks = Vec::from_iter(runs.iter().rev().map(|run| draw::inbox::run(run, width)));
        if runs.iter().any(|run| run.cards.is_empty() && run.end.is_some()) {
            blocks.insert(0, draw::paragraph(PLAIN, &t!("cli-inbox-finished"), width));
        }
        blocks.join(&Line::default())
    })
}
