use shapesh::Board;
use shapesh::input::{Entry, InputError, List, MAX_LINE, read_text};
use std::io::{self, Read};

/// Gives one byte a read, so that every character and line end is split.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// `text` with each line ending, in each encoding.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let endings = ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)).into_iter().chain([text.trim_end().into()]);
    let marked = endings.flat_map(|text| [format!("\u{feff}{text}"), text]);
    marked.flat_map(|text| [utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes), text.into()]).collect()
}

fn listed(source: impl Read) -> Vec<String> {
    let entries = List::new(source, Board::default()).flat_map(|chunk| chunk.unwrap().entries());
    let shown = |(line, entry)| match entry {
        Entry::Shape(shape) => format!("{line} {shape}"),
        Entry::Title(_) => format!("{line} title"),
        Entry::Fault(_) => format!("{line} fault"),
    };
    entries.map(shown).collect()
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
fn bad_bytes_are_named_by_line_unless_in_a_comment() {
    let broken_utf16 = b"\xff\xfea\0\n\0\x00\xd8b\0";
    for bytes in [&b"a\r\nb\xff\n"[..], b"a\nprint(\"#\xb5\xb5\")", broken_utf16, b"\xff\xfea\0\n\0b"] {
        assert!(matches!(read_text(bytes), Err(InputError::NotText { line: 2 })), "{bytes:?}");
    }
    assert_eq!(read_text(&b"SSSS # \xb5\xb5"[..]).unwrap(), "SSSS # \u{fffd}\u{fffd}\n");
    assert!(matches!(read_text(&b"\xff\xfe\0\0a\0\0\0"[..]), Err(InputError::Utf32)));
    assert_eq!(listed(&b"SSSS,\xb5\xb5\nS\xffSS\nPPPP"[..]), ["1 SSSS", "2 fault", "3 PPPP"]);
}

#[test]
fn a_long_line_is_refused_and_the_rest_is_read() {
    let around = |length| b"SSSS\n".chain(io::repeat(b'S').take(length as u64)).chain(&b"\nPPPP\n"[..]);
    assert_eq!(read_text(around(MAX_LINE)).unwrap().len(), MAX_LINE + 11);
    assert!(matches!(read_text(around(MAX_LINE + 1)), Err(InputError::LongLine { line: 2 })));
    assert!(matches!(read_text(io::repeat(b'S')), Err(InputError::LongLine { line: 1 })));
    assert_eq!(listed(around(2 * MAX_LINE)), ["1 SSSS", "2 fault", "3 PPPP"]);
    assert!(matches!(List::new(io::repeat(0), Board::default()).last(), Some(Err(InputError::Endless { line: 1 }))));
}

#[test]
fn lists_are_read_as_people_write_them() {
    let text = "My shapes\nshape;note\n# 주석\n\nSSSS\n  SS--  # half\n\"PPPP\",x\n{CuCuCuCu}\t3\n;;\n“S—”;\n'-S--\n\
                \"# a, b\",,\n=\"--SS\"\nshape\nSSSS PPPP\n,SSSS\nSSSS:\ncccc:----\n";
    let expected = "1 title|2 title|5 SSSS|6 SS--|7 PPPP|8 CuCuCuCu|10 S---|11 -S--|13 --SS|\
                    14 fault|15 fault|16 fault|17 fault|18 cccc";
    for bytes in saved_forms(text) {
        assert_eq!(listed(&bytes[..]).join("|"), expected);
        assert_eq!(listed(Trickle(&bytes)).join("|"), expected);
    }
}

#[test]
fn a_title_needs_a_foreign_character_and_a_good_line_after_it() {
    for (text, expected) in [
        ("shape\n", "1 fault"),
        ("SSS\nSSSS\n", "1 fault|2 SSSS"),
        ("SSS\ttrue\nSSSS\n", "1 fault|2 SSSS"),
        ("Sum;total\nSSSS\n", "1 title|2 SSSS"),
        ("shape\nSSS\nnote\nSSSS\n", "1 title|2 fault|3 fault|4 SSSS"),
    ] {
        assert_eq!(listed(text.as_bytes()).join("|"), expected, "{text}");
    }
    let first = List::new(&b"ssss\nSSSS"[..], Board::default()).next().unwrap().unwrap().entries().next();
    assert!(matches!(first, Some((1, Entry::Title(note))) if note.contains("did you mean `SSSS`")));
}

#[test]
fn a_code_in_a_later_column_is_pointed_out() {
    let first = List::new(&b"1,SSSS"[..], Board::default()).next().unwrap().unwrap().entries().next();
    assert!(matches!(first, Some((1, Entry::Fault(fault))) if fault.contains("only the first column is read")));
}

#[test]
fn lines_keep_their_numbers_across_chunks() {
    let text = "SSSS:SS--\r\n\r\n".repeat(40_000);
    assert!(List::new(text.as_bytes(), Board::default()).count() > 2);
    let expected: Vec<_> = (0..40_000).map(|index| format!("{} SSSS:SS--", 2 * index + 1)).collect();
    assert!(listed(text.as_bytes()) == expected);
}
