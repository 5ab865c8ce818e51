//! The built-in functions that go through items.

use abacist_math::context::{Error, Result};
use abacist_math::number::Number;

use crate::parameter::parameters;
use crate::protocol::value_error;
use crate::python::exceptions::STOP_ITERATION;
use crate::value::object::{Arguments, Cursor, Member, Runtime, Shortcut};
use crate::value::{Binary, Value};

/// Numbers are added so many at a time, which spares a reduction or a node for each.
const TERMS_PER_SUM: usize = 256;

pub static FUNCTIONS: &[Member] = &[
    Member::function("sum", parameters![iterable, start?], sum),
    Member::function("min", parameters![values..., key?, default?], |runtime, x| extreme(runtime, x, false))
        .with_shortcut(Shortcut::Min),
    Member::function("max", parameters![values..., key?, default?], |runtime, x| extreme(runtime, x, true))
        .with_shortcut(Shortcut::Max),
    Member::function("any", parameters![iterable], |runtime, x| search(runtime, &x[0], true)),
    Member::function("all", parameters![iterable], |runtime, x| search(runtime, &x[0], false)),
    Member::function("sorted", parameters![iterable, *, key?, reverse?], |runtime, x| {
        runtime.sorted(runtime.collect(&x[0])?, x.named("key"), runtime.flag(x.named("reverse"))?).map(Value::list)
    }),
    Member::function("reversed", parameters![sequence], reversed),
    Member::function("enumerate", parameters![iterable, start?], enumerate),
    Member::function("zip", parameters![iterables..., strict?], zip),
    Member::function("map", parameters![function, iterable, others...], map),
    Member::function("filter", parameters![function, iterable], filter),
    Member::function("iter", parameters![iterable, sentinel?], iter),
    Member::function("next", parameters![iterator, default?], |runtime, x| {
        let Value::Iterator(iterator) = &x[0] else { return Err(runtime.wrong_type("an iterator", &x[0])) };
        runtime.advance(iterator)?.or_else(|| x.given(1).cloned()).ok_or_else(|| {
            runtime.throw(&Value::Exception(STOP_ITERATION.exception(iterator.returned.take().into_iter().collect())))
        })
    }),
];

/// What `fold` makes of the items of a list or a tuple, read where they are.
#[inline]
fn of_plain_items(runtime: &Runtime<'_>, iterable: &Value, fold: impl Fn(&[Value]) -> Option<i64>) -> Option<i64> {
    let fold = |items: &[Value]| runtime.allow_len(items.len()).ok().and_then(|()| fold(items));
    match iterable {
        Value::List(list) => fold(&list.items.borrow()),
        Value::Tuple(tuple) => fold(&tuple.items),
        _ => None,
    }
}

fn sum(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let add = |total: i64, item: &Value| total.checked_add(item.small_or_bool()?);
    if let [items] = x.positional
        && x.keywords.is_empty()
        && let Some(total) = of_plain_items(runtime, items, |items| items.iter().try_fold(0, add))
    {
        return Ok(Value::int(total));
    }
    let (mut total, mut terms) = (x.get(1).cloned().unwrap_or(Value::int(0)), Vec::new());
    if let Value::Text(_) = total {
        return Err(Error::of_type("sum() can't sum strings").hint("use ''.join(seq)"));
    }
    let settle = |total: &mut Value, terms: &mut Vec<Number>| {
        if !terms.is_empty() {
            *total = runtime.binary(Binary::Add, total, &Number::sum(terms.drain(..), runtime.budget)?.into())?;
        }
        Ok::<_, Error>(())
    };
    runtime.each(&x[0], |item| {
        if let (Value::Number(Number::Small(sum)), Some(term)) = (&mut total, item.small_or_bool())
            && let Some(next) = sum.checked_add(term)
        {
            *sum = next;
            item.discard();
            return Ok(());
        }
        match (&total, item) {
            (Value::Number(_), Value::Number(term)) if terms.len() < TERMS_PER_SUM => terms.push(term),
            (_, item) => {
                settle(&mut total, &mut terms)?;
                total = runtime.binary(Binary::Add, &total, &item)?;
            }
        }
        Ok(())
    })?;
    settle(&mut total, &mut terms).map(|()| total)
}

fn extreme(runtime: &Runtime<'_>, x: &Arguments<'_>, is_greatest: bool) -> Result<Value> {
    let of_integers = |items: &[Value]| {
        let pick = |best: i64, item: &Value| {
            item.small().map(|item| if is_greatest { best.max(item) } else { best.min(item) })
        };
        items.iter().try_fold(items.first()?.small()?, pick)
    };
    let plain = match (x.positional, x.keywords) {
        ([iterable], []) => of_plain_items(runtime, iterable, of_integers),
        (several, []) => of_integers(several),
        _ => None,
    };
    if let Some(best) = plain {
        return Ok(Value::int(best));
    }
    let (key, mut best) = (x.named("key"), None::<(Value, Value)>);
    let mut consider = |item: Value| {
        let rank = key.map_or_else(|| Ok(item.clone()), |key| runtime.apply(key, &item))?;
        let wins = match &best {
            Some((leader, _)) if is_greatest => runtime.precedes(leader, &rank)?,
            Some((leader, _)) => runtime.precedes(&rank, leader)?,
            None => true,
        };
        if wins {
            best = Some((rank, item));
        }
        Ok(())
    };
    match x.rest() {
        [] => return Err(Error::of_type(format!("{} expected at least 1 argument, got 0", x.name()))),
        [iterable] => runtime.each(iterable, consider)?,
        several => several.iter().cloned().try_for_each(&mut consider)?,
    }
    let found = best.map(|(_, item)| item).or_else(|| x.given(2).cloned());
    found.ok_or_else(|| value_error(format!("{}() iterable argument is empty", x.name())))
}

