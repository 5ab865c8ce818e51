//! A first try at an expression on machine integers alone, whose results stay in registers.
//!
//! It has no effects. Where it meets anything else, an overflow or an error, it gives `None`, and the expression is
//! evaluated from its start in the general way.

mod calls;
mod in_place;
mod wide;

use super::{Frame, Interpreter};
use crate::resolve::python::{Collection, Python, Test};
use crate::resolve::{Node, Op};
use crate::syntax::Connective;
use crate::value::object::{Key, Sign};
use crate::value::{Binary, Value, machine};

/// After so many misses in a row a node is given up. The count wraps round, so it is tried again after 256 turns.
const PATIENCE: u8 = 4;

impl Interpreter<'_> {
    /// Makes an attempt on a node, unless the last few all failed.
    #[inline(always)]
    pub(in crate::eval) fn speculate<T>(&self, node: &Node, attempt: impl FnOnce() -> Option<T>) -> Option<T> {
        let misses = node.misses.get();
        let outcome = if misses < PATIENCE { attempt() } else { None };
        node.misses.set(if outcome.is_some() { 0 } else { misses.wrapping_add(1) });
        outcome
    }

    #[inline(always)]
    pub(in crate::eval) fn speculate_integer(&self, node: &Node, frame: &Frame) -> Option<i64> {
        self.speculate(
            node,
            #[inline(always)]
            || self.machine_integer(node, frame),
        )
    }

    /// The key of a plain value. A tuple that is written out is never made.
    #[inline(never)]
    fn machine_key(&self, node: &Node, frame: &Frame) -> Option<Key> {
        match &node.op {
            Op::Python(Python::Display(Collection::Tuple, items)) => {
                Key::packed(items.iter().map(|item| self.machine_integer(item, frame)))
            }
            Op::Python(Python::Binary(..) | Python::Chain(..) | Python::Call(_)) => {
                self.machine_operation(node, frame).map(Key::Int)
            }
            _ => self.peek_part(node, frame, Key::of_plain),
        }
    }

    /// Most operands are a variable or a constant, and those cost no call.
    #[inline(always)]
    fn machine_integer(&self, node: &Node, frame: &Frame) -> Option<i64> {
        match &node.op {
            Op::Local(slot) => frame.slots[*slot].as_ref()?.small(),
            Op::Constant(value) => value.small(),
            Op::Python(Python::Global(variable)) => variable.borrow().as_ref()?.small(),
            _ => self.machine_operation(node, frame),
        }
    }

    /// Each kind of node has a function of its own, so that none pays for the stack frame of another.
    #[inline(never)]
    fn machine_operation(&self, node: &Node, frame: &Frame) -> Option<i64> {
        match &node.op {
            Op::Python(Python::Binary(operator, operands)) | Op::Binary(operator, operands) => {
                self.machine_binary(*operator, operands, frame)
            }
            Op::Python(Python::Item(parts)) => self.machine_item(parts, frame),
            Op::Python(Python::Chain(first, links)) => self.machine_chain(first, links, frame),
            Op::Python(Python::Call(call)) => self.machine_call(call, frame),
            _ => self.machine_compound(node, frame),
        }
    }

    #[inline(never)]
    fn machine_binary(&self, operator: Binary, [left, right]: &[Node; 2], frame: &Frame) -> Option<i64> {
        machine::binary(operator, self.machine_integer(left, frame)?, self.machine_integer(right, frame)?)
    }

    #[inline(never)]
    fn machine_item(&self, parts: &[Node; 2], frame: &Frame) -> Option<i64> {
        self.peek_item(parts, frame, Value::small)
    }

    #[inline(never)]
    fn machine_compound(&self, node: &Node, frame: &Frame) -> Option<i64> {
        match &node.op {
            Op::Chain(first, links) => links.iter().try_fold(self.machine_integer(first, frame)?, |value, link| {
                let operand = self.machine_integer(&link.operand, frame).filter(|_| link.percent.is_none())?;
                machine::binary(link.operator, value, operand)
            }),
            Op::Compare(comparison, operands) => {
                let left = self.machine_integer(&operands[0], frame)?;
                Some(comparison.holds(left.cmp(&self.machine_integer(&operands[1], frame)?)).into())
            }
            Op::Python(Python::Conditional(parts)) => {
                self.machine_integer(&parts[if self.machine_truth(&parts[0], frame)? { 1 } else { 2 }], frame)
            }
            Op::Python(Python::Unary(Sign::Minus, operand)) => self.machine_integer(operand, frame)?.checked_neg(),
            _ => self.peek(node, frame, Value::small),
        }
    }

    /// The truth of a program's condition.
    #[inline(always)]
    pub(in crate::eval) fn machine_truth(&self, node: &Node, frame: &Frame) -> Option<bool> {
        match &node.op {
            Op::Python(Python::Test(Test::Compare(comparison), operands)) => {
                let left = self.machine_integer(&operands[0], frame)?;
                Some(comparison.holds(left.cmp(&self.machine_integer(&operands[1], frame)?)))
            }
            _ => self.machine_condition(node, frame),
        }
    }

    #[inline(never)]
    fn machine_condition(&self, node: &Node, frame: &Frame) -> Option<bool> {
        let truth = |value: &Value| match value {
            Value::Bool(holds) => Some(*holds),
            _ => value.small().map(|value| value != 0).or_else(|| value.plain_truth()),
        };
        match &node.op {
            Op::Python(Python::TestChain(first, links)) => {
                let mut left = self.machine_integer(first, frame)?;
                for (test, operand) in links {
                    let (Test::Compare(comparison), right) = (test, self.machine_integer(operand, frame)?) else {
                        return None;
                    };
                    if !comparison.holds(left.cmp(&right)) {
                        return Some(false);
                    }
                    left = right;
                }
                Some(true)
            }
            Op::Python(Python::Logic(connective, operands)) => {
                let decisive = *connective == Connective::Or;
                for operand in operands {
                    if self.machine_truth(operand, frame)? == decisive {
                        return Some(decisive);
                    }
                }
                Some(!decisive)
            }
            Op::Python(Python::Test(Test::In(wanted), operands)) => {
                let key = self.machine_key(&operands[0], frame)?;
                self.peek_part(&operands[1], frame, |container| match container {
                    Value::Set(set) => Some(set.has(&key) == *wanted),
                    Value::Dict(dict) => Some(dict.entries.borrow().contains_key(&key) == *wanted),
                    _ => None,
                })
            }
            Op::Python(Python::Not(operand)) => Some(!self.machine_truth(operand, frame)?),
            Op::Python(Python::Item(parts)) => self.peek_item(parts, frame, truth),
            Op::Python(Python::Binary(..) | Python::Chain(..) | Python::Call(_)) => {
                Some(self.machine_operation(node, frame)? != 0)
            }
            _ => self.peek(node, frame, truth),
        }
    }
}
