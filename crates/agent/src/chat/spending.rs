//! Counts what a turn spends, and holds it to its [budgets](crate::budget).

use std::sync::atomic::Ordering;

use catalogue::t;
use gate::Screened;
use policy::budget::Spent;
use profile::Charge;
use protocol::{Level, Problem, StepEnd, usage};
use tokio_util::sync::CancellationToken;

use super::Chat;
use crate::entry::Entry;
use crate::{Brief, Limit, Meter, Period};

impl Chat {
    /// Whether the model may be asked once more. At a limit it asks the user, whose yes allows as much again.
    pub(crate) async fn may_spend(&self, brief: &Brief, stop: &CancellationToken) -> Result<bool, Problem> {
        let meter = &brief.meter;
        let mut refused = meter.refused.lock().await;
        for (index, Limit { period, budget, from }) in meter.limits().into_iter().enumerate() {
            if *refused {
                break;
            }
            let sum = match period {
                Period::Run | Period::Chat => self.record().spent(),
                Period::Month => meter.profile.ledger().this_month()?,
            };
            let Some(reached) = budget.reached_by(&sum.since(&from)) else { continue };
            let limit = usage::limits(&reached);
            let question = match period {
                Period::Run => t!("budget-reached-run", limit = limit),
                Period::Chat => t!("budget-reached-chat", limit = limit),
                Period::Month => t!("budget-reached-month", limit = limit),
            };
            *refused =
                !self.gate().ask(format!("{period:?} {reached:?} from {from:?}"), &question, stop).await;
            if !*refused {
                meter.limits.lock()[index].from = sum;
            }
        }
        Ok(!*refused)
    }

    /// Counts an answer of the model against the budgets. If its server does not count tokens, they are
    /// estimated from the `bytes` that were sent and received, so that a limit holds all the same.
    pub(crate) fn charge_answer(&self, brief: &Brief, usage: models::Usage, bytes: usize) {
        let counted = usage.input.saturating_add(usage.output);
        let uncounted = if counted == 0 { tokens_in(bytes) } else { 0 };
        self.history.lock().tokens().count_step(uncounted);
        let spent = Spent {
            cost: usage.cost.filter(|cost| cost.is_finite()).unwrap_or_default(),
            unpriced: !usage.cost.is_some_and(f64::is_finite),
            tokens: counted + uncounted,
            steps: 1,
        };
        self.charge(&brief.meter, &brief.model_name, spent);
    }

    /// Counts an answer that broke off or was stopped, by its bytes. It is no step.
    pub(crate) fn charge_unfinished(&self, brief: &Brief, sent: usize, received: usize) {
        let (input, output) = (tokens_in(sent), tokens_in(received));
        let cost = brief.model.cost_of(input, output).filter(|cost| cost.is_finite()).unwrap_or_default();
        self.history.lock().tokens().count_unfinished(input + output, cost);
        self.charge(
            &brief.meter,
            &brief.model_name,
            Spent { cost, tokens: input + output, ..Spent::default() },
        );
    }

    /// Counts a call that has used a service which is paid by the call.
    pub(crate) fn charge_call(&self, brief: &Brief, result: &Screened) {
        let tool = &result.step().tool;
        let price = match tool.as_str() {
            _ if result.end() != StepEnd::Done => return,
            "web_search" => brief.meter.prices.search,
            "generate_image" => brief.meter.prices.picture,
            _ => return,
        };
        let spent = Spent { cost: price.unwrap_or_default(), unpriced: price.is_none(), ..Spent::default() };
        self.history.lock().tokens().count_service(spent.cost);
        self.charge(&brief.meter, tool, spent);
    }

    fn charge(&self, meter: &Meter, model: &str, spent: Spent) {
        let limits_cost = meter.limits.lock().iter().any(|limit| limit.budget.cost.is_some());
        if spent.unpriced && limits_cost && !meter.warned_of_price.swap(true, Ordering::Relaxed) {
            let text = t!("budget-no-price", model = protocol::visible_line(model));
            // It is stored as well, since nobody may be watching. If that fails, so does the answer's entry.
            let _ = self.history.lock().add(&mut Entry::Notice { text: text.clone() });
            self.notice(Level::Warning, text);
        }
        let charge = Charge {
            time: jiff::Timestamp::now(),
            folder: self.record().folder().to_owned(),
            chat: self.id(),
            task: meter.task.clone(),
            model: model.to_owned(),
            spent,
        };
        // Like the log, it stops no turn: the user may need one to free the disk.
        if let Err(problem) = meter.profile.ledger().add(&charge)
            && !meter.warned_of_ledger.swap(true, Ordering::Relaxed)
        {
            self.notice(Level::Warning, problem.message);
        }
    }
}

fn tokens_in(bytes: usize) -> u64 {
    bytes.div_ceil(4) as u64
}
