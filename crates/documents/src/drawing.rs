//! What Word, Excel and PowerPoint draw alike: shapes with text, pictures, charts, SmartArt and
//! embedded files.

use std::collections::{HashMap, HashSet};

use ooxml::{Element, Node, Package, Relationship, parse};

use crate::markup::{self, MERGED, Marks, Position, Runs};
use crate::{Error, chart, equation, format, numbering, symbols};

/// One part of an Office file, with its ties to others.
pub(crate) struct Part<'p> {
    pub package: &'p Package<'p>,
    pub ties: Vec<Relationship>,
    places: HashMap<String, usize>,
    /// How many documents this one is embedded in.
    nesting: usize,
}

impl<'p> Part<'p> {
    pub fn new(package: &'p Package<'p>, name: &str, nesting: usize) -> Result<Self, Error> {
        let ties = package.relationships(name)?;
        let places = ties.iter().enumerate().map(|(place, tie)| (tie.id.clone(), place)).collect();
        Ok(Self { package, ties, places, nesting })
    }

    /// Another part of the same file.
    pub fn open(&self, name: &str) -> Result<Self, Error> {
        Self::new(self.package, name, self.nesting)
    }

    /// What `node` refers to.
    pub fn tied<'a>(&self, node: Node<'a, 'a>) -> Option<&Relationship> {
        let id = node.attribute("dm").or(node.relationship())?;
        Some(&self.ties[*self.places.get(id)?])
    }

    /// The parts that this one is tied to as their `kind`.
    pub fn related(&self, kind: &'static str) -> impl Iterator<Item = &str> {
        let ties = self.ties.iter().filter(move |tie| tie.kind == kind && self.package.has(&tie.target));
        ties.map(|tie| tie.target.as_str())
    }

    /// What `read` makes of the root element of the part `name`.
    pub fn read<T>(&self, name: &str, read: impl for<'a> FnOnce(Node<'a, 'a>) -> T) -> Result<T, Error> {
        Ok(read(parse(&self.package.text(name)?)?.root_element()))
    }

    /// The text or the marker for `node`, if that is an object whose content lies in another part.
    pub fn object<'a>(&self, node: Node<'a, 'a>) -> Option<String> {
        let member =
            |node: Node<'a, 'a>| Some(self.tied(node).filter(|tie| !tie.is_external)?.target.as_str());
        let own_part = |label: &str, read: &dyn for<'b> Fn(Node<'b, 'b>) -> String| {
            let text = member(node).and_then(|part| self.read(part, read).ok());
            text.unwrap_or_else(|| format!("[{label}: it cannot be read]"))
        };
        Some(match node.name() {
            "pic" if !node.all("videoFile").is_empty() => "[Video]".into(),
            "pic" if !node.all("audioFile").is_empty() => "[Sound]".into(),
            "pic" => {
                let frame = node.ancestors().find_map(|frame| frame.at(&["docPr"]));
                let description =
                    node.all("cNvPr").into_iter().chain(frame).find_map(|about| about.attribute("descr"));
                markup::picture(
                    node.all("blip").into_iter().find_map(member),
                    description.unwrap_or_default(),
                )
            }
            "imagedata" => markup::picture(member(node), ""),
            "contentPart" => "[Handwriting]".into(),
            "model3d" => "[3D model]".into(),
            "chart" => format!("\n{}", own_part("Chart", &|root| chart::text(root))),
            "relIds" => own_part("SmartArt", &|root| self.smart_art(root)),
            "oleObj" | "OLEObject" | "oleObject" | "altChunk" => match self.tied(node) {
                Some(tie) if tie.is_external => markup::marker("Linked file, not read", &tie.target),
                Some(tie) => self.embedded(&tie.target),
                None => "[Embedded: it cannot be read]".into(),
            },
            _ => return None,
        })
    }

    pub fn embedded(&self, part: &str) -> String {
        let bytes = self.package.read_bytes(part).unwrap_or_default();
        format::embedded(&bytes, markup::file_name(part), self.nesting)
    }

    /// The diagram's points as an outline, since the place of a name in an organisation chart is its meaning.
    fn smart_art<'a>(&self, root: Node<'a, 'a>) -> String {
        let points = root.all("pt");
        let texts: HashMap<_, _> =
            points.iter().map(|point| (point.attribute("modelId"), self.paragraphs(*point))).collect();
        let mut links = root.all("cxn");
        links.retain(|link| matches!(link.attribute("type"), None | Some("parOf")));
        links.sort_by_key(|link| link.attribute("srcOrd").and_then(|order| order.parse::<u32>().ok()));
        let mut children: HashMap<_, Vec<_>> = HashMap::new();
        for link in links {
            children.entry(link.attribute("srcId")).or_default().push(link.attribute("destId"));
        }
        // The root comes off the stack first, and after its tree whatever hangs on nothing.
        let is_root = |point: &&Node| point.attribute("type") == Some("doc");
        let starts = points.iter().rev().chain(points.iter().filter(is_root));
        let mut stack: Vec<_> = starts.map(|point| (point.attribute("modelId"), 0)).collect();
        let (mut outline, mut seen) = (String::new(), HashSet::new());
        while let Some((id, mut depth)) = stack.pop() {
            if !seen.insert(id) {
                continue;
            }
            if let Some(text) = texts.get(&id).filter(|text| !text.is_empty()) {
                outline += &format!("\n{}- {}", "  ".repeat(depth), text.trim().replace('\n', " "));
                depth += 1;
            }
            stack.extend(children.get(&id).into_iter().flatten().rev().map(|child| (*child, depth)));
        }
        format!("[SmartArt:{outline}]")
    }

    /// Everything that is drawn below `parent`, each on lines of its own.
    pub fn shapes<'a>(&self, parent: Node<'a, 'a>) -> String {
        let mut text = String::new();
        for node in parent.children() {
            let placeholder = node.at(&["nvSpPr", "nvPr", "ph"]).and_then(|ph| ph.attribute("type"));
            let mut shape = match (node.name(), placeholder) {
                ("Fallback" | "extLst" | "timing", _) | (_, Some("sldNum")) => continue,
                (_, Some("title" | "ctrTitle")) => {
                    markup::paragraph(self.paragraphs(node).replace('\n', " ").trim(), Some(3), None, 0)
                }
                ("txBody", _) => self.paragraphs(node),
                ("tbl", _) => self.table(node),
                _ => self.object(node).unwrap_or_else(|| self.shapes(node)),
            };
            let about = node.first_element_child().and_then(|properties| properties.at(&["cNvPr"]));
            if about.is_some_and(|about| is_set(about, "hidden")) {
                shape = markup::marker("hidden", &shape);
            }
            text += &markup::paragraph(shape.trim_start_matches('\n'), None, None, 0);
        }
        text
    }

    fn table<'a>(&self, table: Node<'a, 'a>) -> String {
        let cell = |cell: Node<'a, 'a>| {
            if is_set(cell, "hMerge") || is_set(cell, "vMerge") {
                MERGED.into()
            } else {
                self.paragraphs(cell)
            }
        };
        let row = |row: Node<'a, 'a>| row.all("tc").into_iter().map(cell).collect();
        markup::table(&table.all("tr").into_iter().map(row).collect::<Vec<_>>())
    }

    pub fn paragraphs<'a>(&self, parent: Node<'a, 'a>) -> String {
        let (mut text, mut counts) = (String::new(), [None; numbering::LEVELS]);
        for paragraph in parent.all("p") {
            let mut runs = Runs::default();
            self.runs(paragraph, &mut runs);
            let line = runs.text();
            if line.trim().is_empty() {
                continue;
            }
            let depth = paragraph.at(&["pPr"]).and_then(|format| format.attribute("lvl")?.parse().ok());
            let depth = depth.unwrap_or(0).min(numbering::LEVELS - 1);
            let scheme = paragraph.at(&["pPr", "buAutoNum"]);
            counts[depth + 1..].fill(None);
            counts[depth] = scheme.map(|scheme| {
                let start = scheme.attribute("startAt").and_then(|start| start.parse::<u16>().ok());
                counts[depth].map_or(start.unwrap_or(1).into(), |count: u32| count + 1)
            });
            let label =
                scheme.zip(counts[depth]).map(|(scheme, count)| numbering::slide_label(scheme, count));
            text += &format!("{}{}{line}\n", "  ".repeat(depth), label.unwrap_or_default());
        }
        text
    }

    fn runs<'a>(&self, parent: Node<'a, 'a>, runs: &mut Runs) {
        for node in parent.children() {
            match node.name() {
                "br" => runs.push(&Marks::default(), "\n"),
                "oMath" => runs.push(&Marks::default(), &equation::text(node)),
                "r" | "fld" => self.run(node, runs),
                "Fallback" => {}
                _ => self.runs(node, runs),
            }
        }
    }

    fn run<'a>(&self, run: Node<'a, 'a>, runs: &mut Runs) {
        let style = |name: &str| run.at(&["rPr"])?.attribute(name);
        let marks = Marks {
            is_struck: matches!(style("strike"), Some("sngStrike" | "dblStrike")),
            position: match style("baseline").map(|shift| shift.trim_end_matches('%').parse::<f64>()) {
                Some(Ok(shift)) if shift > 0.0 => Position::Raised,
                Some(Ok(shift)) if shift < 0.0 => Position::Lowered,
                _ => Position::Normal,
            },
            ..Marks::default()
        };
        let font = |kind: &str| run.at(&["rPr", kind]).and_then(|font| font.attribute("typeface"));
        let text = run.at(&["t"]).and_then(|text| text.text()).unwrap_or_default();
        let mut text = symbols::shown(font("latin").unwrap_or_default(), text);
        // The font for signs draws only those in the private area.
        if let Some(font) = font("sym") {
            let sign = |letter: char| symbols::to_unicode(font, letter).filter(|_| letter >= '\u{f000}');
            text = text.chars().map(|letter| sign(letter).unwrap_or(letter)).collect();
        }
        match run.at(&["rPr", "hlinkClick"]).and_then(|link| self.tied(link)).filter(|tie| tie.is_external) {
            Some(tie) => {
                let mut inner = Runs::default();
                inner.push(&marks, &text);
                runs.push_link(&marks, inner, &tie.target);
            }
            None => runs.push(&marks, &text),
        }
    }
}

/// Whether `node` has the attribute `flag`, and that is true.
pub(crate) fn is_set(node: Node, flag: &str) -> bool {
    matches!(node.attribute(flag), Some("1" | "true"))
}
