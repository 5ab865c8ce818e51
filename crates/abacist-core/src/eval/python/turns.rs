//! One turn of a loop: from a cursor to the loop's variables.

use std::cell::RefMut;

use abacist_math::context::Result;

use crate::eval::Interpreter;
use crate::resolve::python::Place;
use crate::value::Value;
use crate::value::object::{Cursor, Frame, Iter, Producer};

/// The cursors of a `zip` or an `enumerate` and their variables, if the next pair need not be made.
#[inline(always)]
fn unpacked_pair<'a>(iterator: &'a Iter, place: &'a Place) -> Option<(RefMut<'a, [Cursor; 2]>, &'a [Place])> {
    let Place::Unpack(places, None) = place else { return None };
    let cursors = RefMut::filter_map(iterator.producer.try_borrow_mut().ok()?, |producer| match producer {
        Producer::Pairs(cursors) if cursors.iter().all(Cursor::surely_has_next) => Some(&mut **cursors),
        _ => None,
    });
    Some((cursors.ok().filter(|_| places.len() == 2 && places.iter().all(Place::is_variable))?, places))
}

impl Interpreter<'_> {
    /// Stores the next item of one of the frame's cursors, and says whether there was one.
    #[inline(always)]
    pub(super) fn turn(&self, cursor: usize, place: &Place, frame: &mut Frame) -> Result<bool> {
        if let Some(item) = frame.cursors[cursor].next_integer() {
            self.context.budget.tick()?;
            return self.store_integer(place, item, frame).map(|()| true);
        }
        self.turn_any(cursor, place, frame)
    }

    #[inline(never)]
    fn turn_any(&self, cursor: usize, place: &Place, frame: &mut Frame) -> Result<bool> {
        if let Cursor::Shared(iterator) = &frame.cursors[cursor]
            && let Place::Unpack(..) = place
            && self.store_pair(&iterator.clone(), place, frame)?
        {
            return Ok(true);
        }
        match self.runtime().next(&mut frame.cursors[cursor])? {
            Some(item) => self.store_item(place, item, frame).map(|()| true),
            None => {
                frame.cursors[cursor] = Cursor::Done;
                Ok(false)
            }
        }
    }

    /// As `turn`, with a cursor that is not the frame's.
    #[inline(always)]
    pub(super) fn turn_with(&self, cursor: &mut Cursor, place: &Place, frame: &mut Frame) -> Result<bool> {
        if let Some(item) = cursor.next_integer() {
            self.context.budget.tick()?;
            return self.store_integer(place, item, frame).map(|()| true);
        }
        if let Cursor::Shared(iterator) = cursor
            && self.store_pair(iterator, place, frame)?
        {
            return Ok(true);
        }
        self.runtime().next(cursor)?.map_or(Ok(false), |item| self.store_item(place, item, frame).map(|()| true))
    }

    /// Says whether it has stored the next pair. If not, the iterator is as it was.
    #[inline(never)]
    fn store_pair(&self, iterator: &Iter, place: &Place, frame: &mut Frame) -> Result<bool> {
        let Some((mut cursors, places)) = unpacked_pair(iterator, place) else { return Ok(false) };
        self.context.budget.tick()?;
        for (cursor, place) in cursors.iter_mut().zip(places) {
            match cursor.next_integer() {
                Some(item) => self.store_integer(place, item, frame)?,
                None => self.store(place, self.runtime().next(cursor)?.unwrap_or(Value::None), frame)?,
            }
        }
        Ok(true)
    }
}
