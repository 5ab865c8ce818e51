//! Running a program again with more bits, and at last as an estimate. `context/precision.rs` gives the protocol.

use std::time::Instant;

use abacist_math::context::{Error, Fault, HARDWARE_BITS, Precision, Span, digits_to_bits};

use super::agreement;
use super::run::{Run, Source};
use crate::answer::Status;
use crate::calculator::Calculator;

/// A program that makes fewer inexact values than this keeps them all, and so proves the most.
const LAZY_NODES: u64 = 30_000;
const MAX_BITS: u64 = 24_576;
/// How many times as long a run may take in software as in hardware, and with four times the bits after that.
const SLOWDOWNS: [u32; 2] = [20, 4];
/// The two runs of an estimate differ by this many bits, and the coarser has this many more than are printed.
const ESTIMATE_GAP: u64 = 24;
const ESTIMATE_GUARD: u64 = 18;

impl Run {
    fn fault(&self) -> Option<Fault> {
        self.outcome.as_ref().err().map(Error::fault)
    }

    fn is_settled(&self) -> bool {
        !matches!(self.fault(), Some(Fault::Imprecise | Fault::Undecided))
    }
}

impl Calculator {
    pub(super) fn attempts(&mut self, source: &Source) -> Run {
        let run = self.certified(source);
        let run = if run.is_settled() { run } else { self.estimated(source) };
        self.context.budget.set_precision(Precision::Lazy);
        run
    }

    /// Runs with more and more bits, in the first half of the time, which leaves the rest for an estimate.
    fn certified(&mut self, source: &Source) -> Run {
        let (time, start) = (self.context.budget.limits.time, Instant::now());
        let mut bits = HARDWARE_BITS.max(digits_to_bits(self.context.digits) + ESTIMATE_GUARD);
        self.context.budget.switch_after(LAZY_NODES, Precision::Fixed(bits));
        let (mut run, mut took) = (self.run_once(source), start.elapsed());
        self.context.budget.limits.time = time / 2;
        while run.fault() == Some(Fault::Imprecise)
            && bits < MAX_BITS
            && start.elapsed() + took * SLOWDOWNS[usize::from(bits > HARDWARE_BITS)] < time / 2
        {
            bits *= 4;
            self.context.budget.switch_after(LAZY_NODES, Precision::Fixed(bits));
            let (began, next) = (Instant::now(), self.run_once(source));
            // The halved time limit is not the caller's, so its error is no answer.
            if next.fault() == Some(Fault::Limit) || (self.context.budget.check().is_err() && next.outcome.is_err()) {
                break;
            }
            (run, took) = (next, began.elapsed());
        }
        self.context.budget.limits.time = time;
        run
    }

    /// Runs at two precisions, and at two higher ones if the first disagree and there is time.
    fn estimated(&mut self, source: &Source) -> Run {
        let bits = digits_to_bits(self.context.digits.max(16)) + ESTIMATE_GUARD;
        let (run, is_agreed) = self.estimated_at(source, bits, bits + ESTIMATE_GAP);
        if is_agreed || self.context.budget.has_used(30) {
            return run;
        }
        let (finer, is_agreed) = self.estimated_at(source, 4 * bits, 5 * bits);
        if is_agreed && finer.fault() != Some(Fault::Limit) { finer } else { run }
    }

    /// The run with what both precisions print, and whether they agree.
    fn estimated_at(&mut self, source: &Source, coarse: u64, fine: u64) -> (Run, bool) {
        let [coarse, mut fine] = [coarse, fine].map(|bits| {
            self.context.budget.set_precision(Precision::Estimate(bits));
            self.run_once(source)
        });
        let agreed = agreement::agreed(&coarse.text, &fine.text);
        let place = match (&agreed.parts_at, &coarse.outcome, &fine.outcome) {
            // What was printed before a limit is kept as far as it is the same.
            (_, _, Err(error)) if error.fault() == Fault::Limit => None,
            (Some(offset), ..) => Some(fine.output.statement_at(*offset)),
            (None, a, b) if a.as_ref().err().map(Error::span) == b.as_ref().err().map(Error::span) => None,
            (None, Err(error), _) | (None, _, Err(error)) => {
                Some(error.span().map(|span| Span::new(span.start, span.end)))
            }
            (None, Ok(()), Ok(())) => None,
        };
        // The message of an exception may hold digits too.
        if let (Err(first), Err(last)) = (&coarse.outcome, &fine.outcome)
            && matches!(last.fault(), Fault::Raised(_))
            && first.cause() != last.cause()
        {
            let mut shared = agreement::agreed(first.cause(), last.cause());
            if shared.parts_at.is_some() {
                shared.text = "its message depends on rounding".into();
            }
            let span = last.span().map(|span| Span::new(span.start, span.end));
            fine.outcome = Err(span.into_iter().fold(Error::of(last.fault(), shared.text), Error::at));
        }
        self.context.note("the program could not be certified, so it ran at two finite precisions");
        agreed.notes.into_iter().for_each(|note| self.context.note(note));
        (fine.text, fine.status) = (agreed.text, Status::Estimate);
        if let Some(place) = place {
            let error = Error::of(
                Fault::Undecided,
                "undecided: the result depends on rounding, as runs at two precisions disagree",
            );
            let error = error.hint("compare with a tolerance, or use Fraction");
            fine.outcome = Err(place.into_iter().fold(error, Error::at));
        }
        (fine, place.is_none())
    }
}
