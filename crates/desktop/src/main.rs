//! `snotra-desktop`: the window.

fn main() {}
