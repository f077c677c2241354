//! What perfect play gives, from as many positions as a budget reaches.
//!
//! The positions are found breadth first, and wins are then traced back from the ends. So a quick
//! forced win is proved in a game of any size, and a small game is solved even if it has cycles.

use std::collections::{HashMap, VecDeque};
use std::fmt;

use pocketlud_engine::{Concept, Engine, Error, Game, Move, Turn};
use serde::Serialize;

use super::table::utilities;
use crate::words::count;

const MOST_POSITIONS: usize = 500_000;
const MOST_WORDS: usize = 1 << 24;
/// What it costs to look a position up and note it, beside the engine's own work.
const WORK_PER_MOVE: u64 = 50;

/// The proved result of a game of two players without dice.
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
        if game.players() != 2 || game.dice().next().is_some() {
            return None;
        }
        let mut memory = vec![0; 16 * game.engine_words()];
        let mut graph = Graph::new(Engine::new(game, &mut memory).ok()?);
        let is_whole = graph.grow(work) == Ok(true);
        let wins = [0, 1].map(|player| graph.moves_to_win(player));
        if let Some(seat) = (1..=2).find(|seat| wins[seat - 1][0].is_some()) {
            return wins[seat - 1][0].map(|moves| Self::Win { seat, moves });
        }
        let is_even = |node: usize| wins.iter().all(|wins| wins[node].is_none());
        is_whole.then(|| if graph.can_draw(is_even) { Self::Draw } else { Self::Endless })
    }
}

struct Node {
    state: State,
    parents: Vec<u32>,
    /// The move that first led here, from the first parent.
    arrival: Move,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unexplored,
    Over { winner: Option<usize> },
    Choice { player: usize, moves: usize },
}

struct Graph<'a> {
    engine: Engine<'a>,
    nodes: Vec<Node>,
    /// The words of every node's position.
    words: Vec<u32>,
    by_key: HashMap<u64, usize>,
    /// Under a repetition rule the way to a position matters, so the graph is a tree.
    has_history: bool,
}

impl<'a> Graph<'a> {
    fn new(engine: Engine<'a>) -> Self {
        let has_history = engine.game().concepts().contains(Concept::Repetition);
        let mut graph = Self {
            engine,
            nodes: Vec::new(),
            words: Vec::new(),
            by_key: HashMap::new(),
            has_history,
        };
        graph.note(Move::default());
        graph
    }

    /// Says whether it found every position.
    fn grow(&mut self, work: u64) -> Result<bool, Error> {
        let (mut node, mut own_work) = (0, 0);
        while node < self.nodes.len() {
            let is_full = self.nodes.len() > MOST_POSITIONS || self.words.len() > MOST_WORDS;
            if is_full || self.engine.work() + own_work > work {
                return Ok(false);
            }
            if self.nodes[node].state == State::Unexplored {
                own_work += WORK_PER_MOVE * self.explore(node)? as u64;
            }
            node += 1;
        }
        Ok(true)
    }

    /// Adds a node's children, and says how many moves it has.
    fn explore(&mut self, node: usize) -> Result<usize, Error> {
        self.go_to(node)?;
        let Turn::Seat(seat) = self.engine.turn()? else { return Err(Error::Impossible) };
        let player = self.engine.position().agent(seat).index();
        let (words, moves) =
            (self.engine.position().words().to_vec(), self.engine.moves().to_vec());
        for &action in &moves {
            self.engine.restore(&words)?;
            self.engine.explore(action)?;
            let child = self.note(action);
            self.nodes[child].parents.push(node as u32);
        }
        self.nodes[node].state = State::Choice { player, moves: moves.len() };
        Ok(moves.len())
    }

    fn go_to(&mut self, node: usize) -> Result<(), Error> {
        if !self.has_history {
            let size = self.engine.game().position_words();
            return self.engine.restore(&self.words[node * size..][..size]);
        }
        let parent = |node: &&Node| Some(&self.nodes[*node.parents.first()? as usize]);
        let line = Vec::from_iter(std::iter::successors(Some(&self.nodes[node]), parent));
        self.engine.reset()?;
        line.iter().rev().skip(1).try_for_each(|node| self.engine.play(node.arrival))
    }

    /// The node of the engine's position.
    fn note(&mut self, arrival: Move) -> usize {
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
        self.nodes.push(Node { state, parents: Vec::new(), arrival });
        new
    }

    /// For each node, the moves of its own in which `winner` forces a win, if that is proved.
    fn moves_to_win(&self, winner: usize) -> Vec<Option<usize>> {
        let is_won = |node: &Node| node.state == State::Over { winner: Some(winner) };
        let mut wins = Vec::from_iter(self.nodes.iter().map(|node| is_won(node).then_some(0)));
        let mut queue = VecDeque::from_iter((0..wins.len()).filter(|&node| wins[node].is_some()));
        let mut refuted = vec![0; wins.len()];
        while let Some(node) = queue.pop_front() {
            for parent in self.nodes[node].parents.iter().map(|&parent| parent as usize) {
                let State::Choice { player, moves } = self.nodes[parent].state else { continue };
                refuted[parent] += 1;
                // The loser's moves are not counted, so they keep their place in the queue.
                if player == winner && refuted[parent] == 1 {
                    wins[parent] = wins[node].map(|moves| moves + 1);
                    queue.push_back(parent);
                } else if player != winner && refuted[parent] == moves {
                    wins[parent] = wins[node];
                    queue.push_front(parent);
                }
            }
        }
        wins
    }

    /// Whether a drawn end can be reached from the start through even positions alone.
    fn can_draw(&self, is_even: impl Fn(usize) -> bool) -> bool {
        let is_drawn = |node: &Node| node.state == State::Over { winner: None };
        let mut leads_to_draw = Vec::from_iter(self.nodes.iter().map(is_drawn));
        let mut pending = Vec::from_iter((0..self.nodes.len()).filter(|&node| leads_to_draw[node]));
        while let Some(node) = pending.pop() {
            for parent in self.nodes[node].parents.iter().map(|&parent| parent as usize) {
                if is_even(parent) && !std::mem::replace(&mut leads_to_draw[parent], true) {
                    pending.push(parent);
                }
            }
        }
        leads_to_draw[0]
    }
}
