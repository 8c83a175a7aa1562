//! The names under which a model sees servers' tools.

const PREFIX: &str = "mcp__";
const SEPARATOR: &str = "__";
/// The longest tool name that every provider accepts.
const MAX_ALIAS: usize = 64;
pub(crate) const MAX_SERVER_NAME: usize = 32;
const HASH_DIGITS: usize = 8;

fn is_plain(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

/// Whether a server may be called `name`: an alias must show where the server's name ends.
pub fn is_server_name(name: &str) -> bool {
    name.len() <= MAX_SERVER_NAME
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(is_plain)
        && !name.contains(SEPARATOR)
        && !name.ends_with('_')
}

/// `mcp__SERVER__TOOL`, or a stand-in where providers would refuse that.
///
/// A stand-in ends in a hash of the tool's name. It depends on no other tool, so a block on it
/// keeps its meaning when the server's list changes.
pub fn alias(server: &str, tool: &str) -> String {
    let whole = format!("{PREFIX}{server}{SEPARATOR}{tool}");
    if whole.len() <= MAX_ALIAS && whole.chars().all(is_plain) {
        return whole;
    }
    let plain = whole.chars().map(|character| if is_plain(character) { character } else { '_' });
    let start: String = plain.take(MAX_ALIAS - HASH_DIGITS - 1).collect();
    format!("{start}_{}", &blake3::hash(tool.as_bytes()).to_hex()[..HASH_DIGITS])
}

/// The server that an alias belongs to.
pub fn server_of(alias: &str) -> Option<&str> {
    Some(alias.strip_prefix(PREFIX)?.split_once(SEPARATOR)?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_name_is_kept() {
        assert_eq!(alias("files", "read-text_2"), "mcp__files__read-text_2");
    }

    #[test]
    fn long_and_odd_names_get_distinct_aliases_that_providers_accept() {
        let long = "x".repeat(69);
        let names =
            [format!("{long}a"), format!("{long}b"), "a.b".into(), "a/b".into(), "a_b".into(), "修".into()];
        let server = "s".repeat(MAX_SERVER_NAME);
        let aliases: std::collections::BTreeSet<_> = names.iter().map(|name| alias(&server, name)).collect();
        assert_eq!(aliases.len(), names.len());
        for alias in &aliases {
            assert!(alias.len() <= MAX_ALIAS && alias.chars().all(is_plain), "{alias}");
            assert_eq!(server_of(alias), Some(server.as_str()));
        }
    }

    #[test]
    fn a_server_cannot_pose_as_another() {
        assert!(["a__b", "a_", "_a", "", "a b", "ä"].into_iter().all(|name| !is_server_name(name)));
        assert_eq!(server_of(&alias("a", "_b__c")), Some("a"));
    }
}
