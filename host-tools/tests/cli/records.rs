//! Records, from `match` and `saves` to `sim`.

use std::fs;

use crate::sim::{screenshot, small_pack};
use crate::stored::sample;
use crate::{failure, text};

#[test]
fn the_record_of_a_match_opens_at_its_end_with_its_dice_and_its_options() {
    let folder = tempfile::tempdir().unwrap();
    let into = folder.path().to_str().unwrap();
    for (game, flags) in [("royal-game-of-ur", &[][..]), ("hex", &["--option", "Board Size/5x5"])] {
        let line = ["match", game, "--agents", "level-1,random", "--games", "1", "--record", into];
        text(&[&line, flags].concat());
        let (record, saves) = (format!("{into}/{game}-1.json"), format!("{into}/saves.bin"));
        let pack = small_pack(folder.path(), &[&[game], flags].concat());
        let screen = |keys, games: &[&str]| {
            let line = [&record, "--keys", keys, "--saves", &saves];
            screenshot(folder.path(), &[&line, games].concat())
        };
        // Only the menu at the end of a game has Review as its third row.
        let start = screen("down*2 a up*30", &[]);
        let [further, end] =
            ["down*2 a up*40", "down*2 a"].map(|it| screen(it, &["--pack", &pack]));
        assert!(start == further && start != end, "{game}");
        assert!(!fs::exists(&saves).unwrap());
    }
}

#[test]
fn a_record_of_version_1_opens_and_other_files_are_named_for_what_they_lack() {
    let folder = tempfile::tempdir().unwrap();
    let path = sample("record-v1.json");
    let record = fs::read_to_string(&path).unwrap();
    let game = serde_json::from_str::<serde_json::Value>(&record).unwrap()["game"]
        .as_str()
        .unwrap()
        .to_owned();
    let pack = small_pack(folder.path(), &[&game]);
    let screen = |line: &[&str]| screenshot(folder.path(), &[line, &["--pack", &pack]].concat());
    assert!(screen(&[&path]) != screen(&[&game, "--keys", "a"]));
    let marked = folder.path().join("marked.json");
    fs::write(&marked, format!("\u{FEFF}{record}")).unwrap();
    assert!(screen(&[marked.to_str().unwrap()]) == screen(&[&path]));
    let faults = [
        (record.replace("\"version\": 1", "\"version\": 9"), "it has version 9"),
        (record.replace(&game, "unheard-of"), "pass --ludii or --pack"),
        (record.replace("\"steps\"", "\"stops\""), "missing field `steps`"),
        ("{}".into(), "not a record"),
    ];
    for (text, complaint) in faults {
        let path = folder.path().join("bad.json");
        fs::write(&path, text).unwrap();
        assert!(
            failure(&["sim", path.to_str().unwrap(), "--screenshot", "x.png"], 1)
                .contains(complaint),
            "{complaint}"
        );
    }
}
