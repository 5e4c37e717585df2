//! The recipes that the generator holds for each half: the shortest, and a few unlike it that share more with others.

use super::super::table::{Entry, Halves, KEYS, Key, pack};
use crate::physics::Op;
use crate::search::improve::program::{Program, Slot};
use crate::shape::{Form, Grid};
use rustc_hash::FxHashMap;

/// The most recipes for one half, and the most steps by which one may be longer than the shortest.
const MOST_RECIPES: usize = 6;
const SLACK: u8 = 2;
/// What a step weighs, and what is taken off for one that every recipe has.
const STEP: u16 = 64;
const DISCOUNT: f32 = 45.0;
/// `-SS-` and `SSPP:--SS`. Three in four recipes start with the steps for one of them.
const OPENINGS: [Form<u32>; 2] = [Form { firm: 0b0110, special: 0 }, Form { firm: 0b1100_0011, special: 0b1100 }];

/// What the archive compares recipes by.
#[derive(Clone, Copy)]
pub(super) struct Profile {
    pub steps: u8,
    /// The steps, each counting less the more recipes have it.
    weight: u16,
    /// A bit for each of the `OPENINGS` that it makes.
    opening: u8,
    /// The steps of each operation. Unlike the shapes, they stay as they are when only the unwanted side changes.
    counts: [u8; Op::ALL.len()],
}

impl Profile {
    /// Whether `other` is this recipe over again, or with steps added, as far as profiles can tell.
    fn covers(&self, other: &Self) -> bool {
        self.opening == other.opening
            && self.counts.iter().zip(other.counts).all(|(&own, other)| own <= other)
            && (self.steps, self.weight) <= (other.steps, other.weight)
    }
}

#[derive(Clone)]
pub(super) struct Kept {
    pub profile: Profile,
    bytes: Box<[u8]>,
    /// Whether it has yet to be built on.
    pub is_new: bool,
}

pub(super) struct Archive {
    /// The shortest comes first, then the others by weight.
    pub recipes: Vec<Vec<Kept>>,
    /// The steps of the shortest recipe, where the cache can hold them.
    fewest: Vec<u8>,
    /// By a step's first result.
    discounts: FxHashMap<Form<u32>, u16>,
}

impl Archive {
    pub(super) fn new() -> Self {
        Self { recipes: vec![Vec::new(); KEYS], fewest: vec![u8::MAX - SLACK; KEYS], discounts: FxHashMap::default() }
    }

    pub(super) fn program(&self, key: Key, rank: usize) -> Program<u32> {
        let mut program = Program { side: Some(key >> 20), ..Program::new(&Grid::standard()) };
        let output = self.entries(key).nth(rank).and_then(|entry| entry.add(&Grid::standard(), &mut program));
        Program { outputs: vec![output.expect("a recipe that is kept replays")], ..program }
    }

    /// Whether a recipe of so many steps is worth a closer look.
    #[inline]
    pub(super) fn has_room(&self, key: Key, steps: usize) -> bool {
        steps <= usize::from(self.fewest[key] + SLACK)
    }

    pub(super) fn profile(&self, program: &Program<u32>, slot: Slot) -> Profile {
        let (cone, mut profile) =
            (program.cone(&[slot], 0), Profile { steps: 0, weight: 0, opening: 0, counts: [0; _] });
        for (index, step) in program.steps.iter().enumerate().filter(|(index, _)| cone >> index & 1 == 1) {
            let results = program.results(index);
            profile.steps += 1;
            profile.weight += STEP - self.discounts.get(&results[0].min(results[1])).unwrap_or(&0);
            profile.opening |= u8::from(results.contains(&OPENINGS[0])) | u8::from(results.contains(&OPENINGS[1])) << 1;
            profile.counts[step.op as usize] += 1;
        }
        profile
    }

    pub(super) fn would_keep(&self, key: Key, profile: &Profile) -> bool {
        let kept = &self.recipes[key];
        let is_light = kept.get(MOST_RECIPES - 1).is_none_or(|last| profile.weight < last.profile.weight);
        profile.steps < self.fewest[key]
            || self.has_room(key, profile.steps.into()) && is_light && !kept.iter().any(|it| it.profile.covers(profile))
    }

    pub(super) fn keep(&mut self, key: Key, new: Kept) {
        if !self.would_keep(key, &new.profile) {
            return;
        }
        let (kept, fewest) = (&mut self.recipes[key], self.fewest[key].min(new.profile.steps));
        kept.retain(|old| old.profile.steps <= fewest + SLACK && !new.profile.covers(&old.profile));
        kept.push(new);
        kept.sort_by_key(|kept| kept.profile.weight);
        let shortest = kept.iter().position(|kept| kept.profile.steps == fewest).unwrap_or(0);
        kept[..=shortest].rotate_right(1);
        kept.truncate(MOST_RECIPES);
        self.fewest[key] = fewest;
    }

    /// Sets the discounts by how many of the shortest recipes for `keys` have each step.
    pub(super) fn reweigh(&mut self, keys: &[Key]) {
        let mut counts = FxHashMap::<_, u32>::default();
        for program in keys.iter().filter(|&&key| self.steps(key).is_some()).map(|&key| self.program(key, 0)) {
            for results in (0..program.len()).map(|index| program.results(index)) {
                *counts.entry(results[0].min(results[1])).or_default() += 1;
            }
        }
        // The root favours a rare step more than one partner would: a shape has several halves to choose from.
        let discount = |(form, count)| (form, (DISCOUNT * (count as f32 / keys.len() as f32).min(1.0).sqrt()) as u16);
        self.discounts = counts.into_iter().map(discount).filter(|&(_, discount)| discount > 0).collect();
        for &key in keys {
            for rank in 0..self.recipes[key].len() {
                let program = self.program(key, rank);
                self.recipes[key][rank].profile = self.profile(&program, program.outputs[0]);
            }
        }
    }
}

impl Kept {
    /// The steps that `slot` needs.
    pub(super) fn of(archive: &Archive, program: &Program<u32>, slot: Slot) -> Self {
        let mut recipe = Program::new(&Grid::standard());
        recipe.rebuild(&Grid::standard(), &Program { outputs: vec![slot], ..program.clone() }, 0, 0);
        Self { profile: archive.profile(&recipe, recipe.outputs[0]), bytes: pack(&recipe).into(), is_new: true }
    }
}

impl Halves for Archive {
    #[inline]
    fn entries(&self, key: Key) -> impl Iterator<Item = Entry<'_>> {
        self.recipes[key].iter().map(|kept| Entry { steps: kept.profile.steps, bytes: &kept.bytes })
    }

    #[inline]
    fn steps(&self, key: Key) -> Option<usize> {
        Some(self.fewest[key]).filter(|&steps| steps < u8::MAX - SLACK).map(usize::from)
    }
}
