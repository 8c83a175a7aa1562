//! `cargo xtask`: set-up, checks, benchmarks and packages.

fn main() {}
