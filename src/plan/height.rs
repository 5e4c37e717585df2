//! Plans for a player who has not said how high the board is. Such a line must give the same results on four layers
//! and on five, so no step of it may lose a part above the fourth.

use super::game::Game;
use super::line::{Plan, Stage, Supply, Target};
use super::order::{Height, Order};
use crate::shape::Board;

impl Game {
    fn on(&self, board: Board) -> Option<Self> {
        let limits = self.limits.iter().map(|(start, limit)| Some((start.on(board)?, *limit)));
        Some(Self { limits: limits.collect::<Option<_>>()?, ..*self })
    }
}

impl Order {
    /// The same for each board that the player may have, the lowest first. There is at least one.
    pub(super) fn by_board(&self) -> Vec<Self> {
        let on = |board| {
            let goals = self.goals.iter().map(|(goal, rate)| Some((goal.on(board)?, *rate))).collect::<Option<_>>()?;
            let (factory, game) = (self.factory.on(board)?, self.game.on(board)?);
            Some(Self { goals, factory, game, height: Height::Given, ..*self })
        };
        let boards = self.factory.board.usual_heights().into_iter().filter(|_| self.height == Height::Open);
        let fitting = Vec::from_iter(boards.filter_map(on));
        if fitting.is_empty() { vec![Self { height: Height::Given, ..self.clone() }] } else { fitting }
    }

    /// The same on the lowest board that the player may have. Its height stays open only if there is another.
    pub(crate) fn on_lowest_board(&self) -> Self {
        let mut boards = self.by_board();
        let height = if boards.len() > 1 { Height::Open } else { Height::Given };
        Self { height, ..boards.swap_remove(0) }
    }
}

impl Plan {
    /// The same line on another board, if each of its steps gives the same results there.
    pub(crate) fn on(&self, board: Board) -> Option<Self> {
        let target = |one: &Target| Some(Target { goal: one.goal.on(board)?, made: one.made.on(board)?, ..*one });
        let supply = |supply: &Supply| Some(Supply { shape: supply.shape.on(board)?, ..*supply });
        let stage = |stage: &Stage| Some(Stage { step: stage.step.on(board)?, ..*stage });
        let targets = self.targets.iter().map(target).collect::<Option<_>>()?;
        let supplies = self.supplies.iter().map(supply).collect::<Option<_>>()?;
        let stages = self.stages.iter().map(stage).collect::<Option<_>>()?;
        Self::balance(&self.factory.on(board)?, &self.game.on(board)?, targets, supplies, stages).ok()
    }

    /// The boards on which it holds: its own, and if that is of a usual height, any of the others.
    pub(crate) fn boards(&self) -> Vec<Board> {
        let own = self.factory.board;
        let usual = Some(own.usual_heights()).filter(|usual| usual.contains(&own)).unwrap_or(vec![own]);
        usual.into_iter().filter(|&board| board == own || self.on(board).is_some()).collect()
    }
}
