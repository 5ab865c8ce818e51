//! Hardware enclosures against software floats of 400 bits.

use proptest::prelude::*;

use super::{budget, contains, seeded};
use crate::number::ball::Ball;
use crate::number::big::*;
use crate::number::real::Op;
use crate::number::{Interval, Number};

const BITS: u64 = 400;

type Function = (fn(Ball) -> Ball, fn(&Interval) -> Interval);

const FUNCTIONS: [Function; 15] = [
    (Ball::sqrt, Interval::sqrt),
    (Ball::exp, Interval::exp),
    (Ball::ln, Interval::ln),
    (Ball::sin, Interval::sin),
    (Ball::cos, Interval::cos),
    (Ball::atan, Interval::atan),
    (Ball::asin, Interval::asin),
    (Ball::acos, Interval::acos),
    (Ball::sinh, Interval::sinh),
    (Ball::cosh, Interval::cosh),
    (Ball::tanh, Interval::tanh),
    (Ball::asinh, Interval::asinh),
    (Ball::acosh, Interval::acosh),
    (Ball::atanh, Interval::atanh),
    (|x| x.powi(-7), |x| x.powi(-7)),
];

/// Values of every size, with many near 1 and near the places where a reduction changes.
fn value() -> impl Strategy<Value = Rational> {
    let shift = prop_oneof![4 => -3..4i64, 2 => -45..45i64, 1 => -690..690i64];
    let general = (any::<i64>(), 1..i64::MAX, shift).prop_map(|(p, q, shift)| ratio(p, q) << shift);
    let near = (-900..900i64, -9..9i64, 0..110i64).prop_map(|(k, p, shift)| ratio(k, 512) + (ratio(p, 7) >> shift));
    // Here a double's last place is about 1.
    let coarse = (any::<i64>(), 1..40i64, 4..16i64).prop_map(|(p, q, shift)| ratio(p, q) >> shift);
    prop_oneof![general, near, coarse, (-2_000_000..2_000_000i64).prop_map(Rational::from)]
}

/// A ball, exact or wide, and values in it.
fn ball() -> impl Strategy<Value = (Ball, [Rational; 2])> {
    (value(), prop_oneof![13..110i64, Just(300)]).prop_filter_map("out of range", |(x, sharpness)| {
        let y = &x + (&x >> sharpness);
        Some((Ball::enclosing(&Interval::rational(&x, BITS).hull(&Interval::rational(&y, BITS)))?, [x, y]))
    })
}

fn overlaps(ball: Ball, truth: &Interval) -> bool {
    ball.in_range().map(Ball::interval).is_none_or(|ball| !ball.is_below(truth) && !truth.is_below(&ball))
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn arithmetic_contains_the_exact_result((x, xs) in ball(), (y, ys) in ball()) {
        let holds = |ball: Ball, exact: Rational| ball.in_range().is_none_or(|ball| contains(&ball.interval(), &exact));
        for (a, b) in xs.iter().flat_map(|a| ys.iter().map(move |b| (a, b))) {
            prop_assert!(holds(x + y, a + b) && holds(x - y, a - b) && holds(x * y, a * b));
            prop_assert!(*b == 0u32 || holds(x / y, a / b));
            prop_assert!((x - y).sign().is_none_or(|order| order == a.cmp(b)));
            prop_assert!(x.halves().is_none_or(|halves| ratio(halves, 2) < *a && *a < ratio(halves + 1, 2)));
        }
    }

    #[test]
    fn functions_contain_their_values((x, xs) in ball(), (y, ys) in ball(), choice in 0..FUNCTIONS.len()) {
        let (quick, slow) = FUNCTIONS[choice];
        for (a, b) in xs.iter().zip(&ys) {
            let (a, b) = (Interval::rational(a, BITS), Interval::rational(b, BITS));
            prop_assert!(quick(x).in_range().is_none() || overlaps(quick(x), &slow(&a)));
            prop_assert!(x.pow(y).in_range().is_none() || overlaps(x.pow(y), &a.pow(&b)));
        }
    }

    #[test]
    fn a_ball_lies_between_its_halves(x in value()) {
        let halves = Number::from(x.clone()).ball().and_then(Ball::halves);
        prop_assert!(halves.is_none_or(|halves| ratio(halves, 2) < x && x < ratio(halves + 1, 2)));
    }

    #[test]
    fn a_power_by_halves_contains_its_value(x in value(), halves in -7..8i64) {
        let (base, exponent) = (x.abs(), ratio(halves, 2));
        let truth = Interval::rational(&base, BITS).pow(&Interval::rational(&exponent, BITS));
        let quick = Op::Power.ball(&[Number::from(base), Number::from(exponent)], Number::ball);
        prop_assert!(quick.is_none_or(|ball| overlaps(ball, &truth)));
    }

    #[test]
    fn exact_values_are_enclosed(x in value(), n in any::<i64>(), power in 1..9u64) {
        for exact in [(&x).pow(power), x, n.into(), ratio(n, 1_000_000_007), ratio(n, 3_000_000_000_000_000_000)] {
            let ball = Number::from(exact.clone()).ball();
            prop_assert!(ball.is_none_or(|ball| contains(&ball.interval(), &exact)));
        }
    }
}

#[test]
fn ordinary_arguments_stay_in_hardware_and_keep_nearly_all_their_bits() {
    for (choice, (quick, slow)) in FUNCTIONS.into_iter().enumerate() {
        let mut compared = 0;
        for k in 1..900 {
            let x = ratio(k * k, 40_003) + ratio(1, 10);
            let Some(result) = quick(Ball::rational(&x).unwrap()).in_range() else { continue };
            assert!(overlaps(result, &slow(&Interval::rational(&x, 160))), "function {choice} at {x}");
            let result = result.interval();
            assert!(result.width_exponent() < result.exponent().max(0) - 88, "function {choice} at {x}");
            compared += 1;
        }
        assert!(compared > 180, "function {choice}");
    }
    let sine = Number::from(999_983).sin(&budget()).unwrap().ball().unwrap();
    assert!(sine.interval().width_exponent() < -80);
}
