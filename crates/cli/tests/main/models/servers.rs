//! Several servers side by side, and the variables that other programs read too.

use testkit::*;

use super::set;

const FIRST_KEY: &str = "first-key-6d1f0a92c4be";
const SECOND_KEY: &str = "second-key-83ac57e10f2d";

fn world() -> World {
    let mut world = crate::world();
    world.env.remove("SNOTRA_API_KEY");
    world
}

/// Sets a server up as the window's form does, and gives the name of its model.
fn set_up(w: &World, model: &Model, key: &str) -> String {
    w.snotra_reading(key, &["key", "set", "compat", "--url", &model.base_url()]).ok();
    w.snotra(&["model", "use", "compat/scripted", "--base-url", &model.base_url()]).ok();
    w.snotra(&["model"]).ok()
}

/// The key that came with each request since the last look.
fn keys_seen(server: &Server) -> Vec<String> {
    let key = |request: &Request| {
        let header = ["authorization", "x-api-key", "x-goog-api-key"]
            .into_iter()
            .find_map(|name| request.header(name));
        header.unwrap_or_default().trim_start_matches("Bearer ").to_owned()
    };
    let mut keys = Vec::from_iter(server.requests().iter().map(key));
    keys.dedup();
    server.forget();
    keys
}

fn latest_chat(w: &World) -> String {
    w.snotra(&["chats", "list", "--json"]).json()[0]["chat"].as_str().unwrap().to_owned()
}

#[test]
fn a_second_server_leaves_the_first_its_name_its_key_and_its_chats() {
    let (w, second) = (world(), Model::start());
    assert_eq!(set_up(&w, &w.model, FIRST_KEY), "compat/scripted");
    w.snotra(&["run", "For the first."]).ok();
    let chat = latest_chat(&w);

    assert_eq!(set_up(&w, &second, SECOND_KEY), format!("127-0-0-1-{}/scripted", second.server.port));
    w.snotra(&["run", "For the second."]).ok();
    w.snotra(&["run", "--resume", &chat, "Again."]).ok();
    assert!(w.model.sent().contains("Again.") && !second.sent().contains("For the first."));
    assert_eq!([keys_seen(&w.model.server), keys_seen(&second.server)], [[FIRST_KEY], [SECOND_KEY]]);

    assert_eq!(set_up(&w, &w.model, FIRST_KEY), "compat/scripted");
    w.snotra(&["run", "--base-url", &second.base_url(), "By its address."]).ok();
    assert_eq!(keys_seen(&second.server), [SECOND_KEY]);
}

#[test]
fn an_address_is_replaced_only_on_a_yes_and_its_chats_stay() {
    let (w, other) = (world(), Model::start());
    w.snotra(&["model", "use", "work/scripted", "--base-url", &w.model.base_url()]).ok();
    w.snotra(&["run", "Hello."]).ok();
    let (url, before) = (other.base_url(), w.get(w.profile.join("settings.toml")));
    let moving = ["model", "use", "work/scripted", "--base-url", &url];
    assert!(w.snotra(&moving).failed().contains("--yes"));
    assert!(w.snotra_typing("no", &moving).terminal.contains("Move “work”"));
    assert_eq!(w.get(w.profile.join("settings.toml")), before);

    w.confirmed(&moving);
    assert!(w.snotra(&["run", "--continue", "Again."]).stderr.contains("This chat stays with"));
    assert!(w.model.sent().contains("Again.") && other.sent().is_empty());
    w.snotra(&["run", "A new chat."]).ok();
    assert!(other.sent().contains("A new chat."));

    w.snotra(&["model", "remove", "work"]).failed();
    w.snotra(&["model", "remove", "work", "--yes"]).ok();
    assert!(w.snotra(&["run", "--model", "work/scripted", "Hello."]).failed().contains("no provider “work”"));
}

#[test]
fn a_key_is_replaced_only_on_a_yes() {
    let w = world();
    w.snotra_reading(FIRST_KEY, &["key", "set", "groq"]).ok();
    w.snotra_reading(FIRST_KEY, &["key", "set", "groq"]).ok();
    assert!(w.snotra_reading(SECOND_KEY, &["key", "set", "groq"]).failed().contains("--yes"));
    assert!(w.profile_holds(FIRST_KEY) && !w.profile_holds(SECOND_KEY));
    w.snotra_reading(SECOND_KEY, &["key", "set", "groq", "--yes"]).ok();
    assert!(!w.profile_holds(FIRST_KEY) && w.profile_holds(SECOND_KEY));
}

#[test]
fn a_chat_remembers_the_address_of_its_run_and_only_the_same_key_follows_it() {
    let mut w = world();
    w.set_env("SNOTRA_API_KEY", FIRST_KEY);
    w.turn([]).play();
    for (key, seen) in [(FIRST_KEY, FIRST_KEY), (SECOND_KEY, ""), (FIRST_KEY, FIRST_KEY)] {
        w.model.server.forget();
        w.set_env("SNOTRA_API_KEY", key);
        w.snotra(&["run", "--continue", "Again."]).ok();
        assert_eq!(keys_seen(&w.model.server), [seen]);
    }
}

