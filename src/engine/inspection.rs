//! The check of a blueprint, whoever made it.

use super::asking::Engine;
use super::error::Error;
use super::settings::Settings;
use crate::blueprint::{Blueprint, Feed, Finding, PlatformKind, Role, Rule, StringError, check_on_boards};
use crate::plan::{Speed, Unlocks};
use crate::shape::{Board, Colour, Shape};
use crate::text::safe;

/// What goes into a blueprint, as read on each board that it may be for.
pub(crate) struct Feeds(Vec<Vec<(Board, Feed)>>);

pub(crate) struct Inspection {
    pub blueprint: Blueprint,
    /// One for each different result among the boards.
    pub findings: Vec<Finding>,
    /// What the player has not unlocked.
    pub locked: Unlocks,
    pub speed: Speed,
}

impl Feeds {
    /// Each rule is a code or a colour, with a condition such as `@x<20` if it is not for every input.
    pub(crate) fn read(settings: &Settings, shapes: &[String], paints: &[String]) -> Result<Self, Error> {
        let feed = |board| {
            let shape = |code: &str| Shape::parse(code, board).map(Into::into).map_err(|error| error.to_string());
            Ok(Feed {
                shapes: rules("feed", shapes, shape)?,
                paints: rules("paint", paints, colour)?,
                ..Feed::default()
            })
        };
        let fed =
            |group: Vec<Board>| Vec::from_iter(group.into_iter().filter_map(|board| Some((board, feed(board).ok()?))));
        let choices = Vec::from_iter(settings.possible_boards().into_iter().map(fed));
        if choices.iter().all(Vec::is_empty) {
            feed(settings.board())?;
        }
        Ok(Self(choices))
    }
}

impl Engine {
    /// Checks the one blueprint in `text`.
    pub(crate) fn inspect(&self, text: &str, feeds: Feeds, settings: &Settings) -> Result<Inspection, StringError> {
        let blueprint = Blueprint::decode_within(text, self.memory_bytes)?;
        let findings = check_on_boards(&blueprint, feeds.0, settings.speed.factor());
        Ok(Inspection { blueprint, findings, locked: settings.locked, speed: settings.speed })
    }
}

impl Inspection {
    /// The first finding that has a fault, or else the first of all.
    pub(crate) fn worst(&self) -> &Finding {
        self.findings.iter().find(|finding| !finding.report.faults.is_empty()).unwrap_or(&self.findings[0])
    }

    pub(crate) fn has_faults(&self) -> bool {
        self.findings.iter().any(|finding| !finding.report.faults.is_empty())
    }

    /// The id and the name of each part of the game that is not simulated.
    pub(crate) fn unchecked(&self) -> impl Iterator<Item = (&str, &'static str)> {
        let platforms = self.blueprint.platforms.iter().filter(|platform| platform.kind == PlatformKind::Unchecked);
        let buildings = self.blueprint.buildings.iter().filter(|building| building.role() == Some(Role::Unchecked));
        let platforms = platforms.filter_map(|platform| Some((platform.id.as_str(), platform.name?)));
        platforms.chain(buildings.filter_map(|building| Some((&*building.id, building.model?.name))))
    }
}

fn rules<T>(
    setting: &'static str,
    given: &[String],
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<Rule<T>>, Error> {
    given.iter().map(|text| Rule::parse(text, &read).map_err(|cause| Error::Value { setting, cause })).collect()
}

/// A colour by its name or its letter.
fn colour(text: &str) -> Result<Colour, String> {
    let is_named = |colour: &Colour| [colour.to_string(), colour.letter().into()].contains(&text.to_lowercase());
    Colour::paints().find(is_named).ok_or_else(|| {
        let names: Vec<_> = Colour::paints().map(|colour| colour.to_string()).collect();
        format!("there is no colour `{}`; choose from {}", safe(text, 40), names.join(", "))
    })
}
