//! Completing descriptions that have little but evidence.

use std::fs;
use std::path::Path;

use pocketlud_analysis::{Candidate, Error, How, Known, Reconstruction, Search};
use pocketlud_catalog::{Catalog, Source, Variant};
use pocketlud_compiler::{Compiled, Settings, compile};
use pocketlud_engine::Engine;
use pocketlud_language::Library;

use crate::{BUNDLED, CATALOG};

fn task(equipment: &str, class: &str, origin: &str, recon: &str) -> String {
    format!(
        "(game \"Found\" (players 2) (equipment {{{equipment}}})\n(rules [#]))
        (metadata (info {{(classification \"{class}\") (origin \"{origin}\")}}) (recon {{{recon}}}))"
    )
}

fn complete_from(text: &str, catalog: &Catalog, known: &Known) -> Result<Reconstruction, Error> {
    let search =
        Search { catalog, known, like: &[], variant: &Variant::default(), most: 1, seed: 1 };
    Reconstruction::of(&Source::new("partial.lud", text), &search, &|_| ())
}

fn complete(text: &str) -> Result<Reconstruction, Error> {
    complete_from(text, &CATALOG, &BUNDLED)
}

fn compiled(candidate: &Candidate) -> Compiled {
    let source = Source::new("whole.lud", &candidate.description);
    compile(&source, &Library::default(), &Settings::default()).unwrap()
}

/// How many pieces each of two players starts with.
fn forces(game: &Compiled) -> [usize; 2] {
    let (mut memory, mut forces) = (game.engine_memory(), [0; 2]);
    let engine = Engine::new(game.game(), &mut memory).unwrap();
    for (_, placed) in game.equipment().cells(engine.position()) {
        let owner = game.equipment().pieces[placed.piece.unwrap().number()].owner;
        forces[owner - 1] += usize::from(placed.count);
    }
    forces
}

#[test]
fn a_sowing_brings_its_track_which_is_stretched_to_the_board() {
    let board = r#"(mancalaBoard 2 9) (piece "Seed" Shared)"#;
    let found = complete(&task(board, "board/sow", "", r#"(concept "Sow" True)"#)).unwrap();
    let best = &found.candidates[0];
    assert_eq!(best.meets, ["Sow", "board/sow (it sows)"]);
    let game = compiled(best);
    let steps = &game.equipment().board.tracks()[0].steps;
    assert!((1..=18).all(|pit| steps.iter().any(|step| step.site == pit)), "{found}");
    assert!(best.rules.iter().any(|rule| rule.how == How::Added && rule.text.contains("(track")));
}

#[test]
fn a_hunt_takes_the_pieces_and_the_numbers_of_the_evidence() {
    let equipment = r#"(board (square 6 diagonals:Alternating) use:Vertex)
        (piece "Calf" P1 [#]) (piece "Lynx" P2 [#])"#;
    let recon = r#"(concept "NumStartComponents" 19) (concept "Hop Capture" True)"#;
    let found = complete(&task(equipment, "board/hunt/reconstruction/pending", "", recon)).unwrap();
    let (best, game) = (&found.candidates[0], compiled(&found.candidates[0]));
    let [one, other] = forces(&game);
    assert!(one + other == 19 && one.min(other) <= 4, "{found}");
    let names = Vec::from_iter(game.equipment().pieces[1..].iter().map(|it| &it.name));
    assert_eq!(names, ["Calf1", "Lynx2"]);
    assert!(best.misses.is_empty() && best.rules.iter().all(|rule| !rule.from.is_empty()));
}

#[test]
fn a_race_is_led_round_a_board_that_no_lender_has() {
    let ring = r#"(board (concentric {16}) use:Vertex) (piece "Peg" Each [#])"#;
    let found = complete(&task(ring, "board/race", "", "")).unwrap();
    assert_eq!(found.candidates[0].meets, ["board/race (it races on a track)"]);
    let game = compiled(&found.candidates[0]);
    let steps = &game.equipment().board.tracks()[0].steps;
    assert!((0..16).all(|site| steps.iter().any(|step| step.site == site)), "{found}");
}

#[test]
fn the_incomplete_ruleset_is_found_and_the_others_are_left_alone() {
    let text = r#"(game "Rows" (players 2) (equipment {(board (square 3)) (piece "Disc" Each)})
            (rules (play (move Add (to (sites Empty)))) <End>))
        (option "End" <End> args:{<rule>} {
            (item "Guess" <(end (if (is Line [2 | 3]) (result Mover Loss)))> "")*
            (item "Open" <(end [#])> "")})
        (rulesets {(ruleset "Ruleset/Find (Incomplete)" {}) (ruleset "Ruleset/Find (Incomplete)" {"End/Open"})})"#;
    let found = complete(text).unwrap();
    assert_eq!((found.ruleset.as_deref(), found.combinations), (Some("Find (Incomplete)"), 1));
    assert_eq!(Vec::from_iter(found.candidates[0].rules.iter().map(|rule| rule.line)), [5]);
}

#[test]
fn a_constraint_that_cannot_be_checked_is_named_and_one_that_nothing_meets_is_an_error() {
    let with = |recon| complete(&task(r#"(board (square 3)) (piece "Disc" Each)"#, "", "", recon));
    let found = with(r#"(concept "Beauty" True) (concept "Line" "yes")"#).unwrap();
    let [unknown, unread] = &found.unchecked[..] else { panic!("{found}") };
    assert!(unknown.contains("Beauty") && unread.contains("cannot be read"));
    assert!(found.to_string().contains(unknown));
    let error = with(r#"(concept "NumRows" 4)"#).unwrap_err().to_string();
    assert!(error.contains("no completion meets") && error.contains("NumRows 4"), "{error}");
}

#[test]
fn the_nearest_real_game_in_place_and_time_lends_its_rules() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lenders");
    fs::create_dir_all(folder.join("lud")).unwrap();
    let equipment = r#"(board (square 4)) (piece "Disc" Each)"#;
    for (name, direction, class, origin) in [
        ("East", "Orthogonal", "board/space", "Japan, 1900"),
        ("Old", "Diagonal", "board/space", "Peru, 300"),
        ("New", "All", "board/space", "Peru, 1900"),
        ("Trial", "N", "experimental", "Peru, 1900"),
    ] {
        let rules = format!(
            "(play (move Add (to (sites Empty)))) (end (if (is Line 3 {direction}) (result Mover Loss)))"
        );
        let text = task(equipment, class, origin, "").replace("[#]", &rules);
        fs::write(folder.join(format!("lud/{name}.lud")), text).unwrap();
    }
    let catalog = Catalog::with_ludii(&folder).unwrap();
    let known = Known::read(&catalog);
    for (origin, lender) in [("Japan, 1900", "East"), ("Peru, 300", "Old"), ("Peru, 1900", "New")] {
        let found = complete_from(&task(equipment, "", origin, ""), &catalog, &known).unwrap();
        let best = &found.candidates[0];
        assert_eq!((&*best.rules[0].from[0], best.authenticity), (lender, Some(1.0)), "{found}");
        assert!(!found.nearest.contains(&"Trial".to_owned()));
    }
}
