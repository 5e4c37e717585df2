//! What a line may be built on, from the smallest to the largest.

use crate::blueprint::foundation::Foundation;
use crate::blueprint::platform::NOTCH_WIDTH;
use crate::blueprint::tile::FLOORS;
use crate::plan::{Unlock, Unlocks};

/// The most chunks of foundations in a blueprint.
pub(in crate::blueprint) const MAX_CHUNKS: i32 = 400;
/// Several platforms stand in a rectangle that is at most so many times as long as it is wide.
const MOST_STRETCH: i32 = 4;
/// Loose buildings have a label from the west and one from the east in a row, and this many tiles between their ends.
const LEAST_WIDTH: i32 = 8;
/// The factor from one rectangle's area to the next.
const GROWTH: f64 = 1.1;

/// What the player's game allows, and what is asked for.
#[derive(Clone, Copy, Debug)]
pub(in crate::blueprint) struct Rules {
    pub locked: Unlocks,
    pub is_loose: bool,
    /// How many times the site is built.
    pub blocks: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::blueprint) struct Site {
    /// Loose buildings have none.
    pub foundation: Option<Foundation>,
    /// The platforms from west to east, and from north to south. Each touches the next.
    pub counts: [i32; 2],
    /// The tiles of each in the same directions, without the ends of belts and pipes round them.
    pub sides: [i32; 2],
    pub floors: i32,
}

impl Rules {
    pub(super) fn has_labels(self) -> bool {
        !self.locked.has(Unlock::Label)
    }

    /// From the smallest. Of those with as many chunks, the one with the most room comes first.
    pub(in crate::blueprint) fn sites(self) -> Vec<Site> {
        let floors = FLOORS - i32::from(self.locked.has(Unlock::ThirdFloor));
        let is_unlocked = |foundation: &Foundation| foundation.is_free() || !self.locked.has(Unlock::LargePlatforms);
        let foundations = Vec::from_iter(Foundation::ALL.into_iter().filter(is_unlocked));
        let mut sites = if self.is_loose { rectangles(&foundations, floors) } else { platforms(&foundations, floors) };
        sites.retain(|site| site.chunks() * self.blocks <= MAX_CHUNKS);
        sites.sort_by_key(|site| (site.chunks(), site.counts[0] * site.counts[1]));
        sites
    }
}

/// Each foundation alone, and then more and more of the larger ones.
fn platforms(foundations: &[Foundation], floors: i32) -> Vec<Site> {
    let site = |foundation: Foundation, counts| Site {
        foundation: Some(foundation),
        counts,
        sides: foundation.tiles().into(),
        floors,
    };
    let mut sites = Vec::from_iter(foundations.iter().map(|&foundation| site(foundation, [1, 1])));
    let largest = sites.iter().map(|site| site.chunks()).max().unwrap_or(0);
    for &foundation in foundations.iter().filter(|foundation| 3 * foundation.chunks() >= 2 * largest) {
        let (long, short) = foundation.size();
        let counts =
            (1..=MAX_CHUNKS / long).flat_map(|columns| (1..=MAX_CHUNKS / short).map(move |rows| [columns, rows]));
        let is_compact = |&[columns, rows]: &[i32; 2]| {
            let (width, height) = (columns * long, rows * short);
            columns * rows > 1 && width.max(height) <= MOST_STRETCH * width.min(height)
        };
        sites.extend(counts.filter(is_compact).map(|counts| site(foundation, counts)));
    }
    // Of two with as many chunks and platforms, the squarer has shorter belts.
    sites.sort_by_key(|site| site.size().into_iter().max());
    sites
}

/// Ever larger rectangles that one of `foundations` holds, with a column for the ends on the west and on the east.
fn rectangles(foundations: &[Foundation], floors: i32) -> Vec<Site> {
    let site = |width, height| Site { foundation: None, counts: [1, 1], sides: [width, height], floors };
    let (mut sites, mut area) = (Vec::new(), f64::from(LEAST_WIDTH * 2));
    for (long, short) in foundations.iter().map(|foundation| foundation.tiles()) {
        while area < f64::from((long - 2) * short) {
            let height = (area.sqrt() as i32).min(short).min(area as i32 / LEAST_WIDTH);
            sites.push(site((area as i32 / height).min(long - 2), height));
            area *= GROWTH;
        }
        sites.extend([site(long - 2, short), site(short - 2, long)]);
    }
    sites.sort_by_key(|site| site.volume());
    sites.dedup();
    sites
}

impl Site {
    /// Of foundations.
    pub(in crate::blueprint) fn chunks(self) -> i32 {
        self.extent().iter().product()
    }

    pub(in crate::blueprint) fn is_one_platform(self) -> bool {
        self.counts == [1, 1]
    }

    /// The fewest doors along a line that parts its platforms.
    pub(in crate::blueprint) fn doors(self) -> i32 {
        (0..2).filter(|&axis| self.counts[axis] > 1).map(|axis| self.extent()[1 - axis]).min().unwrap_or(0)
    }

    /// Those on its outside.
    pub(super) fn notches(self) -> i32 {
        2 * self.extent().iter().sum::<i32>()
    }

    /// In chunks, from west to east and from north to south.
    pub(super) fn extent(self) -> [i32; 2] {
        let (long, short) = self.foundation.map_or((0, 0), Foundation::size);
        [long * self.counts[0], short * self.counts[1]]
    }

    /// The tiles that take buildings, from west to east and from north to south.
    pub(super) fn size(self) -> [i32; 2] {
        [0, 1].map(|axis| self.counts[axis] * self.sides[axis])
    }

    pub(in crate::blueprint) fn volume(self) -> i32 {
        self.size()[0] * self.size()[1] * self.floors
    }

    /// The ports of one notch. Each end of loose buildings stands alone.
    pub(super) fn lanes(self) -> usize {
        self.foundation.map_or(1, |_| NOTCH_WIDTH * self.floors) as usize
    }
}
