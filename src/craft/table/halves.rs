//! A set of halves on four parts, one bit for each.

use crate::shape::Form;

/// The size of a set: ten cells of two bits each index it.
pub(crate) const BYTES: usize = (1 << 20) / 8;

const FIRST_COLUMN: u32 = 0x11111;
const EAST: u32 = FIRST_COLUMN * 0b11;

/// Halves of up to five layers. The set holds the mirror image of each.
#[derive(Clone, Copy)]
pub(crate) struct HalfSet<'a>(pub &'a [u8; BYTES]);

impl HalfSet<'_> {
    /// Adds the east half of `form` to the bytes of a set, and tells whether it is new.
    pub(crate) fn insert(bytes: &mut [u8; BYTES], form: Form<u32>) -> bool {
        let (is_new, index) = (!HalfSet(bytes).has_east(form), index(form));
        bytes[index / 8] |= 1 << (index % 8);
        is_new
    }

    #[inline(always)]
    pub(crate) fn has_east(self, form: Form<u32>) -> bool {
        let index = index(form);
        self.0[index / 8] >> (index % 8) & 1 == 1
    }

    /// Whether some cut parts `form` into two halves of the set.
    #[inline(always)]
    pub(crate) fn joins(self, form: Form<u32>) -> bool {
        let from = |part: u32| self.has_east(form.map(|plane| plane >> part));
        let last_and_first = form.map(|plane| plane >> 3 & FIRST_COLUMN | (plane & FIRST_COLUMN) << 1);
        (from(0) & from(2)) | (from(1) & self.has_east(last_and_first))
    }

    /// Whether each column of `form` makes a half with a wall of solids, as every craftable column does.
    #[inline(always)]
    pub(crate) fn has_columns_of(self, form: Form<u32>) -> bool {
        (0..4).fold(true, |all, part| {
            let column = form.map(|plane| plane >> part & FIRST_COLUMN);
            all & self.has_east(Form { firm: column.firm | FIRST_COLUMN << 1, ..column })
        })
    }
}

/// One plane's half fits in the gaps of the other's.
#[inline(always)]
fn index(form: Form<u32>) -> usize {
    (form.firm & EAST | (form.special & EAST) << 2) as usize
}
