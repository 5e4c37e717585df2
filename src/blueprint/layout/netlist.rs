//! What is to be laid out: parts, and the nets of belts or pipes that join their pins.

use super::part::{Kind, PORT_LITRES};
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::blueprint) struct Netlist {
    pub(super) parts: Vec<Part>,
    pub(super) nets: Vec<Net>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub kind: Kind,
    /// For a port or a producer, the code of its shape or the name of its paint.
    pub name: Rc<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::blueprint) struct Pin {
    pub part: usize,
    pub place: usize,
}

/// A tree from the first pin, its root, to the others, its leaves.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Net {
    pub kind: NetKind,
    pub pins: Vec<Pin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::blueprint) enum NetKind {
    /// Shapes go from the root to the leaves.
    Split,
    /// Shapes go from the leaves to the root.
    Merge,
    /// Pipes on one platform, in which any amount of paint goes any way. The root gives some.
    Pool,
    /// Pipes that may pass doors, as no more than a port's paint goes from the root to the leaves.
    Outflow,
    /// The same, from the leaves to the root.
    Inflow,
}

impl NetKind {
    pub(super) fn is_pipe(self) -> bool {
        !matches!(self, Self::Split | Self::Merge)
    }

    pub(super) fn runs_to_root(self) -> bool {
        matches!(self, Self::Merge | Self::Inflow)
    }
}

impl Netlist {
    pub(in crate::blueprint) fn add(&mut self, kind: Kind) -> usize {
        self.parts.push(Part { kind, name: Rc::default() });
        self.parts.len() - 1
    }

    pub(in crate::blueprint) fn name(&mut self, part: usize, name: String) {
        self.parts[part].name = name.into();
    }

    /// Every pin must be joined once.
    pub(in crate::blueprint) fn join(&mut self, kind: NetKind, root: Pin, leaves: &[Pin]) {
        self.nets.push(Net { kind, pins: [&[root], leaves].concat() });
    }

    /// Gives the number that the first part of `other` gets.
    pub(in crate::blueprint) fn append(&mut self, other: &Self) -> usize {
        let first = self.parts.len();
        let moved = |pin: &Pin| Pin { part: first + pin.part, ..*pin };
        self.parts.extend_from_slice(&other.parts);
        self.nets
            .extend(other.nets.iter().map(|net| Net { kind: net.kind, pins: net.pins.iter().map(moved).collect() }));
        first
    }

    pub(in crate::blueprint) fn part_count(&self) -> usize {
        self.parts.len()
    }

    pub(in crate::blueprint) fn kind(&self, part: usize) -> Kind {
        self.parts[part].kind
    }

    pub(in crate::blueprint) fn litres(&self, pin: Pin) -> i32 {
        self.kind(pin.part).litres(pin.place)
    }

    /// Whether all of a pool's paint comes from its root, and can pass one port.
    pub(super) fn is_one_outflow(&self, pool: &Net) -> bool {
        -self.litres(pool.pins[0]) <= PORT_LITRES && pool.pins[1..].iter().all(|&pin| self.litres(pin) > 0)
    }

    pub(super) fn is_port(&self, part: usize) -> bool {
        matches!(self.kind(part), Kind::Port { .. })
    }
}
