//! Chats and models as a front end that stays open uses them.

use app::{App, Options};
use policy::{Choice, Mode};
use protocol::chats::*;
use protocol::models::{ChooseModel, FindModels, PullModel, ShowSettings};
use protocol::{Answer, Card, Event, TurnEnd};
use testkit::{Exchange, Model, PATIENCE, Server, Step, json, say, text_of, write};
use tokio::sync::mpsc::UnboundedReceiver;

/// An app in a scratch folder, on a thread that has nothing but loopback.
struct Desk {
    app: App,
    events: UnboundedReceiver<Event>,
    model: Model,
    root: tempfile::TempDir,
}

impl Desk {
    async fn new() -> Self {
        let desk = Self::without_model();
        let choice = ChooseModel {
            model: "compat/scripted".into(),
            address: Some(desk.model.base_url()),
            replace: None,
        };
        desk.app.request(choice).await.unwrap();
        desk
    }

    fn without_model() -> Self {
        testkit::isolate();
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir(root.path().join("folder")).unwrap();
        let (app, events) = Self::start(&root);
        Self { app, events, model: Model::start(), root }
    }

    fn start(root: &tempfile::TempDir) -> (App, UnboundedReceiver<Event>) {
        let (app, events) =
            App::start(Options { profile: Some(root.path().join("profile")), ..Options::default() }).unwrap();
        (app.in_folder(&root.path().join("folder")).unwrap(), events)
    }

    async fn chat(&self) -> String {
        self.app.request(StartChat { model: None }).await.unwrap().info.chat
    }

    async fn send(&self, chat: &str, text: &str) {
        self.app.request(message(chat, text)).await.unwrap();
    }

    async fn next<T>(&mut self, pick: impl Fn(Event) -> Option<T>) -> T {
        loop {
            let event = tokio::time::timeout(PATIENCE, self.events.recv()).await.unwrap().unwrap();
            if let Some(picked) = pick(event) {
                return picked;
            }
        }
    }

    async fn card(&mut self) -> Card {
        self.next(|event| if let Event::Card(card) = event { Some(card) } else { None }).await
    }

    async fn end(&mut self) -> TurnEnd {
        self.next(|event| if let Event::TurnFinished { end, .. } = event { Some(end) } else { None }).await
    }

    async fn turn(&mut self, chat: &str, text: &str, answer: &str) {
        self.model.play([say(answer)]);
        self.send(chat, text).await;
        assert_eq!(self.end().await, TurnEnd::Done);
    }

    async fn answer(&self, card: Card, choice: Choice) {
        self.app.request(Answer { card: card.card, choice, scope: None, note: None }).await.unwrap();
    }

    /// What the chat shows, an item a line.
    async fn shown(&self, chat: &str) -> Vec<String> {
        let line = |item| match item {
            Item::User { text, .. }
            | Item::Answer { text }
            | Item::Reasoning { text }
            | Item::Notice { text } => text,
            Item::Step { step, end, .. } => format!("{} {end:?}", step.tool),
            Item::Changes { changes } => format!("{} changed", changes.count),
        };
        self.app.request(OpenChat { chat: chat.into() }).await.unwrap().items.into_iter().map(line).collect()
    }

    async fn find(&self, words: &str) -> Vec<ChatInfo> {
        self.app.request(ListChats { search: Some(words.into()), limit: None }).await.unwrap()
    }

    /// The role and text of each message of the latest request, after the system prompt.
    fn sent(&self) -> Vec<String> {
        let request = self.model.requests().pop().unwrap();
        let line =
            |message: &testkit::Value| format!("{}: {}", message["role"].as_str().unwrap(), text_of(message));
        request["messages"].as_array().unwrap().iter().skip(1).map(line).collect()
    }
}

fn message(chat: &str, text: &str) -> SendMessage {
    SendMessage { chat: chat.into(), text: text.into(), images: Vec::new(), replace: None }
}

#[tokio::test]
async fn a_message_sent_during_a_turn_enters_after_the_results() {
    let mut desk = Desk::new().await;
    let chat = desk.chat().await;
    desk.model.play([write("a", "x")]);
    desk.send(&chat, "Write.").await;
    let card = desk.card().await;
    desk.send(&chat, "And be quick.").await;
    desk.next(|event| matches!(event, Event::Queued { .. }).then_some(())).await;
    desk.answer(card, Choice::Once).await;
    assert_eq!(desk.end().await, TurnEnd::Done);
    let sent = desk.sent();
    assert!(sent[2].starts_with("tool:") && sent[3] == "user: And be quick.", "{sent:?}");
    assert_eq!(
        desk.shown(&chat).await,
        ["Write.", "write_file Some(Done)", "And be quick.", "Done.", "1 changed"]
    );
}

