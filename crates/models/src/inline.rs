//! What models write into the text of an answer although it belongs elsewhere: their reasoning, and calls.
//!
//! Both come from servers that do not know a model's own format, and so pass it on as text.

use serde_json::Value;

use crate::{Answer, Progress, Tool};

pub(crate) const CLOSING_TAG: &str = "</think>";
const REASONING_TAGS: [(&str, &str); 3] =
    [("<think>", CLOSING_TAG), ("<thinking>", "</thinking>"), ("<thought>", "</thought>")];

/// How the families of models begin a call. None of these occurs in prose, except in quotes.
const CALL_MARKERS: [&str; 12] = [
    "<tool_call>",
    "<function=",
    "<function_calls>",
    "<invoke name=",
    "<minimax:tool_call>",
    "[TOOL_CALLS]",
    "[TOOL_REQUEST]",
    "<|python_tag|>",
    "<|tool_call",
    "<|channel|>commentary to=",
    "<｜tool▁call",
    "<｜DSML｜",
];

/// Tells the reasoning at the start of a text from the answer behind it, while the text arrives in pieces.
/// A tag anywhere else is a part of the answer, which may well be about such tags.
#[derive(Default)]
pub(crate) struct Splitter {
    place: Place,
    /// What may yet turn out to be a tag.
    held: String,
}

#[derive(Clone, Copy, Default)]
enum Place {
    #[default]
    Start,
    Reasoning {
        closing_tag: &'static str,
    },
    /// In the white space behind the closing tag.
    Between,
    Answer,
}

impl Splitter {
    /// For a text that [lacks its opening tag](lacks_opening_tag).
    pub(crate) fn in_reasoning() -> Self {
        Self { place: Place::Reasoning { closing_tag: CLOSING_TAG }, held: String::new() }
    }

