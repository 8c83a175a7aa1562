//! Each tool through the window and through `snotra run --json`, in a small folder and in a large, real one.

use std::time::{Duration, Instant};

use testkit::workload::{self, LAST_WORDS, Workload};

use crate::desk::{Desk, PROGRAM, fresh_world, key};
use crate::reactions::reaction;

/// Prints the figures.
pub fn measure() {
    for sources in workload::folders() {
        let mut world = fresh_world();
        let (workload, yardstick) = world.in_terminal_program(PROGRAM, |w| {
            let workload = Workload::prepare(w, sources.as_deref());
            let times = workload.time(w, || {
                w.snotra(&["run", "--json", "Go."]).ok();
                let started = Instant::now();
                w.snotra(&["undo"]).ok();
                started.elapsed()
            });
            (workload, times)
        });
        let desk = Desk::open(world);
        desk.click("nav button", "New chat");
        desk.see("h2", "What shall we do");
        desk.type_into("#composer", "Go.");
        let times = workload.time(&desk.world, || {
            desk.press(&[key::ENTER]);
            workload::wait_for_last_step(&desk.world);
            desk.see_answer(LAST_WORDS);
            let undo =
                reaction(&desk, ("[data-undone=true]".into(), true), || desk.click("header button", "Undo"));
            Duration::from_secs_f64(undo / 1000.0)
        });
        workload::print(&[("JSON", yardstick), ("window", times)]);
    }
}
