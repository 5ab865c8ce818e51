//! Indexing and slicing.

use abacist_math::context::{Error, Result};
use abacist_math::number::Number;

use super::{raise, value_error};
use crate::value::Value;
use crate::value::object::{Key, Runtime};

const GENERIC: [&str; 9] =
    ["list", "tuple", "dict", "set", "frozenset", "deque", "defaultdict", "Counter", "OrderedDict"];

/// The places that a slice picks from a sequence of known length.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub start: i64,
    pub step: i64,
    pub count: usize,
}

impl Stride {
    pub fn places(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.count).map(move |index| (self.start + self.step * index as i64) as usize)
    }

    /// As `pick` for the items that it was made for, with no call to clone a plain one.
    pub fn values(self, items: &[Value]) -> Vec<Value> {
        self.places().map(|place| items.get(place).map_or(Value::None, Value::copied)).collect()
    }

    pub fn pick<T: Clone>(self, items: &[T]) -> Vec<T> {
        self.places().filter_map(|place| items.get(place).cloned()).collect()
    }
}

impl Runtime<'_> {
    #[inline]
    pub fn get_item(&self, container: &Value, index: &Value) -> Result<Value> {
        let item = match (container, index.small()) {
            (Value::List(list), Some(index)) => list.get(index as usize),
            (Value::Tuple(tuple), Some(index)) => tuple.items.get(index as usize).map(Value::copied),
            (Value::Dict(dict), _) => Key::of_plain(index).and_then(|key| dict.get(&key)),
            _ => None,
        };
        if let Some(item) = item {
            return Ok(item);
        }
        match self.class_of(container).slot(|class| class.get_item) {
            Some(get_item) => get_item(self, container, index),
            // A type hint such as `list[int]`.
            None if matches!(container, Value::Class(class) if GENERIC.contains(&class.name)) => Ok(container.clone()),
            None => Err(self.cannot(container, "is not subscriptable")),
        }
    }

    #[inline]
    pub fn set_item(&self, container: &Value, index: &Value, value: Value) -> Result<()> {
        if let (Value::List(list), Value::Number(Number::Small(index))) = (container, index)
            && let Some(item) = list.items.borrow_mut().get_mut(*index as usize)
        {
            *item = value;
            return Ok(());
        }
        if let Value::Dict(dict) = container {
            return self.key(index).map(|key| dict.insert(key, index, value));
        }
        match self.class_of(container).slot(|class| class.set_item) {
            Some(set_item) => set_item(self, container, index, value),
            None => Err(self.cannot(container, "does not support item assignment")),
        }
    }

    pub fn delete_item(&self, container: &Value, index: &Value) -> Result<()> {
        match self.class_of(container).slot(|class| class.delete_item) {
            Some(delete_item) => delete_item(self, container, index),
            None => Err(self.cannot(container, "does not support item deletion")),
        }
    }

    #[cold]
    pub(super) fn cannot(&self, value: &Value, what: &str) -> Error {
        Error::of_type(format!("'{}' object {what}", self.type_name(value)))
    }

    /// The place of an index, which may count from the end, in a sequence that messages call `name`.
    pub fn place(&self, index: &Value, length: usize, name: &str) -> Result<usize> {
        let index = self.index(index)?;
        let place = if index < 0 { length.checked_sub(index.unsigned_abs() as usize) } else { Some(index as usize) };
        place.filter(|place| *place < length).ok_or_else(|| raise("IndexError", format!("{name} index out of range")))
    }

    /// What the start, stop and step of a slice pick from `length` items.
    pub fn stride(&self, [start, stop, step]: &[Value; 3], length: usize) -> Result<Stride> {
        let given = |bound: &Value| (!matches!(bound, Value::None)).then(|| self.index(bound)).transpose();
        let (step, length) = (given(step)?.unwrap_or(1), i64::try_from(length).unwrap_or(i64::MAX));
        if step == 0 {
            return Err(value_error("slice step cannot be zero"));
        }
        let (first, last) = if step > 0 { (0, length) } else { (length - 1, -1) };
        let clamp = |bound: i64| if bound < 0 { bound + length } else { bound }.clamp(first.min(last), first.max(last));
        let (start, stop) = (given(start)?.map_or(first, clamp), given(stop)?.map_or(last, clamp));
        let distance = if (stop > start) == (step > 0) { stop.abs_diff(start) } else { 0 };
        Ok(Stride { start, step, count: distance.div_ceil(step.unsigned_abs()) as usize })
    }
}
