//! Lines for PowerShell.

use policy::Outcome::{Ask, Refuse, Run as Runs};

use crate::*;

fn line(text: &str) -> Effect {
    Effect::Run(Run { line: Some(CommandLine::parse_powershell(text)), ..Run::default() })
}

#[test]
fn a_grant_covers_its_command_and_nothing_behind_it() {
    let case = Case::new(Mode::Smart).grant(command("git status"));
    for covered in [r"git status", r"git status src\lib.rs 'a b' 2>&1", r#"git status --x="a;b"; git status"#]
    {
        assert_eq!(case.outcome(line(covered)), Runs, "{covered}");
    }
    for other in [
        r"git status \; Remove-Item a",
        r#"git status "a\"; Remove-Item a; "b\""#,
        "git status 'a’; Remove-Item a; ‘b'",
        "git status\rRemove-Item a",
        "git status (Remove-Item a)",
        "git status @(Remove-Item a)",
        "git status \"$(Remove-Item a)\"",
        "git status \"a`\"; git status \"; Remove-Item a",
        "git status a#'\n; Remove-Item a #'",
        "git status #'\nRemove-Item a #'",
        "git status --% ' | Remove-Item a '",
        "git status & Remove-Item a",
        "git status | Remove-Item",
        "git status > a",
        "git status 'a&b'",
        "git status $x",
        "'git' status",
    ] {
        assert_eq!(case.outcome(line(other)), Ask, "{other}");
    }
}

#[test]
fn a_block_meets_aliases_paths_and_whatever_is_not_understood() {
    let case = Case::new(Mode::Auto).block(command("git push")).block(command("rm"));
    for blocked in [
        r"echo \; git push",
        r"C:\Git\bin\GIT.EXE push",
        "del a",
        r"Microsoft.PowerShell.Management\Remove-Item a",
        "& 'git' push",
        "iex 'git push'",
        "cmd /c git push",
        "return git push",
        "$a = git push",
        "git $verb",
        "bash -c 'git push'",
    ] {
        assert_eq!(case.outcome(line(blocked)), Refuse, "{blocked}");
    }
    for other in [r"git add src\a.rs; git commit -m 'git push'", "dir *.txt | sort > a.txt", "echo $env:PATH"]
    {
        assert_eq!(case.outcome(line(other)), Runs, "{other}");
    }
}
