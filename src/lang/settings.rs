//! The values of settings, read alike for flags and for `set`. Errors are one-line messages.

use super::error::quoted;
use super::suggest::closest;
use crate::physics::{Accept, Op, OpError, Switches};
use crate::plan::Objective;
use crate::recipe::Preset;
use crate::shape::{Board, SCENARIOS, Shape};
use crate::text;
use std::time::Duration;

/// The names that `set` takes.
pub(crate) const SETTINGS: [&str; 10] =
    ["layers", "parts", "scenario", "time", "factory", "from", "ops", "accept", "goal", "existing"];

/// What `write` does about a file that exists, and whether that is to keep it and go on.
pub(crate) const EXISTING: [(&str, bool); 2] = [("error", false), ("keep", true)];

/// Seconds, which may be a fraction: `0.5`.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    let number = text.strip_suffix('s').unwrap_or(text).trim();
    match number.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 && seconds.is_finite() => {
            Ok(Duration::try_from_secs_f64(seconds.abs()).unwrap_or(Duration::MAX))
        }
        _ => Err(format!("the time is a number of seconds, such as 5 or 0.5, not {}", quoted(text))),
    }
}

pub(crate) fn parse_scenario(text: &str) -> Result<Board, String> {
    choose("scenario", &SCENARIOS, text)
}

pub(crate) fn parse_factory(text: &str) -> Result<Preset, String> {
    choose("factory", &Preset::ALL.map(|preset| (preset.name(), preset)), text)
}

pub(crate) fn parse_accept(text: &str) -> Result<Accept, String> {
    choose("rule of acceptance", &Accept::ALL.map(|accept| (accept.name(), accept)), text)
}

pub(super) fn parse_objective(text: &str) -> Result<Objective, String> {
    choose("figure to minimise", &Objective::ALL.map(|objective| (objective.name(), objective)), text)
}

pub(super) fn parse_existing(text: &str) -> Result<bool, String> {
    choose("rule for existing files", &EXISTING, text)
}

/// Refuses an operation that is added, and that a board of this width does not have.
pub(crate) fn check_ops(switches: Switches, board: Board) -> Result<(), String> {
    match switches.iter().find(|&(op, on)| on && !op.suits_width(board.parts() as u32)) {
        Some((op, _)) => {
            Err(format!("ops +{} needs an even number of parts, and the board has {}", op.name(), board.parts()))
        }
        None => Ok(()),
    }
}

fn choose<T: Copy>(what: &str, choices: &[(&str, T)], text: &str) -> Result<T, String> {
    let known = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    known.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        format!("there is no {what} {}; choose from {}", quoted(text), names.join(", "))
    })
}

/// Changes to the factory's operations: `+cut,-swap`, or `default` for none.
pub(crate) fn parse_ops(text: &str) -> Result<Switches, String> {
    let mut ops = Switches::default();
    if text == "default" {
        return Ok(ops);
    }
    for item in items(text, "an operation, such as +cut or -swap")? {
        let name = item.trim_start_matches(|c: char| !c.is_alphanumeric());
        let op = Op::from_name(name).ok_or_else(|| {
            let names = Op::ALL.map(Op::name);
            let advice = closest(name, names).unwrap_or_else(|| format!("choose from {}", names.join(", ")));
            format!("there is no operation {}; {advice}", quoted(name))
        })?;
        ops = match &item[..item.len() - name.len()] {
            "+" => ops.switched(op, true),
            sign if sign == "-" || sign.parse().is_ok_and(text::is_dash) => ops.switched(op, false),
            _ => return Err(format!("write +{name} to add the operation, or -{name} to take it away")),
        };
    }
    Ok(ops)
}

/// Start shapes, as `Factory::from` holds them: `CuCuCuCu,RuRuRuRu`, or `default` for the usual ones.
pub(crate) fn parse_from(text: &str, board: Board) -> Result<Option<Vec<Shape>>, String> {
    shapes(text, "a start shape", |code| {
        Shape::parse(code, board).map(|shape| vec![shape]).map_err(|fault| fault.to_string())
    })
}

/// As `parse_from`, with `read` to say which shapes an item stands for.
pub(super) fn shapes(
    text: &str,
    wanted: &str,
    read: impl Fn(&str) -> Result<Vec<Shape>, String>,
) -> Result<Option<Vec<Shape>>, String> {
    if text == "default" {
        return Ok(None);
    }
    let mut shapes = Vec::new();
    for item in items(text, wanted)? {
        shapes.extend(read(item)?);
    }
    let mut seen = rustc_hash::FxHashSet::default();
    shapes.retain(|shape| seen.insert(shape.clone()));
    match shapes.first() {
        None => Err(format!("expected {wanted}")),
        Some(first) if shapes.iter().any(|shape| shape.is_in_game_notation() != first.is_in_game_notation()) => {
            Err(OpError::MixedNotations.to_string())
        }
        Some(_) => Ok(Some(shapes)),
    }
}

/// The items of a list, without the quotes and square brackets that people put round them.
fn items<'t>(text: &'t str, wanted: &str) -> Result<Vec<&'t str>, String> {
    let between = |c: char| c.is_whitespace() || ",[]".contains(c) || text::is_quote(c);
    let items: Vec<_> = text.split(between).filter(|item| !item.is_empty()).collect();
    if items.is_empty() { Err(format!("expected {wanted}")) } else { Ok(items) }
}
