//! The weights of local patterns, by policy gradient.
//!
//! Both sides choose moves in proportion to the exponentials of their scores. After each game, the
//! patterns of the winner's moves gain on those of the moves that it passed over.

mod board;
mod reading;

use pocketlud_agents::learnt::chains::TACTICS;
use pocketlud_agents::learnt::patterns::{PATTERNS, Patterns, Steps, UNIT};
use pocketlud_agents::{AgentKind, Selectivity, Settings};
use pocketlud_engine::{Engine, Game, Move, PseudoLegalMoves, Seat};

pub(crate) use self::board::Board;
use self::reading::unmirrored;
pub use self::reading::{Pattern, strongest_patterns};
use crate::self_play::{Learner, MAX_PLIES, result, teach};
use crate::study::Trained;
use crate::{Error, Learnt, Progress, Study, engine_memory};
use pocketlud_arena::seed::{self, Random};
use rand::{Rng, RngExt};

const WEIGHTS: usize = PATTERNS + TACTICS;

/// How many moves are drawn, to choose among with the replies to the last one.
const DRAWS: usize = 4;

/// The step of a weight, over the root of the sum of the squares of its gradients so far.
const RATE: f32 = 0.12;

/// What that sum starts at, so that a rare pattern does not leap at its first few games.
const CAUTION: f32 = 4.0;

/// How much of the credit for a result is left after one more of a seat's moves.
const DISCOUNT: f32 = 0.98;

pub(crate) fn train(
    game: Game<'_>,
    board: &Board,
    study: &Study,
    progress: Progress,
) -> Result<Trained, Error> {
    let mut memory = engine_memory(&game);
    let policy = Policy {
        steps: board.steps(),
        weights: [0.0; WEIGHTS],
        shared: std::array::from_fn(|it| if it < PATTERNS { unmirrored(it) } else { it }),
        work: 0,
        usual: 0.0,
        matched: Vec::new(),
    };
    let mut trainer = Trainer {
        engine: Engine::new(game, &mut memory)?,
        random: seed::stream(study.seed, 2),
        policy,
        max_work: study.work / 8,
        squares: [CAUTION; WEIGHTS],
        baselines: vec![0.0; game.players()],
    };
    let (games, curve) = teach(&mut trainer, &Vec::from_iter(game.seats()), study.work, progress)?;
    let Policy { steps, weights, shared, usual, .. } = trainer.policy;
    let in_units = |weight: f32| (weight * UNIT as f32).round();
    let mut part = vec![steps.directions as u8];
    part.extend((in_units(usual) as i16).to_le_bytes());
    let weights = shared.map(|number| in_units(weights[number]) as i8 as u8);
    part.extend(weights[..PATTERNS].iter().chain(steps.neighbours));
    let mut learnt = Learnt::for_search(tree_search(&game), Patterns::TAG, part);
    if steps.has_tactics {
        learnt.add(Learnt::of(Patterns::TACTICS_TAG, weights[PATTERNS..].into()));
    }
    Ok(Trained { learnt: learnt.with_selectivity(Selectivity::usual_for(&game)), games, curve })
}

/// The tree search that patterns are tried with. MAST has playouts of its own.
fn tree_search(game: &Game<'_>) -> AgentKind {
    match Settings::new(AgentKind::Portfolio, game).kind {
        kind @ (AgentKind::Uct | AgentKind::Grave | AgentKind::PnMcts) => kind,
        _ => AgentKind::Grave,
    }
}

type Gradient = [f32; WEIGHTS];

struct Policy<'a> {
    steps: Steps<'a>,
    weights: [f32; WEIGHTS],
    /// For each pattern, the one whose weight it has.
    shared: [usize; WEIGHTS],
    work: u64,
    /// The running mean of the scores of the chosen moves.
    usual: f32,
    /// The patterns of all the candidates of one choice.
    matched: Vec<usize>,
}

struct Candidate {
    action: Move,
    patterns: std::ops::Range<usize>,
    score: f32,
    odds: f32,
}

