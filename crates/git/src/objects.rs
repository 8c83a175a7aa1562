//! A repository's objects, loose and in packs.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use flate2::bufread::ZlibDecoder;

use crate::file::{Links, open};
use crate::pack::{LARGEST_OBJECT, Pack};

/// Whether the git folder has the object with this hexadecimal id. One that borrows from another repository may have any.
pub fn has_object(git: &Path, id: &str) -> bool {
    let Some(id) = id_from(id.as_bytes()).filter(|id| matches!(id.len(), 20 | 32)) else { return false };
    let mut objects = Objects::open(git, id.len());
    objects.loose_path(&id).exists()
        || objects.directory.join("info/alternates").exists()
        || objects.packs.iter_mut().any(|(_, pack)| pack.find(&id).is_some())
}

/// The bytes of an id that is written in hexadecimal.
pub(crate) fn id_from(written: &[u8]) -> Option<Vec<u8>> {
    written.chunks(2).map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()).collect()
}

pub(crate) struct Objects {
    directory: PathBuf,
    /// Each with the path of its index.
    pub packs: Vec<(PathBuf, Pack)>,
}

impl Objects {
    pub fn open(git: &Path, id_length: usize) -> Self {
        let directory = git.join("objects");
        let indexes =
            entries(&directory.join("pack")).filter(|path| path.extension().is_some_and(|end| end == "idx"));
        let packs =
            indexes.filter_map(|index| Pack::open(&index, id_length).map(|pack| (index, pack))).collect();
        Self { directory, packs }
    }

    /// The files of the objects that are in no pack.
    pub fn loose(&self) -> Vec<PathBuf> {
        let is_first_byte = |path: &PathBuf| path.file_name().is_some_and(|name| name.len() == 2);
        entries(&self.directory).filter(is_first_byte).flat_map(|directory| entries(&directory)).collect()
    }

    fn loose_path(&self, id: &[u8]) -> PathBuf {
        let written = String::from_iter(id.iter().map(|byte| format!("{byte:02x}")));
        self.directory.join(&written[..2]).join(&written[2..])
    }

    pub fn tree(&mut self, id: &[u8]) -> Option<Rc<[u8]>> {
        let packed = self.packs.iter_mut().find_map(|(_, pack)| pack.find(id).and_then(|at| pack.read(at)));
        packed.or_else(|| read_loose(&self.loose_path(id), b"tree").map(Rc::from))
    }
}

/// The content of a loose object, if it is of this kind. It begins with its kind, its size and a zero byte.
pub(crate) fn read_loose(path: &Path, kind: &[u8; 4]) -> Option<Vec<u8>> {
    let mut object = ZlibDecoder::new(BufReader::new(open(path, Links::Refuse)?)).take(LARGEST_OBJECT);
    crate::index::bytes(&mut object).filter(|start| start == kind)?;
    let mut rest = Vec::new();
    object.read_to_end(&mut rest).ok()?;
    let end_of_head = rest.iter().position(|byte| *byte == 0)?;
    Some(rest.split_off(end_of_head + 1))
}

fn entries(directory: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    directory.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
