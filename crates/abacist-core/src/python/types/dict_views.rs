//! The keys, values and items of a dict, which follow its changes.

use abacist_math::context::{Error, Fault, Result};

use super::set;
use crate::protocol::raise;
use crate::value::Value;
use crate::value::object::{Class, Cursor, Runtime};

fn viewed(view: &Value) -> Value {
    if let Value::Instance(view) = view { view.field(0) } else { Value::None }
}

/// Goes through what `pick` makes of each key and value.
pub fn cursor(runtime: &Runtime<'_>, dict: &Value, pick: fn(&Value, &Value) -> Value) -> Result<Cursor> {
    let (length, removals) = (runtime.dict(dict)?.len(), runtime.dict(dict)?.entries.borrow().removals());
    let (dict, mut next) = (dict.clone(), 0);
    Ok(Cursor::lazy(move |runtime| {
        let entries = runtime.dict(&dict)?.entries.borrow();
        if entries.len() != length {
            return Err(raise("RuntimeError", "dictionary changed size during iteration"));
        }
        // What CPython does then depends on the layout of its table.
        if entries.removals() != removals {
            return Err(Error::of(Fault::Lacking("RuntimeError"), "dictionary keys changed during iteration"));
        }
        Ok(entries.next_from(next).inspect(|(after, _)| next = *after).map(|(_, (key, value))| pick(key, value)))
    }))
}

const VIEW: Class = Class {
    is_complete: true,
    repr: Some(|runtime, view| {
        let items = runtime.inside(view, || runtime.reprs(&runtime.collect(view)?))?;
        Ok(format!("{}([{items}])", runtime.type_name(view)))
    }),
    len: Some(|runtime, view| runtime.len(&viewed(view))),
    ..Class::new("view")
};

/// The operators of a view are those of the set of its items.
const LIKE_A_SET: Class = Class {
    members: &[set::IS_DISJOINT],
    binary: Some(|runtime, operator, left, right| {
        as_sets(runtime, left, right)?.map_or(Ok(None), |[a, b]| set::binary(runtime, operator, &a, &b))
    }),
    compare: Some(|runtime, comparison, left, right| {
        let is_set = |value: &Value| {
            matches!(value, Value::Set(_)) || value.instance_of(&KEYS).or(value.instance_of(&ITEMS)).is_some()
        };
        let sets = if is_set(left) && is_set(right) { as_sets(runtime, left, right)? } else { None };
        sets.map(|[a, b]| runtime.compare(comparison, &a, &b)).transpose()
    }),
    ..VIEW
};

fn as_sets(runtime: &Runtime<'_>, left: &Value, right: &Value) -> Result<Option<[Value; 2]>> {
    if !runtime.is_iterable(left) || !runtime.is_iterable(right) {
        return Ok(None);
    }
    Ok(Some([runtime.set_of(left, false)?.into(), runtime.set_of(right, false)?.into()]))
}

pub static KEYS: Class = Class {
    name: "dict_keys",
    iterate: Some(|runtime, view| runtime.iterate(&viewed(view))),
    contains: Some(|runtime, view, key| runtime.contains(&viewed(view), key)),
    ..LIKE_A_SET
};

pub static ITEMS: Class = Class {
    name: "dict_items",
    iterate: Some(|runtime, view| {
        cursor(runtime, &viewed(view), |key, value| Value::pair(key.copied(), value.copied()))
    }),
    ..LIKE_A_SET
};

pub static VALUES: Class = Class {
    name: "dict_values",
    iterate: Some(|runtime, view| cursor(runtime, &viewed(view), |_, value| value.clone())),
    ..VIEW
};
