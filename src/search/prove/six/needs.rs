//! What must be in hand some steps before the end, found by undoing steps on patterns.

use super::column::{has, members};
use super::pattern::{ANY, PatternId, Patterns};
use crate::shape::{Form, Grid, Word};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A step is undone for each subset of the goals, so there must be few. Any others become free inputs.
const MOST_GOALS: usize = 4;
/// How many needs one call of `grow` works back from.
const NEEDS_AT_ONCE: usize = 128;
/// The work of undoing every step from one need, for each part of the board, and about how much memory a need takes.
const WORK_OF_NEED: u64 = 100;
const NEED_BYTES: usize = 80;
/// About the work of the real cuts that undoing one need takes, where the board has those.
const WORK_OF_CUTS: u64 = 2000;
/// How many words of bits, or needs, are looked through in one unit of work.
const LOOKS_IN_WORK: usize = 16;

/// One way to finish a recipe.
///
/// Two steps before `Sc--:cP--` is made, one need has the single goal "may cut to `Sc--:c---` in the east", and two
/// free inputs: the other input of a swap, and the top of a stack.
#[derive(Clone, Copy)]
struct Need {
    goals: Goals,
    /// How many inputs may be any shape.
    free: u32,
}

/// Patterns that shapes in hand must match: the rarest first, and `ANY` in the places that are left.
type Goals = [PatternId; MOST_GOALS];

impl Need {
    fn goals(&self) -> &[PatternId] {
        &self.goals[..self.goals.iter().position(|&goal| goal == ANY).unwrap_or(MOST_GOALS)]
    }

    /// The goals that `choice` has a bit for.
    fn chosen(&self, choice: usize) -> impl Iterator<Item = PatternId> {
        self.goals().iter().enumerate().filter(move |(at, _)| choice >> at & 1 == 1).map(|(_, &goal)| goal)
    }

    /// Each choice of goals that one shape could meet, with the pattern of that shape. The first is of none.
    fn results(&self, patterns: &mut Patterns) -> Vec<(usize, PatternId)> {
        let merged = |choice| Some((choice, self.chosen(choice).try_fold(ANY, |all, goal| patterns.both(all, goal))?));
        (0..1 << self.goals().len()).filter_map(merged).collect()
    }
}

/// The needs of one number of steps before the end.
#[derive(Default)]
struct Level {
    /// The most free inputs that each list of goals comes with.
    needs: IndexMap<Goals, u32, FxBuildHasher>,
    by_first_goal: Vec<Vec<Need>>,
    /// A bit for each pattern up to this level, set if it is the first goal of a need.
    first_goals: Vec<u64>,
}

impl Level {
    fn add(&mut self, patterns: &Patterns, mut inputs: Vec<PatternId>, free: u32) {
        inputs.sort_unstable_by_key(|&goal| (goal == ANY, patterns.size(goal), goal));
        let mut need = Need { goals: std::array::from_fn(|place| *inputs.get(place).unwrap_or(&ANY)), free };
        need.free += (inputs.len() - need.goals().len()) as u32;
        if self.needs.get(&need.goals).is_none_or(|&free| free < need.free) {
            self.needs.insert(need.goals, need.free);
            self.first_goals.resize(patterns.words(), 0);
            self.by_first_goal.resize_with(64 * patterns.words(), Vec::new);
            self.first_goals[need.goals[0] as usize / 64] |= 1 << (need.goals[0] % 64);
            self.by_first_goal[need.goals[0] as usize].push(need);
        }
    }

    /// Adds what must be in hand one step before `need` is met, for each step and each choice of the goals it meets.
    fn add_before(&mut self, patterns: &mut Patterns, need: Need, results: &[(usize, PatternId)]) {
        let mut steps = Vec::new();
        for &(met, result) in &results[1..] {
            steps.extend(patterns.single_inputs(result).into_iter().map(|input| (met, vec![input])));
            steps.extend(patterns.base(result).map(|base| (met, vec![base, ANY])));
            // The other result of a swap may meet other goals.
            for &(also, other) in results.iter().filter(|&&(also, _)| also < met && also & met == 0) {
                let [firsts, seconds] = [patterns.cut(result, other), patterns.cut(other, result)];
                steps.extend(firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| (met | also, vec![a, b]))));
            }
        }
        for (met, inputs) in steps {
            self.add(patterns, need.chosen(!met).chain(inputs).collect(), need.free);
        }
        // A step that meets no goal takes a free input, and has two of its own at most.
        if need.free > 0 {
            self.add(patterns, need.goals().to_vec(), need.free + 1);
        }
    }
}

pub(super) struct Needs {
    patterns: Patterns,
    /// By the number of steps left.
    levels: Vec<Level>,
    /// The level in the making, and how many needs of the last one have gone into it.
    next: Level,
    undone: usize,
}

