//! Puts a text that was worded earlier into the user's present language.
//!
//! Steps, cards and the log keep finished sentences, also those that a release has stored. To translate one, each
//! message of each language is read as a template: its words, with gaps for its variables. Of the templates that
//! fit the text, the one with the most words of its own tells the message and the language, and what stands in the
//! gaps is formatted anew. A text that fits no template, or fits one in two ways, stays as it is.

use std::collections::HashMap;
use std::sync::LazyLock;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};

use crate::{FluentArgs, FluentValue, Language};

/// The variables that hold words of the catalogue. All others hold names and numbers, which stay as they are.
const WORDED_VARIABLES: [&str; 3] = ["class", "mode", "rule"];

/// A template's first and last byte. Where it begins or ends with a gap, there is none.
type Ends = (Option<u8>, Option<u8>);

/// The templates of all languages. A long chat has thousands of texts, so each meets only those with its ends.
static TEMPLATES: LazyLock<HashMap<Ends, Vec<Template>>> = LazyLock::new(|| {
    let mut templates = HashMap::<_, Vec<_>>::new();
    for template in Language::ALL.into_iter().flat_map(templates_of) {
        let end = template.gaps.last().map_or(&template.start, |(_, words)| words);
        let ends = (template.start.bytes().next(), end.bytes().next_back());
        templates.entry(ends).or_default().push(template);
    }
    templates
});

/// One variant of one message.
#[derive(Clone)]
struct Template {
    language: Language,
    id: &'static str,
    /// The words before the first gap.
    start: String,
    /// Each gap's variable, and the words that follow it.
    gaps: Vec<(&'static str, String)>,
    /// The variables that select this variant, each with the variant's key.
    selectors: Vec<(&'static str, &'static str)>,
}

/// The text in the user's language, if it was formatted from the catalogue, and else as it is.
pub fn translate(text: &str) -> String {
    translate_to(Language::current(), text)
}

fn translate_to(language: Language, text: &str) -> String {
    let (first, last) = (text.bytes().next(), text.bytes().next_back());
    let ends = [(first, last), (first, None), (None, last), (None, None)];
    let candidates = ends.iter().filter_map(|ends| TEMPLATES.get(ends)).flatten();
    let fitting =
        Vec::from_iter(candidates.filter_map(|template| Some((template, template.values_in(text)?))));
    // A name may end like a message of the other language: "Read Brief anlegen".
    if fitting.iter().any(|(template, _)| template.language == language && template.is_anchored()) {
        return text.to_owned();
    }
    // Where one word serves several messages, it is most likely a step's note.
    let best = fitting.into_iter().min_by_key(|(one, _)| {
        (std::cmp::Reverse(one.own_length()), one.language != language, !one.id.starts_with("step-"))
    });
    match best {
        Some((template, _)) if template.language == language => text.to_owned(),
        Some((template, values)) => language.format(template.id, Some(&template.arguments(values, language))),
        None => text.to_owned(),
    }
}

impl Template {
    fn own_length(&self) -> usize {
        self.start.len() + self.gaps.iter().map(|(_, words)| words.len()).sum::<usize>()
    }

    /// Whether it begins or ends with words of its own.
    fn is_anchored(&self) -> bool {
        has_words(&self.start) || self.gaps.last().is_some_and(|(_, words)| has_words(words))
    }

