//! The yardstick: a Tauri window with nothing in it.

use tauri::http::Response;
use tauri::{WebviewUrl, WebviewWindowBuilder};

/// With this argument, the benchmark's own program is that window.
pub const FLAG: &str = "--empty-window";

const PAGE: &str = "<script>requestAnimationFrame(() => performance.mark('usable'))</script>";

/// Shows it until the process is ended.
pub fn show() {
    let page = || Response::builder().header("content-type", "text/html").body(PAGE.as_bytes()).unwrap();
    let builder = tauri::Builder::default().register_uri_scheme_protocol("empty", move |_, _| page());
    let program = builder.build(tauri::generate_context!()).unwrap();
    let address = WebviewUrl::CustomProtocol("empty://localhost".parse().unwrap());
    WebviewWindowBuilder::new(&program, "main", address).inner_size(1280.0, 800.0).build().unwrap();
    program.run(|_, _| {});
}
