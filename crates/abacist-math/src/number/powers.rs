//! Powers and roots.

use std::cmp::Ordering;

use super::big::*;
use super::real::{FIRST_BITS, Op, Unary};
use super::{Digits, Form, Interval, Number, Rounding, fraction_bits, recent_powers};
use crate::context::{Budget, Error, Fault, NonFinite, Result, grouped};

impl Number {
    pub(super) fn general_pow(&self, exponent: &Self, budget: &Budget) -> Result<Self> {
        budget.step()?;
        let power = match exponent.as_integer() {
            Some(count) => self.integer_power(&count, budget),
            None => self.real_power(exponent, budget),
        };
        if exponent.is_int() { power } else { power.map(Self::into_float) }
    }

    pub fn square(&self, budget: &Budget) -> Result<Self> {
        self.pow(&Self::from(2), budget)
    }

    pub fn sqrt(&self, budget: &Budget) -> Result<Self> {
        if self.is_negative("the argument of sqrt", budget)? {
            return Err(Error::undefined(NonFinite::NaN, "sqrt of a negative number is not real"));
        }
        self.pow(&Self::HALF, budget)
    }

    fn integer_power(&self, count: &Integer, budget: &Budget) -> Result<Self> {
        if *count == 0u32 {
            return Ok(if self.is_int() { Self::ONE } else { Self::ONE.into_float() });
        }
        if *count < 0u32 && self.is_zero("the base", budget)? {
            return Err(zero_to_negative_power());
        }
        if *count == 1u32 || self.is(0) || self.is(1) || self.is(-1) {
            let power = if count.even() { self.abs(budget)? } else { self.clone() };
            return Ok(if *count < 0u32 { power.into_float() } else { power });
        }
        let exponent = Self::from(count.clone());
        let Ok(small) = i64::try_from(count) else {
            let magnitude = self.abs(budget)?.power_node(&exponent, budget)?;
            return if count.odd() && self.is_negative("the base", budget)? {
                magnitude.neg(budget)
            } else {
                Ok(magnitude)
            };
        };
        let exact = match self {
            Self::Small(_) | Self::Big(_) if small > 0 => {
                let base = &*self.as_int().unwrap_or_default();
                let fits = power_fits(base.unsigned_abs_ref(), small, budget.integer_bits(), budget)?;
                fits.then(|| Self::from(base.pow(small.unsigned_abs())))
            }
            Self::Form(base) if budget.is_lazy() => form_power(base, small, budget)?,
            Self::Form(_) | Self::Real(_) => None,
            _ => {
                let base = self.rational().unwrap_or_default();
                let (numerator, denominator) = base.numerator_and_denominator_ref();
                let (numerator, denominator) =
                    if small > 0 { (numerator, denominator) } else { (denominator, numerator) };
                let fits = power_fits(numerator, small, budget.integer_bits(), budget)?
                    && power_fits(denominator, small, fraction_bits(budget), budget)?;
                fits.then(|| Self::sized(recent_powers::power(&base, small), budget)).transpose()?
            }
        };
        exact.map_or_else(|| self.power_node(&exponent, budget), Ok)
    }

    /// The power with an exponent that is not known to be an integer.
    fn real_power(&self, exponent: &Self, budget: &Budget) -> Result<Self> {
        if self.is_negative("the base", budget)? {
            // A certified real may yet be an integer, and then the power is real.
            let floor = Self::from(exponent.round(Rounding::Floor, budget)?);
            if exponent.real().is_some() && exponent.compare(&floor, budget)?.is_eq() {
                return self.pow(&floor, budget);
            }
            return Err(negative_base(exponent));
        }
        if exponent.evident_sign(budget)? != Some(Ordering::Greater) && self.is_zero("the base", budget)? {
            return match exponent.sign("the exponent", budget)? {
                Ordering::Less => Err(zero_to_negative_power()),
                Ordering::Equal => Ok(Self::ONE),
                Ordering::Greater => Ok(Self::ZERO),
            };
        }
        if self.is(0) || self.is(1) {
            return Ok(self.clone());
        }
        // Outside `Lazy` only a rational root is worth having, and machine words rule most of those out.
        let is_inexact = match self.short() {
            Some(base) => exponent.is_half() && base.has_irrational_root(),
            None => !self.is_rational(),
        };
        if is_inexact && !budget.is_lazy() {
            return self.binary(Op::Power, exponent, budget);
        }
        if self.real().is_none()
            && let Some(exponent) = exponent.rational()
            && let Some((root, count)) = self.exact_root(&exponent, budget)?
        {
            return root.integer_power(&count, budget);
        }
        // b^(c ln x / ln b) = x^c.
        let (factor, rest) = exponent.scaled();
        if let Some((Op::Quotient, [numerator, denominator])) = rest.origin()
            && denominator.argument_of(Unary::Ln).is_some_and(|base| base.is_same(self))
        {
            return numerator.mul(&factor, budget)?.exp(budget);
        }
        self.power_node(exponent, budget)
    }

