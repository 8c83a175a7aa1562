//! Files that are dragged onto the window. WebKitGTK gives a page none of them, so they come this way everywhere.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use app::Serve;
use base64::prelude::{BASE64_STANDARD, Engine};
use catalogue::t;
use protocol::chats::Image;
use protocol::{Problem, visible_line};
use tauri::{DragDropEvent, WebviewWindow, WindowEvent};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::Shell;
use super::requests::{Drag, Dropped, NextDrag};

/// When a drag enters the window, leaves it or ends on it.
pub(super) fn drags_over(window: &WebviewWindow) -> UnboundedReceiver<DragDropEvent> {
    let (sender, receiver) = unbounded_channel();
    window.on_window_event(move |event| match event {
        WindowEvent::DragDrop(DragDropEvent::Over { .. }) => {}
        WindowEvent::DragDrop(drag) => drop(sender.send(drag.clone())),
        _ => {}
    });
    receiver
}

impl Serve<NextDrag> for Shell {
    async fn serve(&self, _: NextDrag) -> Result<Drag, Problem> {
        let (over, paths) = match self.drags.lock().await.recv().await {
            Some(DragDropEvent::Enter { paths, .. }) => (!paths.is_empty(), Vec::new()),
            Some(DragDropEvent::Drop { paths, .. }) => (false, paths),
            Some(_) => (false, Vec::new()),
            None => std::future::pending().await,
        };
        let folder = self.open.lock().folder().map(Path::to_owned);
        let take = move || paths.iter().map(|path| dropped(path, folder.as_deref())).collect();
        Ok(Drag {
            over,
            dropped: tokio::task::spawn_blocking(take).await.map_err(|error| error.to_string())?,
        })
    }
}

/// The page gets the content of pictures only, and of other files no more than their name.
fn dropped(path: &Path, folder: Option<&Path>) -> Dropped {
    let name = visible_line(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned();
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    match (picture(path), folder.and_then(|folder| real.strip_prefix(folder).ok())) {
        (Ok(Some(image)), _) => Dropped::Picture { image },
        (_, Some(inside)) => {
            Dropped::InFolder { path: inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/") }
        }
        (Ok(None), None) => Dropped::Refused { why: t!("ui-picture-type", name = name) },
        (Err(_), None) => Dropped::Refused { why: t!("ui-picture-unreadable", name = name) },
    }
}

fn picture(path: &Path) -> io::Result<Option<Image>> {
    if !path.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(documents::LARGEST_FILE).read_to_end(&mut bytes)?;
    if !documents::is_picture(&bytes) {
        return Ok(None);
    }
    let picture = documents::picture(&bytes).map_err(io::Error::other)?;
    Ok(Some(Image { media_type: picture.media_type.into(), data: BASE64_STANDARD.encode(picture.bytes) }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_no_picture_is_named_or_refused() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().unwrap();
        let file = folder.join("src/main.rs");
        assert!(matches!(dropped(&file, Some(&folder)), Dropped::InFolder { path } if path == "src/main.rs"));
        assert!(
            matches!(dropped(&file, Some(&folder.join("ui"))), Dropped::Refused { why } if why.contains("main.rs"))
        );
    }
}
