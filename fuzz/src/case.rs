//! One input: some choices, a text and a file. A ZIP or compound file is kept as its parts, since its packing and
//! its checksums would turn every mutation away at the door.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;

const CHOICES: usize = 24;
const SEPARATOR: &str = "\n--part--";

pub struct Case {
    pub choices: Choices,
    pub text: String,
    /// `zip`, `compound`, or else the one part is the file.
    pub(crate) container: String,
    pub(crate) parts: Vec<(String, Vec<u8>)>,
}

/// Bytes from which a target makes up its request.
#[derive(Clone, Copy, Default)]
pub struct Choices(pub(crate) [u8; CHOICES]);

impl Choices {
    /// A number below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        let length = if count > 256 { 2 } else { 1 };
        let number = self.0[..length].iter().fold(0, |number, byte| number << 8 | usize::from(*byte));
        self.0.rotate_left(length);
        number % count.max(1)
    }

    pub fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }
}

impl Case {
    pub fn new(text: &str, file: &[u8]) -> Self {
        let (mut container, mut parts) = ("plain", vec![(String::new(), file.to_vec())]);
        let all = |content: &mut dyn Read| {
            let mut bytes = Vec::new();
            content.read_to_end(&mut bytes).map(|_| bytes).unwrap_or_default()
        };
        if let Ok(package) = ooxml::Package::open(file) {
            let part = |name: String| Some((name.clone(), package.read_bytes(&name).ok()?));
            (container, parts) = ("zip", package.parts().into_iter().filter_map(part).collect());
        } else if let Ok(mut compound) = cfb::CompoundFile::open(Cursor::new(file)) {
            let streams = compound.walk().filter(cfb::Entry::is_stream);
            let names = Vec::from_iter(streams.map(|stream| stream.path().to_string_lossy().into_owned()));
            let part = |name: String| Some((name.clone(), all(&mut compound.open_stream(name).ok()?)));
            (container, parts) = ("compound", names.into_iter().filter_map(part).collect());
        }
        Self { choices: Choices::default(), text: text.into(), container: container.into(), parts }
    }

    /// Keeps the parts that `change` returns, which makes a seed small.
    pub fn map_parts(mut self, change: impl Fn(&str, Vec<u8>) -> Option<Vec<u8>>) -> Self {
        self.parts = self
            .parts
            .into_iter()
            .filter_map(|(name, bytes)| Some((name.clone(), change(&name, bytes)?)))
            .collect();
        self
    }

    pub(crate) fn parse(input: &[u8]) -> Option<Self> {
        let (choices, mut rest) = input.split_first_chunk()?;
        let mut parts = Vec::new();
        while !rest.is_empty() {
            let end = memchr::memmem::find(rest, SEPARATOR.as_bytes())?;
            let (name, content) = rest[..end].split_at(memchr::memchr(b'\n', &rest[..end])?);
            parts.push((String::from_utf8_lossy(name).into_owned(), content[1..].to_vec()));
            rest = &rest[end + SEPARATOR.len()..];
        }
        let (container, text) = (parts.len() > 1).then(|| parts.remove(0))?;
        Some(Self {
            choices: Choices(*choices),
            text: String::from_utf8_lossy(&text).into(),
            container,
            parts,
        })
    }

    pub fn to_input(&self) -> Vec<u8> {
        let parts = self.parts.iter().map(|(name, bytes)| (name, bytes.as_slice()));
        let mut input = self.choices.0.to_vec();
        for (name, bytes) in [(&self.container, self.text.as_bytes())].into_iter().chain(parts) {
            input.extend([name.as_bytes(), b"\n", bytes, SEPARATOR.as_bytes()].concat());
        }
        input
    }

    pub fn file(&self) -> Option<Vec<u8>> {
        let out = Cursor::new(Vec::new());
        let out = match self.container.as_str() {
            "zip" => {
                let mut zip = zip::ZipWriter::new(out);
                for (name, bytes) in &self.parts {
                    zip.start_file(
                        name,
                        SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored),
                    )
                    .ok()?;
                    zip.write_all(bytes).ok()?;
                }
                zip.finish().ok()?
            }
            "compound" => {
                let mut compound = cfb::CompoundFile::create(out).ok()?;
                for (name, bytes) in &self.parts {
                    compound.create_storage_all(std::path::Path::new(name).parent()?).ok()?;
                    compound.create_stream(name).ok()?.write_all(bytes).ok()?;
                }
                compound.into_inner()
            }
            _ => return Some(self.parts[0].1.clone()),
        };
        Some(out.into_inner())
    }
}
