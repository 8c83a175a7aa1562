//! Copies files into the folder. This is no request, so that the window's page cannot name a file outside: the paths
//! come from a drop or from the system's picker.

use std::path::{Path, PathBuf};

use catalogue::t;
use documents::LARGEST_FILE;
use folder::{Kind, Target};
use protocol::files::FileChange;
use protocol::{Problem, visible_line};
use tools::HandPlanner;

use super::{Intent, directory_at, failed, numbered_places, path_of, shown};
use crate::browse::inside;
use crate::{App, OpenFolder};

impl App {
    /// Copies files and directories into a `directory` of the folder, all or none. A name that is taken gets a number.
    pub async fn copy_in(&self, sources: Vec<PathBuf>, directory: String) -> Result<FileChange, Problem> {
        if sources.is_empty() {
            return Err(t!("by-hand-nothing-dropped").into());
        }
        let intent = self.plan_by_hand(move |open, planner| {
            let (directory, mut pairs) = (directory_at(open, &directory)?, Vec::new());
            for source in &sources {
                let from = source_at(open, source)?;
                let to = place_for(open, &from, directory.path(), &pairs, |_| false)?;
                pairs.push((from, to));
            }
            copying(planner, pairs)
        });
        self.carry_out(intent.await?).await
    }

    /// Gives each file a path in the folder by which a message can name it, so that the model reads it under the
    /// same rules as any other. One from outside is copied into the directory for attachments, unless it is there.
    pub async fn attach(&self, sources: Vec<PathBuf>) -> Result<FileChange, Problem> {
        let planned = self.plan_by_hand(move |open, planner| {
            let (directory, mut pairs, mut paths) =
                (inside(open, &t!("by-hand-attachments"))?, Vec::new(), Vec::new());
            for source in &sources {
                let from = source_at(open, source)?;
                if from.relative().is_some() {
                    paths.push(path_of(&from));
                    continue;
                }
                let to =
                    place_for(open, &from, directory.path(), &pairs, |taken| is_same_file(&from, taken))?;
                paths.push(path_of(&to));
                if to.kind() == Kind::Missing {
                    pairs.push((from, to));
                }
            }
            Ok((paths, if pairs.is_empty() { None } else { Some(copying(planner, pairs)?) }))
        });
        match planned.await? {
            (paths, Some(intent)) => Ok(FileChange { paths, ..self.carry_out(intent).await? }),
            (paths, None) => Ok(FileChange { turn: None, paths, summary: String::new() }),
        }
    }
}

fn source_at(open: &OpenFolder, path: &Path) -> Result<Target, Problem> {
    let source = open.folder.resolve(path).map_err(failed)?;
    if matches!(source.kind(), Kind::File | Kind::Dir) {
        return Ok(source);
    }
    Err(t!("browse-missing", path = visible_line(&path.to_string_lossy()).into_owned()).into())
}

/// The first place in `directory` that none of `pairs` goes to, and that is free or `will_do` as it is.
fn place_for(
    open: &OpenFolder,
    from: &Target,
    directory: &Path,
    pairs: &[(Target, Target)],
    will_do: impl Fn(&Target) -> bool,
) -> Result<Target, Problem> {
    if directory.starts_with(from.path()) {
        return Err(t!("by-hand-into-itself", path = shown(from)).into());
    }
    for place in numbered_places(open, directory, from.path()) {
        let place = place.map_err(failed)?;
        if pairs.iter().all(|(_, to)| to.path() != place.path())
            && (place.kind() == Kind::Missing || will_do(&place))
        {
            return Ok(place);
        }
    }
    Err(t!("by-hand-taken", path = shown(from)).into())
}

fn is_same_file(one: &Target, other: &Target) -> bool {
    let read = |file: &Target| file.read(LARGEST_FILE).ok();
    one.size() == other.size() && read(one).is_some_and(|bytes| read(other) == Some(bytes))
}

fn copying(planner: &HandPlanner, pairs: Vec<(Target, Target)>) -> Result<Intent, Problem> {
    let (count, first) = (pairs.len(), pairs.first().map(|(_, to)| shown(to)).unwrap_or_default());
    Ok(Intent {
        plan: planner.transfer(&pairs, true).map_err(failed)?,
        cautions: Vec::new(),
        title: t!("by-hand-copy", count = count, path = &first),
        summary: t!("by-hand-copied", count = count, path = &first),
        paths: pairs.iter().map(|(_, to)| path_of(to)).collect(),
        work: Box::new(move |capability| {
            let pairs = pairs.into_iter().map(|(from, to)| Ok((from, capability.writable(&to)?)));
            folder::copy_all(&pairs.collect::<std::io::Result<Vec<_>>>()?).map_err(|failure| failure.error)
        }),
    })
}
