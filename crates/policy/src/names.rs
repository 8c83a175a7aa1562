//! What a path's name says about it. Every function takes folded paths (see [`crate::glob::fold`]).

/// Credential stores, relative to home. Sensitive to read and never offered for writing.
pub(crate) const CREDENTIAL_STORES: &[&str] = &[
    ".ssh",
    ".aws",
    ".gnupg",
    ".kube",
    ".azure",
    ".netrc",
    ".git-credentials",
    ".npmrc",
    ".pypirc",
    ".pgpass",
    ".password-store",
    ".docker/config.json",
    ".cargo/credentials",
    ".cargo/credentials.toml",
    ".config/gh",
    ".config/gcloud",
    ".config/git/credentials",
    ".config/google-chrome",
    ".config/chromium",
    ".mozilla",
    ".local/share/keyrings",
    "library/keychains",
];

/// What a shell or a login runs on its own, relative to home. Never offered for writing.
pub(crate) const STARTUP_FILES: &[&str] = &[
    ".profile",
    ".bashrc",
    ".bash_profile",
    ".bash_login",
    ".bash_logout",
    ".bash_aliases",
    ".zshrc",
    ".zshenv",
    ".zprofile",
    ".zlogin",
    ".zlogout",
    ".cshrc",
    ".tcshrc",
    ".kshrc",
    ".xprofile",
    ".xsessionrc",
    ".config/fish",
    ".config/autostart",
    ".config/environment.d",
    ".config/systemd",
    "library/launchagents",
    "documents/powershell",
    "documents/windowspowershell",
];

/// Whether `path` is `base` or lies below it.
pub(crate) fn within(path: &str, base: &str) -> bool {
    path.strip_prefix(base)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || base.ends_with('/'))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The rest of a path from each name that starts with a dot. Every file of a large folder comes through here,
/// and looking for one character is several times faster than looking for a text.
fn from_dot_names(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('.').filter(|(at, _)| path[..*at].ends_with('/')).map(|(at, _)| &path[at..])
}

/// Whether a path is, or lies in, one of these places, which each start with a dot.
fn is_in(places: &[&str], path: &str) -> bool {
    from_dot_names(path).any(|rest| places.iter().any(|place| within(rest, place)))
}

/// Whether the name alone marks a path as sensitive, unless it [`is_key`].
pub(crate) fn is_sensitive(path: &str, is_dir: bool) -> bool {
    if is_in(&[".ssh", ".aws", ".gnupg", ".kube"], path) {
        return true;
    }
    let name = file_name(path);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let holds_secrets = name.strip_prefix(".env").is_some_and(|rest| rest.starts_with(['.', '-', '_', '~']))
        || matches!(
            name,
            ".netrc" | "_netrc" | ".git-credentials" | ".pgpass" | ".pypirc" | ".htpasswd" | ".dev.vars"
        )
        || path.ends_with("/.docker/config.json")
        || match extension {
            "env" | "kdbx" | "tfstate" | "kubeconfig" => true,
            "backup" => stem.ends_with(".tfstate"),
            // In a Helm chart, that file only names them.
            "yaml" if path.ends_with("/templates/secrets.yaml") => false,
            "json" | "toml" | "yaml" | "yml" => {
                matches!(stem, "credentials" | ".credentials" | "secrets")
                    || stem.starts_with("secrets.") && !stem.ends_with(".schema")
                    || stem.starts_with("client_secret")
            }
            "" => matches!(name, "credentials" | "kubeconfig"),
            _ => false,
        };
    // A directory called `.env` is a Python environment.
    holds_secrets && !is_dir && !is_example(name)
}

/// Whether a file's name is that of a private key or a key store.
pub(crate) fn is_key(path: &str) -> bool {
    let name = file_name(path);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_for_ssh =
        || ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"].iter().any(|key| name.starts_with(key));
    let is_key = match extension {
        "key" | "p12" | "pfx" | "jks" | "keystore" | "ppk" => true,
        "pem" => !stem.contains("pub") && (stem.contains("key") || stem.contains("priv") || is_for_ssh()),
        "" => is_for_ssh(),
        _ => false,
    };
    is_key && !is_example(name)
}

fn is_example(name: &str) -> bool {
    let separators: &[char] = if name.starts_with(".env") { &['.', '-', '_'] } else { &['.'] };
    name.split(separators).any(|part| matches!(part, "example" | "sample" | "template" | "dist"))
}

