use crate::shape::code::{is_code_text, looks_like_code};
use crate::testing::{board, every_board, random_code, shape};
use crate::text::safe;
use crate::{Board, Shape};
use fastrand::Rng;

#[test]
fn every_board_prints_what_it_reads() {
    let mut rng = Rng::with_seed(1);
    for board in every_board() {
        for height in [1, rng.usize(1..=board.layers()), board.layers()] {
            for dressed in [false, true] {
                let code = random_code(&mut rng, height, board.parts(), dressed);
                let read = Shape::parse(&code, board).unwrap();
                assert_eq!(read.to_string(), code);
                assert_eq!(Shape::parse(&read.structure().to_string(), board), Ok(read.structure()));
                let empty_top = format!(":{}", "-".repeat(board.parts() * (1 + usize::from(dressed)))).repeat(25);
                assert_eq!(Shape::parse(&format!("{{{code}{empty_top}}}"), board), Ok(read));
            }
        }
    }
}

#[test]
fn other_spellings_are_read() {
    for (written, meant) in [
        ("----:----", "----"),
        ("--------", "--------"),
        ("{ CuCuCuCu }", "CuCuCuCu"),
        ("XkYkckCk", "XkYkckCk"),
        ("SS—:S−−−", "SS--:S---"),
        ("SS––", "SS--"),
        ("S—", "S---"),
        ("Cu–P-Cu", "Cu--P-Cu"),
    ] {
        assert_eq!(shape(written).to_string(), meant);
    }
    assert_eq!(shape("CcCcCcCc").structure(), shape("SSSS"));
    assert_eq!(shape("cccccccc").structure(), shape("cccc"));
}

#[test]
fn faults_are_named_and_placed() {
    for (code, at_fault, message) in [
        ("cS--:-S--:SS--:cS", "cS", "layer 4 (`cS`) is short: it has 2 parts, and the board has 4"),
        ("SSSS:SSSSS", "SSSSS", "layer 2 (`SSSSS`) is long: it has 5 parts, and the board has 4"),
        ("{CuCuCu}", "CuCuCu", "layer 1 (`CuCuCu`) is short: it has 3 parts, and the board has 4"),
        ("CuCuCuC", "CuCuCuC", "it has 7 characters, and game notation needs 8, two for each part"),
        ("SSS", "SSS", "the code would fit --parts 3"),
        ("cccccc", "cccccc", "the code would fit --parts 3 or --scenario hex (--parts 6)"),
        ("S:S:S:S:S:S", "S", "the code would fit --parts 1 --layers 6"),
        (
            "HuHuHuHuHuHu",
            "HuHuHuHuHuHu",
            "it has 6 parts, and the board has 4; the code would fit --scenario hex (--parts 6)",
        ),
        (
            "SSSS:SSSS:SSSS:SSSS:SSSS:P---:S---",
            "P---",
            "the code has 7 layers, and the board has 5; it would fit --layers 7",
        ),
        ("SSSS:", ":", "layer 2 is missing: a `:` stands only between two layers"),
        ("", "", "the empty shape is written ----"),
        ("ssss", "ssss", "letter case matters in a code: for `ssss`, did you mean `SSSS`?"),
        ("CCCC", "CCCC", "did you mean `cccc` or `CuCuCuCu`?"),
        ("CURUSUWU", "CURUSUWU", "did you mean `CuRuSuWu`?"),
        ("rurururu", "rurururu", "did you mean `RuRuRuRu`?"),
        ("RR--", "RR--", "each type needs a colour after it: for `RR--`, did you mean `RuRu----`?"),
        ("SSSS:sS", "s", "letter case matters, so did you mean `S`?"),
        ("hello", "h", "holds `h`, which is in no code"),
        ("SSSS:SS?S", "?", "layer 2 (`SS?S`) holds `?`, which is in no code"),
        ("SSSS:SS\u{1b}S", "\u{1b}", "layer 2 (`SS\\u{1b}S`) holds the control character U+001B, which is in no code"),
        ("SSSS:CuCuCuCu", "CuCuCuCu", "is in game notation, but layer 1 is in short notation; write all layers alike"),
        ("CuHuCuCu", "Hu", "has `Hu` as part 2, but with 4 parts the types are C R S W"),
        ("CuCuCuPu", "Pu", "has `Pu` as part 4, but a pin is `P-`"),
        ("CuCuCuC-", "C-", "but `-` is not a colour (u r g b c m y w k)"),
        ("RpRp----", "p", "of old codes, which is now `m`, for magenta; did you mean `RmRm----`?"),
        ("CuCuCuCu:cpCp", "p", "for magenta; did you mean `m`?"),
        ("SpSp", "SpSp", "did you mean `SPSP`?"),
        ("{SSSS", "{", "braces must come as one pair around the whole code"),
        ("————", "—", "(em dash, U+2014), so the code could be `----` or `--------`; type plain hyphens"),
        ("SSSS:S−", "−", "and no number of hyphens in its place gives a shape; type plain hyphens"),
    ] {
        let fault = Shape::parse(code, Board::default()).unwrap_err();
        assert!(fault.to_string().ends_with(message), "{code}: {fault}");
        assert_eq!(&code[fault.span()], at_fault, "{fault}");
    }
    let fault = Shape::parse("CuCuCuCuCuCu", board(4, 6)).unwrap_err();
    assert!(fault.to_string().ends_with("with 6 parts the types are H F G"), "{fault}");
}

