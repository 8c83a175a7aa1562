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

/// Whether the name alone marks a path as sensitive.
pub(crate) fn is_sensitive(path: &str, is_dir: bool) -> bool {
    if path.split('/').any(|part| matches!(part, ".ssh" | ".aws" | ".gnupg" | ".kube")) {
        return true;
    }
    // A directory called `.env` is a Python environment.
    if is_dir {
        return false;
    }
    let name = file_name(path);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    if name.split('.').any(|part| matches!(part, "example" | "sample" | "template" | "dist")) {
        return false;
    }
    let ssh_key = ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"].iter().any(|key| name.starts_with(key));
    name.starts_with(".env.")
        || matches!(name, ".netrc" | "_netrc" | ".git-credentials" | ".pgpass" | ".pypirc" | ".htpasswd")
        || match extension {
            "env" | "key" | "p12" | "pfx" | "jks" | "keystore" | "kdbx" | "ppk" => true,
            "pem" => !stem.contains("pub") && (stem.contains("key") || stem.contains("priv") || ssh_key),
            "json" | "toml" | "yaml" | "yml" => {
                matches!(stem, "credentials" | ".credentials" | "secrets")
                    || stem.starts_with("client_secret")
            }
            "" => ssh_key || name == "credentials",
            _ => false,
        }
}

/// Whether a path is, or lies in, a folder of skills.
pub(crate) fn is_skill(path: &str) -> bool {
    path.ends_with("/.agents/skills") || path.contains("/.agents/skills/")
}

/// Whether a path tells git what to run: hooks, config, or a pointer to another git folder.
pub(crate) fn steers_git(path: &str, is_dir: bool) -> bool {
    !is_dir && path.ends_with("/.git")
        || path.match_indices(".git/").any(|(at, end)| steers_from_git_folder(&path[at + end.len()..]))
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
        "/.vscode/tasks.json",
        "/.vscode/settings.json",
        "/.vscode/mcp.json",
        "/.zed/settings.json",
        "/.cursor/mcp.json",
        "/.claude/settings.json",
        "/.claude/settings.local.json",
        "/.gemini/settings.json",
        "/.codex/config.toml",
        "/.config/git/config",
        "/.hg/hgrc",
        "/.jj/repo/config.toml",
    ];
    matches!(
        file_name(path),
        "agents.md"
            | "claude.md"
            | "gemini.md"
            | ".envrc"
            | ".mcp.json"
            | ".gitconfig"
            | ".pre-commit-config.yaml"
    ) || path.split('/').any(|part| matches!(part, ".agents" | ".husky" | ".githooks"))
        || FILES.iter().any(|file| path.ends_with(file))
        // A link in the place of their directory brings such files along.
        || !is_dir && FILES.iter().filter_map(|file| file.rsplit_once('/')).any(|(dir, _)| path.ends_with(dir))
}

/// Whether a path shows the inside of a running process, and with it Snotra's keys.
pub(crate) fn is_process(path: &str) -> bool {
    path == "/proc"
        || path.strip_prefix("/proc/").is_some_and(|rest| {
            rest.starts_with(|first: char| first.is_ascii_digit())
                || ["self", "thread-self", "kcore"].iter().any(|name| within(rest, name))
        })
}
