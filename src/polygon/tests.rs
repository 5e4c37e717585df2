use crate::polygon::{Walk, draw, judge, same_polygon};
use crate::testing::saved_forms;
use fastrand::Rng;

fn walk(digits: &[i64]) -> Walk {
    Walk::from_digits(digits.iter().copied()).unwrap()
}

#[test]
fn the_judges_sample_is_read_however_it_was_saved() {
    let (input, output) =
        (include_str!("../../tests/cases/polygons.in"), include_str!("../../tests/cases/polygons.out"));
    let untidy = format!("# 다각형\n{}", input.replace(' ', " \t").replace('\n', "  \n\n"));
    for bytes in [saved_forms(input), saved_forms(&untidy)].concat() {
        assert_eq!(judge(&bytes[..]).unwrap(), output);
    }
    assert_eq!(judge(&b"4\n1 2 3 4\n0\n"[..]).unwrap(), "0\n");
}

#[test]
fn matching_agrees_with_trying_every_shift() {
    let mut rng = Rng::with_seed(3);
    let mut matches = 0;
    for _ in 0..20_000 {
        let (length, most) = (rng.usize(1..9), rng.i64(2..=4));
        let [a, b] = [(); 2].map(|()| (0..length).map(|_| rng.i64(1..=most)).collect::<Vec<_>>());
        let back: Vec<_> = b.iter().rev().map(|&step| [3, 4, 1, 2][step as usize - 1]).collect();
        let same = [&b, &back].iter().any(|b| (0..length).any(|shift| [&b[shift..], &b[..shift]].concat() == a));
        assert_eq!(same_polygon(&walk(&a), &walk(&b)), same, "{a:?} {b:?}");
        matches += usize::from(same);
    }
    assert!(matches > 1000);
    assert!(!same_polygon(&walk(&[1, 3]), &walk(&[1, 3, 1, 3])));
}

/// Trying each shift would take 10^11 comparisons here.
#[test]
fn a_million_steps_are_matched() {
    let side = |step: &str| step.repeat(499_999);
    let (sample, shifted) = (side("1 ") + "2 " + &side("3 ") + "4", side("3 ") + "4 " + &side("1 ") + "2");
    let input = format!("1000000\n{sample}\n2\n{}1\n{shifted}\n", "1 ".repeat(999_999));
    assert!(judge(input.as_bytes()).unwrap() == format!("1\n{shifted}\n"));
}

#[test]
fn faults_give_their_line() {
    for (input, message) in [
        ("", "line 1: the input ends before the length of the walks"),
        ("-4\n", "line 1: expected the length of the walks, one whole number, but found `-4`"),
        ("4\n1 2 3 4\n1\n\n1 2 5 4\n", "line 5: step 3 is `5`, but a step is 1 (right), 2 (up), 3 (left) or 4 (down)"),
        ("4\n1 2 3\n0\n", "line 2: the walk has 3 steps, but line 1 gives the length as 4"),
        ("2\n1 3\n2\n3 1\n", "line 3: the number of candidates is 2, but the input ends after 1"),
        ("2\n1 3\n1\n3 1\n2 4\n", "line 5: one line too many: line 3 gives the number of candidates as 1"),
    ] {
        assert_eq!(judge(input.as_bytes()).unwrap_err(), message);
    }
    assert!(Walk::from_digits([1, 257]).unwrap_err().starts_with("step 2 is 257"));
    assert!(Walk::parse("1 20").unwrap_err().starts_with("step 3 is `0`"));
}

#[test]
fn walks_are_drawn_up_to_a_size() {
    let drawn = |digits: &str| draw(&Walk::parse(digits).unwrap());
    assert_eq!(drawn("1411433322").unwrap(), "●─┐\n│ └───┐\n└─────┘");
    assert_eq!(drawn("1, 2").unwrap(), "  ○\n●─┘");
    assert!(drawn(&"1".repeat(201)).unwrap_err().contains("201 × 0"));
}
