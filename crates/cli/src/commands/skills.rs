//! `snotra skill`.

use catalogue::t;
use protocol::external::{ListSkills, SetSkill};

use crate::command_line::tasks::Skill;
use crate::draw::{BAD, BOLD, GOOD, Line, QUIET};
use crate::failure::Result;
use crate::session::Session;

pub async fn perform(session: &mut Session, action: Skill) -> Result {
    match action {
        Skill::List => {
            let skills = session.request(ListSkills {}).await?;
            session.show_list(&skills, &t!("cli-no-skills"), |skill| {
                let state = if skill.enabled {
                    Line::new(GOOD, &t!("cli-on"))
                } else {
                    Line::new(QUIET, &t!("cli-off"))
                };
                let about = match &skill.problem {
                    Some(problem) => Line::new(BAD, problem),
                    None => Line::plain(&Vec::from_iter(skill.description.split_whitespace()).join(" ")),
                };
                vec![Line::new(BOLD, &skill.name), state, about]
            })
        }
        Skill::Enable { name } => {
            session.request(SetSkill { name: name.clone(), enabled: true }).await?;
            session.done(&t!("cli-skill-enabled", name = name))
        }
        Skill::Disable { name } => {
            session.request(SetSkill { name: name.clone(), enabled: false }).await?;
            session.done(&t!("cli-skill-disabled", name = name))
        }
    }
}
