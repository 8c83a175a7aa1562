//! Turns paths into effects, for the file tools and for the paths that a command asks for.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use catalogue::t;
use folder::{Folder, Kind, Target, Trash};
use gate::{BadCall, Output, Proposal, ReadOnlyGate};
use policy::{Change, Effect, Hidden, Outcome, Plan, Rules};
use protocol::Preview;
use runner::TempFolder;

use super::SeenFiles;
use crate::tool::Running;
use crate::{Context, Work};

/// Where people keep links under names that other programs obey, such as `AGENTS.md` or a hook.
const HOMES_OF_LINKS: [&str; 4] = ["", ".git", ".git/hooks", ".vscode"];

/// The folder and the rules, as one call to one tool meets them.
#[derive(Clone)]
pub(crate) struct Planner {
    tool: &'static str,
    pub folder: Folder,
    pub rules: Arc<Rules>,
    pub gate: ReadOnlyGate,
    /// What the chat has read. Only the file tools are given that.
    pub seen: SeenFiles,
    /// The commands' `/tmp`, in which the file tools find what those have written.
    temp: Option<TempFolder>,
    /// The links in [`HOMES_OF_LINKS`], each with where it leads. A call on many paths looks for them once.
    usual_links: OnceLock<Vec<(PathBuf, PathBuf)>>,
}

impl Planner {
    pub fn new(tool: &'static str, context: &Context) -> Result<Self, BadCall> {
        let rules = context.gate.rules().map_err(|_| BadCall("The permissions cannot be read.".into()))?;
        Ok(Self {
            tool,
            folder: context.folder.clone(),
            rules,
            gate: context.gate.clone(),
            seen: SeenFiles::default(),
            temp: None,
            usual_links: OnceLock::new(),
        })
    }

    pub(super) fn knowing(&self, seen: SeenFiles, temp: Option<TempFolder>) -> Self {
        Self { seen, temp, ..self.clone() }
    }

    /// Where `path` is for a command: in the commands' own `/tmp`, if one of them has made it there.
    fn as_for_commands(&self, path: &str) -> PathBuf {
        self.temp.as_ref().and_then(|temp| temp.real_path(path.as_ref())).unwrap_or_else(|| path.into())
    }

    /// The path that commands have for a real one in their `/tmp`.
    pub fn in_temp(&self, real: &Path) -> Option<PathBuf> {
        self.temp.as_ref()?.name_of(real)
    }

    /// Whether `target` lies in the computer's own `/tmp`, where commands do not look.
    pub(super) fn is_in_other_temp(&self, target: &Target) -> bool {
        target.relative().is_none()
            && target.path().starts_with("/tmp")
            && self.in_temp(target.path()).is_none()
            && !self.rules.settings().sandbox_off
    }

