//! Checks a database against the engine.

use std::collections::HashMap;

use pocketlud_agents::endgame::Pits;
use pocketlud_engine::{Engine, Position, Seat};

use super::sowing::{Sowing, Step};
use crate::{Error, engine_memory};
use pocketlud_arena::seed::{self, Random};
use rand::RngExt;

/// The random positions of each size that a check starts from.
const SAMPLES: usize = 300;

/// Sets up a random position with so many seeds, and either seat to move.
fn sample(
    sowing: &Sowing,
    engine: &mut Engine,
    seeds: usize,
    random: &mut Random,
) -> Result<(), Error> {
    let [first, end] = [seeds, seeds + 1].map(|seeds| sowing.rows.positions_below(seeds));
    let counts = sowing.rows.position(first + random.random_range(..end - first));
    sowing.set_up(engine, &counts, Seat::new(1 + random.random_range(0..2)).unwrap_or(Seat::FIRST))
}

/// In random positions of every size, the value must be that of the best move.
pub(super) fn one_ply(sowing: &Sowing, table: &Pits, seed: u64) -> Result<(), Error> {
    let mut memory = engine_memory(&sowing.game);
    let (mut engine, mut random) = (Engine::new(sowing.game, &mut memory)?, seed::stream(seed, 1));
    for seeds in (0..=table.seeds.into()).flat_map(|seeds| [seeds; SAMPLES]) {
        sample(sowing, &mut engine, seeds, &mut random)?;
        let value = |step| match step {
            Step::Ends { gain } => Some(gain),
            Step::Leads { gain, to, moves_again } => {
                Some(gain + table.value(&to)? * if moves_again { 1 } else { -1 })
            }
        };
        let best = sowing.steps(&mut engine)?.into_iter().filter_map(value).max();
        if best != table.value(&sowing.rows.counts(&engine.position())) {
            return Err(Error::Contradicted);
        }
    }
    Ok(())
}

/// A position that the forward search has met. Its values are the first seat's.
struct Node {
    seeds: u8,
    maximises: bool,
    claimed: i8,
    /// What each move gains, and where it leads unless the game ends.
    moves: Box<[(i8, Option<u32>)]>,
}

/// Searches forwards from random positions of up to `seeds`, and compares every position that can
/// follow. Gives their number.
///
/// It is minimax, deepened until no value changes, where a line that reaches the depth without a
/// capture gains nothing. It uses no index, no mirroring of seats and no backward move.
pub(super) fn forward(
    sowing: &Sowing,
    table: &Pits,
    seeds: usize,
    seed: u64,
) -> Result<usize, Error> {
    let nodes = reachable(sowing, table, seeds, seed)?;
    let mut values = vec![0; nodes.len()];
    for seeds in 0..=seeds as u8 {
        let layer = Vec::from_iter((0..nodes.len()).filter(|&node| nodes[node].seeds == seeds));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            let deeper = Vec::from_iter(layer.iter().map(|&node| {
                let Node { maximises, moves, .. } = &nodes[node];
                let after = moves
                    .iter()
                    .map(|&(gain, next)| gain + next.map_or(0, |next| values[next as usize]));
                if *maximises { after.max() } else { after.min() }.unwrap_or(0)
            }));
            for (&node, value) in layer.iter().zip(deeper) {
                has_changed |= std::mem::replace(&mut values[node], value) != value;
            }
        }
    }
    let agrees = nodes.iter().zip(values).all(|(node, value)| node.claimed == value);
    agrees.then_some(nodes.len()).ok_or(Error::Contradicted)
}

fn reachable(sowing: &Sowing, table: &Pits, seeds: usize, seed: u64) -> Result<Vec<Node>, Error> {
    let mut memory = engine_memory(&sowing.game);
    let (mut engine, mut random) = (Engine::new(sowing.game, &mut memory)?, seed::stream(seed, 2));
    let (rows, mut met) = (&sowing.rows, Met::default());
    for seeds in (0..=seeds).flat_map(|seeds| [seeds; SAMPLES]) {
        sample(sowing, &mut engine, seeds, &mut random)?;
        met.number(&engine.position(), table)?;
    }
    let stored = |position: &Position| rows.stores.map(|site| position.count(site.into()) as i32);
    while let Some((node, words)) = met.waiting.pop() {
        engine.resume(&words, [])?;
        let (before, mut moves) = (stored(&engine.position()), Vec::new());
        engine.turn()?;
        for action in engine.moves().to_vec() {
            engine.resume(&words, [])?;
            engine.explore(action)?;
            let position = engine.position();
            let scores = [1, 2].map(|seat| Seat::new(seat).map_or(0, |seat| position.score(seat)));
            let (after, next) = match position.ending() {
                Some(_) => (scores, None),
                None => (stored(&position), Some(met.number(&position, table)?)),
            };
            moves.push(((after[0] - after[1] - before[0] + before[1]) as i8, next));
        }
        met.nodes[node as usize].moves = moves.into();
    }
    Ok(met.nodes)
}

#[derive(Default)]
struct Met {
    /// By the seeds of each pit in four bits, and whether the first seat is to move.
    numbers: HashMap<(u64, bool), u32>,
    nodes: Vec<Node>,
    waiting: Vec<(u32, Vec<u32>)>,
}

impl Met {
    fn number(&mut self, position: &Position, table: &Pits) -> Result<u32, Error> {
        let pits = || table.rows.sites(0).map(|site| position.count(site) as u64);
        let (maximises, count) = (position.mover() == Seat::FIRST, self.nodes.len() as u32);
        let key = (pits().fold(0, |key, seeds| key << 4 | seeds), maximises);
        let number = *self.numbers.entry(key).or_insert(count);
        if number == count {
            let value = table.value(&table.rows.counts(position)).ok_or(Error::Contradicted)? as i8;
            let (seeds, claimed) =
                (pits().sum::<u64>() as u8, if maximises { value } else { -value });
            self.nodes.push(Node { seeds, maximises, claimed, moves: Box::default() });
            self.waiting.push((number, position.words().to_vec()));
        }
        Ok(number)
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_catalog::{Catalog, Variant};

    use super::*;
    use crate::pits::{encode, values};

    #[test]
    fn a_wrong_value_is_found() {
        let entry = Catalog::default().load("oware", &Variant::default()).unwrap();
        let sowing = Sowing::recognise(entry.compiled.game()).unwrap();
        let mut values = values(&sowing, 3, &|_| {}).unwrap();
        let verdicts = |values: &[i8]| {
            let table = encode(&sowing.rows, 3, values);
            let table = Pits::open(&table).unwrap();
            [forward(&sowing, &table, 3, 1).is_ok(), one_ply(&sowing, &table, 1).is_ok()]
        };
        assert_eq!(verdicts(&values), [true; 2]);
        values[sowing.rows.index(&[1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0]).unwrap()] += 1;
        assert_eq!(verdicts(&values), [false; 2]);
    }
}
