//! Recipes for the game's goals, and what its factory and its vortex change. docs/internals/colour.md explains them.

#[path = "common/solving.rs"]
mod solving;

use clap::Parser;
use serde_json::Value;
use shapesh::{Board, Colour, Shape};
use solving::{Options, ask};
use std::path::Path;
use std::time::Duration;

/// Layers, parts and code.
type Case = Vec<String>;

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    let this = options.binaries()[0].1;
    let goals = options.sample(&options.rows("outside/game-goals.tsv"));
    let seconds = options.time.unwrap_or(0.2).to_string();
    println!(
        "| Cases | Options | Build | Mean length | Longest | Mean bound | Proven | Repaint | Needlessly | Time a case |"
    );
    println!("|{}", " --- |".repeat(10));
    for (build, binary) in options.binaries() {
        for (group, time) in [("first", "0"), ("goals", &*seconds)] {
            if options.wants(group) {
                report(build, binary, &goals, &["--time", time]);
            }
        }
        for rule in ["rotated", "vortex"].into_iter().filter(|rule| options.wants(rule)) {
            report(build, binary, &goals, &["--time", &seconds, "--accept", rule]);
        }
    }
    if options.wants("traded") {
        let traded = options.sample(&options.rows("outside/traded-goals.tsv"));
        let flags = ["--time", "0", "--factory", "game"];
        report("this", this, &traded, &flags);
        let slowest = traded.chunks(1).map(|case| solve(this, case, &flags).1).max().unwrap_or_default();
        println!("\nThe slowest traded goal, in a process of its own: {slowest:.2?}");
    }
    if options.wants("deliverable") {
        let rows = options.rows("cases/craftable-5x4.tsv");
        let impossible: Vec<_> = rows.iter().filter(|row| row[1] == "false").map(|row| &row[0]).collect();
        let (answers, _) = ask(this, &["solve", "--time", "0", "--accept", "vortex"], &impossible);
        let count = |answer: Value| answers.iter().filter(|found| found["craftable"] == answer).count();
        let (total, made, open) = (impossible.len(), count(true.into()), count(Value::Null));
        println!("\nOf {total} impossible shapes, {made} get a recipe that the vortex takes, and {open} are unknown.");
    }
}

/// Each answer with its board, and the time for all.
fn solve(binary: &Path, cases: &[Case], flags: &[&str]) -> (Vec<(Board, Value)>, Duration) {
    let (mut answers, mut time) = (Vec::new(), Duration::ZERO);
    for same_board in cases.chunk_by(|a, b| a[..2] == b[..2]) {
        let [layers, parts] = [&same_board[0][0], &same_board[0][1]];
        let board = Board::new(layers.parse().expect("a number"), parts.parse().expect("a number")).expect("a board");
        let arguments = [&["solve", "--layers", layers, "--parts", parts], flags].concat();
        let (found, spent) = ask(binary, &arguments, &Vec::from_iter(same_board.iter().map(|case| &case[2])));
        answers.extend(found.into_iter().map(|answer| (board, answer)));
        time += spent;
    }
    (answers, time)
}

fn report(build: &str, binary: &Path, cases: &[Case], flags: &[&str]) {
    let (answers, time) = solve(binary, cases, flags);
    let field = |name| answers.iter().map(move |(_, answer)| answer[name].as_u64().expect("a recipe"));
    let mean = |name| field(name).sum::<u64>() as f64 / cases.len() as f64;
    let trees: Vec<_> = answers.iter().map(|(board, answer)| Tree::of(*board, answer)).collect();
    println!(
        "| {} | `{}` | {build} | {:.3} | {} | {:.3} | {} | {} | {} | {:.2?} |",
        cases.len(),
        flags.join(" "),
        mean("length"),
        field("length").max().unwrap_or(0),
        mean("lower_bound"),
        answers.iter().filter(|(_, answer)| answer["minimal"] == true).count(),
        trees.iter().filter(|tree| tree.repaints() > 0).count(),
        trees.iter().filter(|tree| tree.repaints_needlessly()).count(),
        time / cases.len() as u32,
    );
}

/// A recipe with a copy of each shape for each use. A start shape has no inputs.
#[derive(Clone)]
struct Tree {
    op: String,
    colour: Option<Colour>,
    /// Which result is meant.
    output: usize,
    inputs: Vec<Tree>,
    shape: Shape,
}

