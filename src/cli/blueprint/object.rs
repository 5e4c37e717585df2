//! What `blueprint --json` prints. People's scripts read these fields: add, and never rename.
//!
//! Where the boards give different results, a list holds what any of them gives, and a figure that differs is null.

use crate::blueprint::{Bottleneck, Cargo, End, Fault, Finding, Report, Tile};
use crate::engine::{Inspection, Totals, agreed, merged};
use crate::render;
use crate::shape::Board;
use crate::text::tally;
use indexmap::IndexSet;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::slice;

#[derive(Serialize)]
pub(super) struct Object<'a> {
    boards: Vec<Board>,
    depends_on_height: bool,
    buildings: BTreeMap<&'a str, usize>,
    platforms: BTreeMap<&'a str, usize>,
    unchecked: BTreeMap<&'a str, usize>,
    needs: Vec<&'static str>,
    outputs: Vec<String>,
    faults: Faults<'a>,
    bottleneck: Option<Placed<Relief>>,
    complete: bool,
    not_checked: IndexSet<String>,
    notes: IndexSet<String>,
    entrances: Ends<'a>,
    exits: Ends<'a>,
    speed: f64,
    #[serde(flatten)]
    totals: Totals,
    spare_arms: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    by_board: Vec<Self>,
}

#[derive(Serialize)]
struct Placed<T> {
    x: i32,
    y: i32,
    floor: i32,
    #[serde(flatten)]
    rest: T,
}

#[derive(Serialize)]
struct Message {
    message: String,
}

#[derive(Serialize)]
struct Relief {
    message: String,
    rate: f64,
    rate_without: f64,
}

#[derive(Serialize)]
struct Passing<'a> {
    codes: IndexSet<String>,
    rate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rates: Option<BTreeMap<String, Option<f64>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    litres: Option<Option<f64>>,
    label: Option<&'a str>,
}

/// These lists can be long, so each item is made as it is written.
struct Faults<'a>(&'a [Finding]);
struct Ends<'a>(Vec<&'a [End]>);

impl<'a> Object<'a> {
    pub(super) fn new(inspection: &'a Inspection, findings: &'a [Finding]) -> Self {
        let (blueprint, reports) =
            (&inspection.blueprint, Vec::from_iter(findings.iter().map(|finding| &finding.report)));
        let ends = |ends: fn(&Report) -> &[End]| Ends(reports.iter().map(|&report| ends(report)).collect());
        let messages =
            |of: &dyn Fn(&Report) -> Vec<String>| IndexSet::from_iter(reports.iter().flat_map(|report| of(report)));
        let (totals, not_checked) =
            (Totals::new(&reports), messages(&|report| render::omission_messages(inspection, report)));
        let slowest = |finding: &Finding| {
            let its @ &Bottleneck { rate, relieved, .. } = finding.report.bottlenecks.first()?;
            let message = format!("{}{}", on_boards(findings, finding), render::bottleneck_message(its));
            Some(placed(its.tile(), Relief { message, rate, rate_without: relieved }))
        };
        let depends_on_height = findings.len() > 1;
        Self {
            boards: findings.iter().flat_map(|finding| finding.boards.clone()).collect(),
            depends_on_height,
            buildings: tally(blueprint.buildings.iter().map(|building| &*building.id)),
            platforms: tally(blueprint.platforms.iter().map(|platform| platform.id.as_str())),
            unchecked: tally(inspection.unchecked().map(|(id, _)| id)),
            needs: blueprint.needs().names(),
            outputs: totals.makes.keys().cloned().collect(),
            faults: Faults(findings),
            bottleneck: findings.iter().find_map(slowest),
            complete: not_checked.is_empty(),
            not_checked,
            notes: messages(&render::remark_messages),
            entrances: ends(|report| &report.inputs),
            exits: ends(|report| &report.outputs),
            speed: inspection.speed.percent(),
            totals,
            spare_arms: reports[0].spare_arms,
            by_board: findings
                .iter()
                .filter(|_| depends_on_height)
                .map(|its| Self::new(inspection, slice::from_ref(its)))
                .collect(),
        }
    }
}

fn placed<T>(Tile { x, y, floor }: Tile, rest: T) -> Placed<T> {
    Placed { x, y, floor, rest }
}

/// What starts a message that holds for only one of `findings`.
fn on_boards(findings: &[Finding], finding: &Finding) -> String {
    if findings.len() > 1 { format!("on {}, ", render::board_list(&finding.boards)) } else { String::new() }
}

impl Serialize for Faults<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.iter().flat_map(|finding| {
            let place = on_boards(self.0, finding);
            finding
                .report
                .faults
                .iter()
                .map(move |Fault { tile, flaw }| placed(*tile, Message { message: format!("{place}{flaw}") }))
        }))
    }
}

impl Serialize for Ends<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0[0].iter().enumerate().map(|(place, &End { tile, is_pipe, ref label, .. })| {
            let ends = || self.0.iter().map(|ends| &ends[place]);
            let codes = ends().flat_map(|end| &end.cargo).map(Cargo::to_string).collect();
            let rate = agreed(ends().map(|end| end.rate));
            let each = |end: &End| {
                end.cargo
                    .iter()
                    .enumerate()
                    .map(|(place, cargo)| (cargo.to_string(), end.rates.get(place).copied()))
                    .collect()
            };
            let (rates, label) =
                ((!is_pipe).then(|| merged(ends().map(each))), label.as_ref().map(|label| &*label.text));
            placed(
                tile,
                Passing { codes, rate: rate.filter(|_| !is_pipe), rates, litres: is_pipe.then_some(rate), label },
            )
        }))
    }
}
