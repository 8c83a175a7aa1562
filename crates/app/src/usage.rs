//! Budgets, and the sums of what has been spent.

use std::collections::BTreeMap;
use std::sync::Arc;

use agent::{Limit, Meter, Period};
use catalogue::t;
use jiff::civil::Date;
use jiff::{Span, ZonedDateTime};
use policy::Task;
use policy::budget::Spent;
use profile::Charge;
use profile::settings::{SearchService, Settings};
use protocol::usage::{Grouping, SetBudgets, ShowUsage, UsageReport, UsageRow};
use protocol::{Problem, visible_line};

use crate::unattended::title_of;
use crate::{App, Serve, Visitor};

/// Up to so many days, the timeline has one row for each.
const MOST_DAYS: u16 = 100;

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<ShowUsage>().visit::<SetBudgets>();
}

impl App {
    /// The limits of a turn that begins in a chat which has `spent` so much.
    pub(crate) fn limits(&self, settings: &Settings, spent: Spent) -> Vec<Limit> {
        vec![
            Limit { period: Period::Run, budget: self.shared.options.budget, from: spent },
            Limit { period: Period::Chat, budget: settings.budgets().chat, from: Spent::default() },
            Limit { period: Period::Month, budget: settings.budgets().month, from: Spent::default() },
        ]
    }

    /// The meter for a turn, which belongs to a run of `task` if there is one.
    pub(crate) fn meter(&self, settings: &Settings, task: Option<String>, limits: Vec<Limit>) -> Arc<Meter> {
        let mut prices = settings.prices;
        if settings.search.as_ref().is_some_and(|search| search.service == SearchService::Searxng) {
            prices.search.get_or_insert(0.0);
        }
        Arc::new(Meter::new(self.shared.profile.clone(), task, prices, limits))
    }

    /// What the row of `charge` is called. It was made on `day`.
    fn row_name(by: Grouping, charge: Charge, day: Date, tasks: &BTreeMap<String, Task>) -> String {
        match by {
            Grouping::Day | Grouping::Month => date_name(by, day),
            Grouping::Model => charge.model,
            Grouping::Folder => charge.folder,
            Grouping::Task => match charge.task {
                Some(id) if let Some(task) = tasks.get(&id) => format!("{} ({id})", title_of(&task.prompt)),
                Some(id) => t!("usage-removed-task", task = id),
                None => t!("usage-no-task"),
            },
        }
    }
}

impl Serve<ShowUsage> for App {
    async fn serve(&self, ShowUsage { by, days }: ShowUsage) -> Result<UsageReport, Problem> {
        let permissions = self.profile().permissions().current();
        let now = ZonedDateTime::now();
        let first = now.date().saturating_sub(Span::new().days(i32::from(days.max(1)) - 1));
        let unit = if days <= MOST_DAYS { Grouping::Day } else { Grouping::Month };
        let every_day = first.series(Span::new().days(1)).take_while(|day| *day <= now.date());
        let mut timeline = BTreeMap::from_iter(every_day.map(|day| (date_name(unit, day), Spent::default())));
        let (mut sums, mut total) = (BTreeMap::<String, Spent>::new(), Spent::default());
        self.profile().ledger().read_since(first, |charge| {
            let (day, spent) = (now.time_zone().to_datetime(charge.time).date(), charge.spent);
            if day >= first {
                *timeline.entry(date_name(unit, day)).or_default() += spent;
                *sums.entry(Self::row_name(by, charge, day, &permissions.tasks)).or_default() += spent;
                total += spent;
            }
        })?;
        let row = |(name, spent): (String, Spent)| UsageRow { name: visible_line(&name).into_owned(), spent };
        let mut rows = Vec::from_iter(sums.into_iter().map(row));
        if !matches!(by, Grouping::Day | Grouping::Month) {
            rows.sort_by(|a, b| {
                b.spent.cost.total_cmp(&a.spent.cost).then(b.spent.tokens.cmp(&a.spent.tokens))
            });
        }
        Ok(UsageReport {
            rows,
            timeline: timeline.into_iter().map(row).collect(),
            total,
            month: self.profile().ledger().this_month()?,
            budgets: self.settings()?.budgets(),
        })
    }
}

impl Serve<SetBudgets> for App {
    async fn serve(&self, SetBudgets { budgets }: SetBudgets) -> Result<(), Problem> {
        self.change_settings(|settings| settings.set_budgets(budgets))
    }
}

fn date_name(unit: Grouping, day: Date) -> String {
    day.strftime(if unit == Grouping::Month { "%Y-%m" } else { "%Y-%m-%d" }).to_string()
}
