//! Finding and enabling skills.

use catalogue::t;
use protocol::external::{ListSkills, SetSkill, SkillInfo};
use protocol::{Problem, visible_line};
use tools::skills::Skill;

use crate::{App, Serve};

impl Serve<ListSkills> for App {
    async fn serve(&self, _: ListSkills) -> Result<Vec<SkillInfo>, Problem> {
        let open = self.open()?;
        let rules = open.rules()?;
        let all = Skill::all(&open.folder, &rules);
        let shown = |text: &str| visible_line(text).into_owned();
        let info = |(position, skill): (usize, &Skill)| {
            let enabled = skill.is_enabled(&rules);
            let description = match all[..position].iter().find(|earlier| earlier.name == skill.name) {
                Some(earlier) if !enabled => {
                    Err(t!("skill-shadowed", path = rules.places().show(&earlier.path)))
                }
                _ => skill.description(&open.folder, &rules),
            };
            SkillInfo {
                name: shown(&skill.name),
                description: description.as_deref().map(shown).unwrap_or_default(),
                path: shown(&rules.places().show(&skill.path)),
                problem: description.err().as_deref().map(shown),
                enabled,
            }
        };
        Ok(all.iter().enumerate().map(info).collect())
    }
}

impl Serve<SetSkill> for App {
    async fn serve(&self, SetSkill { name, enabled }: SetSkill) -> Result<(), Problem> {
        let open = self.open()?;
        let rules = open.rules()?;
        let skill = Skill::all(&open.folder, &rules).into_iter().find(|skill| skill.name == name);
        let skill = skill.ok_or_else(|| t!("skill-unknown", name = &name))?;
        if enabled && let Err(cause) = skill.description(&open.folder, &rules) {
            let text = t!("skill-unusable", path = rules.places().show(&skill.path), cause = cause);
            return Err(visible_line(&text).into_owned().into());
        }
        self.change_permissions(|permissions| {
            let skills = &mut permissions.folder_mut(open.folder.path()).skills;
            if enabled {
                skills.insert(name.clone(), skill.path.clone())
            } else {
                skills.remove(&name)
            };
            Ok(())
        })
        .await
    }
}
