//! Messages, with open files attached, between Snotra and its helper.

use std::cell::Cell;
use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::{FdFlags, retry_on_intr};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::messages::{CommandSpec, Report, Request};

const LINGER: Duration = Duration::from_micros(200);
/// A thread that has given way for so long has lost its processor to other work.
const CROWDED_OUT: Duration = Duration::from_millis(1);
/// How many times as long as it has lost that way it then does not linger.
const REST_FACTOR: u32 = 20;

/// The kernel passes no more files in one message.
const MAX_FILES: usize = 253;
const FILE_SPACE: usize = rustix::cmsg_space!(ScmRights(MAX_FILES));

#[cfg(target_os = "linux")]
const FLAGS: (SendFlags, RecvFlags) = (SendFlags::NOSIGNAL, RecvFlags::CMSG_CLOEXEC);
#[cfg(not(target_os = "linux"))]
const FLAGS: (SendFlags, RecvFlags) = (SendFlags::empty(), RecvFlags::empty());

/// One end of a socket pair. Each message is its length and its JSON.
#[derive(Debug)]
pub(crate) struct Channel(UnixStream);

impl Channel {
    pub fn pair() -> io::Result<(Self, Self)> {
        UnixStream::pair().map(|(one, other)| (Self(one), Self(other)))
    }

    pub fn send(&self, message: &impl Serialize, files: &[BorrowedFd]) -> io::Result<()> {
        let body = serde_json::to_vec(message)?;
        let bytes = [&body.len().to_ne_bytes()[..], &body].concat();
        let mut space = [MaybeUninit::uninit(); FILE_SPACE];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        if !files.is_empty() && !attached.push(SendAncillaryMessage::ScmRights(files)) {
            return Err(io::Error::other("too many ports"));
        }
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            rest = &rest[retry_on_intr(|| {
                rustix::net::sendmsg(&self.0, &[IoSlice::new(rest)], &mut attached, FLAGS.0)
            })?..];
            attached.clear();
        }
        Ok(())
    }

    /// Sends a supervisor the command to run. A failure to send is ignored, because the supervisor's report
    /// will give the cause.
    pub fn give(&self, spec: CommandSpec, streams: [OwnedFd; 3], changes: Option<Self>) {
        let files = Vec::from_iter(streams.iter().map(AsFd::as_fd).chain(changes.as_ref().map(AsFd::as_fd)));
        if self.send(&spec, &files).is_err() {
            let _ = self.0.shutdown(std::net::Shutdown::Write);
        }
    }

    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut length = [0; size_of::<usize>()];
        let mut space = [MaybeUninit::uninit(); FILE_SPACE];
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        let got = retry_on_intr(|| {
            rustix::net::recvmsg(&self.0, &mut [IoSliceMut::new(&mut length)], &mut attached, FLAGS.1)
        })?;
        if got.bytes == 0 {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "Snotra's helper ended"));
        }
        let mut files = Vec::new();
        for message in attached.drain() {
            if let RecvAncillaryMessage::ScmRights(received) = message {
                files.extend(received);
            }
        }
        if FLAGS.1.is_empty() {
            files.iter().try_for_each(|file| rustix::io::fcntl_setfd(file, FdFlags::CLOEXEC))?;
        }
        (&self.0).read_exact(&mut length[got.bytes..])?;
        let mut body = vec![0; usize::from_ne_bytes(length)];
        (&self.0).read_exact(&mut body)?;
        Ok((serde_json::from_slice(&body)?, files))
    }

    /// Stays awake for a moment in case a message comes at once. Waking a sleeping processor takes longer than Snotra
    /// needs to answer, and a command may change thousands of files in a row. Any other thread gets to run first.
    ///
    /// Where the processors are busy, as during a build, giving way costs a whole time slice, and a thread that sleeps
    /// is woken sooner. So lingering rests for a while each time that happens.
    pub fn linger(&self) {
        thread_local!(static RESTS_UNTIL: Cell<Option<Instant>> = const { Cell::new(None) });
        let (start, no_wait) = (Instant::now(), Timespec::default());
        if RESTS_UNTIL.get().is_some_and(|end| start < end) {
            return;
        }
        while rustix::event::poll(&mut [PollFd::new(self, PollFlags::IN)], Some(&no_wait)) == Ok(0)
            && start.elapsed() < LINGER
        {
            std::thread::yield_now();
        }
        let lost = start.elapsed();
        RESTS_UNTIL.set((lost >= CROWDED_OUT).then(|| start + lost * REST_FACTOR));
    }

    pub fn into_async(self) -> io::Result<AsyncChannel> {
        self.0.set_nonblocking(true)?;
        Ok(AsyncChannel { watched: tokio::net::UnixStream::from_std(self.0.try_clone()?)?, channel: self })
    }

    pub fn set_timeout(&self, patience: Duration) -> io::Result<()> {
        self.0.set_read_timeout(Some(patience))
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl From<OwnedFd> for Channel {
    fn from(socket: OwnedFd) -> Self {
        Self(socket.into())
    }
}

impl From<Channel> for OwnedFd {
    fn from(channel: Channel) -> Self {
        channel.0.into()
    }
}

/// Snotra's end of the channel once the command has been sent. Later messages are small, so each arrives in
/// one piece.
pub(crate) struct AsyncChannel {
    channel: Channel,
    watched: tokio::net::UnixStream,
}

impl AsyncChannel {
    pub fn send(&self, request: &Request) -> io::Result<()> {
        self.channel.send(request, &[])
    }

    pub async fn receive(&self) -> io::Result<(Report, Vec<OwnedFd>)> {
        self.watched.async_io(tokio::io::Interest::READABLE, || self.channel.receive()).await
    }
}
