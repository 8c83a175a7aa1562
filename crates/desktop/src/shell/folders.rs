//! Opening a folder: from the command line, the system's picker or the recent list, and in no other way (P10).

use std::path::{Path, PathBuf};

use app::Serve;
use catalogue::t;
use protocol::{Problem, visible_line};

use super::Shell;
use super::requests::{OpenFolder, OpenRecent, PickFolder, ShowStart, Start, StartTour};

impl Shell {
    pub(super) fn open_first(&self, asked: Option<PathBuf>) -> Result<(), Problem> {
        let last = self.recent_folders()?.into_iter().next();
        asked.or(last).map_or(Ok(()), |path| self.open_folder(&path).map(drop))
    }

    fn open_folder(&self, path: &Path) -> Result<OpenFolder, Problem> {
        let open = self.app.in_folder(path)?;
        let real = open.folder().unwrap_or(path).to_owned();
        if self.recent_folders()?.first() != Some(&real) {
            let remembered = self.app.profile().settings().change(|settings| settings.remember_folder(&real));
            remembered.map_err(|error| error.to_string())?;
        }
        *self.open.lock() = open;
        Ok(self.describe(&real))
    }

    fn recent_folders(&self) -> Result<Vec<PathBuf>, Problem> {
        Ok(self.app.profile().settings().load().map_err(|error| error.to_string())?.recent_folders)
    }

    fn describe(&self, folder: &Path) -> OpenFolder {
        OpenFolder { path: folder.display().to_string(), tour: false }
    }
}

impl Serve<ShowStart> for Shell {
    async fn serve(&self, _: ShowStart) -> Result<Start, Problem> {
        let folder = self.open.lock().folder().map(|folder| self.describe(folder));
        Ok(Start { folder, problem: self.problem.lock().take().map(|problem| problem.message) })
    }
}

impl Serve<PickFolder> for Shell {
    async fn serve(&self, _: PickFolder) -> Result<Option<OpenFolder>, Problem> {
        let picker = rfd::AsyncFileDialog::new().set_parent(&self.window).set_title(t!("ui-picker-title"));
        picker.pick_folder().await.map(|picked| self.open_folder(picked.path())).transpose()
    }
}

impl Serve<OpenRecent> for Shell {
    async fn serve(&self, OpenRecent { path }: OpenRecent) -> Result<OpenFolder, Problem> {
        let listed = self.recent_folders()?.into_iter().find(|recent| recent.as_os_str() == path.as_str());
        // The list holds real paths. One that has become a link since leads to a folder that nobody chose.
        let unmoved = |recent: &PathBuf| self.app.in_folder(recent).ok().is_none_or(|app| app.folder() == Some(recent));
        self.open_folder(&listed.filter(unmoved).ok_or_else(|| t!("ui-not-recent", path = visible_line(&path)))?)
    }
}

impl Serve<StartTour> for Shell {
    async fn serve(&self, _: StartTour) -> Result<OpenFolder, Problem> {
        Err(t!("folder-none").into())
    }
}
