//! `functools`.

use std::rc::Rc;

use abacist_math::context::{Error, Result};
use abacist_math::formula::Comparison;
use abacist_math::number::Number;

use crate::parameter::parameters;
use crate::value::Value;
use crate::value::object::{Arguments, Class, Dict, Key, Keyword, Member, Module, Runtime, Shape};

/// What `lru_cache` keeps unless it is told.
const DEFAULT_SIZE: i64 = 128;

pub static MODULE: Module = Module::new(
    "functools",
    &[&[
        Member::function("reduce", parameters![function, iterable, initial?], reduce),
        Member::open_function("partial", parameters![function, arguments...], partial),
        Member::function("cache", parameters![function], |_, x| Ok(cached(&x[0], Value::None))),
        Member::function("lru_cache", parameters![maxsize?, typed?], |runtime, x| {
            if runtime.is_callable(&x[0]) {
                return Ok(cached(&x[0], Value::int(DEFAULT_SIZE)));
            }
            let size = x.given(0).cloned().unwrap_or(Value::int(DEFAULT_SIZE));
            Ok(of_one("lru_cache", move |_, function| Ok(cached(function, size.clone()))))
        }),
        Member::function("wraps", parameters![wrapped], |runtime, x| {
            let name = runtime.attribute(&x[0], "__name__")?;
            Ok(of_one("wraps", move |runtime, wrapper| {
                let wrapper = wrapper.clone();
                Ok(Value::function(runtime.str(&name)?, move |runtime, positional, keywords| {
                    runtime.call(&wrapper, positional, keywords)
                }))
            }))
        }),
        Member::function("cmp_to_key", parameters![mycmp], |_, x| {
            let function = x[0].clone();
            Ok(of_one("cmp_to_key", move |_, item| Ok(COMPARED.instance(vec![function.clone(), item.clone()]))))
        }),
    ]],
);

/// A function of one argument.
pub fn of_one(name: &'static str, body: impl Fn(&Runtime<'_>, &Value) -> Result<Value> + 'static) -> Value {
    Value::function(name, move |runtime, positional, keywords| match (positional, keywords) {
        ([only], []) => body(runtime, only),
        _ => Err(Error::of_type(format!("{name} takes one argument"))),
    })
}

fn reduce(runtime: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let mut total = x.given(2).cloned();
    runtime.each(&x[1], |item| {
        total = Some(match total.take() {
            Some(total) => runtime.call(&x[0], &[total, item], &[])?,
            None => item,
        });
        Ok(())
    })?;
    total.ok_or_else(|| Error::of_type("reduce() of empty iterable with no initial value"))
}

fn partial(_: &Runtime<'_>, x: &Arguments<'_>) -> Result<Value> {
    let (function, first, defaults) = (x[0].clone(), x.rest().to_vec(), x.keywords.to_vec());
    Ok(Value::function("partial", move |runtime, positional, keywords| {
        let kept = defaults.iter().filter(|(name, _)| keywords.iter().all(|(given, _)| given != name));
        runtime.call(&function, &[&first, positional].concat(), &kept.chain(keywords).cloned().collect::<Vec<_>>())
    }))
}

/// An item with the function that orders it.
static COMPARED: Class = Class {
    compare: Some(|runtime, comparison: Comparison, left, right| {
        let (left, right) = (runtime.instance(left, &COMPARED)?, runtime.instance(right, &COMPARED)?);
        let order = runtime.call(&left.field(0), &[left.field(1), right.field(1)], &[])?;
        runtime.compare(comparison, &order, &Value::int(0)).map(Some)
    }),
    ..Class::new("KeyWrapper")
};

const FUNCTION: usize = 0;
/// A dict of the results, from the one that was used longest ago.
const RESULTS: usize = 1;
const SIZE: usize = 2;
const HITS: usize = 3;
const MISSES: usize = 4;

static CACHED: Class = Class {
    members: &[&[
        Member::attribute("__name__", |runtime, value| {
            runtime.attribute(&runtime.instance(value, &CACHED)?.field(FUNCTION), "__name__")
        }),
        Member::function("cache_clear", parameters![self], |runtime, x| {
            let cache = runtime.instance(&x[0], &CACHED)?;
            cache.fields.replace(fields(&cache.field(FUNCTION), cache.field(SIZE)));
            Ok(Value::None)
        }),
        Member::function("cache_info", parameters![self], |runtime, x| {
            let cache = runtime.instance(&x[0], &CACHED)?;
            let items = vec![
                cache.field(HITS),
                cache.field(MISSES),
                cache.field(SIZE),
                Value::count(runtime.len(&cache.field(RESULTS))?),
            ];
            let fields = ["hits", "misses", "maxsize", "currsize"].map(String::from).into();
            Ok(Value::named_tuple(items, Rc::new(Shape { name: "CacheInfo".into(), fields })))
        }),
    ]],
    call: Some(call_cached),
    ..Class::new("lru_cache_wrapper")
};

fn fields(function: &Value, size: Value) -> Vec<Value> {
    vec![function.clone(), Dict::new(None).into(), size, Value::int(0), Value::int(0)]
}

fn cached(function: &Value, size: Value) -> Value {
    CACHED.instance(fields(function, size))
}

fn cache_key(runtime: &Runtime<'_>, positional: &[Value], keywords: &[Keyword]) -> Result<Key> {
    match (positional, keywords) {
        // As in CPython, a lone `int` is filed by itself, and so apart from the `float` that equals it.
        ([Value::Number(number)], []) if number.is_int() => runtime.key(&positional[0]),
        (_, []) if let Some(key) = Key::packed(positional.iter().map(Value::small)) => Ok(key),
        _ => {
            let mut parts = runtime.keys(positional)?;
            for (name, value) in keywords {
                parts.push(Key::parts("keyword", vec![Key::Text(name.clone()), runtime.key(value)?]));
            }
            Ok(Key::tuple(parts))
        }
    }
}

fn call_cached(runtime: &Runtime<'_>, value: &Value, positional: &[Value], keywords: &[Keyword]) -> Result<Value> {
    let (cache, key) = (runtime.instance(value, &CACHED)?, cache_key(runtime, positional, keywords)?);
    let (results, size) = (cache.field(RESULTS), cache.field(SIZE));
    let size = if let Value::None = size { None } else { Some(runtime.index(&size)?.max(0) as usize) };
    let (results, count) = (runtime.dict(&results)?, |field: usize| {
        if let Value::Number(Number::Small(count)) = &mut cache.fields.borrow_mut()[field] {
            *count += 1;
        }
    });
    if let Some(result) = results.get(&key) {
        if size.is_some() {
            results.entries.borrow_mut().move_to_end(&key, true);
        }
        count(HITS);
        return Ok(result);
    }
    count(MISSES);
    let result = runtime.call(&cache.field(FUNCTION), positional, keywords)?;
    results.insert(key, &Value::None, result.copied());
    if size.is_some_and(|size| results.len() > size) {
        results.entries.borrow_mut().pop(false);
    }
    Ok(result)
}
