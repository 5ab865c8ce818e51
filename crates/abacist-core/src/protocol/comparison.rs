//! Truth, identity, equality and order.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::rc::Rc;

use abacist_math::context::NonFinite::Infinity;
use abacist_math::context::{Error, Result};
use abacist_math::formula::Comparison;
use abacist_math::number::Number;

use crate::value::Value;
use crate::value::object::{Class, Runtime};

/// Where a value lives, if it is one that `is` tells from its equals.
pub fn address(value: &Value) -> Option<usize> {
    Some(match value {
        Value::List(list) => Rc::as_ptr(list).addr(),
        Value::Tuple(tuple) => Rc::as_ptr(tuple).addr(),
        Value::Dict(dict) => Rc::as_ptr(dict).addr(),
        Value::Set(set) => Rc::as_ptr(set).addr(),
        Value::Range(range) => Rc::as_ptr(range).addr(),
        Value::Array(array) => Rc::as_ptr(array).addr(),
        Value::Iterator(iterator) => Rc::as_ptr(iterator).addr(),
        Value::Callable(callable) => Rc::as_ptr(callable).addr(),
        Value::Instance(instance) => Rc::as_ptr(instance).addr(),
        Value::Exception(exception) => Rc::as_ptr(exception).addr(),
        Value::Record(record) => Rc::as_ptr(record).addr(),
        Value::Class(class) => std::ptr::from_ref(*class).addr(),
        Value::Module(module) => std::ptr::from_ref(*module).addr(),
        Value::None => 0,
        _ => return None,
    })
}

/// `left is right`. Numbers and strings are identical where they are evidently the same.
pub fn is_identical(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Number(a), Value::Number(b)) => a.is_int() == b.is_int() && a.is_same(b),
        (Value::NonFinite(a), Value::NonFinite(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Complex(a), Value::Complex(b)) => Rc::ptr_eq(a, b),
        (Value::Expr(a), Value::Expr(b)) => a == b,
        (Value::Formula(a), Value::Formula(b)) => a.formula() == b.formula(),
        _ => address(left).is_some_and(|place| address(right) == Some(place)),
    }
}

impl Runtime<'_> {
    #[inline]
    pub fn truth(&self, value: &Value) -> Result<bool> {
        match value {
            Value::Bool(holds) => Ok(*holds),
            Value::Number(Number::Small(value)) => Ok(*value != 0),
            Value::None => Ok(false),
            _ if let Some(holds) = value.plain_truth() => Ok(holds),
            _ => self.truth_by_class(value),
        }
    }

    fn truth_by_class(&self, value: &Value) -> Result<bool> {
        if self.is_traced(value) {
            return self.holds(Comparison::NotEqual, value, &Value::int(0));
        }
        let class = self.class_of(value);
        match (class.slot(|class| class.truth), class.slot(|class| class.len)) {
            (Some(truth), _) => truth(self, value),
            (_, Some(len)) => Ok(len(self, value)? > 0),
            _ => Ok(true),
        }
    }

    pub fn is_instance(&self, value: &Value, classes: &Value) -> Result<bool> {
        match classes {
            Value::Class(Class { holds: Some(holds), .. }) => holds(self, value),
            Value::Tuple(several) => self.nested(|| {
                self.budget.tick()?;
                several.items.iter().try_fold(false, |found, class| Ok(found || self.is_instance(value, class)?))
            }),
            _ => self.is_subclass(self.class_of(value), classes),
        }
    }

    pub fn is_subclass(&self, class: &'static Class, base: &Value) -> Result<bool> {
        match base {
            Value::Class(base) => Ok(class.is_subclass(base)),
            _ => Err(self.wrong_type("a type", base)),
        }
    }

    /// The truth of an argument that may be left out.
    pub fn flag(&self, value: Option<&Value>) -> Result<bool> {
        value.map_or(Ok(false), |value| self.truth(value))
    }

    /// The value of a comparison, which for arrays and formulas is no `bool`.
    #[inline]
    pub fn compare(&self, comparison: Comparison, left: &Value, right: &Value) -> Result<Value> {
        match (left, right) {
            _ if let Some(order) = left.plain_order(right) => Ok(Value::Bool(comparison.holds(order))),
            (Value::Number(a), Value::Number(b)) => Ok(Value::Bool(comparison.holds(a.compare(b, self.budget)?))),
            // Infinity often stands for "no way yet" among integers.
            (Value::Number(Number::Small(_)), Value::NonFinite(Infinity)) => Ok(Value::Bool(comparison.holds(Less))),
            (Value::NonFinite(Infinity), Value::Number(Number::Small(_))) => Ok(Value::Bool(comparison.holds(Greater))),
            (Value::NonFinite(Infinity), Value::NonFinite(Infinity)) => Ok(Value::Bool(comparison.holds(Equal))),
            _ => self.compare_by_class(comparison, left, right),
        }
    }

    fn compare_by_class(&self, comparison: Comparison, left: &Value, right: &Value) -> Result<Value> {
        if (self.is_traced(left) || self.is_traced(right))
            && let Some(holds) = self.traced_comparison(comparison, left, right)?
        {
            return Ok(Value::Bool(holds));
        }
        for operand in [left, right] {
            if let Some(compare) = self.class_of(operand).slot(|class| class.compare)
                && let Some(result) = compare(self, comparison, left, right)?
            {
                return Ok(result);
            }
        }
        if comparison.is_equality() {
            return Ok(Value::Bool(is_identical(left, right) == (comparison == Comparison::Equal)));
        }
        let (symbol, left, right) = (comparison.sign(), self.type_name(left), self.type_name(right));
        Err(Error::of_type(format!("'{symbol}' not supported between instances of '{left}' and '{right}'")))
    }

    #[inline]
    pub fn holds(&self, comparison: Comparison, left: &Value, right: &Value) -> Result<bool> {
        match left.plain_order(right) {
            Some(order) => Ok(comparison.holds(order)),
            None => self.truth(&self.compare(comparison, left, right)?),
        }
    }

    /// Equality as containers test it, where anything equals itself.
    #[inline]
    pub fn equal(&self, left: &Value, right: &Value) -> Result<bool> {
        match left.plain_order(right) {
            Some(order) => Ok(order.is_eq()),
            None => Ok(is_identical(left, right) || self.holds(Comparison::Equal, left, right)?),
        }
    }

    /// Compares sequences by the first items that differ.
    pub fn compare_sequences(&self, comparison: Comparison, left: &[Value], right: &[Value]) -> Result<Value> {
        if comparison.is_equality() && left.len() != right.len() {
            return Ok(Value::Bool(comparison == Comparison::NotEqual));
        }
        self.nested(|| {
            for (a, b) in left.iter().zip(right) {
                self.budget.tick()?;
                if !self.equal(a, b)? {
                    return match comparison.is_equality() {
                        true => Ok(Value::Bool(comparison == Comparison::NotEqual)),
                        false => self.compare(comparison, a, b),
                    };
                }
            }
            Ok(Value::Bool(comparison.holds(left.len().cmp(&right.len()))))
        })
    }
}
