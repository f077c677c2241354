//! The endgame database of a sowing game, built a number of seeds at a time from none upwards.

mod check;
mod sowing;

use std::ops::Range;

use pocketlud_agents::endgame::{Pits, Rows};
use pocketlud_arena::parallel;
use pocketlud_engine::{Engine, Seat};
pub(crate) use sowing::Sowing;

use self::sowing::Step;
use crate::request::Built;
use crate::retrograde::{Distance, Graph};
use crate::{Error, Findings, Progress, Request, engine_memory};

/// The positions of a database whose size is not asked for: 12 seeds in 12 pits.
const USUAL_POSITIONS: usize = 3_000_000;
/// More than this would take gigabytes to build.
const MAX_POSITIONS: usize = 20_000_000;
/// The positions that a thread takes at a time.
const CHUNK: usize = 4096;

pub(crate) fn build(
    sowing: &Sowing,
    request: &Request,
    progress: Progress,
) -> Result<Built, Error> {
    let rows = &sowing.rows;
    let most = |positions, bytes| {
        let fits = |&seeds: &usize| {
            rows.positions_below(seeds + 1) <= positions && Pits::bytes(rows, seeds) <= bytes
        };
        (0..=Pits::MAX_SEEDS.min(rows.total.into())).rfind(fits).unwrap_or(0)
    };
    let seeds = request.seeds.unwrap_or(most(USUAL_POSITIONS, request.max_bytes));
    if seeds > most(MAX_POSITIONS, usize::MAX) {
        return Err(Error::TooManySeeds(most(MAX_POSITIONS, usize::MAX)));
    }
    let values = values(sowing, seeds, &|share| progress(0.9 * share))?;
    let table = encode(rows, seeds, &values);
    let pits = Pits::open(&table).ok_or(Error::Damaged)?;
    let checked = check::forward(sowing, &pits, request.checked_seeds.min(seeds), request.seed)?;
    check::one_ply(sowing, &pits, request.seed)?;
    progress(0.1);
    let findings = Findings::Pits { seeds };
    Ok(Built { tag: Pits::TAG, table, findings, positions: values.len(), checked })
}

/// Whether a few seeds can go round for ever. Where they cannot, search soon sees to the end.
pub(crate) fn has_long_endings(sowing: &Sowing) -> Result<bool, Error> {
    const FEW: usize = 3;
    Ok(layer(sowing, FEW, &values(sowing, FEW - 1, &|_| {})?, &|| {})?.has_cycle())
}

fn values(sowing: &Sowing, seeds: usize, progress: Progress) -> Result<Vec<i8>, Error> {
    let share = (CHUNK as f64 / sowing.rows.positions_below(seeds + 1) as f64).min(1.0 / 16.0);
    (0..=seeds).try_fold(Vec::new(), |mut values, seeds| {
        values.extend(layer(sowing, seeds, &values, &|| progress(share))?.solve(Distance::Ignored));
        Ok(values)
    })
}

/// The positions with just so many seeds. A capture leaves them for one whose value is `known`.
fn layer(
    sowing: &Sowing,
    seeds: usize,
    known: &[i8],
    on_chunk: &(dyn Fn() + Sync),
) -> Result<Graph, Error> {
    let end = sowing.rows.positions_below(seeds + 1);
    let starts = (known.len()..end).step_by(CHUNK);
    let chunks = parallel::try_map(starts, |start| {
        chunk(sowing, start..end.min(start + CHUNK), known).inspect(|_| on_chunk())
    })?;
    let mut graph = Graph::default();
    chunks.into_iter().for_each(|chunk| graph.append(chunk));
    Ok(graph)
}

fn chunk(sowing: &Sowing, indices: Range<usize>, known: &[i8]) -> Result<Graph, Error> {
    let mut memory = engine_memory(&sowing.game);
    let (mut engine, mut graph) = (Engine::new(sowing.game, &mut memory)?, Graph::default());
    for index in indices {
        sowing.set_up(&mut engine, &sowing.rows.position(index), Seat::FIRST)?;
        graph.add_position();
        for step in sowing.steps(&mut engine)? {
            match step {
                Step::Ends { gain } => graph.add_exit(gain as i8),
                Step::Leads { gain, to, moves_again } => {
                    let next = sowing.rows.index(&to).ok_or(Error::Contradicted)?;
                    match known.get(next) {
                        Some(&value) => {
                            graph.add_exit(gain as i8 + if moves_again { value } else { -value })
                        }
                        None => graph.add_move(next - known.len(), moves_again),
                    }
                }
            }
        }
    }
    Ok(graph)
}

fn encode(rows: &Rows, seeds: usize, values: &[i8]) -> Vec<u8> {
    let mut table = [bytemuck::bytes_of(rows), &[seeds as u8]].concat();
    let first_bit = 8 * table.len();
    table.resize(Pits::bytes(rows, seeds), 0);
    for (&value, bit) in values.iter().zip((first_bit..).step_by(Pits::BITS)) {
        let [low, high] = (((value + Pits::MAX_SEEDS as i8) as u16) << (bit % 8)).to_le_bytes();
        table[bit / 8] |= low;
        table[bit / 8 + 1] |= high;
    }
    table
}

/// Makes a table that of one seed less, unless it has none.
pub(crate) fn drop_a_seed(table: &mut Vec<u8>) -> bool {
    let Some(Pits { rows: &rows, seeds: seeds @ 1.., .. }) = Pits::open(table) else {
        return false;
    };
    let (seeds, header) = (usize::from(seeds) - 1, size_of::<Rows>());
    let bits = 8 * (header + 1) + rows.positions_below(seeds + 1) * Pits::BITS;
    table[header] = seeds as u8;
    table.truncate(bits.div_ceil(8));
    // Without the bits of the next value, it is the very table that would have been built.
    table.iter_mut().skip(bits / 8).for_each(|last| *last &= (1 << (bits % 8)) - 1);
    table.push(0);
    true
}
