//! A user's desk: a scratch home, a screen, and Snotra's window on it.

mod drag_source;
mod page;
mod screen;
mod stream;

use std::ops::Deref;
use std::{env, fs};

pub use page::{Page, key};
pub use screen::{Running, Screen};
pub use stream::{frame, trickle};
use testkit::{Step, World};

/// The program under test.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_snotra-desktop");

/// Snotra's window, open on a screen. It is used as its [`Page`].
pub struct Desk {
    page: Page,
    pub screen: Screen,
    pub world: World,
}

/// A world in which nothing has been set up.
pub fn fresh_world() -> World {
    let mut world = World::new(PROGRAM);
    world.env.remove("SNOTRA_API_KEY");
    // Without this, GTK would start a session bus of its own, which would outlive the test.
    world.set_env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    world.set_env("GSETTINGS_BACKEND", "memory");
    world.set_env("NO_AT_BRIDGE", "1");
    // This screen has no graphics card, even if the computer has. The benchmark's empty window gets the same.
    world.set_env("WEBKIT_DISABLE_DMABUF_RENDERER", "1");
    if let Some(page) = env::var_os("SNOTRA_PAGE") {
        world.set_env("SNOTRA_PAGE", page);
    }
    world
}

/// A world whose settings name the scripted model.
pub fn world() -> World {
    let world = fresh_world();
    use_model(&world, "scripted", &world.model.base_url(), 32_768);
    world
}

/// Writes settings that name this model.
pub fn use_model(world: &World, name: &str, address: &str, context_size: u32) {
    let settings = format!(
        "model = 'compat/{name}'\n[providers.compat]\nbase_url = '{address}'\n\
         [models.'compat/{name}']\ncontext_size = {context_size}\n"
    );
    fs::create_dir_all(&world.profile).unwrap();
    fs::write(world.profile.join("settings.toml"), settings).unwrap();
}

impl Desk {
    /// Starts Snotra in the world's folder.
    pub fn open(world: World) -> Self {
        let folder = world.folder.display().to_string();
        let desk = Self::start(world, &[&folder]);
        desk.see("#composer", "");
        desk
    }

    /// Starts Snotra with these arguments.
    pub fn start(mut world: World, arguments: &[&str]) -> Self {
        let screen = Screen::start(&mut world);

        let page = Page::open(&world, &world.binary, arguments);
        page.see("main", "");
        screen.focus("^Snotra$");
        Self { page, screen, world }
    }

    /// Ends Snotra, and starts it again with no arguments.
    pub fn restart(self) -> Self {
        drop((self.page, self.screen));
        Self::start(self.world, &[])
    }

    /// Sends a message, which the model answers with these steps.
    pub fn send(&self, message: &str, steps: impl IntoIterator<Item = Step>) {
        self.world.model.play(steps);
        self.type_into("#composer", &format!("{message}{}", key::ENTER));
    }

    /// Waits until the turn has ended with this answer.
    #[track_caller]
    pub fn see_answer(&self, text: &str) {
        self.see(".answer", text);
        self.see_no("button[aria-label=Stop]", "");
    }

    /// Waits until the card with this text takes clicks, and answers it.
    #[track_caller]
    pub fn answer(&self, text: &str, choice: &str) {
        self.see("[data-ready=true] [data-card]", text);
        self.click(&format!("[data-choice={choice}]"), "");
    }

    /// Opens a page of the settings.
    pub fn open_settings(&self, page: &str) {
        if !self.shows(".settings", "") {
            self.press(&[key::CONTROL, ","]);
        }
        self.click(&format!("[data-page={page}]"), "");
    }
}

impl Deref for Desk {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}
