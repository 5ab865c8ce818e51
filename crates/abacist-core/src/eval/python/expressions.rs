//! Operators, conditions and names.

use std::rc::Rc;

use abacist_math::context::{Error, Result, Span, quote};
use abacist_math::number::Number::Small;

use crate::eval::{Interpreter, within};
use crate::protocol::{is_identical, raise};
use crate::resolve::python::{Collection, Python, Test};
use crate::resolve::{Node, Op};
use crate::syntax::Connective;
use crate::value::object::Frame;
use crate::value::{Binary, Value, machine};

impl Interpreter<'_> {
    /// The nodes of tight loops each have a function, whose stack frame is small.
    #[inline(always)]
    pub(in crate::eval) fn python(&self, op: &Python, span: &Span, frame: &mut Frame) -> Result<Value> {
        match op {
            Python::Call(call) => self.call_value(call, span, frame),
            Python::Binary(operator, operands) if !operator.narrows() => {
                self.binary_operation(*operator, operands, span, frame)
            }
            Python::Item(parts) => self.item(parts, span, frame),
            Python::Conditional(parts) => self.choice(parts, frame),
            Python::Display(Collection::Tuple, items) => self.tuple(items, span, frame),
            Python::Display(Collection::List, items) => self.list(items, span, frame),
            Python::Test(test, operands) => self.test_operands(*test, operands, span, frame),
            _ => self.other_operation(op, span, frame),
        }
    }

    #[inline(never)]
    fn binary_operation(
        &self,
        operator: Binary,
        [left, right]: &[Node; 2],
        span: &Span,
        frame: &mut Frame,
    ) -> Result<Value> {
        let left = self.operand(left, frame)?.moved();
        self.apply_operator(operator, left, right, span, frame)
    }

    #[inline(always)]
    fn apply_operator(
        &self,
        operator: Binary,
        left: Value,
        right: &Node,
        span: &Span,
        frame: &mut Frame,
    ) -> Result<Value> {
        match (left, self.operand(right, frame)?) {
            (Value::Number(Small(a)), Value::Number(Small(b)))
                if let Some(result) = machine::binary(operator, a, b) =>
            {
                Ok(Value::int(result))
            }
            (left, right) => within(self.runtime().binary(operator, &left, &right), *span),
        }
    }

    #[inline(never)]
    fn item(&self, parts: &[Node; 2], span: &Span, frame: &mut Frame) -> Result<Value> {
        if let Some(item) = self.speculate(&parts[0], || self.peek_item(parts, frame, |item| Some(item.copied()))) {
            return Ok(item);
        }
        let (container, index) = (self.evaluate_node(&parts[0], frame)?, self.operand(&parts[1], frame)?);
        within(self.runtime().get_item(&container, &index), *span)
    }

    #[inline(never)]
    fn choice(&self, [condition, then, otherwise]: &[Node; 3], frame: &mut Frame) -> Result<Value> {
        let branch = if self.holds(condition, frame)? { then } else { otherwise };
        self.operand(branch, frame)
    }

    #[inline(never)]
    fn other_operation(&self, op: &Python, span: &Span, frame: &mut Frame) -> Result<Value> {
        if let Some(value) = self.speculate_wide(op, frame) {
            return Ok(value);
        }
        let (first, links) = match op {
            Python::Binary(operator, operands) => return self.binary_operation(*operator, operands, span, frame),
            Python::Chain(first, links) => (first, links),
            _ => return within(self.python_any(op, frame), *span),
        };
        let mut value = self.operand(first, frame)?;
        for (operator, operand) in links {
            value = self.apply_operator(*operator, value, operand, span, frame)?.moved();
        }
        Ok(value)
    }

    #[inline(never)]
    fn python_any(&self, op: &Python, frame: &mut Frame) -> Result<Value> {
        let runtime = self.runtime();
        match op {
            Python::Run(code) => self.run(*code),
            Python::Unary(sign, operand) => runtime.unary(*sign, &self.evaluate(operand, frame)?),
            Python::Not(operand) => Ok(Value::Bool(!self.holds(operand, frame)?)),
            Python::TestChain(first, links) => {
                let (mut left, mut outcome) = (self.evaluate(first, frame)?, Value::Bool(true));
                for (test, operand) in links {
                    if !runtime.truth(&outcome)? {
                        break;
                    }
                    let right = self.evaluate(operand, frame)?;
                    (outcome, left) = (self.test(*test, &left, &right)?, right);
                }
                Ok(outcome)
            }
            Python::Logic(connective, operands) => {
                let mut value = Value::Bool(*connective == Connective::And);
                for operand in operands {
                    if runtime.truth(&value)? == (*connective == Connective::Or) {
                        break;
                    }
                    value = self.evaluate(operand, frame)?;
                }
                Ok(value)
            }
            Python::Display(collection, items) => self.collection(*collection, self.spread(items, frame)?),
            Python::Dict(entries) => self.dict(entries, frame),
            Python::Comprehension(comprehension) => self.python_comprehension(comprehension, frame),
            Python::Slice(bounds) => {
                let [start, stop, step] = &**bounds;
                let bounds = [self.evaluate(start, frame)?, self.evaluate(stop, frame)?, self.evaluate(step, frame)?];
                Ok(Value::Slice(Rc::new(bounds)))
            }
            Python::Attribute(attribute) => self.attribute(&self.evaluate(&attribute.object, frame)?, attribute),
            Python::Define(definition) => self.define(definition, frame),
            Python::Generator(parts) => self.generator(&parts.0, &parts.1, frame),
            Python::Format(pieces) => self.formatted(pieces, frame).map(Value::text),
            Python::Named(parts) => {
                let value = self.evaluate(&parts.1, frame)?;
                self.store(&parts.0, value.clone(), frame).map(|()| value)
            }
            Python::Returned(slot) => match &frame.slots[*slot] {
                Some(Value::Iterator(iterator)) => Ok(iterator.returned.take().unwrap_or(Value::None)),
                _ => Ok(Value::None),
            },
            Python::Catches(slot, class) => {
                let class = self.evaluate(class, frame)?;
                runtime.is_instance(frame.slots[*slot].as_ref().unwrap_or(&Value::None), &class).map(Value::Bool)
            }
            _ => Err(Error::of_type("a starred expression cannot stand here")),
        }
    }

    #[inline(never)]
    fn test_operands(&self, test: Test, [left, right]: &[Node; 2], span: &Span, frame: &mut Frame) -> Result<Value> {
        let (left, right) = (self.operand(left, frame)?, self.operand(right, frame)?);
        if let (Test::Compare(comparison), Some(a), Some(b)) = (test, left.small(), right.small()) {
            left.discard();
            right.discard();
            return Ok(Value::Bool(comparison.holds(a.cmp(&b))));
        }
        within(self.test(test, &left, &right), *span)
    }

    fn test(&self, test: Test, left: &Value, right: &Value) -> Result<Value> {
        match test {
            Test::Compare(comparison) => self.runtime().compare(comparison, left, right),
            Test::In(wanted) => Ok(Value::Bool(self.runtime().contains(right, left)? == wanted)),
            Test::Is(wanted) => Ok(Value::Bool(is_identical(left, right) == wanted)),
        }
    }

    /// The truth of a condition. A comparison of machine integers makes no value.
    #[inline(always)]
    pub(super) fn holds(&self, node: &Node, frame: &mut Frame) -> Result<bool> {
        self.speculate(
            node,
            #[inline(always)]
            || self.machine_truth(node, frame),
        )
        .map_or_else(|| self.holds_any(node, frame), Ok)
    }

    #[inline(never)]
    fn holds_any(&self, node: &Node, frame: &mut Frame) -> Result<bool> {
        let holds = match &node.op {
            Op::Python(Python::Test(test, operands)) => {
                let (left, right) = (self.operand(&operands[0], frame)?, self.operand(&operands[1], frame)?);
                let holds = match *test {
                    Test::Compare(comparison) => self.runtime().holds(comparison, &left, &right),
                    Test::In(wanted) => self.runtime().contains(&right, &left).map(|found| found == wanted),
                    Test::Is(wanted) => Ok(is_identical(&left, &right) == wanted),
                };
                left.discard();
                right.discard();
                holds
            }
            Op::Python(Python::Not(operand)) => return self.holds(operand, frame).map(|holds| !holds),
            Op::Python(Python::Logic(connective, operands)) => {
                let decisive = *connective == Connective::Or;
                for operand in operands {
                    if self.holds(operand, frame)? == decisive {
                        return Ok(decisive);
                    }
                }
                return Ok(!decisive);
            }
            _ => self.runtime().truth(&self.evaluate_node(node, frame)?),
        };
        within(holds, node.span)
    }

    /// The error of a variable that has no value.
    #[cold]
    pub(in crate::eval) fn unbound(&self, variable: &Node) -> Error {
        let name = quote(variable.span.of(&self.unit.source));
        match variable.op {
            _ if self.unit.codes.is_empty() => Error::new("the variable has no value"),
            Op::Local(_) => raise(
                "UnboundLocalError",
                format!("cannot access local variable '{name}' where it is not associated with a value"),
            ),
            _ => raise("NameError", format!("name '{name}' is not defined")),
        }
    }
}
