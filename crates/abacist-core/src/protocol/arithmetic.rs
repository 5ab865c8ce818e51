//! Operators.

use abacist_math::context::NonFinite::Infinity;
use abacist_math::context::{Error, Fault, Result};
use abacist_math::number::{Complex, Number};

use crate::value::object::{Runtime, Sign};
use crate::value::{Binary, Value, Wide, machine};

fn symbol(operator: Binary) -> &'static str {
    match operator {
        Binary::BitOr => "|",
        Binary::BitXor => "^",
        Binary::BitAnd => "&",
        Binary::ShiftLeft => "<<",
        Binary::ShiftRight => ">>",
        Binary::Add => "+",
        Binary::Subtract => "-",
        Binary::Multiply => "*",
        Binary::MatrixMultiply => "@",
        Binary::Divide | Binary::BigIntDivide => "/",
        Binary::FloorDivide => "//",
        Binary::Modulo | Binary::Remainder => "%",
        Binary::Power => "** or pow()",
    }
}

fn in_two_words(operator: Binary, left: &Value, right: &Value) -> Option<Value> {
    Wide::of(left)?.binary(operator, Wide::of(right)?)?.value()
}

impl Runtime<'_> {
    #[inline]
    pub fn binary(&self, operator: Binary, left: &Value, right: &Value) -> Result<Value> {
        let (Value::Number(a), Value::Number(b)) = (left, right) else { return self.by_class(operator, left, right) };
        if let (Number::Small(a), Number::Small(b)) = (a, b)
            && let Some(result) = machine::binary(operator, *a, *b)
        {
            return Ok(Value::int(result));
        }
        match operator {
            Binary::Add => a.add(b, self.budget).map(Value::Number),
            Binary::Subtract => a.sub(b, self.budget).map(Value::Number),
            Binary::Multiply => a.mul(b, self.budget).map(Value::Number),
            Binary::Divide => a.div(b, self.budget).map(Value::Number),
            _ if let Some(result) = in_two_words(operator, left, right) => Ok(result),
            Binary::Power => self.power(a, b),
            Binary::FloorDivide | Binary::Modulo => self.operators.binary(operator, left, right),
            _ if a.is_int() && b.is_int() && operator != Binary::MatrixMultiply => {
                self.operators.binary(operator, left, right)
            }
            _ => Err(self.unsupported(operator, left, right)),
        }
    }

    /// As in CPython, a negative number to a fractional power is complex.
    fn power(&self, base: &Number, exponent: &Number) -> Result<Value> {
        match base.pow(exponent, self.budget) {
            Ok(power) if base.is_int() && exponent.is_int() && exponent.is_negative("the exponent", self.budget)? => {
                Ok(power.into_float().into())
            }
            Ok(power) => Ok(power.into()),
            Err(error) if error.is_undefined() && base.is(0) => {
                Err(super::raise("ZeroDivisionError", "0.0 cannot be raised to a negative power"))
            }
            Err(error) if error.is_undefined() => {
                Complex::from(base.clone()).pow(&exponent.clone().into(), self.budget).map(Value::from)
            }
            Err(error) if error.fault() == Fault::Overflow => Err(base.with_digit_count(exponent, error, self.budget)),
            Err(error) => Err(error),
        }
    }

    /// At least one operand is no finite real number.
    fn by_class(&self, operator: Binary, left: &Value, right: &Value) -> Result<Value> {
        let is_distance = |value: &Value| matches!(value, Value::NonFinite(Infinity) | Value::Number(Number::Small(_)));
        if operator == Binary::Add && is_distance(left) && is_distance(right) {
            return Ok(Value::NonFinite(Infinity));
        }
        if self.is_traced(left) || self.is_traced(right) {
            self.count_traced_operation()?;
        }
        for operand in [left, right] {
            if let Some(binary) = self.class_of(operand).slot(|class| class.binary)
                && let Some(result) = binary(self, operator, left, right)?
            {
                return Ok(result);
            }
        }
        Err(self.unsupported(operator, left, right))
    }

    #[cold]
    fn unsupported(&self, operator: Binary, left: &Value, right: &Value) -> Error {
        let (classes, symbol) = ([left, right].map(|operand| self.class_of(operand)), symbol(operator));
        let cause =
            format!("unsupported operand type(s) for {symbol}: '{}' and '{}'", classes[0].name, classes[1].name);
        let is_certain = classes.iter().all(|class| class.is_complete);
        let error = Error::of(if is_certain { Fault::Type } else { Fault::Lacking("TypeError") }, cause);
        if operator == Binary::BitXor { error.hint("^ is xor in Python; for a power write **") } else { error }
    }

    /// As `left += right`, which changes a list or an array where it is.
    #[inline]
    pub fn in_place(&self, operator: Binary, left: &Value, right: &Value) -> Result<Value> {
        if !matches!(left, Value::Number(_))
            && let Some(in_place) = self.class_of(left).slot(|class| class.in_place)
            && let Some(result) = in_place(self, operator, left, right)?
        {
            return Ok(result);
        }
        self.binary(operator, left, right)
    }

    pub fn unary(&self, sign: Sign, operand: &Value) -> Result<Value> {
        match (sign, operand) {
            (Sign::Minus, Value::Number(number)) => number.neg(self.budget).map(Value::Number),
            (Sign::Abs, Value::Number(number)) => number.abs(self.budget).map(Value::Number),
            _ => match self.class_of(operand).slot(|class| class.unary) {
                Some(unary) => unary(self, sign, operand),
                None => Err(self.bad_operand(sign, operand)),
            },
        }
    }

    pub fn bad_operand(&self, sign: Sign, operand: &Value) -> Error {
        let operator = match sign {
            Sign::Minus => "unary -",
            Sign::Plus => "unary +",
            Sign::Invert => "unary ~",
            Sign::Abs => "abs()",
        };
        Error::of_type(format!("bad operand type for {operator}: '{}'", self.type_name(operand)))
    }
}
