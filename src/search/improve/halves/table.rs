//! Short recipes for each half of the 5 × 4 board, in the east and in the west.
//!
//! A recipe gives a shape whose cut has the half on that side. What is on the other side is left to chance: the entry
//! for `-S--` in the east ends with `-SS-`, in two steps.

use crate::physics::Op;
use crate::search::improve::program::{Program, Slot};
use crate::shape::{Form, Grid, Word};
use smallvec::SmallVec;

/// A half and its side: a bit for the side, and two for each of ten cells.
pub(super) type Key = usize;
pub(super) const KEYS: usize = 1 << 21;

/// The file begins with where each block of keys starts and the last one ends, in four bytes each. In a block, each
/// entry has a byte for the rest of its key, one for its number of bytes, one for its number of steps, and the steps.
/// A key may have several entries, which follow each other.
const BLOCK: usize = 128;
const DIRECTORY_BYTES: usize = 4 * (KEYS / BLOCK + 1);
const OPS: [Op; 6] = [Op::Rotate, Op::Stack, Op::DestroyHalf, Op::Swap, Op::PinPush, Op::CrystalGenerator];

/// The key of what `form` has in the east (0) or the west (1).
#[inline]
pub(super) fn key<W: Word>(form: Form<W>, side: usize) -> Key {
    let half = form.map(|plane| plane.low() >> (2 * side) & 0x33333);
    side << 20 | (half.firm | half.special << 2) as usize
}

/// The half of `key`, on its side.
#[cfg(any(test, feature = "xtask"))]
pub(super) fn half(key: Key) -> Form<u32> {
    Form { firm: key as u32, special: key as u32 >> 2 }.map(|plane| (plane & 0x33333) << (key >> 20 << 1))
}

/// One packed recipe.
#[derive(Clone, Copy)]
pub(in crate::search::improve) struct Entry<'a> {
    pub steps: u8,
    pub bytes: &'a [u8],
}

impl Entry<'_> {
    /// Adds to `program` what it lacks of the recipe, and gives the result.
    pub(super) fn add<W: Word>(self, grid: &Grid<W>, program: &mut Program<W>) -> Option<Slot> {
        let (mut bytes, mut buffer, mut buffered) = (self.bytes.iter(), 0_u32, 0);
        let mut read = |choices: usize| {
            let bits = choices.next_power_of_two().ilog2();
            if buffered < bits {
                (buffer, buffered) = (buffer | u32::from(*bytes.next()?) << buffered, buffered + 8);
            }
            let value = buffer & ((1 << bits) - 1);
            (buffer, buffered) = (buffer >> bits, buffered - bits);
            Some(value as usize)
        };
        let (mut slots, mut last) = (SmallVec::<[Slot; 64]>::from_slice(&[0]), 1);
        for _ in 0..self.steps {
            let op = OPS[read(OPS.len())?];
            let first = slots[read(slots.len())?];
            let inputs = [first, if op.inputs() == 2 { slots[read(slots.len())?] } else { first }];
            let result = program.push(grid, op, inputs)?;
            let found = [result, result + 1].map(|slot| program.slot_of(program.form(slot)).unwrap_or(slot));
            if found.iter().all(|&slot| slot < result) {
                program.truncate(program.len() - 1);
            }
            slots.extend_from_slice(&found[..op.outputs()]);
            last = op.outputs();
        }
        Some(slots[slots.len() - last + read(last)?])
    }
}

/// Where the recipes come from: the file, or the search that is writing it.
pub(in crate::search::improve) trait Halves {
    /// The shortest comes first.
    fn entries(&self, key: Key) -> impl Iterator<Item = Entry<'_>>;

    #[inline]
    fn steps(&self, key: Key) -> Option<usize> {
        Some(self.entries(key).next()?.steps.into())
    }
}

/// The bytes of a file of recipes.
#[derive(Clone, Copy)]
pub(crate) struct HalfFile<'a>(pub &'a [u8]);

impl Halves for HalfFile<'_> {
    #[inline]
    fn entries(&self, key: Key) -> impl Iterator<Item = Entry<'_>> {
        let (directory, entries) = self.0.split_at(DIRECTORY_BYTES);
        let start = |block: usize| u32::from_le_bytes(directory.as_chunks().0[block]) as usize;
        let mut rest = &entries[start(key / BLOCK)..start(key / BLOCK + 1)];
        let block = std::iter::from_fn(move || {
            let [low, size, steps, others @ ..] = rest else { return None };
            let bytes;
            (bytes, rest) = others.split_at(usize::from(*size) - 1);
            Some((usize::from(*low), Entry { steps: *steps, bytes }))
        });
        let own = key % BLOCK;
        block.skip_while(move |&(low, _)| low < own).map_while(move |(low, entry)| (low == own).then_some(entry))
    }
}

/// The steps of a program whose one output comes from its last step. Each number has the fewest bits that it can.
#[cfg(any(test, feature = "xtask"))]
pub(super) fn pack(program: &Program<u32>) -> Vec<u8> {
    let (mut bytes, mut written) = (Vec::new(), 0);
    let mut write = |value: usize, choices: usize| {
        for bit in 0..choices.next_power_of_two().ilog2() {
            bytes.resize(written / 8 + 1, 0);
            bytes[written / 8] |= (value as u8 >> bit & 1) << (written % 8);
            written += 1;
        }
    };
    let (mut numbers, mut count) = (vec![0], 1);
    for step in &program.steps {
        write(OPS.iter().position(|&op| op == step.op).unwrap(), OPS.len());
        step.inputs[..step.op.inputs()].iter().for_each(|&input| write(numbers[usize::from(input)], count));
        numbers.extend([count, count + step.op.outputs() - 1]);
        count += step.op.outputs();
    }
    let outputs = program.steps.last().map_or(1, |step| step.op.outputs());
    write(numbers[usize::from(program.outputs[0])] + outputs - count, outputs);
    bytes
}

/// `most` gives the number of recipes to keep for a half, from the steps of its shortest.
#[cfg(any(test, feature = "xtask"))]
pub(super) fn file(halves: &impl Halves, most: impl Fn(usize) -> usize) -> Vec<u8> {
    let (mut directory, mut entries) = (Vec::new(), Vec::new());
    for key in 0..=KEYS {
        if key % BLOCK == 0 {
            directory.extend((entries.len() as u32).to_le_bytes());
        }
        let Some(fewest) = (key < KEYS).then(|| halves.steps(key)).flatten() else { continue };
        for Entry { steps, bytes } in halves.entries(key).take(most(fewest)) {
            entries.extend([(key % BLOCK) as u8, bytes.len() as u8 + 1, steps]);
            entries.extend(bytes);
        }
    }
    [directory, entries].concat()
}
