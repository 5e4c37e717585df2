//! The operations, `craftable`, `solve` and the parsers, on 5 × 4. Each line's throughput counts single calls.

mod common;

use common::{OPERATIONS, apply_to_all, codes, in_colour, shape, steps, turned_shapes};
use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use shapesh::budget::Budget;
use shapesh::recipe::Factory;
use shapesh::solve::Solver;

fn main() {
    divan::main();
}

fn for_each<Item, T>(bencher: Bencher, items: &[Item], call: impl Fn(&Item) -> T) {
    bencher.counter(ItemsCount::new(items.len())).bench_local(|| {
        for item in items {
            black_box(&call(black_box(item)));
        }
    });
}

mod operations {
    use super::*;

    #[divan::bench(args = OPERATIONS)]
    fn short_notation(bencher: Bencher, operation: &str) {
        let shapes = turned_shapes("true");
        bencher.counter(ItemsCount::new(shapes.len())).bench_local(|| apply_to_all(operation, &shapes));
    }

    #[divan::bench(args = OPERATIONS)]
    fn game_notation(bencher: Bencher, operation: &str) {
        let shapes: Vec<_> = turned_shapes("true").iter().map(in_colour).collect();
        bencher.counter(ItemsCount::new(shapes.len())).bench_local(|| apply_to_all(operation, &shapes));
    }
}

mod craftable {
    use super::*;

    #[divan::bench(args = ["mixed", "true", "false", "claw", "stacked"], max_time = 2)]
    fn answer(bencher: Bencher, kind: &str) {
        let (solver, factory, budget) = (Solver::default(), Factory::default(), Budget::default());
        for_each(bencher, &turned_shapes(kind), |shape| solver.answer(shape, &factory, &budget));
    }

    #[divan::bench(max_time = 2)]
    fn with_reason(bencher: Bencher) {
        let (solver, factory, budget) = (Solver::default(), Factory::default(), Budget::default());
        for_each(bencher, &turned_shapes("mixed")[..1000], |shape| solver.craftable(shape, &factory, &budget));
    }
}

mod solve {
    use super::*;
    use shapesh::Shape;
    use std::time::Duration;

    /// The solver lasts, as in a batch, so work that does not depend on the target is paid once.
    fn solve_each(bencher: Bencher, targets: &[Shape], time: Duration) {
        let (solver, factory, budget) = (Solver::default(), Factory::default(), Budget { time, ..Budget::default() });
        for_each(bencher, targets, |target| {
            solver.solve(std::slice::from_ref(target), &factory, &budget, &|_| {}).expect("it is craftable")
        });
    }

    #[divan::bench(args = ["true", "claw"], max_time = 2)]
    fn first_recipe(bencher: Bencher, kind: &str) {
        solve_each(bencher, &turned_shapes(kind)[..100], Duration::ZERO);
    }

    #[divan::bench(args = ["4", "6", "8"], max_time = 3)]
    fn proof_of_length(bencher: Bencher, length: &str) {
        let rows = include_str!("../tests/cases/shortest-5x4.tsv").lines().filter_map(|row| row.split_once('\t'));
        let targets: Vec<_> = rows.filter(|row| row.1 == length).map(|row| shape(row.0)).take(10).collect();
        solve_each(bencher, &targets, Budget::default().time);
    }
}

mod parser {
    use super::*;
    use shapesh::lang::{Source, check_syntax};

    const STEPS: usize = 1000;

    #[divan::bench]
    fn short_code(bencher: Bencher) {
        for_each(bencher, &codes("mixed"), |code| shape(code));
    }

    #[divan::bench]
    fn short_code_printed(bencher: Bencher) {
        let shapes: Vec<_> = codes("mixed").into_iter().map(shape).collect();
        let mut text = Vec::new();
        bencher.counter(ItemsCount::new(shapes.len())).bench_local(|| {
            text.clear();
            shapes.iter().for_each(|shape| shape.write_code(black_box(&mut text)));
        });
    }

    #[divan::bench]
    fn game_code(bencher: Bencher) {
        let codes: Vec<_> = codes("mixed").into_iter().map(|code| in_colour(&shape(code)).to_string()).collect();
        for_each(bencher, &codes, |code| shape(code));
    }

    #[divan::bench]
    fn script(bencher: Bencher) {
        let script: String = steps(STEPS).collect();
        let parse = || check_syntax(Source::new("steps", &script)).expect("it parses");
        bencher.counter(ItemsCount::new(STEPS)).bench_local(parse);
    }

    #[divan::bench]
    fn script_and_run(bencher: Bencher) {
        let script: String = steps(STEPS).collect();
        let run = || shapesh::run_script(&script, std::io::sink()).expect("every step holds");
        bencher.counter(ItemsCount::new(STEPS)).bench_local(run);
    }
}
