//! Limits on what work may use up.

use std::ops::AddAssign;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

/// How much may be spent. What is left out has no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Budget {
    /// US dollars.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "dollars")]
    #[ts(as = "Option<f64>")]
    pub cost: Option<f64>,
    /// Tokens, sent and received.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<f64>")]
    pub tokens: Option<u64>,
    /// Answers of a model.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<f64>")]
    pub steps: Option<u64>,
}

// A cost is never NaN: both ways in refuse that.
impl Eq for Budget {}

/// What has been used up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Spent {
    /// US dollars, for all whose price is known.
    pub cost: f64,
    /// Whether the price of something is unknown, so that `cost` is too low.
    pub unpriced: bool,
    /// Tokens, sent and received.
    #[ts(as = "f64")]
    pub tokens: u64,
    /// Answers of a model.
    #[ts(as = "f64")]
    pub steps: u64,
}

impl Budget {
    /// Whether it limits nothing.
    pub fn is_unlimited(&self) -> bool {
        *self == Self::default()
    }

    /// This budget, with `other`'s limits where it has none.
    pub fn or(self, other: Self) -> Self {
        Self {
            cost: self.cost.or(other.cost),
            tokens: self.tokens.or(other.tokens),
            steps: self.steps.or(other.steps),
        }
    }

    /// The limits that `spent` has reached, if any.
    pub fn reached_by(&self, spent: &Spent) -> Option<Self> {
        let reached = Self {
            cost: self.cost.filter(|most| spent.cost >= *most),
            tokens: self.tokens.filter(|most| spent.tokens >= *most),
            steps: self.steps.filter(|most| spent.steps >= *most),
        };
        (!reached.is_unlimited()).then_some(reached)
    }
}

impl Spent {
    /// What has been added since `earlier`.
    pub fn since(self, earlier: &Self) -> Self {
        Self {
            cost: (self.cost - earlier.cost).max(0.0),
            unpriced: self.unpriced,
            tokens: self.tokens.saturating_sub(earlier.tokens),
            steps: self.steps.saturating_sub(earlier.steps),
        }
    }
}

impl AddAssign for Spent {
    fn add_assign(&mut self, more: Self) {
        self.cost += more.cost;
        self.unpriced |= more.unpriced;
        self.tokens = self.tokens.saturating_add(more.tokens);
        self.steps = self.steps.saturating_add(more.steps);
    }
}

/// Whether a number can be an amount of money.
pub fn is_amount(dollars: f64) -> bool {
    dollars.is_finite() && dollars >= 0.0
}

/// Reads an amount of money that may be missing.
pub fn dollars<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    match Option::<f64>::deserialize(from)? {
        Some(odd) if !is_amount(odd) => {
            Err(Error::invalid_value(Unexpected::Float(odd), &"0 or more dollars"))
        }
        amount => Ok(amount),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_reached_at_its_value_and_not_below() {
        let budget = Budget { cost: Some(1.0), tokens: Some(100), steps: Some(3) };
        let below = Spent { cost: 0.99, unpriced: false, tokens: 99, steps: 2 };
        let none = Budget::default();
        assert_eq!(budget.reached_by(&below), None);
        assert_eq!(
            budget.reached_by(&Spent { cost: 1.0, ..below }),
            Some(Budget { cost: Some(1.0), ..none })
        );
        assert_eq!(
            budget.reached_by(&Spent { tokens: 100, ..below }),
            Some(Budget { tokens: Some(100), ..none })
        );
        assert_eq!(budget.reached_by(&Spent { steps: 3, ..below }), Some(Budget { steps: Some(3), ..none }));
    }
}
