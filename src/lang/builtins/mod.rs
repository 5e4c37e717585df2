//! The one table of built-ins, which feeds the evaluator, `help`, completion and docs/builtins.md.

mod columns;
mod exploring;
mod files;
mod general;
mod help;
mod lists;
mod maps;
mod operations;
mod ordering;
mod pictures;
mod plans;
mod polygons;
mod questions;
mod recipes;
#[cfg(any(test, feature = "xtask"))]
mod reference;
mod shapes;
mod steps;
mod strings;
mod tables;
mod topics;

#[cfg(any(test, feature = "xtask"))]
pub(crate) use reference::reference;
pub(crate) use topics::topics;

use super::eval::{Builtin, Invocation, Library};
use super::value::{List, Parameter, Value};
use crate::shape::Colour;
use std::rc::Rc;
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
    ("Order", ordering::TABLE),
    ("Maps, sets", maps::TABLE),
    ("Strings", strings::TABLE),
    ("General", general::TABLE),
];

pub(super) fn builtins() -> impl Iterator<Item = &'static Builtin> {
    SECTIONS.iter().flat_map(|(_, section)| section.iter())
}

pub(super) static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library { sections: SECTIONS, all: builtins().collect() });

/// What names mean until a script binds them.
pub(super) fn standard(arguments: List) -> impl Iterator<Item = (&'static str, Value)> {
    let function =
        |(number, builtin): (_, &Builtin)| (builtin.name, Value::Function(Rc::new(builtin.function(number))));
    let colours = Colour::paints().map(|colour| (colour.name(), colour.into()));
    let others = [("True", Value::True), ("False", Value::False), ("args", arguments.into())];
    builtins().enumerate().map(function).chain(colours).chain(others)
}
