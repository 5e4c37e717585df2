//! Works back through the steps that shatter crystals, where the source has parts that the result does not show.

mod enclosure;
mod formula;
mod history;
mod inputs;
mod lineage;
mod outline;
mod past;
mod pattern;
mod rules;
mod support;
mod trail;

pub(super) use enclosure::enclose;
pub(super) use history::{Derivation, Histories, Leaning, Outcome, Stage};
pub(super) use inputs::Candidates;
pub(super) use lineage::lineage;
pub(super) use outline::may_be_pushed;
pub(super) use past::View;
pub(super) use pattern::Pattern;
pub(super) use trail::Change;