    /// What stands in each gap, if the text fits in exactly one way.
    fn values_in<'t>(&self, text: &'t str) -> Option<Vec<&'t str>> {
        let mut rest = text.strip_prefix(&self.start)?;
        let Some(((_, end), inner)) = self.gaps.split_last() else { return rest.is_empty().then(Vec::new) };
        rest = rest.strip_suffix(end)?;
        let mut values = Vec::new();
        for (_, words) in inner {
            let (value, after) = rest.split_once(words).filter(|(_, after)| !after.contains(words))?;
            values.push(value);
            rest = after;
        }
        values.push(rest);
        let is_number = |name: &str| self.selectors.contains(&(name, "other"));
        let mut filled = self.gaps.iter().zip(&values);
        filled.all(|((name, _), value)| !is_number(name) || value.parse::<f64>().is_ok()).then_some(values)
    }

    fn arguments<'t>(&self, values: Vec<&'t str>, language: Language) -> FluentArgs<'t> {
        let mut arguments = FluentArgs::new();
        for (name, key) in &self.selectors {
            arguments.set(*name, FluentValue::try_number(if *key == "one" { "1" } else { key }));
        }
        for ((name, _), value) in self.gaps.iter().zip(values) {
            if self.selectors.iter().any(|(selector, _)| selector == name) {
                arguments.set(*name, FluentValue::try_number(value));
            } else if WORDED_VARIABLES.contains(name) {
                // A rule is its class, its tool and its subject, with colons between them.
                let parts = Vec::from_iter(value.split(": ").map(|part| translate_to(language, part)));
                arguments.set(*name, parts.join(": "));
            } else {
                arguments.set(*name, value);
            }
        }
        arguments
    }

    /// This template followed by each variant of `pattern`. There is none if that has more than text and variables.
    fn extended(self, pattern: &Pattern<&'static str>) -> Vec<Self> {
        pattern.elements.iter().fold(vec![self], |templates, element| {
            templates.into_iter().flat_map(|template| template.with(element)).collect()
        })
    }

    fn with(mut self, element: &PatternElement<&'static str>) -> Vec<Self> {
        use InlineExpression::{StringLiteral, VariableReference};
        match element {
            PatternElement::TextElement { value }
            | PatternElement::Placeable { expression: Expression::Inline(StringLiteral { value }) } => {
                self.gaps.last_mut().map_or(&mut self.start, |(_, words)| words).push_str(value);
                vec![self]
            }
            PatternElement::Placeable { expression: Expression::Inline(VariableReference { id }) } => {
                self.gaps.push((id.name, String::new()));
                vec![self]
            }
            PatternElement::Placeable {
                expression: Expression::Select { selector: VariableReference { id }, variants },
            } => {
                let mut templates = Vec::new();
                for variant in variants {
                    let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) =
                        variant.key;
                    let mut template = self.clone();
                    template.selectors.push((id.name, key));
                    templates.extend(template.extended(&variant.value));
                }
                templates
            }
            PatternElement::Placeable { .. } => Vec::new(),
        }
    }
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn templates_of(language: Language) -> Vec<Template> {
    let resource =
        fluent_syntax::parser::parse_runtime(language.source()).unwrap_or_else(|(readable, _)| readable);
    let mut templates = Vec::new();
    for entry in resource.body {
        if let Entry::Message(message) = entry
            && let Some(pattern) = &message.value
        {
            let (id, start) = (message.id.name, String::new());
            templates.extend(
                Template { language, id, start, gaps: Vec::new(), selectors: Vec::new() }.extended(pattern),
            );
        }
    }
    // One that is all gaps and punctuation would fit texts that were never made from it.
    templates.retain(|one| has_words(&one.start) || one.gaps.iter().any(|(_, words)| has_words(words)));
    templates
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language::{English, German};

    #[test]
    fn a_message_goes_from_each_language_to_the_other_with_its_values() {
        type Values = fn(Language) -> Vec<(&'static str, FluentValue<'static>)>;
        let cases: [(&str, Values); 6] = [
            ("step-denied", |_| vec![]),
            ("file-create", |_| vec![("path", "007.txt".into())]),
            ("command-run", |_| vec![("command", "echo denied".into())]),
            ("sheet-note", |_| vec![("changed", 1.into()), ("stale", 3.into())]),
            ("sheet-note", |_| vec![("changed", 12.into()), ("stale", 0.into())]),
            ("reason-mode-asks", |language| vec![("mode", language.format("mode-ask", None).into())]),
        ];
        for (id, values) in cases {
            let worded =
                |language: Language| language.format(id, Some(&FluentArgs::from_iter(values(language))));
            for (from, to) in [(English, German), (German, English), (German, German), (English, English)] {
                assert_eq!(translate_to(to, &worded(from)), worded(to));
            }
        }
    }

    #[test]
    fn what_is_no_message_or_fits_in_two_ways_stays() {
        for text in ["", "xyzzy: plugh", "1 or 2 or 3"] {
            assert_eq!(translate_to(German, text), text);
        }
        assert_eq!(translate_to(English, "Run echo bearbeiten"), "Run echo bearbeiten");
    }
}
