//! Rates and speeds as people write them.

use crate::plan::{Rate, Speed};

#[test]
fn a_rate_has_any_of_the_usual_units() {
    let fast: Speed = "150%".parse().unwrap();
    for (text, per_minute) in [
        (" 7.5", 7.5),
        ("120/min", 120.0),
        ("120 a minute", 120.0),
        ("2/s", 120.0),
        ("2 / Sec", 120.0),
        ("1,440", 1440.0),
        ("80/3", 80.0 / 3.0),
        ("1/2/s", 30.0),
        ("1e3", 1000.0),
        ("4 belts", 720.0),
        ("4belts", 720.0),
        ("1/2 belt", 90.0),
    ] {
        let rate: Rate = text.parse().unwrap();
        assert_eq!((rate.per_minute(fast), rate.to_string().parse()), (per_minute, Ok(rate)), "{text}");
    }
}

#[test]
fn a_rate_is_a_positive_number_of_a_sane_size() {
    for text in
        ["0", "-0", "-5", "1e-9", "1000001", "1e400", "inf", "NaN", "", "ten", "1/0", "0/0", "3/h", "belts", "1/2/3"]
    {
        assert!(
            text.parse::<Rate>().is_err_and(|cause| cause.contains("2/s, 4 belts") && !cause.contains("comma")),
            "{text}"
        );
    }
    assert!("1,5 belts".parse::<Rate>().unwrap_err().contains("write `1.5 belts`"));
    assert_eq!((Rate::limit("0"), Rate::limit("-1").is_err()), (Ok(Rate::PerMinute(0.0)), true));
    assert!(["0", "-100", "fast", "1,5", "NaN"].iter().all(|text| text.parse::<Speed>().is_err()));
}
