//! Short cuts for the commonest values. The general way, even to clone or drop one, is a call that branches on its kind.

use std::cmp::Ordering;

use abacist_math::number::Number::Small;

use super::Value;

/// A longer tuple is compared item by item, so that the time limit is checked on the way.
const MAX_PLAIN_TUPLE: usize = 16;

impl Value {
    #[inline(always)]
    pub fn small(&self) -> Option<i64> {
        if let Self::Number(Small(value)) = self { Some(*value) } else { None }
    }

    #[inline(always)]
    pub fn small_or_bool(&self) -> Option<i64> {
        if let Self::Bool(holds) = self { Some((*holds).into()) } else { self.small() }
    }

    #[inline(always)]
    pub fn copied(&self) -> Self {
        match self {
            Self::Number(Small(value)) => Self::int(*value),
            Self::Bool(holds) => Self::Bool(*holds),
            _ => self.clone(),
        }
    }

    /// The same value. To copy at once two words that were just written one by one stalls the processor.
    #[inline(always)]
    pub fn moved(self) -> Self {
        if let Self::Number(Small(value)) = self {
            std::mem::forget(self);
            return Self::int(value);
        }
        self
    }

    #[inline(always)]
    pub fn owns_nothing(&self) -> bool {
        matches!(self, Self::Number(Small(_)) | Self::Bool(_) | Self::None | Self::NonFinite(_))
    }

    #[inline(always)]
    pub fn discard(self) {
        if self.owns_nothing() {
            std::mem::forget(self);
        }
    }

    #[inline(always)]
    pub fn store_in(self, variable: &mut Option<Self>) {
        if variable.as_ref().is_none_or(Self::owns_nothing) {
            std::mem::forget(variable.replace(self));
        } else {
            *variable = Some(self);
        }
    }

    #[inline(always)]
    pub fn store_integer(variable: &mut Option<Self>, value: i64) {
        match variable {
            Some(Self::Number(Small(old))) => *old = value,
            None => *variable = Some(Self::int(value)),
            Some(old) => old.replace_with_integer(value),
        }
    }

    #[inline(never)]
    fn replace_with_integer(&mut self, value: i64) {
        *self = Self::int(value);
    }

    #[inline(always)]
    pub fn clear(variable: &mut Option<Self>) {
        if variable.as_ref().is_none_or(Self::owns_nothing) {
            std::mem::forget(variable.take());
        } else {
            *variable = None;
        }
    }

    /// The length of a built-in container or a string.
    #[inline]
    pub fn plain_len(&self) -> Option<usize> {
        match self {
            Self::List(list) => Some(list.len()),
            Self::Tuple(tuple) => Some(tuple.items.len()),
            Self::Text(text) => Some(text.char_count()),
            Self::Dict(dict) => Some(dict.len()),
            Self::Set(set) => Some(set.len()),
            _ => None,
        }
    }

    /// Whether a built-in container or a string has anything in it.
    #[inline]
    pub fn plain_truth(&self) -> Option<bool> {
        if let Self::Text(text) = self { Some(!text.is_empty()) } else { Some(self.plain_len()? > 0) }
    }

    /// The order of two machine integers, two strings, or two short tuples that first differ in such items.
    #[inline]
    pub fn plain_order(&self, other: &Self) -> Option<Ordering> {
        let scalars = |left: &Self, right: &Self| match (left, right) {
            (Self::Number(Small(a)), Self::Number(Small(b))) => Some(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => Some(a.order(b)),
            _ => None,
        };
        let (Self::Tuple(a), Self::Tuple(b)) = (self, other) else { return scalars(self, other) };
        if a.items.len() > MAX_PLAIN_TUPLE {
            return None;
        }
        let mut orders = a.items.iter().zip(b.items.iter()).map(|(a, b)| scalars(a, b));
        orders.find(|order| *order != Some(Ordering::Equal)).unwrap_or_else(|| Some(a.items.len().cmp(&b.items.len())))
    }
}
