//! The built-ins that have no effect and give an integer.

use crate::eval::{Frame, Interpreter};
use crate::resolve::python::{Attribute, Call, Python};
use crate::resolve::{Node, Op};
use crate::value::Value;
use crate::value::object::{Callable, Shortcut};

impl Interpreter<'_> {
    #[inline(never)]
    pub(super) fn machine_call(&self, call: &Call, frame: &Frame) -> Option<i64> {
        if let (Op::Python(Python::Attribute(method)), true) = (&call.callee.op, call.is_plain) {
            return self.machine_method(method, &call.arguments, frame);
        }
        let shortcut = self.peek(&call.callee, frame, |callee| match callee {
            Value::Callable(callable) if let Callable::Native(member) = **callable => member.shortcut(),
            _ => None,
        });
        match (shortcut.filter(|_| call.is_plain)?, &call.arguments[..]) {
            (Shortcut::Len, [only]) => self.peek_part(only, frame, Value::plain_len)?.try_into().ok(),
            (Shortcut::Abs, [only]) => self.machine_integer(only, frame)?.checked_abs(),
            (Shortcut::Ord, [only]) => self.peek_part(only, frame, |value| match value {
                Value::Text(text) if let Some([byte]) = text.ascii() => Some((*byte).into()),
                _ => None,
            }),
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
    fn machine_method(&self, method: &Attribute, arguments: &[Node], frame: &Frame) -> Option<i64> {
        self.peek(&method.object, frame, |object| {
            let (Value::Dict(dict), [key, default]) = (object, arguments) else { return None };
            let Shortcut::Get = self.member(object, method)?.shortcut()? else { return None };
            let (key, default) = (self.machine_key(key, frame)?, self.machine_integer(default, frame)?);
            dict.entries.borrow().get(&key).map_or(Some(default), |(_, value)| value.small())
        })
    }
}
