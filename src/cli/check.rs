//! The `check` subcommand.

use super::args::Charts;
use super::console::Format;
use super::context::Context;
use super::failure::Failure;
use super::script::{self, Screen};
use super::{files, json, style};
use crate::engine::{Answer, Settings};
use crate::lang::Checked;
use crate::plan::Objective;
use crate::recipe::Recipe;
use crate::render;
use crate::text::{counted, strings};
use std::path::{Path, PathBuf};

/// A file that fails does not stop the others.
pub(super) fn run(context: &Context, paths: &[PathBuf], charts: &Charts) -> Result<(), Failure> {
    charts.check(context, paths.iter().map(PathBuf::as_path))?;
    let (mut all, mut outcome) = (Checked::default(), Ok(()));
    for path in paths {
        match check(context, path, charts, paths.len() > 1) {
            Ok(Checked { recipes, plans }) if charts.are_wanted() => {
                all.recipes.extend(recipes);
                all.plans.extend(plans);
            }
            Ok(_) => {}
            Err(failure @ (Failure::Output(_) | Failure::Interrupted)) => return Err(failure),
            Err(failure) => {
                context.console.report(failure);
                outcome = Err(Failure::Reported);
            }
        }
    }
    // A chart of only some of the files would pass for all of them.
    outcome?;
    match (&all.recipes[..], &all.plans[..]) {
        (recipes, []) => charts.draw(context, recipes),
        ([], plans) => charts.draw_answers(context, plans),
        _ if charts.are_joint(context) => Err(Failure::Input("recipes and plans cannot share a chart".into())),
        _ => Ok(()),
    }
}

fn check(context: &Context, path: &Path, charts: &Charts, among_several: bool) -> Result<Checked, Failure> {
    let console = context.console;
    let name = among_several.then(|| files::name(path));
    let source = files::read_script(path).inspect_err(|failure| {
        if let (Format::Json, Failure::Input(message)) = (console.format, failure) {
            let _ = console.write(json::of_file(name.as_deref(), json::unplaced_error(message)));
        }
    })?;
    let mut screen = Screen::new(context);
    screen.silent = charts.replace_text() && console.format != Format::Json;
    let mut session = context.session();
    let checked = session.check(source, &mut screen);
    let checked = checked.map_err(|error| script::failure_in(context, name.as_deref(), &error))?;
    charts.spare(|chart| session.has_read(chart))?;
    let (recipes, plans) = (checked.recipes.iter(), checked.plans.iter());
    if console.format == Format::Json {
        let recipes = recipes.map(|own| json::checked(own, charts.graph(own)));
        for object in recipes.chain(plans.map(|own| json::checked_plan(own, charts.graph_of(own)))) {
            console.write(json::of_file(name.as_deref(), object))?;
        }
    } else if !charts.replace_text() {
        let (ok, name) = (console.out.paint("ok", style::GOOD), name.map_or(String::new(), |name| format!("{name}: ")));
        for summary in recipes.map(|own| summary(context, own)).chain(plans.map(plan_summary)) {
            console.write(format!("{ok}: {name}{summary}\n"))?;
        }
    }
    Ok(checked)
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
