//! Setting up and removing model servers. A new one never takes the place of another unasked.

use catalogue::t;
use policy::{Loosening, Replaced};
use profile::settings::Settings;
use profile::{Address, Lookup};
use protocol::Problem;
use protocol::models::{ChooseModel, ModelName, Preset, Provider, RemoveProvider, ServerName};
use url::Url;

use super::connect::{self, is_same};
use crate::{App, Serve};

impl Serve<ChooseModel> for App {
    async fn serve(&self, ChooseModel { model, address, replace }: ChooseModel) -> Result<String, Problem> {
        let (mut model, settings): (ModelName, _) = (model.parse()?, self.settings()?);
        let url = address.as_deref().map(connect::address).transpose()?;
        match &url {
            Some(url) => {
                model.server = self.server_meant(model.server.clone(), url, &settings)?;
                self.prepare_move(&model.server, url, replace == Some(true), &settings).await?;
            }
            None if settings.base_url(model.server.clone()).is_some() => {}
            None => return Err(connect::no_address(&model.server)),
        }
        self.change_settings(|settings| {
            let now = settings.base_url(model.server.clone());
            if let Some(url) = url.filter(|url| !now.is_some_and(|now| is_same(&now, url))) {
                settings.providers.entry(model.server.clone()).or_default().base_url = Some(url);
            }
            settings.model = Some(model.clone());
        })?;
        Ok(model.to_string())
    }
}

impl Serve<RemoveProvider> for App {
    async fn serve(&self, RemoveProvider { provider }: RemoveProvider) -> Result<(), Problem> {
        let (server, keys): (ServerName, _) = (provider.parse()?, self.profile().keys());
        let has_key = keys.list()?.keys.iter().any(|key| key.name == provider);
        if !has_key && !self.settings()?.providers.contains_key(&server) {
            return Err(t!("model-server-not-set-up", name = provider).into());
        }
        self.change_settings(|settings| {
            settings.providers.remove(&server);
            settings.model.take_if(|model| model.server == server);
        })?;
        if has_key { keys.remove(&provider) } else { Ok(()) }
    }
}

impl App {
    /// The server that `name` stands for at `url`. Every name is taken as it is, but for `compat`, which forms
    /// and scripts give to any compatible server: once it is taken, a server at another address gets its own.
    pub(crate) fn server_meant(
        &self,
        name: ServerName,
        url: &Url,
        settings: &Settings,
    ) -> Result<ServerName, Problem> {
        if name != Provider::Compat.into() {
            return Ok(name);
        }
        // A key is often given with the host alone.
        let is_there = |own: &Url| is_same(own, url) || url.path() == "/" && own.origin() == url.origin();
        let mut set_up = [&name].into_iter().chain(settings.providers.keys());
        if let Some(known) = set_up
            .find(|known| known.api() == Provider::Compat && settings.own_url(known).is_some_and(is_there))
        {
            return Ok(known.clone());
        }
        // A name is free for this server if it has neither an address nor a key for another.
        let (keys, origin) = (self.profile().keys().list()?.keys, url.origin().ascii_serialization());
        let is_free = |candidate: &ServerName| {
            candidate.api() == Provider::Compat
                && settings.own_url(candidate).is_none()
                && candidate.preset().and_then(Preset::url).is_none_or(|usual| usual.origin() == url.origin())
                && keys.iter().all(|key| key.name != candidate.as_str() || key.address == origin)
        };
        let candidates = [name.clone()].into_iter().chain(Preset::at(url).map(Preset::server));
        Ok(candidates.chain(ServerName::proposals(url)).find(is_free).unwrap_or(name.clone()))
    }

    /// Sees to it that a server's present address is not given up unasked, and that nothing meant for that address
    /// goes to `url` unasked.
    async fn prepare_move(
        &self,
        server: &ServerName,
        url: &Url,
        is_agreed: bool,
        settings: &Settings,
    ) -> Result<(), Problem> {
        let (name, asker) = (server.as_str(), self.shared.options.asker);
        let moves = settings.base_url(server.clone()).is_some_and(|old| old.origin() != url.origin());
        if moves && settings.providers.get(server).is_some_and(|own| !own.headers.is_empty()) {
            let file = self.profile().settings().path().display().to_string();
            return Err(t!("model-headers-bound", provider = name, file = file).into());
        }
        if let Some(old) = settings.own_url(server).filter(|old| !is_agreed && !is_same(old, url)) {
            let replaced =
                Replaced::Address { name: name.to_owned(), old: old.to_string(), new: url.to_string() };
            let confirmed = asker.confirm(vec![Loosening::Replace(replaced)]).await;
            confirmed.map_err(|cause| t!("replace-unconfirmed", name = name, cause = cause.message))?;
        }
        let asked =
            if connect::is_usual(server, url) { Address::Vouched(url) } else { Address::Configured(url) };
        let (keys, needed) = (self.profile().keys(), connect::needs_key(server));
        let is_elsewhere = matches!(keys.for_address(name, asked)?, Lookup::Elsewhere(_));
        if is_elsewhere && (needed || !net::is_loopback(url)) {
            let moved = keys.move_to(name, url, asker).await;
            // A server of the user's own may well do without the key.
            return if needed { moved } else { Ok(()) };
        }
        Ok(())
    }
}
