//! The signed permissions.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use catalogue::t;
use confirm::{Asker, Confirmed};
use parking_lot::Mutex;
use policy::{Indirect, Loosening, Permissions, Places, Rules, Trust, loosens};
use protocol::Problem;

use crate::signed::{self, Envelope};
use crate::vault::{self, Unavailable, Vault};
use crate::{files, indirect};

pub(crate) const SIGNING_KEY: &str = "signing";
/// How long it is taken for granted where links and git's config point.
const INDIRECT_LASTS: Duration = Duration::from_secs(1);

/// `permissions.json`, with its signature checked.
pub struct Store {
    pub(crate) directory: PathBuf,
    pub(crate) home: PathBuf,
    vault: Vault,
    latest: Mutex<Option<Arc<Reading>>>,
}

/// What the file held at one moment.
struct Reading {
    bytes: Option<Vec<u8>>,
    permissions: Arc<Permissions>,
    doubt: Option<(Trust, Problem)>,
    rules: Mutex<HashMap<PathBuf, Compiled>>,
}

struct Compiled {
    rules: Arc<Rules>,
    indirect: Indirect,
    checked: Instant,
}

impl Store {
    pub(crate) fn new(directory: &Path, home: &Path, vault: Vault) -> Self {
        Self { directory: directory.to_owned(), home: home.to_owned(), vault, latest: Mutex::default() }
    }

    /// The permissions as they are now. If they cannot be trusted, only what forbids.
    pub fn current(&self) -> Arc<Permissions> {
        self.read().permissions.clone()
    }

    /// False if they hold no task. It needs no key, so it never has a locked keyring ask for its password.
    pub fn may_have_tasks(&self) -> bool {
        let bytes = files::read(&self.path()).ok().flatten().unwrap_or_default();
        serde_json::from_slice(&bytes)
            .is_ok_and(|file: serde_json::Value| file["permissions"]["tasks"].is_object())
    }

    /// If the permissions cannot be trusted: why, and how to recover.
    pub fn warning(&self) -> Option<Problem> {
        self.read().doubt.as_ref().map(|(_, problem)| problem.clone())
    }

    /// The rules as they are now in the folder with this real path.
    pub fn rules(&self, folder: &Path) -> Result<Arc<Rules>, Problem> {
        let reading = self.read();
        let mut compiled = reading.rules.lock();
        if let Some(fresh) = compiled.get(folder).filter(|known| known.checked.elapsed() < INDIRECT_LASTS) {
            return Ok(fresh.rules.clone());
        }
        let (indirect, checked) = (indirect::find(&reading.permissions, &self.home, folder), Instant::now());
        if let Some(known) = compiled.get_mut(folder).filter(|known| known.indirect == indirect) {
            known.checked = checked;
            return Ok(known.rules.clone());
        }
        let places =
            Places { folder: folder.to_owned(), home: self.home.clone(), profile: self.directory.clone() };
        let trust = reading.doubt.as_ref().map_or(Trust::Signed, |(trust, _)| *trust);
        let rules = Rules::new(&reading.permissions, places, trust).map_err(files::problem(&self.path()))?;
        let rules = Arc::new(rules.guarding(&indirect).with_zip_check(indirect::is_zip));
        compiled.insert(folder.to_owned(), Compiled { rules: rules.clone(), indirect, checked });
        Ok(rules)
    }

    /// Applies `edit`, after a person has agreed to whatever it loosens.
    ///
    /// `edit` runs twice: once to see what it does, and once more on the permissions as they are by then.
    pub async fn change<T>(
        &self,
        asker: Asker,
        edit: impl Fn(&mut Permissions) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.change_with(asker, Vec::new(), edit).await
    }

    /// As [`Self::change`], where the same question also names `further` things that go with the change.
    pub async fn change_with<T>(
        &self,
        asker: Asker,
        further: Vec<Loosening>,
        edit: impl Fn(&mut Permissions) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let (_, loosenings, _) = self.edited(&edit)?;
        let question = [loosenings, further].concat();
        self.commit(asker.confirm(question).await?, &edit)
    }

    /// Applies an `edit` that needs nobody's agreement. One that would loosen anything is left undone.
    pub(crate) fn tighten(&self, edit: impl Fn(&mut Permissions)) -> Result<(), Problem> {
        let _lock = self.vault.lock()?;
        let (permissions, loosenings, ()) = self.edited(|permissions| {
            edit(permissions);
            Ok(())
        })?;
        if loosenings.is_empty() { self.write(&permissions) } else { Ok(()) }
    }

    /// Starts afresh, after a person has agreed. The old file is kept beside the new one.
    pub async fn reset(&self, asker: Asker) -> Result<(), Problem> {
        if let Some((Trust::Locked, problem)) = &self.read().doubt {
            return Err(problem.clone());
        }
        asker.confirm(vec![Loosening::Reset]).await?.spend(&[Loosening::Reset])?;
        let _lock = self.vault.lock()?;
        let damaged_keys = self.vault.index().is_err().then(|| self.vault.path());
        for path in
            damaged_keys.into_iter().chain([self.path()]).filter(|path| path.symlink_metadata().is_ok())
        {
            let aside =
                path.with_extension(format!("before-reset-{}.json", jiff::Timestamp::now().as_millisecond()));
            std::fs::rename(&path, aside).map_err(files::problem(&path))?;
        }
        // No server is left that a secret or a token could belong to.
        for name in self.vault.index()?.entries.keys().filter(|name| name.starts_with("secret/")) {
            self.vault.remove(name)?;
        }
        // With a new key, the old file cannot be put back.
        self.vault.set(SIGNING_KEY, &vault::random()?)?;
        self.write(&Permissions::default())
    }

