//! Choosing among the fonts of this computer. This is the one part that opens files, and none is the user's.

use std::collections::BTreeSet;

use fontdb::{Database, FaceInfo, Family, ID, Query};
use serde::{Deserialize, Serialize};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

use super::{FontNeeds, Typeface};

/// Families that have the same widths, so that lines break where they do in Word.
const TWINS: [&[&str]; 6] = [
    &["Arial", "Liberation Sans", "Arimo", "Helvetica"],
    &["Times New Roman", "Liberation Serif", "Tinos", "Times"],
    &["Courier New", "Liberation Mono", "Cousine", "Courier"],
    &["Calibri", "Carlito"],
    &["Cambria", "Caladea"],
    &["Arial Narrow", "Liberation Sans Narrow"],
];
const SANS: [&str; 6] = ["Arial", "Liberation Sans", "Helvetica", "Noto Sans", "DejaVu Sans", "Segoe UI"];
const SERIF: [&str; 5] = ["Times New Roman", "Liberation Serif", "Times", "Noto Serif", "DejaVu Serif"];
const MONO: [&str; 5] = ["Consolas", "Menlo", "Liberation Mono", "Courier New", "DejaVu Sans Mono"];
/// The bits of `fsType` by which a font's maker limits embedding, and their value that forbids it.
const EMBEDDING: (u16, u16) = (0xf, 2);

/// The fonts that were chosen for a document.
#[derive(Default, Serialize, Deserialize)]
pub struct FontChoice {
    pub(super) faces: Vec<ChosenFace>,
    /// For each typeface the faces to try, best first.
    pub(super) chains: Vec<(Typeface, Vec<usize>)>,
    /// The families that are not installed, and have no twin that is.
    pub(crate) replaced: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ChosenFace {
    pub name: String,
    /// Its place in a file that holds several.
    pub index: u32,
    pub bold: bool,
    pub italic: bool,
}

/// Chooses installed fonts that have all the characters needed, as far as there are any. The second value
/// holds their files.
pub fn choose_fonts(needs: &FontNeeds) -> (FontChoice, Vec<Vec<u8>>) {
    let mut installed = Database::new();
    installed.load_system_fonts();
    let (mut choice, mut files, mut ids) = (FontChoice::default(), Vec::new(), Vec::new());
    for (typeface, characters) in &needs.0 {
        let mut missing: Vec<char> = characters.chars().collect();
        let mut chain = Vec::new();
        for (face, is_exact) in candidates(&installed, typeface) {
            if missing.is_empty() {
                break;
            }
            let Some(still_missing) = lacks(&installed, face.id, &missing) else { continue };
            if chain.is_empty() && !is_exact {
                choice.replaced.insert(typeface.family.clone());
            }
            missing = still_missing;
            chain.push(ids.iter().position(|id| *id == face.id).unwrap_or_else(|| {
                ids.push(face.id);
                files.push(installed.with_face_data(face.id, |data, _| data.to_vec()).unwrap_or_default());
                choice.faces.push(ChosenFace {
                    name: face.post_script_name.clone(),
                    index: face.index,
                    bold: face.weight.0 >= 600,
                    italic: face.style != fontdb::Style::Normal,
                });
                ids.len() - 1
            }));
        }
        choice.chains.push((typeface.clone(), chain));
    }
    (choice, files)
}

/// A face of every family, the most alike first, and whether it has the widths of the one that is wanted.
fn candidates<'a>(
    installed: &'a Database,
    wanted: &'a Typeface,
) -> impl Iterator<Item = (&'a FaceInfo, bool)> {
    let family = wanted.family.as_str();
    let is_like = |words: &str| words.split(' ').any(|word| family.to_lowercase().contains(word));
    let alike: &[&str] = if is_like("mono cour consol menlo") {
        &MONO
    } else if !is_like("sans gothic") && is_like("times serif cambria georgia garamond book palatino century")
    {
        &SERIF
    } else {
        &[]
    };
    let twins = TWINS.into_iter().filter(|twins| twins.contains(&family)).flatten().copied();
    let exact: Vec<&str> = std::iter::once(family).chain(twins).collect();
    let all: BTreeSet<&str> =
        installed.faces().filter_map(|face| Some(face.families.first()?.0.as_str())).collect();
    let others = alike.iter().copied().chain(SANS).chain(all).map(|name| (name, false));
    exact.into_iter().map(|name| (name, true)).chain(others).filter_map(move |(name, is_exact)| {
        let query = Query {
            families: &[Family::Name(name)],
            weight: if wanted.bold { fontdb::Weight::BOLD } else { fontdb::Weight::NORMAL },
            style: if wanted.italic { fontdb::Style::Italic } else { fontdb::Style::Normal },
            ..Query::default()
        };
        Some((installed.face(installed.query(&query)?)?, is_exact))
    })
}

/// Those of `characters` that a face does not have; `None` if it has none of them, or cannot be embedded.
fn lacks(installed: &Database, id: ID, characters: &[char]) -> Option<Vec<char>> {
    installed.with_face_data(id, |data, index| {
        let font = FontRef::from_index(data, index).ok()?;
        let map = font.charmap();
        let missing: Vec<char> = characters.iter().copied().filter(|c| map.map(*c).is_none()).collect();
        let is_useful = missing.len() < characters.len()
            && !font.os2().is_ok_and(|table| table.fs_type() & EMBEDDING.0 == EMBEDDING.1)
            && font.colr().is_err()
            && subsetter::subset(data, index, &subsetter::GlyphRemapper::new()).is_ok();
        is_useful.then_some(missing)
    })?
}
