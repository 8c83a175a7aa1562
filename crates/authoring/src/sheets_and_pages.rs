//! Edits of workbooks and of the pages of PDFs, run in the helper.

use serde_json::{Value, json};

use crate::Error;
use crate::helper::{self, Job};

/// What the request did, and the workbook in `file` with it.
pub fn edit_workbook(
    file: &[u8],
    request: workbook::Request,
    setting: workbook::Setting,
) -> Result<(workbook::Report, Vec<u8>), Error> {
    helper::run(&Job::Workbook(Box::new(request), setting), &[file])
}

/// What the request did, and the PDFs that it makes of `files`.
pub fn edit_pages(
    files: &[&[u8]],
    request: pdf_pages::Request,
) -> Result<(pdf_pages::Report, Vec<Vec<u8>>), Error> {
    let ((report, lengths), joined): ((_, Vec<usize>), _) = helper::run(&Job::Pages(request), files)?;
    let mut rest = joined.as_slice();
    Ok((report, lengths.into_iter().filter_map(|length| Some(rest.split_off(..length)?.to_vec())).collect()))
}

pub(crate) fn serve_workbook(
    file: &[u8],
    request: &workbook::Request,
    setting: &workbook::Setting,
) -> Result<(Value, Vec<u8>), Error> {
    let (file, report) = workbook::edit(file, request, setting).map_err(|error| Error(error.to_string()))?;
    Ok((json!(report), file))
}

pub(crate) fn serve_pages(files: &[&[u8]], request: &pdf_pages::Request) -> Result<(Value, Vec<u8>), Error> {
    let (made, report) = pdf_pages::edit(files, request).map_err(|error| Error(error.to_string()))?;
    let lengths: Vec<usize> = made.iter().map(Vec::len).collect();
    Ok((json!((report, lengths)), made.concat()))
}