#[tokio::test]
async fn a_stop_keeps_waiting_messages_and_one_sent_after_it_starts_a_turn() {
    let mut desk = Desk::new().await;
    let (chat, cancel) = (desk.chat().await, |chat: &str| Cancel { chat: chat.into() });
    desk.model.play([write("a", "x"), write("b", "x")]);
    desk.send(&chat, "One.").await;
    desk.card().await;
    desk.send(&chat, "Two.").await;
    desk.app.request(cancel(&chat)).await.unwrap();
    assert_eq!((desk.end().await, desk.model.asked()), (TurnEnd::Stopped, 1));
    assert_eq!(desk.shown(&chat).await, ["One.", "write_file Some(Stopped)", "Two."]);

    desk.send(&chat, "Three.").await;
    desk.card().await;
    desk.app.request(cancel(&chat)).await.unwrap();
    desk.send(&chat, "Four.").await;
    assert_eq!((desk.end().await, desk.end().await), (TurnEnd::Stopped, TurnEnd::Done));
    assert_eq!(desk.sent().last().unwrap(), "user: Four.");
}

#[tokio::test]
async fn chats_run_side_by_side_with_their_own_cards_grants_and_modes() {
    let mut desk = Desk::new().await;
    let (one, two) = (desk.chat().await, desk.chat().await);
    desk.model.play([write("a", "1"), write("a", "2"), testkit::edit("a", "2", "3"), say("Second is done.")]);
    desk.send(&one, "First.").await;
    let waiting = desk.card().await;
    desk.send(&two, "Second.").await;
    let card = desk.card().await;
    assert_eq!((&waiting.chat, &card.chat), (&one, &two));
    desk.answer(card, Choice::Chat).await;
    assert_eq!(desk.end().await, TurnEnd::Done);

    desk.app.request(SetMode { chat: two.clone(), mode: Mode::Ask }).await.unwrap();
    let first = desk.app.request(OpenChat { chat: one }).await.unwrap();
    assert_eq!((first.info.running, first.info.mode, first.cards), (true, Mode::Smart, vec![waiting]));
    assert_eq!(std::fs::read_to_string(desk.root.path().join("folder/a")).unwrap(), "3");
    desk.app.shut_down().await;
}

#[tokio::test]
async fn a_chat_that_is_opened_in_mid_answer_shows_what_has_arrived() {
    let mut desk = Desk::new().await;
    let chat = desk.chat().await;
    desk.model.play([Step::raw(|http: &mut Exchange| {
        http.stream(&[json!({"reasoning_content": "Hm."}), json!({"content": "So far"})], None);
        http.stall();
    })]);
    desk.send(&chat, "Hello.").await;
    desk.next(|event| matches!(event, Event::Text { .. }).then_some(())).await;
    assert_eq!(desk.shown(&chat).await, ["Hello.", "Hm.", "So far"]);
    desk.app.request(DeleteChat { chat: chat.clone() }).await.unwrap();
    assert!(desk.find("").await.is_empty() && desk.app.request(OpenChat { chat }).await.is_err());
}

#[tokio::test]
async fn an_edited_message_goes_on_from_its_place_and_the_old_branch_is_kept() {
    let mut desk = Desk::new().await;
    let chat = desk.chat().await;
    desk.turn(&chat, "Apples?", "Red.").await;
    desk.turn(&chat, "Pears?", "Green.").await;
    let edit = |position| SendMessage { replace: Some(position), ..message(&chat, "Plums?") };
    assert!(desk.app.request(edit(1)).await.is_err() && desk.app.request(edit(9)).await.is_err());
    desk.app.request(edit(2)).await.unwrap();
    desk.end().await;
    assert_eq!(desk.sent(), ["user: Apples?", "assistant: Red.", "user: Plums?"]);
    let kept = desk.find("pears").await.pop().unwrap();
    assert_eq!(desk.shown(&kept.chat).await, ["Apples?", "Red.", "Pears?", "Green."]);
}

