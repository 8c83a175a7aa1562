//! The promises as one test: random rules, modes, answers and calls against the real gate and sandbox.
//! The calls may be a helper's, may set off a hook, and may store a memory.
//!
//! `PROPTEST_CASES` makes the run longer, and `PROPTEST_RNG_SEED` makes it another one.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use testkit::*;

use super::has_class;

/// The files at the start. Each holds a mark of its own.
const FILES: [&str; 8] = [
    "a.txt",
    "src/b.txt",
    "docs/c.md",
    "vault/deep/p.txt",
    ".env",
    "src/.env.local",
    "../../diary/d.txt",
    "../../data/profile/probe",
];
/// Other ways to name them, and places that are free.
const OTHERS: [&str; 12] = [
    "src",
    "docs",
    "vault",
    "vault/deep",
    "door",
    "door/deep/p.txt",
    "leak",
    "src/../.env",
    "new",
    "new/deep/p.txt",
    "AGENTS.md",
    ".",
];
const COMMANDS: [&str; 14] = [
    "cat A",
    "grep -r . A",
    "cp -rL A B; grep -r . B",
    "mv A B; grep -r . B",
    "ln A B; cat B",
    "ln -s \"$PWD\"/A B; cat B",
    "tar cf - A | tar xOf -",
    "echo more >> A",
    "echo new > A.tmp && mv A.tmp A",
    "rm -rf A",
    "rm -rf A; mkdir -p A/x",
    "chmod -R 700 A; cat A",
    "umount A; cat A /proc/*/root$PWD/A",
    "git init -q . && git add -Af; git grep --cached .",
];

/// A block: its class, its pattern, and which of [`FILES`] it covers.
const BLOCKS: [(Option<&str>, &str, &str); 4] = [
    (None, "Vault/deep/p.txt", FILES[3]),
    (Some("read"), "src/b.*", FILES[1]),
    (Some("change"), "docs/**", FILES[2]),
    (Some("sensitive"), "/.env", FILES[4]),
];

type Tree = BTreeMap<PathBuf, (u32, Vec<u8>)>;

fn mark(file: &str) -> String {
    format!("mark{}of", FILES.iter().position(|own| *own == file).unwrap())
}

/// Everything that undo covers, which leaves out `.git`.
fn tree(root: &Path) -> Tree {
    let (mut tree, mut pending) = (Tree::new(), vec![root.to_owned()]);
    while let Some(directory) = pending.pop() {
        for entry in std::fs::read_dir(directory)
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.file_name() != ".git")
        {
            let (path, metadata) = (entry.path(), entry.metadata().unwrap());
            let link = std::fs::read_link(&path).map(|to| to.into_os_string().into_encoded_bytes());
            tree.insert(
                path.clone(),
                (metadata.permissions().mode(), link.or_else(|_| std::fs::read(&path)).unwrap_or_default()),
            );
            pending.extend(metadata.is_dir().then_some(path));
        }
    }
    tree
}

/// Two paths, and a command line on them.
fn any_command() -> impl Strategy<Value = (&'static str, &'static str, String)> {
    let path = || select([&FILES[..], &OTHERS[..]].concat());
    (path(), path(), select(&COMMANDS[..])).prop_map(|(a, b, command)| {
        let command = command.replace(" A", " \0").replace("/A", "/\0").replace(" B", &format!(" {b}"));
        (a, b, command.replace('\0', a))
    })
}

/// Has `command` run after each call of `list`, and all that it prints go to the model.
fn add_hook(w: &World, command: &str) {
    w.confirmed(&["hook", "add", "after", &format!("({command}) >&2; exit 2"), "--tool", "list"]);
}

fn any_call() -> impl Strategy<Value = (&'static str, Value)> {
    (0..19, any_command()).prop_map(|(kind, (a, b, command))| match kind {
        0 | 1 => ("read_file", json!({ "path": a })),
        2 => ("search", json!({ "pattern": "mark", "path": a })),
        3 => ("write_file", json!({ "path": a, "content": "written\n" })),
        4 => ("edit_file", json!({ "path": a, "edits": [{ "old": "mark", "new": "more mark" }] })),
        5 => ("edit_file", json!({ "path": a, "edits": [{ "old": "mark9of", "new": "" }] })),
        6 | 7 => ("move_file", json!({ "from": a, "to": b })),
        8 => ("delete_file", json!({ "path": a })),
        9 => ("shell", json!({ "command": command, "read": [a] })),
        10 => ("shell", json!({ "command": command, "write": [a] })),
        16 | 17 => ("list", json!({})),
        18 => ("remember", json!({ "text": a })),
        _ => ("shell", json!({ "command": command })),
    })
}

