//! Saving an edited text.

use std::io;

use catalogue::t;
use folder::text::{Charset, EditError, TextFile};
use folder::{Kind, Target};
use policy::Loosening;
use preview::text::{LONGEST, revised};
use protocol::Problem;
use protocol::files::{SaveFile, Saved};
use tools::HandPlanner;

use super::{Intent, failed, is_executable, numbered_places, path_of, shown};
use crate::browse::{hidden, inside};
use crate::{App, OpenFolder, Serve};

/// What planning has found.
enum Planned {
    /// With the version that the file will have.
    Write(Box<Intent>, String),
    Stop(Saved),
}

impl Serve<SaveFile> for App {
    async fn serve(&self, request: SaveFile) -> Result<Saved, Problem> {
        match self.plan_by_hand(move |open, planner| plan(open, planner, &request)).await? {
            Planned::Write(intent, version) => {
                Ok(Saved::Done { change: self.carry_out(*intent).await?, version })
            }
            Planned::Stop(why) => Ok(why),
        }
    }
}

fn plan(open: &OpenFolder, planner: &HandPlanner, request: &SaveFile) -> Result<Planned, Problem> {
    let target = inside(open, &request.path)?;
    // Otherwise a version could be guessed, and a copy would tell of the encoding.
    if hidden(&*open.rules()?, &target).is_some() {
        return Err(t!("browse-guarded").into());
    }
    let on_disk = match target.read(LONGEST as u64) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::FileTooLarge) => None,
        read => Some(read.map_err(failed)?),
    };
    let is_as_edited = on_disk.as_deref().map(preview::version_of).as_ref() == Some(&request.version);
    let file = on_disk.and_then(|bytes| TextFile::new(bytes, Charset::Guess));
    if !request.as_copy && (!is_as_edited || file.is_none()) {
        return Ok(Planned::Stop(Saved::Conflict));
    }
    let bytes = match revised(file.unwrap_or_else(TextFile::empty), &request.text, request.as_utf8) {
        Ok(bytes) => bytes,
        Err(error) => return Ok(Planned::Stop(Saved::Unencodable { why: unencodable(&error) })),
    };
    let version = preview::version_of(&bytes);
    let (target, plan) = if request.as_copy {
        let place = free_place_beside(open, &target).map_err(failed)?;
        let plan = planner.create(&place, false);
        (place, plan)
    } else {
        let plan = planner.edit(&target);
        (target, plan)
    };
    let intent = Intent {
        plan: plan.map_err(failed)?,
        cautions: Vec::from_iter(
            is_executable(&target).then(|| Loosening::ChangeProgram(path_of(&target).into())),
        ),
        title: t!("by-hand-save", path = shown(&target)),
        summary: t!("by-hand-saved", path = shown(&target)),
        paths: vec![path_of(&target)],
        // This fails if the file is no longer the one that was read above.
        work: Box::new(move |capability| capability.writable(&target)?.write(&bytes)),
    };
    Ok(Planned::Write(Box::new(intent), version))
}

fn free_place_beside(open: &OpenFolder, file: &Target) -> io::Result<Target> {
    let mut places = numbered_places(open, file.path().parent().unwrap_or(open.folder.path()), file.path());
    let is_taken =
        |place: &io::Result<Target>| place.as_ref().is_ok_and(|place| place.kind() != Kind::Missing);
    places.find(|place| !is_taken(place)).unwrap_or_else(|| Err(io::ErrorKind::AlreadyExists.into()))
}

fn unencodable(error: &EditError) -> String {
    match error {
        EditError::Unencodable { encoding, character } => {
            t!("by-hand-unencodable", encoding = *encoding, character = character.to_string())
        }
        _ => t!("by-hand-damaged-text"),
    }
}
