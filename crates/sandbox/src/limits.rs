//! How much of the computer one command may take.

use serde::{Deserialize, Serialize};

/// A limit that a command has reached, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// Processes and threads.
    Processes(u64),
    /// Mebibytes of memory.
    Memory(u64),
    /// Mebibytes in the private `/tmp` and home.
    Temp(u64),
}

impl Limit {
    /// The variable in Snotra's environment that sets another value.
    pub fn variable(self) -> &'static str {
        match self {
            Self::Processes(_) => "SNOTRA_MAX_PROCESSES",
            Self::Memory(_) => "SNOTRA_MAX_MEMORY_MIB",
            Self::Temp(_) => "SNOTRA_MAX_TEMP_MIB",
        }
    }
}

/// The values that the user has set. The others follow from the computer.
#[cfg(unix)]
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub processes: Option<u64>,
    pub memory: Option<u64>,
    pub temp: Option<u64>,
}

#[cfg(unix)]
impl Limits {
    pub fn from_environment() -> Self {
        let value = |limit: fn(u64) -> Limit| std::env::var(limit(0).variable()).ok()?.parse().ok();
        Self { processes: value(Limit::Processes), memory: value(Limit::Memory), temp: value(Limit::Temp) }
    }
}
