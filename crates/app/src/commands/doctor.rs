//! What works on this computer, and exactly what to do about the rest.

use catalogue::t;
use chats::Health;
use folder::Trash;
use policy::Gap;
use protocol::Problem;
use protocol::commands::{Check, Doctor};
use runner::Sandboxes;
use sandbox::{Backend, Diagnosis, Obstacle};

use crate::{App, Serve};

impl Serve<Doctor> for App {
    async fn serve(&self, _: Doctor) -> Result<Vec<Check>, Problem> {
        let app = self.clone();
        let journal = self.check_journal().await;
        tokio::task::spawn_blocking(move || app.check_all(journal))
            .await
            .map_err(|error| error.to_string())?
    }
}

/// What was found and, if not all is well, the remedy.
type Finding = (String, Option<String>);

impl App {
    fn check_all(&self, journal: Option<Finding>) -> Result<Vec<Check>, Problem> {
        let unwritable = self.check_profile();
        // The sandbox's self-test writes to the profile, and would blame the system.
        let is_writable = unwritable.is_none();
        let sandbox = is_writable.then(|| self.check_sandbox()).transpose()?;
        let checks = [
            ("profile", t!("doctor-profile"), unwritable),
            ("sandbox", t!("doctor-sandbox"), sandbox),
            ("permissions", t!("doctor-permissions"), Some(self.check_permissions())),
            ("keys", t!("doctor-keys"), Some(self.check_keys())),
            ("chats", t!("doctor-chats"), is_writable.then(|| self.check_chats())),
            ("journal", t!("doctor-journal"), journal.filter(|_| is_writable)),
            ("dialog", t!("doctor-dialog"), Some(check_dialog())),
            ("trash", t!("doctor-trash"), self.check_trash()),
            ("history", t!("doctor-history"), self.check_history()),
        ];
        let check = |(id, name, found): (&str, _, Option<Finding>)| {
            let (finding, remedy) = found?;
            Some(Check { id: id.to_owned(), name, ok: remedy.is_none(), finding, remedy })
        };
        Ok(checks.into_iter().filter_map(check).collect())
    }

    fn check_profile(&self) -> Option<Finding> {
        let problem = self.profile().check_writable().err()?;
        Some((problem.message, Some(t!("doctor-remedy-profile"))))
    }

    fn check_sandbox(&self) -> Result<Finding, Problem> {
        if self.open.as_ref().is_some_and(|open| open.rules().is_ok_and(|rules| rules.settings().sandbox_off))
        {
            return Ok((t!("doctor-sandbox-off"), Some(t!("doctor-remedy-sandbox-off"))));
        }
        let diagnosis = Sandboxes::diagnosis(self.profile()).map_err(|error| error.to_string())?;
        let Diagnosis { backend, failed, pauses } = diagnosis;
        let mut lines = match (name(*backend), backend.gaps()) {
            (None, _) => vec![t!("doctor-sandbox-none")],
            (Some(name), gaps) if gaps.is_empty() => vec![t!("doctor-sandbox-whole", backend = name)],
            (Some(name), gaps) => {
                let gaps = gaps.into_iter().map(|gap| format!("- {}", describe(gap)));
                [t!("doctor-sandbox-partly", backend = name)].into_iter().chain(gaps).collect()
            }
        };
        lines.push(if *pauses { t!("doctor-pauses") } else { t!("doctor-copies-ahead") });
        for (backend, cause) in failed {
            lines.extend(
                name(*backend).map(|name| t!("doctor-self-test-failed", backend = name, cause = cause)),
            );
        }
        Ok((lines.join("\n"), diagnosis.obstacle().map(remedy)))
    }

    fn check_permissions(&self) -> Finding {
        match self.profile().permissions().warning() {
            None => (t!("doctor-permissions-signed"), None),
            Some(problem) => (t!("doctor-permissions-doubted"), Some(problem.message)),
        }
    }

    fn check_keys(&self) -> Finding {
        match self.profile().keys().list() {
            Ok(list) if list.in_keyring => (t!("doctor-keys-keyring"), None),
            Ok(_) => (t!("doctor-keys-files", path = self.profile().directory().display().to_string()), None),
            Err(problem) => (t!("doctor-keys-unreadable"), Some(problem.message)),
        }
    }

    fn check_chats(&self) -> Finding {
        match self.shared.chats.store.check() {
            Ok(Health::Sound) => (t!("doctor-chats-sound"), None),
            Ok(Health::Damaged(path)) => (
                t!("doctor-chats-damaged", path = path.display().to_string()),
                Some(t!("doctor-remedy-chats")),
            ),
            Err(error) => (t!("doctor-chats-unreadable"), Some(error.to_string())),
        }
    }

    async fn check_journal(&self) -> Option<Finding> {
        Some(match self.open.as_ref()?.folder_journal.check().await {
            Ok(()) => (t!("doctor-journal-sound"), None),
            Err(problem) => (t!("doctor-journal-unusable"), Some(problem.message)),
        })
    }

    fn check_trash(&self) -> Option<Finding> {
        let folder = &self.open.as_ref()?.folder;
        Some(match Trash::of_user(folder.home()).can_discard(&folder.at("").ok()?, 0) {
            true => (t!("doctor-trash-there"), None),
            false => (t!("doctor-trash-missing"), Some(t!("doctor-remedy-trash"))),
        })
    }

    fn check_history(&self) -> Option<Finding> {
        let open = self.open.as_ref()?;
        let rules = open.rules().ok()?;
        let blocked = open.sandboxes.blocked_paths(&rules).ok().filter(|all| !all.is_empty())?;
        let tracked =
            Vec::from_iter(sandbox::tracked_by_git(&blocked).iter().map(|path| rules.places().show(path)));
        Some(match protocol::visible_line(&tracked.join(", ")).as_ref() {
            "" => (t!("doctor-history-clean"), None),
            paths => (t!("doctor-history-holds", paths = paths), Some(t!("doctor-remedy-history"))),
        })
    }
}

fn check_dialog() -> Finding {
    match confirm::has_dialog() {
        true => (t!("doctor-dialog-there"), None),
        false => (t!("doctor-dialog-missing"), Some(t!("doctor-remedy-dialog"))),
    }
}

fn name(backend: Backend) -> Option<String> {
    match backend {
        Backend::Namespaces => Some(t!("doctor-namespaces")),
        Backend::Landlock => Some(t!("doctor-landlock")),
        Backend::Seatbelt => Some(t!("doctor-seatbelt")),
        Backend::None => None,
    }
}

fn describe(gap: Gap) -> String {
    match gap {
        Gap::Outside => t!("doctor-gap-outside"),
        Gap::Hidden => t!("doctor-gap-hidden"),
        Gap::ReadOnly => t!("doctor-gap-read-only"),
        Gap::Network => t!("doctor-gap-network"),
        Gap::Processes => t!("doctor-gap-processes"),
        Gap::History => t!("reason-gap-history"),
    }
}

fn remedy(obstacle: Obstacle) -> String {
    let sentence = match &obstacle {
        Obstacle::AppArmor => t!("doctor-remedy-apparmor"),
        Obstacle::SwitchedOff(_) => t!("doctor-remedy-sysctl"),
        Obstacle::OldKernel(version) => t!("doctor-remedy-kernel", version = version),
        Obstacle::Container => t!("doctor-remedy-container"),
        Obstacle::OtherSeatbelt => t!("doctor-remedy-seatbelt"),
        Obstacle::Windows => t!("doctor-remedy-windows"),
    };
    obstacle.lines().iter().fold(sentence, |text, line| format!("{text}\n  {line}"))
}
