//! The binary, as users run it: through pipes, and in a pseudo-terminal.

#![cfg(unix)]

mod arguments;
mod batches;
mod harness;
mod manual;
mod mishaps;
mod repl;
mod scripts;
mod terminal;
mod tty;
