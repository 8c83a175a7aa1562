//! Choosing a model: at the first start, and for `/model`.

use app::App;
use catalogue::t;
use crossterm::event::KeyCode;
use protocol::Level;
use protocol::models::{ChooseModel, FindModels, ProviderInfo, PullModel, ShowSettings};
use protocol::permissions::SetKey;

use super::tour;
use crate::draw::{self, BOLD, Line, PLAIN, QUIET};
use crate::failure::{Failure, Result};
use crate::session::Session;
use crate::terminal::{Frame, Input, Item, Terminal};

/// Where a model may come from.
enum Source {
    Provider(ProviderInfo),
    OtherServer,
    Tour,
}

/// What a provider has on offer.
enum Offer {
    Listed(String),
    Download(String),
    Unlisted,
}

/// How a choice ended.
enum Chosen {
    Model(String),
    Tour,
    Nothing,
}

/// Sees to it that a model is set up, and says whether one is.
pub async fn first_start(session: &mut Session) -> Result<bool> {
    while session.app.request(ShowSettings {}).await?.model.is_none() {
        let mut terminal = Terminal::open()?;
        let width = terminal.screen.width();
        terminal.screen.print([Line::new(BOLD, &t!("setup-welcome"))]);
        terminal
            .screen
            .print(draw::paragraph(PLAIN, &t!("setup-intro"), width).into_iter().chain([Line::default()]));
        let chosen = choose(session, &mut terminal, true).await?;
        drop(terminal);
        match chosen {
            Chosen::Model(model) => session.remark(&(t!("cli-model-chosen", model = model) + "\n\n"))?,
            Chosen::Tour => Box::pin(tour::run()).await.and_then(|()| session.remark("\n"))?,
            Chosen::Nothing => return Ok(false),
        }
    }
    Ok(true)
}

/// Lets the user choose the model for new chats, and gives its name.
pub async fn choose_model(session: &mut Session, terminal: &mut Terminal) -> Result<Option<String>> {
    Ok(if let Chosen::Model(model) = choose(session, terminal, false).await? { Some(model) } else { None })
}

/// Asks for a source and then a model. Cancelling the second question, or a problem, leads back to the first.
async fn choose(session: &mut Session, terminal: &mut Terminal, with_tour: bool) -> Result<Chosen> {
    loop {
        let Some(providers) = find(&session.app, terminal).await? else { return Ok(Chosen::Nothing) };
        let usable =
            providers.iter().filter(|found| !found.models.is_empty() || found.suggestion.is_some()).count();
        let mut items =
            Vec::from_iter(providers.into_iter().map(|found| (describe(&found), Source::Provider(found))));
        // Behind all the services that still need a key, it would be out of sight.
        items.insert(
            usable,
            (Item::new(t!("setup-other-server"), t!("setup-other-server-detail")), Source::OtherServer),
        );
        if with_tour {
            items.insert(usable, (Item::new(t!("setup-tour"), t!("setup-tour-detail")), Source::Tour));
        }
        let request = match terminal.pick(&t!("setup-source"), items, 0).await? {
            None => return Ok(Chosen::Nothing),
            Some(Source::Tour) => return Ok(Chosen::Tour),
            Some(Source::Provider(found)) => from_provider(session, terminal, found).await,
            Some(Source::OtherServer) => from_other_server(&session.app, terminal).await,
        };
        let stored = match request {
            Ok(None) => continue,
            Ok(Some(request)) => terminal.aside(session.app.request(request)).await?.map_err(Failure::from),
            Err(failure) => Err(failure),
        };
        match stored {
            Err(Failure::Problem(problem)) => {
                terminal.screen.print(
                    draw::problem(&problem.message, terminal.screen.width())
                        .into_iter()
                        .chain([Line::default()]),
                );
            }
            other => return other.map(Chosen::Model),
        }
    }
}

async fn find(app: &App, terminal: &mut Terminal) -> Result<Option<Vec<ProviderInfo>>> {
    let mut frame = Frame::default();
    frame.push(Line::new(QUIET, &t!("setup-looking")));
    terminal.screen.draw(frame)?;
    tokio::select! {
        providers = app.request(FindModels {}) => Ok(Some(providers?)),
        cancelled = cancelled(terminal) => cancelled.map(|()| None),
    }
}

