//! Playing games and noting how they go.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use pocketlud_agents::AgentKind;
use pocketlud_arena::{
    Entrant, Error, Estimate, Match, Observer, Played, Seeds, Series, parallel, seed,
};
use pocketlud_engine::{Ending, Engine, Game, Move, Position, Seat};

/// A game is in a cycle once a position has stood so often.
const OCCURRENCES_IN_A_CYCLE: usize = 3;

/// An agent, and the work that it spends on a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    pub agent: AgentKind,
    pub work: u64,
}

impl Skill {
    pub const RANDOM: Self = Self { agent: AgentKind::Random, work: 0 };

    /// The same, with its work halved so many times.
    pub fn halved(self, times: u32) -> Self {
        Self { work: self.work >> times, ..self }
    }

    fn enter(self, game: &Game<'_>) -> Entrant<'static> {
        match self.agent {
            AgentKind::Random => Entrant::random(game),
            agent => Entrant::with_work(agent, self.work, game),
        }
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
    /// The site on which each move ended, if it had one.
    pub ends: Vec<usize>,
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
pub(crate) struct Playtest<'a> {
    pub game: Game<'a>,
    pub max_plies: usize,
    pub seed: u64,
    /// Hears of each finished game, with its players' mean work a move.
    pub on_game: &'a (dyn Fn(u64) + Sync),
}

impl Playtest<'_> {
    /// The game between equals that has this `index`. Each has dice of its own, since equals would
    /// play the same game with the same.
    pub fn play(
        &self,
        player: Skill,
        index: usize,
        observer: &mut dyn Observer,
    ) -> Result<Played, Error> {
        let dice = seed::of_part(seed::of_part(self.seed, player.work), index as u64);
        let usual = Match::new(self.game, Seeds { dice, agents: seed::of_part(dice, 0) });
        let entrant = player.enter(&self.game);
        Match { max_plies: self.max_plies, ..usual }.play(|_| entrant, observer)
    }

    /// How that game goes.
    pub fn record(&self, player: Skill, index: usize) -> Result<Record, Error> {
        let mut notes = Notes::default();
        let Played { utilities, ending, moves, .. } = self.play(player, index, &mut notes)?;
        (self.on_game)(player.work);
        let ends = moves.iter().filter_map(|action| action.to().or(action.from())).collect();
        Ok(Record { utilities, ending, plies: moves.len(), ends, ..notes.record })
    }

    pub fn among_equals(&self, player: Skill, games: usize) -> Result<Vec<Record>, Error> {
        let play = |index| self.record(player, index);
        // Gathered before any failure is picked, so that it is the same one on every run.
        parallel::map(0..games, play).into_iter().collect()
    }

    /// The [lead](Series::lead) of `first` over `second`.
    pub fn duel(&self, first: Skill, second: Skill, games: usize) -> Result<Estimate, Error> {
        let (game, work) = (self.game, first.work.midpoint(second.work));
        let seed = seed::of_part(self.seed, first.work ^ (second.work << 32));
        let [first, second] = [first, second].map(|player| player.enter(&game));
        let series = Series { max_plies: self.max_plies, ..Series::new(game, first, second, seed) };
        // A lone player's round is two games, which tell as much as one between two players.
        let matches = if game.players() == 1 { 2 * games } else { games };
        series.lead(matches, &|share| (self.on_game)((share * games as f64 * work as f64) as u64))
    }
}

/// What only watching a game tells of it.
#[derive(Default)]
struct Notes {
    record: Record,
    board: u64,
    occurrences: HashMap<(u64, Seat), usize>,
}

impl Observer for Notes {
    fn before_move(&mut self, engine: &Engine<'_>, _: Seat) {
        self.record.decisions += usize::from(engine.moves().len() > 1);
        self.record.legal_moves += engine.moves().len();
        self.board = board_hash(engine.game(), engine.position());
    }

    fn after_move(&mut self, engine: &Engine<'_>, _: Seat, _: Move) {
        // A pass or a vote leaves the board as it was, but does not bring it back.
        let board = board_hash(engine.game(), engine.position());
        if board != self.board {
            let occurrences =
                self.occurrences.entry((board, engine.position().mover())).or_insert(0);
            *occurrences += 1;
            self.record.has_cycle |= *occurrences >= OCCURRENCES_IN_A_CYCLE;
        }
    }
}

/// A hash of what the players see: the pieces, the scores and any facts, but no counter of ludemes.
pub(crate) fn board_hash(game: &Game<'_>, position: Position<'_>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for site in position.occupied() {
        for placed in position.contents(site) {
            (site, placed.piece, placed.count, placed.state, placed.value).hash(&mut hasher);
        }
    }
    game.seats().for_each(|seat| position.score(seat).hash(&mut hasher));
    position.fact_words().hash(&mut hasher);
    hasher.finish()
}
