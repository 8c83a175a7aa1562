//! OpenDocument texts: changing words within a paragraph, and adding and removing paragraphs.

use ooxml::{Element, Package, Splices, escape, parse};

use super::markers::unmarked;
use super::words::{Change, changes};
use super::{Edit, Edits, Guard, Outcome};
use crate::{Error, Node, refuse};

/// The body, and the headers and footers.
const PARTS: [&str; 2] = ["content.xml", "styles.xml"];
/// What a paragraph's own text may be wrapped in. Fields, notes and frames are passed over.
const WRAPPERS: [&str; 3] = ["span", "a", "meta"];
/// Stands for a field or a note, so that no edit reaches across one.
const BARRIER: &str = "\0";

pub(super) fn is_odt(package: &Package) -> bool {
    package.read("mimetype").is_ok_and(|kind| kind.starts_with("application/vnd.oasis.opendocument.text"))
}

pub(super) fn edit(package: &mut Package, request: &Edits) -> Result<Outcome, Error> {
    let has_comment = |edit: &Edit| edit.comment.as_ref().is_some_and(|comment| !comment.trim().is_empty());
    if request.track == Some(true)
        || request.edits.iter().any(|edit| has_comment(edit) || edit.review.is_some())
    {
        return refuse("track, comment and review are for DOCX files, and this is ODT");
    }
    let guard = package.is_signed().then_some(Guard::Signed);
    let mut outcome = Outcome { guard, ..Outcome::default() };
    for (number, edit) in (1..).zip(&request.edits) {
        replace(package, edit, &mut outcome)
            .map_err(|why| Error(format!("nothing was changed, because in edit {number} {why}")))?;
    }
    Ok(outcome)
}

fn replace(package: &mut Package, edit: &Edit, outcome: &mut Outcome) -> Result<(), Error> {
    let Some(new) = edit.new.as_ref().filter(|new| **new != edit.old) else {
        return refuse("there is nothing to do: give a new that differs from old");
    };
    let [old, new] = [&edit.old, new].map(|text| unmarked(text, &edit.old, false).replace("\r\n", "\n"));
    let (old, new) = (old.trim_matches('\n'), new.trim_matches('\n'));
    // The sign of a heading or of a list's item is no text of the paragraph.
    let bare = Vec::from_iter(new.split('\n').map(without_label)).join("\n");
    let mut count = replace_in_parts(package, old, new, outcome)?;
    if count == 0 {
        count = replace_in_parts(package, without_label(old), &bare, outcome)?;
    }
    outcome.places += count;
    match count {
        0 => refuse(
            "old was not found. In an ODT file it must lie within one paragraph or cell, and hold no field or note",
        ),
        2.. if !edit.all => refuse(format!("old occurs {count} times. Add some text around it, or set all")),
        _ => Ok(()),
    }
}

fn without_label(line: &str) -> &str {
    let is_number =
        |label: &str| label.ends_with(['.', ')']) && label.len() <= 8 && !label.contains(char::is_uppercase);
    let line = line.trim_start_matches('#').trim_start();
    line.split_once(' ')
        .filter(|(label, _)| matches!(*label, "-" | "•") || is_number(label))
        .map_or(line, |(_, text)| text)
}

fn replace_in_parts(
    package: &mut Package,
    old: &str,
    new: &str,
    outcome: &mut Outcome,
) -> Result<usize, Error> {
    let mut count = 0;
    for part in PARTS {
        if old.is_empty() || !package.has(part) {
            continue;
        }
        let xml = package.read(part)?;
        let (tree, mut splices) = (parse(&xml)?, Splices::new(&xml));
        let record = tree.descendants().find(|node| node.name() == "tracked-changes");
        outcome.bypasses_tracking |=
            record.is_some_and(|record| record.attribute("track-changes") != Some("false"));
        for node in tree.descendants().filter(|node| matches!(node.name(), "p" | "h")) {
            let paragraph = Paragraph::new(node);
            let starts = Vec::from_iter(paragraph.text.match_indices(old).map(|(start, _)| start));
            if starts.is_empty() || node.ancestors().any(|outer| Some(outer) == record) {
                continue;
            }
            if node.source().contains("<![CDATA[") {
                return refuse("that paragraph is stored in a way that cannot be changed safely");
            }
            if node.ancestors().any(|outer| outer.attribute("protected") == Some("true")) {
                outcome.guard.get_or_insert(Guard::Protected);
            }
            count += starts.len();
            paragraph.replace(&starts, old, new, &mut splices)?;
        }
        if !splices.is_empty() {
            package.write(part, splices.apply()?)?;
        }
    }
    Ok(count)
}

struct Paragraph<'a> {
    node: Node<'a>,
    text: String,
    /// Each node that shows text, and where that ends.
    pieces: Vec<(Node<'a>, usize)>,
}

impl<'a> Paragraph<'a> {
    fn new(node: Node<'a>) -> Self {
        let mut paragraph = Self { node, text: String::new(), pieces: Vec::new() };
        paragraph.take_in(node, &mut true);
        paragraph
    }

