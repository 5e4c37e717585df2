//! The belts or pipes of one net. Cutting a tree leaves its far parts whole, so that mending it is local work.

use super::grid::{Cell, Sides, floor, on_floor};
use crate::blueprint::tile::Side;
use smallvec::{SmallVec, smallvec};

/// What a launcher and its catcher cost besides their two cells. They save four tiles of belt.
pub(super) const JUMP_COST: i32 = 18;

/// One building of a belt or a pipe as seen from the root, a launcher with its catcher, or a pin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub cell: Cell,
    /// Where it is left: the same cell, one above or below for a lift, or the catcher's.
    pub exit: Cell,
    /// The way in which it is entered, and the place of the piece before it. The first of a branch has neither.
    pub heading: Side,
    pub parent: u32,
    /// The sides by which it is left.
    pub arms: Sides,
    /// Its place among the net's pins, if it is one.
    pub pin: Option<u32>,
    /// A port takes its lane only while it is joined to something. Other pins are on their parts' cells.
    pub takes_room: bool,
}

/// Each piece comes after its parent.
pub(super) type Branch = SmallVec<[Piece; 1]>;

/// The first branch starts at the root. The others are *loose*, and have yet to be joined to it.
#[derive(Clone)]
pub(super) struct Tree(pub SmallVec<[Branch; 1]>);

impl Piece {
    pub(super) fn new(cell: Cell, exit: Cell, heading: Side) -> Self {
        Self { cell, exit, heading, parent: 0, arms: Sides::default(), pin: None, takes_room: true }
    }

    pub(super) fn pin(cell: Cell, pin: usize) -> Self {
        Self { pin: Some(pin as u32), takes_room: false, ..Self::new(cell, cell, Side::East) }
    }

    pub(super) fn is_flat(self) -> bool {
        self.cell == self.exit
    }

    pub(super) fn is_jump(self) -> bool {
        on_floor(self.cell, floor(self.exit)) != self.exit
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let (least, most) = (self.cell.min(self.exit), self.cell.max(self.exit));
        let (count, step) =
            if self.is_jump() { (2, most - least) } else { (most - least + usize::from(self.takes_room), 1) };
        (0..count).map(move |place| least + place * step)
    }
}

impl Tree {
    pub(super) fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.0.iter().flatten()
    }

    pub(super) fn is_whole(&self) -> bool {
        self.0.len() == 1
    }

    /// The cost of its bends and launchers.
    pub(super) fn extra_cost(&self) -> i32 {
        let cost = |piece: &Piece| {
            let bends = piece.arms.without(Sides::of(piece.heading)).len() as i32;
            if piece.pin.is_some() { 0 } else { bends + JUMP_COST * i32::from(piece.is_jump()) }
        };
        self.pieces().map(cost).sum()
    }

    /// Without the pieces that `is_hit`, and up to `depth` more before and after each. A pin stays, but is parted from
    /// all that it was joined to. `free` is shown each piece that no longer takes its room.
    pub(super) fn cut(&self, is_hit: impl Fn(&Piece) -> bool, depth: u32, mut free: impl FnMut(Piece)) -> Self {
        let mut branches = SmallVec::new();
        for branch in &self.0 {
            // For each piece, how many more may go after it. One that stays has none.
            let mut reach = SmallVec::<[Option<u32>; 64]>::with_capacity(branch.len());
            for (index, piece) in branch.iter().enumerate() {
                let after = || {
                    reach
                        .get(piece.parent as usize)
                        .filter(|_| index > 0 && piece.pin.is_none())?
                        .and_then(|its| its.checked_sub(1))
                };
                reach.push(if is_hit(piece) { Some(depth) } else { after() });
            }
            split(branch, &spread_back(branch, reach), &mut branches, &mut free);
        }
        Self(branches)
    }

    /// Takes out what leads to no pin.
    pub(super) fn trim(&mut self, mut free: impl FnMut(Piece)) {
        let is_stub = |piece: &Piece| piece.pin.is_none() && piece.arms.len() == 0;
        if self.pieces().any(is_stub) {
            *self = self.cut(is_stub, u32::MAX, &mut free);
        }
    }
}

/// Also takes out a piece if all that follow it are gone, as far as their reach goes.
fn spread_back(branch: &[Piece], mut reach: SmallVec<[Option<u32>; 64]>) -> SmallVec<[bool; 64]> {
    let mut arms = SmallVec::<[u32; 64]>::from_iter(branch.iter().map(|piece| piece.arms.len()));
    for (index, piece) in branch.iter().enumerate().skip(1).rev() {
        let (parent, Some(left)) = (piece.parent as usize, reach[index]) else { continue };
        arms[parent] -= 1;
        if arms[parent] == 0 && branch[parent].pin.is_none() && reach[parent].is_none() {
            reach[parent] = left.checked_sub(1);
        }
    }
    reach.iter().map(Option::is_some).collect()
}

/// Adds to `branches` each connected part of what is left of `branch`, if it has a pin.
fn split(branch: &[Piece], is_gone: &[bool], branches: &mut SmallVec<[Branch; 1]>, free: &mut impl FnMut(Piece)) {
    let (first, mut places) = (branches.len(), SmallVec::<[(usize, u32); 64]>::with_capacity(branch.len()));
    for (index, &piece) in branch.iter().enumerate() {
        let parent = piece.parent as usize;
        let piece = Piece { arms: Sides::default(), ..piece };
        if is_gone[index] && piece.pin.is_none() {
            free(piece);
            places.push((0, 0));
        } else if index == 0 || is_gone[index] || is_gone[parent] {
            places.push((branches.len(), 0));
            branches.push(smallvec![piece]);
        } else {
            let (its, parent) = places[parent];
            let before = &mut branches[its][parent as usize];
            before.arms = before.arms.with(piece.heading);
            places.push((its, branches[its].len() as u32));
            branches[its].push(Piece { parent, ..piece });
        }
    }
    for index in (first..branches.len()).rev() {
        match &mut branches[index][..] {
            [port] if port.pin.is_some() && port.takes_room => {
                free(*port);
                port.takes_room = false;
            }
            pieces if pieces.iter().all(|piece| piece.pin.is_none()) => {
                branches.remove(index).into_iter().for_each(&mut *free)
            }
            _ => {}
        }
    }
}
