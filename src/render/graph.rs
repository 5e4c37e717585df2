//! The graph of a recipe or a plan, for Graphviz and Mermaid.

use crate::physics::Op;
use crate::recipe::{Port, Recipe, Step};
use rustc_hash::FxHashMap;

/// A step's operation, with its colour.
pub(super) fn title(step: &Step) -> String {
    step.colour.map_or(step.op.name().into(), |colour| format!("{} {colour}", step.op.name()))
}

/// What tells an operation's two inputs apart. A swap's are named for the halves that they give to the results in use.
pub(crate) fn input_names(op: Op, is_used: impl Fn(usize) -> bool) -> [&'static str; 2] {
    match op {
        Op::Stack => ["bottom", "top"],
        Op::Swap if !is_used(1) => ["east", "west"],
        Op::Swap if !is_used(0) => ["west", "east"],
        Op::Swap => ["east / west", "west / east"],
        _ => [""; 2],
    }
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Class {
    Start,
    Step,
    Made,
    Spare,
    Target,
}

/// Shapes and steps as numbered nodes. Labels hold only codes, numbers and plain words, so none needs quoting.
#[derive(Default)]
pub(crate) struct Diagram {
    pub(super) name: &'static str,
    pub(super) nodes: Vec<(String, Class)>,
    pub(super) edges: Vec<(usize, usize, String)>,
}

impl Diagram {
    pub(crate) fn of_recipe(recipe: &Recipe) -> Self {
        let (graph, used) = (recipe.graph(), recipe.used_ports());
        let mut diagram = Self { name: "recipe", ..Self::default() };
        let mut known = FxHashMap::default();
        let mut node_of = |diagram: &mut Self, port| {
            *known.entry(port).or_insert_with(|| {
                let class = match port {
                    _ if recipe.target_ports().contains(&port) => Class::Target,
                    Port::Start(_) => Class::Start,
                    _ if used.contains(&port) => Class::Made,
                    _ => Class::Spare,
                };
                diagram.add(recipe.shape(port).to_string(), class)
            })
        };
        for (id, step) in graph.iter() {
            let node = diagram.add(format!("{}: {}", id.index() + 1, title(step)), Class::Step);
            let names = input_names(step.op, |output| used.contains(&Port::Output(id, output)));
            for (&port, name) in graph.inputs(id).iter().zip(names) {
                let input = node_of(&mut diagram, port);
                diagram.edges.push((input, node, name.into()));
            }
            for output in 0..step.outputs.len() {
                let result = node_of(&mut diagram, Port::Output(id, output));
                diagram.edges.push((node, result, String::new()));
            }
        }
        recipe.target_ports().iter().for_each(|&port| _ = node_of(&mut diagram, port));
        diagram
    }

    pub(super) fn add(&mut self, label: String, class: Class) -> usize {
        self.nodes.push((label, class));
        self.nodes.len() - 1
    }

    /// The graph in Graphviz's language.
    pub(crate) fn dot(self) -> String {
        let Self { name, nodes, edges } = self;
        let mut text = format!("digraph {name} {{\n  ranksep=0.3;\n");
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

    pub(crate) fn mermaid(self) -> String {
        let Self { nodes, edges, .. } = self;
        let mut text = String::from("flowchart TD\n");
        for (node, (label, class)) in nodes.iter().enumerate() {
            // Mermaid can read a label as Markdown, in which a row of hyphens is a rule.
            let label = if label.bytes().all(|byte| byte == b'-') { label.replace('-', "#45;") } else { label.clone() };
            text += &match class {
                Class::Step => format!("  n{node}([\"{label}\"])\n"),
                Class::Made => format!("  n{node}[\"{label}\"]\n"),
                Class::Start | Class::Spare | Class::Target => format!("  n{node}[\"{label}\"]:::{class}\n"),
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
}

/// Says so if Mermaid, as it is set up by default, refuses to draw this flowchart.
pub(crate) fn mermaid_note(flowchart: &str) -> Option<String> {
    let edges = flowchart.matches(" -->").count();
    let limits = [(edges, 500, "edges", "maxEdges"), (flowchart.len(), 50_000, "characters", "maxTextSize")];
    let passed = limits.into_iter().filter(|(count, limit, ..)| count > limit);
    let passed: Vec<_> =
        passed.map(|(count, limit, what, setting)| format!("{count} {what} (its `{setting}` is {limit})")).collect();
    let advice = "--dot and --svg have no such limit";
    (!passed.is_empty()).then(|| format!("by default Mermaid refuses a graph of {}; {advice}", passed.join(" or of ")))
}
