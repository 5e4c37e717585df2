//! Seeded shapes of several kinds, on any board.

use fastrand::Rng;
use shapesh::{Board, Shape};
use std::iter::repeat_with;

/// The letters of each layer, from the ground up.
type Cells = Vec<Vec<char>>;

fn shape(board: Board, cells: &Cells) -> Shape {
    let layers: Vec<String> = cells.iter().map(|layer| layer.iter().collect()).collect();
    Shape::parse(&layers.join(":"), board).expect("the cells fit the board")
}

fn cells(shape: &Shape) -> Cells {
    let mut cells: Cells = shape.to_string().split(':').map(|layer| layer.chars().collect()).collect();
    cells.resize(shape.board().layers(), vec!['-'; shape.board().parts()]);
    cells
}

fn stands(shape: &Shape) -> bool {
    shape.settle() == *shape
}

/// A column, up to its top crystal.
fn frozen(cells: &Cells, part: usize) -> String {
    cells.iter().map(|layer| layer[part]).collect::<String>().trim_end_matches(['-', 'S', 'P']).into()
}

/// The rules for columns that hold on every width.
fn is_sound(column: &str) -> bool {
    let mut stretches = column.trim_start_matches('P').split('c').enumerate();
    stretches.all(|(index, stretch)| {
        let has_solids = !stretch.ends_with('-') || stretch.matches('S').count() > index.min(1);
        !stretch.contains('P') && (index == 0 || !stretch.starts_with('-')) && has_solids
    })
}

/// Results of one long random recipe that have a crystal somewhere above a gap.
pub fn hard(board: Board) -> impl Iterator<Item = Shape> {
    let (mut rng, start) = (Rng::with_seed(1), shape(board, &vec![vec!['S'; board.parts()]]));
    let (mut pool, mut last, mut seen) = (vec![start.clone(); 48], start.clone(), std::collections::HashSet::new());
    let made = repeat_with(move || {
        let turned = |rng: &mut Rng, shape: &Shape| {
            (0..rng.usize(..board.parts())).fold(shape.clone(), |shape, _| shape.rotate())
        };
        let (earlier, sliver) = (rng.choice(&pool).expect("the pool is full"), turned(&mut rng, &start.destroy_half()));
        let (earlier, sliver) = (turned(&mut rng, earlier), turned(&mut rng, &sliver.destroy_half()));
        let input = match rng.u32(..12) {
            0 => &sliver,
            1..=4 => rng.choice(&pool).expect("the pool is full"),
            _ => &last,
        };
        let result = match rng.u32(..20) {
            0..=4 => input.stack(&sliver),
            5 => input.stack(&start),
            6..=7 => input.stack(&earlier),
            8..=12 => input.swap(&earlier).map(|results| results.0),
            13 => Ok(input.destroy_half()),
            14..=16 => Ok(input.pin_push()),
            _ => input.crystal_generator(None),
        };
        last = turned(&mut rng, &result.expect("the shapes are alike"));
        if !last.is_empty() {
            pool[rng.usize(..48)] = last.clone();
        }
        last.clone()
    });
    made.filter(move |shape| {
        let cells = cells(shape);
        (0..board.parts()).any(|part| frozen(&cells, part).contains('-')) && seen.insert(shape.clone())
    })
}

/// Hard shapes with one cell changed, if they then stand.
pub fn changed(board: Board) -> impl Iterator<Item = Shape> {
    let mut rng = Rng::with_seed(2);
    hard(board).filter_map(move |hard| {
        let mut cells = cells(&hard);
        cells[rng.usize(..board.layers())][rng.usize(..board.parts())] = rng.choice(['-', 'S', 'P', 'c'])?;
        Some(shape(board, &cells)).filter(|changed| *changed != hard && stands(changed))
    })
}

/// Grows a shape a cell at a time, half the time on layers of pins, so that it stays good and its columns sound.
fn grown(board: Board, rng: &mut Rng, letters: &[char], is_good: fn(&Shape) -> bool) -> (Cells, usize) {
    let pins = rng.usize(..board.layers()) * rng.usize(..2);
    let mut cells: Cells =
        (0..board.layers()).map(|layer| vec![if layer < pins { 'P' } else { '-' }; board.parts()]).collect();
    for layer in (pins..board.layers()).flat_map(|layer| vec![layer; 2 * board.parts()]) {
        let (part, letter) = (rng.usize(..board.parts()), letters[rng.usize(..letters.len())]);
        if cells[layer][part] == '-' {
            cells[layer][part] = letter;
            if !is_sound(&frozen(&cells, part)) || !is_good(&shape(board, &cells)) {
                cells[layer][part] = '-';
            }
        }
    }
    (cells, pins)
}

/// Shapes that stand and have sound columns, so that no easy rule decides them.
pub fn sound(board: Board) -> impl Iterator<Item = Shape> {
    let mut rng = Rng::with_seed(3);
    repeat_with(move || shape(board, &grown(board, &mut rng, &['S', 'S', 'S', 'c', 'c', 'P'], stands).0))
}

/// Two halves that stand, with a tower of crystals up to the top, after one to four dropped pieces and pushes.
pub fn pushed(board: Board) -> impl Iterator<Item = Shape> {
    let mut rng = Rng::with_seed(4);
    let halves_stand = |whole: &Shape| {
        let (east, mut cells) = (whole.board().parts() / 2, cells(whole));
        let mut west = cells.clone();
        cells.iter_mut().for_each(|layer| layer[east..].fill('-'));
        west.iter_mut().for_each(|layer| layer[..east].fill('-'));
        [cells, west].iter().all(|half| stands(&shape(whole.board(), half)))
    };
    let runs = repeat_with(move || {
        let (mut cells, pins) = grown(board, &mut rng, &['S', 'c', 'c'], halves_stand);
        let (tower, height) = (rng.usize(..board.parts()), board.layers() - rng.usize(..2));
        (pins..board.layers()).for_each(|layer| cells[layer][tower] = if layer < height { 'c' } else { '-' });
        let mut last = shape(board, &cells);
        let steps = (0..if stands(&last) { 4 } else { 0 }).map(|_| {
            let piece = repeat_with(|| if rng.u32(..4) == 0 { 'S' } else { '-' }).take(board.parts()).collect();
            last = last.stack(&shape(board, &vec![piece])).expect("the shapes are alike").pin_push();
            last.clone()
        });
        steps.collect::<Vec<_>>()
    });
    runs.flatten()
}
