//! Conditions. One on an unknown cannot be decided, so both branches are evaluated and make a piecewise formula.

use abacist_math::context::{Error, Result, grouped};
use abacist_math::formula::Comparison;
use abacist_math::number::Number::Small;

use super::{Frame, Interpreter};
use crate::resolve::Node;
use crate::syntax::Connective;
use crate::value::Value;

impl Interpreter<'_> {
    /// Whether a value is true, unless that depends on an unknown.
    #[inline]
    fn decide(&self, value: &Value, node: &Node) -> Result<Option<bool>> {
        match value {
            Value::Number(Small(value)) => Ok(Some(*value != 0)),
            _ if value.is_open() => Ok(None),
            _ => self.operators().truth(value).map(Some).map_err(|error| error.within(node.span)),
        }
    }

    #[inline]
    pub(super) fn conditional(&self, [condition, then, otherwise]: &[Node; 3], frame: &mut Frame) -> Result<Value> {
        let test = self.operand(condition, frame)?;
        match self.decide(&test, condition)? {
            Some(holds) => self.evaluate(if holds { then } else { otherwise }, frame),
            None => self.both(&test, |this, holds| this.evaluate(if holds { then } else { otherwise }, frame)),
        }
    }

    /// The value is the operand that decides, as in Python.
    pub(super) fn logic(&self, connective: Connective, operands: &[Node], frame: &mut Frame) -> Result<Value> {
        let (decisive, mut value) = (connective == Connective::Or, Value::Bool(connective == Connective::And));
        for (index, operand) in operands.iter().enumerate() {
            value = self.evaluate(operand, frame)?;
            let rest = &operands[index + 1..];
            match if rest.is_empty() { Some(decisive) } else { self.decide(&value, operand)? } {
                Some(holds) if holds == decisive => break,
                Some(_) => {}
                None => {
                    return self.both(&value, |this, holds| {
                        if holds == decisive { Ok(value.clone()) } else { this.logic(connective, rest, frame) }
                    });
                }
            }
        }
        Ok(value)
    }

    pub(super) fn compare_chain(
        &self,
        mut left: Value,
        links: &[(Comparison, Node)],
        frame: &mut Frame,
    ) -> Result<Value> {
        for (index, (comparison, operand)) in links.iter().enumerate() {
            let right = self.evaluate(operand, frame)?;
            let test = self.operators().comparison(*comparison, &left, &right)?;
            match self.decide(&test, operand)? {
                Some(true) => left = right,
                Some(false) => return Ok(Value::from_truth(false)),
                None => {
                    return self.both(&test, |this, holds| match holds {
                        true => this.compare_chain(right.clone(), &links[index + 1..], frame),
                        false => Ok(Value::from_truth(false)),
                    });
                }
            }
        }
        Ok(Value::from_truth(true))
    }

    /// The notation has no effects, so evaluating a branch that may not be taken does no harm.
    #[cold]
    fn both(&self, test: &Value, mut branch: impl FnMut(&Self, bool) -> Result<Value>) -> Result<Value> {
        let limit = self.context.budget.limits.nesting;
        if self.branch_depth.get() >= limit {
            return Err(Error::limit(format!(
                "too many conditions on the unknown: over the limit of {}",
                grouped(limit)
            )));
        }
        self.branch_depth.update(|depth| depth + 1);
        let then = branch(self, true);
        let otherwise = match &then {
            Err(error) if !error.is_undefined() => Err(error.clone()),
            _ => branch(self, false),
        };
        self.branch_depth.update(|depth| depth - 1);
        self.operators().choose(test, then, otherwise)
    }
}
