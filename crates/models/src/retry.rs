//! When a failed request is sent again.

use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::{Error, Failure, Server};

/// A server that asks for more patience than this is reported, not waited for.
pub(crate) const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// How long to wait after `error`, which follows `retries` earlier ones. `None` gives up.
pub(crate) fn wait(server: &Server, error: &Error, retries: u32) -> Option<Duration> {
    let local = net::is_loopback(&server.url);
    let allowed = match error.failure {
        Failure::RateLimited => 6,
        // A server on this computer that is not running will not be in a moment either, and one that
        // crashed on a request will do so again. A distant one is often back within seconds.
        Failure::Unreachable if local => 0,
        Failure::Unavailable if local && error.retry_after.is_none() => 3,
        Failure::Unavailable => 6,
        Failure::Unreachable | Failure::BrokenOff => 2,
        _ => 0,
    };
    let wait = error.retry_after.unwrap_or(Duration::from_secs(1 << retries));
    (retries < allowed && wait <= LONGEST_WAIT).then_some(wait)
}

/// The wait that a server asks for: in a header, or as Gemini does in the error's details.
pub(crate) fn asked_wait(headers: &HeaderMap, error: &Value) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok();
    let seconds = |text: &str| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
    let until = |date| {
        Some(httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
    };
    let detail = |detail: &Value| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?);
    (header("retry-after-ms").and_then(seconds).map(|wait| wait / 1000))
        .or_else(|| header("retry-after").and_then(|text| seconds(text).or_else(|| until(text))))
        .or_else(|| error["error"]["details"].as_array()?.iter().find_map(detail))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn from_header(name: &'static str, value: &str) -> Option<Duration> {
        let mut headers = HeaderMap::new();
        headers.insert(name, value.parse().unwrap());
        asked_wait(&headers, &Value::Null)
    }

    #[test]
    fn every_spelling_of_a_wait_is_read() {
        assert_eq!(from_header("retry-after", "2"), Some(Duration::from_secs(2)));
        assert_eq!(from_header("retry-after-ms", "250"), Some(Duration::from_millis(250)));
        assert_eq!(from_header("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT"), Some(Duration::ZERO));
        assert!(from_header("retry-after", "Fri, 31 Dec 9999 23:59:59 GMT") > Some(LONGEST_WAIT));
        let gemini = json!({"error": {"details": [{"violations": []}, {"retryDelay": "34s"}]}});
        assert_eq!(asked_wait(&HeaderMap::new(), &gemini), Some(Duration::from_secs(34)));
    }

    #[test]
    fn a_nonsensical_wait_is_ignored() {
        for text in ["-1", "soon", "NaN", "1e400"] {
            assert_eq!(from_header("retry-after", text), None, "{text}");
        }
    }
}
