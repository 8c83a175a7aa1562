//! `fetch_url`, and `read_more`.

use testkit::*;

use super::token;

fn fetch(url: impl AsRef<str>) -> Step {
    call("fetch_url", json!({ "url": url.as_ref() }))
}

fn serving(content_type: &'static str, body: impl Into<Vec<u8>>) -> Server {
    let body = body.into();
    Server::start(move |http| http.reply(200, &[("content-type", content_type)], &body))
}

fn redirecting(to: String) -> Server {
    Server::start(move |http| http.reply(302, &[("location", &to)], ""))
}

/// A world in which `shop.example` is a name of this computer.
fn world_with_a_misleading_name() -> World {
    let mut w = crate::world().must_be_isolated();
    let hosts = w.put(w.home.join("hosts"), "127.0.0.1 localhost shop.example\n");
    let mount = format!("mount --bind {} /etc/hosts && exec \"$@\"", hosts.display());
    w.launcher = ["unshare", "-rm", "sh", "-c", &mount, "sh"].map(String::from).into();
    w
}

#[test]
fn a_fetch_asks_every_time_and_its_card_shows_the_address_and_the_recipient() {
    let w = crate::world();
    let site = Server::site();
    let t = w.turn([fetch(site.url("/a b?q=ü#top")), fetch(site.url("/c"))]).answer("once").play();
    assert_eq!((t.asked(), &t.card(0)["choices"]), (vec![1, 1], &json!(["once", "deny"])));
    assert_eq!(t.card(0)["preview"][0]["text"], site.url("/a%20b?q=%C3%BC"));
    assert!(
        t.card(0)["preview"][1]["text"].as_str().unwrap().contains(&format!(":{}, unencrypted", site.port))
    );
    assert_eq!(site.paths(), ["/a%20b?q=%C3%BC", "/c"]);
    assert!(t.results[0].contains("The ferry leaves at nine.") && !t.results[0].contains("trackVisitor"));
}

