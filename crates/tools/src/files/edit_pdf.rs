//! `edit_pdf`.

use std::collections::BTreeMap;
use std::io;

use catalogue::t;
use folder::Target;
use gate::{BadCall, Output, Proposal};
use pdf_pages::{FieldValue, LeftOut, Report, Request};
use policy::{Change, Effect};
use protocol::{Preview, visible_line};
use serde::Deserialize;
use serde_json::json;

use super::FileCall;
use super::planner::{Planner, failure, hard_links, on_disk};
use super::write::Destination;
use crate::tool::Running;
use crate::{Spec, Work};

const MOST_PARTS: usize = 1000;
/// What stands for a file's number in the path of a split.
const NUMBER: &str = "{n}";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EditPdf {
    path: String,
    parts: Option<Vec<Part>>,
    split: Option<usize>,
    fields: Option<BTreeMap<String, FieldValue>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    path: Option<String>,
    pages: Option<String>,
    rotate: Option<i64>,
}

/// A file that is made, and where it goes.
struct Made {
    destination: Destination,
    bytes: Vec<u8>,
    /// The place among the sources of the file that it takes the place of.
    source: Option<usize>,
}

impl FileCall for EditPdf {
    const TOOL: &'static str = "edit_pdf";

    fn spec() -> Spec {
        let (text, number) = (json!({ "type": "string" }), json!({ "type": "integer" }));
        let part =
            json!({ "type": "object", "properties": { "path": text, "pages": text, "rotate": number } });
        Spec::new(
            Self::TOOL,
            "Make path of parts of PDFs (default: itself; pages \"3,1-2,7-\"), or fill form fields by name. split: pages per file, {n} in path.",
            json!({ "path": text, "parts": { "type": "array", "items": part }, "split": number, "fields": { "type": "object" } }),
            &["path"],
        )
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let (mut parts, fields) = (self.parts.unwrap_or_default(), self.fields.unwrap_or_default());
        let split = self.split.filter(|pages| *pages > 0);
        if !self.path.to_lowercase().ends_with(".pdf") || split.is_some() != self.path.contains(NUMBER) {
            return Err(BadCall("path must end in .pdf, and hold {n} just if split is given.".into()));
        }
        if parts.len() > MOST_PARTS || (parts.is_empty() && fields.is_empty()) {
            return Err(BadCall(format!("Give fields, or from 1 to {MOST_PARTS} parts.")));
        }
        if parts.is_empty() {
            parts.push(Part::default());
        }
        let (mut sources, mut request) = (Vec::<Target>::new(), Request { parts: Vec::new(), split, fields });
        for Part { path, pages, rotate } in parts {
            let source =
                planner.resolve(path.as_ref().filter(|path| !path.is_empty()).unwrap_or(&self.path))?;
            let file =
                sources.iter().position(|known| known.path() == source.path()).unwrap_or(sources.len());
            if file == sources.len() {
                sources.push(source);
            }
            request.parts.push(pdf_pages::Part {
                file,
                pages: pages.filter(|pages| !pages.is_empty()),
                rotate: rotate.unwrap_or(0),
            });
        }
        let named = Destination::new(planner, &self.path)?;
        let is_in_place = sources.iter().any(|source| source.path() == named.target().path());
        let title = if is_in_place {
            t!("file-edit", path = named.path())
        } else {
            t!("pdf-make", path = named.path())
        };
        let reads: Vec<Effect> = sources.iter().flat_map(|source| planner.reading(source, false)).collect();
        let change =
            if is_in_place { planner.changing(named.target(), Change::Edit, false) } else { named.effects() };
        if let Some(refusal) = planner.refusal(&title, [reads.clone(), change].concat()) {
            return Ok(refusal);
        }
        let parts = parts_table(planner, &sources, &request, is_in_place);
        let (report, files) = match make(planner, &sources, named.target(), request) {
            Ok(made) => made,
            Err(why) => return Ok(failure(title, reads, why)),
        };

        let (digits, mut made, mut effects) = (files.len().to_string().len(), Vec::new(), reads.clone());
        for (number, bytes) in (1..).zip(files) {
            let destination =
                Destination::new(planner, &self.path.replace(NUMBER, &format!("{number:0digits$}")))?;
            let source = sources.iter().position(|source| source.path() == destination.target().path());
            let file = Made { destination, bytes, source };
            effects.extend(file.effects(planner, &report));
            made.push(file);
        }
        if let Some(refusal) = planner.refusal(&title, effects.clone()) {
            return Ok(refusal);
        }
        if let Some(why) = made.iter().find_map(|file| file.check(planner).err()) {
            let looks = made.iter().flat_map(|file| planner.reading(file.destination.target(), false));
            return Ok(failure(title, reads.into_iter().chain(looks).collect(), why));
        }
        let preview = parts.into_iter().chain(preview(&made, &report)).collect();
        let (done, planner) = (result(&made, &report), planner.clone());
        let work = on_disk(move |running| {
            for (count, file) in made.iter().enumerate() {
                if let Err(why) = file.write(&planner, running) {
                    return Output::failed(format!("{why}. Files written before it: {count}."));
                }
            }
            done
        });
        Ok(Proposal::new(title, effects, preview, work))
    }
}

