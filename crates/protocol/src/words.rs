//! The rules' values in the user's words.

use catalogue::t;
use policy::{
    BadRule, Cause, Choice, Class, Gap, Mode, Outcome, Places, Reason, Rule, Scope, Subject, Verdict,
};

use crate::{Explanation, Problem, visible_line};

/// A verdict names at most this many reasons of one kind; moving a directory can have thousands.
const REASONS_OF_A_KIND: usize = 20;

/// A class's name.
pub fn class(class: Class) -> String {
    match class {
        Class::Read => t!("class-read"),
        Class::Sensitive => t!("class-sensitive"),
        Class::Change => t!("class-change"),
        Class::Irreversible => t!("class-irreversible"),
        Class::Execute => t!("class-execute"),
        Class::External => t!("class-external"),
    }
}

/// What a class covers.
pub fn class_covers(class: Class) -> String {
    match class {
        Class::Read => t!("class-read-covers"),
        Class::Sensitive => t!("class-sensitive-covers"),
        Class::Change => t!("class-change-covers"),
        Class::Irreversible => t!("class-irreversible-covers"),
        Class::Execute => t!("class-execute-covers"),
        Class::External => t!("class-external-covers"),
    }
}

/// A mode's name.
pub fn mode(mode: Mode) -> String {
    match mode {
        Mode::Smart => t!("mode-smart"),
        Mode::Ask => t!("mode-ask"),
        Mode::Auto => t!("mode-auto"),
    }
}

/// What a mode means, in a sentence.
pub fn mode_means(mode: Mode) -> String {
    match mode {
        Mode::Smart => t!("mode-smart-means"),
        Mode::Ask => t!("mode-ask-means"),
        Mode::Auto => t!("mode-auto-means"),
    }
}

/// An outcome in a word.
pub fn outcome(outcome: Outcome) -> String {
    match outcome {
        Outcome::Run => t!("outcome-run"),
        Outcome::Ask => t!("outcome-ask"),
        Outcome::Refuse => t!("outcome-refuse"),
    }
}

/// A choice's label.
pub fn choice(choice: Choice) -> String {
    match choice {
        Choice::Once => t!("choice-once"),
        Choice::Chat => t!("choice-chat"),
        Choice::Always => t!("choice-always"),
        Choice::Deny => t!("choice-deny"),
    }
}

/// A choice's label on this card. A question and a plan ask for no permission.
pub fn choice_on(card: &crate::Card, which: Choice) -> String {
    match which {
        Choice::Once if card.plan().is_some() => t!("plan-accept"),
        Choice::Deny if card.plan().is_some() => t!("plan-decline"),
        Choice::Once if card.options().is_some() => t!("question-answer"),
        Choice::Deny if card.options().is_some() => t!("question-skip"),
        _ => choice(which),
    }
}

/// What a gap in the sandbox means, in a sentence.
pub fn gap(gap: Gap) -> String {
    match gap {
        Gap::Outside => t!("reason-gap-outside"),
        Gap::Hidden => t!("reason-gap-hidden"),
        Gap::ReadOnly => t!("reason-gap-read-only"),
        Gap::Network => t!("reason-gap-network"),
        Gap::Processes => t!("reason-gap-processes"),
        Gap::History => t!("reason-gap-history"),
    }
}

/// A verdict's reasons, each sentence once.
pub fn explain(verdict: &Verdict, mode: Mode) -> Vec<Explanation> {
    let kinds = verdict.reasons.chunk_by(|one, next| one.cause == next.cause);
    let mut explanations: Vec<Explanation> =
        kinds.flat_map(|kind| kind.iter().take(REASONS_OF_A_KIND)).map(|one| reason(one, mode)).collect();
    explanations.dedup_by(|next, one| one.text == next.text);
    explanations
}

/// One reason as a sentence.
pub fn reason(reason: &Reason, in_mode: Mode) -> Explanation {
    let subject = visible_line(&reason.subject);
    let rule = reason.by.as_deref().map(rule).unwrap_or_default();
    let text = match reason.cause {
        Cause::BadCall => t!("reason-bad-call"),
        Cause::Fault => t!("reason-fault"),
        Cause::TooWide => t!("reason-too-wide", path = subject),
        Cause::Startup => t!("reason-startup", path = subject),
        Cause::Skill => t!("reason-skill", path = subject),
        Cause::Profile => t!("reason-profile", path = subject),
        Cause::ProviderKey => t!("reason-provider-key"),
        Cause::Block => t!("reason-block", rule = rule),
        Cause::MightHide => t!("reason-might-hide", rule = rule),
        Cause::Untrusted => t!("reason-untrusted"),
        Cause::Outside => t!("reason-outside", path = subject),
        Cause::AutoRunConfig => t!("reason-acts-later", path = subject),
        Cause::Sealed => t!("reason-sealed", path = subject),
        Cause::Planning => t!("reason-planning"),
        Cause::Question => t!("reason-question"),
        Cause::Memory => t!("reason-memory"),
        Cause::MarkedMemory => t!("reason-marked-memory"),
        Cause::Hook => t!("reason-hook"),
        Cause::HookRefused => t!("reason-hook-refused"),
        Cause::HookChanged => t!("reason-hook-changed"),
        Cause::LocalAddress => t!("reason-local-address", host = subject),
        Cause::Marked => t!("reason-marked"),
        Cause::OtherProvider => t!("reason-other-provider", provider = subject),
        Cause::InUse => t!("reason-in-use", path = subject),
        Cause::NoCopy => t!("reason-no-copy", path = subject),
        Cause::ChangedGuarded => t!("reason-changed-guarded", path = subject),
        Cause::Unsandboxed => t!("reason-unsandboxed"),
        Cause::Unenforced(which) => gap(which),
        Cause::Granted => t!("reason-granted", rule = rule),
        Cause::Mode(which) => match (in_mode.outcome(which), which) {
            (Outcome::Run, _) => t!("reason-mode-runs", mode = mode(in_mode)),
            (_, Class::Sensitive) if subject.is_empty() => t!("reason-sensitive-output"),
            (_, Class::Sensitive) => t!("reason-sensitive", path = subject),
            (_, Class::Irreversible) if !subject.is_empty() => t!("reason-irreversible", path = subject),
            _ => t!("reason-mode-asks", mode = mode(in_mode)),
        },
    };
    Explanation { cause: reason.cause, rule: reason.rule.clone(), text }
}

