//! Each tool through the window, in a small folder and in a large, real one.

use std::time::Duration;

use testkit::workload::{self, LAST_WORDS, Workload};

use crate::desk::{Desk, PROGRAM, fresh_world, key};
use crate::reactions::reaction;

/// Prints the figures.
pub fn measure() {
    for sources in workload::folders() {
        let mut world = fresh_world();
        let workload = world.in_terminal_program(PROGRAM, |w| Workload::prepare(w, sources.as_deref()));
        let desk = Desk::open(world);
        desk.type_into("#composer", "Go.");
        let times = workload.time(&desk.world, || {
            desk.press(&[key::ENTER]);
            workload::wait_for_last_step(&desk.world);
            desk.see_answer(LAST_WORDS);
            let undo =
                reaction(&desk, ("[data-undone=true]".into(), true), || desk.click("header button", "Undo"));
            Duration::from_secs_f64(undo / 1000.0)
        });
        workload::print(&[("window", times)]);
    }
}
