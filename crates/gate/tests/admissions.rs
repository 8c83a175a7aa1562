//! A real gate on a real profile: what a capability hands out, and what the agents of one chat share.

use std::sync::Arc;

use folder::Folder;
use gate::{Admissions, Call, Capability, Gate, Origin, Permit, Proposal, Screened};
use policy::{Change, ChatState, Choice, Effect, Endpoint, Mode, Provider, Target};
use profile::Profile;
use protocol::{Answer, Events, StepEnd};
use tokio_util::sync::CancellationToken;
use url::Url;

struct Chat {
    gate: Gate,
    folder: Folder,
    _root: tempfile::TempDir,
}

impl Chat {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir(root.path().join("folder")).unwrap();
        let folder = Folder::open(root.path().join("folder")).unwrap();
        let gate = Gate::new(gate::Setup {
            profile: Arc::new(Profile::open(Some(root.path().join("profile"))).unwrap()),
            folder: folder.path().to_owned(),
            chat: "chat".into(),
            state: ChatState::new(Mode::Smart, Provider::default()),
            events: Events::new(drop),
            asker: confirm::Asker::default(),
        });
        Self { gate, folder, _root: root }
    }

    fn change(&self, path: &str, how: Change) -> Effect {
        Effect::Change(Target::file(self.folder.path().join(path)), how)
    }

    /// Gives every card that comes up during `work` the same answer, and counts them.
    async fn answering<T>(&self, choice: Choice, work: impl Future<Output = T>) -> (T, usize) {
        let mut count = 0;
        let answer = async {
            loop {
                for card in self.gate.cards() {
                    count += 1;
                    self.gate
                        .answer(Answer { card: card.card, choice, scope: None, note: None })
                        .await
                        .unwrap();
                }
                tokio::task::yield_now().await;
            }
        };
        let result = tokio::select! { result = work => result, never = answer => never };
        (result, count)
    }

    async fn capability(&self, effects: Vec<Effect>) -> Capability {
        let (proposal, stop) =
            (Proposal::new("Do it".into(), effects, Vec::new(), ()), CancellationToken::new());
        self.answering(Choice::Once, self.gate.allow(&Origin::Chat, proposal, &stop)).await.0.unwrap()
    }
}

async fn admit(agent: &Admissions, effect: &Effect) -> Result<Permit<()>, Screened> {
    let call = Call { id: "call".into(), tool: "write_file".into(), arguments: format!("{effect:?}") };
    let plan = || async { Ok(Proposal::new("Do it".into(), vec![effect.clone()], Vec::new(), ())) };
    agent.admit(&call, plan, &CancellationToken::new()).await
}

#[tokio::test]
async fn only_a_path_that_the_plan_changes_can_be_written() {
    let chat = Chat::new();
    let read = Effect::Read(Target::file(chat.folder.path().join("read.txt")));
    let effects = vec![chat.change("new", Change::Create), chat.change("for-a-command", Change::Open), read];
    let capability = chat.capability(effects).await;
    let writable = |path| capability.writable(&chat.folder.resolve(path).unwrap());
    for path in ["other.txt", "read.txt", "for-a-command", "new/below", "."] {
        assert!(writable(path).is_err(), "{path}");
    }
    writable("new").unwrap().write(b"planned").unwrap();
    assert_eq!(std::fs::read(chat.folder.path().join("new")).unwrap(), b"planned");
}

#[tokio::test]
async fn only_the_planned_host_and_port_give_an_address() {
    let (chat, url) = (Chat::new(), |text: &str| Url::parse(text).unwrap());
    let capability = chat.capability(vec![Effect::Send(Endpoint::of(&url("https://shop.example/")))]).await;
    assert!(capability.url(url("https://shop.example/basket")).is_ok());
    for other in ["https://shop.example:8443/", "http://shop.example/", "https://www.shop.example/"] {
        assert!(capability.url(url(other)).is_err(), "{other}");
    }
}

#[tokio::test]
async fn agents_share_the_chats_grants_and_mark_but_not_their_denials() {
    let chat = Chat::new();
    let [first, second] = [(); 2].map(|()| Admissions::new(chat.gate.clone()));
    let create = chat.change("a.txt", Change::Create);

    let (denied, cards) = chat.answering(Choice::Deny, admit(&first, &create)).await;
    assert_eq!((denied.err().map(|result| result.end()), cards), (Some(StepEnd::Denied), 1));
    let (repeated, cards) = chat.answering(Choice::Once, admit(&first, &create)).await;
    assert!(repeated.is_err_and(|result| result.ends_turn()) && cards == 0);

    let (granted, cards) = chat.answering(Choice::Chat, admit(&second, &create)).await;
    assert!(granted.is_ok() && cards == 1);
    let edit = chat.change("a.txt", Change::Edit);
    let (unasked, cards) = chat.answering(Choice::Deny, admit(&first, &edit)).await;
    assert!(unasked.is_ok() && cards == 0);

    assert!(!chat.gate.read_only().is_marked());
    let secret = Effect::Read(Target::file(chat.folder.path().join(".env")));
    assert!(chat.answering(Choice::Once, admit(&second, &secret)).await.0.is_ok());
    assert!(chat.gate.read_only().is_marked());
}

#[tokio::test]
async fn a_card_that_was_answered_earlier_counts_only_for_the_plan_that_it_showed() {
    for (planned_later, cards_later) in [("a.txt", 0), ("b.txt", 1)] {
        let chat = Chat::new();
        let agent = Admissions::new(chat.gate.clone());
        let call = Call { id: "call".into(), tool: "write_file".into(), arguments: "{}".into() };
        let shown = Proposal::new("Do it".into(), vec![chat.change("a.txt", Change::Create)], Vec::new(), ());
        agent.announce(&[(&call, shown)]);
        let card = chat.gate.cards().remove(0).card;
        chat.gate.answer(Answer { card, choice: Choice::Once, scope: None, note: None }).await.unwrap();

        let later = chat.change(planned_later, Change::Create);
        let (permit, cards) = chat.answering(Choice::Deny, admit(&agent, &later)).await;
        assert_eq!((permit.is_ok(), cards), (cards_later == 0, cards_later));
    }
}
