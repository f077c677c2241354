//! A network for a game of two, from self-play.

mod model;
mod optimiser;
mod replay;
mod samples;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod supervised;
mod survey;
mod symmetries;
mod trainer;

use pocketlud_agents::learnt::network::{Design, Network};
use pocketlud_agents::learnt::weights::Weights;
use pocketlud_agents::{AgentKind, Settings};
use pocketlud_arena::seed;
use pocketlud_compiler::Compiled;
use pocketlud_engine::Piece;

use self::model::{Model, PAWNS, View, WIDTHS};
use self::optimiser::Optimiser;
use self::survey::Survey;
use self::trainer::Trainer;
use crate::self_play::teach;
use crate::study::Trained;
use crate::{Error, Learnt, Notebook, Progress, Study, weights};

/// From so many seconds of study, the most units and bytes of a network. A wider one learns more
/// slowly, and a larger one leaves less of a small flash to other games.
const SIZES: [(u64, usize, usize); 4] =
    [(0, 32, 32 << 10), (10, 64, 16 << 10), (30, 128, 16 << 10), (150, 128, MAX_BYTES)];

/// The handheld's cache of flash holds a quarter of this.
const MAX_BYTES: usize = 64 << 10;

/// What a network can be taught of one game.
pub(crate) struct Course<'a> {
    compiled: &'a Compiled,
    survey: Survey,
}

impl<'a> Course<'a> {
    /// The course for a game, unless no network for it would fit the handheld.
    pub fn of(compiled: &'a Compiled) -> Option<Self> {
        let survey = Survey::of(compiled.game())?;
        let fits = survey.design(&compiled.game(), WIDTHS[0], MAX_BYTES).is_some();
        fits.then_some(Self { compiled, survey })
    }

    /// The widest network that a study is long enough for.
    fn design(&self, study: &Study) -> Option<Design<'_>> {
        let sizes = SIZES.into_iter().filter(|size| size.0 * Study::WORK_PER_SECOND <= study.work);
        let sizes = sizes.map(|(_, width, bytes)| (width, bytes)).chain([(WIDTHS[0], MAX_BYTES)]);
        let designs = sizes
            .filter_map(|(width, bytes)| self.survey.design(&self.compiled.game(), width, bytes));
        designs.max_by_key(|design| design.width)
    }

    /// Goes on from the notebook's network, unless this study is long enough for a wider one.
    pub fn train(
        &self,
        notebook: &Notebook<'_>,
        study: &Study,
        progress: Progress,
    ) -> Result<Trained, Error> {
        let (game, mut random) =
            (self.compiled.game().with_learnt(&[]), seed::stream(study.seed, 3));
        let design = self.design(study).ok_or(Error::Unsuited("no network fits"))?;
        let bytes = [notebook.draft, notebook.known].map(Learnt::to_bytes);
        let suits = |network: &Network<'_>| {
            let Design { inputs, width, .. } = network.design;
            inputs == design.inputs && width >= design.width && WIDTHS.contains(&width.into())
        };
        let earlier =
            bytes.iter().filter_map(|bytes| Network::of(&game.with_learnt(bytes))).find(suits);
        let (design, optimiser) = match earlier {
            Some(it) => (it.design, Optimiser::new(&it.design, Model::read(&it))),
            None => (design, Optimiser::fresh(&design, self.suggested(&design)?, &mut random)),
        };
        let (symmetries, finding) = symmetries::find(self.compiled);
        let view = |it: &symmetries::Symmetry| {
            Some(View { rows: it.rows(&design.inputs)?, swaps_seats: it.swaps_seats })
        };
        let work = study.work.saturating_sub(self.survey.work + finding).max(1);
        let views = symmetries.iter().filter_map(view).collect();
        let mut trainer =
            Trainer::new((game, design, views), optimiser, (work, random), notebook.save);
        if earlier.is_some() {
            trainer.resume();
        }
        let (games, curve) = teach(&mut trainer, &Vec::from_iter(game.seats()), work, progress)?;
        (notebook.save)(trainer.learnt());
        Ok(Trained { learnt: trainer.learnt(), games, curve })
    }

    /// The linear weights that the rules suggest.
    fn suggested(&self, design: &Design<'_>) -> Result<Model, Error> {
        let (game, mut model) = (self.compiled.game(), Model::zero(design));
        let (lead, usual) =
            (weights::suggested_leads(self.compiled)?, Settings::new(AgentKind::AlphaBeta, &game));
        let (width, len) = (model.width, model.row_len());
        let mut rows = model.rows.chunks_mut(len);
        for site in 0..game.sites() {
            for (number, kind) in design.inputs.kinds().iter().enumerate() {
                let planes = (0..kind.states).flat_map(|_| 1..=kind.stride);
                for (size, row) in planes.zip(&mut rows) {
                    let pieces = if size > kind.sizes { 1 } else { size };
                    row[width] = f32::from(pieces) * lead(Piece::new(number), site) / PAWNS;
                }
            }
        }
        model.terms = Weights::TERMS.map(|term| f32::from(usual.weights[term as usize]) / 100.0);
        Ok(model)
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_agents::StaticEvaluator;
    use pocketlud_catalog::{Catalog, Variant};
    use pocketlud_engine::{Engine, Seat, WIN};
    use pocketlud_tables::Term;
    use rand::RngExt;

    use super::samples::Sample;
    use super::*;

    #[test]
    fn the_handheld_follows_a_game_with_the_values_of_the_model() {
        let (mut random, mut networks) = (seed::stream(1, 0), 0);
        for name in Catalog::bundled() {
            let compiled = Catalog::default().load(name, &Variant::default()).unwrap().compiled;
            let Some(survey) = Survey::of(compiled.game()) else { continue };
            let Some(design) = survey.design(&compiled.game(), 32, MAX_BYTES) else {
                // Only cards and ranks that are shuffled can lie on so many sites.
                assert!(compiled.game().has_secrets(), "{name}");
                continue;
            };
            let mut model = Model::zero(&design);
            model.rows.fill_with(|| random.random_range(-0.08..0.08));
            model.heads.fill_with(|| random.random_range(-0.5..0.5));
            let bytes = Learnt::of(Network::TAG, model.quantise(&design)).to_bytes();
            let (game, mut memory) =
                (compiled.game().with_learnt(&bytes), compiled.engine_memory());
            let model = Model::read(&Network::of(&game).unwrap());
            let view =
                View { rows: (0..design.inputs.rows() as u16).collect(), swaps_seats: false };
            let usual = Settings::new(AgentKind::AlphaBeta, &game);
            let settings = Settings { is_prepared: true, weights: [0; Term::ALL.len()], ..usual };
            let mut engine = Engine::new(game, &mut memory).unwrap();
            StaticEvaluator::lend(&settings, &game, &mut vec![0; 1 << 16], |judge| {
                for _ in 0..20 {
                    engine.playout(&mut random, 3).unwrap();
                    let sample = Sample::of(&design, &engine.position(), [0.0; 3], 0.0);
                    let expected = model.learn(&sample, &view, &mut Model::zero(&design)).tanh();
                    let value = judge.value(&mut engine, Seat::FIRST);
                    let found = judge.utility(value) as f32 / WIN as f32;
                    assert!((found - expected).abs() < 0.005, "{name}: {found} {expected}");
                }
            })
            .unwrap();
            networks += 1;
        }
        assert!(networks > 40);
    }
}
