//! From any value to the Rust type that a native function needs, and to and from the values of the notation.

use abacist_math::context::{Error, Fault, NonFinite, Result};
use abacist_math::number::big::*;
use abacist_math::number::{Decimal, Number};

use super::{raise, value_error};
use crate::value::object::{Class, Dict, Instance, List, Runtime, Set};
use crate::value::{Flavour, Record, Spelling, Text, Value};

impl Runtime<'_> {
    /// The `int`, `float` or `complex` that a value stands for, as a `Fraction` or `True` does.
    #[inline]
    pub fn numeric(&self, value: &Value) -> Result<Value> {
        match value {
            Value::Number(_) | Value::NonFinite(_) | Value::Complex(_) => Ok(value.clone()),
            Value::Bool(holds) => Ok(Value::from_truth(*holds)),
            _ => match self.class_of(value).slot(|class| class.number) {
                Some(number) => number(self, value),
                None => Err(self.not_real(value)),
            },
        }
    }

    #[cold]
    fn not_real(&self, value: &Value) -> Error {
        Error::of_type(format!("must be real number, not {}", self.type_name(value)))
    }

    /// A finite real number.
    #[inline]
    pub fn number(&self, value: &Value) -> Result<Number> {
        match self.numeric(value)? {
            Value::Number(number) => Ok(number),
            Value::NonFinite(NonFinite::NaN) => Err(value_error("a finite number is needed, not nan")),
            Value::NonFinite(_) => {
                Err(Error::of(Fault::Lacking("OverflowError"), "a finite number is needed, not inf"))
            }
            other => Err(self.not_real(&other)),
        }
    }

    pub fn numbers(&self, iterable: &Value) -> Result<Vec<Number>> {
        self.collect(iterable)?.iter().map(|item| self.number(item)).collect()
    }

    /// An `int`, where Python takes no `float`.
    #[inline]
    pub fn integer(&self, value: &Value) -> Result<Integer> {
        value.small().map_or_else(|| self.any_integer(value), |small| Ok(small.into()))
    }

    fn any_integer(&self, value: &Value) -> Result<Integer> {
        match self.numeric(value) {
            Ok(Value::Number(ref number)) if let Some(integer) = number.as_int() => Ok(integer.into_owned()),
            Err(error) if !error.is_mistake() => Err(error),
            _ => Err(self.cannot(value, "cannot be interpreted as an integer")),
        }
    }

    /// An `int` that indexes or counts. One too large to hold becomes one that is larger than any length.
    #[inline]
    pub fn index(&self, value: &Value) -> Result<i64> {
        const LARGEST: i64 = 1 << 62;
        if let Value::Number(Number::Small(index)) = value {
            return Ok((*index).clamp(-LARGEST, LARGEST));
        }
        let integer = self.integer(value)?.clamp((-LARGEST).into(), LARGEST.into());
        Ok(i64::try_from(&integer).unwrap_or(LARGEST))
    }

    /// An `int` that may not be negative.
    pub fn count(&self, value: &Value, name: &str) -> Result<usize> {
        usize::try_from(self.index(value)?).map_err(|_| raise("ValueError", format!("{name} must be non-negative")))
    }

    pub fn text<'v>(&self, value: &'v Value) -> Result<&'v Text> {
        if let Value::Text(text) = value { Ok(text) } else { Err(self.wrong_type("a str", value)) }
    }

    pub fn list<'v>(&self, value: &'v Value) -> Result<&'v List> {
        if let Value::List(list) = value { Ok(list) } else { Err(self.wrong_type("a list", value)) }
    }

    pub fn dict<'v>(&self, value: &'v Value) -> Result<&'v Dict> {
        if let Value::Dict(dict) = value { Ok(dict) } else { Err(self.wrong_type("a dict", value)) }
    }

    pub fn set<'v>(&self, value: &'v Value) -> Result<&'v Set> {
        if let Value::Set(set) = value { Ok(set) } else { Err(self.wrong_type("a set", value)) }
    }

    pub fn instance<'v>(&self, value: &'v Value, class: &Class) -> Result<&'v Instance> {
        value.instance_of(class).ok_or_else(|| self.wrong_type(class.name, value))
    }

    /// The `float` that has exactly these digits.
    pub fn decimal_value(&self, decimal: &Decimal) -> Result<Number> {
        let digits = Natural::from_string_base(10, &decimal.digits).unwrap_or_default();
        let exponent = decimal.exponent + 1 - decimal.digits.len() as i64;
        Number::scientific(&Integer::from_sign_and_abs(!decimal.is_negative, digits), &exponent.into(), self.budget)
    }

    /// The value as the notation's functions take it: anything iterable is a vector.
    pub fn export(&self, value: &Value) -> Result<Value> {
        let class = self.class_of(value);
        match value {
            _ if let Some(export) = class.slot(|class| class.export) => export(self, value),
            Value::Instance(_) | Value::Expr(_) if class.slot(|class| class.number).is_some() => self.numeric(value),
            Value::Text(_) | Value::Record(_) => Ok(value.clone()),
            _ if self.is_iterable(value) => {
                self.budget.tick()?;
                let items = self.collect(value)?;
                let items = self.nested(|| items.iter().map(|item| self.export(item)).collect())?;
                let flavour = if matches!(value, Value::Tuple(_)) { Flavour::Tuple } else { Flavour::Plain };
                Value::flavoured(items, flavour, self.budget)
            }
            _ if super::address(value).is_some() => Err(self.wrong_type("a number or a list", value)),
            _ => Ok(value.clone()),
        }
    }

    /// A value of the notation as a program holds it.
    pub fn import(&self, value: &Value) -> Result<Value> {
        let all = |values: &[Value]| values.iter().map(|value| self.import(value)).collect::<Result<Vec<_>>>();
        Ok(match value {
            Value::Vector(vector) if vector.flavour == Flavour::Tuple => Value::tuple(all(&vector.items)?),
            Value::Vector(vector) => Value::list(all(&vector.items)?),
            Value::Record(record) => {
                // As a list, a table's column would be repeated by `*` and joined by `+`.
                let field = |value: &Value| match value.is(Flavour::Array) {
                    true => self.import_arrays(value),
                    false => self.import(value),
                };
                let values = record.values.iter().map(field).collect::<Result<_>>()?;
                Record { names: record.names.clone(), values, positions: record.positions }.into()
            }
            Value::Spelled(spelled) => match &spelled.spelling {
                Spelling::Formula(symbolic) => self.operators.unevaluated(symbolic.clone())?,
                _ => spelled.number.clone().into(),
            },
            _ => value.clone(),
        })
    }
}
