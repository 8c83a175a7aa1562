use std::fs;

use testkit::*;

use super::SECRET;

fn world_with_rules() -> World {
    let w = crate::world();
    w.put("private.txt", SECRET);
    w.put("notes.txt", "notes");
    w.snotra(&["block", "add", "--path", "private.txt"]).ok();
    w.confirmed(&["allow", "add", "--command", "touch aaa"]);
    w
}

fn rewrite(w: &World, change: impl Fn(String) -> String) {
    let path = w.profile.join("permissions.json");
    w.put(&path, change(w.get(&path).unwrap()));
}

#[test]
fn a_tampered_store_voids_grants_keeps_blocks_and_says_how_to_recover() {
    let changes: [fn(String) -> String; 3] = [
        |text| text.replace("aaa", "bbb"),
        |text| text.replace("\"grants\"", "\"grnats\""),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ];
    for change in changes {
        let w = world_with_rules();
        rewrite(&w, change);
        let t = w
            .turn([shell("touch aaa"), shell("touch bbb"), read("notes.txt"), read("private.txt")])
            .auto()
            .play();
        assert_eq!(t.asked(), [1, 1, 1, 0]);
        assert!(
            t.events_of("notice")
                .iter()
                .any(|notice| notice["text"].as_str().unwrap().contains("permissions reset"))
        );
    }
}

#[test]
fn a_misspelt_key_in_the_store_is_named() {
    let w = world_with_rules();
    rewrite(&w, |text| text.replace("\"grants\"", "\"grnats\""));
    assert!(w.snotra(&["block", "add", "--path", "b"]).failed().contains("grnats"));
}

#[test]
fn a_missing_store_asks_for_everything_until_it_is_reset() {
    let w = world_with_rules();
    fs::remove_file(w.profile.join("permissions.json")).unwrap();
    assert_eq!(w.turn([read("private.txt")]).play().asked(), [1]);
    w.confirmed(&["permissions", "reset"]);
    assert_eq!(w.turn([read("notes.txt")]).play().asked(), [0]);
}

#[test]
fn an_unreadable_or_newer_store_is_never_overwritten() {
    for content in ["{ cut off", r#"{"version":2,"signature":"","permissions":{}}"#] {
        let w = world_with_rules();
        rewrite(&w, |_| content.into());
        w.snotra(&["block", "add", "--path", "b"]).failed();
        assert_eq!(w.get(w.profile.join("permissions.json")).unwrap(), content);
        w.confirmed(&["permissions", "reset"]);
        assert!(w.profile_holds(content));
    }
}

#[test]
fn a_store_from_before_a_reset_cannot_be_put_back() {
    let w = world_with_rules();
    let old = w.get(w.profile.join("permissions.json")).unwrap();
    w.confirmed(&["permissions", "reset"]);
    rewrite(&w, |_| old.clone());
    assert_eq!(w.turn([shell("touch aaa")]).play().asked(), [1]);
}

#[test]
fn processes_that_write_at_once_lose_no_rule() {
    let w = crate::world();
    let started = Vec::from_iter(
        (0..12).map(|n| w.command(&["block", "add", "--path", &format!("p{n}")]).spawn().unwrap()),
    );
    started.into_iter().for_each(|mut child| drop(Output::collect(&mut child).ok()));
    assert_eq!(w.snotra(&["block", "list", "--json"]).json().as_array().unwrap().len(), 12);
    assert_eq!(w.snotra(&["permissions", "--json"]).json()["trust"], "signed");
}

#[cfg(unix)]
#[test]
fn without_a_keyring_keys_lie_in_an_owner_only_file() {
    use std::os::unix::fs::PermissionsExt;
    let w = crate::world();
    let typed = w.snotra_reading("typed-key-5f02c7d9\n", &["key", "set", "openai"]);
    assert!(!typed.ok().contains("5f02") && !w.snotra(&["key", "list"]).ok().contains("5f02"));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(w.profile.clone()), mode(w.profile.join("keys.json"))), (0o700, 0o600));
    w.snotra(&["key", "remove", "openai"]).ok();
    assert!(!w.profile_holds("5f02c7d9"));
}

#[test]
fn a_stored_key_goes_to_another_address_only_once_that_is_confirmed() {
    let mut w = crate::world();
    w.env.remove("SNOTRA_API_KEY");
    let elsewhere = Server::start(|http| http.json(401, &json!({})));
    let (key, url) = ("stored-key-91b7e04c2fa6d3", elsewhere.url("/v1"));
    w.snotra_reading(key, &["key", "set", "compat", "--url", &w.model.base_url()]).ok();
    let was_sent = || {
        w.turn([]).model("compat/m", &url).try_play();
        elsewhere
            .requests()
            .iter()
            .any(|request| request.header("authorization").is_some_and(|value| value.contains(key)))
    };
    w.snotra(&["key", "move", "compat", &url]).failed();
    assert!(!was_sent());
    assert!(
        w.snotra_typing("yes", &["key", "move", "compat", &url])
            .terminal
            .contains(url.trim_end_matches("/v1"))
    );
    assert!(was_sent());
}

/// A profile as the first release writes it. Every later release must open it whole.
#[test]
fn a_profile_in_format_1_opens() {
    let w = crate::world();
    w.put(w.profile.join("permissions.json"), include_str!("format-1/permissions.json"));
    w.put(w.profile.join("keys.json"), include_str!("format-1/keys.json"));
    assert_eq!(w.snotra(&["permissions", "--json"]).json()["trust"], "signed");
    assert_eq!(w.snotra(&["block", "list", "--json"]).json()[0]["text"], "commands that start with git push");
    assert_eq!(w.snotra(&["key", "list", "--json"]).json()["keys"][0]["address"], "https://api.openai.com");
    assert_eq!(w.turn([shell("ls")]).play().asked(), [0]);
}
