//! What is kept of a sign-in, and its use in later connections.

use std::sync::Arc;

use rmcp::transport::auth::OAuthClientConfig;
use rmcp::transport::{AuthError, AuthorizationManager, CredentialStore, StoredCredentials};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{Error, Remote, Vault};

const VERSION: u32 = 1;

/// The text in a [`Vault`], as JSON.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Record {
    version: u32,
    credentials: Option<StoredCredentials>,
    client_secret: Option<String>,
    /// What the server last asked for, so that the next sign-in requests it.
    pub(super) challenge: Option<String>,
}

impl Record {
    pub(super) fn issuer(&self) -> Option<&str> {
        self.credentials.as_ref()?.issuer.as_deref()
    }

    pub(super) fn scopes(&self) -> impl Iterator<Item = &String> {
        self.credentials.iter().flat_map(|credentials| &credentials.granted_scopes)
    }
}

/// The user's standing with one remote server.
#[derive(Clone)]
pub(crate) struct Account {
    url: Url,
    vault: Arc<dyn Vault>,
}

impl Account {
    pub(crate) fn of(remote: &Remote) -> Self {
        Self { url: remote.url.clone(), vault: remote.vault.clone() }
    }

    /// What adds the stored token to requests and renews it, if the user has signed in.
    pub(crate) async fn resume(&self) -> Result<Option<AuthorizationManager>, Error> {
        let Record { credentials: Some(credentials), client_secret, .. } = self.read()? else {
            return Ok(None);
        };
        let mut manager = self.manager().await?;
        manager.set_credential_store(self.clone());
        if !manager.initialize_from_store().await? {
            return Ok(None);
        }
        if let Some(secret) = client_secret {
            let client = OAuthClientConfig::new(credentials.client_id, self.url.as_str());
            manager.configure_client(client.with_client_secret(secret))?;
        }
        Ok(Some(manager))
    }

    /// Remembers what a server that wants a sign-in asked for.
    pub(crate) fn note(&self, error: Error) -> Error {
        let Error::NeedsSignIn { challenge: Some(challenge) } = &error else { return error };
        self.change(|record| record.challenge = Some(challenge.clone())).map_or_else(Error::from, |()| error)
    }

    pub(super) fn signed_in(
        &self,
        credentials: Option<StoredCredentials>,
        client_secret: Option<String>,
    ) -> Result<(), AuthError> {
        self.change(|record| *record = Record { credentials, client_secret, ..Record::default() })
    }

    /// A server on the internet cannot point the sign-in at this computer or the local network.
    pub(super) async fn manager(&self) -> Result<AuthorizationManager, AuthError> {
        net::lend_cryptography();
        let host = self.url.host_str().unwrap_or_default();
        let addresses = tokio::net::lookup_host((host, 0)).await;
        if addresses.is_ok_and(|mut addresses| addresses.all(|address| policy::is_local(address.ip()))) {
            AuthorizationManager::new_allowing_private_addresses(self.url.clone()).await
        } else {
            AuthorizationManager::new(self.url.clone()).await
        }
    }

    /// A record that this version cannot read only costs a new sign-in.
    pub(super) fn read(&self) -> Result<Record, AuthError> {
        let text = self.vault.load().map_err(AuthError::CredentialStoreError)?;
        let record = text.and_then(|text| serde_json::from_str::<Record>(&text).ok());
        Ok(record.filter(|record| record.version == VERSION).unwrap_or_default())
    }

    fn change(&self, change: impl FnOnce(&mut Record)) -> Result<(), AuthError> {
        let mut record = self.read()?;
        change(&mut record);
        record.version = VERSION;
        let text = serde_json::to_string(&record).map_err(|error| error.to_string());
        text.and_then(|text| self.vault.save(&text)).map_err(AuthError::CredentialStoreError)
    }
}

#[async_trait::async_trait]
impl CredentialStore for Account {
    async fn load(&self) -> Result<Option<StoredCredentials>, AuthError> {
        Ok(self.read()?.credentials)
    }

    async fn save(&self, credentials: StoredCredentials) -> Result<(), AuthError> {
        self.change(|record| record.credentials = Some(credentials))
    }

    async fn clear(&self) -> Result<(), AuthError> {
        // The issuer stays on record: a client that the user registered is bound to it.
        self.change(|record| {
            record.client_secret = None;
            if let Some(credentials) = &mut record.credentials {
                credentials.token_response = None;
            }
        })
    }
}
