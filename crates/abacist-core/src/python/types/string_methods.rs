//! The methods of `str` that make or test a whole string.

use abacist_math::context::{Error, Result};
use compact_str::CompactString;

use super::string::is_printable;
use crate::parameter::parameters;
use crate::protocol::{lacking, value_error};
use crate::python::format::{self, Align};
use crate::value::Value;
use crate::value::object::{Arguments, Member, Runtime};

pub static METHODS: &[Member] = &[
    Member::function("join", parameters![self, iterable], join),
    Member::open_function("format", parameters![self, values...], |runtime, x| {
        let named =
            runtime.dict_of(x.keywords.iter().map(|(name, value)| (Value::Text(name.clone()), value.clone())))?;
        format::template(runtime, runtime.text(&x[0])?, x.rest(), &named.into()).map(Value::text)
    }),
    Member::function("format_map", parameters![self, mapping], |runtime, x| {
        format::template(runtime, runtime.text(&x[0])?, &[], &x[1]).map(Value::text)
    }),
    Member::function("lower casefold", parameters![self], |runtime, x| made(runtime, x, str::to_lowercase)),
    Member::function("upper", parameters![self], |runtime, x| made(runtime, x, str::to_uppercase)),
    Member::function("title", parameters![self], |runtime, x| made(runtime, x, title)),
    Member::function("capitalize", parameters![self], |runtime, x| {
        made(runtime, x, |text| recased(text, |before, _| before.is_none()))
    }),
    Member::function("swapcase", parameters![self], |runtime, x| {
        made(runtime, x, |text| recased(text, |_, c| c.is_lowercase()))
    }),
    Member::function("strip", parameters![self, chars?], |runtime, x| stripped(runtime, x, true, true)),
    Member::function("lstrip", parameters![self, chars?], |runtime, x| stripped(runtime, x, true, false)),
    Member::function("rstrip", parameters![self, chars?], |runtime, x| stripped(runtime, x, false, true)),
    Member::function("ljust", parameters![self, width, fillchar?], |runtime, x| padded(runtime, x, Align::Left)),
    Member::function("rjust", parameters![self, width, fillchar?], |runtime, x| padded(runtime, x, Align::Right)),
    Member::function("center", parameters![self, width, fillchar?], |runtime, x| padded(runtime, x, Align::Center)),
    Member::function("zfill", parameters![self, width], |runtime, x| {
        let text = runtime.text(&x[0])?;
        let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
        let zeros = "0".repeat(width(runtime, &x[1])?.saturating_sub(text.char_count()));
        Ok(Value::text([sign, &zeros, digits].concat()))
    }),
    Member::function("expandtabs", parameters![self, tabsize?], expand_tabs),
    Member::function("isdigit", parameters![self], |runtime, x| {
        each(runtime, x, |c| c.is_ascii_digit() || "²³¹".contains(c))
    }),
    Member::function("isdecimal", parameters![self], |runtime, x| each(runtime, x, |c| c.is_ascii_digit())),
    Member::function("isnumeric", parameters![self], |runtime, x| each(runtime, x, char::is_numeric)),
    Member::function("isalpha", parameters![self], |runtime, x| each(runtime, x, char::is_alphabetic)),
    Member::function("isalnum", parameters![self], |runtime, x| each(runtime, x, char::is_alphanumeric)),
    Member::function("isspace", parameters![self], |runtime, x| each(runtime, x, char::is_whitespace)),
    Member::function("isascii", parameters![self], |runtime, x| tested(runtime, x, str::is_ascii)),
    Member::function("isprintable", parameters![self], |runtime, x| {
        tested(runtime, x, |text| text.chars().all(is_printable))
    }),
    Member::function("islower", parameters![self], |runtime, x| {
        tested(runtime, x, |text| text.contains(char::is_lowercase) && !text.contains(char::is_uppercase))
    }),
    Member::function("isupper", parameters![self], |runtime, x| {
        tested(runtime, x, |text| text.contains(char::is_uppercase) && !text.contains(char::is_lowercase))
    }),
    Member::function("istitle", parameters![self], |runtime, x| {
        tested(runtime, x, |text| text.contains(char::is_uppercase) && title(text) == text)
    }),
    Member::function("isidentifier", parameters![self], |runtime, x| {
        tested(runtime, x, |text| {
            text.starts_with(|c: char| !c.is_numeric()) && text.chars().all(|c| c == '_' || c.is_alphanumeric())
        })
    }),
    Member::static_function("maketrans", parameters![x, y?, z?], translation),
    Member::function("translate", parameters![self, table], translate),
    Member::function("encode", parameters![self, options...], |_, _| Err(lacking("there are no bytes here; use ord"))),
];

fn made(runtime: &Runtime<'_>, x: &Arguments<'_>, make: impl Fn(&str) -> String) -> Result<Value> {
    Ok(Value::text(make(runtime.text(&x[0])?)))
}

fn tested(runtime: &Runtime<'_>, x: &Arguments<'_>, test: impl Fn(&str) -> bool) -> Result<Value> {
    Ok(Value::Bool(test(runtime.text(&x[0])?)))
}

