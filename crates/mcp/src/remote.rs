//! What is known of a remote server before it is reached.

use std::sync::Arc;

use url::Url;

/// Where a remote server is, and what proves the user to it.
pub struct Remote {
    /// Its endpoint. Redirects are not followed.
    pub url: Url,
    /// Sent with every request to it, and nowhere else.
    pub headers: Vec<(String, String)>,
    /// For an authorization server that does not register clients by itself.
    pub client: Option<RegisteredClient>,
    /// The port that the browser returns to after a sign-in, if not any that is free.
    pub callback_port: Option<u16>,
    /// Keeps the tokens for this address.
    pub vault: Arc<dyn Vault>,
}

/// A client that the user has registered with the authorization server.
#[derive(Clone)]
pub struct RegisteredClient {
    /// Its `client_id`.
    pub id: String,
    /// Its `client_secret`, if it has one.
    pub secret: Option<String>,
}

/// Keeps one secret text for one server's address. An `Err` says why it could not.
pub trait Vault: Send + Sync {
    /// The text that was saved last.
    fn load(&self) -> Result<Option<String>, String>;
    /// Replaces the text.
    fn save(&self, text: &str) -> Result<(), String>;
}
