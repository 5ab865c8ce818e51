//! `bool`, `int`, `float` and `complex`.

use abacist_math::context::{Error, NonFinite, Result};
use abacist_math::formula::Comparison;
use abacist_math::number::big::*;
use abacist_math::number::{Complex, Number, Rounding};

use super::number_parsing;
use crate::parameter::parameters;
use crate::protocol::{lacking, raise, value_error};
use crate::python::format;
use crate::python::numpy::scalars;
use crate::value::object::{Arguments, Class, Key, Member, Runtime, Sign};
use crate::value::{Binary, Value};

const NUMBER: Class = Class {
    is_complete: true,
    repr: Some(format::number_repr),
    format: Some(format::number),
    binary: Some(binary),
    compare: Some(compare),
    unary: Some(unary),
    truth: Some(|runtime, value| match value {
        Value::Number(number) => Ok(!number.is_zero("the condition", runtime.budget)?),
        _ => runtime.holds(Comparison::NotEqual, value, &Value::int(0)),
    }),
    key: Some(key),
    get_attribute: Some(scalars::attribute),
    ..Class::new("number")
};

pub static INT: Class = Class {
    name: "int",
    constructor: Some(Member::function("int", parameters![x?, base?], |runtime, x| match (x.given(0), x.get(1)) {
        (None, _) => Ok(Value::int(0)),
        (Some(Value::Text(text)), base) => {
            number_parsing::int(runtime, text, base.map_or(Ok(10), |base| runtime.index(base))?)
        }
        (Some(value), None) => whole(runtime, value, Rounding::TowardZero),
        (Some(_), Some(_)) => Err(Error::of_type("int() can't convert non-string with explicit base")),
    })),
    members: &[OF_INT, OF_REAL, OF_ALL],
    ..NUMBER
};

pub static BOOL: Class = Class {
    base: Some(&INT),
    constructor: Some(Member::function("bool", parameters![x?], |runtime, x| runtime.truth(&x[0]).map(Value::Bool))),
    members: &[crate::python::sympy::OF_TRUTH],
    is_complete: true,
    ..Class::new("bool")
};

pub static FLOAT: Class = Class {
    name: "float",
    constructor: Some(Member::function("float", parameters![x?], |runtime, x| match x.given(0) {
        Some(Value::Text(text)) => number_parsing::float(runtime, text),
        value => float(runtime, value.unwrap_or(&Value::int(0))),
    })),
    members: &[OF_REAL, OF_ALL],
    ..NUMBER
};

pub static COMPLEX: Class = Class {
    name: "complex",
    constructor: Some(Member::function("complex", parameters![real?, imag?], new_complex)),
    members: &[OF_ALL],
    ..NUMBER
};

static OF_ALL: &[Member] = &[
    Member::attribute("real", |runtime, value| match value {
        Value::Complex(complex) => Ok(complex.re.clone().into_float().into()),
        real => runtime.numeric(real),
    }),
    Member::attribute("imag", |runtime, value| {
        Ok(match runtime.numeric(value)? {
            Value::Complex(complex) => complex.im.clone().into_float(),
            Value::Number(number) if number.is_int() => Number::ZERO,
            _ => Number::ZERO.into_float(),
        }
        .into())
    }),
    Member::function("conjugate", parameters![self], |runtime, x| match &x[0] {
        Value::Complex(complex) => complex.conj(runtime.budget).map(Value::from),
        real => runtime.numeric(real),
    }),
];

static OF_REAL: &[Member] = &[
    Member::function("is_integer", parameters![self], |runtime, x| match &x[0] {
        Value::NonFinite(_) => Ok(Value::Bool(false)),
        value => runtime.compare(Comparison::Equal, value, &whole(runtime, value, Rounding::HalfUp)?),
    }),
    Member::function("as_integer_ratio", parameters![self], |runtime, x| {
        let number = runtime.number(&x[0])?;
        let value =
            number.rational().ok_or_else(|| lacking("the value is exact here, and is not known to be a ratio"))?;
        Ok(Value::pair(Number::from(signed_numerator(&value)).into(), Number::from(value.to_denominator()).into()))
    }),
    Member::function("hex fromhex to_bytes from_bytes", parameters![self, options...], |_, _| {
        Err(lacking("numbers have no bytes here"))
    }),
];

static OF_INT: &[Member] = &[
    Member::attribute("numerator", |runtime, value| runtime.numeric(value)),
    Member::attribute("denominator", |_, _| Ok(Value::int(1))),
    Member::function("bit_length", parameters![self], |runtime, x| {
        Ok(Number::from(Natural::from(runtime.integer(&x[0])?.significant_bits())).into())
    }),
    Member::function("bit_count", parameters![self], |runtime, x| {
        Ok(Number::from(Natural::from(runtime.integer(&x[0])?.unsigned_abs_ref().count_ones())).into())
    }),
];

/// Any real number as a `float`.
pub fn float(runtime: &Runtime<'_>, value: &Value) -> Result<Value> {
    if runtime.is_traced(value) {
        return Ok(value.clone());
    }
    match runtime.numeric(value)? {
        infinite @ Value::NonFinite(_) => Ok(infinite),
        finite => Ok(runtime.number(&finite)?.into_float().into()),
    }
}

