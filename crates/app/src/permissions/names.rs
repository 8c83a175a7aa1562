//! The built-in file names: showing them, and lifting them.

use catalogue::t;
use policy::{NameGroup, NameTag, built_in_names};
use protocol::Problem;
use protocol::permissions::{ListNames, ListedNames, SetOrdinary};

use crate::{App, Serve};

impl Serve<ListNames> for App {
    async fn serve(&self, _: ListNames) -> Result<Vec<ListedNames>, Problem> {
        Ok(built_in_names().iter().map(listed).collect())
    }
}

impl Serve<SetOrdinary> for App {
    async fn serve(&self, SetOrdinary { pattern, ordinary }: SetOrdinary) -> Result<(), Problem> {
        let folder = self.open()?.folder.path();
        self.change_permissions(|permissions| {
            if ordinary {
                permissions.add_ordinary(folder, &pattern)?;
            } else if !permissions.folder_mut(folder).ordinary.remove(&pattern) {
                return Err(t!("bad-ordinary-unknown", pattern = &pattern).into());
            }
            Ok(())
        })
        .await
    }
}

fn listed(group: &NameGroup) -> ListedNames {
    let owned = |patterns: &[&str]| patterns.iter().map(ToString::to_string).collect();
    ListedNames {
        tag: group.tag,
        effect: match group.tag {
            NameTag::Sensitive => t!("name-tag-sensitive"),
            NameTag::Startup | NameTag::Skill => t!("name-tag-read-only"),
            NameTag::AutoRun => t!("name-tag-auto-run"),
        },
        reason: catalogue::format(&format!("name-{}", group.reason), None),
        patterns: owned(&group.patterns),
        only: owned(&group.only),
        exceptions: owned(&group.exceptions),
    }
}
