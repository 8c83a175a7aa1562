//! `edit_sheet`.

use std::io;

use catalogue::t;
use folder::{Kind, Target};
use gate::{BadCall, Output, Proposal};
use policy::{Change, secrets};
use protocol::{Preview, visible_line};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use workbook::{FileKind, Listing, Report, Request, Seal, Setting};

use super::FileCall;
use super::planner::{Planner, failure, hard_links, on_disk};
use crate::{Spec, Work};

#[derive(Deserialize)]
pub(super) struct EditSheet {
    path: String,
    /// A [`Request`], which rejects what it does not know.
    #[serde(flatten)]
    request: Map<String, Value>,
}

impl FileCall for EditSheet {
    const TOOL: &'static str = "edit_sheet";

    fn spec() -> Spec {
        let (text, object) = (json!({ "type": "string" }), json!({ "type": "object" }));
        Spec::new(
            Self::TOOL,
            "Edit or create an XLSX, and recalculate. Runs in order: delete_rows, insert_rows (\"5:7\"), append (rows, ahead of \
             totals), cells (A1 or A1:C1 to a cell or rows), widths ({A:20}), chart ({type:column|bar|line|pie,data:\"A1:A9,C1:C9\",\
             title}). A cell: number, text, null or {value|formula|date,format,bold}.",
            json!({
                "path": text, "sheet": text, "delete_rows": text, "insert_rows": text,
                "append": { "type": "array", "items": { "type": "array", "items": {} } },
                "cells": object, "widths": object, "chart": object,
            }),
            &["path"],
        )
    }

    fn plan(mut self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        self.request.retain(|_, value| !value.is_null() && value != "");
        let request: Request = serde_path_to_error::deserialize(Value::Object(self.request))
            .map_err(|cause| BadCall(format!("Bad arguments: {cause}.")))?;
        let file_kind = file_kind(&self.path)?;
        let target = planner.resolve(&self.path)?;
        let (path, is_new) = (planner.show(target.path()), target.kind() == Kind::Missing);
        let (title, change) = if is_new {
            (t!("file-create", path = &path), Change::Create)
        } else {
            (t!("file-edit", path = &path), Change::Edit)
        };
        if let Some(refusal) = planner.refusal(&title, planner.changing(&target, change, false)) {
            return Ok(refusal);
        }
        let setting =
            Setting { create: is_new.then_some(file_kind), today: jiff::ZonedDateTime::now().date() };
        let (holds_secret, edited) = edit(planner, &target, request, setting);
        let (report, bytes) = match edited {
            Ok(edited) => edited,
            Err(why) => {
                return Ok(failure(
                    title,
                    planner.reading(&target, holds_secret),
                    planner.cannot("edit", &target, why),
                ));
            }
        };

        let note = t!("sheet-note", changed = report.entered + report.deleted, stale = report.stale.len());
        let done = Output::done(format!("{} {path}. {report}", if is_new { "Created" } else { "Edited" }))
            .noted(note);
        let preview = preview(&report).into_iter().chain(hard_links(&target)).collect();
        let change = if report.seal.is_some() { Change::Unseal } else { change };
        let (effects, planner) = (planner.changing(&target, change, holds_secret), planner.clone());
        let work =
            on_disk(move |running| match running.writable(&target).and_then(|file| file.write(&bytes)) {
                Ok(()) => done,
                Err(error) => Output::failed(planner.cannot("edit", &target, error)),
            });
        Ok(Proposal::new(title, effects, preview, work))
    }
}

fn file_kind(path: &str) -> Result<FileKind, BadCall> {
    match path.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).as_deref() {
        Some("xlsx") => Ok(FileKind::Workbook),
        Some("xlsm") => Ok(FileKind::WithMacros),
        Some("xltx") => Ok(FileKind::Template),
        _ => Err(BadCall(
            "path must end in .xlsx, .xlsm or .xltx. Use edit_file for CSV; the user has to save XLS, XLSB or ODS as XLSX.".into(),
        )),
    }
}

fn text_of(workbook: &[u8]) -> io::Result<String> {
    let request = documents::Request { skips_stale_check: true, ..documents::Request::default() };
    Ok(documents::read(workbook, &request, |_, _| false).map_err(io::Error::other)?.text)
}

