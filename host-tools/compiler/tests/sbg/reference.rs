//! The format by brute force. It expects a correct file, and follows one path at a time.

use std::collections::{BTreeMap, BTreeSet};

/// Columns and rows, and `e`, `p` or `w`.
type Step = ((i32, i32), char);

#[derive(Clone, Debug)]
pub struct State {
    /// From the bottom left.
    board: Vec<char>,
    pub plies: usize,
}

impl State {
    pub fn after(&self, from: usize, to: usize) -> Self {
        let mut board = self.board.clone();
        board[to] = std::mem::replace(&mut board[from], '.');
        Self { board, plies: self.plies + 1 }
    }

    fn is_movers(&self, letter: char) -> bool {
        letter != '.' && letter.is_uppercase() == self.plies.is_multiple_of(2)
    }
}

/// A piece's rule, as an automaton from state 0 to state 1. An edge without a step is free.
#[derive(Default)]
struct Automaton {
    edges: Vec<Vec<(Option<Step>, usize)>>,
}

/// The places outside all brackets whose character is a cut.
fn cuts(text: &str, is_cut: impl Fn(char) -> bool) -> Vec<usize> {
    let mut depth = 0;
    let is_at_top = |&(_, c): &(usize, char)| {
        depth -= i32::from(c == ')');
        let found = depth == 0 && is_cut(c);
        depth += i32::from(c == '(');
        found
    };
    text.char_indices().filter(is_at_top).map(|(at, _)| at).collect()
}

impl Automaton {
    fn state(&mut self) -> usize {
        self.edges.push(Vec::new());
        self.edges.len() - 1
    }

    fn add(&mut self, text: &str, from: usize, to: usize) {
        if let Some(&plus) = cuts(text, |c| c == '+').first() {
            self.add(&text[..plus], from, to);
            return self.add(&text[plus + 1..], from, to);
        }
        if let Some(&second) = cuts(text, |c| c == '(').get(1) {
            let middle = self.state();
            self.add(&text[..second], from, middle);
            return self.add(&text[second..], middle, to);
        }
        let Some((inner, power)) = text[1..].rsplit_once(')').filter(|_| text.starts_with('('))
        else {
            let parts = Vec::from_iter(text.split(','));
            let offset = (parts[0].parse().unwrap(), parts[1].parse().unwrap());
            return self.edges[from].push((Some((offset, parts[2].parse().unwrap())), to));
        };
        match power.strip_prefix('^') {
            None => self.add(inner, from, to),
            Some("*") => {
                let hub = self.state();
                self.edges[from].push((None, hub));
                self.edges[hub].push((None, to));
                self.add(inner, hub, hub);
            }
            Some(times) => self.add(&format!("({inner})").repeat(times.parse().unwrap()), from, to),
        }
    }
}

pub struct Rules {
    pub start: State,
    pub width: i32,
    pieces: BTreeMap<char, Automaton>,
    limit: usize,
    /// Its sign, its letter and its numbers.
    goals: Vec<(char, char, Vec<usize>)>,
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

impl Rules {
    pub fn read(text: &str) -> Self {
        let (_, rest) = text.split_once("<BOARD>").unwrap();
        let (board, rest) = rest.split_once("<PIECES>").unwrap();
        let (pieces, goals) = rest.split_once("<GOALS>").unwrap();
        let rows = Vec::from_iter(board.split('|').skip(1).step_by(2));
        let piece = |rule: &str| {
            let mut automaton = Automaton::default();
            let (first, last) = (automaton.state(), automaton.state());
            automaton.add(&rule[1..], first, last);
            (rule.chars().next().unwrap(), automaton)
        };
        let goal = |goal: &str| {
            let mut head = goal.trim().chars();
            Some((head.next()?, head.next()?, numbers(goal)))
        };
        Self {
            start: State {
                board: rows.iter().rev().flat_map(|row| row.chars()).collect(),
                plies: 0,
            },
            width: numbers(board)[0] as i32,
            pieces: pieces.replace([' ', '\n'], "").split_terminator('&').map(piece).collect(),
            limit: numbers(goals)[0],
            goals: goals.split('&').skip(1).filter_map(goal).collect(),
        }
    }

    /// In order, each once.
    pub fn moves(&self, state: &State) -> Vec<(usize, usize)> {
        let mut moves = BTreeSet::new();
        for (from, &letter) in state.board.iter().enumerate() {
            let automaton = self.pieces.get(&letter.to_ascii_uppercase());
            let Some(automaton) = automaton.filter(|_| state.is_movers(letter)) else { continue };
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![(0, from)]);
            while let Some((node, site)) = waiting.pop() {
                if !seen.insert((node, site)) {
                    continue;
                }
                moves.extend((node == 1 && site != from).then_some((from, site)));
                for &(step, next) in &automaton.edges[node] {
                    let landing = step.map_or(Some(site), |step| self.step(state, site, step));
                    waiting.extend(landing.map(|landing| (next, landing)));
                }
            }
        }
        moves.into_iter().collect()
    }

    fn step(&self, state: &State, site: usize, ((dx, dy), on): Step) -> Option<usize> {
        let dy = if state.is_movers('A') { dy } else { -dy };
        let (x, y) = (site as i32 % self.width + dx, site as i32 / self.width + dy);
        let site =
            usize::try_from(y * self.width + x).ok().filter(|_| (0..self.width).contains(&x))?;
        let found = match *state.board.get(site)? {
            '.' => 'e',
            letter if state.is_movers(letter) => 'w',
            _ => 'p',
        };
        (found == on).then_some(site)
    }

    /// What the game is worth to upper case, if it is over.
    pub fn result(&self, state: &State) -> Option<i32> {
        let win = |letter: char| if letter.is_uppercase() { 1 } else { -1 };
        let goals = |wanted| self.goals.iter().filter(move |goal| goal.0 == wanted);
        for (_, letter, numbers) in goals('@') {
            let mut sites = numbers.chunks(2).map(|xy| xy[1] * self.width as usize + xy[0]);
            if sites.any(|site| state.board[site] == *letter) {
                return Some(win(*letter));
            }
        }
        for (_, letter, numbers) in goals('#') {
            if state.board.iter().filter(|own| *own == letter).count() <= numbers[0] {
                return Some(-win(*letter));
            }
        }
        if self.moves(state).is_empty() {
            return Some(if state.is_movers('A') { -1 } else { 1 });
        }
        (state.plies >= self.limit).then_some(0)
    }
}
