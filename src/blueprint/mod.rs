//! The game's blueprints: reading and writing the string, simulating what it holds, and laying a plan out as one.

mod boards;
mod buildings;
mod conduit;
mod contents;
mod data;
mod envelope;
mod export;
mod foundation;
mod layout;
mod names;
mod needs;
mod platform;
mod simulate;
mod string;
mod tile;

pub(crate) use boards::{Finding, check_on_boards};
pub(crate) use buildings::{EXTRACTORS_A_BELT, Model, Role};
pub(crate) use contents::{Blueprint, Building};
pub(crate) use envelope::has_string;
pub(crate) use export::{Counted, Export, ExportError, Exporter, LayoutProgress};
pub(crate) use platform::{Ground, Platform, PlatformKind};
pub(crate) use simulate::{
    Bottleneck, Cargo, End, Fault, Feed, Limit, MAX_QUOTED, Omission, Remark, Report, Rule, Step, Total, Trace,
};
pub(crate) use string::StringError;
pub(crate) use tile::{CHUNK, Opening, Side, Tile};

#[cfg(test)]
mod tests;
