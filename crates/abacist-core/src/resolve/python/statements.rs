//! Simple statements, and the places that they store to.

use abacist_math::context::{Result, Span};

use super::expressions::{call, operator};
use super::{Action, Lowering, Place, Python, constant, local, node};
use crate::resolve::Node;
use crate::syntax::python::ast::{self, Expr, Stmt};
use crate::syntax::python::{span, syntax_error};
use crate::value::Value;

impl<'a> Lowering<'a> {
    pub(super) fn block(&mut self, body: &'a [Stmt]) -> Result<()> {
        body.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &'a Stmt) -> Result<()> {
        self.context.budget.step()?;
        let at = span(statement);
        let action = match statement {
            Stmt::Expr(ast::StmtExpr { value, .. }) => match &**value {
                Expr::Yield(_) | Expr::YieldFrom(_) => return self.yielding(value).map(drop),
                _ => Action::Evaluate(self.expression(value)?),
            },
            Stmt::Assign(assign) => return self.assignment(&assign.targets, &assign.value, at),
            // Annotations are never evaluated, so any type may be named in them.
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                return self.assignment(std::slice::from_ref(target), value, at);
            }
            Stmt::AugAssign(update) => {
                Action::Update(self.place(&update.target)?, operator(update.op), self.expression(&update.value)?)
            }
            Stmt::Delete(delete) => {
                let places = delete.targets.iter().map(|target| self.place(target)).collect::<Result<_>>()?;
                self.scope.emit(Action::Delete(Place::Unpack(places, None)), at);
                delete.targets.iter().filter_map(Expr::as_name_expr).for_each(|name| self.uncover(&name.id, at));
                return Ok(());
            }
            Stmt::FunctionDef(function) => {
                let value = self.definition(function)?;
                Action::Assign(self.store(&function.name, span(&function.name)), value)
            }
            Stmt::Raise(ast::StmtRaise { exc: Some(exception), .. }) => Action::Raise(self.expression(exception)?),
            Stmt::Raise(_) => Action::Raise(match self.handled_exception() {
                Some(slot) => local(slot, at),
                None => self.exception(
                    "RuntimeError",
                    Some(constant(Value::text("No active exception to reraise"), at)),
                    at,
                ),
            }),
            Stmt::Assert(assertion) => return self.assertion(assertion),
            Stmt::Import(import) => return import.names.iter().try_for_each(|alias| self.import(alias)),
            Stmt::ImportFrom(import) => return self.import_from(import),
            Stmt::If(branches) => return self.branches(branches),
            Stmt::While(repeat) => return self.while_loop(repeat),
            Stmt::For(each) => return self.for_loop(each),
            Stmt::Try(attempt) => return self.attempt(attempt),
            Stmt::With(with) => return self.with(&with.items, &with.body),
            Stmt::Break(_) => return self.leave_loop(true, at),
            Stmt::Continue(_) => return self.leave_loop(false, at),
            Stmt::Return(leave) => return self.leave_function(leave.value.as_deref(), at),
            Stmt::Nonlocal(_) if self.enclosing.is_empty() => {
                return Err(syntax_error("nonlocal declaration not allowed at module level", at));
            }
            Stmt::AnnAssign(_) | Stmt::TypeAlias(_) | Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Pass(_) => {
                return Ok(());
            }
            Stmt::ClassDef(_) | Stmt::Match(_) | Stmt::IpyEscapeCommand(_) => {
                return Err(syntax_error("invalid syntax", at));
            }
        };
        self.scope.emit(action, at);
        Ok(())
    }

    fn assignment(&mut self, targets: &'a [Expr], value: &'a Expr, at: Span) -> Result<()> {
        let pair = |expr: &'a Expr| {
            let items = expr.as_tuple_expr().map(|tuple| &tuple.elts[..])?;
            <&[Expr; 2]>::try_from(items).ok().filter(|items| !items.iter().any(Expr::is_starred_expr))
        };
        if let [target] = targets {
            let action = if let Some(([a, b], [x, y])) = pair(target).zip(pair(value)) {
                let (x, y) = (self.expression(x)?, self.expression(y)?);
                Action::AssignPair(Box::new([(self.place(a)?, x), (self.place(b)?, y)]))
            } else {
                let is_yield = matches!(value, Expr::Yield(_) | Expr::YieldFrom(_));
                let value = if is_yield { self.yielding(value) } else { self.expression(value) }?;
                Action::Assign(self.place(target)?, value)
            };
            self.scope.emit(action, at);
            return Ok(());
        }
        let value = self.expression(value)?;
        let slot = self.temporary(value);
        for target in targets {
            let place = self.place(target)?;
            self.scope.emit(Action::Assign(place, local(slot, at)), at);
        }
        Ok(())
    }

    pub(super) fn place(&mut self, target: &'a Expr) -> Result<Place> {
        Ok(match target {
            Expr::Name(name) => self.store(&name.id, span(target)),
            Expr::Subscript(item) => {
                Place::Item(Box::new([self.expression(&item.value)?, self.expression(&item.slice)?]))
            }
            Expr::Attribute(attribute) => {
                Place::Attribute(Box::new(self.expression(&attribute.value)?), attribute.attr.to_string())
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                if elts.iter().filter(|item| item.is_starred_expr()).count() > 1 {
                    return Err(syntax_error("multiple starred expressions in assignment", span(target)));
                }
                let places =
                    elts.iter().map(|item| self.place(item.as_starred_expr().map_or(item, |star| &star.value)));
                Place::Unpack(places.collect::<Result<_>>()?, elts.iter().position(Expr::is_starred_expr))
            }
            _ => return Err(syntax_error("cannot assign to this", span(target))),
        })
    }

    fn exception(&self, class: &str, message: Option<Node>, at: Span) -> Node {
        call(constant(Value::Class((self.surface.exception)(class)), at), message.into_iter().collect(), at)
    }

    fn assertion(&mut self, assertion: &'a ast::StmtAssert) -> Result<()> {
        let (at, failed, end) = (span(assertion), self.scope.label(), self.scope.label());
        self.jump_unless(&assertion.test, failed)?;
        self.scope.emit(Action::Jump(end), at);
        self.scope.place(failed);
        let message = assertion.msg.as_ref().map(|message| self.expression(message)).transpose()?;
        self.scope.emit(Action::Raise(self.exception("AssertionError", message, at)), at);
        self.scope.place(end);
        Ok(())
    }

    /// Returns the value of the `yield`. Nothing can be sent to a generator, so only `yield from` has one.
    fn yielding(&mut self, expr: &'a Expr) -> Result<Node> {
        let at = span(expr);
        if self.enclosing.is_empty() {
            return Err(syntax_error("'yield' outside function", at));
        }
        self.scope.is_generator = true;
        if let Expr::YieldFrom(source) = expr {
            let iterable = self.expression(&source.value)?;
            let (source, cursor) = (self.temporary(iterable), self.scope.cursor());
            self.scope.emit(Action::Iterate(cursor, local(source, at)), at);
            self.scope.emit(Action::YieldFrom(cursor), at);
            return Ok(node(Python::Returned(source), at));
        }
        let value = self.optional(expr.as_yield_expr().and_then(|item| item.value.as_deref()), at)?;
        self.scope.emit(Action::Yield(value), at);
        Ok(constant(Value::None, at))
    }
}
