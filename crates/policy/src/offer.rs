//! What a card may offer beyond `once`.

use std::path::Path;

use crate::{Choice, Rule, Scope, Subject};

/// The grants that would answer one question, from the narrowest to the widest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Offer {
    pub chat: bool,
    pub always: bool,
    pub levels: Vec<Vec<Rule>>,
}

/// The choices that every offer allows, and the scopes that answer all of them at once.
pub(crate) fn combine(offers: &[Offer]) -> (Vec<Choice>, Vec<Scope>) {
    let grantable = offers.iter().all(|offer| !offer.levels.is_empty());
    let chat = grantable && offers.iter().all(|offer| offer.chat);
    let always = grantable && offers.iter().all(|offer| offer.always);
    let choices =
        [(true, Choice::Once), (chat, Choice::Chat), (always, Choice::Always), (true, Choice::Deny)];
    let depth = offers.iter().map(|offer| offer.levels.len()).max().filter(|_| chat || always);
    let mut scopes: Vec<Scope> = (0..depth.unwrap_or(0)).map(|level| scope(offers, level)).collect();
    scopes.dedup();
    (choices.into_iter().filter_map(|(allowed, choice)| allowed.then_some(choice)).collect(), scopes)
}

fn scope(offers: &[Offer], level: usize) -> Scope {
    let mut grants: Vec<Rule> = Vec::new();
    for new in offers.iter().filter_map(|offer| offer.levels.get(level).or(offer.levels.last())).flatten() {
        let same =
            |old: &&mut Rule| (old.class, &old.tool, &old.subject) == (new.class, &new.tool, &new.subject);
        match grants.iter_mut().find(same) {
            Some(old) => {
                old.lifts.extend(&new.lifts);
                old.lifts.sort();
                old.lifts.dedup();
            }
            None => grants.push(new.clone()),
        }
    }
    let trees = Vec::from_iter(grants.iter().filter(|grant| tree(grant).is_some()).cloned());
    grants.retain(|grant| !trees.iter().any(|wider| holds(wider, grant)));
    Scope { grants }
}

/// Whether a grant on a directory makes a grant on one below it needless.
fn holds(wider: &Rule, grant: &Rule) -> bool {
    tree(wider).zip(tree(grant)).is_some_and(|(outer, inner)| inner != outer && inner.starts_with(outer))
        && (wider.class, &wider.lifts) == (grant.class, &grant.lifts)
}

fn tree(grant: &Rule) -> Option<&Path> {
    match &grant.subject {
        Some(Subject::Tree(path)) => Some(path),
        _ => None,
    }
}
