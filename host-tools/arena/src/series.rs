//! Matches between two entrants, with the seats swapped.

use pocketlud_engine::Game;

use crate::parallel;
use crate::referee::max_plies;
use crate::{Entrant, Error, Estimate, Match, Observer, Played, Seeds, mean, seed};

/// The matches of one entrant against another.
///
/// The first takes each seat in turn, and the second takes all the others. The matches of one such
/// round have the same dice and opening.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    /// The game.
    pub game: Game<'a>,
    /// The entrant whose utility is reported.
    pub first: Entrant<'a>,
    /// Its opponent.
    pub second: Entrant<'a>,
    /// The plies at the start of a match that are random.
    pub opening: usize,
    /// After so many plies a match is stopped.
    pub max_plies: usize,
    /// It is also stopped after so much work.
    pub max_work: u64,
    /// The seed of the whole series.
    pub seed: u64,
}

impl<'a> Series<'a> {
    /// With no random opening, and the usual limit on a match's length.
    pub fn new(game: Game<'a>, first: Entrant<'a>, second: Entrant<'a>, seed: u64) -> Self {
        Self {
            game,
            first,
            second,
            opening: 0,
            max_plies: max_plies(&game),
            max_work: u64::MAX,
            seed,
        }
    }

    /// The index of the first entrant's seat in the match of this index.
    pub fn seat(&self, index: usize) -> usize {
        index % self.game.players()
    }

    /// Plays the match of this index, which is the same alone as among the others.
    pub fn play(&self, index: usize) -> Result<Played, Error> {
        self.watch(index, &mut ())
    }

    /// The same, before an `observer`.
    pub fn watch(&self, index: usize, observer: &mut dyn Observer) -> Result<Played, Error> {
        let round = seed::of_part(self.seed, (index / self.game.players()) as u64);
        let own = self.seat(index);
        let seeds = Seeds { dice: round, agents: seed::of_part(round, own as u64) };
        let entrant = |seat| if seat == own { self.first } else { self.second };
        let Self { game, opening, max_plies, max_work, .. } = *self;
        Match { opening, max_plies, max_work, ..Match::new(game, seeds) }.play(entrant, observer)
    }

    /// Plays the first `count` matches on all cores, and gives the first entrant's utilities.
    pub fn utilities(&self, count: usize, on_match: impl Fn() + Sync) -> Result<Vec<f64>, Error> {
        self.utilities_by(count, |index| self.play(index).inspect(|_| on_match()))
    }

    /// The same, for a caller who has its own way to `play` the match of an index.
    pub fn utilities_by<E: Send>(
        &self,
        count: usize,
        play: impl Fn(usize) -> Result<Played, E> + Sync,
    ) -> Result<Vec<f64>, E> {
        let utility = |index| Ok(play(index)?.utilities[self.seat(index)]);
        parallel::try_map(0..count, utility)
    }

    /// The first entrant's mean utility in the round of this index, and the round's work.
    ///
    /// A lone player has no opponent. So there both entrants play, and it is half the difference.
    pub fn round(&self, round: usize) -> Result<(f64, u64), Error> {
        let seats = self.game.players();
        let own = |series: &Self, seat| {
            let played = series.play(round * seats + seat)?;
            Ok::<_, Error>((played.utilities[seat], played.work))
        };
        let mut results = (0..seats).map(|seat| own(self, seat)).collect::<Result<Vec<_>, _>>()?;
        if seats == 1 {
            let (utility, work) = own(&Self { first: self.second, ..*self }, 0)?;
            results.push((-utility, work));
        }
        let (utilities, work): (Vec<_>, Vec<u64>) = results.into_iter().unzip();
        Ok((mean(utilities), work.iter().sum()))
    }

    /// The mean of the [rounds](Self::round) that so many `matches` take, played on all cores.
    ///
    /// `progress` is told each further share that is done.
    pub fn lead(&self, matches: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<Estimate, Error> {
        let count = matches.div_ceil(self.game.players().max(2));
        let round = |index| self.round(index).inspect(|_| progress(1.0 / count as f64));
        // Gathered before any failure is picked, so that it is the same one on every run.
        let rounds = parallel::map(0..count, round);
        let utilities = rounds.into_iter().map(|round| round.map(|(utility, _)| utility));
        Ok(Estimate::of(&utilities.collect::<Result<Vec<_>, _>>()?))
    }

    /// The mean of [`utilities`](Self::utilities). Its error is that of the rounds, in which the
    /// advantage of a seat cancels.
    pub fn estimate(&self, utilities: &[f64]) -> Estimate {
        let rounds = utilities.chunks(self.game.players()).map(|round| mean(round.iter().copied()));
        Estimate { mean: mean(utilities.iter().copied()), ..Estimate::of(&Vec::from_iter(rounds)) }
    }
}
