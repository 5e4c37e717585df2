//! What every command works with.

use super::console::Console;
use crate::engine::{Engine, Settings};
use crate::lang::Session;

#[derive(Clone)]
pub(super) struct Context {
    pub console: Console,
    /// Whether `--pictures` was given.
    pub pictures: bool,
    /// Whether the command is `plan`. The others ignore a goal's rate.
    pub heeds_rates: bool,
    pub engine: Engine,
    pub settings: Settings,
    /// What the command line gives a script.
    pub arguments: Vec<String>,
}

impl Context {
    pub(super) fn session(&self) -> Session {
        Session::with_arguments(self.engine.clone(), self.settings.clone(), &self.arguments)
    }
}
