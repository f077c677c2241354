//! The optimised image against the unoptimised one, and random moves against the listed ones.

use std::collections::HashMap;

use pocketlud_catalog::{Catalog, Entry};
use pocketlud_compiler::{Compiled, Settings};
use pocketlud_engine::{Engine, Error, Move, Turn};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::{OPTIMISED, UNOPTIMISED};

fn compile(catalog: &Catalog, game: &str, optimise: bool) -> Option<Compiled> {
    let settings = Settings { optimise, ..Settings::default() };
    Some(catalog.build(catalog.find(game).ok()?, &settings).ok()?.compiled)
}

/// All that a player could see of the position.
fn view(engine: &Engine) -> String {
    let position = engine.position();
    let sites: Vec<_> = position
        .occupied()
        .map(|site| (site, position.contents(site).collect::<Vec<_>>()))
        .collect();
    let seat = |seat| (position.score(seat), position.utility(seat), position.agent(seat));
    let seats: Vec<_> = engine.game().seats().map(seat).collect();
    format!("{:?} {:?} {seats:?} {sites:?}", position.mover(), position.ending())
}

/// The listed moves by what a player sees of them, in an order that does not depend on the code.
fn named_moves(engine: &Engine) -> Vec<(String, Move)> {
    let game = engine.game();
    let name = |&action: &Move| {
        (
            format!("{:?}", (action.from(), action.to(), game.kind(action), game.label(action))),
            action,
        )
    };
    let mut moves: Vec<_> = engine.moves().iter().map(name).collect();
    moves.sort_by(|one, other| one.0.cmp(&other.0));
    moves
}

fn compare(game: &str, images: [&Compiled; 2], seeds: u64, plies: usize) -> Result<(), Error> {
    let [mut fast_memory, mut plain_memory] = images.map(Compiled::engine_memory);
    let mut fast = Engine::new(images[0].game(), &mut fast_memory)?;
    let mut plain = Engine::new(images[1].game(), &mut plain_memory)?;
    for seed in 0..seeds {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(seed);
        fast.reset()?;
        plain.reset()?;
        for ply in 0..plies {
            let place = format!("{game}, seed {seed}, ply {ply}");
            assert_eq!(view(&fast), view(&plain), "{place}");
            let turn = fast.turn()?;
            assert_eq!(turn, plain.turn()?, "{place}");
            match turn {
                Turn::Over => break,
                Turn::Chance => {
                    plain.roll_at_random(&mut random.clone());
                    fast.roll_at_random(&mut random);
                }
                Turn::Seat(_) => {
                    let (own, reference) = (named_moves(&fast), named_moves(&plain));
                    let names = |moves: &[(String, Move)]| {
                        moves.iter().map(|named| named.0.clone()).collect::<Vec<_>>()
                    };
                    assert_eq!(names(&own), names(&reference), "{place}");
                    let index = random.next_u32() as usize % own.len();
                    fast.play(own[index].1)?;
                    plain.play(reference[index].1)?;
                }
            }
        }
    }
    Ok(())
}

#[test]
fn bundled_games_play_alike_optimised_or_not() {
    for (fast, plain) in OPTIMISED.iter().zip(&*UNOPTIMISED) {
        compare(&fast.name, [&fast.compiled, &plain.compiled], 3, 200).unwrap();
    }
}

#[test]
#[ignore = "needs POCKETLUD_LUDII"]
fn library_games_play_alike_optimised_or_not() {
    let catalog = Catalog::with_ludii(std::env::var("POCKETLUD_LUDII").unwrap()).unwrap();
    let (mut compared, mut failures) = (0, Vec::new());
    for game in catalog.library().games() {
        if let [Some(fast), Some(plain)] =
            [true, false].map(|optimise| compile(&catalog, &game, optimise))
        {
            compared += 1;
            // A game may run out of room or fuel, which is no difference.
            let alike = std::panic::AssertUnwindSafe(|| compare(&game, [&fast, &plain], 1, 120));
            failures.extend(std::panic::catch_unwind(alike).is_err().then_some(game));
        }
    }
    assert!(compared > 0, "no game of the library compiles");
    assert_eq!(failures, [""; 0]);
}

#[test]
fn a_random_move_is_uniform_over_the_legal_ones() {
    const DRAWS_A_MOVE: usize = 60;
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    for Entry { name: game, compiled, .. } in &*OPTIMISED {
        let mut memory = compiled.engine_memory();
        let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
        for _ in 0..4 {
            if engine.turn().unwrap() == Turn::Chance {
                engine.roll_at_random(&mut random);
                engine.turn().unwrap();
            }
            let (legal, words) = (engine.moves().to_vec(), engine.position().words().to_vec());
            let mut surplus: HashMap<Move, f64> = HashMap::new();
            for &action in &legal {
                *surplus.entry(action).or_default() -= DRAWS_A_MOVE as f64;
            }
            let expected = surplus.clone();
            for _ in 0..DRAWS_A_MOVE * legal.len() {
                let drawn = engine.play_at_random(&mut random).unwrap().unwrap();
                *surplus.get_mut(&drawn).unwrap_or_else(|| panic!("{game} drew {drawn:?}")) += 1.0;
                engine.restore(&words).unwrap();
            }
            let chi_square: f64 =
                surplus.iter().map(|(action, by)| by * by / -expected[action]).sum();
            // Six standard deviations above the mean, with room for the skew of few moves.
            let freedom = surplus.len() as f64;
            assert!(
                chi_square < freedom + 6.0 * (2.0 * freedom).sqrt() + 6.0,
                "{game}: {chi_square}"
            );
            engine.playout(&mut random, 9).unwrap();
        }
    }
}
