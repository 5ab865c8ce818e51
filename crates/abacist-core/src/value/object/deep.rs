//! Dropping values that are nested without bound.

use std::ops::{Deref, DerefMut};

const RED_ZONE: usize = 64 << 10;
const SEGMENT: usize = 1 << 20;

/// Holds values, and drops them on a stack that grows. A loop can nest a list millions deep with no bracket.
#[derive(Debug, Default)]
pub struct Deep<T: Default>(pub T);

/// Leaves the default in its place.
#[inline]
pub fn drop_deeply(values: &mut impl Default) {
    stacker::maybe_grow(RED_ZONE, SEGMENT, || drop(std::mem::take(values)));
}

impl<T: Default> Drop for Deep<T> {
    #[inline]
    fn drop(&mut self) {
        drop_deeply(&mut self.0);
    }
}

impl<T: Default> Deref for Deep<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Default> DerefMut for Deep<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
