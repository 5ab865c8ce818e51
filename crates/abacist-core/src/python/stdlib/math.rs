//! `math`.

use abacist_math::context::{Error, NonFinite, Result};
use abacist_math::func::Func::{self, *};
use abacist_math::number::big::*;
use abacist_math::number::{Number, Rounding};

use crate::parameter::parameters;
use crate::protocol::{lacking, value_error};
use crate::python::notation;
use crate::python::types::numbers::{float, whole};
use crate::value::object::{Arguments, Member, Module, Runtime, Sign};
use crate::value::{Binary, Value};

macro_rules! of_one {
    ($($name:literal $func:ident),* $(,)?) => {
        &[$(Member::function($name, parameters![x], |runtime, x| real(runtime, $func, &[&x[0]]))),*]
    };
}

pub static MODULE: Module = Module::new("math", &[CONSTANTS, ELEMENTARY, REALS, INTEGERS]);

pub static CONSTANTS: &[Member] = &[
    Member::constant("pi", |_| Ok(Number::pi().into())),
    Member::constant("tau", |runtime| Number::pi().mul(&2.into(), runtime.budget).map(Value::Number)),
    Member::constant("e", |runtime| Number::ONE.exp(runtime.budget).map(Value::Number)),
    Member::constant("inf", |_| Ok(Value::NonFinite(NonFinite::Infinity))),
    Member::constant("nan", |_| Ok(Value::NonFinite(NonFinite::NaN))),
];

static ELEMENTARY: &[Member] = of_one![
    "sqrt" Sqrt, "cbrt" Cbrt, "exp" Exp, "exp2" Exp2, "expm1" Expm1, "log2" Log2, "log10" Log10, "log1p" Log1p,
    "sin" Sin, "cos" Cos, "tan" Tan, "asin" Asin, "acos" Acos, "atan" Atan, "degrees" Degrees, "radians" Radians,
    "sinh" Sinh, "cosh" Cosh, "tanh" Tanh, "asinh" Asinh, "acosh" Acosh, "atanh" Atanh,
    "erf" Erf, "erfc" Erfc, "gamma" Gamma, "lgamma" Lgamma, "fabs" Abs,
];

static REALS: &[Member] = &[
    Member::function("log", parameters![x, base?], |runtime, x| match (&x[0], x.get(1)) {
        (Value::Number(_), Some(base @ Value::Number(_))) => real(runtime, Log, &[&x[0], base]),
        (value, Some(base)) => {
            runtime.binary(Binary::Divide, &real(runtime, Ln, &[value])?, &real(runtime, Ln, &[base])?)
        }
        (value, None) => real(runtime, Ln, &[value]),
    }),
    Member::function("atan2", parameters![y, x], |runtime, x| {
        match runtime.truth(&x[0]).is_ok_and(|y| !y) && !runtime.truth(&x[1])? {
            true => Ok(Number::ZERO.into_float().into()),
            false => real(runtime, Atan2, &[&x[0], &x[1]]),
        }
    }),
    Member::function("fmod", parameters![x, y], |runtime, x| real(runtime, Fmod, &[&x[0], &x[1]])),
    Member::function("ldexp", parameters![x, i], |runtime, x| real(runtime, Ldexp, &[&x[0], &x[1]])),
    Member::function("pow", parameters![x, y], power),
    Member::function("floor", parameters![x], |runtime, x| whole(runtime, &x[0], Rounding::Floor)),
    Member::function("ceil", parameters![x], |runtime, x| whole(runtime, &x[0], Rounding::Ceiling)),
    Member::function("trunc", parameters![x], |runtime, x| whole(runtime, &x[0], Rounding::TowardZero)),
    Member::function("modf", parameters![x], |runtime, x| {
        let (value, whole) = (float(runtime, &x[0])?, float(runtime, &whole(runtime, &x[0], Rounding::TowardZero)?)?);
        Ok(Value::pair(runtime.binary(Binary::Subtract, &value, &whole)?, whole))
    }),
    Member::function("frexp", parameters![x], mantissa_and_exponent),
    Member::function("remainder", parameters![x, y], |runtime, x| {
        let rest = runtime.number(&x[0])?.remainder(&runtime.number(&x[1])?, Rounding::HalfEven, runtime.budget);
        rest.map(|rest| rest.into_float().into()).map_err(domain_error)
    }),
    Member::function("copysign", parameters![x, y], |runtime, x| {
        let size = runtime.unary(Sign::Abs, &float(runtime, &x[0])?)?;
        let is_negative =
            runtime.holds(abacist_math::formula::Comparison::Less, &float(runtime, &x[1])?, &Value::int(0))?;
        runtime.unary(if is_negative { Sign::Minus } else { Sign::Plus }, &size)
    }),
    Member::function("hypot", parameters![coordinates...], |runtime, x| length(runtime, x.rest())),
    Member::function("dist", parameters![p, q], |runtime, x| length(runtime, &pairwise(runtime, Binary::Subtract, x)?)),
    Member::function("sumprod", parameters![p, q], |runtime, x| {
        fold(runtime, Binary::Add, 0, pairwise(runtime, Binary::Multiply, x)?)
    }),
    Member::function("fsum", parameters![iterable], |runtime, x| {
        let terms = runtime.collect(&x[0])?.iter().map(|term| float(runtime, term)).collect::<Result<_>>()?;
        float(runtime, &runtime.operators.sum(terms)?)
    }),
    Member::function("prod", parameters![iterable, *, start?], |runtime, x| {
        fold(
            runtime,
            Binary::Multiply,
            1,
            x.named("start").cloned().into_iter().chain(runtime.collect(&x[0])?).collect(),
        )
    }),
    Member::function("isclose", parameters![a, b, *, rel_tol?, abs_tol?], is_close),
    Member::function("isfinite", parameters![x], |runtime, x| Ok(Value::Bool(non_finite(runtime, &x[0])?.is_none()))),
    Member::function("isnan", parameters![x], |runtime, x| {
        Ok(Value::Bool(non_finite(runtime, &x[0])? == Some(NonFinite::NaN)))
    }),
    Member::function("isinf", parameters![x], |runtime, x| {
        Ok(Value::Bool(non_finite(runtime, &x[0])?.is_some_and(|value| value != NonFinite::NaN)))
    }),
    Member::function("nextafter ulp", parameters![values...], |_, _| {
        Err(lacking("a float is exact here, and has no neighbours"))
    }),
];

