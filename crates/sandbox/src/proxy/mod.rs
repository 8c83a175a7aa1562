//! The only way out of a sandbox: an HTTP proxy that asks before it resolves a name, asks again about
//! the address, and connects to that very address.

mod dial;
pub(crate) mod ports;

use std::convert::Infallible;
use std::sync::Arc;

use futures::future::BoxFuture;
use http_body_util::{Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::{HeaderMap, Method, Request, Response, StatusCode};
use hyper_util::client::proxy::matcher::Matcher;
use hyper_util::rt::TokioIo;
use policy::Endpoint;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use crate::User;
use dial::{Failure, Route};

/// Decides about a command's connections.
pub trait NetworkPolicy: Send + Sync {
    /// Lets a connection through, or says why not in words for the command's output.
    ///
    /// Each connection is put first by name and then at its address. The answer may take as long as a
    /// person does. If the command ends meanwhile, the future is dropped.
    fn admit(&self, endpoint: Endpoint) -> BoxFuture<'_, Result<(), String>>;
}

/// Each takes two of Snotra's open files. One more is refused, since an idle tunnel may never end.
const MAX_TUNNELS: usize = 256;

type Reply = Response<Either<Incoming, Full<Bytes>>>;

/// One command's proxy.
pub(crate) struct Proxy {
    network_policy: Arc<dyn NetworkPolicy>,
    upstream: Matcher,
    tunnels: Arc<Semaphore>,
    /// Cancelled when the command ends.
    life: CancellationToken,
}

/// Runs `work` until it ends or `life` does.
pub(crate) fn spawn(life: &CancellationToken, work: impl Future<Output: Send> + Send + 'static) {
    let life = life.clone();
    tokio::spawn(async move { drop(life.run_until_cancelled(work).await) });
}

impl Proxy {
    pub fn new(network_policy: Arc<dyn NetworkPolicy>, user: &User, life: CancellationToken) -> Arc<Self> {
        let setting = |name: &str| {
            let value = user.variable(&name.to_uppercase()).or(user.variable(name));
            value.unwrap_or_default().to_string_lossy().into_owned()
        };
        let upstream = Matcher::builder()
            .all(setting("all_proxy"))
            .http(setting("http_proxy"))
            .https(setting("https_proxy"));
        Arc::new(Self {
            network_policy,
            upstream: upstream.no(setting("no_proxy")).build_lossy(),
            tunnels: Semaphore::new(MAX_TUNNELS).into(),
            life,
        })
    }

    pub async fn serve(self: Arc<Self>, listener: std::net::TcpListener) {
        ports::accept_each(listener, |client| {
            let proxy = self.clone();
            let service = hyper::service::service_fn(move |request| proxy.clone().answer(request));
            let mut server = hyper::server::conn::http1::Builder::new();
            // An idle connection would keep its place from one that waits.
            server.keep_alive(false);
            server
                .preserve_header_case(true)
                .auto_date_header(false)
                .serve_connection(TokioIo::new(client), service)
                .with_upgrades()
        })
        .await;
    }

    async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Result<Reply, Infallible> {
        let answered = if request.method() == Method::CONNECT {
            self.tunnel(request).await
        } else {
            self.forward(request).await
        };
        Ok(answered.unwrap_or_else(|failure| match failure {
            Failure::Malformed => reply(
                StatusCode::BAD_REQUEST,
                "Snotra's proxy takes CONNECT host:port, or a request for an http:// URL.\n",
            ),
            Failure::Refused(why) => reply(StatusCode::FORBIDDEN, format!("Snotra: {why}\n")),
            Failure::Unreachable(why) => {
                reply(StatusCode::BAD_GATEWAY, format!("Snotra's proxy could not connect: {why}\n"))
            }
        }))
    }

    async fn tunnel(&self, request: Request<Incoming>) -> Result<Reply, Failure> {
        let uri = request.uri();
        let endpoint = uri
            .host()
            .zip(uri.port_u16())
            .and_then(|(host, port)| Endpoint::new(host, port))
            .ok_or(Failure::Malformed)?;
        let place = self.tunnels.clone().try_acquire_owned();
        let place =
            place.map_err(|_| Failure::Unreachable(format!("{MAX_TUNNELS} connections are open already")))?;
        let mut server: Box<dyn ports::Stream> = match self.dial(&endpoint, "https").await? {
            Route::Direct(server) => Box::new(server),
            Route::Upstream(proxy, login) => {
                let mut onward =
                    Request::connect(endpoint.to_string()).header(header::HOST, endpoint.to_string());
                if let Some(login) = login {
                    onward = onward.header(header::PROXY_AUTHORIZATION, login);
                }
                let answer = self.exchange(proxy, onward.body(Full::<Bytes>::default())?).await?;
                if !answer.status().is_success() {
                    return Err(Failure::Unreachable(format!(
                        "the user's proxy answered {}",
                        answer.status()
                    )));
                }
                Box::new(TokioIo::new(hyper::upgrade::on(answer).await?))
            }
        };
        spawn(&self.life, async move {
            let _place = place;
            let mut client = TokioIo::new(hyper::upgrade::on(request).await.ok()?);
            tokio::io::copy_bidirectional(&mut client, &mut server).await.ok()
        });
        Ok(reply(StatusCode::OK, ""))
    }

    async fn forward(&self, mut request: Request<Incoming>) -> Result<Reply, Failure> {
        let uri =
            Some(request.uri()).filter(|uri| uri.scheme_str() == Some("http")).ok_or(Failure::Malformed)?;
        let endpoint = uri
            .host()
            .and_then(|host| Endpoint::new(host, uri.port_u16().unwrap_or(80)))
            .ok_or(Failure::Malformed)?;
        let path = uri.path_and_query().map_or("/", |path| path.as_str()).to_owned();
        // The request names the host that was admitted, whatever the command wrote.
        let host = if endpoint.port() == 80 { endpoint.host() } else { endpoint.to_string() };
        drop_hop_headers(request.headers_mut());
        request.headers_mut().insert(header::HOST, HeaderValue::try_from(&host)?);
        let (server, target) = match self.dial(&endpoint, "http").await? {
            Route::Direct(server) => (server, path),
            Route::Upstream(proxy, login) => {
                request.headers_mut().extend(login.map(|login| (header::PROXY_AUTHORIZATION, login)));
                (proxy, format!("http://{host}{path}"))
            }
        };
        *request.uri_mut() = target.parse()?;
        let mut answer = self.exchange(server, request).await?;
        drop_hop_headers(answer.headers_mut());
        Ok(answer.map(Either::Left))
    }

    async fn exchange<B>(
        &self,
        server: tokio::net::TcpStream,
        request: Request<B>,
    ) -> hyper::Result<Response<Incoming>>
    where
        B: hyper::body::Body<Data: Send, Error: std::error::Error + Send + Sync> + Send + 'static,
    {
        let mut client = hyper::client::conn::http1::Builder::new();
        let (mut sender, connection) =
            client.preserve_header_case(true).handshake(TokioIo::new(server)).await?;
        spawn(&self.life, connection.with_upgrades());
        sender.send_request(request).await
    }
}

fn drop_hop_headers(headers: &mut HeaderMap) {
    for name in ["connection", "keep-alive", "proxy-authorization", "proxy-connection", "upgrade"] {
        headers.remove(name);
    }
}

fn reply(status: StatusCode, text: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Either::Right(Full::new(text.into())));
    *reply.status_mut() = status;
    reply
}
