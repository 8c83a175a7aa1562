//! What each block on a path matches, so that a misspelt one does not pass for protection.

use std::path::{MAIN_SEPARATOR, PathBuf};

use policy::{Pattern, Rule, RuleKind, Subject};
use protocol::permissions::{BlockMatches, MatchBlocks};
use protocol::{Problem, visible_line};

use crate::{App, OpenFolder, Serve};

const EXAMPLES: usize = 3;

impl Serve<MatchBlocks> for App {
    async fn serve(&self, _: MatchBlocks) -> Result<Vec<BlockMatches>, Problem> {
        let open = self.open()?.clone();
        let is_about_folder = |block: &&Rule| {
            let Some(Subject::Path(pattern)) = &block.subject else { return false };
            let leaves = Pattern::new(pattern).is_rooted() || pattern.starts_with("..");
            !leaves && block.folder.as_ref().is_none_or(|own| own == open.folder.path())
        };
        let blocks = Vec::from_iter(
            self.profile().permissions().current().blocks.iter().filter(is_about_folder).cloned(),
        );
        if blocks.is_empty() {
            return Ok(Vec::new());
        }
        tokio::task::spawn_blocking(move || matches(&open, &blocks))
            .await
            .map_err(|error| error.to_string())?
    }
}

fn matches(open: &OpenFolder, blocks: &[Rule]) -> Result<Vec<BlockMatches>, Problem> {
    let (rules, folder) = (open.rules()?, open.folder.path());
    open.index.refresh().map_err(|error| error.to_string())?;
    let none = |block: &Rule| BlockMatches { id: block.id(RuleKind::Block), count: 0, examples: Vec::new() };
    let mut all = Vec::from_iter(blocks.iter().map(none));
    let mut matched = vec![std::collections::HashSet::<PathBuf>::new(); blocks.len()];
    open.index.visit(|path, is_dir| {
        for block in rules.blocks_on_path(&folder.join(path), is_dir) {
            let Some(index) = blocks.iter().position(|own| own == block) else { continue };
            if path.ancestors().any(|above| matched[index].contains(above)) {
                continue;
            }
            matched[index].insert(path.to_owned());
            all[index].count += 1;
            if all[index].examples.len() < EXAMPLES {
                let name =
                    path.to_string_lossy().replace(MAIN_SEPARATOR, "/") + if is_dir { "/" } else { "" };
                all[index].examples.push(visible_line(&name).into_owned());
            }
        }
    });
    Ok(all)
}
