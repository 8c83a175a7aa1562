//! The fields of a form.

use std::collections::HashSet;

use lopdf::{Document, Object, ObjectId};

use crate::objects::{get, inherited_value, items, references, text};

const READ_ONLY: i64 = 1;
pub const MULTILINE: i64 = 1 << 12;
pub const PASSWORD: i64 = 1 << 13;
const PUSH_BUTTON: i64 = 1 << 16;
pub const EDITABLE_CHOICE: i64 = 1 << 18;
pub const COMB: i64 = 1 << 24;

pub struct Field<'a> {
    pub document: &'a Document,
    pub id: ObjectId,
    /// With the names of its parents: `address.city`.
    pub name: String,
    /// Its boxes on the pages. It may be its own box.
    pub widgets: Vec<ObjectId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    /// A check box, or a group of radio buttons.
    Button,
    Choice,
    Signature,
    Other,
}

/// One thing that can be chosen: what is stored for it, and what people see.
pub struct Choice {
    pub stored: Object,
    pub shown: String,
}

pub fn fields(document: &Document) -> Vec<Field<'_>> {
    let top = document
        .catalog()
        .map(|catalog| items(document, catalog, &["AcroForm", "Fields"]))
        .unwrap_or_default();
    let mut waiting: Vec<(ObjectId, String)> = references(top).map(|id| (id, String::new())).collect();
    let (mut fields, mut seen) = (Vec::new(), HashSet::new());
    waiting.reverse();
    while let Some((id, parents)) = waiting.pop() {
        let Some(dictionary) = document.get_dictionary(id).ok().filter(|_| seen.insert(id)) else { continue };
        let name = parents + &get(document, dictionary, &["T"]).and_then(text).unwrap_or_default();
        let is_field =
            |kid: &ObjectId| document.get_dictionary(*kid).is_ok_and(|kid| kid.has(b"T") || kid.has(b"Kids"));
        let (children, widgets): (Vec<ObjectId>, Vec<ObjectId>) =
            references(items(document, dictionary, &["Kids"])).partition(is_field);
        let parents = if name.is_empty() || name.ends_with('.') { name.clone() } else { format!("{name}.") };
        waiting.extend(children.iter().rev().map(|child| (*child, parents.clone())));
        if children.is_empty() || !widgets.is_empty() {
            fields.push(Field {
                document,
                id,
                name,
                widgets: if widgets.is_empty() { vec![id] } else { widgets },
            });
        }
    }
    fields
}

pub fn is_signed(document: &Document) -> bool {
    fields(document).iter().any(|field| {
        field.kind() == Kind::Signature && field.get("V").is_some_and(|value| value.as_dict().is_ok())
    })
}

impl<'a> Field<'a> {
    pub fn get(&self, key: &str) -> Option<&'a Object> {
        inherited_value(self.document, self.id, key)
    }

    pub fn has_flag(&self, flag: i64) -> bool {
        self.get("Ff").and_then(|flags| flags.as_i64().ok()).is_some_and(|flags| flags & flag != 0)
    }

    pub fn kind(&self) -> Kind {
        match self.get("FT").and_then(|kind| kind.as_name().ok()) {
            Some(b"Tx") => Kind::Text,
            Some(b"Btn") if !self.has_flag(PUSH_BUTTON) => Kind::Button,
            Some(b"Ch") => Kind::Choice,
            Some(b"Sig") => Kind::Signature,
            _ => Kind::Other,
        }
    }

    pub fn can_be_filled(&self) -> bool {
        matches!(self.kind(), Kind::Text | Kind::Button | Kind::Choice) && !self.has_flag(READ_ONLY)
    }

    pub fn most_characters(&self) -> Option<usize> {
        self.get("MaxLen")?.as_i64().ok()?.try_into().ok().filter(|most| *most > 0)
    }

    /// Whether it is filled in, be that with a text, with formatted text or with several choices.
    pub fn has_value(&self) -> bool {
        !self.value().is_empty() || matches!(self.get("V"), Some(Object::Array(_) | Object::Stream(_)))
    }

    /// Its value as people see it.
    pub fn value(&self) -> String {
        let stored = self
            .get("V")
            .and_then(text)
            .filter(|value| self.kind() != Kind::Button || value != "Off")
            .unwrap_or_default();
        let choice = self.choices().into_iter().find(|choice| text(&choice.stored).as_ref() == Some(&stored));
        choice.map_or(stored, |choice| choice.shown)
    }

    /// The name of a button's look when it is on.
    pub fn on_state(&self, widget: ObjectId) -> Option<Object> {
        let looks =
            get(self.document, self.document.get_dictionary(widget).ok()?, &["AP", "N"])?.as_dict().ok()?;
        looks.iter().find(|(name, _)| *name != b"Off").map(|(name, _)| Object::Name(name.clone()))
    }

    pub fn choices(&self) -> Vec<Choice> {
        let options = self.get("Opt").and_then(|options| options.as_array().ok()).into_iter().flatten();
        let options: Vec<&Object> =
            options.filter_map(|option| Some(self.document.dereference(option).ok()?.1)).collect();
        if self.kind() == Kind::Button {
            let choice = |(place, widget): (usize, &ObjectId)| {
                let stored = self.on_state(*widget).unwrap_or_else(|| "Yes".into());
                Some(Choice { shown: text(options.get(place).copied().unwrap_or(&stored))?, stored })
            };
            return self.widgets.iter().enumerate().filter_map(choice).collect();
        }
        let choice = |option: &Object| match option.as_array().map(Vec::as_slice) {
            Ok([stored, shown]) => Some(Choice { stored: stored.clone(), shown: text(shown)? }),
            _ => Some(Choice { stored: option.clone(), shown: text(option)? }),
        };
        options.into_iter().filter_map(choice).collect()
    }

    /// One line for the model: its name, its tool tip and what it takes.
    pub fn describe(&self) -> String {
        let tip = self
            .get("TU")
            .and_then(text)
            .filter(|tip| *tip != self.name)
            .map(|tip| format!(" ({tip})"))
            .unwrap_or_default();
        let choices: Vec<String> = self.choices().into_iter().map(|choice| choice.shown).collect();
        let takes = match self.kind() {
            Kind::Button if choices.len() == 1 => "true or false".into(),
            Kind::Text => "text".into(),
            _ => format!("one of {choices:?}"),
        };
        format!("{:?}{tip}: {takes}", self.name)
    }
}
