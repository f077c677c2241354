//! The weights that the rules suggest, before any self-play.

use pocketlud_agents::heuristic_data::{HeuristicData, PAWN};
use pocketlud_agents::learnt::weights::Weights;
use pocketlud_agents::{AgentKind, Settings, StaticEvaluator};
use pocketlud_engine::Game;
use pocketlud_tables::Term;

use super::census::Census;
use super::features::Features;
use crate::Error;

/// The weight of each feature in the heuristic: pieces by their moves, and sites by their goals.
pub(super) fn suggested(game: &Game<'_>, features: &Features) -> Result<Vec<f32>, Error> {
    let (shape, settings) = (features.shape, Settings::new(AgentKind::AlphaBeta, game));
    let mut weights = vec![0.0; features.len()];
    StaticEvaluator::lend(
        &settings,
        game,
        &mut vec![0; StaticEvaluator::words(&settings, game)],
        |judge| {
            let owned =
                game.pieces().filter_map(|it| Some((it.number(), Some(it), game.owner(it)?)));
            let shared = game.seats().map(|seat| (shape.kinds + seat.index(), None, seat));
            for (row, piece, seat) in owned.chain(shared) {
                let layer = weights[row * shape.planes * shape.sites..].iter_mut();
                for (weight, site) in layer.zip(0..shape.sites) {
                    *weight = judge.suggested(piece, site, seat) as f32;
                }
            }
        },
    )?;
    for (weight, term) in weights[features.first_term()..].iter_mut().zip(Weights::TERMS) {
        *weight = settings.weights[term as usize].into();
    }
    Ok(weights)
}

/// Changes the worth of each piece for its capturing power and its importance to the end rules.
pub(super) fn revalue(game: &Game<'_>, features: &Features, census: &Census, weights: &mut [f32]) {
    let (shape, data) = (features.shape, HeuristicData::of(game));
    let material = f32::from(data.weights[Term::Material as usize].max(0));
    let owned = || game.pieces().filter(|&piece| game.owner(piece).is_some());
    let Some(pawn) = census.commonest(owned()) else { return };
    for piece in owned() {
        let worth = f32::from(*data.worth.get(piece.number()).unwrap_or(&PAWN)) / f32::from(PAWN);
        let factor = census.power(piece, worth, pawn) * census.importance(piece, pawn);
        let layer = &mut weights[piece.number() * shape.planes * shape.sites..][..shape.sites];
        layer.iter_mut().for_each(|weight| *weight += material * worth * (factor - 1.0));
    }
}
