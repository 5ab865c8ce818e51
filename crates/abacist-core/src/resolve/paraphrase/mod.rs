//! A statement written again in plain notation, which shows how it was read.
//!
//! It is printed from the syntax tree, as the resolved tree has slots in place of names and rearranges the arguments
//! of a binder. The parser has made every decision on grouping by then. The few that are the resolver's, such as
//! whether `+ 10%` adds a share, are asked of the same methods that resolve them.
//!
//! No rule has to report that it took a liberty: a statement is plain only if printing its tree gives its text back.

mod literals;
mod operands;
mod operators;

use abacist_math::context::Span;
use operators::Level;

use super::Resolver;
use crate::dates::is_iso;
use crate::syntax::{Expr, Kind, Pattern, Statement};

/// A longer statement is cut in the middle.
const MAX_CHARS: usize = 1_000;

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    /// With the brackets of the input and only such others as precedence needs, to be compared with the input.
    Verbatim,
    /// With brackets round every operation that is an operand, and long lists cut.
    Explicit,
}

/// Printed text, with the level of its loosest operator.
struct Phrase {
    text: String,
    level: Level,
}

struct Printer<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    source: &'r str,
    manner: Manner,
}

impl Resolver<'_> {
    /// Whether the statement at `span` uses only plain literals, names, calls and Python's operators.
    pub fn is_plain(&mut self, statement: &Statement, source: &str, span: Span) -> bool {
        let has_units_or_dates = |expr: &Expr| {
            expr.parts().iter().any(|part| matches!(part.kind, Kind::Measure(..) | Kind::Convert(..) | Kind::Date(_)))
        };
        let mut printer = Printer { resolver: self, source, manner: Manner::Verbatim };
        let is_as_written = |read: String| read == span.of(source) || squeezed(&read) == squeezed(span.of(source));
        !statement.expressions().into_iter().any(has_units_or_dates) && is_as_written(printer.statement(statement))
    }

    /// The statement in plain notation, with every grouping shown.
    pub fn paraphrase(&mut self, statement: &Statement, source: &str) -> String {
        let text = Printer { resolver: self, source, manner: Manner::Explicit }.statement(statement);
        let chars: Vec<char> = text.chars().collect();
        if chars.len() <= MAX_CHARS {
            return text;
        }
        let (start, end) = (&chars[..MAX_CHARS / 2], &chars[chars.len() - MAX_CHARS / 2..]);
        format!("{} ... {}", String::from_iter(start), String::from_iter(end))
    }
}

/// The text without what Python leaves to taste: spaces, comments, trailing commas, the kind of quotes, and the square
/// brackets that a generator or a tuple does without.
fn squeezed(text: &str) -> Vec<u8> {
    let (mut code, mut last, mut in_comment) = (Vec::with_capacity(text.len()), 0, false);
    for c in text.bytes() {
        in_comment = c == b'#' || (in_comment && c != b'\n');
        if in_comment || c.is_ascii_whitespace() {
            continue;
        }
        if matches!((last, c), (b'*', b'*') | (b',', b')' | b']')) {
            code.pop();
        }
        last = match (last, c) {
            (b'*', b'*') => b'^',
            (_, b'\'') => b'"',
            _ => c,
        };
        if !matches!(c, b'[' | b']') {
            code.push(last);
        }
    }
    code
}

impl Printer<'_, '_> {
    fn is_explicit(&self) -> bool {
        self.manner == Manner::Explicit
    }

    fn statement(&mut self, statement: &Statement) -> String {
        match statement {
            Statement::Value(expr) => self.whole(expr),
            Statement::Assign(assignments) => {
                let parts: Vec<String> =
                    assignments.iter().map(|(target, expr)| self.assignment(target, expr)).collect();
                parts.join("; ")
            }
            Statement::Define(definition) => {
                let parameters: Vec<String> = definition.parameters.iter().map(|name| pattern(name, true)).collect();
                let body = self.binding(&definition.parameters, |printer| printer.whole(&definition.body));
                format!("{}({}) = {body}", definition.name, parameters.join(", "))
            }
        }
    }

