//! Short notation at the speed of a batch: no allocation, and no branch for each part.

#[cfg(target_arch = "x86_64")]
mod vector;

use crate::shape::{Board, Form, MAX_SIDE, Part, Wide, Word};

/// For each byte, three flags a layer's width apart: firm, special, and not a part at all.
static FLAGS: [u64; 256] = {
    let mut flags = [1 << (2 * MAX_SIDE); 256];
    let mut part = 0;
    while part < 4 {
        flags[Part::LETTERS[part] as usize] = (part & 1 | (part >> 1) << MAX_SIDE) as u64;
        part += 1;
    }
    flags
};

/// The letters of four parts, by their firm bits (low) and their special bits (high).
static QUADS: [[u8; 4]; 256] = {
    let mut quads = [[0; 4]; 256];
    let mut index = 0;
    while index < 4 * 256 {
        let bits = (index / 4) >> (index % 4);
        quads[index / 4][index % 4] = Part::LETTERS[bits & 1 | bits >> 3 & 2];
        index += 1;
    }
    quads
};

/// Reads layers for as long as a `:` follows each. Gives the form, and the number of bytes read.
#[inline]
pub(super) fn read(bytes: &[u8], board: Board) -> Option<(Form<Wide>, usize)> {
    #[cfg(target_arch = "x86_64")]
    if board.parts() == 4
        && let Some((form, used)) = vector::read(bytes, board.layers())
    {
        return Some((form.widen(), used));
    }
    match (board.layers(), board.parts()) {
        // A constant width lets the compiler unroll the game's own boards.
        (layers @ ..=8, 4) => read_in::<u32>(bytes, layers, 4),
        (layers, parts) if layers * parts <= 128 => read_in::<u128>(bytes, layers, parts),
        (layers, parts) => read_in::<Wide>(bytes, layers, parts),
    }
}

#[inline(always)]
fn read_in<W: Word>(bytes: &[u8], layers: usize, parts: usize) -> Option<(Form<Wide>, usize)> {
    let mut form = Form::<W>::EMPTY;
    let (mut layer, mut used) = (0, 0);
    loop {
        let letters = bytes.get(used..used + parts)?;
        let flags = letters.iter().enumerate().fold(0, |flags, (part, &byte)| flags | FLAGS[byte as usize] << part);
        if flags >> (2 * MAX_SIDE) != 0 {
            return None;
        }
        if layer < layers {
            let rows = Form { firm: flags as u32 & ((1 << MAX_SIDE) - 1), special: (flags >> MAX_SIDE) as u32 };
            form = form.with(rows.map(|row| W::from_low(row) << (layer * parts) as u32));
        } else if flags != 0 {
            return None;
        }
        used += parts;
        if bytes.get(used) != Some(&b':') {
            return Some((form.widen(), used));
        }
        (layer, used) = (layer + 1, used + 1);
    }
}

#[inline]
pub(super) fn write(form: &Form<Wide>, board: Board, out: &mut Vec<u8>) {
    match (board.layers(), board.parts()) {
        (..=8, 4) => write_four_wide(form.map(Wide::low), out),
        (_, parts) => write_any(*form, parts, out),
    }
}

#[inline]
fn quad<W: Word>(form: Form<W>) -> [u8; 4] {
    QUADS[(form.firm.low() & 15 | (form.special.low() & 15) << 4) as usize]
}

/// Writes all eight layers and keeps those in use, since a loop of varying length would be mispredicted.
#[inline]
fn write_four_wide(form: Form<u32>, out: &mut Vec<u8>) {
    let mut code = [b':'; 40];
    for layer in 0..8 {
        code[5 * layer..][..4].copy_from_slice(&quad(form.map(|plane| plane >> (4 * layer))));
    }
    let end = out.len() + 5 * (form.filled() | 1).bit_len().div_ceil(4) as usize - 1;
    out.extend_from_slice(&code);
    out.truncate(end);
}

fn write_any(mut form: Form<Wide>, parts: usize, out: &mut Vec<u8>) {
    loop {
        let (end, rows) = (out.len() + parts, form.map(Wide::low));
        for first in (0..parts).step_by(4) {
            out.extend_from_slice(&quad(rows.map(|row| row >> first)));
        }
        out.truncate(end);
        form = form.map(|plane| plane >> parts as u32);
        if form.is_empty() {
            return;
        }
        out.push(b':');
    }
}
