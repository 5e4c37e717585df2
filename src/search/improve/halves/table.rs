//! A short recipe for each half of the 5 × 4 board, in the east and in the west.
//!
//! A recipe gives a shape whose cut has the half on that side. What is on the other side is left to chance: the entry
//! for `-S--` in the east ends with `-SS-`, in two steps.

use crate::physics::Op;
use crate::search::improve::program::{Program, Slot};
use crate::shape::{Form, Grid, Word};

/// A half and its side: a bit for the side, and two for each of ten cells.
pub(super) type Key = usize;
pub(super) const KEYS: usize = 1 << 21;

/// The file begins with where each block of keys starts and the last one ends, in four bytes each. In a block, each
/// entry has a byte for the rest of its key, one for its number of bytes, one for its number of steps, and the steps.
const BLOCK: usize = 128;
const DIRECTORY_BYTES: usize = 4 * (KEYS / BLOCK + 1);
const OPS: [Op; 6] = [Op::Rotate, Op::Stack, Op::DestroyHalf, Op::Swap, Op::PinPush, Op::CrystalGenerator];

/// The key of what `form` has in the east (0) or the west (1).
#[inline]
pub(super) fn key<W: Word>(form: Form<W>, side: usize) -> Key {
    let half = form.map(|plane| plane.low() >> (2 * side) & 0x33333);
    side << 20 | (half.firm | half.special << 2) as usize
}

/// Where the recipes come from: the file, or the search that is writing it.
pub(in crate::search::improve) trait Halves {
    fn steps(&self, key: Key) -> Option<usize>;

    /// The packed steps.
    fn bytes(&self, key: Key) -> &[u8];

    /// Adds to `program` what it lacks of the recipe for `key`, and gives the result.
    fn add<W: Word>(&self, grid: &Grid<W>, key: Key, program: &mut Program<W>) -> Option<Slot> {
        let (mut bytes, mut buffer, mut buffered) = (self.bytes(key).iter(), 0_u32, 0);
        let mut read = |choices: usize| {
            let bits = choices.next_power_of_two().ilog2();
            if buffered < bits {
                (buffer, buffered) = (buffer | u32::from(*bytes.next()?) << buffered, buffered + 8);
            }
            let value = buffer & ((1 << bits) - 1);
            (buffer, buffered) = (buffer >> bits, buffered - bits);
            Some(value as usize)
        };
        let (mut slots, mut last) = (vec![0], 1);
        for _ in 0..self.steps(key)? {
            let op = OPS[read(OPS.len())?];
            let first = slots[read(slots.len())?];
            let inputs = [first, if op.inputs() == 2 { slots[read(slots.len())?] } else { first }];
            let results = grid.apply(op, program.form(inputs[0]), program.form(inputs[1]));
            if results.iter().any(|&result| program.slot_of(result).is_none()) {
                program.push(grid, op, inputs)?;
            }
            slots.extend(results[..op.outputs()].iter().filter_map(|&result| program.slot_of(result)));
            last = op.outputs();
        }
        Some(slots[slots.len() - last + read(last)?])
    }
}

/// The bytes of a file of recipes.
#[derive(Clone, Copy)]
pub(crate) struct HalfFile<'a>(pub &'a [u8]);

impl<'a> HalfFile<'a> {
    /// The number of steps, then the steps.
    #[inline]
    fn entry(&self, key: Key) -> Option<&'a [u8]> {
        let (directory, entries) = self.0.split_at(DIRECTORY_BYTES);
        let start = |block: usize| u32::from_le_bytes(directory.as_chunks().0[block]) as usize;
        let mut rest = &entries[start(key / BLOCK)..start(key / BLOCK + 1)];
        while let [low, size, others @ ..] = rest {
            let entry;
            (entry, rest) = others.split_at(usize::from(*size));
            if usize::from(*low) == key % BLOCK {
                return Some(entry);
            }
        }
        None
    }
}

impl Halves for HalfFile<'_> {
    #[inline]
    fn steps(&self, key: Key) -> Option<usize> {
        Some(self.entry(key)?[0].into())
    }

    fn bytes(&self, key: Key) -> &[u8] {
        self.entry(key).map_or(&[], |entry| &entry[1..])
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

#[cfg(any(test, feature = "xtask"))]
pub(super) fn file(halves: &impl Halves) -> Vec<u8> {
    let (mut directory, mut entries) = (Vec::new(), Vec::new());
    for key in 0..=KEYS {
        if key % BLOCK == 0 {
            directory.extend((entries.len() as u32).to_le_bytes());
        }
        if let Some(steps) = (key < KEYS).then(|| halves.steps(key)).flatten() {
            entries.extend([(key % BLOCK) as u8, halves.bytes(key).len() as u8 + 1, steps as u8]);
            entries.extend(halves.bytes(key));
        }
    }
    [directory, entries].concat()
}
