//! `Counter`.

use abacist_math::context::Result;
use abacist_math::formula::Comparison;

use super::dicts;
use crate::parameter::parameters;
use crate::python::types::dict;
use crate::value::object::{Arguments, Class, Dict, Key, Member, Runtime, Sign};
use crate::value::{Binary, Value};

pub static CLASS: Class = Class {
    base: Some(&dict::CLASS),
    constructor: Some(Member::open_function("Counter", parameters![items...], |runtime, x| {
        let counter = new();
        count(runtime, &counter, x, Binary::Add).map(|_| counter.into())
    })),
    members: &[&[
        Member::open_function("update", parameters![self, items...], |runtime, x| {
            count(runtime, runtime.dict(&x[0])?, x, Binary::Add)
        }),
        Member::open_function("subtract", parameters![self, items...], |runtime, x| {
            count(runtime, runtime.dict(&x[0])?, x, Binary::Subtract)
        }),
        Member::function("most_common", parameters![self, n?], |runtime, x| {
            let most = x.get(1).map_or(Ok(usize::MAX), |most| runtime.index(most).map(|most| most.max(0) as usize))?;
            Ok(Value::list(
                by_count(runtime, &x[0])?.into_iter().take(most).map(|(key, count)| Value::pair(key, count)).collect(),
            ))
        }),
        Member::function("total", parameters![self], |runtime, x| {
            runtime
                .dict(&x[0])?
                .pairs()
                .iter()
                .try_fold(Value::int(0), |total, (_, count)| runtime.binary(Binary::Add, &total, count))
        }),
        Member::function("elements", parameters![self], |runtime, x| {
            let mut elements = Vec::new();
            for (key, count) in runtime.dict(&x[0])?.pairs() {
                let length = elements.len().saturating_add(runtime.index(&count)?.max(0) as usize);
                runtime.allow_len(length).map(|()| elements.resize(length, key))?;
            }
            Ok(runtime.iterator(elements.into()))
        }),
    ]],
    is_complete: true,
    repr: Some(|runtime, value| dicts::repr(runtime, value, &by_count(runtime, value)?)),
    get_item: Some(|runtime, value, key| Ok(get(runtime.dict(value)?, &runtime.key(key)?))),
    delete_item: Some(|runtime, value, key| runtime.call_method(value, "pop", &[key.clone(), Value::None]).map(drop)),
    binary: Some(binary),
    in_place: Some(|runtime, operator, left, right| {
        let Some(result) = binary(runtime, operator, left, right)? else { return Ok(None) };
        runtime.dict(left)?.entries.swap(&runtime.dict(&result)?.entries);
        Ok(Some(left.clone()))
    }),
    unary: Some(|runtime, sign, value| match sign {
        Sign::Plus => runtime.binary(Binary::Add, &new().into(), value),
        Sign::Minus => runtime.binary(Binary::Subtract, &new().into(), value),
        _ => Err(runtime.bad_operand(sign, value)),
    }),
    compare: Some(compare),
    ..Class::new("Counter")
};

fn new() -> Dict {
    Dict::new(Some((&CLASS, Value::None)))
}

fn get(counter: &Dict, key: &Key) -> Value {
    counter.get(key).unwrap_or(Value::int(0))
}

fn count(runtime: &Runtime<'_>, counter: &Dict, x: &Arguments<'_>, operator: Binary) -> Result<Value> {
    let change = |item: &Value, count: &Value| {
        let key = runtime.key(item)?;
        runtime.binary(operator, &get(counter, &key), count).map(|total| counter.insert(key, item, total))
    };
    for source in x.rest() {
        match source {
            Value::Dict(counts) => counts.pairs().iter().try_for_each(|(item, count)| change(item, count))?,
            Value::None => {}
            items => runtime.each(items, |item| change(&item, &Value::int(1)))?,
        }
    }
    x.keywords.iter().try_for_each(|(name, count)| change(&Value::Text(name.clone()), count)).map(|()| Value::None)
}

fn by_count(runtime: &Runtime<'_>, counter: &Value) -> Result<Vec<(Value, Value)>> {
    let pairs = runtime.dict(counter)?.pairs();
    let places = runtime.sorted_places(&pairs.iter().map(|(_, count)| count.clone()).collect::<Vec<_>>(), true)?;
    Ok(places.into_iter().map(|place| pairs[place].clone()).collect())
}

/// Each item of either of two counters, with its two counts.
fn side_by_side(runtime: &Runtime<'_>, left: &Value, right: &Value) -> Option<Vec<(Key, Value, [Value; 2])>> {
    let counter = |value| runtime.dict(value).ok().filter(|_| runtime.class_of(value).is_subclass(&CLASS));
    let (a, b) = (counter(left)?, counter(right)?);
    let (first, second) = (a.entries.borrow(), b.entries.borrow());
    let all = first.iter().chain(second.iter().filter(|(key, _)| !first.contains_key(key)));
    Some(all.map(|(key, (item, _))| (key.clone(), item.clone(), [get(a, key), get(b, key)])).collect())
}

fn binary(runtime: &Runtime<'_>, operator: Binary, left: &Value, right: &Value) -> Result<Option<Value>> {
    let (Some(items), result) = (side_by_side(runtime, left, right), new()) else { return Ok(None) };
    for (key, item, [a, b]) in items {
        let count = match operator {
            Binary::Add | Binary::Subtract => runtime.binary(operator, &a, &b)?,
            Binary::BitOr | Binary::BitAnd if runtime.precedes(&a, &b)? == (operator == Binary::BitOr) => b,
            Binary::BitOr | Binary::BitAnd => a,
            _ => return Ok(None),
        };
        if runtime.holds(Comparison::Greater, &count, &Value::int(0))? {
            result.insert(key, &item, count);
        }
    }
    Ok(Some(result.into()))
}

/// Counters are ordered by inclusion, and a missing count is zero.
fn compare(runtime: &Runtime<'_>, comparison: Comparison, left: &Value, right: &Value) -> Result<Option<Value>> {
    let Some(items) = side_by_side(runtime, left, right) else {
        return dict::compare(runtime, comparison, left, right);
    };
    let (mut has_less, mut has_more) = (false, false);
    for (_, _, [a, b]) in items {
        has_less |= runtime.holds(Comparison::Less, &a, &b)?;
        has_more |= runtime.holds(Comparison::Greater, &a, &b)?;
    }
    Ok(Some(Value::Bool(if has_less && has_more {
        comparison == Comparison::NotEqual
    } else {
        comparison.holds(has_more.cmp(&has_less))
    })))
}
