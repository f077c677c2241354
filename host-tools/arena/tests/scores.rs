//! A Kilothon's file of scores.

use std::fs;

use pocketlud_arena::kilothon::{Event, Score, Sheet};
use tempfile::TempDir;

const CONDITIONS: &str = "uct host 1s uniform seed 1";
const FILE: &str = "name,utility,plies,seconds,note,matches,conditions\n\
                    Café,-0.5,11.5,1.237,,2,v1 uct host 1s uniform seed 1\n\
                    hex,1.0,40.0,0.0,,1,v1 uct host 1s uniform seed 1\n";

/// The file after a run that records `scores`. One that is refused must be as it was.
fn carried_on(bytes: impl AsRef<[u8]>, scores: &[Score]) -> Result<String, String> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("scores.csv");
    fs::write(&path, &bytes).unwrap();
    let sheet = Sheet::open(&path, CONDITIONS).map_err(|error| {
        assert_eq!(fs::read(&path).unwrap(), bytes.as_ref());
        error.to_string()
    })?;
    scores.iter().for_each(|score| sheet.record(score).unwrap());
    // As after a kill.
    drop(sheet);
    Sheet::open(&path, CONDITIONS).unwrap().close().unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    Ok(fs::read_to_string(path).unwrap())
}

fn won(name: &str) -> Score {
    let mut score = Score::new(&Event::named(name));
    (score.utility, score.matches) = (Some(1.0), 1);
    score
}

#[test]
fn scores_are_carried_on_however_they_were_saved() {
    let by_line = |change: &dyn Fn(&str) -> String| String::from_iter(FILE.lines().map(change));
    let swap_first = |line: &str| {
        let (first, rest) = line.split_once(',').unwrap();
        format!("{rest},{first}\n")
    };
    let tabs = format!("\u{feff}{}", FILE.replace(',', "\t"));
    let (header, rows) = FILE.split_once('\n').unwrap();
    let forms: [Vec<u8>; 9] = [
        format!("\u{feff}{}", FILE.replace('\n', "\r\n")).into(),
        FILE.replace(',', ";").replace(".0", "").replace('.', ",").into(),
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        by_line(&|line| format!("\"{}\"\r", line.replace(',', "\",\""))).into(),
        by_line(&|line| format!("{line},,\n,,,\n")).into(),
        by_line(&swap_first).into(),
        format!("sep=,\n{}\n{rows}", header.to_uppercase()).into(),
        format!("{FILE}\u{feff}{FILE}").into(),
        FILE.trim_end().into(),
    ];
    let expected = format!("{FILE}y,1.0,0.0,0.0,,1,v1 {CONDITIONS}\n");
    for form in forms {
        let text = String::from_utf8_lossy(&form);
        assert_eq!(carried_on(&form, &[won("y")]), Ok(expected.clone()), "{text}");
    }
}

#[test]
fn a_kill_at_any_byte_costs_only_the_line_that_it_cut() {
    for length in 0..FILE.len() {
        let lines = FILE.as_bytes()[..=length].iter().filter(|&&byte| byte == b'\n').count();
        let kept = String::from_iter(FILE.split_inclusive('\n').take(lines.max(1)));
        assert_eq!(carried_on(&FILE.as_bytes()[..length], &[]), Ok(kept), "{length}");
    }
}

#[test]
fn a_score_that_cannot_be_right_is_refused_at_its_cell() {
    for (right, wrong, cause) in [
        ("-0.5", "NaN", "line 2: utility is `NaN`"),
        ("-0.5", "-5", "from -1 to 1"),
        ("-0.5", "", "utility is empty"),
        ("40.0", "inf", "line 3: plies is `inf`"),
        ("40.0", "\"1,000\"", "with a decimal point"),
        ("1.237", "-1", "seconds is `-1`"),
        (",2,", ",0,", "matches is `0`"),
        (",2,", ",1.5,", "matches is `1.5`"),
        ("hex", "", "name is empty"),
        ("conditions", "conditions,mine", "and no others"),
        ("utility", "score", "another file"),
        ("seed 1", "seed 2", "seed 2"),
    ] {
        let message = carried_on(FILE.replacen(right, wrong, 1), &[]).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn names_and_notes_stay_text_and_come_back() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("scores.csv");
    let mut score = won("=1+1");
    score.note = "@\x1b[2J\nname,utility".into();
    let sheet = Sheet::open(&path, CONDITIONS).unwrap();
    sheet.record(&score).unwrap();
    assert!(Sheet::open(&path, CONDITIONS).err().unwrap().to_string().contains("another run"));
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("\n'=1+1,1.0,0.0,0.0,\"'@\\u001b[2J\\u000aname,utility\",1,"), "{text}");
    sheet.close().unwrap();
    assert_eq!(Sheet::open(&path, CONDITIONS).unwrap().earlier(&Event::named("=1+1")), Some(score));
}

#[test]
fn a_refusal_does_not_replace_matches() {
    assert_eq!(carried_on(FILE, &[Score::new(&Event::named("hex"))]).unwrap(), FILE);
}
