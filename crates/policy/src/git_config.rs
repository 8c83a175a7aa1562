//! The one kind of change to a repository's config that needs no card: which remote branch a branch follows.
//!
//! Git writes that when it switches to a remote branch, renames or deletes a branch, or pushes with `-u`. Anything
//! else in the file may name a program to run or a place to push to, so the comparison is by whole lines in the
//! spelling that git itself writes, and whatever it does not recognise counts as a change.

use std::collections::HashSet;

/// Whether `new` differs from `old` only in sections of branches, and there only by lines that have been moved or
/// removed, that name a branch to follow, or that name a remote which `old` has.
pub fn only_tracking_differs(old: &[u8], new: &[u8]) -> bool {
    let (Some(old), Some(new)) = (Config::read(old), Config::read(new)) else { return false };
    let has_remote = |name: &str| name == "." || old.other_lines.contains(&&*format!("[remote \"{name}\"]"));
    let is_tracking = |line: &&str| match line.trim_start_matches(['\t', ' ']).split_once(" = ") {
        Some(("remote", name)) => is_name(name) && has_remote(name),
        Some(("merge", branch)) => is_name(branch) && branch.starts_with("refs/"),
        Some(("rebase", value)) => value == "true",
        _ => false,
    };
    old.other_lines == new.other_lines && new.branch_lines.difference(&old.branch_lines).all(is_tracking)
}

#[derive(Default)]
struct Config<'a> {
    branch_lines: HashSet<&'a str>,
    other_lines: Vec<&'a str>,
}

impl<'a> Config<'a> {
    /// `None` if it is no text, or a line goes on in the next, which could make a value of what looks like a header.
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let (mut config, mut in_branch) = (Self::default(), false);
        for line in str::from_utf8(bytes).ok()?.lines().filter(|line| !line.is_empty()) {
            if line.trim_end().ends_with('\\') {
                return None;
            }
            let branch = line.strip_prefix("[branch \"").and_then(|rest| rest.strip_suffix("\"]"));
            if line.trim_start().starts_with('[') {
                in_branch = branch.is_some_and(is_name);
                if in_branch {
                    continue;
                }
            }
            if in_branch {
                config.branch_lines.insert(line);
            } else {
                config.other_lines.push(line);
            }
        }
        Some(config)
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "/-_.+@=,()".contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: &str = "[core]\n\tbare = false\n[remote \"origin\"]\n\turl = ../up\n";
    const MAIN: &str =
        "[branch \"main\"]\n\tremote = origin\n\tmerge = refs/heads/main\n\tdescription = mine\n";

    fn passes(new: &str) -> bool {
        only_tracking_differs(format!("{START}{MAIN}").as_bytes(), new.as_bytes())
    }

    #[test]
    fn following_renaming_and_deleting_a_branch_pass() {
        assert!(passes(&format!(
            "{START}{MAIN}[branch \"fix/ü-1\"]\n\tremote = origin\n\tmerge = refs/heads/fix\n"
        )));
        assert!(passes(&format!("{START}{}", MAIN.replacen("main", "trunk", 1))));
        assert!(passes(START));
    }

    #[test]
    fn nothing_else_does() {
        let additions = [
            "[core]\n\tfsmonitor = x\n",
            "\t[core] pager = x\n",
            "[branch \"a\"] [core]\n\tmerge = refs/a\n",
            "[branch \"a\"] [include \"b\"]\n",
            "[branch \"a\"]\n\tremote = https://example.com/a\n",
            "[branch \"a\"]\n\tremote = other\n",
            "[branch \"a\"]\n\tpushRemote = origin\n",
            "[branch \"a\"]\n\tmergeOptions = -s x\n",
            "[branch \"a\"]\n\tmerge = --upload-pack=x\n",
            "[branch \"a\"]\n\tmerge = refs/a\r[core]\n",
            "[branch \"a\"]\n\tmerge = refs/a\\\n",
        ];
        for addition in additions {
            assert!(!passes(&format!("{START}{MAIN}{addition}")), "{addition}");
        }
        assert!(!passes(&format!("{}{MAIN}", START.replace("\tbare", "[branch \"a\"]\n\tbare"))));
        assert!(!passes(&format!("{}{MAIN}", START.replace("../up", "../down"))));
    }
}
