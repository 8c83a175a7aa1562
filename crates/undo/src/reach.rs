//! Works out from a plan's effects what it can change, and so how the journal records it.

use std::path::{Path, PathBuf};

use journal::CallKind;
use policy::{Effect, Gap, Plan};

use crate::Context;

/// What a plan can change.
pub(crate) struct ChangeScope {
    /// How the journal records it, if it can change the folder.
    pub kind: Option<CallKind>,
    /// The topmost paths that it names in the folder.
    pub inside: Vec<PathBuf>,
    /// Those that it deletes.
    pub deleted: Vec<PathBuf>,
    /// Whether it names a path outside.
    pub outside: bool,
    /// Whether it may change the user's files outside, and so move them in.
    pub writes_outside: bool,
}

impl ChangeScope {
    pub fn of(Plan { tool, effects }: &Plan, context: &Context) -> Self {
        let folder = context.folder_journal.folder();
        let is_sandbox_off = || context.gate.rules().ok().is_none_or(|rules| rules.settings().sandbox_off);
        let (mut runs, mut inside, mut outside, mut moves_in) = (false, Vec::new(), false, false);
        for effect in effects {
            match effect {
                // A local MCP server may have been given the folder to write in.
                Effect::Run(_) | Effect::Send(None) => runs = true,
                Effect::Change(target, how) => match target.path.strip_prefix(folder) {
                    Ok(path) if path.as_os_str().is_empty() => {}
                    Ok(path) => inside.push(path.to_owned()),
                    Err(_) => (outside, moves_in) = (true, moves_in || *how == policy::Change::MoveAway),
                },
                _ => {}
            }
        }
        let deleted = Vec::from_iter(effects.iter().filter_map(|effect| match effect {
            Effect::Change(target, policy::Change::Discard { .. }) if tool == "delete_file" => {
                target.path.strip_prefix(folder).ok().map(Path::to_owned)
            }
            _ => None,
        }));
        inside.sort();
        inside.dedup_by(|later, earlier| later.starts_with(earlier));
        // Undoing half of a move from outside would leave the file nowhere.
        let is_file_tool = !inside.is_empty() && !moves_in;
        if effects.iter().any(|effect| matches!(effect, Effect::Run(run) if run.pauses)) {
            // Its keeper follows it outside the folder too.
            return Self {
                kind: Some(CallKind::PausedCommand),
                inside,
                deleted,
                outside: false,
                writes_outside: false,
            };
        }
        let kind = if runs { Some(CallKind::Command) } else { is_file_tool.then_some(CallKind::FileTool) };
        let writes_outside = effects.iter().any(|effect| match effect {
            Effect::Run(run) => run.unsandboxed || run.gaps.contains(&Gap::Outside) || is_sandbox_off(),
            Effect::Change(target, _) => !target.path.starts_with(folder) && !target.path.ends_with(".git"),
            _ => false,
        });
        Self { kind, inside, deleted, outside, writes_outside }
    }
}
