//! Goals under settings, checked against each other.

use super::error::Error;
use super::settings::Settings;
use crate::plan::{Game, Order, Rate, totals};
use crate::recipe::{Factory, Recipe};
use crate::search;
use crate::shape::Shape;
use crate::text::{figure, strings};
use std::time::Duration;

const MOST_GOALS: usize = 1000;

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
        Self::at(shape, &per_minute.to_string())
    }

    /// As [`Goal::at_rate`], for a rate that is written as the setting `rate` takes it, such as `4 belts`.
    ///
    /// # Errors
    /// If that is no rate. `max` is none.
    pub fn at(shape: Shape, rate: &str) -> Result<Self, Error> {
        Ok(Self { shape, rate: Some(rate.parse().map_err(|cause| Error::Value { setting: "rate", cause })?) })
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

    /// For shapes that are known to suit `factory`. `settings` gives the budget.
    pub(crate) fn in_factory(shapes: Vec<Shape>, factory: &Factory, settings: &Settings) -> Self {
        Self { shapes, rates: Vec::new(), settings: settings.in_factory(factory), factory: factory.clone() }
    }

    /// The question that `recipe` answers.
    pub(crate) fn of_recipe(recipe: &Recipe, settings: &Settings) -> Self {
        Self::in_factory(recipe.goals().to_vec(), recipe.factory(), settings)
    }

    /// The factory of its recipes, whose start shapes are in the notation of the goals.
    pub(crate) fn recipe_factory(&self) -> Factory {
        search::in_notation(&self.factory, self.shapes[0].is_in_game_notation())
    }

    pub(super) fn is_met_by(&self, recipe: &Recipe) -> bool {
        recipe.goals() == self.shapes && *recipe.factory() == self.recipe_factory()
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

    pub(crate) fn goals(&self) -> impl Iterator<Item = Goal> {
        let mut rates = self.rates.iter().peekable();
        let goal = move |(place, shape): (_, &Shape)| Goal {
            shape: shape.clone(),
            rate: rates.next_if(|own| own.0 == place).map(|own| own.1),
        };
        self.shapes.iter().enumerate().map(goal)
    }

    /// Whether its plan is one for a list of goals, be that of only one.
    pub(crate) fn is_together(&self) -> bool {
        self.shapes.len() > 1 || self.settings.together == Some(true)
    }

    /// What a plan must do for it.
    pub(super) fn order(&self) -> Result<Order, Error> {
        let Settings { speed, locked, rate, height, objective, .. } = self.settings;
        let is_for_highest_rate = rate.is_none() && (self.rates.is_empty() || self.is_together());
        let refusal = |cause: &str| Err(Error::Value { setting: "rate", cause: cause.into() });
        if self.shapes.len() > MOST_GOALS {
            return Err(Error::NoLine(format!("one line makes at most {MOST_GOALS} goals, not {}", self.shapes.len())));
        } else if is_for_highest_rate && !self.rates.is_empty() {
            return refusal("max gives all the goals of a line one rate, so none can have its own");
        } else if is_for_highest_rate && self.settings.supplies.is_empty() {
            return Err(Error::Unlimited);
        }
        let per_minute = |own: Option<Rate>| own.or(rate).unwrap_or(Rate::Belts(1.0)).per_minute(speed);
        let goals = Vec::from_iter(self.goals().map(|goal| (goal.shape, per_minute(goal.rate))));
        if let Some((_, rate)) = goals.iter().find(|goal| !(Rate::LEAST..=Rate::MOST).contains(&goal.1)) {
            let (least, most) = (Rate::LEAST, Rate::MOST);
            return refusal(&format!(
                "at this speed that is {} a minute, and a rate is from {least} to {most}",
                figure(*rate)
            ));
        }
        let mut factory = self.recipe_factory();
        let game = Game { speed, locked, limits: self.limits(&factory)? };
        // Left in, a start shape with no supply could be the only one that a first recipe tries.
        let supplied = factory.from.iter().flatten().filter(|start| game.limit(start) != Some(0.0));
        factory.from = Some(Vec::from_iter(supplied.cloned())).filter(|from| !from.is_empty()).or(factory.from);
        Ok(Order { goals, is_for_highest_rate, factory, height, game, objective })
    }

    /// The supplies as start shapes of `factory`. A short code asks about structure alone, so it has theirs.
    fn limits(&self, factory: &Factory) -> Result<Vec<(Shape, f64)>, Error> {
        let starts = factory.start_shapes(self.shapes[0].is_in_game_notation());
        let is_given = |start: &Shape| self.factory.from.as_ref().is_some_and(|from| from.contains(start));
        let limit = |(named, rate): &(Shape, Rate)| {
            let start = named
                .on(factory.board)
                .map(|own| if is_given(&own) && !starts.contains(&own) { own.structure() } else { own });
            let start = start.filter(|start| starts.contains(start));
            let start = start.ok_or_else(|| Error::NotSupplied(named.to_string(), strings(&starts)))?;
            Ok((start, rate.per_minute(self.settings.speed)))
        };
        let mut limits = totals(self.settings.supplies.iter().map(limit).collect::<Result<Vec<_>, _>>()?.into_iter());
        let is_named = |start: &Shape| self.settings.supplies.iter().any(|own| own.0.describes(start));
        let unlimited = Vec::from_iter(self.factory.from.iter().flatten().filter(|start| !is_named(start)));
        limits.retain(|limit| !unlimited.iter().any(|start| limit.0.describes(start)));
        Ok(limits)
    }
}
