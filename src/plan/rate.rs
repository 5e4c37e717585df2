//! Speeds, as they are at the start of a game.

use crate::physics::Op;

/// The extractors that fill one belt with a start shape.
pub(super) const EXTRACTORS_PER_BELT: f64 = 4.0;

/// The machines that keep up with one full belt. The stacker is the straight one.
#[inline]
pub(crate) fn machines_per_belt(op: Op) -> f64 {
    match op {
        Op::Rotate | Op::RotateCcw | Op::Rotate180 => 2.0,
        Op::DestroyHalf | Op::PinPush => 3.0,
        Op::Cut | Op::Swap | Op::Paint => 4.0,
        Op::Stack | Op::CrystalGenerator => 6.0,
    }
}

/// The whole machines for a positive load. Rounding in the load must not ask for one more.
pub(crate) fn whole(load: f64) -> u64 {
    (load * (1.0 - 1e-12)).ceil() as u64
}

/// Targets a minute.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Rate(f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a rate is a number of shapes a minute from {} to {}, such as 120 for one belt, 1,440 or 7.5",
    Rate::LEAST,
    Rate::MOST
)]
pub(crate) struct RateError;

impl Rate {
    pub(crate) const BELT: Self = Self(120.0);
    const LEAST: f64 = 0.001;
    const MOST: f64 = 1_000_000.0;

    pub(crate) fn new(per_minute: f64) -> Result<Self, RateError> {
        (Self::LEAST..=Self::MOST).contains(&per_minute).then_some(Self(per_minute)).ok_or(RateError)
    }

    pub(crate) fn per_minute(self) -> f64 {
        self.0
    }

    /// The fewest belts that carry it, and the rate on each.
    pub(crate) fn by_belt(self) -> (u64, Self) {
        let belts = whole(self.belts(1.0));
        (belts, Self(self.0 / belts as f64))
    }

    /// How much a minute, of what one target takes `amount` of.
    pub(crate) fn of(self, amount: f64) -> f64 {
        self.0 * amount
    }

    /// As `of`, in full belts.
    pub(crate) fn belts(self, amount: f64) -> f64 {
        self.of(amount) / Self::BELT.0
    }

    /// The whole extractors for a start shape that one target takes `amount` of.
    pub(crate) fn extractors(self, amount: f64) -> u64 {
        whole(self.belts(amount) * EXTRACTORS_PER_BELT)
    }
}

impl TryFrom<f64> for Rate {
    type Error = RateError;

    fn try_from(per_minute: f64) -> Result<Self, RateError> {
        Self::new(per_minute)
    }
}

impl Default for Rate {
    fn default() -> Self {
        Self::BELT
    }
}

impl std::str::FromStr for Rate {
    type Err = RateError;

    /// A comma may part thousands, and nothing else: `1,5` could be meant as 1.5.
    fn from_str(text: &str) -> Result<Self, RateError> {
        let text = text.trim();
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let is_grouped = whole.split_once(',').is_none_or(|(first, rest)| {
            (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(',').all(|group| group.len() == 3)
        });
        let number = text.replace(',', "").parse().ok().filter(|_| is_grouped && !fraction.contains(','));
        Self::new(number.ok_or(RateError)?)
    }
}
