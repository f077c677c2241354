//! What perfect play gives, from as many positions as a budget reaches.
//!
//! The positions are found breadth first, and wins are then traced back from the ends. So a quick
//! forced win is proved in a game of any size, and a small game is solved even if it has cycles.

use std::collections::HashMap;
use std::fmt;
use std::mem::replace;

use pocketlud_arena::utilities;
use pocketlud_engine::{Concept, Engine, Error, Game, Move, Turn};
use pocketlud_learning::retrograde::{Distance, Graph};
use serde::Serialize;

use crate::words::count;

const MAX_POSITIONS: usize = 500_000;
const MAX_WORDS: usize = 1 << 24;
/// What it costs to look a position up and note it, beside the engine's own work.
const WORK_PER_MOVE: u64 = 50;
/// The value of a position that is won with no further move of the winner.
const WON: i8 = i8::MAX;

/// The proved result of a game of two players without chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "result", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Solution {
    /// One player wins, whatever the other does.
    Win {
        /// The seat in which the winner begins, counted from 1.
        seat: usize,
        /// The most plies of its own that the winner needs.
        moves: usize,
    },
    /// Neither can force a win, and the rules can end the game in a draw.
    Draw,
    /// Neither can force a win, and the game ends only by a mistake.
    Endless,
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Win { seat, moves: 0 } => write!(f, "player {seat} wins without moving"),
            Self::Win { seat, moves: 1 } => write!(f, "player {seat} wins on the first move"),
            Self::Win { seat, moves } => {
                write!(f, "player {seat} wins within {}", count(moves, "move"))
            }
            Self::Draw => f.write_str("the game is a draw"),
            Self::Endless => f.write_str("the game never ends"),
        }
    }
}

impl Solution {
    pub(super) fn search(game: Game<'_>, work: u64) -> Option<Self> {
        if game.players() != 2 || !game.is_deterministic() {
            return None;
        }
        let mut memory = vec![0; 16 * game.engine_words()];
        let mut explorer = Explorer::new(Engine::new(game, &mut memory).ok()?);
        let is_whole = explorer.grow(work) == Ok(true);
        let values = explorer.graph().solve(Distance::WinnersMoves);
        let player = match explorer.nodes[0].state {
            State::Choice { player } => player,
            State::Over { winner: Some(winner) } => {
                return Some(Self::Win { seat: winner + 1, moves: 0 });
            }
            _ => 0,
        };
        if values[0] != 0 {
            let winner = if values[0] > 0 { player } else { 1 - player };
            return Some(Self::Win { seat: winner + 1, moves: (WON - values[0].abs()) as usize });
        }
        // A win that is longer than a value can count would pass for a draw.
        let is_exact = is_whole && values.iter().all(|value| value.abs() != 1);
        is_exact.then(|| if explorer.can_draw(&values) { Self::Draw } else { Self::Endless })
    }
}

struct Node {
    state: State,
    children: Vec<u32>,
    /// The node that it was first reached from, and the move.
    arrival: (u32, Move),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unexplored,
    Over { winner: Option<usize> },
    Choice { player: usize },
}

/// Lists positions breadth first, with the start as number 0.
struct Explorer<'a> {
    engine: Engine<'a>,
    nodes: Vec<Node>,
    /// The words of every node's position.
    words: Vec<u32>,
    by_key: HashMap<u64, usize>,
    /// Under a repetition rule the way to a position matters, so the graph is a tree.
    has_history: bool,
}

impl<'a> Explorer<'a> {
    fn new(engine: Engine<'a>) -> Self {
        let has_history = engine.game().concepts().contains(Concept::Repetition);
        let (nodes, words, by_key) = Default::default();
        let mut explorer = Self { engine, nodes, words, by_key, has_history };
        explorer.note((0, Move::default()));
        explorer
    }

    /// Says whether it found every position.
    fn grow(&mut self, work: u64) -> Result<bool, Error> {
        let (mut node, mut own_work) = (0, 0);
        while node < self.nodes.len() {
            let is_full = self.nodes.len() > MAX_POSITIONS || self.words.len() > MAX_WORDS;
            if is_full || self.engine.work() + own_work > work {
                return Ok(false);
            }
            if self.nodes[node].state == State::Unexplored {
                self.explore(node)?;
                own_work += WORK_PER_MOVE * self.nodes[node].children.len() as u64;
            }
            node += 1;
        }
        Ok(true)
    }

    fn explore(&mut self, node: usize) -> Result<(), Error> {
        self.go_to(node)?;
        let Turn::Seat(seat) = self.engine.turn()? else { return Err(Error::Impossible) };
        let player = self.engine.position().agent(seat).index();
        let (words, mut children) = (self.engine.position().words().to_vec(), Vec::new());
        for action in self.engine.moves().to_vec() {
            self.engine.restore(&words)?;
            self.engine.explore(action)?;
            children.push(self.note((node as u32, action)) as u32);
        }
        (self.nodes[node].state, self.nodes[node].children) = (State::Choice { player }, children);
        Ok(())
    }

    fn go_to(&mut self, mut node: usize) -> Result<(), Error> {
        if !self.has_history {
            let size = self.engine.game().position_words();
            return self.engine.restore(&self.words[node * size..][..size]);
        }
        let mut line = Vec::new();
        while node != 0 {
            let (parent, action) = self.nodes[node].arrival;
            line.push(action);
            node = parent as usize;
        }
        self.engine.reset()?;
        line.into_iter().rev().try_for_each(|action| self.engine.play(action))
    }

    /// The node of the engine's position.
    fn note(&mut self, arrival: (u32, Move)) -> usize {
        let (position, new) = (self.engine.position(), self.nodes.len());
        if !self.has_history {
            let node = *self.by_key.entry(position.key()).or_insert(new);
            if node != new {
                return node;
            }
            self.words.extend(position.words());
        }
        let state = position.ending().map_or(State::Unexplored, |_| {
            let utilities = utilities(self.engine.game(), position);
            State::Over { winner: (0..2).find(|&player| utilities[player] > utilities[1 - player]) }
        });
        self.nodes.push(Node { state, children: Vec::new(), arrival });
        new
    }

    /// A position that was not explored counts as a draw, so no win rests on it.
    fn graph(&self) -> Graph {
        let mut graph = Graph::default();
        for node in &self.nodes {
            graph.add_position();
            let State::Choice { player } = node.state else {
                graph.add_exit(0);
                continue;
            };
            for child in node.children.iter().map(|&child| child as usize) {
                match self.nodes[child].state {
                    State::Choice { player: next } => graph.add_move(child, next == player),
                    State::Over { winner: Some(winner) } => {
                        graph.add_exit(if winner == player { WON - 1 } else { -WON });
                    }
                    _ => graph.add_exit(0),
                }
            }
        }
        graph
    }

    /// Whether a drawn end can be reached from the start through even positions alone.
    fn can_draw(&self, values: &[i8]) -> bool {
        let (mut is_seen, mut pending) = (vec![false; self.nodes.len()], vec![0]);
        while let Some(node) = pending.pop() {
            if self.nodes[node].state == (State::Over { winner: None }) {
                return true;
            }
            let children = self.nodes[node].children.iter().map(|&child| child as usize);
            let is_new = |&child: &usize| values[child] == 0 && !replace(&mut is_seen[child], true);
            pending.extend(children.filter(is_new));
        }
        false
    }
}
