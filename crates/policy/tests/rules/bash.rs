//! What the rules say of a line, held against what bash then does with it.

use std::process::{Command, Stdio};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::*;

/// Ways to put a command, written `@`, into a line.
const FRAMES: &[&str] = &[
    "ok @",
    "ok; @",
    "ok\n@",
    "ok &@",
    "ok|@",
    "(@)",
    "{ @; }",
    "ok $(@)",
    "ok `@`",
    "ok \"@\"",
    "ok '@'",
    "ok $'@'",
    "ok <(@)",
    "ok #@",
    "ok a#@",
    "ok \\\n@",
    "ok \\@",
    "ok ${a:-@}",
    "ok $((@))",
    "((@))",
    "ok $[@]",
    "ok <<E\n@\nE",
    "ok <<'E'\n@\nE",
    "ok <<E @\nE",
    "ok <<E\nE\n@",
    "ok <<-E\n\tE\n@",
    "ok <<<@",
    "ok <<\"E\"\n@\nE",
    "ok <<'E' | ok\nE\n@\nE",
    "cd . && @",
    "CI=@ ok",
    "CI=1 @",
    "ok >@",
    "ok 2>&1 @",
    "eval @",
    "! @",
    "time @",
    "[[ @ ]]",
    "a[@]=1",
    "a=(@)",
    "case a in a) @;; esac",
    "if @; then ok; fi",
    "ok ~@",
    "ok {@,}",
    "@ @",
    "ok | time @",
    "time -p -- @",
    ">&-@",
    "ok >&'@'",
    "{a}>&2 @",
    "ok ${a[@]}",
    "ok \"${a:-\"@\"}\"",
    "ok \"${a:-'@'}\"",
    "ok ${a#'@'}",
    "ok $\"@\"",
    "ok $((1+(@)))",
    "((a);@)",
    "[[ a =~ (@) ]]",
    "[[ 'a[@]' -eq 1 ]]",
    "a=([@]=1)",
    "for a in b @; do ok; done",
    "for a in b\ndo @\ndone",
    "for ((;a<1;a++)); do @; break; done",
    "case a in (b|@) ok;& *) ok;; esac",
    "f() { @; }; f",
    "function f { @; }; f",
    "ok <<E\na \\\nE\n'@'\nE",
    "ok <<E <<'F'\nF\nE\n@\nF",
    "ok $(ok <<E\nE)\n@\nE\n)",
    "ok \"$(cat <<'E'\n@\nE\n)\"",
];
const NOISE: &[&str] = &[
    "'", "\"", "\\", "\n", "\\\n", " ", "#", ";", ")", "(", "`", "$", "}", "\r", "E", "{", "[", "]", "<",
    "&", "=",
];

fn line() -> impl Strategy<Value = String> {
    let noise = vec((any::<prop::sample::Index>(), select(NOISE)), 0..3);
    (select(&["bad now", ";bad now;", "$(bad now)", "ok"][..]), vec(select(FRAMES), 1..4), noise).prop_map(
        |(core, frames, noise)| {
            let mut line = frames.iter().fold(core.to_owned(), |inner, frame| frame.replace('@', &inner));
            noise.iter().for_each(|(place, text)| line.insert_str(place.index(line.len() + 1), text));
            line
        },
    )
}

/// The commands that bash tries to start, and whether it leaves a file. It finds no program at all.
fn in_bash(line: &str) -> (Vec<String>, bool) {
    const TELL: &str = r#"() { printf '%s\0' "${1//$'\n'/} ${2//$'\n'/}" >>"$TOLD"; }"#;
    let (folder, told) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    // Noise can make a loop endless.
    let mut bash = Command::new("/bin/sh");
    bash.args([
        "-c",
        r#"ulimit -t 2; exec /usr/bin/env "BASH_FUNC_command_not_found_handle%%=$1" /bin/bash -c "$0""#,
        line,
        TELL,
    ])
    .current_dir(&folder)
    .env_clear()
    .stdin(Stdio::null());
    bash.env("PATH", "/nowhere").env("TOLD", told.path()).output().unwrap();
    let started = std::fs::read_to_string(told).unwrap().split_terminator('\0').map(str::to_owned).collect();
    (started, std::fs::read_dir(&folder).unwrap().next().is_some())
}

#[test]
#[cfg(target_os = "linux")]
fn bash_tells_what_it_starts() {
    assert_eq!(in_bash("ok $(bad now) > file"), (vec!["bad now".into(), "ok ".into()], true));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_granted_line_starts_nothing_else_and_writes_no_file(lines in vec(line(), 6)) {
        let case = Case::new(Mode::Smart).grant(command("ok"));
        for line in lines.iter().filter(|line| case.outcome(run(line)) == Outcome::Run) {
            let ((started, wrote), is_message) = (in_bash(line), line.contains("\"$(cat <<'E"));
            prop_assert!(!wrote && started.iter().all(|words| words.starts_with("ok ") || words == "cat " && is_message), "{:?}: {:?}", line, started);
        }
    }

    #[test]
    fn a_line_that_passes_a_block_does_not_start_that_command(lines in vec(line(), 6)) {
        let case = Case::new(Mode::Auto).block(command("bad now"));
        for line in lines.iter().filter(|line| case.outcome(run(line)) == Outcome::Run) {
            prop_assert!(!in_bash(line).0.contains(&"bad now".to_owned()), "{:?}", line);
        }
    }
}
