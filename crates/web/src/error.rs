//! Why a request to the web failed.

use reqwest::StatusCode;

/// Why a request to the web failed. The text is for the model.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The text is no address that Snotra fetches, for this reason.
    #[error("The address cannot be fetched: {0}.")]
    BadUrl(String),
    /// The caller did not allow a further step, for this reason.
    #[error("{0}")]
    NotAllowed(String),
    /// The name is unknown, or the connection failed.
    #[error("The server could not be reached: {0}.")]
    Unreachable(String),
    /// The answer took too long.
    #[error("The server did not answer in time.")]
    TimedOut,
    /// The answer is larger than this many MiB.
    #[error("The answer is larger than the limit of {0} MiB.")]
    TooLarge(usize),
    /// The redirects did not end within this many.
    #[error("The address redirects more than {0} times.")]
    TooManyRedirects(usize),
    /// The server answered with an error.
    #[error("The server answered {status}. {message}")]
    Status {
        /// The HTTP status.
        status: StatusCode,
        /// The server's own explanation, if it gave one.
        message: String,
    },
    /// The answer is not what was asked for.
    #[error("The answer cannot be used: {0}.")]
    Unusable(String),
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() { Self::TimedOut } else { Self::Unreachable(net::cause(&error)) }
    }
}
