//! The operators on values.

use std::borrow::Cow;

use abacist_math::context::{Budget, Context, Error, Result};
use abacist_math::formula::Guarded;
use abacist_math::number::big::*;
use abacist_math::number::{Number, Rounding};

use super::promotion::Level;
use super::{Flavour, Value, broadcast, matrices, non_finite};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Negate,
    Not,
    BitNot,
    Percent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    MatrixMultiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    /// JavaScript's `%`, which takes the sign of the dividend.
    Remainder,
    /// JavaScript's `/` on BigInts, which drops the fraction.
    BigIntDivide,
}

impl Binary {
    /// How a remainder's quotient is rounded.
    pub fn rounding(self) -> Rounding {
        if self == Self::Remainder { Rounding::TowardZero } else { Rounding::Floor }
    }
}

/// The operators, with the context that they work in.
#[derive(Clone, Copy)]
pub struct Operators<'a> {
    pub context: &'a Context,
    pub budget: &'a Budget,
}

impl<'a> Operators<'a> {
    #[inline]
    pub fn new(context: &'a Context) -> Self {
        Self { context, budget: &context.budget }
    }

    pub fn truth(self, value: &Value) -> Result<bool> {
        match value {
            Value::Bool(holds) => Ok(*holds),
            Value::Number(number) => Ok(!number.is_zero("the condition", self.budget)?),
            Value::Complex(complex) => Ok(!complex.is_zero("the condition", self.budget)?),
            _ => Ok(!value.number(self.budget)?.is_zero("the condition", self.budget)?),
        }
    }

    /// Whether any of the values is true, or with `decisive` false, whether all are.
    pub fn search(self, values: &[Value], decisive: bool) -> Result<Value> {
        let (found, mut answer) = (Value::Bool(decisive), Value::Bool(!decisive));
        for value in values {
            if value.is_open() {
                let (then, otherwise) = if decisive { (found.clone(), answer) } else { (answer, found.clone()) };
                answer = self.choose(value, Ok(then), Ok(otherwise))?;
            } else if self.truth(value)? == decisive {
                return Ok(found);
            }
        }
        Ok(answer)
    }

    pub fn unary(self, operator: Unary, operand: &Value) -> Result<Value> {
        match operator {
            Unary::Negate => self.negate(operand),
            Unary::Not if operand.is_open() => {
                self.operate(&[operand], |x, algebra| Guarded::combine(x, |x, _| algebra.not(&x[0])))
            }
            Unary::Not => Ok(Value::from_truth(!self.truth(operand)?)),
            Unary::Percent => self.binary(Binary::Divide, operand, &Value::int(100)),
            Unary::BitNot if operand.is(Flavour::Array) && is_all_bits(operand) => {
                let error =
                    Error::new("~ on an array of ones and zeros may negate a mask, or invert the bits of numbers");
                Err(error.hint("write mask == 0, or -1 - a for the bits"))
            }
            Unary::BitNot => {
                if matches!(operand, Value::Bool(_)) {
                    self.context.note("~ inverts the bits of 1 or 0, as in Python; to negate, write not");
                }
                operand.map(self.budget, &|item| Ok(Number::from(!&*bits_of(&item.number(self.budget)?)?).into()))
            }
        }
    }

    pub fn negate(self, operand: &Value) -> Result<Value> {
        match operand {
            Value::Vector(_) => operand.map(self.budget, &|item| self.negate(item)),
            Value::NonFinite(_) | Value::Complex(_) | Value::Phasor(_) => {
                self.binary(Binary::Multiply, &Value::int(-1), operand)
            }
            Value::Formula(_) => {
                self.operate(&[operand], |x, algebra| Guarded::combine(x, |x, _| algebra.negate(&x[0])))
            }
            Value::Quantity(quantity) => Ok(quantity.negated(self.budget)?.into()),
            _ => Ok(operand.number(self.budget)?.neg(self.budget)?.into()),
        }
    }