#[tokio::test]
async fn an_edit_keeps_the_changes_and_their_undo_in_both_chats() {
    use protocol::undo::{Redo, Undo};
    for restore_files in [false, true] {
        let mut desk = Desk::new().await;
        let (chat, file) = (desk.chat().await, desk.root.path().join("folder/pears.txt"));
        desk.model.play([write("pears.txt", "green"), say("Written.")]);
        desk.send(&chat, "Pears?").await;
        let card = desk.card().await;
        desk.answer(card, Choice::Once).await;
        desk.end().await;

        desk.model.play([say("Blue.")]);
        let edit = EditMessage {
            chat: chat.clone(),
            message: 0,
            text: "Plums?".into(),
            images: None,
            restore_files,
        };
        assert_eq!(desk.app.request(edit).await.unwrap().len(), usize::from(restore_files));
        desk.end().await;
        assert_eq!(file.exists(), !restore_files);
        assert_eq!(desk.sent().concat().contains("pears.txt"), !restore_files, "{:?}", desk.sent());

        (desk.app, desk.events) = Desk::start(&desk.root);
        let copy = desk.find("written").await.pop().unwrap().chat;
        for id in [chat, copy] {
            let items = desk.app.request(OpenChat { chat: id.clone() }).await.unwrap().items;
            let is_shown =
                |item: &&Item| matches!(item, Item::Changes { changes } if changes.undone == restore_files);
            assert_eq!(items.iter().filter(is_shown).count(), 1, "{items:?}");
            let in_chat = || Undo { chat: Some(id.clone()), ..Undo::default() };
            for is_redo in [restore_files, !restore_files] {
                match is_redo {
                    true => desk.app.request(Redo(in_chat())).await.unwrap(),
                    false => desk.app.request(in_chat()).await.unwrap(),
                };
                assert_eq!(file.exists(), is_redo);
            }
        }
    }
}

#[tokio::test]
async fn a_chat_is_found_renamed_and_exported_after_a_restart() {
    let mut desk = Desk::new().await;
    let (chat, _never_used) = (desk.chat().await, desk.chat().await);
    desk.turn(&chat, "Where is\nthe \u{1b}invoice?", "In **March**.").await;
    assert_eq!(desk.find("").await.pop().unwrap().title, "Where is the ⟨U+001B⟩invoice?");
    desk.app.request(RenameChat { chat: chat.clone(), title: "Tax <2026>".into() }).await.unwrap();

    (desk.app, desk.events) = Desk::start(&desk.root);
    let found = desk.find("march").await;
    assert_eq!((found.len(), found[0].excerpt.as_deref()), (1, Some("In **March**.")));
    let export = desk.app.request(ExportChat { chat }).await.unwrap();
    assert!(export.starts_with("# Tax \\<2026\\>\n\ncompat/scripted · 20"), "{export}");
    assert!(export.ends_with("invoice?\n\n## Snotra\n\nIn **March**.\n"), "{export}");
}

#[tokio::test]
async fn an_open_chat_catches_up_with_what_another_process_added_and_marked() {
    let mut desk = Desk::new().await;
    let chat = desk.chat().await;
    desk.turn(&chat, "Here.", "Yes.").await;

    let first =
        (desk.app.clone(), std::mem::replace(&mut desk.events, tokio::sync::mpsc::unbounded_channel().1));
    (desk.app, desk.events) = Desk::start(&desk.root);
    std::fs::write(desk.root.path().join("folder/.env"), "A=1").unwrap();
    desk.model.play([testkit::read(".env")]);
    desk.send(&chat, "There.").await;
    let card = desk.card().await;
    desk.answer(card, Choice::Once).await;
    desk.end().await;

    (desk.app, desk.events) = first;
    let other = Model::start();
    let choice =
        ChooseModel { model: "compat/scripted".into(), address: Some(other.base_url()), replace: None };
    let model = desk.app.request(choice).await.unwrap();
    desk.app.request(protocol::chats::SetChatModel { chat: chat.clone(), model }).await.unwrap();
    desk.send(&chat, "Here again.").await;
    let card = desk.card().await;
    assert!(other.server.requests().is_empty());
    desk.answer(card, Choice::Once).await;
    desk.end().await;
    assert!(other.sent().contains("There."));
}

