//! `defaultdict` and `OrderedDict`.

use abacist_math::context::{Error, Result};
use abacist_math::formula::Comparison;

use crate::parameter::parameters;
use crate::python::types::dict;
use crate::value::Value;
use crate::value::object::{Class, Dict, Member, Runtime};

pub static DEFAULT_DICT: Class = Class {
    base: Some(&dict::CLASS),
    constructor: Some(Member::open_function("defaultdict", parameters![factory?, entries...], |runtime, x| {
        if x.get(0).is_some_and(|factory| !runtime.is_callable(factory)) {
            return Err(Error::of_type("first argument must be callable or None"));
        }
        let new = Dict::new(Some((&DEFAULT_DICT, x[0].clone())));
        dict::update(runtime, &new, x.rest(), x.keywords).map(|()| new.into())
    })),
    members: &[&[
        Member::attribute("default_factory", factory),
        Member::static_function("fromkeys", parameters![iterable, value?], |runtime, x| {
            dict::from_keys(runtime, x, Some(&DEFAULT_DICT))
        }),
    ]],
    is_complete: true,
    repr: Some(|runtime, value| {
        let entries = dict::repr(runtime, value, &runtime.dict(value)?.pairs())?;
        Ok(format!("defaultdict({}, {entries})", runtime.repr(&factory(runtime, value)?)?))
    }),
    get_item: Some(|runtime, value, key| {
        let (dict, filed) = (runtime.dict(value)?, runtime.key(key)?);
        dict.get(&filed).map(Ok).unwrap_or_else(|| match factory(runtime, value)? {
            Value::None => Err(runtime.key_error(key)),
            factory => runtime.call(&factory, &[], &[]).inspect(|made| dict.insert(filed, key, made.clone())),
        })
    }),
    ..Class::new("defaultdict")
};

fn factory(runtime: &Runtime<'_>, value: &Value) -> Result<Value> {
    Ok(runtime.dict(value)?.subclass.as_ref().map_or(Value::None, |(_, factory)| factory.clone()))
}

pub static ORDERED_DICT: Class = Class {
    base: Some(&dict::CLASS),
    constructor: Some(Member::open_function("OrderedDict", parameters![entries...], |runtime, x| {
        let new = Dict::new(Some((&ORDERED_DICT, Value::None)));
        dict::update(runtime, &new, x.rest(), x.keywords).map(|()| new.into())
    })),
    members: &[&[
        Member::function("move_to_end", parameters![self, key, last?], |runtime, x| {
            let (dict, is_last) = (runtime.dict(&x[0])?, x.get(2).is_none() || runtime.truth(&x[2])?);
            let key = runtime.key(&x[1])?;
            let was_there = dict.entries.borrow_mut().move_to_end(&key, is_last);
            if was_there { Ok(Value::None) } else { Err(runtime.key_error(&x[1])) }
        }),
        Member::static_function("fromkeys", parameters![iterable, value?], |runtime, x| {
            dict::from_keys(runtime, x, Some(&ORDERED_DICT))
        }),
        Member::function("popitem", parameters![self, last?], |runtime, x| {
            let (dict, is_last) = (runtime.dict(&x[0])?, x.get(1).is_none() || runtime.truth(&x[1])?);
            let entry = dict.entries.borrow_mut().pop(is_last).map(|(key, value)| Value::pair(key, value));
            entry.ok_or_else(|| runtime.key_error(&Value::text("dictionary is empty")))
        }),
    ]],
    is_complete: true,
    repr: Some(|runtime, value| repr(runtime, value, &runtime.dict(value)?.pairs())),
    compare: Some(|runtime, comparison, left, right| {
        let is_ordered = |value: &Value| runtime.class_of(value).is_subclass(&ORDERED_DICT);
        if is_ordered(left)
            && is_ordered(right)
            && !runtime.equal(&Value::list(runtime.collect(left)?), &Value::list(runtime.collect(right)?))?
        {
            return Ok(comparison.is_equality().then_some(Value::Bool(comparison == Comparison::NotEqual)));
        }
        dict::compare(runtime, comparison, left, right)
    }),
    ..Class::new("OrderedDict")
};

/// The name of the class round the pairs.
pub fn repr(runtime: &Runtime<'_>, value: &Value, pairs: &[(Value, Value)]) -> Result<String> {
    let entries = if pairs.is_empty() { String::new() } else { dict::repr(runtime, value, pairs)? };
    Ok(format!("{}({entries})", runtime.type_name(value)))
}
