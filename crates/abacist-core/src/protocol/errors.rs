//! Errors as Python's exceptions.

use std::rc::Rc;

use abacist_math::context::{Error, Fault, Result, grouped};

use crate::value::Value;
use crate::value::object::{Exception, Runtime};

/// No worker has the memory for more items than this, so they are refused before any is made.
const MAX_ITEMS: usize = 1 << 27;
/// Work on more items than this is worth a look at the clock.
const LONG_WORK: usize = 1 << 12;

/// An exception that a program may catch. `Error::of_type` makes a `TypeError`.
pub fn raise(class: &'static str, message: impl Into<String>) -> Error {
    Error::of(Fault::Raised(class), message)
}

pub fn value_error(message: impl Into<String>) -> Error {
    raise("ValueError", message)
}

/// For what CPython or a library can do and we cannot. No program can catch it.
pub fn lacking(message: impl Into<String>) -> Error {
    Error::of(Fault::Lacking("NotImplementedError"), message)
}

/// Python's name for an error that a program may catch.
pub fn exception_name(error: &Error) -> Option<&'static str> {
    match error.fault() {
        Fault::Raised(name) => Some(name),
        Fault::Invalid | Fault::Undefined(_) => Some("ValueError"),
        Fault::Type | Fault::Symbolic => Some("TypeError"),
        Fault::DivisionByZero(_) => Some("ZeroDivisionError"),
        Fault::Lacking(_) | Fault::Undecided | Fault::Imprecise | Fault::Overflow | Fault::Underflow | Fault::Limit => {
            None
        }
    }
}

impl Runtime<'_> {
    /// Call before making a container or a string of this length.
    #[inline]
    pub fn allow_len(&self, length: usize) -> Result<()> {
        if length > MAX_ITEMS {
            return Err(Error::limit(format!(
                "MemoryError: too large: over the limit of {} items",
                grouped(MAX_ITEMS)
            )));
        }
        if length > LONG_WORK { self.budget.check() } else { Ok(()) }
    }

    /// Call after each item that is added to a container whose final length is not known.
    #[inline]
    pub fn allow_growth(&self, length: usize) -> Result<()> {
        if length.is_power_of_two() { self.allow_len(length + 1) } else { Ok(()) }
    }

    /// A `TypeError` that reads "`what` is needed, not str".
    pub fn wrong_type(&self, what: &str, value: &Value) -> Error {
        Error::of_type(format!("{what} is needed, not {}", self.type_name(value)))
    }

    /// The error of `raise value`.
    pub fn throw(&self, value: &Value) -> Error {
        let exception = match value {
            Value::Exception(exception) => exception.clone(),
            Value::Class(class) if class.is_subclass((self.session.surface.exception)("BaseException")) => {
                class.exception(Vec::new())
            }
            _ => return Error::of_type("exceptions must derive from BaseException"),
        };
        let error = match exception.error.get() {
            Some(error) => error.clone(),
            None => match self.str(&Value::Exception(exception.clone())) {
                Ok(message) => raise(exception.class.name, message),
                Err(error) => return error,
            },
        };
        self.session.raised.replace(Some(exception));
        error
    }

    pub fn key_error(&self, key: &Value) -> Error {
        self.throw(&Value::Exception((self.session.surface.exception)("KeyError").exception(vec![key.clone()])))
    }

    /// The exception that an `except` sees, or the error again if none may.
    pub fn catch(&self, error: Error) -> Result<Rc<Exception>> {
        let Some(name) = exception_name(&error) else { return Err(error) };
        self.session.path.borrow_mut().iter_mut().for_each(|path| path.has_caught = true);
        if name == "ZeroDivisionError" && self.session.uses_numpy.get() {
            self.note(
                "a ZeroDivisionError was caught; if the numbers were NumPy's scalars, it gives inf or nan instead",
            );
        }
        let is_it = |exception: &Rc<Exception>| {
            let message = self.str(&Value::Exception(exception.clone()));
            exception.class.name == name && message.is_ok_and(|message| message == error.cause())
        };
        let exception = self.session.raised.take().filter(is_it).unwrap_or_else(|| {
            let arguments = Some(error.cause()).filter(|cause| !cause.is_empty()).map(Value::text);
            (self.session.surface.exception)(name).exception(arguments.into_iter().collect())
        });
        exception.error.get_or_init(|| error);
        Ok(exception)
    }
}
