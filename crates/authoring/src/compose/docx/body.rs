//! Blocks of Markdown as Word's paragraphs and tables.

use std::collections::{BTreeSet, HashMap};

use ooxml::{Package, RELATIONSHIPS, escape};
use unicode_bidi::{Direction, ParagraphBidiInfo};

use crate::compose::Pictures;
use crate::compose::markdown::{Align, Block, Role, Span, Table, plain};
use crate::word::{StyleIds, run_content};
use crate::{Error, relationship_type};

const EMU_PER_TWIP: f64 = 635.0;
/// The width of a character in a wide, bold font, in twentieths of a point.
const CHARACTER_WIDTH: f64 = 138.0;
const DRAWING: &str = "http://schemas.openxmlformats.org/drawingml/2006";
/// A table has no space of its own below it, and Word would join two that touch.
const AFTER_TABLE: &str =
    r#"<w:p><w:pPr><w:spacing w:before="0" w:after="0" w:line="200" w:lineRule="exact"/></w:pPr></w:p>"#;
const RULE: &str = r#"<w:p><w:pPr><w:pBdr><w:bottom w:val="single" w:sz="6" w:space="1" w:color="B8C4D4"/></w:pBdr><w:spacing w:after="240" w:line="120" w:lineRule="exact"/></w:pPr></w:p>"#;

pub(super) struct Writer<'w, 'p, 'f> {
    pub package: &'w mut Package<'p>,
    pub pictures: &'w mut Pictures<'f>,
    /// The part that is being written, which its links and pictures are tied to.
    pub part: String,
    pub styles: StyleIds,
    pub lists: HashMap<usize, u64>,
    pub room: (f64, f64),
    /// The part's relationship for each address.
    pub links: HashMap<String, String>,
    pub next_drawing: u64,
    /// The labels of the footnotes so far.
    pub footnotes: Vec<String>,
}

fn is_right_to_left(spans: &[Span]) -> bool {
    unicode_bidi::get_base_direction(plain(spans).as_str()) == Direction::Rtl
}

fn justification(align: Align) -> &'static str {
    match align {
        Align::Left => "",
        Align::Center => r#"<w:jc w:val="center"/>"#,
        Align::Right => r#"<w:jc w:val="right"/>"#,
    }
}

