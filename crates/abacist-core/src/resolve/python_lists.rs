//! `+` and `*` on lists, which work element by element here, and join and repeat in Python.

use abacist_math::context::{Result, Span};

use super::{Node, Op, Resolver};
use crate::syntax::{Binary, Expr, Invocation, Kind};

const BUILT_INS: [&str; 3] = ["len", "sorted", "list"];

/// A list, and how often it is repeated.
pub(super) type Repetition<'a> = (&'a Expr, Option<&'a Expr>);

fn is_single(expr: &Expr) -> bool {
    matches!(&expr.kind, Kind::List(items) if items.len() == 1 && !matches!(items[0].kind, Kind::List(_)))
}

/// Whether the square brackets may only group, as in `[1 + r] * 10`.
fn may_group(list: &Expr) -> bool {
    matches!(list.items(), Some([only]) if matches!(only.kind, Kind::Chain(..) | Kind::Power(..)))
}

/// The parts of `[a] * n` or `n * [a]`.
fn repetition<'a>(first: &'a Expr, rest: &'a [(Binary, Expr)]) -> Option<Repetition<'a>> {
    match rest {
        [(Binary::Multiply, second)] if is_single(first) && second.items().is_none() => Some((first, Some(second))),
        [(Binary::Multiply, second)] if is_single(second) && first.items().is_none() => Some((second, Some(first))),
        _ => None,
    }
}

/// The parts of `[a, b] * 3`. With any other count than a literal, the factor may be an array.
fn literal_repetition<'a>(first: &'a Expr, rest: &'a [(Binary, Expr)]) -> Option<Repetition<'a>> {
    let [(Binary::Multiply, second)] = rest else { return None };
    let fits = |(list, count): &(&Expr, &Expr)| {
        matches!(list.kind, Kind::List(_)) && count.literal().is_some_and(|count| count.is_int())
    };
    [(first, second), (second, first)].into_iter().find(fits).map(|(list, count)| (list, Some(count)))
}

/// The parts of a sum of lists as they are written, each of which may be repeated.
fn lists_in_sum<'a>(first: &'a Expr, rest: &'a [(Binary, Expr)]) -> Option<Vec<Repetition<'a>>> {
    let part = |part: &'a Expr| match &part.kind {
        Kind::Chain(first, rest) => repetition(first, rest),
        kind => matches!(kind, Kind::List(_)).then_some((part, None)),
    };
    let further = rest.iter().map(|(operator, operand)| part(operand).filter(|_| *operator == Binary::Add));
    std::iter::once(part(first)).chain(further).collect()
}

/// The parts of `[-1000] + [300] * 5`, which has Python's meaning because only Python writes it.
pub(super) fn joined<'a>(first: &'a Expr, rest: &'a [(Binary, Expr)]) -> Option<Vec<Repetition<'a>>> {
    lists_in_sum(first, rest).filter(|parts| {
        parts.iter().any(|(_, count)| count.is_some()) && !parts.iter().all(|(list, _)| may_group(list))
    })
}

/// The parts of the argument in `math.prod([1 + r] * 10)` or `len([1] + [2])`, where the name shows Python.
pub(super) fn joined_argument<'a>(call: &Invocation, argument: &'a Expr) -> Option<Vec<Repetition<'a>>> {
    let is_python = BUILT_INS.contains(&call.name.as_str())
        || (call.name.contains('.') && call.name.starts_with(char::is_lowercase));
    match &argument.kind {
        Kind::Chain(first, rest) if is_python => {
            let repeated = repetition(first, rest).or_else(|| literal_repetition(first, rest));
            repeated.map(|only| vec![only]).or_else(|| lists_in_sum(first, rest))
        }
        _ => None,
    }
}

impl Resolver<'_> {
    /// A run of operators.
    pub(super) fn arithmetic(&mut self, first: &Expr, rest: &[(Binary, Expr)], span: Span) -> Result<Op> {
        match joined(first, rest) {
            Some(parts) => Ok(self.join(&parts, span)?.op),
            None => self.chain(first, rest),
        }
    }

    pub(super) fn join(&mut self, parts: &[Repetition<'_>], span: Span) -> Result<Node> {
        let resolved = |(list, count): &Repetition<'_>| {
            Ok((self.expression(list)?, count.map(|count| self.expression(count)).transpose()?))
        };
        let joined = Node::new(Op::Joined(parts.iter().map(resolved).collect::<Result<_>>()?), span);
        Ok(joined.noted("as in Python, * repeats a list here and + joins two"))
    }
}
