//! `set` and `frozenset`.

use abacist_math::context::{Error, Result};
use abacist_math::formula::Comparison;

use crate::parameter::parameters;
use crate::value::object::{Arguments, Class, Key, Member, Runtime, Set};
use crate::value::{Binary, Value};

/// From a set up to this size, `pop` takes the first member in the order of iteration. Finding that takes a pass.
const ORDERED_POP: usize = 256;

const ANY_SET: Class = Class {
    is_complete: true,
    repr: Some(|runtime, value| {
        let (set, name) = (runtime.set(value)?, runtime.type_name(value));
        let members = runtime.inside(value, || runtime.reprs(&set.to_vec()))?;
        Ok(match set.len() {
            0 => format!("{name}()"),
            _ if set.is_frozen => format!("{name}({{{members}}})"),
            _ => format!("{{{members}}}"),
        })
    }),
    binary: Some(binary),
    compare: Some(|_, comparison, left, right| {
        Ok(if let (Value::Set(a), Value::Set(b)) = (left, right) {
            Some(Value::Bool(holds(comparison, a, b)))
        } else {
            None
        })
    }),
    len: Some(|runtime, value| Ok(runtime.set(value)?.len())),
    iterate: Some(|runtime, value| Ok(runtime.snapshot(value, runtime.set(value)?.to_vec()))),
    contains: Some(|runtime, value, member| Ok(runtime.set(value)?.has(&sought(runtime, member)?))),
    ..Class::new("set")
};

pub static SET: Class = Class {
    constructor: Some(Member::function("set", parameters![iterable?], |runtime, x| new(runtime, x, false))),
    members: &[CHANGES, QUERIES, IS_DISJOINT],
    in_place: Some(|runtime, operator, left, right| match right {
        Value::Set(other) => Ok(combine(runtime.set(left)?, operator, other).then(|| left.clone())),
        _ => Ok(None),
    }),
    ..ANY_SET
};

pub static FROZEN_SET: Class = Class {
    name: "frozenset",
    constructor: Some(Member::function("frozenset", parameters![iterable?], |runtime, x| new(runtime, x, true))),
    members: &[QUERIES, IS_DISJOINT],
    key: Some(key),
    ..ANY_SET
};

pub static IS_DISJOINT: &[Member] = &[Member::function("isdisjoint", parameters![self, other], |runtime, x| {
    let (set, other) = (runtime.set_of(&x[0], false)?, runtime.set_of(&x[1], false)?);
    Ok(Value::Bool(!other.members.borrow().keys().any(|key| set.has(key))))
})];

static QUERIES: &[Member] = &[
    Member::function("union", parameters![self, others...], |runtime, x| combined(runtime, x, Binary::BitOr)),
    Member::function("intersection", parameters![self, others...], |runtime, x| combined(runtime, x, Binary::BitAnd)),
    Member::function("difference", parameters![self, others...], |runtime, x| combined(runtime, x, Binary::Subtract)),
    Member::function("symmetric_difference", parameters![self, others...], |runtime, x| {
        combined(runtime, x, Binary::BitXor)
    }),
    Member::function("copy", parameters![self], |runtime, x| combined(runtime, x, Binary::BitOr)),
    Member::function("issubset", parameters![self, other], |runtime, x| {
        Ok(Value::Bool(is_subset(runtime.set(&x[0])?, &runtime.set_of(&x[1], false)?)))
    }),
    Member::function("issuperset", parameters![self, other], |runtime, x| {
        Ok(Value::Bool(is_subset(&runtime.set_of(&x[1], false)?, runtime.set(&x[0])?)))
    }),
];

static CHANGES: &[Member] = &[
    Member::function("add", parameters![self, member], |runtime, x| {
        mutable(runtime, &x[0])?.insert(runtime.key(&x[1])?, x[1].copied());
        Ok(Value::None)
    }),
    Member::function("discard", parameters![self, member], |runtime, x| discard(runtime, x).map(|_| Value::None)),
    Member::function("remove", parameters![self, member], |runtime, x| {
        discard(runtime, x)?.map(|_| Value::None).ok_or_else(|| runtime.key_error(&x[1]))
    }),
    Member::function("pop", parameters![self], |runtime, x| {
        let set = mutable(runtime, &x[0])?;
        let first =
            if set.len() <= ORDERED_POP { set.to_vec().first().map(|member| runtime.key(member)) } else { None };
        let popped = match first.transpose()? {
            Some(key) => set.members.borrow_mut().remove(&key),
            None => set.members.borrow_mut().pop(true),
        };
        popped.ok_or_else(|| runtime.key_error(&Value::text("pop from an empty set")))
    }),
    Member::function("clear", parameters![self], |runtime, x| {
        mutable(runtime, &x[0])?.members.take();
        Ok(Value::None)
    }),
    Member::function("update", parameters![self, others...], |runtime, x| update(runtime, x, Binary::BitOr)),
    Member::function("intersection_update", parameters![self, others...], |runtime, x| {
        update(runtime, x, Binary::BitAnd)
    }),
    Member::function("difference_update", parameters![self, others...], |runtime, x| {
        update(runtime, x, Binary::Subtract)
    }),
    Member::function("symmetric_difference_update", parameters![self, others...], |runtime, x| {
        update(runtime, x, Binary::BitXor)
    }),
];

