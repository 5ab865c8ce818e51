//! Making containers and strings.

use abacist_math::context::{Result, Span};
use abacist_math::number::Number::Small;
use compact_str::{CompactString, ToCompactString};

use crate::eval::{Interpreter, within};
use crate::resolve::python::{Collection, Comprehension, ComprehensionLoop, Piece, Python};
use crate::resolve::{Node, Op};
use crate::value::Value;
use crate::value::object::{Frame, Variable};

impl Interpreter<'_> {
    /// The values of nodes of which any may be starred.
    #[inline]
    pub(super) fn spread(&self, nodes: &[Node], frame: &mut Frame) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(nodes.len());
        for node in nodes {
            match &node.op {
                Op::Python(Python::Spread(items)) => {
                    values.extend(self.runtime().collect(&self.evaluate(items, frame)?)?)
                }
                _ => self.put(node, frame, |value| values.push(value))?,
            }
        }
        Ok(values)
    }

    #[inline(never)]
    pub(super) fn tuple(&self, nodes: &[Node], span: &Span, frame: &mut Frame) -> Result<Value> {
        if nodes.iter().any(|node| matches!(node.op, Op::Python(Python::Spread(_)))) {
            return within(self.spread(nodes, frame).map(Value::tuple), *span);
        }
        Value::tuple_with(nodes.len(), |items| {
            for node in nodes {
                self.put(node, frame, |value| items.push(value))?;
            }
            Ok(())
        })
    }

    #[inline(never)]
    pub(super) fn list(&self, nodes: &[Node], span: &Span, frame: &mut Frame) -> Result<Value> {
        within(self.spread(nodes, frame).map(Value::list), *span)
    }

    pub(super) fn collection(&self, collection: Collection, items: Vec<Value>) -> Result<Value> {
        Ok(match collection {
            Collection::List => Value::list(items),
            Collection::Tuple => Value::tuple(items),
            Collection::Set => self.runtime().set_of(&Value::list(items), false)?.into(),
            Collection::Dict => {
                let mut items = items.into_iter();
                self.runtime().dict_of(std::iter::from_fn(|| items.next().zip(items.next())))?.into()
            }
        })
    }

    pub(super) fn dict(&self, entries: &[(Option<Node>, Node)], frame: &mut Frame) -> Result<Value> {
        let (runtime, mut pairs) = (self.runtime(), Vec::new());
        for (key, value) in entries {
            match key {
                Some(key) => pairs.push((self.evaluate(key, frame)?, self.evaluate(value, frame)?)),
                None => pairs.extend(runtime.dict(&self.evaluate(value, frame)?)?.pairs()),
            }
        }
        runtime.dict_of(pairs).map(Value::from)
    }

    pub(super) fn python_comprehension(&self, comprehension: &Comprehension, frame: &mut Frame) -> Result<Value> {
        comprehension.cells.iter().for_each(|cell| frame.cells[*cell] = Variable::default());
        let mut items = Vec::new();
        self.gather(&comprehension.loops, &comprehension.elements, &mut items, frame)?;
        self.collection(comprehension.collection, items)
    }

    fn gather(
        &self,
        loops: &[ComprehensionLoop],
        elements: &[Node],
        items: &mut Vec<Value>,
        frame: &mut Frame,
    ) -> Result<()> {
        let (runtime, Some((each, rest))) = (self.runtime(), loops.split_first()) else { return Ok(()) };
        let mut cursor = runtime.iterate(&self.evaluate(&each.iterable, frame)?)?;
        'items: while self.turn_with(&mut cursor, &each.target, frame)? {
            for condition in &each.conditions {
                if !self.holds(condition, frame)? {
                    continue 'items;
                }
            }
            if !rest.is_empty() {
                self.gather(rest, elements, items, frame)?;
                continue;
            }
            for element in elements {
                self.put(element, frame, |value| items.push(value))?;
            }
        }
        Ok(())
    }

    pub(super) fn formatted(&self, pieces: &[Piece], frame: &mut Frame) -> Result<CompactString> {
        let (runtime, mut text) = (self.runtime(), CompactString::default());
        for piece in pieces {
            match piece {
                Piece::Literal(literal) => text += literal,
                Piece::Field { value, conversion, spec } => {
                    let value = self.evaluate(value, frame)?;
                    match (&value, conversion, &spec[..]) {
                        (Value::Text(part), None, []) => text += part,
                        (Value::Number(Small(whole)), None, []) => text += &whole.to_compact_string(),
                        _ => text += &runtime.format_field(&value, *conversion, &self.formatted(spec, frame)?)?,
                    }
                    runtime.allow_len(text.len())?;
                }
            }
        }
        Ok(text)
    }
}
