//! Reasons in words.

use super::column::Flaw;
use super::locked::Lack;
use super::{NoPush, Origin, Reason, Supply};
use crate::shape::{Look, Part, Shape, Wide, Word, with_grid};
use std::fmt::{Display, Formatter, Result};

/// One sentence, without a capital or a full stop.
impl Display for Reason {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let text = match self {
            Self::Start => "it is a start shape",
            Self::Empty => "destroy_half leaves nothing of a shape that has no east half",
            Self::Made { shape, base, origin } => return made(f, shape, base, origin),
            Self::Found => "a recipe for it was found in this factory",
            Self::Falls(shape, loose) => {
                &format!("it does not stand: nothing supports {}", part(shape, loose.lowest()))
            }
            Self::Column(shape, place, flaw) => {
                let parts = shape.board().parts() as u32;
                &format!("column {} cannot be made: {} {}", place % parts + 1, part(shape, *place), fault(*flaw, parts))
            }
            Self::NoLastStep(shape, leaning, push) => &format!(
                "no step can have made it: with or without the pieces that lift off, every cut leaves a part without \
                 support (at best {}), so no swap joins it, and {}",
                part(shape, leaning.lowest()),
                match push {
                    NoPush::LowestLayers => "its lowest layers rule out a pin_push",
                    NoPush::Shielded => "the shock of a pin_push would have shattered its top crystal",
                    NoPush::Searched => "a complete search finds no craftable shape that pin_push turns into it",
                }
            ),
            Self::Tangle { shape, first, width, is_source } => {
                let columns =
                    format!("columns {} to {}", first + 1, (first + width - 1) % shape.board().parts() as u32 + 1);
                let tangle = "lean on each other, and every earlier state of them does too, so no swap can have put them together";
                &match is_source {
                    false => format!("{columns} {tangle}"),
                    true => format!(
                        "every joined shape that stacks and pushes could turn into it is impossible: in {shape}, for one, {columns} {tangle}"
                    ),
                }
            }
            Self::Locked(shape, cells, op, lack) => {
                &format!("{} is switched off, and {}", op.name(), lacking(shape, *cells, *lack))
            }
            Self::Unsupplied(shape, _, supply) => &unsupplied(*supply, shape.is_in_game_notation()),
            Self::Unmixed(colour) => &format!("it needs mixer, which is locked: {colour} paint must be mixed"),
            Self::TooHigh => "it is higher than every start shape, and stack and pin_push are off",
            Self::NeverCut => "its columns differ, but those of a start shape do not, and no operation that cuts is on",
            Self::NeverTurned => {
                "two columns in one half differ, but those of a start shape do not, and no operation turns by one place"
            }
            Self::NotListed { count, in_colour } => {
                let (what, how) =
                    if *in_colour { ("shapes", " in these types and colours") } else { ("structures", "") };
                &format!("it is not in a full listing of the {what} that this factory makes{how} ({count})")
            }
            Self::NotBuiltInTime => {
                "it stands and its columns can be made, but time ran out before it was built or ruled out"
            }
            Self::NotFound { lower_bound } => &format!(
                "working backward from it and forward from the start shapes found no recipe in time, and none has fewer \
                 than {lower_bound} steps"
            ),
            Self::OutOfMemory => "the recipe needs more memory than a search may take; ask for fewer shapes at once",
            Self::Interrupted => "the search was interrupted",
            Self::MixedNotation => "no start shape is in game notation; write the start shapes and the target alike",
            Self::Faulty(fault) => &format!("the recipe that was found does not replay: {fault}"),
            Self::InColour(structure, reason) => {
                &format!("its structure, {structure}, takes these types and colours, and can be made: {reason}")
            }
            Self::ForColours(reason) => &format!("its structure can be made, but for these colours {reason}"),
            Self::StandIn(made, reason) => &format!("{made} counts as it, and for that shape, {reason}"),
            Self::EvenPinned(pinned, reason) => &format!(
                "no shape that the vortex takes for it can be made: even as {pinned}, with a pin wherever one could help, {reason}"
            ),
            Self::NoPinning(reason) => &format!(
                "no shape that the vortex takes for it can be made, whichever of its gaps hold pins; as it is written, {reason}"
            ),
            Self::About(target, reason) => &format!("for {target}, {reason}"),
            Self::Unlock(remedy, reason) => &format!("{remedy}: {reason}"),
        };
        f.write_str(text)
    }
}

