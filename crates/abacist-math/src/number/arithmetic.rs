//! The four operations at every level, with remainders. `quick.rs` has already tried machine words.

use std::cmp::Ordering;
use std::rc::Rc;

use super::big::*;
use super::real::{Op, Unary};
use super::{Fraction, Number, Rounding, fraction_bits};
use crate::context::{Budget, Error, Fault, NonFinite, Precision, Result};

/// Work on operands no longer than this takes a few microseconds.
const QUICK_BITS: u64 = 2_048;
/// The same holds for a sum of integers that are no longer than this.
const QUICK_SUM_BITS: u64 = 1 << 17;
/// The longest pair of integers whose common factor is worth finding.
const GCD_BITS: u64 = 1 << 19;
/// A sum of fractions is left unreduced where a denominator is longer than this.
const UNREDUCED_BITS: u64 = 1_024;

impl Number {
    pub(super) fn charge(&self, other: &Self, budget: &Budget) -> Result<()> {
        if self.weight().max(other.weight()) <= QUICK_BITS { budget.step() } else { budget.check() }
    }

    /// Whether an operation on the two goes straight to an enclosure. Outside `Lazy`, the search for exact forms and
    /// like terms would cost many times the operation, and so would a fraction that is already too long to keep.
    #[inline]
    fn skips_rules(&self, other: &Self, budget: &Budget) -> bool {
        let stays_exact = |operand: &Self| match operand {
            Self::Small(_) | Self::Big(_) => true,
            Self::Rational(value) => value.short().is_some() || value.sizes().1 <= fraction_bits(budget),
            Self::Form(_) | Self::Real(_) => false,
        };
        !(budget.is_lazy() || (stays_exact(self) && stays_exact(other)))
    }

    pub(super) fn general_neg(&self, budget: &Budget) -> Result<Self> {
        match self {
            Self::Small(value) => Ok((-Integer::from(*value)).into()),
            Self::Big(value) => Ok((-&**value).into()),
            Self::Rational(value) => Ok((-&*value.rational()).into()),
            Self::Form(form) => Ok(Self::Form(Rc::new(form.negated()))),
            Self::Real(_) => Self::from(-1).mul(self, budget),
        }
    }

    pub(super) fn general_add(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if let (Self::Real(_), Self::Real(_)) = (self, other)
            && budget.is_lazy()
            && let Some(sum) = self.merged_terms(other, budget)?
        {
            return Ok(sum);
        }
        self.add_unmerged(other, budget)
    }

    pub(super) fn add_unmerged(&self, other: &Self, budget: &Budget) -> Result<Self> {
        match (self, other) {
            (inexact, zero) | (zero, inexact) if !inexact.is_rational() && zero.is(0) => Ok(inexact.clone()),
            (Self::Real(_), _) | (_, Self::Real(_)) => self.binary(Op::Sum, other, budget),
            _ if self.skips_rules(other, budget) => self.binary(Op::Sum, other, budget),
            (Self::Form(form), exact) | (exact, Self::Form(form)) => {
                self.charge(other, budget)?;
                Self::from_form(form.plus(&exact.form().unwrap_or_default()), budget)
            }
            _ => self.rational_sum(other, budget),
        }
    }

    /// The sum or the difference of two `int`s that are within the limit.
    #[inline]
    fn integer_sum(
        &self,
        other: &Self,
        sum: impl Fn(&Integer, &Integer) -> Integer,
        budget: &Budget,
    ) -> Option<Result<Self>> {
        let (a, b) = (self.as_int()?, other.as_int()?);
        let weight = self.weight().max(other.weight());
        let charge = || if weight <= QUICK_SUM_BITS { budget.step() } else { budget.check() };
        (weight <= budget.integer_bits()).then(|| charge().map(|()| sum(&a, &b).into()))
    }

