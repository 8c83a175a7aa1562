//! Files that the user hands to the window, by a drop or in the system's picker. The page never learns their paths:
//! it only says where they are to go. WebKitGTK gives a page no dropped files, so they come this way everywhere.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use app::Serve;
use base64::prelude::{BASE64_STANDARD, Engine};
use catalogue::t;
use protocol::Problem;
use protocol::chats::Image;
use protocol::files::FileChange;
use tauri::{DragDropEvent, WebviewWindow, WindowEvent};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::Shell;
use super::requests::{AttachDropped, Attached, CopyDropped, Drag, NextDrag, PickAttachments};

/// The drags over the window.
pub(super) struct Drags {
    events: tokio::sync::Mutex<UnboundedReceiver<DragDropEvent>>,
    /// What is being dragged, and whether it has been let go.
    held: parking_lot::Mutex<(Vec<PathBuf>, bool)>,
}

impl Drags {
    pub fn over(window: &WebviewWindow) -> Self {
        let (sender, receiver) = unbounded_channel();
        window.on_window_event(move |event| {
            if let WindowEvent::DragDrop(drag) = event {
                // The receiver goes only when the window closes.
                let _ = sender.send(drag.clone());
            }
        });
        Self { events: receiver.into(), held: parking_lot::Mutex::default() }
    }

    /// What was dropped last. It can be taken once.
    fn take_dropped(&self) -> Vec<PathBuf> {
        let (paths, is_dropped) = std::mem::take(&mut *self.held.lock());
        if is_dropped { paths } else { Vec::new() }
    }
}

impl Serve<NextDrag> for Shell {
    async fn serve(&self, _: NextDrag) -> Result<Drag, Problem> {
        let mut events = self.drags.events.lock().await;
        let Some(mut event) = events.recv().await else { return std::future::pending().await };
        // The page need not follow every move.
        while let DragDropEvent::Over { .. } = event
            && let Ok(next) = events.try_recv()
        {
            event = next;
        }
        // Only Windows gives positions in the screen's own pixels.
        let scale = if cfg!(windows) { self.window.scale_factor().unwrap_or(1.0) } else { 1.0 };
        let mut held = self.drags.held.lock();
        let position = match event {
            DragDropEvent::Enter { paths, position } => {
                *held = (paths, false);
                position
            }
            DragDropEvent::Drop { paths, position } => {
                *held = (paths, true);
                position
            }
            DragDropEvent::Over { position } => position,
            _ => return Ok(Drag { at: None, dropped: false }),
        };
        let has_files = !held.0.is_empty();
        Ok(Drag {
            at: has_files.then_some([position.x / scale, position.y / scale]),
            dropped: has_files && held.1,
        })
    }
}

impl Serve<CopyDropped> for Shell {
    async fn serve(&self, CopyDropped { directory }: CopyDropped) -> Result<FileChange, Problem> {
        let app = self.open.lock().clone();
        app.copy_in(self.drags.take_dropped(), directory).await
    }
}

impl Serve<AttachDropped> for Shell {
    async fn serve(&self, _: AttachDropped) -> Result<Attached, Problem> {
        self.attach(self.drags.take_dropped()).await
    }
}

impl Serve<PickAttachments> for Shell {
    async fn serve(&self, _: PickAttachments) -> Result<Attached, Problem> {
        let picker = rfd::AsyncFileDialog::new().set_parent(&self.window).set_title(t!("ui-attach-files"));
        let picked = picker.pick_files().await.unwrap_or_default();
        self.attach(picked.iter().map(|file| file.path().to_owned()).collect()).await
    }
}

impl Shell {
    /// The page gets the content of pictures, and of other files no more than their path in the folder.
    async fn attach(&self, paths: Vec<PathBuf>) -> Result<Attached, Problem> {
        let sort = move || {
            let (mut pictures, mut others) = (Vec::new(), Vec::new());
            for path in paths {
                match picture(&path) {
                    Ok(Some(image)) => pictures.push(image),
                    _ => others.push(path),
                }
            }
            (pictures, others)
        };
        let (pictures, others) =
            tokio::task::spawn_blocking(sort).await.map_err(|error| error.to_string())?;
        let app = self.open.lock().clone();
        Ok(Attached { pictures, files: app.attach(others).await? })
    }
}

/// The picture at `path`. A TIFF file counts as a document, since it may have several pages.
fn picture(path: &Path) -> io::Result<Option<Image>> {
    if !path.is_file() {
        return Ok(None);
    }
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(1024).read_to_end(&mut bytes)?;
    if !documents::is_picture(&bytes) || bytes.starts_with(b"II") || bytes.starts_with(b"MM") {
        return Ok(None);
    }
    file.take(documents::LARGEST_FILE).read_to_end(&mut bytes)?;
    let picture = documents::picture(&bytes).map_err(io::Error::other)?;
    Ok(Some(Image { media_type: picture.media_type.into(), data: BASE64_STANDARD.encode(picture.bytes) }))
}