    pub fn binary(self, operator: Binary, left: &Value, right: &Value) -> Result<Value> {
        if let (Value::Number(a), Value::Number(b)) = (left, right) {
            return self.or_non_finite(self.on_numbers(operator, a, b).map(Value::Number));
        }
        let result = match Level::of_both(left, right) {
            _ if operator == Binary::Power => return self.power(left, right),
            Level::Number => {
                self.on_numbers(operator, &left.number(self.budget)?, &right.number(self.budget)?).map(Value::Number)
            }
            Level::Constant | Level::Formula => return self.on_formulas(operator, left, right),
            Level::Complex => self.on_complex(operator, left, right),
            Level::Quantity => self.on_quantities(operator, left, right),
            Level::Phasor => self.on_phasors(operator, left, right),
            Level::Moment => return self.on_moments(operator, left, right),
            Level::NonFinite => non_finite::binary(operator, left, right, self.budget),
            Level::Vector => return self.on_vectors(operator, left, right),
        };
        self.or_non_finite(result)
    }

    fn on_vectors(self, operator: Binary, left: &Value, right: &Value) -> Result<Value> {
        if let Some(flavour) = Value::library_matrix([left, right]) {
            let result = self.on_vectors(operator, &left.to_plain(self.budget)?, &right.to_plain(self.budget)?)?;
            return result.into_library_matrix(flavour, self.budget);
        }
        let is_array = left.is(Flavour::Array) || right.is(Flavour::Array);
        let are_lists = left.depth() > 0 && right.depth() > 0;
        if operator == Binary::MatrixMultiply || (operator == Binary::Multiply && are_lists && !is_array) {
            if operator == Binary::Multiply && left.depth() == 1 && right.depth() == 1 {
                self.context.note(
                    "* between two lists is their dot product; element by element, write [a*b for a, b in zip(u, v)]",
                );
            }
            return matrices::product(left, right, self);
        }
        if operator == Binary::Divide && are_lists && right.depth() > 1 && !is_array {
            let error = Error::new("/ between matrices may be element by element, or a product with the inverse");
            return Err(error.hint("write np.array(A) / B or A * inv(B)"));
        }
        if operator == Binary::Divide && right.depth() > 1 && !is_array {
            self.context.note("/ divides by each element of a matrix; for the inverse, write inv(A)");
        }
        broadcast(&[left.clone(), right.clone()], self.budget, &|pair| self.binary(operator, &pair[0], &pair[1]))
    }

    pub(super) fn on_numbers(self, operator: Binary, a: &Number, b: &Number) -> Result<Number> {
        let budget = self.budget;
        match operator {
            Binary::Add => a.add(b, budget),
            Binary::Subtract => a.sub(b, budget),
            Binary::Multiply => a.mul(b, budget),
            Binary::Divide => a.div(b, budget),
            Binary::FloorDivide => a.div_round(b, Rounding::Floor, budget),
            Binary::Modulo => a.remainder(b, Rounding::Floor, budget),
            Binary::Power => a.pow(b, budget),
            Binary::Remainder => {
                let remainder = a.remainder(b, Rounding::TowardZero, budget)?;
                if !remainder.is(0) && a.try_sign(budget)? != b.try_sign(budget)? {
                    self.context.note(
                        "as in JavaScript, % takes the sign of the dividend; mod(a, b) takes that of the divisor",
                    );
                }
                Ok(remainder)
            }
            Binary::BigIntDivide if a.is_int() && b.is_int() => {
                let quotient = a.div_round(b, Rounding::TowardZero, budget)?;
                if !quotient.mul(b, budget)?.is_same(a) {
                    self.context.note("as in JavaScript, / between BigInts drops the fraction");
                }
                Ok(quotient)
            }
            Binary::BigIntDivide => a.div(b, budget),
            Binary::BitOr => Ok((&*bits_of(a)? | &*bits_of(b)?).into()),
            Binary::BitXor => Ok((&*bits_of(a)? ^ &*bits_of(b)?).into()),
            Binary::BitAnd => Ok((&*bits_of(a)? & &*bits_of(b)?).into()),
            Binary::ShiftLeft | Binary::ShiftRight => shift(&*bits_of(a)?, operator, &*bits_of(b)?, budget),
            Binary::MatrixMultiply => Err(Error::new("@ needs a list or a matrix on each side").hint("use *")),
        }
    }

    pub fn power(self, base: &Value, exponent: &Value) -> Result<Value> {
        self.power_by(base, exponent, |a, b| {
            Ok(a.number(self.budget)?.pow(&b.number(self.budget)?, self.budget)?.into())
        })
    }