    fn rational_sum(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if let Some(sum) = self.integer_sum(other, |a, b| a + b, budget) {
            return sum;
        }
        self.charge(other, budget)?;
        let is_long = |value: &Fraction| value.sizes().1 > UNREDUCED_BITS;
        match (self, other) {
            (Self::Rational(a), Self::Rational(b)) if is_long(a) || is_long(b) => {
                Self::from_fraction(a.unreduced_sum(b), budget)
            }
            _ => Self::sized(&*self.rational().unwrap_or_default() + &*other.rational().unwrap_or_default(), budget),
        }
    }

    pub(super) fn general_sub(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if let Some(difference) = self.integer_sum(other, |a, b| a - b, budget) {
            difference
        } else if !self.skips_rules(other, budget) || other.is(0) {
            self.add(&other.neg(budget)?, budget)
        } else if self.is_same(other) {
            Ok(Self::ZERO.into_float())
        } else {
            self.binary(Op::Difference, other, budget)
        }
    }

    pub(super) fn general_mul(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if self.skips_rules(other, budget) {
            return match (self, other) {
                (zero, _) | (_, zero) if zero.is(0) => Ok(Self::ZERO.into_float()),
                (one, factor) | (factor, one) if one.is(1) => Ok(factor.clone()),
                // Unlike a product, a square is known not to be negative.
                _ if self.is_same_node(other) => self.binary(Op::Power, &Self::from(2), budget),
                _ => self.binary(Op::Product, other, budget),
            };
        }
        match (self, other) {
            (Self::Real(_), Self::Real(_)) => {
                if let Some(power) = self.merged_powers(other, 1, budget)? {
                    return Ok(power);
                }
            }
            (real @ Self::Real(_), exact) | (exact, real @ Self::Real(_)) => return real.times_exact(exact, budget),
            (Self::Form(form), exact) | (exact, Self::Form(form)) => {
                self.charge(other, budget)?;
                return Self::from_form(form.times(&exact.form().unwrap_or_default()), budget);
            }
            (Self::Small(_) | Self::Big(_), Self::Small(_) | Self::Big(_)) => {
                self.charge(other, budget)?;
                if self.is(0) || other.is(0) || self.weight() + other.weight() <= budget.integer_bits() + 1 {
                    return Ok((&*self.as_int().unwrap_or_default() * &*other.as_int().unwrap_or_default()).into());
                }
            }
            _ => {
                self.charge(other, budget)?;
                let product = &*self.rational().unwrap_or_default() * &*other.rational().unwrap_or_default();
                return Self::sized(product, budget);
            }
        }
        self.binary(Op::Product, other, budget)
    }

    /// A certified real times an exact value. Its domain was settled when it was made, so zero times it is zero.
    fn times_exact(&self, exact: &Self, budget: &Budget) -> Result<Self> {
        let (coefficient, rest) = self.scaled();
        let is_short = coefficient.weight() + exact.weight() <= QUICK_BITS;
        let (factor, rest) = if is_short { (coefficient.mul(exact, budget)?, rest) } else { (exact.clone(), self) };
        if factor.is(0) {
            Ok(factor.into_float())
        } else if factor.is(1) {
            Ok(rest.clone())
        } else {
            factor.binary(Op::Product, rest, budget)
        }
    }

    pub(super) fn general_div(&self, divisor: &Self, budget: &Budget) -> Result<Self> {
        if divisor.is_zero("the divisor", budget)? {
            return Err(self.zero_divisor_error(budget));
        }
        if self.is(0) {
            return Ok(self.clone().into_float());
        }
        let exact = match (self, divisor) {
            _ if self.is_same_node(divisor) => Some(Self::ONE.into_float()),
            _ if self.skips_rules(divisor, budget) => divisor.is(1).then(|| self.clone()),
            (Self::Real(_), Self::Real(_)) => self.cancelled(divisor, budget)?,
            (Self::Real(_), _) if divisor.is_rational() && divisor.weight() <= QUICK_BITS => {
                Some(self.mul(&Self::ONE.div(divisor, budget)?, budget)?)
            }
            (Self::Real(_), _) | (_, Self::Real(_)) => None,
            (Self::Form(_), _) | (_, Self::Form(_)) => {
                self.charge(divisor, budget)?;
                let quotient = self.form().unwrap_or_default().divided_by(&divisor.form().unwrap_or_default());
                quotient.map(|form| Self::from_form(form, budget)).transpose()?
            }
            _ => {
                self.charge(divisor, budget)?;
                let (a, b) = (self.rational().unwrap_or_default(), divisor.rational().unwrap_or_default());
                let quotient =
                    if budget.precision() == Precision::Exact { Some(&*a / &*b) } else { rational_quotient(&a, &b) };
                quotient.map(|value| Self::sized(value, budget)).transpose()?
            }
        };
        exact.map_or_else(|| self.binary(Op::Quotient, divisor, budget), Ok)
    }