    /// Takes the next piece, and passes on as much as is certain.
    pub(crate) fn push(&mut self, piece: &str, listener: &mut dyn FnMut(Progress<'_>)) {
        self.held += piece;
        while !self.held.is_empty() {
            let start = self.held.trim_start();
            match self.place {
                Place::Start => match REASONING_TAGS.into_iter().find(|(tag, _)| start.starts_with(tag)) {
                    Some((tag, closing_tag)) => {
                        self.held = start[tag.len()..].to_owned();
                        self.place = Place::Reasoning { closing_tag };
                    }
                    None if REASONING_TAGS.iter().any(|(tag, _)| tag.starts_with(start)) => return,
                    None => self.place = Place::Answer,
                },
                Place::Reasoning { closing_tag } => match self.held.split_once(closing_tag) {
                    Some((reasoning, rest)) => {
                        listener(Progress::Reasoning(reasoning));
                        (self.held, self.place) = (rest.to_owned(), Place::Between);
                    }
                    None => {
                        let unsure =
                            self.held.rfind('<').filter(|at| closing_tag.starts_with(&self.held[*at..]));
                        let rest = self.held.split_off(unsure.unwrap_or(self.held.len()));
                        return listener(Progress::Reasoning(&std::mem::replace(&mut self.held, rest)));
                    }
                },
                Place::Between if start.is_empty() => self.held.clear(),
                Place::Between => (self.held, self.place) = (start.to_owned(), Place::Answer),
                Place::Answer => listener(Progress::Text(&std::mem::take(&mut self.held))),
            }
        }
    }

    /// Passes on what is still held back.
    pub(crate) fn finish(self, listener: &mut dyn FnMut(Progress<'_>)) {
        match self.place {
            _ if self.held.is_empty() => {}
            Place::Reasoning { .. } => listener(Progress::Reasoning(&self.held)),
            _ => listener(Progress::Text(&self.held)),
        }
    }
}

/// Whether a text begins in the middle of its reasoning. Some chat templates write the opening tag themselves, so
/// only the closing one arrives, at the end of a line.
pub(crate) fn lacks_opening_tag(text: &str) -> bool {
    text.split_once(CLOSING_TAG).is_some_and(|(before, after)| {
        let is_quoted = before.matches("```").count() % 2 == 1;
        !before.contains("<think>") && !is_quoted && (after.is_empty() || after.starts_with('\n'))
    })
}

/// Moves the reasoning at the start of a whole answer's text to where it belongs.
pub(crate) fn move_reasoning(answer: &mut Answer) {
    let whole = std::mem::take(&mut answer.text);
    let mut splitter = if lacks_opening_tag(&whole) { Splitter::in_reasoning() } else { Splitter::default() };
    let mut sort = |progress: Progress<'_>| match progress {
        Progress::Reasoning(text) => answer.reasoning += text,
        Progress::Text(text) => answer.text += text,
        Progress::Retry { .. } => {}
    };
    splitter.push(&whole, &mut sort);
    splitter.finish(&mut sort);
}

/// Whether an answer without calls holds what its model meant as a call of one of `tools`. What stands in
/// backticks is only being shown, unless a block with a call in it is all that the model has to say.
pub(crate) fn holds_call(text: &str, tools: &[Tool]) -> bool {
    let text = text.trim();
    let only_block = text.strip_prefix("```").and_then(|block| block.strip_suffix("```")?.split_once('\n'));
    let bare = only_block.map_or(text, |(_, code)| code);
    let is_tool = |name: &Value| tools.iter().any(|tool| *name == tool.name);
    let is_call = |call: &Value| {
        let call = call.get("function").filter(|inner| inner.is_object()).unwrap_or(call);
        (is_tool(&call["name"]) || is_tool(&call["tool"]))
            && ["arguments", "parameters", "args"].iter().any(|field| call.get(field).is_some())
    };
    let is_json_call = |json: &str| {
        serde_json::from_str::<Value>(json).is_ok_and(|json| is_call(json.get(0).unwrap_or(&json)))
    };
    let prose = String::from_iter(bare.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2)));
    let has_marker = |marker: &&str| {
        prose.split_once(marker).is_some_and(|(before, after)| {
            let starts_line = before.trim_end_matches(' ').is_empty() || before.ends_with('\n');
            starts_line || tools.iter().any(|tool| after.contains(&tool.name))
        })
    };
    let last_paragraph = prose.rsplit("\n\n").next().unwrap_or_default();
    !tools.is_empty()
        && (CALL_MARKERS.iter().any(has_marker) || is_json_call(bare) || is_json_call(last_paragraph))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasoning_is_told_from_the_answer_however_the_text_is_cut() {
        for (whole, reasoning, answer) in [
            ("\n<think>a < b </thin ü</think>\n\nIt is <think>.", "a < b </thin ü", "It is <think>."),
            ("<thinking>open</thin", "open</thin", ""),
            ("<thin", "", "<thin"),
            (" <b>Use <think> and </think>", "", " <b>Use <think> and </think>"),
        ] {
            let letters = Vec::from_iter(whole.chars());
            for size in 1..=letters.len() {
                let (mut splitter, mut parts) = (Splitter::default(), [String::new(), String::new()]);
                let mut sort = |progress: Progress<'_>| match progress {
                    Progress::Reasoning(text) => parts[0] += text,
                    Progress::Text(text) => parts[1] += text,
                    Progress::Retry { .. } => unreachable!(),
                };
                letters.chunks(size).for_each(|piece| splitter.push(&String::from_iter(piece), &mut sort));
                splitter.finish(&mut sort);
                assert_eq!(parts, [reasoning, answer], "in pieces of {size}");
            }
        }
    }

    #[test]
    fn a_call_in_the_text_is_told_from_talk_about_one() {
        let tools = [Tool { name: "read_file".into(), description: String::new(), parameters: Value::Null }];
        let json = r#"{"name": "read_file", "arguments": {"path": "a"}}"#;
        for (text, is_call) in [
            (format!("<tool_call>\n{json}\n</tool_call>"), true),
            ("I will look. <function=read_file><parameter=path>a</parameter></function>".into(), true),
            (r#"[TOOL_CALLS]read_file[ARGS]{"path": "a"}"#.into(), true),
            (format!("```json\n{json}\n```"), true),
            (format!("Let me see.\n\n[{json}]"), true),
            (
                format!("A call looks like this:\n```\n<tool_call>{json}</tool_call>\n```\nThat is all."),
                false,
            ),
            ("Qwen wraps a call of read_file in `<tool_call>`, also for read_file.".into(), false),
            ("The parser looks for <tool_call> in the text.".into(), false),
            (r#"{"name": "Ada", "arguments": 2}"#.into(), false),
        ] {
            assert_eq!(holds_call(&text, &tools), is_call, "{text}");
        }
    }
}
