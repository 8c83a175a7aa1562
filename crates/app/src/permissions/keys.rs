//! Keys go in, and only their names come out.

use catalogue::t;
use profile::Keys;
use protocol::Problem;
use protocol::models::Provider;
use protocol::permissions::{KeyList, ListKeys, MoveKey, RemoveKey, SetKey};
use url::Url;

use crate::models::connect;
use crate::{App, Serve};

impl Serve<ListKeys> for App {
    async fn serve(&self, _: ListKeys) -> Result<KeyList, Problem> {
        self.profile().keys().list()
    }
}

impl Serve<SetKey> for App {
    async fn serve(&self, SetKey { name, address, key }: SetKey) -> Result<(), Problem> {
        if !Keys::names().any(|known| known == name) {
            return Err(
                t!("key-bad-name", name = name, names = Vec::from_iter(Keys::names()).join(", ")).into()
            );
        }
        let address = match address {
            Some(address) => connect::address(&address)?,
            None => self.address_in_use(&name)?.ok_or_else(|| t!("key-needs-address", name = &name))?,
        };
        self.profile().keys().set(&name, &address, &key)
    }
}

impl Serve<MoveKey> for App {
    async fn serve(&self, MoveKey { name, address }: MoveKey) -> Result<(), Problem> {
        self.profile().keys().move_to(&name, &connect::address(&address)?, self.shared.options.asker).await
    }
}

impl Serve<RemoveKey> for App {
    async fn serve(&self, RemoveKey { name }: RemoveKey) -> Result<(), Problem> {
        self.profile().keys().remove(&name)
    }
}

impl App {
    /// Where the provider or search service of this name is set up, or else where it usually is.
    fn address_in_use(&self, name: &str) -> Result<Option<Url>, Problem> {
        Ok(match Provider::ALL.into_iter().find(|provider| provider.name() == name) {
            Some(provider) => self.settings()?.base_url(provider),
            None => self.search_address_of(name)?,
        })
    }
}
