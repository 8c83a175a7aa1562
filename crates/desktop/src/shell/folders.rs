//! Opening a folder: from the command line, the system's picker, the recent list or the inbox, and in no
//! other way.

use std::path::{Path, PathBuf};

use app::Serve;
use catalogue::t;
use protocol::{Problem, visible_line};

use super::Shell;
use super::requests::{ForgetRecent, OpenFolder, OpenFolderOfRun, OpenRecent, PickFolder, ShowStart, Start};

impl Shell {
    pub(super) fn open_first(&self, asked: Option<PathBuf>) -> Result<(), Problem> {
        match (asked, self.recent_folders()?.first()) {
            (Some(path), _) => self.open_folder(&path),
            (None, Some(last)) => self.open_folder(&self.still_recent(&last.to_string_lossy())?),
            (None, None) => Ok(()),
        }
    }

    /// The entry of the recent list with this path. The list holds real paths, so one that has become a link
    /// since leads to a folder that nobody chose.
    fn still_recent(&self, path: &str) -> Result<PathBuf, Problem> {
        let listed = self.recent_folders()?.into_iter().find(|recent| recent.as_os_str() == path);
        let not_recent = || Problem::from(t!("ui-not-recent", path = visible_line(path)));
        let recent = listed.ok_or_else(not_recent)?;
        if self.app.in_folder(&recent)?.folder() == Some(&recent) { Ok(recent) } else { Err(not_recent()) }
    }

    fn open_folder(&self, path: &Path) -> Result<(), Problem> {
        let open = self.app.in_folder(path)?;
        let real = open.folder().unwrap_or(path).to_owned();
        if self.recent_folders()?.first() != Some(&real) {
            let remembered = self.app.profile().settings().change(|settings| settings.remember_folder(&real));
            remembered.map_err(|error| error.to_string())?;
        }
        *self.open.lock() = open;
        Ok(())
    }

    async fn switch_to(&self, path: &Path) -> Result<OpenFolder, Problem> {
        self.open_folder(path)?;
        self.end_tour().await;
        self.folder()
    }

    fn recent_folders(&self) -> Result<Vec<PathBuf>, Problem> {
        Ok(self.app.profile().settings().load().map_err(|error| error.to_string())?.recent_folders)
    }

    pub(super) fn folder(&self) -> Result<OpenFolder, Problem> {
        let path = self.open.lock().folder().ok_or_else(|| t!("folder-none"))?.display().to_string();
        Ok(OpenFolder { path, tour: self.tour.lock().is_some() })
    }
}

impl Serve<ShowStart> for Shell {
    async fn serve(&self, _: ShowStart) -> Result<Start, Problem> {
        Ok(Start {
            folder: self.folder().ok(),
            problem: self.problem.lock().take().map(|problem| problem.message),
        })
    }
}

impl Serve<PickFolder> for Shell {
    async fn serve(&self, _: PickFolder) -> Result<Option<OpenFolder>, Problem> {
        let picker = rfd::AsyncFileDialog::new().set_parent(&self.window).set_title(t!("ui-picker-title"));
        let picker = picker.set_directory(self.app.profile().home());
        let Some(picked) = picker.pick_folder().await else { return Ok(None) };
        self.switch_to(picked.path()).await.map(Some)
    }
}

impl Serve<OpenRecent> for Shell {
    async fn serve(&self, OpenRecent { path }: OpenRecent) -> Result<OpenFolder, Problem> {
        self.switch_to(&self.still_recent(&path)?).await
    }
}

impl Serve<ForgetRecent> for Shell {
    async fn serve(&self, ForgetRecent { path }: ForgetRecent) -> Result<(), Problem> {
        let settings = self.app.profile().settings();
        let changed =
            settings.change(|settings| settings.recent_folders.retain(|recent| recent != Path::new(&path)));
        Ok(changed.map(drop).map_err(|error| error.to_string())?)
    }
}

impl Serve<OpenFolderOfRun> for Shell {
    async fn serve(&self, OpenFolderOfRun { chat }: OpenFolderOfRun) -> Result<OpenFolder, Problem> {
        self.switch_to(&self.app.folder_of_run(&chat)?).await
    }
}
