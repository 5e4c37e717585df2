//! Plans for a player who has not said how high the board is. Such a line must give the same results on four layers
//! and on five, so no step of it may lose a part above the fourth.

use super::line::{Plan, Stage, Supply};
use crate::budget::Budget;
use crate::craft::{Reason, Truth, Verdict};
use crate::recipe::Factory;
use crate::shape::{Board, Shape};
use serde::{Deserialize, Serialize};

/// Whether the factory's number of layers is the user's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Height {
    Given,
    /// It is only the default, and the game may have any of `Board::usual_heights`.
    Open,
}

/// Why a goal has no plan.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NoPlan {
    /// It cannot be made, or that is not known.
    Verdict(Verdict),
    /// The height is open. It can be made on these boards, but no one line was found for all that it may be.
    NeedsHeight(Vec<Board>),
}

impl From<Verdict> for NoPlan {
    fn from(verdict: Verdict) -> Self {
        Self::Verdict(verdict)
    }
}

/// The goal and the factory on each board that the player may have, the lowest first. There is at least one.
pub(super) fn possible(goal: &Shape, factory: &Factory, height: Height) -> Vec<(Shape, Factory)> {
    let boards = factory.board.usual_heights().into_iter().filter(|_| height == Height::Open);
    let fitting: Vec<_> = boards.filter_map(|board| goal.on(board).zip(factory.on(board))).collect();
    if fitting.is_empty() { vec![(goal.clone(), factory.clone())] } else { fitting }
}

/// Why no recipe was found that holds on all of `possible`.
pub(super) fn obstacle(possible: &[(Shape, Factory)], budget: &Budget) -> NoPlan {
    let judged =
        possible.iter().map(|(goal, factory)| (factory.board, crate::search::craftable(goal, factory, budget)));
    let (makers, others): (Vec<_>, Vec<_>) = judged.partition(|(_, verdict)| verdict.answer == Truth::True);
    // `false` must hold on every board.
    match others.into_iter().map(|(_, verdict)| verdict).max_by_key(|verdict| verdict.answer == Truth::Unknown) {
        _ if budget.cancel.is_raised() => Verdict::from(Reason::Interrupted).into(),
        Some(verdict) if makers.is_empty() => verdict.into(),
        _ => NoPlan::NeedsHeight(makers.into_iter().map(|(board, _)| board).collect()),
    }
}

impl Plan {
    /// The same line on another board, if each of its steps gives the same results there.
    pub(crate) fn on(&self, board: Board) -> Option<Self> {
        let supply = |supply: &Supply| Some(Supply { shape: supply.shape.on(board)?, ..*supply });
        let stage = |stage: &Stage| Some(Stage { step: stage.step.on(board)?, ..*stage });
        let supplies = self.supplies.iter().map(supply).collect::<Option<_>>()?;
        let stages = self.stages.iter().map(stage).collect::<Option<_>>()?;
        Self::balance(&self.factory.on(board)?, &self.goal.on(board)?, &self.made.on(board)?, supplies, stages).ok()
    }

    /// The boards on which it holds: its own, and if that is of a usual height, any of the others.
    pub(crate) fn boards(&self) -> Vec<Board> {
        let own = self.factory.board;
        let usual = Some(own.usual_heights()).filter(|usual| usual.contains(&own)).unwrap_or(vec![own]);
        usual.into_iter().filter(|&board| board == own || self.on(board).is_some()).collect()
    }
}
