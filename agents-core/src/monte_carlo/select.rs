//! Choosing a move in the tree.

use pocketlud_engine::{Move, Seat};

use super::bias::leaning;
use super::math::{ONE, over_root, root_of_log};
use super::node::{Link, Node};
use super::playout::Played;
use super::{Policy, Searcher};
use crate::context::Context;
use crate::learnt::patterns::View;
use crate::random::{below, scramble};

/// UCB1's exploration constant, in sixteenths, for values from -1 to 1.
const EXPLORATION: i32 = 16;

/// GRAVE reads the statistics of the nearest node with this many visits.
const REFERENCE_VISITS: u32 = 100;

/// The inverse of GRAVE's bias: about the visits at which a move's own mean takes over.
const INVERSE_BIAS: u32 = 1_000;

/// GRAVE explores with this fraction of UCB1's term. With dice it takes the whole, or a few bad
/// rolls would condemn a move for good.
const GRAVE_CAUTION: i32 = 4;

/// One visit in this many passes over the proved draws, so that they cannot starve the rest.
const PROVING_ODDS: u32 = 4;

/// The bonus of the move that is nearest to a proof.
const PROOF_BONUS: i32 = ONE / 2;

/// A move's index, and its child if it has one.
type Choice = (u16, Option<Link>);

