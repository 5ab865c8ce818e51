//! The methods of `str` that look for a part of it.

use abacist_math::context::Result;

use crate::parameter::{Parameter, parameters};
use crate::protocol::value_error;
use crate::value::Value;
use crate::value::object::{Arguments, Member, Runtime};

const WITHIN: &[Parameter] = parameters![self, sub, start?, end?];

pub static METHODS: &[Member] = &[
    Member::function("find", WITHIN, |runtime, x| Ok(find(runtime, x, false)?.unwrap_or(Value::int(-1)))),
    Member::function("rfind", WITHIN, |runtime, x| Ok(find(runtime, x, true)?.unwrap_or(Value::int(-1)))),
    Member::function("index", WITHIN, |runtime, x| {
        find(runtime, x, false)?.ok_or_else(|| value_error("substring not found"))
    }),
    Member::function("rindex", WITHIN, |runtime, x| {
        find(runtime, x, true)?.ok_or_else(|| value_error("substring not found"))
    }),
    Member::function("count", WITHIN, |runtime, x| {
        let sought = runtime.text(&x[1])?.as_str();
        Ok(Value::count(window(runtime, x)?.map_or(0, |(_, part)| match sought.as_bytes() {
            [only] => part.bytes().filter(|byte| byte == only).count(),
            _ => part.matches(sought).count(),
        })))
    }),
    Member::function("startswith", WITHIN, |runtime, x| has_affix(runtime, x, |text, affix| text.starts_with(affix))),
    Member::function("endswith", WITHIN, |runtime, x| has_affix(runtime, x, |text, affix| text.ends_with(affix))),
    Member::function("removeprefix", parameters![self, prefix], |runtime, x| {
        Ok(runtime.text(&x[0])?.strip_prefix(runtime.text(&x[1])?.as_str()).map_or_else(|| x[0].clone(), Value::text))
    }),
    Member::function("removesuffix", parameters![self, suffix], |runtime, x| {
        Ok(runtime.text(&x[0])?.strip_suffix(runtime.text(&x[1])?.as_str()).map_or_else(|| x[0].clone(), Value::text))
    }),
    Member::function("replace", parameters![self, old, new, count?], |runtime, x| {
        let (text, old, new) = (runtime.text(&x[0])?, runtime.text(&x[1])?.as_str(), runtime.text(&x[2])?);
        let count = text.matches(old).take(most(runtime, x.get(3))?).count();
        runtime.allow_len(count.saturating_mul(new.len()).saturating_add(text.len()))?;
        Ok(Value::text(text.replacen(old, new, count)))
    }),
    Member::function("split", parameters![self, sep?, maxsplit?], |runtime, x| split(runtime, x, false)),
    Member::function("rsplit", parameters![self, sep?, maxsplit?], |runtime, x| split(runtime, x, true)),
    Member::function("splitlines", parameters![self, keepends?], |runtime, x| {
        let text = runtime.text(&x[0])?;
        Ok(Value::list(match runtime.flag(x.get(1))? {
            true => text.split_inclusive('\n').map(Value::text).collect(),
            false => text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(Value::text).collect(),
        }))
    }),
    Member::function("partition", parameters![self, sep], |runtime, x| {
        let (text, separator) = (runtime.text(&x[0])?.as_str(), separator(runtime, &x[1])?);
        let parts = text.split_once(separator).map_or([text, "", ""], |(before, after)| [before, separator, after]);
        Ok(Value::tuple(parts.map(Value::text).into()))
    }),
    Member::function("rpartition", parameters![self, sep], |runtime, x| {
        let (text, separator) = (runtime.text(&x[0])?.as_str(), separator(runtime, &x[1])?);
        let parts = text.rsplit_once(separator).map_or(["", "", text], |(before, after)| [before, separator, after]);
        Ok(Value::tuple(parts.map(Value::text).into()))
    }),
];

/// The part between `start` and `end`, with the index of its first character, unless it would start past its end.
fn window<'a>(runtime: &Runtime<'_>, x: &'a Arguments<'_>) -> Result<Option<(usize, &'a str)>> {
    let text = runtime.text(&x[0])?;
    let length = text.char_count();
    let bound = |index: usize, default: usize| {
        let place = |bound: i64| {
            usize::try_from(bound).unwrap_or_else(|_| length.saturating_sub(bound.unsigned_abs() as usize))
        };
        x.get(index).map_or(Ok(default), |bound| runtime.index(bound).map(place))
    };
    let (start, end) = (bound(2, 0)?, bound(3, length)?.min(length));
    Ok((start <= end).then(|| (start, &text[text.offset(start)..text.offset(end)])))
}

fn find(runtime: &Runtime<'_>, x: &Arguments<'_>, is_from_end: bool) -> Result<Option<Value>> {
    let sought = runtime.text(&x[1])?.as_str();
    Ok(window(runtime, x)?.and_then(|(start, part)| {
        let offset = if is_from_end { part.rfind(sought) } else { part.find(sought) }?;
        Some(Value::count(start + part[..offset].chars().count()))
    }))
}

fn has_affix(runtime: &Runtime<'_>, x: &Arguments<'_>, has: fn(&str, &str) -> bool) -> Result<Value> {
    let affixes = if let Value::Tuple(tuple) = &x[1] { &tuple.items[..] } else { std::slice::from_ref(&x[1]) };
    let part = window(runtime, x)?;
    for affix in affixes {
        let affix = runtime.text(affix)?;
        if part.is_some_and(|(_, part)| has(part, affix)) {
            return Ok(Value::Bool(true));
        }
    }
    Ok(Value::Bool(false))
}

/// A count for which a negative number means all.
fn most(runtime: &Runtime<'_>, count: Option<&Value>) -> Result<usize> {
    Ok(usize::try_from(count.map_or(Ok(-1), |count| runtime.index(count))?).unwrap_or(usize::MAX))
}

fn separator<'v>(runtime: &Runtime<'_>, value: &'v Value) -> Result<&'v str> {
    Some(runtime.text(value)?.as_str()).filter(|text| !text.is_empty()).ok_or_else(|| value_error("empty separator"))
}

fn split(runtime: &Runtime<'_>, x: &Arguments<'_>, is_from_end: bool) -> Result<Value> {
    let (text, count) = (runtime.text(&x[0])?.as_str(), most(runtime, x.get(2))?.saturating_add(1));
    runtime.allow_len(text.len())?;
    let mut parts: Vec<Value> = match x.get(1).map(|value| separator(runtime, value)).transpose()? {
        Some(separator) if is_from_end => text.rsplitn(count, separator).map(Value::text).collect(),
        Some(separator) => text.splitn(count, separator).map(Value::text).collect(),
        None => words(text, count, is_from_end),
    };
    if is_from_end {
        parts.reverse();
    }
    Ok(Value::list(parts))
}

/// At most `count` words from one end, of which the last is all that is left.
fn words(mut rest: &str, count: usize, is_from_end: bool) -> Vec<Value> {
    let mut words = Vec::new();
    loop {
        rest = if is_from_end { rest.trim_end() } else { rest.trim_start() };
        if rest.is_empty() {
            return words;
        }
        let parts = match is_from_end {
            _ if words.len() + 1 == count => None,
            true => rest.rsplit_once(char::is_whitespace).map(|(rest, word)| (word, rest)),
            false => rest.split_once(char::is_whitespace),
        };
        let word;
        (word, rest) = parts.unwrap_or((rest, ""));
        words.push(Value::text(word));
    }
}
