//! What an expression evaluates to, with its operators and its printing.
//!
//! [`Value`] is closed: the compiler lists what a new kind of value lacks. Two operands meet at the higher of
//! their levels in [`promotion`].

mod complex;
pub mod dates;
mod formats;
mod formula_matrices;
mod formulas;
pub mod indexing;
mod library_matrices;
pub mod machine;
mod masks;
pub mod matrices;
mod non_finite;
pub mod object;
mod operators;
mod order;
mod phasors;
mod plain;
pub mod print;
mod promotion;
pub mod quantities;
mod record;
mod text;
mod unit_rules;
mod vector;
mod wide;

use std::rc::Rc;

use abacist_math::context::{Budget, Error, Fault, NonFinite, Result, quote};
use abacist_math::number::{Complex, Number};
pub use formats::Format;
pub use formulas::Symbolic;
pub use operators::{Binary, Operators, Unary};
pub use phasors::Phasor;
pub use record::{HIDDEN, Record};
pub use text::Text;
pub use unit_rules::UnitRule;
pub use vector::{Flavour, Vector, broadcast};
pub use wide::Wide;

use crate::dates::{DayName, Moment};
use crate::units::{Quantity, Shown};

/// It is two words long, so that the interpreter moves it in registers. Anything larger is behind an `Rc`.
#[derive(Clone, Debug)]
pub enum Value {
    Number(Number),
    /// The answer of a predicate. It counts as 1 or 0.
    Bool(bool),
    NonFinite(NonFinite),
    Spelled(Rc<Spelled>),
    Complex(Rc<Complex>),
    Quantity(Rc<Quantity>),
    Phasor(Rc<Phasor>),
    Formula(Rc<Symbolic>),
    Moment(Rc<Moment>),
    Weekday(DayName),
    /// The list of the notation, which never changes and on which operators work element by element.
    Vector(Rc<Vector>),
    Record(Rc<Record>),
    Text(Rc<Text>),
    // Only programs have the rest.
    None,
    List(Rc<object::List>),
    Tuple(Rc<object::Tuple>),
    Dict(Rc<object::Dict>),
    Set(Rc<object::Set>),
    Range(Rc<object::Range>),
    Array(Rc<object::Array>),
    /// The start, the stop and the step.
    Slice(Rc<[Value; 3]>),
    Iterator(Rc<object::Iter>),
    Callable(Rc<object::Callable>),
    Class(&'static object::Class),
    Module(&'static object::Module),
    Exception(Rc<object::Exception>),
    Instance(Rc<object::Instance>),
    Expr(object::Expr),
}

/// The pattern of the values that the notation never meets, since its functions are given exported ones.
macro_rules! of_programs {
    () => {
        Value::None
            | Value::List(_)
            | Value::Tuple(_)
            | Value::Dict(_)
            | Value::Set(_)
            | Value::Range(_)
            | Value::Array(_)
            | Value::Slice(_)
            | Value::Iterator(_)
            | Value::Callable(_)
            | Value::Class(_)
            | Value::Module(_)
            | Value::Exception(_)
            | Value::Instance(_)
            | Value::Expr(_)
    };
}
pub(crate) use of_programs;

/// A number that prints in a way of its own. Arithmetic forgets that way.
#[derive(Debug)]
pub struct Spelled {
    pub number: Number,
    pub spelling: Spelling,
}

#[derive(Debug)]
pub enum Spelling {
    /// As `0xff` or `2^3 * 5`.
    Text(String),
    /// In a format that the input asked for.
    Shown(Shown),
    /// A constant that algebra gave, as `2 * sqrt(2)`. In further algebra it is that formula again.
    Formula(Symbolic),
}

impl Value {
    pub fn int(value: i64) -> Self {
        Self::Number(Number::Small(value))
    }

    pub fn count(count: usize) -> Self {
        Self::int(i64::try_from(count).unwrap_or(i64::MAX))
    }

    /// The 1 or 0 of a comparison in the notation.
    pub fn from_truth(holds: bool) -> Self {
        Self::int(holds.into())
    }

    pub fn spelled(number: Number, text: String) -> Self {
        Self::Spelled(Rc::new(Spelled { number, spelling: Spelling::Text(text) }))
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// What to call it in a message, as in "a date".
    pub fn kind(&self) -> String {
        match self {
            Self::Number(_) | Self::Spelled(_) => "a number",
            Self::Bool(_) => "true or false",
            Self::NonFinite(_) => "a non-finite value",
            Self::Complex(_) | Self::Phasor(_) => "a complex number",
            Self::Quantity(quantity) => return quantity.kind(),
            Self::Formula(_) => "a formula",
            Self::Moment(_) => "a date",
            Self::Weekday(_) => "a day of the week, whose number isoweekday gives",
            Self::Vector(_) if self.depth() > 1 => "a matrix",
            Self::Vector(_) => "a list",
            Self::Record(_) => "a result with fields",
            Self::Text(_) => "a string",
            of_programs!() => "a value of a program",
        }
        .into()
    }

    /// The plain real number that it stands for.
    pub fn number(&self, budget: &Budget) -> Result<Number> {
        match self {
            Self::Number(number) => Ok(number.clone()),
            Self::Bool(holds) => Ok(i64::from(*holds).into()),
            Self::Spelled(spelled) => Ok(spelled.number.clone()),
            Self::Complex(_) | Self::Phasor(_) => complex::as_real(&self.complex(budget)?, budget),
            Self::Quantity(quantity) => quantity.number(budget),
            Self::Formula(symbolic) => {
                symbolic.formula().known_value().filter(|_| !symbolic.is_open()).cloned().ok_or_else(|| {
                    Error::of(Fault::Symbolic, "a number is needed, not a formula")
                        .hint("give its symbols values, and pass it to simplify")
                })
            }
            Self::Text(text) => {
                Err(Error::of_type(format!("Disallowed string \"{}\" where a number is needed", quote(text))))
            }
            _ => Err(Error::of_type(format!("a number is needed, not {}", self.kind()))),
        }
    }
}

impl From<Number> for Value {
    #[inline]
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

const _: () = assert!(size_of::<Option<Value>>() <= 16);
