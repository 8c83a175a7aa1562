//! Says whether a repository holds an object.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use crate::file::{Links, open};

/// Whether the git folder has the object with this hexadecimal id. One that borrows from another repository may have any.
pub fn has_object(git: &Path, id: &str) -> bool {
    let objects = git.join("objects");
    let Some((first, rest)) = id.split_at_checked(2) else { return false };
    let byte = |at| u8::from_str_radix(id.get(at..at + 2)?, 16).ok();
    let Some(id) = (0..id.len()).step_by(2).map(byte).collect::<Option<Vec<u8>>>() else { return false };
    let packs = objects.join("pack").read_dir().into_iter().flatten().flatten().map(|pack| pack.path());
    objects.join(first).join(rest).exists()
        || objects.join("info/alternates").exists()
        || packs
            .filter(|path| path.extension().is_some_and(|end| end == "idx"))
            .any(|idx| lists(&idx, &id) == Some(true))
}

/// Looks into a pack's index of version 2, as `gitformat-pack(5)` describes it: eight bytes, then for each first byte
/// how many ids begin with it or a lower one, then the ids in order.
fn lists(idx: &Path, id: &[u8]) -> Option<bool> {
    let (mut idx, mut head) = (open(idx, Links::Refuse)?, [0; 8 + 256 * 4]);
    idx.read_exact(&mut head).ok()?;
    let counts = head[8..].as_chunks::<4>().0;
    let up_to = |byte: u8| u64::from(u32::from_be_bytes(counts[usize::from(byte)]));
    let (start, end) = (id[0].checked_sub(1).map_or(0, up_to), up_to(id[0]));
    idx.seek(SeekFrom::Current((start * id.len() as u64) as i64)).ok()?;
    let mut ids = Vec::new();
    idx.take(end.checked_sub(start)? * id.len() as u64).read_to_end(&mut ids).ok()?;
    Some(ids.chunks(id.len()).any(|listed| listed == id))
}
