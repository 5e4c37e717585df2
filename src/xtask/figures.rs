//! The manual's pictures, and the table of the puzzle's shapes.

use crate::engine::{Claim, Engine, Question, Settings};
use crate::lang::{Bounds, Files, Host, Mode, Replace, Session, Source, Value};
use crate::physics::Op;
use crate::render::{self, Sheet, View};
use crate::shape::code::is_code_text;
use std::cell::RefCell;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

/// Paths in the repository, each with its text.
pub(super) type Texts = Vec<(String, String)>;

/// A host that keeps what a script writes, and shows nothing.
#[derive(Default)]
struct Written(RefCell<Texts>);

impl Host for Written {
    fn value(&mut self, _: Option<&str>, _: &Value) -> io::Result<()> {
        Ok(())
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }
}

impl Files for Written {
    fn open(&self, _: &Path) -> io::Result<Box<dyn Read + Send>> {
        Err(ErrorKind::NotFound.into())
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn write(&self, path: &Path, text: &str, _: Replace) -> io::Result<()> {
        self.0.borrow_mut().push((format!("examples/tricks/{}", path.display()), text.into()));
        Ok(())
    }
}

fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).expect(path)
}

fn question(code: &str, pairs: &[(&str, &str)]) -> Question {
    Settings::from_pairs(pairs.iter().copied()).and_then(|settings| Question::parse([code], settings)).expect(code)
}

pub(super) fn pictures() -> Texts {
    let (engine, mut tricks) = (Engine::default(), Written::default());
    let script = Source::new("pictures.shp", read("examples/tricks/pictures.shp"));
    Session::default().run(script, Mode::Script, &mut tricks).expect("the script runs");
    let plan = |code, pairs| engine.plan(question(code, pairs)).expect(code).run();
    let charts = [
        ("recipe", engine.solve(question("RrRrcbcb:CwCwCwCw:SySySySy", &[("work", "1e10")])).run()),
        ("plan", plan("CuRuCuCu:P-P-P-P-:CcCcCcCc", &[("scenario", "normal"), ("rate", "240"), ("work", "0")])),
        ("blueprint", engine.export(plan("CrCrRuRu", &[("rate", "30"), ("work", "0")])).run()),
    ];
    let charts =
        charts.map(|(name, answer)| (format!("docs/{name}.svg"), render::answer_svg(&answer, Op::name).expect(name)));
    [tricks.0.take(), charts.into()].concat()
}

/// docs/puzzle.md with its table renewed, and the table's pictures.
pub(super) fn puzzle() -> Texts {
    let check = |name: String| {
        let source = Source::new(&name, read(&format!("examples/puzzle/{name}")));
        let mut checked = Session::default().check(source, Bounds::Screened, &mut Written::default()).expect(&name);
        (checked.headers.remove(0).claim, name)
    };
    let scripts: Vec<_> = (1..=13).map(|number| check(format!("{number:02}.shp"))).collect();
    let heading = "| Picture | Shape | Craftable | Reason | Length | Lower bound | Recipe |\n";
    let (engine, mut table, mut texts) = (Engine::default(), format!("{heading}{}|\n", "| --- ".repeat(7)), Vec::new());
    for (row, number) in read("tests/cases/puzzle-5x4.tsv").lines().skip(1).zip(1..) {
        let (code, label) = row.split_once('\t').expect(row);
        let asked = question(code, &[]);
        texts.push((format!("docs/puzzle/{number:02}.svg"), Sheet::of_shapes(View::Side, &asked.shapes).svg()));
        let verdict = engine.craftable(asked.clone());
        assert_eq!(verdict.craftable(), label.parse().ok(), "{code}");
        let script = scripts.iter().find(|(claim, _)| claim.goals == asked.shapes);
        assert_eq!(Some(script.is_some()), verdict.craftable(), "{code}");
        let recipe = script.map_or(" |  | ".into(), |(Claim { length, lower_bound, .. }, name)| {
            let proof = if lower_bound == length { ", minimal" } else { "" };
            format!("{length}{proof} | {lower_bound} | [{name}](../examples/puzzle/{name})")
        });
        // Markdown would take a code's hyphens for dashes.
        let quoted = |word: &str| match word.trim_end_matches([',', ';']) {
            bare if bare.len() >= 4 && is_code_text(bare) => word.replacen(bare, &format!("`{bare}`"), 1),
            _ => word.to_owned(),
        };
        let reason = Vec::from_iter(verdict.reason().unwrap_or_default().split(' ').map(quoted)).join(" ");
        table += &format!(
            "| ![{code} from the side](puzzle/{number:02}.svg) | `{code}` | {label} | {reason} | {recipe} |\n"
        );
    }
    let page = read("docs/puzzle.md");
    let (before, rest) = page.split_once(heading).expect("the page has the table");
    let after = rest.split_once("\n\n").map_or("", |(_, after)| after);
    [texts, vec![("docs/puzzle.md".into(), format!("{before}{table}\n{after}"))]].concat()
}
