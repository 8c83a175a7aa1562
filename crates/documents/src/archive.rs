//! ZIP archives.

use std::io::{Cursor, Read, Write};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::members::{self, Entry};
use crate::{Error, LARGEST_FILE};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(crate) fn write(bytes: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    let entries = members::named(entries(bytes, None)?)?;
    writeln!(out, "A ZIP archive. A member's path is the archive's, a slash and its name.")?;
    members::list(&entries, members::MEMBER, out)
}

/// The files, under the names that the archive gives them.
pub(crate) fn entries<'a>(bytes: &'a [u8], password: Option<&'a str>) -> Result<Vec<Entry<'a>>, Error> {
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::Damaged)?;
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_data(index).map_err(|_| Error::Damaged)?;
        let name = file.name().map_err(|_| Error::Damaged)?.into_owned();
        // The Finder packs a file's attributes as a second file, and never shows it.
        if file.is_dir() || name.starts_with("__MACOSX/") {
            continue;
        }
        let archive = archive.clone();
        entries.push(Entry {
            name,
            size: file.size(),
            read: Box::new(move || unpack(archive, index, password)),
        });
    }
    Ok(entries)
}

fn unpack(mut archive: Archive, index: usize, password: Option<&str>) -> Result<Vec<u8>, Error> {
    let stated = archive.by_index_data(index).map_err(|_| Error::Damaged)?;
    let (size, is_encrypted) = (stated.size(), stated.encrypted());
    if stated.is_symlink() {
        return Err(Error::Explained("it is a link, and links in an archive are not followed".into()));
    }
    if size > LARGEST_FILE {
        return Err(Error::TooLarge);
    }
    let file = archive.by_index_decrypt(index, password.unwrap_or_default().as_bytes());
    let file = file.map_err(|error| match error {
        ZipError::InvalidPassword => Error::Encrypted,
        ZipError::Io(_) | ZipError::InvalidArchive(_) if is_encrypted => Error::Encrypted,
        ZipError::Io(_) | ZipError::InvalidArchive(_) => Error::Damaged,
        _ if is_encrypted => {
            Error::Explained("it is encrypted with AES; the user has to unpack it with 7-Zip".into())
        }
        _ => Error::Explained("it is packed with another method than Deflate; unpack it with 7z".into()),
    })?;
    let mut bytes = Vec::new();
    match file.take(size + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 == size => Ok(bytes),
        // One in 256 wrong passwords passes the first check.
        _ if is_encrypted => Err(Error::Encrypted),
        _ => Err(Error::Damaged),
    }
}
