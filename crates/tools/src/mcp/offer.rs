//! `find_tools`: with many tools, a request carries only the schemas that the model has asked for.

use std::cmp::Reverse;
use std::sync::Arc;

use catalogue::t;
use gate::{BadCall, Output, Proposal};
use parking_lot::Mutex;
use policy::Effect;
use serde::Deserialize;
use serde_json::json;
use servers::Listed;

use crate::tool::Tool;
use crate::{Context, Spec, Work};

/// Up to this size, all tools are in every request.
const ALL_AT_ONCE_BYTES: usize = 8_000;
/// Past this size, the tools that were loaded first leave the request.
const LOADED_BYTES: usize = 64_000;
/// Past this size, the servers are named with their number of tools only.
const NAMES_BYTES: usize = 4_000;
const MOST_FOUND: usize = 8;

/// The tools that one chat has loaded, in that order, which keeps a provider's cache of them valid.
#[derive(Default)]
pub(super) struct Offer(Mutex<Vec<Arc<Listed>>>);

impl Offer {
    /// The loaded ones among `all`, or `None` if there are so few that all are offered.
    pub fn loaded_of(&self, all: &[Arc<Listed>]) -> Option<Vec<Arc<Listed>>> {
        let current = |old: &Arc<Listed>| all.iter().find(|new| new.alias == old.alias).cloned();
        (size(all) > ALL_AT_ONCE_BYTES)
            .then(|| self.0.lock().iter().filter_map(current).filter(fits).collect())
    }

    pub fn load(&self, tools: &[Arc<Listed>]) {
        let mut loaded = self.0.lock();
        for tool in tools.iter().filter(|tool| fits(tool)) {
            if !loaded.iter().any(|known| known.alias == tool.alias) {
                loaded.push(tool.clone());
            }
        }
        while size(&loaded) > LOADED_BYTES {
            loaded.remove(0);
        }
    }

    fn has(&self, tool: &Listed) -> bool {
        self.0.lock().iter().any(|loaded| loaded.alias == tool.alias)
    }
}

fn size(tools: &[Arc<Listed>]) -> usize {
    tools.iter().map(|tool| tool.size).sum()
}

fn fits(tool: &Arc<Listed>) -> bool {
    tool.size <= LOADED_BYTES
}

pub(super) struct FindTools {
    pub all: Vec<Arc<Listed>>,
    pub offer: Arc<Offer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arguments {
    query: String,
}

impl Tool for FindTools {
    type Arguments = Arguments;

    fn spec(&self) -> Spec {
        let servers = || self.all.chunk_by(|one, next| one.server == next.server);
        let line = |tools: &[Arc<Listed>], what: String| format!("\n- {}: {what}", tools[0].server);
        let names =
            |tools: &[Arc<Listed>]| Vec::from_iter(tools.iter().map(|one| &*one.tool.name)).join(", ");
        let mut list: String = servers().map(|tools| line(tools, names(tools))).collect();
        if list.len() > NAMES_BYTES {
            list = servers().map(|tools| line(tools, format!("{} tools", tools.len()))).collect();
        }
        let description =
            format!("Load tools of these MCP servers, by names or keywords, to call them next:{list}");
        Spec::new("find_tools", &description, json!({ "query": { "type": "string" } }), &["query"])
    }

    async fn plan(&self, Arguments { query }: Arguments, _: &Context) -> Result<Proposal<Work>, BadCall> {
        let (found, offer) = (find(&self.all, &query), self.offer.clone());
        let work = Work::new(|_| async move {
            if found.is_empty() {
                return Output::done("No tool matches. Try other words.");
            }
            // The best match is loaded last, and so is the last to leave.
            offer.load(&Vec::from_iter(found.iter().rev().cloned()));
            let state = |tool: &Listed| if offer.has(tool) { "loaded" } else { "too large to load now" };
            Output::done(
                Vec::from_iter(found.iter().map(|tool| format!("{}: {}", tool.alias, state(tool))))
                    .join("\n"),
            )
        });
        Ok(Proposal::new(t!("mcp-find", query = query), vec![Effect::Look], Vec::new(), work))
    }
}

/// The tools that the query names, if it is nothing but names, and else those that its words fit best.
fn find(all: &[Arc<Listed>], query: &str) -> Vec<Arc<Listed>> {
    let query = query.to_lowercase();
    let words = Vec::from_iter(query.split([' ', ',', '\n']).filter(|word| !word.is_empty()).take(64));
    let is_called = |tool: &Listed, word: &str| {
        tool.alias.eq_ignore_ascii_case(word) || tool.tool.name.to_lowercase() == word
    };
    let only_names = words.iter().all(|word| all.iter().any(|tool| is_called(tool, word)));
    let score = |tool: &Listed| -> usize {
        let (name, description) = (tool.alias.to_lowercase(), tool.tool.description.to_lowercase());
        let of_word = |word: &&str| match is_called(tool, word) {
            true => 10,
            false if only_names => 0,
            false => 3 * usize::from(name.contains(word)) + usize::from(description.contains(word)),
        };
        words.iter().map(of_word).sum()
    };
    let mut scored =
        Vec::from_iter(all.iter().map(|tool| (score(tool), tool)).filter(|(score, _)| *score > 0));
    scored.sort_by_key(|(score, _)| Reverse(*score));
    scored.into_iter().take(MOST_FOUND).map(|(_, tool)| tool.clone()).collect()
}
