//! What each reporting command says.

use std::fs;

use crate::{report, text};

#[test]
fn games_lists_names_and_families() {
    let games = report(&["games"]);
    let names = games["games"].as_array().unwrap();
    assert!(names.contains(&"english-draughts".into()));
    assert_eq!(games["details"]["oware"]["family"], "sow");
    assert_eq!(text(&["games"]).lines().count(), names.len());
}

#[test]
fn check_measures_the_chosen_variant() {
    let small = report(&["check", "breakthrough", "--option", "Board Size/6x6"]);
    let large = report(&["check", "breakthrough"]);
    assert_eq!((&small["sites"], &large["sites"]), (&36.into(), &64.into()));
    assert!(small["position_bytes"].as_u64() < large["position_bytes"].as_u64());
    assert!(large["image_bytes"].as_u64() > Some(0));
    assert_eq!(large["fits_device"], true);
    assert!(text(&["check", "hex", "--listing"]).len() > text(&["check", "hex"]).len());
}

#[test]
fn check_says_that_a_game_is_slow_or_why_it_does_not_fit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slow.lud");
    let description = r#"
        (game "Slow" (players 2)
            (equipment {(board (square 20)) (piece "Disc" Each)})
            (rules
                (play (move Add (to (sites Empty) if:(all Sites (sites Empty) if:(!= (* (site) (site)) (+ (* 4 (to)) 2))))))
                (end (if (is Full) (result Mover Win)))))"#;
    fs::write(&path, description).unwrap();
    let check = report(&["check", path.to_str().unwrap()]);
    assert_eq!([&check["fits_device"], &check["slow"]], [true, true]);

    let wide = description
        .replace("(square 20)", "(square 10)")
        .replace("(move Add (to", "(move Select (from (sites Board)) (to");
    fs::write(&path, wide).unwrap();
    let check = report(&["check", path.to_str().unwrap()]);
    assert_eq!(check["fits_device"], false);
    assert!(check["misfit"].as_str().unwrap().contains("of the 48 KB that it needs"));
}

#[test]
fn a_game_whose_positions_leave_no_room_for_a_search_does_not_fit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("vast.lud");
    let description = r#"(game "Vast" (players 2) (equipment {(board (square 36)) (piece "Disc" Each)})
        (rules (start (place "Disc1" 0 count:2 state:1 value:1)) (play (move Add (to (sites Top))))
            (end (if (= (count Moves) 4) (result Mover Win)))))"#;
    fs::write(&path, description).unwrap();
    let check = report(&["check", path.to_str().unwrap()]);
    assert!(check["search_bytes"].as_u64() > Some(48 << 10), "{check}");
    assert_eq!(check["fits_device"], false);
}

#[test]
fn perft_counts_turns_or_plies() {
    assert_eq!(text(&["perft", "kalah", "--depth", "2"]), "116\n");
    assert_eq!(report(&["perft", "kalah", "--depth", "2", "--plies"])["nodes"], 35);
    assert_eq!(report(&["perft", "kalah", "--depth", "0"])["nodes"], 1);
}

#[test]
fn perft_branches_on_every_roll() {
    assert_eq!(report(&["perft", "royal-game-of-ur", "--depth", "1", "--plies"])["nodes"], 16);
}

#[test]
fn bench_plays_whole_games() {
    let bench = report(&["bench", "tic-tac-toe", "--seconds", "0.01"]);
    let plies = bench["plies_per_s"].as_f64().unwrap() / bench["playouts_per_s"].as_f64().unwrap();
    assert!((5.0..=9.0).contains(&plies), "{plies}");
}

#[test]
fn grammar_lists_ludemes() {
    assert!(text(&["grammar"]).contains("(move Step"));
    assert!(report(&["grammar"])["grammar"].as_str().unwrap().contains("(count Repeats"));
}

#[test]
fn grammar_explains_one_word() {
    let step = text(&["grammar", "move", "Step"]);
    assert!(step.contains("Example: (move Step Forward") && !step.contains("Hop"), "{step}");
    assert_eq!(report(&["grammar", "sow"])["ludemes"][0]["type"], "moves");
}

fn lisp_blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```lisp\n").skip(1).filter_map(|rest| rest.split("```").next())
}

#[test]
fn the_further_games_of_the_manual_play_to_results() {
    let page = include_str!("../../../docs/more-games.md").replace('\r', "");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.lud");
    let openings = lisp_blocks(&page).map(|block| {
        fs::write(&path, block).unwrap();
        let path = path.to_str().unwrap();
        assert!(
            report(&["bench", path, "--seconds", "0.01"])["plies_per_playout"].as_f64()
                < Some(101.0)
        );
        report(&["perft", path, "--depth", "1"])["nodes"].as_u64().unwrap()
    });
    // Any of 16 cells; 0, 1, 1 and 2 moves for the four throws, and a pass; any of four pits.
    assert_eq!(Vec::from_iter(openings), [16, 5, 4]);
}

#[test]
fn the_first_game_of_the_manual_plays_as_it_says() {
    let page = include_str!("../../../docs/first-game.md").replace('\r', "");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pincer.lud");
    fs::write(&path, lisp_blocks(&page).collect::<String>()).unwrap();
    let path = path.to_str().unwrap();
    let nodes = text(&["perft", path, "--depth", "3"]);
    assert!(page.contains(&format!("--depth 3\n{nodes}")), "{nodes}");
    assert_eq!(report(&["check", path])["fits_device"], true);
}

#[test]
fn the_architectures_example_compiles_to_what_the_page_shows() {
    let page = include_str!("../../../docs/architecture.md").replace('\r', "");
    let blocks = Vec::from_iter(page.split("```").skip(1).step_by(2));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("corner.lud");
    std::fs::write(&path, blocks[0].strip_prefix("lisp").unwrap()).unwrap();
    let printed = text(&["check", path.to_str().unwrap(), "--ir", "--listing"]) + "\n";
    for block in &blocks[1..3] {
        assert!(printed.replace(" \n", "\n").contains(&block["text".len()..]), "{printed}");
    }
}
