//! Whatever has names of its own: functions, lambdas, generator expressions and comprehensions.

use std::rc::Rc;

use abacist_math::context::{Result, Span};

use super::expressions::call;
use super::names::{self, Names};
use super::scope::{Scope, Storage};
use super::{
    Action, Collection, Comprehension, ComprehensionLoop, Definition, Lowering, Place, Python, Signature, local, node,
};
use crate::resolve::Node;
use crate::syntax::python::ast::{self, Expr};
use crate::syntax::python::{span, syntax_error};

impl<'a> Lowering<'a> {
    pub(super) fn definition(&mut self, function: &'a ast::StmtFunctionDef) -> Result<Node> {
        let (names, at) = (names::of_body(&function.body), span(&function.name));
        let mut value =
            self.function(&function.name, Some(&function.parameters), names, at, |this| this.block(&function.body))?;
        self.context.budget.allow_depth(function.decorator_list.len())?;
        for decorator in function.decorator_list.iter().rev() {
            value = call(self.expression(&decorator.expression)?, vec![value], span(decorator));
        }
        Ok(value)
    }

    pub(super) fn lambda(&mut self, lambda: &'a ast::ExprLambda) -> Result<Node> {
        let (names, at) = (names::of_expression(&lambda.body), span(lambda));
        self.function("<lambda>", lambda.parameters.as_deref(), names, at, |this| {
            this.leave_function(Some(&lambda.body), at)
        })
    }

    fn function(
        &mut self,
        name: &str,
        parameters: Option<&'a ast::Parameters>,
        names: Names<'a>,
        at: Span,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Node> {
        let (mut signature, mut defaults, mut slots) = (Signature::default(), Vec::new(), Vec::new());
        if let Some(parameters) = parameters {
            for parameter in parameters.iter_non_variadic_params() {
                defaults.push(parameter.default().map(|default| self.expression(default)).transpose()?);
                signature.names.push(Rc::new(parameter.name().to_string().into()));
                slots.push(parameter.name().as_str());
            }
            slots.extend(parameters.vararg.iter().chain(&parameters.kwarg).map(|parameter| parameter.name.as_str()));
            signature.positional_only = parameters.posonlyargs.len();
            signature.positional = signature.positional_only + parameters.args.len();
            (signature.has_rest, signature.has_keywords) = (parameters.vararg.is_some(), parameters.kwarg.is_some());
        }
        let Names { bound, global, nonlocal, captured, .. } = names;
        let definition = self.in_scope(Scope::new(captured), name, signature, defaults, |this| {
            for name in &slots {
                let slot = this.scope.slot();
                if let Storage::Cell(cell) = this.scope.declare(name, Some(slot)) {
                    this.scope.emit(Action::Assign(Place::Cell(cell), local(slot, at)), at);
                }
            }
            this.scope.names.extend(global.iter().map(|name| (*name, Storage::Global)));
            if let Some(name) = nonlocal.iter().find(|name| matches!(this.storage(name), Storage::Global)) {
                return Err(syntax_error(format!("no binding for nonlocal '{name}' found"), at));
            }
            for name in bound
                .iter()
                .filter(|name| !slots.contains(name) && !global.contains(*name) && !nonlocal.contains(*name))
            {
                this.scope.declare(name, None);
            }
            body(this)
        })?;
        Ok(node(Python::Define(Box::new(definition)), at))
    }

    /// Lowers `body` as a code of its own.
    fn in_scope(
        &mut self,
        scope: Scope<'a>,
        name: &str,
        signature: Signature,
        defaults: Vec<Option<Node>>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Definition> {
        self.enclosing.push(std::mem::replace(&mut self.scope, scope));
        body(self)?;
        let scope = std::mem::replace(&mut self.scope, self.enclosing.pop().unwrap_or_default());
        let (code, captures) = scope.finish(name, signature);
        self.codes.push(code);
        Ok(Definition { code: self.codes.len() - 1, defaults, captures })
    }

    /// A generator function that is called at once, with the first iterable open in its first cursor.
    pub(super) fn generator(&mut self, generator: &'a ast::ExprGenerator) -> Result<Node> {
        let (loops, at) = (&generator.generators[..], span(generator));
        self.context.budget.allow_depth(loops.len())?;
        let first = self.optional(loops.first().map(|each| &each.iter), at)?;
        let scope = Scope::new(names::of_generator(&generator.elt, loops).captured);
        let function = self.in_scope(scope, "<genexpr>", Signature::default(), Vec::new(), |this| {
            this.scope.is_generator = true;
            let first = this.scope.cursor();
            this.declare_targets(loops);
            this.generator_loops(loops, Some(first), &generator.elt)
        })?;
        Ok(node(Python::Generator(Box::new((function, first))), at))
    }

    fn generator_loops(
        &mut self,
        loops: &'a [ast::Comprehension],
        open: Option<usize>,
        element: &'a Expr,
    ) -> Result<()> {
        let Some((each, rest)) = loops.split_first() else {
            let value = self.expression(element)?;
            self.scope.emit(Action::Yield(value), span(element));
            return Ok(());
        };
        let body = |this: &mut Self, next| {
            each.ifs.iter().try_for_each(|condition| this.jump_unless(condition, next))?;
            this.generator_loops(rest, None, element)
        };
        if let Some(cursor) = open {
            let target = self.place(&each.target)?;
            return self.turns(cursor, target, span(&each.iter), body);
        }
        let (iterable, target) = (self.expression(&each.iter)?, self.place(&each.target)?);
        self.repeat(target, iterable, body)
    }

    /// Returns the cells among them.
    fn declare_targets(&mut self, loops: &'a [ast::Comprehension]) -> Vec<usize> {
        let names: std::collections::BTreeSet<_> =
            loops.iter().flat_map(|each| names::of_expression(&each.target).bound).collect();
        let cell = |storage| if let Storage::Cell(cell) = storage { Some(cell) } else { None };
        names.into_iter().filter_map(|name| cell(self.scope.declare(name, None))).collect()
    }

    pub(super) fn comprehension(
        &mut self,
        collection: Collection,
        elements: &[&'a Expr],
        generators: &'a [ast::Comprehension],
    ) -> Result<Python> {
        self.context.budget.allow_depth(generators.len())?;
        // Only the first iterable is read outside the comprehension's names.
        let mut first = generators.first().map(|each| self.expression(&each.iter)).transpose()?;
        let (outer, cells, mut loops) = (self.scope.names.len(), self.declare_targets(generators), Vec::new());
        for each in generators {
            let iterable = first.take().map_or_else(|| self.expression(&each.iter), Ok)?;
            loops.push(ComprehensionLoop {
                target: self.place(&each.target)?,
                iterable,
                conditions: self.expressions(&each.ifs)?,
            });
        }
        let elements = elements.iter().map(|element| self.expression(element)).collect::<Result<_>>()?;
        self.scope.names.truncate(outer);
        Ok(Python::Comprehension(Box::new(Comprehension { collection, loops, elements, cells })))
    }
}
