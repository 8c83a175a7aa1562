//! `snotra block` and `snotra allow`.

use catalogue::t;
use policy::RuleKind;
use protocol::permissions::{AddRule, ListRules, ListedRule, RemoveRule, RevokeChatGrant, ShowPermissions};
use protocol::words;

use crate::command_line::tasks::Rules;
use crate::draw::{ACCENT, Line, PLAIN, QUIET, paragraph};
use crate::failure::Result;
use crate::session::Session;

pub async fn perform(session: &mut Session, kind: RuleKind, action: Rules) -> Result {
    match action {
        Rules::Add { everywhere, class, tool, path, command, host } => {
            let added =
                session.request(AddRule { kind, everywhere, class, tool, path, command, host }).await?;
            let rule = words::rule_and_folder(&added.rule);
            session.remark(&match kind {
                RuleKind::Block => t!("cli-blocked", rule = rule),
                RuleKind::Grant => t!("cli-allowed", rule = rule),
            })?;
            added.note.iter().try_for_each(|note| session.remark(note))?;
            // Only the id, so that a script can keep it.
            session.show(&added, |_| vec![Line::new(ACCENT, &added.id)])
        }
        Rules::List { all } => {
            let all = all || session.app.folder().is_none();
            let rules = session.request(ListRules { kind, all }).await?;
            let empty = if kind == RuleKind::Block { t!("cli-no-blocks") } else { t!("cli-no-grants") };
            session.show_list(&rules, &empty, |listed| {
                let text = if all {
                    Line::plain(&words::rule_and_folder(&listed.rule))
                } else {
                    in_this_folder(listed)
                };
                vec![Line::new(ACCENT, &listed.id), text]
            })
        }
        Rules::Remove { id } => {
            let removed = match chat_grant(session, kind, &id).await? {
                Some((chat, grant)) => session.request(RevokeChatGrant { chat, id }).await.map(|()| grant)?,
                None => session.request(RemoveRule { kind, id }).await?,
            };
            session.show(&removed, |width| {
                paragraph(PLAIN, &t!("cli-rule-removed", rule = &removed.text), width)
            })
        }
    }
}

/// A rule that holds in the open folder, with a word if it holds in all others too.
pub fn in_this_folder(listed: &ListedRule) -> Line {
    let text = match listed.rule.folder {
        Some(_) => listed.text.clone(),
        None => t!("rule-everywhere", rule = &listed.text),
    };
    listed.note.iter().fold(Line::plain(&text), |line, note| line.and(QUIET, " · ").and(QUIET, note))
}

/// The chat and its grant with this id, when the command comes from a chat that has one.
async fn chat_grant(session: &mut Session, kind: RuleKind, id: &str) -> Result<Option<(String, ListedRule)>> {
    let Some(chat) = session.chat.clone().filter(|_| kind == RuleKind::Grant) else { return Ok(None) };
    let grants = session.request(ShowPermissions { chat: Some(chat.clone()) }).await?.chat_grants;
    Ok(grants.into_iter().find(|grant| grant.id == id).map(|grant| (chat, grant)))
}
