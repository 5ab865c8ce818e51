//! A first try at an expression on machine integers alone, whose results stay in registers.
//!
//! It has no effects. Where it meets anything else, an overflow or an error, it gives `None`, and the expression is
//! evaluated from its start in the general way.

use super::{Frame, Interpreter};
use crate::resolve::python::{Call, Collection, Python, Test};
use crate::resolve::{Node, Op};
use crate::syntax::Connective;
use crate::value::object::{Callable, Key, Shortcut, Sign};
use crate::value::{Binary, Value, machine};

/// The count of misses wraps round, so a node that was given up is tried again after 256 turns.
pub const PATIENCE: u8 = 4;

/// The place of an index, which may count from the end. It is past the end where there is no such item.
#[inline(always)]
fn place(index: i64, length: usize) -> usize {
    (if index < 0 { index.wrapping_add(length as i64) } else { index }) as usize
}

impl Interpreter<'_> {
    /// Makes an attempt on a node, unless the last few all failed.
    #[inline(always)]
    pub(super) fn speculate<T>(&self, node: &Node, attempt: impl FnOnce() -> Option<T>) -> Option<T> {
        let misses = node.misses.get();
        let outcome = if misses < self.patience { attempt() } else { None };
        node.misses.set(if outcome.is_some() { 0 } else { misses.wrapping_add(1) });
        outcome
    }

    #[inline(always)]
    pub(super) fn speculate_integer(&self, node: &Node, frame: &Frame) -> Option<i64> {
        self.speculate(
            node,
            #[inline(always)]
            || self.machine_integer(node, frame),
        )
    }

    /// Reads a variable or a constant where it is.
    #[inline(always)]
    pub(super) fn peek<T>(&self, node: &Node, frame: &Frame, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        self.read_variable(
            node,
            frame,
            #[inline(always)]
            |value| read(value?),
        )
    }

    #[inline(always)]
    pub(super) fn read_variable<T>(&self, node: &Node, frame: &Frame, read: impl FnOnce(Option<&Value>) -> T) -> T {
        let guard;
        read(match &node.op {
            Op::Local(slot) => frame.slots[*slot].as_ref(),
            Op::Constant(value) => Some(value),
            Op::Global(slot) => self.globals.values[*slot].as_ref(),
            Op::Python(Python::Global(variable)) => {
                guard = variable.borrow();
                guard.as_ref()
            }
            Op::Python(Python::Cell(cell)) => {
                guard = frame.cells[*cell].borrow();
                guard.as_ref()
            }
            _ => None,
        })
    }

    /// Reads a variable or one of its items where it is.
    #[inline(always)]
    fn peek_part<T>(&self, node: &Node, frame: &Frame, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let Op::Python(Python::Item(parts)) = &node.op else { return self.peek(node, frame, read) };
        self.peek(&parts[0], frame, |container| self.read_item(container, &parts[1], frame, read))
    }

    /// Reads `items[i]` or `rows[i][j]` where it is.
    #[inline(always)]
    pub(super) fn peek_item<T>(
        &self,
        parts: &[Node; 2],
        frame: &Frame,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        self.peek_part(&parts[0], frame, |container| self.read_item(container, &parts[1], frame, read))
    }

    #[inline(always)]
    fn read_item<T>(
        &self,
        container: &Value,
        index: &Node,
        frame: &Frame,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        let (items, entries, character);
        read(match container {
            Value::List(list) => {
                let index = self.machine_integer(index, frame)?;
                items = list.items.borrow();
                items.get(place(index, items.len()))?
            }
            Value::Tuple(tuple) => tuple.items.get(place(self.machine_integer(index, frame)?, tuple.items.len()))?,
            Value::Text(text) => {
                let bytes = text.ascii()?;
                character =
                    Value::character(char::from(*bytes.get(place(self.machine_integer(index, frame)?, bytes.len()))?));
                &character
            }
            Value::Dict(dict) => {
                entries = dict.entries.borrow();
                &entries.get(&self.machine_key(index, frame)?)?.1
            }
            _ => return None,
        })
    }

    /// Changes an item of a list or a dict where it is, if it has that item.
    #[inline(always)]
    pub(super) fn change_item(
        &self,
        parts: &[Node; 2],
        frame: &Frame,
        change: impl FnOnce(&mut Value) -> Option<()>,
    ) -> Option<()> {
        // A container that holds itself is borrowed already.
        self.speculate(&parts[0], || {
            self.peek_part(&parts[0], frame, |container| match container {
                Value::List(list) => {
                    let place = place(self.machine_integer(&parts[1], frame)?, list.len());
                    change(list.items.try_borrow_mut().ok()?.get_mut(place)?)
                }
                Value::Dict(dict) => {
                    let key = self.machine_key(&parts[1], frame)?;
                    change(&mut dict.entries.try_borrow_mut().ok()?.get_mut(&key)?.1)
                }
                _ => None,
            })
        })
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
            Op::Python(Python::Chain(_, links)) if let Some((Binary::Modulo, _)) = links.last() => {
                self.machine_wide(node, frame)?.try_into().ok()
            }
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

    /// The way to a remainder, as in `(a * b + c) % m`.
    #[inline(never)]
    fn machine_wide(&self, node: &Node, frame: &Frame) -> Option<i128> {
        let operand = |node: &Node| match node.op {
            Op::Python(Python::Binary(..) | Python::Chain(..)) => self.machine_wide(node, frame),
            _ => self.machine_integer(node, frame).map(i128::from),
        };
        match &node.op {
            Op::Python(Python::Binary(operator, operands)) => {
                machine::wide_binary(*operator, operand(&operands[0])?, operand(&operands[1])?)
            }
            Op::Python(Python::Chain(first, links)) => {
                links.iter().try_fold(operand(first)?, |value, (operator, node)| {
                    machine::wide_binary(*operator, value, operand(node)?)
                })
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn machine_call(&self, call: &Call, frame: &Frame) -> Option<i64> {
        let shortcut = self.peek(&call.callee, frame, |callee| match callee {
            Value::Callable(callable) if let Callable::Native(member) = **callable => member.shortcut(),
            _ => None,
        });
        match (shortcut.filter(|_| call.is_plain)?, &call.arguments[..]) {
            (Shortcut::Len, [only]) => self.peek_part(only, frame, Value::plain_len)?.try_into().ok(),
            (Shortcut::Abs, [only]) => self.machine_integer(only, frame)?.checked_abs(),
            (extreme @ (Shortcut::Min | Shortcut::Max), [first, rest @ ..]) if !rest.is_empty() => {
                rest.iter().try_fold(self.machine_integer(first, frame)?, |best, node| {
                    let value = self.machine_integer(node, frame)?;
                    Some(if let Shortcut::Min = extreme { best.min(value) } else { best.max(value) })
                })
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn machine_compound(&self, node: &Node, frame: &Frame) -> Option<i64> {
        match &node.op {
            Op::Python(Python::Chain(first, links)) => {
                links.iter().try_fold(self.machine_integer(first, frame)?, |value, (operator, operand)| {
                    machine::binary(*operator, value, self.machine_integer(operand, frame)?)
                })
            }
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
    pub(super) fn machine_truth(&self, node: &Node, frame: &Frame) -> Option<bool> {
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
            _ => value.small().map(|value| value != 0).or_else(|| Some(value.plain_len()? > 0)),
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
