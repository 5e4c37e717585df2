//! What has to be run: movers, with queues of shapes and tanks of paint between them.

use crate::blueprint::simulate::cargo::{CargoId, Results};
use crate::physics::Op;
use crate::shape::Colour;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Paint is counted in half litres, so that a mixer takes a whole number in a tick.
pub(super) const UNITS_A_LITRE: u32 = 2;
/// The paint that a tank holds for each building that draws on it.
const TANK_UNITS: u64 = 40 * UNITS_A_LITRE as u64;

/// Belts or tanks, by their places in a circuit.
pub(super) type Places = SmallVec<[u32; 4]>;

/// A part of a factory that no other part can hold up.
#[derive(Clone, Default)]
pub(super) struct Circuit {
    /// In the order in which they move. What is downstream comes first, so that a full belt moves as one.
    pub movers: Vec<Mover>,
    pub belts: Vec<Belt>,
    pub tanks: Vec<Tank>,
}

/// A stretch of belt from one mover to the next. Paint that is thrown, or is in a space pipe, is on one in portions.
#[derive(Clone, Copy)]
pub(super) struct Belt {
    pub capacity: u32,
    /// The ticks that a shape needs from end to end.
    pub delay: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tank {
    /// Its place in the network.
    pub number: usize,
    /// Whether an open pipe keeps it full.
    pub is_endless: bool,
    /// What it holds for the buildings that draw on it. Only what is above this leaves the blueprint.
    pub reserve: u64,
    pub capacity: u64,
}

/// Something that moves shapes or paint.
#[derive(Clone)]
pub(super) struct Mover {
    /// For a supply or a drain, the place of its tank in the network.
    pub node: usize,
    pub function: Function,
    /// How often a conveyor or a pump can act in a tick.
    pub width: u16,
    /// The belts that carry anything.
    pub inputs: Places,
    pub outputs: Places,
    /// The tanks that it draws on, and then the one that it fills.
    pub tanks: Places,
}

/// Amounts of paint are in units: a machine's for a shape, and the others' for a tick.
#[derive(Clone, Copy)]
pub(super) enum Function {
    /// A splitter, a merger or an end. With no belt in it is `fed` from outside, and with none out its shapes leave.
    Convey {
        fed: Option<CargoId>,
        takes_turns: bool,
        counts_each: bool,
    },
    /// An input that has fewer `extractors` behind it than fill its belt.
    Extract {
        shape: CargoId,
        extractors: u8,
    },
    /// It has `results` if it always gets the same shapes.
    Machine {
        op: Op,
        paint: Option<Colour>,
        results: Option<Results>,
        ticks: u8,
        units: u32,
    },
    Trash,
    /// What lacks an input or an output, and so never moves.
    Stuck,
    /// A mixer, or a fluid launcher or catcher. The last two turn paint into a `portion` on a belt, and back.
    Pump {
        units: u32,
        portion: CargoId,
    },
    /// The ports, pumps and producers that fill a tank.
    Supply(u64),
    /// The ports and open pipes by which a tank's paint leaves.
    Drain(u64),
}

impl Mover {
    pub(super) fn drawn(&self) -> &[u32] {
        match self.function {
            Function::Machine { .. } | Function::Pump { .. } => {
                &self.tanks[..self.tanks.len() - self.filled().iter().len()]
            }
            _ => &[],
        }
    }

    pub(super) fn filled(&self) -> Option<u32> {
        match self.function {
            Function::Pump { .. } if self.outputs.is_empty() => self.tanks.last().copied(),
            Function::Supply(_) => self.tanks.last().copied(),
            _ => None,
        }
    }

    /// Whether it gives shapes, or portions of paint, from outside.
    pub(super) fn is_source(&self) -> bool {
        matches!(self.function, Function::Convey { fed: Some(_), .. } | Function::Extract { .. })
    }

    /// Whether `node` is one, and no tank.
    pub(super) fn has_node(&self) -> bool {
        !matches!(self.function, Function::Supply(_) | Function::Drain(_))
    }

    pub(super) fn is_exit(&self) -> bool {
        matches!(self.function, Function::Convey { .. }) && self.outputs.is_empty()
    }
}

impl Circuit {
    /// Gives each tank its reserve, and above that room for all that can come in one tick.
    pub(super) fn size_tanks(&mut self) {
        self.tanks.iter_mut().for_each(|tank| (tank.reserve, tank.capacity) = (0, 0));
        for mover in &self.movers {
            let units = match mover.function {
                Function::Pump { units, .. } => u64::from(units) * u64::from(mover.width),
                Function::Supply(units) => units,
                _ => 0,
            };
            for &tank in mover.drawn() {
                self.tanks[tank as usize].reserve += TANK_UNITS.max(units);
                self.tanks[tank as usize].capacity += TANK_UNITS.max(units);
            }
            mover.filled().into_iter().for_each(|tank| self.tanks[tank as usize].capacity += units);
        }
    }

    /// The belts of a mover and then its tanks that can run low, numbered as one list.
    pub(super) fn shared<'a>(&'a self, mover: &'a Mover) -> impl Iterator<Item = usize> + 'a {
        let tanks = mover.tanks.iter().map(|&tank| tank as usize).filter(|&tank| !self.tanks[tank].is_endless);
        let belts = mover.inputs.iter().chain(&mover.outputs).map(|&belt| belt as usize);
        belts.chain(tanks.map(|tank| self.belts.len() + tank))
    }

    /// The movers of each thing that `shared` numbers.
    pub(super) fn users(&self) -> Vec<Places> {
        let mut users = vec![Places::new(); self.belts.len() + self.tanks.len()];
        for (mover, index) in self.movers.iter().zip(0..) {
            self.shared(mover).for_each(|thing| users[thing].push(index));
        }
        users
    }

    /// Cuts it wherever movers share no belt, and no tank that can run low.
    pub(super) fn split(&self) -> impl Iterator<Item = Self> {
        let (mut users, mut is_taken) = (self.users(), vec![false; self.movers.len()]);
        let mut belt_places = vec![None; self.belts.len()];
        (0..self.movers.len() as u32).filter_map(move |first| {
            let (mut members, mut waiting) = (Vec::new(), Places::from_slice(&[first]));
            while let Some(index) = waiting.pop() {
                if !std::mem::replace(&mut is_taken[index as usize], true) {
                    members.push(index as usize);
                    self.shared(&self.movers[index as usize]).for_each(|thing| waiting.append(&mut users[thing]));
                }
            }
            members.sort_unstable();
            let mut movers = Vec::from_iter(members.into_iter().map(|index| self.movers[index].clone()));
            let (mut belts, mut tanks, mut tank_places) = (Vec::new(), Vec::new(), FxHashMap::default());
            for mover in &mut movers {
                for belt in mover.inputs.iter_mut().chain(&mut mover.outputs) {
                    *belt = *belt_places[*belt as usize]
                        .get_or_insert_with(|| pushed(&mut belts, self.belts[*belt as usize]));
                }
                for tank in &mut mover.tanks {
                    *tank = *tank_places.entry(*tank).or_insert_with(|| pushed(&mut tanks, self.tanks[*tank as usize]));
                }
            }
            (!movers.is_empty()).then_some(Self { movers, belts, tanks })
        })
    }
}

/// Gives the place of `item`.
pub(super) fn pushed<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}
