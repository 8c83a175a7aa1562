//! `read_file`.

mod document;

use std::io;

use catalogue::t;
use documents::Request;
use folder::text::Charset;
use folder::{Kind, Target};
use gate::{BadCall, Output, Proposal};
use serde::Deserialize;
use serde_json::json;
use texts::Cache;

use super::page::Page;
use super::planner::{Planner, on_disk};
use super::{FileCall, content, encoding, seen};
use crate::tool::Running;
use crate::{Spec, Work};

/// How often the user is asked for a password in one call.
const PASSWORD_TRIES: usize = 3;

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
}

impl FileCall for ReadFile {
    const TOOL: &'static str = "read_file";

    fn spec() -> Spec {
        Spec::new(
            Self::TOOL,
            "Read a text file, PDF, DOCX, XLSX, PPTX or image. offset and limit are lines, from 1.",
            json!({
                "path": { "type": "string" },
                "offset": { "type": "integer" },
                "limit": { "type": "integer" },
                "column": { "type": "integer" },
                "encoding": { "type": "string" },
                "pages": { "type": "string", "description": "1-3,7" },
                "as_picture": { "type": "boolean" },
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
        if let Some(refusal) = planner.refusal(&title, planner.reading(&target, false)) {
            return Ok(refusal);
        }
        // Taken first: if the file changes while it is read, the chat counts as having seen the older state.
        let (fingerprint, was_stale) = (seen::fingerprint(&target), planner.seen.is_stale(&target));
        let (planner, cache) = (planner.clone(), Cache::holding_back(&planner.rules.places().profile));
        let read = self.read(&target, charset, &planner, &cache);
        let effects = planner.reading(&target, read.as_ref().is_ok_and(|reading| reading.holds_secret));
        let work = on_disk(move |running| {
            let read = match read {
                Err(error)
                    if is_locked(&error) && target.head().is_ok_and(|head| documents::is_pdf(&head)) =>
                {
                    self.unlock(&target, &planner, &cache, running)
                }
                read => read,
            };
            let failed = |error| Reading::of(Output::failed(planner.cannot("read", &target, error)));
            let Reading { output, shows_all, .. } = read.unwrap_or_else(failed);
            if planner.hidden(target.path(), Kind::File).is_none() {
                cache.commit();
            }
            // A look at a few lines does not show what someone else has changed.
            if !output.failed && (shows_all || !was_stale) {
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
        target: &Target,
        charset: Charset,
        planner: &Planner,
        cache: &Cache,
    ) -> io::Result<Reading> {
        let (head, page) = (target.head()?, Page::new(self.offset, self.limit, self.column));
        let mut reading = if documents::is_picture(&head) || documents::is_document(target.path(), &head) {
            let request = Request {
                pages: self.pages.clone(),
                password: planner.gate.password_of(target.path()),
                ..Request::named(planner.show(target.path()))
            };
            let reader =
                document::Reader { planner, cache, request, as_picture: self.as_picture == Some(true) };
            reader.read(&target.read(documents::LARGEST_FILE)?, page)?
        } else {
            read_plain(target, charset, page, planner)?
        };
        if !target.path().ends_with(self.path.rsplit(['/', '\\']).next().unwrap_or_default()) {
            reading.output.text.insert_str(0, &format!("[This is {}.]\n", planner.show(target.path())));
        }
        Ok(reading)
    }

    /// Asks the user for the password of a PDF, and reads it with that.
    fn unlock(
        &self,
        target: &Target,
        planner: &Planner,
        cache: &Cache,
        running: &Running,
    ) -> io::Result<Reading> {
        let path = planner.show(target.path());
        let mut question = t!("reading-password", path = &path);
        for _ in 0..PASSWORD_TRIES {
            let asking = running.capability.ask_password(target.path(), question, &running.stop);
            if !tokio::runtime::Handle::current().block_on(asking) {
                break;
            }
            match self.read(target, Charset::Guess, planner, cache) {
                Err(error) if is_locked(&error) => question = t!("reading-password-again", path = &path),
                // This call was judged without its content, and the next one is judged with it.
                Ok(reading) if reading.holds_secret => {
                    return Ok(Reading::of(Output::failed("The user has given the password. Call again.")));
                }
                read => return read,
            }
        }
        let why = "it is encrypted, and the user has not given its password. Do not ask for it in the chat";
        let output = Output::failed(planner.cannot("read", target, io::Error::other(why)));
        Ok(Reading::of(output.noted(t!("reading-locked"))))
    }
}

fn is_locked(error: &io::Error) -> bool {
    error.get_ref().and_then(|cause| cause.downcast_ref()) == Some(&documents::Error::Encrypted)
}

fn read_plain(target: &Target, charset: Charset, mut page: Page, planner: &Planner) -> io::Result<Reading> {
    let scan =
        content::read(target, charset, |block, _| page.take(block, |line| planner.gate.without_keys(line)))?;
    let shows_all = page.completes_reading();
    let (text, lines) = page.finish(true);
    let output = encoding::remark(Output::done(text).noted(t!("file-lines", count = lines)), scan.decoding);
    let holds_secret = content::disguises_secret(target, charset, &planner.gate)? || scan.holds_secret;
    Ok(Reading { output, holds_secret, shows_all })
}
