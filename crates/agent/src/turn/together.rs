//! What is done for several calls of one answer at once: raising their cards, and running those that do not
//! depend on each other.

use std::collections::{HashSet, VecDeque};

use futures::future::join_all;
use gate::{Call, Screened};
use policy::Outcome;

use super::{Turn, is_malformed};

/// How many reads, or helpers, run side by side.
const AT_ONCE: usize = 8;
/// The tools that leave everything as it is for each other.
/// Those that send are not among them: a read beside them may be about to mark the chat.
const READS: [&str; 5] = ["read_file", "list", "search", "load_skill", "recall"];

impl Turn<'_> {
    /// Raises the cards for the calls of one answer together, and returns the ids of those that need none.
    pub(super) async fn announce(&self, calls: &[Call]) -> HashSet<String> {
        // The user is not asked about a call that a hook may yet refuse.
        let is_ready = |call: &&Call| !is_malformed(call) && !self.tools.has_hook_before(&call.tool);
        let whole = Vec::from_iter(calls.iter().filter(is_ready));
        if whole.len() < 2 {
            return HashSet::new();
        }
        let mut proposals = Vec::new();
        for some in whole.chunks(AT_ONCE) {
            let planned = join_all(Vec::from_iter(some.iter().map(|call| self.tools.plan(call)))).await;
            proposals.extend(some.iter().zip(planned).filter_map(|(call, plan)| Some((*call, plan.ok()?))));
        }
        self.admissions.announce(&proposals);
        let gate = self.chat.gate();
        proposals.retain(|(call, proposal)| gate.judge(&proposal.plan(&call.tool)).outcome == Outcome::Run);
        proposals.iter().map(|(call, _)| call.id.clone()).collect()
    }

    /// Runs as many of the first calls side by side as may, and returns their results. If the first stands alone,
    /// it runs none.
    pub(super) async fn run_together(&self, calls: &[Call], unasked: &HashSet<String>) -> VecDeque<Screened> {
        let leading = |belongs: &dyn Fn(&Call) -> bool| {
            let count = calls.iter().take(AT_ONCE).take_while(|call| belongs(call)).count();
            &calls[..if count > 1 { count } else { 0 }]
        };
        // Where nobody watches, one helper's card stops the turn, and would cut the others' calls short.
        let is_attended = self.chat.gate().read_only().is_attended();
        let helpers = leading(&|call| call.tool == "delegate" && is_attended);
        let reads = leading(&|call| READS.contains(&call.tool.as_str()) && unasked.contains(&call.id));
        let mut results =
            VecDeque::from(join_all(Vec::from_iter(helpers.iter().map(|call| self.run_call(call)))).await);
        // Reads start and end in the order in which the model has made them, however long each takes to plan.
        let permits = join_all(Vec::from_iter(reads.iter().map(|call| self.admit(call)))).await;
        let runs = reads.iter().zip(permits).map(|(call, permit)| self.run_admitted(call, permit));
        let all_ran = join_all(Vec::from_iter(runs)).await;
        for (call, ran) in reads.iter().zip(all_ran) {
            results.push_back(self.screen(call, ran).await);
        }
        results
    }
}
