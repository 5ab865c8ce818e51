//! The resolved tree, in which nothing is left to look up or to guess.

use std::cell::Cell;

use abacist_math::context::{Error, Span};
use abacist_math::formula::{Comparison, Style, Symbol};

use super::python::{Code, Python};
use crate::builtin::{Fold, Reading, Site};
use crate::dates::Word;
use crate::syntax::Connective;
use crate::units::UnitFactor;
use crate::value::{Binary, Flavour, Format, Unary, Value};

/// An expression of the notation or a program, with the functions that it calls by index.
pub struct Unit {
    pub main: Function,
    pub functions: Vec<Function>,
    pub codes: Vec<Code>,
    /// The text of a program, in which an error finds the name of a variable.
    pub source: String,
}

pub struct Function {
    pub parameters: Vec<Target>,
    pub body: Node,
    pub slot_count: usize,
}

pub struct Node {
    pub op: Op,
    pub span: Span,
    /// How many times in a row it has had no value in machine integers.
    pub misses: Cell<u8>,
}

/// A tag of its own is quicker to branch on than one that is folded into a field.
#[repr(u8)]
pub enum Op {
    Constant(Value),
    Local(usize),
    Global(usize),
    Python(Python),
    /// A mistake that counts only if it is reached, as in a branch that may not be taken.
    Fail(Error),
    /// A value whose reading calls for a note.
    Noted(String, Box<Node>),
    /// A variable that rests on an estimate, though it may look exact.
    Estimate(Box<Node>),
    Date(String),
    /// A time with no date.
    Clock(String),
    Format(Box<Node>, Format),
    Word(Word),
    Vector(Vec<Node>, Flavour),
    /// Lists that are joined, each with how often it repeats.
    Joined(Vec<(Node, Option<Node>)>),
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<[Node; 2]>),
    /// Operators that are applied from left to right. A long run thus needs no stack.
    Chain(Box<Node>, Vec<Link>),
    Power(Box<[Node; 2]>, Reading),
    /// The base, the exponent and the modulus of `a^b % m`, which is reduced as it is raised.
    PowerModulo(Binary, Box<[Node; 3]>, Reading),
    Logic(Connective, Vec<Node>),
    Compare(Comparison, Box<[Node; 2]>),
    CompareChain(Box<Node>, Vec<(Comparison, Node)>),
    Equation(Box<[Node; 2]>),
    /// The condition, then the values where it holds and where it does not.
    Conditional(Box<[Node; 3]>),
    /// A value, and another for where that does not exist.
    Fallback(Box<[Node; 2]>),
    Index(Box<[Node; 2]>),
    Field(Box<Node>, String),
    Slice(Box<Node>, Box<[Option<Node>; 3]>),
    Comprehension(Box<Loop>),
    Fold(Fold, Box<Loop>),
    Reduce(Box<Reduction>),
    Builtin(Box<BuiltinCall>),
    /// A defined function, by its index in the unit.
    Call(usize, Vec<Node>),
    Bind(Box<Binding>),
    /// A stored formula, with the values that its symbols have where it is read.
    Substitute(Box<Node>, Vec<(Symbol, Node)>, Reading),
    /// A variable as algebra reads it.
    Reopen(Box<Node>),
    Measure(Box<Node>, Vec<UnitFactor>),
    Compound(Vec<Node>),
    Convert(Box<Node>, Vec<UnitFactor>),
    /// A conversion to a time zone or the like, with the place of its name.
    ConvertDate(Box<Node>, Box<(String, Span)>),
}

/// Where a value is stored.
pub enum Target {
    Local(usize),
    Unpack(Vec<Target>),
}

pub struct Link {
    pub operator: Binary,
    pub operand: Node,
    pub percent: Option<Box<Percent>>,
    /// From the start of the chain to the end of this operand.
    pub span: Span,
}

/// How a percentage is added or subtracted, with the note that says so.
pub struct Percent {
    /// Whether it is a share of the left side, and not plain hundredths.
    pub is_share: bool,
    pub note: String,
}

pub struct BuiltinCall {
    pub site: Site,
    pub arguments: Vec<Node>,
    pub keywords: Vec<(String, Node)>,
    /// What to add to an error, where the commas between arguments may have been meant to group digits.
    pub hint: Option<String>,
}

pub struct Loop {
    pub clauses: Vec<Clause>,
    pub element: Node,
    /// Whether a fold takes the scalars in each element, as that of a list does, or each element whole, as a series.
    pub flattens: bool,
}

pub enum Clause {
    For(Target, Source),
    If(Node),
}

pub enum Source {
    Items(Node),
    /// A call of `range`, which need not be made into a list.
    Range(Box<BuiltinCall>, Span),
    /// The integers from the first to the last, and the function that counts them.
    Series(Box<[Node; 2]>, Box<Site>),
}

pub struct Reduction {
    pub total: usize,
    pub item: usize,
    pub step: Node,
    pub items: Node,
    pub start: Option<Node>,
}

/// A call of a function that binds variables in a formula.
pub struct Binding {
    pub site: Site,
    pub formula: Node,
    pub variables: Vec<BoundName>,
    pub rest: Vec<Node>,
    pub style: Style,
    pub had_symbols: bool,
}

pub struct BoundName {
    /// The free symbol that it takes the place of.
    pub symbol: Symbol,
    pub slot: usize,
    /// What takes its place in the result. Without one, that is the free symbol.
    pub point: Option<Node>,
    pub is_absent: bool,
}

impl Node {
    pub(super) fn new(op: Op, span: Span) -> Self {
        Self { op, span, misses: Cell::new(0) }
    }

    pub(super) fn noted(self, note: impl Into<String>) -> Self {
        let span = self.span;
        Self::new(Op::Noted(note.into(), Box::new(self)), span)
    }
}
