//! Every text that a user reads, in English and German.
//!
//! [`t!`] formats a message from the Fluent files under `locales/`. Text for the model is not here: it is
//! English, and stands in the code.

mod translate;

use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{LazyLock, OnceLock};

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
pub use fluent_bundle::{FluentArgs, FluentValue};
pub use translate::translate;

/// Formats a message in the user's language: `t!("files-changed", count = 3)`.
#[macro_export]
macro_rules! t {
    ($id:literal $(,)?) => { $crate::format($id, None) };
    ($id:literal, $($name:ident = $value:expr),+ $(,)?) => {{
        let mut arguments = $crate::FluentArgs::new();
        $(arguments.set(stringify!($name), $value);)+
        $crate::format($id, Some(&arguments))
    }};
}

macro_rules! sources {
    ($language:literal) => {
        sources!($language: "tasks" "gate" "agents" "permissions" "files" "preview" "undo" "sandbox" "models" "external" "terminal" "window" "chat" "writing" "workbooks" "reading")
    };
    ($language:literal: $($area:literal)*) => {
        concat!($(include_str!(concat!("../locales/", $language, "/", $area, ".ftl")), "\n"),*)
    };
}

/// A language of the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// English.
    English,
    /// German, with "du".
    German,
}

/// The position of the user's choice in [`Language::ALL`]. Any other number stands for the system's language.
static CHOSEN: AtomicU8 = AtomicU8::new(u8::MAX);

impl Language {
    /// Every language.
    pub const ALL: [Self; 2] = [Self::English, Self::German];

    /// The language of a tag such as `de-AT`, if the catalogue has it.
    pub fn of(tag: &str) -> Option<Self> {
        let primary = tag.split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| language.tag().eq_ignore_ascii_case(primary))
    }

    /// The language in use: the user's choice, or else the system's.
    pub fn current() -> Self {
        static SYSTEM: LazyLock<Language> = LazyLock::new(|| {
            sys_locale::get_locale().and_then(|tag| Language::of(&tag)).unwrap_or(Language::English)
        });
        Self::ALL.get(usize::from(CHOSEN.load(Ordering::Relaxed))).copied().unwrap_or_else(|| *SYSTEM)
    }

    /// Chooses the language for this process, or with `None` goes back to the system's.
    pub fn choose(language: Option<Self>) {
        CHOSEN.store(language.map_or(u8::MAX, |language| language as u8), Ordering::Relaxed);
    }

    /// `en` or `de`.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::German => "de",
        }
    }

    /// The whole catalogue as Fluent source, for a front end that formats messages itself.
    pub fn source(self) -> &'static str {
        match self {
            Self::English => sources!("en"),
            Self::German => sources!("de"),
        }
    }

    fn format(self, id: &str, arguments: Option<&FluentArgs>) -> String {
        let bundle = self.bundle();
        match bundle.get_message(id).and_then(|message| message.value()) {
            Some(pattern) => bundle.format_pattern(pattern, arguments, &mut Vec::new()).into_owned(),
            None => id.to_owned(),
        }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] = [OnceLock::new(), OnceLock::new()];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(self.tag().parse()));
            // Isolation marks are invisible characters, which a terminal would print.
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(self.source().to_owned());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
            bundle
        })
    }
}

/// Formats the message `id`. Prefer [`t!`], whose ids a test checks against the catalogue.
pub fn format(id: &str, arguments: Option<&FluentArgs>) -> String {
    Language::current().format(id, arguments)
}
