//! Matches between two players who may have been prepared differently.

use pocketlud_agents::{Agent, AgentKind, Budget, Level, NoClock, Profile};
use pocketlud_arena::{EngineMemory, Estimate, GrowingEngine};
use pocketlud_engine::{Engine, Game, Move, Turn, WIN};
use rayon::prelude::*;

use crate::random::Random;
use crate::{Error, Progress};

/// A match that is longer than this is a draw.
const MOST_PLIES: usize = 1000;

/// Whatever chooses moves.
pub trait Player {
    /// One of the legal moves. The engine is left at the position where it was.
    fn choose(&mut self, engine: &mut Engine<'_>) -> Result<Move, Error>;
}

/// One of the handheld's own agents, with its memory.
pub struct Searcher(Agent<Vec<u32>>, Budget);

impl Searcher {
    /// The portfolio, with so much work for a move.
    pub fn portfolio(game: &Game<'_>, work: u64, seed: u64) -> Result<Box<dyn Player>, Error> {
        let agent = Agent::new(AgentKind::Portfolio, game, Self::arena(), seed)?;
        Ok(Box::new(Self(agent, Budget::Work(work))))
    }

    /// One of the levels.
    pub fn level(game: &Game<'_>, level: Level, seed: u64) -> Result<Box<dyn Player>, Error> {
        Ok(Box::new(Self(Agent::at_level(level, game, Self::arena(), seed)?, level.budget())))
    }

    fn arena() -> Vec<u32> {
        vec![0; Profile::Device.arena_words()]
    }
}

impl Player for Searcher {
    fn choose(&mut self, engine: &mut Engine<'_>) -> Result<Move, Error> {
        Ok(self.0.think(engine, self.1, &NoClock)?)
    }
}

/// Makes the player of one match, from its game and a seed.
type Seating<'a> = dyn Fn(&Game<'_>, u64) -> Result<Box<dyn Player>, Error> + Sync + 'a;

/// One side of a [`Duel`].
#[derive(Clone, Copy)]
pub struct Side<'a> {
    /// The game, with what this side has learnt about it.
    pub game: Game<'a>,
    /// Makes the player of one match, from that game and a seed.
    pub player: &'a Seating<'a>,
}

/// Matches in rounds that share their opening and dice, and give the first side each seat in turn.
/// In a game for one, both sides play it, and the first gets half of its lead.
#[derive(Clone, Copy)]
pub struct Duel<'a> {
    /// The side whose utility is reported, and its opponent.
    pub sides: [Side<'a>; 2],
    /// The plies that are played at random, so that the matches differ.
    pub opening: usize,
    /// The seed of all the matches.
    pub seed: u64,
}

impl Duel<'_> {
    /// The first side's mean utility in so many matches, rounded up to rounds, played on all cores.
    pub fn play(&self, games: usize, progress: Progress) -> Result<Estimate, Error> {
        let rounds = games.div_ceil(self.sides[0].game.players().max(2));
        let round = |index| self.round(index).inspect(|_| progress(1.0 / rounds as f64));
        let results = (0..rounds).into_par_iter().map(round).collect::<Result<Vec<_>, Error>>()?;
        Ok(Estimate::of(&Vec::from_iter(results.iter().map(|&(utility, _)| utility))))
    }

    /// The first side's mean utility in one round, and the work that the engines did.
    pub(crate) fn round(&self, index: usize) -> Result<(f64, u64), Error> {
        let players = self.sides[0].game.players();
        let (mut sum, mut work) = (0.0, 0);
        for first_seat in 0..players.max(2) {
            let (utility, spent) = self.play_one(index, first_seat)?;
            sum += if first_seat == players { -utility } else { utility };
            work += spent;
        }
        Ok((sum / players.max(2) as f64, work))
    }

    /// Each side has an engine of its own, so neither can see what the other has learnt.
    fn play_one(&self, round: usize, first_seat: usize) -> Result<(f64, u64), Error> {
        let mut random = Random::new(self.seed, round);
        let mut memories = self.sides.map(|_| EngineMemory::default());
        let (mut engines, mut players) = (Vec::new(), Vec::new());
        for (side, memory) in self.sides.iter().zip(&mut memories) {
            engines.push(GrowingEngine::new(side.game, memory)?);
            players.push(((side.player)(&side.game, random.seed())?, side.game.position_words()));
        }
        for ply in 0..MOST_PLIES {
            if engines[0].turn()? == Turn::Chance {
                let dice = random.seed();
                engines
                    .iter_mut()
                    .for_each(|engine| engine.roll_at_random(&mut Random::new(dice, 0).0));
            }
            let Turn::Seat(seat) = engines[0].turn()? else { break };
            let side = usize::from(engines[0].position().agent(seat).index() != first_seat);
            let action = match engines[0].moves() {
                moves if ply < self.opening => moves[random.below(moves.len())],
                _ => {
                    let (engine, (player, words)) = (&mut engines[side], &mut players[side]);
                    if side == 1 {
                        engine.turn()?;
                    }
                    if *words != engine.game().position_words() {
                        *player = (self.sides[side].player)(engine.game(), random.seed())?;
                        *words = engine.game().position_words();
                    }
                    player.choose(engine)?
                }
            };
            engines.iter_mut().try_for_each(|engine| engine.play(action))?;
        }
        let (game, position) = (self.sides[0].game, engines[0].position());
        let seat =
            game.seats().find(|&seat| position.agent(seat).index() == first_seat % game.players());
        let utility = seat.and_then(|seat| position.utility(seat)).unwrap_or(0);
        Ok((f64::from(utility) / f64::from(WIN), engines.iter().map(|engine| engine.work()).sum()))
    }
}
