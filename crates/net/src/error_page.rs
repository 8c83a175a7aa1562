//! The web pages with which proxies and gateways answer in place of an API.

/// Enough for a page's title and its first sentences.
const MOST_WORDS: usize = 30;

/// An error's text, with a web page in it cut down to the first words that the page shows.
pub fn without_html(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let starts = ["<!doctype html", "<html", "<head", "<body", "<title", "<h1"];
    // Lowering ASCII alone keeps every position.
    let Some(page) = starts.iter().filter_map(|tag| lower.find(tag)).min() else { return text.to_owned() };
    let (mut shown, mut is_code) = (vec![&text[..page]], false);
    for (tag, content) in text[page..].split('<').filter_map(|piece| piece.split_once('>')) {
        match tag.split_whitespace().next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "script" | "style" => is_code = true,
            "/script" | "/style" => is_code = false,
            _ => {}
        }
        // A heading often repeats the title.
        if !is_code && !shown.contains(&content.trim()) && shown.len() <= MOST_WORDS {
            shown.push(content.trim());
        }
    }
    Vec::from_iter(shown.iter().flat_map(|part| part.split_whitespace()).take(MOST_WORDS)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_cut_down_to_its_words_and_other_text_stays() {
        for (text, shown) in [
            (
                "HTTP 502 <!DOCTYPE html><TITLE>\n Bad Gateway</TITLE><h1 id=a>Bad Gateway</h1>ü",
                "HTTP 502 Bad Gateway ü",
            ),
            ("<html><style>p > a {}</style><script>if (a<b>c) go()</script><p>Sign in", "Sign in"),
            ("expected  <string>", "expected  <string>"),
        ] {
            assert_eq!(without_html(text), shown);
        }
    }
}
