//! Findings about what leaves the computer.

use super::{GrantDuration, Judge, Question};
use crate::offer::Offer;
use crate::{Cause, Class, Endpoint, Mode, Outcome, Subject};

impl Judge<'_> {
    /// A command's connection: it can be granted by host and port.
    pub(super) fn connect(&mut self, endpoint: &Endpoint) {
        let subject = endpoint.to_string();
        self.enter(Class::External, &subject, self.rules.blocks.on_host(endpoint));
        let question = |cause: Cause| Question { cause, class: Class::External, subject: &subject };
        if endpoint.turns_out_local() {
            self.settle_host(&question(Cause::LocalAddress), Some(endpoint), GrantDuration::ChatOrAlways);
        }
        if endpoint.is_resolved() {
            return self.pass_as_judged(&subject);
        }
        if self.chat.marked {
            self.settle_host(&question(Cause::Marked), Some(endpoint), GrantDuration::Chat);
        }
        if let Some(question) = self.mode_question(Class::External, &subject) {
            self.settle_host(&question, Some(endpoint), GrantDuration::ChatOrAlways);
        }
    }

    /// A tool's call to a service: it asks every time, unless the chat is in Auto.
    pub(super) fn send(&mut self, endpoint: Option<&Endpoint>) {
        let subject = endpoint.map(Endpoint::to_string).unwrap_or_default();
        let blocks = &self.rules.blocks;
        self.enter(
            Class::External,
            &subject,
            endpoint.into_iter().flat_map(|endpoint| blocks.on_host(endpoint)),
        );
        if endpoint.is_some_and(Endpoint::turns_out_local) {
            self.ask_each_time(Cause::LocalAddress, &subject);
        }
        if endpoint.is_some_and(Endpoint::is_resolved) {
            return self.pass_as_judged(&subject);
        }
        self.by_mode(Class::External, &subject);
        match (self.chat.marked, self.chat.mode) {
            (false, _) => {}
            (true, Mode::Auto) => {
                let question = Question { cause: Cause::Marked, class: Class::External, subject: &subject };
                self.settle_host(&question, endpoint, GrantDuration::Chat);
            }
            (true, _) => self.ask_each_time(Cause::Marked, &subject),
        }
    }

    /// Lets a resolved address pass without the mode's question, which was already asked for the host's name.
    fn pass_as_judged(&mut self, subject: &str) {
        self.find(Outcome::Run, Cause::Mode(Class::External), subject, None, Offer::default());
    }

    /// Without an endpoint, the grant is for the tool.
    fn settle_host(&mut self, question: &Question, endpoint: Option<&Endpoint>, lasting: GrantDuration) {
        let grant = self.grants().find_map(|grants| match endpoint {
            Some(endpoint) => grants.on_host(endpoint).find(|grant| self.answers(grant, question)),
            None => grants.whole().find(|grant| self.answers(grant, question)),
        });
        let subject = endpoint.map(|endpoint| Subject::Host(endpoint.to_string()));
        self.settle(question, grant, lasting, || vec![vec![subject]]);
    }
}
