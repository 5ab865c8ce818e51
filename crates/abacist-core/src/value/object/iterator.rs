//! Places in a sequence.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use abacist_math::context::Result;

use super::deep::Deep;
use super::{Frame, List, Runtime, Tuple};
use crate::value::{Text, Value};

type Advance = Box<dyn FnMut(&Runtime<'_>) -> Result<Option<Value>>>;

/// Where an iterator's items come from.
#[derive(Default)]
pub enum Producer {
    /// It has ended, and is never asked again.
    #[default]
    Spent,
    Native(Advance),
    /// A `zip` of two cursors that run no code, or an `enumerate` of one. A loop can read these itself.
    Pairs(Box<[Cursor; 2]>),
    /// The index of its code, and its frame.
    Generator(usize, Box<Frame>),
}

/// An iterator that a program can hold: a generator, or what `map` and its kin return.
pub struct Iter {
    pub name: &'static str,
    pub producer: Deep<RefCell<Producer>>,
    /// What a generator returned, until that is read.
    pub returned: Deep<RefCell<Option<Value>>>,
}

/// A place in anything iterable. The common cases need no call and no allocation.
#[derive(Default)]
pub enum Cursor {
    #[default]
    Done,
    Range {
        next: i64,
        step: i64,
        left: u64,
    },
    /// It sees what is appended on the way, as in CPython.
    List(Rc<List>, usize),
    Tuple(Rc<Tuple>, usize),
    /// With the byte at which the next character starts.
    Text(Rc<Text>, usize),
    Items(std::vec::IntoIter<Value>),
    Shared(Rc<Iter>),
}

impl Iter {
    fn new(name: &'static str, producer: Producer) -> Rc<Self> {
        Rc::new(Self { name, producer: Deep(RefCell::new(producer)), returned: Deep::default() })
    }
}

impl Cursor {
    /// The next item, if it is at hand and is a machine integer. Otherwise the cursor stays where it is.
    #[inline(always)]
    pub fn next_integer(&mut self) -> Option<i64> {
        let (item, index) = match self {
            Self::Range { next, step, left } => {
                *left = left.checked_sub(1)?;
                return Some(std::mem::replace(next, next.wrapping_add(*step)));
            }
            Self::List(list, index) => (list.items.borrow().get(*index)?.small()?, index),
            Self::Tuple(tuple, index) => (tuple.items.get(*index)?.small()?, index),
            _ => return None,
        };
        *index += 1;
        Some(item)
    }

    /// An iterator cannot tell without running.
    #[inline(always)]
    pub fn surely_has_next(&self) -> bool {
        match self {
            Self::Done | Self::Shared(_) => false,
            Self::Range { left, .. } => *left > 0,
            Self::List(list, index) => *index < list.len(),
            Self::Tuple(tuple, index) => *index < tuple.items.len(),
            Self::Text(text, offset) => *offset < text.len(),
            Self::Items(items) => items.len() > 0,
        }
    }

    pub fn runs_code(&self) -> bool {
        matches!(self, Self::Shared(_))
    }

    pub fn lazy(advance: impl FnMut(&Runtime<'_>) -> Result<Option<Value>> + 'static) -> Self {
        Self::Shared(Iter::new("iterator", Producer::Native(Box::new(advance))))
    }
}

impl From<Vec<Value>> for Cursor {
    fn from(items: Vec<Value>) -> Self {
        Self::Items(items.into_iter())
    }
}

impl Value {
    pub fn generator(code: usize, frame: Box<Frame>) -> Self {
        Self::Iterator(Iter::new("generator", Producer::Generator(code, frame)))
    }

    pub fn pairs(name: &'static str, cursors: [Cursor; 2]) -> Self {
        Self::Iterator(Iter::new(name, Producer::Pairs(Box::new(cursors))))
    }

    pub fn iterator(name: &'static str, advance: impl FnMut(&Runtime<'_>) -> Result<Option<Self>> + 'static) -> Self {
        Self::Iterator(Iter::new(name, Producer::Native(Box::new(advance))))
    }
}

impl fmt::Debug for Iter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}
