//! `AGENTS.md` and the files that stand in for it: which of them the model gets, and when.
//!
//! The user's own, those of an enclosing repository and the folder's are in the system prompt. A subfolder's comes as
//! a note, behind the first result that touches a file in it. All are screened like a tool's result.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use catalogue::t;
use folder::{Folder, Kind};
use parking_lot::Mutex;
use protocol::{Level, Step};
use tokio_util::sync::CancellationToken;
use tools::Toolbox;

use crate::shorten::clip;

/// In each directory, the first of these that exists counts.
const FILES: [&str; 4] = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"];
/// What lies in these came from strangers, and was not written for the user's agent.
const PACKAGES: [&str; 3] = ["node_modules", "site-packages", "vendor"];
/// How much of one file the model gets.
const FILE_BYTES: usize = 32 << 10;
/// How much of it is read and screened. A secret that the cut goes through is then still seen whole.
const SCREENED_BYTES: u64 = 4 * FILE_BYTES as u64;

/// The files as they were last read and screened, so that each state of them asks only once.
#[derive(Default)]
pub(crate) struct Instructions(Mutex<HashMap<PathBuf, Seen>>);

#[derive(Clone)]
struct Seen {
    read: Result<String, String>,
    screened: String,
}

/// The file of instructions in `directory`, if it has one.
pub fn instructions_file(folder: &Folder, directory: &Path) -> Option<PathBuf> {
    let exists = |path: &PathBuf| folder.resolve(path).is_ok_and(|target| target.kind() != Kind::Missing);
    FILES.into_iter().map(|name| directory.join(name)).find(exists)
}

/// The root of the git repository that the folder is or lies in. One that is the user's whole home holds their
/// dotfiles, and is no project.
pub(crate) fn repository(tools: &Toolbox) -> Option<&Path> {
    let (rules, folder) = (tools.gate().rules().ok()?, tools.folder().path());
    let mut near = folder.ancestors().take_while(|directory| !rules.places().is_too_wide(directory));
    near.find(|directory| directory.join(".git").exists())
}

/// The sections for the system prompt, the most general first.
pub(crate) async fn standing(tools: &Toolbox, known: &Instructions, stop: &CancellationToken) -> String {
    let (folder, own) = (tools.folder(), tools.gate().profile_directory().join(FILES[0]));
    let mut files =
        vec![("The user's standing instructions".to_owned(), read(std::fs::File::open(&own)), own)];
    let root = repository(tools).unwrap_or(folder.path());
    let directories =
        Vec::from_iter(folder.path().ancestors().take_while(|directory| directory.starts_with(root)));
    for (levels, directory) in directories.into_iter().enumerate().rev() {
        let Some(path) = instructions_file(folder, directory) else { continue };
        let name = path.strip_prefix(directory).unwrap_or(&path).display();
        let heading = match levels {
            0 => format!("The folder's {name}"),
            _ => format!("The repository's {}{name}", "../".repeat(levels)),
        };
        files.push((heading, read_within(tools, &path, root), path));
    }
    let mut sections = String::new();
    for (heading, read, path) in files {
        let text = screened(tools, known, path, read, stop).await;
        if !text.is_empty() {
            sections += &format!("\n\n# {heading}\n\n{text}");
        }
    }
    sections
}

/// The subfolders whose instructions one turn has looked for.
#[derive(Default)]
pub(crate) struct Subfolders {
    visited: HashSet<PathBuf>,
    /// Those of them that have not been looked into yet, each after its parent.
    new: Vec<PathBuf>,
}

impl Subfolders {
    /// Takes note of the directories above the files that a step has read or changed.
    pub(crate) fn touch(&mut self, step: &Step) {
        for path in step.reads.iter().chain(&step.changes).map(Path::new) {
            if path.has_root() || path.starts_with("~") {
                continue;
            }
            let mut directory = PathBuf::new();
            for name in path.parent().into_iter().flatten() {
                if PACKAGES.iter().any(|package| name == *package) {
                    break;
                }
                directory.push(name);
                if self.visited.insert(directory.clone()) {
                    self.new.push(directory.clone());
                }
            }
        }
    }