/// Any real number rounded to an `int`.
pub fn whole(runtime: &Runtime<'_>, value: &Value, rounding: Rounding) -> Result<Value> {
    match runtime.numeric(value)? {
        Value::Number(number) if number.is_int() => Ok(number.into()),
        Value::NonFinite(NonFinite::NaN) => Err(value_error("cannot convert float NaN to integer")),
        Value::NonFinite(_) => Err(raise("OverflowError", "cannot convert float infinity to integer")),
        finite => Ok(Number::from(runtime.number(&finite)?.round(rounding, runtime.budget)?).into()),
    }
}

fn new_complex(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    if let Value::Text(text) = &x[0] {
        return number_parsing::complex(runtime, text);
    }
    let part =
        |index: usize| x.get(index).map_or(Ok(Value::int(0)), |part| runtime.numeric(part))?.complex(runtime.budget);
    let (real, Complex { re, im }) = (part(0)?, part(1)?);
    real.add(&Complex { re: im.neg(runtime.budget)?, im: re }, runtime.budget).map(Value::from)
}

/// The value if it is of one of these four types, with a `bool` as an `int`.
fn operand(value: &Value) -> Option<Value> {
    match value {
        Value::Bool(holds) => Some(Value::from_truth(*holds)),
        Value::Number(_) | Value::NonFinite(_) | Value::Complex(_) => Some(value.clone()),
        _ => None,
    }
}

fn binary(runtime: &Runtime<'_>, operator: Binary, left: &Value, right: &Value) -> Result<Option<Value>> {
    use Binary::*;
    let Some((a, b)) = operand(left).zip(operand(right)) else {
        return scalars::binary(runtime, operator, left, right);
    };
    let is_complex = matches!(a, Value::Complex(_)) || matches!(b, Value::Complex(_));
    match (left, right, operator) {
        (Value::Bool(_), Value::Bool(_), BitAnd | BitOr | BitXor) => {
            Ok(Some(Value::Bool(runtime.truth(&runtime.binary(operator, &a, &b)?)?)))
        }
        _ if matches!((&a, &b), (Value::Number(_), Value::Number(_))) => runtime.binary(operator, &a, &b).map(Some),
        (.., BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight | MatrixMultiply) => Ok(None),
        (.., FloorDivide | Modulo) if is_complex => Ok(None),
        (.., Divide | FloorDivide | Modulo) if !runtime.truth(&b)? => Err(Error::division_by_zero(NonFinite::NaN)),
        (Value::NonFinite(_), _, FloorDivide) => Ok(Some(Value::NonFinite(NonFinite::NaN))),
        _ => match runtime.operators.binary(operator, &a, &b) {
            Ok(Value::Number(rest)) if operator == Modulo => Ok(Some(rest.into_float().into())),
            // Python's `complex` stays one, where the notation's shrinks to a real.
            Ok(Value::Number(real)) if is_complex => Ok(Some(Complex::from(real).into())),
            Err(error) if !is_complex && let Some(ieee) = error.ieee_value() => Ok(Some(Value::NonFinite(ieee))),
            result => result.map(Some),
        },
    }
}

fn compare(runtime: &Runtime<'_>, comparison: Comparison, left: &Value, right: &Value) -> Result<Option<Value>> {
    match operand(left).zip(operand(right)) {
        Some((Value::Complex(_), _) | (_, Value::Complex(_))) if !comparison.is_equality() => Ok(None),
        Some((a, b)) => Ok(Some(Value::Bool(runtime.operators.holds(comparison, &a, &b)?))),
        None => scalars::compare(runtime, comparison, left, right),
    }
}

fn unary(runtime: &Runtime<'_>, sign: Sign, value: &Value) -> Result<Value> {
    match (sign, runtime.numeric(value)?) {
        (Sign::Plus, value) => Ok(value),
        (Sign::Invert, _) if let Some(negation) = scalars::inverted(runtime, value) => Ok(negation),
        (Sign::Invert, Value::Number(ref number)) if let Some(integer) = number.as_int() => {
            Ok(Number::from(!&*integer).into())
        }
        (Sign::Invert, _) => Err(runtime.bad_operand(sign, value)),
        (Sign::Minus, value) => runtime.binary(Binary::Multiply, &Value::int(-1), &value),
        (Sign::Abs, Value::Complex(complex)) => Ok(complex.abs(runtime.budget)?.into_float().into()),
        (Sign::Abs, Value::NonFinite(NonFinite::NegativeInfinity)) => Ok(Value::NonFinite(NonFinite::Infinity)),
        (Sign::Abs, Value::Number(number)) => number.abs(runtime.budget).map(Value::Number),
        (Sign::Abs, value) => Ok(value),
    }
}

fn key(runtime: &Runtime<'_>, value: &Value) -> Result<Key> {
    match runtime.numeric(value)? {
        Value::NonFinite(value) => Ok(Key::parts("non-finite", vec![Key::Int(value as i64)])),
        Value::Complex(complex) => Ok(match (runtime.number_key(&complex.re)?, runtime.number_key(&complex.im)?) {
            (real, Key::Int(0)) => real,
            (real, imaginary) => Key::parts("complex", vec![real, imaginary]),
        }),
        real => runtime.number_key(&runtime.number(&real)?),
    }
}
