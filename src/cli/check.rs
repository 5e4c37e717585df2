//! The `check` subcommand.

use super::args::Charts;
use super::console::Format;
use super::context::Context;
use super::failure::Failure;
use super::prove::{self, Attempt};
use super::script::{self, Screen};
use super::{files, json, style};
use crate::engine::{Answer, Settings};
use crate::lang::{Bounds, Checked};
use crate::plan::Objective;
use crate::recipe::Recipe;
use crate::render;
use crate::text::{counted, strings};
use std::path::{Path, PathBuf};

/// A file that fails does not stop the others.
pub(super) fn run(context: &Context, paths: &[PathBuf], proves: bool, charts: &Charts) -> Result<(), Failure> {
    charts.check(context, paths.iter().map(PathBuf::as_path))?;
    let (mut recipes, mut plans, mut outcome, mut is_proven) = (Vec::new(), Vec::new(), Ok(()), true);
    for path in paths {
        match check(context, path, proves, charts, paths.len() > 1) {
            Ok((checked, proofs)) => {
                is_proven &= proofs.iter().all(Attempt::is_proven);
                if charts.are_wanted() {
                    recipes.extend(checked.recipes.iter().map(|recipe| Recipe::clone(recipe)));
                    plans.extend(checked.plans);
                }
            }
            Err(failure @ (Failure::Output(_) | Failure::Interrupted)) => return Err(failure),
            Err(failure) => {
                context.console.report(failure);
                outcome = Err(Failure::Reported);
            }
        }
    }
    // A chart of only some of the files would pass for all of them.
    outcome?;
    match (&recipes[..], &plans[..]) {
        (recipes, []) => charts.draw(context, recipes)?,
        ([], plans) => charts.draw_answers(context, plans)?,
        _ if charts.are_joint(context) => return Err(Failure::Input("recipes and plans cannot share a chart".into())),
        _ => {}
    }
    if is_proven { Ok(()) } else { Err(Failure::Unproven) }
}

/// The recipes and plans of a file, if it passes. `name` tells its faults from those of other files.
pub(super) fn read(
    context: &Context,
    path: &Path,
    name: Option<&str>,
    bounds: Bounds,
    charts: &Charts,
    is_silent: bool,
) -> Result<Checked, Failure> {
    let console = context.console;
    let source = files::read_script(path).inspect_err(|failure| {
        if let (Format::Json, Failure::Input(message)) = (console.format, failure) {
            let _ = console.write(json::of_file(name, json::unplaced_error(message)));
        }
    })?;
    let (mut screen, mut session) = (Screen::new(context), context.session());
    screen.silent = is_silent;
    let checked = session.check(source, bounds, &mut screen);
    let checked = checked.map_err(|error| script::failure_in(context, name, &error))?;
    charts.spare(|chart| session.has_read(chart)).map(|()| checked)
}

fn check(
    context: &Context,
    path: &Path,
    proves: bool,
    charts: &Charts,
    among_several: bool,
) -> Result<(Checked, Vec<Attempt>), Failure> {
    let (console, name) = (context.console, among_several.then(|| files::name(path)));
    let is_silent = charts.replace_text() && console.format != Format::Json;
    let bounds = if proves { Bounds::Unread } else { Bounds::Screened };
    let checked = read(context, path, name.as_deref(), bounds, charts, is_silent)?;
    let proofs = if proves { prove::all(context, path, name.as_deref(), &checked)? } else { Vec::new() };
    let (recipes, plans) = (checked.recipes.iter(), checked.plans.iter());
    if console.format == Format::Json {
        let recipes = recipes.map(|own| {
            let object = json::checked(own, charts.graph(own));
            if proves { prove::added_to(object, own, &proofs) } else { object }
        });
        for object in recipes.chain(plans.map(|own| json::checked_plan(own, charts.graph_of(own)))) {
            console.write(json::of_file(name.as_deref(), object))?;
        }
    } else if is_silent {
        proofs.iter().try_for_each(|proof| console.tell(proof.label(), &proof.text()))?;
    } else {
        let name = name.map_or(String::new(), |name| format!("{name}: "));
        let summaries = recipes.map(|own| summary(context, own)).chain(plans.map(plan_summary));
        let lines = summaries.map(|text| (("ok", style::GOOD), text));
        for ((word, style), text) in lines.chain(proofs.iter().map(|proof| (proof.label(), proof.text()))) {
            console.write(format!("{}: {name}{text}\n", console.out.paint(word, style)))?;
        }
    }
    if context.engine.cancel.is_raised() { Err(Failure::Interrupted) } else { Ok((checked, proofs)) }
}

/// A plan sets its own rules, and the reader must see those that are not the usual ones.
fn plan_summary(answer: &Answer) -> String {
    let Some(planned) = answer.planned() else { return String::new() };
    let (usual, rules) = (Settings::default().rules(), answer.question.settings.rules());
    let own = Vec::from_iter(rules.into_iter().filter(|rule| !usual.contains(rule)));
    let own = if own.is_empty() { String::new() } else { format!(", with its own settings: {}", own.join("; ")) };
    format!("{}, in {}{own}", render::plan_heading(planned), render::plan_cost(&planned.plan, Objective::Buildings))
}

fn summary(context: &Context, recipe: &Recipe) -> String {
    let steps = counted(recipe.steps().len(), "step");
    let targets = strings(recipe.targets());
    let made = format!("{} in {steps}", targets.join(" and "));
    // A recipe can set its own start shapes, and the reader must not take it for one from the usual start.
    if context.settings.factory().as_ref() == Ok(recipe.factory()) {
        return made;
    }
    format!("{made}, with its own settings: {}", Settings::of(recipe.factory()).statements().join("; "))
}
