//! `web_search` and `generate_image`, against servers that answer as the services' references say.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use testkit::*;

const SERVICE_KEY: &str = "service-key-5d1c0a97e3b8";

fn search(query: &str) -> Step {
    call("web_search", json!({ "query": query }))
}

fn draw(path: &str) -> Step {
    call("generate_image", json!({ "prompt": "A lighthouse", "path": path }))
}

/// A service that gives these answers in turn.
fn answering(answers: impl IntoIterator<Item = (u16, Value)>) -> Server {
    let answers = std::sync::Mutex::new(Vec::from_iter(answers).into_iter());
    Server::start(move |http| {
        let (status, body) = answers.lock().unwrap().next().unwrap();
        http.json(status, &body);
    })
}

fn set_up(w: &World, kind: &str, service: &str, url: &str) {
    w.snotra(&["service", kind, service, "--url", url]).ok();
    if service != "searxng" {
        w.snotra_reading(SERVICE_KEY, &["key", "set", service, "--url", url]).ok();
    }
}

/// Searches three times: for a result, for none, and for an error. Returns the first request.
fn search_thrice(service: &str, found: Value, nothing: Value, error: (u16, Value), cause: &str) -> Request {
    let w = crate::world();
    let server = answering([(200, found), (200, nothing), error]);
    set_up(&w, "search", service, &server.url("/base/"));
    let t = w.turn([search("tides & moon"), search("b"), search("c")]).answer("once").play();
    assert_eq!((t.asked(), &t.card(0)["preview"][0]["text"]), (vec![1, 1, 1], &json!("tides & moon")));
    assert!(t.card(0).to_string().contains(&format!("{service} at 127.0.0.1:{}", server.port)));
    assert_eq!(t.results[..2], ["Tides\nhttps://example.com/t\nAt noon.", "Nothing was found."]);
    assert!(t.results[2].contains(cause), "{}", t.results[2]);
    server.requests().remove(0)
}

#[test]
fn searxng_is_asked_for_json_and_a_refusal_says_how_to_allow_it() {
    let found =
        json!({ "results": [{ "title": "Tides", "url": "https://example.com/t", "content": "At\nnoon." }] });
    let nothing = json!({ "results": [], "unresponsive_engines": [] });
    let request = search_thrice("searxng", found, nothing, (403, json!(null)), "search.formats");
    assert_eq!(request.path, "/base/search?q=tides+%26+moon&format=json");
}

#[test]
fn brave_gets_its_token_and_may_leave_out_the_results() {
    let hit = json!({ "title": "Tides", "url": "https://example.com/t", "description": "At noon." });
    let error =
        (429, json!({ "type": "ErrorResponse", "error": { "detail": "Request rate limit exceeded" } }));
    let request = search_thrice(
        "brave",
        json!({ "web": { "results": [hit] } }),
        json!({ "type": "search" }),
        error,
        "rate limit",
    );
    assert!(request.path.starts_with("/base/res/v1/web/search?q=tides+%26+moon&"), "{}", request.path);
    assert_eq!(request.header("x-subscription-token"), Some(SERVICE_KEY));
}

#[test]
fn tavily_gets_the_query_as_json() {
    let found =
        json!({ "results": [{ "title": "Tides", "url": "https://example.com/t", "content": "At noon." }] });
    let error = (432, json!({ "detail": { "error": "This request exceeds your plan" } }));
    let request = search_thrice("tavily", found, json!({ "results": [] }), error, "exceeds your plan");
    assert_eq!((&*request.path, &request.json()["query"]), ("/base/search", &json!("tides & moon")));
    assert_eq!(request.header("authorization"), Some(&*format!("Bearer {SERVICE_KEY}")));
}

#[test]
fn a_key_follows_neither_a_changed_address_nor_a_redirect() {
    let w = crate::world();
    let other = Server::site();
    let onward = other.url("/");
    let first = Server::start(move |http| http.reply(307, &[("location", &onward)], ""));
    set_up(&w, "search", "brave", &first.url(""));
    assert!(w.turn([search("a")]).answer("once").play().results[0].contains("307"));
    w.snotra(&["service", "search", "brave", "--url", &other.url("")]).ok();
    assert!(w.turn([search("a")]).answer("once").play().results[0].contains("Nothing was sent"));
    assert_eq!(other.paths().len(), 0);
}

