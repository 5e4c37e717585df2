//! What to do about goals that cannot be made.

use super::controls::Asked;
use crate::engine::{DEFAULT, Engine};
use crate::shape::SCENARIOS;
use serde::Serialize;

/// The rules that a player can loosen, the likeliest first.
const LOOSER: [(&str, &str); 6] = [
    ("accept", "rotated"),
    ("accept", "vortex"),
    ("without", DEFAULT),
    ("factory", "game"),
    ("ops", DEFAULT),
    ("from", DEFAULT),
];

/// One change of a setting, under which the goals can be made.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(super) struct Remedy {
    #[cfg_attr(any(test, feature = "xtask"), ts(type = "SettingName"))]
    setting: &'static str,
    value: &'static str,
    /// The shape that would be delivered in place of the goal.
    made: Option<String>,
}

/// At most one for each setting. Each is proven, but a change that would take a search to decide is left out.
pub(super) fn remedies(engine: &Engine, asked: &Asked) -> Vec<Remedy> {
    let board = asked.question().map(|question| question.settings.board()).ok();
    let others = SCENARIOS.iter().filter(|scenario| Some(scenario.1) != board).map(|scenario| ("scenario", scenario.0));
    let mut remedies = Vec::<Remedy>::new();
    for (setting, value) in LOOSER.into_iter().chain(others) {
        let mut pairs = asked.settings.clone();
        pairs.retain(|name, _| setting != "scenario" || !matches!(&**name, "layers" | "parts"));
        let is_change = pairs.insert(setting.into(), value.into()).as_deref().unwrap_or(DEFAULT) != value;
        let is_wanted = is_change && remedies.iter().all(|remedy| remedy.setting != setting);
        let Some(question) = asked.question_under(&pairs).ok().filter(|_| is_wanted) else { continue };
        let answer = engine.craftable(question.at_once());
        let made = answer.stand_in().map(ToString::to_string);
        remedies.extend((answer.craftable() == Some(true)).then_some(Remedy { setting, value, made }));
    }
    remedies
}
