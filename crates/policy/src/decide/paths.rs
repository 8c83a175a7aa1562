//! Findings about files and directories.

use std::path::Path;

use super::{GrantDuration, Judge, Question};
use crate::glob::text_of;
use crate::rule_set::NormalizedPath;
use crate::{Cause, Change, Class, Risk, Rule, Subject, Target};

/// A target with what the rules say about its real path and its alias.
struct Judged<'a, 't> {
    target: &'t Target,
    shown: String,
    spellings: Vec<NormalizedPath>,
    blocks: Vec<&'a Rule>,
    inside: bool,
}

impl Judged<'_, '_> {
    fn any(&self, holds: impl Fn(&NormalizedPath) -> bool) -> bool {
        self.spellings.iter().any(holds)
    }
}

impl<'a> Judge<'a> {
    pub(super) fn read(&mut self, target: &Target) {
        let path = self.look_at(target);
        self.enter(Class::Read, &path.shown, path.blocks.clone());
        self.by_mode(Class::Read, &path.shown);
        self.disclose(&path);
        let in_skill = self.rules.settings().skills.values().any(|skill| target.path.starts_with(skill));
        if !path.inside && !in_skill {
            let question = Question { cause: Cause::Outside, class: Class::Read, subject: &path.shown };
            self.settle_path(&question, &path, GrantDuration::ChatOrAlways);
        }
    }

    pub(super) fn change(&mut self, target: &Target, change: Change) {
        let (rules, path) = (self.rules, self.look_at(target));
        // The sandbox guards what lies in a directory that it opens; a file tool takes all of it along.
        let takes_along = change != Change::Open;
        if path.any(|path| rules.is_skill(path)) {
            self.refuse(Cause::Skill, &path.shown, None);
        }
        if path.any(|path| rules.is_startup(path))
            || !path.inside && path.any(|path| rules.holds_startup(path))
        {
            self.refuse(Cause::Startup, &path.shown, None);
        }
        if takes_along && path.any(|path| rules.holds_profile(path)) {
            self.refuse(Cause::Profile, &path.shown, None);
        }
        self.enter(Class::Change, &path.shown, path.blocks.clone());
        if change != Change::Create {
            self.check_blocks(Class::Read, &path.shown, path.blocks.clone());
        }
        if change.discloses() {
            self.disclose(&path);
        }
        if change == Change::Unseal {
            self.ask_each_time(Cause::Sealed, &path.shown);
        }
        if change == (Change::Discard { trash: false }) {
            self.enter(Class::Irreversible, &path.shown, path.blocks.clone());
            self.by_mode(Class::Irreversible, &path.shown);
        }
        if path.any(|path| rules.is_auto_run_config(path)) {
            self.ask_each_time(Cause::AutoRunConfig, &path.shown);
        }
        if !path.inside {
            let question = Question { cause: Cause::Outside, class: Class::Change, subject: &path.shown };
            self.settle_path(&question, &path, GrantDuration::Chat);
        }
        if target.in_temp.is_some() {
            // No grant could name it: its real place is another one each time the folder is opened.
            self.by_mode(Class::Change, &path.shown);
        } else if let Some(question) = self.mode_question(Class::Change, &path.shown) {
            self.settle_path(&question, &path, GrantDuration::ChatOrAlways);
        }
    }

    pub(super) fn keep(&mut self, target: &Target) {
        self.classes.push(Class::Change);
        self.ask_each_time(Cause::ChangedGuarded, &self.rules.places().show(&target.path));
    }

    pub(super) fn risk(&mut self, target: &Target, risk: Risk) {
        let path = self.look_at(target);
        self.enter(Class::Irreversible, &path.shown, path.blocks.clone());
        let cause = match risk {
            Risk::InUse => Cause::InUse,
            Risk::NoCopy => Cause::NoCopy,
        };
        self.ask_each_time(cause, &path.shown);
    }

    /// Gathers what the rules say about a target, and refuses what no effect may touch.
    fn look_at<'t>(&mut self, target: &'t Target) -> Judged<'a, 't> {
        let (rules, places) = (self.rules, self.rules.places());
        let named = target.in_temp.as_ref().unwrap_or(&target.path);
        let paths = [Some(named), target.alias.as_ref()].into_iter().flatten();
        let spellings: Vec<NormalizedPath> = paths.map(|path| rules.spell(path, target.is_dir)).collect();
        let path = Judged {
            target,
            shown: places.show(named),
            blocks: spellings.iter().flat_map(|path| rules.blocks.on_path(path)).collect(),
            inside: target.path.starts_with(&places.folder) || target.in_temp.is_some(),
            spellings,
        };
        if !target.path.is_absolute() || target.path.components().any(|part| part.as_os_str() == "..") {
            self.refuse(Cause::Fault, &path.shown, None);
        }
        if !path.inside && places.is_too_wide(&target.path) {
            self.refuse(Cause::TooWide, &path.shown, None);
        }
        if path.any(|path| rules.is_profile(path)) {
            self.refuse(Cause::Profile, &path.shown, None);
        }
        path
    }

    /// Adds the class `sensitive` if the model would learn of a sensitive file's content.
    fn disclose(&mut self, path: &Judged<'a, '_>) {
        if !path.target.holds_secret && !path.any(|path| self.rules.is_sensitive(path)) {
            return;
        }
        self.enter(Class::Sensitive, &path.shown, path.blocks.clone());
        let Some(question) = self.mode_question(Class::Sensitive, &path.shown) else { return };
        // A directory, or a file of unknown version, cannot be granted "as it is now".
        let pinned = !path.target.is_dir && !path.target.version.is_empty();
        let subject = Some(Subject::Disclosure {
            path: path.target.path.clone(),
            version: path.target.version.clone(),
            provider: self.chat.provider.to_string(),
        });
        let grant = self.grants().flat_map(|grants| grants.rules()).find(|grant| grant.subject == subject);
        self.settle(&question, grant, GrantDuration::Chat, || Vec::from_iter(pinned.then(|| vec![subject])));
    }

    fn settle_path(&mut self, question: &Question, path: &Judged, lasting: GrantDuration) {
        let (places, Target { path: real, is_dir, .. }) = (self.rules.places(), path.target);
        let relative = real.strip_prefix(&places.folder).ok().map(text_of);
        let grant = self
            .grants()
            .flat_map(|grants| {
                let whole = grants.whole().filter(|_| path.inside);
                whole.chain(grants.on_path(real, relative.as_deref(), *is_dir))
            })
            .find(|grant| self.answers(grant, question));
        self.settle(question, grant, lasting, || {
            let tree = |path: &Path| Subject::Tree(path.to_owned());
            let itself = if *is_dir { tree(real) } else { Subject::File(real.clone()) };
            let parent = real.parent().filter(|parent| match path.inside {
                true => parent.starts_with(&places.folder),
                false => !is_dir && !places.is_too_wide(parent),
            });
            let levels = [Some(itself), parent.map(tree), path.inside.then(|| tree(&places.folder))];
            levels.into_iter().flatten().map(|subject| vec![Some(subject)]).collect()
        });
    }
}
