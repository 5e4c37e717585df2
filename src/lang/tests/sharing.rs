//! Values that share their contents act as copies do, and cost far less.

use super::{Record, new_session, output};
use crate::lang::shared::COPIED;
use crate::lang::{Mode, Source, memory};
use indexmap::IndexMap;

/// Random edits of a few names, each made from any other, beside the same edits of plain copies.
fn against_copies<T: Clone>(start: (&str, T), edit: fn(&mut T, &mut fastrand::Rng) -> String, shown: fn(&T) -> String) {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut script, mut wanted) = (format!("v0 = {}; v1 = v0; v2 = v0; v3 = v0\n", start.0), String::new());
        let mut copies = vec![start.1.clone(); 4];
        for _ in 0..300 {
            let (to, other) = (random.usize(..4), random.usize(..4));
            let from = if random.u8(..4) == 0 { other } else { to };
            copies[to] = copies[from].clone();
            let change = edit(&mut copies[to], &mut random);
            script += &match random.bool() {
                true => format!("v{to} = (fn(v) {{ {change}; v }})(v{from})\n"),
                false => format!(
                    "v{to} = v{from}; {}\n",
                    change.replace("v ", &format!("v{to} ")).replace("v[", &format!("v{to}["))
                ),
            };
            if random.u8(..8) == 0 {
                (script, wanted) = (script + &format!("print(v{other})\n"), wanted + &shown(&copies[other]) + "\n");
            }
        }
        let held = memory::held();
        assert_eq!(output(&script), wanted, "seed {seed}");
        // The strings of one character are made once, and stay.
        assert!(seed == 0 || memory::held() == held, "seed {seed} leaks");
    }
}

#[test]
fn lists() {
    let edit = |list: &mut Vec<usize>, random: &mut fastrand::Rng| {
        let (item, place) = (random.usize(..100), random.usize(..list.len()));
        match random.u8(..6) {
            0 => (list.push(item), format!("v += [{item}]")).1,
            1 => (list.insert(0, item), format!("v = [{item}] + v ")).1,
            2 => (list.pop(), "v = v[..-1]".into()).1,
            3 => (list.drain(..2).count(), "v = v[2..]".into()).1,
            4 => (list.extend([item; 2]), format!("v += [{item}, {item}]")).1,
            _ => (list[place] = item, format!("v[{place}] = {item}")).1,
        }
    };
    against_copies(("[] + (0..150)", Vec::from_iter(0..150)), edit, |list| format!("{list:?}"));
}

#[test]
fn strings() {
    let edit = |text: &mut Vec<char>, random: &mut fastrand::Rng| {
        let (letter, place) = (random.choice(['a', 'é', '모']).unwrap(), random.usize(..text.len()));
        match random.u8(..5) {
            0 => (text.push(letter), format!("v += '{letter}'")).1,
            1 => (text.insert(0, letter), format!("v = '{letter}' + v ")).1,
            2 => (text.pop(), "v = v[..-1]".into()).1,
            3 => (text.remove(0), "v = v[1..]".into()).1,
            _ => (text.push(text[place]), format!("v += v[{place}]")).1,
        }
    };
    let start = Vec::from_iter(crate::text::strings(0..600).join("é").chars());
    against_copies(("join(0..600, 'é')", start), edit, |text| String::from_iter(text));
}

#[test]
fn maps() {
    let edit = |map: &mut IndexMap<usize, usize>, random: &mut fastrand::Rng| {
        let (key, known) =
            (random.usize(..400), *map.get_index(random.usize(..map.len()).pow(2) / map.len()).unwrap().0);
        match random.u8(..5) {
            0 => (map.insert(key, 7), format!("v[{key}] = 7")).1,
            1 => (map[&known] += 1, format!("v[{known}] += 1")).1,
            _ => (map.shift_remove(&known), format!("v = remove(v , {known})")).1,
        }
    };
    let start = IndexMap::from_iter((0..200).map(|key| (key, 1)));
    against_copies(("tally(0..200)", start), edit, |map| format!("dict({:?})", Vec::from_iter(map)));
}

#[test]
fn a_value_inside_itself_is_freed() {
    let run = || output("xs = [] + (0..99); d = tally(xs); for i in 0..9 { xs += [xs]; xs[0] = xs[..50]; d[i] = d }");
    let held = (run(), memory::held()).1;
    assert_eq!((run(), memory::held()).1, held);
    output("state = dict([('last', 0)]); for i in 0..999 { state['last'] = remove(state, 'last') }");
}

/// Time would tell the same, but not on a busy machine.
#[test]
fn no_loop_copies_more_than_a_few_items_a_turn() {
    let scripts = include_str!("../../../benches/language/growth.txt").lines().filter_map(|line| line.split_once(' '));
    for (_, script) in scripts.filter(|(_, script)| !script.contains("write")) {
        for mode in [Mode::Script, Mode::Repl] {
            COPIED.set(0);
            new_session()
                .run(Source::new("test", format!("N = 9000; {script}")), mode, &mut Record::default())
                .unwrap();
            assert!(COPIED.get() < 100 * 9000, "{}: {script}", COPIED.get());
        }
    }
}
