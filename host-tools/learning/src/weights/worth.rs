//! What pieces are worth, for a person to read.

use pocketlud_agents::learnt::network::Network;
use pocketlud_agents::learnt::weights::Weights;
use pocketlud_agents::{AgentKind, Settings, StaticEvaluator};
use pocketlud_arena::seed;
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Game, Piece, Placed};

use super::Syllabus;
use crate::{Error, engine_memory};

/// The positions in which a piece is tried, and the random plies from each to the next.
const POSITIONS: usize = 12;
const PLIES: usize = 5;

/// For each name of a piece that has an owner, its mean worth in hundredths of a pawn: as the rules
/// suggest, and as what `game` has learnt would gain from one more on an empty site.
pub fn piece_values(
    compiled: &Compiled,
    game: &Game<'_>,
) -> Result<Vec<(String, [f32; 2])>, Error> {
    if Weights::of(game).is_none() && Network::of(game).is_none() {
        return Ok(Vec::new());
    }
    let Syllabus { census, features, start, .. } = Syllabus::of(compiled)?;
    let (shape, sites) = (features.shape, game.board_sites());
    let owned = Vec::from_iter(game.pieces().filter(|&piece| game.owner(piece).is_some()));
    let gains = gains(game, &owned)?;
    let suggested = |piece: Piece| {
        start[piece.number() * shape.planes * shape.sites..][..sites].iter().sum::<f32>()
            / sites as f32
    };
    let mut values = Vec::<(String, _)>::new();
    for name in owned.iter().map(|&piece| census.name(piece)) {
        if values.iter().all(|(known, _)| known != name) {
            let namesakes = || owned.iter().zip(&gains).filter(|(it, _)| census.name(**it) == name);
            let by_rules = mean(namesakes().map(|(&piece, _)| suggested(piece)));
            let learnt = mean(namesakes().flat_map(|(_, gains)| gains).copied());
            values.push((name.to_owned(), [by_rules, learnt]));
        }
    }
    Ok(values)
}

/// For each of `pieces`, what its owner gains from one more, in many places.
fn gains(game: &Game<'_>, pieces: &[Piece]) -> Result<Vec<Vec<f32>>, Error> {
    let settings = Settings { is_prepared: true, ..Settings::new(AgentKind::AlphaBeta, game) };
    let (mut memory, mut random) = (engine_memory(game), seed::stream(0, 0));
    let mut engine = Engine::new(*game, &mut memory)?;
    let mut gains = vec![Vec::new(); pieces.len()];
    let mut arena = vec![0; StaticEvaluator::words(&settings, game)];
    StaticEvaluator::lend(&settings, game, &mut arena, |judge| {
        for _ in 0..POSITIONS {
            let words = engine.position().words().to_vec();
            let is_empty = |&site: &usize| engine.position().count(site) == 0;
            let empty = Vec::from_iter((0..game.board_sites()).filter(is_empty));
            for (&piece, gains) in pieces.iter().zip(&mut gains) {
                let Some(seat) = game.owner(piece) else { continue };
                let one = Placed { piece: Some(piece), count: 1, state: 0, value: 0 };
                let before = judge.value(&mut engine, seat);
                for &site in empty.iter().step_by(1 + empty.len() / 64) {
                    if engine.set_contents(site, &[one]).is_ok() {
                        let after = judge.value(&mut engine, seat);
                        gains.push(judge.lead(after - before));
                    }
                    engine.restore(&words)?;
                }
            }
            if engine.playout(&mut random, PLIES) != Ok(PLIES) {
                break;
            }
        }
        Ok::<_, Error>(())
    })??;
    Ok(gains)
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    pocketlud_arena::mean(values.map(f64::from)) as f32
}
