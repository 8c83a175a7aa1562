//! Takes a chat's messages, and sees to it that one turn at a time works on them.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use catalogue::t;
use futures::FutureExt;
use protocol::chats::SendMessage;
use protocol::{Event, Problem, TurnEnd};
use tokio_util::sync::CancellationToken;

use crate::chat::{Chat, Running, Waiting};
use crate::entry::{self, Entry};
use crate::history::new_id;
use crate::{Brief, turn};

/// A message may be this long. It is more than any model reads.
const MESSAGE_BYTES: usize = 8 << 20;
/// All the images of a message, in base64. Providers take 20 to 50 MB in a request.
const IMAGE_BYTES: usize = 20 << 20;
const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

impl Chat {
    /// Starts a turn. If one is running, the message waits until the model is next asked.
    /// To replace an earlier message, [`rewind`](Self::rewind) first.
    pub fn send(self: &Arc<Self>, message: SendMessage, brief: Brief) -> Result<(), Problem> {
        check(&message)?;
        let SendMessage { chat, text, images, .. } = message;
        let images = Vec::from_iter(images.into_iter().map(entry::image));
        let (mut inbox, mut history) = (self.inbox.lock(), self.history.lock());
        let claim = inbox.running.is_none().then(|| history.claim()).transpose()?;
        let as_entry =
            || Entry::User { turn: format!("t{}", new_id()), text: text.clone(), images: images.clone() };
        let is_first = claim.is_some() && history.record().length() == 0;
        let kept = (!is_first).then(|| history.keep_waiting(as_entry())).transpose()?;
        drop(history);
        let is_queued = claim.is_none();
        if let Some(claim) = claim {
            let (stop, idle) = (CancellationToken::new(), CancellationToken::new());
            inbox.running = Some(Running { stop: stop.clone(), idle, _claim: claim });
            tokio::spawn(self.clone().work(brief.clone(), stop));
        } else {
            self.tell(Event::Queued { chat, text: self.gate().without_keys(&text).into() });
        }
        inbox.waiting.push(Waiting { text, images, kept, is_queued });
        (inbox.next, inbox.is_left) = (Some(brief), false);
        Ok(())
    }

    /// Starts a turn for an errand that no message goes with.
    pub fn start(self: &Arc<Self>, brief: Brief) -> Result<(), Problem> {
        let mut inbox = self.inbox.lock();
        if inbox.running.is_some() {
            return Err(t!("chat-busy").into());
        }
        let (stop, idle) = (CancellationToken::new(), CancellationToken::new());
        inbox.running = Some(Running { stop: stop.clone(), idle, _claim: self.history.lock().claim()? });
        tokio::spawn(self.clone().work(brief, stop));
        Ok(())
    }

    /// Runs turns for as long as a message wants an answer.
    async fn work(self: Arc<Self>, mut brief: Brief, mut stop: CancellationToken) {
        loop {
            let (chat, turn) = (self.id(), format!("t{}", new_id()));
            self.tell(Event::TurnStarted { chat: chat.clone(), turn: turn.clone() });
            self.history.lock().begin_turn();
            // A fault in a tool must not leave the chat running for ever.
            let ended = AssertUnwindSafe(turn::run(&self, &turn, &brief, &stop)).catch_unwind().await;
            let ended = ended.unwrap_or_else(|_| Err(t!("turn-fault").into()));
            self.tools.end_turn().await;

            let mut inbox = self.inbox.lock();
            let error =
                ended.as_ref().err().map(|problem| self.gate().without_keys(&problem.message).into_owned());
            let next = inbox.next.take();
            // If storing fails here, it is what ended the turn, and is reported as its error.
            if next.is_none() {
                let _ = self.enter(&turn, std::mem::take(&mut inbox.waiting));
            }
            if let Some(text) = error.clone() {
                let _ = self.history.lock().add(&mut Entry::Notice { text });
            }
            let end = ended.unwrap_or(TurnEnd::Failed);
            let _ = if inbox.is_closing && end == TurnEnd::Stopped {
                self.history.lock().note_interruption()
            } else {
                self.history.lock().end_turn(end)
            };
            let finished = Event::TurnFinished { chat, turn, end, error };
            if let (Some(next), Some(running)) = (next, &mut inbox.running) {
                (brief, stop) = (next, CancellationToken::new());
                running.stop = stop.clone();
                self.tell(finished);
            } else {
                if inbox.is_left {
                    self.tools.release();
                }
                let idle = inbox.running.take().map(|running| running.idle);
                self.tell(finished);
                return idle.iter().for_each(CancellationToken::cancel);
            }
        }
    }
}

/// Refuses a message that is empty or past a limit.
pub fn check(message: &SendMessage) -> Result<(), Problem> {
    let SendMessage { text, images, .. } = message;
    let odd_image = images.iter().find(|image| !IMAGE_TYPES.contains(&image.media_type.as_str()));
    let problem = if text.trim().is_empty() && images.is_empty() {
        t!("message-empty")
    } else if text.len() > MESSAGE_BYTES {
        t!("message-too-long", megabytes = MESSAGE_BYTES >> 20)
    } else if images.iter().map(|image| image.data.len()).sum::<usize>() > IMAGE_BYTES {
        t!("message-images-too-large", megabytes = (IMAGE_BYTES >> 20) * 3 / 4)
    } else if let Some(image) = odd_image {
        t!("message-image-type", kind = protocol::visible_line(&image.media_type))
    } else {
        return Ok(());
    };
    Err(problem.into())
}
