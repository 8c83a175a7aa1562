//! Settings, addresses and where a key goes.

use testkit::*;

use super::{error, set};
use crate::world;

#[test]
fn what_is_missing_or_wrong_gets_one_clear_message() {
    let w = world();
    let closed = Server::site().url("/v1");
    let cases: [(&[&str], &str); 6] = [
        (&[], "No model is set up"),
        (&["--model", "gpt-5"], "PROVIDER/NAME"),
        (&["--model", "compat/m"], "needs an address"),
        (&["--model", "anthropic/m"], "no key for anthropic"),
        (&["--model", "compat/m", "--base-url", "localhost:8080"], "begins with http://"),
        (&["--model", "compat/m", "--base-url", &closed], "Cannot reach the model server at 127.0.0.1:"),
    ];
    for (arguments, expected) in cases {
        let message = w.snotra(&[&["run"], arguments, &["Hello"]].concat()).failed();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_misspelt_setting_is_named_and_nothing_is_sent() {
    let w = world();
    set(&w, "step_limt = 3");
    let turn = w.turn([]).try_play();
    assert!(error(&turn).contains("step_limt") && turn.requests.is_empty());
}

#[test]
fn the_settings_name_model_address_and_headers_but_cannot_redirect_a_key() {
    let (w, other) = (world(), Model::start());
    let url = w.model.base_url();
    set(
        &w,
        &format!(
            "model = 'compat/own'\n[providers.compat]\nbase_url = '{url}'\nheaders = {{ X-Team = 'blue' }}"
        ),
    );
    assert_eq!(w.snotra(&["run", "Hello"]).ok().trim(), "Done.");
    let request = w.model.server.requests().pop().unwrap();
    assert_eq!((request.header("x-team"), request.header("authorization")), (Some("blue"), None));
    assert_eq!(request.json()["model"], "own");

    w.snotra(&["run", "--base-url", &other.base_url(), "Hello"]).ok();
    let request = other.server.requests().pop().unwrap();
    assert_eq!(
        (request.header("x-team"), request.header("authorization")),
        (None, Some(&*format!("Bearer {KEY}")))
    );
}

#[test]
fn a_providers_key_does_not_follow_an_address_in_the_settings() {
    let mut w = world();
    w.set_env("OPENAI_API_KEY", "sk-test-3f9a1c5e7b2d4f6a8c0e");
    set(&w, &format!("model = 'openai/m'\n[providers.openai]\nbase_url = '{}'", w.model.base_url()));
    w.snotra(&["run", "Hello"]).failed();
    assert!(w.model.server.requests().is_empty());
}

#[test]
fn a_model_on_this_computer_is_reached_without_the_proxy() {
    let (mut w, proxy) = (world(), Server::site());
    w.set_env("HTTP_PROXY", proxy.url(""));
    w.turn([]).play();
    assert!(proxy.requests().is_empty());
}

/// Prints its port, and answers every request with an error that shows it was reached.
#[cfg(target_os = "linux")]
const TLS_SERVER: &str = "
import http.server, ssl
server = http.server.HTTPServer(('127.0.0.1', 0), http.server.BaseHTTPRequestHandler)
def refuse(self):
    self.rfile.read(int(self.headers['Content-Length']))
    self.send_error(400, 'Reached')
server.RequestHandlerClass.do_POST = refuse
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain('server.pem', 'server.key')
server.socket = context.wrap_socket(server.socket, server_side=True)
print(server.server_port, flush=True)
server.serve_forever()
";

#[cfg(target_os = "linux")]
#[test]
fn a_server_is_trusted_only_by_the_users_certificates_and_only_under_its_name() {
    use std::io::{BufRead, BufReader};
    let mut w = world();
    let issue = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1";
    w.sh(&format!(
        "for ca in own other; do {issue} -subj /CN=$ca -keyout $ca.key -out $ca.pem; done && \
         {issue} -subj /CN=server -keyout server.key -out server.pem -CA own.pem -CAkey own.key \
         -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1"
    ));
    let mut server = w.program("python3").args(["-c", TLS_SERVER]).spawn().unwrap();
    let port = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let errors =
        [("own.pem", "127.0.0.1"), ("other.pem", "127.0.0.1"), ("own.pem", "localhost")].map(|(ca, host)| {
            w.set_env("SSL_CERT_FILE", w.folder.join(ca));
            error(&w.turn([]).model("compat/m", &format!("https://{host}:{port}/v1")).try_play())
        });
    server.kill().unwrap();
    server.wait().unwrap();
    for (error, expected) in errors.iter().zip(["Reached", "UnknownIssuer", "not valid for name"]) {
        assert!(error.contains(expected), "{error}");
    }
}
