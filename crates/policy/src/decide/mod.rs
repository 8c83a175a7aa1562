//! The decision: a pure function of a plan, the rules and the chat.
//!
//! Each effect yields findings, and the strictest finding wins. No finding can cancel another, so a block beats
//! every grant and the order of rules and effects is irrelevant.

mod commands;
mod hosts;
mod paths;
mod planning;

use std::ops::Range;

use crate::offer::{self, Offer};
use crate::rule_set::Grants;
use crate::{BadRule, Cause, Class, Effect, Mode, Outcome, Plan, Provider, Reason, Rule, RuleKind, Rules};
use crate::{HostPattern, Scope, Step, Subject, Trust, Verdict};

/// What a decision needs to know about the chat.
#[derive(Clone, Debug, Default)]
pub struct ChatState {
    /// Its mode.
    pub mode: Mode,
    /// Where its messages go.
    pub provider: Provider,
    /// Whether it, or one of its commands, has been given sensitive data.
    pub marked: bool,
    /// Whether it is planning: it may look, and change nothing, whatever its mode.
    pub planning: bool,
    /// The names of variables that its commands inherit, besides those of the folder.
    pub variables: Vec<String>,
    grants: Grants,
}

impl ChatState {
    /// A chat that has been granted nothing yet.
    pub fn new(mode: Mode, provider: Provider) -> Self {
        Self { mode, provider, ..Self::default() }
    }

    /// The same chat with the grants that whoever started this run has written, in place of any others.
    ///
    /// A host that is local as it is written can only have been meant so, and asks no further question.
    pub fn with_grants(self, subjects: &[Subject]) -> Result<Self, BadRule> {
        let mut rules = Vec::new();
        for subject in subjects {
            let mut rule = Rule { subject: Some(subject.clone()), ..Rule::default() };
            rule.check(RuleKind::Grant)?;
            rule.class = rule.classes(RuleKind::Grant).first().copied();
            if let Subject::Host(host) = subject
                && HostPattern::parse(host).is_some_and(|host| host.is_local())
            {
                rule.lifts.push(Cause::LocalAddress);
            }
            rules.push(rule);
        }
        self.with_rules(rules)
    }

    /// The same chat with the grants that it had in an earlier process, in place of any others.
    pub fn with_rules(self, rules: Vec<Rule>) -> Result<Self, BadRule> {
        let grants = Grants::new(rules).map_err(|error| BadRule::Glob {
            pattern: error.glob().unwrap_or_default().to_owned(),
            cause: error.kind().to_string(),
        })?;
        Ok(Self { grants, ..self })
    }

    /// What has been granted for this chat.
    pub fn grants(&self) -> &[Rule] {
        self.grants.rules()
    }

    /// Grants one of a card's scopes for the rest of the chat.
    pub fn grant(&mut self, scope: &Scope) {
        for rule in &scope.grants {
            if !self.grants().contains(rule) {
                self.grants.add(rule.clone());
            }
        }
    }

    /// Takes back the grant with this id, and says whether there was one.
    pub fn revoke(&mut self, id: &str) -> bool {
        self.grants.remove(id)
    }
}

/// Decides whether a plan runs, asks or is refused.
pub fn decide(plan: &Plan, rules: &Rules, chat: &ChatState) -> Verdict {
    let mut judge = Judge {
        tool: &plan.tool,
        rules,
        chat,
        classes: Vec::new(),
        findings: Vec::new(),
        uncovered: Vec::new(),
        looks_only: false,
        is_hook: plan.effects.iter().any(|effect| matches!(effect, Effect::Hook { .. })),
    };
    for effect in &plan.effects {
        if chat.planning {
            judge.while_planning(effect);
        }
        match effect {
            Effect::Read(target) => judge.read(target),
            Effect::Change(target, change) => judge.change(target, *change),
            Effect::Keep(target) => judge.keep(target),
            Effect::Risk(target, risk) => judge.risk(target, *risk),
            Effect::Run(run) => judge.run(run),
            Effect::Connect(endpoint) => judge.connect(endpoint),
            Effect::Send(endpoint) => judge.send(endpoint.as_ref()),
            Effect::Look => judge.class_alone(Class::Read),
            Effect::Reveal => judge.class_alone(Class::Sensitive),
            Effect::HandOver(provider) => {
                judge.enter(Class::Sensitive, "", []);
                judge.ask_each_time(Cause::OtherProvider, &provider.to_string());
            }
            Effect::Ask(_) => {
                judge.check_blocks(Class::Read, "", []);
                judge.ask_each_time(Cause::Question, "");
            }
            Effect::Remember { .. } => {
                judge.enter(Class::Change, "", []);
                judge.ask_each_time(Cause::Memory, "");
                // No search can tell what of a sensitive file has gone into a sentence.
                if chat.marked {
                    judge.refuse(Cause::MarkedMemory, "", None);
                }
            }
            Effect::Hook { has_changed: true } => judge.ask_each_time(Cause::HookChanged, ""),
            Effect::Hook { has_changed: false } => {}
        }
    }
    judge.verdict()
}

struct Judge<'a> {
    tool: &'a str,
    rules: &'a Rules,
    chat: &'a ChatState,
    classes: Vec<Class>,
    findings: Vec<Finding>,
    uncovered: Vec<Range<usize>>,
    looks_only: bool,
    is_hook: bool,
}

struct Finding {
    outcome: Outcome,
    reason: Reason,
    offer: Offer,
}

/// Something that asks unless a grant matches it.
struct Question<'a> {
    cause: Cause,
    class: Class,
    subject: &'a str,
}

