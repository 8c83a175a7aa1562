//! Files that another program has open.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use journal::{CallKind, OnConflict, Outcome, Revert};

use crate::scratch::{Scratch, undo};

/// A Python program that has done this, and lives until it is waited for.
fn program(scratch: &Scratch, code: &str) -> Child {
    let mut python = Command::new("python3");
    python.args(["-c", &format!("import sys, fcntl, sqlite3\n{code}\nprint(flush=True)\nsys.stdin.read()")]);
    let mut child =
        python.current_dir(scratch.path("")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    child
}

#[track_caller]
fn in_use(scratch: &Scratch) -> Vec<PathBuf> {
    let Outcome::Conflicts { causes, .. } = scratch.revert(undo()) else { panic!("it did not ask") };
    Vec::from_iter(causes.in_use)
}

#[test]
fn undo_asks_while_a_database_is_open_and_not_afterwards() {
    for mode in ["wal", "delete"] {
        let scratch = Scratch::new("");
        let open = "db = sqlite3.connect('dev.db', isolation_level=None)";
        let fill = format!(
            "db.executescript('pragma journal_mode={mode}; create table t(a); insert into t values (1)')"
        );
        let mut app = program(&scratch, &format!("{open}; {fill}"));
        scratch.command("1", &format!(r#"python3 -c "import sqlite3; {open}; db.execute('delete from t')""#));
        assert_eq!(in_use(&scratch), [PathBuf::from("dev.db")], "{mode}");
        app.wait().unwrap();
        if let Outcome::Conflicts { causes, .. } = scratch.revert(undo()) {
            assert!(causes.in_use.is_empty(), "{mode}");
        }
    }
}

#[test]
fn locks_and_lock_files_are_noticed_by_undo_and_by_file_tools() {
    for (name, holding) in [
        ("a", "f = open('d/a', 'a'); fcntl.lockf(f, fcntl.LOCK_EX)"),
        ("a", "f = open('d/a'); fcntl.flock(f, fcntl.LOCK_SH)"),
        ("Budget 2027.xlsx", "open('d/~$Budget 2027.xlsx', 'w')"),
        ("Letter.docx", "open('d/~$Letter.docx', 'w')"),
        ("Angebot.docx", "open('d/~$ngebot.docx', 'w')"),
        ("Änderungen.docx", "open('d/~$derungen.docx', 'w')"),
        ("list.csv", "open('d/.~lock.list.csv#', 'w')"),
    ] {
        let scratch = Scratch::new(&format!("mkdir d; echo 1 | tee d/other 'd/{name}'"));
        scratch.command("1", &format!("echo 2 | tee d/other 'd/{name}'"));
        let (mut holder, path) = (program(&scratch, holding), PathBuf::from("d").join(name));
        let recording = scratch.begin("chat", "2", CallKind::FileTool, &["d"]);
        assert_eq!(Vec::from_iter(&recording.risks.in_use), [&path]);
        recording.finish(&scratch.rules).unwrap();
        assert_eq!(in_use(&scratch), std::slice::from_ref(&path));
        let agreed = Revert { on_conflict: OnConflict::Overwrite(vec![path.clone()]), ..undo() };
        assert_eq!(scratch.reverted(agreed).in_use, [path]);
        holder.wait().unwrap();
    }
}

#[test]
fn a_log_that_the_turn_itself_left_behind_is_no_sign_of_use() {
    Scratch::new("echo 1 > dev.db").assert_round_trip("1", "echo 2 | tee dev.db dev.db-wal");
}
