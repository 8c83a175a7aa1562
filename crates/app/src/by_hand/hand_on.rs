//! Hands a file to the system: to its program, or to the file manager.

use std::io;
use std::path::Path;
use std::process::Command;

use catalogue::t;
use folder::{Kind, Target};
use policy::Loosening;
use protocol::Problem;
use protocol::files::{OpenFile, RevealFile};

use super::{existing, failed, is_executable, path_of, shown};
use crate::browse::inside;
use crate::{App, Serve};

/// What every system only shows. Anything else may be a script, a shortcut, a page with scripts or a document with
/// macros, and the window's page could have written it.
const ONLY_SHOWN: &str = "pdf docx xlsx pptx odt ods odp txt md csv tsv log json eml msg epub zip png jpg jpeg gif webp \
                          tif tiff bmp heic mp3 m4a wav mp4 mov";

impl Serve<OpenFile> for App {
    async fn serve(&self, OpenFile { path }: OpenFile) -> Result<(), Problem> {
        let planned = self.plan_by_hand(move |open, planner| {
            existing(open, &path)?;
            let target = inside(open, &path)?;
            Ok((planner.read(&target).map_err(failed)?, target))
        });
        let (plan, target) = planned.await?;
        let cautions =
            Vec::from_iter(might_run(&target).then(|| Loosening::OpenProgram(path_of(&target).into())));
        self.gate_by_hand()?
            .allow_by_hand(&t!("by-hand-open", path = shown(&target)), plan, cautions)
            .await?;
        target.check_unchanged().map_err(failed)?;
        open::that_detached(target.path()).map_err(not_started)
    }
}

impl Serve<RevealFile> for App {
    async fn serve(&self, RevealFile { path }: RevealFile) -> Result<(), Problem> {
        let target = self.look(move |open, _| existing(open, &path)).await?;
        reveal(target.path()).map_err(not_started)
    }
}

/// A directory counts too: on macOS, it can be a program.
fn might_run(target: &Target) -> bool {
    let extension = target.path().extension().unwrap_or_default();
    let is_only_shown = ONLY_SHOWN.split_whitespace().any(|known| extension.eq_ignore_ascii_case(known));
    target.kind() != Kind::File || is_executable(target) || !is_only_shown
}

fn reveal(path: &Path) -> io::Result<()> {
    if cfg!(target_os = "macos") {
        Command::new("/usr/bin/open").arg("-R").arg(path).status().map(drop)
    } else {
        open::that_detached(path.parent().unwrap_or(path))
    }
}

fn not_started(error: io::Error) -> Problem {
    t!("by-hand-not-started", cause = error.to_string()).into()
}
