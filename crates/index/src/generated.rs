//! Tells the directories that tools fill from those that hold a person's work.
//!
//! A common name is no evidence: `build`, `target`, `vendor` and `env` may all hold documents.

use std::ffi::OsStr;
use std::path::Path;

use crate::tree::Tree;

/// Names that only a tool gives a directory.
const TOOL_NAMES: &[&str] = &[".git", ".hg", ".jj", ".svn", "node_modules", "__pycache__"];

/// Entries that a tool leaves in its directory, whatever that is called.
const MARKERS: &[&str] = &["CACHEDIR.TAG", "conda-meta"];

/// A directory with one of `names`, with one of `beside` next to it and one of `inside` in it.
/// An empty list asks for nothing.
struct Evidence {
    names: &'static [&'static str],
    beside: &'static [&'static str],
    inside: &'static [&'static str],
}

const GRADLE: &[&str] = &["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];

const EVIDENCE: &[Evidence] = &[
    Evidence { names: &[".venv", "venv", ".env", "env"], beside: &[], inside: &["pyvenv.cfg"] },
    // An environment under any other name may share its directory with a project.
    Evidence { names: &["lib", "lib64", "Lib"], beside: &["pyvenv.cfg"], inside: &[] },
    Evidence { names: &[".tox", ".nox"], beside: &["pyproject.toml", "tox.ini", "noxfile.py"], inside: &[] },
    Evidence {
        names: &[".next", ".nuxt", ".svelte-kit", ".turbo", ".parcel-cache", ".angular"],
        beside: &["package.json"],
        inside: &[],
    },
    Evidence { names: &["target"], beside: &["Cargo.toml"], inside: &[".rustc_info.json"] },
    Evidence { names: &["target"], beside: &["pom.xml"], inside: &["classes", "maven-status"] },
    Evidence { names: &["build"], beside: GRADLE, inside: &["classes", "intermediates", "kotlin"] },
    Evidence { names: &[".gradle"], beside: GRADLE, inside: &[] },
    Evidence { names: &["vendor"], beside: &["go.mod"], inside: &["modules.txt"] },
    Evidence { names: &["vendor"], beside: &["composer.json"], inside: &["autoload.php"] },
    Evidence { names: &["obj"], beside: &[], inside: &["project.assets.json"] },
    Evidence { names: &["_build"], beside: &["mix.exs", "dune-project", "rebar.config"], inside: &[] },
    Evidence { names: &["Pods"], beside: &["Podfile"], inside: &["Manifest.lock"] },
    Evidence { names: &[".build"], beside: &["Package.swift"], inside: &[] },
    Evidence { names: &[".dart_tool"], beside: &["pubspec.yaml"], inside: &[] },
];

/// Whether `directory` itself is a repository's store, a dependency folder or a build folder.
/// `has_beside` and `has_inside` say whether there is an entry of that name next to it and in it.
pub fn is_generated(
    directory: &Path,
    has_beside: impl Fn(&str) -> bool,
    has_inside: impl Fn(&str) -> bool,
) -> bool {
    let Some(name) = directory.file_name() else { return false };
    let is_named = |names: &[&str]| names.iter().any(|known| name == *known);
    let holds = |names: &[&str], has: &dyn Fn(&str) -> bool| names.is_empty() || names.iter().any(|n| has(n));
    is_named(TOOL_NAMES)
        || holds(MARKERS, &has_inside)
        // CMake can also build among the sources.
        || (has_inside("CMakeCache.txt") && !has_inside("CMakeLists.txt"))
        || EVIDENCE.iter().any(|evidence| {
            is_named(evidence.names) && holds(evidence.beside, &has_beside) && holds(evidence.inside, &has_inside)
        })
}

/// Whether `inside` a `generated` directory there are installed packages, which people patch and cannot always get
/// again. Everything else that tools fill is a cache or a build's output.
pub fn is_dependency(generated: &Path, inside: &Path) -> bool {
    const PACKAGES: &[&str] =
        &["node_modules", "vendor", "Pods", ".venv", "venv", ".env", "env", "lib", "lib64", "Lib"];
    const CACHES: &[&str] = &["__pycache__", ".cache", ".tmp", ".vite", ".vite-temp"];
    PACKAGES.iter().any(|name| generated.ends_with(name))
        && !inside.iter().any(|name| CACHES.iter().any(|cache| name == *cache))
}

impl Tree {
    /// [`is_generated`], on the entries in memory.
    pub fn is_generated(&self, directory: &Path) -> bool {
        let has = |directory: Option<&Path>| {
            let entries = directory.and_then(|directory| self.entries(directory));
            move |name: &str| entries.is_some_and(|entries| entries.contains_key(OsStr::new(name)))
        };
        is_generated(directory, has(directory.parent()), has(Some(directory)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(name: &str, beside: &[&str], inside: &[&str]) -> bool {
        is_generated(Path::new(name), |n| beside.contains(&n), |n| inside.contains(&n))
    }

    #[test]
    fn a_common_name_is_no_evidence() {
        for name in ["build", "target", "dist", "vendor", "env", "obj", "lib"] {
            assert!(!check(name, &["package.json", "Cargo.toml", "build.gradle"], &["plan.docx"]), "{name}");
        }
        assert!(!check("project", &[], &["CMakeCache.txt", "CMakeLists.txt"]));
        assert!(!check("project", &[], &["pyvenv.cfg", "main.py"]));
        assert!(!check("", &[], &["CACHEDIR.TAG"]), "the open folder itself is always the user's");
    }

    #[test]
    fn what_tools_leave_behind_is_evidence() {
        assert!(check("web/node_modules", &[], &[]));
        assert!(check("out", &[], &["CACHEDIR.TAG"]));
        assert!(check("build", &[], &["CMakeCache.txt"]));
        assert!(check(".venv", &[], &["pyvenv.cfg"]));
        assert!(check("vendor", &["go.mod"], &["modules.txt"]));
    }
}
