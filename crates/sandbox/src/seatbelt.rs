//! A layout as a Seatbelt profile, for macOS. Of the rules that match an operation, the last one counts.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use crate::layout::{Kind, Layout};
use crate::view::Ports;

/// What any program needs. It names no service that could open an app, a window or the keychain.
///
/// `(deny default)` leaves out `process-info*`, which shows other programs' environment, and `fcntl`, whose commands
/// 80 and 110 (`F_MAKECOMPRESSED`, `F_TRANSFEREXTENTS`) change a file that is open only for reading. It is not known
/// to cover links, clones and the services in apps' bundles, so those are named too.
const CONFINED: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork)
(deny process-info* file-link file-clone)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(deny system-fcntl (fcntl-command 80 110))
(allow ipc-posix-sem)
(allow file-read-metadata)
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write-data (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo")
  (global-name "com.apple.system.opendirectoryd.membership")
  (global-name "com.apple.bsd.dirhelper")
  (global-name "com.apple.trustd.agent"))
(deny mach-lookup (xpc-service-name-prefix ""))
"#;

const OPEN: &str = "(version 1)\n(allow default)\n(deny system-fcntl (fcntl-command 80 110))\n";

/// The profile for a layout. A command without `ports` is unsandboxed, and only its masks hold.
pub(crate) fn profile(layout: &Layout, ports: Option<&Ports>) -> io::Result<String> {
    let mut profile = String::from(if ports.is_some() { CONFINED } else { OPEN });
    let mut own = String::new();
    for share in layout.shares.iter().filter(|_| ports.is_some()) {
        match &share.kind {
            Kind::Writable => profile += &rule("allow", CHANGE, "subpath", &share.path)?,
            Kind::ReadOnly | Kind::Overlay(_) => profile += &rule("allow", READ, "subpath", &share.path)?,
            Kind::Given(folder) => own += &rule("allow", READ, "subpath", folder)?,
            Kind::Private(folder) => {
                own += &rule("allow", CHANGE, "subpath", folder)?;
                own += &rule("allow", "network-bind network-outbound", "subpath", folder)?;
            }
            Kind::Link(_) | Kind::EmptyParent => {}
        }
    }

    // Renaming a folder above a mask would take the file out from under its rule.
    let mut pinned = BTreeSet::new();
    for mask in &layout.masks {
        let denied = if mask.hidden { CHANGE } else { "file-write* file-link" };
        profile += &rule("deny", denied, "subpath", &mask.path)?;
        pinned.extend(mask.path.ancestors().skip(1).filter(|folder| layout.is_writable(folder)));
    }
    for folder in pinned {
        profile += &rule("deny", "file-write-unlink", "literal", folder)?;
    }
    // These lie in the profile, which may be masked.
    profile += &own;
    // The kernel clones a whole tree after asking only about its top, so hidden files would come along.
    profile += "(deny file-clone (vnode-type DIRECTORY))\n";

    if let Some(Ports { proxy, connect, serve }) = ports {
        for port in [*proxy].iter().chain(connect).chain(serve) {
            profile += &format!("(allow network-outbound (remote tcp \"localhost:{port}\"))\n");
        }
        for port in serve {
            profile += &format!("(allow network-bind network-inbound (local tcp \"localhost:{port}\"))\n");
        }
    }
    Ok(profile)
}

/// The user's `PATH`, after a folder with `mktemp.sh`.
#[cfg(target_os = "macos")]
pub(crate) fn path_with_own_mktemp(
    user: &crate::User,
    scratch: &crate::scratch::Scratch,
) -> io::Result<std::ffi::OsString> {
    use std::os::unix::fs::PermissionsExt;
    let folder = scratch.folder(scratch.given().join("bin"))?;
    std::fs::write(folder.join("mktemp"), include_str!("mktemp.sh"))?;
    std::fs::set_permissions(folder.join("mktemp"), PermissionsExt::from_mode(0o700))?;
    std::env::join_paths([folder].into_iter().chain(user.path())).map_err(io::Error::other)
}

const READ: &str = "file-read* file-map-executable";
const CHANGE: &str = "file-read* file-map-executable file-write* file-link file-clone";

fn rule(verdict: &str, operations: &str, filter: &str, path: &Path) -> io::Result<String> {
    let path = path.to_str().ok_or_else(|| io::Error::other(format!("{} is not UTF-8", path.display())))?;
    Ok(format!(
        "({verdict} {operations} ({filter} \"{}\"))\n",
        path.replace('\\', r"\\").replace('"', "\\\"")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::Share;

    fn layout(shares: Vec<Share>) -> Layout {
        let hidden = ["/Users/a/work/api/.env", r#"/Users/a/work/")(allow default)\"#, "/Users/a/profile"];
        Layout::new(shares, hidden.map(Into::into).into(), vec!["/Users/a/work/.git/hooks".into()])
    }

    #[test]
    fn the_profile_of_a_sandboxed_command() {
        let shares = vec![
            Share::new("/usr", Kind::ReadOnly),
            Share::new("/etc", Kind::Link("/private/etc".into())),
            Share::new("/private/etc", Kind::ReadOnly),
            Share::new("/Users/a/.rustup/toolchains", Kind::ReadOnly),
            Share::new("/Users/a/work", Kind::Writable),
            Share::new("/Users/a/profile/home", Kind::Private("/Users/a/profile/home".into())),
            Share::new("/Users/a/profile/given", Kind::Given("/Users/a/profile/given".into())),
        ];
        let ports = Ports { proxy: 50123, connect: vec![5432], serve: vec![5173] };
        insta::assert_snapshot!(profile(&layout(shares), Some(&ports)).unwrap());
    }

    #[test]
    fn the_profile_of_an_unsandboxed_command() {
        insta::assert_snapshot!(profile(&layout(vec![Share::new("/", Kind::Writable)]), None).unwrap());
    }
}