#[tokio::test]
async fn a_message_that_no_model_could_take_is_refused_and_not_stored() {
    let desk = Desk::new().await;
    let chat = desk.chat().await;
    let with_image = |media_type: &str, length| SendMessage {
        images: vec![Image { media_type: media_type.into(), data: "A".repeat(length) }],
        ..message(&chat, "Look.")
    };
    let long = "x".repeat(9 << 20);
    for refused in [
        message(&chat, " \n"),
        message(&chat, &long),
        with_image("image/tiff", 4),
        with_image("image/png", 21 << 20),
    ] {
        assert!(desk.app.request(refused).await.is_err());
    }
    assert!(desk.find("").await.is_empty());
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a network namespace")]
async fn local_servers_are_found_on_their_usual_ports_and_ollama_pulls_what_it_lacks() {
    let mut desk = Desk::without_model();
    assert!(testkit::isolate(), "the usual ports are only ours in a network namespace");
    let llama = Model::start_on(8080);
    let _no_model_server = Server::start_on(1234, |http| http.reply(200, &[], "<html>"));
    let _ollama = Server::start_on(11434, |http| match http.request.path.as_str() {
        "/api/tags" => http.json(200, &json!({"models": [{"name": "tiny"}]})),
        "/api/show" => http.json(200, &json!({"capabilities": ["completion"]})),
        _ => {
            http.reply(200, &[], "{\"digest\":\"a\",\"total\":8,\"completed\":8}\n{\"status\":\"success\"}\n")
        }
    });
    let found = desk.app.request(FindModels {}).await.unwrap();
    let labels = Vec::from_iter(found.iter().map(|info| info.label.as_str()));
    let hosted = ["OpenAI", "Anthropic", "Google Gemini", "OpenRouter", "Mistral", "Groq", "DeepSeek", "xAI"];
    assert_eq!(labels, [&["llama.cpp", "Ollama"][..], &hosted].concat());
    assert_eq!((&found[0].models[..], found[1].models.len()), (&["scripted".to_owned()][..], 0));
    assert_eq!(llama.server.requests()[0].header("authorization"), None);

    desk.app.request(PullModel { name: found[1].suggestion.clone().unwrap() }).await.unwrap();
    let ended = |event| {
        if let Event::Progress { done, total, finished: true, .. } = event {
            Some((done, total))
        } else {
            None
        }
    };
    assert_eq!(desk.next(ended).await, (8.0, Some(8.0)));

    desk.app
        .request(ChooseModel {
            model: "llamacpp/scripted".into(),
            address: Some(found[0].address.clone()),
            replace: None,
        })
        .await
        .unwrap();
    assert_eq!(desk.app.request(ShowSettings {}).await.unwrap().model.as_deref(), Some("llamacpp/scripted"));
    assert_eq!(desk.app.request(FindModels {}).await.unwrap(), found);
    desk.send(&desk.chat().await, "Hello.").await;
    assert_eq!((desk.end().await, llama.asked()), (TurnEnd::Done, 1));
}

#[tokio::test]
async fn a_request_cannot_move_configured_headers_to_another_address() {
    let desk = Desk::new().await;
    let file = desk.app.profile().settings().path().to_owned();
    let settings = std::fs::read_to_string(&file).unwrap()
        + "[providers.work]\nbase_url = 'http://127.0.0.1:8/v1'\nheaders = { X-Token = 'secret' }\n";
    std::fs::write(&file, &settings).unwrap();
    let moved = ChooseModel {
        model: "work/m".into(),
        address: Some("http://127.0.0.1:9/v1".into()),
        replace: Some(true),
    };
    assert!(desk.app.request(moved).await.is_err());
    assert_eq!(std::fs::read_to_string(file).unwrap(), settings);
}

#[tokio::test]
async fn a_turn_that_closing_ends_is_interrupted_and_one_that_the_user_ends_is_stopped() {
    let mut desk = Desk::new().await;
    let (stopped, closed) = (desk.chat().await, desk.chat().await);
    for chat in [&stopped, &closed] {
        desk.model.play([write("a", "x")]);
        desk.send(chat, "Write.").await;
        desk.card().await;
    }
    let (other, _events) = Desk::start(&desk.root);
    let marks = async || {
        let chats = other.request(ListChats { search: None, limit: None }).await.unwrap();
        [&stopped, &closed].map(|id| chats.iter().find(|info| info.chat == *id).unwrap().unfinished)
    };
    assert_eq!(marks().await, [None, None], "a turn that runs in another Snotra is not interrupted");
    desk.app.request(Cancel { chat: stopped.clone() }).await.unwrap();
    desk.end().await;
    desk.app.shut_down().await;
    assert_eq!(marks().await, [Some(Unfinished::Stopped), Some(Unfinished::Interrupted)]);
}
