//! Calls: of functions that the input defines, and of built-ins.

use abacist_math::context::{Error, Result, grouped};

use super::{Frame, Interpreter};
use crate::resolve::{BuiltinCall, Node};
use crate::value::Value;

/// Calls may go this many times as deep as brackets.
const CALLS_PER_NESTING: usize = 5;
/// Stack enough for one function body at the nesting limit.
const BODY_STACK: usize = 8 << 20;

impl Interpreter<'_> {
    pub(super) fn call_defined(&self, index: usize, arguments: &[Node], frame: &mut Frame) -> Result<Value> {
        self.context.budget.tick()?;
        let function = &self.unit.functions[index];
        let mut callee = self.frame(function.slot_count);
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            callee.store(parameter, self.operand(argument, frame)?)?;
        }
        let limit = self.context.budget.limits.nesting.saturating_mul(CALLS_PER_NESTING);
        if self.call_depth.get() >= limit {
            return Err(Error::limit(format!("recursion too deep: over the limit of {} calls", grouped(limit))));
        }
        self.call_depth.update(|depth| depth + 1);
        let result = stacker::maybe_grow(BODY_STACK, 2 * BODY_STACK, || self.evaluate(&function.body, &mut callee));
        self.call_depth.update(|depth| depth - 1);
        self.release(callee, function.slot_count);
        // The body's text may be that of another line, so the error is placed at the call.
        result.map(Value::moved).map_err(Error::unplaced)
    }

    pub(super) fn call_builtin(&self, call: &BuiltinCall, frame: &mut Frame) -> Result<Value> {
        let arguments = self.evaluate_all(&call.arguments, frame)?;
        self.call_builtin_with(call, arguments, frame)
    }

    pub(super) fn call_builtin_with(
        &self,
        call: &BuiltinCall,
        arguments: Vec<Value>,
        frame: &mut Frame,
    ) -> Result<Value> {
        let keywords = call.keywords.iter().map(|(keyword, node)| Ok((keyword.as_str(), self.evaluate(node, frame)?)));
        let keywords = keywords.collect::<Result<_>>()?;
        call.site.call(arguments, keywords, self.context).map_err(|error| match &call.hint {
            Some(hint) if error.span().is_none() && error.is_mistake() => error.hint(hint),
            _ => error,
        })
    }
}
