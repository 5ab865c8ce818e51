//! Running instructions.

use abacist_math::context::{Error, Result};

use crate::eval::Interpreter;
use crate::resolve::Node;
use crate::resolve::python::{Action, Code, Instruction};
use crate::value::Value;
use crate::value::object::Frame;

impl Interpreter<'_> {
    /// Runs from the instruction `next` up to a `return`, a `yield` or the end.
    pub(super) fn execute(&self, code: &Code, mut next: usize, frame: &mut Frame) -> Result<Value> {
        while let Some(instruction) = code.instructions.get(next) {
            next += 1;
            let outcome = match &instruction.action {
                Action::Assign(place, node) => self.assign(place, node, frame),
                Action::Update(place, operator, node) => self.update(place, *operator, node, frame),
                Action::Jump(target) => {
                    next = *target;
                    self.context.budget.tick()
                }
                Action::JumpUnless(condition, target) => {
                    self.holds(condition, frame).map(|holds| next = if holds { next } else { *target })
                }
                Action::Next(cursor, place, start) => {
                    self.turn(*cursor, place, frame).map(|has_item| next = if has_item { *start } else { next })
                }
                Action::Return(node) | Action::Yield(node) => {
                    let resume_at = matches!(instruction.action, Action::Yield(_)).then_some(next);
                    if let Some(value) = self.speculate_integer(node, frame) {
                        frame.resume_at = resume_at;
                        return Ok(Value::int(value));
                    }
                    match self.evaluate_node(node, frame) {
                        Ok(value) => {
                            frame.resume_at = resume_at;
                            return Ok(value.moved());
                        }
                        Err(error) => Err(error),
                    }
                }
                Action::YieldFrom(cursor) => match self.runtime().next(&mut frame.cursors[*cursor]) {
                    Ok(Some(item)) => {
                        frame.resume_at = Some(next - 1);
                        return Ok(item);
                    }
                    end => end.map(drop),
                },
                Action::AssignPair(pair) => self.assign_pair(pair, frame),
                Action::Evaluate(node) => self.effect(node, frame).map(Value::discard),
                Action::Show(node) => self.show(node, frame),
                Action::Delete(place) => self.delete(place, frame),
                Action::Iterate(cursor, node) => self.open(*cursor, node, frame),
                Action::Raise(node) => self.evaluate(node, frame).and_then(|value| Err(self.runtime().throw(&value))),
            };
            if let Err(error) = outcome {
                next = self.handle(error, instruction, frame)?;
            }
        }
        Ok(Value::None)
    }

    #[inline(never)]
    fn open(&self, cursor: usize, iterable: &Node, frame: &mut Frame) -> Result<()> {
        frame.cursors[cursor] = self.runtime().iterate(&self.evaluate(iterable, frame)?)?;
        Ok(())
    }

    fn effect(&self, node: &Node, frame: &mut Frame) -> Result<Value> {
        self.session.statement.set(node.span);
        self.evaluate_node(node, frame)
    }

    #[cold]
    fn show(&self, node: &Node, frame: &mut Frame) -> Result<()> {
        let (value, runtime) = (self.effect(node, frame)?, self.runtime());
        if !matches!(value, Value::None) {
            let (text, ends_line) = (runtime.repr(&value)?, self.session.output.borrow().ends_line());
            runtime.print(&format!("{}{text}\n", if ends_line { "" } else { "\n" }));
        }
        Ok(())
    }

    /// The instruction that takes an exception, if there is one in this frame.
    #[cold]
    fn handle(&self, error: Error, instruction: &Instruction, frame: &mut Frame) -> Result<usize> {
        let error = error.within(instruction.span);
        let Some(handler) = instruction.handler else { return Err(error) };
        frame.slots[handler.slot] = Some(Value::Exception(self.runtime().catch(error)?));
        Ok(handler.target)
    }
}
