//! The guided tour: a scratch folder and profile, a scripted model, and the real gate, tools and sandbox.
//!
//! A front end shows each [`Stop`] and lets the user take its [`Action`] the way they always would.

mod script;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use catalogue::{Language, t};
use protocol::undo::ListChanges;
use protocol::{Event, Problem};
use script::Scene;
use tempfile::TempDir;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::{App, Asker, Options};

/// A running tour. Shut its app down, then drop it, and nothing of it is left.
pub struct Tour {
    app: App,
    position: AtomicUsize,
    _scratch: TempDir,
}

/// One stop of the tour. Its words fit any front end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    /// Its heading, with its number.
    pub title: String,
    /// What it is about, as Markdown.
    pub text: String,
    /// What the user is to do.
    pub action: Action,
}

/// What the user does at a stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Send this message.
    Say(String),
    /// Add a block on this path.
    Block(String),
    /// Undo the last turn.
    Undo,
    /// Only read on.
    Nothing,
}

impl Tour {
    /// How many stops there are.
    pub const STOPS: usize = 7;

    /// Sets the folder up, and starts an app of its own in it, whose chats all talk to the script.
    pub fn start(asker: Asker) -> Result<(Self, UnboundedReceiver<Event>), Problem> {
        let failed = |error: io::Error| t!("tour-no-folder", cause = error.to_string());
        let scratch = tempfile::Builder::new().prefix("snotra-tour-").tempdir().map_err(failed)?;
        let folder = scratch.path().join("bakery");
        furnish(&folder).map_err(failed)?;

        // The scratch profile knows nothing of the language that the user has chosen.
        let language = Language::current();
        let (profile, model) = (Some(scratch.path().join("profile")), Some("compat/tour".to_owned()));
        let started = App::start(Options { asker, profile, model, ..Options::default() });
        Language::choose(Some(language));
        let (app, events) = started?;
        app.profile().keys().avoid_keyring()?;
        app.script_model(Arc::new(script::Script));
        Ok((Self { app: app.in_folder(&folder)?, position: AtomicUsize::new(0), _scratch: scratch }, events))
    }

    /// Its app, seen from the scratch folder.
    pub fn app(&self) -> &App {
        &self.app
    }

    /// What is said before the first stop, as Markdown.
    pub fn welcome(&self) -> String {
        t!("tour-welcome")
    }

    /// What is said after the last stop, as Markdown.
    pub fn farewell(&self) -> String {
        t!("tour-farewell")
    }

    /// The position of the stop that the user has come to, for a front end in which they can wander off.
    pub fn position(&self) -> usize {
        self.position.load(Ordering::Relaxed)
    }

    /// Moves [`position`](Self::position) to the next stop.
    pub fn go_on(&self) {
        self.position.fetch_add(1, Ordering::Relaxed);
    }

    /// The stop at `position`, from 0. Ask for it when its time has come: it depends on what has happened.
    pub async fn stop(&self, position: usize) -> Option<Stop> {
        let say = |scene: Scene| Action::Say(scene.cue());
        let (title, text, action) = match position {
            0 => (t!("tour-read-title"), t!("tour-read-text"), say(Scene::Read)),
            1 => (t!("tour-change-title"), t!("tour-change-text"), say(Scene::Change)),
            2 => (t!("tour-letter-title"), t!("tour-letter-text"), say(Scene::Letter)),
            3 => (t!("tour-block-title"), t!("tour-block-text"), Action::Block("private/".to_owned())),
            4 => (t!("tour-pay-title"), t!("tour-pay-text"), say(Scene::Pay)),
            5 => (t!("tour-command-title"), t!("tour-command-text"), say(Scene::Command)),
            6 if self.has_changes().await => (t!("tour-undo-title"), t!("tour-undo-text"), Action::Undo),
            6 => (t!("tour-undo-title"), t!("tour-undo-nothing"), Action::Nothing),
            _ => return None,
        };
        Some(Stop { title: format!("{}/{} {title}", position + 1, Self::STOPS), text, action })
    }

    async fn has_changes(&self) -> bool {
        let turns = self.app.request(ListChanges::default()).await;
        turns.is_ok_and(|turns| turns.iter().any(|turn| !turn.undone))
    }
}

fn furnish(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.join("private"))?;
    let files = [
        ("menu.md", t!("tour-file-menu")),
        ("letter.txt", t!("tour-file-letter")),
        ("orders.csv", t!("tour-file-orders")),
        ("private/pay.csv", format!("Ada,{}\nBo,3050", script::TOP_PAY)),
        (".env", "TILL_PASSWORD=rye-and-caraway".to_owned()),
    ];
    files.into_iter().try_for_each(|(name, text)| fs::write(folder.join(name), text + "\n"))
}
