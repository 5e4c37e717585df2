//! What the user sends into a blueprint's open belts and pipes.

use super::report::Cargo;
use crate::blueprint::tile::Tile;
use crate::shape::{Colour, Shape};
use crate::text::safe;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use std::sync::Arc;

/// Each input takes the first rule that holds for its tile, or else what its label asks for, or else what it is given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Feed {
    pub shapes: Vec<Rule<Arc<Shape>>>,
    pub paints: Vec<Rule<Colour>>,
    pub given: FxHashMap<Tile, Given>,
}

/// What an exported blueprint takes at one input.
#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub cargo: Cargo,
    /// The extractors behind a belt. With no number, it is full.
    pub extractors: Option<u8>,
}

/// A value for every tile, as `CuCuCuCu`, or for some, as `CuCuCuCu@x<20` or `CuCuCuCu@x=2,y=5`.
#[derive(Clone, Debug)]
pub(crate) struct Rule<T> {
    value: T,
    conditions: Vec<Condition>,
}

#[derive(Clone, Copy, Debug)]
struct Condition {
    coordinate: fn(Tile) -> i32,
    ordering: Ordering,
    number: i32,
}

impl<T> Rule<T> {
    pub(crate) fn parse(text: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Result<Self, String> {
        let (value, conditions) = text.split_once('@').map_or((text, None), |(value, rest)| (value, Some(rest)));
        let conditions = conditions.into_iter().flat_map(|all| all.split(',')).map(|text| {
            Condition::parse(text)
                .ok_or_else(|| format!("`{}` is not a condition such as x<20, y>3 or floor=1", safe(text, 40)))
        });
        Ok(Self { value: read(value)?, conditions: conditions.collect::<Result<_, _>>()? })
    }

    /// The value of the first of `rules` that holds for `tile`.
    pub(crate) fn first(rules: &[Self], tile: Tile) -> Option<&T> {
        let holds = |condition: &Condition| (condition.coordinate)(tile).cmp(&condition.number) == condition.ordering;
        rules.iter().find(|rule| rule.conditions.iter().all(holds)).map(|rule| &rule.value)
    }
}

impl Condition {
    fn parse(text: &str) -> Option<Self> {
        let signs = [('<', Ordering::Less), ('=', Ordering::Equal), ('>', Ordering::Greater)];
        let ((name, number), ordering) = signs.into_iter().find_map(|sign| Some((text.split_once(sign.0)?, sign.1)))?;
        let coordinate: fn(Tile) -> i32 = match name.trim() {
            "x" => |tile| tile.x,
            "y" => |tile| tile.y,
            "z" | "floor" => |tile| tile.floor,
            _ => return None,
        };
        Some(Self { coordinate, ordering, number: number.trim().parse().ok()? })
    }
}