    /// Like `power`, but a power of numbers stays a formula wherever it would round.
    pub fn power_in_formula(self, base: &Value, exponent: &Value) -> Result<Value> {
        self.power_by(base, exponent, |a, b| self.exact_power(a, b))
    }

    fn power_by(
        self,
        base: &Value,
        exponent: &Value,
        of_numbers: impl Fn(&Value, &Value) -> Result<Value> + Copy,
    ) -> Result<Value> {
        let budget = self.budget;
        let result = match Level::of_both(base, exponent) {
            Level::Number | Level::Moment => of_numbers(base, exponent),
            Level::Constant | Level::Formula => return self.exact_power(base, exponent),
            Level::Complex => base.complex(budget)?.pow(&exponent.complex(budget)?, budget).map(Value::from),
            Level::Quantity => return Ok(base.quantity(budget)?.power(&exponent.number(budget)?, budget)?.into()),
            Level::Phasor => base.phasor(budget)?.power(exponent, budget),
            Level::NonFinite => non_finite::power(base, exponent, budget),
            Level::Vector if base.depth() > 1 && !base.is(Flavour::Array) => {
                let power = matrices::power(base, exponent, self)?;
                return power.into_library_matrix(Value::library_matrix([base]).unwrap_or(Flavour::Plain), budget);
            }
            Level::Vector => {
                return broadcast(&[base.clone(), exponent.clone()], budget, &|pair| {
                    self.power_by(&pair[0], &pair[1], of_numbers)
                });
            }
        };
        self.or_non_finite(result)
    }

    /// The sum of values of any kind that can be added.
    pub fn sum(self, terms: Vec<Value>) -> Result<Value> {
        if terms.iter().all(|term| matches!(term, Value::Number(_))) {
            let numbers =
                terms.into_iter().filter_map(|term| if let Value::Number(number) = term { Some(number) } else { None });
            return Ok(Number::sum(numbers, self.budget)?.into());
        }
        if terms.iter().all(|term| matches!(term, Value::Number(_) | Value::Formula(_))) {
            return self.sum_of_formulas(&terms.iter().collect::<Vec<_>>());
        }
        self.fold(Binary::Add, terms, Number::ZERO)
    }

    pub fn product(self, factors: Vec<Value>) -> Result<Value> {
        if factors.iter().all(|factor| matches!(factor, Value::Number(_))) {
            let numbers = factors.iter().map(|factor| factor.number(self.budget)).collect::<Result<Vec<_>>>()?;
            return Ok(Number::product(&numbers, self.budget)?.into());
        }
        self.fold(Binary::Multiply, factors, Number::ONE)
    }

    fn fold(self, operator: Binary, values: Vec<Value>, identity: Number) -> Result<Value> {
        let mut values = values.into_iter();
        let first = match values.next() {
            Some(first @ (Value::Bool(_) | Value::Text(_))) => first.number(self.budget)?.into(),
            first => first.unwrap_or(identity.into()),
        };
        values.try_fold(first, |total, value| self.binary(operator, &total, &value))
    }
}

fn is_all_bits(list: &Value) -> bool {
    let is_bit = |item: &Value| matches!(item, Value::Bool(_) | Value::Number(Number::Small(0 | 1)));
    Value::leaves(std::slice::from_ref(list)).iter().all(is_bit)
}

fn bits_of(number: &Number) -> Result<Cow<'_, Integer>> {
    number.as_integer().ok_or_else(|| Error::of_type("bit operators need exact whole numbers"))
}

fn shift(value: &Integer, operator: Binary, count: &Integer, budget: &Budget) -> Result<Number> {
    budget.step()?;
    if *count < 0u32 {
        return Err(Error::new("a shift count cannot be negative"));
    }
    let (length, places) = (value.significant_bits(), u64::try_from(count).unwrap_or(u64::MAX));
    if operator == Binary::ShiftRight {
        return Ok((value >> places.min(length)).into());
    }
    if length.saturating_add(places) <= budget.integer_bits() {
        return Ok((value << places).into());
    }
    Number::from(value.clone()).mul(&Number::from(2).pow(&count.clone().into(), budget)?, budget)
}
