//! What the methods that learn by self-play share.

use pocketlud_agents::learnt::weights::Weights;
use pocketlud_agents::{AgentKind, Settings, StaticEvaluator};
use pocketlud_engine::{Engine, Seat, WIN};
use pocketlud_tables::Term;

use crate::{Error, Progress};

/// A game of self-play is left unfinished after this many plies.
pub(crate) const MAX_PLIES: usize = 300;

/// The work of starting a search, which its own count leaves out.
pub(crate) const START_WORK: u64 = 300;

/// The points of a learning curve.
const STAGES: usize = 8;

/// The share of the work that goes on measuring the curve.
const TESTING: f64 = 0.05;

/// Whatever gets better by playing itself.
pub(crate) trait Learner {
    /// Plays against itself and learns from it, when this share of its lessons is over. Gives the
    /// number of games.
    fn practise(&mut self, progress: f64) -> Result<usize, Error>;

    /// Its utility in one game, from `seat`, against what it started from.
    fn test(&mut self, seat: Seat) -> Result<f64, Error>;

    /// The work done so far.
    fn work(&self) -> u64;
}

/// Spends `work` on the lessons of `pupil`. Gives the games played and the learning curve.
pub(crate) fn teach(
    pupil: &mut impl Learner,
    seats: &[Seat],
    work: u64,
    progress: Progress,
) -> Result<(usize, Vec<f64>), Error> {
    let (mut games, mut curve) = (0, Vec::new());
    let done = |pupil: &dyn Learner| pupil.work() as f64 / work.max(1) as f64;
    for stage in 1..=STAGES {
        while done(pupil) < (stage as f64 - TESTING) / STAGES as f64 {
            games += pupil.practise(done(pupil))?;
        }
        let mut utilities = Vec::new();
        while done(pupil) < stage as f64 / STAGES as f64 {
            for &seat in seats {
                utilities.push(pupil.test(seat)?);
            }
        }
        if !utilities.is_empty() {
            curve.push(utilities.iter().sum::<f64>() / utilities.len() as f64);
        }
        progress(1.0 / STAGES as f64);
    }
    Ok((games, curve))
}

/// What the game is worth to `seat`, from -1 to 1, once it has a rank.
pub(crate) fn result(engine: &Engine<'_>, seat: Seat) -> Option<f32> {
    engine.position().utility(seat).map(|utility| utility as f32 / WIN as f32)
}

/// What each of [`Weights::TERMS`] is worth to a seat in each position at a weight of 100%, or 0 if
/// the rules do not suggest it.
pub(crate) fn term_sizes<'a>(
    engine: &mut Engine<'_>,
    positions: impl Iterator<Item = (&'a [u32], Seat)> + Clone,
) -> Result<Vec<[f32; 3]>, Error> {
    let (game, mut sizes) = (*engine.game(), vec![[0.0; 3]; positions.clone().count()]);
    let usual = Settings::new(AgentKind::AlphaBeta, &game);
    for (index, term) in Weights::TERMS.into_iter().enumerate() {
        if usual.weights[term as usize] == 0 {
            continue;
        }
        let weights = Term::ALL.map(|other| if other == term { 100 } else { 0 });
        let alone = Settings { weights, ..usual };
        let mut memory = vec![0; StaticEvaluator::words(&alone, &game)];
        StaticEvaluator::lend(&alone, &game, &mut memory, |judge| {
            for (sizes, (words, seat)) in sizes.iter_mut().zip(positions.clone()) {
                engine.restore(words)?;
                sizes[index] = judge.value(engine, seat) as f32;
            }
            Ok::<_, Error>(())
        })??;
    }
    Ok(sizes)
}
