//! From a request in JSON to whoever serves it.

use app::{App, Serve};
use catalogue::t;
use futures::future::BoxFuture;
use protocol::{Problem, Request, visible_line};
use serde_json::Value;
use tauri::State;
use tauri::ipc::Response;

use crate::shell::{self, Shell};

/// The page's only command.
#[tauri::command]
pub async fn ask(shell: State<'_, Shell>, name: String, request: Value) -> Result<Response, Problem> {
    let app = shell.app_for(&name);
    let mut dispatch = Dispatch { shell: &shell, app: &app, name: &name, request, reply: None };
    shell::each_request(&mut dispatch);
    let reply = dispatch.reply.ok_or_else(|| t!("ui-unknown-request", name = visible_line(&name)))?;
    reply.await.map(Response::new)
}

/// Looks among all types of request for the one with this name.
struct Dispatch<'a> {
    shell: &'a Shell,
    app: &'a App,
    name: &'a str,
    request: Value,
    reply: Option<BoxFuture<'a, Result<String, Problem>>>,
}

impl<'a> Dispatch<'a> {
    fn offer<R: Request>(&mut self, server: &'a (impl Serve<R> + Sync)) -> &mut Self {
        if R::TYPE == self.name {
            let request = self.request.take();
            self.reply = Some(Box::pin(async move {
                let malformed = |error: serde_json::Error| {
                    Problem::from(t!("ui-bad-request", name = R::TYPE, cause = error.to_string()))
                };
                let reply = server.serve(serde_json::from_value(request).map_err(malformed)?).await?;
                serde_json::to_string(&reply).map_err(malformed)
            }));
        }
        self
    }
}

impl app::Visitor for Dispatch<'_> {
    fn visit<R: Request>(&mut self) -> &mut Self
    where
        App: Serve<R>,
    {
        self.offer::<R>(self.app)
    }
}

impl shell::Visitor for Dispatch<'_> {
    fn visit_own<R: Request>(&mut self) -> &mut Self
    where
        Shell: Serve<R>,
    {
        self.offer::<R>(self.shell)
    }
}