    /// Space in the XML counts once, and not at all at the start.
    fn take_in(&mut self, parent: Node<'a>, follows_space: &mut bool) {
        for node in parent.children() {
            let start = self.text.len();
            match node.name() {
                "" if node.is_text() => {
                    for sign in node.text().unwrap_or_default().chars() {
                        let is_space = sign.is_ascii_whitespace();
                        if !(std::mem::replace(follows_space, is_space) && is_space) {
                            self.text.push(if is_space { ' ' } else { sign });
                        }
                    }
                }
                "s" => {
                    self.text += &" ".repeat(
                        node.attribute("c").and_then(|count| count.parse::<u16>().ok()).unwrap_or(1).into(),
                    )
                }
                "tab" => self.text.push('\t'),
                "line-break" => self.text.push('\n'),
                name if WRAPPERS.contains(&name) => {
                    self.take_in(node, follows_space);
                    continue;
                }
                _ if node.has_children() => self.text += BARRIER,
                _ => {}
            }
            if self.text.len() > start {
                *follows_space &= node.is_text();
                self.pieces.push((node, self.text.len()));
            }
        }
    }

    fn replace(&self, starts: &[usize], old: &str, new: &str, splices: &mut Splices) -> Result<(), Error> {
        // A list's item goes, and is copied, with its one paragraph.
        let is_alone = |node: Node| node.prev_sibling_element().or(node.next_sibling_element()).is_none();
        let item = self.node.parent().filter(|parent| parent.name() == "list-item" && is_alone(self.node));
        let whole = item.unwrap_or(self.node);
        let is_plain = self.node.descendants().skip(1).all(|inner| {
            inner.is_text()
                || matches!(inner.name(), "span" | "a" | "s" | "tab" | "line-break" | "soft-page-break")
        });
        if new.is_empty() && self.text.trim() == old.trim() && is_plain && !is_alone(whole) {
            splices.remove(whole);
            return Ok(());
        }
        let mut new = new;
        if !old.contains('\n')
            && let Some((first, further)) = new.split_once('\n')
        {
            let (before, after) = (&self.text[..starts[0]], &self.text[starts[0] + old.len()..]);
            match new.strip_suffix(old).and_then(|earlier| earlier.strip_suffix('\n')) {
                Some(earlier) if before.trim().is_empty() => {
                    splices.before(whole, self.neighbours(earlier, item));
                    return Ok(());
                }
                _ if after.trim().is_empty() => splices.after(whole, self.neighbours(further, item)),
                _ => {
                    return refuse(
                        "in an ODT file, a paragraph can only be added before or after a whole one",
                    );
                }
            }
            new = first;
        }
        let differences = changes(old, new);
        let shifted = |start: usize, change: &Change| Change {
            range: start + change.range.start..start + change.range.end,
            text: change.text.clone(),
        };
        let all =
            starts.iter().flat_map(|start| differences.iter().map(move |change| shifted(*start, change)));
        self.change(&Vec::from_iter(all), splices);
        Ok(())
    }

    /// New words go into the piece in which those that they replace begin, or else into the one before them.
    fn change(&self, changes: &[Change], splices: &mut Splices) {
        let (mut start, mut last) = (0, ' ');
        for &(node, end) in &self.pieces {
            let (mut text, mut done) = (String::new(), start);
            for change in changes {
                let follows_text =
                    change.range.start > 0 && !self.text[..change.range.start].ends_with(BARRIER);
                let host = change.range.start - usize::from(change.range.is_empty() && follows_text);
                text += &self.text[done..change.range.start.clamp(done, end)];
                if (start..end).contains(&host) {
                    text += &change.text;
                }
                done = change.range.end.clamp(done, end);
            }
            text += &self.text[done..end];
            if text != self.text[start..end] {
                splices.replace(node.range(), self.encoded(&text, last));
            }
            (start, last) = (end, text.chars().next_back().unwrap_or(last));
        }
    }

    /// A paragraph for each line, in the style of this one, or beside a heading in that of the text below.
    fn neighbours(&self, lines: &str, item: Option<Node>) -> String {
        let model = self.node.next_siblings().find(|node| node.name() == "p");
        let prefix = self.node.prefix();
        let style = model.and_then(|model| model.attributes().find(|own| own.name() == "style-name"));
        let style = style
            .map(|style| format!(" {prefix}style-name=\"{}\"", escape(style.value())))
            .unwrap_or_default();
        let paragraph = |line: &str| match item {
            Some(_) => {
                let text = self.encoded(without_label(line), ' ');
                format!("<{prefix}list-item><{prefix}p{style}>{text}</{prefix}p></{prefix}list-item>")
            }
            None => format!("<{prefix}p{style}>{}</{prefix}p>", self.encoded(line, ' ')),
        };
        lines.lines().filter(|line| !line.is_empty()).map(paragraph).collect()
    }

    /// `text` as XML, after the character `last`.
    fn encoded(&self, text: &str, mut last: char) -> String {
        let (prefix, mut xml) = (self.node.prefix(), String::new());
        for sign in text.chars() {
            xml += &match sign {
                ' ' if last == ' ' => format!("<{prefix}s/>"),
                '\t' => format!("<{prefix}tab/>"),
                '\n' => format!("<{prefix}line-break/>"),
                _ => escape(&sign.to_string()).into_owned(),
            };
            last = sign;
        }
        xml
    }
}
