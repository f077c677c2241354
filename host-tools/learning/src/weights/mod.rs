//! Material and piece-square weights, by TDLeaf(λ) with temporal coherence.
//!
//! The heuristic that the rules suggest is the start, and what is learnt is added to it.

mod model;
mod search;

use pocketlud_agents::learnt::weights::{Shape, Weights};
use pocketlud_agents::{AgentKind, Judge, Settings};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Game, Piece, Seat, Turn};

use self::model::{Leaf, Model};
use self::search::Search;
use crate::learn::Trained;
use crate::random::Random;
use crate::self_play::{MOST_PLIES, Pupil, result, teach};
use crate::{Error, Progress, Study, engine_memory};

/// One move in this many is random, so that the games differ and mistakes are seen punished.
const EXPLORING_ODDS: usize = 16;

/// The plies at the start of a game that are random.
const OPENING: usize = 4;

pub(crate) fn train(
    compiled: &Compiled,
    study: &Study,
    progress: Progress,
) -> Result<Trained, Error> {
    let (game, board) = (compiled.game().with_learnt(&[]), compiled.equipment().geometry());
    let mut memory = engine_memory(&game);
    let mut engine = Engine::new(game, &mut memory)?;
    let mut random = Random::new(study.seed, 1);
    let shape = Shape::new(&game, if heaps_pieces(&mut engine, &mut random) { 3 } else { 1 });
    let settings = Settings::new(AgentKind::AlphaBeta, &game);
    Judge::lend(&settings, &game, &mut vec![0; Judge::words(&settings, &game)], |judge| {
        let search = Search::new(engine, judge, random);
        let mut trainer = Trainer {
            search,
            model: Model::new(shape, board),
            untrained: Model::new(shape, board),
        };
        let (games, curve) =
            teach(&mut trainer, &Vec::from_iter(game.seats()), study.work, progress)?;
        let learnt = trainer.model.settled();
        let weight =
            |layer: usize, site| suggested(judge, &game, &shape, layer, site) + learnt(layer, site);
        Ok(Trained { part: quantise(&shape, weight), games, curve })
    })?
}

/// Whether a site holds several pieces in a random game.
fn heaps_pieces(engine: &mut Engine<'_>, random: &mut Random) -> bool {
    (0..MOST_PLIES).any(|_| {
        let position = engine.position();
        let is_heaped = (0..engine.game().board_sites()).any(|site| position.count(site) > 1);
        is_heaped || engine.play_at_random(&mut random.0).is_err() && engine.reset().is_err()
    })
}

/// The weight of a feature that the rules suggest.
fn suggested(judge: &Judge<'_>, game: &Game<'_>, shape: &Shape, layer: usize, site: usize) -> f32 {
    let row = layer / shape.planes;
    let piece = game.pieces().find(|piece| piece.number() == row);
    let seat =
        piece.map_or(Seat::new((row + 1).saturating_sub(shape.kinds)), |piece| game.owner(piece));
    let seat = seat.filter(|_| layer.is_multiple_of(shape.planes));
    seat.map_or(0.0, |seat| judge.suggested(piece, site, seat) as f32)
}

/// The part that [`Weights`] reads.
fn quantise(shape: &Shape, weight: impl Fn(usize, usize) -> f32) -> Vec<u8> {
    let mut part = vec![shape.planes as u8];
    for layer in 0..shape.layers() {
        let weights = Vec::from_iter((0..shape.sites).map(|site| weight(layer, site)));
        let (least, most) =
            weights.iter().fold((f32::MAX, f32::MIN), |(a, b), &x| (a.min(x), b.max(x)));
        let middle = least.midpoint(most).round() as i16;
        let shift = (0..7).find(|shift| most - least < f32::from(254_u16 << shift)).unwrap_or(7);
        part.push(shift);
        part.extend(middle.to_le_bytes());
        let scaled =
            |weight: f32| ((weight - f32::from(middle)) / f32::from(1_u8 << shift)).round();
        part.extend(weights.into_iter().map(|weight| scaled(weight) as i8 as u8));
    }
    part
}

