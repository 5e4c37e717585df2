use crate::input::{Beside, Column, Entry, InputError, List, MAX_LINE, read_text};
use crate::testing::saved_forms;
use crate::{Board, Shape};
use std::io::{self, Read};

/// Gives one byte a read, so that every character and line end is split.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn entries(source: impl Read, column: Option<Column>) -> impl Iterator<Item = (usize, Entry)> {
    List::new(source, Board::default(), column).flat_map(Result::unwrap)
}

fn outline((line, entry): (usize, Entry)) -> String {
    match entry {
        Entry::Shape(shape, _, None) => format!("{line} {shape}"),
        Entry::Shape(shape, _, Some(rate)) => format!("{line} {shape} at {rate}"),
        Entry::Note(_) => format!("{line} note"),
        Entry::OtherColumn(_) => format!("{line} other"),
        Entry::Fault(_) => format!("{line} fault"),
    }
}

fn listed(source: impl Read) -> Vec<String> {
    entries(source, None).map(outline).collect()
}

/// Each list has `|` for its line breaks, and gives the outline beside it however it is saved and however it arrives.
#[track_caller]
fn assert_lists(column: Option<&str>, cases: &[(&str, &str)]) {
    let read = |source: &mut dyn Read| {
        entries(source, column.map(|column| column.parse().unwrap())).map(outline).collect::<Vec<_>>().join("|")
    };
    let mut wrong = Vec::new();
    for (list, expected) in cases {
        let forms = saved_forms(&format!("{}\n", list.replace('|', "\n")));
        let mut outlines = forms.iter().flat_map(|bytes| [read(&mut &bytes[..]), read(&mut Trickle(bytes))]);
        wrong.extend(outlines.find(|found| found != expected).map(|found| format!("{list} gives {found}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn text_is_the_same_however_it_was_saved() {
    for text in ["a = SSSS\n\n# 도형 🙂\nb\n", "# 도형을 만드는 방법입니다\nSSSS\n", "1\n"] {
        for bytes in saved_forms(text) {
            assert_eq!(read_text(&bytes[..]).unwrap(), text, "{bytes:?}");
            assert_eq!(read_text(Trickle(&bytes)).unwrap(), text, "{bytes:?}");
        }
    }
    assert_eq!(read_text(io::empty()).unwrap(), "");
}

#[test]
fn a_stray_byte_spoils_only_what_it_stands_in() {
    assert_eq!(read_text(&b"SSSS # \xb5\xb5"[..]).unwrap(), "SSSS # \u{fffd}\u{fffd}\n");
    assert_eq!(read_text(&b"\xff\xfea\0\x00\xd8b\0"[..]).unwrap(), "a\u{fffd}b\n");
    assert_eq!(listed(&b"SSSS,\xb5\xb5\nS\xffSS\nPPPP"[..]), ["1 SSSS", "2 fault", "3 PPPP"]);
}

#[test]
fn a_nul_asks_for_utf8_after_the_lines_before_it() {
    for (bytes, line) in [(&b"a\0\n\0"[..], 1), (b"\0a\0\n", 1), (b"\xff\xfe\0\0a\0\0\0", 1), (b"a\nb\n# \0\nc", 3)] {
        for error in [read_text(bytes).unwrap_err(), read_text(Trickle(bytes)).unwrap_err()] {
            assert!(error.line() == Some(line) && error.to_string().ends_with("save the file as UTF-8"), "{bytes:?}");
        }
    }
    let chunks = List::new(&b"SSSS\nPPPP\nS\0"[..], Board::default(), None);
    let counts: Vec<_> = chunks.map(|chunk| chunk.map(Iterator::count).ok()).collect();
    assert_eq!(counts, [Some(2), None]);
}

#[test]
fn a_long_line_is_refused_and_the_rest_is_read() {
    let around = |length| b"SSSS\n".chain(io::repeat(b'S').take(length as u64)).chain(&b"\nPPPP\n"[..]);
    assert_eq!(read_text(around(MAX_LINE)).unwrap().len(), MAX_LINE + 11);
    assert!(matches!(read_text(around(MAX_LINE + 1)), Err(InputError::LongLine { line: 2 })));
    assert!(matches!(read_text(io::repeat(b'S')), Err(InputError::LongLine { line: 1 })));
    assert_eq!(listed(around(2 * MAX_LINE)), ["1 SSSS", "2 fault", "3 PPPP"]);
    assert!(matches!(
        List::new(io::repeat(b'S'), Board::default(), None).last(),
        Some(Err(InputError::Endless { line: 1 }))
    ));
}

#[test]
fn lists_are_read_as_people_write_them() {
    let list = "My shapes|shape;note|# 주석||SSSS|  SS--  # half|\"PPPP\",x|{CuCuCuCu}\t3|;;|“S—”;|'-S--|\"# a, b\",,|\
                =\"--SS\"|shape|SSSS PPPP|,SSSS|SSSS:|cccc:----|\tSS--\tindented|// SSSS|#SSSS|SS--#x|#1 was easy";
    let expected = "1 note|2 note|5 SSSS|6 SS--|7 PPPP|8 CuCuCuCu|10 S---|11 -S--|13 --SS|\
                    14 fault|15 fault|16 fault|17 fault|18 cccc|19 SS--|22 SS--";
    assert_lists(None, &[(list, expected), ("\tSSSS|SS--,x", "1 SSSS|2 SS--"), ("", "")]);
}

#[test]
fn a_spreadsheets_errors_are_faults_and_its_guards_are_dropped() {
    assert_lists(
        None,
        &[
            ("SS--|#NAME?|SSSS", "1 SS--|2 fault|3 SSSS"),
            ("#VALUE!,a|\"#¿NOMBRE?\";b|#N/A|Err:509|#ИМЯ?|SSSS", "1 fault|2 fault|3 fault|4 fault|5 fault|6 SSSS"),
            ("name,shape|a,#ERROR!|b,SSSS|#REF!,SS--", "1 note|2 fault|3 SSSS|4 SS--"),
            ("# what?|#why?|SSSS", "3 SSSS"),
            ("\"=\"\"--cc\"\"\"|\"'--cc\",x|\" --cc \";x", "1 --cc|2 --cc|3 --cc"),
        ],
    );
}

#[test]
fn a_quoted_cell_may_span_lines_and_a_stray_quote_swallows_nothing() {
    assert_lists(
        None,
        &[
            ("SS--,\"was|SSSS, before\"|cc--", "1 SS--|1 note|3 cc--"),
            ("SS--;\"a \"\"b\"\"||# c\";\"d|e\"|cc--|SSS", "1 SS--|5 cc--|6 fault"),
            ("\"my|name\",shape|\"one|two\",SS--|x,SSSS", "1 note|3 SS--|5 SSSS"),
            ("SS--,\"never closed|SSSS|cc--", "1 SS--|2 SSSS|3 cc--"),
            ("SS--,\"open|SSSS,\"shut\"|cc--,5\" wide|PPPP,6\"", "1 SS--|2 SSSS|3 cc--|4 PPPP"),
            ("# a,\"b|SSSS|SS-- # c,\"d|cc--,e\"", "2 SSSS|3 SS--|4 cc--"),
        ],
    );
    assert_eq!(listed(format!("SS--,\"\n{}PPPP,x\"", "SSSS\n".repeat(50_000)).as_bytes()).len(), 50_002);
}

#[test]
fn a_code_in_braces_is_read_out_of_its_text() {
    assert_lists(
        None,
        &[
            ("goal one {CuCuCuCu}|SS--", "1 CuCuCuCu|2 SS--"),
            ("{SSSS} a remark|{CuCuCuCu} /size:80|well, try {--cc}; or {cc--}", "1 SSSS|2 CuCuCuCu|3 --cc|3 cc--"),
            ("Goal #1 {SSSS}|#2 {SS--}|{cc--} # not {PPPP}", "1 SSSS|2 SS--|3 cc--"),
            ("goals {draft}|first {SSS}|SSSS|SSS,see {SSSS}", "1 note|2 fault|3 SSSS|4 fault"),
        ],
    );
}

#[test]
fn a_near_miss_is_never_a_title() {
    for miss in [
        "CuCuCuCx",
        "ssss",
        "SSS",
        "SSS\ttrue",
        "Sccx",
        "cucucucx",
        "S S - -",
        "SS-- half",
        "1. SS--",
        "goal: CuCuCuCu",
        "half,SSS",
        "try SSSSS",
        "{SSSS",
        "---",
        "S",
    ] {
        assert_lists(None, &[(&format!("{miss}|SSSS"), "1 fault|2 SSSS")]);
    }
    for title in [
        "Sum;total",
        "goal,pcs",
        "shape,SPECS",
        "My goals - 2024",
        "SHAPES",
        "Copy of sub-goals (v1.2)",
        "sep=;",
        "=====",
        "도형 목록",
        "CPU",
    ] {
        assert_lists(None, &[(&format!("{title}|SSSS"), "1 note|2 SSSS")]);
    }
    assert_lists(None, &[("shape|SSS|note|SSSS", "1 note|2 fault|3 fault|4 SSSS")]);
}

#[test]
fn the_column_that_holds_the_codes_is_found() {
    assert_lists(
        None,
        &[
            ("name,shape|half,SS--|full,SSSS|Total,2", "1 note|2 SS--|3 SSSS|4 note"),
            ("1;a, b;SS--;1,5|2;c;SSSS;2,5|;;;4", "1 SS--|2 SSSS|3 note"),
            ("#,code|#1,SS--|#2,SSS|# 3,SSSS|4,", "2 SS--|3 fault|5 fault"),
            ("name\tshape|\tSS--|full\tSSSS", "1 note|2 SS--|3 SSSS"),
            ("name,shape|one,|two,oops|three,SSSS", "1 note|2 fault|3 fault|4 SSSS"),
            ("SS--,SSSS,cc--", "1 SS--|1 other"),
            ("SS--|cc--,\"CuCuCuCu\"", "1 SS--|2 cc--|2 other"),
            ("from,Shape|SSSS,SS--", "1 note|2 SS--|2 other"),
            ("SSS,SSSS|SS--,SSSS", "1 fault|2 SS--|2 other"),
            ("-,SS--|a,SSSS", "1 SS--|2 SSSS"),
        ],
    );
}

#[test]
fn a_column_may_be_asked_for() {
    assert_lists(
        Some("2"),
        &[("SS--,SSSS,cc--|SS--|a,PPPP", "1 SSSS|2 fault|3 PPPP"), ("a;b|SS--;cc--", "1 note|2 cc--")],
    );
    assert_lists(Some("2"), &[("x;SSS|y;SS--", "1 fault|2 SS--")]);
    assert_lists(Some("1"), &[("SS--,SSSS", "1 SS--")]);
    assert_lists(
        Some("goal"),
        &[("Plan|shape;\"Goal\"|SSSS;SS--", "1 note|2 note|3 SS--"), ("# from,goal|SSSS,SS--", "2 SS--")],
    );
    let mut list = List::new(&b"from,to\nSSSS,SS--\n"[..], Board::default(), "goal".parse().ok());
    let error = list.next().unwrap().err().unwrap().to_string();
    assert_eq!(error, "no header names a column `goal`; the header is `from,to`");
    assert!(list.next().is_none());
}

#[test]
fn faults_name_their_cause() {
    for (list, cause) in [
        ("name,shape", "the list has no codes"),
        ("ssss\nSSSS", "did you mean `SSSS`"),
        ("half,SSS\nfull,SSSS", "(`SSS`) is short"),
        ("SSSS\n#NAME?", "a spreadsheet's error"),
        ("SSSS\n1,SS--", "--column 2"),
        ("SS-- half", "put it in braces"),
    ] {
        let fault = entries(list.as_bytes(), None).find(|(_, entry)| matches!(entry, Entry::Fault(_)));
        assert!(matches!(&fault, Some((_, Entry::Fault(fault))) if fault.contains(cause)), "{list}: {fault:?}");
    }
}

/// Rows of random cells: nothing panics, and the result depends neither on how the bytes arrive nor on the fast path.
#[test]
fn any_rows_are_read_alike_in_any_pieces() {
    let pieces = [
        "SS--", "\"SS--\"", "\nSS--", "SSS", "shape", "\"", "\"", ",", ";", "\t", "\n", "\n", "#", " ", "{", "}", "é",
        "1", "total", "[", "]", "(", ")", "-> True",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..3000 {
        let mut list: String = (0..random.usize(..16)).map(|_| *random.choice(&pieces).unwrap()).collect();
        if list.trim_start().starts_with(['[', '{']) {
            // It may open JSON, where a fault ends the list.
            list.insert(0, '1');
        }
        assert_eq!(listed(list.as_bytes()), listed(Trickle(list.as_bytes())), "{list:?}");
        let (mut fast, list) = (Vec::new(), format!("SSSS\n{list}"));
        for mut chunk in List::new(list.as_bytes(), Board::default(), None).map(Result::unwrap) {
            loop {
                let keep = |shape: &Shape, line, beside: Beside| {
                    fast.push((line, Entry::Shape(shape.clone(), beside.cells().into(), None)));
                    Ok::<_, ()>(())
                };
                chunk.plain_rows(keep).unwrap();
                let Some(entry) = chunk.next() else { break };
                fast.push(entry);
            }
        }
        assert_eq!(fast, Vec::from_iter(entries(list.as_bytes(), None)), "{list:?}");
    }
}

#[test]
fn lines_keep_their_numbers_across_chunks() {
    let text = "SSSS:SS--\r\n\r\n".repeat(40_000);
    assert!(List::new(text.as_bytes(), Board::default(), None).count() > 2);
    let expected: Vec<_> = (0..40_000).map(|index| format!("{} SSSS:SS--", 2 * index + 1)).collect();
    assert!(listed(text.as_bytes()) == expected);
}

#[test]
fn a_code_beside_braces_or_after_a_number_is_not_lost_in_silence() {
    assert_lists(
        None,
        &[
            ("SS-- {SSSS}", "1 SSSS|1 note"),
            ("{SSSS} then CuCuCuCx", "1 SSSS|1 note"),
            ("{SS--} {cc--", "1 SS--|1 note"),
            ("goal one {SS--} and {cc--} too", "1 SS--|1 cc--"),
            ("SSSS|#1 cc--|#2: CuCuCuCu|#3 is still to do", "1 SSSS|2 note|3 note"),
        ],
    );
}

#[test]
fn a_wrong_sign_for_each_gap_is_a_near_miss() {
    for typed in ["SS__", "SS..", "SS00", "Cu00Cu00", "СuСuСuСu"] {
        assert_lists(None, &[(&format!("{typed}|SSSS"), "1 fault|2 SSSS")]);
    }
    assert_lists(None, &[("====|SSSS", "1 note|2 SSSS"), ("2000|SSSS", "1 note|2 SSSS")]);
}

#[test]
fn a_stated_answer_is_a_remark() {
    assert_lists(
        None,
        &[
            ("\"SSSS\" -> True|\"cS--:-S--\" -> False", "1 SSSS|2 cS--:-S--"),
            ("“-S--” → true|SS-- -> False (no, see cc--)|'--SS'->True; 가능", "1 -S--|2 SS--|3 --SS"),
            ("Examples|SS--->True|---- --> True|cc-- => unknown # x", "1 note|2 SS--|3 ----|4 cc--"),
            ("name,shape|a,SS-- -> True|old -> new,cc--", "1 note|2 SS--|3 cc--"),
            ("\"SSS\" -> True|SS-- -> cc--|-> True", "1 fault|2 fault|3 fault"),
        ],
    );
}

#[test]
fn a_written_list_gives_all_its_shapes() {
    assert_lists(
        None,
        &[
            ("[SS--, -S--]|[]|[\"cc--\", \"--cc\"]|[PPPP]", "1 SS--|1 -S--|3 cc--|3 --cc|4 PPPP"),
            ("(SS--, --SS)|set_of([SS--, -S--])|set_of([])|set_of()", "1 SS--|1 --SS|2 SS--|2 -S--"),
            ("set_of([\"SS--\", \"-S--\"])|[(cc--, --cc), [SSSS]]", "1 SS--|1 -S--|2 cc--|2 --cc|2 SSSS"),
            ("SSSS|[SS--, -S--] # more|cc--", "1 SSSS|2 SS--|2 -S--|3 cc--"),
            ("[SS--, SSS, oops, cc--]", "1 SS--|1 fault|1 fault|1 cc--"),
            ("[(\"a, \\\"b)\", SS--), (\"c\", cc--)]", "1 SS--|1 cc--"),
            ("[Goals]|(try {cc--})|SS--", "1 note|2 cc--|3 SS--"),
            ("[|  SS--,|  -S--,|]", "2 SS--|3 -S--"),
            ("[a],SS--,[b]", "1 SS--"),
        ],
    );
    assert_eq!(listed(format!("{}SS--{}", "(".repeat(5000), ")".repeat(5000)).as_bytes()), ["1 fault"]);
}

#[test]
fn a_written_table_reads_back() {
    assert_lists(
        None,
        &[
            ("shape,length|'-S--,2|'----,0", "1 note|2 -S--|3 ----"),
            ("'-S--|SS--", "1 -S--|2 SS--"),
            ("goal|'-S--", "1 note|2 -S--"),
            ("'=a, b\t'-S--|-1\tSS--", "1 -S--|2 SS--"),
            ("[|{\"shape\":\"-S--\",\"length\":2},|{\"length\":1,\"shape\":\"SS--\"}|]", "2 -S--|3 SS--"),
            ("[|[\"-S--\",2],|[\"SSS\",1],|[\"oops\",\"cc--\"]|]", "2 -S--|3 fault|4 fault|4 other"),
            ("[|[\"name\",\"goal\"],|[\"a\",\"-S--\"]|]", "2 note|3 -S--"),
            ("[|[\"-S--\"]|]", "2 -S--"),
            ("[|]", ""),
        ],
    );
    for column in ["2", "TO"] {
        assert_lists(
            Some(column),
            &[
                ("from,to|SS--,'-S--", "1 note|2 -S--"),
                ("[|{\"from\":\"SS--\",\"to\":\"-S--\"},|{\"from\":\"cc--\"}|]", "2 -S--|3 fault"),
                ("[[\"from\",\"to\"],[\"SS--\",\"-S--\"]]", "1 note|1 -S--"),
                ("[\"from\",\"to\"]|[\"SS--\",\"-S--\"]", "1 note|2 -S--"),
            ],
        );
    }
}

#[test]
fn json_is_read_however_it_is_laid_out() {
    assert_lists(
        None,
        &[
            ("[{\"n\":\"a # b\",\"goal\":\"-S--\"},{\"goal\":\"\\u0053S--\"}]", "1 -S--|1 SS--"),
            ("|[|  {|    \"goal\": \"-S--\"|  },|  {|    \"goal\": \"SS--\"|  }|]", "3 -S--|6 SS--"),
            ("[|  \"-S--\",|  \"SS--\",|  null|]", "2 -S--|3 SS--|4 fault"),
            (
                "{\"shape\":\"-S--\"}|{\"line\":2,\"error\":\"x\"}|{\"shapes\":[\"SS--\",\"cc--\"]}",
                "1 -S--|2 fault|3 SS--|3 cc--",
            ),
            ("{|\"value\": \"-S--\"|}|{|\"value\": [\"SS--\"]|}", "1 -S--|4 SS--"),
            ("[\"a\",\"b\"]", "1 fault|1 fault"),
            ("{\"n\":NaN}|{\"shape\":\"SS--\"}", "1 fault|2 SS--"),
        ],
    );
    let error = |list: &str, column: &str| {
        let mut chunks = List::new(list.as_bytes(), Board::default(), column.parse().ok());
        chunks.find_map(Result::err).map(|error| (error.line(), error.to_string())).unwrap()
    };
    assert_eq!(error("[\n\"SS--\",\n]\n", "1"), (Some(3), "the JSON is not valid: expected value".into()));
    assert_eq!(error("[\n\"SS--\"\n", "1").0, Some(2));
    assert_eq!(error("[{\"a\":\"SS--\",\"b\":1}]", "c").1, "no header names a column `c`; the header is `a,b`");
}

#[test]
fn a_shape_keeps_the_cells_beside_it() {
    for (list, expected) in [
        ("Goals\nshape,name,,name\nSS--,half,x,y,,", "name=half 3=x 4=y"),
        ("name;code;n\n\"the \"\"big\"\"\none\";SS--;'-1", "name=the \"big\"\none n=-1"),
        ("SSSS\nSS--\t'tis, a\t''=b # remark", "2='tis, a 3='=b"),
        ("shape,name\nSS--,", "name="),
        ("name,shape\nhalf,/view {SS--}", "name=half"),
        ("[\n{\"b\": [1,\n 2], \"shape\": \"SS--\", \"a\": 1.50}]", "b=[1,2] a=1.50"),
        ("(SS--, \"half\")", "2=half"),
        ("SS--,,", ""),
        ("from,to\nSS--,'--cc", ""),
        ("well, try {SS--}", ""),
        ("SS-- -> True, of course", ""),
    ] {
        let rows = entries(list.as_bytes(), None).filter_map(|(_, entry)| match entry {
            Entry::Shape(_, cells, _) => Some(Vec::from_iter(cells.iter().map(|(key, text)| format!("{key}={text}")))),
            _ => None,
        });
        assert_eq!(rows.last().unwrap().join(" "), expected, "{list}");
    }
}

#[test]
fn a_code_may_have_a_rate() {
    assert_lists(
        None,
        &[
            (
                "CuCu----@1,440|----SuWu @ 2/s|SS--@4 belts # iron",
                "1 CuCu---- at 1,440|2 ----SuWu at 2/s|3 SS-- at 4 belts",
            ),
            ("SS--|SS--@80/3|SS--@|SSS@60|# SS--@60", "1 SS--|2 SS-- at 80/3|3 SS-- at |4 fault"),
            ("SS--@1,440,iron|SS--@1,5;tin|SS--@60, 120", "1 SS-- at 1,440|2 SS-- at 1,5|3 SS-- at 60"),
            ("a@b.org,SS--@1,440,x|me@home,-S--", "1 SS-- at 1,440|2 -S--"),
            ("\"SS--@1,440\",x|'--SS@30|=\"--SS@2/s\"", "1 SS-- at 1,440|2 --SS at 30|3 --SS at 2/s"),
            ("shape,count|SS--@60,120|SS--@1,440,120", "1 note|2 SS-- at 60|3 SS-- at 1,440"),
            ("shape\tname|SS--@1,440", "1 note|2 SS-- at 1,440"),
            ("Goals, week 2|SS--@1,440", "1 note|2 SS-- at 1,440"),
            ("[SS--@1,440, -S--@2,--S-]", "1 SS-- at 1,440|1 -S-- at 2|1 --S-"),
            ("[\"SS--@1,440\"]|{\"n\": 1, \"goal\": \"-S--@2/s\"}", "1 SS-- at 1,440|2 -S-- at 2/s"),
            ("{SS--} @sam|{SS--}@60|SS--,@60", "1 SS--|2 SS-- at 60|3 SS--"),
            // No second code is lost in a rate.
            ("SS--@60 -S--@30|SS--@60,-S--@30", "1 fault|2 SS-- at 60|2 other"),
        ],
    );
}
