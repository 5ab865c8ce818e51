//! Operators, and the brackets round their operands.

use super::{Phrase, Printer};
use crate::resolve::python_lists;
use crate::syntax::{Binary, Comparison, Connective, Expr, Kind, Unary};

/// Beside one of these, `%` would be JavaScript's remainder.
const JAVASCRIPT_NAMES: [&str; 3] = ["Math.", "console.log", "BigInt"];

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Level {
    Conversion,
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitAnd,
    Shift,
    Sum,
    Product,
    Unary,
    Measure,
    Power,
    Atom,
}

pub(super) fn sign(operator: Binary) -> &'static str {
    match operator {
        Binary::BitOr => "|",
        Binary::BitAnd => "&",
        Binary::ShiftLeft => "<<",
        Binary::ShiftRight => ">>",
        Binary::Add => "+",
        Binary::Subtract => "-",
        Binary::Multiply => "*",
        Binary::MatrixMultiply => "@",
        Binary::Divide => "/",
        Binary::FloorDivide => "//",
        Binary::Modulo => "%",
        Binary::Power => "^",
        Binary::BitXor => "xor",
        Binary::Remainder => "fmod",
        Binary::BigIntDivide => "trunc",
    }
}

/// The level of an operator, and the next tighter one.
fn levels(operator: Binary) -> (Level, Level) {
    match operator {
        Binary::BitOr => (Level::BitOr, Level::BitAnd),
        Binary::BitAnd => (Level::BitAnd, Level::Shift),
        Binary::ShiftLeft | Binary::ShiftRight => (Level::Shift, Level::Sum),
        Binary::Add | Binary::Subtract => (Level::Sum, Level::Product),
        _ => (Level::Product, Level::Unary),
    }
}

fn appended(mut text: String, parts: [&str; 4]) -> String {
    text.reserve(parts.iter().map(|part| part.len()).sum());
    text.extend(parts);
    text
}

/// Whether the expression is evidently no BigInt, so that dividing it keeps the fraction.
fn is_double(expr: &Expr) -> bool {
    expr.parts().into_iter().any(|part| match &part.kind {
        Kind::Number(number) => !number.is_int(),
        Kind::Call(call) => call.name == "Number",
        _ => false,
    })
}

impl Printer<'_, '_> {
    /// An operand that precedence allows to be as loose as `least`.
    pub(super) fn operand(&mut self, expr: &Expr, least: Level) -> String {
        let least = if self.is_explicit() { Level::Power } else { least };
        self.phrase(expr).at_least(least)
    }

    pub(super) fn unary(&mut self, operator: Unary, operand: &Expr) -> Phrase {
        let (prefix, level) = match operator {
            Unary::Percent => {
                return Phrase {
                    text: format!("{}/100", self.phrase(operand).at_least(Level::Atom)),
                    level: Level::Product,
                };
            }
            Unary::Not => ("not ", Level::Not),
            Unary::Negate => ("-", Level::Unary),
            Unary::BitNot => ("~", Level::Unary),
        };
        let least = if self.is_explicit() { Level::Atom } else { level };
        Phrase { text: format!("{prefix}{}", self.phrase(operand).at_least(least)), level }
    }

    pub(super) fn chain(&mut self, first: &Expr, rest: &[(Binary, Expr)]) -> Phrase {
        if let Some(parts) = python_lists::joined(first, rest).filter(|_| self.is_explicit()) {
            return Phrase::atom(self.joined(&parts));
        }
        let (mut left, mut previous) = (self.phrase(first), None);
        for ((operator, operand), percent) in rest.iter().zip(self.resolver.percents(first, rest)) {
            let (level, tighter) = levels(*operator);
            let is_share = percent.is_some_and(|percent| percent.is_share) && left.text != "1";
            // A run needs no brackets inside it unless a division or a shift makes the order matter.
            let continues = left.level == level
                && matches!(
                    previous,
                    Some(Binary::Add | Binary::Subtract | Binary::Multiply | Binary::BitOr | Binary::BitAnd)
                );
            let is_signed_atom = left.level == Level::Unary && level == Level::Sum;
            let least =
                if self.is_explicit() && (is_share || !(continues || is_signed_atom)) { Level::Power } else { level };
            let (right, sign) = (self.operand(operand, tighter), sign(*operator));
            left = match operator {
                Binary::BitXor | Binary::Remainder => Phrase::atom(format!("{sign}({}, {right})", left.text)),
                Binary::Modulo if JAVASCRIPT_NAMES.iter().any(|name| self.source.contains(name)) => {
                    Phrase::atom(format!("mod({}, {right})", left.text))
                }
                Binary::BigIntDivide if is_double(first) || is_double(operand) => {
                    Phrase { text: format!("{} / {right}", left.at_least(least)), level }
                }
                Binary::BigIntDivide => Phrase::atom(format!("{sign}({} / {right})", left.at_least(least))),
                _ if is_share => {
                    Phrase { text: format!("{} * (1 {sign} {right})", left.at_least(least)), level: Level::Product }
                }
                _ => Phrase { text: appended(left.at_least(least), [" ", sign, " ", &right]), level },
            };
            previous = Some(*operator);
        }
        left
    }

    pub(super) fn power(&mut self, base: &Expr, exponent: &Expr) -> Phrase {
        let least = if self.is_explicit() { Level::Atom } else { Level::Unary };
        let (base, exponent) = (self.phrase(base).at_least(Level::Atom), self.phrase(exponent).at_least(least));
        Phrase { text: format!("{base}^{exponent}"), level: Level::Power }
    }

    pub(super) fn logic(&mut self, connective: Connective, operands: &[Expr]) -> Phrase {
        let (word, level, least) = match connective {
            Connective::Or => (" or ", Level::Or, Level::And),
            Connective::And => (" and ", Level::And, Level::Not),
        };
        let operands: Vec<String> = operands.iter().map(|operand| self.operand(operand, least)).collect();
        Phrase { text: operands.join(word), level }
    }

    pub(super) fn comparisons(&mut self, first: &Expr, rest: &[(Comparison, Expr)]) -> Phrase {
        let mut text = self.operand(first, Level::BitOr);
        for (comparison, operand) in rest {
            text += match comparison {
                Comparison::Equal => " == ",
                Comparison::NotEqual => " != ",
                Comparison::Less => " < ",
                Comparison::LessOrEqual => " <= ",
                Comparison::Greater => " > ",
                Comparison::GreaterOrEqual => " >= ",
            };
            text += &self.operand(operand, Level::BitOr);
        }
        Phrase { text, level: Level::Comparison }
    }

    pub(super) fn conditional(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Phrase {
        let (then, condition) = (self.operand(then, Level::Or), self.operand(condition, Level::Or));
        let text = format!("{then} if {condition} else {}", self.operand(otherwise, Level::Conditional));
        Phrase { text, level: Level::Conditional }
    }
}
