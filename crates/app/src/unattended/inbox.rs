//! The requests about runs: what waits, its answer, and what has finished.

use catalogue::t;
use policy::Choice;
use protocol::tasks::{AnswerInbox, DismissRun, RunInfo, ShowInbox, StopRun, UndoRun};
use protocol::undo::{Restored, Undo};
use protocol::{Event, Problem, TurnEnd, visible_line, words};

use super::record::Run;
use super::running::Claimed;
use crate::{App, Serve};

impl Serve<ShowInbox> for App {
    async fn serve(&self, _: ShowInbox) -> Result<Vec<RunInfo>, Problem> {
        let (mut runs, stored) = (self.runs(), self.profile().runs());
        runs.sort_by_key(|run| std::cmp::Reverse(run.updated));
        let info = |run: Run| {
            let is_claimed = stored.is_claimed(&run.chat);
            run.info(is_claimed)
        };
        let mut runs = Vec::from_iter(runs.into_iter().map(info));
        runs.sort_by_key(|run| (run.cards.is_empty(), run.end.is_some()));
        Ok(runs)
    }
}

impl Serve<AnswerInbox> for App {
    async fn serve(&self, AnswerInbox(answer): AnswerInbox) -> Result<Option<String>, Problem> {
        let unknown = || t!("inbox-unknown-card", card = visible_line(&answer.card));
        let card_in = |run: &Run| run.cards().into_iter().find(|card| card.card == answer.card);
        let chat = self.runs().into_iter().find(|run| card_in(run).is_some()).ok_or_else(unknown)?.chat;
        // Only from here on is the record sure to be Snotra's own, and to stay as it is.
        let Claimed { mut run, claim } = self.claim_run(&chat)?;
        let card = card_in(&run).ok_or_else(unknown)?;
        if !card.choices.contains(&answer.choice) {
            return Err(t!("card-bad-choice", choice = words::choice(answer.choice)).into());
        }
        // No call and no rule is behind a question whether to go on, so a no leaves nothing to tell the model.
        if answer.choice == Choice::Deny && card.call.is_none() && card.reasons.is_empty() {
            return self.end_run(Claimed { run, claim }).map(|()| None);
        }

        if let Some(name) = run.variables.iter().find(|name| std::env::var_os(name).is_none()) {
            return Err(t!("bad-variable-unset", name = name).into());
        }
        let app = self.in_folder_of(&run.folder)?;
        let open = app.reopen_chat(&chat, run.chat_state()?).await?;
        let went_on = async {
            let brief = app.brief_for_run(&open, &run)?;
            if run.end.is_some() {
                open.gate().answer_kept(&mut run.kept, answer).await?;
            }
            (run.grants, run.interruption_card) = (open.gate().state().grants().to_vec(), card.card);
            app.begin(open.clone(), Claimed { run, claim }, brief, None)
        };
        went_on.await.inspect_err(|_| app.forget_chat(&chat)).map(|()| Some(chat.clone()))
    }
}

impl Serve<StopRun> for App {
    async fn serve(&self, StopRun { chat }: StopRun) -> Result<(), Problem> {
        if !self.profile().runs().is_claimed(&chat) {
            return Err(t!("run-not-at-work", chat = visible_line(&chat)).into());
        }
        self.profile().runs().ask_to_stop(&chat)
    }
}

impl Serve<DismissRun> for App {
    async fn serve(&self, DismissRun { chat }: DismissRun) -> Result<(), Problem> {
        let stored = self.profile().runs();
        if !stored.has(&chat) {
            return Err(t!("run-unknown", chat = visible_line(&chat)).into());
        }
        self.withdraw_run(&chat)?;
        stored.remove(&self.claim(&chat)?);
        self.shared.events.send(Event::InboxChanged { run: None });
        Ok(())
    }
}

