//! Exported rule sheets, compiled as GDL, against the same reference.

use pocketlud_compiler::{Compiled, Settings, compile};
use pocketlud_engine::{Engine, Seat, Turn, WIN};
use pocketlud_language::{Library, RuleSheet, Source};

use crate::reference::{Rules, State};
use crate::{BUNDLED, bundled, invent, seeds};

struct Exported {
    compiled: Compiled,
    rules: Rules,
}

impl Exported {
    fn new(text: &str) -> Self {
        let sheet = RuleSheet::export(&Source::new("game.sbg", text)).unwrap().text;
        let source = Source::new("game.kif", sheet);
        let compiled = compile(&source, &Library::default(), &Settings::default()).unwrap();
        Self { compiled, rules: Rules::read(text) }
    }

    fn key(&self, (from, to): (usize, usize)) -> String {
        let width = self.rules.width as usize;
        format!("(move {} {} {} {})", from % width, from / width, to % width, to / width)
    }

    /// Checks the result, or the moves of both roles, and gives the mover's.
    fn agree(&self, engine: &mut Engine, state: &State) -> Vec<(usize, usize)> {
        let (turn, position) = (engine.turn().unwrap(), engine.position());
        let utility = position.utility(Seat::FIRST);
        assert_eq!(utility, self.rules.result(state).map(|it| it * WIN), "{state:?}");
        if turn == Turn::Over {
            let goals: i32 = engine.game().seats().map(|seat| position.score(seat)).sum();
            assert_eq!(goals, 100, "{state:?}");
            return Vec::new();
        }
        let vocabulary = self.compiled.equipment().vocabulary.as_ref().unwrap();
        let moves = self.rules.moves(state);
        for seat in engine.game().seats() {
            let legal = vocabulary.legal_moves(position, seat);
            let mut legal = Vec::from_iter(legal.map(|it| vocabulary.moves[it].clone()));
            let mut expected = match seat.index() == state.plies % 2 {
                true => moves.iter().map(|&ends| self.key(ends)).collect(),
                false => vec!["noop".to_owned()],
            };
            legal.sort();
            expected.sort();
            assert_eq!(legal, expected, "{state:?}");
        }
        moves
    }

    fn play(&self, engine: &mut Engine, state: &State, ends: (usize, usize)) -> State {
        engine.turn().unwrap();
        let (key, equipment) = (self.key(ends), self.compiled.equipment());
        let is_it = |action: &&_| equipment.move_key(engine.game(), **action) == key;
        // A move that is forced may be made in the ply of the role that waits.
        let action = *engine.moves().iter().find(is_it).unwrap_or(&engine.moves()[0]);
        engine.play(action).unwrap();
        state.after(ends.0, ends.1)
    }

    fn perft(&self, engine: &mut Engine, state: &State, depth: u32) -> usize {
        let (moves, words) = (self.agree(engine, state), engine.position().words().to_vec());
        if depth == 1 {
            return moves.len();
        }
        let count = |ends| {
            engine.restore(&words).unwrap();
            let state = self.play(engine, state, ends);
            self.perft(engine, &state, depth - 1)
        };
        moves.into_iter().map(count).sum()
    }

    /// Plays seeded games beside the reference, and gives their plies.
    fn playouts(&self, games: u64) -> usize {
        let mut memory = self.compiled.engine_memory();
        let mut engine = Engine::new(self.compiled.game(), &mut memory).unwrap();
        let playout = |seed| {
            let (mut state, mut dice) = (self.rules.start.clone(), invent::Dice::new(seed));
            engine.reset().unwrap();
            if self.rules.moves(&state).is_empty() {
                assert_eq!(engine.playout(&mut dice.0, 9), Ok(1), "a blocked player passes");
            }
            loop {
                let moves = self.agree(&mut engine, &state);
                if moves.is_empty() {
                    return state.plies;
                }
                state = self.play(&mut engine, &state, moves[dice.below(moves.len())]);
            }
        };
        (0..games).map(playout).sum()
    }
}

#[test]
fn the_bundled_games_keep_their_perft_counts() {
    for name in BUNDLED {
        let game = Exported::new(&bundled(name));
        assert!(game.compiled.warnings().is_empty(), "{name}: {}", game.compiled.warnings()[0]);
        let mut memory = game.compiled.engine_memory();
        let mut engine = Engine::new(game.compiled.game(), &mut memory).unwrap();
        for (count, depth) in crate::perft_counts(name, 12_000) {
            engine.reset().unwrap();
            assert_eq!(game.perft(&mut engine, &game.rules.start, depth), count, "{name}");
        }
        assert!(game.playouts(5) > 50, "{name}");
    }
}

#[test]
fn invented_games_keep_their_moves_and_results() {
    let play = |seed| {
        let text = invent::game(seed);
        println!("{text}");
        Exported::new(&text).playouts(4)
    };
    let plies: usize = seeds(20).map(play).sum();
    assert!(plies > 300, "{plies} plies test little");
}

#[test]
fn long_limits_and_high_powers_are_exact() {
    // The two shuttle for ever, and only an odd power takes a piece to the other square.
    let game = |limit: usize, power: usize| {
        let shuttle = format!("(((1,0,e) + (-1,0,e) + (1,0,w) + (-1,0,w))^{power})^3");
        Exported::new(&format!(
            "<<A>> <BOARD> 2 2 |a.| |A.| <PIECES> A {shuttle} & <GOALS> {limit} &"
        ))
    };
    for limit in [999, 1_000, 2_003] {
        assert_eq!(game(limit, 1).playouts(1), limit);
    }
    assert_eq!([101, 100].map(|power| game(6, power).playouts(1)), [6, 0]);
}
