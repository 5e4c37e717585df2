//! A plan as a table of what to build for a rate.

use super::listing::{Line, call, pictured};
use super::{Markup, Role, Span};
use crate::plan::{Objective, Plan, Planned, Rate, mixing};
use crate::recipe::Step;
use crate::shape::Board;
use crate::text::{counted, figure, measured, rounded, strings};

/// The width of a column of figures, with the space before it.
const COLUMN: usize = 10;

/// One figure of a plan, with its unit.
pub(crate) fn plan_cost(plan: &Plan, objective: Objective) -> String {
    objective.with_unit(plan.cost(objective))
}

/// Such as `4 × 4 and 5 × 4`.
pub(crate) fn board_list(boards: &[Board]) -> String {
    strings(boards).join(" and ")
}

fn margin(count: &str, amount: &str, role: Role) -> Span {
    Span::new(format!("{count:>COLUMN$} {amount:>0$}  ", COLUMN - 1), role)
}

/// Rows of a whole number, an amount a minute and some words, under a heading. Nothing if there are no rows.
fn section(table: &mut Markup, [count, amount, subject]: [&str; 3], rows: Markup) {
    if !rows.lines().is_empty() {
        table.push([]);
        table.push([margin(count, amount, Role::Faint), Span::new(subject, Role::Faint)]);
        table.append(rows);
    }
}

/// What to build and what to feed it, then the cost and how far that is proven.
pub(crate) fn plan_table(planned: &Planned, rate: Rate, pictures: bool, width: usize) -> Markup {
    let (plan, inner) = (&planned.plan, width.saturating_sub(2 * COLUMN + 2));
    let figures = |count: Option<u64>, amount| {
        margin(&count.map(|count| figure(count as f64)).unwrap_or_default(), &figure(rate.of(amount)), Role::Plain)
    };
    let rows = |rows: &mut dyn Iterator<Item = (Option<u64>, f64, String)>| {
        let mut lines = Markup::default();
        for (count, amount, text) in rows {
            lines.append(Markup::paragraph(text, Role::Plain, inner).labelled(figures(count, amount)));
        }
        lines
    };
    let stands_in = if plan.made() == plan.goal() { String::new() } else { format!(", as {},", plan.made()) };
    let boards = board_list(&planned.boards());
    let heading = format!("{}{stands_in} at {} a minute on {boards}", plan.goal(), figure(rate.per_minute()));
    let mut table = Markup::paragraph(heading, Role::Strong, width);

    let mut supplies = plan.supplies().iter().map(|supply| {
        let text = format!("{}, {}", supply.shape, measured(rate.belts(supply.amount), "belt"));
        (Some(rate.extractors(supply.amount)), supply.amount, text)
    });
    section(&mut table, ["extractors", "a minute", "start shape"], rows(&mut supplies));

    let digits = plan.stages().len().to_string().len();
    let entries = plan.stages().iter().enumerate().map(|(index, stage)| {
        let label = figures(Some(stage.machines(rate)), stage.runs).text;
        (&stage.step, Span::new(format!("{label}{:digits$}  ", index + 1), Role::Plain))
    });
    let listing = if pictures {
        let line = |(step, label): (_, Span)| {
            let statement = call(&Step::to_string(step)).into();
            Line { heading: Markup::default(), label, statement, remark: "", step }
        };
        pictured(entries.map(line).collect(), width)
    } else {
        let mut lines = Markup::default();
        entries
            .for_each(|(step, label)| lines.append(Markup::wrapped(&call(&step.to_string()), inner).labelled(label)));
        lines
    };
    section(&mut table, ["machines", "a minute", "step"], listing);

    let (paints, mixing) = (plan.paint(), mixing(&plan.paint()));
    let mut used = paints.iter().map(|(colour, litres)| (None, *litres, colour.to_string()));
    section(&mut table, ["", "litres", "paint that the machines use, a minute"], rows(&mut used));
    if !mixing.mixes.is_empty() {
        let primaries = mixing.primaries.iter().map(|(colour, litres)| (None, *litres, format!("{colour}, pumped")));
        let mixes = mixing.mixes.iter().map(|mix| {
            (Some(mix.mixers(rate)), mix.litres, format!("{}, from {} and {}", mix.colour, mix.from[0], mix.from[1]))
        });
        section(
            &mut table,
            ["mixers", "litres", "paint to make for that, a minute"],
            rows(&mut primaries.chain(mixes)),
        );
    }
    let mut trash = plan.trash().into_iter().map(|(shape, amount)| (None, amount, shape.to_string()));
    section(&mut table, ["", "a minute", "trash"], rows(&mut trash));

    let total = format!("to build, for {}: {}", counted(plan.stages().len(), "step"), plan_totals(plan, rate));
    table.append_apart(Markup::paragraph(total, Role::Plain, width));
    table.append(Markup::wrapped(&verdict(planned), width));
    table
}

/// The whole buildings that a line takes, such as `4 extractors, 4 machines`.
pub(crate) fn plan_totals(plan: &Plan, rate: Rate) -> String {
    let (extractors, machines) = (plan.extractors(rate) as f64, plan.whole_machines(rate) as f64);
    let mixers = mixing(&plan.paint()).mixes.iter().map(|mix| mix.mixers(rate) as f64).sum();
    let kinds = [(extractors, "extractor"), (machines, "machine"), (mixers, "mixer")].into_iter();
    Vec::from_iter(kinds.filter(|kind| kind.0 > 0.0).map(|(count, noun)| measured(count, noun))).join(", ")
}

/// How far a plan's cost is proven.
pub(crate) fn plan_proof(planned: &Planned) -> Span {
    match planned.is_minimal() {
        true => Span::new("proven minimal", Role::Good),
        false => {
            let bound = rounded(planned.lower_bound, f64::floor);
            Span::new(format!("not proven minimal (lower bound {bound})"), Role::Unsure)
        }
    }
}

fn verdict(planned: &Planned) -> [Span; 3] {
    let [cost, other] = [planned.objective, planned.objective.other()].map(|figure| plan_cost(&planned.plan, figure));
    [Span::new(cost + ", ", Role::Strong), plan_proof(planned), Span::new(format!("; {other}"), Role::Plain)]
}
