//! Tells the model what to ask for when the sandbox was in the way.
//!
//! Hints are guessed from what programs print. They change no permission, and say nothing about a path
//! outside the view, not even whether it exists. The one exception is a [registry](crate::registries) of the user's.

mod dotenv;
mod ports;

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use policy::{CommandLine, Hidden, ReadOnly, Rules};
use sandbox::{Backend, Error, HomeEntry};

use super::extra_access::MAX_EXTRA_ACCESS;
use super::{Confined, RegistrySetting};

const MAX_HINTS: usize = 4;

const FILE_ERRORS: &[&str] = &[
    "permission denied",
    "operation not permitted",
    "read-only file system",
    "resource busy",
    "no such file or directory",
];

const REFUSED: &[&str] = &[
    "connection refused",
    "econnrefused",
    "failed to connect to localhost",
    "failed to connect to 127.",
    ".s.pgsql.",
    "mysqld.sock",
];

const SOCKET_CALLS: &[&str] = &["bind", "listen", "connect", "socket"];

const NEEDS_THE_USER: &[&str] = &[
    "could not resolve host",
    "name resolution",
    "eai_again",
    "network is unreachable",
    "could not read username",
    "gh auth login",
    "docker.sock",
    "cannot open display",
];

/// Why a command did not start, in words for the model.
pub(super) fn on_start(error: &Error, confined: &Confined, directory: &Path) -> String {
    match error {
        _ if confined.backend() != Backend::None && !confined.prepared().shows(directory) => {
            "The user has blocked reading the command's folder.".into()
        }
        Error::Port(..) => format!("The command did not start: {error}. Serve another port."),
        _ => format!("Failed: {error}."),
    }
}

/// What a command was, and what has come of it so far.
pub(super) struct Report<'a> {
    /// The command line or the script.
    pub code: &'a str,
    pub line: Option<&'a CommandLine>,
    /// The hosts that it has turned to.
    pub hosts: &'a [String],
    pub output: &'a str,
    /// `None` for a job that runs.
    pub worked: Option<bool>,
}

pub(super) fn on_output(report: &Report, confined: &Confined, directory: &Path) -> Vec<String> {
    let Ok(rules) = confined.sandboxes.rules() else { return Vec::new() };
    // In the output of a command that worked or only printed files, an error is a quotation.
    let (output, only_prints) = (report.output, report.line.is_some_and(CommandLine::only_prints_files));
    let may_be_hindered = report.worked != Some(true) && !only_prints;
    let is_client = report.worked.is_some() && confined.is_sandboxed() && !only_prints;
    let about_port =
        ports::for_client(report.code, confined.extra_access(), may_be_hindered).filter(|_| is_client);
    let reader =
        Reader { confined, rules: &rules, directory, may_be_hindered, names_port: about_port.is_some() };
    let mut hints = reader.about_missing_paths();
    hints.extend(about_port);
    for line in output.lines().filter(|line| line.len() < 1000) {
        if let Some(hint) = reader.about(line).filter(|hint| !hints.contains(hint)) {
            hints.push(hint);
        }
    }
    if confined.is_sandboxed() && !only_prints {
        let dotenv = reader.about_dotenv(output, report.worked == Some(false));
        hints.extend(dotenv.filter(|_| !hints.iter().any(|hint| hint.contains(".env"))));
        match report.worked {
            None => hints.extend(ports::for_job(output, confined.extra_access())),
            Some(_) => {
                hints.extend(confined.unseen_registries(report.line, report.hosts).iter().map(about_registry))
            }
        }
    }
    hints.into_iter().take(MAX_HINTS).map(|hint| format!("Sandbox: {hint}")).collect()
}

fn about_registry(setting: &RegistrySetting) -> String {
    match setting {
        RegistrySetting::File(path) => format!(
            "the user's {path} names their own package registry, which this command did not see. \
             To use it, ask with read: [{path:?}]."
        ),
        RegistrySetting::Variable(name) => format!(
            "the user's {name} names their own package registry, which this command did not see. \
             They can pass it on with: snotra permissions sandbox variable add {name}"
        ),
    }
}

