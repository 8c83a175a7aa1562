//! The samples are put together here, so that this file holds no secret itself.

use policy::secrets::{find, found_in};

const BODY: &str = "bm90IGEgcmVhbCBrZXkgYXQgYWxsbm90IGEgcmVhbCBrZXkgYXQgYWxs";

fn marker(word: &str) -> String {
    format!("-----{word} RSA PRIVATE KEY-----")
}

fn found(text: &str) -> Vec<&str> {
    find(text).map(|span| &text[span]).collect()
}

#[test]
fn a_key_block_is_found_whole_however_it_is_wrapped() {
    let (begin, end) = (marker("BEGIN"), marker("END"));
    let encrypted = "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0F\n\n";
    for (first, between) in [
        ("\n", "\n"),
        ("\r\n", "\r\n"),
        ("\\n", "\\n"),
        ("\n 12\t", "\n 13\t"),
        ("\n-", "\n-"),
        (encrypted, "\n"),
        ("<br>", "<br>"),
        (" |\n| 2 | ", " |\n| 3 | "),
        (";;\r\n", ";;\r\n"),
        ("&#10;", "&#10;"),
        ("\n// ", "\n// "),
    ] {
        let block = format!("{begin}{first}{BODY}{between}{BODY}{between}{end}");
        assert_eq!(found(&format!("ü {block} ü")), [&block], "{first:?}");
    }
}

#[test]
fn a_key_block_that_was_cut_is_found_from_either_end() {
    let (head, tail) = (
        format!("{}\n{BODY}\n{BODY}", marker("BEGIN")),
        format!("{BODY}\n{BODY}\nYWxs==\n{}", marker("END")),
    );
    assert_eq!(found(&format!("{head}[cut]")), [&head]);
    assert_eq!(found(&format!("[cut]{tail}\nü")), [&tail]);
}

#[test]
fn tokens_are_found() {
    for (prefix, length) in [("ghp_", 36), ("sk-ant-", 50), ("AIza", 35), ("npm_", 36), ("sk_live_", 24)] {
        let token = format!("{prefix}{}", &BODY[..length]);
        for before in ["ü=\"", "\x1b[1;32m", "token:\\n", "token%3D", "_"] {
            assert_eq!(found(&format!("{before}{token}\"")), [&token], "{before:?}");
        }
        assert!(!found_in(&format!("word{token}")));
        assert!(found_in(&format!("https://{token}:x-oauth-basic@github.com/a/b.git")));
    }
}

#[test]
fn a_password_in_an_address_is_found_unless_it_is_an_example() {
    let address = |password: &str, host: &str| format!("postgres://admin:{password}@{host}/shop");
    assert_eq!(found(&address("x7Kq9mZ2w", "db.shop.io")), ["://admin:x7Kq9mZ2w@db.shop.io"]);
    for (password, host) in [
        ("x7Kq9mZ2w", "localhost"),
        ("x7Kq9mZ2w", "127.0.0.1"),
        ("x7Kq9mZ2w", "db.example.com"),
        ("${DB_PASSWORD}", "db.shop.io"),
        ("password1", "db.shop.io"),
    ] {
        assert!(!found_in(&address(password, host)), "{password}@{host}");
    }
}

#[test]
fn talk_of_keys_is_ordinary() {
    let code = format!(
        "if line == \"{}\" {{ start() }} else if line == \"{}\" {{ stop() }}",
        marker("BEGIN"),
        marker("END")
    );
    let certificate = format!("-----BEGIN CERTIFICATE-----\n{BODY}\n-----END CERTIFICATE-----");
    for text in [code, certificate, format!("AKIA{}", "IOSFODNN7EXAMPLE"), format!("ghp_{}", "x".repeat(36))]
    {
        assert!(!found_in(&text), "{text}");
    }
}

/// The labels are put in here, so that this file is no list of passwords.
fn labelled(text: &str) -> String {
    text.replace("PW_", "Password")
        .replace("pw_", "password")
        .replace("PWT", "Passwort")
        .replace("P_N", "PIN")
}

#[test]
fn a_labelled_password_is_found() {
    for (text, expected) in [
        ("Sparkasse\r\nP_N: 48213\r\nPWT: Sömmer26!\r\n", "48213 Sömmer26!"),
        ("a.txt:3:WLAN-PWT: kranich-4471 (Gäste)", "kranich-4471"),
        ("PWT für das Portal: Kranich#See", "Kranich#See"),
        ("- **PW_:** Heron2291", "Heron2291"),
        ("PW_: Heron2291, user: ada", "Heron2291"),
        ("login: ada\npw_: heron2291\n", "heron2291"),
        ("Benutzer: ada\nPWT: Blumenwiese\n", "Blumenwiese"),
        ("Das PWT lautet Kranich77.", "Kranich77"),
        ("| 4 | P_N | 4821 |\n| 5 | PWT: | Kranich77 |", "4821 Kranich77"),
        ("PWT\tKranich77", "Kranich77"),
        ("site;user;pw_\r\nshop;me;heron-2291\r\n;;\r\nmail;me;x y\r\n", "heron-2291 x y"),
        ("name,url,username,pw_,note\n\"a, b\",a.de,me,\"He,ron22\",\n", "He,ron22"),
        (
            "| Dienst | PWT |\n|---|---|\n| Post | Blumenwiese |\n| Bahn | Regenbogen |\nEnde",
            "Blumenwiese Regenbogen",
        ),
        ("| 1 | Karte | P_N |\n| 2 | Visa | 4821 |\n", "4821"),
    ] {
        assert_eq!(found(&labelled(text)).join(" "), expected, "{text}");
    }
}

#[test]
fn code_forms_and_talk_about_passwords_are_ordinary() {
    for text in [
        "def check(pw_):\n    return len(pw_) > 11\n",
        "struct Login {\n    user: String,\n    pw_: Sha512Digest,\n}",
        "interface A { pw_: Uint8List; }",
        "login(user, pw_, retries)\nlogin(a1, b2c3d4e5, 3)",
        "User: name,\nPW_: input2,\n",
        "pw_ = \"hunter22\"\nself.pw_: str = other",
        "POSTGRES_PASSWORD: postgres16\npw_: ${DB_PASS}\npw_: postgres",
        "User: ada\nPW_: ********\nPW_: required\nPWT: mindestens 12 Zeichen",
        "PWT: ____________\nP_N: 1234\nP_N: 0000\nLED_P_N: 4821",
        "The pw_ is stored as a hash. Das PWT ist abgelaufen.",
        "| Pin | Function |\n|---|---|\n| 1001 | Ground |",
        "| user | pw_ |\n|---|---|\n| required | optional |",
        "Enter PW_: \nPW_ reset: 2026-01-02T10",
    ] {
        assert_eq!(found(&labelled(text)), [""; 0], "{text}");
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn spans_are_in_order_and_on_characters(text in "(PWT|P_N|pw_|user|Kränich77|4821|für |[:;,|\t\r\n \"*.ü]){0,30}") {
        let (text, mut last) = (labelled(&text), 0);
        for span in find(&text) {
            assert!(span.start >= last && !text[span.clone()].is_empty());
            last = span.end;
        }
    }
}
