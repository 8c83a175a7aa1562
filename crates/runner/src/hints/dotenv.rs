//! Recognises a program that lacks the settings in a hidden `.env`.
//!
//! Most loaders pass over a file that they cannot read. What shows is a variable that is missing later on.

use std::path::Path;

/// What programs say, in lower case, of a variable that has no value.
const MISSING: [&str; 14] = [
    "not set",
    "unset",
    "missing",
    "required",
    "undefined",
    "not defined",
    "not found",
    "not configured",
    "must be",
    "empty",
    "unbound",
    "keyerror",
    "none",
    "null",
];
const SETTINGS: [&str; 8] =
    [".env", "environment variable", "env var", "api key", "api_key", "secret", "password", "credentials"];

/// Whether a program that starts in `directory` might load this file.
pub(super) fn is_loaded_from(file: &Path, directory: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    (name.ends_with(".env") || name.starts_with(".env."))
        && file.parent().is_some_and(|own| directory.starts_with(own) || own.parent() == Some(directory))
}

/// Whether this line of output speaks of a setting without a value. Vaguer words count only after a failure.
pub(super) fn misses_setting(line: &str, has_failed: bool) -> bool {
    let lower = line.to_ascii_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    let is_variable = |word: &str| {
        let is_marked = || {
            let marks = [format!("'{word}'"), format!("{word}="), format!("{word} is ")];
            word.contains('_') || marks.iter().any(|marked| line.contains(marked))
        };
        word.len() > 1
            && word.starts_with(|letter: char| letter.is_ascii_uppercase())
            && !word.contains(|letter: char| letter.is_lowercase())
            && is_marked()
    };
    let mut words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    says(&MISSING) && (words.any(is_variable) || has_failed && says(&SETTINGS))
        || lower.contains("injecting env (0)")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_setting_is_told_from_other_errors() {
        let missing = [
            "KeyError: 'DB'",
            "Error: DATABASE_URL is not set",
            "PORT=undefined",
            "node: .env: not found",
            "run.sh: line 3: API_HOST: unbound variable",
            "Missing credentials. Please pass an `apiKey`",
        ];
        missing.into_iter().for_each(|line| assert!(misses_setting(line, true), "{line}"));
        let others =
            ["ERROR: file not found", "KeyError: 'name'", "FAILED a.py - assert None", "MAX_SIZE is 3"];
        others.into_iter().for_each(|line| assert!(!misses_setting(line, true), "{line}"));
        assert!(!misses_setting("ok: a missing password is refused", false));
    }
}
