//! The work that an exact solution has done.

use gridsmith_run::{Control, StopReason};

/// Counts work, and asks the control before each unit.
pub(super) struct Meter<'a> {
    pub control: &'a dyn Control,
    pub work: u64,
}

impl Meter<'_> {
    pub fn tick(&mut self) -> Result<(), StopReason> {
        self.control.stop_reason(self.work).map_or(Ok(()), Err)?;
        self.work += 1;
        Ok(())
    }
}
