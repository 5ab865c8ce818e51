//! The notation's front end. Dialects are spelling tables and a few grammar rules of the one language, so every
//! span points at the text as it was written.

mod blocks;
mod characters;
mod dialect;
mod imports;
mod lexer;
mod numerals;
mod parser;
mod statements;
mod strict;
mod survey;
mod table_text;
mod targets;

pub use blocks::continues_block;
pub use dialect::Dialect;
pub use imports::Import;
pub use lexer::{check_name, has_radix_prefix, separated_note};
pub use numerals::numeral;
pub use parser::{is_decimal, is_mask, parse};
pub use statements::{Layout, declares_symbols, imports, looks_continued, split};
pub use strict::{disallowed, pure_expression};
pub use targets::assigned_names;

/// Functions that people write without brackets, as in `sin 2x`. A name comes before any that is its prefix.
pub const BRACKETLESS: [&str; 17] = [
    "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh", "sin", "cos", "tan", "sec", "csc", "cot", "sqrt", "log",
    "ln", "log2", "log10",
];
/// The names of the imaginary unit, where they have no other meaning.
pub const IMAGINARY_UNITS: [&str; 3] = ["i", "j", "I"];
/// Members that take an arrow function, and so are grammar and not functions.
const CALLBACK_METHODS: [&str; 3] = [".map", ".filter", ".reduce"];

/// What names mean where a statement is read. It decides whether `2 h` is a duration and `f(2)` a call.
pub trait Scope {
    /// A variable or a constant.
    fn is_variable(&self, name: &str) -> bool;
    fn function(&self, name: &str) -> Option<Callable>;
    fn is_unit(&self, name: &str) -> bool;
    /// A known name that is spelled nearly the same.
    fn similar(&self, name: &str) -> Option<String>;

    fn holding(&self, _name: &str) -> Holding {
        Holding::Other
    }

    /// The full name of a function that was imported from a module in which it means something else than here.
    fn imported(&self, _name: &str) -> Option<String> {
        None
    }
}

/// What the parser needs to know of a function.
#[derive(Clone, Copy, Debug)]
pub struct Callable {
    /// Whether `name(x)` is a call even where a variable has the same name.
    pub wins_over_variable: bool,
    /// Whether its arguments are formulas, in which `=` makes an equation and no name is a unit.
    pub takes_formula: bool,
    /// Whether one list stands for all its arguments.
    pub takes_list: bool,
    /// Whether it takes any number of values, after its other arguments.
    pub is_variadic: bool,
    /// What the strict tools call it when they refuse it.
    pub disallowed: Option<&'static str>,
}

/// What a statement is read for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Full,
    /// One pure expression, where an angle in degrees is a plain number.
    Strict,
    /// Like `Strict`, and every unknown name is a symbol.
    Formula,
}

/// What a variable holds, where that changes how a statement is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holding {
    Quantity,
    /// A number that Python would keep as a `Decimal`.
    Decimal,
    /// The outcome of a comparison, which `~` negates.
    Mask,
    Other,
}
