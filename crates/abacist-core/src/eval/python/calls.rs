//! Calls, and the attributes that most of them go through.

use std::rc::Rc;

use abacist_math::context::{Error, Result, Span};
use smallvec::SmallVec;

use crate::eval::{Interpreter, within};
use crate::protocol::{exception_name, raise};
use crate::resolve::python::{Attribute, Call, Code, Definition, Lookup, Python};
use crate::resolve::{Node, Op};
use crate::value::object::{Callable, Closure, Cursor, Frame, Host, Keyword, Member, MemberKind, Shortcut, Variable};
use crate::value::{Text, Value};

/// A function that a plain call reaches with no value for it.
enum Callee {
    /// The index of its code, and a frame for it.
    Defined(usize, Box<Frame>),
    Native(&'static Member),
}

#[inline(always)]
fn native(callee: &Value) -> Option<&'static Member> {
    match callee {
        Value::Callable(callable) if let Callable::Native(member) = **callable => Some(member),
        Value::Class(class) => class.constructor.as_ref(),
        _ => None,
    }
}

impl Interpreter<'_> {
    pub(super) fn run(&self, code: usize) -> Result<Value> {
        let code = &self.unit.codes[code];
        let nothing = Variable::default();
        self.execute(code, 0, &mut self.frame_for(code, |_| &nothing))
    }

    pub(super) fn define(&self, definition: &Definition, frame: &mut Frame) -> Result<Value> {
        let defaults = definition
            .defaults
            .iter()
            .map(|default| default.as_ref().map(|node| self.evaluate(node, frame)).transpose());
        let defaults = defaults.collect::<Result<_>>()?;
        let captured = definition.captures.iter().map(|cell| frame.cells[*cell].clone()).collect();
        let name = self.unit.codes[definition.code].name.clone();
        Ok(Callable::Defined(Closure::new(name, definition.code, defaults, captured)).into())
    }

    pub(super) fn generator(&self, definition: &Definition, iterable: &Node, frame: &mut Frame) -> Result<Value> {
        let cursor = within(self.runtime().iterate(&self.evaluate_node(iterable, frame)?), iterable.span)?;
        let mut inner =
            self.frame_for(&self.unit.codes[definition.code], |index| &frame.cells[definition.captures[index]]);
        inner.cursors[0] = cursor;
        self.enter(definition.code, inner)
    }

    #[inline(always)]
    fn frame_for<'v>(&self, code: &Code, captured: impl Fn(usize) -> &'v Variable) -> Box<Frame> {
        let mut frame = self.frame(code.slot_count);
        for _ in 0..code.cursor_count {
            frame.cursors.push(Cursor::Done);
        }
        for cell in &code.cells {
            frame.cells.push(cell.map_or_else(Variable::default, |index| captured(index).clone()));
        }
        frame
    }

    /// Runs a function in a frame that holds its arguments.
    #[inline(always)]
    fn enter(&self, index: usize, mut frame: Box<Frame>) -> Result<Value> {
        let code = &self.unit.codes[index];
        if code.is_generator {
            frame.resume_at = Some(0);
            return Ok(Value::generator(index, frame));
        }
        self.context.budget.tick()?;
        let result = self.runtime().nested_call(|| self.execute(code, 0, &mut frame));
        self.release(frame, code.slot_count);
        result
    }

    /// A plain call of a function that the program defined puts its arguments straight in their slots.
    #[inline(never)]
    pub(in crate::eval) fn call_value(&self, call: &Call, span: &Span, frame: &mut Frame) -> Result<Value> {
        let callee = self.peek(
            &call.callee,
            frame,
            #[inline(always)]
            |callee| match callee {
                _ if !call.is_plain => None,
                Value::Callable(callable) if let Callable::Defined(closure) = &**callable => {
                    let code = &self.unit.codes[closure.code];
                    (code.signature.takes_exactly(call.arguments.len())).then(
                        #[inline(always)]
                        || Callee::Defined(closure.code, self.frame_for(code, |index| &closure.captured[index])),
                    )
                }
                _ => native(callee).map(Callee::Native),
            },
        );
        let (code, mut inner) = match callee {
            Some(Callee::Defined(code, inner)) => (code, inner),
            Some(Callee::Native(member)) => return within(self.call_native(member, &call.arguments, frame), *span),
            None => return self.call_other(call, span, frame),
        };
        for (slot, argument) in inner.slots.iter_mut().zip(&call.arguments) {
            match self.speculate_integer(argument, frame) {
                Some(value) => Value::store_integer(slot, value),
                None => self.evaluate_node(argument, frame)?.store_in(slot),
            }
        }
        within(self.enter(code, inner), *span)
    }

    #[inline(never)]
    fn call_native(&self, member: &'static Member, arguments: &[Node], frame: &mut Frame) -> Result<Value> {
        self.context.budget.tick()?;
        self.with_arguments(None, arguments, frame, |arguments| member.call(&self.runtime(), arguments, &[]))
    }

    /// Calls `call` with the values of plain arguments, after the receiver of a method. A few need no allocation.
    #[inline(always)]
    fn with_arguments(
        &self,
        receiver: Option<Value>,
        nodes: &[Node],
        frame: &mut Frame,
        call: impl FnOnce(&[Value]) -> Result<Value>,
    ) -> Result<Value> {
        match (receiver, nodes) {
            (None, [only]) => call(&[self.operand(only, frame)?]),
            (None, [first, second]) => call(&[self.operand(first, frame)?, self.operand(second, frame)?]),
            (Some(receiver), []) => call(&[receiver]),
            (Some(receiver), [only]) => call(&[receiver, self.operand(only, frame)?]),
            (receiver, _) => {
                let mut values = SmallVec::<[Value; 4]>::from_iter(receiver);
                for node in nodes {
                    self.put(node, frame, |value| values.push(value))?;
                }
                call(&values)
            }
        }
    }

    #[inline(never)]
    fn call_other(&self, call: &Call, span: &Span, frame: &mut Frame) -> Result<Value> {
        let Op::Python(Python::Attribute(attribute)) = &call.callee.op else {
            let callee = self.evaluate_node(&call.callee, frame)?;
            return within(self.call_any(&callee, call, frame), *span);
        };
        let object = self.evaluate_node(&attribute.object, frame)?;
        let result = match self.member(&object, attribute) {
            Some(member)
                if let (Some(Shortcut::Append), Value::List(list), [item], true) =
                    (member.shortcut(), &object, &call.arguments[..], call.is_plain) =>
            {
                let item = self.operand(item, frame)?;
                list.items.borrow_mut().push(item.moved());
                return Ok(Value::None);
            }
            // A method that is called at once needs no value of its own.
            Some(member @ Member { kind: MemberKind::Function(_), .. }) if call.is_plain => {
                self.with_arguments(Some(object), &call.arguments, frame, |arguments| {
                    member.call(&self.runtime(), arguments, &[])
                })
            }
            _ => self.attribute(&object, attribute).and_then(|callee| self.call_any(&callee, call, frame)),
        };
        within(result, *span)
    }

    #[inline(never)]
    fn call_any(&self, callee: &Value, call: &Call, frame: &mut Frame) -> Result<Value> {
        let runtime = self.runtime();
        if call.is_plain {
            return self.with_arguments(None, &call.arguments, frame, |arguments| runtime.call(callee, arguments, &[]));
        }
        runtime.call(callee, &self.spread(&call.arguments, frame)?, &self.keywords(call, frame)?)
    }

    fn keywords(&self, call: &Call, frame: &mut Frame) -> Result<SmallVec<[Keyword; 4]>> {
        let mut keywords = SmallVec::<[Keyword; 4]>::new();
        let mut add = |name: Rc<Text>, value: Value| {
            self.context.budget.tick()?;
            if keywords.iter().any(|(known, _)| *known == name) {
                return Err(Error::of_type(format!("got multiple values for keyword argument '{name}'")));
            }
            keywords.push((name, value));
            Ok(())
        };
        for (name, node) in &call.keywords {
            let value = self.operand(node, frame)?;
            if let Some(name) = name {
                add(name.clone(), value)?;
                continue;
            }
            for (_, (name, value)) in self.runtime().dict(&value)?.entries.borrow().iter() {
                let Value::Text(name) = name else { return Err(Error::of_type("keywords must be strings")) };
                add(name.clone(), value.copied())?;
            }
        }
        Ok(keywords)
    }

    /// The entry of the value's class under the attribute's name, unless the value may have attributes of its own.
    #[inline]
    pub(in crate::eval) fn member(&self, object: &Value, attribute: &Attribute) -> Option<&'static Member> {
        if matches!(object, Value::Module(_) | Value::Class(_)) {
            return None;
        }
        let class = (self.session.surface.class_of)(object);
        if let Lookup::OfClass(known, member) = *attribute.cache.borrow()
            && std::ptr::eq(known, class)
        {
            return Some(member);
        }
        if class.slot(|class| class.get_attribute).is_some() {
            return None;
        }
        class.member(&attribute.name).inspect(|member| drop(attribute.cache.replace(Lookup::OfClass(class, member))))
    }

    pub(super) fn attribute(&self, object: &Value, attribute: &Attribute) -> Result<Value> {
        if let (Lookup::OfModule(module, value), Value::Module(object)) = (&*attribute.cache.borrow(), object)
            && std::ptr::eq(*module, *object)
        {
            return Ok(value.clone());
        }
        if let Some(member) = self.member(object, attribute) {
            return self.runtime().bound(object, member);
        }
        let value = self.runtime().attribute(object, &attribute.name)?;
        if let Value::Module(module) = object {
            attribute.cache.replace(Lookup::OfModule(module, value.clone()));
        }
        Ok(value)
    }

    fn bind_arguments(
        &self,
        closure: &Closure,
        positional: &[Value],
        keywords: &[Keyword],
        frame: &mut Frame,
    ) -> Result<()> {
        let signature = &self.unit.codes[closure.code].signature;
        let misuse = |fault: String| Err(Error::of_type(format!("{}() {fault}", closure.name)));
        let (named, rest) = positional.split_at(positional.len().min(signature.positional));
        if !rest.is_empty() && !signature.has_rest {
            return misuse(format!(
                "takes {} positional arguments but {} were given",
                signature.positional,
                positional.len()
            ));
        }
        frame.slots.iter_mut().zip(named).for_each(|(slot, value)| value.copied().store_in(slot));
        let mut others = Vec::new();
        for (keyword, value) in keywords {
            match signature
                .names
                .iter()
                .position(|name| name.order(keyword).is_eq())
                .filter(|slot| *slot >= signature.positional_only)
            {
                Some(slot) if frame.slots[slot].is_some() => {
                    return misuse(format!("got multiple values for argument '{keyword}'"));
                }
                Some(slot) => value.copied().store_in(&mut frame.slots[slot]),
                None if signature.has_keywords => others.push((Value::Text(Rc::clone(keyword)), value.clone())),
                None => return misuse(format!("got an unexpected keyword argument '{keyword}'")),
            }
        }
        for ((slot, default), name) in frame.slots.iter_mut().zip(closure.defaults.iter()).zip(&signature.names) {
            match (&slot, default) {
                (None, None) => return misuse(format!("missing required argument '{name}'")),
                (None, Some(default)) => default.copied().store_in(slot),
                _ => {}
            }
        }
        let mut next = signature.names.len();
        if signature.has_rest {
            frame.slots[next] = Some(Value::tuple(rest.to_vec()));
            next += 1;
        }
        if signature.has_keywords {
            frame.slots[next] = Some(self.runtime().dict_of(others)?.into());
        }
        Ok(())
    }
}

