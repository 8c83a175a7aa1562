use policy::Outcome::{Ask, Refuse, Run as Runs};

use crate::*;

fn cause(effect: Effect) -> Cause {
    Case::new(Mode::Auto).verdict(effect).reasons[0].cause
}

#[test]
fn patterns_read_like_gitignore_lines() {
    let cases = [
        ("*.md", "a.md x/y/A.MD ~/notes/a.md", "a.mdx md"),
        ("/top.txt", "top.txt", "x/top.txt"),
        ("./server/keys.txt", "server/keys.txt Server/KEYS.txt", "x/server/keys.txt"),
        ("Private/**", "private/ private/a/b", "private x/private/a"),
        ("build/", "build/ x/build/a", "build"),
        ("a/*/c", "a/b/c a/b/c/d", "a/b/b/c"),
        ("work", "work x/work/a", "a"),
        ("Gr\u{fc}\u{df}e.txt", "gru\u{308}\u{df}e.txt GR\u{dc}\u{df}E.TXT", "gruesse.txt"),
        ("~/diary", "~/diary/a", "diary/a"),
        ("../lib/**", "~/work/lib/a", "lib/a"),
        (&format!("{FOLDER}/plan.txt"), "plan.txt", "x/plan.txt"),
    ];
    for (pattern, matching, others) in cases {
        let case = Case::new(Mode::Auto).block(glob(pattern));
        for path in matching.split(' ') {
            assert_eq!(case.outcome(read(path)), Refuse, "{pattern} {path}");
            assert_eq!(
                case.rules().protection(&target(path).path, path.ends_with('/')).hidden,
                Some(Hidden::Blocked)
            );
        }
        others.split(' ').for_each(|path| assert_eq!(case.outcome(read(path)), Runs, "{pattern} {path}"));
    }
}

#[test]
fn a_block_binds_the_link_and_its_target() {
    let linked = |name: &str, to: &str| Effect::Read(Target { alias: Some(target(name).path), ..target(to) });
    let case = Case::new(Mode::Smart).block(glob("private"));
    assert_eq!(case.outcome(linked("door", "private")), Refuse);
    assert_eq!(case.outcome(linked("private", "elsewhere")), Refuse);
    assert_eq!(case.outcome(linked(".env", "config/dev")), Ask);
}

#[test]
fn a_read_block_covers_what_would_disclose_or_move_the_file() {
    let case = Case::new(Mode::Auto).with(RuleKind::Block, Some(Class::Read), Some(glob("a")));
    for change in [Change::Edit, Change::MoveAway, Change::Open, Change::Discard { trash: true }] {
        assert_eq!(case.outcome(Effect::Change(target("a"), change)), Refuse);
    }
    assert_eq!(case.outcome(create("a")), Runs);
}

#[test]
fn a_pattern_grants_only_its_own_case_and_nothing_that_asks_in_every_mode() {
    let case = Case::new(Mode::Smart).grant(glob("*.md"));
    let outcomes =
        ["docs/a.md", "docs/a.MD", "AGENTS.md", "~/notes/a.md"].map(|path| case.outcome(edit(path)));
    assert_eq!(outcomes, [Runs, Ask, Ask, Ask]);
}

#[test]
fn some_places_are_never_offered() {
    for path in ["~/", "/home/", "/"] {
        assert_eq!(cause(read(path)), Cause::TooWide, "{path}");
    }
    for path in ["~/apps/profile/keys.json", "~/Apps/Profile/"] {
        assert_eq!(cause(read(path)), Cause::Profile, "{path}");
    }
    #[cfg(unix)]
    for path in ["/proc/self/environ", "/proc/41/mem"] {
        assert_eq!(cause(read(path)), Cause::Profile, "{path}");
    }
    for path in ["~/.bashrc", "~/.ssh/authorized_keys", "~/.config/fish/config.fish", "~/.config/"] {
        assert_eq!(cause(create(path)), Cause::Startup, "{path}");
    }
    assert_eq!(cause(Effect::Change(target("~/apps/"), Change::MoveAway)), Cause::Profile);
    assert_eq!(cause(create(".agents/skills/new/SKILL.md")), Cause::Skill);
    assert_eq!(cause(read("~/.bashrc")), Cause::Outside);
}

