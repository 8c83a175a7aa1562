//! The sandbox, as the user checks it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Checks this computer: the sandbox, the keyring, the dialog, the trash and the permissions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Doctor {}

/// One thing that was checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Check {
    /// What, for scripts: `sandbox`, `keys`, …
    pub id: String,
    /// What, for people.
    pub name: String,
    /// Whether all is as it should be.
    pub ok: bool,
    /// What was found.
    pub finding: String,
    /// Exactly what to do about it.
    pub remedy: Option<String>,
}

requests! {
    "doctor": Doctor => Vec<Check>,
}
