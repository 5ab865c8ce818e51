//! The values that only programs have, and the tables that say what a program can do with a value.
//!
//! There is no object model. Each value has one [`Class`], a static table of its operators and members, and a
//! library's own types are [`Instance`]s: a class and a row of values.

mod array;
mod callable;
mod class;
mod containers;
mod deep;
mod expression;
mod iterator;
mod key;
mod member;
mod output;
mod runtime;
mod table;

pub use array::{Array, Dtype};
pub use callable::{Callable, Closure, Frame, Keyword, Variable};
pub use class::{Class, Exception, Instance, Sign};
pub use containers::{Dict, List, Range, Set, Shape, Tuple};
pub use expression::{Expr, Facts, Head};
pub use iterator::{Cursor, Iter, Producer};
pub use key::Key;
pub use member::{Arguments, Member, MemberKind, Module, Shortcut};
pub use output::Output;
pub use runtime::{Host, Path, Runtime, Session, Surface};
