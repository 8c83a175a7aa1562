//! The providers, against servers on loopback that answer as each provider documents.

mod errors;
mod formats;
mod limits;
mod lists;
mod quirks;
mod requests;

use models::{Answer, Error, Message, Model, Options, Progress, Remote, Request, Server, Tool};
use protocol::models::Provider;
use serde_json::json;
use testkit::Exchange;

const KEY: &str = "test-key-5b1f0c7a9e3d";

/// A scripted server, and our side of it.
struct Pair {
    far: testkit::Server,
    near: Server,
}

impl Pair {
    fn new(provider: Provider, handler: impl Fn(&mut Exchange) + Send + Sync + 'static) -> Self {
        let far = testkit::Server::start(handler);
        let near = Server::new(provider, far.url("/v1").parse().unwrap(), Some(KEY), [("X-Team", "blue")]);
        Self { far, near: near.unwrap() }
    }

    fn compat(handler: impl Fn(&mut Exchange) + Send + Sync + 'static) -> Self {
        Self::new(Provider::Compat, handler)
    }

    fn model(&self, name: &str, options: Options) -> Remote {
        Remote::new(self.near.clone(), name, options)
    }

    async fn ask(&self) -> Result<Answer, Error> {
        ask(&self.model("scripted", Options::default()), &[Message::user("Hello")]).await
    }

    fn last_request(&self) -> testkit::Request {
        self.far.requests().pop().unwrap()
    }
}

async fn ask(model: &Remote, messages: &[Message]) -> Result<Answer, Error> {
    let parameters = json!({"type": "object", "properties": {"path": {"$ref": "#/$defs/path"}},
                            "$defs": {"path": {"type": "string"}}});
    let tools = [Tool { name: "read_file".into(), description: "Reads.".into(), parameters }];
    model.answer(Request { system: "Be brief.", messages, tools: &tools }, &mut |_: Progress<'_>| ()).await
}
