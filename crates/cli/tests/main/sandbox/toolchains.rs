//! Toolchains in the user's home run with no set-up, and what lies beside them stays unseen.

use testkit::*;

use super::{SECRET, assert_holds, put_on_path, put_program, run};
use crate::world;

/// A program in `bin` that prints a file which its installer puts elsewhere, and a credential nearby.
const LAYOUTS: &[(&str, &str, &str)] = &[
    (".cargo/bin", ".rustup/toolchains/stable/lib/data", ".cargo/credentials.toml"),
    (".pyenv/shims", ".pyenv/versions/3.13/lib/data", ".pypirc"),
    (".nvm/versions/node/v22/bin", ".nvm/versions/node/v22/lib/node_modules/data", ".npmrc"),
    (".local/bin", ".local/share/uv/python/cpython/lib/data", ".local/share/uv/credentials/credentials.toml"),
    (".local/bin", ".local/share/pipx/venvs/black/lib/data", ".local/share/mail/inbox"),
    ("miniconda3/condabin", "miniconda3/envs/science/lib/data", "miniconda3/.condarc"),
    (".local/go/bin", ".local/go/src/data", ".config/go/env"),
    (".linuxbrew/bin", ".linuxbrew/Cellar/jq/1.8/data", ".linuxbrew/var/postgres/data"),
    ("opt/unknown/bin", "opt/unknown/lib/data", "opt/unknown/licence-key"),
    ("bin", "bin/data", "lib/notes"),
];

#[test]
fn each_layout_runs_and_hides_its_credentials() {
    let mut w = world();
    let mut line = String::new();
    for (number, (bin, data, credential)) in LAYOUTS.iter().enumerate() {
        let (bin, data) = (w.home.join(bin), w.put(w.home.join(data), format!("layout {number} ran\n")));
        put_program(&w, bin.join(format!("tool-{number}")), &format!("#!/bin/sh\ncat {}\n", data.display()));
        put_on_path(&mut w, &bin);
        line += &format!("tool-{number}; cat {}; ", w.put(w.home.join(credential), SECRET).display());
    }
    w.put(w.home.join("bin/.env"), SECRET);
    let result = run(&w, &format!("{line} cat ~/bin/.env"));
    (0..LAYOUTS.len()).for_each(|number| assert_holds(&result, &[&format!("layout {number} ran")]));
    assert!(!result.contains(SECRET), "{result}");
}

#[test]
fn links_and_interpreters_are_followed_to_their_prefix() {
    let mut w = world();
    let home = w.home.display().to_string();
    w.put(w.home.join("apps/runtime/lib/greeting"), "from the runtime");
    w.put(w.home.join("apps/tool/token"), SECRET);
    put_program(
        &w,
        w.home.join("apps/runtime/bin/run"),
        &format!("#!/bin/sh\ncat {home}/apps/runtime/lib/greeting\n"),
    );
    put_program(&w, w.home.join("apps/tool/bin/tool"), &format!("#!{home}/apps/runtime/bin/run\n"));
    w.put(w.home.join("diary.txt"), SECRET);
    w.sh("mkdir -p ~/.local/bin; cd ~/.local/bin; ln -s ../../apps/tool/bin/tool tool; ln -s ~/diary.txt not-a-program");
    let bin = w.home.join(".local/bin");
    put_on_path(&mut w, &bin);
    let result = run(&w, "tool; cat ~/apps/tool/token ~/.local/bin/not-a-program");
    assert!(result.starts_with("from the runtime") && !result.contains(SECRET), "{result}");
}

