//! Branches, loops and handlers as jumps.

use abacist_math::context::{Result, Span};

use super::expressions::{attribute, call};
use super::{Action, Handler, Lowering, Place, Python, local, node};
use crate::resolve::{Node, Op};
use crate::syntax::python::ast::{self, Expr, Stmt};
use crate::syntax::python::{span, syntax_error};

/// What a `break`, a `return` or a bare `raise` must know of the statements round it.
#[derive(Clone, Copy)]
pub enum Block<'a> {
    Loop {
        next: usize,
        end: usize,
    },
    /// With the handler that is in force outside it.
    Guarded(Cleanup<'a>, Option<Handler>),
    /// An `except` clause, with the slot of its exception.
    Except(usize),
}

/// What runs however a block is left. It is lowered again at each way out.
#[derive(Clone, Copy)]
pub enum Cleanup<'a> {
    Finally(&'a [Stmt]),
    /// The end of a `with`, whose manager is in this slot.
    Exit(usize, Span),
}

fn call_method(slot: usize, name: &str, at: Span) -> Node {
    call(attribute(local(slot, at), name, at), Vec::new(), at)
}

impl<'a> Lowering<'a> {
    pub(super) fn jump_unless(&mut self, condition: &'a Expr, target: usize) -> Result<()> {
        let test = self.expression(condition)?;
        self.scope.emit(Action::JumpUnless(test, target), span(condition));
        Ok(())
    }

    fn within(&mut self, block: Block<'a>, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.scope.blocks.push(block);
        body(self)?;
        self.scope.blocks.pop();
        Ok(())
    }

