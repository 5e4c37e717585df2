//! The game's blueprints: reading and writing the string, simulating what it holds, and laying a plan out as one.

mod boards;
mod buildings;
mod contents;
mod data;
mod export;
mod layout;
mod needs;
mod platform;
mod simulate;
mod string;
mod tile;

pub(crate) use boards::{Finding, check_on_boards};
pub(crate) use buildings::{Model, Role};
pub(crate) use contents::{Blueprint, Building};
pub(crate) use data::text as label_text;
pub(crate) use export::{Counted, Export, ExportError, Exporter};
pub(crate) use simulate::{Cargo, End, Fault, Feed, Omission, Report, Rule, Total};
pub(crate) use tile::{FLOORS, Opening, Tile};

#[cfg(test)]
mod tests;
