//! `SKILL.md` in the Agent Skills format: YAML between two `---` lines, then Markdown.

use catalogue::t;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

const NAME_CHARACTERS: usize = 64;
const DESCRIPTION_CHARACTERS: usize = 1024;
/// YAML parsers slow down badly on deep nesting, and no honest header comes near this.
const HEADER_KIB: usize = 16;

/// A well-formed `SKILL.md`.
#[derive(Debug, PartialEq)]
pub(super) struct Instructions {
    /// When to use the skill, on one line.
    pub description: String,
    /// What to do.
    pub body: String,
}

/// Other fields are for other programs. `allowed-tools` in particular grants nothing.
#[derive(Deserialize)]
struct Header {
    name: Option<String>,
    description: Option<String>,
}

/// Reads the `SKILL.md` of the folder called `folder_name`. An `Err` tells the user what to mend.
pub(super) fn parse(bytes: &[u8], folder_name: &str) -> Result<Instructions, String> {
    let text = folder::text::decode(bytes).ok_or_else(|| t!("skill-not-text"))?.replace("\r\n", "\n");
    let (header, body) = split(&text).ok_or_else(|| t!("skill-no-header"))?;
    if header.len() > HEADER_KIB << 10 {
        return Err(t!("skill-header-too-long", limit = HEADER_KIB));
    }
    let Header { name, description } =
        yaml_serde::from_str(header).map_err(|error| t!("skill-bad-yaml", cause = error.to_string()))?;

    // Other agents let the folder's name stand in.
    let name: String = name.as_deref().unwrap_or(folder_name).nfc().collect();
    if !is_name(&name) {
        return Err(t!("skill-bad-name", name = name));
    }
    if !name.chars().eq(folder_name.nfc()) {
        return Err(t!("skill-other-name", name = name, folder = folder_name));
    }
    let description = Vec::from_iter(description.unwrap_or_default().split_whitespace()).join(" ");
    match description.chars().count() {
        0 => Err(t!("skill-lacks", field = "description")),
        1..=DESCRIPTION_CHARACTERS => Ok(Instructions { description, body: body.trim().to_owned() }),
        count => Err(t!("skill-long-description", count = count, limit = DESCRIPTION_CHARACTERS)),
    }
}

/// The header and the body. The header keeps its opening line, so that the lines in an error are those of the file.
pub(crate) fn split(text: &str) -> Option<(&str, &str)> {
    let is_fence = |line: &str| line.trim_end() == "---";
    let mut lines = text.split_inclusive('\n');
    let mut length = lines.next().filter(|line| is_fence(line))?.len();
    for line in lines {
        if is_fence(line) {
            return Some((&text[..length], &text[length + line.len()..]));
        }
        length += line.len();
    }
    None
}

fn is_name(name: &str) -> bool {
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() && !c.is_uppercase());
    name.chars().count() <= NAME_CHARACTERS && name.split('-').all(is_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SKILL: &str = "---\nname: tidy\ndescription: >\n  Räumt Ordner\n  auf\nallowed-tools: [shell]\n---\n\nGrüße für später\n---\nEnde\n";

    #[test]
    fn any_encoding_and_line_end_reads_the_same() {
        let windows = SKILL.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let files: [Vec<u8>; 5] = [
            SKILL.into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.chars().map(|latin| latin as u8).collect(),
        ];
        for bytes in files {
            let Instructions { description, body } = parse(&bytes, "tidy").unwrap();
            assert_eq!((&*description, &*body), ("Räumt Ordner auf", "Grüße für später\n---\nEnde"));
        }
    }

    #[test]
    fn each_fault_is_named() {
        let long = format!("---\nname: tidy\ndescription: {}\n---\n", "x".repeat(1025));
        let deep = format!("---\nname: {}\n---\n", "[".repeat(100_000));
        for (text, word) in [
            ("# Tidy\n", "---"),
            ("---\nname: tidy\ndescription: x\n", "---"),
            ("---\nname: tidy\ndescription: Use when: asked\n---\n", "line 3"),
            ("---\n---\n", "description"),
            ("---\nname: tidy\ndescription: ' '\n---\n", "description"),
            ("---\nname: Tidy--Up\ndescription: x\n---\n", "Tidy--Up"),
            ("---\nname: sort\ndescription: x\n---\n", "sort"),
            (&long, "1025"),
            (&deep, "16 KiB"),
        ] {
            let problem = parse(text.as_bytes(), "tidy").unwrap_err();
            assert!(problem.contains(word), "{problem}");
        }
    }
}