/// The end of a path that lies in an installed package, from the package's name on. Its test keys are public, and
/// nobody opens it as a project. Asking about those files would make every install ask, and keep it from being removed.
pub(crate) fn in_package(relative: &str) -> Option<&str> {
    let mut starts = [0].into_iter().chain(relative.match_indices('/').map(|(at, _)| at + 1));
    let inside = |start: usize| {
        ["node_modules/", "site-packages/"].iter().find_map(|store| relative[start..].strip_prefix(store))
    };
    starts
        .find_map(inside)
        .filter(|rest| rest.contains('/') && (!rest.starts_with('.') || rest.starts_with(".pnpm/")))
}

/// Whether a path is, or lies in, a folder of skills.
pub(crate) fn is_skill(path: &str) -> bool {
    is_in(&[".agents/skills"], path)
}

/// Whether a path tells git what to run: hooks, config, or a pointer to another git folder.
pub(crate) fn steers_git(path: &str, is_dir: bool) -> bool {
    !is_dir && path.ends_with("/.git")
        || path
            .match_indices('.')
            .filter_map(|(at, _)| path[at..].strip_prefix(".git/"))
            .any(steers_from_git_folder)
}

fn steers_from_git_folder(inner: &str) -> bool {
    let steers = |part: &str| matches!(part, "hooks" | "config" | "config.worktree" | "commondir");
    let mut parts = inner.split('/');
    match parts.next() {
        Some("modules" | "worktrees") => {
            // The first part is the name of a submodule or worktree; a branch may be called `config` too.
            parts.skip(1).take_while(|part| !matches!(*part, "refs" | "logs" | "objects")).any(steers)
        }
        first => first.is_some_and(steers),
    }
}

/// Whether a file could make git take an ordinary directory for a git folder, and obey a `config` in it.
pub(crate) fn makes_git_folder(path: &str, is_dir: bool) -> bool {
    !is_dir && path.ends_with("/head") && !path.contains(".git/") && !path.contains("/.jj/")
}

/// Whether an agent or another program obeys this path on its own. `path` starts with a slash.
pub(crate) fn acts_later(path: &str, is_dir: bool) -> bool {
    const FILES: &[&str] = &[
        ".vscode/tasks.json",
        ".vscode/settings.json",
        ".vscode/mcp.json",
        ".zed/settings.json",
        ".zed/tasks.json",
        ".cursor/mcp.json",
        ".cursor/hooks.json",
        ".claude/settings.json",
        ".claude/settings.local.json",
        ".gemini/settings.json",
        ".codex/config.toml",
        ".config/git/config",
        ".hg/hgrc",
        ".jj/repo/config.toml",
    ];
    const NAMES: &[&str] = &[
        "agents.md",
        "agents.override.md",
        "claude.md",
        "claude.local.md",
        "gemini.md",
        "copilot-instructions.md",
        ".cursorrules",
        ".mcp.json",
        ".gitconfig",
        ".pre-commit-config.yaml",
        "lefthook.yml",
        "mise.toml",
        ".mise.toml",
        "devcontainer.json",
        ".devcontainer.json",
    ];
    const FOLDERS: &[&str] = &[
        ".agents",
        ".husky",
        ".githooks",
        ".claude/agents",
        ".claude/commands",
        ".claude/hooks",
        ".claude/skills",
        ".cursor/rules",
    ];
    NAMES.contains(&file_name(path))
        || path.ends_with(".code-workspace")
        || is_in(FOLDERS, path)
        || from_dot_names(path).any(|rest| {
            // A link in the place of their directory brings such files along.
            let is_directory_of = |file: &str| file.rsplit_once('/').is_some_and(|(dir, _)| dir == rest);
            FILES
                .iter()
                .any(|file| *file == rest || !is_dir && file.starts_with(rest) && is_directory_of(file))
        })
}

/// Whether a path shows the inside of a running process, and with it Snotra's keys.
pub(crate) fn is_process(path: &str) -> bool {
    path == "/proc"
        || path.strip_prefix("/proc/").is_some_and(|rest| {
            rest.starts_with(|first: char| first.is_ascii_digit())
                || ["self", "thread-self", "kcore"].iter().any(|name| within(rest, name))
        })
}
