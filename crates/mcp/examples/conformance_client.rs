//! The client that the official MCP conformance suite drives; `cargo xtask mcp` runs it.
//!
//! It does what a user and a model would: connect, sign in when asked, list the tools and call them.

use std::sync::Arc;
use std::time::Duration;

use mcp::{Connection, Error, Patience, RegisteredClient, Remote, SignIn, Tool, Vault};
use parking_lot::Mutex;
use serde_json::{Map, Value, json};

/// How often the user is willing to sign in.
const SIGN_INS: usize = 3;

#[derive(Default)]
struct Memory(Mutex<Option<String>>);

impl Vault for Memory {
    fn load(&self) -> Result<Option<String>, String> {
        Ok(self.0.lock().clone())
    }

    fn save(&self, text: &str) -> Result<(), String> {
        *self.0.lock() = Some(text.to_owned());
        Ok(())
    }
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let context = std::env::var("MCP_CONFORMANCE_CONTEXT").map_or(Ok(Value::Null), |json| json.parse())?;
    let given = |name: &str| context[name].as_str().map(str::to_owned);
    let remote = Remote {
        url: std::env::args().next_back().unwrap_or_default().parse()?,
        headers: Vec::new(),
        client: given("client_id").map(|id| RegisteredClient { id, secret: given("client_secret") }),
        callback_port: None,
        vault: Arc::new(Memory::default()),
    };
    for _ in 0..SIGN_INS {
        match use_tools(&remote, &context).await {
            Err(Error::NeedsSignIn { .. }) => sign_in(&remote).await?,
            outcome => return Ok(outcome?),
        }
    }
    Ok(use_tools(&remote, &context).await?)
}

async fn use_tools(remote: &Remote, context: &Value) -> Result<(), Error> {
    let connection = Connection::remote(remote, &Patience::new(Duration::from_secs(20))).await?;
    let tools = connection.tools().await?;
    let calls = match context["toolCalls"].as_array() {
        Some(calls) => calls.clone(),
        None => {
            tools.iter().map(|tool| json!({"name": tool.name, "arguments": sample(tool, &tools)})).collect()
        }
    };
    for call in calls {
        let arguments = call["arguments"].as_object().cloned().unwrap_or_default();
        match connection.call(call["name"].as_str().unwrap_or_default(), arguments).await {
            Ok(_) | Err(Error::Refused(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Arguments that fit a tool. One that takes a schema is given the first tool's, as Snotra kept it.
fn sample(tool: &Tool, tools: &[Tool]) -> Map<String, Value> {
    let value = |name: &str, property: &Value| match property["type"].as_str() {
        _ if name == "schema" => tools[0].schema.clone(),
        Some("number" | "integer") => json!(2),
        Some("boolean") => json!(true),
        _ => json!("sample"),
    };
    let properties = tool.schema["properties"].as_object().into_iter().flatten();
    properties.map(|(name, property)| (name.clone(), value(name, property))).collect()
}

/// Plays the browser. The suite's authorization servers agree at once.
async fn sign_in(remote: &Remote) -> Result<(), Box<dyn std::error::Error>> {
    let sign_in = SignIn::begin(remote).await?;
    let browser = net::builder().no_proxy().redirect(reqwest::redirect::Policy::limited(5)).build()?;
    tokio::spawn(browser.get(sign_in.page().clone()).send());
    Ok(sign_in.finish().await?)
}
