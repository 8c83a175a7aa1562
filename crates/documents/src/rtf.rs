//! Rich Text Format: text with control words such as `\par`, in groups that each have their own state.

use std::collections::{BTreeSet, HashMap};

use crate::legacy::code_page;
use crate::markup::{self, Marks, Position};
use crate::story::Story;
use crate::{Error, symbols};

/// The deepest groups that are read.
const DEEPEST: usize = 1000;

/// What the text of a group is for.
#[derive(Clone, Copy, Default, PartialEq)]
enum Purpose {
    #[default]
    Shown,
    Skipped,
    FontNames,
    Revisers,
    Commenter,
    Instruction,
    Choice,
}

#[derive(Clone, Default)]
struct Group {
    purpose: Purpose,
    marks: Marks,
    font: i32,
    heading: Option<usize>,
    is_in_table: bool,
    /// How many characters follow each `\u` for readers that lack Unicode.
    substitutes: usize,
    /// The label of the story that ends with this group.
    story: Option<&'static str>,
    /// The control word that this group began with, where its end matters.
    began: &'static str,
}

#[derive(Default)]
struct FormField {
    kind: i32,
    result: Option<i32>,
    default: i32,
    choices: Vec<String>,
}

#[derive(Default)]
struct Reader {
    group: Group,
    outer: Vec<Group>,
    story: Story,
    outer_stories: Vec<Story>,
    notes: Vec<String>,
    margins: BTreeSet<String>,
    /// Each font's name and its code page, where that is not the document's.
    fonts: HashMap<i32, (String, Option<usize>)>,
    code_page: usize,
    /// Their names, each ended by a semicolon.
    revisers: String,
    /// The text of a group that is not shown but is needed.
    collected: String,
    commenter: String,
    form_field: FormField,
    /// Text that is not decoded yet, since a character may take several bytes or units.
    bytes: Vec<u8>,
    units: Vec<u16>,
    to_skip: usize,
    /// The group began with `\*`, so it is skipped unless its first word is known.
    is_optional: bool,
}

pub(crate) fn text(mut rest: &[u8]) -> Result<String, Error> {
    let mut reader = Reader { group: Group { substitutes: 1, ..Group::default() }, ..Reader::default() };
    loop {
        rest = match rest {
            [b'{', rest @ ..] if reader.outer.len() < DEEPEST => {
                reader.flush();
                reader.outer.push(reader.group.clone());
                (reader.group.story, reader.group.began, reader.to_skip) = (None, "", 0);
                rest
            }
            [b'}', rest @ ..] => {
                reader.close();
                if reader.outer.is_empty() {
                    let margins = String::from_iter(reader.margins.into_iter().rev());
                    return Ok(reader.story.finish() + &reader.notes.concat() + &margins);
                }
                rest
            }
            [b'\\', b'\'', high, low, rest @ ..] => {
                let digit = |digit: &u8| char::from(*digit).to_digit(16).unwrap_or(0) as u8;
                reader.byte(digit(high) << 4 | digit(low));
                rest
            }
            [b'\\', first, ..] if first.is_ascii_alphabetic() => {
                let (word, number, rest) = control_word(&rest[1..]);
                reader.word(word, number);
                let binary = if word == "bin" { number.unwrap_or(0).max(0) as usize } else { 0 };
                rest.get(binary..).ok_or(Error::Damaged)?
            }
            [b'\\', sign, rest @ ..] => {
                match sign {
                    b'*' => reader.is_optional = true,
                    b'\r' | b'\n' => reader.word("par", None),
                    b'~' => reader.byte(b' '),
                    b'_' => reader.byte(b'-'),
                    b'\\' | b'{' | b'}' => reader.byte(*sign),
                    _ => {}
                }
                rest
            }
            [b'\r' | b'\n', rest @ ..] => rest,
            [] | [b'{', ..] => return Err(Error::Damaged),
            [byte, rest @ ..] => {
                reader.byte(*byte);
                rest
            }
        };
    }
}

