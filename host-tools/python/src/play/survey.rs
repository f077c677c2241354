//! What seeded random games show of the rules.

use pocketlud_arena::{Entrant, Match, Observer, Seeds, utilities};
use pocketlud_engine::{Engine, Game, Move, Seat};

const GAMES: u64 = 200;
/// No further game is begun after so many listed moves.
const MOVES: usize = 300_000;
const WORK: u64 = 20_000_000;

#[derive(Default)]
pub struct Survey {
    /// The legal moves of each position.
    pub listings: Vec<Vec<Move>>,
    /// Whether the utilities of any game did not add up to 0.
    pub has_other_sums: bool,
    moves: usize,
}

impl Survey {
    pub fn take(game: Game<'_>) -> Self {
        let (mut survey, mut work) = (Self::default(), 0);
        for seed in 0..GAMES {
            // An opening that never ends is quicker than a random player.
            let random = Match::new(game, Seeds { dice: seed, agents: 0 });
            let random = Match { opening: usize::MAX, max_work: WORK, ..random };
            // Rules that fail will say so when they are played.
            let Ok(played) = random.play(|_| Entrant::stand_in(0), &mut survey) else { break };
            work += played.work;
            if work >= WORK || survey.moves >= MOVES {
                break;
            }
        }
        survey
    }
}

impl Observer for Survey {
    fn before_move(&mut self, engine: &Engine<'_>, _: Seat) {
        self.moves += engine.moves().len();
        self.listings.push(engine.moves().to_vec());
    }

    fn after_game(&mut self, engine: &Engine<'_>) {
        let sum: f64 = utilities(engine.game(), engine.position()).iter().sum();
        self.has_other_sums |= sum.abs() > 1e-9;
    }
}
