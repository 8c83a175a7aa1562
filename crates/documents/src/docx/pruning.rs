//! Leaving out of a list of styles what says nothing about the text. That is most of it: Word lists hundreds of
//! styles that it could make, and the styles of tables are long.

use memchr::memmem;

/// The start and the end of each kind of element that is left out, as Word spells them.
const LEFT_OUT: [(&str, &str); 2] =
    [("<w:latentStyles ", "</w:latentStyles>"), ("<w:style w:type=\"table\" ", "</w:style>")];

/// The part with a Word file's styles, for those of paragraphs and runs. It is not to be written back.
pub fn text_styles(xml: String) -> String {
    // In a comment, a tag is no tag. And tracked changes have ids that others must not take.
    if ["<!", ":author="].iter().any(|mark| memmem::find(xml.as_bytes(), mark.as_bytes()).is_some()) {
        return xml;
    }
    LEFT_OUT.into_iter().fold(xml, |xml, (start, end)| without(&xml, start, end))
}

fn without(mut rest: &str, start: &str, end: &str) -> String {
    let (mut kept, starts, ends) = (String::new(), memmem::Finder::new(start), memmem::Finder::new(end));
    while let Some(first) = starts.find(rest.as_bytes()) {
        // An element without content has no end tag, and the next one is another's.
        let is_empty = rest[first + 1..].split('<').next().is_some_and(|tag| tag.contains("/>"));
        let Some(length) = ends.find(&rest.as_bytes()[first..]).filter(|_| !is_empty) else { break };
        kept += &rest[..first];
        rest = &rest[first + length + end.len()..];
    }
    kept + rest
}

#[cfg(test)]
mod tests {
    use super::text_styles;

    #[test]
    fn only_whole_elements_that_no_text_uses_are_left_out() {
        let (table, own) = (
            r#"<w:style w:type="table" w:styleId="T"><w:a/></w:style>"#,
            r#"<w:style w:styleId="P"></w:style>"#,
        );
        let latent = r#"<w:latentStyles w:count="1"><w:lsdException/></w:latentStyles>"#;
        assert_eq!(text_styles(format!("<s>{latent}{table}{own}{table}</s>")), format!("<s>{own}</s>"));
        for whole in [
            format!(r#"<w:style w:type="table" w:styleId="T"/>{own}"#),
            format!(r#"<!-- <w:style w:type="table" > -->{own}"#),
            format!(r#"{table}<w:ins w:author="A"/>"#),
        ] {
            assert_eq!(text_styles(whole.clone()), whole);
        }
    }
}
