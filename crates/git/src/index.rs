//! Lists the entries of git's index, one at a time.
//!
//! `gix-index` holds all of them at once, which takes 22 MiB for 100,000 files: two thirds of what Snotra needs
//! in all.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use crate::file::{Links, open, path_from};
use crate::{Config, Dirs};

/// The bytes of times, mode and size before an entry's id.
const STAT: usize = 40;

/// Hands each entry's path in the work tree and its object's id to `each`. It stops where the index is damaged.
pub fn read_index(dirs: &Dirs, mut each: impl FnMut(PathBuf, &[u8])) {
    let config = Config::read(&dirs.common.join("config"), Links::Refuse);
    let id_length = config.map_or(20, |config| config.id_length());
    if let Some(index) = open(&dirs.own.join("index"), Links::Refuse) {
        read_entries(BufReader::new(index), id_length, |name, id| each(path_from(name), id));
    }
}

/// Whether two indexes stage the same content. Git rewrites its index whenever it has looked at the files' times.
pub fn stage_the_same(one: &[u8], other: &[u8]) -> bool {
    let staged = |index: &[u8], id_length| {
        let mut all = Vec::new();
        read_entries(index, id_length, |name, id| all.extend([name, &[0], id].concat())).map(|()| all)
    };
    let is_same = |id_length| staged(one, id_length).is_some_and(|one| Some(one) == staged(other, id_length));
    is_same(20) || is_same(32)
}

/// Reads versions 2 to 4 of the format that `gitformat-index(5)` describes.
fn read_entries(mut index: impl BufRead, id_length: usize, mut each: impl FnMut(&[u8], &[u8])) -> Option<()> {
    let mut word = || bytes::<4>(&mut index).map(u32::from_be_bytes);
    let (signature, version, count) = (word()?, word()?, word()?);
    if signature.to_be_bytes() != *b"DIRC" || !(2..=4).contains(&version) {
        return None;
    }
    let (mut start, mut name) = (vec![0; STAT + id_length], Vec::new());
    for _ in 0..count {
        index.read_exact(&mut start).ok()?;
        let is_extended = bytes::<2>(&mut index)?[0] & 0x40 != 0;
        if is_extended {
            bytes::<2>(&mut index)?;
        }
        // Version 4 says how much of the previous name to drop, and has no padding.
        let kept = if version == 4 { name.len().checked_sub(offset(&mut index)?)? } else { 0 };
        name.truncate(kept);
        (&mut index).take(1 << 16).read_until(0, &mut name).ok()?;
        if version < 4 {
            let length = start.len() + if is_extended { 4 } else { 2 } + name.len();
            index.read_exact(&mut [0; 8][..length.next_multiple_of(8) - length]).ok()?;
        }
        name.pop().filter(|&end| end == 0)?;
        each(&name, &start[STAT..]);
    }
    Some(())
}

pub(crate) fn bytes<const N: usize>(from: &mut impl Read) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    from.read_exact(&mut bytes).ok().map(|()| bytes)
}

/// Git's variable-length number: seven bits a byte, and one more for each further byte.
pub(crate) fn offset(from: &mut impl Read) -> Option<usize> {
    let mut value = 0_usize;
    loop {
        let [byte] = bytes(from)?;
        value += usize::from(byte & 0x7f);
        if byte & 0x80 == 0 {
            return Some(value);
        }
        value = value.checked_add(1)?.checked_mul(0x80)?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_index_holds_nothing() {
        for index in [&b""[..], b"DIRC\0\0\0\x09\0\0\0\x01", b"DIRC\0\0\0\x02\xff\xff\xff\xffshort"] {
            assert_eq!(read_entries(index, 20, |_, _| panic!("no entry")), None);
        }
    }
}
