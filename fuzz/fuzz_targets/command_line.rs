//! Any line is judged without a panic or a hang, and each scope on its card covers it.
#![no_main]

use policy::*;

fn rules(permissions: &Permissions) -> Rules {
    let places = Places { folder: "/work".into(), home: "/home/ada".into(), profile: "/profile".into() };
    Rules::new(permissions, places, Trust::Signed).unwrap()
}

static RULES: std::sync::LazyLock<[Rules; 2]> = std::sync::LazyLock::new(|| {
    let rule = |words: &str| vec![Rule { subject: Some(Subject::Command(words.into())), ..Rule::default() }];
    let granted = Permissions { grants: rule("git status"), ..Permissions::default() };
    [rules(&granted), rules(&Permissions { blocks: rule("git push -f"), ..granted })]
});

libfuzzer_sys::fuzz_target!(|line: &str| {
    let run = Run { line: Some(CommandLine::parse(line)), ..Run::default() };
    let plan = Plan { tool: "shell".into(), effects: vec![Effect::Run(run)] };
    for rules in RULES.iter() {
        let verdict = decide(&plan, rules, &ChatState::default());
        assert!(verdict.uncovered.iter().all(|range| line.get(range.clone()).is_some()));
        for scope in &verdict.scopes {
            let mut chat = ChatState::default();
            chat.grant(scope);
            assert_eq!(decide(&plan, rules, &chat).outcome, Outcome::Run);
        }
    }
});