/// What a card's scope covers: "everything in src".
pub fn scope(scope: &Scope, places: &Places) -> String {
    let files = scope.grants.iter().filter(|grant| matches!(grant.subject, Some(Subject::File(_)))).count();
    let programs = scope.grants.iter().filter_map(|grant| match &grant.subject {
        Some(Subject::Command(words)) => Some(words.clone()),
        _ => None,
    });
    let programs =
        programs.reduce(|one, other| t!("scope-either", one = one, other = other)).unwrap_or_default();
    let mut parts: Vec<String> = Vec::new();
    for grant in &scope.grants {
        let part = match &grant.subject {
            Some(Subject::File(_)) => t!("scope-files", count = files),
            Some(Subject::Line(_)) => t!("scope-line"),
            Some(Subject::Command(_)) => t!("scope-words", words = &programs),
            Some(Subject::Tree(path)) if *path == places.folder => t!("scope-folder"),
            Some(Subject::Tree(path)) => t!("scope-tree", path = places.show(path)),
            Some(Subject::Disclosure { provider, .. }) => t!("scope-disclosure", provider = provider),
            Some(other) => subject(other),
            None => t!("scope-tool", tool = grant.tool.as_deref().unwrap_or_default()),
        };
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    visible_line(&parts.join(", ")).into_owned()
}

/// A rule without its folder: "Change: files matching docs/**".
pub fn rule(rule: &Rule) -> String {
    // A command has but one class.
    let named = rule.class.filter(|own| *own != Class::Execute || rule.subject.is_none());
    let tool = rule.tool.as_ref().map(|tool| t!("rule-tool", tool = tool));
    let parts =
        Vec::from_iter([named.map(class), tool, rule.subject.as_ref().map(subject)].into_iter().flatten());
    let mut lifts: Vec<String> = rule.lifts.iter().map(|cause| lift(*cause)).collect();
    lifts.dedup();
    let text = visible_line(&parts.join(": ")).into_owned();
    if lifts.is_empty() { text } else { format!("{text} ({})", lifts.join(", ")) }
}

/// A rule with where it holds.
pub fn rule_and_folder(which: &Rule) -> String {
    match &which.folder {
        Some(folder) => t!(
            "rule-in-folder",
            rule = rule(which),
            folder = visible_line(&folder.to_string_lossy()).into_owned()
        ),
        None => t!("rule-everywhere", rule = rule(which)),
    }
}

fn subject(subject: &Subject) -> String {
    match subject {
        Subject::Path(pattern) => t!("rule-path", pattern = pattern),
        Subject::Command(words) if policy::CommandLine::parse(words).is_plain() => {
            t!("scope-words", words = words)
        }
        Subject::Command(line) | Subject::Line(line) => t!("rule-line", line = line),
        Subject::Looking => t!("scope-looking"),
        Subject::Sandboxed => t!("scope-sandboxed"),
        Subject::Host(host) => t!("scope-host", host = host),
        Subject::Tree(path) => t!("scope-tree", path = path.to_string_lossy()),
        Subject::File(path) | Subject::Disclosure { path, .. } => {
            t!("rule-file", path = path.to_string_lossy())
        }
    }
}

fn lift(cause: Cause) -> String {
    match cause {
        Cause::Outside => t!("rule-lifts-outside"),
        Cause::LocalAddress => t!("rule-lifts-local"),
        Cause::Marked => t!("rule-lifts-marked"),
        Cause::Unsandboxed => t!("rule-lifts-unsandboxed"),
        _ => t!("rule-lifts-gap"),
    }
}

impl From<BadRule> for Problem {
    fn from(bad: BadRule) -> Self {
        Self::from(match bad {
            BadRule::Empty => t!("bad-rule-empty"),
            BadRule::Glob { pattern, cause } => t!("bad-rule-glob", pattern = pattern, cause = cause),
            BadRule::Negated(pattern) => t!("bad-rule-negated", pattern = pattern),
            BadRule::OutsideGrant(pattern) => t!("bad-rule-outside", pattern = pattern),
            BadRule::Command(command) => t!("bad-rule-command", command = command),
            BadRule::Host(host) => t!("bad-rule-host", host = host),
            BadRule::Mismatch(which) => t!("bad-rule-mismatch", class = class(which)),
            BadRule::Ungrantable(which) => t!("bad-rule-ungrantable", class = class(which)),
            BadRule::CardOnly => t!("bad-rule-card-only"),
        })
    }
}
