//! Puts an answer's calls together from the pieces of a stream.
//!
//! By the book, each piece names its call by `index`, and the first piece of a call has its id and name. Real servers
//! leave the index out, give every call the same one, leave the id out, or repeat the name in each piece. So a piece
//! continues the call that its index or id points to, or else the latest, unless it plainly begins another: it has a
//! name and a new id, or the call's arguments are whole and it brings another name or further arguments.

use serde_json::{Map, Value};

use crate::Call;
use crate::limits::{Budget, Nesting};

/// The calls so far.
#[derive(Default)]
pub(super) struct Calls(Vec<OpenCall>);

#[derive(Default)]
struct OpenCall {
    index: Option<u64>,
    name: String,
    arguments: String,
    nesting: Nesting,
    /// The name has come again after whole arguments. If arguments follow, they are another call's.
    name_repeated: bool,
    /// Its id, and the fields that Chat Completions does not define.
    extras: Map<String, Value>,
}

impl OpenCall {
    fn id(&self) -> Option<&str> {
        self.extras.get("id")?.as_str()
    }
}

impl Calls {
    /// Takes one entry of a delta's `tool_calls`.
    pub(super) fn add(&mut self, piece: &Value, budget: &mut Budget) {
        let (index, id, name) =
            (piece["index"].as_u64(), filled(&piece["id"]), filled(&piece["function"]["name"]));
        let arguments = match &piece["function"]["arguments"] {
            Value::Null => String::new(),
            Value::String(json) => json.clone(),
            whole => whole.to_string(),
        };
        let has_arguments = !arguments.trim().is_empty();
        let meant = self.0.iter().rposition(|call| match (index, id) {
            (Some(_), _) => call.index == index,
            (None, Some(_)) => call.id() == id,
            (None, None) => true,
        });
        let is_same_again = |call: &OpenCall| {
            id.is_some() && call.id() == id && call.nesting.is_whole() && call.arguments == arguments
        };
        if meant.is_some_and(|position| is_same_again(&self.0[position])) {
            return;
        }
        let is_another = |call: &OpenCall| {
            let has_new_id = id.is_some() && call.id().is_some_and(|own| Some(own) != id);
            let has_new_name = name.is_some_and(|name| !call.name.is_empty() && name != call.name);
            let is_over = call.nesting.is_whole() || index.is_none() && call.arguments.is_empty();
            has_new_id && name.is_some()
                || is_over && has_new_name
                || call.nesting.is_whole() && has_arguments && (name.is_some() || call.name_repeated)
        };
        let position = meant.filter(|position| !is_another(&self.0[*position])).unwrap_or_else(|| {
            let repeated = meant.filter(|_| name.is_none()).map(|position| self.0[position].name.clone());
            self.0.push(OpenCall { index, name: repeated.unwrap_or_default(), ..OpenCall::default() });
            self.0.len() - 1
        });

        let call = &mut self.0[position];
        match name {
            Some(name) if name == call.name => call.name_repeated = call.nesting.is_whole(),
            Some(name) => call.name += name,
            None => {}
        }
        // Some servers open a call with empty arguments, and then send the real ones.
        if call.arguments == "{}" && has_arguments {
            (call.arguments, call.nesting) = Default::default();
        }
        call.arguments += &arguments;
        call.nesting.read(&arguments);
        budget.add_arguments(position, &arguments);
        budget.add_text(name.unwrap_or_default());
        for (field, value) in piece.as_object().into_iter().flatten() {
            let is_usual =
                ["index", "type", "function"].contains(&field.as_str()) || field == "id" && id.is_none();
            if !is_usual && !value.is_null() && !call.extras.contains_key(field) {
                budget.add_text(&value.to_string());
                call.extras.insert(field.clone(), value.clone());
            }
        }
    }

    /// Each call, and what goes back with it. If the answer `was_cut_off`, its last call has no arguments,
    /// since one that was cut off before they began looks like one that has none.
    pub(super) fn finish(mut self, was_cut_off: bool) -> (Vec<Call>, Vec<Map<String, Value>>) {
        self.0.retain(|call| !call.name.is_empty() || !call.arguments.is_empty());
        let count = self.0.len();
        let finished = self.0.into_iter().enumerate().map(|(position, call)| {
            let is_unfinished = was_cut_off && position + 1 == count;
            let arguments = if is_unfinished { None } else { object_in(&call.arguments) };
            (Call { tool: call.name, arguments }, call.extras)
        });
        finished.unzip()
    }
}

fn filled(field: &Value) -> Option<&str> {
    field.as_str().filter(|text| !text.is_empty())
}

/// The arguments, if they are a JSON object. Some models encode it twice, and some send nothing for an empty one.
fn object_in(json: &str) -> Option<Value> {
    if json.trim().is_empty() {
        return Some(Map::new().into());
    }
    match serde_json::from_str(json).ok()? {
        Value::String(inner) => serde_json::from_str(&inner).ok().filter(Value::is_object),
        Value::Null => Some(Map::new().into()),
        value => Some(value).filter(Value::is_object),
    }
}
