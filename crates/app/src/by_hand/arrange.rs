//! Making, renaming, moving and trashing.

use catalogue::t;
use folder::Target;
use protocol::Problem;
use protocol::files::{CreateFile, FileChange, MoveFile, RenameFile, TrashFile};
use tools::HandPlanner;

use super::{Intent, directory_at, existing, expect_free, failed, path_of, place_in, shown};
use crate::{App, Serve};

impl Serve<CreateFile> for App {
    async fn serve(&self, CreateFile { directory, name, is_dir }: CreateFile) -> Result<FileChange, Problem> {
        let intent = self.plan_by_hand(move |open, planner| {
            let place = place_in(open, directory_at(open, &directory)?.path(), name.trim())?;
            expect_free(&place)?;
            Ok(Intent {
                plan: planner.create(&place, is_dir).map_err(failed)?,
                cautions: Vec::new(),
                title: t!("by-hand-create", path = shown(&place)),
                summary: t!("by-hand-created", path = shown(&place)),
                paths: vec![path_of(&place)],
                work: Box::new(move |capability| {
                    let place = capability.writable(&place)?;
                    if is_dir { place.create_dir() } else { place.write(b"") }
                }),
            })
        });
        self.carry_out(intent.await?).await
    }
}

impl Serve<RenameFile> for App {
    async fn serve(&self, RenameFile { path, name }: RenameFile) -> Result<FileChange, Problem> {
        let intent = self.plan_by_hand(move |open, planner| {
            let from = existing(open, &path)?;
            let to = place_in(open, from.path().parent().unwrap_or(open.folder.path()), name.trim())?;
            let summary = t!("by-hand-renamed", from = shown(&from), to = shown(&to));
            moving(planner, from, to, summary)
        });
        self.carry_out(intent.await?).await
    }
}

impl Serve<MoveFile> for App {
    async fn serve(&self, MoveFile { path, directory }: MoveFile) -> Result<FileChange, Problem> {
        let intent = self.plan_by_hand(move |open, planner| {
            let (from, directory) = (existing(open, &path)?, directory_at(open, &directory)?);
            if directory.path().starts_with(from.path()) {
                return Err(t!("by-hand-into-itself", path = shown(&from)).into());
            }
            let name = from.path().file_name().unwrap_or_default();
            let to = open.folder.at(directory.path().join(name)).map_err(failed)?;
            let summary = t!("by-hand-moved", from = shown(&from), to = shown(&to));
            moving(planner, from, to, summary)
        });
        self.carry_out(intent.await?).await
    }
}

impl Serve<TrashFile> for App {
    async fn serve(&self, TrashFile { path }: TrashFile) -> Result<FileChange, Problem> {
        let intent = self.plan_by_hand(move |open, planner| {
            let target = existing(open, &path)?;
            let ((plan, trash), path) = (planner.discard(&target).map_err(failed)?, shown(&target));
            Ok(Intent {
                plan,
                cautions: Vec::new(),
                title: t!("by-hand-trash", path = &path),
                summary: if trash.is_some() {
                    t!("by-hand-trashed", path = path)
                } else {
                    t!("by-hand-deleted", path = path)
                },
                paths: Vec::new(),
                work: Box::new(move |capability| {
                    let target = capability.writable(&target)?;
                    trash.map_or_else(|| target.remove_all(), |trash| trash.discard(&target))
                }),
            })
        });
        self.carry_out(intent.await?).await
    }
}

fn moving(planner: &HandPlanner, from: Target, to: Target, summary: String) -> Result<Intent, Problem> {
    if !to.is_respelling_of(&from) {
        expect_free(&to)?;
    }
    Ok(Intent {
        plan: planner.transfer(&[(from.clone(), to.clone())], false).map_err(failed)?,
        cautions: Vec::new(),
        title: t!("by-hand-move", from = shown(&from), to = shown(&to)),
        summary,
        paths: vec![path_of(&to)],
        work: Box::new(move |capability| {
            let pair = (capability.writable(&from)?, capability.writable(&to)?);
            folder::move_all(&[pair]).map_err(|failure| failure.error)
        }),
    })
}
