//! Two ways to breed weights: against a fixed opponent, and against each other.

use super::features::{FEATURES, MATERIAL, SEED, Weights};
use super::minimax::Effort;
use super::{OPENING, Study};
use crate::{Error, Progress};
use pocketlud_arena::seed::{self, Random};
use pocketlud_arena::{Entrant, Series, parallel, sort};
use rand::{Rng, RngExt};

const POPULATION: usize = 20;
/// The pairs of matches that judge one member in one generation.
const PAIRS: usize = 5;
/// The depth of the members' search.
const DEPTH: u32 = 3;
/// The best few, which a genetic algorithm keeps as they are, and whose mean is the result.
const ELITE: usize = 4;

impl Study<'_> {
    /// A genetic algorithm, whose fitness is the score against a deeper count of the stores.
    pub(super) fn genetic(&self, generations: usize, progress: Progress) -> Result<Weights, Error> {
        let breed = |ranked: &[Weights], random: &mut Random| {
            let child = |_| {
                // Of three who are drawn, the fittest is a parent.
                let parents = [(); 2].map(|()| {
                    (0..3).map(|_| random.random_range(..POPULATION)).fold(POPULATION, usize::min)
                });
                std::array::from_fn(|gene| {
                    let slip = if random.random_ratio(1, 4) {
                        random.random_range(-SEED / 5..=SEED / 5)
                    } else {
                        0
                    };
                    ranked[parents[random.random_range(0..2)]][gene] + slip
                })
            };
            ranked[..ELITE].iter().copied().chain((ELITE..POPULATION).map(child)).collect()
        };
        self.evolve(1, generations, |_, _| (MATERIAL, DEPTH + 2), breed, progress)
    }

    /// Co-evolution: members play each other, and the better half each leave a mutated child.
    pub(super) fn co_evolved(
        &self,
        generations: usize,
        progress: Progress,
    ) -> Result<Weights, Error> {
        let breed = |ranked: &[Weights], random: &mut Random| {
            let parents = &ranked[..POPULATION / 2];
            let children = parents
                .iter()
                .map(|parent| parent.map(|gene| gene + random.random_range(-SEED / 8..=SEED / 8)));
            parents.iter().copied().chain(children).collect()
        };
        let rival =
            |all: &[Weights], random: &mut Random| (all[random.random_range(..POPULATION)], DEPTH);
        self.evolve(2, generations, rival, breed, progress)
    }

    /// All members of a generation meet the same rivals in the same openings.
    fn evolve(
        &self,
        stream: usize,
        generations: usize,
        rival: impl Fn(&[Weights], &mut Random) -> (Weights, u32),
        breed: impl Fn(&[Weights], &mut Random) -> Vec<Weights>,
        progress: Progress,
    ) -> Result<Weights, Error> {
        let mut random = seed::stream(self.seed, stream);
        let founder = |_| MATERIAL.map(|gene| gene + random.random_range(-SEED / 3..=SEED / 3));
        let mut population = Vec::from_iter((0..POPULATION).map(founder));
        for generation in 0..generations {
            if generation > 0 {
                population = breed(&population, &mut random);
            }
            let trials = [(); PAIRS].map(|()| (rival(&population, &mut random), random.next_u64()));
            let fitness = |&member: &Weights| {
                let scores =
                    trials.iter().map(|&(rival, seed)| self.score((member, DEPTH), rival, seed));
                scores.sum::<Result<f64, Error>>().map(|sum| (sum, member))
            };
            let mut ranked = parallel::try_map(&population, fitness)?;
            sort::falling(&mut ranked, |&(fitness, _)| fitness);
            population = ranked.into_iter().map(|(_, member)| member).collect();
            progress(1.0 / generations as f64);
        }
        let mut mean: Weights = std::array::from_fn(|gene| {
            population[..ELITE].iter().map(|member| member[gene]).sum::<i32>() / ELITE as i32
        });
        centre(&mut mean);
        Ok(mean)
    }

    fn score(&self, own: (Weights, u32), rival: (Weights, u32), seed: u64) -> Result<f64, Error> {
        let seatings = [own, rival]
            .map(|(weights, depth)| self.minimax(Effort::Depth(depth)).weighing(weights).seating());
        let [first, second] = seatings.each_ref().map(|seating| Entrant::custom(seating));
        Ok(Series { opening: OPENING, ..Series::new(self.game, first, second, seed) }.round(0)?.0)
    }
}

/// The seeds always add up to the same, so a weight that all four counts of them share is only a
/// constant, which a search of one depth cannot feel. Beside a draw or a database it would mislead.
fn centre(weights: &mut Weights) {
    let counts = [0, 1, FEATURES.len(), FEATURES.len() + 1];
    let shared = counts.iter().map(|&gene| weights[gene]).sum::<i32>() / counts.len() as i32;
    counts.iter().for_each(|&gene| weights[gene] -= shared);
}
