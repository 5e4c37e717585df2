//! The subcommands on a terminal: pictures, progress and Ctrl-C.

use crate::harness::{ENDLESS_LOOP, Folder, HARD_SHAPE, objects, run};
use crate::tty::Tty;

fn shown(line: &str) -> Tty {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, line);
    assert_eq!(tty.finish(), Some(0), "{}", tty.text());
    tty
}

#[test]
fn a_terminal_gets_the_reason() {
    let reason = objects(&run("shapesh craftable --json S---:cccc").clean())[0]["reason"].clone();
    let words: Vec<_> = shown("shapesh craftable S---:cccc").text().split_whitespace().map(String::from).collect();
    assert!(words.join(" ").contains(reason.as_str().unwrap()), "{words:?}");
}

#[test]
fn colour_can_be_switched_off_and_the_picture_stays() {
    let coloured = shown("shapesh solve --time 0 CuRrSbWy");
    assert!(coloured.raw.contains(&0x1b));
    for start in ["shapesh --color never", "NO_COLOR=1 shapesh", "TERM=dumb shapesh"] {
        let plain = shown(&format!("{start} solve --time 0 CuRrSbWy"));
        assert!(!plain.raw.contains(&0x1b), "{start}");
        assert_eq!(plain.text(), coloured.text());
    }
}

#[test]
fn pictures_fit_the_terminal() {
    for line in [format!("solve --time 0 {HARD_SHAPE}"), format!("-e {HARD_SHAPE}")] {
        let folder = Folder::new();
        let mut tty = Tty::with_width(&folder, &format!("shapesh {line}"), 40);
        assert_eq!(tty.finish(), Some(0));
        assert!((0..tty.screen().size().0.get()).all(|row| !tty.screen().row_wrapped(row)), "{}", tty.text());
    }
}

#[test]
fn a_game_code_that_differs_on_four_layers_says_so() {
    // Only a pin pusher that destroys the fifth layer makes the target from this tower.
    let (tower, target) = ("Cu------:Cu------:Cu------:Cu------", "P-------:Cu------:Cu------:Cu------");
    let factory = format!("--time 600 --from {tower} --ops -rotate,-stack,-destroy_half,-swap,-crystal_generator");
    for question in ["craftable CODE", "solve CODE", "-e 'craftable CODE'", "-e 'solve CODE'"] {
        let line = format!("shapesh {factory} {}", question.replace("CODE", target));
        assert_eq!(shown(&line).text().matches("would differ on four layers").count(), 1, "{line}");
        let object = &objects(&run(&format!("{line} --json")).clean())[0];
        assert!(object["craftable"] == false && object["craftable_on_four_layers"] == true, "{object}");
    }
    assert!(!run("shapesh craftable --json CuCuCuCu").clean().contains("four"));
}

#[test]
fn ctrl_c_gives_the_best_recipe_so_far_and_skips_the_other_shapes() {
    let folder = Folder::new();
    for question in [format!("solve {HARD_SHAPE} SSSS"), format!("-e 'solve {HARD_SHAPE}; SSSS'")] {
        let mut tty = Tty::start(&folder, &format!("exec shapesh --time 1000 --json {question} > out"));
        assert_eq!(tty.wait_for("searching: best").press("\x03").finish(), Some(130));
        assert!(!tty.text().contains("searching"), "the progress line stays: {}", tty.text());
        let [best] = &objects(&folder.read("out"))[..] else { panic!("{}", folder.read("out")) };
        assert!(best["minimal"] == false && best["lower_bound"].as_u64() < best["length"].as_u64(), "{best}");
        let steps: Vec<_> = best["steps"].as_array().unwrap().iter().map(|step| step.as_str().unwrap()).collect();
        assert!(folder.write("steps", steps.join("\n")).run("shapesh check steps").clean().contains(HARD_SHAPE));
    }
}

#[test]
fn ctrl_c_ends_loops_and_waits_with_status_130() {
    for (line, sign) in [
        (format!("-e '{ENDLESS_LOOP}'"), "begun"),
        ("craftable".into(), "Ctrl-D"),
        ("solve".into(), "Ctrl-D"),
        ("census --verify".into(), "s  "),
    ] {
        let folder = Folder::new();
        let mut tty = Tty::start(&folder, &format!("exec shapesh {line}"));
        assert_eq!(tty.wait_for(sign).press("\x03").finish(), Some(130), "{line}");
    }
}

#[test]
fn pictures_can_be_kept_in_a_pipe() {
    for line in ["craftable S---:cccc", "solve SS--:SS-- --time 600", "-e 'swap(SSSS, PPPP)'"] {
        let (piped, seen) =
            (run(&format!("shapesh --pictures {line}")).clean(), shown(&format!("shapesh {line}")).text());
        assert!(piped.lines().map(str::trim_end).eq(seen.lines().map(str::trim_end)), "{piped}{seen}");
    }
}

#[test]
fn help_and_usage_errors_follow_the_choice_of_colour() {
    assert!(shown("shapesh --help").raw.contains(&0x1b));
    for line in [
        "shapesh --color never --help",
        "shapesh solve -h --colour=never",
        "TERM=dumb CLICOLOR=1 shapesh -h",
        "! shapesh --color never -x",
    ] {
        assert!(!shown(line).raw.contains(&0x1b), "{line}");
    }
}

#[test]
fn help_fits_the_terminal() {
    let tty = shown("shapesh solve --help");
    assert!((0..100).all(|row| !tty.screen().row_wrapped(row)), "{}", tty.text());
}

#[test]
fn notes_and_errors_are_wrapped_between_words() {
    let tall = ["CuCuCuCu"; 5].join(":");
    for line in [
        format!("shapesh craftable {tall}"),
        format!("shapesh -e 'craftable {tall}'"),
        format!("! shapesh solve {tall}:CuCuCuCu"),
    ] {
        let tty = shown(&line);
        assert!(tty.text().contains("layers") && (0..40).all(|row| !tty.screen().row_wrapped(row)), "{}", tty.text());
    }
}
