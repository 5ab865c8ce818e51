//! Integers of two words, which is what hashes and generators of random numbers pass through.

use abacist_math::number::Number;
use abacist_math::number::big::*;

use super::{Binary, Value, machine};

/// An integer modulo 2^128. One that has overflowed is still of use, since a mask needs only its low bits.
#[derive(Clone, Copy)]
pub struct Wide {
    low: i128,
    is_exact: bool,
}

impl Binary {
    /// Whether it is one of those that bring a long integer back within a word or two.
    #[inline(always)]
    pub fn narrows(self) -> bool {
        matches!(self, Self::Modulo | Self::FloorDivide | Self::BitAnd | Self::BitOr | Self::BitXor | Self::ShiftRight)
    }
}

impl From<i64> for Wide {
    #[inline(always)]
    fn from(value: i64) -> Self {
        Self { low: value.into(), is_exact: true }
    }
}

impl Wide {
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Number(Number::Small(value)) => Some((*value).into()),
            Value::Number(Number::Big(value)) => Self::of_big(value),
            _ => None,
        }
    }

    fn of_big(value: &Integer) -> Option<Self> {
        let low = u64::try_from(value).map(i128::from).or_else(|_| i128::try_from(value)).ok()?;
        Some(Self { low, is_exact: true })
    }

    #[inline(always)]
    fn exact(self) -> Option<i128> {
        self.is_exact.then_some(self.low)
    }

    #[inline(always)]
    pub fn small(self) -> Option<i64> {
        self.exact()?.try_into().ok()
    }

    pub fn value(self) -> Option<Value> {
        let exact = self.exact()?;
        let big = || u64::try_from(exact).map_or_else(|_| Integer::from(exact), Integer::from);
        Some(self.small().map_or_else(|| Number::from(big()).into(), Value::int))
    }

    /// Errors, and whatever needs the bits that were lost, are left to the general operators.
    #[inline(always)]
    pub fn binary(self, operator: Binary, other: Self) -> Option<Self> {
        match self.small().zip(other.small()).and_then(|(a, b)| machine::binary(operator, a, b)) {
            Some(result) => Some(result.into()),
            None => self.long_binary(operator, other),
        }
    }

    fn long_binary(self, operator: Binary, other: Self) -> Option<Self> {
        let (a, b) = (self.low, other.low);
        let is_mask = |operand: Self| operand.is_exact && operand.low >= 0;
        let (low, overflows) = match operator {
            Binary::Add => a.overflowing_add(b),
            Binary::Subtract => a.overflowing_sub(b),
            Binary::Multiply => a.overflowing_mul(b),
            Binary::BitAnd if is_mask(self) || is_mask(other) => return Some(Self { low: a & b, is_exact: true }),
            Binary::BitAnd => (a & b, false),
            Binary::BitOr => (a | b, false),
            Binary::BitXor => (a ^ b, false),
            _ if !is_mask(other) => return None,
            Binary::Modulo if b.count_ones() == 1 => return Some(Self { low: a & (b - 1), is_exact: true }),
            Binary::Modulo => (self.exact()?.checked_rem_euclid(b)?, false),
            Binary::FloorDivide => (self.exact()?.checked_div_euclid(b)?, false),
            Binary::ShiftRight => (self.exact()? >> b.min(127), false),
            Binary::ShiftLeft if b < 127 => a.overflowing_mul(1 << b),
            Binary::Power => (self.exact()?.checked_pow(b.try_into().ok()?)?, false),
            _ => return None,
        };
        Some(Self { low, is_exact: self.is_exact && other.is_exact && !overflows })
    }
}

#[cfg(test)]
mod tests {
    use abacist_math::context::{Budget, Context, Limits};
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::value::Operators;

    fn integer() -> impl Strategy<Value = i128> {
        let edge = (select(&[0, 3, 6, 7, 32, 63, 64, 126, 127][..]), -1..2i128, select(&[1, 1, -1][..]));
        let edge = edge.prop_map(|(bits, offset, sign)| (1i128 << bits).wrapping_add(offset).wrapping_mul(sign));
        prop_oneof![4 => edge, 1 => any::<u64>().prop_map(i128::from), 1 => any::<i128>()]
    }

    fn operator() -> impl Strategy<Value = Binary> {
        use Binary::*;
        select(&[Add, Subtract, Multiply, FloorDivide, Modulo, Power, BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight][..])
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 30_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn two_words_agree_with_big_integers(
            first in integer(),
            steps in prop::collection::vec((operator(), integer(), any::<bool>()), 1..5),
        ) {
            let context = Context::new(Budget::new(Limits::default(), None), 0);
            let both = |value: i128| {
                let value = Value::from(Number::from(Integer::from(value)));
                (Wide::of(&value).unwrap(), value)
            };
            let integer = |value: &Value| value.number(&context.budget).unwrap().as_integer().unwrap().into_owned();
            let mut so_far = both(first);
            for (operator, operand, is_first) in steps {
                let (left, right) = if is_first { (both(operand), so_far) } else { (so_far, both(operand)) };
                let Some(quick) = left.0.binary(operator, right.0) else { break };
                let slow = Operators::new(&context).binary(operator, &left.1, &right.1).unwrap();
                prop_assert!((integer(&slow) - Integer::from(quick.low)).divisible_by_power_of_2(128));
                prop_assert!(quick.value().is_none_or(|quick| integer(&quick) == integer(&slow)));
                so_far = (quick, slow);
            }
        }
    }
}
