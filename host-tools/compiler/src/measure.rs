//! Capacities that cannot be proved, from seeded playouts and a margin.

use std::collections::HashMap;

use pocketlud_engine::format::{Header, Needs};
use pocketlud_engine::{Engine, Game, Turn};
use pocketlud_language::{Error, Result, Span};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::assemble::{Capacities, Image, Plan};
use crate::equipment::Equipment;
use crate::ir::{Action, Array, Op, Program, Width};
use crate::ludemes::pending;

const PLAYOUTS: usize = 12;
const MOST_PLIES: usize = 600;
/// The playouts stop early past this much work, so that a slow game still compiles quickly.
const MOST_WORK: u64 = 3_000_000;
/// The longest stretch of a game that a repetition rule can look back over, with a search on top.
const HISTORY: u16 = 2048;

/// Capacities that no playout is likely to reach.
pub(crate) fn roomy(equipment: &Equipment) -> Capacities {
    Capacities {
        stacked_pieces: 512 + 2 * equipment.sites,
        lists: HashMap::new(),
        other_lists: 256 + equipment.sites,
        needs: Needs {
            saved: Header::MAX_SAVED,
            moves: u16::MAX,
            actions: 8192,
            history: HISTORY,
            ..Needs::default()
        },
    }
}

#[derive(Default)]
pub(crate) struct Measurements {
    pub costliest_ply: u64,
    playouts: usize,
    plies: usize,
    legal_moves: usize,
    first_pieces: usize,
    most_pieces: usize,
    lists: HashMap<Array, usize>,
    high_water: [usize; 3],
}

/// Plays `image` at random. A playout that fails is only cut short: a real game may never get there.
pub(crate) fn play(image: &Image, plan: &Plan, span: Span) -> Result<Measurements> {
    let words = image.to_words();
    let game = Game::open(bytemuck::cast_slice(&words))
        .map_err(|_| Error::too_large(span, "the game does not fit an image"))?;
    let mut memory = vec![0; game.engine_words()];
    let mut engine = Engine::new(game, &mut memory)
        .map_err(|error| Error::invalid(span, format!("the start rules fail: {error}")))?;
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    let mut found = Measurements { first_pieces: pieces(&engine), ..Measurements::default() };
    while found.playouts < PLAYOUTS && engine.work() < MOST_WORK && engine.reset().is_ok() {
        found.playouts += 1;
        for _ in 0..MOST_PLIES {
            found.observe(&engine, plan);
            if engine.work() > 2 * MOST_WORK || found.play_ply(&mut engine, &mut random) != Ok(true)
            {
                break;
            }
        }
    }
    found.high_water = engine.high_water();
    Ok(found)
}

fn pieces(engine: &Engine) -> usize {
    engine.position().occupied().map(|site| engine.position().count(site)).sum()
}

impl Measurements {
    /// Says whether the game goes on.
    fn play_ply(
        &mut self,
        engine: &mut Engine,
        random: &mut impl Rng,
    ) -> std::result::Result<bool, pocketlud_engine::Error> {
        let before = engine.work();
        let mut play = || {
            if engine.turn()? == Turn::Chance {
                engine.roll_at_random(random);
                engine.turn()?;
            }
            let moves = engine.moves();
            let Some(index) = (random.next_u32() as usize).checked_rem(moves.len()) else {
                return Ok(false);
            };
            self.plies += 1;
            self.legal_moves += moves.len();
            engine.explore(moves[index]).map(|()| true)
        };
        let goes_on = play();
        self.costliest_ply = self.costliest_ply.max(engine.work() - before);
        goes_on
    }

    fn observe(&mut self, engine: &Engine, plan: &Plan) {
        if engine.game().has_stacks() {
            self.most_pieces = self.most_pieces.max(pieces(engine));
        }
        let halves: &[u16] = bytemuck::cast_slice(engine.position().words());
        for (array, place) in plan.places.iter().filter(|(_, place)| place.width == Width::List) {
            let longest = self.lists.entry(array.clone()).or_default();
            *longest = usize::from(halves[place.offset]).max(*longest);
        }
    }

    pub fn typical_plies(&self) -> u16 {
        (self.plies / self.playouts.max(1)).max(1) as u16
    }

    pub fn typical_moves(&self) -> u16 {
        (self.legal_moves / self.plies.max(1)).max(1) as u16
    }

    pub fn capacities(&self, program: &Program, equipment: &Equipment) -> Capacities {
        let with_margin = |seen: usize, margin: usize| (2 * seen + margin).min(u16::MAX.into());
        let mut adds_pieces = false;
        for point in &program.points {
            program.visit_reachable(&point.play, &mut |node| {
                adds_pieces |= matches!(node.op, Op::Act(Action::Place | Action::SetCount));
            });
        }
        // Spare room also lets a caller set up a position with more pieces than the start has.
        let spare_pieces = if adds_pieces { 16 + self.most_pieces / 2 } else { 2 };
        // A list may well come to hold sites. Only a few pending values are likely to stay few.
        let spare_items = |list: &Array, seen| {
            if pending().is(list) && seen < 4 { 16 } else { 16 + equipment.sites }
        };
        let [moves, actions, saved] = self.high_water;
        let measures_turns = program.has(|op| *op == Op::Longest);
        let has_history = program.has(|op| *op == Op::Act(Action::PushHistory));
        Capacities {
            stacked_pieces: self.most_pieces.max(self.first_pieces) + spare_pieces,
            lists: (self.lists.iter())
                .map(|(array, &seen)| (array.clone(), with_margin(seen, spare_items(array, seen))))
                .collect(),
            other_lists: 0,
            needs: Needs {
                moves: with_margin(moves, 32 + equipment.sites) as u16,
                actions: with_margin(actions, 16 + equipment.sites) as u16,
                saved: (saved + if measures_turns { 20 } else { 4 }).min(Header::MAX_SAVED.into())
                    as u8,
                history: if has_history { HISTORY } else { 0 },
                ..Needs::default()
            },
        }
    }
}
