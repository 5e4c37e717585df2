//! Pictures and text for shapes, answers and recipes. Nothing here knows a terminal.

mod answer;
mod blueprint;
mod chart;
mod floors;
mod glyphs;
mod graph;
mod inspection;
mod layers;
mod listing;
mod markup;
mod names;
mod narration;
mod plan;
mod plan_chart;
mod plan_script;
mod ranks;
mod reason;
mod report;
mod script;
mod sheet;
mod sheet_svg;
mod sheet_text;
mod side;
mod side_svg;
mod story;
mod svg;
mod trace;
mod walkthrough;
mod words;

pub(crate) use answer::{PLAIN_WIDTH, answer_svg, picture, text, why_of};
pub(crate) use blueprint::{
    NOT_TRIED, blueprint_note, departures, exported_size, layout_status, rate_figure, size as blueprint_size,
    sort_by_lane, sources,
};
pub(crate) use chart::flow_chart;
pub(crate) use floors::{Picture, TILE, check_size, inspection_svg, picture as blueprint_picture};
pub(crate) use graph::{Diagram, input_names, mermaid_note};
pub(crate) use inspection::{
    bottleneck_message, fault_groups, heading as inspection_heading, inspection_report, omission_messages,
    remark_messages, verdict as inspection_verdict,
};
pub(crate) use layers::shapes;
pub(crate) use listing::{Entry, Stage, stages};
pub(crate) use markup::{Markup, Role, Span, rgb};
pub(crate) use names::Names;
pub(crate) use plan::{
    board_list, origin, plan_cost, plan_heading, plan_proof, plan_rate_proof, plan_table, plan_totals,
};
pub(crate) use plan_chart::{plan_diagram, plan_svg};
pub(crate) use plan_script::plan_script;
pub(crate) use report::{brief_verdict, verdict};
pub(crate) use script::{header, proof, stand_ins, statements};
pub(crate) use sheet::{Figure, Section, Sheet, View};
pub(crate) use story::why;
pub(crate) use svg::svg;
pub(crate) use trace::{trace, trace_settle};
pub(crate) use walkthrough::walkthrough;
pub(crate) use words::{Naming, in_game_words, machine_name, unlock_name};

#[cfg(test)]
mod tests;
