//! What a chat's model has yet to be told. Any process can leave a note, and looking for one costs a
//! single failed call, so it never delays an answer.

use std::fs;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use crate::private::{create_private_directory, private_file};
use crate::{Journal, Result};

pub(crate) const NOTES: &str = "notes";

impl Journal {
    fn notes_of(&self, chat: &str) -> PathBuf {
        self.directory().join(NOTES).join(&blake3::hash(chat.as_bytes()).to_hex()[..32])
    }

    /// Adds a line to a chat's notes.
    pub fn leave_note(&self, chat: &str, note: &str) -> Result<()> {
        create_private_directory(&self.directory().join(NOTES))?;
        let mut file = private_file().append(true).open(self.notes_of(chat))?;
        file.lock()?;
        Ok(file.write_all(format!("{note}\n").as_bytes())?)
    }

    /// A chat's notes, once.
    pub fn take_notes(&self, chat: &str) -> Result<Option<String>> {
        let mut file = match fs::File::options().read(true).write(true).open(self.notes_of(chat)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        file.lock()?;
        let mut notes = Vec::new();
        file.read_to_end(&mut notes)?;
        // Emptied and not removed, because a writer may have opened it already.
        file.set_len(0)?;
        Ok(Some(String::from_utf8_lossy(&notes).trim_end().to_owned()).filter(|notes| !notes.is_empty()))
    }
}
