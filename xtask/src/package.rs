//! `cargo xtask package`: a tarball of the terminal program and an installer with both programs: a `.deb` on Debian
//! and its kin, a `.dmg` on macOS, and a setup program on Windows.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use crate::shell::{Outcome, Run, built, cargo, command, root, target};
use crate::{system, window};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const DOCUMENTS: [&str; 4] = ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE"];
/// Where each shell looks for completions, below `share`.
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "bash-completion/completions/snotra"),
    ("zsh", "zsh/vendor-completions/_snotra"),
    ("fish", "fish/vendor_completions.d/snotra.fish"),
];

/// What Tauri's bundler makes for this system, and that file's extension.
const BUNDLE: Option<(&str, &str)> = if cfg!(windows) {
    Some(("nsis", "exe"))
} else if cfg!(target_os = "macos") {
    Some(("dmg", "dmg"))
} else {
    None
};
const BUNDLER: &str = "@tauri-apps/cli@2.13.1";

pub fn run(_: &[String]) -> Outcome {
    let out = target().join("packages");
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    system::need(&["build-essential"])?;
    if cfg!(target_os = "linux") && system::has("dpkg-deb") {
        system::need(&["dpkg-dev"])?;
        window::build_page(&[])?;
        cargo("build --locked --release --package snotra --package snotra-desktop").run()?;
        println!("{}", deb(&out)?.display());
    } else if let Some((kind, extension)) = BUNDLE {
        window::build_page(&[])?;
        cargo("build --locked --release --package snotra --package snotra-desktop").run()?;
        println!("{}", bundle(&out, kind, extension)?.display());
    } else {
        cargo("build --locked --release --package snotra").run()?;
    }
    println!("{}", tarball(&out)?.display());
    Ok(())
}

fn tarball(out: &Path) -> Outcome<PathBuf> {
    let name = format!("snotra-{VERSION}-{OS}-{ARCH}");
    lay_out_terminal_program(&out.join(&name))?;
    command("tar").current_dir(out).args(["-czf", &format!("{name}.tar.gz"), &name]).run()?;
    fs::remove_dir_all(out.join(&name))?;
    Ok(out.join(format!("{name}.tar.gz")))
}

/// The window, with the terminal program beside it, which scheduled tasks start.
fn bundle(out: &Path, kind: &str, extension: &str) -> Outcome<PathBuf> {
    let stage = target().join("release/bundle");
    if stage.exists() {
        fs::remove_dir_all(&stage)?;
    }
    // The bundler looks for a further program under its name and the platform's.
    let platform = command("rustc").args(["--print", "host-tuple"]).read()?;
    copy(&built("release", "snotra"), &stage.join(format!("snotra-{platform}{EXE_SUFFIX}")))?;
    let program = stage.join("snotra").to_string_lossy().replace('\\', "/");
    let settings = fs::read_to_string(root().join("packaging/bundle.json"))?;
    write(&stage.join("bundle.json"), &settings.replace("@TERMINAL_PROGRAM@", &program))?;
    command(if cfg!(windows) { "npx.cmd" } else { "npx" })
        .current_dir(root().join("crates/desktop"))
        .args(["--yes", BUNDLER, "bundle", "--ci", "--bundles", kind, "--config"])
        .arg(stage.join("bundle.json"))
        .run()?;

    let mut made = fs::read_dir(stage.join(kind))?.flatten().map(|entry| entry.path());
    let made = made.find(|path| path.extension().is_some_and(|found| found == extension));
    let installer = out.join(format!("snotra-{VERSION}-{OS}-{ARCH}-setup.{extension}"));
    copy(&made.ok_or("the bundler has made no installer")?, &installer)?;
    Ok(installer)
}

