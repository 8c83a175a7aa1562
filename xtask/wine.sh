#!/bin/sh
# Starts Wine in a Debian of its own, prints a line, and keeps it running until the input ends. `cargo xtask wine`
# runs this in new namespaces, with that Debian's directory and then those that Wine is to see under their own paths.
set -eu
debian=$1
shift
ip link set lo up
mount -t proc proc "$debian/proc"
mount --rbind /dev "$debian/dev"
for directory; do
    mountpoint --quiet "$debian$directory" || mount --mkdir --bind "$directory" "$debian$directory"
done

# Starts a Windows program in a directory. Wine's server, and so the drives, end with the namespaces. Debian's Wine has
# no preloader to reserve Windows' addresses, so Linux is told to lay out each process alike.
cat > "$debian/start" <<'END'
cd "$1" && shift && exec setarch -R env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 XDG_RUNTIME_DIR=/tmp \
    CARGO_MANIFEST_DIR="$PWD" RUST_TEST_THREADS="${RUST_TEST_THREADS:-$(nproc)}" INSTA_WORKSPACE_ROOT="$PWD/../.." \
    WINEPREFIX=/wine WINEDEBUG=-all WINEDLLOVERRIDES="${DISABLED:-}mshtml,winedbg.exe=" \
    WINEPATH='Z:\programs;Z:\programs\Library\bin;Z:\programs\powershell' "${LOADER:-wine}" "$@"
END
wineserver() { LOADER=wineserver chroot "$debian" sh /start / "$@"; }

if [ ! -e "$debian/wine/set-up" ]; then
    rm -rf "$debian/wine"
    # Otherwise Wine would offer to download its .NET, which PowerShell brings along.
    DISABLED=mscoree, chroot "$debian" sh /start / wineboot --init >&2
    wineserver --wait
    # The share that Windows has for each drive.
    mkdir -p "$debian/wine/dosdevices/unc/localhost"
    ln -s /wine/drive_c "$debian/wine/dosdevices/unc/localhost/c\$"
    touch "$debian/wine/set-up"
fi
wineserver --persistent > /dev/null 2>&1
chroot "$debian" sh /start / wineboot > /dev/null 2>&1
echo ready
cat > /dev/null
