//! Residues and powers modulo an integer.

use crate::context::{Budget, Error, Result};
use crate::number::big::*;

/// The library's modular power cannot be interrupted, so it gets exponents of at most this many bits at a time.
const EXPONENT_CHUNK: u64 = 256;

/// The least residue that is not negative.
pub(super) fn residue(value: &Integer, modulus: &Natural) -> Result<Natural> {
    if *modulus == 0u32 {
        return Err(Error::new("modulo by zero"));
    }
    Ok(value.mod_op(Integer::from(modulus)).unsigned_abs())
}

/// `base^exponent mod modulus`, with the sign of the modulus. A negative exponent takes the modular inverse.
pub fn modular_power(base: &Integer, exponent: &Integer, modulus: &Integer, budget: &Budget) -> Result<Integer> {
    let m = modulus.unsigned_abs_ref();
    if *m <= 1u32 {
        return if *m == 1u32 { Ok(Integer::ZERO) } else { Err(Error::new("modulo by zero")) };
    }
    if let (Ok(base), Ok(exponent), Ok(modulus)) =
        (u64::try_from(base), u64::try_from(exponent), u64::try_from(modulus))
    {
        return budget.step().map(|()| (base % modulus).mod_pow(exponent, modulus).into());
    }
    let mut residue = base.mod_op(Integer::from(m)).unsigned_abs();
    if *exponent < 0u32 {
        let inverse = Some(residue).filter(|residue| *residue != 0u32).and_then(|residue| residue.mod_inverse(m));
        residue = inverse
            .ok_or_else(|| Error::new("there is no modular inverse, as the base and the modulus share a factor"))?;
    }
    let exponent = exponent.unsigned_abs_ref();
    let chunk = (EXPONENT_CHUNK * 4_096 / m.significant_bits()).max(1);
    let mut power = Natural::ONE;
    for index in (0..exponent.significant_bits().div_ceil(chunk)).rev() {
        budget.check()?;
        let raised = if power == 1u32 { power } else { power.mod_pow(Natural::power_of_2(chunk), m) };
        power = raised.mod_mul((&residue).mod_pow((exponent >> (index * chunk)).mod_power_of_2(chunk), m), m);
    }
    Ok(Integer::from(power).mod_op(modulus))
}