    /// Writes a power `p/q` of a positive value as an exact root and an integer exponent, where it is one.
    fn exact_root(&self, exponent: &Rational, budget: &Budget) -> Result<Option<(Self, Integer)>> {
        self.charge(self, budget)?;
        let Ok(degree) = u64::try_from(exponent.denominator_ref()) else { return Ok(None) };
        let rational_root = |degree: u64| {
            let base = self.rational().filter(|base| degree <= height(base))?;
            (&*base).checked_root(degree)
        };
        let root = match self {
            Self::Form(base) if degree == 2 => base.sqrt(),
            _ if degree.even() && budget.is_lazy() => {
                rational_root(degree / 2).and_then(|square| Form::sqrt_of(&square))
            }
            _ => rational_root(degree).map(Form::from),
        };
        root.map(|root| Ok((Self::from_form(root, budget)?, signed_numerator(exponent)))).transpose()
    }

    fn power_node(&self, exponent: &Self, budget: &Budget) -> Result<Self> {
        match self.origin().filter(|_| budget.is_lazy()) {
            Some((Op::Unary(Unary::Exp), [x])) => x.mul(exponent, budget)?.exp(budget),
            // (b^x)^y = b^(xy) for a positive base.
            Some((Op::Power, [base, inner])) if base.evident_sign(budget)? == Some(Ordering::Greater) => {
                base.pow(&inner.mul(exponent, budget)?.into_float(), budget)
            }
            _ => self.binary(Op::Power, exponent, budget),
        }
    }

    /// `self * other^sign` for two certified reals, where they are powers of one base with exact exponents.
    pub(super) fn merged_powers(&self, other: &Self, sign: i64, budget: &Budget) -> Result<Option<Self>> {
        let combined = |x: &Self, y: &Self| x.add(&y.mul(&Self::from(sign), budget)?, budget);
        if self.is_same(other) {
            return self.pow(&Self::from(1 + sign), budget).map(Some);
        }
        match (self.origin(), other.origin()) {
            (Some((Op::Unary(Unary::Exp), [x])), Some((Op::Unary(Unary::Exp), [y]))) => {
                combined(x, y)?.exp(budget).map(Some)
            }
            (Some((Op::Power, [a, x])), Some((Op::Power, [b, y])))
                if a.is_same(b) && a.evident_sign(budget)? == Some(Ordering::Greater) =>
            {
                a.pow(&combined(x, y)?.into_float(), budget).map(Some)
            }
            // a^x b^x = (ab)^x, where a fractional exponent has shown that neither base is negative.
            (Some((Op::Power, [a, x])), Some((Op::Power, [b, y])))
                if x.is_same(y) && x.as_integer().is_none() && a.rational().is_some() && b.rational().is_some() =>
            {
                a.mul(&b.pow(&Self::from(sign), budget)?, budget)?.pow(x, budget).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Adds to the error for a power that is too large how many digits it has.
    pub fn with_digit_count(&self, exponent: &Self, error: Error, budget: &Budget) -> Error {
        let count = || -> Result<Option<String>> {
            let digits = self.abs(budget)?.log(&Self::from(10), budget)?.mul(exponent, budget)?;
            let size = digits.enclose(FIRST_BITS, budget)?;
            if !Interval::int(0, FIRST_BITS).is_below(&size) {
                return Ok(None);
            }
            if size.exponent() < 60 {
                return Ok(Some(grouped(digits.round(Rounding::Floor, budget)? + Integer::ONE)));
            }
            let (Digits::Exact(rounded) | Digits::Rounded(rounded)) = digits.digits(3, budget)? else {
                return Ok(None);
            };
            Ok(Some(format!("about {}", rounded.scientific())))
        };
        match count() {
            Ok(Some(digits)) => error.hint(format!("it has {digits} digits; for a remainder, use pow(a, b, m)")),
            _ => error,
        }
    }
}

fn zero_to_negative_power() -> Error {
    Error::of(Fault::DivisionByZero(NonFinite::Infinity), "division by zero: zero to a negative power")
}

fn negative_base(exponent: &Number) -> Error {
    let error = Error::undefined(NonFinite::NaN, "a negative number to a fractional power is not real");
    match exponent.rational() {
        Some(exponent) if exponent.denominator_ref().odd() => {
            error.hint("for the real root, use cbrt(x) or nthRoot(x, n)")
        }
        _ => error,
    }
}

fn power_fits(base: &Natural, count: i64, bits: u64, budget: &Budget) -> Result<bool> {
    let count = count.unsigned_abs();
    if base.significant_bits().saturating_mul(count) <= bits.min(1_024) {
        return Ok(true);
    }
    let fits = rough_log2(base) * count as f64 <= bits as f64;
    if fits { budget.check().map(|()| true) } else { Ok(false) }
}

/// An integer power of a form by repeated squaring, unless it outgrows the forms.
fn form_power(base: &Form, count: i64, budget: &Budget) -> Result<Option<Number>> {
    let one = Form::from(Rational::ONE);
    let mut power = one.clone();
    for place in (0..count.unsigned_abs().significant_bits()).rev() {
        budget.check()?;
        power = power.times(&power);
        if count.unsigned_abs().get_bit(place) {
            power = power.times(base);
        }
        if !power.is_short() {
            return Ok(None);
        }
    }
    let power = if count < 0 { one.divided_by(&power) } else { Some(power) };
    power.map(|power| Number::from_form(power, budget)).transpose()
}