#[test]
fn an_outside_card_never_offers_home_and_lasts_only_for_reading() {
    let case = Case::new(Mode::Smart);
    assert_eq!(case.verdict(read("~/notes.txt")).scopes.len(), 1);
    assert_eq!(
        case.verdict(read("~/diary/a.txt")).scopes[1].grants[0].subject,
        Some(Subject::Tree(target("~/diary").path))
    );
    assert!(case.verdict(read("~/diary/a.txt")).choices.contains(&Choice::Always));
    assert_eq!(case.verdict(edit("~/diary/a.txt")).choices, [Choice::Once, Choice::Chat, Choice::Deny]);
}

#[test]
fn what_acts_later_asks_each_time() {
    let later = "AGENTS.md sub/agents.md .agents/notes .git/hooks/pre-commit .git/config .git/commondir sub/.git HEAD x.git/hooks/a x.git/y/.git/config \
        .git/modules/lib/hooks/x .git/modules/a/b/config .git/worktrees/w/config.worktree .envrc .vscode/tasks.json .mcp.json \
        .claude/hooks/a.sh x/.cursor/rules/.a/b CLAUDE.local.md .zed/tasks.json a.code-workspace node_modules/AGENTS.md \
        node_modules/x/.envrc node_modules/x/.git/config .claude/hooks/node_modules/x/a.js";
    for path in later.split(' ') {
        assert_eq!(
            Case::new(Mode::Auto).verdict(create(path)).choices,
            [Choice::Once, Choice::Deny],
            "{path}"
        );
    }
    for path in [
        ".git/HEAD",
        ".git/refs/heads/config",
        ".git/modules/lib/refs/heads/hooks",
        "src/hooks/a",
        "config",
        ".claude/notes.md",
        "node_modules/x/CLAUDE.md",
    ] {
        assert_eq!(Case::new(Mode::Auto).outcome(create(path)), Runs, "{path}");
    }
}

#[test]
fn sensitive_names() {
    let sensitive =
        |path: &str| Case::new(Mode::Smart).verdict(read(path)).classes.contains(&Class::Sensitive);
    let yes = ".env a/.ENV.local prod.env id_rsa id_ed25519_work server.key privkey.pem a.p12 .netrc .git-credentials \
        credentials.json .ssh/config x/.aws/ .kube/config ~/.npmrc .docker/config.json .env~ .env-production .env_local \
        .dev.vars terraform.tfstate a.tfstate.backup secrets.prod.yaml kubeconfig node_modules/x/.env node_modules/a.key templates/credentials.json";
    let no = ".env.example .env.local.sample .env/ .env/bin/python secrets.py id_generator.rs id_rsa.pub ca-bundle.pem \
        public_key.pem credentials.rs .npmrc environment.yml .env-example .environment .sshd/a chart/templates/secrets.yaml \
        secrets.schema.json node_modules/x/test/server.key";
    yes.split(' ').for_each(|path| assert!(sensitive(path), "{path}"));
    no.split(' ').for_each(|path| assert!(!sensitive(path), "{path}"));
}

