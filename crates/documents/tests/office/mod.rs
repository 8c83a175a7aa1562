//! Office files, mails and archives. The samples named `marked` are one letter, one workbook and one
//! deck in each format; the other files are put together here.

mod containers;
mod sheets;
mod texts;

use std::io::{Cursor, Write};

use documents::{Error, Request, Wanted};
use libtest_mimic::Trial;

macro_rules! trials {
    ($($test:path),* $(,)?) => {
        vec![$(Trial::test(stringify!($test).replace(' ', ""), || {
            $test();
            Ok(())
        })),*]
    };
}

pub fn trials() -> Vec<Trial> {
    trials![
        texts::a_letter_says_the_same_in_every_format,
        texts::a_deck_says_the_same_in_every_format,
        texts::word_marks_forms_rows_and_equations,
        texts::charts_diagrams_and_embedded_files_are_read,
        texts::embedding_ends_two_documents_deep,
        texts::slides_have_their_comments_and_can_be_picked,
        texts::rich_text_follows_its_code_pages,
        texts::a_book_is_read_in_the_order_of_its_spine,
        texts::a_file_that_is_cut_short_never_passes_for_whole,
        sheets::a_workbook_says_the_same_in_every_format,
        sheets::a_binary_workbook_has_formats_and_hidden_rows,
        sheets::cells_that_are_spelled_as_usual_read_like_any_other,
        sheets::a_range_is_a_sheet_or_cells,
        sheets::a_value_that_does_not_fit_its_formula_is_stale,
        sheets::a_value_that_a_script_has_left_behind_is_stale_on_any_sheet,
        sheets::no_right_value_is_called_stale,
        sheets::a_query_leaves_out_titles_and_totals,
        sheets::a_query_only_reads_and_names_its_mistakes,
        sheets::columns_are_read_as_their_cells_agree,
        sheets::a_hundred_thousand_rows_are_summed,
        sheets::a_match_has_its_place,
        containers::a_mail_shows_its_text_and_keeps_its_attachments,
        containers::an_outlook_mail_has_a_mail_attached,
        containers::members_get_safe_names_of_their_own,
        containers::only_its_password_opens_an_encrypted_file,
        containers::a_member_past_a_limit_is_refused,
    ]
}

fn marked(extension: &str) -> Vec<u8> {
    let name = format!("marked.{extension}");
    match extension {
        "doc" | "rtf" | "xls" | "ppt" => member(&crate::sample("marked.zip"), &name).unwrap(),
        _ => crate::sample(&name),
    }
}

fn member(container: &[u8], name: &str) -> Result<Vec<u8>, Error> {
    documents::members(container, "", Wanted::One(name)).unwrap().remove(0).bytes
}

fn read(bytes: &[u8], request: Request) -> Result<String, Error> {
    documents::read(bytes, &request, |_, _| false).map(|found| found.text)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

fn zip(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        let options =
            zip::write::SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
        archive.start_file(*name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The namespace of `r:id`.
const R: &str = "xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'";

/// An Office file from its parts, the main one first. Each tie is the part that it is from, its kind and
/// the part that it leads to, whose name is also its id.
fn package(parts: &[(&str, &[u8])], ties: &[(&str, &str, &str)]) -> Vec<u8> {
    let mut lists = std::collections::BTreeMap::<String, String>::new();
    for (from, kind, to) in ties.iter().chain(&[("", "officeDocument", parts[0].0)]) {
        let (directory, name) = from.split_at(from.rfind('/').map_or(0, |slash| slash + 1));
        *lists.entry(format!("{directory}_rels/{name}.rels")).or_default() +=
            &format!("<Relationship Id='{to}' Type='x/{kind}' Target='/{to}'/>");
    }
    lists.values_mut().for_each(|list| *list = format!("<Relationships>{list}</Relationships>"));
    let lists = lists.iter().map(|(name, list)| (name.as_str(), list.as_bytes()));
    zip(&lists
        .chain(parts.iter().copied())
        .chain([("[Content_Types].xml", &b"<Types/>"[..])])
        .collect::<Vec<_>>())
}
