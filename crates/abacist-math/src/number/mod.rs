//! Real numbers at three levels: rationals, exact forms, and certified reals refined on demand.
//!
//! A value stays at the highest level that can hold it. `Number` has no `PartialEq` or `Ord`:
//! a comparison is true, false or undecided.

mod aggregates;
mod arithmetic;
mod ball;
pub mod big;
mod complex;
mod decide;
mod decimal;
mod factorials;
mod form;
mod fraction;
mod interval;
mod like_terms;
mod logarithms;
mod operation;
mod powers;
mod proof;
mod quick;
mod radicals;
mod real;
mod recent_powers;
mod refine;
mod rounding;
mod short;
mod special;
mod structure;
#[cfg(test)]
mod tests;
mod trigonometry;

use std::borrow::Cow;
use std::rc::Rc;

pub use aggregates::RunningSum;
use big::*;
pub use complex::Complex;
pub use decimal::{Decimal, Digits};
pub use form::{Form, Term};
pub use fraction::Fraction;
pub use interval::Interval;
pub use radicals::{TRIAL_PRIMES, extract_powers};
pub use real::out_of_range;
use real::{Op, Real};
pub use rounding::Rounding;
use short::Short;
pub use special::{Bessel, Law, Side, bernoulli};

use crate::context::{Budget, Precision, Result};

/// Reducing a fraction is what costs, so one with a longer denominator goes on as a certified real.
const FRACTION_BITS: u64 = 65_536;
/// At a fixed precision a denominator may be this many times as long as the precision.
const FIXED_FRACTION_FACTOR: u64 = 2;
/// Work on a fraction counts as one node for each so many bits.
const BITS_PER_NODE: u64 = 128;

#[derive(Clone, Debug)]
pub enum Number {
    /// An `int`, in Python's sense: integer arithmetic alone produced it, which decides how it prints.
    Small(i64),
    /// An `int` that does not fit a machine word.
    Big(Rc<Integer>),
    /// Any other rational, even one that is an integer in value. With the levels below it makes Python's `float`.
    Rational(Fraction),
    /// An irrational exact form.
    Form(Rc<Form>),
    Real(Rc<Real>),
}

const _: () = assert!(size_of::<Option<Number>>() <= 16);

impl Number {
    pub const ZERO: Self = Self::Small(0);
    pub const ONE: Self = Self::Small(1);
    const HALF: Self = Self::from_short(Short { numerator: 5, divisor: 1, places: 1 });

    pub fn pi() -> Self {
        Self::Form(Rc::new(Form::pi()))
    }

    /// The number `mantissa * 10^exponent`.
    pub fn scientific(mantissa: &Integer, exponent: &Integer, budget: &Budget) -> Result<Self> {
        if *mantissa == 0u32 {
            return Ok(Rational::ZERO.into());
        }
        // A number that was written out is exact at any precision.
        budget.with_precision(Precision::Lazy, || {
            let scale = Self::from(10).pow(&Self::from(exponent.clone()), budget)?;
            Ok(Self::from(mantissa.clone()).mul(&scale, budget)?.into_float())
        })
    }

    #[inline(always)]
    const fn from_short(value: Short) -> Self {
        Self::Rational(Fraction::from_short(value))
    }

    /// The value in machine words, where it is held so.
    #[inline(always)]
    fn short(&self) -> Option<Short> {
        match self {
            Self::Small(value) => Some(Short::int(*value)),
            Self::Rational(value) => value.short(),
            _ => None,
        }
    }

    /// Whether the value is known to be rational.
    #[inline]
    pub fn is_rational(&self) -> bool {
        matches!(self, Self::Small(_) | Self::Big(_) | Self::Rational(_))
    }

    fn is_half(&self) -> bool {
        self.short().is_some_and(|short| short.is_ratio(1, 2))
    }

    /// Twice the value, where that is a small odd number, as in the exponent of `r ** 1.5`.
    fn few_halves(&self) -> Option<i64> {
        let short = self.short()?;
        [3, -3, -1, 5, -5].into_iter().find(|halves| short.is_ratio(*halves, 2))
    }

