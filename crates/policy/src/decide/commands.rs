//! Findings about commands and code.

use super::{Judge, Lasting, Question};
use crate::command::Part;
use crate::{Cause, Class, CommandLine, Rule, RuleKind, Run, Subject};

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
                self.settle_line(&question(Cause::Unsandboxed), line, Lasting::Always);
            }
            (false, false) => {
                for gap in &run.gaps {
                    self.settle_line(&question(Cause::Unenforced(*gap)), line, Lasting::ChatOrAlways);
                }
            }
        }
        if let Some(question) = self.mode_question(Class::Execute, "") {
            self.settle_line(&question, line, Lasting::ChatOrAlways);
        }
    }

    /// A line passes whole, or part by part.
    fn settle_line(&mut self, question: &Question, line: Option<&CommandLine>, lasting: Lasting) {
        let whole = self
            .grants()
            .flat_map(|grants| {
                grants.whole().chain(line.into_iter().flat_map(|line| grants.on_line(line.text())))
            })
            .find(|grant| self.answers(grant, question));
        let (Some(line), None) = (line, whole) else {
            return self.settle(question, whole, lasting, Vec::new);
        };
        let (mut covering, mut uncovered) = (Vec::new(), Vec::new());
        for part in line.parts() {
            match self.grant_for(part, question) {
                Some(grant) => covering.push(grant),
                None => uncovered.push(part),
            }
        }
        if uncovered.is_empty() {
            return covering
                .into_iter()
                .for_each(|grant| self.settle(question, Some(grant), lasting, Vec::new));
        }
        self.uncovered.extend(uncovered.iter().map(|part| part.span.clone()));
        self.settle(question, None, lasting, || {
            let exact = vec![Some(Subject::Line(line.text().to_owned()))];
            let programs: Option<Vec<Option<Subject>>> = uncovered
                .iter()
                .map(|part| part.program().map(|words| Some(Subject::Command(words))))
                .collect();
            [Some(exact), programs].into_iter().flatten().collect()
        });
    }

    fn grant_for(&self, part: &Part, question: &Question) -> Option<&'a Rule> {
        let words = part.plain_words.as_ref()?;
        self.grants().find_map(|grants| grants.on_words(words).find(|grant| self.answers(grant, question)))
    }
}
