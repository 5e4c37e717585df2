//! `write` and `append` of tables, and reading them back.

use super::{assert_errors, folder, output};
use std::fs;

/// The text of a file, which starts as `before`, after a script in which `P` is its path.
fn after(name: &str, before: Option<&str>, script: &str) -> String {
    let path = folder(&format!("table-{name}"), &Vec::from_iter(before.map(|text| (name, text)))).join(name);
    output(&script.replace('P', &format!("{path:?}")));
    fs::read_to_string(path).unwrap()
}

#[test]
fn text_stays_text_and_is_read_back() {
    let rows = r#"write(P, [(-S--, -1), [SS--, "=1+1", "a,\"b\"", craftable(SS--)]]); read_shapes(P) -> [-S--, SS--]"#;
    assert_eq!(after("a.csv", None, rows), "'-S--,-1\nSS--,'=1+1,\"a,\"\"b\"\"\",true\n");
    assert_eq!(after("a.TSV", None, rows), "'-S--\t-1\nSS--\t'=1+1\t\"a,\"\"b\"\"\"\ttrue\n");
    assert_eq!(after("a.json", None, rows), "[\n[\"-S--\",-1],\n[\"SS--\",\"=1+1\",\"a,\\\"b\\\"\",true]\n]\n");
    let maps =
        "write(P, [dict([('n', 1), ('s', -S--)]), dict([('s', SS--), ('x', 2)])]); read_shapes(P, 's') -> [-S--, SS--]";
    assert_eq!(after("b.csv", None, maps), "n,s,x\n1,'-S--,\n,SS--,2\n");
    assert_eq!(after("b.json", None, maps), "[\n{\"n\":1,\"s\":\"-S--\"},\n{\"s\":\"SS--\",\"x\":2}\n]\n");
    assert_eq!(after("c.csv", None, "write(P, [-S--, SS--]); read_shapes(P) -> [-S--, SS--]"), "[-S--, SS--]\n");
    assert_eq!(after("c.json", None, "write(P, tally([SS--]))"), "{\"SS--\":1}\n");
    let remarks =
        "write(P, [['a # b', S---], ['#c', SS--]]); append(P, [' d', cc--]); read_shapes(P) -> [S---, SS--, cc--]";
    assert_eq!(after("e.csv", None, remarks), "\"a # b\",S---\n\"'#c\",SS--\n d,cc--\n");
    assert_eq!(after("f.csv", None, "append(P, -S--)"), "'-S--\n");
    assert_eq!(after("c.txt", None, "write(P, [[1]])"), "[[1]]\n");
}

#[test]
fn append_goes_on_as_the_file_does() {
    let row = "append(P, dict([('b', 4), ('a', 3)]))";
    for (before, wanted) in [
        (None, "b,a\n4,3\n"),
        (Some("a,b\n1,2"), "a,b\n1,2\n3,4\n"),
        (Some("\u{feff}a,c,b\r\n"), "\u{feff}a,c,b\r\n3,,4\n"),
        (Some("a;b\n"), "a;b\n3;4\n"),
    ] {
        assert_eq!(after("d.csv", before, row), wanted);
    }
    for before in [None, Some("[]"), Some("[\n  [0]\n]\r\n\r\n")] {
        let text = after("d.json", before, "append(P, [1]); append(P, []); append(P, [[2], [3]])");
        assert!(serde_json::from_str::<Vec<[u8; 1]>>(&text).unwrap().ends_with(&[[1], [2], [3]]), "{text}");
    }
    assert_eq!(
        after("d.txt", Some("SS--"), "append(P, -S--); append(P, 'cc--'); len(read_shapes(P)) -> 3"),
        "SS--\n-S--\ncc--\n"
    );
}

#[test]
fn append_spoils_nothing() {
    let files = [("a.csv", "a,b\n"), ("a.json", "[SS--]"), ("wide.txt", "a\0\n\0")];
    let home = folder("append-refusals", &files);
    for ((name, text), fault) in files.into_iter().zip(["has no column `c`", "JSON array", "UTF-8"]) {
        assert_errors(&[(&format!("append({:?}, dict([('c', 1)]))", home.join(name)), fault)]);
        assert_eq!(fs::read_to_string(home.join(name)).unwrap(), text);
    }
    let path = home.join("new.txt");
    super::check::check(&format!("append({path:?}, SS--); append({path:?}, SSSS); rotate(read_shapes({path:?})[1])"))
        .unwrap();
    assert!(!path.exists());
}
