//! Steps as a user wrote them, with their own names for the shapes.

use crate::recipe::{Recipe, Step};
use crate::shape::{Colour, Shape};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The names of a recipe's shapes. With them, a step reads `tower = stack(half, half) -> SS--:SS--`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Names {
    starts: Vec<(Shape, Rc<str>)>,
    #[serde(with = "indexmap::map::serde_seq")]
    inputs: IndexMap<Step, Vec<Option<Rc<str>>>, FxBuildHasher>,
    #[serde(with = "indexmap::map::serde_seq")]
    results: IndexMap<Step, [Option<Rc<str>>; 2], FxBuildHasher>,
}

/// A name that would mean something else in the printed recipe is left out.
fn is_usable(name: &str, shape: &Shape) -> bool {
    Shape::parse(name, shape.board()).is_err() && Colour::paints().all(|colour| colour.to_string() != name)
}

impl Names {
    pub(crate) fn name_start(&mut self, shape: &Shape, name: &Rc<str>) {
        self.starts.extend(is_usable(name, shape).then(|| (shape.clone(), name.clone())));
    }

    pub(crate) fn name_inputs(&mut self, step: &Step, names: Vec<Option<Rc<str>>>) {
        if names.iter().any(Option::is_some) {
            self.inputs.insert(step.clone(), names);
        }
    }

    pub(crate) fn name_result(&mut self, step: &Step, result: &Shape, name: &Rc<str>) {
        let names = self.results.entry(step.clone()).or_default();
        let is_new = is_usable(name, result) && !names.iter().flatten().any(|taken| taken == name);
        let free = names.iter_mut().zip(&step.outputs).find(|(slot, output)| slot.is_none() && *output == result);
        if let (true, Some((slot, _))) = (is_new, free) {
            *slot = Some(name.clone());
        }
    }

    /// The statements that bind the start shapes' names.
    pub(super) fn preamble(&self) -> impl Iterator<Item = String> {
        self.starts.iter().map(|(shape, name)| format!("{name} = {shape}"))
    }

    /// A statement for each step. An input is written as its code once its name is bound to another shape.
    pub(super) fn statements(&self, recipe: &Recipe) -> Vec<String> {
        let mut last_name: FxHashMap<_, _> = self.starts.iter().map(|(shape, name)| (shape, &**name)).collect();
        let mut bound: FxHashMap<_, _> = self.starts.iter().map(|(shape, name)| (&**name, shape)).collect();
        let mut statements = Vec::new();
        for step in recipe.steps() {
            let word = |(number, input): (usize, &Shape)| {
                let written = self.inputs.get(step).and_then(|names| names[number].as_deref());
                let mut names = written.into_iter().chain(last_name.get(input).copied());
                names.find(|name| bound.get(name) == Some(&input)).map_or_else(|| input.to_string(), String::from)
            };
            let colour = step.colour.map(|colour| colour.to_string());
            let arguments: Vec<_> = step.inputs.iter().enumerate().map(word).chain(colour).collect();
            let (mut binding, plain) = (String::new(), step.to_string());
            if let Some(names) = self.results.get(step).filter(|names| names.iter().any(Option::is_some)) {
                let words: Vec<_> = names.iter().map(|name| name.as_deref().unwrap_or("_")).collect();
                binding = words[..step.outputs.len()].join(", ") + " = ";
                for (name, output) in words.into_iter().zip(&step.outputs).filter(|&(name, _)| name != "_") {
                    last_name.insert(output, name);
                    bound.insert(name, output);
                }
            }
            let results = plain.split_once(") -> ").unwrap_or_default().1;
            statements.push(format!("{binding}{}({}) -> {results}", step.op.name(), arguments.join(", ")));
        }
        statements
    }
}