impl Host for Interpreter<'_> {
    fn call(&self, closure: &Closure, positional: &[Value], keywords: &[Keyword]) -> Result<Value> {
        let code = &self.unit.codes[closure.code];
        let mut frame = self.frame_for(code, |index| &closure.captured[index]);
        if keywords.is_empty() && code.signature.takes_exactly(positional.len()) {
            frame.slots.iter_mut().zip(positional).for_each(|(slot, value)| value.copied().store_in(slot));
        } else {
            self.bind_arguments(closure, positional, keywords, &mut frame)?;
        }
        self.enter(closure.code, frame)
    }

    fn resume(&self, code: usize, frame: &mut Frame) -> Result<Option<Value>> {
        let Some(next) = frame.resume_at.take() else { return Ok(None) };
        let value =
            self.execute(&self.unit.codes[code], next, frame).map_err(|error| match exception_name(&error) {
                Some("StopIteration") => raise("RuntimeError", "generator raised StopIteration"),
                _ => error,
            })?;
        if frame.resume_at.is_none() {
            self.session.returned.replace(Some(value).filter(|value| !matches!(value, Value::None)));
            return Ok(None);
        }
        Ok(Some(value.moved()))
    }

    fn retire(&self, code: usize, frame: Box<Frame>) {
        self.release(frame, self.unit.codes[code].slot_count);
    }
}
