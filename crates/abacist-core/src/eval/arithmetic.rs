//! Operators, with a path for machine integers ahead of the general one.

use abacist_math::context::{Fault, Result};
use abacist_math::formula::Comparison;
use abacist_math::number::Number;
use abacist_math::number::Number::Small;
use abacist_math::primes::modular_power;

use super::{Frame, Interpreter};
use crate::builtin::Reading;
use crate::resolve::{Link, Node, Percent};
use crate::value::{Binary, Flavour, Value, machine};

impl Interpreter<'_> {
    #[inline(always)]
    pub(super) fn operate(&self, operator: Binary, left: Value, right: Value) -> Result<Value> {
        match (left, right) {
            (Value::Number(Small(a)), Value::Number(Small(b)))
                if let Some(result) = machine::binary(operator, a, b) =>
            {
                Ok(Value::int(result))
            }
            (left, right) => {
                if matches!(left, Value::Vector(_)) || matches!(right, Value::Vector(_)) {
                    self.note_list_arithmetic(operator, &left, &right);
                }
                self.operators().binary(operator, &left, &right)
            }
        }
    }

    /// Python would join or repeat these lists. Nobody means that of a matrix.
    #[cold]
    fn note_list_arithmetic(&self, operator: Binary, left: &Value, right: &Value) {
        let is_list = |value: &Value| {
            (value.is(Flavour::Plain) || value.is(Flavour::Tuple))
                && (value.depth() == 1 || value.items().is_ok_and(|rows| rows.len() == 1))
        };
        let is_count = |value: &Value| matches!(value, Value::Number(count) if count.is_int());
        match operator {
            Binary::Add if is_list(left) && is_list(right) => {
                self.context.note("+ adds lists element by element; to join them as Python does, write concat(a, b)");
            }
            Binary::Multiply if (is_list(left) && is_count(right)) || (is_count(left) && is_list(right)) => {
                self.context.note("* multiplies each element of a list; to repeat one, write [a for _ in range(n)]");
            }
            _ => {}
        }
    }

    #[inline]
    pub(super) fn binary(&self, operator: Binary, [left, right]: &[Node; 2], frame: &mut Frame) -> Result<Value> {
        let (left, right) = (self.operand(left, frame)?, self.operand(right, frame)?);
        self.operate(operator, left, right)
    }

    pub(super) fn chain(&self, first: &Node, links: &[Link], frame: &mut Frame) -> Result<Value> {
        let mut value = self.evaluate(first, frame)?;
        for link in links {
            let operand = self.evaluate(&link.operand, frame)?;
            let result = match &link.percent {
                None => self.operate(link.operator, value, operand),
                Some(percent) => self.add_percentage(link.operator, &value, &operand, percent),
            };
            value = result.map_err(|error| error.within(link.span))?;
        }
        Ok(value)
    }

    #[cold]
    fn add_percentage(&self, operator: Binary, left: &Value, percentage: &Value, percent: &Percent) -> Result<Value> {
        let operators = self.operators();
        // Both readings agree on `1 + 5%`.
        if matches!(left, Value::Number(number) if number.is(1)) {
            return operators.binary(operator, left, percentage);
        }
        self.context.note(percent.note.as_str());
        let share = percent.is_share.then(|| operators.binary(Binary::Multiply, left, percentage)).transpose()?;
        operators.binary(operator, left, share.as_ref().unwrap_or(percentage))
    }

    #[inline]
    pub(super) fn compare(
        &self,
        comparison: Comparison,
        [left, right]: &[Node; 2],
        frame: &mut Frame,
    ) -> Result<Value> {
        match (self.evaluate(left, frame)?, self.evaluate(right, frame)?) {
            (Value::Number(Small(a)), Value::Number(Small(b))) => Ok(Value::from_truth(comparison.holds(a.cmp(&b)))),
            (left, right) => self.operators().comparison(comparison, &left, &right),
        }
    }

    pub(super) fn power(&self, [base, exponent]: &[Node; 2], reading: Reading, frame: &mut Frame) -> Result<Value> {
        let (base, exponent) = (self.evaluate(base, frame)?, self.evaluate(exponent, frame)?);
        // Only a power that the input wrote says how many digits it has: one inside another operation is not the answer.
        self.raise(&base, &exponent, reading).map_err(|error| match (&base, &exponent, error.fault()) {
            (Value::Number(a), Value::Number(b), Fault::Overflow) => a.with_digit_count(b, error, &self.context.budget),
            _ => error,
        })
    }

    fn raise(&self, base: &Value, exponent: &Value, reading: Reading) -> Result<Value> {
        match (base, exponent, reading) {
            (Value::Number(Small(a)), Value::Number(Small(b)), _) if let Some(power) = machine::power(*a, *b) => {
                Ok(Value::int(power))
            }
            (.., Reading::Numeric) => self.operators().power(base, exponent),
            _ => self.operators().power_in_formula(base, exponent),
        }
    }

    /// A power of integers is reduced as it is raised, however large it would be.
    pub(super) fn power_modulo(
        &self,
        operator: Binary,
        operands: &[Node; 3],
        reading: Reading,
        frame: &mut Frame,
    ) -> Result<Value> {
        let [base, exponent, modulus] = operands;
        let power_span = base.span.to(exponent.span);
        let (base, exponent, modulus) =
            (self.evaluate(base, frame)?, self.evaluate(exponent, frame)?, self.evaluate(modulus, frame)?);
        if let [Value::Number(a), Value::Number(b), Value::Number(m)] = [&base, &exponent, &modulus]
            && !matches!((a, b), (Small(a), Small(b)) if machine::power(*a, *b).is_some())
            && let [Some(x), Some(y), Some(z)] = [a, b, m].map(Number::as_integer)
            && *y >= 0u32
            && *z != 0u32
            && (operator == Binary::Modulo || (*x >= 0u32 && *z > 0u32))
        {
            let power = Number::from(modular_power(&x, &y, &z, &self.context.budget)?);
            return Ok(if [a, b, m].iter().all(|number| number.is_int()) { power } else { power.into_float() }.into());
        }
        let power = self.raise(&base, &exponent, reading).map_err(|error| error.within(power_span))?;
        self.operate(operator, power, modulus)
    }
}
