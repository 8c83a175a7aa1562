//! The shapes of a new slide.

use ooxml::{Package, escape};

use super::fit::{Content, Slide, table_size};
use crate::compose::Pictures;
use crate::compose::markdown::{Align, Role, Span, Table, plain};
use crate::deck::{Area, Layout, TABLE_STYLE};
use crate::{Error, relationship_type};

const RECTANGLE: &str = r#"<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>"#;
const NUMBER: &str =
    r#"<a:p><a:fld id="{5C1B7A52-3E0D-4B8F-9A41-7D2E6F0C8B13}" type="slidenum"><a:t>‹#›</a:t></a:fld></a:p>"#;

pub(super) struct Writer<'w, 'p, 'f> {
    pub package: &'w mut Package<'p>,
    pub pictures: &'w mut Pictures<'f>,
    pub part: &'w str,
    pub layout: &'w Layout,
    /// How many ids are given out.
    pub shapes: usize,
}

fn transform(prefix: &str, area: Area) -> String {
    let Area { x, y, width, height } = area;
    format!(
        r#"<{prefix}:xfrm><a:off x="{x:.0}" y="{y:.0}"/><a:ext cx="{width:.0}" cy="{height:.0}"/></{prefix}:xfrm>"#
    )
}

fn alignment(align: Align, spans: &[Span]) -> &'static str {
    match align {
        Align::Center => r#" algn="ctr""#,
        Align::Right => r#" algn="r""#,
        Align::Left
            if unicode_bidi::get_base_direction(plain(spans).as_str()) == unicode_bidi::Direction::Rtl =>
        {
            r#" algn="r" rtl="1""#
        }
        Align::Left => "",
    }
}

