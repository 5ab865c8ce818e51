//! Comprehensions, series and folds. Neither a range nor the terms of a fold are made into a list.

use std::ops::ControlFlow;

use abacist_math::context::{Error, Result};
use abacist_math::number::Number::Small;
use abacist_math::number::big::*;
use abacist_math::number::{Number, RunningSum};

use super::{Frame, Interpreter};
use crate::builtin::{Call, Fold};
use crate::resolve::{Clause, Loop, Reduction, Source};
use crate::value::{Flavour, Value};

/// What a `for` goes through.
enum Items {
    Progression { first: i64, step: i64, count: usize },
    List(Value),
}

/// One run of a loop.
struct Run<'a, Sink> {
    generator: &'a Loop,
    sink: Sink,
    /// Whether it may stop early, so that its steps are counted as they are taken and not beforehand.
    is_search: bool,
    steps: usize,
}

impl Items {
    fn range(arguments: &[Value]) -> Option<Self> {
        let (first, stop, step) = match arguments {
            [Value::Number(Small(stop))] => (0, *stop, 1),
            [Value::Number(Small(first)), Value::Number(Small(stop))] => (*first, *stop, 1),
            [Value::Number(Small(first)), Value::Number(Small(stop)), Value::Number(Small(step))] if *step != 0 => {
                (*first, *stop, *step)
            }
            _ => return None,
        };
        let distance = if (stop > first) == (step > 0) { stop.abs_diff(first) } else { 0 };
        Some(Self::Progression { first, step, count: usize::try_from(distance.div_ceil(step.unsigned_abs())).ok()? })
    }
}

