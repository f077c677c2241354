//! The capacities that a game starts with: proved where the rules allow, and otherwise from seeded
//! playouts and a margin. Play that passes one gets more [`Room`](pocketlud_engine::Room).

use pocketlud_engine::format::{Header, Needs};
use pocketlud_engine::{Engine, Game, Turn};
use pocketlud_ir::{Action, Capacities, Image, Op, Planes, Program};
use pocketlud_language::{Error, Result, Span};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::equipment::Equipment;

const PLAYOUTS: usize = 12;
const MAX_PLIES: usize = 600;
/// The playouts stop early past this much work, so that a slow game still compiles quickly.
const MAX_WORK: u64 = 3_000_000;
/// The plies that a repetition rule can look back over at first, with a search on top.
const HISTORY: u16 = 2048;
/// The places that a search may add to a pool that grows.
const HEADROOM: usize = 6;

/// Capacities that no playout is likely to reach.
pub(crate) fn roomy(equipment: &Equipment) -> Capacities {
    Capacities {
        pool: 512 + 2 * equipment.sites,
        headroom: 0,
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
    /// The most stacked pieces, and the most items in all lists together.
    most_pieces: usize,
    most_items: usize,
    high_water: [usize; 4],
}

/// Plays `image` at random. A playout that fails is only cut short: a real game may never get there.
pub(crate) fn play(image: &Image, span: Span) -> Result<Measurements> {
    let words = image.to_words();
    let game = Game::open(bytemuck::cast_slice(&words))
        .map_err(|_| Error::too_large(span, "the game does not fit an image"))?;
    let mut memory = vec![0; game.engine_words()];
    let mut engine = Engine::new(game, &mut memory)
        .map_err(|error| Error::invalid(span, format!("the start rules fail: {error}")))?;
    if engine.turn() == Err(pocketlud_engine::Error::OutOfFuel) {
        return Err(Error::too_large(
            span,
            "listing the first moves is more than the 2^26 units of work that a ply may take",
        ));
    }
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    let mut found = Measurements::default();
    found
        .draw(&mut engine, &mut random)
        .map_err(|error| Error::invalid(span, format!("the start rules fail: {error}")))?;
    found.observe(&engine);
    while found.playouts < PLAYOUTS && engine.work() < MAX_WORK && engine.reset().is_ok() {
        found.playouts += 1;
        if found.draw(&mut engine, &mut random).is_err() {
            continue;
        }
        for _ in 0..MAX_PLIES {
            found.observe(&engine);
            if engine.work() > 2 * MAX_WORK || found.play_ply(&mut engine, &mut random) != Ok(true)
            {
                break;
            }
        }
    }
    found.high_water = engine.high_water();
    Ok(found)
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
            engine.explore(moves[index]).and_then(|()| self.draw(engine, random)).map(|()| true)
        };
        let goes_on = play();
        self.costliest_ply = self.costliest_ply.max(engine.work() - before);
        goes_on
    }

    /// Makes the draws that are due. Their outcomes wait in the pool.
    fn draw(
        &mut self,
        engine: &mut Engine,
        random: &mut impl Rng,
    ) -> std::result::Result<(), pocketlud_engine::Error> {
        while let Some(outcomes) = engine.outcomes() {
            self.observe(engine);
            engine.draw(random.next_u32() as usize % outcomes)?;
        }
        Ok(())
    }

    fn observe(&mut self, engine: &Engine) {
        let (position, [.., pool]) = (engine.position(), engine.high_water());
        let stacks = position.occupied().filter(|_| engine.game().has_stacks());
        let pieces = stacks.map(|site| position.count(site)).sum();
        self.most_pieces = self.most_pieces.max(pieces);
        self.most_items = self.most_items.max(pool - pieces);
    }

    pub fn typical_plies(&self) -> u16 {
        (self.plies / self.playouts.max(1)).max(1) as u16
    }

    pub fn typical_moves(&self) -> u16 {
        (self.legal_moves / self.plies.max(1)).max(1) as u16
    }

    pub fn capacities(
        &self,
        program: &Program,
        equipment: &Equipment,
        planes: Planes,
    ) -> Capacities {
        let with_margin = |seen: usize, margin: usize| (2 * seen + margin).min(u16::MAX.into());
        let (mut adds_pieces, mut adds_items) = (false, false);
        for rule in &program.rules {
            program.visit_reachable(&rule.play, &mut |node| {
                adds_pieces |= matches!(node.op, Op::Act(Action::Place | Action::SetCount));
                adds_items |= matches!(node.op, Op::Act(Action::Append(_)) | Op::Draw(_));
            });
        }
        adds_pieces &= planes.stacks;
        // Where no move adds to the pool, the start proves its size. Two more let a caller set up
        // a position with more pieces.
        let spare_pieces = if adds_pieces { 16 + self.most_pieces / 2 } else { 2 };
        let spare_items = if adds_items { 8 + self.most_items } else { 0 };
        // The last outcome of the start is used up at once, so it is never observed.
        let spare_items = spare_items + 8 * usize::from(program.tape_of(&program.start).is_some());
        let [moves, actions, saved, _] = self.high_water;
        let measures_turns = program.has(|op| matches!(op, Op::Longest(_) | Op::LongestTurn));
        let has_history = planes.secrets || program.has(|op| *op == Op::Act(Action::PushHistory));
        Capacities {
            pool: self.most_pieces + spare_pieces + self.most_items + spare_items,
            headroom: if adds_pieces || adds_items { HEADROOM } else { 0 },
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
