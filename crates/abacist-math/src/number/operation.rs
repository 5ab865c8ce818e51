//! The operations that make a certified real, and how each is enclosed: in hardware, and in software floats.

use std::borrow::Borrow;

use super::ball::Ball;
use super::proof::Declaration;
use super::{Interval, Number};
use crate::context::{Budget, Error, Result};

/// Above this degree a root is faster through the logarithm.
const MAX_ROOT_DEGREE: u64 = 16;

type Enclosure = dyn Fn(&[Interval], u64, &Budget) -> Result<Interval>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Abs,
    Exp,
    Ln,
    Sin,
    Cos,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
}

pub(super) enum Op {
    /// Only the enclosure was kept, so the value cannot be refined.
    Forgotten,
    Sum,
    Difference,
    Product,
    Quotient,
    Max,
    /// The base is proved not negative, unless the exponent is a small integer.
    Power,
    Unary(Unary),
    Custom(Box<Enclosure>),
    /// Its one operand, which is declared to be a root of a polynomial.
    Root(Box<Declaration>),
}

/// Intervals and balls have functions of the same names.
macro_rules! apply_unary {
    ($function:expr, $x:expr) => {
        match $function {
            Unary::Abs => $x.abs(),
            Unary::Exp => $x.exp(),
            Unary::Ln => $x.ln(),
            Unary::Sin => $x.sin(),
            Unary::Cos => $x.cos(),
            Unary::Asin => $x.asin(),
            Unary::Acos => $x.acos(),
            Unary::Atan => $x.atan(),
            Unary::Sinh => $x.sinh(),
            Unary::Cosh => $x.cosh(),
            Unary::Tanh => $x.tanh(),
            Unary::Asinh => $x.asinh(),
            Unary::Acosh => $x.acosh(),
            Unary::Atanh => $x.atanh(),
        }
    };
}

impl Op {
    /// The result in hardware, where that can hold it. `get` encloses an operand.
    #[inline]
    pub(super) fn ball(&self, operands: &[impl Borrow<Number>], get: impl Fn(&Number) -> Option<Ball>) -> Option<Ball> {
        let at = |index: usize| get(operands.get(index)?.borrow());
        let sharp = |ball: Ball| ball.is_sharp().then_some(ball);
        match self {
            Self::Sum => (1..operands.len()).try_fold(at(0)?, |sum, index| Some(sum + at(index)?))?,
            Self::Root(_) => at(0)?,
            Self::Difference => at(0)? - at(1)?,
            Self::Product => at(0)? * at(1)?,
            Self::Quotient => at(0)? / sharp(at(1)?)?,
            Self::Power => {
                let (base, exponent) = (sharp(at(0)?)?, operands.get(1)?.borrow());
                sharp(match exponent.to_i64() {
                    Some(count) => base.powi(count),
                    None if exponent.is_half() => base.sqrt(),
                    None if let Some(halves) = exponent.few_halves() => base.sqrt().powi(halves),
                    None => base.pow(at(1)?),
                })?
            }
            Self::Unary(function) => sharp(apply_unary!(function, sharp(at(0)?)?))?,
            Self::Forgotten | Self::Max | Self::Custom(_) => return None,
        }
        .in_range()
    }

    /// The result in software floats of `bits`. `get` encloses an operand.
    pub(super) fn interval(
        &self,
        operands: &[Number],
        bits: u64,
        budget: &Budget,
        get: impl Fn(&Number) -> Result<Interval>,
    ) -> Result<Interval> {
        let enclosure = match (self, operands) {
            (Self::Sum, terms) => terms.iter().try_fold(Interval::int(0, bits), |sum, term| {
                budget.step()?;
                Ok::<_, Error>(sum + get(term)?)
            })?,
            (Self::Root(_), [x]) => get(x)?,
            (Self::Difference, [a, b]) => get(a)? - get(b)?,
            (Self::Product, [a, b]) => get(a)? * get(b)?,
            (Self::Quotient, [a, b]) => get(a)? / get(b)?,
            (Self::Max, [a, b]) => get(a)?.max(&get(b)?),
            (Self::Power, [base, exponent]) => match (exponent.to_i64(), root_degree(exponent)) {
                (Some(count), _) => get(base)?.powi(count),
                (None, Some(2)) => get(base)?.sqrt(),
                (None, Some(degree)) => get(base)?.root(degree),
                (None, None) => get(base)?.pow(&get(exponent)?),
            },
            // Reducing an angle cancels the bits before its point, so an exact angle is taken with that many more.
            (Self::Unary(function @ (Unary::Sin | Unary::Cos)), [angle]) if angle.real().is_none() => {
                let before_point = u64::try_from(get(angle)?.exponent()).unwrap_or(0);
                apply_unary!(function, angle.enclose(bits + before_point, budget)?.with_bits(bits))
            }
            (Self::Unary(function), [x]) => apply_unary!(function, get(x)?),
            (Self::Custom(enclose), operands) => {
                enclose(&operands.iter().map(get).collect::<Result<Vec<_>>>()?, bits, budget)?
            }
            _ => Interval::whole_line(bits),
        };
        Ok(enclosure.with_bits(bits))
    }

    /// Whether the two give equal values from equal operands.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unary(a), Self::Unary(b)) => a == b,
            (Self::Forgotten | Self::Custom(_), _) => false,
            (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
        }
    }
}

fn root_degree(exponent: &Number) -> Option<u64> {
    let exponent = exponent.rational().filter(|value| **value > 0u32 && *value.numerator_ref() == 1u32)?;
    u64::try_from(exponent.denominator_ref()).ok().filter(|degree| *degree <= MAX_ROOT_DEGREE)
}