impl Tree {
    fn of(board: Board, answer: &Value) -> Self {
        let steps = answer["steps"].as_array().expect("steps").iter().map(|step| step.as_str().expect("a step"));
        let made = answer["made"].as_str().or(answer["shape"].as_str()).expect("a code");
        Self::making(made, board, &Vec::from_iter(steps))
    }

    fn making(code: &str, board: Board, steps: &[&str]) -> Self {
        let shape = Shape::parse(code, board).expect("a code");
        let words = |text| str::split(text, ['(', ')', ',', ' ']).filter(|word| !word.is_empty()).collect::<Vec<_>>();
        let is_start =
            shape.structure().to_string() == "S".repeat(board.parts()) && code == code[..2].repeat(board.parts());
        for (index, (call, results)) in steps.iter().filter_map(|step| step.split_once(" -> ")).enumerate() {
            let (call, output) = (words(call), words(results).iter().position(|&result| result == code));
            if let Some(output) = output.filter(|_| !(is_start && (&code[1..2] == "u" || code.starts_with(['X', 'Y']))))
            {
                let colour = COLOURS.into_iter().find(|colour| call.contains(&&*colour.to_string()));
                let inputs = &call[1..call.len() - usize::from(colour.is_some())];
                let inputs = inputs.iter().map(|input| Self::making(input, board, &steps[..index])).collect();
                return Self { op: call[0].into(), colour, output, inputs, shape };
            }
        }
        Self { op: String::new(), colour: None, output: 0, inputs: Vec::new(), shape }
    }

    /// The same step on other inputs.
    fn on(&self, inputs: Vec<Self>) -> Self {
        let (a, b) = (&inputs[0].shape, &inputs[inputs.len() - 1].shape);
        let turned = |places| (0..places).fold(a.clone(), |shape, _| shape.rotate());
        let shape = match &*self.op {
            "rotate" => turned(1),
            "rotate_180" => turned(a.board().parts() / 2),
            "rotate_ccw" => turned(a.board().parts() - 1),
            "destroy_half" | "cut" => <[Shape; 2]>::from(a.cut())[self.output].clone(),
            "swap" => <[Shape; 2]>::from(a.swap(b).expect("one board"))[self.output].clone(),
            "stack" => a.stack(b).expect("one board"),
            "pin_push" => a.pin_push(),
            "paint" => a.paint(self.colour.expect("a colour")).expect("a game code"),
            _ => a.crystal_generator(self.colour).expect("a colour"),
        };
        Self { op: self.op.clone(), inputs, shape, ..*self }
    }

    /// How many of its paints go over paint.
    fn repaints(&self) -> usize {
        let is_painted = |input: &Self| input.shape.paint(Colour::Uncolored).is_ok_and(|bare| bare != input.shape);
        usize::from(self.op == "paint" && is_painted(&self.inputs[0]))
            + self.inputs.iter().map(Self::repaints).sum::<usize>()
    }

    /// Whether leaving out one use of a `paint` gives the same shape with fewer repaints, in no more steps.
    fn repaints_needlessly(&self) -> bool {
        let is_better = |other: &Self| other.shape == self.shape && other.repaints() < self.repaints();
        self.repaints() > 0
            && self.less_one_paint().iter().any(|other| is_better(other) && other.length() <= self.length())
    }

    fn less_one_paint(&self) -> Vec<Self> {
        let mut trees = Vec::from_iter((self.op == "paint").then(|| self.inputs[0].clone()));
        for (side, input) in self.inputs.iter().enumerate() {
            for other in input.less_one_paint() {
                let mut inputs = self.inputs.clone();
                inputs[side] = other;
                trees.push(self.on(inputs));
            }
        }
        trees
    }

    /// The number of different steps.
    fn length(&self) -> usize {
        let (mut steps, mut open) = (std::collections::BTreeSet::new(), vec![self]);
        while let Some(tree) = open.pop() {
            let inputs: Vec<_> = tree.inputs.iter().map(|input| &input.shape).collect();
            steps.extend((!inputs.is_empty()).then_some((&tree.op, tree.colour, inputs)));
            open.extend(&tree.inputs);
        }
        steps.len()
    }
}

const COLOURS: [Colour; 9] = {
    use Colour::*;
    [Uncolored, Red, Green, Blue, Cyan, Magenta, Yellow, White, Black]
};
