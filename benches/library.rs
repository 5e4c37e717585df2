//! The operations, `craftable` and the parsers, on 5 × 4. Each line's throughput counts single calls.

mod common;

use common::{OPERATIONS, apply_to_all, codes, in_colour, shape, steps, turned_shapes};
use divan::counter::ItemsCount;
use divan::{Bencher, black_box};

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

#[divan::bench(args = ["mixed", "true", "false", "claw", "stacked"], max_time = 2)]
fn craftable(bencher: Bencher, kind: &str) {
    for_each(bencher, &turned_shapes(kind), shapesh::is_craftable);
}

mod parser {
    use super::*;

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
    fn script_and_run(bencher: Bencher) {
        let script: String = steps(STEPS).collect();
        let run = || shapesh::run_script(&script, std::io::sink()).expect("every step holds");
        bencher.counter(ItemsCount::new(STEPS)).bench_local(run);
    }
}
