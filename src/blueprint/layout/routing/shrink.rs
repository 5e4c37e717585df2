//! Taking a row or a column out of a layout.

use super::Routing;
use crate::blueprint::layout::netlist::Pose;
use crate::blueprint::layout::occupancy::Size;
use crate::blueprint::layout::router::{Branch, Piece, TILE_COST};
use crate::blueprint::tile::{Opening, Side, Tile};
use fastrand::Rng;

impl Routing<'_> {
    /// The same layout with a lightly used row or column taken out, which may well not be sound.
    pub(in super::super) async fn shrunk(&self, rng: &mut Rng) -> Option<Self> {
        let (size, least) = (self.size(), self.netlist.least_size());
        let is_column = match (size.width > least.width, size.height > least.height) {
            (false, false) => return None,
            (true, true) => rng.i32(0..size.width.pow(2) + size.height.pow(2)) < size.width.pow(2),
            (is_column, _) => is_column,
        };
        let along = |tile: Tile| if is_column { tile.x } else { tile.y };
        let mut loads: Vec<_> = (0..if is_column { size.width } else { size.height }).map(|_| 0).collect();
        for (part, &pose) in self.poses.iter().enumerate() {
            self.netlist.covered(part, pose).for_each(|tile| loads[along(tile) as usize] += 3);
        }
        for piece in self.trees.iter().flatten().flat_map(|branch| &branch.pieces) {
            let crosses = piece.cost() == TILE_COST && along(piece.exit.facing().tile) != along(piece.exit.tile);
            loads[along(piece.exit.tile) as usize] += i32::from(!crosses);
        }
        let cut = (0..).zip(loads).min_by_key(|&(_, load)| (load + 2) * rng.i32(10..25))?.0;
        let back = if is_column { Side::West } else { Side::North };
        let moved = |tile: Tile| tile.step(back, i32::from(along(tile) > cut));
        let size = Size { width: size.width - i32::from(is_column), height: size.height - i32::from(!is_column) };

        let poses = self.poses.iter().enumerate().map(|(part, pose)| {
            let pose = Pose { origin: moved(pose.origin), ..*pose };
            self.netlist.fitted(part, pose, size).unwrap_or_else(|| self.netlist.pose_at(part, pose.origin, size, rng))
        });
        let shortened = |branch: &Branch| {
            let shift = |opening: Opening| Opening { tile: moved(opening.tile), ..opening };
            let pieces = branch.pieces.iter().filter(|piece| along(piece.exit.tile) != cut);
            let pieces: Vec<_> =
                pieces.map(|piece| Piece { entry: shift(piece.entry), exit: shift(piece.exit) }).collect();
            let (start, end) = (shift(branch.start), shift(branch.end));
            let exits = [start].into_iter().chain(pieces.iter().map(|piece| piece.exit));
            let is_whole = exits.map(Opening::facing).eq(pieces.iter().map(|piece| piece.entry).chain([end]));
            is_whole.then_some(Branch { leaf: branch.leaf, start, end, pieces })
        };
        let trees = self.trees.iter().map(|tree| tree.iter().filter_map(shortened).collect()).collect();
        Some(Self::new(self.netlist, size, poses.collect(), trees, self.meter).await)
    }
}