static INTEGERS: &[Member] = &[
    Member::function("gcd", parameters![integers...], |runtime, x| match x.rest() {
        [Value::Number(Number::Small(a @ 0..)), Value::Number(Number::Small(b @ 0..))] => {
            Ok(Value::int(a.unsigned_abs().gcd(b.unsigned_abs()).cast_signed()))
        }
        _ => fold_naturals(runtime, x, Natural::ZERO, |a, b| a.gcd(b)),
    }),
    Member::function("lcm", parameters![integers...], |runtime, x| {
        fold_naturals(runtime, x, Natural::ONE, |a, b| a.lcm(b))
    }),
    Member::function("isqrt", parameters![n], |runtime, x| match x[0].small().and_then(i64::checked_isqrt) {
        Some(root) => Ok(Value::int(root)),
        None => Ok(Number::from(natural(runtime, x, 0)?.floor_sqrt()).into()),
    }),
    Member::function("factorial", parameters![n], |runtime, x| {
        Number::factorial(&natural(runtime, x, 0)?, runtime.budget).map(Value::Number)
    }),
    Member::function("comb", parameters![n, k], |runtime, x| {
        Number::combinations(&natural(runtime, x, 0)?, &natural(runtime, x, 1)?, runtime.budget).map(Value::Number)
    }),
    Member::function("perm", parameters![n, k?], |runtime, x| {
        let k = natural(runtime, x, usize::from(x.get(1).is_some()))?;
        Number::permutations(&natural(runtime, x, 0)?, &k, runtime.budget).map(Value::Number)
    }),
];

pub fn domain_error(error: Error) -> Error {
    if error.is_undefined() { value_error("math domain error").hint(error.cause()) } else { error }
}

/// A function of real numbers. A formula goes through it, so that `quad` and its kin can trace a program's function.
#[inline]
fn real(runtime: &Runtime<'_>, func: Func, arguments: &[&Value]) -> Result<Value> {
    let result = match arguments {
        [Value::Number(number)] => func.value(std::slice::from_ref(number), runtime.budget),
        _ if arguments.iter().any(|argument| argument.is_open()) => return runtime.operators.apply(func, arguments),
        _ => {
            let values = arguments.iter().map(|argument| float(runtime, argument)).collect::<Result<Vec<_>>>()?;
            if values.iter().any(|value| matches!(value, Value::NonFinite(_))) {
                return float(runtime, &notation::call(runtime, func.name(), &values, &[]).map_err(domain_error)?);
            }
            func.value(&values.iter().map(|value| runtime.number(value)).collect::<Result<Vec<_>>>()?, runtime.budget)
        }
    };
    result.map(|number| number.into_float().into()).map_err(domain_error)
}

