//! A recipe as a graph, and that graph for Graphviz and Mermaid.

use crate::physics::Op;
use crate::recipe::{Recipe, Step};
use crate::shape::Shape;
use rustc_hash::{FxHashMap, FxHashSet};

/// Where a step's input, or a target, comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source<'a> {
    Start(&'a Shape),
    Made { step: usize, output: usize },
}

/// Each shape is taken from the start shapes, or else from the first step that makes it.
pub struct Graph<'a> {
    /// For each step, the source of each input.
    pub inputs: Vec<Vec<Source<'a>>>,
    pub targets: Vec<Source<'a>>,
    /// What is not among these is spare: one of a pair that nothing takes.
    pub used: FxHashSet<Source<'a>>,
}

impl<'a> Graph<'a> {
    pub fn of(recipe: &'a Recipe) -> Self {
        let starts = [false, true].map(|dressed| recipe.factory().start_shapes(dressed)).concat();
        let mut makers = FxHashMap::default();
        for (step, Step { outputs, .. }) in recipe.steps().iter().enumerate() {
            for (output, shape) in outputs.iter().enumerate().filter(|(_, shape)| !starts.contains(shape)) {
                makers.entry(shape).or_insert(Source::Made { step, output });
            }
        }
        let sources = |shapes: &'a [Shape]| -> Vec<_> {
            shapes.iter().map(|shape| makers.get(shape).copied().unwrap_or(Source::Start(shape))).collect()
        };
        let inputs: Vec<_> = recipe.steps().iter().map(|step| sources(&step.inputs)).collect();
        let targets = sources(recipe.targets());
        Self { used: inputs.iter().flatten().chain(&targets).copied().collect(), inputs, targets }
    }
}

/// A step's operation, with its colour.
pub fn title(step: &Step) -> String {
    step.colour.map_or(step.op.name().into(), |colour| format!("{} {colour}", step.op.name()))
}

/// What tells an operation's two inputs apart. A swap's are named for the halves of its first result.
pub fn input_names(op: Op) -> [&'static str; 2] {
    match op {
        Op::Stack => ["bottom", "top"],
        Op::Swap => ["east", "west"],
        _ => [""; 2],
    }
}

#[derive(Clone, Copy)]
enum Class {
    Start,
    Step,
    Made,
    Spare,
    Target,
}

/// Shapes and steps as numbered nodes. Labels hold only codes and operations' names, so none needs quoting.
#[derive(Default)]
struct Diagram {
    nodes: Vec<(String, Class)>,
    edges: Vec<(usize, usize, &'static str)>,
}

impl Diagram {
    fn of(recipe: &Recipe) -> Self {
        let graph = Graph::of(recipe);
        let mut diagram = Self::default();
        let mut known = FxHashMap::default();
        let mut node_of = |diagram: &mut Self, source, shape: &Shape| {
            *known.entry(source).or_insert_with(|| {
                let class = match source {
                    _ if graph.targets.contains(&source) => Class::Target,
                    Source::Start(_) => Class::Start,
                    _ if graph.used.contains(&source) => Class::Made,
                    _ => Class::Spare,
                };
                diagram.add(shape.to_string(), class)
            })
        };
        for (index, step) in recipe.steps().iter().enumerate() {
            let node = diagram.add(format!("{}: {}", index + 1, title(step)), Class::Step);
            for ((&source, shape), name) in graph.inputs[index].iter().zip(&step.inputs).zip(input_names(step.op)) {
                let input = node_of(&mut diagram, source, shape);
                diagram.edges.push((input, node, name));
            }
            for (output, shape) in step.outputs.iter().enumerate() {
                let result = node_of(&mut diagram, Source::Made { step: index, output }, shape);
                diagram.edges.push((node, result, ""));
            }
        }
        for (&source, shape) in graph.targets.iter().zip(recipe.targets()) {
            node_of(&mut diagram, source, shape);
        }
        diagram
    }

    fn add(&mut self, label: String, class: Class) -> usize {
        self.nodes.push((label, class));
        self.nodes.len() - 1
    }
}

/// The recipe's graph in Graphviz's language.
pub fn dot(recipe: &Recipe) -> String {
    let Diagram { nodes, edges } = Diagram::of(recipe);
    let mut text = String::from("digraph recipe {\n  ranksep=0.3;\n");
    text += "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=monospace, height=0.35];\n";
    text += "  edge [fontname=\"sans-serif\", fontsize=10];\n";
    for (node, (label, class)) in nodes.iter().enumerate() {
        let look = match class {
            Class::Start => ", fillcolor=\"#e4e7ec\"",
            Class::Step => ", shape=ellipse, fillcolor=\"#dbe8ff\", fontname=\"sans-serif\"",
            Class::Made => "",
            Class::Spare => ", style=\"rounded,dashed\", color=gray50, fontcolor=gray50",
            Class::Target => ", fillcolor=\"#ffe9a8\", penwidth=2",
        };
        text += &format!("  n{node} [label=\"{label}\"{look}];\n");
    }
    for (from, to, name) in edges {
        let label = if name.is_empty() { String::new() } else { format!(" [label=\" {name}\"]") };
        text += &format!("  n{from} -> n{to}{label};\n");
    }
    text + "}\n"
}

/// The recipe's graph as a Mermaid flowchart.
pub fn mermaid(recipe: &Recipe) -> String {
    let Diagram { nodes, edges } = Diagram::of(recipe);
    let mut text = String::from("flowchart TD\n");
    for (node, (label, class)) in nodes.iter().enumerate() {
        // Mermaid can read a label as Markdown, in which a row of hyphens is a rule.
        let label = if label.bytes().all(|byte| byte == b'-') { label.replace('-', "#45;") } else { label.clone() };
        text += &match class {
            Class::Step => format!("  n{node}([\"{label}\"])\n"),
            Class::Made => format!("  n{node}[\"{label}\"]\n"),
            Class::Start => format!("  n{node}[\"{label}\"]:::start\n"),
            Class::Spare => format!("  n{node}[\"{label}\"]:::spare\n"),
            Class::Target => format!("  n{node}[\"{label}\"]:::target\n"),
        };
    }
    for (from, to, name) in edges {
        let label = if name.is_empty() { String::new() } else { format!("|{name}|") };
        text += &format!("  n{from} -->{label} n{to}\n");
    }
    text + "  classDef start fill:#e4e7ec,color:#000\n"
        + "  classDef spare fill:none,stroke-dasharray:4\n"
        + "  classDef target fill:#ffe9a8,color:#000,stroke-width:2px\n"
}
