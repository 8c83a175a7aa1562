//! A runaway is stopped, and the result names the limit.

use testkit::*;

use crate::world;

#[test]
fn a_command_runs_below_each_limit_and_is_killed_above_it() {
    let mut w = world();
    w.set_env("SNOTRA_MAX_PROCESSES", "30");
    w.set_env("SNOTRA_MAX_MEMORY_MIB", "100");
    w.set_env("SNOTRA_MAX_TEMP_MIB", "20");
    let processes = |count, seconds| format!("for n in $(seq {count}); do sleep {seconds} & done; wait");
    let memory = |mebibytes, seconds| {
        format!("python3 -c 'import time; a = b\"x\" * ({mebibytes} << 20); time.sleep({seconds})'")
    };
    let below = format!("head -c 15M /dev/zero > /tmp/a; {} & {}", memory(60, 1), processes(24, 1));
    let filling = "for n in $(seq 500); do head -c 2M /dev/zero > ~/$n; sleep 0.05; done";
    let t = w.turn([below, processes(35, 50), memory(140, 50), filling.to_owned()].map(shell)).auto().play();
    assert!(!t.results[0].contains("Killed"), "{}", t.results[0]);
    for (result, limit) in t.results[1..].iter().zip(["30 processes", "100 MiB of memory", "20 MiB in /tmp"])
    {
        assert!(result.contains(limit), "{result}");
    }
}