/// The word, its number, and what follows them and one space.
fn control_word(bytes: &[u8]) -> (&str, Option<i32>, &[u8]) {
    let (word, rest) = bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    let sign = usize::from(matches!(rest, [b'-', b'0'..=b'9', ..]));
    let (number, rest) =
        rest.split_at(sign + rest[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count());
    let ascii = |bytes| str::from_utf8(bytes).unwrap_or_default();
    (ascii(word), ascii(number).parse().ok(), rest.strip_prefix(b" ").unwrap_or(rest))
}

impl Reader {
    fn byte(&mut self, byte: u8) {
        if self.to_skip > 0 {
            self.to_skip -= 1;
        } else if self.group.purpose != Purpose::Skipped {
            if !self.units.is_empty() {
                self.flush();
            }
            self.bytes.push(byte);
        }
    }

    fn flush(&mut self) {
        if self.bytes.is_empty() && self.units.is_empty() {
            return;
        }
        let (font, own_page) = self.fonts.get(&self.group.font).cloned().unwrap_or_default();
        let bytes = std::mem::take(&mut self.bytes);
        let mut text: String = if symbols::is_symbol_font(&font) && self.group.purpose == Purpose::Shown {
            bytes.into_iter().map(char::from).collect()
        } else {
            code_page(own_page.unwrap_or(self.code_page)).decode_without_bom_handling(&bytes).0.into()
        };
        text += &String::from_utf16_lossy(&std::mem::take(&mut self.units));
        match self.group.purpose {
            Purpose::Shown => self.story.runs.push(&self.group.marks, &symbols::shown(&font, &text)),
            Purpose::FontNames => {
                self.fonts.entry(self.group.font).or_default().0 += text.trim().trim_end_matches(';')
            }
            Purpose::Revisers => self.revisers += &text,
            Purpose::Commenter | Purpose::Instruction => self.collected += &text,
            Purpose::Choice => self.form_field.choices.push(text),
            Purpose::Skipped => {}
        }
    }

    fn close(&mut self) {
        self.flush();
        let ended = std::mem::replace(&mut self.group, self.outer.pop().unwrap_or_default());
        let marker = match (ended.story, ended.began) {
            (Some(label), _) => self.end_story(label),
            (_, "atnauthor") => {
                self.commenter = std::mem::take(&mut self.collected);
                return;
            }
            (_, "fldinst") => markup::field_link(&std::mem::take(&mut self.collected)).unwrap_or_default(),
            (_, "formfield") => {
                let FormField { kind, result, default, choices } = std::mem::take(&mut self.form_field);
                // 25 stands for the default.
                let chosen = result.filter(|result| *result != 25).unwrap_or(default);
                let choices: Vec<&str> = choices.iter().map(String::as_str).collect();
                match kind {
                    1 => markup::check_box(chosen == 1).into(),
                    2 => format!(
                        "{}{}",
                        choices.get(chosen as usize).unwrap_or(&""),
                        markup::drop_down(&choices)
                    ),
                    _ => return,
                }
            }
            _ => return,
        };
        self.story.runs.push_marker(&Marks { is_hidden: false, ..self.group.marks.clone() }, &marker);
    }

    fn begin_story(&mut self, label: &'static str) {
        if self.group.story.replace(label).is_none() {
            self.outer_stories.push(std::mem::take(&mut self.story));
        }
        (self.group.purpose, self.group.marks, self.group.is_in_table) = Default::default();
    }

    /// Puts a note or a header aside, and gives the marker for its place.
    fn end_story(&mut self, label: &str) -> String {
        let text = std::mem::replace(&mut self.story, self.outer_stories.pop().unwrap_or_default()).finish();
        match label {
            "Text box" => markup::marker(label, &text),
            "Header" | "Footer" => {
                self.margins.insert(markup::note(label, &text));
                String::new()
            }
            _ => {
                let label = format!("{label} {}", self.notes.len() + 1);
                self.notes
                    .push(markup::note(&markup::by(&label, &std::mem::take(&mut self.commenter)), &text));
                markup::sign(&label)
            }
        }
    }

    fn end_paragraph(&mut self, is_in_table: bool) {
        let line = markup::paragraph(&self.story.take_runs(), self.group.heading, None, 0);
        self.story.add_line(&line, is_in_table);
    }

    fn word(&mut self, word: &str, number: Option<i32>) {
        let is_optional = std::mem::take(&mut self.is_optional);
        if self.group.purpose == Purpose::Skipped {
            return;
        }
        let (is_on, value) = (number != Some(0), number.unwrap_or(0));
        if let Some(unit) = if word == "u" { Some(value as u16) } else { named_character(word) } {
            self.units.push(unit);
            self.to_skip = if word == "u" { self.group.substitutes } else { 0 };
            return;
        }
        self.flush();
        let reviser = || self.revisers.split(';').nth(value as usize).unwrap_or_default().trim().to_owned();
        let marks = &mut self.group.marks;
        match word {
            "par" | "sect" | "page" | "nestrow" => self.end_paragraph(self.group.is_in_table),
            "cell" => {
                self.end_paragraph(true);
                self.story.end_cell();
            }
            "row" => self.story.end_row(),
            "pard" => (self.group.heading, self.group.is_in_table) = (None, false),
            "intbl" => self.group.is_in_table = true,
            "outlinelevel" => self.group.heading = Some(value.unsigned_abs() as usize + 1),
            "plain" => (*marks, self.group.font) = (Marks::default(), -1),
            "strike" | "striked" => marks.is_struck = is_on,
            "v" => marks.is_hidden = is_on,
            "super" | "up" if is_on => marks.position = Position::Raised,
            "sub" | "dn" if is_on => marks.position = Position::Lowered,
            "nosupersub" | "super" | "sub" | "up" | "dn" => marks.position = Position::Normal,
            "revised" => marks.inserted_by = is_on.then(|| marks.inserted_by.take().unwrap_or_default()),
            "deleted" => marks.deleted_by = is_on.then(|| marks.deleted_by.take().unwrap_or_default()),
            "revauth" if marks.inserted_by.is_some() => marks.inserted_by = Some(reviser()),
            "revauthdel" if marks.deleted_by.is_some() => marks.deleted_by = Some(reviser()),
            "f" => self.group.font = value,
            "uc" => self.group.substitutes = value.unsigned_abs() as usize,
            "ansicpg" => self.code_page = value.unsigned_abs() as usize,
            "mac" => self.code_page = 10_000,
            "fcharset" => self.fonts.entry(self.group.font).or_default().1 = page_of_character_set(value),
            "fftype" => self.form_field.kind = value,
            "ffres" => self.form_field.result = number,
            "ffdefres" => self.form_field.default = value,
            _ => self.begin(word, is_optional),
        }
    }

    /// Takes a word that says what its group is.
    fn begin(&mut self, word: &str, is_optional: bool) {
        let group = &mut self.group;
        match word {
            "fonttbl" => group.purpose = Purpose::FontNames,
            "revtbl" => group.purpose = Purpose::Revisers,
            "atnauthor" => (group.purpose, group.began) = (Purpose::Commenter, "atnauthor"),
            "fldinst" => (group.purpose, group.began) = (Purpose::Instruction, "fldinst"),
            "formfield" => group.began = "formfield",
            "ffl" => group.purpose = Purpose::Choice,
            "footnote" => self.begin_story("footnote"),
            "annotation" => self.begin_story("comment"),
            "header" | "headerl" | "headerr" | "headerf" => self.begin_story("Header"),
            "footer" | "footerl" | "footerr" | "footerf" => self.begin_story("Footer"),
            "shptxt" => self.begin_story("Text box"),
            "pict" | "objdata" => {
                group.purpose = Purpose::Skipped;
                self.story.runs.push_marker(
                    &group.marks,
                    if word == "pict" { "[Picture]" } else { "[Embedded, not read]" },
                );
            }
            "shpinst" | "shppict" | "moMath" => {}
            "colortbl" | "stylesheet" | "info" | "nonshppict" | "shprslt" | "sp" | "nonesttables" | "xe"
            | "tc" => {
                group.purpose = Purpose::Skipped;
            }
            _ if is_optional => group.purpose = Purpose::Skipped,
            _ => {}
        }
    }
}

fn named_character(word: &str) -> Option<u16> {
    let letter = match word {
        "line" => '\n',
        "tab" | "nestcell" => '\t',
        "emdash" => '—',
        "endash" => '–',
        "emspace" | "enspace" | "qmspace" => ' ',
        "bullet" => '•',
        "lquote" => '‘',
        "rquote" => '’',
        "ldblquote" => '“',
        "rdblquote" => '”',
        _ => return None,
    };
    Some(letter as u16)
}

fn page_of_character_set(set: i32) -> Option<usize> {
    Some(match set {
        0 => 1252,
        77 => 10_000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        _ => return None,
    })
}
