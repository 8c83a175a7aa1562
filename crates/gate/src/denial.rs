//! Why something may not happen.

use std::fmt;

use policy::{Cause, Reason};
use protocol::StepEnd;

/// Why something may not happen. It displays as a sentence for the model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Denial {
    /// The call is malformed.
    BadCall(String),
    /// The rules refuse it.
    Refused(Reason),
    /// The user has denied it, perhaps with a sentence for the model.
    Denied(Option<String>),
    /// The user has not answered a question or accepted a plan, and perhaps says why.
    Declined(Option<String>),
    /// A hook refuses it, in these words.
    ByHook(String),
    /// The user has denied this very call before, in this turn.
    Repeated,
    /// The turn was stopped.
    Stopped,
    /// The turn has paused for a card in the inbox.
    Paused,
    /// It had begun when its process ended, so it must not run again.
    Interrupted,
}

impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadCall(how) => f.write_str(how),
            Self::Denied(None) => {
                f.write_str("The user denied this. Do not try it another way; ask what they want.")
            }
            Self::Denied(Some(note)) => write!(f, "The user denied this, and says: {note}"),
            Self::Declined(None) => f.write_str(
                "The user declined, or is not there. Do not ask again. Do what you can without it, and say what is open.",
            ),
            Self::Declined(Some(note)) => write!(f, "The user declined, and says: {note}"),
            Self::ByHook(said) => write!(f, "Refused by one of the user's hooks: {said}"),
            Self::Repeated => f.write_str("The user has already denied this call, so the turn ends here."),
            Self::Stopped => f.write_str("The user stopped the turn before this ran."),
            Self::Paused => f.write_str("This did not run, as the turn had to pause for the user's answer."),
            Self::Interrupted => f.write_str(
                "Snotra ended while this call ran. It may or may not have had its effect: check before you repeat it.",
            ),
            Self::Refused(reason) => {
                let why = match reason.cause {
                    Cause::TooWide => {
                        "home as a whole, what lies above it and a drive's root are never available"
                    }
                    Cause::Startup => "credential stores and start-up files are never written",
                    Cause::Skill => "skills are read-only",
                    Cause::Profile => "Snotra's own files are out of reach",
                    Cause::ProviderKey => "it holds one of the user's provider keys",
                    Cause::Block => "the user has blocked it",
                    Cause::Planning => "nothing may be changed before the user has accepted your plan",
                    Cause::MarkedMemory => "this chat holds sensitive data, so nothing of it is remembered",
                    Cause::MightHide => {
                        "it might hide a command that the user has blocked. If it does not, write it more plainly"
                    }
                    _ => "it could not be judged",
                };
                write!(f, "Refused: {why}. Do not try to get around this rule.")
            }
        }
    }
}

impl Denial {
    pub(crate) fn end(&self) -> StepEnd {
        match self {
            Self::BadCall(_) => StepEnd::Failed,
            Self::Refused(_) | Self::ByHook(_) => StepEnd::Refused,
            Self::Denied(_) | Self::Declined(_) | Self::Repeated => StepEnd::Denied,
            Self::Stopped | Self::Paused | Self::Interrupted => StepEnd::Stopped,
        }
    }
}
