//! What a hashable value is filed under.

use std::rc::Rc;

use abacist_math::number::Number::Small;
use abacist_math::number::big::*;

use crate::value::{Text, Value};

/// The bits that the items of a packed tuple share.
const PACKED_BITS: usize = 112;

/// Two values are equal exactly where their keys are.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Int(i64),
    Text(Rc<Text>),
    /// A tuple of integers that fit side by side, such as a cell of a grid: its length, and then their bits.
    Packed(u8, u16, u32, u64),
    /// Any rational that is no machine integer.
    Rational(Rc<Rational>),
    /// Its place among the irrational numbers that this run has used as keys.
    Irrational(usize),
    /// A value that equals only itself, by its address.
    Identity(usize),
    Expr(super::Expr),
    /// A value of another type, by the name of that and the keys of its parts.
    Parts(Rc<(&'static str, Vec<Key>)>),
}

const _: () = assert!(size_of::<Option<Key>>() <= 16);

impl Key {
    pub fn parts(name: &'static str, parts: Vec<Self>) -> Self {
        Self::Parts(Rc::new((name, parts)))
    }

    pub fn tuple(items: Vec<Self>) -> Self {
        let integer = |key: &Self| if let Self::Int(value) = key { Some(*value) } else { None };
        Self::packed(items.iter().map(integer)).unwrap_or_else(|| Self::parts("tuple", items))
    }

    /// The key of a tuple, if all its items are machine integers and they fit.
    #[inline(always)]
    pub fn packed(items: impl ExactSizeIterator<Item = Option<i64>>) -> Option<Self> {
        let length = u8::try_from(items.len()).ok().filter(|length| usize::from(*length) <= PACKED_BITS / 2)?;
        let (width, mut bits) = (PACKED_BITS as u8 / length.max(2), 0u128);
        for item in items {
            // The offset makes every item that fits positive.
            let offset = item?.wrapping_add(1 << (width - 1)).cast_unsigned();
            if offset >> width != 0 {
                return None;
            }
            bits = bits << width | u128::from(offset);
        }
        Some(Self::Packed(length, (bits >> 96) as u16, (bits >> 64) as u32, bits as u64))
    }

    /// The key of the commonest values, which need no class.
    #[inline(always)]
    pub fn of_plain(value: &Value) -> Option<Self> {
        match value {
            Value::Number(Small(value)) => Some(Self::Int(*value)),
            Value::Text(text) => Some(Self::Text(text.clone())),
            Value::Tuple(tuple) => Self::packed(tuple.items.iter().map(Value::small)),
            _ => None,
        }
    }

    /// As `==`, with no call for an integer.
    #[inline(always)]
    pub(super) fn is(&self, other: &Self) -> bool {
        if let (Self::Int(a), Self::Int(b)) = (self, other) { a == b } else { self == other }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn different_tuples_have_different_keys() {
        let edges = |bits: u32| [-(1i64 << bits) - 1, -(1 << bits), (1 << bits) - 1, 1 << bits];
        let mut values: Vec<i64> = [0, 1, 27, 36, 55, 62].into_iter().flat_map(edges).collect();
        values.extend([i64::MIN, i64::MAX]);
        let mut tuples = HashSet::from([Vec::new()]);
        for length in [1, 2, 3, 4, 56, 57] {
            for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (*a, *b))) {
                tuples.extend((0..length).map(|place| (0..length).map(|at| if at == place { a } else { b }).collect()));
            }
        }
        let keys: HashSet<Key> =
            tuples.iter().map(|items| Key::tuple(items.iter().map(|item| Key::Int(*item)).collect())).collect();
        assert_eq!(keys.len(), tuples.len());
        assert!(keys.iter().filter(|key| matches!(key, Key::Packed(..))).count() > 1_000);
    }
}
