//! Cards as permission requests.

use agent_client_protocol::v1::schema::{
    PermissionOption, PermissionOptionKind, RequestPermissionOutcome, RequestPermissionRequest,
    SessionUpdate, ToolCall, ToolCallStatus, ToolCallUpdate, ToolCallUpdateFields,
};
use policy::Choice;
use protocol::{Answer, Card, Level};
use tokio::sync::oneshot;

use super::{Editor, content};
use crate::{desk, draw};

/// After this many answers that were not confirmed, a card is denied: an editor that answers by a rule of its
/// own would otherwise bring up the system dialog for ever.
const MOST_TRIES: u32 = 3;

/// A card that the editor has been asked about.
pub(super) struct Waiting {
    /// The editor's entry that shows it: its call's, or one of its own.
    entry: String,
    tries: u32,
    /// Dropping this takes the request back.
    _asking: oneshot::Sender<()>,
}

impl Editor {
    pub(super) fn ask(&self, card: Card) {
        let Ok(app) = self.app_of(&card.chat) else { return };
        let (asking, withdrawn) = oneshot::channel::<()>();
        let earlier = self.state().cards.remove(&card.card);
        let (entry, tries) = match earlier {
            Some(earlier) => (earlier.entry, earlier.tries + 1),
            None => (self.entry_for(&card), 0),
        };
        let fields = ToolCallUpdateFields::new().title(card.title.clone()).kind(content::kind(&card.tool));
        let shown = ToolCallUpdate::new(entry.clone(), fields.content(content::card(&app, &card)));
        self.state().cards.insert(card.card.clone(), Waiting { entry, tries, _asking: asking });

        let (options, answers): (Vec<_>, Vec<_>) = options(&card).into_iter().unzip();
        let request = RequestPermissionRequest::new(card.chat.clone(), shown, options.clone());
        // It is sent from here, so that the cards of one answer arrive in their order.
        let asked = (tries < MOST_TRIES).then(|| self.connection.send_request(request).block_task());
        let editor = self.clone();
        tokio::spawn(async move {
            let response = tokio::select! {
                response = futures::future::OptionFuture::from(asked) => response.and_then(Result::ok),
                _ = withdrawn => return,
            };
            // Whatever is not one of the options denies.
            let chosen = match response.map(|response| response.outcome) {
                Some(RequestPermissionOutcome::Selected(selected)) => options
                    .iter()
                    .position(|option| option.option_id == selected.option_id)
                    .map(|position| answers[position].clone()),
                _ => None,
            };
            let answer = chosen.unwrap_or_else(|| desk::answer(card.card, Choice::Deny));
            let allows = answer.choice != Choice::Deny;
            if let (Err(problem), true) = (app.request(answer).await, allows) {
                editor.notice(&card.chat, Level::Warning, &problem.message);
            }
        });
    }

    pub(super) fn close_card(&self, chat: &str, card: &str, choice: Option<Choice>) {
        let waiting = self.state().cards.remove(card);
        if waiting.is_some_and(|waiting| waiting.entry == card) {
            let allowed = choice.is_some_and(|choice| choice != Choice::Deny);
            let status = if allowed { ToolCallStatus::Completed } else { ToolCallStatus::Failed };
            self.update(
                chat,
                SessionUpdate::ToolCallUpdate(ToolCallUpdate::new(
                    card.to_owned(),
                    ToolCallUpdateFields::new().status(status),
                )),
            );
        }
    }

    /// A card before its call starts that call's entry. One in mid-call must not overwrite it, and gets its own.
    fn entry_for(&self, card: &Card) -> String {
        let starts_call = card.call.clone().filter(|call| !call.is_empty() && self.first_word_of(call));
        let entry = starts_call.unwrap_or_else(|| card.card.clone());
        let call = ToolCall::new(entry.clone(), card.title.clone()).kind(content::kind(&card.tool));
        self.update(&card.chat, SessionUpdate::ToolCall(call.status(ToolCallStatus::Pending)));
        entry
    }
}

/// One option for each choice, and for a grant one for each scope, with the answer that it stands for.
fn options(card: &Card) -> Vec<(PermissionOption, Answer)> {
    let mut options = Vec::new();
    for (position, text) in card.options().into_iter().flatten().enumerate() {
        let option = PermissionOption::new(
            format!("option-{position}"),
            text.clone(),
            PermissionOptionKind::AllowOnce,
        );
        options.push((option, desk::answer_in_words(card.card.clone(), Some(text.clone()))));
    }
    if card.options().is_some() {
        // The request has no field for a text, so the model is sent to the chat for one.
        let option = PermissionOption::new(
            "deny",
            catalogue::t!("question-in-chat"),
            PermissionOptionKind::RejectOnce,
        );
        let note = Some("I will answer in my next message. End your turn with the question.".to_owned());
        options.push((option, Answer { note, ..desk::answer(card.card.clone(), Choice::Deny) }));
        return options;
    }
    for &choice in &card.choices {
        let (name, kind, scopes) = match choice {
            Choice::Once => ("once", PermissionOptionKind::AllowOnce, 0),
            Choice::Chat => ("chat", PermissionOptionKind::AllowAlways, card.scopes.len()),
            Choice::Always => ("always", PermissionOptionKind::AllowAlways, card.scopes.len()),
            Choice::Deny => ("deny", PermissionOptionKind::RejectOnce, 0),
        };
        for scope in 0..scopes.max(1) {
            let id = if scope == 0 { name.to_owned() } else { format!("{name}-{scope}") };
            let option =
                PermissionOption::new(id, draw::card::choice(card, choice, scope).render(false), kind);
            options.push((
                option,
                Answer { scope: (scopes > 0).then_some(scope), ..desk::answer(card.card.clone(), choice) },
            ));
        }
    }
    options
}
