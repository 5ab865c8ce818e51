//! Storing, updating and deleting.

use std::rc::Rc;

use abacist_math::context::{Error, Result};
use abacist_math::number::Number::Small;

use crate::eval::Interpreter;
use crate::protocol::{raise, value_error};
use crate::resolve::python::{Place, Python};
use crate::resolve::{Node, Op};
use crate::value::object::Frame;
use crate::value::{Binary, Text, Value, machine};

#[cold]
fn unbound(place: &Place) -> Error {
    raise(
        if matches!(place, Place::Global(_)) { "NameError" } else { "UnboundLocalError" },
        "the variable has no value yet",
    )
}

impl Interpreter<'_> {
    #[inline(always)]
    pub(super) fn store(&self, place: &Place, value: Value, frame: &mut Frame) -> Result<()> {
        match place {
            Place::Local(slot) => value.store_in(&mut frame.slots[*slot]),
            Place::Global(variable) => value.store_in(&mut variable.borrow_mut()),
            Place::Cell(cell) => value.store_in(&mut frame.cells[*cell].borrow_mut()),
            _ => return self.store_in_part(place, value, frame),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn store_integer(&self, place: &Place, value: i64, frame: &mut Frame) -> Result<()> {
        match place {
            Place::Local(slot) => Value::store_integer(&mut frame.slots[*slot], value),
            Place::Global(variable) => Value::store_integer(&mut variable.borrow_mut(), value),
            _ => return self.store_integer_elsewhere(place, value, frame),
        }
        Ok(())
    }

    #[inline(never)]
    fn store_integer_elsewhere(&self, place: &Place, value: i64, frame: &mut Frame) -> Result<()> {
        let replace = |item: &mut Value| {
            if let Value::Number(Small(old)) = item {
                *old = value;
                Some(())
            } else {
                None
            }
        };
        match place {
            Place::Item(parts) if self.change_item(parts, frame, replace).is_some() => Ok(()),
            _ => self.store(place, Value::int(value), frame),
        }
    }

    #[inline(always)]
    pub(super) fn assign(&self, place: &Place, node: &Node, frame: &mut Frame) -> Result<()> {
        match self.speculate_integer(node, frame) {
            Some(value) => self.store_integer(place, value, frame),
            None => self.assign_any(place, node, frame),
        }
    }

    #[inline(never)]
    fn assign_any(&self, place: &Place, node: &Node, frame: &mut Frame) -> Result<()> {
        if let Op::Python(Python::Binary(Binary::Add, operands)) = &node.op
            && place.is_read_by(&operands[0])
            && let Some(text) =
                self.peek(
                    &operands[0],
                    frame,
                    |value| if let Value::Text(text) = value { Some(text.clone()) } else { None },
                )
        {
            return self.append(place, text, &operands[1], frame);
        }
        self.store(place, self.evaluate_node(node, frame)?, frame)
    }

    /// As `store`, with short cuts for what loops mostly go through.
    #[inline(always)]
    pub(super) fn store_item(&self, place: &Place, item: Value, frame: &mut Frame) -> Result<()> {
        match (place, item) {
            (_, Value::Number(Small(item))) => self.store_integer(place, item, frame),
            (Place::Unpack(places, None), Value::Tuple(tuple)) if places.len() == tuple.items.len() => {
                self.store_items(places, &tuple.items, frame)
            }
            (_, item) => self.store(place, item, frame),
        }
    }

    /// Stores the items of a tuple that has one for each place.
    #[inline(always)]
    fn store_items(&self, places: &[Place], items: &[Value], frame: &mut Frame) -> Result<()> {
        for (place, item) in places.iter().zip(items) {
            match item.small() {
                Some(item) => self.store_integer(place, item, frame)?,
                None => self.store(place, item.clone(), frame)?,
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn store_in_part(&self, place: &Place, mut value: Value, frame: &mut Frame) -> Result<()> {
        if let Place::Item(parts) = place
            && let Some(()) = self.change_item(parts, frame, |item| {
                std::mem::swap(item, &mut value);
                Some(())
            })
        {
            value.discard();
            return Ok(());
        }
        let runtime = self.runtime();
        match place {
            Place::Item(parts) => {
                let (container, index) = (self.evaluate_node(&parts[0], frame)?, self.evaluate(&parts[1], frame)?);
                runtime.set_item(&container, &index, value)
            }
            Place::Attribute(object, name) => runtime.set_attribute(&self.evaluate(object, frame)?, name, value),
            Place::Unpack(places, None) => match &value {
                Value::Tuple(tuple) if tuple.items.len() == places.len() => {
                    self.store_items(places, &tuple.items, frame)
                }
                _ => self.store_each(places, runtime.unpack(&value, places.len())?.into_iter(), frame),
            },
            Place::Unpack(places, Some(star)) => {
                let (mut items, least) = (runtime.collect(&value)?, places.len() - 1);
                let spare = items.len().checked_sub(least).ok_or_else(|| {
                    value_error(format!("not enough values to unpack (expected at least {least}, got {})", items.len()))
                })?;
                let starred = Value::list(items.drain(*star..star + spare).collect());
                items.insert(*star, starred);
                self.store_each(places, items.into_iter(), frame)
            }
            Place::Local(_) | Place::Global(_) | Place::Cell(_) => self.store(place, value, frame),
        }
    }

    #[inline]
    fn store_each(&self, places: &[Place], items: impl Iterator<Item = Value>, frame: &mut Frame) -> Result<()> {
        places.iter().zip(items).try_for_each(|(place, item)| self.store(place, item, frame))
    }

    #[inline(never)]
    pub(super) fn assign_pair(&self, [(a, x), (b, y)]: &[(Place, Node); 2], frame: &mut Frame) -> Result<()> {
        if let Some((x, y)) =
            self.speculate_integer(x, frame).and_then(|x| Some((x, self.speculate_integer(y, frame)?)))
        {
            self.store_integer(a, x, frame)?;
            return self.store_integer(b, y, frame);
        }
        let (x, y) = (self.evaluate(x, frame)?, self.evaluate(y, frame)?);
        self.store(a, x, frame)?;
        self.store(b, y, frame)
    }

    #[inline(always)]
    fn updated(&self, current: Value, operator: Binary, operand: &Node, frame: &mut Frame) -> Result<Value> {
        match (current, self.evaluate(operand, frame)?) {
            (Value::Number(Small(a)), Value::Number(Small(b)))
                if let Some(result) = machine::binary(operator, a, b) =>
            {
                Ok(Value::int(result))
            }
            (current, operand) => self.runtime().in_place(operator, &current, &operand),
        }
    }

    #[inline(always)]
    pub(super) fn update(&self, place: &Place, operator: Binary, operand: &Node, frame: &mut Frame) -> Result<()> {
        let change = |current: &mut Value, operand: i64| match current {
            Value::Number(Small(value)) => machine::binary(operator, *value, operand).map(|new| *value = new),
            _ => None,
        };
        let Some(amount) = self.speculate_integer(operand, frame) else {
            return self.update_any(place, operator, operand, frame);
        };
        let in_machine = match place {
            Place::Local(slot) => frame.slots[*slot].as_mut().and_then(|value| change(value, amount)),
            Place::Global(variable) => variable.borrow_mut().as_mut().and_then(|value| change(value, amount)),
            Place::Item(parts) => self.change_item(parts, frame, |item| change(item, amount)),
            _ => None,
        };
        in_machine.map_or_else(|| self.update_any(place, operator, operand, frame), Ok)
    }

    /// The parts of the place are evaluated once.
    #[inline(never)]
    fn update_any(&self, place: &Place, operator: Binary, operand: &Node, frame: &mut Frame) -> Result<()> {
        let current = match place {
            Place::Local(slot) => frame.slots[*slot].clone(),
            Place::Global(variable) => variable.borrow().clone(),
            Place::Cell(cell) => frame.cells[*cell].borrow().clone(),
            Place::Item(parts) => {
                let (container, index) = (self.evaluate_node(&parts[0], frame)?, self.evaluate(&parts[1], frame)?);
                let value = self.updated(self.runtime().get_item(&container, &index)?, operator, operand, frame)?;
                return self.runtime().set_item(&container, &index, value);
            }
            Place::Attribute(object, name) => {
                let object = self.evaluate(object, frame)?;
                let value = self.updated(self.runtime().attribute(&object, name)?, operator, operand, frame)?;
                return self.runtime().set_attribute(&object, name, value);
            }
            Place::Unpack(..) => None,
        };
        match current.ok_or_else(|| unbound(place))? {
            Value::Text(text) if operator == Binary::Add => self.append(place, text, operand, frame),
            current => self.store(place, self.updated(current, operator, operand, frame)?, frame),
        }
    }

    /// `text += more` or `text = text + more`. A string that only its variable holds grows where it is,
    /// so that a loop takes linear time.
    fn append(&self, variable: &Place, mut text: Rc<Text>, operand: &Node, frame: &mut Frame) -> Result<()> {
        let value = match self.evaluate(operand, frame)? {
            Value::Text(more) => {
                self.runtime().allow_len(text.len() + more.len())?;
                self.store(variable, Value::None, frame)?;
                Rc::make_mut(&mut text).push(&more);
                Value::Text(text)
            }
            other => self.runtime().in_place(Binary::Add, &Value::Text(text), &other)?,
        };
        self.store(variable, value, frame)
    }

    pub(super) fn delete(&self, place: &Place, frame: &mut Frame) -> Result<()> {
        let old = match place {
            Place::Local(slot) => frame.slots[*slot].take(),
            Place::Global(variable) => variable.take(),
            Place::Cell(cell) => frame.cells[*cell].take(),
            Place::Item(parts) => {
                return self
                    .runtime()
                    .delete_item(&self.evaluate(&parts[0], frame)?, &self.evaluate(&parts[1], frame)?);
            }
            Place::Attribute(_, name) => return Err(raise("AttributeError", format!("cannot delete '{name}'"))),
            Place::Unpack(places, _) => return places.iter().try_for_each(|place| self.delete(place, frame)),
        };
        old.map(drop).ok_or_else(|| unbound(place))
    }
}
