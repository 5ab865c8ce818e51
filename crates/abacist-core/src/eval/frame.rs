//! The locals of one call.

use abacist_math::context::{Error, Result};

use super::Interpreter;
use crate::resolve::Target;
use crate::value::Value;
use crate::value::object::Frame;

/// More spare frames than this would only hold memory after a deep recursion.
const MAX_SPARE_FRAMES: usize = 256;

impl Interpreter<'_> {
    /// A frame with at least so many slots, which are empty.
    #[inline(always)]
    pub(super) fn frame(&self, slot_count: usize) -> Box<Frame> {
        let mut frame = self.spare_frames.borrow_mut().pop().unwrap_or_default();
        if frame.slots.len() < slot_count {
            frame.slots.resize(slot_count, None);
        }
        frame
    }

    #[inline(always)]
    pub(super) fn release(&self, mut frame: Box<Frame>, slot_count: usize) {
        frame.slots[..slot_count].iter_mut().for_each(Value::clear);
        if !(frame.cells.is_empty() && frame.cursors.is_empty()) {
            frame.cells.clear();
            frame.cursors.clear();
        }
        let spare = &mut self.spare_frames.borrow_mut();
        if spare.len() < MAX_SPARE_FRAMES {
            spare.push(frame);
        }
    }
}

impl Frame {
    #[inline]
    pub fn store(&mut self, target: &Target, value: Value) -> Result<()> {
        match target {
            Target::Local(slot) => value.store_in(&mut self.slots[*slot]),
            Target::Unpack(targets) => return self.unpack(targets, &value),
        }
        Ok(())
    }

    fn unpack(&mut self, targets: &[Target], value: &Value) -> Result<()> {
        let items = unpacked(value, targets.len())?;
        targets.iter().zip(items).try_for_each(|(target, item)| self.store(target, item.clone()))
    }
}

/// The items of a value that is assigned to `count` names.
pub fn unpacked(value: &Value, count: usize) -> Result<&[Value]> {
    let items = value.items()?;
    if items.len() == count { Ok(items) } else { Err(Error::new(format!("{count} names for {} values", items.len()))) }
}
