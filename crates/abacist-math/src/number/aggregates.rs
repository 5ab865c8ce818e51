//! The larger and the smaller of two values, and the sum and the product of many.

use std::cmp::Ordering;

use super::Number;
use super::decide::unless_imprecise;
use super::real::{Op, Real};
use crate::context::{Budget, Result};

/// The sum of many terms: exact while it can be, and then one node for all the rest.
pub struct RunningSum {
    total: Number,
    inexact: Vec<Number>,
}

impl Default for RunningSum {
    fn default() -> Self {
        Self { total: Number::ZERO, inexact: Vec::new() }
    }
}

impl RunningSum {
    #[inline]
    pub fn add(&mut self, term: Number, budget: &Budget) -> Result<()> {
        if budget.is_lazy() && (self.total.real().is_some() || term.real().is_some()) {
            self.inexact.push(term);
        } else {
            self.total = self.total.add(&term, budget)?;
        }
        Ok(())
    }

    pub fn total(mut self, budget: &Budget) -> Result<Number> {
        if self.inexact.len() <= 2 {
            return self.inexact.iter().try_fold(self.total, |total, term| total.add(term, budget));
        }
        self.inexact.push(self.total);
        Real::make(Op::Sum, &self.inexact, budget)
    }
}

impl Number {
    /// The larger of the two. It needs no decision where they cannot be told apart.
    pub fn max(&self, other: &Self, budget: &Budget) -> Result<Self> {
        match unless_imprecise(self.try_compare(other, budget))? {
            Some(Ordering::Less) => Ok(other.clone()),
            Some(_) => Ok(self.clone()),
            None => self.binary(Op::Max, other, budget),
        }
    }

    pub fn min(&self, other: &Self, budget: &Budget) -> Result<Self> {
        match unless_imprecise(self.try_compare(other, budget))? {
            Some(Ordering::Greater) => Ok(other.clone()),
            Some(_) => Ok(self.clone()),
            None => self.neg(budget)?.binary(Op::Max, &other.neg(budget)?, budget)?.neg(budget),
        }
    }

    pub fn sum(terms: impl IntoIterator<Item = Self>, budget: &Budget) -> Result<Self> {
        let mut sum = RunningSum::default();
        terms.into_iter().try_for_each(|term| sum.add(term, budget))?;
        sum.total(budget)
    }

    /// The product of many factors, in pairs, so that long integers meet only at the end.
    pub fn product(factors: &[Self], budget: &Budget) -> Result<Self> {
        match factors {
            [] => Ok(Self::ONE),
            [only] => Ok(only.clone()),
            _ => {
                let (left, right) = factors.split_at(factors.len() / 2);
                Self::product(left, budget)?.mul(&Self::product(right, budget)?, budget)
            }
        }
    }
}