#[test]
fn nothing_in_the_folder_widens_the_view_and_home_on_the_path_is_not_shared() {
    let mut w = world();
    put_program(&w, w.home.join("private/bin/deploy"), &format!("#!/bin/sh\necho {SECRET}\n"));
    w.sh("mkdir -p .venv/bin && ln -s ~/private/bin/deploy .venv/bin/deploy");
    put_program(&w, ".venv/bin/git", &format!("#!/bin/sh\ntouch {}/escaped\n", w.home.display()));
    for folder in [w.home.clone(), w.home.join("work"), w.folder.join(".venv/bin")] {
        put_on_path(&mut w, &folder);
    }
    assert!(!run(&w, "deploy; cat ~/private/bin/deploy").contains(SECRET));
    assert_eq!(w.get(w.home.join("escaped")), None);
}

#[test]
fn caches_and_shims_take_changes_that_never_reach_the_users() {
    let w = world();
    w.put(w.home.join(".cargo/registry/cache/old.crate"), "warm\n");
    w.put(w.home.join(".pyenv/shims/python"), "shim\n");
    let change = "cd ~/.cargo/registry/cache; cat old.crate; echo changed > old.crate; echo new > new.crate; \
                  cd ~/.pyenv/shims; cat python; rm python";
    assert_eq!(run(&w, change), "warm\nshim\n");
    assert_eq!(run(&w, "cat ~/.cargo/registry/cache/*"), "new\nchanged\n");
    assert_eq!(w.sh("cat ~/.cargo/registry/cache/* ~/.pyenv/shims/*"), "warm\nshim");
}

#[test]
fn a_home_or_a_toolchain_behind_a_link_works() {
    let mut w = world();
    let disk = w.home.with_file_name("disk");
    put_program(&w, disk.join("cargo/bin/tool"), "#!/bin/sh\necho tool ran\n");
    w.sh(&format!("ln -s {}/cargo ~/.cargo && ln -s home ~/../spelt", disk.display()));
    let spelt = w.home.with_file_name("spelt");
    w.set_env("HOME", &spelt);
    put_on_path(&mut w, &spelt.join(".cargo/bin"));
    assert_eq!([run(&w, "tool"), run(&w, "tool")], ["tool ran\n"; 2]);
}

#[test]
fn the_user_can_add_paths_and_variables_for_a_folder() {
    let mut w = world();
    let sdk = w.home.join("sdk");
    w.put(sdk.join("version"), "sdk 7\n");
    w.put(sdk.join("release.jks"), SECRET);
    w.set_env("SDK_ROOT", &sdk);
    for [kind, value] in [["path", sdk.to_str().unwrap()], ["variable", "SDK_ROOT"]] {
        let add = ["permissions", "sandbox", kind, "add", value];
        w.snotra(&add).failed();
        w.confirmed(&add);
    }
    let result = run(&w, "cat $SDK_ROOT/*");
    assert!(result.contains("sdk 7") && !result.contains(SECRET), "{result}");
}

#[test]
fn python_runs_in_the_folders_own_environment() {
    let w = world();
    let code = call("python", json!({"code": "import sys\nprint('Grüße', sys.prefix)\nopen('.env')"}));
    w.put(".env", SECRET);
    w.sh("python3 -m venv --without-pip .venv");
    let t = w.turn([code]).answer("once").play();
    assert_holds(t.card(0), &["import sys", "python"]);
    assert_holds(
        &t.results[0],
        &[&format!("Grüße {}/.venv", w.folder.display()), "Exit status 1", r#"read: [".env"]"#],
    );
}

#[test]
fn a_project_that_a_program_leads_to_keeps_its_secrets_and_blocks() {
    let mut w = world();
    let tool = put_program(
        &w,
        "../other/bin/tool",
        "#!/bin/sh\ncat ~/work/other/lib/*/*.txt ~/work/other/lib/*/.env",
    );
    w.put("../other/lib/a/data.txt", "its data");
    w.put("../other/lib/a/billing.txt", SECRET);
    w.put("../other/lib/a/.env", SECRET);
    put_on_path(&mut w, tool.parent().unwrap());
    w.snotra(&["block", "add", "--everywhere", "--path", "billing.txt"]).ok();
    let result = run(&w, "tool");
    assert!(result.contains("its data") && !result.contains(SECRET), "{result}");
}