fn describe(found: &ProviderInfo) -> Item {
    let detail = if found.needs_key {
        t!("setup-needs-key")
    } else if found.problem.is_some() {
        t!("setup-no-answer")
    } else if found.local {
        t!("setup-local-models", count = found.models.len())
    } else {
        t!("setup-models", count = found.models.len())
    };
    Item::new(&found.label, detail)
}

async fn from_provider(
    session: &mut Session,
    terminal: &mut Terminal,
    mut found: ProviderInfo,
) -> Result<Option<ChooseModel>> {
    // A key that the provider does not take can be replaced here.
    if found.needs_key || (found.problem.is_some() && !found.local) {
        terminal.screen.print(
            found
                .problem
                .iter()
                .flat_map(|problem| draw::notice(Level::Warning, problem, terminal.screen.width()))
                .collect::<Vec<_>>(),
        );
        let question =
            if found.needs_key { t!("cli-key-prompt", name = &found.label) } else { t!("setup-other-key") };
        let Some(key) = terminal.ask_secret(&question).await? else { return Ok(None) };
        if found.needs_key || !key.is_empty() {
            store_key(&session.app, terminal, &found.provider, &found.address, key).await?;
            let Some(providers) = find(&session.app, terminal).await? else { return Ok(None) };
            found = providers.into_iter().find(|again| again.address == found.address).unwrap_or(found);
            found.problem.clone().map_or(Ok(()), Err)?;
        }
    } else if let Some(problem) = found.problem {
        return Err(problem.into());
    }
    let download = |name: &String| {
        (
            Item::new(t!("setup-download", name = name), t!("setup-download-detail")),
            Offer::Download(name.clone()),
        )
    };
    let mut items = Vec::from_iter(found.suggestion.iter().map(download));
    items.extend(found.models.iter().map(|name| (Item::new(name, ""), Offer::Listed(name.clone()))));
    items.push((Item::new(t!("setup-unlisted"), ""), Offer::Unlisted));
    let name = match terminal.pick(&t!("setup-model", provider = &found.label), items, 0).await? {
        None => None,
        Some(Offer::Listed(name)) => Some(name),
        Some(Offer::Download(name)) => pull(session, terminal, &name).await?.then_some(name),
        Some(Offer::Unlisted) => terminal.ask(&t!("setup-model-name"), "").await?,
    };
    Ok(name.map(|name| ChooseModel {
        model: format!("{}/{name}", found.provider),
        address: Some(found.address),
        replace: None,
    }))
}

async fn from_other_server(app: &App, terminal: &mut Terminal) -> Result<Option<ChooseModel>> {
    let Some(address) = terminal.ask(&t!("setup-address"), "https://example.com/v1").await? else {
        return Ok(None);
    };
    let Some(name) = terminal.ask(&t!("setup-model-name"), "").await? else { return Ok(None) };
    let Some(key) = terminal.ask_secret(&t!("setup-optional-key")).await? else { return Ok(None) };
    if !key.is_empty() {
        store_key(app, terminal, "compat", &address, key).await?;
    }
    Ok(Some(ChooseModel { model: format!("compat/{name}"), address: Some(address), replace: None }))
}

async fn store_key(app: &App, terminal: &mut Terminal, name: &str, address: &str, key: String) -> Result {
    let request = SetKey { name: name.to_owned(), address: Some(address.to_owned()), key, replace: None };
    terminal.aside(app.request(request)).await??;
    Ok(())
}

/// Downloads a model with a progress bar, and says whether the user let it finish.
async fn pull(session: &mut Session, terminal: &mut Terminal, name: &str) -> Result<bool> {
    terminal.screen.print([Line::new(QUIET, &t!("setup-download-keys"))]);
    terminal.screen.draw(Frame::default())?;
    tokio::select! {
        pulled = session.request(PullModel { name: name.to_owned() }) => pulled.map(|()| true),
        cancelled = cancelled(terminal) => cancelled.map(|()| false),
    }
}

async fn cancelled(terminal: &mut Terminal) -> Result {
    while !matches!(terminal.input().await?, Input::Key(KeyCode::Esc) | Input::Ctrl('c')) {}
    Ok(())
}
