//! The long search that writes the table. It is the same on every run, with any number of threads.

mod archive;
mod variation;

use super::table::{HalfFile, Halves, KEYS, Key, file, half};
use crate::budget::cores;
use crate::craft::table::HALVES;
use crate::search::improve::program::Program;
use crate::search::work::Work;
use crate::shape::Grid;
use crate::workers;
use archive::Archive;
use fastrand::Rng;
use variation::Variation;

/// The tasks that see the archive in one state.
const BATCH: usize = 512;
/// The rounds of one run, and how many of a half's recipes each builds on, if it is not hard.
const ROUNDS: usize = 3;
const RANKS: usize = 2;
/// A half of this many steps or more is worth a search of its own in each round, with this work.
const HARD: u8 = 17;
const SEARCH: Work = 100_000;

/// The bytes of `recipes.bin`. It goes on from the table that this build has, so each run gains on the one before.
pub(crate) fn generate_half_recipes() -> Vec<u8> {
    generate(&Vec::from_iter(keys()), super::table(&Grid::standard()))
}

/// The bytes of a table that has at least `keys`.
pub(super) fn generate(keys: &[Key], known: Option<HalfFile>) -> Vec<u8> {
    let seed = known.map_or(0, |known| known.0.len() as u64);
    let mut generator = Generator { archive: Archive::new(), keys, rng: Rng::with_seed(seed) };
    generator.run(&[()], |variation, ()| variation.offer_all(&Program::new(&Grid::standard())));
    generator.run(keys, |variation, key| {
        for entry in known.iter().flat_map(|known| known.entries(key)) {
            let mut program = Program::new(&Grid::standard());
            entry.add(&Grid::standard(), &mut program);
            variation.offer_all(&program);
        }
    });
    for _ in 0..ROUNDS {
        generator.archive.reweigh(keys);
        generator.spread();
        let is_hard = |&key: &Key| generator.archive.steps(key).is_none_or(|steps| steps >= HARD.into());
        let hard = Vec::from_iter(keys.iter().copied().filter(is_hard));
        generator.run(&hard, |variation, key| variation.search(key, SEARCH));
    }
    file(&generator.archive, recipes_shipped)
}

/// The package has room for a choice of recipes only where that gains most: for the halves of the most steps.
fn recipes_shipped(steps: usize) -> usize {
    match steps {
        ..=12 => 1,
        13 | 14 => 2,
        _ => 4,
    }
}

pub(super) fn keys() -> impl Iterator<Item = Key> {
    (0..KEYS).filter(|&key| HALVES.has_east(half(key % (KEYS / 2))))
}

struct Generator<'k> {
    archive: Archive,
    keys: &'k [Key],
    rng: Rng,
}

impl Generator<'_> {
    /// Runs a task for each of `items`, and keeps what they find.
    fn run<T: Copy + Sync>(&mut self, items: &[T], task: impl Fn(&mut Variation, T) + Sync) {
        for batch in items.chunks(BATCH) {
            let (archive, seed) = (&self.archive, self.rng.u64(..));
            let found = workers::map(&mut vec![(); cores()], batch.len(), |(), index| {
                let mut variation = Variation::new(archive, seed.wrapping_add(index as u64));
                task(&mut variation, batch[index]);
                variation.found
            });
            found.into_iter().flatten().for_each(|(key, recipe)| self.archive.keep(key, recipe));
        }
    }

    /// Builds on the recipes that are new, the shortest first. The few that are short or hard get more than one step.
    fn spread(&mut self) {
        for steps in 0..40 {
            let (mut new, is_hard) = (Vec::new(), steps >= HARD);
            for &key in self.keys {
                let recipes = self.archive.recipes[key].iter_mut().enumerate();
                for (rank, kept) in
                    recipes.filter(|(rank, kept)| kept.profile.steps == steps && (is_hard || *rank < RANKS))
                {
                    new.extend(std::mem::take(&mut kept.is_new).then_some((key, rank)));
                }
            }
            let depth = 1 + usize::from(steps < 9 || is_hard) + usize::from(steps < 5);
            self.run(&new, |variation, (key, rank)| variation.build_on(key, rank, depth));
        }
    }
}