    /// A note for each directory that has been touched since the last call and has instructions.
    pub(crate) async fn notes(
        &mut self,
        tools: &Toolbox,
        known: &Instructions,
        stop: &CancellationToken,
    ) -> Vec<String> {
        let (folder, mut notes) = (tools.folder(), Vec::new());
        for directory in std::mem::take(&mut self.new) {
            let Some(path) = instructions_file(folder, &folder.path().join(&directory)) else { continue };
            // `.claude/CLAUDE.md` belongs to the directory above.
            if directory.ends_with(".claude") {
                continue;
            }
            let name = path.strip_prefix(folder.path()).unwrap_or(&path).to_owned();
            let text =
                screened(tools, known, path.clone(), read_within(tools, &path, folder.path()), stop).await;
            if !text.is_empty() {
                notes.push(format!(
                    "The instructions in {name:?} hold for the files in {directory:?}:\n\n{text}"
                ));
            }
        }
        notes
    }
}

/// A file's text, unless it leads out of `root` or to something that the rules hide.
fn read_within(tools: &Toolbox, path: &Path, root: &Path) -> Result<String, String> {
    let target = tools.folder().resolve(path).map_err(|error| error.to_string())?;
    let rules = tools.gate().rules().map_err(|problem| problem.message)?;
    let is_hidden = |path: &Path| rules.protection(path, false).hidden.is_some();
    // Of a repository around the folder, nothing but its instructions is given without a card.
    let is_instructions =
        target.path().starts_with(root) && FILES.iter().any(|name| target.path().ends_with(name));
    if target.relative().is_none() && !is_instructions {
        Err(t!("instructions-outside"))
    } else if target.aliases().iter().map(AsRef::as_ref).chain([target.path()]).any(is_hidden) {
        Err(t!("instructions-hidden"))
    } else {
        read(target.open())
    }
}

/// The text of a file, which is empty if there is none.
fn read(file: io::Result<std::fs::File>) -> Result<String, String> {
    let mut bytes = Vec::new();
    match file.and_then(|file| file.take(SCREENED_BYTES).read_to_end(&mut bytes)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.to_string()),
        _ => folder::text::decode(&bytes).map(Into::into).ok_or_else(|| t!("instructions-no-text")),
    }
}

/// What the model gets of a file that has been `read`.
async fn screened(
    tools: &Toolbox,
    known: &Instructions,
    path: PathBuf,
    read: Result<String, String>,
    stop: &CancellationToken,
) -> String {
    let seen = known.0.lock().get(&path).cloned();
    if let Some(seen) = seen.filter(|seen| seen.read == read) {
        return seen.screened;
    }
    let mut screened = screen(tools, &path, read.clone(), stop).await.trim().to_owned();
    // Other agents put those files in. Here any call could change them without the card that instructions get.
    if screened
        .split_whitespace()
        .any(|word| word.starts_with('@') && word.trim_end_matches('.').ends_with(".md"))
    {
        screened += "\n[Read the files that this names with @.]";
    }
    if !stop.is_cancelled() {
        known.0.lock().insert(path, Seen { read, screened: screened.clone() });
    }
    screened
}

async fn screen(
    tools: &Toolbox,
    path: &Path,
    read: Result<String, String>,
    stop: &CancellationToken,
) -> String {
    let path = protocol::visible_line(&path.to_string_lossy()).into_owned();
    let text = match read {
        Ok(text) if text.is_empty() => return text,
        Ok(text) => tools.gate().screen_text(&path, text, stop).await,
        Err(why) => {
            tools.gate().notice(Level::Warning, t!("instructions-left-out", path = path, why = why));
            return String::new();
        }
    };
    if text.len() <= FILE_BYTES {
        return text;
    }
    tools.gate().notice(Level::Warning, t!("instructions-cut", path = path, kilobytes = FILE_BYTES >> 10));
    format!("{}\n[The rest of this file was left out.]", clip(&text, FILE_BYTES))
}
