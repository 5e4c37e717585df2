//! A plan as a table of what to build for a rate.

use super::listing::{Line, call, pictured};
use super::{Markup, Role, Span};
use crate::plan::{Objective, Plan, Planned, Rate, mixing};
use crate::recipe::Step;
use crate::text::counted;

/// The width of a column of figures, with the space before it.
const COLUMN: usize = 10;

/// An amount to two places, or to three digits if it is small.
pub(crate) fn figure(amount: f64) -> String {
    let places = match amount {
        0.0 => 0,
        ..1e-6 | 1e12.. => return format!("{amount:.2e}"),
        ..1.0 => (2.0 - amount.log10().floor()) as usize,
        _ => 2,
    };
    let text = format!("{amount:.places$}");
    if places > 0 { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

pub(super) fn measured(amount: f64, noun: &str) -> String {
    let figure = figure(amount);
    format!("{figure} {noun}{}", if figure == "1" { "" } else { "s" })
}

/// One figure of a plan, with its unit.
pub(crate) fn plan_cost(plan: &Plan, objective: Objective) -> String {
    match objective {
        Objective::Machines => measured(plan.machines(), "machine") + " a belt",
        Objective::Raw => measured(plan.raw(), "raw shape") + " a target",
    }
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
    let heading =
        format!("{}{stands_in} at {} a minute on {}", plan.goal(), figure(rate.per_minute()), plan.factory().board);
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

    let (extractors, machines) = (plan.extractors(rate) as f64, plan.whole_machines(rate) as f64);
    let mixers = mixing.mixes.iter().map(|mix| mix.mixers(rate) as f64).sum();
    let kinds = [(extractors, "extractor"), (machines, "machine"), (mixers, "mixer")].into_iter();
    let kinds: Vec<_> = kinds.filter(|kind| kind.0 > 0.0).map(|(count, noun)| measured(count, noun)).collect();
    let total = format!("to build, for {}: {}", counted(plan.stages().len(), "step"), kinds.join(", "));
    table.append_apart(Markup::paragraph(total, Role::Plain, width));
    table.append(Markup::wrapped(&verdict(planned), width));
    table
}

/// How far a plan's cost is proven.
pub(crate) fn plan_proof(planned: &Planned) -> Span {
    match planned.is_minimal() {
        true => Span::new("proven minimal", Role::Good),
        false => Span::new(format!("not proven minimal (lower bound {})", figure(planned.lower_bound)), Role::Unsure),
    }
}

fn verdict(planned: &Planned) -> [Span; 3] {
    let [cost, other] = [planned.objective, planned.objective.other()].map(|figure| plan_cost(&planned.plan, figure));
    [Span::new(cost + ", ", Role::Strong), plan_proof(planned), Span::new(format!("; {other}"), Role::Plain)]
}
