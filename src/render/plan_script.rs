//! A plan as a script, which `check` verifies and `read_plan` reads.

use crate::engine::Settings;
use crate::plan::{Plan, Target};
use crate::text::strings;

/// An amount that reads back as itself, as a fraction if it is a simple one.
fn exact(amount: f64) -> String {
    let is_whole = |below: &f64| (amount * below - (amount * below).round()).abs() <= 1e-13 * amount * below;
    match (1..=1000).map(f64::from).find(is_whole) {
        Some(1.0) => amount.round().to_string(),
        Some(below) => format!("\"{}/{below}\"", (amount * below).round()),
        None => format!("\"{amount}\""),
    }
}

/// It names every rule of `settings`, so that it is the same plan wherever it is read.
pub(crate) fn plan_script(plan: &Plan, settings: &Settings) -> String {
    let goal = |Target { goal, made, rate }: &Target| {
        format!("  [{goal}, {}{}],\n", exact(*rate), if made == goal { String::new() } else { format!(", {made}") })
    };
    let row = |count, amount, what: String| format!("  [{count}, {}, {what}],\n", exact(plan.per_minute(amount)));
    let supplies = plan.supplies().iter().map(|one| row(plan.extractors(one), one.amount, one.shape.to_string()));
    let stages = plan.stages().iter().map(|one| row(plan.count(one), one.runs, format!("\"{}\"", one.step)));
    format!(
        "# A production line for {}\n{}\nline = plan_of([\n  # goal, a minute\n{}], [\n  # buildings, a minute, start shape or \
         step\n{}])\nbuildings(line) -> {}\n",
        strings(plan.targets().iter().map(|target| &target.goal)).join(", "),
        settings.rules().join("\n"),
        String::from_iter(plan.targets().iter().map(goal)),
        String::from_iter(supplies.chain(stages)),
        plan.build().total,
    )
}
