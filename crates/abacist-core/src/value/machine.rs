//! Short cuts for machine integers and other plain values, which the interpreter tries before any other way.

use std::cmp::Ordering;

use abacist_math::number::Number::Small;

use super::{Binary, Value};

/// Cloning and dropping a value are calls that branch on its kind. These spare them for those that own nothing.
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

    /// The order of two machine integers, two strings, or two tuples that first differ in such items.
    #[inline]
    pub fn plain_order(&self, other: &Self) -> Option<Ordering> {
        let scalars = |left: &Self, right: &Self| match (left, right) {
            (Self::Number(Small(a)), Self::Number(Small(b))) => Some(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => Some(a.order(b)),
            _ => None,
        };
        let (Self::Tuple(a), Self::Tuple(b)) = (self, other) else { return scalars(self, other) };
        let mut orders = a.items.iter().zip(b.items.iter()).map(|(a, b)| scalars(a, b));
        orders.find(|order| *order != Some(Ordering::Equal)).unwrap_or_else(|| Some(a.items.len().cmp(&b.items.len())))
    }
}

/// The result, where it is an `int` that fits. Anything else, errors included, is left to the general operators.
#[inline(always)]
pub fn binary(operator: Binary, a: i64, b: i64) -> Option<i64> {
    match operator {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => a.checked_mul(b),
        Binary::FloorDivide if b > 0 => Some(a.div_euclid(b)),
        Binary::Modulo if b > 0 => Some(a.rem_euclid(b)),
        Binary::Power => power(a, b),
        Binary::BitAnd => Some(a & b),
        Binary::BitOr => Some(a | b),
        Binary::BitXor => Some(a ^ b),
        Binary::ShiftRight if b >= 0 => Some(a >> b.min(63)),
        Binary::ShiftLeft if (0..63).contains(&b) => a.checked_mul(1 << b),
        _ => None,
    }
}

#[inline]
pub fn power(base: i64, exponent: i64) -> Option<i64> {
    base.checked_pow(u32::try_from(exponent).ok()?)
}

#[cfg(test)]
mod tests {
    use abacist_math::context::{Budget, Context, Limits};
    use abacist_math::number::Number;

    use super::*;
    use crate::value::Operators;

    #[test]
    fn the_machine_path_agrees_with_that_of_big_integers() {
        use Binary::*;
        let context = Context::new(Budget::new(Limits::default(), None), 0);
        let edges = [i64::MIN, i64::MIN + 1, -(1 << 32), -7, -1, 0, 1, 2, 3, 62, 63, 64, 1 << 31, i64::MAX];
        let mut compared = 0;
        for (a, b) in edges.iter().flat_map(|a| edges.map(|b| (*a, b))) {
            let (x, y) = (Number::from(a), Number::from(b));
            for operator in [Add, Subtract, Multiply, FloorDivide, Modulo, BitAnd, BitOr, BitXor, ShiftRight, ShiftLeft]
            {
                if let Some(quick) = binary(operator, a, b) {
                    // As floats, the operands take the general way.
                    let slow =
                        Operators::new(&context).on_numbers(operator, &x.clone().into_float(), &y.clone().into_float());
                    assert_eq!(slow.unwrap().to_i64(), Some(quick), "{a} {operator:?} {b}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 1_000);
    }
}
