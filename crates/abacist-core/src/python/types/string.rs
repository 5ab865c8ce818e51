//! `str`: its operators, and how it is quoted.

use abacist_math::context::{Error, Result};
use abacist_math::number::Number;
use compact_str::CompactString;
use smallvec::SmallVec;

use super::sequence::{place, repetitions};
use super::{string_methods, string_search};
use crate::parameter::parameters;
use crate::python::format;
use crate::value::object::{Class, Cursor, Member, Runtime};
use crate::value::{Binary, Value};

pub static CLASS: Class = Class {
    constructor: Some(Member::function("str", parameters![object?], |runtime, x| match x.given(0) {
        Some(text @ Value::Text(_)) => Ok(text.clone()),
        Some(Value::Number(Number::Small(value))) => Ok(Value::digits(*value)),
        object => object.map_or(Ok(String::new()), |object| runtime.str(object)).map(Value::text),
    })),
    members: &[string_methods::METHODS, string_search::METHODS],
    is_complete: true,
    repr: Some(|runtime, value| Ok(quoted(runtime.text(value)?))),
    str: Some(|runtime, value| Ok(runtime.text(value)?.to_string())),
    format: Some(|runtime, value, spec| format::Spec::parse(runtime, spec)?.text(runtime.text(value)?)),
    binary: Some(binary),
    key: Some(|runtime, value| runtime.key(value)),
    len: Some(|runtime, value| Ok(runtime.text(value)?.char_count())),
    iterate: Some(|_, value| {
        Ok(if let Value::Text(text) = value { Cursor::Text(text.clone(), 0) } else { Cursor::Done })
    }),
    contains: Some(|runtime, value, part| match part {
        Value::Text(part) if let [byte] = part.as_bytes() => Ok(runtime.text(value)?.as_bytes().contains(byte)),
        Value::Text(part) => Ok(runtime.text(value)?.contains(part.as_str())),
        _ => Err(Error::of_type(format!(
            "'in <string>' requires string as left operand, not {}",
            runtime.type_name(part)
        ))),
    }),
    get_item: Some(get_item),
    ..Class::new("str")
};

fn binary(runtime: &Runtime<'_>, operator: Binary, left: &Value, right: &Value) -> Result<Option<Value>> {
    match (left, operator, right) {
        (Value::Text(a), Binary::Add, Value::Text(b)) => {
            runtime.allow_len(a.len() + b.len())?;
            Ok(Some(Value::text(CompactString::from_iter([a.as_str(), b]))))
        }
        (Value::Text(_), Binary::Add, _) => {
            Err(Error::of_type(format!("can only concatenate str (not \"{}\") to str", runtime.type_name(right))))
        }
        (Value::Text(text), Binary::Multiply, count) | (count, Binary::Multiply, Value::Text(text)) => {
            Ok(repetitions(runtime, count, text.len())?.map(|count| match count {
                0 => Value::text(""),
                1 => Value::Text(text.clone()),
                _ => Value::text(text.repeat(count)),
            }))
        }
        (Value::Text(template), Binary::Modulo, values) => {
            Ok(Some(Value::text(format::printf(runtime, template, values)?)))
        }
        _ => Ok(None),
    }
}

fn get_item(runtime: &Runtime<'_>, value: &Value, index: &Value) -> Result<Value> {
    let text = runtime.text(value)?;
    let between = |start: usize, count: usize| Value::text(&text[text.offset(start)..text.offset(start + count)]);
    let Value::Slice(bounds) = index else {
        let offset = text.offset(place(runtime, index, text.char_count(), "string")?);
        return Ok(Value::character(text[offset..].chars().next().unwrap_or_default()));
    };
    let stride = runtime.stride(bounds, text.char_count())?;
    runtime.allow_len(stride.count)?;
    Ok(match stride.step {
        1 => between(stride.start as usize, stride.count),
        _ if let Some(bytes) = text.ascii() => {
            let picked: SmallVec<[u8; 32]> = stride.places().map(|place| bytes[place]).collect();
            Value::text(str::from_utf8(&picked).unwrap_or_default())
        }
        _ => Value::text(String::from_iter(stride.pick(&text.chars().collect::<Vec<_>>()))),
    })
}

pub fn is_printable(c: char) -> bool {
    // Past the start of a string, Rust escapes the same categories of Unicode as Python.
    if c.is_ascii() { !c.is_ascii_control() } else { format!(" {c}").escape_debug().count() == 2 }
}

/// As `repr` writes a string.
pub fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut quoted = String::from(quote);
    for c in text.chars() {
        match c {
            '\n' | '\r' | '\t' | '\\' => quoted.extend(c.escape_default()),
            _ if c == quote => quoted.extend(['\\', c]),
            _ if is_printable(c) => quoted.push(c),
            '\0'..='\u{ff}' => quoted += &format!("\\x{:02x}", u32::from(c)),
            '\u{100}'..='\u{ffff}' => quoted += &format!("\\u{:04x}", u32::from(c)),
            _ => quoted += &format!("\\U{:08x}", u32::from(c)),
        }
    }
    quoted.push(quote);
    quoted
}
