//! Joins single ports of a command's own loopback to the same ports of this computer's.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

/// A command must not be able to use up Snotra's open files. Further connections wait their turn.
const MAX_CONNECTIONS: usize = 128;

const LOOPBACK: [IpAddr; 2] = [IpAddr::V4(Ipv4Addr::LOCALHOST), IpAddr::V6(Ipv6Addr::LOCALHOST)];

pub(super) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

/// Where to send unconnected sockets of the command's network, in the order of [`LOOPBACK`].
#[cfg(unix)]
pub(crate) type SocketRequest = tokio::sync::oneshot::Sender<Vec<std::os::fd::OwnedFd>>;

/// Serves each connection in a task, which ends when this future is dropped.
pub(super) async fn accept_each<F>(listener: std::net::TcpListener, mut serve: impl FnMut(TcpStream) -> F)
where
    F: Future<Output: Send> + Send + 'static,
{
    let Ok(listener) = listener.set_nonblocking(true).and_then(|()| TcpListener::from_std(listener)) else {
        return;
    };
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            accepted = listener.accept(), if connections.len() < MAX_CONNECTIONS => match accepted {
                Ok((client, _)) => {
                    let _ = client.set_nodelay(true);
                    connections.spawn(serve(client));
                }
                Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
            },
            Some(_) = connections.join_next() => {}
        }
    }
}

/// Opens a port for `serve`, on this computer's loopback only.
pub(crate) fn listen(port: u16) -> Result<std::net::TcpListener, crate::Error> {
    std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| crate::Error::Port(port, error))
}

/// Forwards the command's connections to the same port on this computer.
pub(crate) async fn forward_to_host(inside: std::net::TcpListener) {
    accept_each(inside, |client| async move {
        let port = client.local_addr()?.port();
        let server = TcpStream::connect(&LOOPBACK.map(|address| SocketAddr::new(address, port))[..]).await?;
        join(client, server).await
    })
    .await;
}

/// Forwards connections to a port of this computer to the same port in the command's network.
#[cfg(unix)]
pub(crate) async fn forward_to_command(
    outside: std::net::TcpListener,
    supervisor: tokio::sync::mpsc::Sender<SocketRequest>,
) {
    accept_each(outside, |client| {
        let supervisor = supervisor.clone();
        async move {
            let port = client.local_addr()?.port();
            let (request, sockets) = tokio::sync::oneshot::channel();
            supervisor.send(request).await.map_err(io::Error::other)?;
            for (socket, address) in sockets.await.map_err(io::Error::other)?.into_iter().zip(LOOPBACK) {
                let socket = std::net::TcpStream::from(socket);
                socket.set_nonblocking(true)?;
                if let Ok(server) =
                    tokio::net::TcpSocket::from_std_stream(socket).connect((address, port).into()).await
                {
                    return join(client, server).await;
                }
            }
            Ok(())
        }
    })
    .await;
}

async fn join(mut client: TcpStream, mut server: TcpStream) -> io::Result<()> {
    server.set_nodelay(true)?;
    tokio::io::copy_bidirectional(&mut client, &mut server).await.map(drop)
}
