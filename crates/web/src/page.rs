//! A download as text: a page's main content as Markdown, a document's text, or the text itself.

use std::borrow::Cow;
use std::io::Write;

use documents::isolation::Parser;
use dom_smoothie::Readability;
use encoding_rs::Encoding;
use htmd::HtmlToMarkdown;
use htmd::options::{BulletListMarker, Options};
use mime::Mime;
use url::Url;

use crate::{Download, Error};

/// Deeply nested markup takes a parser's whole stack or minutes of time, so it runs in a helper.
pub(crate) const PARSER: Parser = Parser { name: "page", parse: write_markdown };

/// What a reader does not see, and pictures whose address is their content.
const UNSEEN: &str = "head, script, style, template, svg, iframe, [hidden], img[src^='data:']";
const SURROUNDINGS: &str = "body > nav, body > header nav, body > footer";

impl Download {
    /// Its text. That of a long document ends soon after `most_bytes`. This blocks.
    pub fn text(&self, most_bytes: usize) -> Result<String, Error> {
        let unreadable = |why: documents::Error| Error::Unusable(why.to_string());
        let head = &self.bytes[..self.bytes.len().min(1024)];
        if self.is_office_file() || documents::is_document(self.url.path().as_ref(), head) {
            return Ok(documents::text(&self.bytes, |_, bytes| bytes > most_bytes).map_err(unreadable)?.text);
        }
        let Some(text) = self.decoded() else {
            let kind = self.media_type.as_ref().map_or("of no stated type", Mime::essence_str);
            return Err(Error::Unusable(format!(
                "it is a binary file ({kind}) of {} bytes",
                self.bytes.len()
            )));
        };
        if !self.is_html(&text) {
            return Ok(text.into_owned());
        }
        let markdown = PARSER.run(format!("{}\n{text}", self.url).as_bytes()).map_err(unreadable)?;
        Ok(String::from_utf8_lossy(&markdown).into_owned())
    }

    fn is_office_file(&self) -> bool {
        self.media_type.as_ref().is_some_and(|kind| kind.subtype().as_str().starts_with("vnd.openxmlformats"))
    }

    fn is_html(&self, text: &str) -> bool {
        match &self.media_type {
            Some(kind) => matches!(kind.subtype().as_str(), "html" | "xhtml"),
            None => text.trim_start().starts_with('<'),
        }
    }

    fn decoded(&self) -> Option<Cow<'_, str>> {
        let label = self.media_type.as_ref().and_then(|kind| kind.get_param(mime::CHARSET));
        match label.and_then(|label| Encoding::for_label(label.as_str().as_bytes())) {
            Some(stated) => Some(stated.decode(&self.bytes).0),
            None => folder::text::decode(&self.bytes),
        }
    }
}

/// The input is the page's address on a line, and then its markup.
fn write_markdown(input: &[u8], out: &mut dyn Write) -> Result<(), documents::Error> {
    let input = String::from_utf8_lossy(input);
    let markdown = input.split_once('\n').and_then(|(url, html)| markdown(&url.parse().ok()?, html));
    Ok(out.write_all(markdown.ok_or(documents::Error::Damaged)?.as_bytes())?)
}

fn markdown(url: &Url, html: &str) -> Option<String> {
    let mut page = Readability::new(html, Some(url.as_str()), None).ok()?;
    let title = page.get_article_title();
    make_links_whole(&page, url);
    page.doc.select(UNSEEN).remove();
    page.doc.select(SURROUNDINGS).remove();
    drop_links_within(&page);

    // Looking for an article in a table, an index or a short notice would throw most of it away.
    let main = page.doc.select("main, [role=main]");
    let whole = if main.length() == 1 { main.html() } else { page.doc.html() };
    let article = page.is_probably_readable().then(|| page.parse().ok()).flatten();
    let content = article.map_or(whole, |article| article.content);

    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        pad_table_cells: false,
        bare_pre_as_code_block: true,
        ..Options::default()
    };
    let body = HtmlToMarkdown::builder()
        .options(options)
        .scripting_enabled(false)
        .build()
        .convert(&*content)
        .ok()?;
    let is_titled = title.is_empty() || body.lines().next().is_some_and(|first| first.ends_with(&*title));
    Some(if is_titled { body } else { format!("# {title}\n\n{body}") })
}

/// The model can only follow a link that says where it leads.
fn make_links_whole(page: &Readability, url: &Url) {
    let stated = page.doc.select("base[href]").attr("href").and_then(|href| url.join(&href).ok());
    let base = stated.as_ref().unwrap_or(url);
    for (selector, name) in [("a[href]", "href"), ("img[src]", "src")] {
        for element in page.doc.select(selector).nodes() {
            let target = element.attr(name).filter(|target| !target.starts_with('#'));
            if let Some(whole) = target.and_then(|target| base.join(&target).ok()) {
                element.set_attr(name, whole.as_str());
            }
        }
    }
}

/// Links to the same page cost tokens and lead nowhere new. The `¶` or `#` beside a heading is one.
fn drop_links_within(page: &Readability) {
    page.doc.select("a[title]").remove_attr("title");
    for link in page.doc.select("a[href^='#']").nodes() {
        match link.text().trim() {
            "#" | "¶" | "§" => link.remove_from_parent(),
            _ => link.remove_attr("href"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(html: &str) -> String {
        markdown(&"https://example.com/tides/today".parse().unwrap(), html).unwrap()
    }

    #[test]
    fn an_article_comes_without_what_surrounds_it() {
        let paragraph = format!("<p>{}</p>", "High water is at noon, and the ferry waits for it. ".repeat(8));
        let text = read(&format!(
            "<title>Tides</title><div class=sidebar><a href=/shop>Shop</a></div><article>{paragraph}\
             <h2>Code<a href=#code>¶</a></h2><pre><code>a &lt; b\n  c</code></pre>{paragraph}<script>var x</script>\
             <p>See <a href='../moon'>the moon</a>.</p>{paragraph}</article><footer>Imprint</footer>"
        ));
        assert!(text.starts_with("# Tides\n\nHigh water"), "{text}");
        assert!(text.contains("## Code\n\n```\na < b\n  c\n```"), "{text}");
        assert!(text.contains("[the moon](https://example.com/moon)"), "{text}");
        assert!(["Shop", "var x", "Imprint"].iter().all(|word| !text.contains(word)), "{text}");
    }

    #[test]
    fn a_page_of_links_and_tables_is_kept_whole() {
        let text = read(
            "<base href=/files/><h1>Index</h1><ul><li><a href=a.txt>a</a><li hidden>unseen</ul>\
             <table><tr><th>Port<th>Time<tr><td>Kiel<td>12:05</table><img src='data:image/png;base64,AAAA'>",
        );
        assert!(text.starts_with("# Index\n\n- [a](https://example.com/files/a.txt)\n"), "{text}");
        assert!(
            text.contains("| Kiel | 12:05 |") && !text.contains("unseen") && !text.contains("AAAA"),
            "{text}"
        );
    }
}
