//! `dict`.

use abacist_math::context::Result;
use abacist_math::formula::Comparison;

use super::dict_views::{self, ITEMS, KEYS, VALUES};
use crate::parameter::parameters;
use crate::value::object::{Arguments, Class, Dict, Keyword, Member, Runtime, Shortcut};
use crate::value::{Binary, Value};

pub static CLASS: Class = Class {
    constructor: Some(Member::open_function("dict", parameters![entries...], |runtime, x| {
        let dict = Dict::new(None);
        update(runtime, &dict, x.rest(), x.keywords).map(|()| dict.into())
    })),
    members: &[METHODS],
    is_complete: true,
    repr: Some(|runtime, value| repr(runtime, value, &runtime.dict(value)?.pairs())),
    binary: Some(|runtime, operator, left, right| match (left, operator, right) {
        (Value::Dict(dict), Binary::BitOr, Value::Dict(_)) => {
            let dict = dict.copy();
            update(runtime, &dict, std::slice::from_ref(right), &[]).map(|()| Some(dict.into()))
        }
        _ => Ok(None),
    }),
    in_place: Some(|runtime, operator, left, right| match operator {
        Binary::BitOr => {
            update(runtime, runtime.dict(left)?, std::slice::from_ref(right), &[]).map(|()| Some(left.clone()))
        }
        _ => Ok(None),
    }),
    compare: Some(compare),
    len: Some(|runtime, value| Ok(runtime.dict(value)?.len())),
    iterate: Some(|runtime, value| dict_views::cursor(runtime, value, |key, _| key.clone())),
    contains: Some(|runtime, value, key| {
        let key = runtime.key(key)?;
        Ok(runtime.dict(value)?.entries.borrow().contains_key(&key))
    }),
    get_item: Some(|runtime, value, key| {
        runtime.dict(value)?.get(&runtime.key(key)?).ok_or_else(|| runtime.key_error(key))
    }),
    delete_item: Some(|runtime, value, key| {
        remove(runtime, value, key)?.map(drop).ok_or_else(|| runtime.key_error(key))
    }),
    ..Class::new("dict")
};

static METHODS: &[Member] = &[
    Member::function("get", parameters![self, key, default?], |runtime, x| {
        Ok(runtime.dict(&x[0])?.get(&runtime.key(&x[1])?).unwrap_or_else(|| x[2].copied()))
    })
    .with_shortcut(Shortcut::Get),
    Member::function("keys", parameters![self], |_, x| Ok(KEYS.instance(vec![x[0].clone()]))),
    Member::function("values", parameters![self], |_, x| Ok(VALUES.instance(vec![x[0].clone()]))),
    Member::function("items", parameters![self], |_, x| Ok(ITEMS.instance(vec![x[0].clone()]))),
    Member::function("setdefault", parameters![self, key, default?], |runtime, x| {
        let (key, dict) = (runtime.key(&x[1])?, runtime.dict(&x[0])?);
        Ok(dict.get(&key).unwrap_or_else(|| {
            dict.insert(key, &x[1], x[2].clone());
            x[2].clone()
        }))
    }),
    Member::function("pop", parameters![self, key, default?], |runtime, x| {
        remove(runtime, &x[0], &x[1])?.or_else(|| x.given(2).cloned()).ok_or_else(|| runtime.key_error(&x[1]))
    }),
    Member::function("popitem", parameters![self], |runtime, x| {
        let last = runtime.dict(&x[0])?.entries.borrow_mut().pop(true).map(|(key, value)| Value::pair(key, value));
        last.ok_or_else(|| runtime.key_error(&Value::text("popitem(): dictionary is empty")))
    }),
    Member::open_function("update", parameters![self, entries...], |runtime, x| {
        update(runtime, runtime.dict(&x[0])?, x.rest(), x.keywords).map(|()| Value::None)
    }),
    Member::function("copy", parameters![self], |runtime, x| Ok(runtime.dict(&x[0])?.copy().into())),
    Member::function("clear", parameters![self], |runtime, x| {
        runtime.dict(&x[0])?.entries.take();
        Ok(Value::None)
    }),
    Member::static_function("fromkeys", parameters![iterable, value?], |runtime, x| from_keys(runtime, x, None)),
];

pub fn from_keys(runtime: &Runtime<'_>, x: &Arguments<'_>, subclass: Option<&'static Class>) -> Result<Value> {
    let mut dict = runtime.dict_of(runtime.collect(&x[0])?.into_iter().map(|key| (key, x[1].clone())))?;
    dict.subclass = subclass.map(|class| (class, Value::None));
    Ok(dict.into())
}

/// Adds the entries of a dict or of pairs, and then the keywords.
pub fn update(runtime: &Runtime<'_>, dict: &Dict, sources: &[Value], keywords: &[Keyword]) -> Result<()> {
    let insert = |key: &Value, value: Value| runtime.key(key).map(|filed| dict.insert(filed, key, value));
    match sources {
        [] => {}
        [Value::Dict(other)] => other.pairs().into_iter().try_for_each(|(key, value)| insert(&key, value))?,
        [pairs] => {
            runtime.each(pairs, |pair| runtime.unpack(&pair, 2).and_then(|pair| insert(&pair[0], pair[1].clone())))?
        }
        [_, extra, ..] => return Err(runtime.wrong_type("a keyword", extra)),
    }
    keywords.iter().try_for_each(|(name, value)| insert(&Value::Text(name.clone()), value.clone()))
}

/// The pairs of a dict in braces.
pub fn repr(runtime: &Runtime<'_>, dict: &Value, pairs: &[(Value, Value)]) -> Result<String> {
    let entry = |(key, value): &(Value, Value)| Ok(format!("{}: {}", runtime.repr(key)?, runtime.repr(value)?));
    Ok(format!("{{{}}}", runtime.inside(dict, || Ok(pairs.iter().map(entry).collect::<Result<Vec<_>>>()?.join(", ")))?))
}

fn remove(runtime: &Runtime<'_>, dict: &Value, key: &Value) -> Result<Option<Value>> {
    let key = runtime.key(key)?;
    Ok(runtime.dict(dict)?.entries.borrow_mut().remove(&key).map(|(_, value)| value))
}

pub fn compare(runtime: &Runtime<'_>, comparison: Comparison, left: &Value, right: &Value) -> Result<Option<Value>> {
    let (Value::Dict(a), Value::Dict(b), true) = (left, right, comparison.is_equality()) else { return Ok(None) };
    let values: Option<Vec<_>> =
        a.entries.borrow().iter().map(|(key, (_, value))| Some((value.clone(), b.get(key)?))).collect();
    match values.filter(|_| a.len() == b.len()).map(|values| values.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()) {
        Some((a, b)) => runtime.compare_sequences(comparison, &a, &b).map(Some),
        None => Ok(Some(Value::Bool(comparison == Comparison::NotEqual))),
    }
}