/// How long a card's grant may last.
#[derive(Clone, Copy, PartialEq)]
enum GrantDuration {
    Chat,
    ChatOrAlways,
    Always,
}

impl<'a> Judge<'a> {
    fn find(&mut self, outcome: Outcome, cause: Cause, subject: &str, by: Option<&Rule>, offer: Offer) {
        let rule = match (by, cause) {
            (Some(grant), Cause::Granted) => grant.id(RuleKind::Grant),
            (Some(block), _) => block.id(RuleKind::Block),
            (None, Cause::Mode(class)) => format!("{}:{}", self.chat.mode.id(), class.id()),
            (None, _) => cause.rule().to_owned(),
        };
        self.findings.push(Finding {
            outcome,
            reason: Reason { cause, subject: subject.to_owned(), rule, by: by.cloned().map(Box::new) },
            offer,
        });
    }

    fn refuse(&mut self, cause: Cause, subject: &str, block: Option<&Rule>) {
        self.find(Outcome::Refuse, cause, subject, block, Offer::default());
    }

    fn ask_each_time(&mut self, cause: Cause, subject: &str) {
        self.find(Outcome::Ask, cause, subject, None, Offer::default());
    }

    /// Gives the call a class, and checks it against the blocks on that class and on the subject.
    fn enter(&mut self, class: Class, subject: &str, on_subject: impl IntoIterator<Item = &'a Rule>) {
        self.classes.push(class);
        self.check_blocks(class, subject, on_subject);
    }

    fn check_blocks(&mut self, class: Class, subject: &str, on_subject: impl IntoIterator<Item = &'a Rule>) {
        let mut blocks = self.rules.blocks.whole().chain(on_subject);
        if let Some(block) = blocks.find(|block| block.binds(RuleKind::Block, self.tool, class)) {
            self.refuse(Cause::Block, subject, Some(block));
        }
    }

    /// An effect that has a class and nothing for a rule to name.
    fn class_alone(&mut self, class: Class) {
        self.enter(class, "", []);
        self.by_mode(class, "");
    }

    /// Adds the mode's outcome for a class that cannot be granted.
    fn by_mode(&mut self, class: Class, subject: &str) {
        self.find(self.chat.mode.outcome(class), Cause::Mode(class), subject, None, Offer::default());
    }

    /// The question that the mode asks for a class, or `None` if the mode lets it run.
    fn mode_question<'s>(&mut self, class: Class, subject: &'s str) -> Option<Question<'s>> {
        if self.chat.mode.outcome(class) == Outcome::Run {
            self.by_mode(class, subject);
            return None;
        }
        Some(Question { cause: Cause::Mode(class), class, subject })
    }

    /// The folder's and the chat's grants, unless grants do not count.
    fn grants(&self) -> impl Iterator<Item = &'a Grants> + use<'a> {
        let count = self.chat.mode != Mode::Ask && self.rules.trust() == Trust::Signed;
        [&self.rules.grants, &self.chat.grants].into_iter().filter(move |_| count)
    }

    /// Whether a grant whose subject matches answers a question.
    fn answers(&self, grant: &Rule, question: &Question) -> bool {
        grant.binds(RuleKind::Grant, self.tool, question.class)
            && (question.cause.step() == Step::Table || grant.lifts.contains(&question.cause))
    }

    /// Lets a question pass under `grant`, or asks it and offers grants for the subjects at each level.
    fn settle(
        &mut self,
        question: &Question,
        grant: Option<&Rule>,
        lasting: GrantDuration,
        levels: impl FnOnce() -> Vec<Vec<Option<Subject>>>,
    ) {
        let Question { cause, class, subject } = *question;
        if grant.is_some() {
            return self.find(Outcome::Run, Cause::Granted, subject, grant, Offer::default());
        }
        let rule = |subject: Option<Subject>| Rule {
            folder: Some(self.rules.places().folder.clone()),
            class: Some(class),
            tool: subject.is_none().then(|| self.tool.to_owned()),
            subject,
            lifts: Vec::from_iter((cause.step() == Step::EveryMode).then_some(cause)),
        };
        let levels = if self.grants().next().is_some() { levels() } else { Vec::new() };
        let offer = Offer {
            chat: lasting != GrantDuration::Always,
            always: lasting != GrantDuration::Chat,
            levels: levels.into_iter().map(|level| level.into_iter().map(rule).collect()).collect(),
        };
        self.find(Outcome::Ask, cause, subject, None, offer);
    }

    fn verdict(mut self) -> Verdict {
        if self.findings.is_empty() {
            return Verdict::refusal(Cause::BadCall);
        }
        if self.rules.trust() != Trust::Signed {
            self.ask_each_time(Cause::Untrusted, "");
        }
        let outcome = self.findings.iter().map(|finding| finding.outcome).max().unwrap_or(Outcome::Refuse);
        self.findings.retain(|finding| finding.outcome == outcome);
        // A grant says more about why a call ran than the mode does.
        self.findings.sort_by_key(|finding| (finding.reason.cause != Cause::Granted, finding.reason.cause));
        let (mut reasons, offers): (Vec<Reason>, Vec<Offer>) =
            self.findings.into_iter().map(|finding| (finding.reason, finding.offer)).unzip();
        reasons.dedup();
        let (choices, scopes) =
            if outcome == Outcome::Ask { offer::combine(&offers) } else { Default::default() };
        self.classes.sort();
        self.classes.dedup();
        self.uncovered.sort_by_key(|range| (range.start, range.end));
        self.uncovered.dedup();
        let Self { classes, uncovered, looks_only, .. } = self;
        Verdict { outcome, classes, reasons, choices, scopes, uncovered, looks_only }
    }
}
