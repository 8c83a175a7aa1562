//! What goes into the composer: a chat's draft, the messages that wait, and the pictures of one that is edited.

use std::ops::ControlFlow;

use catalogue::t;
use chats::Store;
use protocol::Problem;
use protocol::chats::Image;
use protocol::composing::Draft;

use super::{Chat, Waiting};
use crate::entry::Entry;

const TEXT: &str = "text";
const IMAGES: &str = "images";

impl Chat {
    /// What the user had typed and not sent.
    pub fn draft(&self, store: &Store) -> Result<Draft, Problem> {
        let (folder, chat) = self.place_of_draft();
        let part = |name| store.draft(&folder, &chat, name).map_err(|error| error.to_string());
        Ok(Draft { text: part(TEXT)?, images: serde_json::from_str(&part(IMAGES)?).unwrap_or_default() })
    }

    /// Stores the draft's text, and its pictures if they are given.
    pub fn save_draft(&self, store: &Store, text: &str, images: Option<&[Image]>) -> Result<(), Problem> {
        let (folder, chat) = self.place_of_draft();
        let save = |name, value: &str| {
            store.set_draft(&folder, &chat, name, value).map_err(|error| error.to_string())
        };
        save(TEXT, &self.gate().without_keys(text))?;
        match images {
            Some([]) => save(IMAGES, "")?,
            Some(images) => save(IMAGES, &serde_json::to_string(images).map_err(|error| error.to_string())?)?,
            None => {}
        }
        Ok(())
    }

    /// A chat that has not begun is gone with its process, so its draft belongs to the folder's next new chat.
    fn place_of_draft(&self) -> (String, String) {
        let (record, is_running) = (self.record(), self.inbox.lock().running.is_some());
        let has_begun = record.length() > 0 || is_running;
        (record.folder().to_owned(), if has_begun { record.id().to_owned() } else { String::new() })
    }

    /// The texts of the messages that wait for the running turn.
    pub(super) fn queued(&self) -> Vec<String> {
        let inbox = self.inbox.lock();
        let queued = inbox.waiting.iter().filter(|message| message.is_queued);
        queued.map(|message| self.gate().without_keys(&message.text).into_owned()).collect()
    }

    /// Takes back the latest waiting message with this text.
    pub fn withdraw(&self, text: &str) -> Result<Draft, Problem> {
        let mut inbox = self.inbox.lock();
        let is_meant =
            |message: &Waiting| message.is_queued && self.gate().without_keys(&message.text) == text;
        // Without `next`, a turn is already on its way to these messages.
        let position = inbox.waiting.iter().rposition(is_meant).filter(|_| inbox.next.is_some());
        let position = position.ok_or_else(|| t!("message-already-taken"))?;
        inbox.waiting[position].kept.map(|number| self.history.lock().forget_waiting(number)).transpose()?;
        let Waiting { images, .. } = inbox.waiting.remove(position);
        if inbox.waiting.is_empty() {
            inbox.next = None;
        }
        Ok(Draft { text: text.to_owned(), images: for_front_end(images) })
    }

    /// The pictures of the user's message at `position`.
    pub fn pictures_of(&self, position: u64) -> Result<Vec<Image>, Problem> {
        let mut pictures = None;
        self.history.lock().read_back(position + 1, |found, entry| {
            if let Entry::User { images, .. } = entry
                && found == position
            {
                pictures = Some(for_front_end(images));
            }
            ControlFlow::Break(())
        })?;
        pictures.ok_or_else(|| t!("chat-no-such-message").into())
    }
}

fn for_front_end(images: Vec<models::Image>) -> Vec<Image> {
    images.into_iter().map(|image| Image { media_type: image.media_type, data: image.base64 }).collect()
}
