//! `cargo xtask wine`: office tasks through `snotra.exe`, under Wine. Its own Debian and namespaces need root.

use std::env;
use std::path::PathBuf;

use crate::shell::{Outcome, Run, command, root, target};
use crate::system;

pub fn run(tests: &[String]) -> Outcome {
    if command("id").arg("-u").read()? != "0" || !system::has("micromamba") {
        return Err("this needs root, and micromamba to download the standard library's source".into());
    }
    system::need(&["build-essential", "gcc-mingw-w64-x86-64-win32", "debootstrap", "iproute2", "python3"])?;
    let downloads = env::var_os("SNOTRA_WINE_DIR").map_or_else(|| target().join("wine"), PathBuf::from);
    command(root().join("xtask/wine/run.sh")).args([downloads, target()]).args(tests).run()
}
