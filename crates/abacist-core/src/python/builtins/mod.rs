//! What needs no import.

mod iterables;
mod numbers;

use abacist_math::context::{Error, Result, Span};
use abacist_math::number::Number;

use super::types::{dict, list, numbers as number_types, other, range, set, string, tuple};
use super::{exceptions, notation};
use crate::parameter::parameters;
use crate::protocol::value_error;
use crate::syntax::python::{check_name, disallowed, left_out};
use crate::value::Value;
use crate::value::object::{Arguments, Member, Module, Runtime, Shortcut};

pub static MODULE: Module = Module {
    fallback: Some(notation::function),
    ..Module::new(
        "builtins",
        &[TYPES, FUNCTIONS, numbers::FUNCTIONS, iterables::FUNCTIONS, exceptions::BUILT_IN, exceptions::ROOT],
    )
};

/// Python's built-ins that reach the host, or the interpreter's own state.
const DISALLOWED: &str =
    "open eval exec compile input getattr setattr delattr globals locals vars dir breakpoint exit quit";
/// Those that do no harm, and calculate nothing.
const LEFT_OUT: &str = "bytes bytearray memoryview id hash super property classmethod staticmethod aiter anext help";

/// The refusal of a built-in of Python's that programs do not have.
pub fn unavailable(name: &str, span: Span) -> Option<Error> {
    let lists = |names: &str| names.split(' ').any(|known| known == name);
    (lists(DISALLOWED).then(|| disallowed(name, span)))
        .or_else(|| lists(LEFT_OUT).then(|| left_out(name, "help(\"programs\") lists what there is", span)))
}

static TYPES: &[Member] = &[
    Member::class("bool", &number_types::BOOL),
    Member::class("int", &number_types::INT),
    Member::class("float", &number_types::FLOAT),
    Member::class("complex", &number_types::COMPLEX),
    Member::class("str", &string::CLASS),
    Member::class("list", &list::CLASS),
    Member::class("tuple", &tuple::CLASS),
    Member::class("dict", &dict::CLASS),
    Member::class("set", &set::SET),
    Member::class("frozenset", &set::FROZEN_SET),
    Member::class("range", &range::CLASS),
    Member::class("slice", &other::SLICE),
    Member::class("type", &other::TYPE),
    Member::class("object", &other::OBJECT),
    Member::constant("Ellipsis", |_| Ok(other::ELLIPSIS.instance(Vec::new()))),
    Member::constant("__name__", |_| Ok(Value::text("__main__"))),
    Member::constant("pi", |_| Ok(Number::pi().into())),
];

static FUNCTIONS: &[Member] = &[
    Member::function("print", parameters![values..., sep?, end?, flush?], print),
    Member::function("len", parameters![obj], |runtime, x| runtime.len(&x[0]).map(Value::count))
        .with_shortcut(Shortcut::Len),
    Member::function("repr", parameters![obj], |runtime, x| runtime.repr(&x[0]).map(Value::text)),
    Member::function("ascii", parameters![obj], |runtime, x| {
        runtime.format_field(&x[0], Some('a'), "").map(Value::text)
    }),
    Member::function("format", parameters![value, format_spec?], |runtime, x| {
        let spec = x.get(1).map(|spec| runtime.text(spec)).transpose()?;
        runtime.format(&x[0], spec.map_or("", |spec| spec)).map(Value::text)
    }),
    Member::function("isinstance", parameters![obj, class], |runtime, x| {
        runtime.is_instance(&runtime.typical(&x[0]), &x[1]).map(Value::Bool)
    }),
    Member::function("issubclass", parameters![class, base], |runtime, x| match &x[0] {
        Value::Class(class) => runtime.is_subclass(class, &x[1]).map(Value::Bool),
        other => Err(runtime.wrong_type("a class", other)),
    }),
    Member::function("callable", parameters![obj], |runtime, x| Ok(Value::Bool(runtime.is_callable(&x[0])))),
    Member::function("hasattr", parameters![obj, name], has_attribute),
    Member::function("chr", parameters![i], |runtime, x| {
        let character = u32::try_from(runtime.index(&x[0])?).ok().and_then(char::from_u32);
        character.map(Value::character).ok_or_else(|| value_error("chr() arg not in range(0x110000)"))
    }),
    Member::function("ord", parameters![c], |runtime, x| {
        let character: char = runtime.text(&x[0])?.parse().map_err(|_| Error::of_type("ord() expected a character"))?;
        Ok(Value::int(u32::from(character).into()))
    })
    .with_shortcut(Shortcut::Ord),
];

fn print(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let text =
        |name: &str, default| x.named(name).map_or(Ok(default), |value| runtime.text(value).map(|text| text.as_str()));
    let texts = x.rest().iter().map(|value| runtime.str(value)).collect::<Result<Vec<_>>>()?;
    runtime.allow_len(text("sep", " ")?.len().saturating_mul(texts.len()))?;
    runtime.print(&(texts.join(text("sep", " ")?) + text("end", "\n")?));
    Ok(Value::None)
}

/// Of a type whose table is not complete, "no" may not be CPython's answer, and is an error.
fn has_attribute(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let (name, class) = (runtime.text(&x[1])?, runtime.class_of(&x[0]));
    Ok(Value::Bool(match name.as_str() {
        "__iter__" => runtime.is_iterable(&x[0]),
        "__len__" => class.slot(|class| class.len).is_some(),
        _ if let Err(refusal) = check_name(name) => return Err(refusal),
        _ if runtime.try_attribute(&x[0], name)?.is_some() => true,
        _ if class.is_complete => false,
        _ => return Err(runtime.no_attribute(&x[0], name)),
    }))
}
