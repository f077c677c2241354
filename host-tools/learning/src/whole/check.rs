//! A forward search under the game's full rules, counters included, which knows nothing of the
//! graph or of how the table names positions.

use std::collections::HashMap;

use pocketlud_agents::endgame::Solved;
use pocketlud_engine::{Engine, Game};

use super::result;
use crate::{Error, Request, engine_memory};

/// The search recurses once for each ply.
const MAX_PLIES: usize = 500;

/// Searches `plies` deep from the start. Each position on the way must have the table's result and
/// distance, or be a draw if that is farther than the search sees. Gives their number.
pub(super) fn forward(
    game: Game<'_>,
    table: Solved<'_>,
    plies: usize,
    request: &Request,
) -> Result<usize, Error> {
    if plies > MAX_PLIES {
        return Err(Error::Unsuited("its games are too long"));
    }
    let mut memory = engine_memory(&game);
    let engine = Engine::new(game, &mut memory)?;
    let mut search = Search { engine, table, request, known: HashMap::new() };
    search.value(plies)?;
    Ok(search.known.len())
}

struct Search<'a> {
    engine: Engine<'a>,
    table: Solved<'a>,
    request: &'a Request,
    known: HashMap<(u64, u16), i8>,
}

impl Search<'_> {
    fn value(&mut self, plies: usize) -> Result<i8, Error> {
        let position = self.engine.position();
        let key = (position.key(), plies as u16);
        if let Some(&value) = self.known.get(&key).or((plies == 0).then_some(&0)) {
            return Ok(value);
        }
        self.request.limit(self.engine.work())?;
        let claimed = self.table.value(&position).ok_or(Error::Contradicted)?;
        let (words, mover) = (position.words().to_vec(), position.mover());
        self.engine.turn()?;
        let mut best = i8::MIN;
        for action in self.engine.moves().to_vec() {
            self.engine.restore(&words)?;
            self.engine.explore(action)?;
            let next = self.engine.position();
            let value = match result(&next, mover) {
                Some(result) => result * Solved::WON,
                None if next.mover() == mover => self.value(plies - 1)?,
                None => -self.value(plies - 1)?,
            };
            best = best.max(value - value.signum());
        }
        let is_in_sight = (Solved::WON - claimed.abs()) as usize <= plies;
        if best != if is_in_sight { claimed } else { 0 } {
            return Err(Error::Contradicted);
        }
        self.known.insert(key, best);
        Ok(best)
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_catalog::{Catalog, Variant};

    use super::*;

    #[test]
    fn a_wrong_value_is_found() {
        let entry = Catalog::default().load("mu-torere", &Variant::default()).unwrap();
        let (game, request) = (entry.compiled.game(), Request::default());
        let mut table = crate::whole::build(game, &request, &|_| {}).unwrap().table;
        assert!(forward(game, Solved::open(&table), 60, &request).is_ok());
        let value = &mut table[6];
        *value = if *value == 0 { 120 } else { 0 };
        assert!(matches!(
            forward(game, Solved::open(&table), 60, &request),
            Err(Error::Contradicted)
        ));
    }
}