fn make(
    planner: &Planner,
    sources: &[Target],
    named: &Target,
    request: Request,
) -> Result<(Report, Vec<Vec<u8>>), String> {
    if sources.iter().map(Target::size).sum::<u64>() > documents::LARGEST_FILE {
        return Err(planner.cannot(
            "write",
            named,
            io::Error::other("the PDFs may have at most 256 MiB together"),
        ));
    }
    let read = |source: &Target| {
        source.read(documents::LARGEST_FILE).map_err(|why| planner.cannot("read", source, why))
    };
    let files: Vec<Vec<u8>> = sources.iter().map(read).collect::<Result<_, _>>()?;
    let files: Vec<&[u8]> = files.iter().map(Vec::as_slice).collect();
    authoring::edit_pages(&files, request)
        .map_err(|why| planner.cannot("write", named, io::Error::other(why)))
}

impl Made {
    fn effects(&self, planner: &Planner, report: &Report) -> Vec<Effect> {
        let target = self.destination.target();
        let mut effects = if self.source.is_some() {
            planner.changing(target, Change::Edit, false)
        } else {
            self.destination.effects()
        };
        // A copy leaves a signed file as it is, but it would get around a protection.
        let breaks_signature = self.source.is_some_and(|source| report.sources[source].is_signed);
        if breaks_signature || report.sources.iter().any(|source| source.is_protected) {
            effects.extend(planner.changing(target, Change::Unseal, false));
        }
        effects
    }

    fn check(&self, planner: &Planner) -> Result<(), String> {
        let target = self.destination.target();
        match self.source {
            Some(_) => target.check_writable().map_err(|why| planner.cannot("edit", target, why)),
            None => self.destination.check(),
        }
    }

    fn write(&self, planner: &Planner, running: &Running) -> Result<(), String> {
        let target = self.destination.target();
        match self.source {
            Some(_) => running
                .writable(target)
                .and_then(|file| file.write(&self.bytes))
                .map_err(|why| planner.cannot("edit", target, why)),
            None => self.destination.write(running, &self.bytes),
        }
    }
}

fn parts_table(
    planner: &Planner,
    sources: &[Target],
    request: &Request,
    is_in_place: bool,
) -> Option<Preview> {
    if let [only] = request.parts.as_slice()
        && only.pages.is_none()
        && only.rotate == 0
    {
        let text = t!("pdf-from", path = planner.show(sources[0].path()));
        return (!is_in_place).then_some(Preview::Fact { text });
    }
    let row = |part: &pdf_pages::Part| {
        let pages =
            part.pages.as_ref().map_or_else(|| t!("pdf-all-pages"), |pages| visible_line(pages).into_owned());
        let turn =
            if part.rotate == 0 { String::new() } else { format!("{}°", part.rotate.rem_euclid(360)) };
        vec![planner.show(sources[part.file].path()), pages, turn]
    };
    let columns = vec![t!("pdf-source"), t!("pdf-pages"), t!("pdf-turned")];
    Some(Preview::Table { columns, rows: request.parts.iter().map(row).collect() })
}

fn preview(made: &[Made], report: &Report) -> Vec<Preview> {
    let (mut preview, mut facts) = (Vec::new(), Vec::new());
    if !report.fields.is_empty() {
        let rows = report
            .fields
            .iter()
            .map(|field| field.iter().map(|text| visible_line(text).into_owned()).collect());
        preview.push(Preview::Table {
            columns: vec![t!("pdf-field"), t!("sheet-before"), t!("sheet-after")],
            rows: rows.collect(),
        });
    }
    for (file, pages) in made.iter().zip(&report.pages) {
        preview
            .push(Preview::Fact { text: t!("pdf-result", path = file.destination.path(), count = *pages) });
        match file.source.map(|source| report.sources[source].unused_pages) {
            Some(0) => {}
            Some(count) => facts.push(t!("pdf-pages-removed", count = count)),
            None => preview.extend(file.destination.preview()),
        }
        preview.extend(hard_links(file.destination.target()));
    }
    for what in &report.left_out {
        facts.push(match what {
            LeftOut::Attachments => t!("pdf-without-attachments"),
            LeftOut::Tags => t!("pdf-without-tags"),
            LeftOut::PageLabels => t!("pdf-without-labels"),
        });
    }
    if report.sources.iter().any(|source| source.is_signed) {
        facts.push(t!("pdf-signed"));
    }
    if report.sources.iter().any(|source| source.is_protected) {
        facts.push(t!("pdf-protected"));
    }
    preview.extend(facts.into_iter().map(|text| Preview::Fact { text }));
    preview
}

fn result(made: &[Made], report: &Report) -> Output {
    let pages: usize = report.pages.iter().sum();
    let mut sentences = vec![match made {
        [first, .., last] => format!(
            "Wrote {} files, {} to {}.",
            made.len(),
            first.destination.path(),
            last.destination.path()
        ),
        _ => format!("Wrote {}.", made[0].destination.path()),
    }];
    sentences.push(format!("Pages: {pages}."));
    if !report.fields.is_empty() {
        sentences.push(format!("Fields changed: {}.", report.fields.len()));
    }
    for source in
        made.iter().filter_map(|file| file.source).filter(|source| report.sources[*source].unused_pages > 0)
    {
        sentences
            .push(format!("Pages removed, as no part names them: {}.", report.sources[source].unused_pages));
    }
    for what in &report.left_out {
        sentences.push(match what {
            LeftOut::Attachments => "Attached files did not come along.".into(),
            LeftOut::Tags => "The tags for screen readers did not come along.".into(),
            LeftOut::PageLabels => "Page labels did not come along.".into(),
        });
    }
    if report.sources.iter().any(|source| source.is_signed) {
        sentences.push("A digital signature does not hold for the result.".into());
    }
    sentences.extend(report.notes.iter().cloned());
    Output::done(sentences.join(" ")).noted(t!("pdf-note", count = pages))
}
