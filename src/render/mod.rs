//! Pictures and text for shapes, answers and recipes. Nothing here knows a terminal.

mod chart;
mod graph;
mod layers;
mod layout;
mod markup;
mod report;
mod script;
mod svg;
mod trace;

pub use chart::flow_chart;
pub use graph::{dot, mermaid};
pub use layers::shapes;
pub use markup::{Markup, Role, Span, rgb};
pub use report::{answer, solution, verdict};
pub use script::{no_recipe, script, settings};
pub use svg::svg;
pub use trace::{trace, trace_settle};
