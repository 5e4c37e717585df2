//! The values of settings, to and from text. An error is the cause, in one line.

use crate::physics::{Op, OpError, Switches};
use crate::plan::{Rate, Unlock, Unlocks};
use crate::search::Work;
use crate::shape::{Board, MAX_SIDE, Shape};
use crate::text::{self, closest, quoted};
use indexmap::{IndexMap, IndexSet};
use std::fmt::Display;
use std::time::Duration;

/// The value that gives any setting its default.
pub(crate) const DEFAULT: &str = "default";
const MOST_THREADS: usize = 1024;

type Read<T> = Result<T, String>;

/// For a setting that may be left open.
pub(super) fn optional<T>(text: &str, read: impl FnOnce(&str) -> Read<T>) -> Read<Option<T>> {
    (text != DEFAULT).then(|| read(text)).transpose()
}

pub(super) fn text_of(value: Option<impl Display>) -> String {
    value.map_or(DEFAULT.into(), |value| value.to_string())
}

pub(crate) fn choose<T: Copy, const N: usize>(what: &str, choices: [(&str, T); N], text: &str) -> Read<T> {
    let known = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, choice)| choice);
    let names = || choices.map(|(name, _)| name).join(", ");
    known.ok_or_else(|| format!("there is no {what} {}; choose from {}", quoted(text), names()))
}

pub(super) fn side(what: &str, text: &str) -> Read<usize> {
    text.parse().map_err(|_| format!("a board has 1 to {MAX_SIDE} {what}, not {}", quoted(text)))
}

pub(super) fn board(layers: usize, parts: usize) -> Read<Board> {
    Board::new(layers, parts).map_err(|fault| fault.to_string())
}

pub(super) fn seconds(text: &str) -> Read<Duration> {
    match text.strip_suffix('s').unwrap_or(text).trim().parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 && seconds.is_finite() => {
            Ok(Duration::try_from_secs_f64(seconds.abs()).unwrap_or(Duration::MAX))
        }
        _ => Err(format!("the time is a number of seconds, such as 5 or 0.5, not {}", quoted(text))),
    }
}

pub(super) fn work(text: &str) -> Read<Work> {
    let number = text.trim().replace('_', "").parse::<f64>().ok();
    let work = number.filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as Work);
    work.ok_or_else(|| format!("the work is a whole number, such as 5000000 or 5e6, not {}", quoted(text)))
}

pub(super) fn threads(text: &str) -> Read<usize> {
    let threads = text.parse().ok().filter(|threads| (1..=MOST_THREADS).contains(threads));
    threads.ok_or_else(|| format!("the threads are a whole number from 1 to {MOST_THREADS}, not {}", quoted(text)))
}

/// Changes to the factory's operations, such as `+cut,-swap`. Names with no sign are all that it is to have.
pub(super) fn switches(text: &str) -> Read<Switches> {
    let switch = |ops: Switches, item: &str| {
        let name = item.trim_start_matches(|c: char| !c.is_alphanumeric());
        let op = Op::from_name(name).ok_or_else(|| {
            let names = Op::ALL.map(Op::name);
            let advice = closest(name, names).unwrap_or_else(|| format!("choose from {}", names.join(", ")));
            format!("there is no operation {}; {advice}", quoted(name))
        })?;
        match &item[..item.len() - name.len()] {
            "" | "+" => Ok(ops.switched(op, true)),
            sign if sign == "-" || sign.parse().is_ok_and(text::is_dash) => Ok(ops.switched(op, false)),
            _ => Err(format!("write +{name} to add the operation, or -{name} to take it away")),
        }
    };
    let items = items(text, "an operation, such as +cut or -swap")?;
    let is_exact = items.iter().any(|item| item.starts_with(char::is_alphanumeric));
    let none = Op::ALL.into_iter().filter(|_| is_exact).fold(Switches::default(), |ops, op| ops.switched(op, false));
    items.into_iter().try_fold(none, switch)
}

const SHOP: &str = "shop";

pub(super) fn unlock_names() -> Vec<&'static str> {
    Unlock::ALL.into_iter().map(Unlock::name).chain([SHOP]).collect()
}

