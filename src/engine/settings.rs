//! The values of the settings, and what follows from them. `table` has their names.

use super::error::Error;
use crate::budget::Budget;
use crate::physics::{Accept, OpSet, Switches};
use crate::plan::{Height, Objective, Rate, Speed, Unlocks};
use crate::recipe::{Factory, Preset};
use crate::search::Work;
use crate::shape::{Board, Shape};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The rules and the budget of a question. Each has the name and the values of its flag, which `docs/options.md` lists.
///
/// ```
/// let settings = shapesh::Settings::from_pairs([("scenario", "hex"), ("ops", "+cut,-swap"), ("time", "0.5")])?;
/// assert_eq!(settings.board().parts(), 6);
/// assert_eq!(settings.get("accept")?, "exact");
///
/// let error = shapesh::Settings::default().set("factory", "huge").unwrap_err();
/// assert_eq!(error.to_string(), "there is no factory `huge`; choose from puzzle, game");
/// # Ok::<(), shapesh::Error>(())
/// ```
///
/// Its serialised form is for storing it, and is no part of the stable interface.
// The page stores this with a session. A setting that an older session lacks gets its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub(super) board: Board,
    pub(super) height: Height,
    pub(super) is_width_given: bool,
    /// Until one is chosen, recipes use the puzzle's and plans the game's.
    pub(super) preset: Option<Preset>,
    pub(super) accept: Accept,
    /// On the board that they were given for, so that a script may pass through a board that they do not fit.
    pub(super) from: Option<Vec<Shape>>,
    pub(super) switches: Switches,
    pub(super) locked: Unlocks,
    pub(super) time: Duration,
    pub(super) work: Option<Work>,
    pub(super) threads: Option<usize>,
    pub(super) objective: Objective,
    pub(super) speed: Speed,
    /// `None` asks for the highest that the supplies allow.
    pub(super) rate: Option<Rate>,
    pub(super) supplies: Vec<(Shape, Rate)>,
    /// Until it is chosen, each front end does as it does for recipes.
    pub(crate) together: Option<bool>,
    pub(crate) sandbox: bool,
    pub(crate) loose: bool,
    pub(crate) layout_time: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            board: Board::default(),
            height: Height::Open,
            is_width_given: false,
            preset: None,
            accept: Accept::default(),
            from: None,
            switches: Switches::default(),
            locked: Unlocks::default(),
            time: Budget::USUAL_TIME,
            work: None,
            threads: None,
            objective: Objective::default(),
            speed: Speed::default(),
            rate: Some(Rate::Belts(1.0)),
            supplies: Vec::new(),
            together: None,
            sandbox: false,
            loose: false,
            layout_time: Duration::from_secs(180),
        }
    }
}

impl Settings {
    /// The board that codes are read on.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The fewest settings that give `factory` to a recipe.
    pub(crate) fn of(factory: &Factory) -> Self {
        let preset = Some(factory.preset).filter(|&preset| preset != Preset::Puzzle);
        Self { preset, ..Self::default().in_factory(factory) }
    }

    /// The same budget, under the rules of `factory`.
    pub(super) fn in_factory(&self, &Factory { board, preset, ref from, ops, accept }: &Factory) -> Self {
        let (preset, from, switches) = (Some(preset), from.clone(), Switches::between(preset.ops(), ops));
        let rules = Self {
            board,
            height: Height::Given,
            is_width_given: true,
            preset,
            accept,
            from,
            switches,
            ..Self::default()
        };
        rules.with_budget_of(self)
    }

    pub(crate) fn with_budget_of(self, &Self { time, work, threads, .. }: &Self) -> Self {
        Self { time, work, threads, ..self }
    }

    pub(crate) fn is_at_once(&self) -> bool {
        self.work.map_or(self.time.is_zero(), |work| work == 0)
    }

    pub(crate) fn is_height_open(&self) -> bool {
        self.height == Height::Open
    }

    /// The board's layers and parts, each if it was named.
    pub(crate) fn named_sides(&self) -> [Option<usize>; 2] {
        [(!self.is_height_open()).then_some(self.board.layers()), self.is_width_given.then_some(self.board.parts())]
    }

    pub(crate) fn set_start_shapes(&mut self, from: Option<Vec<Shape>>) {
        self.from = from;
    }

    pub(crate) fn preset(&self, is_for_plans: bool) -> Preset {
        self.preset.unwrap_or(if is_for_plans { Preset::Game } else { Preset::Puzzle })
    }

    /// The factory of recipes and verdicts.
    pub(crate) fn factory(&self) -> Result<Factory, Error> {
        let fit = |shape: &Shape| shape.on(self.board).ok_or_else(|| Error::StartShape(shape.to_string(), self.board));
        let from = self.from.as_ref().map(|from| from.iter().map(fit).collect()).transpose()?;
        let preset = self.preset(false);
        Ok(Factory {
            board: self.board,
            preset,
            from,
            ops: self.locked.taken_from(self.unlocked_ops(preset)),
            accept: self.accept,
        })
    }

    /// The factory of plans, given that of recipes.
    pub(super) fn planning_factory(&self, factory: Factory) -> Factory {
        let preset = self.preset(true);
        Factory { preset, ops: self.locked.taken_from(self.unlocked_ops(preset)), ..factory }
    }

    /// The operations that a factory would have if nothing were locked.
    pub(super) fn unlocked_ops(&self, preset: Preset) -> OpSet {
        self.switches.applied_to(preset.ops())
    }

    pub(crate) fn is_standard(&self) -> bool {
        self.factory().is_ok_and(|factory| factory.is_standard())
    }

    /// The boards that a blueprint may be for, in groups of which the likeliest comes first.
    pub(crate) fn possible_boards(&self) -> Vec<Vec<Board>> {
        let hexagonal = Board::new(self.board.layers(), Board::HEX.parts()).ok().filter(|_| !self.is_width_given);
        let heights = |board: Board| [if self.is_height_open() { board.usual_heights() } else { vec![] }, vec![board]];
        [self.board].into_iter().chain(hexagonal).flat_map(heights).collect()
    }
}
