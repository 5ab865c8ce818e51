//! Going through the items of a value.

use std::rc::Rc;

use abacist_math::context::{Error, Result};

use super::{raise, value_error};
use crate::value::Value;
use crate::value::object::{Cursor, Iter, Key, Producer, Runtime};

impl Runtime<'_> {
    pub fn is_iterable(&self, value: &Value) -> bool {
        self.class_of(value).slot(|class| class.iterate).is_some()
    }

    #[inline]
    pub fn iterate(&self, value: &Value) -> Result<Cursor> {
        match value {
            Value::List(list) => Ok(Cursor::List(list.clone(), 0)),
            Value::Tuple(tuple) => Ok(Cursor::Tuple(tuple.clone(), 0)),
            Value::Iterator(iterator) => Ok(Cursor::Shared(iterator.clone())),
            _ if let Some(iterate) = self.class_of(value).slot(|class| class.iterate) => iterate(self, value),
            _ => Err(Error::of_type(format!("'{}' object is not iterable", self.type_name(value)))),
        }
    }

    /// The next item. It counts toward the time limit, so a loop over items needs no other check.
    #[inline(always)]
    pub fn next(&self, cursor: &mut Cursor) -> Result<Option<Value>> {
        self.budget.tick()?;
        Ok(match cursor {
            Cursor::Done => None,
            Cursor::Range { .. } => cursor.next_integer().map(Value::int),
            Cursor::List(list, index) => list.get(*index).inspect(|_| *index += 1),
            Cursor::Tuple(tuple, index) => tuple.items.get(*index).map(Value::copied).inspect(|_| *index += 1),
            Cursor::Text(text, offset) => {
                text[*offset..].chars().next().inspect(|next| *offset += next.len_utf8()).map(Value::character)
            }
            Cursor::Items(items) => items.next(),
            Cursor::Shared(iterator) => return self.advance(iterator),
        })
    }

    pub fn advance(&self, iterator: &Rc<Iter>) -> Result<Option<Value>> {
        let mut producer =
            iterator.producer.try_borrow_mut().map_err(|_| value_error("generator already executing"))?;
        let item = self.nested(|| match &mut *producer {
            Producer::Spent => Ok(None),
            Producer::Native(advance) => advance(self),
            Producer::Pairs(cursors) => self.next_pair(cursors),
            Producer::Generator(code, frame) => self.host.resume(*code, frame),
        });
        match item? {
            Some(item) => Ok(Some(item.moved())),
            None => {
                self.spend(iterator, std::mem::take(&mut *producer));
                Ok(None)
            }
        }
    }

    #[inline(never)]
    fn next_pair(&self, [left, right]: &mut [Cursor; 2]) -> Result<Option<Value>> {
        let Some(first) = self.next(left)? else { return Ok(None) };
        Ok(self.next(right)?.map(|second| Value::pair(first, second)))
    }

    #[inline(never)]
    fn spend(&self, iterator: &Iter, producer: Producer) {
        match producer {
            Producer::Spent => return,
            Producer::Native(_) | Producer::Pairs(_) => {}
            Producer::Generator(code, frame) => self.host.retire(code, frame),
        }
        iterator.returned.replace(self.session.returned.take());
    }

    #[inline]
    pub fn each(&self, iterable: &Value, mut work: impl FnMut(Value) -> Result<()>) -> Result<()> {
        let mut cursor = self.iterate(iterable)?;
        while let Some(item) = self.next(&mut cursor)? {
            work(item)?;
        }
        Ok(())
    }

    pub fn collect(&self, iterable: &Value) -> Result<Vec<Value>> {
        let mut items = match iterable {
            Value::List(list) => return self.allow_len(list.len()).map(|()| list.to_vec()),
            Value::Tuple(tuple) => {
                return self.allow_len(tuple.items.len()).map(|()| tuple.items.iter().map(Value::copied).collect());
            }
            Value::Text(text) => {
                return self.allow_len(text.len()).map(|()| text.chars().map(Value::character).collect());
            }
            Value::Range(_) => {
                let length = self.len(iterable)?;
                self.allow_len(length).map(|()| Vec::with_capacity(length))?
            }
            _ => Vec::new(),
        };
        self.each(iterable, |item| {
            items.push(item);
            self.allow_growth(items.len())
        })?;
        Ok(items)
    }

    /// Exactly `count` items, as an assignment to so many names takes them.
    pub fn unpack(&self, iterable: &Value, count: usize) -> Result<Vec<Value>> {
        if !self.is_iterable(iterable) {
            return Err(Error::of_type(format!("cannot unpack non-iterable {} object", self.type_name(iterable))));
        }
        let (mut cursor, mut items) = (self.iterate(iterable)?, Vec::with_capacity(count));
        while let Some(item) = self.next(&mut cursor)? {
            if items.len() == count {
                return Err(value_error(format!("too many values to unpack (expected {count})")));
            }
            items.push(item);
        }
        if items.len() < count {
            return Err(value_error(format!("not enough values to unpack (expected {count}, got {})", items.len())));
        }
        Ok(items)
    }

    /// Goes through a copy of a container's items, and fails as CPython does if the container grows or shrinks.
    pub fn snapshot(&self, container: &Value, items: Vec<Value>) -> Cursor {
        let (container, length, mut items) = (container.clone(), items.len(), items.into_iter());
        Cursor::lazy(move |runtime| {
            if runtime.len(&container)? != length {
                let name = runtime.type_name(&container);
                return Err(raise("RuntimeError", format!("{name} changed size during iteration")));
            }
            Ok(items.next())
        })
    }

    /// An iterator that a program can hold, from a place in a sequence.
    pub fn iterator(&self, mut cursor: Cursor) -> Value {
        match cursor {
            Cursor::Shared(iterator) => Value::Iterator(iterator),
            _ => Value::iterator("iterator", move |runtime| runtime.next(&mut cursor)),
        }
    }

    pub fn len(&self, value: &Value) -> Result<usize> {
        if let Some(length) = value.plain_len() {
            return Ok(length);
        }
        match self.class_of(value).slot(|class| class.len) {
            Some(len) => len(self, value),
            None => Err(Error::of_type(format!("object of type '{}' has no len()", self.type_name(value)))),
        }
    }

    pub fn contains(&self, container: &Value, item: &Value) -> Result<bool> {
        match container {
            Value::Set(set) if let Some(key) = Key::of_plain(item) => Ok(set.has(&key)),
            Value::Dict(dict) if let Some(key) = Key::of_plain(item) => Ok(dict.entries.borrow().contains_key(&key)),
            _ if let Some(contains) = self.class_of(container).slot(|class| class.contains) => {
                contains(self, container, item)
            }
            _ => Ok(self.position(container, item)?.is_some()),
        }
    }

    /// The index of the first item that equals `wanted`.
    pub fn position(&self, iterable: &Value, wanted: &Value) -> Result<Option<usize>> {
        let (mut cursor, mut index) = (self.iterate(iterable)?, 0);
        while let Some(item) = self.next(&mut cursor)? {
            if self.equal(&item, wanted)? {
                return Ok(Some(index));
            }
            index += 1;
        }
        Ok(None)
    }
}