    pub(super) fn branches(&mut self, statement: &'a ast::StmtIf) -> Result<()> {
        let later = statement.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body[..]));
        let mut clauses = std::iter::once((Some(&*statement.test), &statement.body[..])).chain(later).peekable();
        let end = self.scope.label();
        while let Some((condition, body)) = clauses.next() {
            let otherwise = self.scope.label();
            condition.map(|condition| self.jump_unless(condition, otherwise)).transpose()?;
            self.block(body)?;
            if clauses.peek().is_some() {
                self.scope.emit(Action::Jump(end), span(statement));
            }
            self.scope.place(otherwise);
        }
        self.scope.place(end);
        Ok(())
    }

    pub(super) fn while_loop(&mut self, statement: &'a ast::StmtWhile) -> Result<()> {
        let [next, otherwise, end] = [(); 3].map(|()| self.scope.label());
        self.scope.place(next);
        self.jump_unless(&statement.test, otherwise)?;
        self.within(Block::Loop { next, end }, |this| this.block(&statement.body))?;
        self.scope.emit(Action::Jump(next), span(statement));
        self.scope.place(otherwise);
        self.block(&statement.orelse)?;
        self.scope.place(end);
        Ok(())
    }

    pub(super) fn for_loop(&mut self, statement: &'a ast::StmtFor) -> Result<()> {
        let (iterable, target, end) =
            (self.expression(&statement.iter)?, self.place(&statement.target)?, self.scope.label());
        self.repeat(target, iterable, |this, next| {
            this.within(Block::Loop { next, end }, |this| this.block(&statement.body))
        })?;
        self.block(&statement.orelse)?;
        self.scope.place(end);
        Ok(())
    }

    /// A loop over items. Its body is given the label of the next turn.
    pub(super) fn repeat(
        &mut self,
        target: Place,
        iterable: Node,
        body: impl FnOnce(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let (cursor, at) = (self.scope.cursor(), iterable.span);
        self.scope.emit(Action::Iterate(cursor, iterable), at);
        self.turns(cursor, target, at, body)
    }

    /// As `repeat`, with a cursor that is open.
    pub(super) fn turns(
        &mut self,
        cursor: usize,
        target: Place,
        at: Span,
        body: impl FnOnce(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let (next, start) = (self.scope.label(), self.scope.label());
        // With the test at the end, a turn takes one jump.
        self.scope.emit(Action::Jump(next), at);
        self.scope.place(start);
        body(self, next)?;
        self.scope.place(next);
        self.scope.emit(Action::Next(cursor, target, start), at);
        Ok(())
    }

    pub(super) fn leave_loop(&mut self, is_break: bool, at: Span) -> Result<()> {
        let target = |(depth, block): (usize, &Block<'_>)| match block {
            Block::Loop { next, end } => Some((depth, if is_break { *end } else { *next })),
            _ => None,
        };
        let found = self.scope.blocks.iter().enumerate().rev().find_map(target);
        let (depth, target) = found.ok_or_else(|| syntax_error("'break' or 'continue' outside a loop", at))?;
        self.leave(depth, Action::Jump(target), at)
    }

    pub(super) fn leave_function(&mut self, value: Option<&'a Expr>, at: Span) -> Result<()> {
        if self.enclosing.is_empty() {
            return Err(syntax_error("'return' outside function", at));
        }
        let mut value = self.optional(value, at)?;
        if self.scope.blocks.iter().any(|block| matches!(block, Block::Guarded(..))) {
            value = local(self.temporary(value), at);
        }
        // As jumps, the branches of a recursive function need no node of their own.
        while let Op::Python(Python::Conditional(parts)) = value.op {
            let ([condition, then, rest], otherwise) = (*parts, self.scope.label());
            self.scope.emit(Action::JumpUnless(condition, otherwise), at);
            self.scope.emit(Action::Return(then), at);
            self.scope.place(otherwise);
            value = rest;
        }
        self.leave(0, Action::Return(value), at)
    }

    /// Runs the cleanup of each block deeper than `depth`, as code that stands outside that block, and then `action`.
    fn leave(&mut self, depth: usize, action: Action, at: Span) -> Result<()> {
        let (blocks, handler) = (self.scope.blocks.clone(), self.scope.handler);
        while self.scope.blocks.len() > depth {
            if let Some(Block::Guarded(cleanup, outer)) = self.scope.blocks.pop() {
                self.scope.handler = outer;
                self.clean_up(cleanup)?;
            }
        }
        self.scope.emit(action, at);
        (self.scope.blocks, self.scope.handler) = (blocks, handler);
        Ok(())
    }

    fn clean_up(&mut self, cleanup: Cleanup<'a>) -> Result<()> {
        match cleanup {
            Cleanup::Finally(body) => return self.block(body),
            Cleanup::Exit(slot, at) => self.scope.emit(Action::Evaluate(call_method(slot, "__exit__", at)), at),
        }
        Ok(())
    }

    /// Lowers `body` under a new handler, which it returns with its label not yet placed.
    fn handled(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<Handler> {
        let handler = Handler { target: self.scope.label(), slot: self.scope.slot() };
        let outer = self.scope.handler.replace(handler);
        body(self)?;
        self.scope.handler = outer;
        Ok(handler)
    }

    fn guarded(&mut self, cleanup: Cleanup<'a>, at: Span, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (block, end) = (Block::Guarded(cleanup, self.scope.handler), self.scope.label());
        let handler = self.handled(|this| this.within(block, body))?;
        self.clean_up(cleanup)?;
        self.scope.emit(Action::Jump(end), at);
        self.scope.place(handler.target);
        self.clean_up(cleanup)?;
        self.scope.emit(Action::Raise(local(handler.slot, at)), at);
        self.scope.place(end);
        Ok(())
    }

    pub(super) fn attempt(&mut self, statement: &'a ast::StmtTry) -> Result<()> {
        match &statement.finalbody[..] {
            [] => self.with_clauses(statement),
            body => self.guarded(Cleanup::Finally(body), span(statement), |this| this.with_clauses(statement)),
        }
    }

    fn with_clauses(&mut self, statement: &'a ast::StmtTry) -> Result<()> {
        let (at, end) = (span(statement), self.scope.label());
        let Handler { target, slot } = self.handled(|this| this.block(&statement.body))?;
        self.block(&statement.orelse)?;
        self.scope.emit(Action::Jump(end), at);
        self.scope.place(target);
        for ast::ExceptHandler::ExceptHandler(clause) in &statement.handlers {
            let (at, otherwise) = (span(clause), self.scope.label());
            if let Some(class) = &clause.type_ {
                let test = node(Python::Catches(slot, Box::new(self.expression(class)?)), at);
                self.scope.emit(Action::JumpUnless(test, otherwise), at);
            }
            if let Some(name) = &clause.name {
                let place = self.store(name, span(name));
                self.scope.emit(Action::Assign(place, local(slot, at)), at);
            }
            self.within(Block::Except(slot), |this| this.block(&clause.body))?;
            self.scope.emit(Action::Jump(end), at);
            self.scope.place(otherwise);
        }
        self.scope.emit(Action::Raise(local(slot, at)), at);
        self.scope.place(end);
        Ok(())
    }

    pub(super) fn handled_exception(&self) -> Option<usize> {
        self.scope
            .blocks
            .iter()
            .rev()
            .find_map(|block| if let Block::Except(slot) = block { Some(*slot) } else { None })
    }

    pub(super) fn with(&mut self, items: &'a [ast::WithItem], body: &'a [Stmt]) -> Result<()> {
        let Some((item, rest)) = items.split_first() else { return self.block(body) };
        self.context.budget.allow_depth(items.len())?;
        let (manager, at) = (self.expression(&item.context_expr)?, span(item));
        let slot = self.temporary(manager);
        let entered = call_method(slot, "__enter__", at);
        let action = match &item.optional_vars {
            Some(target) => Action::Assign(self.place(target)?, entered),
            None => Action::Evaluate(entered),
        };
        self.scope.emit(action, at);
        self.guarded(Cleanup::Exit(slot, at), at, |this| this.with(rest, body))
    }
}
