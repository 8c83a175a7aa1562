//! `cargo xtask real-drives`: undo on XFS and Btrfs, which have clones, and on exFAT. Mounting their images needs root.

use crate::shell::{Outcome, Run, cargo};
use crate::system;

pub fn run(_: &[String]) -> Outcome {
    system::need(&["xfsprogs", "btrfs-progs", "exfatprogs", "exfat-fuse"])?;
    cargo("test --locked --package snotra-journal --test main file_systems -- --ignored").run()
}
