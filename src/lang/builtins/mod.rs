//! The one table of built-ins, which feeds the evaluator, `help`, completion and docs/builtins.md.

mod columns;
mod exploring;
mod files;
mod general;
mod help;
mod lists;
mod operations;
mod pictures;
mod plans;
mod polygons;
mod questions;
mod recipes;
#[cfg(any(test, feature = "xtask"))]
mod reference;
mod shapes;
mod strings;
mod topics;

#[cfg(any(test, feature = "xtask"))]
pub(crate) use reference::reference;
pub(crate) use topics::topics;

use super::eval::{Builtin, Invocation, Library};
use std::sync::LazyLock;

/// The table, in sections with their titles.
static SECTIONS: &[(&str, &[Builtin])] = &[
    ("Operations", operations::TABLE),
    ("Shapes", shapes::TABLE),
    ("Questions", questions::TABLE),
    ("Recipes", recipes::TABLE),
    ("Pictures", pictures::TABLE),
    ("Plans", plans::TABLE),
    ("Exploring", exploring::TABLE),
    ("Files", files::TABLE),
    ("Polygons", polygons::TABLE),
    ("Lists", lists::TABLE),
    ("Strings", strings::TABLE),
    ("General", general::TABLE),
];

pub(super) fn builtins() -> impl Iterator<Item = &'static Builtin> {
    SECTIONS.iter().flat_map(|(_, section)| section.iter())
}

pub(super) static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library {
    sections: SECTIONS,
    by_name: builtins().map(|builtin| (builtin.name, builtin)).collect(),
});
