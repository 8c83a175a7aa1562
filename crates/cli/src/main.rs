//! `snotra`: the terminal chat, the headless run and the editor protocol.

fn main() {}
