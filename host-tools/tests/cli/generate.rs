//! Breeding and tuning. Runs end by their generations, so that no test depends on time.

use std::fs;

use serde_json::Value;

use crate::Home;
use crate::stored::sample;

const QUICK: &str = "--effort 0.01 --seconds 100000";

fn generate(home: &Home, flags: &str) -> Result<Value, String> {
    home.run(&format!("generate {flags} {QUICK}"))
}

fn candidates(report: &Value) -> &[Value] {
    report["candidates"].as_array().unwrap()
}

#[test]
fn mu_torere_without_its_opening_rule_is_mended_by_a_small_change() {
    let home = Home::new();
    let text = include_str!("../../analysis/tests/games/mu-torere.lud");
    let without = text.replace("<Opening:allows>", "True");
    fs::write(home.0.path().join("mu.lud"), without).unwrap();
    let report = generate(&home, "mu.lud --games 4 -o out --generations 1").unwrap();
    assert_eq!(report["parent_flaws"][0]["kind"], "first_move_win");
    let mend = &candidates(&report)[0];
    assert!(mend["change_size"].as_u64().unwrap() <= 4 && mend["parents"][0] == "mu", "{mend}");
    let file = mend["file"].as_str().unwrap();
    let fresh = home.run(&format!("evaluate {file} --effort 0.005 --games 4 --seed 9")).unwrap();
    assert_ne!(fresh["solution"]["result"], "win");
    assert!(fresh["strengths"][3]["length"]["value"].as_f64().unwrap() > 20.0, "{fresh}");
}

#[test]
fn a_stored_herd_resumes_with_its_own_terms_and_spares_the_files_of_the_user() {
    let home = Home::new();
    let herd = home.0.path().join("out/herd.json");
    fs::create_dir(herd.parent().unwrap()).unwrap();
    fs::copy(sample("herd-v1.json"), &herd).unwrap();
    let resume = |flags: &str| generate(&home, &format!("{flags}-o out --generations 1"));
    let report = resume("").unwrap();
    assert_eq!(report["resumed_at"], 1);
    let file = candidates(&report)[0]["file"].as_str().unwrap();
    assert_eq!(home.run(&format!("check {file}")).unwrap()["fits_device"], true);

    fs::write(home.0.path().join(file), "mine").unwrap();
    assert_eq!(resume("").unwrap(), report);
    assert_eq!(fs::read(home.0.path().join(file)).unwrap(), b"mine");

    assert!(resume("--seed 2 ").unwrap_err().contains("its run had --seed 1"));
    assert!(resume("hex y ").unwrap_err().contains("other parents"));
    let stored = fs::read_to_string(&herd).unwrap();
    fs::write(&herd, stored.replace(r#""version":1"#, r#""version":2"#)).unwrap();
    assert!(resume("").unwrap_err().contains("it has version 2"));
    fs::write(&herd, &stored[..100]).unwrap();
    assert!(resume("").unwrap_err().contains("damaged"));
    assert_eq!(generate(&home, "-o out --generations 0 --force").unwrap()["resumed_at"], 0);
}

#[test]
fn a_run_that_is_resumed_finds_what_one_without_a_break_does() {
    let home = Home::new();
    let game = r#"(game "Row" (players 2) (equipment {(board (rectangle 1 5)) (piece "Disc" Each)})
        (rules (play (move Add (to (sites Empty)))) (end (if (is Line 1) (result Mover Win)))))"#;
    fs::write(home.0.path().join("row.lud"), game).unwrap();
    let run = |folder: &str, generations: usize| {
        generate(&home, &format!("row.lud --games 2 -o {folder} --generations {generations}"))
            .unwrap();
        fs::read_to_string(home.0.path().join(folder).join("herd.json")).unwrap()
    };
    let half = run("broken", 1);
    let whole = run("whole", 2);
    assert!(half != whole && run("broken", 2) == whole);
}
