//! Findings about commands and code.

use std::path::{Component, Path};

use super::{GrantDuration, Judge, Question};
use crate::command::Part;
use crate::offer::Offer;
use crate::{Cause, Class, CommandLine, Outcome, Rule, RuleKind, Run, Subject};

impl<'a> Judge<'a> {
    pub(super) fn run(&mut self, run: &Run) {
        let (rules, line) = (self.rules, run.line.as_ref());
        self.enter(Class::Execute, "", []);
        for (block, cause) in line.into_iter().flat_map(|line| rules.blocks.on_line(line)) {
            if block.binds(RuleKind::Block, self.tool, Class::Execute) {
                self.refuse(cause, "", Some(block));
            }
        }
        let question = |cause: Cause| Question { cause, class: Class::Execute, subject: "" };
        match (rules.settings().sandbox_off, run.unsandboxed) {
            (true, _) => {}
            (false, true) => {
                // It connects to any host, and Snotra would not know.
                self.check_blocks(Class::External, "", []);
                if self.chat.marked {
                    self.ask_each_time(Cause::Marked, "");
                }
                self.settle_line(&question(Cause::Unsandboxed), line, GrantDuration::Always, false);
            }
            (false, false) => {
                for gap in &run.gaps {
                    self.settle_line(
                        &question(Cause::Unenforced(*gap)),
                        line,
                        GrantDuration::ChatOrAlways,
                        false,
                    );
                }
            }
        }
        if self.is_hook {
            // Confirming it was the answer to the mode's question.
            self.find(Outcome::Run, Cause::Hook, "", None, Offer::default());
        } else if let Some(question) = self.mode_question(Class::Execute, "") {
            let is_confined = !rules.settings().sandbox_off && !run.unsandboxed && run.gaps.is_empty();
            self.settle_line(&question, line, GrantDuration::ChatOrAlways, is_confined);
        }
    }

    /// Looks for grants that let a line run: one for the exact line, or one for each of its parts. Failing
    /// that, a line that `is_confined` by a sandbox without gaps can run under a grant for any sandboxed
    /// command. A grant for commands that only look is tried last, as the others also let it change files.
    fn settle_line(
        &mut self,
        question: &Question,
        line: Option<&CommandLine>,
        lasting: GrantDuration,
        is_confined: bool,
    ) {
        let whole = self
            .grants()
            .flat_map(|grants| {
                grants.whole().chain(line.into_iter().flat_map(|line| grants.on_line(line.text())))
            })
            .find(|grant| self.answers(grant, question));
        if whole.is_some() {
            return self.settle(question, whole, lasting, Vec::new);
        }
        let (mut covering, mut uncovered) = (Vec::new(), Vec::new());
        for part in line.map(|line| self.parts_needing_grant(line, is_confined)).unwrap_or_default() {
            match self.grant_for(part, question) {
                Some(grant) => covering.push(grant),
                None => uncovered.push(part),
            }
        }
        if line.is_some() && uncovered.is_empty() {
            for grant in covering {
                self.settle(question, Some(grant), lasting, Vec::new);
            }
            return;
        }
        let by_effect: &[Subject] = if is_confined { &[Subject::Looking, Subject::Sandboxed] } else { &[] };
        for subject in by_effect.iter().rev() {
            let mut grants = self.grants().flat_map(|grants| grants.on(subject.clone()));
            if let Some(grant) = grants.find(|grant| self.answers(grant, question)) {
                self.looks_only |= *subject == Subject::Looking;
                return self.settle(question, Some(grant), lasting, Vec::new);
            }
        }
        self.uncovered.extend(uncovered.iter().map(|part| part.span.clone()));
        self.settle(question, None, lasting, || {
            let mut levels: Vec<Vec<Option<Subject>>> = Vec::new();
            if let Some(line) = line {
                levels.push(vec![Some(Subject::Line(line.text().to_owned()))]);
                let program = |part: &&Part| part.program().map(|words| Some(Subject::Command(words)));
                levels.extend(uncovered.iter().map(program).collect::<Option<Vec<_>>>());
            }
            levels.extend(by_effect.iter().map(|subject| vec![Some(subject.clone())]));
            levels
        });
    }

    /// The parts of a line that need a grant. Never empty.
    ///
    /// Going to the open folder needs none. Nor does going to a directory in it, but that name may be a link to
    /// anywhere, so only a sandbox makes it harmless.
    fn parts_needing_grant<'l>(&self, line: &'l CommandLine, is_confined: bool) -> Vec<&'l Part> {
        let places = self.rules.places();
        let stays = |directory: &str| {
            let path = match directory.strip_prefix('~') {
                None => places.folder.join(directory),
                Some(rest) if is_confined && rest.starts_with('/') => places.home.join(&rest[1..]),
                Some(_) => return false,
            };
            let climbs = Path::new(directory).components().any(|part| part == Component::ParentDir);
            path == places.folder || is_confined && !climbs && path.starts_with(&places.folder)
        };
        let parts = Vec::from_iter(line.parts().iter().filter(|part| !part.goes_to().is_some_and(stays)));
        if parts.is_empty() { line.parts().iter().collect() } else { parts }
    }

    fn grant_for(&self, part: &Part, question: &Question) -> Option<&'a Rule> {
        let words = part.plain_words.as_ref()?;
        self.grants().find_map(|grants| grants.on_words(words).find(|grant| self.answers(grant, question)))
    }
}
