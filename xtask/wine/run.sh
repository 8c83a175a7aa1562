#!/bin/sh
# Sets up Wine, builds snotra.exe, and runs the tests beside this file, or those that are named.
# Usage, as root: run.sh DOWNLOADS TARGET [TEST...]
set -eu
here=$(dirname "$(realpath "$0")")
downloads=$1 target=$2
shift 2
root=$downloads/root
export WINE_ROOT="$root"

# The standard library is built from its source, so that no further toolchain is needed.
library=$downloads/src/lib/rustlib/src/rust/library
if [ ! -d "$library" ]; then
    version=$(rustc --version | cut -d ' ' -f 2)
    micromamba create --yes --prefix "$downloads/src" --channel conda-forge --no-deps "rust-src=$version"
fi
RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$library \
    cargo build --locked --package snotra -Zbuild-std --target x86_64-pc-windows-gnu

# Debian 13 has Wine 10.
if [ ! -e "$root/set-up" ]; then
    rm -rf --one-file-system "$root"
    debootstrap --variant=minbase trixie "$root"
    chroot "$root" apt-get install --yes --no-install-recommends wine wine64
    touch "$root/set-up"
fi
cp "$target/x86_64-pc-windows-gnu/debug/snotra.exe" "$root/"

# With nothing but loopback. Wine's own processes end with the namespace.
exec unshare --net --pid --fork --kill-child --mount-proc="$root/proc" sh -euc '
    mount --rbind /dev "$WINE_ROOT/dev"
    ip link set lo up
    python3 -B "$0" --verbose "$@"' "$here/test_office.py" "$@"
