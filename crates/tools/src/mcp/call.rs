//! `mcp__SERVER__TOOL`.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use catalogue::t;
use folder::Kind;
use gate::{BadCall, Output, Proposal};
use policy::{Effect, Hidden, Server, Transport};
use protocol::Preview;
use protocol::chats::Image;
use serde_json::{Map, Value};
use servers::{Listed, Reply};

use super::Servers;
use crate::tool::{Running, Tool};
use crate::web::{blocking, endpoint, recipient, unless_stopped};
use crate::{Context, Spec, Work};

const MOST_IMAGES: usize = 8;

pub(super) struct ServerTool {
    pub listed: Arc<Listed>,
    pub servers: Servers,
}

impl Tool for ServerTool {
    type Arguments = Map<String, Value>;

    fn spec(&self) -> Spec {
        let servers::Tool { mut description, schema: mut parameters, .. } = self.listed.tool.clone();
        description += &super::schema::make_acceptable(&mut parameters);
        Spec { name: self.listed.alias.clone(), description, parameters }
    }

    async fn plan(&self, arguments: Self::Arguments, context: &Context) -> Result<Proposal<Work>, BadCall> {
        let (listed, servers) = (self.listed.clone(), self.servers.clone());
        let server = servers.pool.server(&listed.server);
        let server = server.ok_or_else(|| BadCall("The user has removed this server.".into()))?;
        let sent = format!("{:#}", Value::Object(arguments.clone()));
        let (effects, facts) = reach(&listed.server, &server, context)?;
        let preview =
            [Preview::Data { label: t!("mcp-arguments"), text: sent }].into_iter().chain(facts).collect();
        let title = t!("mcp-call", tool = &listed.tool.name, name = &listed.server);
        let work = Work::new(|running| async move {
            servers.offer.load(std::slice::from_ref(&listed));
            let call = servers.pool.call(&listed, arguments, &running.capability);
            match unless_stopped(&running.stop, async { call.await.map_err(|failure| failure.for_the_model) })
                .await
            {
                Ok(reply) => output(reply, &servers, &running).await,
                Err(failure) => failure,
            }
        });
        Ok(Proposal::new(title, effects, preview, work))
    }
}

/// Who gets the arguments and what they can do with them, for the rules and for the card.
fn reach(name: &str, server: &Server, context: &Context) -> Result<(Vec<Effect>, Vec<Preview>), BadCall> {
    let (read, write, hosts) = match &server.transport {
        Transport::Local { read, write, hosts, .. } => (read, write, hosts),
        Transport::Remote { url, .. } => {
            let url = url.parse().map_err(|_| BadCall("The server's address is not valid.".into()))?;
            let endpoint = endpoint(&url)?;
            let facts = vec![recipient(name, &url, &endpoint)];
            return Ok((vec![Effect::Send(Some(endpoint))], facts));
        }
    };
    let rules = context.gate.rules().map_err(|_| BadCall("The permissions cannot be read.".into()))?;
    let mut facts = vec![match hosts.as_slice() {
        [] => t!("mcp-send-local", name = name),
        _ => t!("mcp-send-local-hosts", name = name, hosts = hosts.join(", ")),
    }];
    facts.extend(write.iter().map(|path| t!("mcp-may-write", path = rules.places().show(path))));

    // A server that was given a sensitive file can tell its content, which marks the chat.
    let mut effects = vec![Effect::Send(None)];
    for path in read.iter().chain(write) {
        let is_dir = context.folder.at(path).is_ok_and(|target| target.kind() == Kind::Dir);
        if rules.protection(path, is_dir).hidden == Some(Hidden::Sensitive) {
            facts.push(t!("mcp-may-read-sensitive", path = rules.places().show(path)));
            effects.push(Effect::Reveal);
        }
    }
    Ok((effects, facts.into_iter().map(|text| Preview::Fact { text }).collect()))
}

async fn output(reply: Reply, servers: &Servers, running: &Running) -> Output {
    let (sent, mut images) = (reply.images.len(), Vec::new());
    for image in reply.images.into_iter().take(MOST_IMAGES) {
        images.extend(unless_stopped(&running.stop, blocking(move || redrawn(&image))).await.ok());
    }
    let mut parts =
        Vec::from_iter(Some(servers.pages.first(reply.text, running)).filter(|text| !text.is_empty()));
    if images.len() < sent {
        let missing = sent - images.len();
        parts.push(format!(
            "[{missing} of {sent} pictures were left out: damaged, or more than {MOST_IMAGES}.]"
        ));
    }
    if parts.is_empty() {
        parts.push("[The tool returned no text.]".into());
    }
    Output { images, failed: reply.failed, ..Output::done(parts.join("\n")) }
}

fn redrawn(image: &servers::Image) -> Result<Image, documents::Error> {
    let bytes = BASE64_STANDARD.decode(&image.base64).map_err(|_| documents::Error::Damaged)?;
    let picture = documents::picture(&bytes)?;
    Ok(Image { media_type: picture.media_type.into(), data: BASE64_STANDARD.encode(picture.bytes) })
}
