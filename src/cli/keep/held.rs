//! What a kept file holds, and whether that answers the question.

use super::text::Layout;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::files;
use crate::cli::script::{self, Screen};
use crate::engine::{Engine, Question, Settings};
use crate::input::read_text;
use crate::lang::{Bounds, Checked, Session};
use crate::recipe::{Factory, Recipe};
use crate::search::{Solution, Work};
use crate::text::{listed, strings};
use std::path::Path;

pub(super) struct Held {
    /// Its bound may be a mere claim.
    pub solution: Solution,
    /// That of every search so far.
    pub work: Work,
    layout: Layout,
}

impl Held {
    /// `None` for an empty file.
    pub(super) fn read(
        context: &Context,
        path: &Path,
        bytes: &[u8],
        question: &Question,
    ) -> Result<Option<Self>, Failure> {
        let refusal = |cause: &str| files::fault(path, None, format!("{cause}, so it is left as it is"));
        let text = read_text(bytes).map_err(|fault| files::fault(path, fault.line(), fault))?;
        if text.trim().is_empty() {
            return Ok(None);
        }
        // Under the options, a file that names no rules would pass for one of any question.
        let settings = Settings::default().with_budget_of(&context.settings);
        // The last save may come after Ctrl-C.
        let cancel = Some(context.engine.cancel.clone()).filter(|cancel| !cancel.is_raised()).unwrap_or_default();
        let engine = Engine { cancel, ..context.engine.clone() };
        let mut screen = Screen::new(context);
        screen.silent = true;
        let checked =
            Session::new(engine, settings).check(files::source(path, text.clone()), Bounds::Unread, &mut screen);
        let checked = checked.map_err(|error| match script::failure(context, &error) {
            Failure::Reported => refusal("it is no recipe that passes `shapesh check` without options"),
            other => other,
        })?;
        let recipe = recipe_for(question, &checked).map_err(|cause| refusal(&cause))?;
        let header = checked.headers.first();
        let claimed =
            header.filter(|header| header.claim.goals == question.shapes).map(|header| header.claim.lower_bound);
        let (layout, work) = Layout::read(&text, header.map(|header| header.line), &recipe);
        Ok(Some(Self { solution: Solution { recipe, lower_bound: claimed.unwrap_or(0) }, work, layout }))
    }

    /// What the file is to hold once `work` more has led to `found`.
    pub(super) fn after(old: Option<&Self>, found: &Solution, work: Work) -> Self {
        let Some(old) = old else { return Self { solution: found.clone(), work, layout: Layout::of(&found.recipe) } };
        let stays = old.solution.length() < found.length() || old.solution.recipe.steps() == found.recipe.steps();
        let (recipe, layout) = match stays {
            true => (old.solution.recipe.clone(), old.layout.clone()),
            false => (found.recipe.clone(), old.layout.with_steps_of(&found.recipe)),
        };
        let claimed = Some(old.solution.lower_bound).filter(|&claimed| claimed <= recipe.steps().len());
        let lower_bound = found.lower_bound.max(claimed.unwrap_or(0));
        Self { solution: Solution { recipe, lower_bound }, work: old.work.saturating_add(work), layout }
    }

    pub(super) fn text(&self) -> String {
        self.layout.text(&self.solution, self.work)
    }
}

/// The file's one recipe as an answer to `question`, or why it is none.
fn recipe_for(
    question: &Question,
    Checked { recipes, headers, sets_goals, plans }: &Checked,
) -> Result<Recipe, String> {
    let ([recipe], ..=1, []) = (&recipes[..], headers.len(), &plans[..]) else {
        return Err(if plans.is_empty() { "it holds several recipes" } else { "it holds a plan" }.into());
    };
    let (factory, asked) = (question.recipe_factory(), &question.shapes[0]);
    let own = Question::of_recipe(recipe, &question.settings);
    let own_factory = if own.shapes.is_empty() { own.factory } else { own.recipe_factory() };
    if let Some(difference) = difference(&own_factory, &factory) {
        return Err(format!("its recipe is for {difference}"));
    }
    let named = headers.first().map(|header| &header.claim.goals[..]).filter(|goals| *goals != recipe.goals());
    let goals = named.filter(|_| !sets_goals).unwrap_or(recipe.goals());
    // With no goal named, either result of the last step may be the one that is meant.
    let is_last = |goal| recipe.steps().last().is_some_and(|last| last.outputs.contains(goal));
    let is_meant = |goal| factory.accept.canonical(goal) == factory.accept.canonical(asked);
    let is_open = !sets_goals && named.is_none() && goals.iter().all(is_last);
    if goals != question.shapes && !(is_open && goals.iter().any(is_meant)) {
        return Err(format!("its recipe is for {}, not {asked}", listed(&strings(goals), "and")));
    }
    Recipe::replay(&factory, &question.shapes, recipe.steps().to_vec()).map_err(|fault| fault.to_string())
}

/// The `set` lines in which two factories differ, in words. The order of their start shapes does not count.
fn difference(own: &Factory, asked: &Factory) -> Option<String> {
    let [own, asked] = [own, asked].map(|factory| {
        let mut factory = factory.clone();
        if let Some(from) = &mut factory.from {
            from.sort_by_cached_key(ToString::to_string);
            from.dedup();
        }
        Settings::of(&factory).statements()
    });
    let only_in = |lines: &[String], others: &[String]| {
        let extra = Vec::from_iter(lines.iter().filter(|line| !others.contains(line)).map(|line| format!("`{line}`")));
        if extra.is_empty() { "the default".into() } else { listed(&extra, "and") }
    };
    (own != asked).then(|| {
        format!("other settings: it has {}, where this search has {}", only_in(&own, &asked), only_in(&asked, &own))
    })
}
