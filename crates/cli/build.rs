//! Packs the program's relocations where the C library can read them. As a plain table they take over 2 MB,
//! all of which every start would load.
//!
//! On Windows it gives the main thread the stack that it has elsewhere, in place of one megabyte.

use std::env;
use std::process::Command;

/// The first glibc that reads packed relocations.
const GLIBC: [u32; 2] = [2, 36];
const STACK: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_for_this_computer = env::var("TARGET")
        .is_ok_and(|target| target.ends_with("linux-gnu") && env::var("HOST") == Ok(target));
    if is_for_this_computer && glibc().is_some_and(|version| version[..] >= GLIBC[..]) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    let target = env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK}");
    } else if target.ends_with("windows-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK}");
    }
}

fn glibc() -> Option<Vec<u32>> {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    str::from_utf8(&answer)
        .ok()?
        .trim()
        .strip_prefix("glibc ")?
        .split('.')
        .map(|part| part.parse().ok())
        .collect()
}
