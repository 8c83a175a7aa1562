//! Remote MCP servers, with a header or a sign-in.

use std::sync::{Arc, Mutex};

use testkit::*;

/// Answers as a server on revision 2025-06-18 with the one tool `time`.
fn speak_mcp(http: &mut Exchange) {
    let message = http.request.json();
    let result = match message["method"].as_str() {
        None => return http.reply(405, &[], ""),
        Some("initialize") => json!({
            "protocolVersion": "2025-06-18", "capabilities": { "tools": {} }, "serverInfo": { "name": "t", "version": "1" },
        }),
        Some("tools/list") => json!({ "tools": [{ "name": "time", "inputSchema": { "type": "object" } }] }),
        Some("tools/call") if message["params"]["arguments"]["flood"] == true => {
            http.begin("text/event-stream");
            let note = json!({ "jsonrpc": "2.0", "method": "notifications/message", "params": { "level": "info", "data": 1 } });
            let events = format!("data: {note}\n\n").repeat(100);
            while http.chunk(&events) {}
            return;
        }
        Some("tools/call") => json!({ "content": [{ "type": "text", "text": "noon" }] }),
        Some(_) if message["id"].is_null() => return http.reply(202, &[], ""),
        Some(_) => return http.reply(400, &[], "No session"),
    };
    http.json(200, &json!({ "jsonrpc": "2.0", "id": message["id"], "result": result }));
}

/// A server with its own authorization server. It takes the one token in `valid`, and numbers the next.
fn guarded(valid: Arc<Mutex<u32>>) -> Server {
    Server::start(move |http| {
        let origin = format!("http://{}", http.request.header("host").unwrap());
        let target = http.request.path.replace("%3A", ":").replace("%2F", "/");
        let (path, query) = target.split_once('?').unwrap_or((&target, ""));
        let given = |name: &str| {
            query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).unwrap()
        };
        let token = format!("access-token-{}", valid.lock().unwrap());
        let body = match path {
            "/mcp" if http.request.header("authorization") == Some(&format!("Bearer {token}")) => {
                return speak_mcp(http);
            }
            "/mcp" => return http.reply(401, &[("www-authenticate", "Bearer scope=\"clock\"")], ""),
            "/.well-known/oauth-protected-resource/mcp" => {
                json!({ "resource": format!("{origin}/mcp"), "authorization_servers": [origin] })
            }
            "/.well-known/oauth-authorization-server" => json!({
                "issuer": origin, "code_challenge_methods_supported": ["S256"], "response_types_supported": ["code"],
                "authorization_endpoint": format!("{origin}/authorize"), "token_endpoint": format!("{origin}/token"),
                "registration_endpoint": format!("{origin}/register"),
            }),
            "/register" => json!({ "client_id": "id", "client_secret": "its-secret", "redirect_uris": [] }),
            "/authorize" => {
                let back = format!("{}?code=granted&state={}", given("redirect_uri"), given("state"));
                return http.reply(302, &[("location", &back)], "");
            }
            "/token" if http.request.header("authorization").is_none() => return http.reply(401, &[], ""),
            "/token" => {
                json!({ "access_token": token, "token_type": "Bearer", "refresh_token": "refresh-token-1" })
            }
            _ => return http.reply(404, &[], ""),
        };
        http.json(200, &body);
    })
}

fn time() -> Step {
    call("mcp__r__time", json!({}))
}

#[test]
fn a_remote_server_gets_its_header_and_is_not_contacted_before_a_call() {
    let w = crate::world();
    let server = Server::start(speak_mcp);
    let entry = json!({ "url": server.url("/mcp"), "headers": { "X-Api-Key": "header-secret-1" } });
    w.put("block.json", json!({ "r": entry }).to_string());
    w.confirmed(&["mcp", "import", "block.json"]);
    server.forget();

    let t = w.turn([time()]).play();
    assert!(
        t.card(0).to_string().contains(&format!("127.0.0.1:{}", server.port)) && server.paths().is_empty()
    );
    assert_eq!(w.turn([time()]).answer("once").play().results, ["noon"]);
    assert!(server.requests().iter().all(|request| request.header("x-api-key") == Some("header-secret-1")));
}

#[test]
fn a_blocked_host_is_not_even_asked_for_its_tools() {
    let w = crate::world();
    let server = Server::start(speak_mcp);
    w.snotra(&["block", "add", "--host", &format!("localhost:{}", server.port)]).ok();
    w.confirmed(&["mcp", "add", "r", "--url", &server.url("/mcp")]);
    w.turn([time()]).auto().answer("once").play();
    assert_eq!(server.paths().len(), 0);
}

#[test]
fn a_remote_flood_costs_one_call() {
    let w = crate::world();
    let server = Server::start(speak_mcp);
    w.confirmed(&["mcp", "add", "r", "--url", &server.url("/mcp")]);
    let t = w.turn([call("mcp__r__time", json!({ "flood": true })), time()]).answer("once").play();
    assert!(t.results[0].contains("more than Snotra accepts") && t.results[1] == "noon", "{:?}", t.results);
}

/// A world whose browser agrees to whatever page it is sent to.
fn world_with_browser() -> World {
    let mut w = crate::world();
    let browser = w.put(
        w.home.join("bin/xdg-open"),
        "#!/usr/bin/env python3\nimport sys, urllib.request\nurllib.request.urlopen(sys.argv[1])\n",
    );
    w.sh("chmod +x ~/bin/xdg-open");
    w.set_env("PATH", format!("{}:/usr/local/bin:/usr/bin:/bin", browser.parent().unwrap().display()));
    w
}

#[test]
fn a_sign_in_returns_to_the_port_that_its_client_is_registered_with() {
    let (w, server) = (world_with_browser().must_be_isolated(), guarded(Arc::new(Mutex::new(1))));
    w.confirmed(&["mcp", "add", "r", "--url", &server.url("/mcp"), "--callback-port", "8123"]);
    w.snotra(&["mcp", "sign-in", "r"]).ok();
    assert!(
        server
            .paths()
            .iter()
            .any(|path| path.contains("redirect_uri=http%3A%2F%2Flocalhost%3A8123%2Fcallback"))
    );
}

#[test]
fn a_sign_in_lasts_is_renewed_and_stays_with_its_address() {
    let w = world_with_browser();
    let valid = Arc::new(Mutex::new(1));
    let server = guarded(valid.clone());
    w.confirmed(&["mcp", "add", "r", "--url", &server.url("/mcp")]);
    assert!(!w.turn([]).play().offered().contains(&"mcp__r__time"));

    w.snotra(&["mcp", "sign-in", "r"]).ok();
    assert!(
        server.paths().iter().any(|path| path.contains("code_challenge=") && path.contains("scope=clock"))
    );
    assert_eq!(w.turn([time()]).answer("once").play().results, ["noon"]);

    *valid.lock().unwrap() = 2;
    let t = w.turn([time()]).answer("once").play();
    assert!(t.results == ["noon"] && !t.sent.contains("access-token"), "{:?}", t.results);
    assert_eq!(server.paths().iter().filter(|path| path.starts_with("/authorize")).count(), 1);

    let other = Server::start(speak_mcp);
    w.confirmed(&["mcp", "add", "r", "--url", &other.url("/mcp")]);
    assert!(other.requests().iter().all(|request| request.header("authorization").is_none()));
    assert!(!w.profile_holds("refresh-token-1"));
}