fn each(runtime: &Runtime<'_>, x: &Arguments<'_>, test: impl Fn(char) -> bool) -> Result<Value> {
    tested(runtime, x, |text| !text.is_empty() && text.chars().all(&test))
}

/// Each character in upper or lower case, as `is_upper` says from it and the one before it.
fn recased(text: &str, is_upper: impl Fn(Option<char>, char) -> bool) -> String {
    let before = std::iter::once(None).chain(text.chars().map(Some));
    let recase = |(before, c): (Option<char>, char)| {
        if is_upper(before, c) { c.to_uppercase().to_string() } else { c.to_lowercase().to_string() }
    };
    before.zip(text.chars()).map(recase).collect()
}

fn title(text: &str) -> String {
    recased(text, |before, _| !before.is_some_and(char::is_alphabetic))
}

fn join(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let (separator, items) = (runtime.text(&x[0])?, runtime.collect(&x[1])?);
    let mut joined = CompactString::default();
    runtime.allow_len(items.iter().filter_map(Value::as_text).map(|text| text.len() + separator.len()).sum())?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 && !separator.is_empty() {
            joined.push_str(separator);
        }
        joined.push_str(item.as_text().ok_or_else(|| {
            Error::of_type(format!("sequence item {index}: expected str instance, {} found", runtime.type_name(item)))
        })?);
    }
    Ok(Value::text(joined))
}

fn stripped(runtime: &Runtime<'_>, x: &Arguments<'_>, at_start: bool, at_end: bool) -> Result<Value> {
    let (text, characters) = (runtime.text(&x[0])?.as_str(), x.get(1).map(|value| runtime.text(value)).transpose()?);
    let is_stripped = |c: char| characters.map_or(c.is_whitespace(), |characters| characters.contains(c));
    let text = if at_start { text.trim_start_matches(is_stripped) } else { text };
    Ok(Value::text(if at_end { text.trim_end_matches(is_stripped) } else { text }))
}

fn width(runtime: &Runtime<'_>, value: &Value) -> Result<usize> {
    let width = usize::try_from(runtime.index(value)?).unwrap_or(0);
    runtime.allow_len(width).map(|()| width)
}

fn padded(runtime: &Runtime<'_>, x: &Arguments<'_>, align: Align) -> Result<Value> {
    let fill: Option<char> = x.get(2).map_or(Ok(Some(' ')), |fill| runtime.text(fill).map(|fill| fill.parse().ok()))?;
    let fill = fill.ok_or_else(|| Error::of_type("The fill character must be exactly one character long"))?.to_string();
    let (text, width) = (runtime.text(&x[0])?, width(runtime, &x[1])?);
    let room = width.saturating_sub(text.char_count());
    let before = match align {
        Align::Left => 0,
        // Unlike a format spec, `center` puts an odd space on the left where the width is odd.
        Align::Center => room / 2 + (room & width & 1),
        _ => room,
    };
    Ok(Value::text([&fill.repeat(before), text.as_str(), &fill.repeat(room - before)].concat()))
}

fn expand_tabs(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let (size, mut expanded, mut column) = (x.get(1).map_or(Ok(8), |size| width(runtime, size))?, String::new(), 0);
    for c in runtime.text(&x[0])?.chars() {
        let count = if c == '\t' { size - column % size.max(1) } else { 1 };
        expanded.extend(std::iter::repeat_n(if c == '\t' { ' ' } else { c }, count));
        column = if matches!(c, '\n' | '\r') { 0 } else { column + count };
        runtime.allow_len(expanded.len())?;
    }
    Ok(Value::text(expanded))
}

fn code(c: char) -> Value {
    Value::int(u32::from(c).into())
}

fn translation(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let codes = |index: usize| Ok::<Vec<_>, Error>(runtime.text(&x[index])?.chars().map(code).collect());
    let mut pairs = match x.get(1) {
        Some(_) if codes(0)?.len() == codes(1)?.len() => codes(0)?.into_iter().zip(codes(1)?).collect(),
        Some(_) => return Err(value_error("the first two maketrans arguments must have equal length")),
        None => runtime.dict(&x[0])?.pairs(),
    };
    for (key, _) in &mut pairs {
        *key = key.as_text().and_then(|text| text.parse().ok()).map_or(key.clone(), code);
    }
    pairs.extend(x.get(2).map_or(Ok(Vec::new()), |_| codes(2))?.into_iter().map(|key| (key, Value::None)));
    runtime.dict_of(pairs).map(Value::from)
}

fn translate(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let (table, mut translated) = (runtime.dict(&x[1])?, String::new());
    for c in runtime.text(&x[0])?.chars() {
        match table.get(&runtime.key(&code(c))?) {
            None => translated.push(c),
            Some(Value::None) => {}
            Some(Value::Text(text)) => translated += &text,
            Some(other) => {
                let character = u32::try_from(runtime.index(&other)?).ok().and_then(char::from_u32);
                translated.push(character.ok_or_else(|| value_error("character mapping must be in range(0x110000)"))?);
            }
        }
        runtime.allow_len(translated.len())?;
    }
    Ok(Value::text(translated))
}
