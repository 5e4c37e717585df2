//! Counts the memory that values hold, so that a script meets a limit before the machine does.

use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use std::cell::Cell;

thread_local! {
    // Values never leave their thread, and an `Rc` cannot be told of a session when it drops.
    static HELD: Cell<usize> = const { Cell::new(0) };
}

/// Bytes that count as held until this drops.
#[derive(Debug, Default)]
pub struct Charge(usize);

impl Charge {
    pub fn new(bytes: usize) -> Self {
        HELD.set(HELD.get() + bytes);
        Self(bytes)
    }

    pub fn set(&mut self, bytes: usize) {
        HELD.set(HELD.get() - self.0 + bytes);
        self.0 = bytes;
    }
}

impl Clone for Charge {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        HELD.set(HELD.get() - self.0);
    }
}

pub fn check() -> Result<()> {
    if HELD.get() > limits::VALUE_BYTES {
        return Err(ScriptError::past_limit("the values take too much memory", limits::VALUE_BYTES, "bytes"));
    }
    Ok(())
}
