//! Comprehensions, series and folds.

use abacist_math::context::{Result, Span};

use super::{Clause, Loop, Node, Op, Reduction, Resolver, Source, Target};
use crate::builtin::{Fold, Form, Reading, Site};
use crate::syntax::{self, Expr, Invocation, Kind};
use crate::value::Value;

impl Resolver<'_> {
    pub(super) fn comprehension(&mut self, element: &Expr, clauses: &[syntax::Clause]) -> Result<Box<Loop>> {
        self.scoped(|resolver| {
            let clauses = clauses.iter().map(|clause| resolver.clause(clause)).collect::<Result<_>>()?;
            Ok(Box::new(Loop { clauses, element: resolver.expression(element)?, flattens: true }))
        })
    }

    fn clause(&mut self, clause: &syntax::Clause) -> Result<Clause> {
        let (pattern, items) = match clause {
            syntax::Clause::If(condition) => return self.expression(condition).map(Clause::If),
            syntax::Clause::For(pattern, items) => (pattern, items),
        };
        let source = match &items.ungrouped().kind {
            Kind::Call(call)
                if let Some(range) = self.builtin(&call.name).filter(|builtin| builtin.form == Form::Range) =>
            {
                Source::Range(self.builtin_call(range, call)?, items.span)
            }
            _ => Source::Items(self.expression(items)?),
        };
        Ok(Clause::For(self.bind(pattern)?, source))
    }

    /// A call that folds a generator or a series as it runs, unless its arguments are plain values.
    pub(super) fn fold(&mut self, fold: Fold, site: Site, call: &Invocation, span: Span) -> Result<Option<Op>> {
        let range = match &call.arguments[..] {
            [only] if let Kind::Comprehension(element, clauses) = &only.ungrouped().kind => {
                let mut generator = self.comprehension(element, clauses)?;
                if fold == Fold::Sum && self.environment.reading == Reading::Exact {
                    generator.filter_by_zeros();
                }
                return Ok(Some(Op::Fold(fold, generator)));
            }
            [_, Expr { kind: Kind::Tuple(range), .. }] => &range[..],
            [_, range @ ..] => range,
            [] => &[],
        };
        let ([counter, first, last], Fold::Sum | Fold::Product) = (range, fold) else { return Ok(None) };
        let (Some(name), term) = (counter.name(), &call.arguments[0]) else { return Ok(None) };
        if call.name.starts_with('\\') || call.arguments.len() == 2 || !self.has_value(name) {
            if let Some(closed) = self.closed_form(fold, [term, counter, first, last], span)? {
                return Ok(Some(closed));
            }
            let source = Source::Series(self.pair(first, last)?, Box::new(site));
            return self.scoped(|resolver| {
                let slot = resolver.bind_name(name, false).map_err(|error| error.at(counter.span))?;
                let clauses = vec![Clause::For(Target::Local(slot), source)];
                Ok(Some(Op::Fold(
                    fold,
                    Box::new(Loop { clauses, element: resolver.expression(term)?, flattens: false }),
                )))
            });
        }
        if !term.mentions(name) {
            return Ok(None);
        }
        let function = site.builtin.name;
        let note = format!(
            "{name} has a value, so this is the {function} of four numbers; for a series, use a counter with none"
        );
        Ok(Some(Node::new(Op::Builtin(self.builtin_call(site.builtin, call)?), span).noted(note).op))
    }

    /// `reduce(step, total, item, list, start?)`.
    pub(super) fn reduction(&mut self, site: &Site, arguments: &[Expr]) -> Result<Op> {
        let (Some(total), Some(item)) = (arguments[1].name(), arguments[2].name()) else {
            return Err(site.needs("names for the total and the item"));
        };
        let items = self.expression(&arguments[3])?;
        let start = arguments.get(4).map(|start| self.expression(start)).transpose()?;
        self.scoped(|resolver| {
            let (total, item) = (resolver.bind_name(total, false)?, resolver.bind_name(item, false)?);
            Ok(Op::Reduce(Box::new(Reduction { total, item, step: resolver.expression(&arguments[0])?, items, start })))
        })
    }
}

impl Loop {
    /// Turns the last filters of a sum into terms of zero, so that they may depend on an unknown.
    fn filter_by_zeros(&mut self) {
        while let Some(Clause::If(condition)) = self.clauses.pop_if(|clause| matches!(clause, Clause::If(_))) {
            let zero = || Node::new(Op::Constant(Value::int(0)), condition.span);
            let (term, otherwise) = (std::mem::replace(&mut self.element, zero()), zero());
            self.element.op = Op::Conditional(Box::new([condition, term, otherwise]));
        }
    }
}
