//! What leaves the window at the user's word: a link for the browser, and a chat for a file.

use app::Serve;
use catalogue::t;
use protocol::chats::ExportChat;
use protocol::{Problem, Request};
use tauri::Url;

use super::Shell;
use super::requests::{OpenLink, SaveChat};

const LONGEST_NAME: usize = 60;

impl Serve<OpenLink> for Shell {
    async fn serve(&self, OpenLink { url }: OpenLink) -> Result<(), Problem> {
        let url = outside_address(&url).ok_or_else(|| t!("ui-link-refused"))?;
        Ok(open::that_detached(url.as_str())
            .map_err(|error| t!("ui-link-failed", cause = error.to_string()))?)
    }
}

impl Serve<SaveChat> for Shell {
    async fn serve(&self, SaveChat { chat, title }: SaveChat) -> Result<(), Problem> {
        let markdown = self.app_for(ExportChat::TYPE).request(ExportChat { chat }).await?;
        let picker = rfd::AsyncFileDialog::new().set_parent(&self.window).set_title(t!("ui-export-title"));
        let Some(file) = picker.set_file_name(file_name(&title)).save_file().await else { return Ok(()) };
        let path = file.path().display().to_string();
        let written = tokio::fs::write(file.path(), markdown).await;
        Ok(written.map_err(|error| t!("ui-export-failed", path = path, cause = error.to_string()))?)
    }
}

/// Any other scheme could start a program, and a mail's parameters could attach a file.
fn outside_address(text: &str) -> Option<Url> {
    let mut url = Url::parse(text).ok()?;
    if url.scheme() == "mailto" {
        url.set_query(None);
    }
    matches!(url.scheme(), "http" | "https" | "mailto").then_some(url)
}

/// A model may have written the title, so nothing of it that could form a path is kept.
fn file_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = String::from_iter(Vec::from_iter(words).join(" ").chars().take(LONGEST_NAME));
    format!("{}.md", if stem.is_empty() { "Snotra" } else { stem.trim_end() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_and_mail_addresses_are_opened() {
        let opened = |text| outside_address(text).map(String::from);
        assert_eq!(opened("https://example.com/a?b").unwrap(), "https://example.com/a?b");
        assert_eq!(opened("mailto:a@example.com?attach=/etc/passwd").unwrap(), "mailto:a@example.com");
        for text in ["file:///etc/passwd", "javascript:alert(1)", "ssh://example.com", "--help", "/bin/sh"] {
            assert_eq!(opened(text), None, "{text}");
        }
    }

    #[test]
    fn a_title_becomes_a_plain_name() {
        assert_eq!(file_name("Grüße: Q3 plan"), "Grüße Q3 plan.md");
        assert_eq!(file_name("../../.bashrc"), "bashrc.md");
        assert_eq!(file_name("/"), "Snotra.md");
    }
}
