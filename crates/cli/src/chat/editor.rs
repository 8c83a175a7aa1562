//! Writing a message in the user's own editor.

use std::io::Write;
use std::process::Command;

use catalogue::t;

use crate::failure::Result;
use crate::signals::Interrupts;

/// Opens `text` in `$VISUAL` or `$EDITOR`, and gives what the user has saved. The terminal must have been given back.
pub async fn edit(text: &str) -> Result<String> {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|line| !line.trim().is_empty()));
    let editor = chosen.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.to_owned());
    let failed = |cause: String| t!("talk-editor-failed", editor = &editor, cause = cause);
    // It may have options, as `code --wait` has, or be a path with spaces and backslashes.
    let is_path = std::path::Path::new(&editor).is_file();
    let words = shlex::split(&editor)
        .filter(|words| !is_path && !words.is_empty())
        .unwrap_or_else(|| vec![editor.clone()]);

    let mut file = tempfile::Builder::new().prefix("snotra-message-").suffix(".md").tempfile()?;
    file.write_all(text.as_bytes())?;
    // Closed, since some editors replace the file and Windows would not let them.
    let path = file.into_temp_path();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).arg(&path);
    // Ctrl-C is the editor's for now.
    let _caught = Interrupts::catch();
    let status = tokio::task::spawn_blocking(move || command.status()).await.map_err(std::io::Error::from)?;
    match status.map_err(|error| failed(error.to_string()))? {
        status if status.success() => {
            Ok(crate::prompt::text_of(&path).await?.replace("\r\n", "\n").trim_end().to_owned())
        }
        status => Err(failed(status.to_string()).into()),
    }
}
