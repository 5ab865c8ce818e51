//! Runs of operators whose steps may need two words, as in `(a * b + c) % m`.

use crate::eval::{Frame, Interpreter};
use crate::resolve::python::Python;
use crate::resolve::{Node, Op};
use crate::value::{Binary, Value, Wide, machine};

type Links = [(Binary, Node)];

impl Interpreter<'_> {
    /// It goes on in two words from the first operator that overflows.
    #[inline(never)]
    pub(super) fn machine_chain(&self, first: &Node, links: &Links, frame: &Frame) -> Option<i64> {
        let mut value = self.machine_integer(first, frame)?;
        for (index, (operator, node)) in links.iter().enumerate() {
            let operand = self.machine_integer(node, frame)?;
            let Some(result) = machine::binary(*operator, value, operand) else {
                let wide = Wide::from(value).binary(*operator, operand.into())?;
                return self.wide_links(wide, &links[index + 1..], frame)?.small();
            };
            value = result;
        }
        Some(value)
    }

    /// A second try, for an operation that has no value in one word.
    #[inline(always)]
    pub(in crate::eval) fn speculate_wide(&self, op: &Python, frame: &Frame) -> Option<Value> {
        let last = match op {
            Python::Binary(operator, _) => *operator,
            Python::Chain(_, links) => links.last()?.0,
            _ => return None,
        };
        if last.narrows() { self.wide_operation(op, frame)?.value() } else { None }
    }

    #[inline(always)]
    fn wide(&self, node: &Node, frame: &Frame) -> Option<Wide> {
        match &node.op {
            Op::Python(op @ (Python::Binary(..) | Python::Chain(..))) => self.wide_operation(op, frame),
            _ => self.wide_leaf(node, frame),
        }
    }

    #[inline(never)]
    fn wide_leaf(&self, node: &Node, frame: &Frame) -> Option<Wide> {
        match &node.op {
            Op::Python(Python::Call(_) | Python::Unary(..) | Python::Conditional(_)) => {
                self.machine_operation(node, frame).map(Wide::from)
            }
            _ => self.peek_part(node, frame, Wide::of),
        }
    }

    #[inline(never)]
    fn wide_operation(&self, op: &Python, frame: &Frame) -> Option<Wide> {
        match op {
            Python::Binary(operator, operands) => {
                self.wide(&operands[0], frame)?.binary(*operator, self.wide(&operands[1], frame)?)
            }
            Python::Chain(first, links) => self.wide_links(self.wide(first, frame)?, links, frame),
            _ => None,
        }
    }

    #[inline(never)]
    fn wide_links(&self, first: Wide, links: &Links, frame: &Frame) -> Option<Wide> {
        links.iter().try_fold(first, |value, (operator, node)| value.binary(*operator, self.wide(node, frame)?))
    }
}
