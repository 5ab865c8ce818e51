//! The walk over an expression of the notation.

use abacist_math::context::{Error, Fault, Result, Span, quote};

use super::{BuiltinCall, Link, Node, Op, Resolver};
use crate::builtin::{Form, Reading, Site};
use crate::syntax::{self, Binary, Expr, Kind};
use crate::value::{Flavour, Format, Value};
use crate::{dates, units};

/// The functions that may follow `to`.
const LAYOUTS: [&str; 5] = ["hex", "bin", "oct", "polar", "complex"];

fn is_text(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Text(_))
}

impl Resolver<'_> {
    /// Only a limit fails here. A mistake becomes a node that fails when it is reached.
    pub(super) fn expression(&mut self, expr: &Expr) -> Result<Node> {
        self.context.budget.step()?;
        let expr = expr.ungrouped();
        let op = match self.op(expr) {
            Err(error) if error.fault() != Fault::Limit => Op::Fail(error),
            op => op.map_err(|error| error.within(expr.span))?,
        };
        Ok(Node::new(op, expr.span))
    }

    pub(super) fn expressions<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Node>> {
        exprs.into_iter().map(|expr| self.expression(expr)).collect()
    }

    pub(super) fn boxed(&mut self, expr: &Expr) -> Result<Box<Node>> {
        self.expression(expr).map(Box::new)
    }

    pub(super) fn pair(&mut self, first: &Expr, second: &Expr) -> Result<Box<[Node; 2]>> {
        Ok(Box::new([self.expression(first)?, self.expression(second)?]))
    }

    fn op(&mut self, expr: &Expr) -> Result<Op> {
        if self.environment.takes_complex
            && let Some(op) = self.in_complex_equation(expr)?
        {
            return Ok(op);
        }
        Ok(match &expr.kind {
            Kind::Number(number) => Op::Constant(Value::Number(number.clone())),
            Kind::Name(name) => self.name(name, expr.span).map_err(|error| error.at(expr.span))?,
            Kind::Text(text) if !dates::is_iso(text) && !dates::is_local(text) => {
                let error = Error::new(format!("Disallowed string \"{}\"", quote(text))).at(expr.span);
                return Err(error.hint("only dates and time zones can be quoted"));
            }
            Kind::Date(time) if !dates::is_iso(time) => Op::Clock(time.clone()),
            Kind::Text(date) | Kind::Date(date) => Op::Date(date.clone()),
            Kind::Group(inner) => self.op(inner)?,
            Kind::List(items) => Op::Vector(self.expressions(items)?, Flavour::Plain),
            Kind::Tuple(items) => Op::Vector(self.expressions(items)?, Flavour::Tuple),
            Kind::Unary(operator, operand) => Op::Unary(*operator, self.boxed(operand)?),
            Kind::Chain(first, rest) => self.arithmetic(first, rest, expr.span)?,
            Kind::Logic(connective, operands) => Op::Logic(*connective, self.expressions(operands)?),
            Kind::Power(base, exponent) => Op::Power(self.pair(base, exponent)?, self.environment.reading),
            Kind::Compare(first, rest) => match &rest[..] {
                // Text may be compared with what a table holds, but not with other quoted text.
                [(comparison, second)] if comparison.is_equality() && is_text(first) != is_text(second) => {
                    Op::Compare(*comparison, Box::new([self.cell(first)?, self.cell(second)?]))
                }
                [(comparison, second)] => Op::Compare(*comparison, self.pair(first, second)?),
                _ => {
                    let rest = rest.iter().map(|(comparison, operand)| Ok((*comparison, self.expression(operand)?)));
                    let rest = rest.collect::<Result<_>>()?;
                    Op::CompareChain(self.boxed(first)?, rest)
                }
            },
            Kind::Conditional(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.expression(part));
                Op::Conditional(Box::new([condition?, then?, otherwise?]))
            }
            Kind::Call(call) => self.call(call, expr.span)?,
            Kind::Index(record, index) if let Kind::Text(name) = &index.kind => {
                Op::Field(self.boxed(record)?, name.clone())
            }
            Kind::Index(list, index) => Op::Index(self.pair(list, index)?),
            Kind::Slice(list, bounds) => {
                let [start, stop, step] =
                    bounds.each_ref().map(|bound| bound.as_ref().map(|bound| self.expression(bound)).transpose());
                Op::Slice(self.boxed(list)?, Box::new([start?, stop?, step?]))
            }
            Kind::Comprehension(element, clauses) => Op::Comprehension(self.comprehension(element, clauses)?),
            Kind::Equation(left, right) if self.environment.reading != Reading::Numeric => {
                Op::Equation(self.pair(left, right)?)
            }
            Kind::Equation(..) => {
                return Err(Error::new("an equation has no value").hint("pass it to solve, or compare with =="));
            }
            Kind::Measure(value, unit) => Op::Measure(self.boxed(value)?, unit.clone()),
            Kind::Compound(parts) => {
                for pair in parts.windows(2) {
                    if let (Kind::Measure(_, first), Kind::Measure(_, second)) = (&pair[0].kind, &pair[1].kind) {
                        units::check_compound(first, second)?;
                    }
                }
                Op::Compound(self.expressions(parts)?)
            }
            Kind::Convert(value, syntax::Target::Unit(unit)) => Op::Convert(self.boxed(value)?, unit.clone()),
            Kind::Convert(value, syntax::Target::Named(name, span)) => self.conversion(value, name, *span)?,
        })
    }

    fn conversion(&mut self, value: &Expr, name: &str, span: Span) -> Result<Op> {
        if let Some(format) = Format::named(name) {
            return Ok(Op::Format(self.boxed(value)?, format));
        }
        Ok(match (self.names.library.find)(name).filter(|builtin| LAYOUTS.contains(&builtin.name)) {
            Some(builtin) => {
                let site = Site::new(builtin, name, self.environment.reading, Vec::new());
                Op::Builtin(Box::new(BuiltinCall::plain(site, vec![self.expression(value)?])))
            }
            None => Op::ConvertDate(self.boxed(value)?, Box::new((name.into(), span))),
        })
    }

    pub(super) fn chain(&mut self, first: &Expr, rest: &[(Binary, Expr)]) -> Result<Op> {
        let (start, mut percents) = (first.span, self.percents(first, rest));
        let (mut first, rest) = match rest {
            [(operator @ (Binary::Modulo | Binary::Remainder), modulus), rest @ ..] => {
                (Node::new(self.modulo(first, *operator, modulus)?, start.to(modulus.span)), rest)
            }
            _ => (self.expression(first)?, rest),
        };
        let mut links = Vec::new();
        for ((operator, operand), percent) in rest.iter().zip(percents.split_off(percents.len() - rest.len())) {
            links.push(Link {
                operator: *operator,
                operand: self.hour_as_divisor(*operator, operand).map_or_else(|| self.expression(operand), Ok)?,
                percent,
                span: start.to(operand.span),
            });
        }
        drop_notes_on_bases(&mut first, &mut links);
        Ok(match links.pop_if(|last| rest.len() == 1 && last.percent.is_none()) {
            Some(only) => Op::Binary(only.operator, Box::new([first, only.operand])),
            None if links.is_empty() => first.op,
            None => Op::Chain(Box::new(first), links),
        })
    }

    /// `value % modulus`, where the value may be a power that is too large to work out.
    pub(super) fn modulo(&mut self, value: &Expr, operator: Binary, modulus: &Expr) -> Result<Op> {
        let (base, exponent) = match &value.ungrouped().kind {
            Kind::Power(base, exponent) => (&**base, &**exponent),
            Kind::Call(call)
                if let ([base, exponent], []) = (&call.arguments[..], &call.keywords[..])
                    && self.builtin(&call.name).is_some_and(|builtin| builtin.form == Form::Power) =>
            {
                (base, exponent)
            }
            _ => return Ok(Op::Binary(operator, self.pair(value, modulus)?)),
        };
        let operands = [self.expression(base)?, self.expression(exponent)?, self.expression(modulus)?];
        Ok(Op::PowerModulo(operator, Box::new(operands), self.environment.reading))
    }
}

/// The base of the logarithms in `log(a) / log(b)` cannot matter.
fn drop_notes_on_bases(first: &mut Node, links: &mut [Link]) {
    fn logarithm(node: &mut Node) -> Option<&mut Site> {
        let Op::Builtin(call) = &mut node.op else { return None };
        (call.site.spelling == "log" && call.arguments.len() == 1).then_some(&mut call.site)
    }
    let mut numerator = logarithm(first);
    for link in links {
        numerator = match (numerator, link.operator, logarithm(&mut link.operand)) {
            (Some(above), Binary::Divide, Some(below)) => {
                (above.caveat, below.caveat) = (None, None);
                None
            }
            (_, Binary::Multiply, factor) => factor,
            _ => None,
        };
    }
}
