//! `snotra key`. A key is never an argument, which the shell's history and other programs would see.

use std::path::Path;

use catalogue::t;
use protocol::permissions::{ListKeys, MoveKey, RemoveKey, SetKey};

use crate::command_line::tasks::Key;
use crate::draw::{Line, QUIET};
use crate::failure::Result;
use crate::output::print_json;
use crate::prompt;
use crate::session::Session;
use crate::terminal::is_attended;

pub async fn perform(session: &mut Session, action: Option<Key>) -> Result {
    match action.unwrap_or(Key::List) {
        Key::Set { name, url, yes } => {
            let key = match is_attended() {
                true => prompt::secret(&t!("cli-key-prompt", name = &name)).await?,
                false => prompt::text_of(Path::new("-")).await?,
            };
            let name = session.request(SetKey { name, address: url, key, replace: Some(yes) }).await?;
            session.done(&t!("cli-key-stored", name = name))
        }
        Key::List => {
            let list = session.request(ListKeys {}).await?;
            if session.json {
                return print_json(&list);
            }
            session.show_list(&list.keys, &t!("cli-no-keys"), |key| {
                let place = match (key.from_environment, list.in_keyring) {
                    (true, _) => t!("cli-key-in-environment"),
                    (false, true) => t!("cli-key-in-keyring"),
                    (false, false) => t!("cli-key-in-file"),
                };
                vec![Line::plain(&key.name), Line::plain(&key.address), Line::new(QUIET, &place)]
            })
        }
        Key::Move { name, url } => {
            session.request(MoveKey { name: name.clone(), address: url.clone() }).await?;
            session.done(&t!("cli-key-moved", name = name, address = url))
        }
        Key::Remove { name } => {
            session.request(RemoveKey { name: name.clone() }).await?;
            session.done(&t!("cli-key-removed", name = name))
        }
    }
}
