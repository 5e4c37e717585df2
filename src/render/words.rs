//! The game's own words for machines and unlocks, for readers who know no script.

use crate::blueprint::{Model, Role};
use crate::physics::Op;
use crate::plan::Unlock;

/// What a picture calls each operation: `Op::name`, or `machine_name`.
pub(crate) type Naming = fn(Op) -> &'static str;

/// Of the two stackers, it names the straight one.
pub(crate) fn machine_name(op: Op) -> &'static str {
    let machines = Model::all().filter(|model| matches!(model.role, Role::Machine { op: its, .. } if its == op));
    machines.map(|model| model.name).min().expect("every operation has a machine")
}

pub(crate) fn unlock_name(unlock: Unlock) -> &'static str {
    let of_role = |role| Model::first(role).name;
    match unlock {
        Unlock::Mixer => of_role(Role::Mixer),
        Unlock::OverflowSplitter => of_role(Role::Overflow),
        Unlock::Trash => of_role(Role::Trash),
        Unlock::Label => of_role(Role::Label),
        Unlock::BentStacker => "Stacker (Bent)",
        Unlock::ThirdFloor => "Third floor",
        Unlock::LargePlatforms => "Large platforms",
        _ => machine_name(Op::ALL.into_iter().find(|&op| Unlock::of(op) == Some(unlock)).expect("it is a machine")),
    }
}

/// A reason or a story, with the game's name wherever it has an operation's or an unlock's.
///
/// `no swap joins it, and stack is switched off` becomes `no Swapper joins it, and the Stacker is switched off`.
pub(crate) fn in_game_words(text: &str) -> String {
    let words = Vec::from_iter(text.split(' '));
    let reworded = |(place, &word): (usize, &&str)| {
        let bare = word.trim_end_matches([',', '.', ';', ':']);
        // These are plain English too, and name a machine only where one is said to be off.
        let is_english = matches!(bare, "stack" | "cut" | "paint" | "trash" | "label")
            && !matches!(words[place + 1..], ["is", "switched", ..] | ["and", "pin_push", ..]);
        let unlock = || Unlock::ALL.into_iter().find(|unlock| unlock.name() == bare).map(unlock_name);
        let Some(name) = Op::from_name(bare).map(machine_name).or_else(unlock).filter(|_| !is_english) else {
            return word.into();
        };
        let has_article = matches!(words[..place], [.., "a" | "no" | "the" | "last"]);
        format!("{}{name}{}", if has_article { "" } else { "the " }, &word[bare.len()..])
    };
    Vec::from_iter(words.iter().enumerate().map(reworded)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_of_machines_are_reworded() {
        for (text, reworded) in [
            ("every cut leaves a part, so no swap joins it", "every cut leaves a part, so no Swapper joins it"),
            ("stack and pin_push are off", "the Stacker and the Pin Pusher are off"),
            ("red paint; paint is switched off", "red paint; the Painter is switched off"),
            ("it needs mixer, which is locked", "it needs the Color Mixer, which is locked"),
            ("stack 2 pieces: destroy_half(SSSS)", "stack 2 pieces: destroy_half(SSSS)"),
        ] {
            assert_eq!(in_game_words(text), reworded);
        }
    }

    #[test]
    fn every_unlock_has_the_name_of_its_building() {
        let is_building = |unlock| Model::all().any(|model| model.name == unlock_name(unlock));
        let others = Vec::from_iter(Unlock::ALL.into_iter().filter(|&unlock| !is_building(unlock)));
        assert_eq!(others, [Unlock::ThirdFloor, Unlock::LargePlatforms]);
    }
}