#[test]
fn a_service_that_could_never_work_is_not_set_up() {
    let w = crate::world();
    assert!(w.snotra(&["service", "search", "searxng"]).failed().contains("address"));
    assert!(
        w.snotra(&["service", "search", "searxng", "--url", "localhost:8888"]).failed().contains("http://")
    );
    assert!(
        w.snotra(&["service", "images", "compat", "--url", "http://localhost:1"]).failed().contains("model")
    );
    assert_eq!(w.snotra(&["service", "--json"]).json(), json!({ "search": null, "images": null }));
}

#[test]
fn a_picture_is_an_external_call_and_a_change_that_can_be_undone() {
    let w = crate::world();
    let server = answering([(200, json!({ "data": [{ "b64_json": PIXEL }] }))]);
    set_up(&w, "images", "openai", &server.url("/v1"));
    w.put("logo.png", "the old logo");
    let t = w.turn([draw("logo.png")]).answer("once").play();
    assert_eq!(
        (&t.card(0)["classes"], &t.card(0)["choices"]),
        (&json!(["change", "external"]), &json!(["once", "deny"]))
    );
    assert_eq!(t.card(0)["preview"][0]["text"], "A lighthouse");
    let request = server.requests().remove(0);
    assert_eq!(request.path, "/v1/images/generations");
    assert_eq!(
        request.json(),
        json!({ "model": "gpt-image-2.6-flare", "prompt": "A lighthouse", "output_format": "png" })
    );
    assert_eq!(w.bytes("logo.png"), BASE64_STANDARD.decode(PIXEL).ok());
    assert_eq!(w.sh("cat ~/.local/share/Trash/files/logo*"), "the old logo");
    w.snotra(&["undo"]).ok();
    assert_eq!(w.get("logo.png").unwrap(), "the old logo");
}

#[test]
fn geminis_picture_is_saved_in_the_format_of_its_name_and_its_excuse_is_passed_on() {
    let w = crate::world();
    let parts =
        json!([{ "thought": true, "inlineData": { "data": "AAAA" } }, { "inlineData": { "data": PIXEL } }]);
    let server = answering([
        (200, json!({ "candidates": [{ "content": { "parts": parts } }] })),
        (200, json!({ "candidates": [{ "finishReason": "IMAGE_SAFETY" }] })),
        (200, json!({ "candidates": [{ "content": { "parts": [{ "inlineData": { "data": "AAAA" } }] } }] })),
    ]);
    set_up(&w, "images", "gemini", &server.url(""));
    let t = w.turn([draw("art/a.JPG"), draw("b.png"), draw("c.png")]).answer("once").play();
    assert!(w.bytes("art/a.JPG").unwrap().starts_with(b"\xff\xd8\xff"));
    assert!(
        t.results[1].contains("IMAGE_SAFETY") && t.results[2].contains("cannot be used"),
        "{:?}",
        t.results
    );
    assert_eq!((w.bytes("b.png"), w.bytes("c.png")), (None, None));
    let request = server.requests().remove(0);
    assert_eq!(request.path, "/v1beta/models/gemini-3.1-flash-image:generateContent");
    assert_eq!(request.header("x-goog-api-key"), Some(SERVICE_KEY));
}

#[test]
fn no_picture_is_ordered_that_could_not_be_saved() {
    let w = crate::world();
    let server = Server::site();
    set_up(&w, "images", "openai", &server.url("/v1"));
    w.snotra(&["block", "add", "--path", "brand/"]).ok();
    w.put("folder.png/a", "");
    let steps = [draw("brand/a.png"), draw(".agents/skills/x/a.png"), draw("folder.png"), draw("notes.txt")];
    w.turn(steps).auto().answer("once").play();
    assert_eq!(server.paths().len(), 0);
}
