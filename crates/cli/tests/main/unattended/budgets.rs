//! Budgets, and `snotra usage`. Each scripted answer has 150 tokens.

use testkit::*;

use super::world_with;

/// With it, an answer costs 25 cents.
const PRICE: &str = "models.'compat/scripted'.price = { input = 0, output = 8333.3334 }\n";

fn reads(count: usize) -> Vec<Step> {
    Vec::from_iter((0..count).map(|number| read(format!("{number}.txt"))))
}

fn notices(turn: &Played) -> String {
    turn.events_of("notice").iter().map(|notice| notice["text"].to_string()).collect()
}

#[test]
fn each_limit_of_a_run_ends_the_turn_at_its_value_with_a_status_of_its_own() {
    let w = world_with(PRICE);
    for (option, value, requests) in [
        ("--max-tokens", "300", 2),
        ("--max-tokens", "301", 3),
        ("--max-steps", "4", 4),
        ("--max-cost", "0,50", 2),
        ("--max-cost", "$0.51", 3),
    ] {
        let turn = w.turn(reads(9)).args(&[option, value]).closed_input().try_play();
        assert_eq!((turn.requests.len(), turn.status), (requests, Some(4)), "{option} {value}");
        assert_eq!(turn.events_of("turn_finished")[0]["end"], "budget");
    }
    assert_eq!(w.turn(reads(1)).args(&["--max-steps", "2"]).play().asked(), [0]);
    for bad in ["NaN", "inf", "much", "1,000"] {
        assert_eq!(w.snotra(&["run", "--max-cost", bad, "Go."]).status, Some(2), "{bad}");
    }
}

#[test]
fn an_answer_that_breaks_off_counts_and_a_refused_request_does_not() {
    let w = world_with(PRICE);
    let failing_once = |fail: fn(&mut Exchange)| {
        let turn = w.turn([Step::raw(fail), read("a"), read("b")]).args(&["--max-cost", "0.6"]);
        turn.closed_input().try_play().status
    };
    assert_eq!(failing_once(|http| http.stream(&[json!({"content": "word ".repeat(40)})], None)), Some(4));
    assert_eq!(failing_once(|http| http.json(503, &json!({}))), Some(0));
}

#[test]
fn a_yes_at_the_limit_allows_as_much_again() {
    let w = world_with("");
    let mut answers = ["once", "deny"].into_iter();
    let turn =
        w.turn(reads(9)).args(&["--max-steps", "2"]).answer_with(|_, _| answers.next().unwrap()).try_play();
    assert_eq!((turn.requests.len(), &turn.asked()[..4]), (4, &[0, 1, 0, 1][..]));
    assert!(turn.card(1)["title"].as_str().unwrap().contains("budget of 2 steps"));
}

#[test]
fn a_chats_budget_counts_its_earlier_turns_and_a_months_all_chats() {
    let w = world_with("");
    w.snotra(&["budget", "set", "chat", "--max-steps", "3"]).ok();
    let first = w.turn(reads(1)).play();
    let second = w.turn(reads(5)).resume(&first.chat).try_play();
    assert_eq!((second.requests.len(), second.status), (1, Some(4)));

    w.snotra(&["budget", "set", "chat"]).ok();
    assert!(w.snotra(&["budget", "set", "month", "--max-tokens", "750"]).ok().contains("750 tokens"));
    let third = w.turn(reads(5)).try_play();
    assert_eq!((third.requests.len(), third.status), (2, Some(4)));
    assert_eq!(w.turn(reads(5)).try_play().requests.len(), 0);
}

#[test]
fn a_cost_limit_says_once_that_it_cannot_hold_without_a_price() {
    let limited = |w: &World| notices(&w.turn(reads(3)).args(&["--max-cost", "5"]).play());
    assert_eq!(limited(&world_with("")).matches("cannot hold").count(), 1);
    assert_eq!(limited(&world_with(PRICE)), "");
    assert_eq!(notices(&world_with("").turn(reads(1)).play()), "");
}

#[test]
fn a_token_limit_holds_where_the_server_does_not_count() {
    let w = world_with("");
    let uncounted = Step::raw(|http| {
        let call = delta("list", "{}", json!({"index": 0, "id": "a"}));
        http.events(&[json!({"choices": [{"index": 0, "delta": call, "finish_reason": "tool_calls"}]})]);
    });
    let turn = w.turn(vec![uncounted; 9]).args(&["--max-tokens", "100"]).try_play();
    assert_eq!((turn.requests.len(), turn.status), (1, Some(4)), "{}", turn.stderr);
}

#[test]
fn searches_count_at_their_price() {
    let w = world_with("prices.search = 1");
    let service = Server::start(|http| http.json(200, &json!({"results": []})));
    w.snotra(&["service", "search", "searxng", "--url", &service.url("/")]).ok();
    let steps = ["a", "b", "c"].map(|query| call("web_search", json!({"query": query})));
    let answer = |_, card: &Value| if card["call"].is_null() { "deny" } else { "once" };
    let turn = w.turn(steps).args(&["--max-cost", "2"]).answer_with(answer).try_play();
    assert_eq!((service.requests().len(), turn.status), (2, Some(4)));
    let report = w.snotra(&["usage", "--by", "model", "--json"]).json();
    assert_eq!(
        (&report["rows"][0]["name"], &report["rows"][0]["spent"]["cost"]),
        (&json!("web_search"), &json!(2.0))
    );
}

#[test]
fn a_model_is_told_of_the_third_same_call_with_the_same_result() {
    let w = world_with("");
    w.put("a.txt", "a");
    let told = |paths: [&str; 5]| {
        Vec::from_iter(
            w.turn(paths.map(read)).play().results.iter().map(|result| result.contains("three times")),
        )
    };
    assert_eq!(told(["a.txt", "a.txt", "a.txt", "b", "a.txt"]), [false, false, true, false, false]);
    assert_eq!(told(["a.txt", "b", "a.txt", "b", "a.txt"]), [false, false, false, false, true]);
    assert_eq!(told(["a.txt", "b", "a.txt", "c", "a.txt"]), [false; 5]);
}

#[test]
fn usage_is_summed_up_by_day_and_folder_and_outlasts_its_chat() {
    let w = world_with(PRICE);
    assert!(w.snotra(&["usage"]).ok().contains("Nothing was used in the last 30 days"));
    let turn = w.turn(reads(7)).play();
    w.snotra(&["chats", "delete", "--yes", &turn.chat]).ok();
    let report = w.snotra(&["usage", "--by", "folder", "--days", "7", "--json"]).json();
    assert_eq!(report["rows"][0]["name"], w.folder.to_str().unwrap());
    assert_eq!((&report["total"]["tokens"], &report["month"]["steps"]), (&json!(1200), &json!(8)));
    assert_eq!(
        (report["timeline"].as_array().unwrap().len(), &report["timeline"][6]["spent"]),
        (7, &report["total"])
    );
    let table = w.snotra(&["usage"]).ok();
    assert!(table.contains("$2.00   1,200      8  ■■■■"), "{table}");
}
