//! Why a calculation has no answer, and where.

use std::fmt;
use std::ops::Range;

use super::quote;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A stretch of the input, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    pub fn of(self, source: &str) -> &str {
        source.get(self.start..self.end).unwrap_or("")
    }
}

/// The values of IEEE 754 that are not numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NonFinite {
    Infinity,
    NegativeInfinity,
    NaN,
}

impl NonFinite {
    pub fn infinity(negative: bool) -> Self {
        if negative { Self::NegativeInfinity } else { Self::Infinity }
    }
}

/// The kind of an error. Code branches on this, and never on the wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The input is wrong in a way that has no kind of its own.
    Invalid,
    /// A value is of the wrong kind, or a call has the wrong arguments.
    Type,
    /// A number is needed where a formula was given.
    Symbolic,
    /// The value does not exist; IEEE 754 would give this instead.
    Undefined(NonFinite),
    /// Like `Undefined`, because a divisor is zero.
    DivisionByZero(NonFinite),
    /// A boundary could not be resolved.
    Undecided,
    /// An enclosure of fixed precision is too wide. The whole program must be run again with more bits.
    Imprecise,
    /// The value is above the magnitude limit.
    Overflow,
    /// The value is nearer to zero than the magnitude limit allows.
    Underflow,
    /// An exception of a program, by the name of its class.
    Raised(&'static str),
    /// Something that CPython or a library has and we lack, with the name of the exception that reports it.
    /// A program cannot catch it, or it would take a branch that it does not take there.
    Lacking(&'static str),
    /// The call is over its budget, and must not be retried.
    Limit,
}

/// Why a calculation has no answer. It displays as one line, with the position of the fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    fault: Fault,
    cause: String,
    hint: Option<String>,
    span: Option<Span>,
    quotes_span: bool,
    place: String,
}

impl Error {
    /// The bytes of the input that are at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.map(|span| span.start..span.end)
    }

    pub fn new(cause: impl Into<String>) -> Self {
        Self::of(Fault::Invalid, cause)
    }

    pub fn of(fault: Fault, cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            fault,
            cause: cause.into(),
            hint: None,
            span: None,
            quotes_span: false,
            place: String::new(),
        }))
    }

    pub fn undefined(ieee: NonFinite, cause: impl Into<String>) -> Self {
        Self::of(Fault::Undefined(ieee), cause)
    }

    pub fn division_by_zero(ieee: NonFinite) -> Self {
        Self::of(Fault::DivisionByZero(ieee), "division by zero")
    }

    pub fn of_type(cause: impl Into<String>) -> Self {
        Self::of(Fault::Type, cause)
    }

    pub fn limit(cause: impl Into<String>) -> Self {
        Self::of(Fault::Limit, cause)
    }

    pub fn fault(&self) -> Fault {
        self.0.fault
    }

    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    pub fn hint_text(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The same message as another kind of error.
    pub fn with_fault(mut self, fault: Fault) -> Self {
        self.0.fault = fault;
        self
    }

    /// What IEEE 754 would give, if the error is that a value does not exist.
    pub fn ieee_value(&self) -> Option<NonFinite> {
        if let Fault::Undefined(value) | Fault::DivisionByZero(value) = self.fault() { Some(value) } else { None }
    }

    pub fn is_undefined(&self) -> bool {
        self.ieee_value().is_some()
    }

    /// Whether the input is at fault, as opposed to the mathematics or a limit.
    pub fn is_mistake(&self) -> bool {
        matches!(self.fault(), Fault::Invalid | Fault::Type | Fault::Symbolic)
    }

    /// Adds a rewrite that works, or another way round.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Places an error whose cause already names the offending text. The first place given stays.
    pub fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// Places an error and has its message quote the text there. The first place given stays.
    pub fn within(mut self, span: Span) -> Self {
        self.place_within(span);
        self
    }

    #[cold]
    pub fn place_within(&mut self, span: Span) {
        self.0.quotes_span |= self.0.span.is_none();
        self.0.span.get_or_insert(span);
    }

    /// Forgets a place that belongs to some other text.
    pub fn unplaced(mut self) -> Self {
        self.0.span = None;
        self
    }

    /// Spells the span out as a quotation and a position in `source`.
    pub fn located(mut self, source: &str) -> Self {
        let Some(span) = self.0.span else { return self };
        let before = source.get(..span.start).unwrap_or(source);
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or("").chars().count() + 1;
        let quoted = if self.0.quotes_span { format!(" in {}", quote(span.of(source))) } else { String::new() };
        self.0.place = if source.trim_end().contains('\n') {
            format!("{quoted} at line {line}, column {column}")
        } else {
            format!("{quoted} at column {column}")
        };
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, place, .. } = &*self.0;
        // After a cause with an aside, a comma keeps the place from reading as part of that aside.
        let comma = if !place.is_empty() && cause.contains(", ") { "," } else { "" };
        write!(out, "{cause}{comma}{place}")?;
        self.0.hint.as_ref().map_or(Ok(()), |hint| write!(out, "; {hint}"))
    }
}

impl std::error::Error for Error {}
