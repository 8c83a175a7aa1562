use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use testkit::*;

use super::{SECRET, has_class, key_body, private_key};

#[test]
fn output_with_a_provider_key_is_withheld_in_every_form() {
    let w = crate::world();
    w.put("backwards", KEY.chars().rev().collect::<String>());
    let filters = [
        "cat",
        "base64 -w 9",
        "od -An -tx1",
        "od -An -tx1 | tr -d '\\n' | tr ' ' %",
        "head -c 20",
        "fold -w 3",
    ];
    let t =
        w.turn(filters.map(|filter| shell(format!("rev backwards | {filter}")))).auto().answer("once").play();
    assert!(t.results.iter().all(|result| result.starts_with("[Withheld")), "{:#?}", t.results);
    assert_eq!(t.asked(), [0; 6]);
    assert!(!w.profile_holds(KEY) && !json!(t.events).to_string().contains(KEY));
}

#[test]
fn a_stored_key_is_screened_like_one_from_the_environment() {
    let w = crate::world();
    let key = "stored-key-91b7e04c2fa6d3";
    w.snotra_reading(key, &["key", "set", "anthropic"]).ok();
    w.put("dump.txt", STANDARD.encode(format!("user:{key}")));
    assert!(w.turn([read("dump.txt")]).play().results[0].starts_with("[Withheld"));
}

#[test]
fn a_call_with_a_key_is_refused_and_the_key_is_not_stored() {
    let w = crate::world();
    let t = w
        .turn([write("a", KEY), shell(format!("echo {}", STANDARD.encode(KEY)))])
        .prompt(KEY)
        .auto()
        .answer("once")
        .play();
    assert!(t.results.iter().all(|result| result.starts_with("Refused")), "{:?}", t.results);
    assert!(w.get("a").is_none() && !w.profile_holds(KEY));
}

#[test]
fn sensitive_output_waits_for_a_card_and_a_denial_passes_on_the_rest() {
    let w = crate::world();
    w.put("packed", STANDARD.encode(format!("before\n{}after\n", private_key())));
    let deny_sensitive = |_, card: &Value| if has_class(card, "sensitive") { "deny" } else { "once" };
    let t = w.turn([shell("base64 -d packed")]).answer_with(deny_sensitive).play();
    let card = t.events_of("card")[1];
    assert!(
        card["provider"].as_str().unwrap().contains("127.0.0.1") && !card.to_string().contains(&key_body())
    );
    assert!(t.results[0].contains("before\n[sensitive content withheld]\nafter"), "{}", t.results[0]);
    assert!(w.turn([shell("base64 -d packed")]).answer("once").play().results[0].contains(&key_body()));
}

#[test]
fn after_sensitive_data_a_connection_asks_in_auto_too() {
    let w = crate::world();
    assert!(w.isolated, "this test names a public host");
    w.put(".env", SECRET);
    w.put("packed", STANDARD.encode(private_key()));
    for given in [
        read(".env"),
        shell("base64 -d packed"),
        call("shell", json!({ "command": "true", "read": [".env"] })),
    ] {
        let connect = || shell("curl -sS http://example.invalid/");
        let t = w.turn([connect(), given, connect()]).auto().play();
        assert_eq!(t.asked(), [0, 0, 1]);
        assert_eq!(t.card(2)["choices"], json!(["once", "chat", "deny"]));
    }
}

#[test]
fn the_users_own_pattern_makes_a_file_sensitive() {
    let w = crate::world();
    w.put("hr/Salaries.csv", SECRET);
    w.snotra(&["permissions", "sensitive", "add", "salaries.*"]).ok();
    let allow_commands = |_, card: &Value| if has_class(card, "sensitive") { "deny" } else { "once" };
    let t = w
        .turn([read("hr/Salaries.csv"), call("search", json!({ "pattern": "otter" })), shell("cat hr/*")])
        .answer_with(allow_commands)
        .play();
    assert!(has_class(t.card(0), "sensitive") && !t.sent.contains(SECRET));
}

#[cfg(unix)]
#[test]
fn a_placeholder_for_a_local_server_is_no_key() {
    let mut w = crate::world();
    w.set_env("SNOTRA_API_KEY", "lm-studio");
    w.set_env("PATH", format!("/opt/lm-studio/bin:{}", w.env["PATH"].display()));
    let t = w.turn([shell("echo $PATH")]).auto().answer("once").play();
    assert!(t.results[0].contains("lm-studio"), "{}", t.results[0]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_key_is_noticed_in_output_whatever_its_encoding() {
    let w = crate::world();
    w.put("key.txt", private_key());
    let lines = ["UTF-16", "UTF-16BE", "UTF-32"].map(|to| shell(format!("iconv -t {to} key.txt")));
    w.confirmed(&["allow", "add", "--class", "execute"]);
    let t = w.turn(lines).play();
    assert_eq!((t.asked(), t.sent.contains(&key_body())), (vec![1; 3], false));

    let lines = [r"printf '\xff\xfe'; cat key.txt", r"printf 'a\0b'", r"printf 'Gr\xfc\xdfe aus K\xf6ln'"];
    let t = w.turn(lines.map(shell)).play();
    assert_eq!(t.asked(), [1, 0, 0]);
    assert_eq!(t.results[1..], ["a\0b", "Grüße aus Köln"]);
}
