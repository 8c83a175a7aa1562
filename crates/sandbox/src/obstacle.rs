//! Why this computer lacks the full sandbox, and the lines that mend it.

use std::path::Path;

use crate::{Backend, Diagnosis};

/// Linux's settings that switch user namespaces off at zero, each as it should be.
const SWITCHES: [&str; 2] = ["kernel.unprivileged_userns_clone=1", "user.max_user_namespaces=15000"];

/// What stands in the way of the best back end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// AppArmor gives user namespaces only to programs with a profile, as on Ubuntu 24.04.
    AppArmor,
    /// A setting of the kernel, given here as it should be.
    SwitchedOff(&'static str),
    /// A kernel of this version, which cannot make a tree of mounts read-only.
    OldKernel(String),
    /// A container or sandbox around Snotra.
    Container,
    /// Seatbelt around Snotra.
    OtherSeatbelt,
    /// There is no back end for it.
    Windows,
}

impl Diagnosis {
    /// What stands in the way, if the back end is not the best one.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let setting =
            |name: &str| std::fs::read_to_string(Path::new("/proc/sys").join(name.replace('.', "/"))).ok();
        match self.backend {
            Backend::Namespaces | Backend::Seatbelt => None,
            _ if cfg!(windows) => Some(Obstacle::Windows),
            _ if cfg!(target_os = "macos") => Some(Obstacle::OtherSeatbelt),
            _ => Some(on_linux(|name| setting(name).unwrap_or_default().trim().to_owned())),
        }
    }
}

fn on_linux(setting: impl Fn(&str) -> String) -> Obstacle {
    let release = setting("kernel.osrelease");
    let version: Vec<u32> = release.split(['.', '-']).map_while(|number| number.parse().ok()).collect();
    let is_off = |switch: &&str| switch.split_once('=').is_some_and(|(name, _)| setting(name) == "0");
    if !version.is_empty() && version[..] < [5, 12][..] {
        Obstacle::OldKernel(release)
    } else if let Some(switch) = SWITCHES.into_iter().find(is_off) {
        Obstacle::SwitchedOff(switch)
    } else if setting("kernel.apparmor_restrict_unprivileged_userns") == "1" {
        Obstacle::AppArmor
    } else {
        Obstacle::Container
    }
}

impl Obstacle {
    /// What to type, if typing helps.
    pub fn lines(&self) -> Vec<String> {
        match self {
            Self::AppArmor => apparmor_lines(&std::env::current_exe().unwrap_or_default()),
            Self::SwitchedOff(switch) => {
                vec![
                    format!("echo {switch} | sudo tee -a /etc/sysctl.d/60-snotra.conf"),
                    "sudo sysctl --system".into(),
                ]
            }
            Self::Container => {
                vec!["--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined".into()]
            }
            Self::OldKernel(_) | Self::OtherSeatbelt | Self::Windows => Vec::new(),
        }
    }
}

fn apparmor_lines(program: &Path) -> Vec<String> {
    // The path stands in a pattern within a root shell's line, so all but plain characters become `?`.
    let plain = |byte: &u8| {
        if byte.is_ascii_alphanumeric() || b"/._- ".contains(byte) { char::from(*byte) } else { '?' }
    };
    let pattern: String = program.as_os_str().as_encoded_bytes().iter().map(plain).collect();
    // AppArmor's own convention for a profile's file: the program's path, with dots.
    let name = pattern.trim_start_matches('/').replace(['/', ' ', '?'], ".");
    vec![
        format!(
            "echo 'abi <abi/4.0>, profile {name} \"{pattern}\" flags=(unconfined) {{ userns, }}' | sudo tee /etc/apparmor.d/{name}"
        ),
        format!("sudo apparmor_parser -r /etc/apparmor.d/{name}"),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_obstacle_is_told_from_the_kernels_settings() {
        let cases = [
            ("5.4.0-150-generic", "", Obstacle::OldKernel("5.4.0-150-generic".into())),
            ("6.8.0-31-generic", "kernel.apparmor_restrict_unprivileged_userns=1", Obstacle::AppArmor),
            ("6.1.0", "kernel.unprivileged_userns_clone=0", Obstacle::SwitchedOff(SWITCHES[0])),
            ("5.14.0", "user.max_user_namespaces=0", Obstacle::SwitchedOff(SWITCHES[1])),
            ("6.10.1", "kernel.apparmor_restrict_unprivileged_userns=0", Obstacle::Container),
        ];
        for (release, set, expected) in cases {
            let setting = |name: &str| match name {
                "kernel.osrelease" => release.to_owned(),
                _ => set.strip_prefix(name).map(|value| value[1..].to_owned()).unwrap_or_default(),
            };
            assert_eq!(on_linux(setting), expected);
        }
    }

    #[test]
    fn a_programs_path_stays_text_in_the_remedy() {
        assert_eq!(
            apparmor_lines("/home/o'neil/my bin/snotra".as_ref())[0],
            "echo 'abi <abi/4.0>, profile home.o.neil.my.bin.snotra \"/home/o?neil/my bin/snotra\" \
             flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/home.o.neil.my.bin.snotra"
        );
    }
}
