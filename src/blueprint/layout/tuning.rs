//! The numbers that steer placing and routing. `cargo bench --bench blueprints` shows what a change does.
//!
//! Costs are in the unit of `TILE_COST`. A unit of work is about one tile looked at by the router.

/// The cost of a tile of belt or pipe. A bend, and each floor that a part reaches up, cost 1.
pub(super) const TILE_COST: i32 = 8;

/// The first rectangle's area for each tile of the parts.
pub(super) const ROOM: f64 = 1.3;
/// What is added to that for each square root of their number, as belts get longer.
pub(super) const ROOM_FOR_BELTS: f64 = 0.04;
/// The factor on the area after a rectangle fails.
pub(super) const GROWTH: f64 = 1.3;
pub(super) const RECTANGLES: usize = 8;

/// The sketch's steps from hot to cold.
pub(super) const TEMPERATURES: i32 = 48;
/// The first temperature, for each tile of the rectangle's width and height.
pub(super) const HOT: f64 = 1.5;
pub(super) const COLD: f64 = 2.5;
/// The moves at each temperature, for each part and each square root of their number up to 12.
pub(super) const SKETCH_MOVES: f64 = 8.0;
/// The cost in a sketch of two things on one tile, when hot and when cold.
pub(super) const HOT_OVERLAP: i32 = 12;
pub(super) const COLD_OVERLAP: i32 = 42;
/// The cost in a sketch of each thing past the second on a tile's three floors.
pub(super) const CROWDING: i32 = 6;

/// What a second use of a tile costs at first.
pub(super) const FIRST_FINE: i32 = 24;
/// How much that rises in each round in which it lasts.
pub(super) const FINE_RISE: i32 = 16;
/// The mean of how much worse a routed move may make things.
pub(super) const TEMPERATURE: f64 = 6.0;
/// The poses from which a routed move picks.
pub(super) const CANDIDATES: usize = 12;
/// The moves in a round for a part that is in trouble, and as many for its neighbours.
pub(super) const TRIES: usize = 2;

/// The work for each part to make a sketch sound.
pub(super) const FIRST_WORK: u64 = 10_000;
/// The work for each part on one smaller rectangle.
pub(super) const SHRINK_WORK: u64 = 16_000;
/// The work for each part on all smaller rectangles, and the most in all.
pub(super) const COMPACT_WORK: u64 = 60_000;
pub(super) const MAX_COMPACT_WORK: u64 = 10_000_000;
/// The moves for each part that shorten belts after each smaller rectangle, and at the end.
pub(super) const SWEEPS: usize = 20;
pub(super) const LAST_SWEEPS: usize = 40;