fn new(runtime: &Runtime<'_>, x: &Arguments<'_>, is_frozen: bool) -> Result<Value> {
    x.given(0).map_or(Ok(Set::new(is_frozen)), |iterable| runtime.set_of(iterable, is_frozen)).map(Value::from)
}

fn mutable<'v>(runtime: &Runtime<'_>, value: &'v Value) -> Result<&'v Set> {
    Some(runtime.set(value)?)
        .filter(|set| !set.is_frozen)
        .ok_or_else(|| Error::of_type("a frozenset cannot be changed"))
}

fn key(runtime: &Runtime<'_>, value: &Value) -> Result<Key> {
    let mut keys = runtime.keys(&runtime.set(value)?.to_vec())?;
    keys.sort_unstable();
    Ok(Key::parts("frozenset", keys))
}

/// A set may be sought among frozen ones.
fn sought(runtime: &Runtime<'_>, member: &Value) -> Result<Key> {
    if let Value::Set(_) = member { key(runtime, member) } else { runtime.key(member) }
}

fn discard(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Option<Value>> {
    let key = sought(runtime, &x[1])?;
    Ok(mutable(runtime, &x[0])?.members.borrow_mut().remove(&key))
}

fn is_subset(set: &Set, other: &Set) -> bool {
    set.len() <= other.len() && set.members.borrow().keys().all(|key| other.has(key))
}

fn holds(comparison: Comparison, a: &Set, b: &Set) -> bool {
    let order = a.len().cmp(&b.len());
    let are_nested = if order.is_le() { is_subset(a, b) } else { is_subset(b, a) };
    if are_nested { comparison.holds(order) } else { comparison == Comparison::NotEqual }
}

/// Changes `set` by `other`, unless the operator is not one of sets.
fn combine(set: &Set, operator: Binary, other: &Set) -> bool {
    if operator == Binary::BitAnd {
        set.members.swap(&intersection(set, other).members);
        return true;
    }
    if std::ptr::eq(set, other) {
        return combine(set, operator, &other.copy(other.is_frozen));
    }
    let (members, others) = (&mut set.members.borrow_mut(), other.members.borrow());
    match operator {
        Binary::BitOr => others.iter().for_each(|(key, member)| _ = members.try_insert(key.clone(), member.copied())),
        Binary::Subtract if members.len() < others.len() => members.retain(|key| !others.contains_key(key)),
        Binary::Subtract => others.keys().for_each(|key| drop(members.remove(key))),
        Binary::BitXor => {
            for (key, member) in others.iter() {
                if members.remove(key).is_none() {
                    members.try_insert(key.clone(), member.copied());
                }
            }
        }
        _ => return false,
    }
    true
}

pub fn binary(runtime: &Runtime<'_>, operator: Binary, left: &Value, right: &Value) -> Result<Option<Value>> {
    let (Value::Set(set), Value::Set(other)) = (left, right) else { return Ok(None) };
    if operator == Binary::BitAnd {
        return Ok(Some(intersection(set, other).into()));
    }
    let result = runtime.set_of(left, set.is_frozen)?;
    Ok(combine(&result, operator, other).then(|| result.into()))
}

/// As in CPython, it takes the time of the smaller set and has its members, or on a tie those of the second.
fn intersection(set: &Set, other: &Set) -> Set {
    let (smaller, larger) = if other.len() <= set.len() { (other, set) } else { (set, other) };
    let common = Set::new(set.is_frozen);
    for (key, member) in smaller.members.borrow().iter().filter(|(key, _)| larger.has(key)) {
        common.insert(key.clone(), member.copied());
    }
    common
}

fn combine_each(runtime: &Runtime<'_>, set: &Set, operator: Binary, iterables: &[Value]) -> Result<()> {
    iterables.iter().try_for_each(|iterable| match (operator, iterable) {
        // An iterator may read the set as it changes, or fail halfway.
        (Binary::BitOr, Value::Iterator(_)) => {
            runtime.each(iterable, |item| runtime.key(&item).map(|key| set.insert(key, item)))?;
            runtime.allow_len(set.len())
        }
        (Binary::Subtract, Value::Iterator(_)) => {
            runtime.each(iterable, |item| runtime.key(&item).map(|key| drop(set.members.borrow_mut().remove(&key))))
        }
        _ => runtime.set_of(iterable, false).map(|other| _ = combine(set, operator, &other)),
    })
}

fn combined(runtime: &Runtime<'_>, x: &Arguments<'_>, operator: Binary) -> Result<Value> {
    let result = runtime.set_of(&x[0], runtime.set(&x[0])?.is_frozen)?;
    combine_each(runtime, &result, operator, x.rest()).map(|()| result.into())
}

fn update(runtime: &Runtime<'_>, x: &Arguments<'_>, operator: Binary) -> Result<Value> {
    combine_each(runtime, mutable(runtime, &x[0])?, operator, x.rest()).map(|()| Value::None)
}