    fn assignment(&mut self, target: &Pattern, expr: &Expr) -> String {
        // The value of `x += 1` starts where its target does.
        let is_update =
            matches!(target, Pattern::Name(_, span) if span.start == expr.span.start) && !self.is_explicit();
        let target = pattern(target, false);
        match &expr.kind {
            Kind::Chain(_, rest) if is_update && let [(operator, operand)] = &rest[..] => {
                format!("{target} {}= {}", operators::sign(*operator), self.whole(operand))
            }
            Kind::Power(_, exponent) if is_update => format!("{target} ^= {}", self.whole(exponent)),
            _ => format!("{target} = {}", self.whole(expr)),
        }
    }

    /// Prints with the names of `patterns` as locals, which hide variables.
    fn binding<'p, T>(
        &mut self,
        patterns: impl IntoIterator<Item = &'p Pattern>,
        print: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.resolver.locals.len();
        // A name that cannot be bound is reported when the statement runs.
        patterns.into_iter().for_each(|pattern| drop(self.resolver.bind(pattern)));
        let printed = print(self);
        self.resolver.locals.truncate(outer);
        printed
    }

    /// An expression where nothing stands beside it.
    fn whole(&mut self, expr: &Expr) -> String {
        self.phrase(expr).text
    }

    fn phrase(&mut self, expr: &Expr) -> Phrase {
        match &expr.kind {
            Kind::Number(number) => self.number(number, expr.span),
            Kind::Name(name) => Phrase::atom(name.clone()),
            Kind::Date(time) if !is_iso(time) => literals::clock_time(time),
            Kind::Text(text) | Kind::Date(text) => Phrase::atom(literals::quoted(text)),
            Kind::Group(inner) if self.is_explicit() => self.phrase(inner),
            Kind::Group(inner) => Phrase::atom(format!("({})", self.whole(inner))),
            Kind::List(items) => Phrase::atom(format!("[{}]", self.items(items))),
            Kind::Tuple(items) => {
                Phrase::atom(format!("({}{})", self.items(items), if items.len() == 1 { "," } else { "" }))
            }
            Kind::Unary(operator, operand) => self.unary(*operator, operand),
            Kind::Chain(first, rest) => self.chain(first, rest),
            Kind::Logic(connective, operands) => self.logic(*connective, operands),
            Kind::Power(base, exponent) => self.power(base, exponent),
            Kind::Compare(first, rest) => self.comparisons(first, rest),
            Kind::Conditional(parts) => self.conditional(parts),
            Kind::Call(call) if let ("\\complex", [_, size]) = (&*call.name, &call.arguments[..]) => {
                self.imaginary(size)
            }
            Kind::Call(call) => Phrase::atom(self.call(call, expr.span)),
            Kind::Index(list, index) => Phrase::atom(self.index(list, index)),
            Kind::Slice(list, bounds) => Phrase::atom(self.slice(list, bounds)),
            Kind::Comprehension(element, clauses) => Phrase::atom(self.comprehension(element, clauses)),
            Kind::Equation(left, right) => {
                Phrase { text: format!("{} = {}", self.whole(left), self.whole(right)), level: Level::Conversion }
            }
            Kind::Measure(value, unit) => self.measure(value, unit),
            Kind::Compound(parts) => {
                let parts: Vec<String> = parts.iter().map(|part| self.whole(part)).collect();
                Phrase { text: parts.join(" "), level: Level::Measure }
            }
            Kind::Convert(value, target) => self.conversion(value, target),
        }
    }
}

impl Phrase {
    fn atom(text: String) -> Self {
        Self { text, level: Level::Atom }
    }

    /// The text, in brackets if it is looser than `least`.
    fn at_least(self, least: Level) -> String {
        if self.level < least { format!("({})", self.text) } else { self.text }
    }
}

fn pattern(target: &Pattern, is_inner: bool) -> String {
    match target {
        Pattern::Name(name, _) => name.clone(),
        Pattern::Tuple(items) => {
            let names = items.iter().map(|item| pattern(item, true)).collect::<Vec<_>>().join(", ");
            if is_inner { format!("({names})") } else { names }
        }
    }
}
