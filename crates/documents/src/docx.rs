//! Word documents: headings, numbered lists, tables, links, notes and comments, with tracked
//! changes as if they were accepted.

use std::collections::HashMap;
use std::io::Write;

use roxmltree::Node;

use crate::Error;
use crate::numbering::Numbering;
use crate::package::{Element, Package, Relationship, parse, table};

/// Parts that follow the body, by the kind of their relationship.
const APPENDICES: [&str; 5] = ["footnotes", "endnotes", "comments", "header", "footer"];

pub(crate) fn write(package: &mut Package, main: &str, out: &mut dyn Write) -> Result<(), Error> {
    let ties = package.relationships(main)?;
    let of_kind = |kind| ties.iter().filter(move |tie| tie.kind == kind).map(|tie| tie.target.as_str());
    let mut reader = Reader::default();
    for part in of_kind("styles") {
        reader.styles = styles(parse(&package.read(part)?)?.root_element());
    }
    for part in of_kind("numbering") {
        reader.numbering = Numbering::new(parse(&package.read(part)?)?.root_element());
    }
    for part in std::iter::once(main).chain(APPENDICES.into_iter().flat_map(of_kind)) {
        reader.ties = package.relationships(part)?;
        out.write_all(reader.part(parse(&package.read(part)?)?.root_element()).as_bytes())?;
    }
    Ok(())
}

/// What a paragraph, or its style, says about its place in the document.
#[derive(Clone, Default)]
struct Role {
    based_on: Option<String>,
    heading: Option<usize>,
    list: Option<String>,
    depth: Option<usize>,
}

impl Role {
    fn of<'a>(node: Node<'a, 'a>, based_on: Option<&str>) -> Self {
        let number = |path: &[&str]| node.value(path)?.parse::<usize>().ok();
        // Built-in styles have English names in the file, whatever the language of Word.
        let name = node.value(&["name"]).unwrap_or_default().to_lowercase();
        let named = if name == "title" {
            Some(1)
        } else {
            name.strip_prefix("heading ").and_then(|n| n.parse().ok())
        };
        Self {
            based_on: based_on.map(String::from),
            heading: named.or(number(&["pPr", "outlineLvl"]).map(|level| level.saturating_add(1))),
            list: node.value(&["pPr", "numPr", "numId"]).map(String::from),
            depth: number(&["pPr", "numPr", "ilvl"]),
        }
    }
}

fn styles<'a>(root: Node<'a, 'a>) -> HashMap<String, Role> {
    let style = |node: Node<'a, 'a>| {
        Some((node.attribute("styleId")?.into(), Role::of(node, node.value(&["basedOn"]))))
    };
    root.all("style").into_iter().filter_map(style).collect()
}

#[derive(Default)]
struct Reader {
    styles: HashMap<String, Role>,
    numbering: Numbering,
    ties: Vec<Relationship>,
}

impl Reader {
    fn part<'a>(&mut self, root: Node<'a, 'a>) -> String {
        let labelled = |label: String, text: String| match text.trim() {
            "" => String::new(),
            text => format!("[{label}]: {text}\n"),
        };
        match root.name() {
            "document" => self.blocks(root),
            "hdr" => labelled("Header".into(), self.blocks(root)),
            "ftr" => labelled("Footer".into(), self.blocks(root)),
            _ => root.children().map(|note| labelled(note_label(note), self.blocks(note))).collect(),
        }
    }

    fn blocks<'a>(&mut self, parent: Node<'a, 'a>) -> String {
        let block = |node: Node<'a, 'a>| match node.name() {
            "p" => self.paragraph(node),
            "tbl" => self.table(node),
            _ if is_unseen(node) => String::new(),
            _ => self.blocks(node),
        };
        parent.children().map(block).collect()
    }

    fn paragraph<'a>(&mut self, node: Node<'a, 'a>) -> String {
        let text = self.inline(node);
        if text.trim().is_empty() && node.at(&["pPr", "rPr", "del"]).is_some() {
            return String::new();
        }
        let role = self.role(node);
        let depth = role.depth.unwrap_or(0);
        let label = role.list.and_then(|list| self.numbering.next(&list, depth));
        match (text.trim_end(), role.heading.filter(|level| (1..=9).contains(level)), label) {
            ("", ..) => String::new(),
            (text, Some(level), Some(label)) => format!("{} {label} {text}\n", "#".repeat(level)),
            (text, Some(level), None) => format!("{} {text}\n", "#".repeat(level)),
            (text, None, Some(label)) => format!("{}{label} {text}\n", "  ".repeat(depth)),
            (text, None, None) => format!("{text}\n"),
        }
    }

    fn role<'a>(&self, paragraph: Node<'a, 'a>) -> Role {
        let own = Role::of(paragraph, paragraph.value(&["pPr", "pStyle"]));
        // Styles may be based on each other in a circle.
        let chain =
            || std::iter::successors(Some(&own), |role| self.styles.get(role.based_on.as_ref()?)).take(20);
        Role {
            based_on: None,
            heading: chain().find_map(|role| role.heading),
            list: chain().find_map(|role| role.list.clone()),
            depth: chain().find_map(|role| role.depth),
        }
    }

    fn inline<'a>(&mut self, parent: Node<'a, 'a>) -> String {
        let piece = |node: Node<'a, 'a>| match node.name() {
            "t" => node.text().unwrap_or_default().into(),
            "tab" | "ptab" => "\t".into(),
            "br" | "cr" => "\n".into(),
            "noBreakHyphen" => "-".into(),
            "footnoteReference" | "endnoteReference" | "commentReference" => {
                format!("[{}]", note_label(node))
            }
            "txbxContent" => format!("\n{}", self.blocks(node)),
            "pic" => "[Picture]".into(),
            "sym" => symbol(node),
            "checkBox" => {
                let is_ticked =
                    is_on(node, &[if node.at(&["checked"]).is_some() { "checked" } else { "default" }]);
                if is_ticked { "☑" } else { "☐" }.into()
            }
            "instrText" => field_link(node.text().unwrap_or_default()).unwrap_or_default(),
            "r" if !is_unseen(node) => styled(node, self.inline(node)),
            // The parts of an equation.
            "num" => format!("({})/", self.inline(node)),
            "den" => format!("({})", self.inline(node)),
            "sup" => format!("^({})", self.inline(node)),
            "sub" => format!("_({})", self.inline(node)),
            "rad" => format!("√({})", self.inline(node)),
            "d" => format!("({})", self.inline(node)),
            "hyperlink" => {
                let text = self.inline(node);
                match self.ties.iter().find(|tie| node.relationship() == Some(&tie.id)) {
                    Some(tie) if tie.target != text => format!("[{text}]({})", tie.target),
                    _ => text,
                }
            }
            _ if is_unseen(node) => String::new(),
            _ => self.inline(node),
        };
        parent.children().map(piece).collect()
    }

    fn table<'a>(&mut self, node: Node<'a, 'a>) -> String {
        let columns = |node: Node<'a, 'a>, path: &[&str]| node.value(path).and_then(|n| n.parse::<u8>().ok());
        let mut rows = Vec::new();
        for row in node.all("tr").into_iter().filter(|row| row.at(&["trPr", "del"]).is_none()) {
            let mut cells = vec![String::new(); columns(row, &["trPr", "gridBefore"]).unwrap_or(0).into()];
            for cell in row.all("tc") {
                cells.push(self.blocks(cell));
                // Empty cells keep what follows a merged one under its own heading.
                cells.extend((1..columns(cell, &["tcPr", "gridSpan"]).unwrap_or(1)).map(|_| String::new()));
            }
            rows.push(cells);
        }
        format!("\n{}\n", table(&rows))
    }
}

