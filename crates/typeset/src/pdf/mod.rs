//! Pages as a PDF file.

mod fonts;
mod pictures;

use std::collections::BTreeMap;

use pdf_writer::types::{ActionType, AnnotationType, TextRenderingMode};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use self::fonts::UsedFont;
use crate::fonts::Fonts;
use crate::layout::{Kind, Mark, Page, Text};
use crate::model::{Color, Outline};

/// How far from its ends the handles of a quarter circle lie, as a share of the radius.
const KAPPA: f32 = 0.552_285;

struct Writer {
    pdf: Pdf,
    next: Ref,
}

impl Writer {
    fn id(&mut self) -> Ref {
        self.next.bump()
    }

    fn stream(&mut self, bytes: &[u8]) -> Ref {
        let id = self.id();
        self.pdf.stream(id, &deflate(bytes)).filter(Filter::FlateDecode);
        id
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

struct Bookmark<'a> {
    level: usize,
    title: &'a str,
    page: Ref,
    top: f32,
}

pub(crate) fn write(pages: &[Page], fonts: &Fonts, pictures: &[Vec<u8>]) -> Result<Vec<u8>, String> {
    let mut out = Writer { pdf: Pdf::new(), next: Ref::new(1) };
    let (catalog, tree, resources) = (out.id(), out.id(), out.id());
    let mut used: BTreeMap<usize, UsedFont> = BTreeMap::new();
    let (mut page_ids, mut bookmarks) = (Vec::new(), Vec::new());
    for page in pages {
        let (id, mut content, mut links) = (out.id(), Content::new(), Vec::new());
        for mark in &page.marks {
            let (x, y) = (mark.x, page.height - mark.y);
            match &mark.kind {
                Kind::Text(text) => {
                    let face = text.shaped.face;
                    let font = used.entry(face).or_insert_with(|| UsedFont::new(&fonts.faces[face]));
                    draw_text(&mut content, text, font, x, y);
                }
                Kind::Link { address, width, height } => {
                    let link = out.id();
                    let mut annotation = out.pdf.annotation(link);
                    annotation.subtype(AnnotationType::Link).rect(Rect::new(x, y - height, x + width, y));
                    annotation.border(0.0, 0.0, 0.0, None);
                    annotation.action().action_type(ActionType::Uri).uri(Str(address.as_bytes()));
                    links.push(link);
                }
                Kind::Bookmark { level, title } if !title.trim().is_empty() => {
                    bookmarks.push(Bookmark { level: *level, title, page: id, top: y });
                }
                _ => draw_graphic(&mut content, mark, x, y),
            }
        }
        let content = out.stream(&content.finish());
        let mut entry = out.pdf.page(id);
        entry.parent(tree).media_box(Rect::new(0.0, 0.0, page.width, page.height)).contents(content);
        entry.annotations(links).pair(Name(b"Resources"), resources);
        page_ids.push(id);
    }
    out.pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);

