//! The operators on machine integers, which the interpreter tries before any other way.

use super::Binary;

/// The result, where it is an `int` that fits. Anything else, errors included, is left to the general operators.
#[inline(always)]
pub fn binary(operator: Binary, a: i64, b: i64) -> Option<i64> {
    match operator {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => a.checked_mul(b),
        Binary::FloorDivide if b > 0 => Some(a / b - i64::from(a % b < 0)),
        Binary::Modulo if b > 0 => Some(if a % b < 0 { a % b + b } else { a % b }),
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
