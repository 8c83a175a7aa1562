//! From a host's name to a connection that the network policy has allowed.

use std::net::SocketAddr;
use std::time::Duration;

use hyper::header::HeaderValue;
use hyper_util::client::proxy::matcher::Intercept;
use policy::Endpoint;
use tokio::net::TcpStream;

use super::Proxy;

/// How long one address may take to answer.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// An open connection.
pub(super) enum Route {
    Direct(TcpStream),
    /// To the user's own proxy, with the login that it wants.
    Upstream(TcpStream, Option<HeaderValue>),
}

/// Why there is none.
pub(super) enum Failure {
    Malformed,
    Refused(String),
    Unreachable(String),
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Unreachable(error.to_string())
    }
}

impl Proxy {
    pub(super) async fn dial(&self, endpoint: &Endpoint, scheme: &str) -> Result<Route, Failure> {
        // Looking a name up already tells its owner something, so the question comes first.
        self.admit(endpoint.clone()).await?;
        let found = tokio::net::lookup_host(endpoint.to_string()).await.map(Vec::from_iter);

        let is_here =
            |addresses: &Vec<SocketAddr>| addresses.iter().any(|address| address.ip().is_loopback());
        let upstream = self.upstream.intercept(&format!("{scheme}://{endpoint}/").parse()?);
        if let Some(upstream) = upstream.filter(|_| !found.as_ref().is_ok_and(is_here)) {
            // That proxy picks the address, and may be the only one who can resolve the name.
            for address in found.unwrap_or_default() {
                self.admit(endpoint.clone().at(address.ip())).await?;
            }
            return through(&upstream).await;
        }

        let mut addresses =
            found.map_err(|error| Failure::Unreachable(format!("{}: {error}", endpoint.host())))?;
        // A broken IPv6 route shows only as a timeout.
        addresses.sort_by_key(SocketAddr::is_ipv6);
        let mut failure = String::from("no address");
        for address in addresses {
            self.admit(endpoint.clone().at(address.ip())).await?;
            match connect(address).await {
                Ok(server) => return Ok(Route::Direct(server)),
                Err(error) => failure = error.to_string(),
            }
        }
        Err(Failure::Unreachable(format!("{endpoint}: {failure}")))
    }

    async fn admit(&self, endpoint: Endpoint) -> Result<(), Failure> {
        self.network_policy.admit(endpoint).await.map_err(Failure::Refused)
    }
}

async fn through(upstream: &Intercept) -> Result<Route, Failure> {
    let uri = upstream.uri();
    let host = uri.host().filter(|_| uri.scheme_str() == Some("http"));
    let host = host.ok_or_else(|| Failure::Unreachable("the user's proxy is not an http:// one".into()))?;
    let proxy = connect(format!("{host}:{}", uri.port_u16().unwrap_or(80))).await;
    let proxy = proxy.map_err(|error| Failure::Unreachable(format!("the user's proxy: {error}")))?;
    Ok(Route::Upstream(proxy, upstream.basic_auth().cloned()))
}

async fn connect(address: impl tokio::net::ToSocketAddrs) -> std::io::Result<TcpStream> {
    let stream = tokio::time::timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await??;
    stream.set_nodelay(true)?;
    Ok(stream)
}
