//! Space belts and space pipes: the sides by which each piece takes and gives.

use super::buildings::LIFTS;
use super::tile::Side::{self, East, North, South, West};

/// The lanes of a piece, four on each floor. They never mix.
pub(super) const LANES: usize = 12;
/// The belts that a lane of a space belt carries.
pub(super) const BELTS_A_LANE: u32 = 4;
/// The fluid ports that a lane of a space pipe carries.
pub(super) const PORTS_A_LANE: u32 = 24;

const FLAT: [(&str, &[Side], &[Side]); 11] = [
    ("Forward", &[West], &[East]),
    ("LeftTurn", &[West], &[North]),
    ("RightTurn", &[West], &[South]),
    ("LeftFwdSplitter", &[West], &[East, North]),
    ("RightFwdSplitter", &[West], &[East, South]),
    ("YSplitter", &[West], &[North, South]),
    ("TripleSplitter", &[West], &[North, East, South]),
    ("LeftFwdMerger", &[West, South], &[East]),
    ("RightFwdMerger", &[West, North], &[East]),
    ("YMerger", &[North, South], &[East]),
    ("TripleMerger", &[West, North, South], &[East]),
];

/// One chunk of a space belt or pipe, as it is turned.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Conduit {
    pub is_pipe: bool,
    pub inputs: Vec<Side>,
    pub outputs: Vec<Side>,
    /// The levels from its inputs up to its outputs.
    pub rise: i32,
}

impl Conduit {
    pub(super) fn read(id: &str, facing: Side, data: &[u8]) -> Option<Self> {
        let (is_pipe, name) = match id.split_once('_')? {
            ("SpaceBelt", name) => (false, name),
            ("SpacePipe", name) => (true, name),
            ("Layout", "SpaceBeltNode") => return Self::of_node(false, data),
            ("Layout", "SpacePipeNode") => return Self::of_node(true, data),
            _ => return None,
        };
        let piece = |inputs: &[Side], outputs: &[Side], rise| {
            let [inputs, outputs] =
                [inputs, outputs].map(|sides| sides.iter().map(|side| side.turned(facing)).collect());
            Self { is_pipe, inputs, outputs, rise }
        };
        match LIFTS.into_iter().find_map(|(stem, rise)| Some((name.strip_prefix(stem)?, rise))) {
            Some((way, rise)) => {
                let ways = [("Forward", East), ("Left", North), ("Right", South), ("Backward", West)];
                ways.into_iter().find(|its| its.0 == way).map(|(_, side)| piece(&[West], &[side], rise))
            }
            None => FLAT.iter().find(|its| its.0 == name).map(|(_, inputs, outputs)| piece(inputs, outputs, 0)),
        }
    }

    /// Before version 1103, a piece's data has two bytes, then the heading in and the heading out of each way through.
    fn of_node(is_pipe: bool, data: &[u8]) -> Option<Self> {
        let (ways, []) = data.get(2..)?.as_chunks::<2>() else { return None };
        let sides = |end: usize| {
            Vec::from_iter(Side::ALL.into_iter().filter(|&side| ways.iter().any(|way| way[end] == side as u8)))
        };
        let inputs = sides(0).into_iter().map(Side::opposite).collect();
        let is_sound = !ways.is_empty() && ways.as_flattened().iter().all(|&heading| heading < 4);
        is_sound.then(|| Self { is_pipe, inputs, outputs: sides(1), rise: 0 })
    }
}
