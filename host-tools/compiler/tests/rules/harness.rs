//! Plays a description by the keys of its moves, with and without the optimiser.

use std::collections::BTreeSet;

use pocketlud_compiler::{Compiled, Equipment, Settings, compile, faces_showing};
use pocketlud_engine::{Engine, Placed, Turn, WIN};
use pocketlud_language::{Library, Report, Source};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

/// What the players see after some moves.
#[derive(Debug, PartialEq)]
pub struct View {
    /// The seat to move.
    pub mover: usize,
    /// The keys of the legal moves in order, as in `0-1 3-4 pass`, or else `roll` or `over`.
    pub moves: String,
    /// What is on the sites, as in `0:Pawn1 3:Seed*4 5:Disc1,Disc2/1`, where `/` starts a state.
    pub board: String,
    /// By seat. In a match, they are the match's.
    pub scores: Vec<i32>,
    /// By seat, from -1 to 1, once the game is over.
    pub utilities: Vec<f64>,
}

/// A description with these items of equipment and these rules.
pub fn game(players: usize, equipment: &str, rules: &str) -> String {
    format!("(game \"Test\" (players {players}) (equipment {{{equipment}}}) (rules {rules}))")
}

/// Plays a script of move keys and rolls, such as `[3,5] 0-3 pass`.
///
/// Of several moves with one key, `0-3#1` plays the second. `?2` makes a draw come out as 2.
#[track_caller]
pub fn play(description: &str, script: &str) -> View {
    let optimised = follow(&build(description, true).expect("the game compiles"), script);
    let reference = follow(&build(description, false).expect("the game compiles"), script);
    assert_eq!(optimised, reference, "the optimiser changed the game");
    optimised
}

/// Plays random games with and without the optimiser, which must agree, and gives the optimised IR.
///
/// A third engine only draws its moves, as a playout does, and must draw the same with the same work
/// as one that has listed them first.
#[track_caller]
pub fn compared_ir(description: &str) -> String {
    const GAMES: u64 = 12;
    const PLIES: usize = 60;
    let [fast, plain] =
        [true, false].map(|optimise| build(description, optimise).expect("the game compiles"));
    let mut memories = [&fast, &fast, &plain].map(Compiled::engine_memory);
    let mut games = [&fast, &fast, &plain].map(Compiled::game).into_iter();
    let [mut listing, mut drawing, mut reference] =
        memories.each_mut().map(|memory| Engine::new(games.next().unwrap(), memory).unwrap());
    let mut played = 0;
    for seed in 0..GAMES {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(seed);
        for engine in [&mut listing, &mut drawing, &mut reference] {
            engine.reset().unwrap();
        }
        for _ in 0..PLIES {
            assert_eq!(
                view(&mut listing, fast.equipment()),
                view(&mut reference, plain.equipment())
            );
            assert_eq!(listing.moves().len(), reference.moves().len());
            let draw = |engine: &mut Engine, random: &mut Xoshiro128PlusPlus| {
                let before = engine.work();
                (engine.play_at_random(random).unwrap(), engine.work() - before)
            };
            let drawn = draw(&mut drawing, &mut random.clone());
            assert_eq!(draw(&mut listing, &mut random), drawn);
            let Some(action) = drawn.0 else { break };
            choose(
                &mut reference,
                plain.equipment(),
                &fast.equipment().move_key(listing.game(), action),
            );
            played += 1;
        }
    }
    assert!(played > 3 * GAMES, "the games are too short to show anything");
    fast.ir()
}

/// The message with which the compiler refuses a description.
#[track_caller]
pub fn refusal(description: &str) -> String {
    build(description, true).err().expect("the game is refused").to_string()
}

pub fn build(description: &str, optimise: bool) -> Result<Compiled, Report> {
    let settings = Settings { optimise, ..Settings::default() };
    compile(&Source::new("test.lud", description), &Library::default(), &settings)
}

#[track_caller]
fn follow(compiled: &Compiled, script: &str) -> View {
    let mut memory = compiled.engine_memory();
    let mut engine = Engine::new(compiled.game(), &mut memory).expect("the game starts");
    for step in script.split_whitespace() {
        match step.split_at(1) {
            ("[", values) => roll(&mut engine, values.trim_end_matches(']')),
            ("?", outcome) => {
                engine.draw(outcome.parse().expect("a number")).expect("a draw is due")
            }
            _ => choose(&mut engine, compiled.equipment(), step),
        }
    }
    view(&mut engine, compiled.equipment())
}

#[track_caller]
fn roll(engine: &mut Engine, values: &str) {
    let values: Vec<_> = values.split(',').map(|value| value.parse().expect("a number")).collect();
    let faces = faces_showing(engine.game(), &values).expect("the dice have these faces");
    engine.roll(&faces).expect("a roll is due");
}

#[track_caller]
fn choose(engine: &mut Engine, equipment: &Equipment, step: &str) {
    let (key, place) = step.split_once('#').unwrap_or((step, "0"));
    let before = view(engine, equipment);
    let chosen = (engine.moves().iter().copied())
        .filter(|&action| equipment.move_key(engine.game(), action) == key)
        .nth(place.parse().expect("a number"));
    let Some(action) = chosen else { panic!("{step} is not legal in {before:?}") };
    engine.play(action).expect("a legal move can be played");
}

fn view(engine: &mut Engine, equipment: &Equipment) -> View {
    let turn = engine.turn().expect("the moves can be listed");
    let (game, position) = (engine.game(), engine.position());
    let keys = engine.moves().iter().map(|&action| equipment.move_key(game, action));
    let keys: BTreeSet<_> = keys.map(|key| (sites_of(&key), key)).collect();
    let cells: Vec<_> = equipment.cells(position).collect();
    let sites = cells.chunk_by(|one, other| one.0 == other.0).map(|cells| {
        format!("{}:{}", cells[0].0, join(cells.iter().map(|cell| name(equipment, cell.1)), ","))
    });
    let utilities = game.seats().filter_map(|seat| position.utility(seat));
    let score = |seat| position.match_score(seat).unwrap_or(position.score(seat));
    View {
        mover: position.mover().number(),
        moves: match turn {
            Turn::Seat(_) => join(keys.into_iter().map(|(_, key)| key), " "),
            Turn::Chance => "roll".to_owned(),
            Turn::Over => "over".to_owned(),
        },
        board: join(sites, " "),
        scores: game.seats().map(score).collect(),
        utilities: utilities.map(|utility| f64::from(utility) / f64::from(WIN)).collect(),
    }
}

/// Sorts keys by their sites, and those without any last.
fn sites_of(key: &str) -> Vec<usize> {
    key.split('-').map(|site| site.parse().unwrap_or(usize::MAX)).collect()
}

fn name(equipment: &Equipment, placed: Placed) -> String {
    let mut name = equipment.pieces[placed.piece.map_or(0, |piece| piece.number())].name.clone();
    if placed.count != 1 {
        name += &format!("*{}", placed.count);
    }
    if placed.state != 0 {
        name += &format!("/{}", placed.state);
    }
    name
}

fn join(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.collect::<Vec<_>>().join(separator)
}
