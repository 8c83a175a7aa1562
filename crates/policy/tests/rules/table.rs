use policy::Choice::{Always, Chat, Deny, Once};
use policy::Outcome::{Ask, Refuse, Run as Runs};

use crate::*;

fn one_of_each_class() -> [Effect; 6] {
    let replace = Effect::Change(target("a"), Change::Discard { trash: false });
    [read("a"), read(".env"), edit("a"), replace, run("ls"), Effect::Send(Some(endpoint("example.com")))]
}

#[test]
fn the_whole_table() {
    let table =
        [(Mode::Smart, [Runs, Ask, Ask, Ask, Ask, Ask]), (Mode::Ask, [Ask; 6]), (Mode::Auto, [Runs; 6])];
    for (mode, expected) in table {
        let verdicts = one_of_each_class().map(|effect| Case::new(mode).verdict(effect));
        assert_eq!(verdicts.each_ref().map(|verdict| verdict.outcome), expected, "{mode:?}");
        assert!(verdicts.iter().zip(Class::ALL).all(|(verdict, class)| verdict.classes.contains(&class)));
    }
}

#[test]
fn each_card_offers_what_its_class_allows() {
    let choices = |mode| one_of_each_class().map(|effect| Case::new(mode).verdict(effect).choices);
    let (all, each_time) = (vec![Once, Chat, Always, Deny], vec![Once, Deny]);
    let smart = [vec![], vec![Once, Chat, Deny], all.clone(), each_time.clone(), all, each_time.clone()];
    assert_eq!(choices(Mode::Smart), smart);
    assert!(choices(Mode::Ask).iter().all(|offered| *offered == each_time));
}

#[test]
fn a_class_block_covers_its_stricter_class() {
    let refused = |class| {
        let case = Case::new(Mode::Auto).with(RuleKind::Block, Some(class), None);
        one_of_each_class().map(|effect| case.outcome(effect) == Refuse).map(u8::from)
    };
    assert_eq!(refused(Class::Read), [1, 1, 1, 1, 0, 0]);
    assert_eq!(refused(Class::Sensitive), [0, 1, 0, 0, 0, 0]);
    assert_eq!(refused(Class::Change), [0, 0, 1, 1, 0, 0]);
    assert_eq!(refused(Class::Irreversible), [0, 0, 0, 1, 0, 0]);
    assert_eq!(refused(Class::Execute), [0, 0, 0, 0, 1, 0]);
    assert_eq!(refused(Class::External), [0, 0, 0, 0, 0, 1]);
}

#[test]
fn the_earliest_step_is_named_first() {
    let verdict =
        Case::new(Mode::Smart).block(glob("*.json")).verdict(edit("~/apps/profile/permissions.json"));
    let steps = Vec::from_iter(verdict.reasons.iter().map(|reason| (reason.cause.step(), &reason.rule[..2])));
    assert_eq!(steps, [(Step::Never, "P4"), (Step::Block, "b-")]);
}

#[test]
fn untrusted_permissions_ask_for_everything_and_keep_their_blocks() {
    let case = Case { untrusted: true, ..Case::new(Mode::Auto).grant(command("ls")).block(glob("b")) };
    assert!(one_of_each_class().into_iter().all(|effect| case.verdict(effect).choices == [Once, Deny]));
    assert_eq!(case.outcome(read("b")), Refuse);
}

#[test]
fn what_is_unsure_is_refused() {
    let case = Case::new(Mode::Auto);
    assert_eq!(
        decide(&Plan { tool: "tool".into(), effects: vec![] }, &case.rules(), &case.chat).outcome,
        Refuse
    );
    assert_eq!(case.outcome(Effect::Read(Target::file("relative"))), Refuse);
    assert_eq!(case.outcome(read("a/../../../.ssh/id_rsa")), Refuse);
}

#[test]
fn a_rule_that_would_never_apply_is_named() {
    let check = |kind, class, subject| Rule { class, subject, ..Rule::default() }.check(kind).unwrap_err();
    let (block, grant) = (RuleKind::Block, RuleKind::Grant);
    assert_eq!(check(block, None, None), BadRule::Empty);
    assert!(
        matches!(check(block, None, Some(glob("a[b"))), BadRule::Glob { pattern, .. } if pattern == "a[b")
    );
    assert_eq!(check(block, None, Some(glob("!a"))), BadRule::Negated("!a".into()));
    assert_eq!(check(block, None, Some(command("a | b"))), BadRule::Command("a | b".into()));
    assert_eq!(
        check(block, None, Some(Subject::Host("https://a.b/".into()))),
        BadRule::Host("https://a.b/".into())
    );
    assert_eq!(check(block, Some(Class::Execute), Some(glob("a"))), BadRule::Mismatch(Class::Execute));
    assert_eq!(check(grant, Some(Class::External), None), BadRule::Ungrantable(Class::External));
    assert_eq!(
        check(grant, Some(Class::Sensitive), Some(glob(".env"))),
        BadRule::Ungrantable(Class::Sensitive)
    );
    assert_eq!(check(grant, None, Some(glob("../lib"))), BadRule::OutsideGrant("../lib".into()));
    assert_eq!(check(grant, None, Some(Subject::Tree("/".into()))), BadRule::CardOnly);
}