    fn zero_divisor_error(&self, budget: &Budget) -> Error {
        let ieee = match self.try_sign(budget) {
            Ok(Some(Ordering::Greater)) => NonFinite::Infinity,
            Ok(Some(Ordering::Less)) => NonFinite::NegativeInfinity,
            Ok(Some(Ordering::Equal)) => NonFinite::NaN,
            Err(error) if error.fault() == Fault::Imprecise => return error,
            Ok(None) | Err(_) => return Error::new("division by zero"),
        };
        Error::division_by_zero(ieee)
    }

    /// The quotient of two certified reals, where a rule gives a simpler value.
    fn cancelled(&self, divisor: &Self, budget: &Budget) -> Result<Option<Self>> {
        let ((p, x), (q, y)) = (self.scaled(), divisor.scaled());
        let core = match x.log_ratio(y, budget)? {
            Some(ratio) => Some(ratio),
            None => x.merged_powers(y, -1, budget)?,
        };
        core.map(|core| p.div(&q, budget)?.mul(&core, budget)).transpose()
    }

    pub(super) fn general_div_round(&self, divisor: &Self, rounding: Rounding, budget: &Budget) -> Result<Self> {
        self.charge(divisor, budget)?;
        match (self.as_int(), divisor.as_int()) {
            (Some(a), Some(b)) if *b != 0u32 => Ok(rounding.divide(&a, &b).into()),
            _ => Ok(Self::from(self.div(divisor, budget)?.round(rounding, budget)?).into_float()),
        }
    }

    pub(super) fn general_remainder(&self, divisor: &Self, rounding: Rounding, budget: &Budget) -> Result<Self> {
        if divisor.is_zero("the divisor", budget)? {
            return Err(Error::of(Fault::DivisionByZero(NonFinite::NaN), "modulo by zero"));
        }
        if let (Some(a), Some(b), Rounding::Floor) = (self.as_int(), divisor.as_int(), rounding) {
            return self.charge(divisor, budget).map(|()| (&*a).mod_op(&*b).into());
        }
        self.sub(&self.div_round(divisor, rounding, budget)?.mul(divisor, budget)?, budget)
    }

    pub(super) fn general_abs(&self, budget: &Budget) -> Result<Self> {
        match self.evident_sign(budget)? {
            Some(Ordering::Less) => self.neg(budget),
            Some(_) => Ok(self.clone()),
            None => self.unary(Unary::Abs, budget),
        }
    }
}

/// The quotient, unless reducing it would cost too much.
fn rational_quotient(a: &Rational, b: &Rational) -> Option<Rational> {
    let (p, q) = (a.numerator_ref(), b.numerator_ref());
    if p.significant_bits().min(q.significant_bits()) <= GCD_BITS {
        return Some(a / b);
    }
    let (shorter, longer) = (p.min(q), p.max(q));
    let (times, rest) = longer.div_rem(shorter);
    let numerators = if p >= q { Rational::from(times) } else { Rational::from(times).reciprocal() };
    let denominators =
        Rational::from_sign_and_naturals_ref((*a > 0u32) == (*b > 0u32), b.denominator_ref(), a.denominator_ref());
    (rest == 0u32).then(|| numerators * denominators)
}
