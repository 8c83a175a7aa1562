//! Tells apart Chat Completions calls that share an index and have no id. The decoder would join them.

use std::collections::HashMap;

use bytes::Bytes;
use serde_json::Value;

use crate::limits::Nesting;

/// Indexes of our own begin here, far above a server's.
const FIRST_OWN_INDEX: u64 = 1 << 20;

/// Follows the calls of one stream, and gives each further one at an index an index of its own.
#[derive(Default)]
pub(super) struct Separator {
    open: HashMap<u64, Open>,
    added: u64,
}

/// The latest call at an index.
#[derive(Default)]
struct Open {
    has_id: bool,
    arguments: Nesting,
    own_index: Option<u64>,
    /// A name that came after whole arguments. Some servers only repeat it; if arguments follow, it is a new call.
    next_name: Option<Value>,
}

impl Separator {
    /// One line of the stream, changed if it has to be.
    pub(super) fn pass(&mut self, line: Bytes) -> Bytes {
        let json = std::str::from_utf8(&line).ok().filter(|line| line.contains("\"tool_calls\""));
        let frame = json.and_then(|line| serde_json::from_str::<Value>(line.strip_prefix("data:")?).ok());
        let Some(mut frame) = frame else { return line };
        let calls = frame.pointer_mut("/choices/0/delta/tool_calls").and_then(Value::as_array_mut);
        let changed = calls.into_iter().flatten().filter_map(|call| self.separate(call)).count();
        if changed == 0 { line } else { format!("data: {frame}\n").into() }
    }

    /// `Some` if it has changed this piece of a call.
    fn separate(&mut self, call: &mut Value) -> Option<()> {
        let open = self.open.entry(call["index"].as_u64()?).or_default();
        open.has_id |= call["id"].as_str().is_some_and(|id| !id.is_empty());
        let function = call.get_mut("function")?.as_object_mut().filter(|_| !open.has_id)?;
        let arguments =
            function.get("arguments").map(|json| json.as_str().map_or_else(|| json.to_string(), Into::into));
        let arguments = arguments.filter(|json| json != "null").unwrap_or_default();

        let was_whole = open.arguments.is_whole();
        if was_whole {
            let name =
                function.remove("name").filter(|name| name.as_str().is_some_and(|name| !name.is_empty()));
            open.next_name = name.or(open.next_name.take());
            if let Some(name) = open.next_name.take_if(|_| !arguments.trim().is_empty()) {
                function.insert("name".into(), name);
                *open = Open { own_index: Some(FIRST_OWN_INDEX + self.added), ..Open::default() };
                self.added += 1;
            }
        }
        open.arguments.read(&arguments);
        if let Some(index) = open.own_index {
            call["index"] = index.into();
        }
        (was_whole || open.own_index.is_some()).then_some(())
    }
}
