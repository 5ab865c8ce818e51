//! The walk over the parts of the tree that only programs have.

mod calls;
mod displays;
mod expressions;
mod places;
mod statements;
mod turns;

use super::Interpreter;
use crate::value::object::Runtime;

impl Interpreter<'_> {
    #[inline(always)]
    pub fn runtime(&self) -> Runtime<'_> {
        let operators = self.operators();
        Runtime { context: self.context, budget: operators.budget, operators, session: self.session, host: self }
    }
}
