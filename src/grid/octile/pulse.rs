//! Lets a caller end a long preparation.

use crate::grid::GridError;

/// The caller is asked once in so many steps, each of which takes about a microsecond or less.
const STEPS: u32 = 1 << 10;

pub(super) struct Pulse<'a> {
    is_stopped: &'a mut dyn FnMut() -> bool,
    steps: u32,
}

impl<'a> Pulse<'a> {
    pub(super) fn new(is_stopped: &'a mut dyn FnMut() -> bool) -> Self {
        Pulse { is_stopped, steps: 0 }
    }

    #[inline]
    pub(super) fn step(&mut self) -> Result<(), GridError> {
        self.steps = (self.steps + 1) % STEPS;
        if self.steps == 1 && (self.is_stopped)() { Err(GridError::Stopped) } else { Ok(()) }
    }
}
