//! Filling a form.

use std::collections::BTreeMap;

use lopdf::{Object, dictionary, text_string};

use crate::fields::{Choice, EDITABLE_CHOICE, Field, Kind, fields};
use crate::objects::{get, items, text};
use crate::update::Update;
use crate::{Error, FieldValue, Report, Result, appearance, open};

const MOST_LISTED: usize = 300;

pub fn fill(file: Vec<u8>, values: &BTreeMap<String, FieldValue>, report: &mut Report) -> Result<Vec<u8>> {
    let document = open(&file)?;
    let (catalog, all) = (document.catalog()?, fields(&document));
    if get(&document, catalog, &["NeedsRendering"]).is_some_and(|needs| needs.as_bool().unwrap_or(false)) {
        return Err(Error("it is an XFA form, which only Adobe's programs can fill".into()));
    }
    let mut update = Update::new(file, document.clone());
    for (name, value) in values {
        for field in find(&all, name)? {
            let choice =
                choose(field, value).map_err(|why| Error(format!("the field {} {why}", field.describe())))?;
            if choice.shown != field.value() {
                set(&mut update, field, &choice, &mut report.notes)?;
                report.fields.push([field.name.clone(), field.value(), choice.shown]);
            }
        }
    }
    if report.fields.is_empty() {
        return Err(Error("the fields have those values already".into()));
    }
    // Adobe's programs would show the values of this second form instead.
    if get(&document, catalog, &["AcroForm", "XFA"]).is_some() {
        update.form()?.remove(b"XFA");
    }
    if !items(&document, catalog, &["AcroForm", "CO"]).is_empty() {
        report.notes.push(
            "The form calculates some fields with scripts. These were not run, so such fields may be stale."
                .into(),
        );
    }
    let filled = update.save()?;
    let read_back = open(&filled)?;
    let read_back = fields(&read_back);
    if !report
        .fields
        .iter()
        .all(|[name, _, value]| read_back.iter().any(|field| field.name == *name && field.value() == *value))
    {
        return Err(Error("the values did not read back, so nothing was changed".into()));
    }
    Ok(filled)
}

/// The fields with this name, or else the one whose name ends in it or whose tool tip it is.
fn find<'a>(all: &'a [Field<'a>], name: &str) -> Result<Vec<&'a Field<'a>>> {
    let open: Vec<&Field> = all.iter().filter(|field| field.can_be_filled()).collect();
    let exact: Vec<&Field> = open.iter().copied().filter(|field| field.name == name).collect();
    let is_similar = |field: &&Field| {
        field.name.ends_with(&format!(".{name}")) || field.get("TU").and_then(text).as_deref() == Some(name)
    };
    let similar: Vec<&Field> = open.iter().copied().filter(is_similar).collect();
    if !exact.is_empty() {
        return Ok(exact);
    }
    if all.iter().any(|field| field.name == name) {
        return Err(Error(format!("the field {name:?} is read-only, a button or for a signature")));
    }
    if similar.len() == 1 {
        return Ok(similar);
    }
    if open.is_empty() {
        return Err(Error("it has no form fields that can be filled".into()));
    }
    let list: Vec<String> = open.iter().take(MOST_LISTED).map(|field| field.describe()).collect();
    Err(Error(format!(
        "no single field is called {name:?}. Of its {} fields, these are the first {}:\n{}",
        open.len(),
        list.len(),
        list.join("\n")
    )))
}

fn choose(field: &Field, value: &FieldValue) -> std::result::Result<Choice, String> {
    let mut choices = field.choices();
    let is_check_box =
        field.kind() == Kind::Button && choices.iter().all(|choice| choice.stored == choices[0].stored);
    let wanted = match value {
        FieldValue::Checked(true) if is_check_box && !choices.is_empty() => return Ok(choices.swap_remove(0)),
        FieldValue::Checked(false) if field.kind() == Kind::Button => String::new(),
        FieldValue::Checked(_) => return Err("does not take that".into()),
        FieldValue::Number(number) => number.to_string(),
        FieldValue::Text(text) => text.replace("\r\n", "\n"),
    };
    let is_wanted = |choice: &Choice| {
        choice.shown.to_lowercase() == wanted.to_lowercase() || text(&choice.stored).as_ref() == Some(&wanted)
    };
    if let Some(choice) = choices.into_iter().find(is_wanted) {
        return Ok(choice);
    }
    match field.kind() {
        Kind::Button if wanted.is_empty() || wanted == "Off" => {
            Ok(Choice { stored: "Off".into(), shown: String::new() })
        }
        Kind::Button | Kind::Choice if !wanted.is_empty() && !field.has_flag(EDITABLE_CHOICE) => {
            Err(format!("does not take {wanted:?}"))
        }
        _ => match field.most_characters().filter(|most| wanted.chars().count() > *most) {
            Some(most) => Err(format!("takes at most {most} characters")),
            None => Ok(Choice { stored: text_string(&wanted), shown: wanted }),
        },
    }
}

fn set(update: &mut Update, field: &Field, choice: &Choice, notes: &mut Vec<String>) -> Result<()> {
    update.replaces_content |= field.has_value();
    // Some programs store what is filled in as the default too, and once more in each box.
    let is_copy = |value: &Object| {
        field.kind() == Kind::Text
            && field.document.dereference(value).is_ok_and(|(_, value)| text(value) == Some(field.value()))
    };
    for id in field.widgets.iter().chain([&field.id]) {
        let dictionary = update.dictionary(*id)?;
        if dictionary.get(b"DV").is_ok_and(is_copy) {
            dictionary.remove(b"DV");
        }
        // The value, also as formatted text and as a place in the list of choices.
        for key in ["V", "RV", "I"] {
            dictionary.remove(key.as_bytes());
        }
    }
    update.dictionary(field.id)?.set("V", choice.stored.clone());
    for widget in &field.widgets {
        if field.kind() == Kind::Button {
            let state = field.on_state(*widget);
            if state.is_none() {
                update.form()?.set("NeedAppearances", true);
            }
            let is_on = state.is_none_or(|state| state == choice.stored);
            update
                .dictionary(*widget)?
                .set("AS", if is_on { choice.stored.clone() } else { Object::from("Off") });
        } else if let Some((look, fits)) = appearance::draw(field, *widget, &choice.shown) {
            let look = update.add(look);
            update.dictionary(*widget)?.set("AP", dictionary! { "N" => look });
            if !fits {
                notes.push(format!(
                    "The text of {:?} is too long for its box, and is cut off in print.",
                    field.name
                ));
            }
        } else {
            update.dictionary(*widget)?.remove(b"AP");
            update.form()?.set("NeedAppearances", true);
            notes.push(format!("The text of {:?} has letters that the form's font lacks. The viewer has to draw it, which not all do.", field.name));
        }
    }
    Ok(())
}
