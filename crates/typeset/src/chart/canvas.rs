//! The few strokes that charts are made of.

use ooxml::Element;

use crate::Node;
use crate::assets::Assets;
use crate::fonts::Typeface;
use crate::model::{Align, Border, Color, Outline, Shape, Sides, Style};
use crate::shapes::Transform;
use crate::values::length;

pub(super) const GREY: Color = [217; 3];
/// Text is not measured before its fonts are chosen. Few letters are wider than this share of their size.
const LETTER_WIDTH: f32 = 0.6;
const TITLE_SCALE: f32 = 1.4;

pub(super) struct Canvas<'a, 'p> {
    assets: &'a mut Assets<'p>,
    style: Style,
    pub shapes: Vec<Shape>,
}

impl<'a, 'p> Canvas<'a, 'p> {
    /// A canvas with the ground of the chart whose part is `root`.
    pub fn new(root: Node, assets: &'a mut Assets<'p>, frame: &Shape) -> Self {
        let stated = |path: &[&str]| assets.fill(root.at(path)?);
        let border = stated(&["spPr", "ln"]).flatten().map(|color| Border { width: 0.75, color, space: 0.0 });
        let usual_ground = assets.colors.get("bg1").copied().unwrap_or([255; 3]);
        let ground = Shape { fill: stated(&["spPr"]).unwrap_or(Some(usual_ground)), border, ..frame.clone() };
        let text = root.all("defRPr");
        let color = text.iter().find_map(|own| assets.fill(*own)?).or(assets.colors.get("tx1").copied());
        let sizes = text.iter().filter_map(|own| length(own.attribute("sz")?, 100.0));
        let size = sizes.reduce(f32::min).unwrap_or(frame.height / 24.0).clamp(7.0, 12.0);
        let typeface = Typeface { family: "Calibri".into(), ..Typeface::default() };
        let style = Style { typeface, size, color: color.unwrap_or([64; 3]), ..Style::default() };
        Self { assets, style, shapes: vec![ground] }
    }

    pub fn line_height(&self) -> f32 {
        self.style.size * 1.3
    }

    pub fn width_of(&self, text: &str) -> f32 {
        let letters: f32 = text.chars().map(|letter| if letter >= '\u{2e80}' { 2.0 } else { 1.0 }).sum();
        letters * self.style.size * LETTER_WIDTH
    }

    /// Writes as many lines of `text` as `area` holds, which is x, y, width and height.
    pub fn text(&mut self, text: &str, area: [f32; 4], align: Align) {
        if !text.is_empty() {
            let most_lines = Some((area[3] / self.line_height()).round().max(1.0) as usize);
            let blocks = vec![self.assets.line(text, &self.style, align)];
            self.shapes.push(Shape { blocks, most_lines, ..Transform::NONE.shape(area) });
        }
    }

    /// Writes one line around this point.
    pub fn caption(&mut self, text: &str, [x, y]: [f32; 2]) {
        let (width, height) = (self.width_of(text) + self.style.size, self.line_height());
        self.text(text, [x - width / 2.0, y - height / 2.0, width, height], Align::Center);
    }

    /// Writes the title at the top of `room`, and returns the height that it takes.
    pub fn title(&mut self, title: &str, room: Sides<f32>) -> f32 {
        let (width, size) = (room.right - room.left, self.style.size);
        self.style.size *= TITLE_SCALE;
        let height = (self.width_of(title) / width).ceil().clamp(0.0, 3.0) * self.line_height();
        self.text(title, [room.left, room.top, width, height], Align::Center);
        self.style.size = size;
        height + self.line_height() / 2.0
    }

    pub fn fill(&mut self, outline: Outline, area: [f32; 4], color: Color) {
        self.shapes.push(Shape { outline, fill: Some(color), ..Transform::NONE.shape(area) });
    }

    pub fn polygon(&mut self, corners: Vec<[f32; 2]>, color: Color) {
        self.fill(Outline::Path(corners.into()), [0.0, 0.0, 1.0, 1.0], color);
    }

    pub fn line(&mut self, points: Vec<[f32; 2]>, width: f32, color: Color) {
        let (outline, border) = (Outline::Path(points.into()), Some(Border { width, color, space: 0.0 }));
        self.shapes.push(Shape { outline, border, ..Transform::NONE.shape([0.0, 0.0, 1.0, 1.0]) });
    }
}