#[test]
fn any_text_gives_a_shape_or_a_small_clean_error() {
    let letters: Vec<char> = "SSSPPcc----::CuHrXks{}—− \u{7}\u{202e}한".chars().collect();
    let mut rng = Rng::with_seed(2);
    let mut texts: Vec<String> = ["S", "SSSS:", "—", ":", "\u{1b}"].map(|piece| piece.repeat(200_000)).into();
    texts.extend((0..30_000).map(|_| (0..rng.usize(..12)).map(|_| letters[rng.usize(..letters.len())]).collect()));
    for text in texts {
        let board = board(rng.usize(1..4), rng.usize(1..5));
        match Shape::parse(&text, board) {
            Ok(read) => assert_eq!(Shape::parse(&read.to_string(), board), Ok(read)),
            Err(fault) => {
                let message = fault.to_string();
                assert!(message.len() < 500 && message == safe(&message, 500), "{message}");
                assert!(text.get(fault.span()).is_some(), "{text}: {fault:?}");
            }
        }
    }
}

#[test]
fn codes_are_told_from_flags_and_names() {
    for word in ["-", "--", "--cc", "-S--:SS--", "{--CuP-ck}", "SS—"] {
        assert!(is_code_text(word), "{word}");
    }
    for word in ["", "-e", "-h", "-V", "--ops", "--json", "solve", "a.shp"] {
        assert!(!is_code_text(word), "{word}");
    }
    for word in ["S", "SSS", "ssss", "CCCC", "-s--", "SSQS", "CuCuCuCx", "rurururu", "SS:S", "Cu"] {
        assert!(looks_like_code(word), "{word}");
    }
    for word in ["a", "x", "s", "-h", "sum", "claw", "ruby", "east", "shape", "my_shape", "LIMIT", "Sum"] {
        assert!(!looks_like_code(word), "{word}");
    }
}

#[test]
fn the_manual_quotes_real_errors() {
    let rows =
        include_str!("../../../docs/input.md").lines().filter_map(|row| row.strip_prefix("| `")?.split_once("` | ``"));
    let check = |(code, error): (&str, &str)| {
        assert_eq!(format!("{}`` |", Shape::parse(code, Board::default()).unwrap_err()), error);
    };
    assert!(rows.map(check).count() > 3);
}

#[test]
fn a_bad_pattern_is_quoted_as_it_was_typed() {
    for (pattern, words) in [
        ("é???", "layer 1 (`é???`) holds"),
        ("cc??:pp??", "layer 2 (`pp??`) holds `p`, but a pattern has only"),
        ("?u?u?u?u", "layer 1 (`?u?u?u?u`) holds `u`"),
        ("?p?p----", "layer 1 (`?p?p----`) holds `p`"),
        ("?—:?", "layer 1 (`?—`) holds"),
        ("{?c?}", "layer 1 (`?c?`) is short"),
        (
            "??-c-?",
            "layer 1 (`??-c-?`) is long: it has 6 parts, and the board has 4; the code would fit --scenario hex",
        ),
        ("????????", "layer 1 (`????????`) is long"),
        ("????:", "layer 2 is missing"),
        ("????:????:????:????:????:?---", "layer 6 (`?---`) is above the board"),
    ] {
        let fault = Shape::parse_pattern(pattern, Board::default()).unwrap_err().to_string();
        assert!(fault.starts_with(words) && !fault.replace("`S`", "").contains('S'), "{pattern}: {fault}");
    }
}