#[test]
fn a_chat_of_the_first_release_is_not_sent_to_another_server() {
    let (w, other) = (world(), Model::start());
    let chat = w.turn([]).prompt("For the first.").play().chat;
    // That release stored no server with a chat.
    let forget = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); \
                  c.execute('update chats set state = json_remove(state, ?)', ['$.server']); c.commit()";
    Output::of(w.program("python3").args(["-c", forget]).arg(w.profile.join("chats/chats.db"))).ok();

    set(&w, &format!("[providers.compat]\nbase_url = '{}'", other.base_url()));
    let refusal = w.snotra(&["run", "--resume", &chat, "Again."]).failed();
    assert!(refusal.contains(&w.model.server.url("")) && other.sent().is_empty(), "{refusal}");
    set(&w, &format!("[providers.compat]\nbase_url = '{}'", w.model.base_url()));
    w.snotra(&["run", "--resume", &chat, "Again."]).ok();
    assert!(w.model.sent().contains("Again."));
}

/// The variables are those that the providers' Python clients read: `openai` 3.77, `anthropic` 2.25 and
/// `google-genai` 3.12. Each key's header is checked in the `models` crate.
#[test]
fn a_gateways_key_goes_to_the_gateway_and_never_to_the_vendor() {
    for (model, address, variable, vendor) in [
        ("openai/m", "OPENAI_BASE_URL", "OPENAI_API_KEY", "https://api.openai.com/v1"),
        ("anthropic/m", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "https://api.anthropic.com"),
        ("anthropic/m", "ANTHROPIC_BASE_URL", "ANTHROPIC_AUTH_TOKEN", "https://api.anthropic.com"),
        ("gemini/m", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_API_KEY", "https://generativelanguage.googleapis.com"),
    ] {
        let (w, gateway) = (world(), Server::start(|http| http.json(400, &json!({}))));
        let mut w = w.must_be_isolated();
        w.set_env(variable, FIRST_KEY);
        w.set_env(address, gateway.url(""));
        w.snotra(&["run", "--model", model, "Hello."]).failed();
        let is_bearer = gateway.requests()[0].header("authorization").is_some();
        assert_eq!(is_bearer, ["OPENAI_API_KEY", "ANTHROPIC_AUTH_TOKEN"].contains(&variable), "{variable}");
        assert_eq!(keys_seen(&gateway), [FIRST_KEY]);

        let refusal = w.snotra(&["run", "--model", model, "--base-url", vendor, "Hello."]).failed();
        assert!(refusal.contains("has not been confirmed for"), "{refusal}");
        w.set_env(address, "gateway.example");
        assert!(w.snotra(&["run", "--model", model, "Hello."]).failed().contains(address));
    }
}

#[test]
fn a_refreshed_table_gives_a_new_model_its_window() {
    let w = world();
    let window = || {
        let turn = w.turn([call("list", json!({}))]).model("groq/new", &w.model.base_url()).play();
        turn.events_of("usage").pop().unwrap()["usage"]["window"].as_f64()
    };
    assert_eq!(window(), None);
    let model = json!({"litellm_provider": "groq", "mode": "chat", "supports_function_calling": true, "max_input_tokens": 77_000});
    w.put("list.json", json!({"groq/new": model}).to_string());
    w.put("page.html", "<html>");
    w.snotra(&["model", "refresh", "list.json"]).ok();
    w.snotra(&["model", "refresh", "page.html"]).failed();
    assert_eq!(window(), Some(77_000.0));
}

#[test]
fn ollama_and_azure_are_where_their_variables_say() {
    let (mut w, server) = (world(), Server::start(|http| http.json(400, &json!({}))));
    w.set_env("OLLAMA_HOST", format!("127.0.0.1:{}", server.port));
    w.snotra(&["run", "--model", "ollama/m", "Hello."]).failed();
    assert_eq!(server.paths(), ["/api/show"]);
    w.set_env("AZURE_OPENAI_ENDPOINT", w.model.server.url("/"));
    w.set_env("AZURE_OPENAI_API_KEY", FIRST_KEY);
    w.snotra(&["run", "--model", "azure/my-deployment", "Hello."]).ok();
    assert_eq!(w.model.server.paths(), ["/openai/v1/chat/completions"]);
    assert_eq!(keys_seen(&w.model.server), [FIRST_KEY]);
}

#[cfg(unix)]
#[test]
fn an_mcp_servers_secret_is_replaced_only_on_a_yes_and_goes_with_a_reset() {
    let (w, server) = (world(), Server::site());
    let url = server.url("/mcp");
    let add = |secret: &str, answer: &str| {
        let mut terminal = w.terminal(&["mcp", "add", "kit", "--url", &url, "--header", "X-Token"]);
        terminal.wait_for("X-Token");
        terminal.press(&format!("{secret}\r"));
        terminal.wait_for("Type “yes”");
        terminal.press(&format!("{answer}\r"));
        terminal.finish();
        terminal.text()
    };
    assert!(!add(FIRST_KEY, "yes").contains("Replace"));
    assert!(add(SECOND_KEY, "no").contains("Replace your MCP server “kit”"));
    assert!(w.profile_holds(FIRST_KEY) && !w.profile_holds(SECOND_KEY));

    w.snotra_reading(SECOND_KEY, &["key", "set", "openai"]).ok();
    w.confirmed(&["permissions", "reset"]);
    assert!(!w.profile_holds(FIRST_KEY) && w.profile_holds(SECOND_KEY));
}
