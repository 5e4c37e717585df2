//! A quick, seeded cousin of the fuzz targets: working scripts with tokens swapped, lost and added.

use crate::engine::{Engine, Settings};
use crate::lang::builtins::{builtins, topics};
use crate::lang::syntax::KEYWORDS;
use crate::lang::{Host, Mode, Session, Source, Value, tokens};
use std::io;

const ODD_TOKENS: &str = "( ) [ ] { } , ; \n \" “ ' \\ # - – -> → |> = == .. + += * % f\"{ fn(x) _ 0 -1 21 9223372036854775807 \
                          모 e\u{301} \u{1b} \u{a0} \u{202e} \u{feff} : ---- {SSSS} \"\" [] unknown parts from ops";

fn assert_safe(shown: &str) {
    assert!(!shown.contains(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t')), "{shown:?}");
}

struct Inspector;

impl Host for Inspector {
    fn value(&mut self, _: Option<&str>, value: &Value) -> io::Result<()> {
        assert_safe(&format!("{value}{}", value.draw(40).unwrap_or_default()));
        Ok(())
    }
}

#[test]
fn broken_scripts_fail_cleanly() {
    let examples = builtins().map(|builtin| builtin.example).chain(topics().map(|topic| topic.example));
    let split = |script: &'static str| tokens(script).map(|token| &script[token.range]).collect::<Vec<_>>();
    // Without `while`, `time` or a range, nothing here runs for long.
    let scripts: Vec<_> =
        examples.filter(|script| !script.contains("time") && !script.contains("..")).map(split).collect();
    let keywords = KEYWORDS.into_iter().filter(|&word| word != "while");
    let odd: Vec<_> = ODD_TOKENS.split(' ').chain(keywords).collect();
    let session = Session::new(Engine::default(), Settings::from_pairs([("time", "0"), ("threads", "1")]).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let (mut ran, mut failed) = (0, 0);
    for _ in 0..20_000 {
        let mut script = random.choice(&scripts).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let donor = if random.bool() { &odd } else { random.choice(&scripts).unwrap() };
            let (start, token) = (random.usize(..=script.len()), *random.choice(donor).unwrap());
            let end = script.len().min(start + random.usize(..2));
            script.splice(start..end, random.bool().then_some(token));
        }
        let text = script.join(if random.u8(..8) == 0 { "" } else { " " });
        match session.clone().run(Source::new("mutant", &text), Mode::Repl, &mut Inspector) {
            Ok(()) => ran += 1,
            Err(error) => {
                assert!(error.position().is_some() && !error.message().contains("something else"), "{text:?}: {error}");
                assert_safe(&error.to_string());
                failed += 1;
            }
        }
    }
    assert!(ran > 1000 && failed > 1000);
}