/// Whether the workbook holds a secret, which a formula could bring into the result piece by piece, and the edit.
fn edit(
    planner: &Planner,
    target: &Target,
    request: Request,
    setting: Setting,
) -> (bool, io::Result<(Report, Vec<u8>)>) {
    let is_new = setting.create.is_some();
    let file = match target
        .check_writable()
        .and_then(|()| if is_new { Ok(Vec::new()) } else { target.read(documents::LARGEST_FILE) })
    {
        Ok(file) => file,
        Err(error) => return (false, Err(error)),
    };
    let (text, edited) = std::thread::scope(|scope| {
        let text = scope.spawn(|| if is_new { Ok(String::new()) } else { text_of(&file) });
        let edited = authoring::edit_workbook(&file, request, setting);
        (text.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), edited)
    });
    let text = match text {
        Ok(text) if planner.gate.without_keys(&text) == text => text,
        Ok(_) => return (false, Err(io::Error::other("it holds one of the user's provider keys"))),
        Err(error) => return (false, Err(error)),
    };
    let edited = match edited {
        Ok((report, _)) if report.is_empty() => Err(io::Error::other("the edit changes nothing")),
        edited => edited.map_err(io::Error::other),
    };
    (secrets::found_in(&text), edited)
}

fn preview(report: &Report) -> Vec<Preview> {
    let sheet = visible_line(&report.sheet).into_owned();
    let mut facts = vec![if report.is_new_sheet {
        t!("sheet-new", sheet = sheet)
    } else {
        t!("sheet-named", sheet = sheet)
    }];
    if let Some((first, last)) = report.deleted_rows {
        facts.push(t!(
            "sheet-rows-deleted",
            count = last - first + 1,
            first = first.to_string(),
            last = last.to_string()
        ));
    }
    if let Some((first, last)) = report.inserted_rows {
        facts.push(t!(
            "sheet-rows-inserted",
            count = last - first + 1,
            first = first.to_string(),
            last = last.to_string()
        ));
    }
    if report.deleted_comments > 0 {
        facts.push(t!("sheet-comments-deleted", count = report.deleted_comments));
    }
    if !report.widths.is_empty() {
        facts.push(t!("sheet-widths", columns = report.widths.join(", ")));
    }
    if let Some(data) = &report.chart {
        facts.push(t!("sheet-chart", data = visible_line(data).into_owned()));
    }
    if !report.stale.is_empty() {
        facts.push(t!("sheet-stale", count = report.stale.len()));
    }
    match report.seal {
        Some(Seal::Signature) => facts.push(t!("document-signed")),
        Some(Seal::Protection) => facts.push(t!("document-protected")),
        None => {}
    }
    facts.into_iter().map(|text| Preview::Fact { text }).chain(cells(&report.listing)).collect()
}

fn cells(listing: &Listing) -> Vec<Preview> {
    let shown = |text: &String| visible_line(text).into_owned();
    let changes = |changes: &[workbook::Change]| {
        let rows = changes.iter().map(|cell| [&cell.cell, &cell.before, &cell.after].map(shown).to_vec());
        (vec![t!("sheet-cell"), t!("sheet-before"), t!("sheet-after")], Vec::from_iter(rows))
    };
    let new_row = |(number, cells): &(u32, Vec<String>)| {
        Vec::from_iter([number.to_string()].into_iter().chain(cells.iter().map(shown)))
    };
    let formula = |(cells, formula): &(String, String)| vec![shown(cells), shown(formula)];
    let tables = [
        changes(&listing.deleted),
        ([&[t!("sheet-row")], &listing.columns[..]].concat(), listing.rows.iter().map(new_row).collect()),
        (vec![t!("sheet-cell"), t!("sheet-formula")], listing.formulas.iter().map(formula).collect()),
        changes(&listing.changes),
    ];
    let mut facts = Vec::new();
    if listing.unlisted > 0 {
        facts.push(t!("sheet-more-cells", count = listing.unlisted));
    }
    for (cells, code) in &listing.formats {
        facts.push(t!("sheet-format", cells = cells, format = shown(code)));
    }
    if !listing.bold.is_empty() {
        facts.push(t!("sheet-bold", cells = &listing.bold));
    }
    if !listing.not_bold.is_empty() {
        facts.push(t!("sheet-not-bold", cells = &listing.not_bold));
    }
    let tables = tables.into_iter().filter(|(_, rows)| !rows.is_empty());
    let tables = tables.map(|(columns, rows)| Preview::Table { columns, rows });
    tables.chain(facts.into_iter().map(|text| Preview::Fact { text })).collect()
}
