//! What the host writes into a game's scene.

use pocketlud_engine::format::Section;
use pocketlud_engine::{IMAGE_VERSION, Piece, Placed};
use pocketlud_firmware::pack::Pack;
use pocketlud_firmware::scene::{Figure, Form, Look, Scene, UNITS_PER_PIXEL, WINDOW};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::every_move::enter_every_move;
use crate::{BUNDLED, FIRST, Fixture, keys};

fn scene(game: &Fixture) -> Scene<'_> {
    Scene::read(game.entry.compiled.game().scene()).unwrap()
}

#[test]
fn bundled_scenes_are_small_and_show_every_site_apart() {
    let mut sizes = Vec::new();
    for game in &*BUNDLED {
        let (name, scene, rules) = (&game.entry.name, scene(game), game.entry.compiled.game());
        let centres: Vec<_> = (0..rules.board_sites())
            .map(|site| scene.site(site).unwrap().0.point() / UNITS_PER_PIXEL)
            .collect();
        for (site, &centre) in centres.iter().enumerate() {
            let is_near = |&other: &embedded_graphics::prelude::Point| {
                [(centre - other).x, (centre - other).y].iter().all(|gap: &i32| gap.abs() < 8)
            };
            assert!(
                WINDOW.contains(centre) && !centres[..site].iter().any(is_near),
                "{name}: site {site}"
            );
        }
        sizes.push(rules.scene().len());
    }
    sizes.sort_unstable();
    assert!(sizes[sizes.len() / 2] < 1024, "{sizes:?}");
}

#[test]
fn a_track_that_loops_round_a_corner_is_drawn_outside_the_points() {
    let game = Fixture::bundled("surakarta");
    let scene = scene(&game);
    let [near, far] = [0, 35].map(|site| scene.site(site).unwrap().0.point());
    let ends = Vec::from_iter(scene.lines.iter().flat_map(|line| line.ends).map(|end| end.point()));
    // The outer loops have a radius of two lines, of the five between those corners.
    let (reach, left) = ((far.x - near.x) * 2 / 5, ends.iter().map(|end| end.x).min().unwrap());
    assert!((near.x - reach - left).abs() <= UNITS_PER_PIXEL, "{left}");
    assert!(ends.iter().all(|&end| WINDOW.contains(end / UNITS_PER_PIXEL)));
    assert!(scene.tracks.is_empty());
}

#[test]
fn a_coloured_rectangle_of_points_is_a_panel_between_them() {
    let game = Fixture::bundled("xiangqi");
    let scene = scene(&game);
    let [_, river] = scene.panels else { panic!("there are {} panels", scene.panels.len()) };
    let [one, other] = [36, 53].map(|site| scene.site(site).unwrap().0.point());
    assert_eq!(river.centre.point(), (one + other) / 2);
    assert_eq!(river.half.point(), (other - one).abs() / 2);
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

/// Two boxes, which are won by drawing their last line.
const BOXES: &str = r#"(game "Коробки" (players 2) (equipment {(board (rectangle 1 2))})
    (rules
        (play (move Add (to Edge (sites Empty Edge))))
        (end (if (= 0 (count Sites in:(sites Empty Edge))) (result Mover Win)))))
    (metadata (info {(rules "Çizgi çek, Ḥasan’s way")}))"#;

#[test]
fn lines_beside_cells_are_drawn_and_entered() {
    let game = Fixture::written("boxes", BOXES);
    let forms = (0..9).map(|site| scene(&game).site(site).unwrap().1.form);
    assert_eq!(forms.filter(|&form| form == Form::Link).count(), 7);
    assert_eq!(enter_every_move(&game, 2), Ok([7 + 6 + 5, 0]));
}

#[test]
fn letters_that_the_font_lacks_are_spelt_in_latin_ones() {
    let game = Fixture::written("boxes", BOXES);
    let pack = Pack::open(&game.pack, IMAGE_VERSION as u16).unwrap();
    let entry = pack.get(0).unwrap();
    assert_eq!(entry.label().unwrap().title, "Korobki");
    assert_eq!(entry.about().unwrap().rules, "Çizgi çek, Hasan's way");
}

#[test]
fn what_artwork_would_show_of_a_piece_is_shown_as_a_numeral() {
    let artwork = r#"(metadata (graphics {(piece Foreground value:1 image:"Dot")})"#;
    let games =
        [BOXES, &BOXES.replace("(metadata", artwork)].map(|text| Fixture::written("a", text));
    let shown = games.each_ref().map(|game| (scene(game).shows_states, scene(game).shows_values));
    assert_eq!(shown, [(false, false), (false, true)]);
}

#[test]
fn the_d_pad_reaches_both_of_two_lines_that_cross_at_their_middles() {
    let board = "(graph vertices:{{0 0} {1 0} {1 1} {0 1}} edges:{{0 2} {1 3} {0 1}}) use:Edge";
    let game = Fixture::written("cross", &BOXES.replace("(rectangle 1 2)", board));
    assert_eq!(enter_every_move(&game, 0), Ok([3, 0]));
}

#[test]
fn a_covered_site_looks_like_its_tile_and_every_way_to_lay_one_can_be_entered() {
    let text = r#"(game "Bars" (players 2) (equipment {(board (square 2)) (tile "Bar" Each {F})})
        (rules (play (move Add (to (sites Empty)))) (end (if (no Moves Next) (result Mover Win)))))"#;
    let game = Fixture::written("bars", text);
    let paint = |piece, state| {
        let placed = Placed { piece: Piece::new(piece), count: 1, state, value: 0 };
        scene(&game).look(placed).paint
    };
    assert_eq!([paint(0, 1), paint(0, 2)], [paint(1, 0), paint(2, 0)]);
    assert_ne!(paint(0, 1), paint(0, 2));
    assert_eq!(enter_every_move(&game, 0), Ok([8, 0]));
}

#[test]
fn a_piece_that_turns_points_its_way() {
    let text = r#"(game "Vane" (players 2) (equipment {(board (square 2)) (piece "Disc" Each)})
        (rules (start (place "Disc1" 0)) (play (move Set Rotation (to 0)))
            (end (if (= 2 (rotation at:0)) (result Mover Win)))))"#;
    let game = Fixture::written("vane", text);
    let way = |value| {
        let way = scene(&game).pointer(Placed { piece: Piece::new(1), count: 1, state: 0, value });
        way.map(|way| (way.x.signum(), way.y.signum()))
    };
    assert_eq!([0, 2, 5].map(way), [Some((0, -1)), Some((1, 0)), Some((-1, 1))]);
}

#[test]
fn a_tile_with_paths_has_the_seat_of_each_side() {
    let game = Fixture::written(
        "pipes",
        r#"(game "Pipes" (players 2)
            (equipment {(board (square 3)) (tile "Bend" Each numSides:4 {(path from:0 to:3 colour:2)})})
            (rules (play (move Add (to (sites Empty)))) (end (if (is Full) (result Mover Win)))))"#,
    );
    let look = scene(&game).looks[0];
    assert_eq!((look.figure, look.letters), (Figure::Paths, [0x02, 0x20]));
}
