//! How inexact results are held, and the protocol by which a program is run again with more bits.
//!
//! A graph of operations proves the most, but it grows with every step of a loop. A program has no effects and its
//! random draws are seeded, so a long one can instead keep enclosures alone, and start again if they prove too wide.
//! Whoever runs a program does this:
//!
//! 1. Start in `Lazy`, with `budget.switch_after(30_000, Precision::Fixed(HARDWARE_BITS))`. A short program never
//!    leaves `Lazy`. A long one goes on in `Fixed` with no new start, as values of the two modes can be mixed.
//! 2. On [`Fault::Imprecise`](super::Fault), throw away every value and all output, reset the random generator, and run
//!    again with more bits: four times as many is a good step. The program must not be able to catch this fault.
//!    A run that ends without it has proved every digit and every branch.
//! 3. Bits do not help where two values are equal, or where a loop waits for rounding to stop it. So on
//!    `Fault::Undecided`, or when more bits would take too long, run in `Estimate` at two precisions, and print only
//!    the digits that agree. All of such a run is an estimate, even a value that looks exact.
//!
//! Up to [`HARDWARE_BITS`] the work is done in pairs of doubles, which is about twenty times as fast as above it. So
//! `Estimate(72)` and `Estimate(96)` are the cheapest pair that can agree on 16 digits.
//!
//! Integers are exact in every mode. So are fractions until they grow long; arithmetic that must never leave them, as
//! on Python's `Fraction`, goes inside `budget.with_precision(Precision::Exact, ..)`.

/// The most bits that are worked in hardware.
pub const HARDWARE_BITS: u64 = 96;

/// How the result of an operation is held when it is not a short exact value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// It keeps its operation and operands, and is refined on demand.
    #[default]
    Lazy,
    /// Like `Lazy`, and a fraction stays exact for as long as an integer would.
    Exact,
    /// It keeps an enclosure of about this many bits. A question that this cannot decide is `Fault::Imprecise`.
    /// Only a value within a few operations of exact ones keeps those too, so `sqrt(50) == 5 * sqrt(2)` is still proved.
    Fixed(u64),
    /// It is rounded to this many bits, and at least 64, as in floating point. Every comparison decides.
    Estimate(u64),
}
