//! Turns the steps and goals of a script into recipes.

use crate::lang::error::{Result, ScriptError};
use crate::lang::source::{Source, Span};
use crate::lang::value::fit;
use crate::recipe::{Factory, Graph, Port, Recipe, ReplayError, Step};
use crate::shape::Shape;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

pub(super) enum EventKind {
    Step(Step),
    Goals(Vec<Shape>),
}

/// A step that a script took, or its `set goal`.
pub(super) struct Event {
    pub kind: EventKind,
    pub factory: Rc<Factory>,
    /// How many files were running.
    pub depth: usize,
    pub source: Rc<Source>,
    pub span: Span,
    /// Where the checked script's top-level statement starts.
    pub statement: usize,
}

/// A recipe, with the `Event::statement` of each step.
pub(super) type Replayed = (Recipe, Vec<usize>);

/// What happened in one factory. What another factory made is not at hand in this one.
struct Section<'e> {
    factory: &'e Factory,
    steps: Vec<(&'e Step, &'e Event)>,
    goals: Vec<(&'e Shape, &'e Event)>,
}

/// A script's own steps all count. Those of the files that it uses count only where it needs their results.
pub(super) fn recipes(events: &[Event]) -> Result<Vec<Replayed>> {
    // A script that does nothing but use another is checked as that one.
    let own = events.iter().map(|event| event.depth).min().unwrap_or(0);
    sections(events, own).iter().map(|section| section.replay(own)).collect()
}

/// A goal belongs to the steps before it if they have none, and otherwise to those after it.
fn sections(events: &[Event], own: usize) -> Vec<Section<'_>> {
    let (mut sections, mut waiting) = (Vec::<Section>::new(), Vec::new());
    // The factory of a goal that waits. If no step comes before the next goal, it is a recipe of no steps.
    let mut unplaced: Option<&Factory> = None;
    for event in events {
        match event.kind {
            EventKind::Goals(_) if event.depth > own => {}
            EventKind::Step(_) if event.depth > own => waiting.push(event),
            EventKind::Step(_) => {
                waiting.push(event);
                place(&mut sections, &mut waiting, &event.factory);
                unplaced = None;
            }
            EventKind::Goals(_) => {
                unplaced.take().inspect(|factory| place(&mut sections, &mut waiting, factory));
                waiting.push(event);
                match sections.last() {
                    Some(last) if last.goals.is_empty() && *last.factory == *event.factory => {
                        place(&mut sections, &mut waiting, &event.factory)
                    }
                    _ => unplaced = Some(&*event.factory),
                }
            }
        }
    }
    unplaced.inspect(|factory| place(&mut sections, &mut waiting, factory));
    sections
}

/// Moves the waiting events to the last section, or to a new one if `factory` is another.
fn place<'e>(sections: &mut Vec<Section<'e>>, waiting: &mut Vec<&'e Event>, factory: &'e Factory) {
    let last = sections.pop_if(|last| last.factory == factory);
    let mut section = last.unwrap_or(Section { factory, steps: Vec::new(), goals: Vec::new() });
    for event in waiting.drain(..) {
        match &event.kind {
            EventKind::Step(step) => section.steps.push((step, event)),
            EventKind::Goals(goals) => section.goals.extend(goals.iter().map(|goal| (goal, event))),
        }
    }
    sections.push(section);
}

impl Section<'_> {
    fn replay(&self, own: usize) -> Result<Replayed> {
        let mut stated = IndexMap::new();
        for &(goal, event) in &self.goals {
            let goal = fit(goal, self.factory.board).map_err(|fault| fault.at(&event.source, event.span))?;
            stated.entry(goal).or_insert(event);
        }
        let mut goals: Vec<_> = stated.keys().cloned().collect();
        let (steps, places): (Vec<_>, Vec<_>) = self.counted(own, &goals).into_iter().unzip();
        if goals.is_empty() {
            goals = end_products(&steps);
        }
        let statements = places.iter().map(|event| event.statement).collect();
        Recipe::replay(self.factory, &goals, steps).map(|recipe| (recipe, statements)).map_err(|fault| {
            let (place, help) = match &fault {
                ReplayError::Forbidden { step, op } => {
                    (places.get(*step), Some(format!("`set ops +{}` allows it", op.name())))
                }
                ReplayError::NotMade { step, .. } | ReplayError::Wrong { step } => (places.get(*step), None),
                ReplayError::Missing(goal) => {
                    (stated.get(&**goal), Some("has the recipe lost its last lines?".to_owned()))
                }
            };
            let error = ScriptError::new(&fault).help(help);
            place.into_iter().fold(error, |error, event| error.at(&event.source, event.span))
        })
    }

    /// The script's own steps, and those of other files that they or `goals` need.
    fn counted(&self, own: usize, goals: &[Shape]) -> Vec<(Step, &Event)> {
        let starts = self.factory.all_start_shapes();
        // Where each shape comes from, and whether that is a sound way to make it. A used file may assert
        // anything of any shape, so an unsound step serves only where there is no other, and then takes the blame.
        let mut sources: FxHashMap<_, _> = starts.iter().map(|start| (start, (Port::Start(0), true))).collect();
        let (mut graph, mut wanted) = (Graph::default(), Vec::new());
        for &(step, event) in &self.steps {
            let source = |input| sources.get(input).copied().unwrap_or((Port::Start(0), false));
            let (ports, sound): (Vec<_>, Vec<_>) = step.inputs.iter().map(source).unzip();
            let is_sound = self.factory.ops.has(step.op) && !sound.contains(&false);
            let node = graph.add((step, event), &ports);
            wanted.extend((event.depth == own).then_some(Port::Output(node, 0)));
            for (number, output) in step.outputs.iter().enumerate() {
                if event.depth == own || sources.get(output).is_none_or(|&(_, was_sound)| is_sound && !was_sound) {
                    sources.insert(output, (Port::Output(node, number), is_sound));
                }
            }
        }
        // For each goal, the best source of any shape that the factory accepts for it: sound, own, and early.
        let mut best = FxHashMap::default();
        for (shape, &(port, is_sound)) in &sources {
            let rank = (!is_sound, port.node().is_some_and(|node| graph[node].1.depth > own), port);
            let known = best.entry(self.factory.accept.canonical(shape)).or_insert(rank);
            *known = rank.min(*known);
        }
        wanted.extend(goals.iter().filter_map(|goal| Some(best.get(&self.factory.accept.canonical(goal))?.2)));
        graph.needed(wanted).map(|(_, &(step, event))| (step.clone(), event)).collect()
    }
}

/// The results of each step that no later step uses.
fn end_products(steps: &[Step]) -> Vec<Shape> {
    let (mut used, mut last_steps) = (FxHashSet::default(), Vec::new());
    for step in steps.iter().rev() {
        if !step.outputs.iter().any(|output| used.contains(output)) {
            last_steps.push(step);
        }
        used.extend(&step.inputs);
    }
    let products: IndexSet<_> = last_steps.iter().rev().flat_map(|step| &step.outputs).collect();
    products.into_iter().cloned().collect()
}