impl Writer<'_, '_, '_> {
    /// Ties the part to all addresses that `blocks` link to.
    pub fn tie_links<'b>(&mut self, blocks: impl Iterator<Item = &'b Block>) -> Result<(), Error> {
        let spans = blocks.flat_map(|block| match block {
            Block::Paragraph(_, spans) => Vec::from_iter(spans),
            Block::Table(table) => table.rows.iter().flatten().flatten().collect(),
            _ => Vec::new(),
        });
        let addresses = Vec::from_iter(BTreeSet::from_iter(spans.filter_map(|span| span.link.as_deref())));
        if !addresses.is_empty() {
            let ids = self.package.add_externals(&self.part, &relationship_type("hyperlink"), &addresses)?;
            self.links = addresses.into_iter().map(String::from).zip(ids).collect();
        }
        Ok(())
    }

    pub fn blocks(&mut self, blocks: &[Block], first_note: u64) -> Result<String, Error> {
        self.tie_links(blocks.iter())?;
        let mut xml = String::new();
        for (index, block) in blocks.iter().enumerate() {
            xml += &match block {
                Block::Paragraph(role, spans) => {
                    let starts_page = matches!(blocks[..index].last(), Some(Block::PageBreak));
                    let mut properties = self.properties(*role, spans, starts_page);
                    // Items stand close together, but two lists do not.
                    if let (Role::Item(list), Some(Block::Paragraph(Role::Item(next), _))) =
                        (role, blocks.get(index + 1))
                        && (list.depth, next.depth) == (0, 0)
                        && list.id != next.id
                    {
                        properties += r#"<w:contextualSpacing w:val="0"/>"#;
                    }
                    format!(
                        "<w:p><w:pPr>{properties}</w:pPr>{}</w:p>",
                        self.runs(spans, self.room.0, Some(first_note))?
                    )
                }
                Block::Table(table) => self.table(table, first_note)? + AFTER_TABLE,
                Block::Rule => RULE.into(),
                Block::PageBreak if matches!(blocks.get(index + 1), Some(Block::Paragraph(..))) => {
                    String::new()
                }
                Block::PageBreak => r#"<w:p><w:r><w:br w:type="page"/></w:r></w:p>"#.into(),
            };
        }
        Ok(xml)
    }

    fn properties(&mut self, role: Role, spans: &[Span], starts_page: bool) -> String {
        let style = self.styles.id(&match role {
            Role::Body(_) => "body text".into(),
            Role::Heading(level) => format!("heading {level}"),
            Role::Item(_) | Role::InItem(_) => "list paragraph".into(),
            Role::Quote => "quote".into(),
            Role::Code => "source code".into(),
        });
        let mut xml = format!(r#"<w:pStyle w:val="{style}"/>"#);
        if starts_page {
            xml += "<w:pageBreakBefore/>";
        }
        if let Role::Item(list) = role {
            xml += &format!(
                r#"<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{}"/></w:numPr>"#,
                list.depth, self.lists[&list.id]
            );
        }
        if is_right_to_left(spans) {
            xml += "<w:bidi/>";
        }
        match role {
            Role::InItem(list) => xml + &format!(r#"<w:ind w:left="{}"/>"#, 425 * (list.depth + 1)),
            Role::Body(align) => xml + justification(align),
            _ => xml,
        }
    }

    fn table(&mut self, table: &Table, first_note: u64) -> Result<String, Error> {
        let widths: Vec<u32> =
            table.column_widths(self.room.0, CHARACTER_WIDTH).into_iter().map(|width| width as u32).collect();
        let (style, text_style) = (self.styles.id("ruled table"), self.styles.id("table text"));
        let (total, head) = (widths.iter().sum::<u32>(), u8::from(table.has_header));
        let mut xml = format!(
            r#"<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{total}" w:type="dxa"/><w:tblLayout w:type="fixed"/><w:tblLook w:val="06{}0" w:firstRow="{head}" w:noHBand="1" w:noVBand="1"/></w:tblPr><w:tblGrid>"#,
            head * 2
        );
        xml.extend(widths.iter().map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#)));
        xml += "</w:tblGrid>";
        for (number, row) in table.rows.iter().enumerate() {
            xml += if number == 0 && table.has_header {
                "<w:tr><w:trPr><w:tblHeader/></w:trPr>"
            } else {
                "<w:tr>"
            };
            for ((cell, width), align) in row.iter().zip(&widths).zip(&table.aligns) {
                let direction = if is_right_to_left(cell) { "<w:bidi/>" } else { "" };
                xml += &format!(
                    r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="{text_style}"/>{direction}{}</w:pPr>{}</w:p></w:tc>"#,
                    justification(*align),
                    self.runs(cell, f64::from(*width) - 220.0, Some(first_note))?
                );
            }
            xml += "</w:tr>";
        }
        Ok(xml + "</w:tbl>")
    }

    pub fn footnote(&mut self, id: u64, blocks: &[Block]) -> Result<String, Error> {
        let (style, mark) = (self.styles.id("footnote text"), self.styles.id("footnote reference"));
        let mut spans = Vec::new();
        for block in blocks {
            let Block::Paragraph(_, own) = block else {
                return Err(Error("a footnote can hold only text".into()));
            };
            spans.push(Span { text: if spans.is_empty() { " " } else { "\n" }.into(), ..Span::default() });
            spans.extend(own.iter().cloned());
        }
        Ok(format!(
            r#"<w:footnote w:id="{id}"><w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:rPr><w:rStyle w:val="{mark}"/></w:rPr><w:footnoteRef/></w:r>{}</w:p></w:footnote>"#,
            self.runs(&spans, self.room.0, None)?
        ))
    }

    /// `first_note` is the id of the first footnote, if there can be footnotes here.
    fn runs(&mut self, spans: &[Span], width: f64, first_note: Option<u64>) -> Result<String, Error> {
        let mut xml = String::new();
        for linked in spans.chunk_by(|a, b| a.link == b.link) {
            let mut runs = String::new();
            for span in linked {
                runs += &match (&span.picture, &span.footnote) {
                    (Some(address), _) => self.picture(address, &span.text, width)?,
                    (_, Some(label)) => {
                        let first =
                            first_note.ok_or_else(|| Error("a footnote cannot have a footnote".into()))?;
                        let (id, style) =
                            (first + self.footnotes.len() as u64, self.styles.id("footnote reference"));
                        self.footnotes.push(label.clone());
                        format!(
                            r#"<w:r><w:rPr><w:rStyle w:val="{style}"/></w:rPr><w:footnoteReference w:id="{id}"/></w:r>"#
                        )
                    }
                    _ => self.text(span),
                };
            }
            xml += &match &linked[0].link {
                Some(address) => {
                    let id = &self.links[address];
                    format!(r#"<w:hyperlink xmlns:r="{RELATIONSHIPS}" r:id="{id}">{runs}</w:hyperlink>"#)
                }
                None => runs,
            };
        }
        Ok(xml)
    }

    /// Word wants text that runs from right to left in runs of its own.
    fn text(&mut self, span: &Span) -> String {
        let mut format = String::new();
        if span.link.is_some() || span.code {
            let style = self.styles.id(if span.code { "inline code" } else { "hyperlink" });
            format += &format!(r#"<w:rStyle w:val="{style}"/>"#);
        }
        for (is_on, xml) in
            [(span.bold, "<w:b/><w:bCs/>"), (span.italic, "<w:i/><w:iCs/>"), (span.struck, "<w:strike/>")]
        {
            format += if is_on { xml } else { "" };
        }
        let (levels, mut start, mut xml) =
            (ParagraphBidiInfo::new(&span.text, None).levels, 0, String::new());
        for alike in levels.chunk_by(|a, b| a.is_rtl() == b.is_rtl()) {
            let properties = match (format.as_str(), if alike[0].is_rtl() { "<w:rtl/>" } else { "" }) {
                ("", "") => String::new(),
                (format, direction) => format!("<w:rPr>{format}{direction}</w:rPr>"),
            };
            xml += &format!(
                "<w:r>{properties}{}</w:r>",
                run_content(&span.text[start..start + alike.len()], "t")
            );
            start += alike.len();
        }
        xml
    }

    fn picture(&mut self, address: &str, description: &str, width: f64) -> Result<String, Error> {
        let room = (width.max(100.0) * EMU_PER_TWIP, self.room.1 * 0.8 * EMU_PER_TWIP);
        let placed = self.pictures.place(self.package, &self.part, address, room, 1.0)?;
        let (id, tie, description) = (self.next_drawing, placed.relationship, escape(description));
        let size = format!(r#"cx="{}" cy="{}""#, placed.width, placed.height);
        self.next_drawing += 1;
        Ok(format!(
            concat!(
                r#"<w:r><w:drawing><wp:inline xmlns:wp="{0}/wordprocessingDrawing" xmlns:a="{0}/main" xmlns:pic="{0}/picture" xmlns:r="{1}">"#,
                r#"<wp:extent {size}/><wp:docPr id="{id}" name="Picture {id}" descr="{description}"/>"#,
                r#"<a:graphic><a:graphicData uri="{0}/picture"><pic:pic>"#,
                r#"<pic:nvPicPr><pic:cNvPr id="{id}" name="Picture {id}"/><pic:cNvPicPr/></pic:nvPicPr>"#,
                r#"<pic:blipFill><a:blip r:embed="{tie}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>"#,
                r#"<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>"#,
                "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
            ),
            DRAWING,
            RELATIONSHIPS,
            size = size,
            id = id,
            description = description,
            tie = tie
        ))
    }
}