    fn commit<T>(
        &self,
        confirmed: Confirmed,
        edit: impl Fn(&mut Permissions) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let _lock = self.vault.lock()?;
        let (permissions, loosenings, result) = self.edited(edit)?;
        confirmed.spend(&loosenings)?;
        self.write(&permissions).map(|()| result)
    }

    fn edited<T>(
        &self,
        edit: impl Fn(&mut Permissions) -> Result<T, Problem>,
    ) -> Result<(Permissions, Vec<Loosening>, T), Problem> {
        let reading = self.read();
        if let Some((_, problem)) = &reading.doubt {
            return Err(problem.clone());
        }
        let mut new = Permissions::clone(&reading.permissions);
        let result = edit(&mut new)?;
        let loosenings = loosens(&*reading.permissions, &new);
        Ok((new, loosenings, result))
    }

    /// The key comes first and the mark last, so that a crash in between leaves a profile that is only new.
    fn write(&self, permissions: &Permissions) -> Result<(), Problem> {
        let key = match self.vault.get(SIGNING_KEY)? {
            Some(key) => key,
            None => vault::random().and_then(|key| self.vault.set(SIGNING_KEY, &key).map(|()| key))?,
        };
        let text = signed::seal(permissions, &key)
            .map_err(|error| t!("profile-unstorable", cause = error.to_string()))?;
        files::replace(&self.path(), text.as_bytes())?;
        let mut index = self.vault.index()?;
        if std::mem::replace(&mut index.has_permissions, true) { Ok(()) } else { self.vault.save(index) }
    }

    fn path(&self) -> PathBuf {
        self.directory.join("permissions.json")
    }

    /// Reads the file anew each time: it is small, and no timestamp is fine enough to stand in for it.
    fn read(&self) -> Arc<Reading> {
        let mut latest = self.latest.lock();
        // The mark is set after the file is written, so it must be read before the file is.
        let expected = self.vault.index().map(|index| index.has_permissions);
        let file = files::read(&self.path());
        if let (Some(reading), Ok(bytes @ Some(_))) = (&*latest, &file)
            && reading.doubt.is_none()
            && reading.bytes == *bytes
        {
            return reading.clone();
        }
        let checked = match (&file, expected) {
            (Err(error), _) => Err(self.unreadable(error)),
            (_, Err(problem)) => Err(broken(problem.message)),
            (Ok(None), Ok(false)) => Ok(Permissions::default()),
            (Ok(None), Ok(true)) => {
                Err(broken(t!("trust-cause-missing", path = self.path().display().to_string())))
            }
            (Ok(Some(bytes)), Ok(_)) => self.verify(bytes),
        };
        let bytes = file.ok().flatten();
        let (permissions, doubt) = match checked {
            Ok(permissions) => (permissions, None),
            Err(doubt) => (signed::salvage(bytes.as_deref().unwrap_or_default()), Some(doubt)),
        };
        match latest.as_ref().filter(|reading| reading.bytes == bytes && reading.doubt == doubt) {
            Some(unchanged) => unchanged.clone(),
            None => {
                let reading =
                    Reading { bytes, permissions: Arc::new(permissions), doubt, rules: Mutex::default() };
                latest.insert(Arc::new(reading)).clone()
            }
        }
    }

    fn verify(&self, bytes: &[u8]) -> Result<Permissions, (Trust, Problem)> {
        let envelope: Envelope = serde_json::from_slice(bytes).map_err(|error| self.unreadable(&error))?;
        if envelope.version > signed::VERSION {
            return Err((Trust::Broken, files::too_new(&self.path(), envelope.version)));
        }
        let key = self.vault.get(SIGNING_KEY).map_err(|unavailable| match unavailable {
            Unavailable::Locked(_) => (Trust::Locked, t!("trust-locked").into()),
            Unavailable::Damaged(problem) => broken(problem.message),
        })?;
        let permissions = envelope.permissions().map_err(|error| self.unreadable(&error))?;
        match key {
            Some(key) if envelope.is_signed_by(&key) => Ok(permissions),
            Some(_) => Err(broken(t!("trust-cause-signature", path = self.path().display().to_string()))),
            None => Err(broken(t!("trust-cause-key"))),
        }
    }

    fn unreadable(&self, error: &dyn std::error::Error) -> (Trust, Problem) {
        broken(t!(
            "trust-cause-unreadable",
            path = self.path().display().to_string(),
            cause = error.to_string()
        ))
    }
}

fn broken(cause: String) -> (Trust, Problem) {
    (Trust::Broken, t!("trust-broken", cause = cause).into())
}