impl Policy<'_> {
    /// Chooses a move, and adds the gradient of its logarithmic odds to `gradient`.
    fn choose(
        &mut self,
        game: &Game<'_>,
        offers: &mut PseudoLegalMoves<'_, '_>,
        random: &mut Random,
        gradient: &mut Gradient,
    ) -> Option<Move> {
        let (steps, mut candidates) = (self.steps, Vec::new());
        self.matched.clear();
        let work = steps.candidates((game, offers), DRAWS, random, |view, action, share| {
            let first = self.matched.len();
            steps.matches(view, action, |number| self.matched.push(self.shared[number]));
            let score: f32 = self.matched[first..].iter().map(|&number| self.weights[number]).sum();
            let odds = share as f32 * (score - self.usual).clamp(-30.0, 30.0).exp();
            candidates.push(Candidate { action, patterns: first..self.matched.len(), score, odds });
        });
        self.work += 40 + (work / 2 + self.matched.len()) as u64;
        let total: f32 = candidates.iter().map(|candidate| candidate.odds).sum();
        let mut lot = random.random::<f32>() * total;
        let is_chosen = |candidate: &&Candidate| {
            lot -= candidate.odds;
            lot < 0.0
        };
        let chosen = candidates.iter().find(is_chosen).or(candidates.last())?;
        self.usual += (chosen.score - self.usual) / 1000.0;
        gradient.iter_mut().for_each(|part| *part *= DISCOUNT);
        let shares = candidates.iter().map(|candidate| (candidate, -candidate.odds / total));
        for (candidate, share) in shares.chain([(chosen, 1.0)]) {
            self.matched[candidate.patterns.clone()]
                .iter()
                .for_each(|&number| gradient[number] += share);
        }
        Some(chosen.action)
    }
}

struct Trainer<'a> {
    engine: Engine<'a>,
    random: Random,
    policy: Policy<'a>,
    /// The work at which a game is left unfinished.
    max_work: u64,
    squares: [f32; WEIGHTS],
    /// The running mean of each seat's results.
    baselines: Vec<f32>,
}

impl Trainer<'_> {
    /// Plays one game, in which all but `pupil` play at random if there is one. Gives each seat's
    /// gradient. A game that the engine cannot go on with stops early.
    fn play(&mut self, pupil: Option<Seat>) -> Result<Vec<Gradient>, Error> {
        let Self { engine, random, policy, max_work, .. } = self;
        let (game, end) = (*engine.game(), engine.work() + *max_work);
        let mut gradients = vec![[0.0; WEIGHTS]; game.players()];
        let mut dice = seed::stream(random.next_u64(), 0);
        engine.reset()?;
        for _ in 0..MAX_PLIES {
            let seat = engine.position().mover();
            let played = match pupil.is_none_or(|pupil| pupil == seat) {
                true => engine.play_favoured(&mut dice, |offers, _| {
                    policy.choose(&game, offers, random, &mut gradients[seat.index()])
                }),
                false => engine.play_at_random(&mut dice),
            };
            if !matches!(played, Ok(Some(_))) || engine.work() > end {
                break;
            }
        }
        policy.work += PATTERNS as u64;
        Ok(gradients)
    }
}

impl Learner for Trainer<'_> {
    fn practise(&mut self, _: f64) -> Result<usize, Error> {
        let mut change = [0.0; WEIGHTS];
        for (seat, gradient) in self.engine.game().seats().zip(self.play(None)?) {
            let baseline = &mut self.baselines[seat.index()];
            let advantage = result(&self.engine, seat).unwrap_or(0.0) - *baseline;
            *baseline += advantage / 100.0;
            change.iter_mut().zip(gradient).for_each(|(change, part)| *change += advantage * part);
        }
        for ((weight, squares), change) in
            self.policy.weights.iter_mut().zip(&mut self.squares).zip(change)
        {
            *squares += change * change;
            *weight += RATE * change / squares.sqrt();
        }
        Ok(1)
    }

    fn test(&mut self, seat: Seat) -> Result<f64, Error> {
        self.play(Some(seat))?;
        Ok(result(&self.engine, seat).unwrap_or(0.0).into())
    }

    fn work(&self) -> u64 {
        self.engine.work() + self.policy.work
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_catalog::{Catalog, Variant};

    use super::*;

    #[test]
    fn making_and_saving_a_bridge_are_among_the_strongest_patterns_of_hex() {
        let hex = Catalog::default().load("hex", &Variant::default()).unwrap().compiled;
        let study = Study { work: 500_000_000, seed: 1 };
        let trained = train(hex.game(), &Board::of(&hex).unwrap(), &study, &|_| {}).unwrap();
        let bytes = trained.learnt.to_bytes();
        let patterns = strongest_patterns(&hex.game().with_learnt(&bytes));
        for bridge in
            ["empty {0}, empty {1}, friend {0,1}", "friend {-1}, enemy {0} just played, friend {1}"]
        {
            let found =
                patterns[..patterns.len() / 5].iter().find(|pattern| pattern.to_string() == bridge);
            assert!(found.is_some_and(|pattern| pattern.weight > 0.0), "{bridge}: {patterns:?}");
        }
        assert!(*trained.curve.last().unwrap() > 0.5, "{:?}", trained.curve);
    }
}
