//! `list`.

use abacist_math::context::Result;

use super::sequence::{self, joined, place, repeated};
use crate::parameter::parameters;
use crate::protocol::{raise, value_error};
use crate::value::object::{Arguments, Class, Cursor, List, Member, Runtime, Shortcut};
use crate::value::{Binary, Value};

pub static CLASS: Class = Class {
    constructor: Some(Member::function("list", parameters![iterable?], |runtime, x| {
        x.given(0).map_or(Ok(Vec::new()), |iterable| runtime.collect(iterable)).map(Value::list)
    })),
    members: &[METHODS, sequence::SEARCHES],
    is_complete: true,
    repr: Some(|runtime, value| {
        Ok(format!("[{}]", runtime.inside(value, || runtime.reprs(&runtime.list(value)?.to_vec()))?))
    }),
    binary: Some(binary),
    in_place: Some(in_place),
    compare: Some(|runtime, comparison, left, right| match (left, right) {
        (Value::List(a), Value::List(b)) => runtime.compare_sequences(comparison, &a.to_vec(), &b.to_vec()).map(Some),
        _ => Ok(None),
    }),
    len: Some(|runtime, value| Ok(runtime.list(value)?.len())),
    iterate: Some(|_, value| {
        Ok(if let Value::List(list) = value { Cursor::List(list.clone(), 0) } else { Cursor::Done })
    }),
    get_item: Some(get_item),
    set_item: Some(set_item),
    delete_item: Some(delete_item),
    ..Class::new("list")
};

static METHODS: &[Member] = &[
    Member::function("append", parameters![self, object], |runtime, x| {
        change(runtime, x, |items| items.push(x[1].copied()))
    })
    .with_shortcut(Shortcut::Append),
    Member::function("extend", parameters![self, iterable], |runtime, x| {
        extend(runtime, runtime.list(&x[0])?, &x[1]).map(|()| Value::None)
    }),
    Member::function("insert", parameters![self, index, object], |runtime, x| {
        let before = runtime.stride(&[Value::None, x[1].clone(), Value::None], runtime.list(&x[0])?.len())?;
        change(runtime, x, |items| items.insert(before.count, x[2].clone()))
    }),
    Member::function("pop", parameters![self, index?], |runtime, x| {
        let list = runtime.list(&x[0])?;
        if list.len() == 0 {
            return Err(raise("IndexError", "pop from empty list"));
        }
        let place = x.get(1).map_or(Ok(list.len() - 1), |index| runtime.place(index, list.len(), "pop"))?;
        Ok(list.items.borrow_mut().remove(place))
    }),
    Member::function("remove", parameters![self, value], |runtime, x| {
        let place = runtime.position(&x[0], &x[1])?.ok_or_else(|| value_error("list.remove(x): x not in list"))?;
        runtime.delete_item(&x[0], &Value::count(place)).map(|()| Value::None)
    }),
    Member::function("clear", parameters![self], |runtime, x| change(runtime, x, Vec::clear)),
    Member::function("reverse", parameters![self], |runtime, x| change(runtime, x, |items| items.reverse())),
    Member::function("copy", parameters![self], |runtime, x| runtime.collect(&x[0]).map(Value::list)),
    Member::function("sort", parameters![self, *, key?, reverse?], |runtime, x| {
        let sorted =
            runtime.sorted(runtime.list(&x[0])?.to_vec(), x.named("key"), runtime.flag(x.named("reverse"))?)?;
        change(runtime, x, |items| *items = sorted)
    }),
];

#[inline]
fn change(runtime: &Runtime<'_>, x: &Arguments<'_>, change: impl FnOnce(&mut Vec<Value>)) -> Result<Value> {
    change(&mut runtime.list(&x[0])?.items.borrow_mut());
    Ok(Value::None)
}

fn extend(runtime: &Runtime<'_>, list: &List, iterable: &Value) -> Result<()> {
    // An iterator may read the list as it grows, or fail halfway.
    if let Value::Iterator(_) = iterable {
        return runtime.each(iterable, |item| {
            list.items.borrow_mut().push(item);
            runtime.allow_growth(list.len())
        });
    }
    let items = runtime.collect(iterable)?;
    runtime.allow_len(list.len() + items.len())?;
    list.items.borrow_mut().extend(items);
    Ok(())
}

