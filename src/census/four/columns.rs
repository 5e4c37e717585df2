//! Columns as numbers, and sets of them on which a drop is a copy of bits.

use crate::shape::{Form, Part, Word};
use std::array::from_fn;

const CODES: usize = 1 << 10;
const WORDS: usize = CODES / 64;

/// A column, as the number whose digits in base four are its parts, from the ground up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Column(u32);

impl Column {
    pub(super) fn all(layers: u32) -> impl Iterator<Item = Self> {
        (0..1 << (2 * layers)).map(Self)
    }

    /// The column of `form` at `part`.
    pub(super) fn of(form: Form<u32>, part: u32) -> Self {
        Self((0..5).map(|layer| (form.at(4 * layer + part) as u32) << (2 * layer)).sum())
    }

    /// The form that has only this column, at `part`.
    #[inline]
    pub(super) fn at(self, part: u32) -> Form<u32> {
        static FORMS: [Form<u32>; CODES] = {
            let mut forms = [Form::EMPTY; CODES];
            let mut code = 1;
            while code < CODES {
                let (above, ground) = (forms[code / 4], code as u32 % 4);
                forms[code] = Form { firm: above.firm << 4 | ground & 1, special: above.special << 4 | ground >> 1 };
                code += 1;
            }
            forms
        };
        FORMS[self.index()].map(|plane| plane << part)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize % CODES
    }

    #[inline]
    pub(super) fn height(self) -> u32 {
        self.0.bit_len().div_ceil(2)
    }

    pub(super) fn top(self) -> Part {
        Part::ALL[(self.0 >> (2 * self.height().saturating_sub(1))) as usize]
    }

    pub(super) fn without_top(self) -> Self {
        Self(self.0 % (1 << (2 * self.height().saturating_sub(1))))
    }

    /// What no drop changes: all up to the highest crystal.
    pub(super) fn base(self) -> Self {
        if matches!(self.top(), Part::Gap | Part::Crystal) { self } else { self.without_top().base() }
    }
}

/// A set of columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Columns([u64; WORDS]);

impl Columns {
    #[inline]
    pub(super) fn has(&self, column: Column) -> bool {
        self.0[column.index() / 64] >> (column.index() % 64) & 1 == 1
    }

    pub(super) fn insert(&mut self, column: Column) {
        self.0[column.index() / 64] |= 1 << (column.index() % 64);
    }

    #[inline]
    pub(super) fn add(&mut self, other: &Self) {
        self.0 = from_fn(|word| self.0[word] | other.0[word]);
    }

    #[inline]
    pub(super) fn only(&self, other: &Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    pub(super) fn without(&self, other: &Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub(super) fn count(&self) -> u64 {
        self.0.iter().fold(0, |count, word| count + u64::from(word.count_ones()))
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Column> {
        let mut unread = (0..WORDS).fold(0_u32, |words, word| words | u32::from(self.0[word] != 0) << word);
        let (mut word, mut bits) = (0, 0_u64);
        std::iter::from_fn(move || {
            if bits == 0 {
                word = unread.trailing_zeros();
                bits = *self.0.get(word as usize)?;
                unread &= unread - 1;
            }
            let column = Column(word * 64 + bits.trailing_zeros());
            bits &= bits - 1;
            Some(column)
        })
    }

    /// Adds each column of `from` that is free from `layer` up, with `part` in that layer.
    /// Unless the part is `held` from the side, it must rest on the column or the ground.
    #[inline]
    pub(super) fn add_dropped(&mut self, from: &Self, part: Part, layer: u32, held: bool) {
        // The columns that are free from `layer` up are the first 4^layer; the first quarter leave a gap.
        let end = 1 << (2 * layer);
        let (start, shift) = (if held { 0 } else { end / 4 }, part as usize * end);
        let kept = |word: usize| if word == 0 { from.0[0] >> (start % 64) << (start % 64) } else { from.0[word] };
        if end < 64 {
            self.0[0] |= (kept(0) & ((1 << end) - 1)) << shift;
        } else {
            (start / 64..end / 64).for_each(|word| self.0[word + shift / 64] |= kept(word));
        }
    }

    /// Adds all that single pins and solids make of these columns, on a board of so many `layers`.
    #[inline]
    pub(super) fn add_own_drops(&mut self, layers: u32) {
        for layer in (0..5).filter(|&layer| layer < layers) {
            let from = *self;
            self.add_dropped(&from, Part::Solid, layer, false);
            self.add_dropped(&from, Part::Pin, layer, false);
        }
    }

    /// These columns, none of which is higher than `layer`, without the solid or pin that they have in it.
    #[inline]
    pub(super) fn uncovered(mut self, layer: u32) -> Self {
        let span = 1 << (2 * layer);
        for shift in [Part::Solid, Part::Pin].map(|part| part as usize * span) {
            if span < 64 {
                let covered = self.0[0] & ((1 << span) - 1) << shift;
                self.0[0] = self.0[0] ^ covered | covered >> shift;
            } else {
                (0..span / 64).for_each(|word| self.0[word] |= std::mem::take(&mut self.0[word + shift / 64]));
            }
        }
        self
    }
}

impl FromIterator<Column> for Columns {
    fn from_iter<I: IntoIterator<Item = Column>>(columns: I) -> Self {
        let mut set = Self::default();
        columns.into_iter().for_each(|column| set.insert(column));
        set
    }
}
