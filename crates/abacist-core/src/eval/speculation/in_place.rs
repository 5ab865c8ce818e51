//! Reading and changing variables and items where they are, with no clone.

use crate::eval::{Frame, Interpreter};
use crate::resolve::python::Python;
use crate::resolve::{Node, Op};
use crate::value::Value;

/// The place of an index, which may count from the end. It is past the end where there is no such item.
#[inline(always)]
fn place(index: i64, length: usize) -> usize {
    (if index < 0 { index.wrapping_add(length as i64) } else { index }) as usize
}

impl Interpreter<'_> {
    /// Reads a variable or a constant where it is.
    #[inline(always)]
    pub(in crate::eval) fn peek<T>(
        &self,
        node: &Node,
        frame: &Frame,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        self.read_variable(
            node,
            frame,
            #[inline(always)]
            |value| read(value?),
        )
    }

    #[inline(always)]
    pub(in crate::eval) fn read_variable<T>(
        &self,
        node: &Node,
        frame: &Frame,
        read: impl FnOnce(Option<&Value>) -> T,
    ) -> T {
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
    pub(super) fn peek_part<T>(&self, node: &Node, frame: &Frame, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let Op::Python(Python::Item(parts)) = &node.op else { return self.peek(node, frame, read) };
        self.peek(&parts[0], frame, |container| self.read_item(container, &parts[1], frame, read))
    }

    /// Reads `items[i]` or `rows[i][j]` where it is.
    #[inline(always)]
    pub(in crate::eval) fn peek_item<T>(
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
    pub(in crate::eval) fn change_item(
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
}
