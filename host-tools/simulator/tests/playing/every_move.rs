//! Every legal move of sampled positions can be entered with the buttons, saved and resumed.

use pocketlud_engine::{Engine, Turn};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use rayon::prelude::*;

use crate::mashing::mash;
use crate::player::{Player, catch_up};
use crate::{BUNDLED, EVERY_SEAT, Fixture, over_the_library};

/// The plies of one random game at which every move is tried. At the others, only one is.
const SAMPLED: [usize; 8] = [0, 1, 2, 7, 16, 25, 40, 61];

/// Gives how many moves were entered, and for how many of them the d-pad was not enough.
pub fn enter_every_move(fixture: &Fixture, last_ply: usize) -> Result<[usize; 2], String> {
    let compiled = &fixture.entry.compiled;
    let (mut memory, random) =
        (compiled.engine_memory(), &mut Xoshiro128PlusPlus::seed_from_u64(1));
    let engine = &mut Engine::new(compiled.game(), &mut memory).unwrap();
    let mut saves = fixture.started(EVERY_SEAT, 1, 1);
    fixture.switch_on(&saves);
    catch_up(fixture, engine, None, &saves);
    let [mut entered, mut detours] = [0, 0];
    for ply in 0..=last_ply {
        let Ok(Turn::Seat(_)) = engine.turn() else { break };
        let (moves, mut player) = (engine.moves().to_vec(), Player::new(fixture, &saves));
        let chosen = moves[random.next_u32() as usize % moves.len()];
        let others = moves.iter().filter(|&&action| SAMPLED.contains(&ply) && action != chosen);
        for &action in others.chain([&chosen]) {
            saves = player.enter(engine, action).map_err(|fault| format!("ply {ply}: {fault}"))?;
            entered += 1;
        }
        detours += player.detours;
        catch_up(fixture, engine, Some(chosen), &saves);
    }
    Ok([entered, detours])
}

#[test]
fn in_the_bundled_games_with_the_d_pad_and_a() {
    let check = |game: &Fixture| match enter_every_move(game, SAMPLED[7]) {
        Ok([(1..), 0]) => None,
        outcome => Some(format!("{}: {outcome:?}", game.entry.name)),
    };
    let faults: Vec<_> = BUNDLED.par_iter().filter_map(check).collect();
    assert_eq!(faults, [""; 0]);
}

#[test]
#[ignore = "needs POCKETLUD_LUDII"]
fn in_every_library_game_that_fits() {
    let check = |fixture: Fixture| {
        let name = &fixture.entry.name;
        let outcome = enter_every_move(&fixture, SAMPLED[5]);
        println!("{name}: {outcome:?}");
        mash(&fixture, 40, 0);
        outcome.map_err(|fault| format!("{name}: {fault}"))
    };
    let outcomes = over_the_library(check);
    let total = |index: usize| outcomes.iter().flatten().map(|counts| counts[index]).sum::<usize>();
    println!("{} games, {} moves, {} of them with Y", outcomes.len(), total(0), total(1));
    let faults: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect();
    assert!(total(0) > 0 && faults.is_empty(), "{}", faults.join("\n"));
}
