//! What the host writes into a game's scene.

use pocketlud_catalog::Catalog;
use pocketlud_engine::format::Section;
use pocketlud_firmware::scene::{Figure, Look, Scene, UNITS_PER_PIXEL, window};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::{FIRST, Fixture, keys};

fn scene(game: &Fixture) -> Scene<'_> {
    Scene::read(game.entry.compiled.game().scene()).unwrap()
}

#[test]
fn bundled_scenes_are_small_and_show_every_site_apart() {
    let mut sizes = Vec::new();
    for name in Catalog::bundled() {
        let game = Fixture::bundled(name);
        let (scene, rules) = (scene(&game), game.entry.compiled.game());
        let centres: Vec<_> = (0..rules.board_sites())
            .map(|site| scene.site(site).unwrap().0.point() / UNITS_PER_PIXEL)
            .collect();
        for (site, &centre) in centres.iter().enumerate() {
            let is_near = |&other: &embedded_graphics::prelude::Point| {
                [(centre - other).x, (centre - other).y].iter().all(|gap: &i32| gap.abs() < 8)
            };
            assert!(
                window().contains(centre) && !centres[..site].iter().any(is_near),
                "{name}: site {site}"
            );
        }
        sizes.push(rules.scene().len());
    }
    sizes.sort_unstable();
    assert!(sizes[sizes.len() / 2] < 1024, "{sizes:?}");
}

#[test]
fn unknown_pieces_get_distinct_marks_and_sides_of_one_colour_are_parted() {
    let game = Fixture::written(
        "zoo",
        r#"(game "Zoo" (players 3)
            (equipment {(board (square 3)) (piece "Gnu" Each) (piece "Gecko" Each) (piece "GreatGnu" Each)})
            (rules (play (move Add (piece (id "Gnu" Mover)) (to (sites Empty)))) (end (if (is Line 3) (result Mover Win)))))
           (metadata (graphics {(player Colour P1 (colour Red)) (player Colour P2 (colour Red))}))"#,
    );
    let marks = |look: &Look| (look.side, look.figure == Figure::Token, look.letters);
    let mut marks: Vec<_> = scene(&game).looks.iter().map(marks).collect();
    marks.sort_unstable();
    marks.dedup();
    assert_eq!(marks.len(), 9);
    assert_eq!(Vec::from_iter(scene(&game).names.lines().take(3)), ["Red", "White", "Black"]);
}

#[test]
fn no_damage_to_a_scene_makes_the_handheld_panic() {
    let random = &mut Xoshiro128PlusPlus::seed_from_u64(0);
    for name in ["ludo", "hex", "backgammon", "oware", "bagh-chal"] {
        let mut entry = Fixture::bundled(name).entry;
        let whole = entry.compiled.game().scene().to_vec();
        for _ in 0..30 {
            let mut bytes = whole.clone();
            for _ in 0..6 {
                bytes[random.next_u32() as usize % whole.len()] = random.next_u32() as u8;
            }
            entry.compiled.attach(Section::Scene, bytes);
            let game = Fixture::new(entry);
            keys(
                &mut game.switch_on_lit(&game.started(FIRST, 1, 0)),
                "a! wait:99 y! left! a! wait:99",
            );
            entry = game.entry;
        }
    }
}
