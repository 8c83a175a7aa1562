//! Signing in to a remote server with OAuth: the user agrees in the browser, Snotra gets a token.

mod account;
mod callback;

use std::time::Duration;

use rmcp::transport::auth::OAuthClientConfig;
use rmcp::transport::{AuthorizationRequest, AuthorizationSession, CredentialStore, InMemoryCredentialStore};
use url::Url;

pub(crate) use self::account::Account;
use self::callback::Callback;
use crate::{Error, RegisteredClient, Remote};

/// How long the user has for the pages in the browser.
const TIME_TO_AGREE: Duration = Duration::from_secs(10 * 60);

impl From<OAuthClientConfig> for RegisteredClient {
    fn from(config: OAuthClientConfig) -> Self {
        Self { id: config.client_id, secret: config.client_secret }
    }
}

/// A sign-in that waits for the user to open [`SignIn::page`].
pub struct SignIn {
    account: Account,
    client: RegisteredClient,
    session: AuthorizationSession,
    granted: InMemoryCredentialStore,
    callback: Callback,
    page: Url,
}

impl SignIn {
    /// Finds the server's authorization server and registers with it.
    pub async fn begin(remote: &Remote) -> Result<Self, Error> {
        let account = Account::of(remote);
        let earlier = account.read()?;
        let mut manager = account.manager().await?;
        // Earlier tokens stay in force until the new ones are there.
        let granted = InMemoryCredentialStore::new();
        manager.set_credential_store(granted.clone());
        if let (Some(_), Some(issuer)) = (&remote.client, earlier.issuer()) {
            // The user's client belongs to one authorization server, whichever the server names now.
            manager.set_expected_issuer(issuer)?;
        }
        let found = manager.resolve_metadata_from_challenge(earlier.challenge.as_deref()).await?;
        manager.set_metadata(found.metadata);

        let mut scopes = manager.select_initial_scopes(&[]).await;
        let kept: Vec<_> = earlier.scopes().filter(|scope| !scopes.contains(scope)).cloned().collect();
        scopes.extend(kept);

        let callback = Callback::listen(remote.callback_port).await?;
        let client = match &remote.client {
            Some(client) => client.clone(),
            None => {
                let scopes: Vec<_> = scopes.iter().map(String::as_str).collect();
                manager.register_client("Snotra", &callback.address, &scopes).await?.into()
            }
        };
        let mut request = AuthorizationRequest::new(&callback.address)
            .with_scopes(scopes)
            .with_preregistered_client(&client.id);
        request.client_secret = client.secret.clone();
        let session = AuthorizationSession::new(manager, request).await.map_err(|(_, error)| error)?;

        // The page is handed to the system, which would open a file or a program just as well.
        let page = Url::parse(session.get_authorization_url())
            .ok()
            .filter(|page| page.scheme() == "https" || page.scheme() == "http" && net::is_loopback(page))
            .ok_or_else(|| Error::SignIn("the sign-in page is not an https address".into()))?;
        Ok(Self { account, client, session, granted, callback, page })
    }

    /// The page on which the user agrees.
    pub fn page(&self) -> &Url {
        &self.page
    }

    /// Waits for the browser to come back, then gets the tokens and stores them.
    pub async fn finish(self) -> Result<(), Error> {
        let visit = tokio::time::timeout(TIME_TO_AGREE, self.callback.visit_from(&self.page))
            .await
            .map_err(|_| Error::SignIn("the browser did not come back in time".into()))??;
        let outcome = self.redeem(&visit.url).await;
        visit.answer(outcome.is_ok()).await;
        outcome
    }

    async fn redeem(&self, url: &Url) -> Result<(), Error> {
        if let Some((_, refusal)) = url.query_pairs().find(|(name, _)| name == "error") {
            return Err(Error::SignIn(refusal.into_owned()));
        }
        self.session.handle_callback_url(url.as_str()).await?;
        let credentials = self.granted.load().await?;
        Ok(self.account.signed_in(credentials, self.client.secret.clone())?)
    }
}
