//! Sorting, in which values that cannot be told apart keep their first order.

use std::cmp::Ordering;

use abacist_math::context::{Fault, Result};
use abacist_math::formula::Comparison;

use crate::value::Value;
use crate::value::object::Runtime;

/// The library's sort cannot be stopped, so it is given no more than this many keys, and no long string.
const MAX_PLAIN_SORT: usize = 1 << 19;
const MAX_PLAIN_TEXT: usize = 256;

/// Whether every two of them have a plain order: they are strings, or tuples with such items of the same types.
fn are_plainly_ordered(keys: &[Value]) -> bool {
    let is_scalar_like = |a: &Value, b: &Value| match (a, b) {
        (Value::Text(_), Value::Text(text)) => text.len() <= MAX_PLAIN_TEXT,
        _ => a.small().and(b.small()).is_some(),
    };
    let is_like_first = |key: &Value| match (&keys[0], key) {
        (Value::Tuple(a), Value::Tuple(b)) => {
            key.plain_order(key).is_some()
                && a.items.len() == b.items.len()
                && a.items.iter().zip(b.items.iter()).all(|(a, b)| is_scalar_like(a, b))
        }
        (first, _) => is_scalar_like(first, key),
    };
    keys.len() <= MAX_PLAIN_SORT && keys.iter().all(is_like_first)
}

impl Runtime<'_> {
    /// `left < right`, where a tie that cannot be proved is taken as one.
    #[inline]
    pub fn precedes(&self, left: &Value, right: &Value) -> Result<bool> {
        self.holds(Comparison::Less, left, right).or_else(|error| match error.fault() {
            Fault::Undecided => {
                self.note("values that cannot be told apart were kept in their first order");
                Ok(false)
            }
            _ => Err(error),
        })
    }

    /// The places of the keys in their stable order.
    pub fn sorted_places(&self, keys: &[Value], is_reversed: bool) -> Result<Vec<usize>> {
        self.allow_len(keys.len())?;
        let mut places: Vec<usize> = (0..keys.len()).collect();
        // Sorting the reversed list and reversing the result keeps ties in their first order.
        if is_reversed {
            places.reverse();
        }
        if let Some(mut ranked) =
            places.iter().map(|place| Some((keys[*place].small()?, *place))).collect::<Option<Vec<_>>>()
        {
            ranked.sort_by_key(|(rank, _)| *rank);
            places.iter_mut().zip(ranked).for_each(|(place, (_, sorted))| *place = sorted);
        } else if are_plainly_ordered(keys) {
            places.sort_by(|a, b| keys[*a].plain_order(&keys[*b]).unwrap_or(Ordering::Equal));
        } else {
            self.merge_sort(&mut places, keys, &mut Vec::new())?;
        }
        if is_reversed {
            places.reverse();
        }
        Ok(places)
    }

    /// As Python's `sorted`.
    pub fn sorted(&self, mut items: Vec<Value>, key: Option<&Value>, is_reversed: bool) -> Result<Vec<Value>> {
        if key.is_none() && items.len() <= MAX_PLAIN_SORT && items.iter().all(|item| item.small().is_some()) {
            // Equal integers cannot be told apart. The complement reverses their order, and never overflows.
            items.sort_unstable_by_key(|item| item.small().unwrap_or_default() ^ -i64::from(is_reversed));
            return self.allow_len(items.len()).map(|()| items);
        }
        if key.is_none() && are_plainly_ordered(&items) {
            let order = |a: &Value, b: &Value| a.plain_order(b).unwrap_or(Ordering::Equal);
            items.sort_by(|a, b| if is_reversed { order(b, a) } else { order(a, b) });
            return self.allow_len(items.len()).map(|()| items);
        }
        let keys = key.map(|key| items.iter().map(|item| self.apply(key, item)).collect::<Result<Vec<_>>>());
        let places = self.sorted_places(keys.transpose()?.as_ref().unwrap_or(&items), is_reversed)?;
        Ok(places.into_iter().map(|place| std::mem::replace(&mut items[place], Value::None)).collect())
    }

    /// The library's sort cannot stop at a comparison that fails, and panics on one that is no order.
    fn merge_sort(&self, places: &mut [usize], keys: &[Value], spare: &mut Vec<usize>) -> Result<()> {
        let middle = places.len() / 2;
        if middle == 0 {
            return Ok(());
        }
        self.merge_sort(&mut places[..middle], keys, spare)?;
        self.merge_sort(&mut places[middle..], keys, spare)?;
        spare.clear();
        spare.extend(&places[..middle]);
        let (mut left, mut right) = (0, middle);
        while left < middle {
            self.budget.tick()?;
            let target = left + right - middle;
            if right < places.len() && self.precedes(&keys[places[right]], &keys[spare[left]])? {
                places[target] = places[right];
                right += 1;
            } else {
                places[target] = spare[left];
                left += 1;
            }
        }
        Ok(())
    }
}
