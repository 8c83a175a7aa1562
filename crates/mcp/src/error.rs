//! Why an exchange with a server failed.

use catalogue::t;
use rmcp::service::{ClientInitializeError, ServiceError};
use rmcp::transport::streamable_http_client::StreamableHttpError;
use rmcp::transport::{AuthError, DynamicTransportError};

/// Why an exchange with a server failed. The text is for the model.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The process did not start, or the address did not answer.
    #[error("the server could not be reached: {0}")]
    Unreachable(String),
    /// The server closed the connection.
    #[error("the server ended without an answer\n{last_words}")]
    Ended {
        /// The end of what it wrote to its standard error.
        last_words: String,
    },
    /// The server took too long.
    #[error("the server did not answer within {seconds} s\n{last_words}")]
    Silent {
        /// How long it was given.
        seconds: u64,
        /// The end of what it wrote to its standard error.
        last_words: String,
    },
    /// The server passed a limit on size or on the number of messages.
    #[error("the server sent more than Snotra accepts")]
    Flood,
    /// The server answered with an error of the protocol.
    #[error("the server refused the request: {0}")]
    Refused(String),
    /// The server's answer was not what the protocol calls for.
    #[error("the server's answer could not be understood: {0}")]
    Garbled(String),
    /// The server wants a token, or one with more rights.
    #[error("the server wants the user to sign in")]
    NeedsSignIn {
        /// Its `WWW-Authenticate` header, which says where and for what.
        challenge: Option<String>,
    },
    /// Getting or renewing a token failed.
    #[error("signing in failed: {0}")]
    SignIn(String),
}

impl Error {
    /// The same in the user's language.
    pub fn for_the_user(&self) -> String {
        let (what, last_words) = match self {
            Self::Unreachable(cause) => (t!("mcp-unreachable", cause = cause), ""),
            Self::Ended { last_words } => (t!("mcp-ended"), last_words.as_str()),
            Self::Silent { seconds, last_words } => {
                (t!("mcp-silent", seconds = seconds), last_words.as_str())
            }
            Self::Flood => (t!("mcp-flood"), ""),
            Self::Refused(cause) => (t!("mcp-refused", cause = cause), ""),
            Self::Garbled(cause) => (t!("mcp-garbled", cause = cause), ""),
            Self::NeedsSignIn { .. } => (t!("mcp-needs-sign-in"), ""),
            Self::SignIn(cause) => (t!("mcp-sign-in-failed", cause = cause), ""),
        };
        if last_words.is_empty() { what } else { format!("{what} {}\n{last_words}", t!("mcp-last-words")) }
    }

    pub(crate) fn ended() -> Self {
        Self::Ended { last_words: String::new() }
    }

    fn of_transport(error: &DynamicTransportError) -> Self {
        use StreamableHttpError as Http;
        match error.error.downcast_ref::<Http<reqwest::Error>>() {
            Some(Http::Client(error)) => Self::Unreachable(net::cause(error)),
            Some(Http::ResponseBodyTooLarge { .. }) => Self::Flood,
            Some(Http::Auth(error)) => Self::SignIn(error.to_string()),
            // The library tells a refusal that comes without a challenge only in its text.
            Some(Http::UnexpectedServerResponse(text)) if text.starts_with("HTTP 401") => {
                Self::needs_sign_in(None)
            }
            Some(Http::UnexpectedServerResponse(text)) if text.starts_with("HTTP 403") => {
                Self::Refused(net::without_html(text))
            }
            Some(error) => Self::Garbled(net::without_html(&error.to_string())),
            None => Self::Unreachable(net::cause(&*error.error)),
        }
    }

    fn needs_sign_in(challenge: Option<&str>) -> Self {
        Self::NeedsSignIn { challenge: challenge.map(str::to_owned) }
    }
}

impl From<ServiceError> for Error {
    fn from(error: ServiceError) -> Self {
        if error.is_authorization_required() || error.auth_challenge().is_some() {
            return Self::needs_sign_in(error.auth_challenge());
        }
        match error {
            ServiceError::McpError(refusal) => Self::Refused(refusal.message.into_owned()),
            ServiceError::TransportClosed => Self::ended(),
            ServiceError::TransportSend(error) => Self::of_transport(&error),
            ServiceError::ResponseTooLarge { .. } => Self::Flood,
            other => Self::Garbled(other.to_string()),
        }
    }
}

impl From<ClientInitializeError> for Error {
    fn from(error: ClientInitializeError) -> Self {
        if error.is_authorization_required() || error.auth_challenge().is_some() {
            return Self::needs_sign_in(error.auth_challenge());
        }
        match error {
            ClientInitializeError::LegacyFallbackFailed { fallback, .. } => (*fallback).into(),
            ClientInitializeError::JsonRpcError(refusal) => Self::Refused(refusal.message.into_owned()),
            ClientInitializeError::ConnectionClosed(_) => Self::ended(),
            ClientInitializeError::TransportError { error, .. } => Self::of_transport(&error),
            ClientInitializeError::ResponseTooLarge { .. } => Self::Flood,
            other => Self::Garbled(other.to_string()),
        }
    }
}

impl From<AuthError> for Error {
    fn from(error: AuthError) -> Self {
        Self::SignIn(error.to_string())
    }
}
