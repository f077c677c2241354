//! The Kilothon's opponent: plain UCT, with the settings and the amount of search of Ludii's.
//!
//! It shares no code with the agents, so that tuning them cannot move the yardstick. Its tree is
//! open-loop: a node is a sequence of moves, whatever the dice showed on the way.

use std::f64::consts::SQRT_2;

use pocketlud_engine::{Engine, MAX_PLAYERS, Move, Turn, WIN};
use rand::{RngExt, SeedableRng};

use crate::seed::{Random, pick};
use crate::{Error, Player};

/// Its clock lasts for so many moves of half a second. Then it plays at random.
pub const OPPONENT_MOVES: u32 = 120;

/// A playout is a draw after this many plies. Ludii calls them turns, but counts each move.
const PLAYOUT_PLIES: usize = 200;

/// Keeps a tree that is one endless line within the native stack.
const MAX_DEPTH: usize = 1_000;

/// By the index of an agent.
type Utilities = [f32; MAX_PLAYERS];

#[derive(Default)]
struct Node {
    visits: u32,
    totals: Vec<f64>,
    children: Vec<(Move, Option<Box<Node>>)>,
}

pub(crate) struct StandIn {
    plies_per_move: u64,
    moves_made: u32,
    root: Node,
    random: Random,
}

impl StandIn {
    pub(crate) fn new(plies_per_move: u64, seed: u64) -> Self {
        Self {
            plies_per_move,
            moves_made: 0,
            root: Node::default(),
            random: Random::seed_from_u64(seed),
        }
    }
}

impl Player for StandIn {
    /// Keeps the part of the tree that follows a move of the real game.
    fn observe(&mut self, action: Move) {
        let child = self.root.children.iter_mut().find(|(played, _)| *played == action);
        self.root =
            child.and_then(|(_, child)| child.take()).map(|child| *child).unwrap_or_default();
    }

    fn choose(&mut self, engine: &mut Engine<'_>) -> Result<Move, Error> {
        let Turn::Seat(seat) = engine.turn()? else {
            return Err(pocketlud_agents::Error::NothingToChoose.into());
        };
        let (moves, agent) = (engine.moves().to_vec(), engine.position().agent(seat).index());
        if moves.len() == 1 || self.moves_made == OPPONENT_MOVES {
            return Ok(pick(&moves, &mut self.random));
        }
        self.moves_made += 1;
        let start = engine.position().words().to_vec();
        let mut search = Search { engine, random: &mut self.random, plies: 0 };
        while search.plies < self.plies_per_move {
            search.plies += 1;
            search.descend(&mut self.root, 0);
            search.engine.restore(&start)?;
        }
        let slots = self.root.slots(&moves);
        let merit = |&slot: &usize| {
            self.root.child(slot).map_or((0, 0.0), |child| (child.visits, child.mean(agent)))
        };
        Ok(moves[best_of(slots.iter().map(merit), &mut self.random)])
    }
}

struct Search<'a, 'game> {
    engine: &'a mut Engine<'game>,
    random: &'a mut Random,
    plies: u64,
}

impl Search<'_, '_> {
    /// One iteration from `node`. An error of the engine counts as a draw.
    fn descend(&mut self, node: &mut Node, depth: usize) -> Utilities {
        let is_leaf = depth > 0 && node.visits == 0 || depth == MAX_DEPTH;
        let outcome = if is_leaf { self.play_out() } else { self.go_down(node, depth) };
        let utilities = outcome.unwrap_or_default();
        node.visits += 1;
        node.totals.resize(self.engine.game().players(), 0.0);
        node.totals
            .iter_mut()
            .zip(utilities)
            .for_each(|(total, utility)| *total += f64::from(utility));
        utilities
    }

    fn go_down(&mut self, node: &mut Node, depth: usize) -> Result<Utilities, Error> {
        let seat = loop {
            match self.engine.turn()? {
                Turn::Seat(seat) => break seat,
                Turn::Chance => self.engine.roll_at_random(self.random),
                Turn::Over => return Ok(self.utilities()),
            }
        };
        let agent = self.engine.position().agent(seat).index();
        let slots = node.slots(self.engine.moves());
        let visits: u32 =
            slots.iter().filter_map(|&slot| node.child(slot)).map(|child| child.visits).sum();
        let urge = SQRT_2 * f64::from(visits.max(1)).ln().sqrt();
        let untried = node.mean(agent) + urge;
        let bound = |child: &Node| child.mean(agent) + urge / f64::from(child.visits).sqrt();
        let bounds = slots.iter().map(|&slot| node.child(slot).map_or(untried, bound));
        let slot = slots[best_of(bounds, self.random)];
        let (action, child) = &mut node.children[slot];
        self.engine.explore(*action)?;
        Ok(self.descend(child.get_or_insert_default(), depth + 1))
    }

    fn play_out(&mut self) -> Result<Utilities, Error> {
        self.plies += self.engine.playout(self.random, PLAYOUT_PLIES)? as u64;
        Ok(self.utilities())
    }

    fn utilities(&self) -> Utilities {
        let (position, mut utilities) = (self.engine.position(), Utilities::default());
        for seat in self.engine.game().seats() {
            let utility = position.utility(seat).unwrap_or(0);
            utilities[position.agent(seat).index()] = utility as f32 / WIN as f32;
        }
        utilities
    }
}

impl Node {
    fn mean(&self, agent: usize) -> f64 {
        self.totals.get(agent).map_or(0.0, |total| total / f64::from(self.visits))
    }

    fn child(&self, slot: usize) -> Option<&Self> {
        self.children[slot].1.as_deref()
    }

    /// Where each of the moves is among the children. Without dice it is at its own index.
    fn slots(&mut self, moves: &[Move]) -> Vec<usize> {
        if self.children.is_empty() {
            self.children = moves.iter().map(|&action| (action, None)).collect();
        }
        let slot = |(index, &action): (usize, &Move)| {
            if self.children.get(index).is_some_and(|child| child.0 == action) {
                return index;
            }
            self.children.iter().position(|child| child.0 == action).unwrap_or_else(|| {
                self.children.push((action, None));
                self.children.len() - 1
            })
        };
        moves.iter().enumerate().map(slot).collect()
    }
}

/// The index of the greatest merit, with ties broken at random.
fn best_of<T: PartialOrd>(merits: impl Iterator<Item = T>, random: &mut Random) -> usize {
    let (mut best, mut best_index, mut ties) = (None, 0, 0);
    for (index, merit) in merits.map(Some).enumerate() {
        if merit > best {
            (best, best_index, ties) = (merit, index, 1);
        } else if merit == best {
            ties += 1;
            if random.random_ratio(1, ties) {
                best_index = index;
            }
        }
    }
    best_index
}
