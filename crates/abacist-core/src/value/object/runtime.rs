//! What a native function can reach. Its operations are in the layer `protocol`.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use abacist_math::context::{Budget, Context, Result, Span};
use abacist_math::formula::Guarded;
use abacist_math::number::Number;

use super::{Class, Closure, Exception, Frame, Keyword, Module, Output};
use crate::answer::Status;
use crate::value::{Operators, Value};

/// The tables of Python's library, which the resolver and the interpreter are handed.
pub struct Surface {
    pub class_of: fn(&Value) -> &'static Class,
    /// What needs no import.
    pub builtins: &'static Module,
    /// What can be imported. The modules inside these are their members.
    pub modules: &'static [&'static Module],
    /// The class of exceptions that has this name.
    pub exception: fn(&str) -> &'static Class,
}

/// The interpreter, as native functions call back into it.
pub trait Host {
    fn call(&self, closure: &Closure, positional: &[Value], keywords: &[Keyword]) -> Result<Value>;
    /// Runs a generator's code up to its next `yield`.
    fn resume(&self, code: usize, frame: &mut Frame) -> Result<Option<Value>>;
    /// Takes back the frame of a generator that has ended.
    fn retire(&self, code: usize, frame: Box<Frame>);
}

/// What one run of a program keeps besides its variables.
pub struct Session {
    pub surface: &'static Surface,
    /// Whether the program was sent to `calculate`, so that what the notation reads differently gets a note.
    pub is_guarded: bool,
    pub output: RefCell<Output>,
    /// The weakest of the numbers that were made into text.
    pub status: Cell<Status>,
    /// The expression statement that is running, which is blamed for what it prints.
    pub statement: Cell<Span>,
    pub depth: Cell<usize>,
    /// What modules keep from one call to the next, such as the context of `decimal`.
    pub module_variables: RefCell<HashMap<&'static str, Value>>,
    /// The irrational numbers that have been keys, by their leading digits, each with its place in the order of use.
    pub irrational_keys: RefCell<HashMap<String, Vec<(Number, usize)>>>,
    /// The exception that is under way, since an error carries only its message.
    pub raised: RefCell<Option<Rc<Exception>>>,
    /// What a generator has just returned, on its way to the iterator that ran it.
    pub returned: RefCell<Option<Value>>,
    /// The addresses of the containers that are being printed, by which one that holds itself is seen.
    pub printing: RefCell<Vec<usize>>,
    /// Whether NumPy was called, after which a plain number may stand for one of its scalars.
    pub uses_numpy: Cell<bool>,
    /// It is set while a function is being traced.
    pub path: RefCell<Option<Path>>,
}

/// One way through the branches of a function that is run on symbols.
#[derive(Default)]
pub struct Path {
    /// The comparisons met so far, and the outcome that each is given.
    pub tests: Vec<Guarded>,
    pub choices: Vec<bool>,
    pub operations: usize,
    /// Whether an `except` has run.
    pub has_caught: bool,
}

#[derive(Clone, Copy)]
pub struct Runtime<'a> {
    pub context: &'a Context,
    pub budget: &'a Budget,
    /// Those of the notation, for numbers and formulas.
    pub operators: Operators<'a>,
    pub session: &'a Session,
    pub host: &'a dyn Host,
}

impl Surface {
    pub fn module(&self, name: &str) -> Option<&'static Module> {
        self.modules.iter().copied().find(|module| module.name == name)
    }
}

impl Session {
    pub fn new(surface: &'static Surface, context: &Context) -> Self {
        Self {
            surface,
            is_guarded: false,
            output: RefCell::new(Output::new(context.budget.limits.answer_chars)),
            status: Cell::new(Status::Exact),
            statement: Cell::default(),
            depth: Cell::new(0),
            module_variables: RefCell::default(),
            irrational_keys: RefCell::default(),
            raised: RefCell::default(),
            returned: RefCell::default(),
            printing: RefCell::default(),
            uses_numpy: Cell::new(false),
            path: RefCell::default(),
        }
    }
}

impl Runtime<'_> {
    #[inline]
    pub fn class_of(&self, value: &Value) -> &'static Class {
        (self.session.surface.class_of)(value)
    }

    pub fn type_name(&self, value: &Value) -> &'static str {
        self.class_of(value).name
    }

    pub fn note(&self, note: impl Into<String> + AsRef<str>) {
        self.context.note(note);
    }

    /// Lowers the status of the program's answer to at most this.
    pub fn mark(&self, status: Status) {
        self.session.status.update(|weakest| weakest.max(status));
    }

    pub fn print(&self, text: &str) {
        self.session.output.borrow_mut().write(text, self.session.statement.get());
    }
}
