//! Reading the settings, and changing them without disturbing what the user wrote.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{error, fmt};

use catalogue::t;
use paths::RealPath;
use protocol::models::ServerName;
use serde::Deserialize;
use toml_edit::{DocumentMut, Item, TableLike};

use super::Settings;

const VERSION: u32 = 1;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// `settings.toml` in a profile.
#[derive(Debug, Clone)]
pub struct SettingsFile {
    path: PathBuf,
}

/// Why the settings cannot be used or changed. Its `Display` is a sentence for the user.
#[derive(Debug)]
pub struct SettingsError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug)]
enum Fault {
    File(io::Error),
    Content { line: usize, cause: String },
    Newer,
}

impl SettingsFile {
    /// The settings of the profile in `directory`, which must exist before they are changed.
    pub fn new(directory: &Path) -> Self {
        Self { path: directory.join("settings.toml") }
    }

    /// Where the user can edit them.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The settings as they are now. Without a file they are the defaults.
    pub fn load(&self) -> Result<Settings, SettingsError> {
        self.read().and_then(|text| parse(&text)).map_err(|fault| self.error(fault))
    }

    /// Writes what `edit` changes, and leaves every other line and comment as it is. A file that does
    /// not load is never written to.
    pub fn change(&self, edit: impl FnOnce(&mut Settings)) -> Result<Settings, SettingsError> {
        self.try_change(edit).map_err(|fault| self.error(fault))
    }

    fn try_change(&self, edit: impl FnOnce(&mut Settings)) -> Result<Settings, Fault> {
        let turn = File::create(self.path.with_extension("lock"))?;
        turn.lock()?;
        let text = self.read()?;
        let old = parse(&text)?;
        let mut new = old.clone();
        edit(&mut new);
        if new != old {
            new.version = Some(VERSION);
            self.write(&rewrite(&text, &old, &new).map_err(io::Error::other)?)?;
        }
        Ok(new)
    }

    fn read(&self) -> Result<String, Fault> {
        let bytes = crate::files::read(&self.path)?.unwrap_or_default();
        // TOML is UTF-8 by definition, and a change would have to be written in the same encoding.
        String::from_utf8(bytes).map_err(|error| {
            let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            Fault::Content {
                line: before.split(|byte| *byte == b'\n').count(),
                cause: t!("settings-not-utf8"),
            }
        })
    }

    fn write(&self, text: &str) -> io::Result<()> {
        // The file may be a link into the user's dotfiles.
        let path = self.path.real_path().unwrap_or_else(|_| self.path.clone());
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        crate::files::persist(file, &path)?;
        Ok(())
    }

    fn error(&self, fault: Fault) -> SettingsError {
        SettingsError { path: self.path.clone(), fault }
    }
}

fn parse(text: &str) -> Result<Settings, Fault> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    // A later version's keys are not the user's typing errors.
    if toml::from_str(text).is_ok_and(|Versioned { version }| version > VERSION) {
        return Err(Fault::Newer);
    }
    let fault = |offset: Option<usize>, cause: String| {
        let before = offset.and_then(|offset| text.get(..offset)).unwrap_or_default();
        Fault::Content { line: before.matches('\n').count() + 1, cause }
    };
    let settings: Settings = toml::from_str(text)
        .map_err(|error| fault(error.span().map(|span| span.start), error.message().to_owned()))?;
    // Without an address, a name that is no preset's is a typing error.
    let is_unknown = |server: &&ServerName| server.preset().is_none() && settings.own_url(server).is_none();
    match settings.providers.keys().find(is_unknown) {
        Some(server) => {
            let offset = text.find(&format!("providers.{server}")).or_else(|| text.find(server.as_str()));
            Err(fault(offset, t!("settings-no-base-url", name = server.as_str())))
        }
        None => Ok(settings),
    }
}

fn rewrite(
    text: &str,
    old: &Settings,
    new: &Settings,
) -> Result<String, Box<dyn error::Error + Send + Sync>> {
    let mark = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
    let mut document: DocumentMut = text[mark.len()..].replace("\r\n", "\n").parse()?;
    let (old, new): (DocumentMut, DocumentMut) =
        (toml::to_string_pretty(old)?.parse()?, toml::to_string_pretty(new)?.parse()?);
    apply(document.as_table_mut(), old.as_table(), new.as_table());
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(format!("{mark}{document}").replace('\n', line_end))
}

/// Makes in the user's `table` the changes that lead from `old` to `new`.
fn apply(table: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        table.remove(key);
    }
    let nothing = toml_edit::Table::new();
    for (key, item) in new.iter() {
        let before = old.get(key);
        if let Some(inner) = item.as_table_like() {
            let mut section = toml_edit::Table::new();
            section.set_implicit(true);
            if !table.contains_key(key) {
                table.insert(key, Item::Table(section));
            }
            if let Some(section) = table.get_mut(key).and_then(Item::as_table_like_mut) {
                apply(section, before.and_then(Item::as_table_like).unwrap_or(&nothing), inner);
            }
        } else if before.map(Item::to_string) != Some(item.to_string()) {
            match (table.get_mut(key).and_then(Item::as_value_mut), item.as_value()) {
                (Some(written), Some(value)) => {
                    let comment = written.decor().clone();
                    *written = value.clone();
                    *written.decor_mut() = comment;
                }
                _ => drop(table.insert(key, item.clone())),
            }
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::File(error)
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display().to_string();
        f.write_str(&match &self.fault {
            Fault::File(cause) => t!("settings-file", path = path, cause = cause.to_string()),
            Fault::Content { line, cause } => {
                t!("settings-content", path = path, line = *line, cause = cause.as_str())
            }
            Fault::Newer => t!("settings-newer", path = path),
        })
    }
}

impl error::Error for SettingsError {}
