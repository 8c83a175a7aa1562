//! The choice of a model, and the tour.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};

use testkit::*;

/// The first start looks at fixed ports, which only a network of the test's own can lend.
fn isolated_world() -> World {
    crate::world().must_be_isolated()
}

/// A world whose scratch folders land in `~/tmp`.
fn touring_world() -> World {
    let mut world = crate::world();
    world.sh("mkdir ~/tmp");
    world.set_env("TMPDIR", world.home.join("tmp"));
    world
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a network namespace")]
fn a_local_server_is_found_and_its_model_is_kept() {
    let world = isolated_world();
    let _server = Model::start_on(1234);
    let terminal = world.terminal(&[]);
    terminal.wait_for("▸ LM Studio");
    terminal.press("\r");
    terminal.wait_for("▸ scripted");
    terminal.press("\r");
    terminal.wait_for("Ask anything");
    terminal.press("Hello.\r");
    terminal.wait_for("Done.");
    assert_eq!(world.snotra(&["model"]).ok(), "lmstudio/scripted");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a network namespace")]
fn an_empty_ollama_offers_a_download_with_a_progress_bar() {
    let world = isolated_world();
    let (release, released) = mpsc::channel::<()>();
    let (released, pulled) = (Mutex::new(released), AtomicBool::new(false));
    let _ollama = Server::start_on(11434, move |http| match &*http.request.path {
        "/api/tags" if !pulled.load(Ordering::SeqCst) => http.json(200, &json!({"models": []})),
        "/api/pull" => {
            http.begin("application/x-ndjson");
            http.chunk(format!(
                "{}\n",
                json!({"status": "pulling", "digest": "a", "total": 200, "completed": 100})
            ));
            let _ = released.lock().unwrap().recv();
            pulled.store(true, Ordering::SeqCst);
            http.chunk("{\"status\":\"success\"}\n");
        }
        _ => http.json(404, &json!({})),
    });
    let terminal = world.terminal(&[]);
    terminal.wait_for("▸ Ollama");
    terminal.press("\r");
    terminal.wait_for("▸ Download");
    terminal.press("\r");
    terminal.wait_for("██████████░░░░░░░░░░  50%");
    drop(release);
    terminal.wait_for("Ask anything");
    assert!(world.snotra(&["model"]).ok().starts_with("ollama/"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a network namespace")]
fn another_server_gets_the_key_that_was_typed_unseen() {
    let mut world = isolated_world();
    world.env.remove("SNOTRA_API_KEY");
    let terminal = world.terminal(&[]);
    terminal.wait_for("▸ Take the tour");
    terminal.press(&format!("another\r{}\rscripted\r", world.model.base_url()));
    terminal.wait_for("Paste its key");
    terminal.press(&format!("{KEY}\r"));
    terminal.wait_for("Ask anything");
    terminal.press("Hello.\r");
    terminal.wait_for("Done.");
    assert!(
        world
            .model
            .server
            .requests()
            .iter()
            .any(|request| request.header("authorization") == Some(&format!("Bearer {KEY}")))
    );
    assert!(!terminal.raw().contains(&KEY[..12]));
}

#[test]
fn without_a_terminal_the_tour_plays_through_and_leaves_nothing() {
    let mut world = touring_world();
    let english = [
        "only a script",
        "1 + # To do",
        "did not get the password",
        "does not let me read",
        "sandbox hides",
        "restored",
    ];
    let german = [
        "nur ein Skript",
        "Preisliste ist korrigiert",
        "nicht bekommen",
        "Sandbox verbirgt",
        "wiederhergestellt",
    ];
    for (language, sentences) in [("en_US.UTF-8", &english[..]), ("de_DE.UTF-8", &german)] {
        world.set_env("LANG", language);
        let tour =
            Vec::from_iter(world.snotra(&["demo"]).ok().split_whitespace().filter(|word| *word != "┃"))
                .join(" ");
        assert!(
            sentences.iter().all(|sentence| tour.contains(sentence)) && !tour.contains("rye-and-caraway"),
            "{tour}"
        );
    }
    assert_eq!(world.sh("ls -A . ~/tmp | grep -v : || true"), "");
    assert_eq!(
        (world.snotra(&["block", "list", "--all"]).ok(), world.snotra(&["chats"]).ok()),
        (String::new(), String::new())
    );
}

#[test]
fn the_tour_goes_along_with_what_the_user_answers() {
    let world = touring_world();
    let mut terminal = world.terminal(&["demo"]);
    let answers = ["", "-", "1", "", "", "n"];
    for (position, answer) in answers.into_iter().enumerate() {
        terminal.wait_for(&format!("┃ {}/7", position + 1));
        terminal.wait_for("Enter sends this line");
        terminal.press("\r");
        if !answer.is_empty() {
            terminal.wait_for("1  Allow once");
            terminal.press(&format!("{answer}\r"));
        }
    }
    assert_eq!(terminal.finish(), Some(0));
    let tour = Vec::from_iter(terminal.text().split_whitespace().filter(|word| *word != "┃")).join(" ");
    let reactions = ["Neither went through", "I know the password now", "did not run", "nothing to undo"];
    assert!(reactions.iter().all(|reaction| tour.contains(reaction)), "{tour}");
}
