//! What the window has beyond the protocol: which folder is open, the system's pickers, and the browser.

mod dropping;
mod folders;
mod outward;
mod requests;
mod tour;

use std::path::PathBuf;
use std::sync::Arc;

use app::tour::Tour;
use app::{App, Serve};
use catalogue::Language;
use parking_lot::Mutex;
use protocol::models::{ChangeSettings, ShowSettings};
use protocol::{Event, Problem, Request};
pub use requests::each_request;
use requests::{Catalogue, NextEvents, SetZoom, ShowCatalogue};
use tauri::WebviewWindow;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::inbox::Inbox;

/// The app as the window holds it.
pub struct Shell {
    /// The user's own app, seen from no folder.
    app: App,
    /// The app as seen from the open folder.
    open: Mutex<App>,
    tour: Mutex<Option<Arc<Tour>>>,
    /// Why the folder of the start could not be opened.
    problem: Mutex<Option<Problem>>,
    inbox: Arc<Inbox>,
    drags: dropping::Drags,
    window: WebviewWindow,
}

/// Is shown the shell's own types of request as well as the app's.
pub trait Visitor: app::Visitor {
    /// Takes note of one of the shell's own.
    fn visit_own<R: Request>(&mut self) -> &mut Self
    where
        Shell: Serve<R>;
}

impl Shell {
    /// A shell in which `folder` is open, or else the folder that was open last.
    pub fn new(
        app: App,
        events: UnboundedReceiver<Event>,
        window: WebviewWindow,
        folder: Option<PathBuf>,
    ) -> Self {
        let shell = Self {
            open: Mutex::new(app.clone()),
            app,
            tour: Mutex::default(),
            problem: Mutex::default(),
            inbox: Arc::default(),
            drags: dropping::Drags::over(&window),
            window,
        };
        shell.inbox.follow(events, shell.window.clone());
        tokio::spawn(shell.app.clone().watch_tasks());
        *shell.problem.lock() = shell.open_first(folder).err();
        shell
    }

    /// The app that serves the request of this name.
    pub fn app_for(&self, name: &str) -> App {
        // The language and the recent folders are the user's own, also during the tour.
        let is_general = [ShowSettings::TYPE, ChangeSettings::TYPE].contains(&name);
        if is_general { self.app.clone() } else { self.open.lock().clone() }
    }

    /// Stops every turn, job and server.
    pub async fn shut_down(&self) {
        tokio::join!(self.app.shut_down(), self.end_tour());
    }
}

impl Serve<ShowCatalogue> for Shell {
    async fn serve(&self, _: ShowCatalogue) -> Result<Catalogue, Problem> {
        let language = Language::current();
        Ok(Catalogue { language: language.tag(), source: language.source() })
    }
}

impl Serve<NextEvents> for Shell {
    async fn serve(&self, _: NextEvents) -> Result<Vec<Event>, Problem> {
        Ok(self.inbox.take().await)
    }
}

impl Serve<SetZoom> for Shell {
    async fn serve(&self, SetZoom { percent }: SetZoom) -> Result<(), Problem> {
        let factor = f64::from(percent.clamp(50, 300)) / 100.0;
        Ok(self.window.set_zoom(factor).map_err(|error| error.to_string())?)
    }
}
