//! Events on their way to the page, which fetches them when it is ready for more.

use std::sync::Arc;

use catalogue::t;
use parking_lot::Mutex;
use protocol::{Card, Event};
use tauri::{UserAttentionType, WebviewWindow};
use tokio::sync::Notify;
use tokio::sync::mpsc::UnboundedReceiver;

/// The events that the page has not fetched yet.
#[derive(Default)]
pub struct Inbox {
    events: Mutex<Vec<Event>>,
    filled: Notify,
}

impl Inbox {
    /// Collects an app's events from now on. A card is announced from here, since a hidden page may be asleep.
    pub fn follow(self: &Arc<Self>, mut events: UnboundedReceiver<Event>, window: WebviewWindow) {
        let inbox = self.clone();
        tokio::spawn(async move {
            let mut after_card = false;
            while let Some(event) = events.recv().await {
                // Cards that come together are announced once.
                let news = match &event {
                    Event::Card(card @ Card { notice: None, .. }) if !after_card => {
                        Some((card.title.clone(), t!("ui-notification")))
                    }
                    Event::InboxChanged { run: Some(run) } if run.end.is_some() => {
                        Some((run.summary.clone(), t!("inbox-notification")))
                    }
                    _ => None,
                };
                if let Some((title, body)) = news {
                    let window = window.clone();
                    tokio::task::spawn_blocking(move || announce(&window, &title, &body));
                }
                after_card = matches!(event, Event::Card(_));
                inbox.put(event);
            }
        });
    }

    /// Waits until there are events, and takes them all.
    pub async fn take(&self) -> Vec<Event> {
        loop {
            let events = std::mem::take(&mut *self.events.lock());
            if !events.is_empty() {
                return events;
            }
            self.filled.notified().await;
        }
    }

    /// Pieces of one stream are joined, so that a fast model costs the page no more than a slow one.
    fn put(&self, event: Event) {
        let mut events = self.events.lock();
        match (events.last_mut(), &event) {
            (Some(Event::Text { chat, text }), Event::Text { chat: same, text: more })
            | (Some(Event::Reasoning { chat, text }), Event::Reasoning { chat: same, text: more })
            | (
                Some(Event::StepOutput { call: chat, text, .. }),
                Event::StepOutput { call: same, text: more, .. },
            ) if chat == same => {
                text.push_str(more);
            }
            _ => events.push(event),
        }
        self.filled.notify_one();
    }
}

/// Raises a system notification, unless the user is looking at the window.
fn announce(window: &WebviewWindow, title: &str, body: &str) {
    if window.is_focused().unwrap_or(false) {
        return;
    }
    // Neither may exist on this desktop. The card waits all the same.
    let _ = window.request_user_attention(Some(UserAttentionType::Informational));
    // The title is a model's text, so it goes into the summary: a body may be read as markup.
    let _ =
        notify_rust::Notification::new().appname("Snotra").icon("snotra").summary(title).body(body).show();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_neighbouring_pieces_of_one_stream_are_joined() {
        let text = |chat: &str, text: &str| Event::Text { chat: chat.into(), text: text.into() };
        let thought = Event::Reasoning { chat: "b".into(), text: "hm".into() };
        let inbox = Inbox::default();
        for event in [text("a", "1"), text("a", "2"), text("b", "3"), thought.clone(), text("b", "4")] {
            inbox.put(event);
        }
        assert_eq!(inbox.take().await, [text("a", "12"), text("b", "3"), thought, text("b", "4")]);
    }
}
