//! The table from which the solver works.

use std::collections::{BTreeMap, BTreeSet};

use pocketlud_agents::solver::table::{Constraints, DEDUCTION, PLANNING};
use pocketlud_arena::seed::Random;
use pocketlud_compiler::{Compiled, Constraint, Demand, Puzzle};
use pocketlud_engine::{Concept, Engine};
use pocketlud_geometry::Direction;
use pocketlud_language::Term;
use rand_core::SeedableRng;

/// More sets of values than this take longer to go through than they save.
const MAX_SETS: usize = 40;

/// Nothing, unless the game is a puzzle.
pub(super) fn table(compiled: &Compiled) -> Vec<u8> {
    let (game, equipment) = (compiled.game(), compiled.equipment());
    // The solver goes from line to line, so it has no history, and it sees the whole position.
    let needs_history = game.concepts().contains(Concept::Repetition);
    if game.players() > 1
        || game.is_match()
        || game.has_secrets()
        || needs_history
        || has_later_chance(compiled)
    {
        return Vec::new();
    }
    let deduction =
        equipment.puzzle.as_ref().and_then(|it| constraints(it, equipment.board_sites()));
    deduction.unwrap_or_else(|| costs(compiled))
}

/// Whether a few random games meet chance after their start.
fn has_later_chance(compiled: &Compiled) -> bool {
    let (game, mut memory) = (compiled.game(), compiled.engine_memory());
    let mut draws = |seed| {
        let (mut engine, random) =
            (Engine::new(game, &mut memory)?, &mut Random::seed_from_u64(seed));
        engine.draw_at_random(random)?;
        while engine.work() < 200_000
            && engine.outcomes().is_none()
            && engine.play_at_random(random)?.is_some()
        {}
        Ok::<_, pocketlud_engine::Error>(engine.outcomes().is_some())
    };
    game.has_chance()
        && (game.dice().next().is_some() || (0..8).any(|seed| draws(seed) != Ok(false)))
}

/// The steps to where the rules want each piece. Without such a target, pieces should be few and central.
fn costs(compiled: &Compiled) -> Vec<u8> {
    let (equipment, mut goals) = (compiled.equipment(), BTreeMap::<i32, Vec<usize>>::new());
    let sites = equipment.geometry();
    compiled.tree().walk(&mut |call| {
        if call.name() == "is Target" && !compiled.game().has_stacks() {
            let numbers = |name| call.items(name).iter().filter_map(Term::integer);
            let named = numbers("sites").map(|site| site as usize).chain(0..sites.len());
            for (piece, site) in numbers("pieces").zip(named).filter(|it| it.1 < sites.len()) {
                goals.entry(piece).or_default().push(site);
            }
        }
    });
    if goals.is_empty() {
        let places = Vec::from_iter((0..sites.len()).map(|site| sites.position(site)));
        let centre =
            [0, 1].map(|axis| places.iter().map(|it| it[axis]).sum::<f64>() / places.len() as f64);
        let remoteness =
            |place: &[f64; 3]| (place[0] - centre[0]).powi(2) + (place[1] - centre[1]).powi(2);
        let most = places.iter().map(remoteness).fold(f64::MIN_POSITIVE, f64::max);
        let costs = places.iter().map(|place| 64 + (64.0 * remoteness(place) / most).round() as u8);
        return [PLANNING, 0].into_iter().chain(costs).collect();
    }
    let mut table = vec![PLANNING, 1];
    for piece in 0..equipment.pieces.len() as i32 {
        let from_goals = goals.get(&piece).into_iter().flatten();
        let distances =
            Vec::from_iter(from_goals.map(|&goal| sites.distances(goal, Direction::Orthogonal)));
        table.extend((0..equipment.sites).map(|site| {
            distances.iter().filter_map(|row| *row.get(site)?).min().unwrap_or(0).min(255) as u8
        }));
    }
    table
}

