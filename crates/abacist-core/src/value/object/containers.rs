//! Lists, tuples, dicts, sets and ranges.
//!
//! Nothing may keep a container borrowed while it calls the runtime, which can run code that changes it.

use std::cell::RefCell;
use std::convert::Infallible;
use std::mem::forget;
use std::rc::Rc;

use abacist_math::number::big::*;
use smallvec::SmallVec;

use super::deep::{Deep, drop_deeply};
use super::table::Table;
use super::{Class, Key};
use crate::value::Value;

/// Most tuples are this short, and are then one allocation.
type TupleItems = SmallVec<[Value; 3]>;

#[derive(Debug)]
pub struct List {
    pub items: RefCell<Vec<Value>>,
}

#[derive(Debug)]
pub struct Tuple {
    pub items: TupleItems,
    pub shape: Option<Rc<Shape>>,
}

/// The names of a named tuple.
#[derive(Debug)]
pub struct Shape {
    pub name: String,
    pub fields: Vec<String>,
}

#[derive(Debug)]
pub struct Dict {
    /// Each key as it was given, with its value.
    pub entries: Deep<RefCell<Table<(Value, Value)>>>,
    /// A subclass of `dict`, such as `Counter`, with the one value that it keeps, such as a default's factory.
    pub subclass: Option<(&'static Class, Value)>,
}

#[derive(Debug)]
pub struct Set {
    pub members: Deep<RefCell<Table<Value>>>,
    pub is_frozen: bool,
}

#[derive(Debug)]
pub struct Range {
    pub start: Integer,
    pub stop: Integer,
    /// Never zero.
    pub step: Integer,
}

impl Drop for List {
    #[inline]
    fn drop(&mut self) {
        let items = self.items.get_mut();
        if items.iter().all(Value::owns_nothing) { items.drain(..).for_each(forget) } else { drop_deeply(items) }
    }
}

impl Drop for Tuple {
    #[inline]
    fn drop(&mut self) {
        if !self.items.iter().all(Value::owns_nothing) {
            return drop_deeply(&mut self.items);
        }
        match std::mem::take(&mut self.items) {
            items if items.spilled() => items.into_vec().drain(..).for_each(forget),
            items => forget(items),
        }
    }
}

impl List {
    #[inline]
    pub fn get(&self, index: usize) -> Option<Value> {
        self.items.borrow().get(index).map(Value::copied)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.items.borrow().len()
    }

    pub fn to_vec(&self) -> Vec<Value> {
        self.items.borrow().iter().map(Value::copied).collect()
    }
}

impl Dict {
    pub fn new(subclass: Option<(&'static Class, Value)>) -> Self {
        Self { entries: Deep::default(), subclass }
    }

    pub fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    pub fn get(&self, key: &Key) -> Option<Value> {
        self.entries.borrow().get(key).map(|(_, value)| value.copied())
    }

    /// A key that is there already keeps its place and its spelling, as `1` does against `1.0`.
    pub fn insert(&self, key: Key, spelling: &Value, value: Value) {
        if let Some(((_, old), (_, new))) = self.entries.borrow_mut().try_insert(key, (spelling.copied(), value)) {
            std::mem::replace(old, new).discard();
        }
    }

    pub fn pairs(&self) -> Vec<(Value, Value)> {
        self.entries.borrow().iter().map(|(_, pair)| pair.clone()).collect()
    }

    /// A dict of the same class with the same entries.
    pub fn copy(&self) -> Self {
        Self { entries: Deep(RefCell::clone(&self.entries)), subclass: self.subclass.clone() }
    }
}

impl Set {
    pub fn new(is_frozen: bool) -> Self {
        Self { members: Deep::default(), is_frozen }
    }

    pub fn len(&self) -> usize {
        self.members.borrow().len()
    }

    /// A set with the same members.
    pub fn copy(&self, is_frozen: bool) -> Self {
        Self { members: Deep(RefCell::clone(&self.members)), is_frozen }
    }

    pub fn has(&self, key: &Key) -> bool {
        self.members.borrow().contains_key(key)
    }

    pub fn insert(&self, key: Key, member: Value) {
        self.members.borrow_mut().try_insert(key, member);
    }

    /// The members in the order of iteration. Whole numbers ascend from zero and the negative ones follow, as small
    /// ones do in CPython's table.
    pub fn to_vec(&self) -> Vec<Value> {
        let members = self.members.borrow();
        let mut members: Vec<_> = members.iter().collect();
        members.sort_by_key(|(key, _)| if let Key::Int(value) = key { (false, *value as u64) } else { (true, 0) });
        members.into_iter().map(|(_, member)| member.clone()).collect()
    }
}

impl Range {
    pub fn count(&self) -> Integer {
        (&self.stop - &self.start).div_round(&self.step, RoundingMode::Ceiling).0.max(Integer::ZERO)
    }

    pub fn at(&self, index: &Integer) -> Integer {
        &self.start + index * &self.step
    }
}

impl Value {
    pub fn list(items: Vec<Self>) -> Self {
        Self::List(Rc::new(List { items: RefCell::new(items) }))
    }

    pub fn tuple(items: Vec<Self>) -> Self {
        Self::Tuple(Rc::new(Tuple { items: items.into(), shape: None }))
    }

    pub fn named_tuple(items: Vec<Self>, shape: Rc<Shape>) -> Self {
        Self::Tuple(Rc::new(Tuple { items: items.into(), shape: Some(shape) }))
    }

    /// A tuple of what `fill` adds, which is at most `capacity` items. They are written once, where they stay.
    #[inline(always)]
    pub fn tuple_with<E>(capacity: usize, fill: impl FnOnce(&mut TupleItems) -> Result<(), E>) -> Result<Self, E> {
        let mut tuple = Rc::new(Tuple { items: TupleItems::new(), shape: None });
        if let Some(Tuple { items, .. }) = Rc::get_mut(&mut tuple) {
            if capacity > items.inline_size() {
                *items = TupleItems::with_capacity(capacity);
            }
            fill(items)?;
        }
        Ok(Self::Tuple(tuple))
    }

    #[inline(always)]
    pub fn pair(first: Self, second: Self) -> Self {
        let Ok(pair) = Self::tuple_with(2, |items| {
            items.push(first);
            items.push(second);
            Ok::<_, Infallible>(())
        });
        pair
    }
}

impl From<Dict> for Value {
    fn from(dict: Dict) -> Self {
        Self::Dict(Rc::new(dict))
    }
}

impl From<Set> for Value {
    fn from(set: Set) -> Self {
        Self::Set(Rc::new(set))
    }
}
