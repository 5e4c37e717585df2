//! Generates the filter, from a list of every shape of 5 × 4 that has a recipe of at most some length.

use super::filter::{BYTES, SLOTS, STEPS, bits, slots};
use super::frontier::{Candidate, Expansion, Frontier};
use crate::search::steps::SINGLE_OPS;
use crate::shape::{Form, Grid};
use rustc_hash::{FxHashMap, FxHashSet};

/// The bits of a plane on 5 × 4.
const PLANE: u32 = 20;
/// An odd multiplier that spreads pairs over the slots.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
/// How many pairs wait together, so that their reads of memory overlap.
const BATCH: usize = 1 << 12;

/// The bytes of `filter.bin`.
pub(crate) fn generate_filter() -> Vec<u8> {
    filter_of(&shapes_within(&Grid::standard(), STEPS))
}

pub(super) fn filter_of(shapes: &[Form<u32>]) -> Vec<u8> {
    let (mut counts, mut file) = (vec![0_u32; SLOTS], vec![0; BYTES]);
    shapes.iter().flat_map(|&form| slots(form)).for_each(|slot| counts[slot] += 1);
    for (slot, count) in counts.into_iter().enumerate() {
        file[slot / 2] |= (count.max(1).ilog2().min(15) as u8) << (slot % 2 * 4);
    }
    for &form in shapes {
        bits(&file, form).for_each(|bit| file[bit / 8] |= 1 << (bit % 8));
    }
    file
}

/// The shapes of at most `length` steps, for a `length` from 4 to 9, in order.
///
/// It follows the rules for going forward, and uses neither needs nor endings. The frontier stops three steps short.
/// The last step's inputs are a result of the step before, and a *partner* from the same recipe.
pub(super) fn shapes_within(grid: &Grid<u32>, length: usize) -> Vec<Form<u32>> {
    let (numbers, partners, waiting, found) = Default::default();
    let mut list = List { grid, numbers, partners, waiting, seen: vec![0; 1 << (4 * length - 8)], found };
    list.walk(&mut Frontier::new(grid), length - 3);
    list.flush();
    let mut found: Vec<_> = list.found.into_iter().map(unpack).collect();
    found.sort_unstable();
    found
}

fn pack(form: Form<u32>) -> u64 {
    u64::from(form.firm) << PLANE | u64::from(form.special)
}

fn unpack(bits: u64) -> Form<u32> {
    Form { firm: (bits >> PLANE) as u32, special: bits as u32 }.only((1 << PLANE) - 1)
}

/// A shape that has been made.
#[derive(Clone, Copy)]
struct Partner {
    form: Form<u32>,
    halves: [Form<u32>; 2],
    /// The shape's number, shifted to leave room for a packed shape. In a pair, number 0 stands for no other shape.
    number: u64,
    maker: u32,
}

struct List<'g> {
    grid: &'g Grid<u32>,
    numbers: FxHashMap<Form<u32>, u64>,
    partners: Vec<Partner>,
    /// Pairs of a partner's number and a packed shape.
    waiting: Vec<u64>,
    /// The last pair with each hash. Most pairs come many times.
    seen: Vec<u64>,
    found: FxHashSet<u64>,
}