impl Writer<'_, '_, '_> {
    pub fn slide(&mut self, title: &[Span], slide: &Slide) -> Result<String, Error> {
        let (layout, mut xml) = (self.layout, String::new());
        if !title.is_empty() {
            let size = layout.title.is_none().then_some(layout.text_size * 1.5);
            let text =
                format!("<a:p><a:pPr{}/>{}</a:p>", alignment(Align::Left, title), self.runs(title, size)?);
            xml += &self.text_shape("Title", layout.title.as_deref(), size.map(|_| layout.title_area), &text);
        }
        let mut placeholder = layout.body.as_deref();
        for (area, content) in &slide.contents {
            xml += &match content {
                Content::Text(paragraphs) => {
                    let placeholder = placeholder.take();
                    let text = self.paragraphs(paragraphs, placeholder.is_some(), slide.scale)?;
                    let fills_it =
                        placeholder.is_some() && slide.contents.len() == 1 && slide.pictures.is_empty();
                    self.text_shape("Text", placeholder, (!fills_it).then_some(*area), &text)
                }
                Content::Table(table, widths, heights) => {
                    self.table(table, *area, widths, heights, slide.scale)?
                }
            };
        }
        for (area, picture) in &slide.pictures {
            xml += &self.picture(picture, *area, slide.contents.is_empty())?;
        }
        if let Some(number) = layout.number.as_deref().filter(|_| layout.kind != "title") {
            xml += &self.text_shape("Slide Number", Some(number), None, NUMBER);
        }
        Ok(xml)
    }

    fn name(&mut self, name: &str, description: &str) -> String {
        self.shapes += 1;
        let description = if description.is_empty() {
            String::new()
        } else {
            format!(r#" descr="{}""#, escape(description))
        };
        format!(r#"<p:cNvPr id="{0}" name="{name} {0}"{description}/>"#, self.shapes)
    }

    /// A placeholder, or else a text box.
    fn text_shape(
        &mut self,
        name: &str,
        placeholder: Option<&str>,
        area: Option<Area>,
        paragraphs: &str,
    ) -> String {
        let (kind, outline, body) = match placeholder {
            Some(reference) => (format!("<p:cNvSpPr/><p:nvPr><p:ph{reference}/></p:nvPr>"), "", ""),
            None => (r#"<p:cNvSpPr txBox="1"/><p:nvPr/>"#.into(), RECTANGLE, r#" wrap="square" lIns="0""#),
        };
        let (name, place) = (self.name(name, ""), area.map(|area| transform("a", area)).unwrap_or_default());
        format!(
            "<p:sp><p:nvSpPr>{name}{kind}</p:nvSpPr><p:spPr>{place}{outline}</p:spPr><p:txBody><a:bodyPr{body}/>{paragraphs}</p:txBody></p:sp>"
        )
    }

    /// In a placeholder, text inherits its size and bullets.
    fn paragraphs(
        &mut self,
        paragraphs: &[(Role, u64, Vec<Span>)],
        inherits: bool,
        scale: f64,
    ) -> Result<String, Error> {
        let indent = (self.layout.text_size * scale * 1.3 * 12_700.0) as usize;
        let (mut xml, mut starts) = (String::new(), std::collections::HashMap::new());
        for (role, number, spans) in paragraphs {
            let hanging = |depth: usize| {
                format!(r#" marL="{}" lvl="{depth}" indent="-{indent}""#, indent * (depth + 1))
            };
            let (place, bullet) = match role {
                Role::Item(list) if list.first_number.is_some() => {
                    let start = starts.entry(list.id).or_insert(*number.clamp(&1, &32_767));
                    (
                        hanging(list.depth),
                        format!(
                            r#"<a:buFont typeface="+mj-lt"/><a:buAutoNum type="arabicPeriod" startAt="{start}"/>"#
                        ),
                    )
                }
                Role::Item(list) if inherits => (format!(r#" lvl="{}""#, list.depth), String::new()),
                Role::Item(list) => (hanging(list.depth), r#"<a:buChar char="•"/>"#.into()),
                Role::InItem(list) => {
                    (format!(r#" marL="{}" indent="0""#, indent * (list.depth + 1)), "<a:buNone/>".into())
                }
                _ => (r#" marL="0" indent="0""#.into(), "<a:buNone/>".into()),
            };
            let styled = |span: &Span| Span {
                bold: span.bold || matches!(role, Role::Heading(_)),
                italic: span.italic || *role == Role::Quote,
                code: span.code || *role == Role::Code,
                ..span.clone()
            };
            let scale = scale * if *role == Role::Code { 0.7 } else { 1.0 };
            let size = (scale < 1.0 || !inherits).then_some(self.layout.text_size * scale);
            let align = alignment(if let Role::Body(align) = role { *align } else { Align::Left }, spans);
            let runs = self.runs(&Vec::from_iter(spans.iter().map(styled)), size)?;
            xml += &format!("<a:p><a:pPr{place}{align}>{bullet}</a:pPr>{runs}</a:p>");
        }
        Ok(xml)
    }

    fn runs(&mut self, spans: &[Span], size: Option<f64>) -> Result<String, Error> {
        let mut xml = String::new();
        for span in spans {
            let mut format = size.map(|size| format!(r#" sz="{:.0}00""#, size.round())).unwrap_or_default();
            for (is_on, attribute) in [
                (span.bold, r#" b="1""#),
                (span.italic, r#" i="1""#),
                (span.struck, r#" strike="sngStrike""#),
            ] {
                format += if is_on { attribute } else { "" };
            }
            let mut children = if span.code { r#"<a:latin typeface="Courier New"/>"# } else { "" }.to_owned();
            if let Some(address) = &span.link {
                let id = self.package.add_external(self.part, &relationship_type("hyperlink"), address)?;
                children += &format!(r#"<a:hlinkClick r:id="{id}"/>"#);
            }
            let run = |line: &str| {
                format!("<a:r><a:rPr{format}>{children}</a:rPr><a:t>{}</a:t></a:r>", escape(line))
            };
            xml += &Vec::from_iter(span.text.split('\n').map(run))
                .join(&format!("<a:br><a:rPr{format}/></a:br>"));
        }
        Ok(xml)
    }

    fn table(
        &mut self,
        table: &Table,
        area: Area,
        widths: &[f64],
        heights: &[f64],
        scale: f64,
    ) -> Result<String, Error> {
        let size = table_size(self.layout, scale).round();
        let mut xml = format!(
            r#"<p:graphicFrame><p:nvGraphicFramePr>{}<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>{}<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl><a:tblPr firstRow="{}" bandRow="1"><a:tableStyleId>{TABLE_STYLE}</a:tableStyleId></a:tblPr><a:tblGrid>"#,
            self.name("Table", ""),
            transform("p", area),
            u8::from(table.has_header)
        );
        xml.extend(widths.iter().map(|width| format!(r#"<a:gridCol w="{width:.0}"/>"#)));
        xml += "</a:tblGrid>";
        for (row, height) in table.rows.iter().zip(heights) {
            xml += &format!(r#"<a:tr h="{height:.0}">"#);
            for (cell, align) in row.iter().zip(&table.aligns) {
                xml += &format!(
                    r#"<a:tc><a:txBody><a:bodyPr/><a:p><a:pPr{}/>{}<a:endParaRPr sz="{size:.0}00"/></a:p></a:txBody><a:tcPr anchor="ctr"/></a:tc>"#,
                    alignment(*align, cell),
                    self.runs(cell, Some(size))?
                );
            }
            xml += "</a:tr>";
        }
        Ok(xml + "</a:tbl></a:graphicData></a:graphic></p:graphicFrame>")
    }

    /// Beside text it starts at the top, as the text does.
    fn picture(&mut self, span: &Span, room: Area, is_alone: bool) -> Result<String, Error> {
        let address = span.picture.as_deref().unwrap_or_default();
        let placed = self.pictures.place(
            self.package,
            self.part,
            address,
            (room.width.max(1.0), room.height.max(1.0)),
            2.0,
        )?;
        let (width, height) = (placed.width as f64, placed.height as f64);
        let area = Area {
            x: room.x + (room.width - width) / 2.0,
            y: room.y + if is_alone { (room.height - height) / 2.0 } else { 0.0 },
            width,
            height,
        };
        Ok(format!(
            r#"<p:pic><p:nvPicPr>{}<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr><p:blipFill><a:blip r:embed="{}"/><a:stretch><a:fillRect/></a:stretch></p:blipFill><p:spPr>{}{RECTANGLE}</p:spPr></p:pic>"#,
            self.name("Picture", &span.text),
            placed.relationship,
            transform("a", area)
        ))
    }
}
