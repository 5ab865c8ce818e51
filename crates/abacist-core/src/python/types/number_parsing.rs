//! Numbers from strings, as `int`, `float` and `complex` read them.

use abacist_math::context::{Error, Fault, NonFinite, Result, quote};
use abacist_math::number::big::*;
use abacist_math::number::{Complex, Number};

use crate::protocol::value_error;
use crate::syntax::python::decimal_number;
use crate::value::Value;
use crate::value::object::Runtime;

/// The text in lower case, without the white space round it and the single underscores between its digits.
fn cleaned(text: &str) -> Option<String> {
    let parts: Vec<&str> = text.trim().split('_').collect();
    let joins = |pair: &[&str]| pair[0].ends_with(char::is_alphanumeric) && pair[1].starts_with(char::is_alphanumeric);
    parts.windows(2).all(joins).then(|| parts.concat().to_ascii_lowercase())
}

pub fn int(runtime: &Runtime<'_>, text: &str, base: i64) -> Result<Value> {
    let radix = u8::try_from(base).ok().filter(|radix| *radix == 0 || (2..=36).contains(radix));
    let radix = radix.ok_or_else(|| value_error("int() base must be >= 2 and <= 36, or 0"))?;
    if let Ok(small) = text.parse::<i64>()
        && radix == 10
    {
        return Ok(Value::int(small));
    }
    runtime.allow_len(text.len())?;
    let parse = |text: String| {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(&text);
        let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().filter(|(_, own)| radix == 0 || radix == *own);
        let prefixed = prefixed.filter_map(|(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix))).next();
        let (digits, radix) = prefixed.unwrap_or((digits, if radix == 0 { 10 } else { radix }));
        let magnitude =
            digits.chars().all(|c| c.is_digit(radix.into())).then(|| Natural::from_string_base(radix, digits));
        Some(Integer::from_sign_and_abs(!text.starts_with('-'), magnitude??))
    };
    let integer = cleaned(text).and_then(parse).map(|integer| Number::from(integer).into());
    integer.ok_or_else(|| unreadable(&format!("invalid literal for int() with base {base}"), text))
}

/// CPython reads the digits of other scripts, so no program may catch our refusal of them.
fn unreadable(fault: &str, text: &str) -> Error {
    let cause = format!("{fault}: '{}'", quote(text));
    if text.chars().any(|c| c.is_numeric() && !c.is_ascii()) {
        return Error::of(Fault::Lacking("ValueError"), cause).hint("write the digits 0 to 9");
    }
    value_error(cause)
}

pub fn float(runtime: &Runtime<'_>, text: &str) -> Result<Value> {
    let clean = cleaned(text).unwrap_or_default();
    match clean.strip_prefix(['+', '-']).unwrap_or(&clean) {
        "inf" | "infinity" => Ok(Value::NonFinite(NonFinite::infinity(clean.starts_with('-')))),
        "nan" => Ok(Value::NonFinite(NonFinite::NaN)),
        _ => decimal_number(&clean, runtime.budget)?
            .map(Value::Number)
            .ok_or_else(|| unreadable("could not convert string to float", text)),
    }
}

pub fn complex(runtime: &Runtime<'_>, text: &str) -> Result<Value> {
    let clean = cleaned(text).unwrap_or_default();
    let clean = clean.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&clean).trim();
    let (real, imaginary) = clean.strip_suffix('j').map_or((clean, "0"), |both| {
        let signs = both.rmatch_indices(['+', '-']).map(|(index, _)| index);
        let split = signs.into_iter().find(|index| *index > 0 && !both[..*index].ends_with('e'));
        split.map_or(("0", both), |index| both.split_at(index))
    });
    let imaginary = if matches!(imaginary, "" | "+" | "-") { format!("{imaginary}1") } else { imaginary.into() };
    let parts = decimal_number(real, runtime.budget)?.zip(decimal_number(&imaginary, runtime.budget)?);
    parts.map(|(re, im)| Complex { re, im }.into()).ok_or_else(|| value_error("complex() arg is a malformed string"))
}
