//! Screens all that goes to the model for provider keys and sensitive content.

use std::borrow::Cow;
use std::sync::Arc;

use catalogue::t;
use policy::{Effect, secrets};
use protocol::chats::Image;
use protocol::{Event, Preview, Step, StepEnd, words};
use tokio_util::sync::CancellationToken;

use crate::keys::{KeyFinder, replace};
use crate::{Call, Denial, Gate, Origin, Output, Proposal, Ran};

const WITHHELD: &str = "[Withheld: this holds one of the user's provider keys.]";
const LEFT_OUT: &str = "[sensitive content withheld]";

/// A call's result, fit for the model. Only the gate makes one.
#[derive(Debug)]
pub struct Screened {
    step: Step,
    end: StepEnd,
    output: Output,
    ends_turn: bool,
}

impl Screened {
    /// The text for the model.
    pub fn text(&self) -> &str {
        &self.output.text
    }

    /// Pictures for a model that sees.
    pub fn images(&self) -> &[Image] {
        &self.output.images
    }

    /// The call as a line in the chat.
    pub fn step(&self) -> &Step {
        &self.step
    }

    /// How the call ended.
    pub fn end(&self) -> StepEnd {
        self.end
    }

    /// That in a few words, for the user.
    pub fn note(&self) -> Option<&str> {
        self.output.note.as_deref()
    }

    /// Whether the model has repeated a denied call, which ends the turn.
    pub fn ends_turn(&self) -> bool {
        self.ends_turn
    }
}

impl Gate {
    /// Screens what a call returned: provider keys are withheld, and sensitive content waits for a card.
    pub async fn screen(&self, Ran { output, receipt }: Ran, stop: &CancellationToken) -> Screened {
        let end = match (output.failed, stop.is_cancelled()) {
            (false, _) => StepEnd::Done,
            (true, false) => StepEnd::Failed,
            (true, true) => StepEnd::Stopped,
        };
        self.record_end(receipt.logged, end);
        let output = self
            .withhold_secrets(&receipt.origin, &receipt.step.title, output, receipt.sensitive, stop)
            .await;
        self.finish(Screened { step: receipt.step, end, output, ends_turn: false })
    }

    /// Screens text that reaches the model without a call, such as `AGENTS.md`, like a tool's result.
    pub async fn screen_text(&self, source: &str, text: String, stop: &CancellationToken) -> String {
        self.screen_output(source, Output::done(text), stop).await
    }

    /// The same for what a program has printed outside any call.
    pub async fn screen_output(&self, source: &str, output: Output, stop: &CancellationToken) -> String {
        self.withhold_secrets(&Origin::Chat, source, output, false, stop).await.text
    }

    /// The result for a call that never came up, because its turn ended first.
    pub fn skip(&self, call: &Call) -> Screened {
        self.denied_result(self.unplanned_step(call), &Denial::Stopped)
    }

    /// The text without the user's provider keys, for whatever is stored.
    pub fn without_keys<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.key_finder().blank(text)
    }

    /// The text without provider keys and sensitive content, for what is not worth a card.
    pub fn blank<'t>(&self, text: &'t str) -> Cow<'t, str> {
        match self.without_keys(text) {
            Cow::Borrowed(text) => without_secrets(text),
            Cow::Owned(text) => Cow::Owned(without_secrets(&text).into_owned()),
        }
    }

    pub(crate) fn denied_result(&self, step: Step, denial: &Denial) -> Screened {
        let denial = if *denial == Denial::Stopped && self.is_waiting() { &Denial::Paused } else { denial };
        let note = match denial {
            Denial::BadCall(_) => t!("step-bad-call"),
            Denial::Refused(reason) => words::reason(reason, self.mode()).text,
            Denial::Denied(_) => t!("step-denied"),
            Denial::Declined(_) => t!("step-declined"),
            Denial::ByHook(said) => t!("step-by-hook", said = said.trim()),
            Denial::Repeated => t!("step-repeated"),
            Denial::Stopped => t!("step-never-ran"),
            Denial::Paused => t!("step-paused"),
            Denial::Interrupted => t!("step-cut-short"),
        };
        let output = Output::failed(self.blank(&denial.to_string())).noted(note);
        self.finish(Screened { step, end: denial.end(), output, ends_turn: *denial == Denial::Repeated })
    }

    pub(crate) fn key_finder(&self) -> Arc<KeyFinder> {
        let (keys, mut finder) = (self.0.profile.keys().all(), self.0.keys.lock());
        if finder.keys != keys {
            *finder = Arc::new(KeyFinder::new(keys));
        }
        finder.clone()
    }

    async fn withhold_secrets(
        &self,
        origin: &Origin,
        source: &str,
        output: Output,
        admitted: bool,
        stop: &CancellationToken,
    ) -> Output {
        if self.key_finder().is_in(&output.text) {
            self.record(
                origin,
                source,
                &[],
                &policy::Verdict::refusal(policy::Cause::ProviderKey),
                None,
                Some(StepEnd::Refused),
            );
            return Output::failed(WITHHELD).noted(t!("step-withheld"));
        }
        if admitted {
            return output;
        }
        let redacted = without_secrets(&output.text).into_owned();
        let redacted = output.secrets.iter().fold(redacted, |text, secret| text.replace(secret, LEFT_OUT));
        if redacted == output.text {
            return output;
        }
        let preview = vec![
            Preview::Data { label: source.to_owned(), text: redacted.clone() },
            Preview::Fact { text: t!("card-reveal-denial") },
        ];
        match self
            .allow(origin, Proposal::new(t!("card-reveal"), vec![Effect::Reveal], preview, ()), stop)
            .await
        {
            Ok(_) => output,
            Err(_) => Output { text: redacted, ..output }.noted(t!("step-redacted")),
        }
    }

    fn finish(&self, mut screened: Screened) -> Screened {
        self.if_unattended(|unattended| unattended.end(&screened.step.call));
        screened.output.note = screened.output.note.map(|note| self.title(&note));
        self.send(Event::StepFinished {
            chat: self.0.chat.clone(),
            step: screened.step.clone(),
            end: screened.end,
            note: screened.output.note.clone(),
            result: screened.output.text.clone(),
        });
        screened
    }
}

fn without_secrets(text: &str) -> Cow<'_, str> {
    let rest = replace(text, secrets::find(text), LEFT_OUT);
    // A model reads `g\0h\0p\0_` from a file in UTF-16 as well as it reads `ghp_`.
    match rest.contains('\0').then(|| rest.replace('\0', "")).filter(secrets::found_in) {
        Some(joined) => replace(&joined, secrets::find(&joined), LEFT_OUT).into_owned().into(),
        None => rest,
    }
}
