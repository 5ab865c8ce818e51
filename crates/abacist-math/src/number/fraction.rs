//! The three ways in which a rational that is not an `int` is held. All look alike from outside this folder.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::rc::Rc;

use super::ball::Ball;
use super::big::*;
use super::short::Short;

/// A rational. Read it with `Number::rational`.
#[derive(Clone, Debug)]
pub struct Fraction(pub(super) Storage);

#[derive(Clone, Debug)]
pub(super) enum Storage {
    /// The fields of a `Short`, laid out here so that the tag can share their 16 bytes.
    Short {
        numerator: i64,
        divisor: u32,
        places: Places,
    },
    Reduced(Rc<Rational>),
    Unreduced(Rc<Unreduced>),
}

macro_rules! places {
    ($($count:ident)*) => {
        /// A count of decimal places. Its spare values are the tags of `Number` and of the enums round that, which so
        /// are four bytes wide. With a tag of one byte the compiler moves a number in pieces that overlap, and each
        /// piece stalls the processor.
        #[derive(Clone, Copy, Debug)]
        #[repr(u32)]
        pub(super) enum Places {
            $($count),*
        }

        const PLACES: &[Places] = &[$(Places::$count),*];
    };
}

places!(P0 P1 P2 P3 P4 P5 P6 P7 P8 P9 P10 P11 P12 P13 P14 P15 P16 P17 P18);

/// A sum of long fractions over their common denominator. Reducing it costs far more than adding to it, so a running
/// total is reduced only when something else is asked of it.
#[derive(Debug)]
pub(super) struct Unreduced {
    numerator: Integer,
    denominator: Natural,
    reduced: OnceCell<Rational>,
}

impl Fraction {
    #[inline(always)]
    pub(super) const fn from_short(Short { numerator, divisor, places }: Short) -> Self {
        Self(Storage::Short { numerator, divisor, places: PLACES[places as usize] })
    }

    pub(super) fn new(value: Rational) -> Self {
        Short::from_rational(&value).map_or_else(|| Self(Storage::Reduced(Rc::new(value))), Self::from_short)
    }

    #[inline(always)]
    pub(super) fn short(&self) -> Option<Short> {
        match self.0 {
            Storage::Short { numerator, divisor, places } => Some(Short { numerator, divisor, places: places as u8 }),
            Storage::Reduced(_) | Storage::Unreduced(_) => None,
        }
    }

    pub(super) fn rational(&self) -> Cow<'_, Rational> {
        match &self.0 {
            &Storage::Short { numerator, divisor, places } => {
                Cow::Owned(Short { numerator, divisor, places: places as u8 }.rational())
            }
            Storage::Reduced(value) => Cow::Borrowed(value),
            Storage::Unreduced(sum) => Cow::Borrowed(
                sum.reduced.get_or_init(|| Rational::from_integers_ref(&sum.numerator, &(&sum.denominator).into())),
            ),
        }
    }

    /// Reads the sign and the magnitudes of a numerator and a denominator, which may have a common factor.
    fn with_parts<T>(&self, read: impl FnOnce(Ordering, &Natural, &Natural) -> T) -> T {
        match &self.0 {
            Storage::Unreduced(sum) if sum.reduced.get().is_none() => {
                read(sum.numerator.sign(), sum.numerator.unsigned_abs_ref(), &sum.denominator)
            }
            _ => {
                let value = &*self.rational();
                read(value.sign(), value.numerator_ref(), value.denominator_ref())
            }
        }
    }

    pub(super) fn sign(&self) -> Ordering {
        self.short().map_or_else(|| self.with_parts(|sign, _, _| sign), |short| short.numerator.cmp(&0))
    }

    #[inline]
    pub(super) fn is(&self, value: i64) -> bool {
        let is_long = |sign: Ordering, numerator: &Natural, denominator: &Natural| {
            sign == value.cmp(&0) && *numerator == denominator * Natural::from(value.unsigned_abs())
        };
        self.short().map_or_else(|| self.with_parts(is_long), |short| short.is_ratio(value, 1))
    }

    /// Bits in the numerator and in the denominator as they are held.
    pub(super) fn sizes(&self) -> (u64, u64) {
        match self.short() {
            Some(short) => (
                short.numerator.significant_bits(),
                short.divisor.significant_bits() + u64::from(short.places) * 10 / 3,
            ),
            None => self
                .with_parts(|_, numerator, denominator| (numerator.significant_bits(), denominator.significant_bits())),
        }
    }

    pub(super) fn reduced_sizes(&self) -> (u64, u64) {
        let value = self.rational();
        (value.numerator_ref().significant_bits(), value.denominator_ref().significant_bits())
    }

    #[inline]
    pub(super) fn ball(&self) -> Option<Ball> {
        match self.short() {
            Some(short) => Some(short.ball()),
            None => {
                self.with_parts(|sign, numerator, denominator| Ball::quotient(sign.is_lt(), numerator, denominator))
            }
        }
    }

    /// The sum over the least common denominator. That is quick to find where one denominator is short or divides the
    /// other, as in a series.
    pub(super) fn unreduced_sum(&self, other: &Self) -> Self {
        let signed = |sign: Ordering, magnitude| Integer::from_sign_and_abs(sign.is_ge(), magnitude);
        let (numerator, denominator) = self.with_parts(|left_sign, a, b| {
            other.with_parts(|right_sign, c, d| {
                let (left_factor, right_factor) = cofactors(b, d);
                (signed(left_sign, a * &left_factor) + signed(right_sign, c * right_factor), b * left_factor)
            })
        });
        Self(Storage::Unreduced(Rc::new(Unreduced { numerator, denominator, reduced: OnceCell::new() })))
    }
}

/// The factors that take each of two denominators to their least common multiple.
fn cofactors(left: &Natural, right: &Natural) -> (Natural, Natural) {
    if left > right {
        let (right_factor, left_factor) = cofactors(right, left);
        return (left_factor, right_factor);
    }
    let (quotient, remainder) = right.div_rem(left);
    if remainder == 0u32 {
        return (quotient, Natural::ONE);
    }
    let shared = left.gcd(remainder);
    (right.div_exact(&shared), left.div_exact(&shared))
}