    /// Runs `plan` on a thread that may wait for the disk.
    pub async fn run<T: Send + 'static>(
        tool: &'static str,
        context: &Context,
        plan: impl FnOnce(&Self) -> Result<T, BadCall> + Send + 'static,
    ) -> Result<T, BadCall> {
        let planner = Self::new(tool, context)?;
        let planned = tokio::task::spawn_blocking(move || plan(&planner)).await;
        planned.unwrap_or_else(|_| Err(BadCall("The call could not be planned.".into())))
    }

    /// What `path` leads to.
    pub fn resolve(&self, path: &str) -> Result<Target, BadCall> {
        self.folder.resolve(self.as_for_commands(path)).map_err(bad_path)
    }

    /// What is at `path`, even if that is a link. It is never the open folder or something above it.
    pub fn resolve_entry(&self, path: &str) -> Result<Target, BadCall> {
        let target = self.folder.resolve_entry(self.as_for_commands(path)).map_err(bad_path)?;
        if self.folder.path().starts_with(target.path()) || self.in_temp(target.path()) == Some("/tmp".into())
        {
            return Err(BadCall(
                "That path is the open folder, or contains it. Name a file or a directory in it.".into(),
            ));
        }
        Ok(target)
    }

    pub fn trash(&self) -> Trash {
        Trash::of_user(self.folder.home())
    }

    /// A path as the model can give it back, on one line.
    pub fn show(&self, path: &Path) -> String {
        let shown = self.rules.places().show(self.in_temp(path).as_deref().unwrap_or(path));
        let in_folder = path.starts_with(self.folder.path());
        let shown = if in_folder && shown.starts_with('~') { format!("./{shown}") } else { shown };
        shown.replace('\n', "\\n").replace('\r', "\\r")
    }

    pub fn hidden(&self, path: &Path, kind: Kind) -> Option<Hidden> {
        self.rules.hidden(self.in_temp(path).as_deref().unwrap_or(path), kind == Kind::Dir)
    }

    /// The effects of reading `target`.
    pub fn reading(&self, target: &Target, holds_secret: bool) -> Vec<Effect> {
        self.judged(target, target.aliases(), holds_secret, false).into_iter().map(Effect::Read).collect()
    }

    /// The effects of changing `target`.
    pub fn changing(&self, target: &Target, change: Change, holds_secret: bool) -> Vec<Effect> {
        let aliases = [target.aliases(), &self.links_to(target)].concat();
        self.judged(target, &aliases, holds_secret, change != Change::Open)
            .into_iter()
            .map(|judged| Effect::Change(judged, change))
            .collect()
    }

    /// The target for the rules: once under each guarded name that leads to it, or else once.
    ///
    /// An answer is bound to the file's version if the card `shows_content` or the file is sensitive.
    /// Otherwise it must not be, or a log that is being written would ask again after every answer.
    fn judged(
        &self,
        target: &Target,
        aliases: &[PathBuf],
        holds_secret: bool,
        shows_content: bool,
    ) -> Vec<policy::Target> {
        let is_dir = target.kind() == Kind::Dir;
        let aliases =
            Vec::from_iter(aliases.iter().map(|alias| self.in_temp(alias).unwrap_or_else(|| alias.clone())));
        let mut names = aliases.iter().map(PathBuf::as_path).chain([target.path()]);
        let is_bound =
            shows_content || holds_secret || names.any(|name| self.hidden(name, target.kind()).is_some());
        let under = |alias: Option<&PathBuf>| policy::Target {
            path: target.path().to_owned(),
            alias: alias.cloned(),
            is_dir,
            holds_secret,
            in_temp: self.in_temp(target.path()),
            version: if is_bound { target.version().to_string() } else { String::new() },
        };
        let mut guarded: Vec<_> =
            aliases.iter().filter(|alias| self.rules.protection(alias, is_dir).any()).collect();
        guarded.dedup();
        if guarded.is_empty() {
            vec![under(None)]
        } else {
            guarded.into_iter().map(Some).map(under).collect()
        }
    }

    /// The paths under which the usual links show `target`: if `AGENTS.md` is a link to it, changing
    /// it changes `AGENTS.md`.
    fn links_to(&self, target: &Target) -> Vec<PathBuf> {
        let alias = |(link, real): &(PathBuf, PathBuf)| {
            Some(link.iter().chain(target.path().strip_prefix(real).ok()?).collect())
        };
        self.usual_links.get_or_init(|| self.find_usual_links()).iter().filter_map(alias).collect()
    }

    fn find_usual_links(&self) -> Vec<(PathBuf, PathBuf)> {
        let mut links = Vec::new();
        for dir in HOMES_OF_LINKS {
            let entries = self.folder.at(dir).and_then(|dir| dir.entries()).unwrap_or_default();
            for (name, _) in entries.into_iter().filter(|(_, kind)| *kind == Kind::Link) {
                let link = self.folder.path().join(dir).join(name);
                if let Ok(real) = self.folder.resolve(&link) {
                    links.push((link, real.path().to_owned()));
                }
            }
        }
        links
    }

    /// Whether the rules refuse these effects as they stand.
    pub fn refuses(&self, effects: &[Effect]) -> bool {
        self.gate.judge(&Plan { tool: self.tool.into(), effects: effects.to_vec() }).outcome
            == Outcome::Refuse
    }

    /// The proposal for a call that the rules refuse, if they do. What is out of reach is thereby not
    /// even opened, and its refusal cannot depend on what it holds.
    pub fn refusal(&self, title: &str, effects: Vec<Effect>) -> Option<Proposal<Work>> {
        let work = || answer(Output::failed("The rules changed just now. Call again."));
        self.refuses(&effects).then(|| Proposal::new(title.into(), effects, Vec::new(), work()))
    }

    /// The result of a call whose `verb` has failed for `target`, with the usual causes in the user's words too.
    pub fn failed(&self, verb: &str, target: &Target, error: io::Error) -> Output {
        let note = match error.kind() {
            io::ErrorKind::NotFound => Some(t!("file-missing")),
            io::ErrorKind::PermissionDenied => Some(t!("file-no-access")),
            _ => None,
        };
        Output { note, ..Output::failed(self.cannot(verb, target, error)) }
    }

    /// A sentence for the model on why `verb` fails for `target`.
    pub fn cannot(&self, verb: &str, target: &Target, error: io::Error) -> String {
        let why = if error.kind() == io::ErrorKind::NotFound {
            "it does not exist".into()
        } else if error.kind() == io::ErrorKind::NotADirectory {
            "that is a file, or lies in one. read_file shows what is in an archive or a mail, and copying unpacks it".into()
        } else {
            error.to_string()
        };
        let visible = target.look_alikes().iter().filter(|path| self.hidden(path, Kind::File).is_none());
        let names: Vec<_> = visible.map(|path| format!("\"{}\"", self.show(path).escape_default())).collect();
        let hint = if names.is_empty() {
            String::new()
        } else {
            format!(". These look like it: {}", names.join(", "))
        };
        format!("Cannot {verb} {}: {why}{hint}", self.show(target.path()))
    }
}

/// Says on a card that a write changes the file under its other names too.
pub(super) fn hard_links(target: &Target) -> Option<Preview> {
    let count = target.other_names();
    (count > 0).then(|| Preview::Fact { text: t!("file-hard-links", count = count) })
}

fn bad_path(error: io::Error) -> BadCall {
    BadCall(format!("Cannot use that path: {error}."))
}

/// The proposal for a change that cannot be made. Saying why tells the model about the files, so
/// it is judged by its `reads`, and nobody is asked to allow a change that would not happen.
pub(super) fn failure(title: String, reads: Vec<Effect>, why: String) -> Proposal<Work> {
    Proposal::new(
        title,
        reads,
        vec![Preview::Fact { text: t!("file-will-fail") }],
        answer(Output::failed(why).noted(t!("file-nothing-changed"))),
    )
}

/// Work whose output is known already.
pub(super) fn answer(output: Output) -> Work {
    Work::new(|_| async { output })
}

/// Work that waits for the disk.
pub(super) fn on_disk(work: impl FnOnce(&Running) -> Output + Send + Sync + 'static) -> Work {
    Work::new(|running| async move {
        let done = tokio::task::spawn_blocking(move || work(&running)).await;
        done.unwrap_or_else(|_| Output::failed("The tool broke off with an internal error."))
    })
}
