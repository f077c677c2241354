//! A network from positions whose values are given.

use pocketlud_agents::learnt::inputs::Inputs;
use pocketlud_agents::learnt::network::Design;
use pocketlud_arena::seed::Random;
use pocketlud_engine::{Game, Position};
use rand::RngExt;

use super::MAX_BYTES;
use super::model::{Model, View, WIDTHS};
use super::optimiser::{BATCH, Optimiser};
use super::samples::Sample;
use super::survey::Survey;
use crate::Error;

/// How often a position is drawn on average, and the size of the first step.
const DRAWS: usize = 40;
const RATE: f32 = 0.01;

pub(crate) struct Supervised {
    /// Its design, whose kinds are kept apart since it only borrows them.
    design: Design<'static>,
    kinds: Vec<u8>,
    model: Model,
    view: View,
}

impl Supervised {
    /// Learns the words of each position, with its utility for the first seat.
    pub fn train(
        game: Game<'_>,
        examples: &[(&[u32], f32)],
        random: &mut Random,
    ) -> Result<Self, Error> {
        let survey = Survey::of(game);
        let design = survey.as_ref().and_then(|survey| survey.design(&game, WIDTHS[1], MAX_BYTES));
        let design = design.ok_or(Error::Unsuited("no network fits"))?;
        let mut samples = Vec::new();
        for &(words, target) in examples {
            samples.push(Sample::of(&design, &game.position(words)?, [0.0; 3], target));
        }
        let view = View { rows: (0..design.inputs.rows() as u16).collect(), swaps_seats: false };
        let mut optimiser = Optimiser::fresh(&design, Model::zero(&design), random);
        let steps = DRAWS * samples.len() / BATCH;
        for step in 0..steps {
            let batch = (0..BATCH).map(|_| (&samples[random.random_range(..samples.len())], &view));
            optimiser.step(batch, RATE * (1.0 - step as f32 / steps as f32));
        }
        let kinds = design.inputs.kinds.to_vec();
        let design = Design { inputs: Inputs { kinds: &[], ..design.inputs }, ..design };
        Ok(Self { design, kinds, model: optimiser.model, view })
    }

    /// The number whose hyperbolic tangent is the first seat's utility.
    pub fn output(&self, position: &Position<'_>) -> f32 {
        let inputs = Inputs { kinds: &self.kinds, ..self.design.inputs };
        let design = Design { inputs, ..self.design };
        let sample = Sample::of(&design, position, [0.0; 3], 0.0);
        self.model.learn(&sample, &self.view, &mut Model::zero(&design))
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_arena::seed;
    use pocketlud_catalog::{Catalog, Variant};
    use pocketlud_engine::Engine;

    use super::*;

    #[test]
    fn it_learns_what_no_sum_of_the_pits_can_tell() {
        let compiled = Catalog::default().load("oware", &Variant::default()).unwrap().compiled;
        let (game, mut random) = (compiled.game(), seed::stream(1, 0));
        let mut memory = compiled.engine_memory();
        let positions = Vec::from_iter((0..6_100).map(|_| {
            let mut engine = Engine::new(game, &mut memory).unwrap();
            engine.playout(&mut random, 12).unwrap();
            let [one, other] = [2, 9].map(|site| engine.position().count(site) > 2);
            (engine.position().words().to_vec(), if one == other { 0.5 } else { -0.5 })
        }));
        let examples = Vec::from_iter(positions.iter().map(|(words, value)| (&words[..], *value)));
        let (unseen, seen) = examples.split_at(100);
        let network = Supervised::train(game, seen, &mut random).unwrap();
        for &(words, value) in unseen {
            let found = network.output(&game.position(words).unwrap()).tanh();
            assert!((found - value).abs() < 0.2, "{found} for {value}");
        }
    }
}