pub(super) fn unlocks(text: &str) -> Read<Unlocks> {
    let named = |item: &str| {
        let name = item.to_lowercase().replace(|c| c == '_' || text::is_dash(c), "-");
        let one = Unlock::ALL.into_iter().find(|unlock| unlock.name() == name).map(|one| Unlocks::from_iter([one]));
        one.or((name == SHOP).then(Unlocks::shop)).ok_or_else(|| {
            let advice = closest(&name, unlock_names()).map_or(String::new(), |advice| format!(" {advice}"));
            format!("{} is nothing to unlock;{advice} choose from {}", quoted(item), unlock_names().join(", "))
        })
    };
    let all = items(text, "something that is locked, such as swapper or shop")?.into_iter().map(named);
    Ok(all.collect::<Read<Vec<_>>>()?.into_iter().flat_map(Unlocks::iter).collect())
}

pub(super) const HIGHEST: &str = "max";

/// `None` for the highest.
pub(super) fn rate(text: &str) -> Read<Option<Rate>> {
    let is_highest = text.trim().eq_ignore_ascii_case(HIGHEST);
    (!is_highest).then(|| text.parse().map_err(|cause| format!("{cause}; or max, with a supply"))).transpose()
}

/// Such as `CuCuCuCu@1,440, RuRuRuRu@2 belts`. Of two limits for one shape, the last counts.
pub(super) fn supplies(text: &str, board: Board) -> Read<Vec<(Shape, Rate)>> {
    let is_between = |c: char| c.is_whitespace() || ",;[]".contains(c) || text::is_quote(c);
    let unlike =
        || format!("a supply is written CODE@RATE, such as CuCuCuCu@120 or CuCuCuCu@2belts, not {}", quoted(text));
    let (mut pieces, mut limits) =
        (text.split('@').map(|piece| piece.trim_matches(is_between)).peekable(), IndexMap::new());
    let mut code = pieces.next().filter(|_| text.contains('@')).ok_or_else(unlike)?;
    while let Some(piece) = pieces.next() {
        // Between two signs stand a rate and the next code.
        let (rate, next) =
            if pieces.peek().is_some() { piece.rsplit_once(is_between).ok_or_else(unlike)? } else { (piece, "") };
        let start =
            Shape::parse(code, board).map_err(|fault| if code.is_empty() { unlike() } else { fault.to_string() })?;
        limits.insert(start, Rate::limit(rate.trim_matches(is_between))?);
        code = next;
    }
    Ok(limits.into_iter().collect())
}

pub(super) fn switch(text: &str) -> Read<bool> {
    choose("choice", [("true", true), ("false", false)], text)
}

/// Items with commas between them, if there are any.
pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    Some(text::strings(items).join(",")).filter(|list| !list.is_empty())
}

/// The text that `switches` reads, if there is any change.
pub(super) fn switch_list(switches: Switches) -> Option<String> {
    let signed =
        |(sign, on)| switches.iter().filter(move |one| one.1 == on).map(move |(op, _)| [sign, op.name()].concat());
    list([("+", true), ("-", false)].into_iter().flat_map(signed))
}

/// Distinct shapes in one notation, or none for `default`. `read` says which shapes an item stands for.
pub(crate) fn shape_list(
    text: &str,
    wanted: &str,
    read: impl Fn(&str) -> Read<Vec<Shape>>,
) -> Read<Option<Vec<Shape>>> {
    optional(text, |text| {
        let lists = items(text, wanted)?.into_iter().map(read).collect::<Read<Vec<_>>>()?;
        let shapes = IndexSet::<_>::from_iter(lists.into_iter().flatten());
        let first = shapes.first().ok_or_else(|| format!("expected {wanted}"))?;
        if shapes.iter().any(|shape| shape.is_in_game_notation() != first.is_in_game_notation()) {
            return Err(OpError::MixedNotations.to_string());
        }
        Ok(shapes.into_iter().collect())
    })
}

/// The items of a list, without the quotes and square brackets that people put round them.
fn items<'t>(text: &'t str, wanted: &str) -> Read<Vec<&'t str>> {
    let between = |c: char| c.is_whitespace() || ",[]".contains(c) || text::is_quote(c);
    let items: Vec<_> = text.split(between).filter(|item| !item.is_empty()).collect();
    if items.is_empty() { Err(format!("expected {wanted}")) } else { Ok(items) }
}