fn deb(out: &Path) -> Outcome<PathBuf> {
    let stage = out.join("stage");
    let (usr, meta) = (stage.join("usr"), stage.join("DEBIAN"));
    lay_out_terminal_program(&usr)?;
    copy(&built("release", "snotra-desktop"), &usr.join("bin/snotra-desktop"))?;
    for (from, to) in [
        ("packaging/snotra.desktop", usr.join("share/applications/snotra.desktop")),
        ("packaging/apparmor", usr.join("share/snotra/apparmor")),
        ("crates/desktop/icons/icon.svg", usr.join("share/icons/hicolor/scalable/apps/snotra.svg")),
        ("crates/desktop/icons/128x128.png", usr.join("share/icons/hicolor/128x128/apps/snotra.png")),
        ("LICENSE-MIT", usr.join("share/doc/snotra/copyright")),
        ("packaging/postinst", meta.join("postinst")),
        ("packaging/prerm", meta.join("prerm")),
    ] {
        copy(&root().join(from), &to)?;
    }
    command("gzip").args(["--best", "--no-name", "--recursive"]).arg(usr.join("share/man")).run()?;

    let architecture = command("dpkg").arg("--print-architecture").read()?;
    let kibibytes = command("du").arg("-sk").arg(&usr).read()?;
    let control = fs::read_to_string(root().join("packaging/control"))?
        .replace("@VERSION@", VERSION)
        .replace("@ARCHITECTURE@", &architecture)
        .replace("@SIZE@", kibibytes.split_whitespace().next().unwrap_or("0"))
        .replace("@LIBRARIES@", &libraries(out, &usr)?);
    fs::write(meta.join("control"), control)?;

    let deb = out.join(format!("snotra_{VERSION}_{architecture}.deb"));
    command("chmod").args(["-R", "u=rwX,go=rX"]).arg(&stage).run()?;
    command("dpkg-deb").args(["--root-owner-group", "--build"]).args([&stage, &deb]).run()?;
    fs::remove_dir_all(stage)?;
    Ok(deb)
}

/// The packages of the libraries that the programs link. The tool insists on a source package around it.
fn libraries(out: &Path, usr: &Path) -> Outcome<String> {
    write(&out.join("debian/control"), "")?;
    let programs = ["snotra", "snotra-desktop"].map(|program| usr.join("bin").join(program));
    let found = command("dpkg-shlibdeps").current_dir(out).arg("-O").args(programs).read()?;
    fs::remove_dir_all(out.join("debian"))?;
    // It looks at symbols alone, and so misses that packed relocations need this system's C library.
    let libc = command("getconf").arg("GNU_LIBC_VERSION").read()?.replace("glibc ", "");
    let others = found
        .trim_start_matches("shlibs:Depends=")
        .split(", ")
        .filter(|package| !package.starts_with("libc6 "));
    Ok(format!("libc6 (>= {libc}), {}", Vec::from_iter(others).join(", ")))
}

/// The terminal program with its manual and completions, laid out as in `/usr` or `~/.local`.
fn lay_out_terminal_program(prefix: &Path) -> Outcome {
    let (program, share) = (built("release", "snotra"), prefix.join("share"));
    copy(&program, &prefix.join("bin").join(program.file_name().unwrap_or_default()))?;
    let snotra = || {
        let mut snotra = command(&program);
        snotra.env("LANGUAGE", "en");
        snotra
    };
    snotra().arg("manual").arg(share.join("man")).run()?;
    fs::remove_file(share.join("man/reference.md"))?;
    for (shell, place) in COMPLETIONS {
        write(&share.join(place), &(snotra().args(["completions", shell]).read()? + "\n"))?;
    }
    DOCUMENTS.iter().try_for_each(|name| copy(&root().join(name), &share.join("doc/snotra").join(name)))
}

fn copy(from: &Path, to: &Path) -> Outcome {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::copy(from, to).map(drop).map_err(|error| format!("cannot copy {}: {error}", from.display()).into())
}

fn write(path: &Path, text: &str) -> Outcome {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(fs::write(path, text)?)
}
