//! The interpreter. It walks a resolved tree, and knows neither the text nor which tool called it.

mod arithmetic;
mod binding;
mod branches;
mod calls;
mod expression;
mod fallback;
mod frame;
mod indexing;
mod loops;
mod python;
mod speculation;

use std::cell::{Cell, RefCell};

use abacist_math::context::{Context, Result, Span};
pub use frame::unpacked;

use crate::resolve::{Globals, Unit};
use crate::value::object::{Frame, Session};
use crate::value::{Operators, Value};

/// One run of a unit. It is shared and not borrowed mutably, since a library function may call back into it.
pub struct Interpreter<'a> {
    context: &'a Context,
    globals: &'a Globals,
    unit: &'a Unit,
    session: &'a Session,
    /// Frames that calls are done with, so that the next ones need not allocate.
    #[expect(clippy::vec_box, reason = "a frame moves on every call, and a box is one word")]
    spare_frames: RefCell<Vec<Box<Frame>>>,
    call_depth: Cell<usize>,
    /// How many calls that bind variables are under way.
    binding_depth: Cell<u32>,
    /// How many conditions on an unknown are having both their branches evaluated.
    branch_depth: Cell<usize>,
}

impl<'a> Interpreter<'a> {
    pub fn new(unit: &'a Unit, globals: &'a Globals, context: &'a Context, session: &'a Session) -> Self {
        Self {
            context,
            globals,
            unit,
            session,
            spare_frames: RefCell::default(),
            call_depth: Cell::new(0),
            binding_depth: Cell::new(0),
            branch_depth: Cell::new(0),
        }
    }

    /// The value of an expression of the notation, with any formula in it concluded.
    pub fn value(&self) -> Result<Value> {
        let main = &self.unit.main;
        let value = self.evaluate(&main.body, &mut self.frame(main.slot_count))?;
        self.operators().conclude_all(&value).map_err(|error| error.within(main.body.span))
    }

    #[inline]
    fn operators(&self) -> Operators<'a> {
        Operators::new(self.context)
    }
}

/// Places the error, if any. Unlike `map_err` this does not copy a value, which would stall the processor.
#[inline(always)]
fn within<T>(mut result: Result<T>, span: Span) -> Result<T> {
    if let Err(error) = &mut result {
        error.place_within(span);
    }
    result
}
