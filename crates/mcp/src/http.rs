//! A server at an address, reached over streamable HTTP.

use std::collections::HashMap;

use reqwest::header::{HeaderName, HeaderValue};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig as Config;
use rmcp::transport::{AuthClient, StreamableHttpClientTransport as Transport};

use crate::client::{Greeting, greet_twice};
use crate::connection::{FarEnd, Watch};
use crate::limits::Meter;
use crate::oauth::Account;
use crate::{Connection, Error, Patience, Remote};

impl Remote {
    fn config(&self) -> Result<Config, Error> {
        let mut headers = HashMap::new();
        for (name, value) in &self.headers {
            let (Ok(header), Ok(mut value)) = (HeaderName::try_from(name), HeaderValue::try_from(value))
            else {
                return Err(Error::Unreachable(format!(
                    "the header {name} holds characters that HTTP forbids"
                )));
            };
            value.set_sensitive(true);
            headers.insert(header, value);
        }
        Ok(Config::with_uri(self.url.as_str()).custom_headers(headers))
    }
}

impl Connection {
    /// Connects to a remote server, with the tokens of an earlier [`SignIn`](crate::SignIn) if any.
    pub async fn remote(remote: &Remote, patience: &Patience) -> Result<Self, Error> {
        greet_twice(|greeting| Self::greet_remote(remote, greeting, patience)).await
    }

    async fn greet_remote(remote: &Remote, greeting: Greeting, patience: &Patience) -> Result<Self, Error> {
        let config = remote.config()?;
        let http =
            net::builder_for(&remote.url).build().map_err(|error| Error::Unreachable(net::cause(&error)))?;
        let account = Account::of(remote);
        let signed_in = account.resume().await?;
        let watch =
            Watch { far_end: FarEnd::Account(account), patience: patience.clone(), meter: Meter::default() };
        match signed_in {
            Some(tokens) => {
                let transport = Transport::with_client(AuthClient::new(http, tokens), config);
                Self::open(transport, greeting, watch).await
            }
            None => Self::open(Transport::with_client(http, config), greeting, watch).await,
        }
    }
}