fn power(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    if x[0].is_open() || x[1].is_open() {
        return runtime.binary(Binary::Power, &x[0], &x[1]);
    }
    float(runtime, &runtime.operators.power(&float(runtime, &x[0])?, &float(runtime, &x[1])?).map_err(domain_error)?)
}

fn mantissa_and_exponent(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let (value, budget) = (runtime.number(&x[0])?, runtime.budget);
    let exponent = match value.is_zero("the argument of frexp", budget)? {
        true => Number::ZERO,
        false => (Log2.value(&[value.abs(budget)?], budget)?.round(Rounding::Floor, budget)? + Integer::ONE).into(),
    };
    Ok(Value::pair(Ldexp.value(&[value, exponent.neg(budget)?], budget)?.into_float().into(), exponent.into()))
}

fn non_finite(runtime: &Runtime<'_>, value: &Value) -> Result<Option<NonFinite>> {
    Ok(if let Value::NonFinite(value) = float(runtime, value)? { Some(value) } else { None })
}

fn fold(runtime: &Runtime<'_>, operator: Binary, identity: i64, values: Vec<Value>) -> Result<Value> {
    values.iter().try_fold(Value::int(identity), |total, value| runtime.binary(operator, &total, value))
}

fn pairwise(runtime: &Runtime<'_>, operator: Binary, x: &Arguments<'_>) -> Result<Vec<Value>> {
    let (p, q) = (runtime.collect(&x[0])?, runtime.collect(&x[1])?);
    if p.len() != q.len() {
        return Err(value_error("both inputs must have the same length"));
    }
    p.iter().zip(&q).map(|(a, b)| runtime.binary(operator, a, b)).collect()
}

fn length(runtime: &Runtime<'_>, coordinates: &[Value]) -> Result<Value> {
    let squares = coordinates.iter().map(|value| runtime.binary(Binary::Power, value, &Value::int(2)));
    real(runtime, Sqrt, &[&fold(runtime, Binary::Add, 0, squares.collect::<Result<_>>()?)?])
}

/// For complex numbers too.
pub fn is_close(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let (a, b, budget) = (runtime.numeric(&x[0])?, runtime.numeric(&x[1])?, runtime.budget);
    if matches!(a, Value::NonFinite(_)) || matches!(b, Value::NonFinite(_)) {
        return runtime.compare(abacist_math::formula::Comparison::Equal, &a, &b);
    }
    let size = |value: &Value| runtime.number(&runtime.unary(Sign::Abs, value)?);
    let tolerance = |name: &str, default: Number| x.named(name).map_or(Ok(default), |value| runtime.number(value));
    let relative =
        tolerance("rel_tol", ratio(1, 1_000_000_000).into())?.mul(&size(&a)?.max(&size(&b)?, budget)?, budget)?;
    let allowed = relative.max(&tolerance("abs_tol", Number::ZERO)?, budget)?;
    Ok(Value::Bool(size(&runtime.binary(Binary::Subtract, &a, &b)?)?.compare(&allowed, budget)?.is_le()))
}

fn natural(runtime: &Runtime<'_>, x: &Arguments<'_>, index: usize) -> Result<Natural> {
    runtime.budget.step()?;
    Natural::try_from(runtime.integer(&x[index])?)
        .map_err(|_| value_error(format!("{}() not defined for negative values", x.name())))
}

fn fold_naturals(
    runtime: &Runtime<'_>,
    x: &Arguments<'_>,
    start: Natural,
    step: fn(Natural, Natural) -> Natural,
) -> Result<Value> {
    let step = |total: Natural, value: &Value| {
        runtime.allow_len(usize::try_from(total.significant_bits()).unwrap_or(usize::MAX))?;
        Ok(step(total, runtime.integer(value)?.unsigned_abs()))
    };
    x.rest().iter().try_fold(start, step).map(|total| Number::from(total).into())
}
