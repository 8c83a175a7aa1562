//! What an answer to a card does.

use catalogue::t;
use confirm::Asker;
use policy::{Cause, Choice, Effect, Loosening, RuleKind, Scope};
use protocol::{Answer, Card, Event, Problem, words};
use serde::{Deserialize, Serialize};

use crate::Gate;
use crate::cards::{Judged, Record, Reply, Topic};

/// What the answers to a card can grant.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Stakes {
    scopes: Vec<Scope>,
    /// The command that would run outside the sandbox.
    unsandboxed: Option<String>,
}

impl Stakes {
    pub fn of(card: &Card, topic: &Topic) -> Self {
        let Topic::Plan(Judged { plan, verdict }) = topic else { return Self::default() };
        let line = plan.effects.iter().find_map(|effect| match effect {
            Effect::Run(run) => run.line.as_ref().map(|line| line.text().to_owned()),
            _ => None,
        });
        let unsandboxed = verdict.has(Cause::Unsandboxed).then(|| line.unwrap_or_else(|| card.title.clone()));
        Self { scopes: verdict.scopes.clone(), unsandboxed }
    }
}

impl Gate {
    /// Whether the card with this id waits at this gate.
    pub fn has_card(&self, id: &str) -> bool {
        self.0.cards.get(id).is_some()
    }

    /// Answers a card. If the answer is not one that it offers, or is not confirmed, the card comes again.
    pub async fn answer(&self, answer: Answer) -> Result<(), Problem> {
        self.settle(answer, false).await
    }

    /// Allows a card once, for which a person has typed `yes` on the terminal that shows it.
    ///
    /// That is what the prompt for a command outside the sandbox would ask for, so it does not come as well.
    pub async fn allow_by_typed_yes(&self, card: String) -> Result<(), Problem> {
        let answer = Answer { card, choice: Choice::Once, scope: None, note: None };
        self.settle(answer, self.0.asker == Asker::Terminal).await
    }

    async fn settle(&self, answer: Answer, is_confirmed: bool) -> Result<(), Problem> {
        let Record { card, topic, .. } =
            self.0.cards.get(&answer.card).ok_or_else(|| t!("card-unknown", card = &answer.card))?;
        if let Err(problem) = self.grant(&answer, &card, &Stakes::of(&card, &topic), is_confirmed).await {
            if self.has_card(&card.card) {
                self.send(Event::Card(Card { notice: Some(problem.message.clone()), ..card }));
            }
            return Err(problem);
        }
        self.0.cards.close(&answer.card, Reply::from(&answer));
        self.reconsider();
        Ok(())
    }

    pub(crate) async fn grant(
        &self,
        answer: &Answer,
        card: &Card,
        stakes: &Stakes,
        is_confirmed: bool,
    ) -> Result<(), Problem> {
        if !card.choices.contains(&answer.choice) {
            return Err(t!("card-bad-choice", choice = words::choice(answer.choice)).into());
        }
        let position = answer.scope.unwrap_or(0);
        let scope = || stakes.scopes.get(position).ok_or_else(|| t!("card-bad-scope", scope = position));
        match answer.choice {
            Choice::Once if let (Some(line), false) = (&stakes.unsandboxed, is_confirmed) => {
                self.0.asker.confirm(vec![Loosening::Unsandboxed(line.clone())]).await?;
            }
            Choice::Once | Choice::Deny => {}
            Choice::Chat => self.0.state.lock().grant(scope()?),
            Choice::Always => {
                let grants = &scope()?.grants;
                let store = self.0.profile.permissions();
                let add = |permissions: &mut policy::Permissions| {
                    grants.iter().for_each(|grant| permissions.add(RuleKind::Grant, grant.clone()));
                    Ok(())
                };
                store.change(self.0.asker, add).await?;
            }
        }
        Ok(())
    }
}
