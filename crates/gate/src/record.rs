//! What the gate writes to the decision log.

use std::sync::atomic::Ordering;

use policy::{Choice, Verdict};
use profile::LogEntry;
use protocol::permissions::Decision;
use protocol::{Level, Preview, Problem, StepEnd, words};

use crate::{Gate, Origin};

impl Gate {
    pub(crate) fn record(
        &self,
        origin: &Origin,
        title: &str,
        preview: &[Preview],
        verdict: &Verdict,
        answer: Option<Choice>,
        outcome: Option<StepEnd>,
    ) -> Option<LogEntry> {
        let reason = words::reason(verdict.reasons.first()?, self.mode());
        let decision = Decision {
            time: format!("{:.3}", jiff::Timestamp::now()),
            chat: self.0.chat.clone(),
            call: self.title(origin.call().unwrap_or_default()),
            tool: self.title(origin.tool()),
            title: self.title(title),
            code: self.code(title, preview),
            classes: verdict.classes.clone(),
            verdict: verdict.outcome,
            rule: reason.rule,
            why: self.blank(&reason.text).into_owned(),
            answer,
            outcome,
        };
        self.0.profile.log().record(&self.0.folder, decision).map_err(|problem| self.report(problem)).ok()
    }

    pub(crate) fn record_end(&self, entry: Option<LogEntry>, end: StepEnd) {
        if let Some(Err(problem)) = entry.map(|entry| self.0.profile.log().close(entry, end)) {
            self.report(problem);
        }
    }

    /// A log that cannot be written stops no call: the user may need one to free the disk.
    fn report(&self, problem: Problem) {
        if !self.0.log_failed.swap(true, Ordering::Relaxed) {
            self.notice(Level::Warning, problem.message);
        }
    }
}
