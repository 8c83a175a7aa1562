//! An HTTP server on loopback that records its requests and answers as a test says.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Instant;

use parking_lot::Mutex;
use serde_json::Value;

/// A request as it came.
#[derive(Clone, Debug)]
pub struct Request {
    /// `GET`, `POST`, …
    pub method: String,
    /// The path, with its query.
    pub path: String,
    /// The headers, with names in lower case.
    pub headers: Vec<(String, String)>,
    /// The body.
    pub body: Vec<u8>,
}

impl Request {
    /// The value of a header.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The body as JSON, or `null`.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    fn read(connection: &mut impl BufRead) -> Option<Self> {
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            connection.read_until(b'\n', &mut head).ok().filter(|count| *count > 0)?;
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head).ok()?;
        let headers = parsed.headers.iter();
        let mut request = Self {
            method: parsed.method?.to_owned(),
            path: parsed.path?.to_owned(),
            headers: headers
                .map(|one| (one.name.to_lowercase(), String::from_utf8_lossy(one.value).into()))
                .collect(),
            body: Vec::new(),
        };
        request.body = vec![0; request.header("content-length").map_or(Ok(0), str::parse).ok()?];
        connection.read_exact(&mut request.body).ok()?;
        Some(request)
    }
}

/// One request, and the means to answer it. A client that hangs up is no error.
pub struct Exchange {
    /// The request.
    pub request: Request,
    /// When its last byte came.
    pub arrived: Instant,
    connection: TcpStream,
    streaming: bool,
}

impl Exchange {
    /// Answers with a whole body.
    pub fn reply(&mut self, status: u16, headers: &[(&str, &str)], body: impl AsRef<[u8]>) {
        let length = body.as_ref().len().to_string();
        self.send(&[&head(status, headers, ("Content-Length", &length)), body.as_ref()].concat());
    }

    /// Answers with JSON.
    pub fn json(&mut self, status: u16, body: &Value) {
        self.reply(status, &[("Content-Type", "application/json")], body.to_string());
    }

    /// Answers with server-sent events. One that has a `type` is named after it.
    pub fn events(&mut self, events: &[Value]) {
        let frame = |event: &Value| match event["type"].as_str() {
            Some(name) => format!("event: {name}\ndata: {event}\n\n"),
            None => format!("data: {event}\n\n"),
        };
        self.begin("text/event-stream");
        self.chunk(events.iter().map(frame).collect::<String>());
    }

    /// Begins an answer that comes in chunks. It ends when the handler returns.
    pub fn begin(&mut self, content_type: &str) {
        self.streaming = true;
        self.send(&head(200, &[("Content-Type", content_type)], ("Transfer-Encoding", "chunked")));
    }

    /// Sends one chunk, and says whether the client is still there.
    pub fn chunk(&mut self, bytes: impl AsRef<[u8]>) -> bool {
        let bytes = bytes.as_ref();
        bytes.is_empty() || self.send(&[format!("{:x}\r\n", bytes.len()).as_bytes(), bytes, b"\r\n"].concat())
    }

    /// Says nothing more until the client hangs up.
    pub fn stall(&mut self) {
        let _ = self.connection.read_to_end(&mut Vec::new());
    }

    /// Breaks the connection.
    pub fn hang_up(&mut self) {
        let _ = self.connection.shutdown(Shutdown::Both);
    }

    fn send(&mut self, bytes: &[u8]) -> bool {
        self.connection.write_all(bytes).is_ok()
    }
}

fn head(status: u16, headers: &[(&str, &str)], last: (&str, &str)) -> Vec<u8> {
    let lines: String =
        headers.iter().chain([&last]).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    format!("HTTP/1.1 {status} Scripted\r\n{lines}\r\n").into_bytes()
}

/// A server on a port of 127.0.0.1. It stops when it is dropped.
pub struct Server {
    /// Its port.
    pub port: u16,
    shared: Arc<Shared>,
}

struct Shared {
    handler: Box<dyn Fn(&mut Exchange) + Send + Sync>,
    requests: Mutex<Vec<Request>>,
    stopped: AtomicBool,
}

impl Server {
    /// Starts a server on a free port.
    pub fn start(handler: impl Fn(&mut Exchange) + Send + Sync + 'static) -> Self {
        Self::start_on(0, handler)
    }

    /// Starts a server on a given port, which only an isolated test can count on.
    pub fn start_on(port: u16, handler: impl Fn(&mut Exchange) + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind(("127.0.0.1", port)).unwrap();
        let shared = Shared { handler: Box::new(handler), requests: Mutex::default(), stopped: false.into() };
        let server = Self { port: listener.local_addr().unwrap().port(), shared: Arc::new(shared) };
        let shared = server.shared.clone();
        thread::spawn(move || {
            for connection in
                listener.incoming().flatten().take_while(|_| !shared.stopped.load(Ordering::SeqCst))
            {
                let shared = shared.clone();
                thread::spawn(move || shared.serve(connection));
            }
        });
        server
    }

    /// A small web site: `/redirect?to=URL` redirects, and every other path has a page with the heading
    /// "Harbour", the sentence "The ferry leaves at nine." and a script that says `trackVisitor()`.
    pub fn site() -> Self {
        const PAGE: &str = "<!doctype html><title>Harbour</title><script>trackVisitor()</script>\
                            <h1>Harbour</h1><p>The ferry leaves at nine.</p>";
        Self::start(|http| match http.request.path.clone().strip_prefix("/redirect?to=") {
            Some(target) => http.reply(302, &[("Location", target)], ""),
            None => http.reply(200, &[("Content-Type", "text/html; charset=utf-8")], PAGE),
        })
    }

    /// The address of `path` on this server.
    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// Every request so far.
    pub fn requests(&self) -> Vec<Request> {
        self.shared.requests.lock().clone()
    }

    /// The path of every request so far.
    pub fn paths(&self) -> Vec<String> {
        self.shared.requests.lock().iter().map(|request| request.path.clone()).collect()
    }

    /// Forgets the requests so far.
    pub fn forget(&self) {
        self.shared.requests.lock().clear();
    }
}

impl Shared {
    fn serve(&self, connection: TcpStream) {
        let _ = connection.set_nodelay(true);
        let mut reader = BufReader::new(&connection);
        while let Some(request) = Request::read(&mut reader) {
            let arrived = Instant::now();
            self.requests.lock().push(request.clone());
            let mut exchange =
                Exchange { request, arrived, connection: connection.try_clone().unwrap(), streaming: false };
            (self.handler)(&mut exchange);
            if exchange.streaming {
                exchange.send(b"0\r\n\r\n");
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.stopped.store(true, Ordering::SeqCst);
        // Wakes the thread that waits for connections.
        let _ = TcpStream::connect(("127.0.0.1", self.port));
    }
}
