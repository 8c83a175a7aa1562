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
