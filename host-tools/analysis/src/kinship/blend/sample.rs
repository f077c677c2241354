//! A few random games, which tell whether a blend plays, and whether a change to it shows.

use std::hash::{DefaultHasher, Hash, Hasher};

use pocketlud_arena::seed::{self, Random};
use pocketlud_arena::{Observer, Playouts, utilities};
use pocketlud_compiler::{Settings, compile};
use pocketlud_engine::{Engine, Move, Seat};
use pocketlud_language::{Library, Source};

const PLAYOUTS: Playouts =
    Playouts { games: 24, plies: 1_000, work: 3_000_000, seed: 0, picker: Some(pick) };
/// A blend may fall this far below the lower of its parents in each measure.
const TOLERANCE: f64 = 0.6;

#[derive(Clone, Default)]
pub(super) struct Sample {
    games: f64,
    ended: f64,
    /// The plies with more than one legal move.
    decisions: f64,
    /// By player.
    wins: Vec<f64>,
    warnings: usize,
    /// Of the legal moves and the results of each game.
    traces: Vec<u64>,
    trace: DefaultHasher,
}

impl Sample {
    /// Nothing if the rules do not compile, or fail in play.
    pub fn of(source: &Source, library: &Library, seed: u64) -> Option<Self> {
        let compiled = compile(source, library, &Settings::default()).ok()?;
        let mut sample = Self { warnings: compiled.warnings().len(), ..Self::default() };
        Playouts { seed, ..PLAYOUTS }.play(compiled.game(), &mut sample).ok()?;
        // Where the work ran out depends on the wording.
        if sample.traces.len() > 1 {
            sample.traces.pop();
        }
        Some(sample)
    }

    /// Whether no game that both played went differently.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.traces.iter().zip(&other.traces).all(|(ours, theirs)| ours == theirs)
    }

    /// Whether its games offer choices, end, and are won by either side, much as its parents' do.
    pub fn is_as_sound_as(&self, parents: &[&Self]) -> bool {
        let holds = |index: usize| {
            parents.iter().any(|it| self.measures()[index] >= TOLERANCE * it.measures()[index])
        };
        (0..4).all(holds) && parents.iter().any(|parent| self.warnings <= parent.warnings)
    }

    fn measures(&self) -> [f64; 4] {
        let won = self.wins.iter().sum();
        let by_the_weakest = self.wins.iter().copied().fold(won, f64::min);
        [self.decisions, self.ended, won, by_the_weakest].map(|count| count / self.games)
    }
}

/// The order of the moves is part of the rules' wording, so it is taken out.
fn pick(moves: &[Move], random: &mut Random) -> Move {
    let mut moves = moves.to_vec();
    moves.sort_by_key(|action| (action.from(), action.to()));
    seed::pick(&moves, random)
}

impl Observer for Sample {
    fn before_move(&mut self, engine: &Engine<'_>, seat: Seat) {
        self.decisions += f64::from(engine.moves().len() > 1);
        (seat, engine.moves().len()).hash(&mut self.trace);
    }

    fn after_game(&mut self, engine: &Engine<'_>) {
        let utilities = utilities(engine.game(), engine.position());
        self.wins.resize(utilities.len(), 0.0);
        for (wins, &utility) in self.wins.iter_mut().zip(&utilities) {
            *wins += f64::from(utility > 0.0);
            utility.to_bits().hash(&mut self.trace);
        }
        self.games += 1.0;
        self.ended += f64::from(engine.position().ending().is_some());
        self.traces.push(std::mem::take(&mut self.trace).finish());
    }
}
