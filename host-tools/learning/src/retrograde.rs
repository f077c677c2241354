//! Retrograde analysis of a graph of positions. Play that never leaves the graph is worth 0.

/// The positions, numbered from 0. A value is the mover's.
#[derive(Default)]
pub struct Graph {
    /// For each position, the best of its moves that leave the graph.
    exits: Vec<i8>,
    moves: Vec<Edge>,
}

/// Which moves bring a value 1 nearer to 0, so that it tells how far away the end is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    /// None: a value is only what the game is worth.
    Ignored,
    /// Every move.
    Plies,
    /// The moves of the player who wins.
    WinnersMoves,
}

/// A move within the graph.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    moves_again: bool,
}

impl Graph {
    /// Starts the next position. The moves that are added from now on are its own.
    pub fn add_position(&mut self) {
        self.exits.push(i8::MIN);
    }

    /// Adds a move that leaves the graph, and is worth `value`.
    pub fn add_exit(&mut self, value: i8) {
        self.exits.last_mut().into_iter().for_each(|best| *best = value.max(*best));
    }

    /// Adds a move to a position, in which the same player may be to move.
    pub fn add_move(&mut self, to: usize, moves_again: bool) {
        self.moves.push(Edge { from: self.exits.len() as u32 - 1, to: to as u32, moves_again });
    }

    /// Adds the positions of `later`, whose moves already lead to their final numbers.
    pub fn append(&mut self, later: Self) {
        let first = self.exits.len() as u32;
        self.exits.extend(later.exits);
        self.moves.extend(later.moves.iter().map(|&edge| Edge { from: first + edge.from, ..edge }));
    }

    /// Whether play can come back to a position.
    pub fn has_cycle(&self) -> bool {
        let parents = Parents::of(self);
        let mut open = self.move_counts();
        let mut dead_ends = Vec::from_iter((0..open.len()).filter(|&node| open[node] == 0));
        while let Some(node) = dead_ends.pop() {
            for (parent, _) in parents.to(node) {
                open[parent] -= 1;
                dead_ends.extend((open[parent] == 0).then_some(parent));
            }
        }
        open.iter().any(|&moves| moves > 0)
    }

    /// The value of each position.
    ///
    /// The stakes are settled from the highest down. A position is won for a stake once one move
    /// wins that, and lost for it once every move is known and the best loses that.
    pub fn solve(&self, distance: Distance) -> Vec<i8> {
        let parents = Parents::of(self);
        let (mut best, mut open) = (self.exits.clone(), self.move_counts());
        let mut values = vec![0; best.len()];
        let highest = best.iter().filter_map(|exit| exit.checked_abs()).max().unwrap_or(0);
        for stake in (1..=highest).rev() {
            let is_settled = |best: i8, open: u32| best == stake || open == 0 && best == -stake;
            let unsettled = (0..best.len()).filter(|&node| values[node] == 0);
            let mut news =
                Vec::from_iter(unsettled.filter(|&node| is_settled(best[node], open[node])));
            news.iter().for_each(|&node| values[node] = best[node]);
            while let Some(node) = news.pop() {
                for (parent, moves_again) in parents.to(node) {
                    let value = if moves_again { values[node] } else { -values[node] };
                    best[parent] = best[parent].max(match distance {
                        Distance::Ignored => value,
                        Distance::Plies => value - value.signum(),
                        Distance::WinnersMoves => value - i8::from(value > 0),
                    });
                    open[parent] -= 1;
                    if values[parent] == 0 && is_settled(best[parent], open[parent]) {
                        values[parent] = best[parent];
                        news.push(parent);
                    }
                }
            }
        }
        values
    }

    fn move_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.exits.len()];
        self.moves.iter().for_each(|edge| counts[edge.from as usize] += 1);
        counts
    }
}

/// The moves, by where they lead.
struct Parents {
    starts: Vec<u32>,
    /// Twice the position, and 1 if its mover moves again.
    moves: Vec<u32>,
}

impl Parents {
    fn of(graph: &Graph) -> Self {
        let mut starts = vec![0; graph.exits.len() + 1];
        graph.moves.iter().for_each(|edge| starts[edge.to as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut moves = vec![0; graph.moves.len()];
        for edge in &graph.moves {
            starts[edge.to as usize] -= 1;
            moves[starts[edge.to as usize] as usize] = 2 * edge.from + u32::from(edge.moves_again);
        }
        Self { starts, moves }
    }

    fn to(&self, node: usize) -> impl Iterator<Item = (usize, bool)> {
        let moves = &self.moves[self.starts[node] as usize..self.starts[node + 1] as usize];
        moves.iter().map(|&entry| (entry as usize / 2, entry % 2 == 1))
    }
}
