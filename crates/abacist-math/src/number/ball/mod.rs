//! Enclosures in hardware: a midpoint that is the sum of two doubles, and a proved radius. They hold about 100 bits.
//!
//! The proofs use only that IEEE 754 rounds `+ - * /` and `sqrt` to the nearest, so with a relative error of at most
//! `u = 2^-53`. An overflow leaves an infinity or a NaN in the ball, which `in_range` then refuses.

mod convert;
mod elementary;

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

const UNIT_ROUNDOFF: f64 = power_of_two(-53);
/// A bound is itself computed with rounding. This factor makes up for thirty such roundings.
const UPWARD: f64 = 1.0 + power_of_two(-48);
const DOWNWARD: f64 = 1.0 - power_of_two(-48);
/// This is more than one operation can lose to underflow, and large enough to keep clear of slow subnormal doubles.
const UNDERFLOW: f64 = power_of_two(-830);
/// Balls are kept between two to the minus and plus this power, far from underflow and overflow.
pub(super) const MAX_EXPONENT: i64 = 700;

/// The numbers within `radius` of `high + low`, where `|low| <= u |high|`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ball {
    high: f64,
    low: f64,
    radius: f64,
}

/// Two to a power from -1022 to 1023.
const fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// The rounded sum and its exact error (Knuth).
#[inline(always)]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let share = sum - a;
    (sum, (a - (sum - share)) + (b - share))
}

/// The rounded product and its exact error (Dekker). A fused multiply-add is not on every processor that we build for.
#[inline(always)]
fn two_product(a: f64, b: f64) -> (f64, f64) {
    let halves = |x: f64| {
        let scaled = x * 134_217_729.0;
        let upper = scaled - (scaled - x);
        (upper, x - upper)
    };
    let (product, (a_upper, a_lower), (b_upper, b_lower)) = (a * b, halves(a), halves(b));
    (product, ((a_upper * b_upper - product) + a_upper * b_lower + a_lower * b_upper) + a_lower * b_lower)
}

impl Ball {
    pub const ZERO: Self = Self::point(0.0);
    pub const ONE: Self = Self::point(1.0);
    /// It stands for no enclosure, and so does every result that is computed from it.
    const UNKNOWN: Self = Self { high: f64::NAN, low: f64::NAN, radius: f64::NAN };

    #[inline(always)]
    const fn point(value: f64) -> Self {
        Self { high: value, low: 0.0, radius: 0.0 }
    }

    #[inline(always)]
    fn around(a: f64, b: f64, radius: f64) -> Self {
        let (high, low) = two_sum(a, b);
        Self { high, low, radius: radius * UPWARD }
    }

    #[inline(always)]
    fn exact_product(a: f64, b: f64) -> Self {
        let (high, low) = two_product(a, b);
        Self { high, low, radius: UNDERFLOW }
    }

    /// An upper bound on every magnitude in the ball.
    #[inline(always)]
    fn magnitude(self) -> f64 {
        (self.high.abs() + self.radius) * UPWARD
    }

    /// A lower bound on every magnitude in the ball, if it is positive.
    #[inline(always)]
    fn least_magnitude(self) -> f64 {
        (self.high.abs() * DOWNWARD - self.radius) * DOWNWARD
    }

    /// The ball, if nothing overflowed on the way to it and more work on it is safe.
    #[inline]
    pub fn in_range(self) -> Option<Self> {
        let size = self.high.abs() + self.low.abs() + self.radius;
        (size == 0.0 || (power_of_two(-MAX_EXPONENT)..power_of_two(MAX_EXPONENT)).contains(&size)).then_some(self)
    }

    /// Whether some leading bits are known. Functions of a wider ball are better left to intervals, which keep to the
    /// function's range.
    #[inline]
    pub fn is_sharp(self) -> bool {
        self.radius < self.high.abs() * power_of_two(-12)
    }

    /// Whether nearly all the bits that a ball can hold are known.
    pub fn is_accurate(self) -> bool {
        self.radius < self.high.abs() * power_of_two(-88)
    }

    /// The sign that every value in the ball has, if they agree.
    #[inline]
    pub fn sign(self) -> Option<Ordering> {
        let is_zero = self.high == 0.0 && self.radius == 0.0;
        if self.least_magnitude() > 0.0 || is_zero { self.high.partial_cmp(&0.0) } else { None }
    }

    #[inline]
    pub fn abs(self) -> Self {
        if self.high < 0.0 { -self } else { self }
    }

    /// The product by a power of two.
    #[inline(always)]
    fn scaled(self, power: f64) -> Self {
        Self { high: self.high * power, low: self.low * power, radius: (self.radius * power + UNDERFLOW) * UPWARD }
    }

