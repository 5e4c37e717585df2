//! The binary, as users run it: through pipes, and in a pseudo-terminal.

#![cfg(unix)]

mod agreement;
mod arguments;
mod batches;
mod blueprints;
mod files;
mod guides;
mod harness;
mod keeping;
mod mishaps;
mod plans;
mod portable;
mod released;
mod repl;
mod saving;
mod scenarios;
mod scripts;
mod signals;
mod terminal;
mod tty;
