//! The exchange with the helper process. It gets one line of JSON and then the bytes of files, and gives back bytes
//! and then one line of JSON.

use std::io::Write;

use documents::isolation::Parser;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use typeset::{Extent, Source};

use crate::edit::Difference;
use crate::{Edits, Error, Pdf, compose, edit, inventory, sheets_and_pages};

pub(crate) const PARSER: Parser = Parser { name: "authoring", parse: serve };

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    /// On one file, which is empty for a new workbook.
    Workbook(Box<workbook::Request>, workbook::Setting),
    /// With the PDFs that the pages come from.
    Pages(pdf_pages::Request),
    /// Of any number of files.
    Inventories,
    /// On one file. The bytes that it gives back are the old text, and then the new file.
    Edit(Edits),
    /// With the pictures, and then the template if there is one.
    Compose(compose::Request),
    /// Of one file.
    FontNeeds(Extent),
    /// With the document, and then the fonts.
    Typeset(Extent, typeset::FontChoice),
}

/// Has the helper do `job`, and returns its answer and the file that it made.
pub(crate) fn run<T: DeserializeOwned>(job: &Job, files: &[&[u8]]) -> Result<(T, Vec<u8>), Error> {
    let lengths: Vec<usize> = files.iter().map(|file| file.len()).collect();
    let mut input = format!("{}\n", json!((job, lengths))).into_bytes();
    files.iter().for_each(|file| input.extend_from_slice(file));
    let mut output = PARSER.run_up_to(&input, documents::LARGEST_FILE)?;
    let answer = output.split_off(memchr::memrchr(b'\n', &output).ok_or(documents::Error::Damaged)?);
    let answer: Result<T, Error> = serde_json::from_slice(&answer).map_err(|_| documents::Error::Damaged)?;
    Ok((answer?, output))
}

fn split<T: DeserializeOwned>(message: &[u8]) -> Result<(T, &[u8]), documents::Error> {
    let end = message.iter().position(|byte| *byte == b'\n').ok_or(documents::Error::Damaged)?;
    Ok((serde_json::from_slice(&message[..end]).map_err(|_| documents::Error::Damaged)?, &message[end + 1..]))
}

fn serve(input: &[u8], out: &mut dyn Write) -> Result<(), documents::Error> {
    let ((job, lengths), mut rest): ((Job, Vec<usize>), _) = split(input)?;
    let files: Vec<&[u8]> = lengths.into_iter().filter_map(|length| rest.split_off(..length)).collect();
    let (answer, file) = match work(job, &files) {
        Ok((answer, file)) => (Ok(answer), file),
        Err(error) => (Err(error), Vec::new()),
    };
    out.write_all(&file)?;
    Ok(write!(out, "\n{}", json!(answer))?)
}

fn work(job: Job, files: &[&[u8]]) -> Result<(Value, Vec<u8>), Error> {
    Ok(match job {
        Job::Workbook(request, setting) => sheets_and_pages::serve_workbook(files[0], &request, &setting)?,
        Job::Pages(request) => sheets_and_pages::serve_pages(files, &request)?,
        Job::Inventories => {
            (json!(Vec::from_iter(files.iter().map(|file| inventory::take(file)))), Vec::new())
        }
        Job::Edit(edits) => {
            let (outcome, file) = edit::edit(files[0], &edits)?;
            let answer = json!((&outcome, Difference::between(&outcome.old_text, &outcome.text), file.len()));
            let mut bytes = outcome.old_text.into_bytes();
            bytes.extend(file);
            (answer, bytes)
        }
        Job::Compose(request) => {
            let (pictures, template) = files.split_at(request.pictures.len());
            let made = compose::compose(&request, template.first().copied(), pictures)?;
            (json!(made.notes), made.bytes)
        }
        Job::FontNeeds(extent) => {
            (json!(typeset::font_needs(Source { file: files[0], extent: &extent })?), Vec::new())
        }
        Job::Typeset(extent, choice) => {
            let typeset::Typeset { pdf, pages, differences } =
                typeset::to_pdf(Source { file: files[0], extent: &extent }, &choice, &files[1..])?;
            (json!(Pdf { bytes: Vec::new(), pages, differences }), pdf)
        }
    })
}
