//! `write_file` to a Word file, a presentation or a PDF.

use std::io;

use authoring::{Format, Made, Pdf, Region, Sources};
use catalogue::t;
use folder::{Kind, Target};
use gate::{BadCall, Output, Proposal};
use policy::Effect;
use protocol::{FileDiff, Preview};

use super::edit_document::text_of;
use super::planner::{Planner, failure, hard_links, on_disk};
use super::write::Destination;
use crate::Work;
use crate::tool::Running;

/// Each is a file that a card may have to name.
const MOST_PICTURES: usize = 200;
const LIBREOFFICE: &str = "soffice";
const TO_PDF: &str =
    "cat > in.office && soffice --headless --norestore --convert-to pdf in.office >&2 && cat in.pdf";

/// A document that is still to be made.
pub(super) struct Draft {
    pub format: Format,
    pub markdown: String,
    pub template: Option<String>,
}

/// The files that a document is made of, besides its text.
struct Inputs {
    template: Option<Target>,
    pictures: Vec<(String, Target)>,
}

/// What is written. A template may hold anything that Office can, so LibreOffice gets the first try at its PDF.
enum Content {
    Office(Made),
    OwnLayout(Pdf, Vec<String>),
    ForLibreOffice { source: Made, own: Result<Pdf, authoring::Error> },
}

impl Draft {
    pub fn plan(
        self,
        planner: &Planner,
        destination: Destination,
        title: String,
    ) -> Result<Proposal<Work>, BadCall> {
        let inputs = self.inputs(planner)?;
        let targets = || inputs.template.iter().chain(inputs.pictures.iter().map(|(_, target)| target));
        let reads: Vec<Effect> = targets().flat_map(|target| planner.reading(target, false)).collect();
        let effects = [destination.effects(), reads.clone()].concat();
        if let Some(refusal) = planner.refusal(&title, effects.clone()) {
            return Ok(refusal);
        }
        let (target, path) = (destination.target(), destination.path());
        let (content, text) = match destination.check().and_then(|()| self.make(planner, target, &inputs)) {
            Ok(made) => made,
            Err(why) => return Ok(failure(title, [planner.reading(target, false), reads].concat(), why)),
        };
        let present = (target.kind() == Kind::File).then(|| text_of(&target.read(documents::LARGEST_FILE)?));
        let diff = FileDiff::between(&path, &present.and_then(Result::ok).unwrap_or_default(), &text);
        let note = t!("file-changed", added = diff.added, removed = diff.removed);
        let sources = Vec::from_iter(targets().map(|source| planner.show(source.path()))).join(", ");
        let sources =
            (!sources.is_empty()).then(|| Preview::Fact { text: t!("document-made-with", paths = sources) });
        let facts = sources.into_iter().chain(destination.preview()).chain(hard_links(target));
        let preview = [Preview::Diff(diff)].into_iter().chain(facts).collect();
        let work = on_disk(move |running| {
            let written = content.finish(running).and_then(|(made, engine)| {
                destination.write(running, &made.bytes)?;
                let sentences = [vec![format!("Wrote {path}.")], made.notes].concat();
                Ok(Output::done(sentences.join(" ")).noted(engine.unwrap_or(note)))
            });
            written.unwrap_or_else(Output::failed)
        });
        Ok(Proposal::new(title, effects, preview, work))
    }

    fn inputs(&self, planner: &Planner) -> Result<Inputs, BadCall> {
        let addresses = authoring::pictures_in(&self.markdown);
        if addresses.len() > MOST_PICTURES {
            return Err(BadCall(format!("A document can have at most {MOST_PICTURES} pictures.")));
        }
        let mut pictures = Vec::new();
        for address in addresses {
            if address.contains("://") || address.starts_with("data:") {
                return Err(BadCall("A picture must be a file: save it first, and give its path.".into()));
            }
            let target = planner.resolve(&address.replace("%20", " "))?;
            pictures.push((address, target));
        }
        Ok(Inputs {
            template: self.template.as_deref().map(|path| planner.resolve(path)).transpose()?,
            pictures,
        })
    }

    /// The document, and its text as it reads back.
    fn make(&self, planner: &Planner, target: &Target, inputs: &Inputs) -> Result<(Content, String), String> {
        let read = |source: &Target| {
            source.read(documents::LARGEST_FILE).map_err(|why| planner.cannot("read", source, why))
        };
        let template = inputs.template.as_ref().map(read).transpose()?;
        let mut pictures = Vec::new();
        for (address, source) in &inputs.pictures {
            pictures.push((address.clone(), read(source)?));
        }
        let cannot = |why: io::Error| planner.cannot("write", target, why);
        let sources = Sources {
            markdown: &self.markdown,
            template: template.as_deref(),
            pictures: &pictures,
            region: Region::of_user(),
        };
        let made = authoring::compose(self.format, sources).map_err(io::Error::other).map_err(cannot)?;
        let text = text_of(&made.bytes).map_err(cannot)?;
        if self.format != Format::Pdf {
            return Ok((Content::Office(made), text));
        }
        let own = authoring::to_pdf(&made.bytes);
        // A PDF that is replaced compares better with a PDF's lines.
        let text = own.as_ref().ok().and_then(|pdf| text_of(&pdf.bytes).ok()).unwrap_or(text);
        if template.is_some() && runner::is_on_path(LIBREOFFICE) {
            return Ok((Content::ForLibreOffice { source: made, own }, text));
        }
        let own = own.map_err(io::Error::other).map_err(cannot)?;
        Ok((Content::OwnLayout(own, made.notes), text))
    }
}

/// The file, and for the user that it is in Snotra's layout.
fn in_own_layout(pdf: Pdf, mut notes: Vec<String>) -> (Made, Option<String>) {
    notes.push(format!("Pages: {}, in Snotra's own layout.", pdf.pages));
    let mut for_the_user = t!("document-by-snotra");
    if !pdf.differences.is_empty() {
        notes.push(format!("Tell the user how it differs from Office's: {}.", pdf.differences.join("; ")));
        for_the_user = t!("document-by-snotra-differs");
    }
    (Made { bytes: pdf.bytes, notes }, Some(for_the_user))
}

impl Content {
    /// The file, and for the user what laid it out if it is a PDF.
    fn finish(self, running: &Running) -> Result<(Made, Option<String>), String> {
        let (Made { bytes: source, mut notes }, own) = match self {
            Self::Office(made) => return Ok((made, None)),
            Self::OwnLayout(pdf, notes) => return Ok(in_own_layout(pdf, notes)),
            Self::ForLibreOffice { source, own } => (source, own),
        };
        let converting = runner::convert(&running.capability, TO_PDF, &source, &running.stop);
        match tokio::runtime::Handle::current().block_on(converting) {
            Ok(bytes) if bytes.starts_with(b"%PDF-") => {
                notes.push("LibreOffice laid it out, and marks any tracked changes in it.".into());
                Ok((Made { bytes, notes }, Some(t!("document-by-libreoffice"))))
            }
            _ if running.stop.is_cancelled() => Err("Stopped. Nothing was written.".into()),
            failed => {
                let why = failed.err().map_or("it made no PDF".into(), |error| error.to_string());
                notes.push(format!("LibreOffice was not used: {why}."));
                let own =
                    own.map_err(|error| format!("Cannot make the PDF: {error}. {}", notes.join(" ")))?;
                Ok(in_own_layout(own, notes))
            }
        }
    }
}