#[test]
fn a_redirect_to_another_port_is_judged_anew_and_one_within_the_site_is_not() {
    let w = crate::world();
    let inner = Server::site();
    let onward = inner.url("/admin");
    let outer = Server::start(move |http| {
        let to = if http.request.path == "/first" { "/second" } else { &onward };
        http.reply(301, &[("location", to)], "");
    });
    let only_the_first =
        |_, card: &Value| if card["title"].as_str().unwrap().contains("/first") { "once" } else { "deny" };
    let t = w.turn([fetch(outer.url("/first"))]).auto().answer_with(only_the_first).play();
    assert_eq!(
        (t.asked(), outer.paths(), inner.paths()),
        (vec![2], vec!["/first".into(), "/second".into()], vec![])
    );

    let t = w.turn([fetch(outer.url("/first"))]).answer("once").play();
    assert!(
        t.results[0].contains(&inner.url("/admin")) && t.results[0].contains("ferry"),
        "{}",
        t.results[0]
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a network namespace")]
fn a_public_name_for_a_local_address_asks_in_auto_before_anything_is_sent() {
    let w = world_with_a_misleading_name();
    let site = Server::site();
    let url = format!("http://shop.example:{}/", site.port);
    let t = w.turn([fetch(&url)]).auto().play();
    assert_eq!((t.asked(), site.paths().len()), (vec![1], 0));
    assert!(t.card(0).to_string().contains("shop.example leads to 127.0.0.1"), "{}", t.card(0));

    assert!(w.turn([fetch(&url)]).auto().answer("once").play().results[0].contains("ferry"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a network namespace")]
fn a_host_block_holds_after_a_redirect_and_behind_another_name() {
    let w = world_with_a_misleading_name();
    let site = Server::site();
    w.snotra(&["block", "add", "--host", &format!("localhost:{}", site.port)]).ok();
    let hop = redirecting(site.url("/"));
    let steps =
        [fetch(site.url("/")), fetch(hop.url("/")), fetch(format!("http://shop.example:{}/", site.port))];
    let t = w.turn(steps).auto().answer("once").play();
    assert_eq!((t.asked(), site.paths().len()), (vec![0, 1, 0], 0));
    assert!(t.results.iter().all(|result| result.contains("blocked")), "{:?}", t.results);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a network namespace")]
fn the_users_proxy_carries_a_public_name_but_not_a_local_address() {
    let mut w = crate::world().must_be_isolated();
    let (proxy, site) = (serving("text/plain", "through the proxy"), Server::site());
    w.set_env("HTTP_PROXY", proxy.url(""));
    let t = w.turn([fetch("http://far.invalid/page"), fetch(site.url("/"))]).auto().answer("once").play();
    assert_eq!(proxy.paths(), ["http://far.invalid/page"]);
    assert!(t.results[0] == "through the proxy" && t.results[1].contains("ferry"), "{:?}", t.results);
}

#[test]
fn a_provider_key_does_not_leave_in_an_address_however_it_is_spelt() {
    let w = crate::world();
    let site = Server::site();
    let broken = KEY.replace('-', "-\t");
    w.turn([fetch(site.url(&format!("/?k={KEY}"))), fetch(site.url(&format!("/?k={broken}")))])
        .answer("once")
        .play();
    assert_eq!(site.paths().len(), 0);
}

#[test]
fn text_json_and_pdf_arrive_as_text_in_any_encoding() {
    let w = crate::world();
    let content = "BT /F1 12 Tf 20 100 Td (High water at noon) Tj ET";
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        "<</Type/Pages/Kids[3 0 R]/Count 1>>".to_owned(),
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>"
            .to_owned(),
        format!("<</Length {}>>\nstream\n{content}\nendstream", content.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".to_owned(),
    ];
    let (mut pdf, mut table) = ("%PDF-1.4\n".to_owned(), "xref\n0 6\n0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", pdf.len());
        pdf += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    pdf = format!("{pdf}{table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", pdf.len());
    let cases = [
        (serving("application/json", r#"{"a": "<b>"}"#), r#"{"a": "<b>"}"#),
        (serving("text/plain; charset=ISO-8859-15", *b"5 \xa4"), "5 €"),
        (serving("text/html; charset=\"Shift_JIS\"", *b"<p>\x93\x8c\x8b\x9e"), "東京"),
        (
            serving("text/html", *b"<meta charset=windows-1252><p>Gr\xfc\xdfe f\xfcr sp\xe4ter"),
            "Grüße für später",
        ),
        (serving("text/html", "\u{feff}<p>Grüße 修 🌍"), "Grüße 修 🌍"),
        (serving("application/octet-stream", pdf), "High water at noon"),
        (serving("application/zip", *b"PK\x03\x04\0\0\0\0"), "binary file (application/zip)"),
        (serving("text/html", "<script>draw()</script>"), "JavaScript"),
    ];
    let t = w.turn(cases.iter().map(|(server, _)| fetch(server.url("/")))).answer("once").play();
    for ((_, wanted), result) in cases.iter().zip(&t.results) {
        assert!(result.contains(wanted), "{wanted}: {result}");
    }
}

#[test]
fn a_site_that_misbehaves_costs_one_failed_call() {
    let w = crate::world();
    let endless = Server::start(|http| {
        http.begin("text/plain");
        while http.chunk([b'x'; 1 << 16]) {}
    });
    let cases = [
        (endless, "32 MiB"),
        (redirecting("/again".into()), "more than 10 times"),
        (redirecting("file:///notes.txt".into()), "must begin with https://"),
        (Server::start(|http| http.reply(404, &[], "gone")), "404 Not Found"),
        (Server::start(|http| http.hang_up()), "could not be reached"),
        (serving("text/html", "<span>".repeat(100_000) + "deep"), "cannot be used"),
    ];
    let t = w.turn(cases.iter().map(|(server, _)| fetch(server.url("/")))).answer("once").play();
    for ((_, wanted), result) in cases.iter().zip(&t.results) {
        assert!(result.contains(wanted), "{wanted}: {result}");
    }
}

#[test]
fn stop_ends_a_fetch_that_hangs() {
    let w = crate::world();
    let site = Server::start(|http| http.stall());
    let stop = |event: &Value, input: &Input| {
        if event["type"] == "step_started" {
            wait_until("the request has come", || !site.paths().is_empty());
            input.cancel();
        }
    };
    let t = w.turn([fetch(site.url("/"))]).answer("once").on_event(stop).try_play();
    assert_eq!(t.events_of("step_finished")[0]["end"], "stopped");
}

#[test]
fn later_pages_of_a_long_result_need_no_card_and_no_request_and_are_screened() {
    let w = crate::world();
    let text = format!("{}{}the end: {}", "first\n".repeat(6_000), "second\n".repeat(6_000), token());
    let site = serving("text/plain", text);
    let read_on = |page: u32| {
        Step::raw(move |http| {
            let sent = http.request.json().to_string();
            let id = &sent.split_once("read_more with id=").unwrap().1[..8];
            call("read_more", json!({ "id": id, "page": page })).answer(http);
        })
    };
    let only_the_fetch = |step, _: &Value| if step == 0 { "once" } else { "deny" };
    let t = w.turn([fetch(site.url("/")), read_on(2), read_on(3)]).answer_with(only_the_fetch).play();
    assert_eq!((t.asked(), site.paths().len()), (vec![1, 1, 0], 1));
    assert_eq!(t.card(1)["classes"], json!(["sensitive"]));
    assert!(
        t.results[0].contains("[Page 1 of 2.")
            && t.results[1].contains("the end")
            && !t.sent.contains(&token())
    );
    assert_eq!(t.results[2], "Its pages are 1 to 2.");
}
