//! Arithmetic in machine words, and sums that are not reduced, against malachite's fractions.

use proptest::prelude::*;

use super::{budget, seeded};
use crate::number::big::*;
use crate::number::short::Short;
use crate::number::{Number, Rounding, extract_powers};

const ROUNDINGS: [Rounding; 7] = [
    Rounding::Floor,
    Rounding::Ceiling,
    Rounding::TowardZero,
    Rounding::AwayFromZero,
    Rounding::HalfAway,
    Rounding::HalfEven,
    Rounding::HalfUp,
];

fn word() -> impl Strategy<Value = i64> {
    let edges = prop::sample::select(vec![i64::MIN, i64::MIN + 1, i64::MAX, 1 << 32, -(1 << 31), 1_000_000_000]);
    prop_oneof![4 => -12..12i64, 4 => -100_000..100_000i64, 1 => any::<i64>(), 1 => edges]
}

fn number() -> impl Strategy<Value = (Number, Rational)> {
    let divisor = prop_oneof![3 => Just(1), 2 => 1..25u32, 1 => 1..=u32::MAX];
    let short = (word(), divisor, prop_oneof![4 => 0..4u8, 1 => 0..19u8]).prop_map(|(numerator, divisor, places)| {
        let exact = ratio(numerator, divisor.into()) / Rational::from(10).pow(u64::from(places));
        (Number::from_short(Short { numerator, divisor, places }), exact)
    });
    let converted = (word(), 1..40i64, 0..30u64, 0..20u64).prop_map(|(numerator, denominator, twos, fives)| {
        let exact = (ratio(numerator, denominator) >> twos) / Rational::from(5).pow(fives);
        (exact.clone().into(), exact)
    });
    let long = any::<i128>().prop_map(|value| (Number::from(Integer::from(value)), Rational::from(value)));
    prop_oneof![3 => word().prop_map(|value| (Number::from(value), Rational::from(value))), 3 => short, 3 => converted, 1 => long]
}

fn value(number: crate::context::Result<Number>) -> (Rational, bool) {
    let number = number.unwrap();
    (number.rational().unwrap().into_owned(), number.is_int())
}

proptest! {
    #![proptest_config(seeded(6_000))]

    #[test]
    fn words_agree_with_long_fractions((x, a) in number(), (y, b) in number(), choice in 0..7usize, count in -4..70i64) {
        let (budget, rounding, is_int) = (&budget(), ROUNDINGS[choice], x.is_int() && y.is_int());
        prop_assert_eq!(value(x.add(&y, budget)), (&a + &b, is_int));
        prop_assert_eq!(value(x.sub(&y, budget)), (&a - &b, is_int));
        prop_assert_eq!(value(x.mul(&y, budget)), (&a * &b, is_int));
        prop_assert_eq!(value(x.neg(budget)), (-&a, x.is_int()));
        prop_assert_eq!(value(x.abs(budget)), ((&a).abs(), x.is_int()));
        prop_assert_eq!(x.compare(&y, budget).unwrap(), a.cmp(&b));
        prop_assert_eq!(x.round(rounding, budget).unwrap(), rounding.apply(&a));
        prop_assert_eq!(x.to_i64(), i64::try_from(&a).ok());
        prop_assert!(x.ball().is_some_and(|ball| ball.interval().contains(&a)));
        prop_assert_eq!(x.is(count), a == count);
        if b == 0u32 {
            prop_assert!(x.div(&y, budget).is_err() && x.remainder(&y, rounding, budget).is_err());
        } else {
            let quotient = Rational::from(rounding.apply(&(&a / &b)));
            prop_assert_eq!(value(x.div(&y, budget)), (&a / &b, false));
            prop_assert_eq!(value(x.remainder(&y, rounding, budget)), (&a - &quotient * &b, is_int));
            prop_assert_eq!(value(x.div_round(&y, rounding, budget)), (quotient, is_int));
        }
        if a != 0u32 || count >= 0 {
            prop_assert_eq!(value(x.pow(&count.into(), budget)), ((&a).pow(count), x.is_int() && count >= 0));
        }
        let (places, scale) = (count % 21, Rational::from(10).pow(count % 21));
        let (rounded, is_tie) = x.round_to_places(places, rounding, budget).unwrap();
        prop_assert_eq!(is_tie, *(&a * &scale).denominator_ref() == 2u32);
        prop_assert_eq!(value(Ok(rounded)), (Rational::from(rounding.apply(&(&a * &scale))) / scale, x.is_int()));
        if let Some(short) = x.short().filter(|_| a >= 0u32) {
            prop_assert!(!short.has_irrational_root() || a.checked_sqrt().is_none());
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_running_total_is_the_exact_sum(terms in prop::collection::vec((-30..30i64, 1..30i64, 0..400u64), 1..8)) {
        let budget = &budget();
        let terms: Vec<_> = terms.into_iter().map(|(p, q, power)| ratio(p, q).pow(power)).collect();
        let total = Number::sum(terms.iter().cloned().map(Number::from), budget).unwrap();
        let exact: Rational = terms.into_iter().sum();
        prop_assert!(total.sub(&(&exact - Rational::TWO).into(), budget).unwrap().is(2));
        prop_assert_eq!(total.sign("the total", budget).unwrap(), exact.sign());
        prop_assert_eq!(value(Ok(total)).0, exact);
    }

    #[test]
    fn powers_leave_a_root(outside in 1..2_000u64, inside in 1..3_000u64, degree in 2..5u64) {
        let value = Natural::from(outside).pow(degree) * Natural::from(inside);
        let (found, left) = extract_powers(value.clone(), degree);
        prop_assert_eq!(found.pow(degree) * &left, value);
        prop_assert!((2..60u64).all(|base| !(&left).divisible_by(Natural::from(base.pow(degree as u32)))) && left <= inside);
    }
}
