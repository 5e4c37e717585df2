//! Speeds, and rates as people write them.

use crate::physics::Op;
use crate::text::quoted;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// The shapes a minute on a full belt, at the start of a game.
const BELT: f64 = 120.0;

/// The extractors that fill one belt with a start shape.
pub(super) const EXTRACTORS_PER_BELT: f64 = 4.0;

/// The machines that keep up with one full belt. The stacker is the straight one.
#[inline]
pub(super) fn machines_per_belt(op: Op) -> f64 {
    match op {
        Op::Rotate | Op::RotateCcw | Op::Rotate180 => 2.0,
        Op::DestroyHalf | Op::PinPush => 3.0,
        Op::Cut | Op::Swap | Op::Paint => 4.0,
        Op::Stack | Op::CrystalGenerator => 6.0,
    }
}

/// The whole machines for a positive load. Rounding in the load must not ask for one more.
pub(crate) fn whole(load: f64) -> u64 {
    (load * (1.0 - 1e-11)).ceil() as u64
}

/// A line of so many belts of its targets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size {
    pub belts: f64,
    pub has_bent_stackers: bool,
}

impl Size {
    #[inline]
    pub(super) fn per_belt(self, op: Op) -> f64 {
        if op == Op::Stack && self.has_bent_stackers { 4.0 } else { machines_per_belt(op) }
    }

    /// The whole machines for a step that runs so often for one target.
    pub(crate) fn machines(self, op: Op, runs: f64) -> u64 {
        whole(self.belts * runs * self.per_belt(op))
    }

    pub(crate) fn extractors(self, amount: f64) -> u64 {
        whole(self.belts * amount * EXTRACTORS_PER_BELT)
    }

    /// A mixer gives 600 litres while a belt brings 120 shapes.
    pub(super) const MIXERS_PER_LITRE: f64 = BELT / 600.0;

    pub(crate) fn mixers(self, litres: f64) -> u64 {
        whole(self.belts * litres * Self::MIXERS_PER_LITRE)
    }
}

/// The game's speed upgrade, in percent. It scales belts, machines and paint alike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Speed(f64);

impl Speed {
    pub(crate) fn percent(self) -> f64 {
        self.0
    }

    /// What every rate is multiplied by.
    pub(crate) fn factor(self) -> f64 {
        self.0 / 100.0
    }

    /// The shapes a minute on a full belt.
    pub(crate) fn belt(self) -> f64 {
        BELT * self.0 / 100.0
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(100.0)
    }
}

impl TryFrom<f64> for Speed {
    type Error = &'static str;

    fn try_from(percent: f64) -> Result<Self, Self::Error> {
        let allowed = "the speed is a percentage from 1 to 10000, such as 100, 125 or 150";
        (1.0..=10_000.0).contains(&percent).then_some(Self(percent)).ok_or(allowed)
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let percent = number(text.trim().trim_end_matches('%')).unwrap_or(f64::NAN);
        percent.try_into().map_err(|allowed| format!("{allowed}, not {}", quoted(text)))
    }
}

/// So many shapes in a time. What a belt carries depends on the speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Rate {
    PerMinute(f64),
    Belts(f64),
}

impl Rate {
    pub(crate) const LEAST: f64 = 0.001;
    pub(crate) const MOST: f64 = 1_000_000.0;

    pub(crate) fn per_minute(self, speed: Speed) -> f64 {
        match self {
            Self::PerMinute(shapes) => shapes,
            Self::Belts(belts) => belts * speed.belt(),
        }
    }

    /// As `from_str`, for the limit of a supply, which may also be 0.
    pub(crate) fn limit(text: &str) -> Result<Self, String> {
        Self::read(text).filter(|rate| rate.per_minute(Speed::default()) == 0.0).map_or_else(|| text.parse(), Ok)
    }

    /// Any amount, with or without a unit.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let (amount, unit) =
            text.split_at(text.trim_end_matches(|c: char| c.is_alphabetic() || " /".contains(c)).len());
        let (above, below) = amount.split_once('/').unwrap_or((amount, "1"));
        let amount = (number(above)? / number(below)?) + 0.0;
        match Vec::from_iter(unit.replace('/', " per ").split_whitespace())[..] {
            [] | ["per" | "a", "m" | "min" | "minute"] => Some(Self::PerMinute(amount)),
            ["per" | "a", "s" | "sec" | "second"] => Some(Self::PerMinute(60.0 * amount)),
            ["belt" | "belts"] => Some(Self::Belts(amount)),
            _ => None,
        }
    }
}

/// A comma may part thousands, and nothing else: `1,5` could be meant as 1.5.
fn number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let is_grouped = whole.split_once(',').is_none_or(|(first, rest)| {
        (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(',').all(|group| group.len() == 3)
    });
    text.trim().replace(',', "").parse().ok().filter(|_| is_grouped && !fraction.contains(','))
}

impl FromStr for Rate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_sane = |rate: &Self| (Self::LEAST..=Self::MOST).contains(&rate.per_minute(Speed::default()));
        Self::read(text).filter(is_sane).ok_or_else(|| {
            let pointed = text.trim().replacen(',', ".", 1);
            let fix = match Self::read(text).is_none() && Self::read(&pointed).is_some() {
                true => format!("; a comma only parts thousands, so write {}", quoted(&pointed)),
                false => String::new(),
            };
            format!(
                "{} is no rate{fix}. A rate is from {} to {} a minute, written as 120, 120/min, 2/s, 4 belts, 1,440 or 80/3",
                quoted(text),
                Self::LEAST,
                Self::MOST
            )
        })
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::PerMinute(shapes) => shapes.fmt(f),
            Self::Belts(belts) => write!(f, "{belts} belt{}", if belts == 1.0 { "" } else { "s" }),
        }
    }
}
