//! The memory limit. Counting allocations works on every platform, which `RLIMIT_AS` does not.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};

use mimalloc::MiMalloc;

use super::protocol::OUT_OF_MEMORY;

static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);
static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);

/// About what the allocator adds to a block by rounding its size. Big numbers make millions of small ones.
const OVERHEAD: isize = 8;

/// A thread adds to the shared count only in steps of this size, as an atomic sum costs as much as an allocation.
const STEP: isize = 16 << 10;

thread_local! {
    static UNCOUNTED: Cell<isize> = const { Cell::new(0) };
}

/// Ends this process as soon as it asks for more than `mib` MiB in all.
pub fn set_limit(mib: usize) {
    LIMIT.store(mib.saturating_mul(1 << 20), Relaxed);
}

pub fn peak() -> usize {
    PEAK.load(Relaxed)
}

#[inline(always)]
fn cost(bytes: usize) -> isize {
    bytes.cast_signed().saturating_add(OVERHEAD)
}

#[inline(always)]
fn count(change: isize) {
    // Unlike `get` and `set`, this is inlined in a lightly optimised build too. With no destructor it cannot fail.
    let _ = UNCOUNTED.try_with(
        #[inline(always)]
        |uncounted| {
            let sum = uncounted.get().saturating_add(change);
            if -STEP < sum && sum < STEP { uncounted.set(sum) } else { settle(sum) }
        },
    );
}

#[cold]
fn settle(change: isize) {
    UNCOUNTED.set(0);
    // One thread may free what another has not counted yet, so the count can dip below zero.
    let held = HELD.fetch_add(change, Relaxed).saturating_add(change).max(0).unsigned_abs();
    if held > PEAK.load(Relaxed) {
        PEAK.store(held, Relaxed);
    }
    if held > LIMIT.load(Relaxed) {
        // Exiting may allocate. Returning null instead would abort, which looks like any other crash.
        LIMIT.store(usize::MAX, Relaxed);
        std::process::exit(OUT_OF_MEMORY);
    }
}

pub struct CountingAllocator;

// SAFETY: an allocator can only be written with `unsafe`. Each method hands its arguments, and so
// its caller's promises, unchanged to `MiMalloc`, and none unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(cost(layout.size()));
        unsafe { MiMalloc.alloc(layout) }
    }

    #[inline(always)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(cost(layout.size()));
        unsafe { MiMalloc.alloc_zeroed(layout) }
    }

    #[inline(always)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(cost(new_size) - cost(layout.size()));
        unsafe { MiMalloc.realloc(block, layout, new_size) }
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-cost(layout.size()));
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}
