//! The one way to ask a question. The command line, the language, the page and Rust programs all come through here.

mod answer;
mod asking;
mod claim;
mod error;
mod inspection;
mod job;
mod note;
mod question;
mod report;
mod settings;
mod simple;
mod table;
mod values;

pub use answer::{Answer, PlanSummary, RecipeSummary};
pub use asking::Engine;
pub use error::Error;
pub use job::Job;
pub use note::Note;
pub use question::{Goal, Question};
pub use settings::Settings;
pub use simple::{CraftError, craft_sequence, is_craftable};

pub(crate) use answer::Outcome;
pub(crate) use claim::{Claim, Proof};
pub(crate) use error::Dialect;
pub(crate) use inspection::{Feeds, Inspection};
pub(crate) use job::Progress;
pub(crate) use report::{Report, Totals, agreed, merged};
pub(crate) use table::{SETTINGS, Scope, Setting};
pub(crate) use values::{DEFAULT, choose, shape_list};

#[cfg(test)]
mod tests;
