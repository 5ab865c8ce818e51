//! Factorials and their quotients.

use super::big::*;
use super::{Interval, Number, out_of_range};
use crate::context::{Budget, Result};

/// A quotient that fits may be computed from a product this many times longer.
const WORKING_ROOM: u64 = 8;
/// Two to the power of a longer count is past the magnitude limit.
const COUNT_BITS: u64 = 32;
/// Up to this many factors are multiplied in a row, and more by halves.
const SHORT_RUN: u64 = 256;

impl Number {
    pub fn factorial(n: &Natural, budget: &Budget) -> Result<Self> {
        budget.check()?;
        let count = u64::try_from(n).unwrap_or(u64::MAX);
        // Stirling's formula, to judge the size only.
        let size = count as f64 * (rough_log2(n) - std::f64::consts::LOG2_E).max(0.0);
        if size <= budget.integer_bits() as f64 {
            return Ok(Natural::factorial(count).into());
        }
        Self::rounded_quotient(n, n, &Natural::ZERO, budget)
    }

    /// `n! / (n - k)!`, which is 0 where `k` is above `n`.
    pub fn permutations(n: &Natural, k: &Natural, budget: &Budget) -> Result<Self> {
        match falling(n, k, budget.integer_bits(), budget)? {
            Some(product) => Ok(product.into()),
            None => Self::rounded_quotient(n, k, &Natural::ZERO, budget),
        }
    }

    /// `n! / (k! (n - k)!)`, which is 0 where `k` is above `n`.
    pub fn combinations(n: &Natural, k: &Natural, budget: &Budget) -> Result<Self> {
        let Some(rest) = n.checked_sub(k) else { return Ok(Self::ZERO) };
        let k = k.min(&rest);
        match (falling(n, k, WORKING_ROOM * budget.integer_bits(), budget)?, u64::try_from(k)) {
            (Some(product), Ok(k)) => match product.div_exact(Natural::factorial(k)) {
                count if count.significant_bits() <= budget.integer_bits() => budget.step().map(|()| count.into()),
                count => Ok(Self::sized(count.into(), budget)?.into_int()),
            },
            _ => Self::rounded_quotient(n, k, k, budget),
        }
    }

    /// `n! / ((n - k)! m!)` through logarithms, so that only the quotient has to be within the magnitude limit.
    fn rounded_quotient(n: &Natural, k: &Natural, m: &Natural, budget: &Budget) -> Result<Self> {
        // In each use the quotient is at least 2^k.
        if k.significant_bits() > COUNT_BITS {
            return Err(out_of_range(true, budget));
        }
        let [n, k, m] = [n, k, m].map(Integer::from);
        Self::certified(Vec::new(), budget, move |_, bits, budget| {
            let bits = bits + 2 * COUNT_BITS;
            let ln_factorial = |n: &Integer, bits| (Interval::integer(n, bits) + 1).ln_gamma(budget);
            let ln_falling = if n.significant_bits() > bits {
                // The k factors are so close that their least and greatest bound the product well enough.
                Interval::integer(&(&n - &k), bits).hull(&Interval::integer(&n, bits)).ln()
                    * Interval::integer(&k, bits)
            } else {
                let bits = bits + n.significant_bits();
                ln_factorial(&n, bits)? - ln_factorial(&(&n - &k), bits)?
            };
            Ok((ln_falling - ln_factorial(&m, bits)?).exp())
        })
    }
}

/// `n (n - 1) ... (n - k + 1)`, unless it may be longer than `bits`.
fn falling(n: &Natural, k: &Natural, bits: u64, budget: &Budget) -> Result<Option<Natural>> {
    fn product(top: &Natural, count: u64, budget: &Budget) -> Result<Natural> {
        if let (Ok(top), ..=SHORT_RUN) = (u64::try_from(top), count) {
            return Ok(falling_in_words(top, count));
        }
        if count <= 8 {
            return Ok((0..count).map(|offset| top - Natural::from(offset)).product());
        }
        let (upper, lower) =
            (product(top, count / 2, budget)?, product(&(top - Natural::from(count / 2)), count - count / 2, budget)?);
        budget.check()?;
        Ok(upper * lower)
    }
    if k > n {
        return Ok(Some(Natural::ZERO));
    }
    let count = u64::try_from(k).ok().filter(|count| *count <= 1 || rough_log2(n) * *count as f64 <= bits as f64);
    count.map(|count| product(n, count, budget)).transpose()
}

/// Factors are gathered in a machine word for as long as they fit.
fn falling_in_words(top: u64, count: u64) -> Natural {
    let (mut product, mut word) = (Natural::ONE, 1u64);
    for factor in (0..count).map(|offset| top - offset) {
        word = word.checked_mul(factor).unwrap_or_else(|| {
            product *= Natural::from(word);
            factor
        });
    }
    product * Natural::from(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_give_the_product_of_big_integers() {
        for top in [0, 1, 20, 21, 300, 1 << 32, u64::MAX] {
            for count in 0..=top.min(SHORT_RUN) {
                let slow: Natural = (0..count).map(|offset| Natural::from(top - offset)).product();
                assert_eq!(falling_in_words(top, count), slow, "{top}, {count}");
            }
        }
    }
}
