//! Long powers of fractions. A series asks for one after another, and each is then a short factor from the last.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::big::*;

/// A shorter power is as quick to raise anew, and a longer one is not worth its memory.
const KEPT_BITS: std::ops::Range<u64> = 2_048..1 << 17;
/// Enough for a term such as `p^k * q^(n - k) / (1 + r)^k`.
const KEPT_BASES: usize = 4;
/// The most bits in the factor from one power to the next.
const STEP_BITS: u64 = 512;

struct Power {
    base: Rational,
    exponent: i64,
    value: Rational,
}

thread_local! {
    static RECENT: RefCell<VecDeque<Power>> = const { RefCell::new(VecDeque::new()) };
}

/// `base^exponent`, for a base that is not zero.
pub(super) fn power(base: &Rational, exponent: i64) -> Rational {
    let bits = |count: u64| height(base).saturating_mul(count);
    if !KEPT_BITS.contains(&bits(exponent.unsigned_abs())) {
        return base.pow(exponent);
    }
    RECENT.with_borrow_mut(|recent| {
        let is_near = |known: &Power| bits(known.exponent.abs_diff(exponent)) <= STEP_BITS && known.base == *base;
        let value = match recent.iter().position(is_near).and_then(|place| recent.remove(place)) {
            Some(known) => known.value * base.pow(exponent - known.exponent),
            None => base.pow(exponent),
        };
        recent.truncate(KEPT_BASES - 1);
        recent.push_front(Power { base: base.clone(), exponent, value: value.clone() });
        value
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_power_is_the_same_whatever_came_before(steps in prop::collection::vec((0..6usize, -70..70i64, any::<bool>()), 1..30)) {
            let bases = [ratio(999, 1000), ratio(-999, 1000), ratio(1000, 999), ratio(7301, 7300), ratio(3, 1), ratio(1, 4096)];
            for (base, offset, is_negative) in steps {
                let exponent = if is_negative { -1_100 } else { 1_100 } + offset;
                prop_assert_eq!(power(&bases[base], exponent), (&bases[base]).pow(exponent));
            }
        }
    }
}
