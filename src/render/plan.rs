//! A plan as a table of what to build for a rate.

use super::listing::{Line, call, pictured};
use super::{Markup, Role, Span};
use crate::physics::Op;
use crate::plan::{Build, Objective, Plan, Planned, Rate, Supply, Target};
use crate::recipe::Step;
use crate::shape::Board;
use crate::text::{counted, figure, listed, measured, rounded, strings};

/// The width of a column of figures, with the space before it.
const COLUMN: usize = 10;

pub(super) const TRADED: &str = "from a trade station";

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
pub(crate) fn plan_table(planned: &Planned, pictures: bool, width: usize) -> Markup {
    let (plan, inner) = (&planned.plan, width.saturating_sub(2 * COLUMN + 2));
    let figures = |count: Option<u64>, amount| {
        margin(
            &count.map(|count| figure(count as f64)).unwrap_or_default(),
            &figure(plan.per_minute(amount)),
            Role::Plain,
        )
    };
    let rows = |rows: &mut dyn Iterator<Item = (Option<u64>, f64, String)>| {
        let mut lines = Markup::default();
        for (count, amount, text) in rows {
            lines.append(Markup::paragraph(text, Role::Plain, inner).labelled(figures(count, amount)));
        }
        lines
    };
    let mut table = Markup::paragraph(plan_heading(planned), Role::Strong, width);

    let mut supplies = plan.supplies().iter().map(|supply| {
        let traded = if supply.shape.is_traded() { format!(", {TRADED}") } else { String::new() };
        let text = format!("{}, {}{traded}", supply.shape, measured(plan.belts(supply.amount), "belt"));
        (Some(plan.extractors(supply)), supply.amount, text)
    });
    section(&mut table, ["extractors", "a minute", "start shape"], rows(&mut supplies));

    let digits = plan.stages().len().to_string().len();
    let entries = plan.stages().iter().enumerate().map(|(index, stage)| {
        let label = figures(Some(plan.count(stage)), stage.runs).text;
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

    let (paints, mixing) = (plan.paint(), plan.mixing());
    let mut used = paints.iter().map(|(colour, litres)| (None, *litres, colour.to_string()));
    section(&mut table, ["", "litres", "paint that the machines use, a minute"], rows(&mut used));
    if !mixing.mixes.is_empty() {
        let primaries = mixing.primaries.iter().map(|(colour, litres)| (None, *litres, format!("{colour}, pumped")));
        let mixes = mixing.mixes.iter().map(|mix| {
            (Some(plan.mixers(mix)), mix.litres, format!("{}, from {} and {}", mix.colour, mix.from[0], mix.from[1]))
        });
        section(
            &mut table,
            ["mixers", "litres", "paint to make for that, a minute"],
            rows(&mut primaries.chain(mixes)),
        );
    }
    let mut trash = plan.trash().into_iter().map(|(shape, amount)| (None, amount, shape.to_string()));
    section(&mut table, ["", "a minute", "trash"], rows(&mut trash));

    let total = format!("to build, for {}: {}", counted(plan.stages().len(), "step"), plan_totals(plan));
    table.append_apart(Markup::paragraph(total, Role::Plain, width));
    table.append(Markup::paragraph(plan_needs(plan), Role::Plain, width));
    plan_rate_proof(planned).into_iter().for_each(|proof| table.append(Markup::wrapped(&[proof], width)));
    table.append(Markup::wrapped(&verdict(planned), width));
    table
}

/// What it makes, and where.
pub(crate) fn plan_heading(planned @ Planned { plan, .. }: &Planned) -> String {
    let target = |Target { goal, made, rate }: &Target| {
        let stands_in = if made == goal { String::new() } else { format!(", as {made},") };
        format!("{goal}{stands_in} at {}", figure(*rate))
    };
    let speed = match plan.game().speed.percent() {
        100.0 => String::new(),
        percent => format!(", at a speed of {}%", figure(percent)),
    };
    let targets = listed(&Vec::from_iter(plan.targets().iter().map(target)), "and");
    format!("{targets} a minute on {}{speed}", board_list(&planned.boards()))
}

/// Which kind of machine serves `op`, where the game has two.
pub(super) fn variant(plan: &Plan, op: Op) -> Option<&'static str> {
    (op == Op::Stack).then(|| if plan.has_bent_stackers() { "bent" } else { "straight" })
}

/// Where a start shape comes from, such as `4 extractors`.
pub(crate) fn origin(plan: &Plan, supply: &Supply) -> String {
    if supply.shape.is_traded() { TRADED.into() } else { measured(plan.extractors(supply) as f64, "extractor") }
}

/// The whole buildings that a line takes, such as `4 extractors, 4 machines`.
pub(crate) fn plan_totals(plan: &Plan) -> String {
    let Build { extractors, machines, mixers, .. } = plan.build();
    let traded = plan.supplies().iter().filter(|supply| supply.shape.is_traded());
    let traded = traded.map(|supply| plan.extractors(supply)).fold(0, u64::saturating_add);
    let kinds = [(extractors - traded, "extractor"), (machines, "machine"), (mixers, "mixer")].into_iter();
    let totals = Vec::from_iter(kinds.filter(|kind| kind.0 > 0).map(|(count, noun)| measured(count as f64, noun)));
    let stackers = plan.stages().iter().find_map(|stage| variant(plan, stage.step.op));
    let clauses = [
        Some(totals.join(", ")).filter(|totals| !totals.is_empty()),
        stackers.map(|kind| format!("the stackers are {kind}")),
        (traded > 0).then(|| format!("what trade stations bring counts as {}", measured(traded as f64, "building"))),
    ];
    Vec::from_iter(clauses.into_iter().flatten()).join("; ")
}

fn plan_needs(plan: &Plan) -> String {
    match &plan.needs().names()[..] {
        [] => "to unlock: nothing".into(),
        names => format!("to unlock: {}", names.join(", ")),
    }
}

/// How far the rate is proven, if the highest was asked for.
pub(crate) fn plan_rate_proof(planned: &Planned) -> Option<Span> {
    let unproven = "the rate is not proven the highest";
    Some(match planned.upper_rate? {
        _ if planned.is_unlimited() => {
            Span::new("no supply limits this line, so any rate can be asked for", Role::Good)
        }
        upper if upper < Rate::MOST && planned.is_rate_settled() => {
            Span::new("the rate is proven the highest that the supplies allow", Role::Good)
        }
        Rate::MOST.. => Span::new(unproven, Role::Unsure),
        upper => {
            let each = rounded(upper / planned.plan.targets().len() as f64, f64::ceil);
            Span::new(format!("{unproven} (upper bound {each})"), Role::Unsure)
        }
    })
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
