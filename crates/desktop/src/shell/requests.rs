//! The requests that only the window has. None takes a path that the user has not chosen in the system's own way.

use protocol::chats::Image;
use protocol::files::FileChange;
use protocol::{Event, Request};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Visitor;

macro_rules! requests {
    ($($(#[$doc:meta])* $name:literal: $request:ident { $($field:ident: $type:ty),* } => $reply:ty,)*) => {
        $(
            $(#[$doc])*
            #[derive(Deserialize, TS)]
            #[serde(deny_unknown_fields)]
            pub struct $request { $(pub $field: $type),* }

            impl Request for $request {
                const TYPE: &'static str = $name;
                type Reply = $reply;
            }
        )*

        /// Shows `visitor` every type of request that the page can send: the app's, and these.
        pub fn each_request(visitor: &mut impl Visitor) {
            app::each_request(visitor);
            $(visitor.visit_own::<$request>();)*
        }
    };
}

requests! {
    /// Asks for the catalogue in the user's language.
    "show_catalogue": ShowCatalogue {} => Catalogue,
    /// Asks what to show first.
    "show_start": ShowStart {} => Start,
    /// Waits for events, and takes all that there are.
    "next_events": NextEvents {} => Vec<Event>,
    /// Waits until files are dragged onto the window, away from it, or dropped.
    "next_drag": NextDrag {} => Drag,
    /// Copies the files that were just dropped into a directory of the folder.
    "copy_dropped": CopyDropped { directory: String } => FileChange,
    /// Readies the files that were just dropped for a message.
    "attach_dropped": AttachDropped {} => Attached,
    /// Readies the files that the user chooses in the system's picker for a message.
    "pick_attachments": PickAttachments {} => Attached,
    /// Opens the folder that the user chooses in the system's picker, if any.
    "pick_folder": PickFolder {} => Option<OpenFolder>,
    /// Opens a folder of the recent list.
    "open_recent": OpenRecent { path: String } => OpenFolder,
    /// Takes a folder off the recent list.
    "forget_recent": ForgetRecent { path: String } => (),
    /// Opens the folder of a run in the inbox. A person has chosen it, and the run's record is signed.
    "open_folder_of_run": OpenFolderOfRun { chat: String } => OpenFolder,
    /// Opens the tour's practice folder.
    "start_tour": StartTour {} => OpenFolder,
    /// Asks for the stop that the tour has come to. Past the last one comes the farewell.
    "show_tour_stop": ShowTourStop {} => TourStop,
    /// Goes on to the tour's next stop.
    "pass_tour_stop": PassTourStop {} => (),
    /// Makes everything in the window larger or smaller: 100 is its usual size.
    "set_zoom": SetZoom { percent: u16 } => (),
    /// Opens a web or e-mail address in the user's program for it.
    "open_link": OpenLink { url: String } => (),
    /// Saves a chat as Markdown, where the user says in the system's picker. The title suggests a name.
    "save_chat": SaveChat { chat: String, title: String } => (),
}

/// Every text for the user.
#[derive(Serialize, TS)]
pub struct Catalogue {
    /// The tag of its language.
    pub language: &'static str,
    /// Its Fluent source.
    pub source: &'static str,
}

/// What the window shows first.
#[derive(Serialize, TS)]
pub struct Start {
    /// The folder that is open.
    pub folder: Option<OpenFolder>,
    /// Why the folder that was asked for is not.
    pub problem: Option<String>,
}

/// The folder to which requests go.
#[derive(Serialize, TS)]
pub struct OpenFolder {
    /// Its real path.
    pub path: String,
    /// Whether it is the tour's.
    pub tour: bool,
}

/// One stop of the tour.
#[derive(Serialize, TS)]
pub struct TourStop {
    /// Its heading.
    pub title: String,
    /// What it is about, as Markdown.
    pub text: String,
    /// What its button does.
    pub action: TourAction,
}

/// What the user does at a stop.
#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TourAction {
    /// Send this message.
    Say { message: String },
    /// Add a block on this path.
    Block { path: String },
    /// Undo the last turn.
    Undo,
    /// Only read on.
    Nothing,
    /// Choose a folder of their own.
    Leave,
}

/// How a drag stands.
#[derive(Serialize, TS)]
pub struct Drag {
    /// Where in the window files are held, or were let go.
    pub at: Option<[f64; 2]>,
    /// Whether they were let go.
    pub dropped: bool,
}

/// What goes with a message.
#[derive(Serialize, TS)]
pub struct Attached {
    /// Pictures, which are sent with it.
    pub pictures: Vec<Image>,
    /// All other files, to be named in it. Those from outside were copied into the folder.
    pub files: FileChange,
}
