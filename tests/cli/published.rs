//! The tables and pictures of the manual that the program generates. `UPDATE_DOCS=1` rewrites them.

use crate::harness::{Folder, objects, repository};
use std::fs;

fn assert_current(name: &str, text: &str) {
    let path = repository().join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, text).unwrap();
    }
    let is_current = fs::read_to_string(path).is_ok_and(|kept| kept == text);
    assert!(is_current, "{name} is out of date: run UPDATE_DOCS=1 cargo test --test cli published");
}

/// The length, the lower bound and the name of the script in examples/puzzle that makes `code`.
///
/// The length is that of the replay. The bound takes a long search, so it is read from the script's first line.
fn kept_recipe(folder: &Folder, code: &str) -> [String; 3] {
    let scripts = fs::read_dir(repository().join("examples/puzzle")).unwrap().map(|entry| entry.unwrap().path());
    let mut scripts = scripts.map(|path| (fs::read_to_string(&path).unwrap(), path));
    let is_for_code = |text: &str| text.split_whitespace().nth(1).unwrap().trim_end_matches(':') == code;
    let (text, path) = scripts.find(|(text, _)| is_for_code(text)).unwrap_or_else(|| panic!("no script makes {code}"));
    let checked =
        folder.write("recipe.shp", format!("{text}\nset goal {code}\n")).run("shapesh check --json recipe.shp");
    let length = objects(&checked.clean())[0]["length"].as_u64().unwrap();
    let heading = text.lines().next().unwrap().to_lowercase();
    let figures: Vec<u64> = heading.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse).collect();
    let bound = if heading.contains("not proven") { figures[1] } else { length };
    assert!(figures[0] == length && bound <= length, "{heading}");
    let name = path.file_name().unwrap().to_str().unwrap();
    let proof = if bound == length { ", minimal" } else { "" };
    [format!("{length}{proof}"), bound.to_string(), format!("[{name}](../examples/puzzle/{name})")]
}

#[test]
fn the_puzzles_table_is_current() {
    let folder = Folder::new();
    let labels = fs::read_to_string(repository().join("tests/cases/puzzle-5x4.tsv")).unwrap();
    let mut table = "| Picture | Shape | Craftable | Reason | Length | Lower bound | Recipe |\n".to_owned()
        + &"| --- ".repeat(7)
        + "|\n";
    for (row, number) in labels.lines().skip(1).zip(1..) {
        let (code, label) = row.split_once('\t').unwrap();
        let answer = &objects(&folder.run(&format!("shapesh craftable --json -- {code}")).clean())[0];
        assert_eq!(answer["craftable"].to_string(), label, "{code}");
        folder.run(&format!("shapesh -e 'svg(side({code}), \"side.svg\")'")).clean();
        assert_current(&format!("docs/puzzle/{number:02}.svg"), &folder.read("side.svg"));
        let recipe = if label == "true" { kept_recipe(&folder, code) } else { Default::default() };
        let words = answer["reason"].as_str().unwrap().split(' ');
        // Markdown would take a code's hyphens for dashes.
        let quoted = |word: &str| match word.trim_end_matches([',', ';']) {
            bare if bare.len() >= 4 && bare.chars().all(|letter| "SPc-:".contains(letter)) => {
                word.replacen(bare, &format!("`{bare}`"), 1)
            }
            _ => word.to_owned(),
        };
        let (reason, recipe) = (words.map(quoted).collect::<Vec<_>>().join(" "), recipe.join(" | "));
        table += &format!(
            "| ![{code} from the side](puzzle/{number:02}.svg) | `{code}` | {label} | {reason} | {recipe} |\n"
        );
    }
    let page = fs::read_to_string(repository().join("docs/puzzle.md")).unwrap();
    let (before, rest) = page.split_at(page.find("| Picture |").unwrap());
    assert_current("docs/puzzle.md", &format!("{before}{table}{}", &rest[rest.find("\n\n").unwrap() + 1..]));
}

#[test]
fn the_pictures_of_the_guide_to_tricks_are_current() {
    let folder = Folder::new();
    folder.run(&format!("shapesh {:?}", repository().join("examples/tricks/pictures.shp"))).clean();
    let guide = fs::read_to_string(repository().join("examples/tricks.md")).unwrap();
    let shown: Vec<_> =
        guide.split("](tricks/").skip(1).filter_map(|link| link.split_once(')')?.0.strip_suffix(".svg")).collect();
    assert!(!shown.is_empty());
    for name in shown {
        assert_current(&format!("examples/tricks/{name}.svg"), &folder.read(&format!("{name}.svg")));
    }
}

#[test]
fn the_charts_of_the_manual_are_current() {
    let charts = [
        ("recipe", "solve RrRrcbcb:CwCwCwCw:SySySySy --time 600"),
        ("plan", "plan CuRuCuCu:P-P-P-P-:CcCcCcCc --scenario normal --rate 300 --time 0"),
        ("blueprint", "plan CrCrRuRu --blueprint --rate 30 --time 0"),
    ];
    let folder = Folder::new();
    for (name, command) in charts {
        folder.run(&format!("shapesh {command} --svg {name}.svg")).ended(0, "");
        assert_current(&format!("docs/{name}.svg"), &folder.read(&format!("{name}.svg")));
    }
}
