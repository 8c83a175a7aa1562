//! Real toolchains do real work in the sandbox, with a registry that the test serves on loopback.

use std::path::{Path, PathBuf};
use std::process::Command;

use testkit::*;

use super::{SECRET, assert_holds, put_on_path, resolve_here, run, shell_with};

const REGISTRY: &str = "http://registry.example:8080";

/// A world whose `~/registry` is served at [`REGISTRY`].
fn world_with_registry() -> (World, Server) {
    let mut w = crate::world();
    assert!(w.isolated, "this test needs a network namespace");
    resolve_here(&mut w, "registry.example");
    let root = w.home.join("registry");
    let registry = Server::start_on(8080, move |http| {
        let file = root.join(&http.request.path[1..]);
        let (file, kind) =
            if file.is_dir() { (file.join("index.html"), "text/html") } else { (file, "application/json") };
        match std::fs::read(file) {
            Ok(content) => http.reply(200, &[("Content-Type", kind)], content),
            Err(_) => http.reply(404, &[], ""),
        }
    });
    (w, registry)
}

/// Runs a command that downloads. The registry's one card is all that it raises.
#[track_caller]
fn download(w: &World, command: &str) -> String {
    let mut t = w.turn([shell(command)]).auto().answer("once").play();
    assert_eq!(t.asked(), [1], "{}", t.results[0]);
    assert_holds(t.card(0), &["registry.example:8080"]);
    t.results.remove(0)
}

/// What a line prints for the user who started the tests, and who has the toolchains.
fn ask_starter(line: &str) -> String {
    as_starter(|| {
        Output::of(Command::new("sh").args(["-ec", line]).stdout(std::process::Stdio::piped())).ok()
    })
}

/// Installs one of the starter's files or folders in the world's home.
fn install(w: &World, from: &Path, to: &str) -> PathBuf {
    let to = w.home.join(to);
    std::fs::create_dir_all(to.parent().unwrap()).unwrap();
    let (from, target, home) = (from.display(), to.display(), w.home.display());
    ask_starter(&format!(
        "cp -al '{from}' '{target}' 2>/dev/null || {{ rm -rf '{target}'; cp -a '{from}' '{target}'; }}
         find '{target}' -type d -exec chown --reference='{home}' {{}} +"
    ));
    to
}

#[test]
#[ignore = "needs rustup; run by `cargo xtask real-work`"]
fn cargo_builds_and_tests_a_crate_with_a_dependency() {
    let (mut w, registry) = world_with_registry();
    let sysroot = PathBuf::from(ask_starter("rustc --print sysroot"));
    let toolchain = format!("stable-{}", ask_starter("rustc --print host-tuple"));
    for part in ["bin", "lib"] {
        install(&w, &sysroot.join(part), &format!(".rustup/toolchains/{toolchain}/{part}"));
    }
    w.put(
        w.home.join(".rustup/settings.toml"),
        format!("version = \"12\"\ndefault_toolchain = \"{toolchain}\"\n[overrides]\n"),
    );
    let rustup = install(&w, ask_starter("realpath $(command -v rustup)").as_ref(), ".cargo/bin/rustup");
    w.sh("cd ~/.cargo/bin && for name in cargo rustc rustdoc; do ln -s rustup $name; done");
    w.put(w.home.join(".cargo/credentials.toml"), format!("[registry]\ntoken = \"{SECRET}\"\n"));
    put_on_path(&mut w, rustup.parent().unwrap());

    w.put(
        w.home.join("registry/config.json"),
        json!({"dl": format!("{REGISTRY}/{{crate}}.crate")}).to_string(),
    );
    for name in ["warm", "cold"] {
        let source = w.home.join(format!("registry/{name}-1.0.0"));
        w.put(
            source.join("Cargo.toml"),
            format!("[package]\nname = \"{name}\"\nversion = \"1.0.0\"\nedition = \"2021\"\n"),
        );
        w.put(source.join("src/lib.rs"), "pub const HALF: u8 = 21;");
        let sum = w.sh(&format!(
            "cd ~/registry && tar czf {name}.crate {name}-1.0.0 && sha256sum {name}.crate | cut -c-64"
        ));
        let entry =
            json!({"name": name, "vers": "1.0.0", "deps": [], "cksum": sum, "features": {}, "yanked": false});
        w.put(w.home.join(format!("registry/{}/{}/{name}", &name[..2], &name[2..])), entry.to_string());
    }
    w.put(
        ".cargo/config.toml",
        format!(
            "[source.crates-io]\nreplace-with = \"own\"\n[source.own]\nregistry = \"sparse+{REGISTRY}/\"\n"
        ),
    );
    w.put("Cargo.toml", "[package]\nname = \"app\"\nedition = \"2021\"\n[dependencies]\nwarm = \"1\"\n");
    w.put("src/lib.rs", "#[test] fn whole() { assert_eq!(warm::HALF * 2, 42) }");
    // The user has fetched one crate before, outside Snotra.
    Output::of(w.program(&w.launcher[0]).args(&w.launcher[1..]).args(["cargo", "fetch"])).ok();
    registry.forget();

    assert_holds(
        run(&w, "cargo test --offline --lib; cat ~/.cargo/credentials.toml"),
        &["1 passed", "No such file"],
    );
    assert_holds(
        download(&w, "echo 'cold = \"1\"' >> Cargo.toml && cargo test --lib"),
        &["Downloaded cold", "1 passed"],
    );
    assert_holds(run(&w, "cargo clean -q && cargo build --offline"), &["Compiling cold", "Finished"]);
    assert_eq!(w.sh("ls ~/.cargo/registry/cache/*"), "warm-1.0.0.crate");
}

