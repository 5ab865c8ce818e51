//! `tuple`, named tuples, and the results with fields that the notation's functions give.

use abacist_math::context::Result;

use super::sequence::{self, joined, place, repeated};
use crate::parameter::parameters;
use crate::protocol::{raise, value_error};
use crate::value::object::{Arguments, Class, Cursor, Key, Member, Runtime};
use crate::value::{Binary, Record, Value};

fn items(value: &Value) -> Option<&[Value]> {
    match value {
        Value::Tuple(tuple) => Some(&tuple.items),
        Value::Record(record) => Some(record.positional()),
        _ => None,
    }
}

fn own_items(value: &Value) -> &[Value] {
    items(value).unwrap_or_default()
}

pub static CLASS: Class = Class {
    constructor: Some(Member::function("tuple", parameters![iterable?], |runtime, x| {
        x.given(0).map_or(Ok(Vec::new()), |iterable| runtime.collect(iterable)).map(Value::tuple)
    })),
    members: &[sequence::SEARCHES],
    is_complete: true,
    repr: Some(|runtime, value| {
        let comma = if own_items(value).len() == 1 { "," } else { "" };
        Ok(format!("({}{comma})", runtime.inside(value, || runtime.reprs(own_items(value)))?))
    }),
    binary: Some(|runtime, operator, left, right| {
        let items = match (items(left), operator, items(right)) {
            (Some(a), Binary::Add, Some(b)) => Some(joined(runtime, a, b)?),
            (Some(items), Binary::Multiply, _) => repeated(runtime, items, right)?,
            (_, Binary::Multiply, Some(items)) => repeated(runtime, items, left)?,
            _ => None,
        };
        Ok(items.map(Value::tuple))
    }),
    compare: Some(|runtime, comparison, left, right| {
        items(left).zip(items(right)).map(|(a, b)| runtime.compare_sequences(comparison, a, b)).transpose()
    }),
    key: Some(|runtime, value| Ok(Key::tuple(runtime.keys(own_items(value))?))),
    len: Some(|_, value| Ok(own_items(value).len())),
    iterate: Some(|_, value| {
        Ok(if let Value::Tuple(tuple) = value {
            Cursor::Tuple(tuple.clone(), 0)
        } else {
            own_items(value).to_vec().into()
        })
    }),
    get_item: Some(|runtime, value, index| match (own_items(value), index) {
        (items, Value::Slice(bounds)) => Ok(Value::tuple(runtime.stride(bounds, items.len())?.values(items))),
        (items, _) => Ok(items[place(runtime, index, items.len(), "tuple")?].copied()),
    }),
    ..Class::new("tuple")
};

fn fields(value: &Value) -> Vec<(&str, &Value)> {
    match value {
        Value::Tuple(tuple) if let Some(shape) = &tuple.shape => {
            shape.fields.iter().map(String::as_str).zip(tuple.items.iter()).collect()
        }
        Value::Record(record) => record.fields().filter(|(name, _)| Record::is_field(name)).collect(),
        _ => Vec::new(),
    }
}

fn field(value: &Value, name: &str) -> Result<Option<Value>> {
    match value {
        // A table refuses a column that it could not read.
        Value::Record(record) => record.has(name).then(|| value.field(name)).transpose(),
        _ => Ok(fields(value).into_iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone())),
    }
}

const WITH_FIELDS: Class = Class {
    base: Some(&CLASS),
    repr: Some(|runtime, value| {
        let name = if let Value::Tuple(tuple) = value
            && let Some(shape) = &tuple.shape
        {
            &shape.name
        } else {
            "Result"
        };
        let field = |(name, value): (&str, &Value)| Ok(format!("{name}={}", runtime.repr(value)?));
        let fields = || Ok(fields(value).into_iter().map(field).collect::<Result<Vec<_>>>()?.join(", "));
        Ok(format!("{name}({})", runtime.inside(value, fields)?))
    }),
    get_attribute: Some(|_, value, name| field(value, name)),
    set_attribute: Some(|_, _, _, _| Err(raise("AttributeError", "can't set attribute"))),
    ..Class::new("namedtuple")
};

pub static NAMED: Class = Class {
    members: &[&[
        Member::attribute("_fields", |_, value| {
            Ok(Value::tuple(fields(value).iter().map(|(name, _)| Value::text(*name)).collect()))
        }),
        Member::function("_asdict", parameters![self], |runtime, x| {
            runtime
                .dict_of(fields(&x[0]).into_iter().map(|(name, value)| (Value::text(name), value.clone())))
                .map(Value::from)
        }),
        Member::open_function("_replace", parameters![self], replace),
    ]],
    is_complete: true,
    ..WITH_FIELDS
};

/// Its fields are read by name in brackets too, as those of SciPy's optimisers and of a table are.
pub static RECORD: Class = Class {
    name: "Result",
    get_item: Some(|runtime, value, index| match index {
        Value::Text(name) => field(value, name)?.ok_or_else(|| runtime.key_error(index)),
        _ => runtime.get_item(&Value::tuple(own_items(value).to_vec()), index),
    }),
    ..WITH_FIELDS
};

fn replace(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let shape = if let Value::Tuple(tuple) = &x[0] { tuple.shape.clone() } else { None };
    let (shape, mut items) =
        (shape.ok_or_else(|| runtime.wrong_type("a named tuple", &x[0]))?, own_items(&x[0]).to_vec());
    for (name, value) in x.keywords {
        let item = shape.fields.iter().zip(&mut items).find(|(field, _)| *field == name.as_str());
        *item.ok_or_else(|| value_error(format!("Got unexpected field names: ['{name}']")))?.1 = value.clone();
    }
    Ok(Value::named_tuple(items, shape))
}
