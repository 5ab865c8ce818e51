//! The built-in functions on numbers.

use abacist_math::context::{Error, Result};
use abacist_math::number::big::*;
use abacist_math::number::{Number, Rounding};
use abacist_math::primes::modular_power;
use compact_str::{CompactString, format_compact};

use crate::parameter::parameters;
use crate::protocol::{lacking, value_error};
use crate::python::format::round_half_even;
use crate::python::stdlib::decimal::DECIMAL;
use crate::python::types::numbers::whole;
use crate::value::object::{Arguments, Member, Runtime, Shortcut, Sign};
use crate::value::{Binary, Value};

pub static FUNCTIONS: &[Member] = &[
    Member::function("abs", parameters![x], |runtime, x| runtime.unary(Sign::Abs, &x[0])).with_shortcut(Shortcut::Abs),
    Member::function("round", parameters![number, ndigits?], round),
    Member::function("pow", parameters![base, exp, mod?], power),
    Member::function("divmod", parameters![x, y], |runtime, x| {
        if let (Some(a), Some(b @ 1..)) = (x[0].small(), x[1].small()) {
            return Ok(Value::pair(Value::int(a.div_euclid(b)), Value::int(a.rem_euclid(b))));
        }
        Ok(Value::pair(
            runtime.binary(Binary::FloorDivide, &x[0], &x[1])?,
            runtime.binary(Binary::Modulo, &x[0], &x[1])?,
        ))
    }),
    Member::function("bin", parameters![number], |runtime, x| in_base(runtime, &x[0], "0b", 2)),
    Member::function("oct", parameters![number], |runtime, x| in_base(runtime, &x[0], "0o", 8)),
    Member::function("hex", parameters![number], |runtime, x| in_base(runtime, &x[0], "0x", 16)),
];

fn in_base(runtime: &Runtime<'_>, value: &Value, prefix: &str, base: u8) -> Result<Value> {
    if let (Some(whole @ 0..), 2) = (value.small(), base) {
        return Ok(Value::text(format_compact!("{whole:#b}")));
    }
    let integer = runtime.integer(value)?;
    runtime.allow_len(usize::try_from(integer.significant_bits() / 4).unwrap_or(usize::MAX))?;
    let (sign, digits) = (if integer < 0u32 { "-" } else { "" }, integer.unsigned_abs_ref().to_string_base(base));
    Ok(Value::text(CompactString::from_iter([sign, prefix, &digits])))
}

/// A library's type rounds itself, through a member `__round__`.
fn round(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    if !matches!(x[0], Value::Number(_))
        && let Some(member) = runtime.class_of(&x[0]).member("__round__")
    {
        return member.call(runtime, &[x[0].clone(), x[1].clone()], &[]);
    }
    match (runtime.numeric(&x[0])?, x.get(1)) {
        (Value::Number(number), None) => Ok(round_half_even(runtime, &number, 0)?.into_int().into()),
        (Value::Number(number), Some(places)) => {
            let rounded = round_half_even(runtime, &number, runtime.index(places)?)?;
            Ok(if number.is_int() { rounded.into_int() } else { rounded.into_float() }.into())
        }
        (value @ Value::NonFinite(_), Some(_)) => Ok(value),
        (value, _) => whole(runtime, &value, Rounding::HalfEven),
    }
}

fn power(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let Some(modulus) = x.get(2) else { return runtime.binary(Binary::Power, &x[0], &x[1]) };
    if (0..3).any(|index| x[index].instance_of(&DECIMAL).is_some()) {
        return Err(lacking("pow() takes no Decimal with a modulus here").hint("pass int(x)"));
    }
    let integer = |value: &Value| {
        runtime
            .integer(value)
            .map_err(|_| Error::of_type("pow() 3rd argument not allowed unless all arguments are integers"))
    };
    let (base, exponent, modulus) = (integer(&x[0])?, integer(&x[1])?, integer(modulus)?);
    if modulus == 0u32 {
        return Err(value_error("pow() 3rd argument cannot be 0"));
    }
    if exponent < 0u32 && base.unsigned_abs_ref().gcd(modulus.unsigned_abs_ref()) != 1u32 {
        return Err(value_error("base is not invertible for the given modulus"));
    }
    Ok(Number::from(modular_power(&base, &exponent, &modulus, runtime.budget)?).into())
}
