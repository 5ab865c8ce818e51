//! The parts of the resolved tree that only programs have.

use std::cell::RefCell;
use std::rc::Rc;

use abacist_math::context::Span;
use abacist_math::formula::Comparison;

use crate::resolve::{Node, Op};
use crate::syntax::Connective;
use crate::value::object::{Class, Member, Module, Sign, Variable};
use crate::value::{Binary, Text, Value};

/// Python's operators are not the notation's: `+` joins lists, and a comparison is a `bool`.
#[repr(u8)]
pub enum Python {
    /// Runs the code of this index in a frame of its own.
    Run(usize),
    Global(Variable),
    Cell(usize),
    Binary(Binary, Box<[Node; 2]>),
    Chain(Box<Node>, Vec<(Binary, Node)>),
    Unary(Sign, Box<Node>),
    Not(Box<Node>),
    Test(Test, Box<[Node; 2]>),
    TestChain(Box<Node>, Vec<(Test, Node)>),
    Logic(Connective, Vec<Node>),
    /// The condition, then the values where it holds and where it does not.
    Conditional(Box<[Node; 3]>),
    Display(Collection, Vec<Node>),
    /// `*items`, in a display or a call.
    Spread(Box<Node>),
    /// An entry with no key is `**entries`.
    Dict(Vec<(Option<Node>, Node)>),
    Comprehension(Box<Comprehension>),
    Slice(Box<[Node; 3]>),
    Item(Box<[Node; 2]>),
    Attribute(Box<Attribute>),
    Call(Box<Call>),
    Define(Box<Definition>),
    /// A generator expression: its function, and the first iterable, on which that is called.
    Generator(Box<(Definition, Node)>),
    Format(Vec<Piece>),
    Named(Box<(Place, Node)>),
    /// What the generator in a slot returned.
    Returned(usize),
    /// Whether the exception in a slot is of a class, or of one in a tuple.
    Catches(usize, Box<Node>),
}

#[derive(Clone, Copy)]
pub enum Test {
    Compare(Comparison),
    /// With the answer that `in` must give.
    In(bool),
    Is(bool),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Collection {
    List,
    Tuple,
    Set,
    /// Its items are keys and values in turn.
    Dict,
}

/// It runs in the frame that it stands in, with slots of its own.
pub struct Comprehension {
    pub collection: Collection,
    pub loops: Vec<ComprehensionLoop>,
    pub elements: Vec<Node>,
    /// Those of its variables that inner functions capture, which are new each time that it runs.
    pub cells: Vec<usize>,
}

pub struct ComprehensionLoop {
    pub target: Place,
    pub iterable: Node,
    pub conditions: Vec<Node>,
}

pub struct Attribute {
    pub object: Node,
    pub name: String,
    /// What the last lookup found, since it would otherwise search a table on every turn of a loop.
    pub cache: RefCell<Lookup>,
}

#[derive(Clone, Default)]
pub enum Lookup {
    #[default]
    Unknown,
    OfClass(&'static Class, &'static Member),
    /// The module, and the value that it has under the name.
    OfModule(&'static Module, Value),
}

pub struct Call {
    pub callee: Node,
    pub arguments: Vec<Node>,
    /// One with no name is `**keywords`.
    pub keywords: Vec<(Option<Rc<Text>>, Node)>,
    /// Whether it has neither keywords nor a spread, so that its arguments can go straight to their slots.
    pub is_plain: bool,
}

pub struct Definition {
    pub code: usize,
    pub defaults: Vec<Option<Node>>,
    /// The cells of the defining frame that the function keeps.
    pub captures: Vec<usize>,
}

pub enum Piece {
    Literal(String),
    Field { value: Node, conversion: Option<char>, spec: Vec<Piece> },
}

/// Where a value is stored.
#[repr(u8)]
pub enum Place {
    Local(usize),
    Cell(usize),
    Global(Variable),
    Item(Box<[Node; 2]>),
    Attribute(Box<Node>, String),
    /// With the index of the starred one, if any.
    Unpack(Vec<Place>, Option<usize>),
}

/// The body of a module, a function or a generator expression.
pub struct Code {
    pub name: Rc<Text>,
    pub signature: Signature,
    pub instructions: Vec<Instruction>,
    pub slot_count: usize,
    pub cursor_count: usize,
    /// For each cell, its index among those that the closure captured, unless the call makes it.
    pub cells: Vec<Option<usize>>,
    pub is_generator: bool,
}

/// The named parameters take the first slots. `*args` and then `**kwargs` follow.
#[derive(Default)]
pub struct Signature {
    pub names: Vec<Rc<Text>>,
    pub positional_only: usize,
    pub positional: usize,
    pub has_rest: bool,
    pub has_keywords: bool,
}

pub struct Instruction {
    pub action: Action,
    pub span: Span,
    pub handler: Option<Handler>,
}

/// Where to go on with an exception, and the slot that is given it.
#[derive(Clone, Copy)]
pub struct Handler {
    pub target: usize,
    pub slot: usize,
}

/// A target is the index of an instruction.
#[repr(u8)]
pub enum Action {
    Evaluate(Node),
    /// The last statement of a program, whose value is printed as a notebook shows it.
    Show(Node),
    Assign(Place, Node),
    /// `a, b = x, y`, which needs no tuple.
    AssignPair(Box<[(Place, Node); 2]>),
    Update(Place, Binary, Node),
    Delete(Place),
    Jump(usize),
    JumpUnless(Node, usize),
    /// Opens the cursor of this index.
    Iterate(usize, Node),
    /// Stores the next item of a cursor and jumps, unless there is none.
    Next(usize, Place, usize),
    Return(Node),
    Yield(Node),
    /// Yields the next item of a cursor and comes back here, unless there is none.
    YieldFrom(usize),
    Raise(Node),
}

impl Place {
    /// Whether the node is this very variable.
    #[inline]
    pub fn is_read_by(&self, node: &Node) -> bool {
        match (self, &node.op) {
            (Self::Local(a), Op::Local(b)) | (Self::Cell(a), Op::Python(Python::Cell(b))) => a == b,
            (Self::Global(a), Op::Python(Python::Global(b))) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// Whether storing in it runs no code.
    #[inline]
    pub fn is_variable(&self) -> bool {
        matches!(self, Self::Local(_) | Self::Cell(_) | Self::Global(_))
    }
}

impl Signature {
    pub fn takes_exactly(&self, count: usize) -> bool {
        self.positional == count && self.names.len() == count && !self.has_rest && !self.has_keywords
    }
}