/// Says which of the private home's `entries` a command has written, and whether it meant a place of the user's.
///
/// If the open folder lies directly in home, `../x` is `~/x`, and the sandbox cannot close that to writing.
pub(super) fn on_private_home(entries: &[HomeEntry], arguments: &[OsString]) -> (Option<String>, bool) {
    let is_named = |entry: &&HomeEntry| {
        entry.is_beside_folder
            && arguments.iter().any(|text| {
                let text = text.to_string_lossy();
                text.contains(&format!("../{}", entry.name)) || entry.is_changed && text.contains("..")
            })
    };
    let noted = entries.iter().filter(|entry| entry.is_changed || is_named(entry));
    let names = Vec::from_iter(noted.take(MAX_HINTS).map(|entry| format!("~/{}", entry.name)));
    let hint = format!(
        "Sandbox: {} is in the private home, where the user will not find it. For a place of the user's, ask with write.",
        names.join(", ")
    );
    ((!names.is_empty()).then_some(hint), entries.iter().any(|entry| is_named(&entry)))
}

struct Reader<'a> {
    confined: &'a Confined,
    rules: &'a Rules,
    directory: &'a Path,
    may_be_hindered: bool,
    /// Whether another hint has the port that it could not reach.
    names_port: bool,
}

impl Reader<'_> {
    /// A card has allowed these paths, so the model may know that they are not there.
    fn about_missing_paths(&self) -> Vec<String> {
        let (extra_access, folder) = (self.confined.extra_access(), &self.confined.sandboxes.folder);
        let outside = extra_access
            .read
            .iter()
            .chain(&extra_access.write)
            .filter(|path| !path.starts_with(folder.path()));
        let missing =
            outside.filter(|path| folder.at(path).is_ok_and(|found| found.kind() == folder::Kind::Missing));
        let hint = |path: &PathBuf| {
            format!("{} does not exist outside. To create it, ask to write its folder.", self.show(path))
        };
        missing.map(hint).collect()
    }

    fn about_dotenv(&self, output: &str, has_failed: bool) -> Option<String> {
        let hidden = self.confined.prepared().masks().filter(|(path, is_hidden)| {
            *is_hidden
                && dotenv::is_loaded_from(path, self.directory)
                && self.rules.hidden(path, false) == Some(Hidden::Sensitive)
        });
        let names = Vec::from_iter(hidden.take(MAX_HINTS).map(|(path, _)| self.show(path)));
        let is_missed =
            !names.is_empty() && output.lines().any(|line| dotenv::misses_setting(line, has_failed));
        is_missed.then(|| {
            format!(
                "commands cannot load {}. If the task needs those settings, ask with read: {names:?}.",
                names.join(" or ")
            )
        })
    }

    /// Where commands cannot be paused, one that was granted only to look finds the folder read-only.
    fn about_looking(&self, path: &Path, error: &str) -> Option<String> {
        let (prepared, folder) = (self.confined.prepared(), &self.confined.sandboxes.folder);
        let is_refused = error.contains("read-only")
            || !self.confined.backend().has_namespaces() && !error.contains("no such");
        if !self.confined.extra_access().looks_only
            || !is_refused
            || !path.starts_with(folder.path())
            || prepared.lets_change(path)
        {
            return None;
        }
        Some(
            "this command may only look. To change files, name them in write; to create, move or delete some, \
             name their directory, as in write: [\".\"]."
                .into(),
        )
    }

    fn about(&self, line: &str) -> Option<String> {
        let lower = line.to_ascii_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
        if self.confined.is_sandboxed() {
            let hinders = |phrases: &[&str]| self.may_be_hindered && says(phrases);
            if hinders(NEEDS_THE_USER) {
                return Some("only HTTP(S) through the proxy gets out, with none of the user's logins. If the task needs more, ask for unsandboxed.".into());
            }
            if hinders(REFUSED) && !self.names_port && self.confined.extra_access().connect.is_empty() {
                return Some("each command has its own localhost. To reach a server of the user's, or a job that has serve, name its port in connect and use TCP.".into());
            }
            if !self.confined.backend().has_namespaces() && hinders(SOCKET_CALLS) && says(FILE_ERRORS) {
                return Some("on this computer a command can use only fixed ports that it names in serve or connect. For more, ask for unsandboxed.".into());
            }
            if says(&["not a git repository"]) && self.confined.has_blocked_history() {
                return Some("git's history holds a blocked file, so it is closed to scripts. Run git itself, as a command of its own.".into());
            }
            if says(&["not a git repository"]) {
                let places = self.rules.places();
                let root =
                    sandbox::enclosing_repository(&places.folder).filter(|root| !places.is_too_wide(root))?;
                return Some(format!(
                    "the folder lies in a repository. Ask for it with read: [{:?}].",
                    self.show(&root)
                ));
            }
        }
        says(FILE_ERRORS)
            .then(|| paths_in(line).find_map(|path| self.about_path(&self.absolute(path), &lower)))?
    }

    fn about_path(&self, path: &Path, error: &str) -> Option<String> {
        let (prepared, places) = (self.confined.prepared(), self.rules.places());
        if let Some(hint) = error.contains("resource busy").then(|| self.about_removing(path)).flatten() {
            return Some(hint);
        }
        let was_missing = error.contains("no such file");
        let mask = prepared.masks().filter(|(mask, _)| path.starts_with(mask) && !was_missing).last();
        if let Some((mask, hidden)) = mask {
            let protection = self.rules.protection(mask, mask != path);
            let shown = self.show(mask);
            return Some(match (hidden, protection.hidden, protection.read_only) {
                (true, Some(Hidden::Sensitive), _) => format!(
                    "{shown} is sensitive. If the task needs it, ask with read: [{shown:?}], or write."
                ),
                (true, ..) => {
                    format!("{shown} is closed to commands. Leave it out, for git with a pathspec.")
                }
                (_, _, Some(ReadOnly::Skill | ReadOnly::Blocked | ReadOnly::Startup)) => {
                    format!("{shown} may not be changed.")
                }
                _ => format!("{shown} is protected. To change it, ask with write: [{shown:?}]."),
            });
        }
        if let Some(hint) = self.about_looking(path, error) {
            return Some(hint);
        }
        let is_out_of_bounds =
            places.is_too_wide(path) || path.starts_with(&places.folder) || path.starts_with(&places.profile);
        let is_private = ["/tmp", "/dev", "/proc", "/run"].iter().any(|own| path.starts_with(own));
        if error.contains("read-only")
            && let Some(way) = prepared.way_to(path).filter(|_| !is_out_of_bounds)
        {
            let (shown, way) = (self.show(path), self.show(way));
            return Some(format!("{shown} is outside the folder. To create it, ask with write: [{way:?}]."));
        }
        if is_out_of_bounds || is_private || self.confined.is_unsandboxed() {
            return None;
        }
        let shown = self.show(path);
        match (prepared.shows(path), error.contains("read-only")) {
            (_, true) => Some(format!(
                "{shown} is read-only. Install into the folder or ~, or ask for it or its folder with write."
            )),
            (false, false) => Some(format!(
                "{shown} is outside the folder. If it is the user's, ask with read: [{shown:?}], or write."
            )),
            (true, false) => None,
        }
    }

    /// A folder such as `node_modules` may hold dozens of protected files, so all are named at once.
    fn about_removing(&self, path: &Path) -> Option<String> {
        let (prepared, folder) = (self.confined.prepared(), &self.rules.places().folder);
        prepared.masks().find(|(mask, _)| mask.starts_with(path))?;
        let top = path
            .ancestors()
            .find(|above| above.parent() == Some(folder) && !above.ends_with(".git"))
            .unwrap_or(path);
        let masks: Vec<_> =
            prepared.masks().map(|mask| mask.0).filter(|mask| mask.starts_with(top)).collect();
        let can_be_opened = |mask: &&Path| {
            let protection = self.rules.protection(mask, false);
            matches!(
                (protection.hidden, protection.read_only),
                (Some(Hidden::Sensitive), None) | (None, Some(ReadOnly::Git))
            )
        };
        let shown = self.show(top);
        let names: Vec<_> = masks.iter().map(|mask| self.show(mask)).collect();
        match masks.iter().all(can_be_opened) && names.len() <= MAX_EXTRA_ACCESS {
            _ if masks == [path] => None,
            true => Some(format!(
                "{shown} holds protected files. To move or remove them, ask with write: {names:?}."
            )),
            false => Some(format!("{shown} holds protected files, which a command cannot move or remove.")),
        }
    }

    /// A path as the command meant it, without asking the disk.
    fn absolute(&self, path: &str) -> PathBuf {
        let mut absolute = self.directory.to_owned();
        for part in Path::new(path).components() {
            match part {
                Component::ParentDir => drop(absolute.pop()),
                Component::CurDir => {}
                part => absolute.push(part),
            }
        }
        absolute
    }

    fn show(&self, path: &Path) -> String {
        self.rules.places().show(path)
    }
}

/// The pieces of an error message that may be paths: those between quotes or colons, then single words.
fn paths_in(line: &str) -> impl Iterator<Item = &str> {
    let is_mark = |letter: char| "'\"‘’`:()".contains(letter);
    let pieces = line.split(is_mark).map(str::trim);
    let words = pieces.clone().flat_map(|piece| piece.split([' ', ',']));
    pieces.chain(words).filter(|piece| !piece.is_empty() && *piece != ".")
}
