//! Keys go in, and only their names come out.

use catalogue::t;
use profile::Keys;
use protocol::Problem;
use protocol::models::ServerName;
use protocol::permissions::{KeyList, ListKeys, MoveKey, RemoveKey, SetKey};

use crate::models::connect;
use crate::{App, Serve};

impl Serve<ListKeys> for App {
    async fn serve(&self, _: ListKeys) -> Result<KeyList, Problem> {
        self.profile().keys().list()
    }
}

impl Serve<SetKey> for App {
    async fn serve(&self, SetKey { name, address, key, replace }: SetKey) -> Result<String, Problem> {
        let (server, settings): (ServerName, _) = (name.parse()?, self.settings()?);
        let address = match address {
            Some(address) => Some(connect::address(&address)?),
            None => self.search_address_of(&name)?.or_else(|| settings.base_url(server.clone())),
        };
        let Some(address) = address else {
            let names = Vec::from_iter(Keys::names());
            return Err(match names.contains(&name.as_str()) {
                true => t!("key-needs-address", name = name).into(),
                false => t!("key-bad-name", name = name, names = names.join(", ")).into(),
            });
        };
        let server = self.server_meant(server, &address, &settings)?;
        let asker = (replace != Some(true)).then_some(self.shared.options.asker);
        self.profile().keys().set(server.as_str(), &address, &key, asker).await?;
        Ok(server.into())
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