impl Searcher<'_> {
    /// How many of a position's moves the search can tell apart.
    pub(super) fn most_moves(&self) -> usize {
        32 * self.tried.len()
    }

    /// Chooses among the listed moves, at the end of the path.
    pub(super) fn select(&mut self, context: &mut Context<'_, '_>, mover: Seat) -> Choice {
        let parent = self.path.last().node;
        let width = context.engine.moves().len().min(self.most_moves());
        let (children, typical) = self.mark_tried(parent, width);
        let first = below(context.random, width);
        context.charge(12 + 2 * children + width / 8);
        let urge = root_of_log(self.tree[parent].visits) * EXPLORATION / 16;
        // An untried move is taken to be like its siblings.
        let ucb = |child: Option<&Node>| {
            child.map_or(typical + urge, |child| child.mean.value() + over_root(urge, child.visits))
        };
        let is_proving = self.tree[parent].visits.is_multiple_of(PROVING_ODDS);
        let shun = |child: Option<&Node>| {
            if is_proving && child.is_some_and(|child| child.solution().is_some()) {
                16 * ONE
            } else {
                0
            }
        };
        let side = usize::from(!context.are_allied(context.me, mover));
        context.charge(match self.policy {
            Policy::Uct | Policy::Mast => 0,
            Policy::ProofNumbers => 10 + 2 * children,
            Policy::Grave => 2 * width,
        });
        let engine = &*context.engine;
        let (moves, view) = (engine.moves(), View::new(engine.game(), engine.position()));
        let extra = |edge: usize, child: Option<&Node>| {
            let lean = |patterns| leaning(patterns, &view, moves[edge], child);
            context.patterns.map_or(0, lean) - shun(child)
        };
        // Without patterns, nothing tells one untried move from another.
        let untried = if context.patterns.is_some() { width } else { 1 };
        let choice = match self.policy {
            Policy::Uct | Policy::Mast => {
                self.best(parent, width, first, untried, |edge, child| {
                    ucb(child) + extra(edge, child)
                })
            }
            Policy::ProofNumbers => {
                let ranks = self.ranks(parent, side, width - children);
                let per_rank = PROOF_BONUS / width as i32;
                self.best(parent, width, first, untried, |edge, child| {
                    let rank = ranks[bucket(child.map_or(1, |child| child.proofs[side]))];
                    ucb(child) + extra(edge, child) + PROOF_BONUS - per_rank * i32::from(rank)
                })
            }
            Policy::Grave => {
                let urge = if context.dice.exist() { urge } else { urge / GRAVE_CAUTION };
                let reference = self.reference();
                let score = |edge: usize, child: Option<&Node>| {
                    let urge = over_root(urge, child.map_or(0, |child| child.visits));
                    self.grave(reference, mover, moves[edge], child) + urge + extra(edge, child)
                };
                self.best(parent, width, first, width, score)
            }
        };
        context.charge(view.work());
        choice
    }

    /// Gives the number of children, and the mean of the legal ones' values.
    fn mark_tried(&mut self, parent: Link, width: usize) -> (usize, i32) {
        self.tried[..width.div_ceil(32)].fill(0);
        let (mut children, mut legal, mut sum) = (0, 0, 0);
        for (_, child) in self.tree.children(parent) {
            let edge = usize::from(child.edge);
            if edge < width {
                self.tried[edge / 32] |= 1 << (edge % 32);
                children += 1;
                if !child.is_forbidden() {
                    (legal, sum) = (legal + 1, sum + child.mean.value());
                }
            }
        }
        (children, sum / legal.max(1))
    }

    /// The untried moves, going round from `first`.
    #[inline]
    fn untried(&self, width: usize, first: usize) -> impl Iterator<Item = usize> {
        (first..width).chain(0..first).filter(|edge| self.tried[edge / 32] >> (edge % 32) & 1 == 0)
    }

    /// The best by `score` of the children and of so many untried moves. Proofs come before it.
    #[inline]
    fn best(
        &self,
        parent: Link,
        width: usize,
        first: usize,
        untried: usize,
        score: impl Fn(usize, Option<&Node>) -> i32,
    ) -> Choice {
        let mut best = (i32::MIN, (0, None));
        for (link, child) in self.tree.children(parent) {
            if usize::from(child.edge) < width {
                let score =
                    decisive(child).unwrap_or_else(|| score(child.edge.into(), Some(child)));
                if score > best.0 {
                    best = (score, (child.edge, Some(link)));
                }
            }
        }
        for edge in self.untried(width, first).take(untried) {
            let score = score(edge, None);
            if score > best.0 {
                best = (score, (edge as u16, None));
            }
        }
        best.1
    }

    /// For each bucket of proof numbers, how many moves have a smaller one.
    fn ranks(&self, parent: Link, side: usize, untried: usize) -> [u16; BUCKETS] {
        let mut ranks = [0u16; BUCKETS];
        ranks[bucket(1)] = untried as u16;
        for (_, child) in self.tree.children(parent) {
            let count = &mut ranks[bucket(child.proofs[side])];
            *count = count.saturating_add(1);
        }
        let mut before = 0u16;
        for rank in &mut ranks {
            (*rank, before) = (before, before.saturating_add(*rank));
        }
        ranks
    }

    /// The salt of the statistics that GRAVE reads at the end of the path.
    fn reference(&self) -> u32 {
        let mut nodes = self.path.as_slice().iter().rev().map(|visit| &self.tree[visit.node]);
        let trusted = nodes.find(|node| node.visits >= REFERENCE_VISITS);
        scramble(trusted.unwrap_or(&self.tree[self.tree.links.root]).key())
    }

    /// Blends a move's own mean with how it did anywhere beneath the reference node.
    #[inline]
    fn grave(&self, reference: u32, mover: Seat, action: Move, child: Option<&Node>) -> i32 {
        let record = self.statistics.get(Played::new(mover, action).hash() ^ reference);
        match (record, child) {
            (None, None) => ONE,
            (None, Some(child)) => child.mean.value(),
            (Some(record), None) => record.mean.value(),
            (Some(record), Some(child)) => {
                let (seen, own) = (u32::from(record.count), child.visits);
                let trust = 1024 * seen / (seen + own + seen.saturating_mul(own) / INVERSE_BIAS);
                let own = child.mean.value();
                own + (record.mean.value() - own) * trust as i32 / 1024
            }
        }
    }
}

/// A score beyond every other for a proved win or loss. An illegal move has the least.
#[inline]
pub(super) fn decisive(child: &Node) -> Option<i32> {
    let solution = child.solution().filter(|solution| solution.is_win() || solution.is_loss())?;
    Some(solution.value.signum() * (3 << 29) + solution.merit() - i32::from(child.is_forbidden()))
}

const BUCKETS: usize = 32;

/// Small proof numbers are ranked exactly, and large ones by their magnitude.
#[inline]
fn bucket(proof: u16) -> usize {
    if proof < 16 { proof.into() } else { 12 + proof.ilog2() as usize }
}