fn search(runtime: &Runtime<'_>, iterable: &Value, decisive: bool) -> Result<Value> {
    let mut cursor = runtime.iterate(iterable)?;
    while let Some(item) = runtime.next(&mut cursor)? {
        if runtime.truth(&item)? == decisive {
            return Ok(Value::Bool(decisive));
        }
    }
    Ok(Value::Bool(!decisive))
}

fn reversed(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let cursor = match &x[0] {
        Value::Set(_) | Value::Iterator(_) => {
            return Err(Error::of_type(format!("'{}' object is not reversible", runtime.type_name(&x[0]))));
        }
        Value::Range(_) => runtime
            .iterate(&runtime.get_item(&x[0], &Value::Slice([Value::None, Value::None, Value::int(-1)].into()))?)?,
        Value::List(list) => {
            let (list, mut left) = (list.clone(), list.len());
            Cursor::lazy(move |_| {
                Ok(left.checked_sub(1).inspect(|index| left = *index).and_then(|index| list.get(index)))
            })
        }
        other => runtime.collect(other)?.into_iter().rev().collect::<Vec<_>>().into(),
    };
    Ok(runtime.iterator(cursor))
}

fn enumerate(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let mut cursor = runtime.iterate(&x[0])?;
    let mut count = x.get(1).map_or(Ok(Number::ZERO), |start| runtime.integer(start).map(Number::from))?;
    // No loop runs long enough to take such a count past a machine integer.
    if let (Number::Small(next @ ..0x1_0000_0000), false) = (&count, cursor.runs_code()) {
        return Ok(Value::pairs("enumerate", [Cursor::Range { next: *next, step: 1, left: u64::MAX }, cursor]));
    }
    Ok(Value::iterator("enumerate", move |runtime| {
        let Some(item) = runtime.next(&mut cursor)? else { return Ok(None) };
        let next = count.add(&Number::ONE, runtime.budget)?;
        Ok(Some(Value::pair(std::mem::replace(&mut count, next).into(), item)))
    }))
}

fn cursors(runtime: &Runtime<'_>, iterables: &[Value]) -> Result<Vec<Cursor>> {
    iterables.iter().map(|iterable| runtime.iterate(iterable)).collect()
}

/// The next item of each cursor, up to the first that has none.
fn next_of_each(runtime: &Runtime<'_>, cursors: &mut [Cursor]) -> Result<Vec<Value>> {
    cursors.iter_mut().map_while(|cursor| runtime.next(cursor).transpose()).collect()
}

fn zip(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let (mut cursors, is_strict) = (cursors(runtime, x.rest())?, runtime.flag(x.named("strict"))?);
    if let ([left, right], false) = (&mut cursors[..], is_strict)
        && !(left.runs_code() || right.runs_code())
    {
        return Ok(Value::pairs("zip", [left, right].map(std::mem::take)));
    }
    Ok(Value::iterator("zip", move |runtime| {
        let mut count = 0;
        let tuple = Value::tuple_with(cursors.len(), |items| {
            for cursor in &mut cursors {
                let Some(item) = runtime.next(cursor)? else { break };
                items.push(item);
            }
            count = items.len();
            Ok::<_, Error>(())
        })?;
        if count == cursors.len() && count > 0 {
            return Ok(Some(tuple));
        }
        for cursor in cursors.iter_mut().filter(|_| is_strict) {
            if count > 0 || runtime.next(cursor)?.is_some() {
                return Err(value_error("zip() arguments have different lengths"));
            }
        }
        Ok(None)
    }))
}

fn map(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let (function, mut cursors) = (x[0].clone(), cursors(runtime, &[&[x[1].clone()], x.rest()].concat())?);
    Ok(Value::iterator("map", move |runtime| match &mut cursors[..] {
        [only] => runtime.next(only)?.map(|item| runtime.apply(&function, &item)).transpose(),
        several => {
            let items = next_of_each(runtime, several)?;
            (items.len() == several.len()).then(|| runtime.call(&function, &items, &[])).transpose()
        }
    }))
}

fn filter(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let (function, mut cursor) = (x.get(0).cloned(), runtime.iterate(&x[1])?);
    Ok(Value::iterator("filter", move |runtime| {
        while let Some(item) = runtime.next(&mut cursor)? {
            let verdict = function.as_ref().map(|function| runtime.apply(function, &item)).transpose()?;
            if runtime.truth(verdict.as_ref().unwrap_or(&item))? {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }))
}

fn iter(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let Some(sentinel) = x.given(1).cloned() else { return Ok(runtime.iterator(runtime.iterate(&x[0])?)) };
    let function = x[0].clone();
    Ok(Value::iterator("callable_iterator", move |runtime| {
        let item = runtime.call(&function, &[], &[])?;
        Ok((!runtime.equal(&item, &sentinel)?).then_some(item))
    }))
}