/// A run's text, with those of its styles that change what it says: 10² is not 102.
fn styled<'a>(run: Node<'a, 'a>, text: String) -> String {
    match run.value(&["rPr", "vertAlign"]) {
        _ if text.trim().is_empty() => text,
        _ if is_on(run, &["rPr", "strike"]) || is_on(run, &["rPr", "dstrike"]) => format!("~~{text}~~"),
        Some("superscript")
            if text.starts_with(|first: char| first.is_ascii_digit() || "-−".contains(first)) =>
        {
            format!("^({text})")
        }
        _ => text,
    }
}

/// A character from a font of symbols, which has no letters of its own in Unicode.
fn symbol<'a>(node: Node<'a, 'a>) -> String {
    let code = node.attribute("char").and_then(|code| u32::from_str_radix(code, 16).ok());
    let letter = code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
    crate::symbols::shown(node.attribute("font").unwrap_or_default(), &letter.to_string())
}

/// The address in a field's instruction, if that makes a link to one.
fn field_link(instruction: &str) -> Option<String> {
    let address =
        instruction.trim().strip_prefix("HYPERLINK")?.trim_start().strip_prefix('"')?.split('"').next()?;
    Some(format!("<{address}> "))
}

fn is_on<'a>(node: Node<'a, 'a>, flag: &[&str]) -> bool {
    node.at(flag).is_some_and(|flag| !matches!(flag.attribute("val"), Some("0" | "false" | "off")))
}

/// Properties, deleted and hidden text, and the second copy of a shape that older programs read.
fn is_unseen<'a>(node: Node<'a, 'a>) -> bool {
    let hidden = is_on(node, &["rPr", "vanish"]);
    hidden || matches!(node.name(), "pPr" | "rPr" | "del" | "moveFrom" | "Fallback")
}

fn note_label<'a>(node: Node<'a, 'a>) -> String {
    let label =
        format!("{} {}", node.name().trim_end_matches("Reference"), node.attribute("id").unwrap_or_default());
    node.attribute("author").map_or(label.clone(), |author| format!("{label} by {author}"))
}

#[test]
fn what_changes_the_meaning_of_text_is_kept() {
    let read = |runs: &str| {
        Reader::default().part(parse(&format!("<document><p>{runs}</p></document>")).unwrap().root_element())
    };
    let run = |style: &str, text: &str| format!("<r><rPr>{style}</rPr><t>{text}</t></r>");
    for (runs, text) in [
        (run("", "10") + &run("<vertAlign val='superscript'/>", "2"), "10^(2)"),
        (run("", "1") + &run("<vertAlign val='superscript'/>", "st"), "1st"),
        (run("<strike/>", "100") + &run("<strike val='0'/>", "80"), "~~100~~80"),
        (format!("<f><num>{}</num><den>{}</den></f>", run("", "1"), run("", "2")), "(1)/(2)"),
        ("<r><sym font='Symbol' char='F06D'/><sym font='Webdings' char='F021'/></r>".into(), "µ[Symbol]"),
        (
            "<r><checkBox><default val='0'/><checked/></checkBox><checkBox><default val='0'/></checkBox></r>"
                .into(),
            "☑☐",
        ),
        (
            r#"<r><instrText> HYPERLINK "https://example.com" </instrText><t>here</t></r>"#.into(),
            "<https://example.com> here",
        ),
    ] {
        assert_eq!(read(&runs).trim_end(), text);
    }
}
