use super::blueprint;
use crate::blueprint::envelope::pack;
use crate::blueprint::foundation::Foundation;
use crate::blueprint::tile::Side;
use crate::blueprint::{Blueprint, Tile, data};
use crate::shape::Colour;

fn error(text: &str) -> String {
    Blueprint::decode(text).unwrap_err().to_string()
}

#[test]
fn a_string_reads_back_however_it_was_pasted() {
    let mut written = blueprint("belt -3 0 0 E; CutterDefault* 4 -7 2 N; LabelDefault 0 1 1 S");
    written.buildings[2].data = data::from_text("Grüße");
    let string = written.encode(Some("CuCuCuCu"));
    assert!(string.starts_with("SHAPEZ2-4-H4sI") && string.ends_with('$'));
    let wrapped = format!("{}\r\n  {}", &string[..40], &string[40..]);
    let lines = Vec::from_iter(string.as_bytes().chunks(50).map(|line| std::str::from_utf8(line).unwrap()));
    let bare = string.trim_end_matches(['$', '=']);
    for text in [
        string.clone(),
        wrapped,
        format!("Try this: `{string}`. It cost $5.\n"),
        string.replace("-4-", "-1-"),
        string.replace("-4-", "-\n4-\n"),
        string.replace('$', ""),
        format!("{bare}\nHave fun, it cost $5"),
        format!("All start with SHAPEZ2- or SHAPEZ2-4-H4sI and so on, as does this one here:\n{string}"),
        format!("> {}\n", lines.join("\r\n> > ")),
        format!("> {}\nHere it is again: {string}", lines.join("\n> ")),
    ] {
        assert_eq!(Blueprint::decode(&text).unwrap(), written);
    }
}

#[test]
fn format_5_wraps_arrays_and_bytes() {
    let json = r#"{"V":1138,"BP":{"$type":"Island","Entries":{"$type":"x[]","$values":[
        {"X":-1,"Y":2,"Z":0,"R":1,"T":"Foundation_1x1","C":null,"B":{"$type":"Building","Entries":{"$values":[
            {"X":3,"Y":4,"L":1,"R":2,"T":"LabelDefaultInternalVariant","C":{"$type":"System.Byte[], mscorlib","$value":"AgBoaQ=="}}]}}},
        {"T":"Foundation_1x1","B":null}]}}}"#;
    let read = Blueprint::decode(&pack(json).replace("-4-", "-5-").replace('$', r#"["icon:a-b"]_12$"#)).unwrap();
    let [label] = &read.buildings[..] else { panic!("{read:?}") };
    assert_eq!((label.anchor, label.facing, data::text(&label.data)), (Tile::new(-17, 44, 1), Side::West, Some("hi")));
    assert_eq!(read.platforms.len(), 2);
}

#[test]
fn a_damaged_string_names_the_damage() {
    let good = blueprint("belt 0 0 0 E").encode(None);
    let entry = |entry: &str| pack(&format!(r#"{{"V":1137,"BP":{{"$type":"Building","Entries":[{entry}]}}}}"#));
    for (text, cause) in [
        ("CuCuCuCu".into(), "there is no blueprint here"),
        (format!("{good}\n{}", blueprint("belt 1 0 0 E").encode(None)), "more than one"),
        (good[..50].into(), "cut short"),
        (good.replace("-4-", "-6-"), "format is `6`"),
        (good.replace("H4sI", "H4s…"), "`…` (U+2026)"),
        (good.replace("H4sI", "H4s"), "letters are missing"),
        (format!("{}AAAA{}", &good[..50], &good[54..]), "does not unpack"),
        (pack("[1"), "JSON"),
        (pack(r#"{"V":1000,"BP":{"$type":"Building"}}"#), "version 1000"),
        (pack(r#"{"V":1137,"BP":{"$type":"Train"}}"#), "`Train`"),
        (entry(r#"{"X":1}"#), "missing field `T`"),
        (entry(r#"{"T":"a","X":-2147483648}"#), "the coordinate -2147483648"),
        (entry(r#"{"T":"a","C":"?"}"#), "`C` is not base64"),
    ] {
        assert!(error(&text).contains(cause), "{cause}: {}", error(&text));
    }
}

#[test]
fn a_string_too_large_for_the_memory_is_refused() {
    let error = |kind: &str, entries: &str| {
        let text = pack(&format!(r#"{{"V":1137,"BP":{{"$type":"{kind}","Entries":[{entries}{{"T":"a"}}]}}}}"#));
        Blueprint::decode_within(&text, 1_600_000).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(error("Building", &r#"{"T":"a"},"#.repeat(990)), Ok(()));
    for (kind, entries, limit) in [
        ("Building", r#"{"T":"a"},"#.repeat(1000), "1000 entries"),
        ("Building", " ".repeat(120_000), "120000 bytes"),
        ("Building", r#"{"T":"ControlledSignal"},"#.repeat(100), "2000 tiles"),
        ("Island", r#"{"T":"Foundation_3x3"},"#.repeat(20), "2000 tiles"),
    ] {
        assert!(error(kind, &entries).unwrap_err().contains(limit), "{limit}");
    }
}

#[test]
fn extra_data_has_the_games_bytes() {
    assert_eq!(data::from_code("Cu------"), b"\x01\x01\x08\x00Cu------");
    assert_eq!(data::from_paint(Colour::Red), b"\x01r");
    assert_eq!((data::code(&[0]), data::paint(&[0]), data::text(b"\x09\x00short")), (None, None, None));
}

#[test]
fn the_smallest_platform_may_be_turned() {
    let holding = |width, height| Foundation::holding(width, height).map_or("none".into(), |found| found.to_string());
    let sizes = [(14, 14), (14, 15), (15, 15), (14, 74), (35, 34), (54, 54), (55, 35)];
    assert_eq!(sizes.map(|(width, height)| holding(width, height)), ["1x1", "1x2", "2x2", "1x4", "2x3", "3x3", "none"]);
}
