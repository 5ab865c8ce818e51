//! Hashing, by exact value: `1`, `1.0` and `True` are one key.

use std::rc::Rc;

use abacist_math::context::{Error, Fault, Result};
use abacist_math::number::{Digits, Number};

use super::address;
use crate::value::Value;
use crate::value::object::{Dict, Key, Runtime, Set};

/// Irrational keys are sought among those that share this many digits, which hardware precision can give.
const KEY_DIGITS: u64 = 18;

impl Runtime<'_> {
    #[inline]
    pub fn key(&self, value: &Value) -> Result<Key> {
        Key::of_plain(value).map_or_else(|| self.key_by_class(value), Ok)
    }

    fn key_by_class(&self, value: &Value) -> Result<Key> {
        // A cache would answer for one branch with what it kept from another.
        if self.is_traced(value) {
            return super::tracing::untraceable();
        }
        let class = self.class_of(value);
        match (class.slot(|class| class.key), address(value)) {
            (Some(key), _) => key(self, value),
            // As in Python, a type that says nothing of equality is hashed by identity.
            (None, Some(place)) if class.slot(|class| class.compare).is_none() => Ok(Key::Identity(place)),
            _ => Err(Error::of_type(format!("unhashable type: '{}'", class.name))),
        }
    }

    pub fn keys(&self, values: &[Value]) -> Result<Vec<Key>> {
        self.budget.tick()?;
        let mut keys = Vec::with_capacity(values.len());
        for value in values {
            keys.push(Key::of_plain(value).map_or_else(|| self.nested(|| self.key_by_class(value)), Ok)?);
        }
        Ok(keys)
    }

    pub fn number_key(&self, number: &Number) -> Result<Key> {
        if let Some(integer) = number.to_i64() {
            return Ok(Key::Int(integer));
        }
        if let Some(rational) = number.rational() {
            return Ok(Key::Rational(Rc::new(rational.into_owned())));
        }
        let digits = match number.digits(KEY_DIGITS, self.budget)? {
            Digits::Exact(decimal) => return self.number_key(&self.decimal_value(&decimal)?),
            Digits::Rounded(decimal) | Digits::Estimate(decimal, _) => decimal.scientific(),
            Digits::NearTie(_) | Digits::Bounded(_) => {
                return Err(Error::of(Fault::Undecided, "undecided: whether this key equals another")
                    .hint("round it first, as in round(x, 30)"));
            }
        };
        let mut known = self.session.irrational_keys.borrow_mut();
        // Each group of digits has a block of places, so that a place is never given twice.
        let block = known.len() << 20;
        let alike = known.entry(digits).or_default();
        for (other, place) in alike.iter() {
            if number.compare(other, self.budget)?.is_eq() {
                return Ok(Key::Irrational(*place));
            }
        }
        let place = alike.last().map_or(block, |(_, place)| place + 1);
        alike.push((number.clone(), place));
        Ok(Key::Irrational(place))
    }

    pub fn dict_of(&self, pairs: impl IntoIterator<Item = (Value, Value)>) -> Result<Dict> {
        let dict = Dict::new(None);
        for (key, value) in pairs {
            dict.insert(self.key(&key)?, &key, value);
        }
        Ok(dict)
    }

    /// A new set of the items of anything iterable.
    pub fn set_of(&self, iterable: &Value, is_frozen: bool) -> Result<Set> {
        let mut set = Set::new(is_frozen);
        match iterable {
            Value::Set(other) => set = other.copy(is_frozen),
            _ => {
                let (mut cursor, members) = (self.iterate(iterable)?, set.members.get_mut());
                loop {
                    if let Some(item) = cursor.next_integer() {
                        self.budget.tick()?;
                        if let Some((_, twin)) = members.try_insert(Key::Int(item), Value::int(item)) {
                            twin.discard();
                        }
                    } else if let Some(item) = self.next(&mut cursor)? {
                        members.try_insert(self.key(&item)?, item);
                    } else {
                        break;
                    }
                }
            }
        }
        self.allow_len(set.len()).map(|()| set)
    }
}
