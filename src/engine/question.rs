//! Goals under settings, checked against each other.

use super::error::Error;
use super::settings::Settings;
use crate::plan::Rate;
use crate::recipe::{Factory, Recipe};
use crate::shape::Shape;
use crate::text::quoted;
use std::time::Duration;

/// A shape to make, and for a plan how many of it a minute.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub(crate) shape: Shape,
    /// Without one, the setting `rate` holds.
    pub(crate) rate: Option<Rate>,
}

impl Goal {
    /// So many of `shape` a minute. Only a plan heeds the rate.
    ///
    /// # Errors
    /// If the setting `rate` could not have that value.
    pub fn at_rate(shape: Shape, per_minute: f64) -> Result<Self, Error> {
        let rate = Rate::new(per_minute).map_err(|fault| Error::Value { setting: "rate", cause: fault.to_string() })?;
        Ok(Self { shape, rate: Some(rate) })
    }

    /// As [`Goal::at_rate`], for a rate that is written as the setting `rate` takes it.
    ///
    /// # Errors
    /// If the setting `rate` could not have that value.
    pub fn at(shape: Shape, rate_text: &str) -> Result<Self, Error> {
        let refusal =
            |fault| Error::Value { setting: "rate", cause: format!("{} is no rate: {fault}", quoted(rate_text)) };
        Ok(Self { shape, rate: Some(rate_text.parse().map_err(refusal)?) })
    }
}

impl From<Shape> for Goal {
    fn from(shape: Shape) -> Self {
        Self { shape, rate: None }
    }
}

/// One or more goals, and the settings under which they are to be made.
///
/// ```
/// use shapesh::{Board, Error, Question, Settings, Shape};
///
/// let half = Shape::parse("SS--", Board::default())?;
/// assert!(Question::new([half], Settings::default()).is_ok());
/// assert_eq!(Question::parse(["SS--", "CuCu----"], Settings::default()), Err(Error::MixedNotations));
/// # Ok::<(), shapesh::CodeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub(crate) shapes: Vec<Shape>,
    /// The goals that have a rate of their own, by their places among the shapes.
    rates: Vec<(usize, Rate)>,
    pub(crate) settings: Settings,
    pub(crate) factory: Factory,
}

impl Question {
    /// Each goal may be a [`Shape`].
    ///
    /// # Errors
    /// If there is no goal, the goals differ in notation, or a goal or a start shape does not fit the board.
    pub fn new(goals: impl IntoIterator<Item = impl Into<Goal>>, settings: Settings) -> Result<Self, Error> {
        let (mut shapes, mut rates) = (Vec::<Shape>::new(), Vec::new());
        for (number, Goal { shape, rate }) in goals.into_iter().map(Into::into).enumerate() {
            let fitted = shape.on(settings.board).ok_or_else(|| Error::Goal(shape.to_string(), settings.board))?;
            shapes.iter().take(1).try_for_each(|first| first.check_alike(&fitted)).or(Err(Error::MixedNotations))?;
            shapes.push(fitted);
            rates.extend(rate.map(|rate| (number, rate)));
        }
        shapes.first().ok_or(Error::NoGoal)?;
        Ok(Self { shapes, rates, factory: settings.factory()?, settings })
    }

    /// As [`Question::new`], for codes in either notation.
    ///
    /// # Errors
    /// Also if a code cannot be read on the board of `settings`.
    pub fn parse<'a>(codes: impl IntoIterator<Item = &'a str>, settings: Settings) -> Result<Self, Error> {
        let shapes = codes.into_iter().map(|code| Shape::parse(code.trim(), settings.board).map_err(Error::Code));
        Self::new(shapes.collect::<Result<Vec<_>, _>>()?, settings)
    }

    /// For shapes that are known to suit `factory`. `settings` gives the budget and the rate.
    pub(crate) fn in_factory(shapes: Vec<Shape>, factory: &Factory, settings: &Settings) -> Self {
        Self { shapes, rates: Vec::new(), settings: settings.in_factory(factory), factory: factory.clone() }
    }

    /// The question that `recipe` answers.
    pub(crate) fn of_recipe(recipe: &Recipe, settings: &Settings) -> Self {
        Self::in_factory(recipe.goals().to_vec(), recipe.factory(), settings)
    }

    /// The same in the factory that plans use.
    pub(crate) fn for_plans(self) -> Self {
        Self { factory: self.settings.planning_factory(self.factory), ..self }
    }

    /// The same, but a search ends with its first result.
    pub(crate) fn at_once(mut self) -> Self {
        (self.settings.time, self.settings.work) = (Duration::ZERO, self.settings.work.and(Some(0)));
        self
    }

    /// The rate of the first goal, which is a plan's only one.
    pub(crate) fn rate(&self) -> Rate {
        self.rate_of(0)
    }

    pub(super) fn rate_of(&self, goal: usize) -> Rate {
        self.rates.iter().find(|own| own.0 == goal).map_or(self.settings.rate, |own| own.1)
    }
}
