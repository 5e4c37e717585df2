//! Which extractors and pumps work: a miner has room for more than it can serve without extensions.

use super::grid::Grid;
use crate::blueprint::buildings::Role;
use crate::blueprint::platform::PlatformKind;
use crate::blueprint::tile::Side;
use rustc_hash::FxHashSet;

/// The spots that work on a miner, and as many again for each extension.
const SPOTS: usize = 4;

/// The extractors and pumps that are too many for their miners. Which spots work is not known, so these are the last.
pub(super) fn idle(grid: &Grid) -> FxHashSet<usize> {
    let platforms = &grid.blueprint.platforms;
    let mut spots = Vec::from_iter((0..platforms.len()).map(|index| match platforms[index].kind {
        PlatformKind::Miner(role) => SPOTS * chain(grid, index, role),
        _ => usize::MAX,
    }));
    let mut idle = FxHashSet::default();
    for (index, building) in grid.blueprint.buildings.iter().enumerate() {
        if let (Some(Role::Extractor | Role::Pump), Some(platform)) = (building.role(), building.platform) {
            match &mut spots[platform as usize] {
                0 => _ = idle.insert(index),
                left => *left -= 1,
            }
        }
    }
    idle
}

/// Counts a miner with the extensions that point at it or at one another, as far as they fill its spots.
fn chain(grid: &Grid, miner: usize, role: Role) -> usize {
    let (mut chunks, mut done) = (vec![grid.blueprint.platforms[miner].origin()], 0);
    while let Some(&chunk) = chunks.get(done).filter(|_| chunks.len() < SPOTS) {
        chunks.extend(Side::ALL.into_iter().filter_map(|side| {
            let (_, other) = grid.platform_at(chunk.step(side, 1))?;
            (other.kind == PlatformKind::Extension(role) && other.facing == side.opposite()).then(|| other.origin())
        }));
        done += 1;
    }
    chunks.len().min(SPOTS)
}
