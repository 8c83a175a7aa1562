//! `read_file`.

mod cells;
mod document;
mod laid_out;
mod source;

use std::io;

use catalogue::t;
use documents::Request;
use folder::Kind;
use folder::text::Charset;
use gate::{BadCall, Output, Proposal};
use policy::Effect;
use serde::Deserialize;
use serde_json::json;
use texts::Cache;

use super::member::Inside;
use super::page::Page;
use super::password::{self, Locked};
use super::planner::{Planner, on_disk};
use super::{FileCall, encoding, seen};
use crate::{Spec, Work};
use source::Source;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadFile {
    path: String,
    offset: Option<usize>,
    limit: Option<usize>,
    column: Option<usize>,
    encoding: Option<String>,
    #[serde(default, deserialize_with = "document::pages")]
    pages: Option<String>,
    as_picture: Option<bool>,
    range: Option<String>,
    formulas: Option<bool>,
    sql: Option<String>,
}

impl FileCall for ReadFile {
    const TOOL: &'static str = "read_file";

    fn spec() -> Spec {
        Spec::new(
            Self::TOOL,
            "Read text, PDF, Office, mail, ZIP (members: a.zip/b.pdf) or an image. offset and limit are lines, from 1.",
            json!({
                "path": { "type": "string" },
                "offset": { "type": "integer" },
                "limit": { "type": "integer" },
                "column": { "type": "integer" },
                "encoding": { "type": "string" },
                "pages": { "type": "string", "description": "1-3,7" },
                "as_picture": { "type": "boolean" },
                "range": { "type": "string", "description": "Sheet!A1:D9" },
                "formulas": { "type": "boolean" },
                "sql": { "type": "string", "description": "SQLite, on sheets or CSV: SELECT … FROM data" },
            }),
            &["path"],
        )
    }

    /// The page is taken in the very pass that looks for sensitive content, so nothing can get into
    /// the file between the two.
    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let charset = encoding::charset(self.encoding.as_deref())?;
        let target = planner.resolve(&self.path)?;
        let title = t!("file-read", path = planner.show(target.path()));
        let inside = Inside::of(&target, planner);
        let effects_of = |members: &[String], holds_secret: bool| match &inside {
            Some(inside) => inside.reading(&target, members, holds_secret, planner),
            None => planner.reading(&target, holds_secret),
        };
        if let Some(refusal) = planner.refusal(&title, effects_of(&[], false)) {
            return Ok(refusal);
        }
        // Taken first: if the file changes while it is read, the chat counts as having seen the older state.
        let (fingerprint, was_stale) = (seen::fingerprint(&target), planner.seen.is_stale(&target));
        let cache = Cache::holding_back(&planner.rules.places().profile);
        let (members, source) = Source::open(&target, inside.as_ref(), planner);
        let is_unlocked = source.as_ref().is_ok_and(|source| source.is_unlocked);
        let read = source.and_then(|source| self.read(&source, charset, planner, &cache));
        let effects = effects_of(&members, read.as_ref().is_ok_and(|reading| reading.holds_secret));
        let is_hidden = |effect: &Effect| matches!(effect, Effect::Read(read) if planner.hidden(&read.path, Kind::File).is_some());
        let (is_guarded, planner) = (is_unlocked || effects.iter().any(is_hidden), planner.clone());
        let work = on_disk(move |running| {
            if let Some(locked) = read.as_ref().err().and_then(Locked::of) {
                return locked.ask(&planner, running, || {
                    let (members, source) = Source::open(&target, inside.as_ref(), &planner);
                    let reading = self.read(&source?, charset, &planner, &cache)?;
                    let hides = |inside: &Inside| {
                        members.iter().any(|member| inside.hidden(member, &planner).is_some())
                    };
                    let is_sensitive = reading.holds_secret || inside.as_ref().is_some_and(hides);
                    Ok(if is_sensitive { password::call_again() } else { reading.output })
                });
            }
            let failed = |error| Reading::of(planner.failed("read", &target, error));
            let Reading { output, shows_all, .. } = read.unwrap_or_else(failed);
            if !is_guarded {
                cache.commit();
            }
            // A look at a few lines does not show what someone else has changed.
            if !output.failed && inside.is_none() && (shows_all || !was_stale) {
                planner.seen.note(&target, fingerprint);
            }
            output
        });
        Ok(Proposal::new(title, effects, Vec::new(), work))
    }
}

/// What came of reading a file.
struct Reading {
    output: Output,
    holds_secret: bool,
    /// Whether the output is the whole file, or the last page of one that needs several.
    shows_all: bool,
}

impl Reading {
    fn of(output: Output) -> Self {
        Self { output, holds_secret: false, shows_all: true }
    }
}

impl ReadFile {
    fn read(
        &self,
        source: &Source,
        charset: Charset,
        planner: &Planner,
        cache: &Cache,
    ) -> io::Result<Reading> {
        let (target, head) = (&source.target, source.head()?);
        let page = Page::new(self.offset, self.limit, self.column);
        let is_plain = !documents::is_picture(&head) && !documents::is_document(target.path(), &head);
        let given = |argument: &Option<String>| argument.clone().filter(|text| !text.trim().is_empty());
        let request = Request {
            pages: self.pages.clone(),
            password: planner.gate.password_of(target.path()),
            range: given(&self.range),
            formulas: self.formulas == Some(true),
            sql: given(&self.sql),
            is_csv: is_plain,
            ..Request::named(planner.show(target.path()))
        };
        let wants_cells = request.range.is_some() || request.sql.is_some();
        let as_picture = self.as_picture == Some(true);
        let reader = document::Reader { planner, cache, path: target.path(), request, as_picture };
        let mut reading = match (is_plain, wants_cells) {
            (true, true) => cells::read_csv(&reader, source, charset, page)?,
            (true, false) => read_plain(source, charset, page, planner)?,
            (false, true) => cells::read(&reader, &source.bytes()?, page)?,
            (false, false) => reader.read(&source.bytes()?, page)?,
        };
        if !target.path().ends_with(self.path.rsplit(['/', '\\']).next().unwrap_or_default()) {
            reading.output.text.insert_str(0, &format!("[This is {}.]\n", planner.show(target.path())));
        }
        Ok(reading)
    }
}

fn read_plain(source: &Source, charset: Charset, mut page: Page, planner: &Planner) -> io::Result<Reading> {
    let scan = source
        .read_text(charset, planner, |block, _| page.take(block, |line| planner.gate.without_keys(line)))?;
    let shows_all = page.completes_reading();
    let (text, lines) = page.finish(true);
    let output = encoding::remark(Output::done(text).noted(t!("file-lines", count = lines)), scan.decoding);
    Ok(Reading { output, holds_secret: scan.holds_secret, shows_all })
}
