use policy::Outcome::{Ask, Refuse, Run as Runs};

use crate::*;

fn at(host: &str, address: &str) -> Endpoint {
    endpoint(host).at(address.parse().unwrap())
}

#[test]
fn a_local_address_asks_in_auto_in_any_spelling() {
    let local = "localhost LOCALHOST. a.localhost printer nas.local 127.1 0x7f000001 2130706433 0.0.0.0 10.1.2.3 172.16.0.1 \
        192.168.1.1 169.254.169.254 100.64.0.1 [::1] :: [::ffff:10.0.0.1] fe80::1 fd00::1 64:ff9b::a00:1 2002:7f00:1::";
    let outcome = |host| Case::new(Mode::Auto).outcome(Effect::Connect(endpoint(host)));
    local.split(' ').for_each(|host| assert_eq!(outcome(host), Ask, "{host}"));
    for host in ["example.com", "localhost.example.com", "172.32.0.1", "2001:db8::1"] {
        assert_eq!(outcome(host), Runs, "{host}");
    }
}

#[test]
fn a_resolved_name_asks_only_if_it_turns_out_local() {
    let case = Case::new(Mode::Smart);
    assert_eq!(case.outcome(Effect::Send(Some(at("example.com", "203.0.113.9")))), Runs);
    assert_eq!(case.outcome(Effect::Send(Some(at("example.com", "10.0.0.1")))), Ask);
    assert_eq!(case.outcome(Effect::Send(Some(at("localhost", "127.0.0.1")))), Runs);
}

#[test]
fn a_host_block_covers_subdomains_addresses_and_spellings() {
    let refused = |pattern: &str, endpoint| {
        Case::new(Mode::Auto).block(Subject::Host(pattern.into())).outcome(Effect::Connect(endpoint))
            == Refuse
    };
    assert!(refused("example.com", endpoint("WWW.Example.com.")));
    assert!(refused("bücher.example", endpoint("xn--bcher-kva.example")));
    assert!(refused("localhost", endpoint("127.0.0.2")) && refused("localhost", at("example.com", "::1")));
    assert!(refused("203.0.113.9", at("example.com", "203.0.113.9")));
    assert!(
        !refused("example.com", endpoint("notexample.com"))
            && !refused("example.com:80", endpoint("example.com"))
    );
}

#[test]
fn a_host_grant_is_for_commands_and_lifts_only_what_its_card_asked() {
    let mut case = Case::new(Mode::Smart)
        .grant(Subject::Host("example.com".into()))
        .grant(Subject::Host("localhost".into()));
    let connect = |host| Effect::Connect(endpoint(host));
    assert_eq!(
        ["example.com", "a.example.com", "localhost"].map(|host| case.outcome(connect(host))),
        [Runs, Ask, Ask]
    );
    assert_eq!(case.outcome(Effect::Send(Some(endpoint("example.com")))), Ask);
    case.chat.marked = true;
    assert_eq!(case.outcome(connect("example.com")), Ask);
}

#[test]
fn after_sensitive_data_auto_asks_and_offers_the_host_for_the_chat() {
    let mut case = Case::new(Mode::Auto);
    case.chat.marked = true;
    let send = |host| Effect::Send(Some(endpoint(host)));
    let verdict = case.verdict(send("example.com"));
    assert_eq!(verdict.choices, [Choice::Once, Choice::Chat, Choice::Deny]);
    case.chat.grant(&verdict.scopes[0]);
    assert_eq!(
        [send("example.com"), send("example.org"), Effect::Send(None)].map(|call| case.outcome(call)),
        [Runs, Ask, Ask]
    );
}