    /// The value, where it is known to be rational.
    pub fn rational(&self) -> Option<Cow<'_, Rational>> {
        match self {
            Self::Small(value) => Some(Cow::Owned(Rational::from(*value))),
            Self::Big(value) => Some(Cow::Owned(Rational::from(&**value))),
            Self::Rational(value) => Some(value.rational()),
            Self::Form(_) | Self::Real(_) => None,
        }
    }

    /// The value, where it is an `int`.
    pub fn as_int(&self) -> Option<Cow<'_, Integer>> {
        match self {
            Self::Small(value) => Some(Cow::Owned((*value).into())),
            Self::Big(value) => Some(Cow::Borrowed(value)),
            _ => None,
        }
    }

    #[inline]
    pub fn is_int(&self) -> bool {
        matches!(self, Self::Small(_) | Self::Big(_))
    }

    /// The value, where it is known to be an integer, be it an `int` or not.
    pub fn as_integer(&self) -> Option<Cow<'_, Integer>> {
        match self {
            Self::Rational(value) => match value.short() {
                Some(short) => short.to_i64().map(|integer| Cow::Owned(integer.into())),
                None => Integer::try_from(&*value.rational()).ok().map(Cow::Owned),
            },
            _ => self.as_int(),
        }
    }

    /// The value, where it is known to be an integer and fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.short().map_or_else(|| i64::try_from(&*self.as_integer()?).ok(), Short::to_i64)
    }

    /// Whether the value is known, with no refinement, to be `value`.
    #[inline]
    pub fn is(&self, value: i64) -> bool {
        match self {
            Self::Small(small) => *small == value,
            Self::Rational(rational) => rational.is(value),
            Self::Big(_) | Self::Form(_) | Self::Real(_) => false,
        }
    }

    /// The same value, marked as not from integer arithmetic.
    #[inline]
    pub fn into_float(self) -> Self {
        match self {
            Self::Small(value) => Self::from_short(Short::int(value)),
            Self::Big(value) => Rational::from(Rc::unwrap_or_clone(value)).into(),
            other => other,
        }
    }

    /// The same value, marked as from integer arithmetic if it is an integer.
    pub fn into_int(self) -> Self {
        self.as_integer().map(Cow::into_owned).map_or(self, Self::from)
    }

    /// The value as an exact form, rationals included.
    pub fn form(&self) -> Option<Cow<'_, Form>> {
        match self {
            Self::Form(form) => Some(Cow::Borrowed(form)),
            _ => self.rational().map(|value| Cow::Owned(Form::from(value.into_owned()))),
        }
    }

    /// A computed rational, moved down a level if it is too long to work on.
    pub fn sized(value: Rational, budget: &Budget) -> Result<Self> {
        Self::from_fraction(Fraction::new(value), budget)
    }

    fn from_fraction(value: Fraction, budget: &Budget) -> Result<Self> {
        if value.short().is_some() {
            return Ok(Self::Rational(value));
        }
        let fits =
            |(numerator, denominator)| denominator <= fraction_bits(budget) && numerator <= budget.integer_bits();
        // A sum that is too long may fit once it is reduced.
        if fits(value.sizes()) || fits(value.reduced_sizes()) {
            budget.count_nodes(value.sizes().1 / BITS_PER_NODE);
            return Ok(Self::Rational(value));
        }
        Real::make(Op::Sum, &[Self::Rational(value)], budget)
    }

    /// A computed form, at the level that can hold it.
    fn from_form(form: Form, budget: &Budget) -> Result<Self> {
        budget.count_nodes(1);
        match form.into_rational() {
            Ok(value) => Self::sized(value, budget),
            Err(form) if form.is_short() => Ok(Self::Form(Rc::new(form))),
            Err(form) => Real::make(Op::Sum, &[Self::Form(Rc::new(form))], budget),
        }
    }

    /// Bits in the longest integer that the value holds, as a measure of what work on it costs.
    fn weight(&self) -> u64 {
        match self {
            Self::Small(value) => value.significant_bits(),
            Self::Big(value) => value.significant_bits(),
            Self::Rational(value) => {
                let (numerator, denominator) = value.sizes();
                numerator.max(denominator)
            }
            Self::Form(_) | Self::Real(_) => FRACTION_BITS,
        }
    }
}

/// The longest denominator that stays exact.
fn fraction_bits(budget: &Budget) -> u64 {
    match budget.precision() {
        Precision::Lazy => FRACTION_BITS,
        Precision::Exact => budget.integer_bits().max(FRACTION_BITS),
        Precision::Fixed(bits) | Precision::Estimate(bits) => {
            bits.saturating_mul(FIXED_FRACTION_FACTOR).clamp(128, FRACTION_BITS)
        }
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(value: i64) -> Self {
        Self::Small(value)
    }
}

impl From<Integer> for Number {
    fn from(value: Integer) -> Self {
        i64::try_from(&value).map_or_else(|_| Self::Big(Rc::new(value)), Self::Small)
    }
}

impl From<Natural> for Number {
    fn from(value: Natural) -> Self {
        Integer::from(value).into()
    }
}

impl From<Rational> for Number {
    fn from(value: Rational) -> Self {
        Self::Rational(Fraction::new(value))
    }
}