#[test]
fn lists_of_passwords_are_sensitive_by_name() {
    let rules = Case::new(Mode::Smart).rules();
    let is_hidden = |path: &str| rules.hidden(&target(path).path, false).is_some();
    let yes = "Zugangsdaten.txt|passwords.xlsx|Passwörter.docx|Passwo\u{308}rter 2026.pdf|Chrome Passwords.csv|docs/passwords.xlsx|\
        Kennwoerter.odt|WLAN-Passwort.txt|Passwortliste.xls|password_list.md|logins.csv|Zugangsdaten/Bank.pdf|passwords|\
        github-recovery-codes.txt|docs/Zugangsdaten.md";
    let no = "src/passwords.py|passwords.html|Password policy.docx|Passwortrichtlinie.pdf|docs/topics/auth/passwords.txt|\
        reset_password.txt|common-passwords.txt|node_modules/zxcvbn/data/passwords.txt|app/views/passwords/new.html.erb|\
        passwords.example.csv|Zugänge 2026.xlsx|pins.csv";
    yes.split('|').for_each(|path| assert!(is_hidden(path), "{path}"));
    no.split('|').for_each(|path| assert!(!is_hidden(path), "{path}"));
}

#[test]
fn a_key_file_is_a_presentation_only_if_it_is_a_zip_archive() {
    let rules = Case::new(Mode::Smart).rules().with_zip_check(|path| !path.ends_with("server.key"));
    let hidden =
        ["Talk.key", "server.key", "a.p12", ".ssh/a.key"].map(|path| rules.hidden(&target(path).path, false));
    assert_eq!(hidden.map(|why| why.is_some()), [false, true, true, true]);
}

#[test]
fn a_built_in_name_can_be_lifted_in_the_folder_but_not_the_users_own_pattern() {
    let mut case = Case::new(Mode::Smart);
    let before = case.permissions.clone();
    case.permissions.add_ordinary(FOLDER.as_ref(), "*.env").unwrap();
    assert_eq!(loosens(&before, &case.permissions), [Loosening::Ordinary(FOLDER.into(), "*.env".into())]);
    assert_eq!(loosens(&case.permissions, &before), []);
    case.permissions.add_sensitive("prod.env").unwrap();
    let is_sensitive = |case: &Case, path| case.verdict(read(path)).classes.contains(&Class::Sensitive);
    let paths = ["test.env", "prod.env", "id_rsa", "~/other/test.env"];
    assert_eq!(paths.map(|path| is_sensitive(&case, path)), [false, true, true, true]);
    case.untrusted = true;
    assert!(is_sensitive(&case, "test.env"));
}

#[test]
fn a_block_may_be_written_with_backslashes() {
    for pattern in [r"hr\pay.txt", r".\HR\pay.txt", r"~\work\project\hr"] {
        let case = Case::new(Mode::Auto).block(glob(pattern));
        assert_eq!(
            [case.outcome(read("hr/pay.txt")), case.outcome(read("pay.txt"))],
            [Refuse, Runs],
            "{pattern}"
        );
    }
    #[cfg(unix)]
    assert_eq!(Case::new(Mode::Auto).block(glob(r"\*")).outcome(read("a")), Runs);
}

#[test]
fn a_sensitive_grant_is_for_one_version_and_one_provider() {
    let mut case = Case::new(Mode::Smart);
    case.chat.grant(&case.verdict(read(".env")).scopes[0]);
    assert_eq!(case.outcome(read(".env")), Runs);
    assert_eq!(case.outcome(Effect::Read(Target { version: "2".into(), ..target(".env") })), Ask);
    case.chat.provider.port = 8080;
    assert_eq!(case.outcome(read(".env")), Ask);
}

#[test]
fn windows_and_macos_have_their_own_start_up_folders_and_stores() {
    for path in ["Windows/Start Menu/Programs/Startup/a.cmd", "Excel/XLSTART/a.xlam"] {
        assert_eq!(cause(create(&format!("~/AppData/Roaming/Microsoft/{path}"))), Cause::Startup, "{path}");
    }
    let is_sensitive =
        |path: &str| Case::new(Mode::Auto).verdict(read(path)).classes.contains(&Class::Sensitive);
    for path in ["AppData/Local/Microsoft/Edge/User Data", "Library/Application Support/Google/Chrome"] {
        assert!(is_sensitive(&format!("~/{path}/Default/Cookies")), "{path}");
    }
    assert!(!is_sensitive("~/AppData/Roaming/Microsoft/Templates/Letter.dotx"));
}