    /// The `e` with `2^e <= |high| < 2^(e + 1)`.
    #[inline(always)]
    fn exponent(self) -> i64 {
        (self.high.abs().to_bits() >> 52) as i64 - 1023
    }

    /// The midpoint rounded to between 54 and 100 bits, with no radius. It encloses nothing.
    #[inline]
    pub fn rounded(self, bits: u64) -> Self {
        // Adding a number whose last place is the last place wanted, and taking it away again, rounds to that place.
        let shift = 1.5 * power_of_two((self.exponent() + 53 - bits as i64).max(-1000));
        Self::around(self.high, (self.low + shift) - shift, 0.0)
    }

    /// The `n` with every value strictly between `n/2` and `(n + 1)/2`. Every way of rounding treats those alike.
    pub fn halves(self) -> Option<i64> {
        let doubled = Some(self.scaled(2.0)).filter(|doubled| doubled.magnitude() < power_of_two(52))?;
        let nearest = nearest_integer(doubled.high);
        let rest = Some(doubled - Self::point(nearest)).filter(|rest| rest.magnitude() < 1.0)?;
        match rest.sign()? {
            Ordering::Less => Some(nearest as i64 - 1),
            Ordering::Equal => None,
            Ordering::Greater => Some(nearest as i64),
        }
    }

    pub fn sqrt(self) -> Self {
        if self.sign() != Some(Ordering::Greater) {
            return Self::UNKNOWN;
        }
        // For any s > 0 and r = x - s^2, sqrt(x) = s + r/2s - d^2/2s, where |d| = |sqrt(x) - s| <= |r|/s.
        let root = self.high.sqrt();
        let residual = self - Self::exact_product(root, root);
        let (step, distance) = (residual.high / (2.0 * root), residual.magnitude() / root);
        let radius = (residual.radius + residual.low.abs() + distance * distance + UNDERFLOW) / (2.0 * root);
        Self::around(root, step, radius + step.abs() * UNIT_ROUNDOFF + UNDERFLOW)
    }

    pub fn powi(self, exponent: i64) -> Self {
        let count = exponent.unsigned_abs();
        let Some(top) = count.checked_ilog2() else { return Self::ONE };
        let power = (0..top).rev().fold(self, |power, place| {
            let square = power * power;
            if count >> place & 1 == 1 { square * self } else { square }
        });
        if exponent < 0 { Self::ONE / power } else { power }
    }
}

/// The integer nearest to a double below 2^52, and an integer near a larger one. It needs no call of the C library.
#[inline(always)]
fn nearest_integer(value: f64) -> f64 {
    // Every double from here up is an integer.
    const SHIFT: f64 = power_of_two(52);
    ((value.abs() + SHIFT) - SHIFT).copysign(value)
}

impl Neg for Ball {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low, radius: self.radius }
    }
}

impl Add for Ball {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // Only `lows` and `tail` are rounded. A sum that is small enough to underflow is exact.
        let (sum, error) = two_sum(self.high, other.high);
        let lows = self.low + other.low;
        let tail = error + lows;
        let rounded = lows.abs() + tail.abs();
        let rounding = if rounded == 0.0 { 0.0 } else { rounded * UNIT_ROUNDOFF + UNDERFLOW };
        Self::around(sum, tail, self.radius + other.radius + rounding)
    }
}

impl Sub for Ball {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Ball {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        // In units of u^2 |product|, the two cross products err by 1 each, their sum by 2 and the tail by 3, and the
        // product of the low parts, which is left out, is at most 1.
        let (product, error) = two_product(self.high, other.high);
        let tail = error + (self.high * other.low + self.low * other.high);
        let spread = (self.high.abs() + self.radius) * other.radius + other.high.abs() * self.radius;
        Self::around(product, tail, spread + product.abs() * power_of_two(-103) + UNDERFLOW)
    }
}

impl Div for Ball {
    type Output = Self;

    #[inline]
    fn div(self, divisor: Self) -> Self {
        let least = divisor.least_magnitude();
        if least <= 0.0 {
            return Self::UNKNOWN;
        }
        // For any q, a/b = q + (a - qb)/b. The second part is small, so one double and a bound on its error hold it.
        let quotient = self.high / divisor.high;
        let residual = self - divisor * Self::point(quotient);
        let step = residual.high / divisor.high;
        let spread = residual.radius + residual.low.abs() + step.abs() * (divisor.radius + divisor.low.abs());
        Self::around(quotient, step, (spread + UNDERFLOW) / least + step.abs() * UNIT_ROUNDOFF + UNDERFLOW)
    }
}
