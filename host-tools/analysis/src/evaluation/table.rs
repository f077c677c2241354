//! Playing games and noting how they go.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use pocketlud_agents::{AgentKind, Budget, Profile};
use pocketlud_arena::{Contestant, EngineMemory, Entrant, Error, Estimate, GrowingEngine, Pace};
use pocketlud_engine::{Ending, Game, Position, Turn, WIN};
use rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::Random;

/// A game is in a cycle once a position has stood so often.
const OCCURRENCES_IN_A_CYCLE: usize = 3;

/// An agent, and the work that it spends on a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Player {
    pub agent: AgentKind,
    pub work: u64,
}

impl Player {
    pub const RANDOM: Self = Self { agent: AgentKind::Random, work: 0 };

    /// The same, with its work halved so many times.
    pub fn halved(self, times: u32) -> Self {
        Self { work: self.work >> times, ..self }
    }

    /// The handheld's small arena is quick to set up, and serves unless the game outgrows it.
    fn sit(self, game: &Game<'_>, seed: u64) -> Result<pocketlud_arena::Player, Error> {
        if self.agent == AgentKind::Random {
            return Entrant::random(game).seat(game, seed);
        }
        let pace = Pace::EachMove(Budget::Work(self.work));
        let sit =
            |profile| Contestant::Agent(self.agent).enter(game, profile, pace).seat(game, seed);
        sit(Profile::Device).or_else(|_| sit(Profile::Host))
    }
}

/// How one game went.
#[derive(Default)]
pub(crate) struct Record {
    /// By the seat in which each player began. A capped game is worth what a draw is.
    pub utilities: Vec<f64>,
    /// Nothing if the game was capped.
    pub ending: Option<Ending>,
    pub plies: usize,
    /// The plies with more than one legal move.
    pub decisions: usize,
    /// The legal moves of all plies together.
    pub legal_moves: usize,
    pub has_cycle: bool,
}

impl Record {
    pub fn is_draw(&self) -> bool {
        self.ending.is_some() && self.utilities.iter().all(|&utility| utility == 0.0)
    }
}

/// Where one rule set is played.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub game: Game<'a>,
    pub most_plies: usize,
    pub seed: u64,
    /// Hears of each finished game, with its players' mean work a move.
    pub on_game: &'a (dyn Fn(u64) + Sync),
}

impl Table<'_> {
    pub fn among_equals(&self, player: Player, games: usize) -> Result<Vec<Record>, Error> {
        self.series(player, player, games)
    }

    /// The mean utility of `first`, who takes each seat in turn while `second` has the others.
    ///
    /// A lone player has no opponent, so there it is half the difference of their results.
    pub fn duel(&self, first: Player, second: Player, games: usize) -> Result<Estimate, Error> {
        let seats = self.game.players();
        let records = self.series(first, second, games.next_multiple_of(seats))?;
        let own = |round: &[Record]| {
            let utilities = round.iter().enumerate().map(|(seat, record)| record.utilities[seat]);
            utilities.sum::<f64>() / seats as f64
        };
        let mut rounds = Vec::from_iter(records.chunks(seats).map(own));
        if seats == 1 {
            for (round, other) in rounds.iter_mut().zip(self.among_equals(second, games)?) {
                *round = (*round - other.utilities[0]) / 2.0;
            }
        }
        Ok(Estimate::of(&rounds))
    }

    fn series(&self, first: Player, second: Player, games: usize) -> Result<Vec<Record>, Error> {
        let of_table = Random::seed_from_u64(self.seed).next_u64();
        let mut random = Random::seed_from_u64(of_table ^ first.work ^ (second.work << 32));
        let seeds = Vec::from_iter((0..games).map(|_| random.next_u64()));
        let play = |(index, seed): (usize, u64)| {
            let own = index % self.game.players();
            let record = self.play(|seat| if seat == own { first } else { second }, seed);
            (self.on_game)(first.work.midpoint(second.work));
            record
        };
        // Gathered before any failure is picked, so that it is the same one on every run.
        let records: Vec<_> = seeds.into_par_iter().enumerate().map(play).collect();
        records.into_iter().collect()
    }

    fn play(&self, player: impl Fn(usize) -> Player, seed: u64) -> Result<Record, Error> {
        let (game, mut random) = (&self.game, Random::seed_from_u64(seed));
        let mut memory = EngineMemory::default();
        let mut engine = GrowingEngine::new(*game, &mut memory)?;
        let players = (0..game.players()).map(|seat| player(seat).sit(game, random.next_u64()));
        let mut players = players.collect::<Result<Vec<_>, _>>()?;
        let (mut record, mut seen) = (Record::default(), HashMap::new());
        let mut before = board_hash(game, engine.position());
        while record.plies < self.most_plies {
            let seat = match engine.turn()? {
                Turn::Over => break,
                Turn::Chance => {
                    engine.roll_at_random(&mut random);
                    continue;
                }
                Turn::Seat(seat) => seat,
            };
            record.plies += 1;
            record.decisions += usize::from(engine.moves().len() > 1);
            record.legal_moves += engine.moves().len();
            let action = players[engine.position().agent(seat).index()].choose(&mut engine)?;
            engine.play(action)?;
            // A pass or a vote leaves the board as it was, but does not bring it back.
            let after = board_hash(game, engine.position());
            if std::mem::replace(&mut before, after) != after {
                let occurrences = seen.entry((after, engine.position().mover())).or_insert(0);
                *occurrences += 1;
                record.has_cycle |= *occurrences >= OCCURRENCES_IN_A_CYCLE;
            }
        }
        record.ending = engine.position().ending();
        record.utilities = utilities(game, engine.position());
        Ok(record)
    }
}

/// What a position is worth to the player who began in each seat, if play stops here.
pub(crate) fn utilities(game: &Game<'_>, position: Position<'_>) -> Vec<f64> {
    let unfinished = if game.players() == 1 { -WIN } else { 0 };
    let mut utilities = vec![0.0; game.players()];
    for seat in game.seats() {
        let utility = position.utility(seat).unwrap_or(unfinished);
        utilities[position.agent(seat).index()] = f64::from(utility) / f64::from(WIN);
    }
    utilities
}

/// A hash of what the players see: the pieces and the scores, but no counter that the rules keep.
pub(crate) fn board_hash(game: &Game<'_>, position: Position<'_>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for site in position.occupied() {
        for placed in position.contents(site) {
            (site, placed.piece, placed.count, placed.state, placed.value).hash(&mut hasher);
        }
    }
    game.seats().for_each(|seat| position.score(seat).hash(&mut hasher));
    hasher.finish()
}