fn part(shape: &Shape, place: u32) -> String {
    let (layer, part) = (place as usize / shape.board().parts(), place as usize % shape.board().parts());
    let name = ["gap", "solid", "pin", "crystal"][shape.cell(layer, part).0 as usize];
    format!("the {name} in layer {}, part {}", layer + 1, part + 1)
}

fn fault(flaw: Flaw, parts: u32) -> String {
    const MID_AIR: &str = "is over a gap, and the solid that fell from there stopped in mid-air, which takes";
    let text = match flaw {
        Flaw::NoSolid => {
            "is over a gap, and only a solid that falls from under a crystal can leave one; there is no solid below"
        }
        Flaw::LoneSolid => {
            "is over a gap, and the one solid between it and the crystal below cannot have fallen to leave that gap"
        }
        Flaw::AbovePin => {
            "is above a pin that is not part of the base, and growing the crystal would have turned that pin into crystal"
        }
        Flaw::AboveBareCrystal => {
            "is above a gap that lies directly on a crystal, and nothing can open such a gap once both have grown"
        }
        Flaw::NoLedge if parts < 4 => &format!("{MID_AIR} at least four parts"),
        Flaw::NoLedge => &format!("{MID_AIR} a pin_push that the column shows no sign of"),
    };
    text.into()
}

fn lacking(shape: &Shape, cells: Wide, lack: Lack) -> String {
    const UNCUT: &str = "any cut since the last crystal_generator would have destroyed one of its crystals";
    let part = part(shape, cells.lowest());
    match lack {
        Lack::TwoSolids => format!("nothing else puts {part} over another solid"),
        Lack::RaisedPin => format!("nothing else puts a pin above the base of a column, as {part} is"),
        Lack::FallenSolid => format!("a solid fell from {part}, while only a pin can have held up the crystal above"),
        Lack::FusedGap => {
            format!("so all its crystals grew in one shape, where whatever left {part} was fused to one of them")
        }
        Lack::BrokenBlock => {
            format!("{UNCUT}, yet that step leaves full layers of solids and crystals, and nothing explains {part}")
        }
        Lack::NoOrder => "so its colours cannot have grown in any order".into(),
        Lack::NoHistory => {
            "no pushes, cuts and stacked pieces make it of the full layers that crystal_generator leaves".into()
        }
        Lack::NotJoined => {
            "it is neither two halves that the other steps make, nor what pushes leave after crystal_generator".into()
        }
        Lack::NoStandIn => "no shape that counts as it can be made without it".into(),
        Lack::TwoColumns => "so each half acts as one column, and a board of two parts cannot make those".into(),
    }
}

fn made(f: &mut Formatter, shape: &Shape, base: &Shape, origin: &Origin) -> Result {
    match origin {
        Origin::Columns if base.is_empty() => {
            return f.write_str("it stands and has no crystal, so its pieces can be stacked one at a time");
        }
        Origin::Columns if base == shape => f.write_str("it stands, and its columns can be grown and put side by side"),
        Origin::Columns => write!(f, "{base} can be made"),
        Origin::Halves(east, west) => write!(f, "swap joins the halves {east} and {west}, which can each be made"),
        Origin::Push(source, shattered) => {
            let kind = if shattered.any() { "it is a claw: " } else { "" };
            write!(f, "{kind}pin_push of {source}, which can be made, gives {base}")
        }
    }?;
    match with_grid!(shape.board(), grid => grid.pieces(shape.form().without(base.form().filled())).count()) {
        0 => Ok(()),
        1 => f.write_str("; one piece is stacked on that"),
        count => write!(f, "; {count} pieces are stacked on that"),
    }
}

fn unsupplied(supply: Supply, in_colour: bool) -> String {
    let never = |what: &str| format!("no start shape supplies {what}, and no operation can");
    let off = |what: &str, op| format!("no start shape has {what}, and {op} is switched off");
    match supply {
        Supply::Kind(kind) if in_colour => never(&format!("type {}", kind.letter())),
        Supply::Kind(_) => never("solids"),
        Supply::Trade(kind) => {
            never(&format!("type {}", kind.letter()))
                + "; the game's trade stations do, with the setting `factory game`"
        }
        Supply::Unpaintable(Look { kind, colour }) => {
            format!("no start shape has type {0} in {colour}, and {0} takes no paint", kind.letter())
        }
        Supply::Part(Part::Pin, _) => off("pins", "pin_push"),
        Supply::Part(Part::Crystal, colour) if in_colour => off(&format!("{colour} crystals"), "crystal_generator"),
        Supply::Part(Part::Crystal, _) => off("crystals", "crystal_generator"),
        Supply::Part(_, colour) => off(&format!("{colour} solids"), "paint"),
    }
}
