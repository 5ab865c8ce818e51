//! What lists, tuples and strings share.

use abacist_math::context::{Error, Result};

use crate::parameter::parameters;
use crate::protocol::value_error;
use crate::value::Value;
use crate::value::object::{Arguments, Member, Runtime};

/// For any class that can be iterated and has a length.
pub static SEARCHES: &[Member] = &[
    Member::function("index", parameters![self, value, start?, stop?], index),
    Member::function("count", parameters![self, value], |runtime, x| {
        let mut count = 0;
        runtime.each(&x[0], |item| runtime.equal(&item, &x[1]).map(|is_equal| count += usize::from(is_equal)))?;
        Ok(Value::count(count))
    }),
];

fn index(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let stride = runtime.stride(&[x[2].clone(), x[3].clone(), Value::None], runtime.len(&x[0])?)?;
    let part = x.get(2).or(x.get(3)).map(|_| runtime.collect(&x[0]).map(|items| Value::list(stride.pick(&items))));
    match runtime.position(part.transpose()?.as_ref().unwrap_or(&x[0]), &x[1])? {
        Some(index) => Ok(Value::count(index + stride.start as usize)),
        None => Err(value_error(format!("{} is not in {}", runtime.repr(&x[1])?, runtime.type_name(&x[0])))),
    }
}

/// How often `*` repeats a sequence of this length. It is `None` where the other operand is for its own class to take.
pub fn repetitions(runtime: &Runtime<'_>, count: &Value, length: usize) -> Result<Option<usize>> {
    if matches!(count, Value::Array(_)) {
        return Ok(None);
    }
    let count = match runtime.index(count) {
        Ok(count) => usize::try_from(count).unwrap_or(0),
        Err(_) if runtime.class_of(count).is_complete => {
            return Err(Error::of_type(format!(
                "can't multiply sequence by non-int of type '{}'",
                runtime.type_name(count)
            )));
        }
        Err(_) => return Ok(None),
    };
    runtime.allow_len(length.saturating_mul(count))?;
    Ok(Some(if length == 0 { 0 } else { count }))
}

pub fn repeated(runtime: &Runtime<'_>, items: &[Value], count: &Value) -> Result<Option<Vec<Value>>> {
    Ok(repetitions(runtime, count, items.len())?.map(|count| {
        let mut repeated = Vec::with_capacity(items.len() * count);
        match items {
            [only] => repeated.extend((0..count).map(|_| only.copied())),
            _ => (0..count).for_each(|_| repeated.extend(items.iter().map(Value::copied))),
        }
        repeated
    }))
}

pub fn joined(runtime: &Runtime<'_>, first: &[Value], second: &[Value]) -> Result<Vec<Value>> {
    runtime.allow_len(first.len() + second.len()).map(|()| first.iter().chain(second).map(Value::copied).collect())
}

/// Refuses an index that is no `int`, in CPython's words.
pub fn place(runtime: &Runtime<'_>, index: &Value, length: usize, name: &str) -> Result<usize> {
    runtime.place(index, length, name).map_err(|error| match error.fault() {
        abacist_math::context::Fault::Type => {
            Error::of_type(format!("{name} indices must be integers or slices, not {}", runtime.type_name(index)))
        }
        _ => error,
    })
}