/// Nothing, if the puzzle is too large for the table.
fn constraints(puzzle: &Puzzle, sites: usize) -> Option<Vec<u8>> {
    let values = u8::try_from(puzzle.values.clone().count()).ok();
    let values = values.filter(|&values| values <= Constraints::MAX_VALUES)?;
    let mut table = Lists(vec![Vec::new(); sites]);
    for (sites, sets) in groups(puzzle, values.into()) {
        let sets = table.add(sets.into_iter().flat_map(|set| [set & 0xFFFF, set >> 16]).collect());
        table.constrain([Constraints::DIFFERENT, sets, 0, 0], sites);
    }
    for Constraint { demand, sites } in &puzzle.constraints {
        match demand {
            Demand::Different => {}
            Demand::Rising(by) => table.constrain([Constraints::RISING, *by as usize, 0, 0], sites),
            Demand::Unlike => table.constrain([Constraints::UNLIKE, 0, 0, 0], sites),
            Demand::Connected(neighbours) => {
                let first = table.0.len();
                table.0.extend(neighbours.iter().cloned());
                table.constrain([Constraints::CONNECTED, first, 0, 0], sites);
            }
            Demand::Total { of, totals } => {
                let (kind, base) = match *of {
                    Some(of) => (Constraints::COUNT + puzzle.piece(of) as usize - 1, 0),
                    None => (Constraints::SUM, puzzle.values.start() * sites.len() as i32),
                };
                let (least, most, gaps) = Demand::spread(totals);
                for gap in if gaps.is_empty() { vec![most + 1] } else { gaps } {
                    let [least, most, gap] =
                        [least, most, gap].map(|total| (total - base) as usize);
                    table.constrain([kind, least, most, gap], sites);
                }
            }
        }
    }
    Some([vec![DEDUCTION, values], table.into_bytes()?].concat())
}

/// The sites whose values differ, each with the sets of values that they can have if those are few.
fn groups(puzzle: &Puzzle, values: usize) -> BTreeMap<&[usize], Vec<usize>> {
    let different = puzzle.constraints.iter().filter(|it| it.demand == Demand::Different);
    let all = (u32::MAX >> (32 - values)) as usize;
    let whole = |sites: &[usize]| Vec::from_iter((sites.len() == values).then_some(all));
    let mut groups =
        BTreeMap::from_iter(different.clone().map(|it| (&it.sites[..], whole(&it.sites))));
    for Constraint { demand, sites } in &puzzle.constraints {
        let Demand::Total { of: None, totals } = demand else { continue };
        if different.clone().any(|group| sites.iter().all(|site| group.sites.contains(site))) {
            let (base, mut sets) = (puzzle.values.start() * sites.len() as i32, BTreeSet::new());
            for total in totals {
                gather_sets(0, (values, sites.len()), total - base, &mut sets);
            }
            if sets.len() <= MAX_SETS {
                groups.insert(sites, sets.into_iter().collect());
            }
        }
    }
    groups
}

/// Adds to `chosen` each `count` values under `below` that make `total`, until there are too many.
fn gather_sets(
    chosen: usize,
    (below, count): (usize, usize),
    total: i32,
    sets: &mut BTreeSet<usize>,
) {
    let least = (count * count.saturating_sub(1) / 2) as i32;
    let most = least + count as i32 * (below as i32 - count as i32);
    if count > below || !(least..=most).contains(&total) || sets.len() > MAX_SETS {
        return;
    }
    if count == 0 {
        sets.insert(chosen);
        return;
    }
    for value in 0..below {
        gather_sets(chosen | 1 << value, (value, count - 1), total - value as i32, sets);
    }
}

/// The lists of [`Constraints`].
struct Lists(Vec<Vec<usize>>);

impl Lists {
    fn add(&mut self, list: Vec<usize>) -> usize {
        self.0.push(list);
        self.0.len() - 1
    }

    fn constrain(&mut self, head: [usize; 4], sites: &[usize]) {
        let list = self.add([&head, sites].concat());
        BTreeSet::from_iter(sites).into_iter().for_each(|&site| self.0[site].push(list));
    }

    fn into_bytes(self) -> Option<Vec<u8>> {
        let mut starts = vec![self.0.len() + 1];
        self.0.iter().for_each(|list| starts.push(starts[starts.len() - 1] + list.len()));
        let halves = starts.into_iter().chain(self.0.concat()).map(|half| u16::try_from(half).ok());
        Some(halves.collect::<Option<Vec<_>>>()?.into_iter().flat_map(u16::to_le_bytes).collect())
    }
}