impl Serve<UndoRun> for App {
    async fn serve(&self, UndoRun { chat }: UndoRun) -> Result<Vec<String>, Problem> {
        let Claimed { run, claim } = self.claim_run(&chat)?;
        let (app, mut report) = (self.in_folder_of(&run.folder)?, Vec::new());
        let own = |turn: &String| run.end.is_none() || run.changes.iter().any(|own| own.turn == *turn);
        for changes in app.changes_of(&chat).await {
            if changes.undone || !own(&changes.turn) || changes.time < run.started.as_second() as f64 {
                continue;
            }
            let undo = Undo { turn: Some(changes.turn), unnumbered: Some(true), ..Undo::default() };
            let stuck = match app.request(undo).await? {
                Restored::Done { summary, notes, complete, .. } => {
                    report.extend([summary].into_iter().chain(notes));
                    !complete
                }
                Restored::Conflict { paths, .. } => {
                    let path = paths.first().cloned().unwrap_or_default();
                    report.push(t!("run-undo-conflict", path = path));
                    true
                }
            };
            if stuck {
                return Err(report.join(" ").into());
            }
        }
        drop(claim);
        self.request(DismissRun { chat }).await?;
        Ok(if report.is_empty() { vec![t!("run-undo-nothing")] } else { report })
    }
}

impl App {
    /// The real path of a run's folder. This is no request, so that the window's page cannot choose a folder.
    pub fn folder_of_run(&self, chat: &str) -> Result<std::path::PathBuf, Problem> {
        let run: Run = self.profile().runs().read(chat)?;
        self.in_folder_of(&run.folder).map(|_| run.folder)
    }

    pub(crate) fn has_in_inbox(&self, card: &str) -> bool {
        self.runs().iter().flat_map(Run::cards).any(|waiting| waiting.card == card)
    }

    /// Ends the run that waits in this chat, if there is one: the user goes on there in person, or deletes it.
    pub(crate) fn withdraw_run(&self, chat: &str) -> Result<(), Problem> {
        let stored = self.profile().runs();
        if !stored.has(chat) {
            return Ok(());
        }
        let claim = self.claim(chat)?;
        // To end one, it need not be believed.
        match stored.list::<Run>().into_iter().find(|run| run.chat == chat && !run.is_over()) {
            Some(run) => self.end_run(Claimed { run, claim }),
            None => Ok(()),
        }
    }

    /// The app as seen from a stored real path. One that has become a link since leads to a folder that nobody chose.
    pub(super) fn in_folder_of(&self, folder: &std::path::Path) -> Result<Self, Problem> {
        let app = self.in_folder(folder).ok().filter(|app| app.folder() == Some(folder));
        app.ok_or_else(|| t!("folder-gone", path = folder.display().to_string()).into())
    }

    /// Every stored run. One whose process ended before its message was stored has never begun, and is removed.
    pub(super) fn runs(&self) -> Vec<Run> {
        let stored = self.profile().runs();
        let is_unstored =
            |chat: &str| matches!(self.shared.chats.store.header(chat), Err(chats::Error::Unknown(_)));
        let mut runs: Vec<Run> = stored.list();
        runs.retain(|run| {
            if run.end.is_some() || stored.is_claimed(&run.chat) || !is_unstored(&run.chat) {
                return true;
            }
            // It may have ended just now, without a chat and with the reason why.
            let is_still_so = || stored.read(&run.chat).is_ok_and(|now: Run| now.end.is_none());
            let claim = stored.claim(&run.chat).ok().flatten().filter(|_| is_still_so());
            claim.inspect(|claim| stored.remove(claim)).is_none()
        });
        runs
    }

    fn claim_run(&self, chat: &str) -> Result<Claimed, Problem> {
        let stored = self.profile().runs();
        if !stored.has(chat) {
            return Err(t!("run-unknown", chat = visible_line(chat)).into());
        }
        let claim = self.claim(chat)?;
        Ok(Claimed { run: stored.read(chat)?, claim })
    }

    fn end_run(&self, Claimed { mut run, claim }: Claimed) -> Result<(), Problem> {
        let is_signed = self.profile().runs().read::<Run>(&run.chat).is_ok();
        run.end = Some(TurnEnd::Stopped);
        if is_signed {
            self.store_end(&mut run, &claim)?;
        } else {
            // Stored again, it would bear Snotra's signature.
            self.profile().runs().remove(&claim);
        }
        self.shared.events.send(Event::InboxChanged { run: None });
        Ok(())
    }
}
