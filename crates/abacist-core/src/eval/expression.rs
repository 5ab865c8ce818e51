//! The walk over a resolved expression.

use abacist_math::context::{Error, Result};
use abacist_math::formula::Guarded;
use abacist_math::number::Number;

use super::{Frame, Interpreter, within};
use crate::builtin::Reading;
use crate::resolve::python::Python;
use crate::resolve::{Node, Op};
use crate::value::Value;
use crate::{dates, units};

impl Interpreter<'_> {
    #[inline(never)]
    pub(super) fn evaluate(&self, node: &Node, frame: &mut Frame) -> Result<Value> {
        self.operand(node, frame)
    }

    /// As `evaluate`, for the places that tight loops pass through.
    #[inline(always)]
    pub(super) fn operand(&self, node: &Node, frame: &mut Frame) -> Result<Value> {
        match self.speculate_integer(node, frame) {
            Some(value) => Ok(Value::int(value)),
            None => self.evaluate_node(node, frame),
        }
    }

    /// As `operand`, for a value that goes into a container. An integer is written there straight from a register.
    #[inline(always)]
    pub(super) fn put(&self, node: &Node, frame: &mut Frame, put: impl FnOnce(Value)) -> Result<()> {
        match self.speculate_integer(node, frame) {
            Some(value) => put(Value::int(value)),
            None => put(self.evaluate_node(node, frame)?),
        }
        Ok(())
    }

    /// It needs no stack frame, so each node pays only for that of its own function.
    #[inline(never)]
    pub(super) fn evaluate_node(&self, node: &Node, frame: &mut Frame) -> Result<Value> {
        match &node.op {
            Op::Local(_) | Op::Constant(_) | Op::Global(_) | Op::Python(Python::Global(_) | Python::Cell(_)) => {
                self.evaluate_leaf(node, frame)
            }
            Op::Python(op) => self.python(op, &node.span, frame),
            _ => self.evaluate_operation(node, frame),
        }
    }

    #[inline(never)]
    fn evaluate_leaf(&self, node: &Node, frame: &mut Frame) -> Result<Value> {
        self.read_variable(node, frame, |value| match value {
            Some(value) => Ok(value.clone()),
            None => Err(self.unbound(node).within(node.span)),
        })
    }

    /// The nodes of tight loops have a short cut here, which spares them the large stack frame of `evaluate_any`.
    #[inline(never)]
    fn evaluate_operation(&self, node: &Node, frame: &mut Frame) -> Result<Value> {
        let result = match &node.op {
            Op::Binary(operator, operands) => self.binary(*operator, operands, frame),
            Op::Chain(first, links) => self.chain(first, links, frame),
            Op::Compare(comparison, operands) => self.compare(*comparison, operands, frame),
            Op::Conditional(parts) => self.conditional(parts, frame),
            Op::Call(index, arguments) => self.call_defined(*index, arguments, frame),
            op => self.evaluate_any(op, frame),
        };
        within(result, node.span)
    }

    pub(super) fn evaluate_all(&self, nodes: &[Node], frame: &mut Frame) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(nodes.len());
        for node in nodes {
            values.push(self.evaluate(node, frame)?);
        }
        Ok(values)
    }

    pub(super) fn evaluate_number(&self, node: &Node, frame: &mut Frame) -> Result<Number> {
        self.evaluate(node, frame)?.number(&self.context.budget).map_err(|error| error.within(node.span))
    }

    #[inline(never)]
    fn evaluate_any(&self, op: &Op, frame: &mut Frame) -> Result<Value> {
        self.context.budget.step()?;
        match op {
            Op::Constant(_) | Op::Local(_) | Op::Global(_) | Op::Python(_) => {
                Err(Error::new("the variable has no value"))
            }
            Op::Binary(operator, operands) => self.binary(*operator, operands, frame),
            Op::Chain(first, links) => self.chain(first, links, frame),
            Op::Compare(comparison, operands) => self.compare(*comparison, operands, frame),
            Op::Conditional(parts) => self.conditional(parts, frame),
            Op::Call(index, arguments) => self.call_defined(*index, arguments, frame),
            Op::Fail(error) => Err(error.clone()),
            Op::Noted(note, node) => {
                self.context.note(note.as_str());
                self.evaluate(node, frame)
            }
            Op::Estimate(node) => {
                self.context.mark_estimate();
                self.evaluate(node, frame)
            }
            Op::Clock(text) => Ok(dates::clock_time(text, self.context)?.into()),
            Op::Format(value, format) => self.operators().format(&self.evaluate(value, frame)?, *format),
            Op::Date(text) => dates::iso(text, self.context)?.into_value(),
            Op::Word(word) => word.value(self.context),
            Op::Vector(items, flavour) => {
                Value::flavoured(self.evaluate_all(items, frame)?, *flavour, &self.context.budget)
            }
            Op::Joined(parts) => self.joined(parts, frame),
            Op::Unary(operator, operand) => {
                let operand = self.evaluate(operand, frame)?;
                self.operators().unary(*operator, &operand)
            }
            Op::Power(operands, reading) => self.power(operands, *reading, frame),
            Op::PowerModulo(operator, operands, reading) => self.power_modulo(*operator, operands, *reading, frame),
            Op::Logic(connective, operands) => self.logic(*connective, operands, frame),
            Op::CompareChain(first, rest) => {
                let first = self.evaluate(first, frame)?;
                self.compare_chain(first, rest, frame)
            }
            Op::Equation(sides) => {
                let sides = self.evaluate_all(&**sides, frame)?;
                let operators = self.operators();
                crate::value::broadcast(&sides, operators.budget, &|pair| {
                    operators.operate(&[&pair[0], &pair[1]], |x, algebra| {
                        Guarded::combine(x, |x, _| algebra.equation(&x[0], &x[1]))
                    })
                })
            }
            Op::Index(operands) => self.list_item(operands, frame),
            Op::Field(record, name) => self.evaluate(record, frame)?.field(name),
            Op::Slice(list, bounds) => self.list_slice(list, bounds, frame),
            Op::Fallback(parts) => self.fallback(parts, frame),
            Op::Comprehension(generator) => self.comprehension(generator, frame),
            Op::Fold(fold, generator) => self.fold(*fold, generator, frame),
            Op::Reduce(reduction) => self.reduce(reduction, frame),
            Op::Builtin(call) => self.call_builtin(call, frame),
            Op::Bind(binding) => self.bind(binding, frame),
            Op::Substitute(stored, values, reading) => {
                let (stored, mut scalars) = (self.evaluate(stored, frame)?, Vec::new());
                for (symbol, value) in values {
                    let value = self.evaluate(value, frame)?;
                    if value.is_open() || value.number(&self.context.budget).is_ok() {
                        scalars.push((symbol.clone(), value));
                    }
                }
                let value = self.operators().substitute(&stored, &scalars)?;
                if *reading == Reading::Numeric { self.operators().conclude_numerically(&value) } else { Ok(value) }
            }
            Op::Reopen(variable) => {
                let value = self.evaluate(variable, frame)?;
                self.operators().reopen(&value)
            }
            Op::Measure(value, unit) => {
                let value = self.evaluate(value, frame)?;
                self.operators().measure(&value, unit)
            }
            Op::Compound(parts) => {
                let parts = self.evaluate_all(parts, frame)?;
                self.operators().in_steps(parts)
            }
            Op::Convert(value, unit)
                if let Op::Measure(amount, from) = &value.op
                    && units::is_within_system(from, unit) =>
            {
                let (amount, operators) = (self.evaluate(amount, frame)?, self.operators());
                self.context.without_notes(|| operators.convert(&operators.measure(&amount, from)?, unit))
            }
            Op::Convert(value, unit) => {
                let (value, operators) = (self.evaluate(value, frame)?, self.operators());
                // `PT` is a petatesla, and a time zone.
                let as_date = if let [only] = &unit[..] { operators.convert_date(&value, &only.name) } else { None };
                as_date.unwrap_or_else(|| operators.convert(&value, unit))
            }
            Op::ConvertDate(value, target) => {
                let (value, (name, span)) = (self.evaluate(value, frame)?, &**target);
                self.operators().convert_date(&value, name).unwrap_or_else(|| Err(units::unknown(name).at(*span)))
            }
        }
    }

    fn joined(&self, parts: &[(Node, Option<Node>)], frame: &mut Frame) -> Result<Value> {
        let mut items = Vec::new();
        for (list, count) in parts {
            let count = count.as_ref().map(|count| self.evaluate_number(count, frame)).transpose()?;
            let count = count.map_or(Some(1), |count| usize::try_from(count.to_i64()?).ok());
            let count = count.ok_or_else(|| Error::new("a list can be repeated only a whole number of times"))?;
            self.context.budget.allow_elements(items.len().saturating_add(count))?;
            let list = self.evaluate(list, frame)?;
            items.extend(std::iter::repeat_n(list.items()?, count).flatten().cloned());
        }
        Value::vector(items, &self.context.budget)
    }
}
