//! What holds for any rules, any chat and any plan.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use proptest::{collection, option};

use crate::*;

const PATHS: &[&str] =
    &["a", "b.md", "d/", "d/a", "d/B.md", ".env", "AGENTS.md", "~/x/a", "~/lib/skill/a", ".git/config"];
const PATTERNS: &[&str] = &["a", "*.md", "d/", "d/**", "/a", ".env", "*"];
const WORDS: &[&str] = &["ls", "git", "git push", "git log", "rm", "cat a"];
const HOSTS: &[&str] = &["example.com", "a.example.com", "localhost"];

fn line() -> impl Strategy<Value = String> {
    let pieces = &[
        " ", " ", " | ", " && ", "; ", "\n", " > a", " 2>&1", " $(", ")", "'", "\"", " $X", "X=1 ", " -v",
        "ü", "\\", "#",
    ];
    collection::vec(prop_oneof![select(WORDS), select(pieces)], 0..7).prop_map(|pieces| pieces.concat())
}

fn effect() -> impl Strategy<Value = Effect> {
    let discard = |trash| Change::Discard { trash };
    let changes =
        vec![Change::Create, Change::Edit, Change::MoveAway, Change::Open, discard(true), discard(false)];
    let gaps = collection::vec(select(&[Gap::Hidden, Gap::Network][..]), 0..2);
    prop_oneof![
        select(PATHS).prop_map(read),
        (select(PATHS), select(changes)).prop_map(|(path, change)| Effect::Change(target(path), change)),
        (prop_oneof![line(), select(WORDS).prop_map(String::from)], gaps, prop::bool::weighted(0.1))
            .prop_map(|(line, gaps, unsandboxed)| Effect::Run(Run {
                pauses: false,
                line: Some(CommandLine::parse(&line)),
                gaps,
                unsandboxed
            })),
        select(HOSTS).prop_map(|host| Effect::Connect(endpoint(host))),
        option::of(select(HOSTS)).prop_map(|host| Effect::Send(host.map(endpoint))),
    ]
}

fn plan() -> impl Strategy<Value = Plan> {
    (select(&["one", "two"][..]), collection::vec(effect(), 1..3))
        .prop_map(|(tool, effects)| Plan { tool: tool.into(), effects })
}

fn rule(kind: RuleKind) -> impl Strategy<Value = Rule> {
    let subject = prop_oneof![
        select(PATTERNS).prop_map(glob),
        select(WORDS).prop_map(command),
        select(HOSTS).prop_map(|host| Subject::Host(host.into())),
    ];
    let folder = option::of(select(&[FOLDER, FOLDER, "/elsewhere"][..]));
    (
        folder,
        option::weighted(0.3, select(&Class::ALL[..])),
        option::weighted(0.2, Just("one")),
        option::weighted(0.9, subject),
    )
        .prop_map(|(folder, class, tool, subject)| Rule {
            folder: folder.map(Into::into),
            class,
            tool: tool.map(Into::into),
            subject,
            lifts: vec![],
        })
        .prop_filter("a rule that can be stored", move |rule| rule.check(kind).is_ok())
}

fn permissions() -> impl Strategy<Value = Permissions> {
    let rules = (collection::vec(rule(RuleKind::Block), 0..3), collection::vec(rule(RuleKind::Grant), 0..4));
    let sensitive = collection::btree_set(select(PATTERNS).prop_map(String::from), 0..2);
    (rules, sensitive, select(&Mode::ALL[..]), any::<[bool; 2]>()).prop_map(
        |((blocks, grants), sensitive, mode, [off, skill])| {
            let mut permissions = Permissions { blocks, grants, sensitive, ..Permissions::default() };
            let skills =
                skill.then(|| ("skill".to_owned(), target("~/lib/skill").path)).into_iter().collect();
            *permissions.folder_mut(FOLDER.as_ref()) =
                FolderPermissions { mode, sandbox_off: off, skills, ..Default::default() };
            permissions
        },
    )
}

/// The verdict in a chat that has the folder's default mode.
fn verdict(permissions: &Permissions, marked: bool, plan: &Plan) -> Verdict {
    let mut case =
        Case { permissions: permissions.clone(), ..Case::new(permissions.folder(FOLDER.as_ref()).mode) };
    case.chat.marked = marked;
    decide(plan, &case.rules(), &case.chat)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_grant_or_mode_lifts_a_refusal(old in permissions(), other in permissions(), marked: bool, plan in plan()) {
        let mut new = Permissions { grants: other.grants.clone(), ..old.clone() };
        new.folder_mut(FOLDER.as_ref()).mode = Mode::Auto;
        let refused = |permissions| verdict(permissions, marked, &plan).outcome == Outcome::Refuse;
        prop_assert_eq!(refused(&old), refused(&new));
    }

    #[test]
    fn order_is_irrelevant(old in permissions(), marked: bool, plan in plan()) {
        let (mut new, mut backwards) = (old.clone(), plan.clone());
        new.blocks.reverse();
        new.grants.reverse();
        backwards.effects.reverse();
        let (one, other) = (verdict(&old, marked, &plan), verdict(&new, marked, &backwards));
        prop_assert_eq!((one.outcome, one.classes, one.choices), (other.outcome, other.classes, other.choices));
    }

    #[test]
    fn the_strictest_effect_decides(permissions in permissions(), marked: bool, plan in plan()) {
        let alone = |effect: &Effect| verdict(&permissions, marked, &Plan { effects: vec![effect.clone()], ..plan.clone() }).outcome;
        prop_assert_eq!(Some(verdict(&permissions, marked, &plan).outcome), plan.effects.iter().map(alone).max());
    }

    #[test]
    fn always_ask_never_runs_anything(mut permissions in permissions(), marked: bool, plan in plan()) {
        permissions.folder_mut(FOLDER.as_ref()).mode = Mode::Ask;
        prop_assert_ne!(verdict(&permissions, marked, &plan).outcome, Outcome::Run);
    }

    #[test]
    fn every_scope_covers_the_call_that_it_was_made_from(permissions in permissions(), marked: bool, plan in plan()) {
        for scope in verdict(&permissions, marked, &plan).scopes {
            let mut granted = permissions.clone();
            granted.grants.extend(scope.grants);
            let stored = serde_json::from_str(&serde_json::to_string(&granted).unwrap()).unwrap();
            prop_assert_eq!(verdict(&stored, marked, &plan).outcome, Outcome::Run);
        }
    }

    /// Each part of `other` is taken over alone, so that many of the changes are ones that need no confirmation.
    #[test]
    fn what_loosens_lets_pass_loosens_no_verdict(
        old in permissions(), other in permissions(), marked: bool, plans in collection::vec(plan(), 4),
    ) {
        let mut changes = vec![old.clone(); 9];
        let theirs = other.folder(FOLDER.as_ref());
        changes[0].blocks.extend(other.blocks);
        changes[1].blocks.pop();
        changes[2].grants.pop();
        changes[3].grants.extend(other.grants);
        changes[4].sensitive = other.sensitive;
        changes[5].folder_mut(FOLDER.as_ref()).mode = theirs.mode;
        changes[6].folder_mut(FOLDER.as_ref()).sandbox_off = theirs.sandbox_off;
        changes[7].folder_mut(FOLDER.as_ref()).skills = theirs.skills;
        changes[8].folders.clear();
        for new in changes.iter().filter(|new| **new != old && loosens(&old, *new).is_empty()) {
            for plan in &plans {
                prop_assert!(verdict(new, marked, plan).outcome >= verdict(&old, marked, plan).outcome, "{:?}", new);
            }
        }
    }
}
