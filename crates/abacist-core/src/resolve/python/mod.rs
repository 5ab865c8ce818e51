//! From Python's syntax to the resolved tree. Expressions stay trees, and statements become a flat list with jumps,
//! so that a generator can stop anywhere and go on from an index.

mod blocks;
mod dotted;
mod expressions;
mod functions;
mod imports;
mod names;
mod scope;
mod statements;
mod tree;

use std::collections::BTreeSet;

use abacist_math::context::{Context, Result, Span};
use indexmap::IndexMap;
use scope::Scope;
pub use tree::*;

use super::{Function, Node, Op, Unit};
use crate::syntax::python::ast::Stmt;
use crate::syntax::python::span;
use crate::value::Value;
use crate::value::object::{Surface, Variable};

/// A program that can run.
pub struct Program {
    /// Its value is that of the last statement, if that is an expression.
    pub unit: Unit,
    /// In the order of their first mention.
    pub globals: IndexMap<String, Global>,
}

pub struct Global {
    pub variable: Variable,
    /// Whether the program binds it anywhere.
    pub is_bound: bool,
    /// Whether arithmetic is done on it, so that it cannot mean a function.
    pub is_operand: bool,
    pub first_mention: Span,
}

struct Lowering<'a> {
    source: &'a str,
    context: &'a Context,
    surface: &'static Surface,
    /// The function that is being lowered, and those round it, innermost last.
    scope: Scope<'a>,
    enclosing: Vec<Scope<'a>>,
    codes: Vec<Code>,
    globals: IndexMap<String, Global>,
    /// Every name in the program, of which `import *` binds those that its module has.
    mentioned: BTreeSet<&'a str>,
    /// Those that it binds outside its functions.
    bound: BTreeSet<&'a str>,
}

pub fn lower(body: &[Stmt], source: &str, surface: &'static Surface, context: &Context) -> Result<Program> {
    let names = names::of_body(body);
    let mut lowering = Lowering {
        source,
        context,
        surface,
        scope: Scope::new(names.captured),
        enclosing: Vec::new(),
        codes: Vec::new(),
        globals: IndexMap::new(),
        mentioned: names.mentioned,
        bound: names.bound,
    };
    match body.split_last() {
        Some((Stmt::Expr(last), before)) => {
            lowering.block(before)?;
            let value = lowering.expression(&last.value)?;
            lowering.scope.emit(Action::Show(value), span(last));
        }
        _ => lowering.block(body)?,
    }
    let Lowering { scope, mut codes, globals, .. } = lowering;
    codes.push(scope.finish("<module>", Signature::default()).0);
    let body = node(Python::Run(codes.len() - 1), Span::default());
    let main = Function { parameters: Vec::new(), body, slot_count: 0 };
    Ok(Program { unit: Unit { main, functions: Vec::new(), codes, source: source.into() }, globals })
}

fn node(op: Python, span: Span) -> Node {
    Node::new(Op::Python(op), span)
}

fn constant(value: Value, span: Span) -> Node {
    Node::new(Op::Constant(value), span)
}

fn local(slot: usize, span: Span) -> Node {
    Node::new(Op::Local(slot), span)
}