impl Interpreter<'_> {
    pub(super) fn comprehension(&self, generator: &Loop, frame: &mut Frame) -> Result<Value> {
        let (mut items, mut elements) = (Vec::new(), 0);
        self.generate(generator, false, frame, |this, item| {
            elements += item.elements();
            items.push(item);
            this.context.budget.allow_elements(elements).map(ControlFlow::Continue)
        })?;
        Value::vector(items, &self.context.budget)
    }

    pub(super) fn fold(&self, fold: Fold, generator: &Loop, frame: &mut Frame) -> Result<Value> {
        let (mut terms, mut total) = (Vec::new(), None::<i64>);
        let mut fractions = None::<RunningSum>;
        let decisive = match fold {
            Fold::All => Some(false),
            Fold::Any => Some(true),
            Fold::Sum | Fold::Product => None,
        };
        self.generate(generator, decisive.is_some(), frame, |this, item| {
            match (item, decisive) {
                (Value::Number(Small(term)), _)
                    if fold == Fold::Sum
                        && let Some(sum) = total.unwrap_or(0).checked_add(term) =>
                {
                    total = Some(sum)
                }
                // Long fractions would fill the memory if they waited for the end.
                (Value::Number(term), _) if fold == Fold::Sum && term.is_rational() => {
                    fractions.get_or_insert_default().add(term, &this.context.budget)?
                }
                (item @ Value::Vector(_), _) if generator.flattens => {
                    if fold == Fold::Sum && item.is(Flavour::Array) {
                        this.context.note("every element counts; to add whole arrays, write sum([...], axis=0)");
                    }
                    terms.extend(Value::leaves(&[item]));
                    this.context.budget.allow_elements(terms.len())?;
                }
                (item, Some(decisive)) if !item.is_open() => {
                    if this.operators().truth(&item)? == decisive {
                        terms = vec![item];
                        return Ok(ControlFlow::Break(()));
                    }
                }
                (item, _) => terms.push(item),
            }
            Ok(ControlFlow::Continue(()))
        })?;
        terms.extend(fractions.map(|sum| sum.total(&self.context.budget)).transpose()?.map(Value::Number));
        terms.extend(total.map(Value::int));
        match decisive {
            Some(decisive) => self.operators().search(&terms, decisive),
            None if fold == Fold::Sum => self.operators().sum(terms),
            None => self.operators().product(terms),
        }
    }

    pub(super) fn reduce(&self, reduction: &Reduction, frame: &mut Frame) -> Result<Value> {
        let list = self.evaluate(&reduction.items, frame)?;
        let mut items = list.items()?.iter().cloned();
        let start =
            reduction.start.as_ref().map(|start| self.evaluate(start, frame)).transpose()?.or_else(|| items.next());
        items.try_fold(
            start.ok_or_else(|| Error::new("reduce needs a start where the list is empty"))?,
            |total, item| {
                self.context.budget.tick()?;
                (frame.slots[reduction.total], frame.slots[reduction.item]) = (Some(total), Some(item));
                self.evaluate(&reduction.step, frame)
            },
        )
    }

    /// Hands each element to `sink`, until that breaks.
    fn generate(
        &self,
        generator: &Loop,
        is_search: bool,
        frame: &mut Frame,
        sink: impl FnMut(&Self, Value) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.run_clauses(&generator.clauses, &mut Run { generator, sink, is_search, steps: 0 }, frame).map(drop)
    }

    fn run_clauses(
        &self,
        clauses: &[Clause],
        run: &mut Run<'_, impl FnMut(&Self, Value) -> Result<ControlFlow<()>>>,
        frame: &mut Frame,
    ) -> Result<ControlFlow<()>> {
        let (target, source, rest) = match clauses.split_first() {
            None => return self.emit(run, frame),
            Some((Clause::If(condition), rest)) => {
                let test = self.evaluate(condition, frame)?;
                let holds = self.operators().truth(&test).map_err(|error| error.within(condition.span))?;
                return if holds { self.run_clauses(rest, run, frame) } else { Ok(ControlFlow::Continue(())) };
            }
            Some((Clause::For(target, source), rest)) => (target, source, rest),
        };
        let items = self.items(source, frame)?;
        let (list, count) = match &items {
            Items::Progression { count, .. } => (&[][..], *count),
            Items::List(list) => (list.items()?, list.items()?.len()),
        };
        let is_innermost = !rest.iter().any(|clause| matches!(clause, Clause::For(..)));
        if !run.is_search {
            run.steps = run.steps.saturating_add(if is_innermost { count } else { 0 });
            self.context.budget.allow_elements(run.steps.max(count))?;
        }
        for index in 0..count {
            self.context.budget.tick()?;
            if run.is_search && is_innermost {
                run.steps += 1;
                self.context.budget.allow_elements(run.steps)?;
            }
            let item = match items {
                Items::Progression { first, step, .. } => {
                    Value::int(first.wrapping_add(step.wrapping_mul(index as i64)))
                }
                Items::List(_) => list.get(index).cloned().unwrap_or(Value::None),
            };
            frame.store(target, item)?;
            if if rest.is_empty() { self.emit(run, frame) } else { self.run_clauses(rest, run, frame) }?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    #[inline]
    fn emit(
        &self,
        run: &mut Run<'_, impl FnMut(&Self, Value) -> Result<ControlFlow<()>>>,
        frame: &mut Frame,
    ) -> Result<ControlFlow<()>> {
        let element = self.operand(&run.generator.element, frame)?;
        (run.sink)(self, element)
    }

    fn items(&self, source: &Source, frame: &mut Frame) -> Result<Items> {
        match source {
            Source::Items(node) => {
                let list = self.evaluate(node, frame)?;
                list.items().map_err(|error| error.within(node.span))?;
                Ok(Items::List(list))
            }
            Source::Range(call, span) => {
                let arguments = self.evaluate_all(&call.arguments, frame)?;
                match Items::range(&arguments).filter(|_| call.keywords.is_empty()) {
                    Some(progression) => Ok(progression),
                    None => self
                        .call_builtin_with(call, arguments, frame)
                        .map(Items::List)
                        .map_err(|error| error.within(*span)),
                }
            }
            Source::Series(bounds, site) => {
                let (bounds, call) = (self.evaluate_all(&**bounds, frame)?, Call::new(site, self.context));
                let integer = |bound: &Value| match bound {
                    Value::NonFinite(_) => {
                        Err(Error::new("an infinite series cannot be summed").hint("give a finite last term"))
                    }
                    _ => call.integer(&bound.number(call.budget)?),
                };
                let (first, last) = (integer(&bounds[0])?, integer(&bounds[1])?);
                let count = usize::try_from(&(&last - &first + Integer::ONE).max(Integer::ZERO)).unwrap_or(usize::MAX);
                call.budget.allow_elements(count)?;
                match (i64::try_from(&first), i64::try_from(&last)) {
                    (Ok(first), Ok(_)) => Ok(Items::Progression { first, step: 1, count }),
                    _ => Value::from_numbers(
                        (0..count).map(|step| Number::from(&first + Integer::from(step))),
                        call.budget,
                    )
                    .map(Items::List),
                }
            }
        }
    }
}
