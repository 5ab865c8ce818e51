//! The table of one type.

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::rc::Rc;

use abacist_math::context::{Error, Result};
use abacist_math::formula::Comparison;

use super::deep::Deep;
use super::{Cursor, Key, Keyword, Member, Runtime};
use crate::value::{Binary, Value};

type Slot<T> = Option<fn(&Runtime<'_>, &Value) -> Result<T>>;
type SlotWith<A, T> = Option<fn(&Runtime<'_>, &Value, &A) -> Result<T>>;
type Setter<A> = Option<fn(&Runtime<'_>, &Value, &A, Value) -> Result<()>>;
/// It gives `None` for operands that it does not know, and the class of the other operand is then asked.
type Operator<O> = Option<fn(&Runtime<'_>, O, &Value, &Value) -> Result<Option<Value>>>;
type Unary = Option<fn(&Runtime<'_>, Sign, &Value) -> Result<Value>>;
type Call = Option<fn(&Runtime<'_>, &Value, &[Value], &[Keyword]) -> Result<Value>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    Minus,
    Plus,
    Invert,
    Abs,
}

/// What a program can do with the values of one type. A slot that is empty is taken from the base.
pub struct Class {
    pub name: &'static str,
    pub base: Option<&'static Class>,
    pub constructor: Option<Member>,
    /// Several tables, so that a large type can be declared in several files.
    pub members: &'static [&'static [Member]],
    /// Whether a member that it lacks is lacking in CPython too, so that a program may catch the `AttributeError`.
    pub is_complete: bool,
    /// For `isinstance`, where the class of a value does not settle that, as for `numbers.Real` or SymPy's `Rational`.
    pub holds: Slot<bool>,
    pub repr: Slot<String>,
    pub str: Slot<String>,
    /// For a format spec that is not empty.
    pub format: SlotWith<str, String>,
    /// The operands are in their written order, and either may be the one of this class.
    pub binary: Operator<Binary>,
    pub in_place: Operator<Binary>,
    pub compare: Operator<Comparison>,
    pub unary: Unary,
    pub truth: Slot<bool>,
    pub key: Slot<Key>,
    pub len: Slot<usize>,
    pub iterate: Slot<Cursor>,
    pub contains: SlotWith<Value, bool>,
    pub get_item: SlotWith<Value, Value>,
    pub set_item: Setter<Value>,
    pub delete_item: SlotWith<Value, ()>,
    /// For the attributes that no table can list, such as the fields of a named tuple.
    pub get_attribute: SlotWith<str, Option<Value>>,
    pub set_attribute: Setter<str>,
    pub call: Call,
    /// The `int`, `float` or `complex` that it stands for. Only an `int` can be an index.
    pub number: Slot<Value>,
    /// What the notation's functions are given for it, where that is neither its number nor a list of its items.
    pub export: Slot<Value>,
}

/// A value of a library's type. Its class knows what its fields mean.
#[derive(Debug)]
pub struct Instance {
    pub class: &'static Class,
    pub fields: Deep<RefCell<Vec<Value>>>,
}

#[derive(Debug)]
pub struct Exception {
    pub class: &'static Class,
    pub arguments: Deep<Vec<Value>>,
    /// What it was first raised as, so that raising it again keeps its line.
    pub error: OnceCell<Error>,
}

impl Class {
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            base: None,
            constructor: None,
            members: &[],
            is_complete: false,
            holds: None,
            repr: None,
            str: None,
            format: None,
            binary: None,
            in_place: None,
            compare: None,
            unary: None,
            truth: None,
            key: None,
            len: None,
            iterate: None,
            contains: None,
            get_item: None,
            set_item: None,
            delete_item: None,
            get_attribute: None,
            set_attribute: None,
            call: None,
            number: None,
            export: None,
        }
    }

    /// The class and then its bases.
    #[inline]
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |class| class.base)
    }

    #[inline]
    pub fn slot<T>(&'static self, slot: impl Fn(&'static Self) -> Option<T>) -> Option<T> {
        self.lineage().find_map(slot)
    }

    pub fn is_subclass(&'static self, other: &Self) -> bool {
        self.lineage().any(|class| std::ptr::eq(class, other))
    }

    pub fn all_members(&'static self) -> impl Iterator<Item = &'static Member> {
        self.lineage().flat_map(|class| class.members.iter().copied().flatten())
    }

    pub fn member(&'static self, name: &str) -> Option<&'static Member> {
        self.all_members().find(|member| member.is_named(name))
    }

    pub fn instance(&'static self, fields: Vec<Value>) -> Value {
        Value::Instance(Rc::new(Instance { class: self, fields: Deep(RefCell::new(fields)) }))
    }

    pub fn exception(&'static self, arguments: Vec<Value>) -> Rc<Exception> {
        Rc::new(Exception { class: self, arguments: Deep(arguments), error: OnceCell::new() })
    }
}

impl Instance {
    /// A field, or `None` where there are not so many.
    pub fn field(&self, index: usize) -> Value {
        self.fields.borrow().get(index).map(Value::copied).unwrap_or(Value::None)
    }
}

impl Value {
    /// The instance, if it is one of this class or of a subclass.
    pub fn instance_of(&self, class: &Class) -> Option<&Instance> {
        if let Self::Instance(instance) = self { instance.class.is_subclass(class).then_some(instance) } else { None }
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}
