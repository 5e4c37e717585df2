//! Plans as flow charts and graphs, with a rate on every belt.

use super::chart::{Card, Feed, Panel, chart};
use super::graph::{Class, Diagram, input_names, title};
use super::plan::{origin, plan_totals, variant};
use super::words::Naming;
use crate::plan::{Plan, Sink, Source, Stage};
use crate::text::{figure, measured};
use rustc_hash::FxHashMap;

fn per_minute(plan: &Plan, amount: f64) -> String {
    format!("{}/min", figure(plan.per_minute(amount)))
}

fn kind(plan: &Plan, stage: &Stage) -> String {
    variant(plan, stage.step.op).map_or(String::new(), |kind| format!(" ({kind})"))
}

/// The stages of `plan` in their order, then a card for each use of a start shape. The first is number `first`.
fn cards(plan: &Plan, first: usize) -> Vec<Card<'_>> {
    let panel = |shape| Panel { shape, is_target: false, is_used: false, note: String::new() };
    let mut cards = Vec::new();
    for (index, stage) in plan.stages().iter().enumerate() {
        let mut card = Card::new(Some((index, &stage.step)), stage.step.outputs.iter().map(panel).collect());
        card.note = format!("× {}{}", plan.count(stage), kind(plan, stage));
        cards.push(card);
    }
    for flow in plan.flows() {
        let (card, output) = match flow.from {
            Source::Output { stage, output } => (stage, output),
            Source::Supply(_) => {
                cards.push(Card::new(None, vec![panel(plan.shape(flow.from))]));
                (cards.len() - 1, 0)
            }
        };
        let (label, result) = (per_minute(plan, flow.amount), &mut cards[card].results[output]);
        result.is_used |= flow.to != Sink::Trash;
        result.is_target |= matches!(flow.to, Sink::Target(_));
        let separator = if result.note.is_empty() { "" } else { ", " };
        match flow.to {
            Sink::Input { stage, input } => cards[stage].feeds.push(Feed { input, card: first + card, output, label }),
            Sink::Target(_) => result.note += &format!("{separator}{label} out"),
            Sink::Trash if result.shape.is_empty() => {}
            Sink::Trash => result.note += &format!("{separator}{label} to trash"),
        }
    }
    cards
}

/// An SVG file of some plans side by side. Each step says how many machines it takes.
pub(crate) fn plan_svg(plans: &[&Plan], naming: Naming) -> String {
    let mut all = Vec::new();
    plans.iter().for_each(|plan| all.extend(cards(plan, all.len())));
    let buildings = measured(plans.iter().map(|plan| plan.build().total as f64).sum(), "building");
    let heading = match plans {
        [plan] => format!("{buildings} for {}: {}", per_minute(plan, 1.0), plan_totals(plan)),
        _ => format!("{buildings} in {} lines", plans.len()),
    };
    let made = Vec::from_iter(plans.iter().flat_map(|plan| plan.targets()).map(|target| target.made.clone()));
    chart(all, &made, &heading, naming)
}

/// Some plans as one graph.
pub(crate) fn plan_diagram(plans: &[&Plan]) -> Diagram {
    let mut diagram = Diagram { name: "plan", ..Diagram::default() };
    for plan in plans {
        let (mut steps, mut sources) = (Vec::new(), FxHashMap::default());
        for (index, supply) in plan.supplies().iter().enumerate() {
            let label = format!("{}, {}", supply.shape, origin(plan, supply));
            sources.insert(Source::Supply(index), diagram.add(label, Class::Start));
        }
        for (index, stage) in plan.stages().iter().enumerate() {
            let machines = measured(plan.count(stage) as f64, "machine") + &kind(plan, stage);
            steps.push(diagram.add(format!("{}: {}, {machines}", index + 1, title(&stage.step)), Class::Step));
            for (output, shape) in stage.step.outputs.iter().enumerate().filter(|(_, shape)| !shape.is_empty()) {
                let result = diagram.add(shape.to_string(), Class::Made);
                diagram.edges.push((steps[index], result, per_minute(plan, stage.runs)));
                sources.insert(Source::Output { stage: index, output }, result);
            }
        }
        let targets = Vec::from_iter(plan.targets().iter().map(|one| diagram.add(one.made.to_string(), Class::Target)));
        for (flow, &from) in plan.flows().iter().filter_map(|flow| Some((flow, sources.get(&flow.from)?))) {
            let (to, name) = match flow.to {
                Sink::Input { stage, input } => {
                    let is_used = |output| {
                        plan.flows()
                            .iter()
                            .any(|flow| flow.from == Source::Output { stage, output } && flow.to != Sink::Trash)
                    };
                    (steps[stage], input_names(plan.stages()[stage].step.op, is_used)[input])
                }
                Sink::Target(target) => (targets[target], ""),
                Sink::Trash => (diagram.add("trash".into(), Class::Spare), ""),
            };
            diagram.edges.push((from, to, format!("{name} {}", per_minute(plan, flow.amount)).trim_start().into()));
        }
    }
    diagram
}