impl Needs {
    pub(super) fn new<W: Word>(grid: &Grid<W>, targets: &[Form<W>]) -> Self {
        let (mut patterns, mut level) = (Patterns::new(grid.board), Level::default());
        let goals = targets.iter().map(|&target| patterns.exactly(grid, target).unwrap_or(ANY)).collect();
        level.add(&patterns, goals, 0);
        Self { patterns, levels: vec![level], next: Level::default(), undone: 0 }
    }

    /// Works for a moment on the next level, and gives the work done.
    ///
    /// A level is begun only if `is_wanted` holds of its number of steps, its cost in work, and the bytes taken so far.
    pub(super) fn grow(&mut self, threads: usize, is_wanted: impl Fn(usize, u64, usize) -> bool) -> Option<u64> {
        let (last, parts) = (&self.levels[self.levels.len() - 1].needs, self.patterns.board.parts() as u64);
        let bytes = self.patterns.bytes() + last.len() * NEED_BYTES;
        let work = |needs: usize| needs as u64 * WORK_OF_NEED * parts;
        let cutting = if self.patterns.cuts.is_some() { WORK_OF_CUTS } else { 0 };
        if self.undone == 0 && !is_wanted(self.levels.len(), work(last.len()) + last.len() as u64 * cutting, bytes) {
            return None;
        }
        let count = NEEDS_AT_ONCE.min(last.len() - self.undone);
        let needs = last[self.undone..][..count].iter().map(|(&goals, &free)| Need { goals, free });
        let needs = Vec::from_iter(needs.map(|need| (need, need.results(&mut self.patterns))));
        let results = needs.iter().flat_map(|(_, results)| results).map(|&(_, result)| result);
        let cuts = self.patterns.prepare_cuts(results, threads);
        needs.iter().for_each(|(need, results)| self.next.add_before(&mut self.patterns, *need, results));
        self.undone += count;
        if self.undone == last.len() {
            self.next.first_goals.resize(self.patterns.words(), 0);
            self.levels.push(std::mem::take(&mut self.next));
            self.undone = 0;
        }
        Some(work(count) + cuts)
    }
}

/// The patterns that the shapes of a partial recipe match, as bits.
#[derive(Default)]
pub(super) struct Matches {
    /// For the start shape and then each step, the patterns that its results match, and that any shape in hand matches.
    made: Vec<Vec<u64>>,
    in_hand: Vec<Vec<u64>>,
}

impl Matches {
    /// The matches of a recipe of `length` steps that has not begun. `needs` must not grow while they are in use.
    pub(super) fn new<W: Word>(grid: &Grid<W>, needs: &Needs, length: usize) -> Self {
        let mut bits = vec![0; needs.patterns.words()];
        needs.patterns.matches(grid, grid.start(), &mut bits);
        Self { made: vec![bits.clone(); length + 1], in_hand: vec![bits; length + 1] }
    }

    fn level<'n>(&self, needs: &'n Needs, steps: usize) -> Option<&'n Level> {
        needs.levels.get(self.made.len() - 1 - steps)
    }

    /// Notes the `results` of the last of so many `steps`.
    #[inline]
    pub(super) fn note<W: Word>(&mut self, grid: &Grid<W>, needs: &Needs, steps: usize, results: [Form<W>; 2]) {
        let words = self.level(needs, steps).map_or(needs.patterns.words(), |level| level.first_goals.len());
        let made = &mut self.made[steps][..words];
        let (before, after) = self.in_hand.split_at_mut(steps);
        needs.patterns.matches(grid, results[0], made);
        if results[0] != results[1] {
            needs.patterns.matches(grid, results[1], &mut after[0][..words]);
            made.iter_mut().zip(&after[0]).for_each(|(both, second)| *both |= second);
        }
        after[0].iter_mut().zip(&before[steps - 1]).zip(made).for_each(|((all, old), new)| *all = old | *new);
    }

    /// Whether a need is met after so many `steps`. Each `unused` one must match a goal, or take a free input.
    #[inline]
    pub(super) fn meet(&self, needs: &Needs, steps: usize, unused: u32, work: &mut u64) -> bool {
        let (level, in_hand) = (self.level(needs, steps), &self.in_hand[steps]);
        let mut looks = level.map_or(in_hand.len(), |level| level.first_goals.len()) * 2;
        let mut is_met = |need: &Need| {
            let matches_none = |bits: &[u64]| !need.goals().iter().any(|&goal| has(bits, goal as usize));
            let idle = unused.places().filter(|&step| matches_none(&self.made[step as usize + 1]));
            looks += 1;
            need.goals[1..].iter().all(|&goal| has(in_hand, goal as usize))
                && unused.count_ones() <= need.goals().len() as u32 + need.free
                && idle.count() as u32 <= need.free
        };
        let is_any_met = level.is_none_or(|level| {
            let mut goals = members(level.first_goals.iter().zip(in_hand).map(|(first, in_hand)| first & in_hand));
            goals.any(|goal| level.by_first_goal[goal].iter().any(&mut is_met))
        });
        *work += (looks / LOOKS_IN_WORK) as u64;
        is_any_met
    }
}