fn binary(runtime: &Runtime<'_>, operator: Binary, left: &Value, right: &Value) -> Result<Option<Value>> {
    let items = match (left, operator, right) {
        (Value::List(a), Binary::Add, Value::List(b)) => Some(joined(runtime, &a.items.borrow(), &b.items.borrow())?),
        (Value::List(list), Binary::Multiply, count) | (count, Binary::Multiply, Value::List(list)) => {
            repeated(runtime, &list.to_vec(), count)?
        }
        _ => None,
    };
    if runtime.session.is_guarded && items.is_some() && looks_like_vectors(left, right) {
        runtime.note("in a program + joins lists and * repeats one; np.array works element by element");
    }
    Ok(items.map(Value::list))
}

/// Whether the notation would take these operands element by element, as their writer may have meant.
fn looks_like_vectors(left: &Value, right: &Value) -> bool {
    let is_numbers =
        |list: &List| list.len() > 1 && list.items.borrow().iter().all(|item| matches!(item, Value::Number(_)));
    match (left, right) {
        (Value::List(a), Value::List(b)) => a.len() == b.len() && is_numbers(a) && is_numbers(b),
        (Value::List(list), _) | (_, Value::List(list)) => is_numbers(list),
        _ => false,
    }
}

fn in_place(runtime: &Runtime<'_>, operator: Binary, left: &Value, right: &Value) -> Result<Option<Value>> {
    let list = runtime.list(left)?;
    match operator {
        Binary::Add => extend(runtime, list, right)?,
        Binary::Multiply if let Some(items) = repeated(runtime, &list.to_vec(), right)? => {
            drop(list.items.replace(items))
        }
        _ => return Ok(None),
    }
    Ok(Some(left.clone()))
}

fn get_item(runtime: &Runtime<'_>, value: &Value, index: &Value) -> Result<Value> {
    let list = runtime.list(value)?;
    match index {
        Value::Slice(bounds) => {
            let stride = runtime.stride(bounds, list.len())?;
            runtime.allow_len(stride.count).map(|()| Value::list(stride.values(&list.items.borrow())))
        }
        _ => Ok(list.get(place(runtime, index, list.len(), "list")?).unwrap_or(Value::None)),
    }
}

fn set_item(runtime: &Runtime<'_>, value: &Value, index: &Value, new: Value) -> Result<()> {
    let list = runtime.list(value)?;
    let Value::Slice(bounds) = index else {
        let place = place(runtime, index, list.len(), "list assignment")?;
        list.items.borrow_mut()[place] = new;
        return Ok(());
    };
    let new = runtime.collect(&new)?;
    let (stride, count) = (runtime.stride(bounds, list.len())?, new.len());
    runtime.allow_len(list.len() + count)?;
    let items = &mut list.items.borrow_mut();
    match stride.step {
        1 => drop(items.splice(stride.start as usize..stride.start as usize + stride.count, new)),
        _ if count == stride.count => {
            stride.places().zip(new).for_each(|(place, item)| std::mem::replace(&mut items[place], item).discard())
        }
        _ => {
            let size = stride.count;
            return Err(value_error(format!(
                "attempt to assign sequence of size {count} to extended slice of size {size}"
            )));
        }
    }
    Ok(())
}

fn delete_item(runtime: &Runtime<'_>, value: &Value, index: &Value) -> Result<()> {
    let list = runtime.list(value)?;
    if let Value::Slice(bounds) = index {
        let mut is_kept = vec![true; list.len()];
        runtime.stride(bounds, list.len())?.places().for_each(|place| is_kept[place] = false);
        let mut is_kept = is_kept.into_iter();
        list.items.borrow_mut().retain(|_| is_kept.next().unwrap_or(true));
    } else {
        let place = place(runtime, index, list.len(), "list assignment")?;
        list.items.borrow_mut().remove(place);
    }
    Ok(())
}