/// For each name of a piece that has an owner, its mean weight on the board, in hundredths of a
/// pawn: as the rules suggest, and as `game` has learnt it.
pub fn piece_values(
    compiled: &Compiled,
    game: &Game<'_>,
) -> Result<Vec<(String, [f32; 2])>, Error> {
    let Some(weights) = Weights::of(game) else { return Ok(Vec::new()) };
    let (shape, pieces) = (weights.shape, &compiled.equipment().pieces);
    let name = |piece: &Piece| &pieces[piece.number()].base_name;
    let owned = Vec::from_iter(game.pieces().filter(|&piece| game.owner(piece).is_some()));
    let settings = Settings::new(AgentKind::AlphaBeta, game);
    Ok(Judge::lend(&settings, game, &mut vec![0; Judge::words(&settings, game)], |judge| {
        let mut values: Vec<(String, [f32; 2])> = Vec::new();
        for first in &owned {
            let layers = owned.iter().filter(|&piece| name(piece) == name(first));
            let sites = |piece: &Piece| {
                let layer = piece.number() * shape.planes;
                (0..game.board_sites()).map(move |site| (layer, site))
            };
            let features = Vec::from_iter(layers.flat_map(sites));
            let mean = |weight: &dyn Fn(usize, usize) -> f32| {
                features.iter().map(|&(layer, site)| weight(layer, site)).sum::<f32>()
                    / features.len() as f32
            };
            if values.iter().all(|(known, _)| known != name(first)) {
                let by_rules = mean(&|layer, site| suggested(judge, game, &shape, layer, site));
                values.push((
                    name(first).clone(),
                    [by_rules, mean(&|layer, site| weights.get(layer, site) as f32)],
                ));
            }
        }
        values
    })?)
}

struct Trainer<'a, 'b, 'game> {
    search: Search<'a, 'b, 'game>,
    model: Model,
    untrained: Model,
}

impl Trainer<'_, '_, '_> {
    /// Plays one game, in which `pupil` has the model, or else every seat has. Gives each seat's
    /// leaves. A game that the engine cannot go on with stops early.
    fn play(&mut self, pupil: Option<Seat>) -> Result<Vec<Vec<Leaf>>, Error> {
        let Self { search, model, untrained } = self;
        search.engine.reset()?;
        let mut leaves = vec![Vec::new(); search.engine.game().players()];
        for ply in 0..MOST_PLIES {
            let seat = match search.engine.turn() {
                Ok(Turn::Seat(seat)) => seat,
                Ok(Turn::Chance) => {
                    search.engine.roll_at_random(&mut search.random.0);
                    continue;
                }
                Ok(Turn::Over) | Err(_) => break,
            };
            let moves = search.engine.moves();
            let explores =
                ply < OPENING || pupil.is_none() && search.random.below(EXPLORING_ODDS) == 0;
            let action = if explores || moves.len() == 1 {
                moves[search.random.below(moves.len())]
            } else {
                let model =
                    if pupil.is_none_or(|pupil| pupil == seat) { &*model } else { &*untrained };
                let (action, leaf) = search.choose(model, seat)?;
                leaves[seat.index()].push(leaf);
                action
            };
            if search.engine.play(action).is_err() {
                break;
            }
        }
        Ok(leaves)
    }
}

impl Pupil for Trainer<'_, '_, '_> {
    fn practise(&mut self, progress: f64) -> Result<(), Error> {
        let leaves = self.play(None)?;
        let engine = &self.search.engine;
        let results = Vec::from_iter(engine.game().seats().map(|seat| result(engine, seat)));
        self.search.own_work += self.model.learn(&leaves, &results, progress);
        Ok(())
    }

    fn test(&mut self, seat: Seat) -> Result<f64, Error> {
        self.play(Some(seat))?;
        Ok(result(&self.search.engine, seat).unwrap_or(0.0).into())
    }

    fn work(&self) -> u64 {
        self.search.work()
    }
}
