//! Skills: instructions that the model loads when it needs them.
//!
//! Until then it knows only each enabled skill's name and description, from `load_skill`'s own.

mod format;
mod found;

use std::sync::Arc;

use catalogue::t;
pub(crate) use format::split as split_header;
pub use found::Skill;
use futures::future::BoxFuture;
use gate::{BadCall, Output, Proposal};
use policy::Effect;
use serde::Deserialize;
use serde_json::json;

use crate::tool::{AnyTool, Kit, Tool};
use crate::{Context, Spec, Work};

/// `load_skill`, if a usable skill is enabled.
pub(crate) struct Skills;

struct LoadSkill {
    /// A line for each skill.
    list: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    name: String,
}

impl Kit for Skills {
    fn tools<'a>(
        &'a self,
        Context { folder, gate, .. }: &'a Context,
    ) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        Box::pin(async move {
            let Ok(rules) = gate.rules() else { return Vec::new() };
            let line = |skill: Skill| {
                let description = skill.description(folder, &rules).ok()?;
                Some(format!("\n- {}: {}", skill.name, gate.blank(&description)))
            };
            let list: String = Skill::enabled(&rules).filter_map(line).collect();
            Vec::from_iter((!list.is_empty()).then(|| Arc::new(LoadSkill { list }) as _))
        })
    }
}

impl Tool for LoadSkill {
    type Arguments = Arguments;

    fn spec(&self) -> Spec {
        let description =
            format!("Load a skill's instructions before a task that it fits. The skills:{}", self.list);
        Spec::new("load_skill", &description, json!({ "name": { "type": "string" } }), &["name"])
    }

    async fn plan(
        &self,
        Arguments { name }: Arguments,
        context: &Context,
    ) -> Result<Proposal<Work>, BadCall> {
        let unknown = || BadCall(format!("There is no such skill. The skills:{}", self.list));
        let rules = context.gate.rules().map_err(|_| unknown())?;
        let skill = Skill::enabled(&rules).find(|skill| skill.name == name).ok_or_else(unknown)?;
        let (file, instructions) = skill.read(&context.folder, &rules).map_err(|_| unknown())?;
        let place = skill.path.display();
        let text = format!("[This skill's files are in {place}, read-only.]\n{}", instructions.body);
        let effects = vec![Effect::Read(policy::Target::file(file.path()))];
        let work = Work::new(|_| async { Output::done(text) });
        Ok(Proposal::new(t!("skill-load", name = name), effects, Vec::new(), work))
    }
}
