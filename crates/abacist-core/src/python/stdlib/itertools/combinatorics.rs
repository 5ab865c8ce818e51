//! Products, permutations and combinations, in lexicographic order.

use abacist_math::context::Result;

use crate::parameter::parameters;
use crate::value::Value;
use crate::value::object::{Arguments, Member, Runtime};

pub static FUNCTIONS: &[Member] = &[
    Member::function("product", parameters![iterables..., repeat?], product),
    Member::function("permutations", parameters![iterable, r?], permutations),
    Member::function("combinations", parameters![iterable, r], |runtime, x| combinations(runtime, x, 1)),
    Member::function("combinations_with_replacement", parameters![iterable, r], |runtime, x| {
        combinations(runtime, x, 0)
    }),
];

/// Tuples of `length` items from the pools in turn. `advance` moves the indices on, and says whether it could.
fn tuples(
    name: &'static str,
    pools: Vec<Vec<Value>>,
    mut indices: Vec<usize>,
    length: usize,
    advance: impl Fn(&[Vec<Value>], &mut [usize]) -> bool + 'static,
) -> Value {
    let mut is_first = true;
    Value::iterator(name, move |_| {
        if !std::mem::take(&mut is_first) && !advance(&pools, &mut indices) {
            return Ok(None);
        }
        let tuple = Value::tuple_with(length, |items| {
            let picks = pools.iter().cycle().zip(&indices).take(length);
            items.extend(picks.map_while(|(pool, index)| pool.get(*index).map(Value::copied)));
            if items.len() == length { Ok(()) } else { Err(()) }
        });
        Ok(tuple.ok())
    })
}

fn size(runtime: &Runtime<'_>, value: &Value) -> Result<usize> {
    let size = runtime.count(value, "r")?;
    runtime.allow_len(size).map(|()| size)
}

fn product(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let pools = x.rest().iter().map(|iterable| runtime.collect(iterable)).collect::<Result<Vec<_>>>()?;
    let length = pools.len().saturating_mul(x.named("repeat").map_or(Ok(1), |repeat| size(runtime, repeat))?);
    runtime.allow_len(length)?;
    Ok(tuples("product", pools, vec![0; length], length, |pools, indices| {
        indices.iter_mut().enumerate().rev().any(|(place, index)| {
            *index = if *index + 1 < pools[place % pools.len()].len() { *index + 1 } else { 0 };
            *index > 0
        })
    }))
}

/// Each index is at least `gap` more than the one before it.
fn combinations(runtime: &Runtime<'_>, x: &Arguments<'_>, gap: usize) -> Result<Value> {
    let (pool, length) = (runtime.collect(&x[0])?, size(runtime, &x[1])?);
    Ok(tuples(x.name(), vec![pool], (0..length).map(|place| place * gap).collect(), length, move |pools, indices| {
        let has_room = |place: &usize| indices[*place] + 1 + (length - 1 - place) * gap < pools[0].len();
        let Some(place) = (0..length).rfind(has_room) else { return false };
        let first = indices[place] + 1;
        indices[place..].iter_mut().zip(0..).for_each(|(index, offset)| *index = first + offset * gap);
        true
    }))
}

fn permutations(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let pool = runtime.collect(&x[0])?;
    let (count, length) = (pool.len(), x.get(1).map_or(Ok(pool.len()), |length| size(runtime, length))?);
    Ok(tuples("permutations", vec![pool], (0..count).collect(), length, move |_, indices| {
        // With the unused indices in their last order, the next permutation of all changes one that is used.
        indices[length..].reverse();
        let Some(pivot) = indices.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
        let successor = indices.iter().rposition(|index| *index > indices[pivot]).unwrap_or(pivot);
        indices.swap(pivot, successor);
        indices[pivot + 1..].reverse();
        true
    }))
}
