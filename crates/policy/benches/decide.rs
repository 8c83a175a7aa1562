//! How long a decision takes under 1,000 rules.

use std::hint::black_box;
use std::time::Instant;

use policy::*;

const ROUNDS: u32 = 5_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut permissions = Permissions::default();
    for n in 0..1000 {
        let subject = match n / 2 % 6 {
            0 => Subject::Path(format!("area{n}/**")),
            1 => Subject::Path(format!("*.kind{n}")),
            2 => Subject::Path(format!("src/**/part{n}-*.rs")),
            3 => Subject::Command(format!("git verb{n}")),
            4 => Subject::Command(format!("tool{n} run")),
            _ => Subject::Host(format!("host{n}.example.com")),
        };
        let kind = if n % 2 == 0 { RuleKind::Block } else { RuleKind::Grant };
        permissions.add(kind, Rule { subject: Some(subject), ..Rule::default() });
    }
    let places =
        Places { folder: "/home/ada/project".into(), home: "/home/ada".into(), profile: "/profile".into() };
    let started = Instant::now();
    let rules = Rules::new(&permissions, places, Trust::Signed)?;
    println!("compiling 1,000 rules, once: {:.1?}", started.elapsed());

    let file = Target::file("/home/ada/project/src/engine/parser/tokens.rs");
    let line = "cd crates && git verb7 --short | tool9 run -n 3 2>&1";
    let effects = [
        ("a read", Effect::Read(file.clone())),
        ("an edit", Effect::Change(file, Change::Edit)),
        (
            "a command of three parts",
            Effect::Run(Run { line: Some(CommandLine::parse(line)), ..Run::default() }),
        ),
        ("a connection", Effect::Connect(Endpoint::new("crates.example.org", 443).ok_or("no host")?)),
    ];
    let chat = ChatState::default();
    for (name, effect) in effects {
        let plan = Plan { tool: "tool".into(), effects: vec![effect] };
        let started = Instant::now();
        (0..ROUNDS).for_each(|_| drop(black_box(decide(black_box(&plan), &rules, &chat))));
        println!("decision on {name}: {:.1?}", started.elapsed() / ROUNDS);
    }
    let started = Instant::now();
    (0..ROUNDS).for_each(|_| drop(black_box(CommandLine::parse(black_box(line)))));
    println!("parsing that command: {:.1?}", started.elapsed() / ROUNDS);
    Ok(())
}
