//! Which back end works on this computer, and what it cannot enforce.

use std::sync::OnceLock;

use policy::Gap;

use crate::Backend;
use crate::layout::Layout;
use crate::scratch::Scratch;

/// The back end in use, and why no better one is.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// The best back end that passed its self-test.
    pub backend: Backend,
    /// Those that failed theirs, each with the system's words for why.
    pub failed: Vec<(Backend, String)>,
    /// Whether it can pause a confined command at each change. That takes Linux 5.19, and no container around
    /// Snotra that pauses calls itself.
    pub pauses: bool,
}

/// Whether commands are paused at each change if the self-test allows it. `SNOTRA_COPY_AHEAD` turns that off.
pub fn is_pausing_wanted() -> bool {
    cfg!(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))
        && std::env::var_os("SNOTRA_COPY_AHEAD").is_none_or(|value| value.is_empty())
}

impl Diagnosis {
    /// The diagnosis, for a caller without a sandbox. The self-test's files go into `store` for a moment.
    pub fn using(store: &std::path::Path) -> Result<&'static Self, crate::Error> {
        Ok(Self::get(&Scratch::create(store)?))
    }

    /// Tests the back ends on first use. What the kernel offers does not differ between folders.
    pub(crate) fn get(scratch: &Scratch) -> &'static Self {
        static DIAGNOSIS: OnceLock<Diagnosis> = OnceLock::new();
        DIAGNOSIS.get_or_init(|| Self::find(scratch))
    }

    #[cfg(unix)]
    fn find(scratch: &Scratch) -> Self {
        let best_first: &[_] = if cfg!(target_os = "macos") {
            &[Backend::Seatbelt]
        } else {
            &[Backend::Namespaces, Backend::Landlock]
        };
        let mut failed = Vec::new();
        if is_pausing_wanted() && crate::process::self_test(Backend::Namespaces, true, scratch).is_ok() {
            return Self { backend: Backend::Namespaces, failed, pauses: true };
        }
        for &backend in best_first {
            match crate::process::self_test(backend, false, scratch) {
                Ok(()) => return Self { backend, failed, pauses: false },
                Err(error) => failed.push((backend, error.to_string())),
            }
        }
        Self { backend: Backend::None, failed, pauses: false }
    }

    #[cfg(not(unix))]
    fn find(_: &Scratch) -> Self {
        Self { backend: Backend::None, failed: Vec::new(), pauses: false }
    }
}

impl Backend {
    /// Every promise that it fails to keep in some view.
    pub fn gaps(self) -> Vec<Gap> {
        match self {
            Self::Namespaces => Vec::new(),
            // Landlock's rules only add, so nothing can be taken out of a writable folder. They name
            // ports and no addresses, so the proxy's port is open on every host.
            Self::Landlock => {
                let gaps = [Gap::Hidden, Gap::ReadOnly, Gap::Network].into_iter();
                #[cfg(target_os = "linux")]
                let gaps = gaps.chain(crate::helper::landlock::gaps_of_this_kernel());
                gaps.collect()
            }
            // A process that leaves its group and its parent cannot be found again, but stays confined.
            Self::Seatbelt => Vec::new(),
            Self::None => vec![Gap::Outside, Gap::Hidden, Gap::ReadOnly, Gap::Network, Gap::Processes],
        }
    }

    /// The promises that it fails to keep in this view.
    pub(crate) fn gaps_in(self, layout: &Layout) -> Vec<Gap> {
        let is_exposed =
            |hidden| layout.masks.iter().any(|mask| mask.hidden == hidden && layout.is_writable(&mask.path));
        let mut gaps = self.gaps();
        if self == Self::Landlock {
            gaps.retain(|gap| match gap {
                Gap::Hidden => is_exposed(true),
                Gap::ReadOnly => is_exposed(false),
                _ => true,
            });
        }
        gaps
    }
}
