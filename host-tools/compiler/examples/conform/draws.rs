//! Finding the outcomes by which our draws come out as Ludii's did.

use std::collections::HashSet;

use pocketlud_engine::Error;

use crate::replay::Replay;
use crate::script::Cell;

/// An outcome, after how many of the board's cells it leaves wrong.
type Ranked = (usize, usize);

impl Replay<'_> {
    /// The outcomes of the draw that is due, those that bring the board nearest to `wanted` first.
    pub fn likely_outcomes(&mut self, wanted: &[Cell]) -> Result<Vec<usize>, Error> {
        let mut ranked = self.previews(wanted)?;
        // A draw that shows nothing yet, such as how many to place, is judged by where it leads.
        if ranked.iter().all(|(wrong, _)| *wrong == ranked[0].0) {
            for (wrong, outcome) in &mut ranked {
                *wrong = self.aside(|replay| replay.wrong_at_the_end(*outcome, wanted))?;
                if *wrong == 0 {
                    break;
                }
            }
        }
        ranked.sort_unstable();
        Ok(ranked.into_iter().map(|(_, outcome)| outcome).collect())
    }

    /// Of outcomes that end in the same position, it has only one.
    fn previews(&mut self, wanted: &[Cell]) -> Result<Vec<Ranked>, Error> {
        let (mut shown, mut reached, mut ranked) = (HashSet::new(), HashSet::new(), Vec::new());
        for outcome in 0..self.engine.outcomes().unwrap_or(0) {
            let (wrong, words) = self.aside(|replay| {
                replay.engine.preview_draw(outcome)?;
                Ok((replay.wrong_cells(wanted), replay.standing().0))
            })?;
            let is_new = shown.insert(words.clone()) && reached.insert(words)
                || reached.insert(
                    self.aside(|replay| replay.engine.draw(outcome).map(|()| replay.standing().0))?,
                );
            ranked.extend(is_new.then_some((wrong, outcome)));
        }
        Ok(ranked)
    }

    /// Makes this draw, and then each further one as seems best.
    fn wrong_at_the_end(&mut self, outcome: usize, wanted: &[Cell]) -> Result<usize, Error> {
        self.engine.draw(outcome)?;
        while let Some((_, best)) = self.previews(wanted)?.into_iter().min() {
            self.engine.draw(best)?;
        }
        Ok(self.wrong_cells(wanted))
    }

    fn wrong_cells(&self, wanted: &[Cell]) -> usize {
        let ours = self.cells();
        let in_place = |levels: &[Cell]| {
            let theirs = wanted.iter().filter(|cell| cell.site == levels[0].site);
            levels.iter().zip(theirs).filter(|(own, other)| own == other).count()
        };
        let shared: usize = ours.chunk_by(|a, b| a.site == b.site).map(in_place).sum();
        ours.len() - shared + wanted.len().saturating_sub(shared)
    }

    /// Does `work`, and goes back.
    fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let (words, history) = self.standing();
        let result = work(self)?;
        self.engine.resume(&words, history).map(|()| result)
    }
}