#[test]
#[ignore = "needs npm; run by `cargo xtask real-work`"]
fn npm_installs_and_tests_and_its_cache_lasts() {
    let (w, _registry) = world_with_registry();
    w.put(w.home.join("registry/package/package.json"), r#"{"name": "half", "version": "1.0.0"}"#);
    w.put(w.home.join("registry/package/index.js"), "module.exports = 21");
    let sum = w.sh("cd ~/registry && tar czf half.tgz package && sha1sum half.tgz | cut -c-40");
    let version = json!({"name": "half", "version": "1.0.0", "dist": {"tarball": format!("{REGISTRY}/half.tgz"), "shasum": sum}});
    w.put(
        w.home.join("registry/half"),
        json!({"name": "half", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": version}}).to_string(),
    );
    w.put(".npmrc", format!("registry={REGISTRY}\nupdate-notifier=false\naudit=false\n"));
    w.put("package.json", json!({"dependencies": {"half": "1"}, "scripts": {"test": "node -p \"'is ' + require('half') * 2\""}}).to_string());
    assert_holds(download(&w, "npm install && npm test"), &["added 1 package", "is 42"]);
    assert_holds(run(&w, "rm -r node_modules && npm ci --offline && npm test"), &["is 42"]);
    assert!(!w.home.join(".npm").exists());
}

fn publish_a_wheel(w: &World) {
    let source = w.home.join("registry/source");
    w.put(source.join("half.py"), "HALF = 21");
    w.put(source.join("half-1.0.dist-info/METADATA"), "Metadata-Version: 2.1\nName: half\nVersion: 1.0\n");
    w.put(
        source.join("half-1.0.dist-info/WHEEL"),
        "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    );
    w.put(
        source.join("half-1.0.dist-info/RECORD"),
        "half.py,,\nhalf-1.0.dist-info/METADATA,,\nhalf-1.0.dist-info/WHEEL,,\nhalf-1.0.dist-info/RECORD,,\n",
    );
    w.sh("cd ~/registry/source && python3 -m zipfile -c ../half-1.0-py3-none-any.whl *");
    w.put(
        w.home.join("registry/simple/half/index.html"),
        r#"<a href="/half-1.0-py3-none-any.whl">half-1.0-py3-none-any.whl</a>"#,
    );
}

fn assert_python_has_the_wheel(w: &World) {
    assert_eq!(
        w.turn([call("python", json!({"code": "import half; print(half.HALF * 2)"}))]).auto().play().results,
        ["42\n"]
    );
}

#[test]
#[ignore = "needs Python's venv; run by `cargo xtask real-work`"]
fn pip_installs_into_a_venv() {
    let (w, _registry) = world_with_registry();
    publish_a_wheel(&w);
    let line = format!(
        "python3 -m venv .venv && .venv/bin/pip install -i {REGISTRY}/simple --trusted-host registry.example half"
    );
    assert_holds(download(&w, &line), &["Successfully installed half"]);
    assert_python_has_the_wheel(&w);
}

#[test]
#[ignore = "needs uv; run by `cargo xtask real-work`"]
fn uv_installs_and_its_cache_lasts() {
    let (mut w, _registry) = world_with_registry();
    publish_a_wheel(&w);
    let uv = install(&w, ask_starter("realpath $(command -v uv)").as_ref(), ".local/bin/uv");
    put_on_path(&mut w, uv.parent().unwrap());
    let line = format!("rm -rf .venv && uv venv -q && uv pip install -i {REGISTRY}/simple half");
    assert_holds(download(&w, &line), &["+ half==1.0"]);
    assert_holds(run(&w, &format!("{line} --offline")), &["+ half==1.0"]);
    assert_python_has_the_wheel(&w);
}

#[test]
#[ignore = "needs PostgreSQL; run by `cargo xtask real-work`"]
fn postgresql_answers_through_connect() {
    let mut w = crate::world();
    assert!(w.isolated, "this test needs a network namespace");
    let programs = w.sh("dirname $(ls /usr/lib/postgresql/*/bin/initdb | tail -1)");
    put_on_path(&mut w, programs.as_ref());
    w.sh("initdb --no-sync -A trust -U ada ~/database");
    let mut server = w
        .program(format!("{programs}/postgres"))
        .arg("-D")
        .arg(w.home.join("database"))
        .args(["-k", ""])
        .spawn()
        .unwrap();
    wait_until("PostgreSQL is ready", || w.sh("pg_isready -qh localhost; echo $?") == "0");
    let query = "psql -h localhost -U ada -Atc 'select 6 * 7' postgres";
    let t = w
        .turn([shell(query), shell_with(query, json!({"connect": [5432]}))])
        .auto()
        .answer("once")
        .try_play();
    w.sh("pg_ctl stop -m immediate -D ~/database");
    server.wait().unwrap();
    assert_holds(&t.results[0], &["name its port in connect"]);
    assert_eq!((t.asked(), &t.results[1][..]), (vec![0, 1], "42\n"));
}
