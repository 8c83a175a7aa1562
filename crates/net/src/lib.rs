//! The one place that builds HTTP clients: [`builder`] and [`builder_for`].
//!
//! A client from here follows no redirect, so a key or a permission never travels to an address
//! that nobody checked. It uses the user's proxy (`HTTPS_PROXY` and friends, or the system's) and
//! the system's certificates (`SSL_CERT_FILE` and `SSL_CERT_DIR` on Linux). Building one reads no
//! file: the certificates are loaded at the first TLS handshake.

mod error_page;
mod tls;

use std::error::Error;
use std::net::IpAddr;
use std::time::Duration;

pub use error_page::without_html;
use reqwest::{ClientBuilder, Url, redirect};
pub use tls::lend_cryptography;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);

/// An address that a tool may send to. Tools get one from the gate's capability.
#[derive(Clone, Debug)]
pub struct PermittedUrl(Url);

/// Declares an address permitted. It is for the gate, and clippy bans it in the crates that act for a model.
pub fn permit_unchecked(url: Url) -> PermittedUrl {
    PermittedUrl(url)
}

impl std::ops::Deref for PermittedUrl {
    type Target = Url;

    fn deref(&self) -> &Url {
        &self.0
    }
}

/// A client builder with Snotra's defaults. Add a time limit for the answer, then `build()`.
pub fn builder() -> ClientBuilder {
    reqwest::Client::builder()
        .tls_backend_preconfigured(tls::config())
        .redirect(redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT)
        .user_agent(concat!("snotra/", env!("CARGO_PKG_VERSION")))
}

/// A builder for a client that talks to one server only.
///
/// A server on this computer is reached without the proxy, which could not reach it and has no
/// business seeing what is sent to it.
pub fn builder_for(server: &Url) -> ClientBuilder {
    if is_loopback(server) { builder().no_proxy() } else { builder() }
}

/// Whether the address names this computer.
pub fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.to_canonical().is_loopback())
}

/// The innermost cause of a failed request, such as "Connection refused". The outer ones only say
/// that sending failed, and repeat the address.
pub fn cause(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tls_configuration_is_one_that_reqwest_accepts() {
        builder().build().unwrap();
    }

    #[test]
    fn only_this_computer_is_loopback() {
        let loopback = |url: &str| is_loopback(&url.parse().unwrap());
        assert!(["http://localhost:1", "http://127.0.0.2", "http://[::1]:8080/v1"].into_iter().all(loopback));
        assert!(
            !["http://localhost.example", "http://10.0.0.1", "https://example.com"].into_iter().any(loopback)
        );
    }
}
