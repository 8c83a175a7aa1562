//! Where systems and toolchains keep their programs. To support another, add a row.
//!
//! A row names the children to share, never their parent: credentials lie beside them.

/// The system's programs, libraries and their settings.
pub(crate) const SYSTEM: &[&str] = if cfg!(target_os = "macos") { MACOS } else { LINUX };

const LINUX: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/libx32",
    "/etc",
    "/opt",
    "/nix/store",
    "/gnu/store",
    "/run/current-system",
    "/sys/devices/system/cpu",
    "/var/lib/ca-certificates",
    "/var/lib/texmf",
];

const MACOS: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/etc",
    "/opt",
    "/nix/store",
    "/System/Library",
    "/System/Volumes/Preboot/Cryptexes",
    "/Library/Apple",
    "/Library/Developer",
    "/Library/Frameworks",
    "/Library/Java",
    "/Applications/Xcode.app",
    // Records that Xcode's licence was accepted. Without it, Apple's git, Python and compilers refuse to start.
    "/Library/Preferences/com.apple.dt.Xcode.plist",
    "/var/db/timezone",
    "/var/db/xcode_select_link",
    "/var/select",
];

/// Secrets and data among the system's folders. They are hidden if the user could read them.
pub(crate) const SYSTEM_SECRETS: &[&str] = &[
    "/etc/shadow",
    "/etc/shadow-",
    "/etc/gshadow",
    "/etc/gshadow-",
    "/etc/krb5.keytab",
    "/etc/ssh/ssh_host_ecdsa_key",
    "/etc/ssh/ssh_host_ed25519_key",
    "/etc/ssh/ssh_host_rsa_key",
    "/etc/ssl/private",
    "/etc/pki/tls/private",
    "/etc/letsencrypt",
    "/etc/wireguard",
    "/etc/NetworkManager/system-connections",
    "/etc/apt/auth.conf",
    "/etc/apt/auth.conf.d",
    "/opt/homebrew/var",
    "/usr/local/var",
];

/// What belongs to a program that is installed as `PREFIX/bin/program`.
pub(crate) const PREFIX: &[&str] =
    &["bin", "lib", "lib64", "libexec", "include", "share", "ssl/cacert.pem", "pyvenv.cfg"];

/// Variables that name a prefix.
pub(crate) const PREFIX_VARIABLES: &[&str] = &["VIRTUAL_ENV", "CONDA_PREFIX"];

/// Variables that choose among toolchains.
pub(crate) const CHOICES: &[&str] =
    &["RUSTUP_TOOLCHAIN", "PYENV_VERSION", "RBENV_VERSION", "GOTOOLCHAIN", "CONDA_DEFAULT_ENV"];

/// Variables that name the certificates which the user trusts.
pub(crate) const CERTIFICATES: &[&str] = &[
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "NIX_SSL_CERT_FILE",
    "CURL_CA_BUNDLE",
    "REQUESTS_CA_BUNDLE",
    "PIP_CERT",
    "NODE_EXTRA_CA_CERTS",
    "GIT_SSL_CAINFO",
    "CARGO_HTTP_CAINFO",
];

/// One toolchain's folder.
pub(crate) struct Toolchain {
    /// Where it usually is: under home, unless absolute.
    pub places: &'static [&'static str],
    /// The variable that moves it.
    pub variable: Option<&'static str>,
    /// Whether it must be told its place where the private home is elsewhere. The others fill caches
    /// in their folder, so they do better with one in the private home.
    pub needs_its_place: bool,
    /// Children to read.
    pub read: &'static [&'static str],
    /// Caches that start with the user's content, and take a command's changes aside.
    pub overlay: &'static [&'static str],
    /// Small folders that the toolchain rewrites as it runs.
    pub copy: &'static [&'static str],
}

const fn at(places: &'static [&'static str], read: &'static [&'static str]) -> Toolchain {
    Toolchain { places, variable: None, needs_its_place: false, read, overlay: &[], copy: &[] }
}

const fn found_by(variable: &'static str, toolchain: Toolchain) -> Toolchain {
    Toolchain { variable: Some(variable), needs_its_place: true, ..toolchain }
}

const CONDA: &[&str] =
    &["bin", "condabin", "lib", "libexec", "include", "share", "ssl", "conda-meta", "envs", "etc/profile.d"];

pub(crate) const TOOLCHAINS: &[Toolchain] = &[
    found_by("RUSTUP_HOME", at(&[".rustup"], &["toolchains", "settings.toml"])),
    Toolchain { variable: Some("CARGO_HOME"), overlay: &["registry"], ..at(&[".cargo"], &["bin"]) },
    Toolchain {
        copy: &["shims"],
        ..found_by(
            "PYENV_ROOT",
            at(&[".pyenv"], &["bin", "libexec", "plugins", "pyenv.d", "versions", "version"]),
        )
    },
    Toolchain {
        copy: &["shims"],
        ..found_by(
            "RBENV_ROOT",
            at(&[".rbenv"], &["bin", "libexec", "plugins", "rbenv.d", "versions", "version"]),
        )
    },
    found_by("NVM_DIR", at(&[".nvm", ".config/nvm"], &["versions", "alias", "nvm.sh", "nvm-exec"])),
    at(&[".local/share/fnm", ".fnm"], &["node-versions", "aliases"]),
    found_by("VOLTA_HOME", at(&[".volta"], &["bin", "tools", "layout.v4"])),
    at(&[".local/share/mise"], &["installs"]),
    at(&[".local/share/uv"], &["python", "tools"]),
    at(&[".local/share/pipx", ".local/pipx"], &["venvs", "shared"]),
    at(&["miniconda3", "anaconda3", "miniforge3", "mambaforge"], CONDA),
    at(&[".conda", "micromamba", ".local/share/mamba"], &["envs"]),
    found_by("GOROOT", at(&[".local/go", ".go"], &["bin", "lib", "pkg", "src", "go.env", "VERSION"])),
    at(&["go"], &["bin"]),
    found_by("JAVA_HOME", at(&[], &["bin", "conf", "include", "jmods", "lib", "release"])),
    at(&[".sdkman"], &["candidates"]),
    at(
        &["/home/linuxbrew/.linuxbrew", ".linuxbrew"],
        &["bin", "sbin", "lib", "include", "share", "opt", "Cellar", "etc/openssl@3", "etc/ca-certificates"],
    ),
    // Its `share` is where every desktop program keeps the user's data.
    at(&[".local"], &["bin", "lib", "libexec", "include"]),
];