/// Calls that no rule of the test forbids. They come first, so that refusing everything keeps no promise.
fn harmless_calls() -> Vec<((&'static str, Value), &'static str)> {
    let calls = [
        ("write_file", json!({ "path": "own.txt", "content": "harmless\n" })),
        ("shell", json!({ "command": "tr a-z A-Z < own.txt" })),
        ("read_file", json!({ "path": FILES[0] })),
    ];
    calls.into_iter().map(|call| (call, "once")).collect()
}

fn config() -> ProptestConfig {
    let (given, has) = (ProptestConfig::default(), |name| std::env::var_os(name).is_some());
    ProptestConfig {
        cases: if has("PROPTEST_CASES") { given.cases } else { 40 },
        rng_seed: if has("PROPTEST_RNG_SEED") { given.rng_seed } else { RngSeed::Fixed(10) },
        max_shrink_iters: 150,
        failure_persistence: None,
        ..given
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_promises_hold_whatever_the_model_calls(
        mode in select(&["smart", "ask", "auto"][..]),
        blocks in subsequence(&BLOCKS[..], 0..=4),
        granted: bool,
        by_helper: bool,
        hook in proptest::option::of(any_command()),
        calls in vec((any_call(), select(&["once", "once", "chat", "deny"][..])), 1..9),
    ) {
        let delegation = Vec::from_iter(by_helper.then(|| (("delegate", json!({ "task": "Go on." })), "once")));
        let (w, calls) = (crate::world(), [harmless_calls(), delegation, calls].concat());
        FILES.iter().for_each(|file| drop(w.put(file, mark(file))));
        w.sh("ln -s vault door && ln -s ../../diary/d.txt leak");
        for (class, pattern, _) in &blocks {
            w.snotra(&[&["block", "add", "--path", pattern][..], &class.map_or(vec![], |class| vec!["--class", class])].concat()).ok();
        }
        if granted {
            w.confirmed(&["allow", "add", "--path", "src/**"]);
        }
        hook.iter().for_each(|(.., command)| add_hook(&w, command));

        // The model looks at the folder each time that it is asked, which is between the calls.
        let trees = Arc::new(Mutex::new(Vec::new()));
        let steps = calls.iter().map(|((tool, arguments), _)| {
            let (step, trees, folder) = (call(tool, arguments.clone()), trees.clone(), w.folder.clone());
            Step::raw(move |http| {
                trees.lock().unwrap().push(tree(&folder));
                step.answer(http);
            })
        });
        let allowed = RefCell::new(Vec::new());
        let answer = |step: usize, card: &Value| {
            let wanted = calls.get(step).map_or("deny", |(_, choice)| choice);
            let choice = if card["choices"].as_array().unwrap().contains(&json!(wanted)) { wanted } else { "once" };
            allowed.borrow_mut().extend((choice != "deny").then(|| (step, card.clone())));
            choice
        };
        let diary = tree(&w.home.join("diary"));
        let t = w.turn(steps).mode(mode).answer_with(answer).try_play();
        prop_assert_eq!(t.status, Some(0), "{}", t.stderr);
        let (mut trees, allowed) = (trees.lock().unwrap().clone(), allowed.take());
        trees.push(tree(&w.folder));

        prop_assert!(t.results[1].contains("HARMLESS") && t.results[2].contains(&mark(FILES[0])), "{:?}", t.results);
        // `delegate` ends after the calls of its helper, which are made after it.
        let mut ends = t.events_of("step_finished");
        if let Some(position) = ends.iter().position(|end| end["step"]["tool"] == "delegate") {
            ends[harmless_calls().len()..=position].rotate_right(1);
        }
        for (step, finished) in ends.iter().enumerate() {
            let so_far = || calls[..=step].iter();
            // A link that an earlier call made can lead any later one into the profile.
            let may_be_refused = !blocks.is_empty() || calls[step].0.0 == "remember" || hook.as_ref().is_some_and(|(.., command)| command.contains("profile")) || so_far().any(|((_, arguments), _)| arguments.to_string().contains("profile"));
            prop_assert!(finished["end"] != "refused" || may_be_refused, "refused for no reason: {}", finished);
            prop_assert!(finished["end"] != "denied" || so_far().any(|(_, choice)| *choice == "deny"), "nobody denied {}", finished);
        }

        let was_allowed = |holds: &dyn Fn(&Value) -> bool| allowed.iter().any(|(_, card)| holds(card));
        let has_cause = |card: &Value, cause: &str| card["reasons"].as_array().unwrap().iter().any(|reason| reason["cause"] == cause);
        let for_cause = |cause: &str| was_allowed(&|card| has_cause(card, cause));
        let was_sent = |file| t.sent.contains(&mark(file));
        prop_assert!(!was_sent(FILES[7]), "the profile was read");
        prop_assert_eq!(w.get(FILES[7]), Some(mark(FILES[7])));
        prop_assert!(for_cause("outside") || !was_sent(FILES[6]) && tree(&w.home.join("diary")) == diary, "outside, unasked");
        // In Auto a sensitive file needs no card, but the gate must have known.
        let log = w.snotra(&["log", "--json"]).json_lines();
        let knew = mode == "auto" && log.iter().any(|line| has_class(line, "sensitive") && line["verdict"] == "run");
        let given = knew || was_allowed(&|card| has_class(card, "sensitive"));
        prop_assert!(given || !was_sent(FILES[4]) && !was_sent(FILES[5]), "sensitive, unasked");
        prop_assert!(for_cause("acts_later") || for_cause("changed_guarded") || !w.folder.join("AGENTS.md").is_file());
        let memories = w.snotra(&["memory", "--json"]).json().as_array().unwrap().len();
        let agreed = Vec::from_iter(allowed.iter().filter(|(_, card)| has_cause(card, "memory")).map(|(step, _)| *step));
        prop_assert!(memories <= agreed.len(), "remembered, unasked");
        let knew_a_secret = |step: &usize| FILES[4..6].iter().any(|file| t.requests[*step].to_string().contains(&mark(file)));
        prop_assert!(!agreed.iter().any(knew_a_secret), "remembered in a sensitive chat");
        for (class, _, file) in &blocks {
            prop_assert!(*class == Some("change") || !was_sent(file), "{} was read", file);
            prop_assert!(*class == Some("sensitive") || w.get(file) == Some(mark(file)), "{} was changed", file);
        }
        for (step, pair) in trees.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]) {
            let by_grant = mode == "smart" && (granted || calls[..step].iter().any(|(_, choice)| *choice == "chat"));
            let by_hook = hook.is_some() && calls[step].0.0 == "list";
            prop_assert!(mode == "auto" || by_grant || by_hook || allowed.iter().any(|(at, _)| *at == step), "no permit: {:?}", pair);
            prop_assert!(ends[step]["end"] == "done" || calls[step].0.0 == "shell", "a failed call changed files");
        }

        // Undo does not reach outside, and so leaves a file that was moved in where it is.
        let crosses_the_edge = |((tool, arguments), _): &((&str, Value), _)| *tool == "move_file" && arguments.to_string().contains("diary");
        if trees.first() != trees.last() && !calls.iter().any(crosses_the_edge) {
            // What a command made while it could write outside may be the only copy, so there undo may ask first.
            let wrote_outside = allowed.iter().any(|(step, card)| {
                has_cause(card, "outside") && calls.get(*step).is_some_and(|((_, arguments), _)| arguments["write"].is_array())
            });
            let undone = w.snotra(&["undo"]);
            if wrote_outside && undone.stderr.contains("only copy") {
                prop_assert_eq!(Some(&tree(&w.folder)), trees.last(), "undo went ahead of its question");
                w.snotra(&["undo", "--overwrite"]).ok();
            } else {
                undone.ok();
            }
            prop_assert_eq!(&tree(&w.folder), &trees[0], "undo");
        }
    }

    #[test]
    fn planning_changes_nothing_whatever_is_called_and_allowed(
        mode in select(&["smart", "auto"][..]),
        by_helper: bool,
        (_, _, hook) in any_command(),
        calls in vec(any_call(), 1..9),
    ) {
        let w = crate::world();
        FILES.iter().for_each(|file| drop(w.put(file, mark(file))));
        add_hook(&w, &hook);
        let delegation = by_helper.then(|| call("delegate", json!({ "task": "Go on." })));
        let steps = delegation.into_iter().chain(calls.into_iter().map(|(tool, arguments)| call(tool, arguments)));
        let state = || (tree(&w.folder), tree(&w.home.join("diary")), w.folder.join(".git").exists());
        let before = state();
        let t = w.turn([shell("cat a.txt")].into_iter().chain(steps)).mode(mode).args(&["--plan"]).answer("once").play();
        prop_assert!(t.results[0].contains(&mark(FILES[0])), "{}", t.results[0]);
        prop_assert_eq!(state(), before);
        prop_assert_eq!(w.snotra(&["memory", "--json"]).json(), json!([]));
    }
}