    let mut named = [Vec::new(), Vec::new()];
    for (face, font) in used {
        named[0].push((format!("F{face}"), font.write(&mut out)?));
    }
    for (index, picture) in pictures.iter().enumerate() {
        let id = pictures::write(&mut out, picture)
            .map_err(|_| format!("its picture {} is damaged", index + 1))?;
        named[1].push((format!("P{index}"), id));
    }
    let mut dictionary = out.pdf.indirect(resources).dict();
    for (kind, named) in [&b"Font"[..], b"XObject"].into_iter().zip(&named) {
        dictionary
            .insert(Name(kind))
            .dict()
            .pairs(named.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    }
    dictionary.finish();

    let (outline, info) = (out.id(), out.id());
    let mut root = out.pdf.catalog(catalog);
    root.pages(tree).outlines(outline);
    root.finish();
    let top_level = write_bookmarks(&mut out, &bookmarks, outline);
    let mut root = out.pdf.outline(outline);
    if let (Some(first), Some(last)) = (top_level.first(), top_level.last()) {
        root.first(*first).last(*last).count(top_level.len() as i32);
    }
    root.finish();
    let mut info = out.pdf.document_info(info);
    info.producer(TextStr("Snotra"));
    if let Some(first) = bookmarks.first() {
        info.title(TextStr(first.title));
    }
    info.finish();
    Ok(out.pdf.finish())
}

/// Writes the bookmarks below `parent`, each with the deeper ones that follow it, and returns the outermost.
fn write_bookmarks(out: &mut Writer, mut bookmarks: &[Bookmark], parent: Ref) -> Vec<Ref> {
    let mut families = Vec::new();
    while let Some((first, rest)) = bookmarks.split_first() {
        let children;
        (children, bookmarks) =
            rest.split_at(rest.iter().take_while(|next| next.level > first.level).count());
        families.push((out.id(), first, children));
    }
    for (index, (id, bookmark, children)) in families.iter().enumerate() {
        let children = write_bookmarks(out, children, *id);
        let mut item = out.pdf.outline_item(*id);
        item.title(TextStr(bookmark.title)).parent(parent);
        item.dest().page(bookmark.page).xyz(0.0, bookmark.top, None);
        if let Some(previous) = families.get(index.wrapping_sub(1)) {
            item.prev(previous.0);
        }
        if let Some(next) = families.get(index + 1) {
            item.next(next.0);
        }
        if let (Some(first), Some(last)) = (children.first(), children.last()) {
            item.first(*first).last(*last).count(-(children.len() as i32));
        }
    }
    families.iter().map(|family| family.0).collect()
}

fn shares(color: Color) -> [f32; 3] {
    color.map(|part| f32::from(part) / 255.0)
}

fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn draw_text(content: &mut Content, text: &Text, font: &mut UsedFont, x: f32, y: f32) {
    let glyphs = &text.shaped.glyphs;
    let codes: Vec<(Vec<u8>, bool)> = glyphs.iter().map(|glyph| font.code(glyph)).collect();
    // Where the glyphs do not spell the text, as when a script reorders them, it is given beside them.
    let needs_text = codes.iter().any(|(_, spells)| !spells);
    if needs_text {
        content
            .begin_marked_content_with_properties(Name(b"Span"))
            .properties()
            .actual_text(TextStr(&text.shaped.text));
    }
    let [red, green, blue] = shares(text.color);
    content.set_fill_rgb(red, green, blue);
    if text.fakes_bold {
        content.save_state().set_stroke_rgb(red, green, blue).set_line_width(text.size / 35.0);
        content.set_text_rendering_mode(TextRenderingMode::FillStroke);
    }
    content.begin_text().set_font(Name(format!("F{}", text.shaped.face).as_bytes()), text.size);
    let (slant, mut pen) = (if text.fakes_italic { 0.21 } else { 0.0 }, x);
    let spacing = text.letter_spacing / text.size;
    let mut codes = codes.iter();
    for level in glyphs.chunk_by(|a, b| a.offset == b.offset) {
        let (right, up) = level[0].offset;
        content.set_text_matrix([
            1.0,
            0.0,
            slant,
            1.0,
            rounded(pen + right * text.size),
            rounded(y + up * text.size),
        ]);
        let mut shown = content.show_positioned();
        let (mut items, mut pending) = (shown.items(), Vec::new());
        for (glyph, (code, _)) in level.iter().zip(&mut codes) {
            pending.extend(code);
            let kerning = ((glyph.width - glyph.advance - spacing) * 1000.0).round();
            if kerning != 0.0 {
                items.show(Str(&std::mem::take(&mut pending))).adjust(kerning);
            }
            pen += (glyph.advance + spacing) * text.size;
        }
        items.show(Str(&pending));
    }
    content.end_text();
    if text.fakes_bold {
        content.restore_state();
    }
    if needs_text {
        content.end_marked_content();
    }
}

/// Draws a shape or a picture whose top left corner is at `x` and `y`.
fn draw_graphic(content: &mut Content, mark: &Mark, x: f32, y: f32) {
    match mark.kind {
        Kind::Shape { ref outline, width, height, fill, border } => {
            if let Some([red, green, blue]) = fill.map(shares) {
                content.set_fill_rgb(red, green, blue);
            }
            if let Some(border) = border {
                let [red, green, blue] = shares(border.color);
                content.set_stroke_rgb(red, green, blue).set_line_width(border.width);
            }
            match outline {
                Outline::Rectangle => {
                    content.rect(rounded(x), rounded(y - height), rounded(width), rounded(height))
                }
                Outline::Line => content.move_to(x, y).line_to(x + width, y - height),
                Outline::Path(corners) => path(content, corners, [x, y, width, height]),
                Outline::Ellipse => {
                    ellipse(content, x + width / 2.0, y - height / 2.0, width / 2.0, height / 2.0)
                }
            };
            match (fill, border) {
                (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
                (Some(_), None) => content.fill_nonzero(),
                _ => content.stroke(),
            };
        }
        Kind::Picture { picture, width, height } => {
            let crop = picture.crop;
            let whole_width = width / (1.0 - crop.left - crop.right).max(0.01);
            let whole_height = height / (1.0 - crop.top - crop.bottom).max(0.01);
            let (left, bottom) = (x - crop.left * whole_width, y - height - crop.bottom * whole_height);
            content.save_state().rect(x, y - height, width, height).clip_nonzero().end_path();
            content.transform([whole_width, 0.0, 0.0, whole_height, left, bottom]);
            content.x_object(Name(format!("P{}", picture.index).as_bytes())).restore_state();
        }
        _ => {}
    }
}

fn path<'c>(
    content: &'c mut Content,
    corners: &[[f32; 2]],
    [x, y, width, height]: [f32; 4],
) -> &'c mut Content {
    let mut corners =
        corners.iter().map(|[across, down]| (rounded(x + across * width), rounded(y - down * height)));
    let (x, y) = corners.next().unwrap_or((x, y));
    corners.fold(content.move_to(x, y), |content, (x, y)| content.line_to(x, y))
}

fn ellipse(content: &mut Content, x: f32, y: f32, across: f32, up: f32) -> &mut Content {
    let corners = [(across, 0.0), (0.0, up), (-across, 0.0), (0.0, -up), (across, 0.0)];
    content.move_to(x + across, y);
    for pair in corners.windows(2) {
        let ((a, b), (c, d)) = (pair[0], pair[1]);
        content.cubic_to(
            x + a + KAPPA * c,
            y + b + KAPPA * d,
            x + c + KAPPA * a,
            y + d + KAPPA * b,
            x + c,
            y + d,
        );
    }
    content
}
