//! Builds an AND/OR graph of a given size, a step at a time.

use super::and_or::AndOrGraph;
use super::expand::{Limits, expand};
use super::step_index::StepIndex;
use super::translate::translated;
use crate::budget::Deadline;
use crate::coroutine::Coroutine;
use crate::recipe::Move;
use crate::search::coloured::ColouredForm;
use crate::search::improve::closure::{closure, room_for};
use crate::search::strategy::State;
use crate::search::subgoal::Subgoal;
use crate::search::work::Work;
use crate::shape::Word;

/// The work of listing a simple structure and indexing its step, on a small board.
const SIMPLE_WORK: usize = 20;

/// The size of a graph, on a small board.
#[derive(Clone, Copy)]
pub(crate) struct GraphSize {
    /// The simple structures to list.
    simple: usize,
    /// The subgoals to expand freely.
    pub subgoals: usize,
    behind_known_steps: bool,
}

/// Enough to colour a known construction, for when any recipe will do.
pub(crate) const BARELY: GraphSize = GraphSize { simple: 100, subgoals: 0, behind_known_steps: false };
pub(crate) const QUICK: GraphSize = GraphSize { simple: 1_000, subgoals: 20_000, behind_known_steps: false };
pub(crate) const MODEST: GraphSize = GraphSize { simple: 3_000, subgoals: 30_000, behind_known_steps: true };

pub(super) type Building<W> = Coroutine<dyn Future<Output = Built<W>>>;

pub(super) struct Built<W: 'static> {
    /// `None` if some goal has no derivation, or the deadline has passed.
    pub graph: Option<AndOrGraph<W>>,
    /// Whether the subgoals outgrew the memory.
    pub lacks_room: bool,
}

/// `known` are steps that lead to the goals' structures, in the task's factory or in the usual one.
pub(super) fn build<W: Word>(state: &State<W>, known: &[Move<W>], size: GraphSize, deadline: Deadline) -> Building<W> {
    let (task, known) = (state.task.clone(), translated(&state.task, known));
    let at_most = room_for(&state.budget, size_of::<Subgoal<W>>() + size_of::<ColouredForm<W>>());
    // For game codes without crystals, the free reductions from the goals alone do better than any bare recipe.
    let is_hard = task.goals.iter().any(|goal| goal.member.form.crystals().any() || goal.member.coloured().none());
    // Memory bounds the extras. The subgoals that a known construction needs are few, and always allowed.
    let limits = Limits {
        freely: at_most.min(size.subgoals / task.slowness()),
        behind_known_steps: size.behind_known_steps && is_hard,
        at_most: at_most.max(QUICK.subgoals),
    };
    Coroutine::new(|meter| {
        Box::pin(async move {
            let (simple, _) =
                closure(&task.bare().aiming_at([]), at_most.min(size.simple / task.slowness()), &deadline);
            let mut index = StepIndex::default();
            index.add(task.grid, simple.moves().chain(known));
            meter.spend((SIMPLE_WORK * simple.shape_count() * task.slowness()) as Work).await;
            let Some(expansion) = expand(&task, &mut index, limits, &deadline, &meter).await else {
                return Built { graph: None, lacks_room: false };
            };
            Built {
                lacks_room: expansion.is_cut_short,
                graph: AndOrGraph::new(task, expansion, &deadline, &meter).await,
            }
        }) as _
    })
}
