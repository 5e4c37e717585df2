//! The claws of the boards of four parts, with their sources.
//!
//! A drop never changes a shape's *core*, the parts at or below its crystals. So claws are filed by their core, and
//! one bucket holds every claw that a given shape could have been built on.

use crate::shape::{Form, Grid};

const BUCKET_BITS: u32 = 13;
/// The file begins with where each bucket starts and the last one ends: 16 bits each, counted in records.
const DIRECTORY_BYTES: usize = 2 * ((1 << BUCKET_BITS) + 1);
/// A byte for the layer limit, then five each for the claw and its source. All numbers are little-endian.
type Record = [u8; 11];

/// A shape that is neither joined nor stacked, and a craftable shape that pushes to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claw {
    pub layers: u32,
    pub form: Form<u32>,
    pub source: Form<u32>,
}

/// The bytes of a file of claws. One claw stands for its rotations and mirror images.
#[derive(Clone, Copy)]
pub(crate) struct ClawFile<'a>(pub &'a [u8]);

impl<'a> ClawFile<'a> {
    #[cfg(any(test, feature = "xtask"))]
    pub(crate) fn encode(claws: impl IntoIterator<Item = Claw>) -> Vec<u8> {
        let file = |claw: Claw| {
            let (bucket, mut turns) = locate(claw.layers, claw.form);
            let turn = turns.next().expect("some image has the least core");
            (bucket, claw.layers as u8, images(pack(claw.form))[turn], images(pack(claw.source))[turn])
        };
        let mut filed: Vec<_> = claws.into_iter().map(file).collect();
        filed.sort_unstable();
        let mut bytes = Vec::new();
        for bucket in 0..=1 << BUCKET_BITS {
            let start = filed.partition_point(|entry| entry.0 < bucket);
            bytes.extend(u16::try_from(start).expect("there are fewer than 65,536 claws").to_le_bytes());
        }
        for (_, layers, form, source) in filed {
            bytes.push(layers);
            [form, source].iter().for_each(|packed| bytes.extend(&packed.to_le_bytes()[..5]));
        }
        bytes
    }

    #[cfg(test)]
    pub(crate) fn iter(self) -> impl Iterator<Item = Claw> {
        self.records().iter().map(decode)
    }

    /// The source of `form`, turned and mirrored as it is, if `form` is a claw.
    pub(crate) fn source(self, layers: u32, form: Form<u32>) -> Option<Form<u32>> {
        let claw = self.find_within(layers, form, |image, claw| image == claw)?;
        let turn = images(pack(claw.form)).iter().position(|&image| image == pack(form))?;
        Some(unpack(images(pack(claw.source))[turn]))
    }

    /// Finds a claw that has the core of `form` and only parts of it, and for which `fits(form, claw)` holds.
    /// `fits` sees `form` turned as the claw is filed.
    #[inline]
    pub(crate) fn find_within(
        self,
        layers: u32,
        form: Form<u32>,
        fits: impl Fn(Form<u32>, Form<u32>) -> bool,
    ) -> Option<Claw> {
        let (bucket, mut turns) = locate(layers, form);
        let start = |bucket: usize| usize::from(u16::from_le_bytes([self.0[2 * bucket], self.0[2 * bucket + 1]]));
        let records = &self.records()[start(bucket)..start(bucket + 1)];
        if records.is_empty() {
            return None;
        }
        turns.find_map(|turn| {
            let image = unpack(images(pack(form))[turn]);
            (records.iter().map(decode))
                .filter(|claw| pack(image.only(claw.form.filled())) == pack(claw.form))
                .find(|claw| claw.layers == layers && fits(image, claw.form))
        })
    }

    #[inline]
    fn records(self) -> &'a [Record] {
        self.0[DIRECTORY_BYTES..].as_chunks().0
    }
}

#[inline]
fn decode(record: &Record) -> Claw {
    let ([layers, form @ .., _, _], [_, _, _, source @ ..]) = (*record, *record);
    Claw {
        layers: layers.into(),
        form: unpack(u64::from_le_bytes(form)),
        source: unpack(u64::from_le_bytes(source) >> 24),
    }
}

/// The bucket for the least image of the core of `form`, and which of the `images` give that one.
#[inline]
fn locate(layers: u32, form: Form<u32>) -> (usize, impl Iterator<Item = usize>) {
    let cores = images(pack(form.only(Grid::standard().at_or_below(form.crystals()))));
    let least = cores.into_iter().fold(u64::MAX, u64::min);
    let hash = (least << 3 | u64::from(layers)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((hash >> (u64::BITS - BUCKET_BITS)) as usize, (0..cores.len()).filter(move |&turn| cores[turn] == least))
}

/// Both planes in 40 bits, where they turn together.
#[inline]
fn pack(form: Form<u32>) -> u64 {
    u64::from(form.firm) << 20 | u64::from(form.special)
}

#[inline]
fn unpack(packed: u64) -> Form<u32> {
    Form { firm: (packed >> 20) as u32, special: packed as u32 }.only(Grid::standard().all)
}

/// The eight rotations and mirror images of a packed form.
#[inline]
fn images(packed: u64) -> [u64; 8] {
    let parts = |row: u64| row * 0x11_1111_1111;
    let exchange = |bits: u64, row: u64, by: u32| (bits & parts(row)) << by | bits >> by & parts(row);
    let half_turn = |bits| exchange(bits, 0b0011, 2);
    let mirror = |bits| exchange(bits, 0b0101, 1);
    let diagonal_mirror = exchange(packed, 0b0001, 2) | packed & parts(0b1010);
    let [a, b, c, d] = [packed, diagonal_mirror, mirror(packed), mirror(diagonal_mirror)];
    [a, b, c, d, half_turn(a), half_turn(b), half_turn(c), half_turn(d)]
}