impl List<'_> {
    fn partner(&mut self, form: Form<u32>, maker: u32) -> Partner {
        let partner = Partner { form, halves: self.grid.cut(form), number: 0, maker };
        let number = self.numbers.entry(form).or_insert_with(|| {
            self.partners.push(partner);
            (self.partners.len() as u64) << (2 * PLANE)
        });
        Partner { number: *number, ..partner }
    }

    fn walk(&mut self, frontier: &mut Frontier<u32>, steps: usize) {
        let mut made: Vec<_> = frontier.shapes.iter().map(|made| self.partner(made.form, made.maker)).collect();
        let (old, maker) = (made.len(), 1 << frontier.depth());
        self.found.extend(made.iter().map(|made| pack(made.form)));
        for index in frontier.open() {
            let Candidate { uses, results, .. } = frontier.candidates[index];
            let unused = frontier.unused & !uses | maker;
            if unused.count_ones() as usize > steps + 3 {
                continue;
            }
            if steps > 0 {
                frontier.take(index, false, Expansion::All);
                self.walk(frontier, steps - 1);
                frontier.undo();
            }
            made.truncate(old);
            let results = &results[..1 + usize::from(results[0] != results[1])];
            made.extend(results.iter().filter(|form| !form.is_empty()).map(|&form| self.partner(form, maker)));
            for later in &frontier.candidates[index + 1..] {
                self.offer(later.results, unused & !later.uses, &made);
            }
            (old..made.len()).for_each(|new| self.offer_steps_on(&made[..=new], unused, &made));
        }
    }

    /// Offers each step that takes the last of `inputs`, alone or with another of them.
    fn offer_steps_on(&mut self, inputs: &[Partner], unused: u32, made: &[Partner]) {
        let (grid, new) = (self.grid, inputs[inputs.len() - 1]);
        for other in inputs {
            let unused = unused & !new.maker & !other.maker;
            if unused.count_ones() > 1 {
                continue;
            }
            self.offer(swapped(new.halves, other.halves), unused, made);
            for form in [grid.stack(new.form, other.form), grid.stack(other.form, new.form)] {
                if form != new.form && form != other.form {
                    self.offer([form; 2], unused, made);
                }
            }
            if other.form == new.form {
                for op in SINGLE_OPS {
                    self.offer(grid.apply(op, new.form, new.form), unused, made);
                }
            }
        }
    }

    /// Pairs the `results` of the last step but one with each partner that leaves no step `unused`.
    #[inline]
    fn offer(&mut self, results: [Form<u32>; 2], unused: u32, made: &[Partner]) {
        if unused & unused.wrapping_sub(1) != 0 {
            return;
        }
        let is_double = results[0] != results[1];
        for &form in results[..1 + usize::from(is_double)].iter().filter(|form| !form.is_empty()) {
            let partners = made.iter().filter(|partner| unused & !partner.maker == 0);
            self.waiting.extend(partners.map(|partner| partner.number | pack(form)));
            self.waiting.extend((unused == 0).then(|| pack(form)));
        }
        if is_double && unused == 0 && !results.contains(&Form::EMPTY) {
            let [a, b] = results;
            self.found.extend(pair_results(self.grid, a, b, self.grid.cut(b)).map(pack));
        }
        if self.waiting.len() >= BATCH {
            self.flush();
        }
    }

    /// Takes every last step on the waiting pairs.
    fn flush(&mut self) {
        let (grid, shift) = (self.grid, u64::BITS - self.seen.len().ilog2());
        let slot = |pair: u64| (pair.wrapping_mul(SCATTER) >> shift) as usize;
        let before: Vec<_> = self.waiting.iter().map(|&pair| self.seen[slot(pair)]).collect();
        let mut results = Vec::new();
        for (&pair, before) in self.waiting.iter().zip(before) {
            if before == pair || std::mem::replace(&mut self.seen[slot(pair)], pair) == pair {
                continue;
            }
            let form = unpack(pair);
            match (pair >> (2 * PLANE)).checked_sub(1).map(|number| self.partners[number as usize]) {
                Some(partner) => {
                    let made = pair_results(grid, form, partner.form, partner.halves);
                    results.extend(made.into_iter().filter(|&made| made != form && made != partner.form));
                }
                None => {
                    results.extend(pair_results(grid, form, form, grid.cut(form)));
                    results.extend(SINGLE_OPS.map(|op| grid.apply(op, form, form)[0]).into_iter().chain([form]));
                }
            }
        }
        results.retain(|&form| !self.found.contains(&pack(form)));
        self.found.extend(results.into_iter().map(pack));
        self.waiting.clear();
    }
}

fn swapped(a: [Form<u32>; 2], b: [Form<u32>; 2]) -> [Form<u32>; 2] {
    [a[0].with(b[1]), b[0].with(a[1])]
}

fn pair_results(grid: &Grid<u32>, a: Form<u32>, b: Form<u32>, halves: [Form<u32>; 2]) -> [Form<u32>; 4] {
    let [one, other] = swapped(grid.cut(a), halves);
    [one, other, grid.stack(a, b), grid.stack(b, a)]
}
