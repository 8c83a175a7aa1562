//! The format of `permissions.json`.

use policy::Permissions;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

pub(crate) const VERSION: u64 = 1;

/// The file, before its signature has been checked.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Envelope<'a> {
    pub version: u64,
    signature: String,
    #[serde(borrow)]
    permissions: &'a RawValue,
}

impl Envelope<'_> {
    /// Whether the permissions are, byte for byte, what `key` signed.
    pub(crate) fn is_signed_by(&self, key: &str) -> bool {
        // Hashes are compared in constant time.
        blake3::Hash::from_hex(&self.signature)
            .is_ok_and(|given| given == sign(self.version, self.permissions.get(), key))
    }

    pub(crate) fn permissions(&self) -> serde_json::Result<Permissions> {
        serde_json::from_str(self.permissions.get())
    }
}

/// The file's text.
pub(crate) fn seal(permissions: &Permissions, key: &str) -> serde_json::Result<String> {
    let body = serde_json::to_string_pretty(permissions)?.replace('\n', "\n  ");
    let signature = sign(VERSION, &body, key);
    Ok(format!(
        "{{\n  \"version\": {VERSION},\n  \"signature\": \"{signature}\",\n  \"permissions\": {body}\n}}\n"
    ))
}

/// Each block and sensitive pattern that can still be made out in a file that is not to be trusted.
pub(crate) fn salvage(bytes: &[u8]) -> Permissions {
    let file: Value =
        serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)).unwrap_or_default();
    let items = |name: &str| file["permissions"][name].as_array().into_iter().flatten();
    let readable = Permissions {
        blocks: items("blocks").filter_map(|block| Deserialize::deserialize(block).ok()).collect(),
        sensitive: items("sensitive").filter_map(Value::as_str).map(str::to_owned).collect(),
        ..Permissions::default()
    };
    readable.restrictions()
}

fn sign(version: u64, body: &str, key: &str) -> blake3::Hash {
    let key = blake3::derive_key("Snotra permissions signature", key.as_bytes());
    blake3::Hasher::new_keyed(&key).update(&version.to_le_bytes()).update(body.as_bytes()).finalize()
}
