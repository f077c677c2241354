//! Weights for pieces, their sites and their rows of three, by TDLeaf(λ) with temporal coherence.
//!
//! The heuristic that the rules suggest is the start, and what is learnt is added to it.

mod census;
mod depth;
mod features;
mod model;
mod rows;
mod sharing;
mod sparring;
mod start;
mod trainer;
mod view;
mod worth;

use pocketlud_agents::learnt::weights::{Shape, Weights};
use pocketlud_agents::{AgentKind, Selectivity};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Concept, Engine, Piece};

use self::census::Census;
use self::depth::Depth;
use self::features::Features;
use self::model::Model;
use self::rows::Rows;
use self::sharing::Sharing;
use self::trainer::Trainer;
pub use self::worth::piece_values;
use crate::self_play::teach;
use crate::study::Trained;
use crate::{Error, Learnt, Progress, Study};

/// The planes where pieces heap up, and where they are sown: there the exact number matters more.
const HEAP_PLANES: usize = 3;
const SOWING_PLANES: usize = 16;

/// What there is to learn about a game, and where that starts.
struct Syllabus {
    census: Census,
    features: Features,
    suggested: Vec<f32>,
    start: Vec<f32>,
}

impl Syllabus {
    fn of(compiled: &Compiled) -> Result<Self, Error> {
        let game = compiled.game().with_learnt(&[]);
        let census = Census::take(compiled);
        let most = if game.concepts().contains(Concept::Sow) { SOWING_PLANES } else { HEAP_PLANES };
        let planes = if census.tallest > 1 { most.min(census.tallest + 1) } else { 1 };
        let rows = Rows::find(compiled, &census);
        let features = Features { shape: Shape::new(&game, planes), rows };
        let suggested = start::suggested(&game, &features)?;
        let mut start = suggested.clone();
        start::revalue(&game, &features, &census, &mut start);
        Ok(Self { census, features, suggested, start })
    }
}

pub(crate) fn train(
    compiled: &Compiled,
    study: &Study,
    progress: Progress,
) -> Result<Trained, Error> {
    let (game, mut memory) = (compiled.game().with_learnt(&[]), compiled.engine_memory());
    let Syllabus { census, features, suggested, start } = Syllabus::of(compiled)?;
    let views = view::views(compiled, &Engine::new(game, &mut memory)?.position());
    let sharing = Sharing::new(compiled, &features, &census, &views, &suggested);
    let model = Model::new(sharing, start, game.players());
    let work = study.work.saturating_sub(census.work).max(1);
    let depth = Depth::new(work, game.has_chance());
    let mut trainer = Trainer::new(game, features, model, depth, study.seed);
    let (games, curve) = teach(&mut trainer, &Vec::from_iter(game.seats()), work, progress)?;
    let learnt = Learnt::for_search(AgentKind::AlphaBeta, Weights::TAG, trainer.part());
    Ok(Trained { learnt: learnt.with_selectivity(Selectivity::usual_for(&game)), games, curve })
}

/// What the rules suggest that one piece on a site gives the first of two seats over the second.
pub(crate) fn suggested_leads(
    compiled: &Compiled,
) -> Result<impl Fn(Option<Piece>, usize) -> f32, Error> {
    let (game, Syllabus { features: Features { shape, .. }, start, .. }) =
        (compiled.game(), Syllabus::of(compiled)?);
    Ok(move |piece, site| {
        let mut totals = [0.0; 2];
        shape.layers_of(&game, piece, 0, |seat, layer| {
            totals[seat.index()] += start[layer * shape.sites + site];
        });
        totals[0] - totals[1]
    })
}

#[cfg(test)]
mod tests {
    use pocketlud_agents::{Settings, StaticEvaluator};
    use pocketlud_arena::seed;
    use pocketlud_catalog::{Catalog, Variant};
    use pocketlud_tables::Term;
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_device_values_a_position_as_its_features_add_up() {
        let mut random = seed::stream(1, 0);
        for name in Catalog::bundled() {
            let compiled = Catalog::default().load(name, &Variant::default()).unwrap().compiled;
            let Syllabus { features, .. } = Syllabus::of(&compiled).unwrap();
            let mut weights =
                Vec::from_iter((0..features.len()).map(|_| random.random_range(-9..=9) as f32));
            weights[features.first_term()..features.tempo()].fill(0.0);
            for code in 0..features.rows.codes() {
                if features.rows.decode(code).1 == [rows::Class::Empty; 3] {
                    weights[features.first_code() + code] = 0.0;
                }
            }
            let bytes = Learnt::of(Weights::TAG, features.quantise(&weights, &[])).to_bytes();
            let (game, mut memory) =
                (compiled.game().with_learnt(&bytes), compiled.engine_memory());
            let mut engine = Engine::new(game, &mut memory).unwrap();
            let usual = Settings::new(AgentKind::AlphaBeta, &game);
            let settings = Settings { is_prepared: true, weights: [0; Term::ALL.len()], ..usual };
            StaticEvaluator::lend(&settings, &game, &mut vec![0; 1 << 16], |judge| {
                for seat in (0..6).flat_map(|_| game.seats()) {
                    engine.playout(&mut random, 3).unwrap();
                    let amounts = features.count(&game, &engine.position(), seat);
                    let sum: f32 =
                        amounts.iter().map(|&(it, amount)| weights[it as usize] * amount).sum();
                    assert!((judge.value(&mut engine, seat) as f32 - sum).abs() < 1.0, "{name}");
                }
            })
            .unwrap();
        }
    }

    #[test]
    fn seats_that_start_alike_see_the_board_alike() {
        for (name, camp, site, twin) in
            [("breakthrough", 0, 1, 62), ("chess", 0, 1, 57), ("brandubh", 1, 1, 1)]
        {
            let compiled = Catalog::default().load(name, &Variant::default()).unwrap().compiled;
            let mut memory = compiled.engine_memory();
            let engine = Engine::new(compiled.game(), &mut memory).unwrap();
            let views = view::views(&compiled, &engine.position());
            assert_eq!(
                (views[1].camp, views[1].points[twin]),
                (camp, views[0].points[site]),
                "{name}"
            );
        }
    }
}
