//! What a game looks like before its first move.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use pocketlud_arena::seed::Random;
use pocketlud_compiler::{Compiled, Equipment, Settings, compile};
use pocketlud_engine::Engine;
use pocketlud_language::{Library, Source};
use rand::SeedableRng;

use crate::tree::{Tree, joined};

pub(super) type Point = [f64; 2];

/// A game's board, and the pieces that it starts with.
pub(super) struct Layout {
    pub compiled: Compiled,
    /// Where each site of the board is, from 0 to 1 each way. Stores lie outside that.
    pub points: Vec<Point>,
    /// The pits at the ends of a mancala board.
    pub stores: Vec<usize>,
    pub piles: Vec<Pile>,
}

/// Pieces of one kind on one site.
#[derive(Clone, Copy)]
pub(super) struct Pile {
    /// The index of their kind in the equipment, or 0 for bare seeds.
    pub kind: usize,
    pub site: usize,
    pub count: usize,
    pub state: u8,
}

/// Layouts that are worked out once, without the rules of play, which are the slow part to compile.
#[derive(Default)]
pub(super) struct Layouts(Mutex<HashMap<String, Arc<Pending>>>);

type Pending = OnceLock<Option<Arc<Layout>>>;

impl Layouts {
    pub fn of_game(&self, game: &Tree) -> Option<Arc<Layout>> {
        let start = game.child("rules")?.child("start").map(Tree::members).unwrap_or_default();
        self.of(game.child("players")?, &game.child("equipment")?.members(), &start)
    }

    pub fn of(&self, players: &Tree, items: &[&Tree], start: &[&Tree]) -> Option<Arc<Layout>> {
        let still = |item: &&Tree| {
            let mut item = (*item).clone();
            if item.head() == "piece" {
                item.children.retain(|it| !is_move(it) && it.hole().is_none());
            }
            item
        };
        let items = joined(&Vec::from_iter(items.iter().map(still)));
        let start = match start {
            [] => String::new(),
            _ => format!("(start {{{}}})", joined(start.iter().copied())),
        };
        let text = format!(
            "(game \"Layout\" {players} (equipment {{{items}}})
                (rules {start} (play (move Pass)) (end (if True (result Mover Win)))))"
        );
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let pending = Arc::clone(known.entry(text.clone()).or_default());
        drop(known);
        let work_out = || {
            let compiled =
                compile(&Source::new("", text), &Library::default(), &Settings::default());
            Layout::of(compiled.ok()?).map(Arc::new)
        };
        pending.get_or_init(work_out).clone()
    }
}

/// Whether this argument of a `(piece ...)` says how it moves.
pub(super) fn is_move(argument: &Tree) -> bool {
    !matches!(argument.head(), "" | "flips")
}

impl Layout {
    /// Nothing if its start rules fail.
    pub fn of(compiled: Compiled) -> Option<Self> {
        let (equipment, mut memory) = (compiled.equipment(), compiled.engine_memory());
        let mut engine = Engine::new(compiled.game(), &mut memory).ok()?;
        engine.draw_at_random(&mut Random::seed_from_u64(0)).ok()?;
        let mut piles = Vec::<Pile>::new();
        for (site, placed) in equipment.cells(engine.position()) {
            let kind = placed.piece.map_or(0, |piece| piece.number());
            let count = usize::from(placed.count);
            match piles.iter_mut().find(|pile| (pile.kind, pile.site) == (kind, site)) {
                Some(pile) => pile.count += count,
                None if count == 0 || equipment.pieces[kind].is_die => {}
                None => piles.push(Pile { kind, site, count, state: placed.state }),
            }
        }

        let sites = equipment.geometry();
        let is_store = |&site: &usize| {
            let has_rows = equipment.board.is_mancala() && sites.rows().len() > 1;
            has_rows && sites.columns()[sites.column(site)].len() == 1
        };
        let stores = Vec::from_iter([0, sites.len() - 1].into_iter().filter(is_store));
        let bounds = [0, 1].map(|axis| {
            let pits = (0..sites.len()).filter(|site| !stores.contains(site));
            let along = pits.map(|site| sites.position(site)[axis]);
            along.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)])
        });
        let point = |site| {
            [0, 1].map(|axis| match bounds[axis] {
                [low, high] if high - low < 1e-3 => 0.5,
                [low, high] => (sites.position(site)[axis] - low) / (high - low),
            })
        };
        let points = (0..sites.len()).map(point).collect();
        Some(Self { points, stores, piles, compiled })
    }

    pub fn equipment(&self) -> &Equipment {
        self.compiled.equipment()
    }

    pub fn is_on_board(&self, site: usize) -> bool {
        site < self.points.len()
    }

    /// The pieces in the piles that pass `test`.
    pub fn count(&self, test: impl Fn(&Pile) -> bool) -> usize {
        self.piles.iter().filter(|pile| test(pile)).map(|pile| pile.count).sum()
    }

    /// The site of the board that is nearest to `point`.
    pub fn nearest(&self, point: Point) -> usize {
        least(0..self.points.len(), |site| distance(self.points[site], point)).unwrap_or(0)
    }

    /// Its rows and columns, if it is a whole grid, with or without stores.
    pub fn grid(&self) -> Option<[usize; 2]> {
        let sites = self.equipment().geometry();
        let has_pit = |band: &&Vec<usize>| band.iter().any(|site| !self.stores.contains(site));
        let [rows, columns] =
            [sites.rows(), sites.columns()].map(|bands| bands.iter().filter(has_pit).count());
        (rows * columns + self.stores.len() == sites.len()).then_some([rows, columns])
    }
}

pub(super) fn distance(one: Point, other: Point) -> f64 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}

pub(super) fn centre(points: &[Point]) -> Option<Point> {
    let mean = |axis: usize| points.iter().map(|it| it[axis]).sum::<f64>() / points.len() as f64;
    (!points.is_empty()).then(|| [mean(0), mean(1)])
}

/// The first of those that cost least.
pub(super) fn least<T: Copy>(
    items: impl IntoIterator<Item = T>,
    cost: impl Fn(T) -> f64,
) -> Option<T> {
    let costed = items.into_iter().map(|item| (cost(item), item));
    costed.min_by(|one, other| one.0.total_cmp(&other.0)).map(|least| least.1)
}
