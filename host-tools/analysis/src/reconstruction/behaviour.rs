//! Telling rules that play alike, however they are worded.

use std::hash::{DefaultHasher, Hash, Hasher};

use pocketlud_arena::seed::{self, Random};
use pocketlud_arena::{Observer, Playouts, utilities};
use pocketlud_engine::{Engine, Error, Game, Move, Seat};

use crate::evaluation::playtest::board_hash;

/// Later plies are not hashed, so that rules of different speeds are compared over the same ones.
const PLIES: usize = 10_000;
/// Sowing shows within so many plies.
const OPENING: usize = 100;
/// Games that differ in one rule need long to show it. Those of different lenders soon do.
pub(super) const THOROUGH: Playouts =
    Playouts { games: 100, plies: 1_000, work: 3_000_000, seed: 0, picker: Some(pick) };
pub(super) const BRIEF: Playouts = Playouts { games: 6, plies: 250, work: 600_000, ..THOROUGH };

/// What happened in random games.
#[derive(Clone, Copy, Default)]
pub(super) struct Activity {
    /// A piece went from one site of the board to another.
    pub has_moved: bool,
    /// A move took an opponent's piece off its site.
    pub has_captured: bool,
    /// A move changed the number of pieces on more than two sites.
    pub has_spread: bool,
    /// A piece left a hand.
    pub has_entered: bool,
    /// The most plies, other than passes, that the idlest seat had in one game.
    pub liveliness: usize,
    /// The mean work of listing the moves and playing one.
    pub ply_work: usize,
}

/// A hash of the legal moves, positions and results of seeded random games.
///
/// It takes in the concepts too. Losing with no piece left and losing with no move left may never
/// differ in random play, yet they are two rules.
pub(super) fn fingerprint(
    game: Game<'_>,
    board_sites: usize,
    playouts: Playouts,
) -> Result<(u64, Activity), Error> {
    let mut trace = Trace { board_sites, moves: vec![0; game.players()], ..Trace::default() };
    game.concepts().iter().for_each(|concept| concept.hash(&mut trace.hasher));
    trace.seen.ply_work = playouts.play(game, &mut trace)? as usize / trace.plies.max(1);
    Ok((trace.hasher.finish(), trace.seen))
}

/// One move for each pair of ends, in their order. The rules' own order is part of their wording.
fn by_ends(moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    moves.sort_by_key(|action| (action.from(), action.to()));
    moves.dedup_by_key(|action| (action.from(), action.to()));
    moves
}

fn pick(moves: &[Move], random: &mut Random) -> Move {
    seed::pick(&by_ends(moves), random)
}

#[derive(Default)]
struct Trace {
    hasher: DefaultHasher,
    plies: usize,
    board_sites: usize,
    seen: Activity,
    /// The moves of each seat in this game.
    moves: Vec<usize>,
    /// Before the latest move: the opponents' pieces, those in hands, and the number on each site.
    enemies: usize,
    held: usize,
    counts: Vec<usize>,
}

impl Trace {
    fn enemies(&self, engine: &Engine<'_>, seat: Seat) -> usize {
        if self.seen.has_captured {
            return 0;
        }
        let (position, others) =
            (engine.position(), engine.game().seats().filter(|&it| it != seat));
        let sites = others.flat_map(|other| position.owned(other));
        sites.filter(|&site| site < self.board_sites).map(|site| position.count(site).max(1)).sum()
    }

    fn held(&self, engine: &Engine<'_>) -> usize {
        let (position, end) = (engine.position(), engine.game().sites());
        (self.board_sites..end).map(|site| position.count(site)).sum()
    }

    fn counts(&self, engine: &Engine<'_>) -> Vec<usize> {
        let sites = if self.seen.has_spread || self.plies > OPENING { 0 } else { self.board_sites };
        (0..sites).map(|site| engine.position().count(site)).collect()
    }
}

impl Observer for Trace {
    fn before_move(&mut self, engine: &Engine<'_>, seat: Seat) {
        self.plies += 1;
        self.held = self.held(engine);
        (self.enemies, self.counts) = (self.enemies(engine, seat), self.counts(engine));
        for action in by_ends(engine.moves()).iter().filter(|_| self.plies <= PLIES) {
            (action.from(), action.to()).hash(&mut self.hasher);
        }
    }

    fn after_move(&mut self, engine: &Engine<'_>, seat: Seat, action: Move) {
        let ends = action.from().zip(action.to());
        self.seen.has_moved |=
            ends.is_some_and(|(from, to)| from != to && from.max(to) < self.board_sites);
        self.seen.has_entered |= self.held(engine) < self.held;
        self.seen.has_captured |= self.enemies(engine, seat) < self.enemies;
        let changes =
            self.counts(engine).into_iter().zip(&self.counts).filter(|(now, then)| now != *then);
        self.seen.has_spread |= changes.count() > 2;
        self.moves[seat.index()] += usize::from(action.to().is_some());
        if self.plies <= PLIES {
            (seat, board_hash(engine.game(), engine.position())).hash(&mut self.hasher);
        }
    }

    fn after_game(&mut self, engine: &Engine<'_>) {
        self.seen.liveliness =
            self.moves.iter().min().map_or(0, |&it| it).max(self.seen.liveliness);
        self.moves.fill(0);
        if self.plies <= PLIES {
            let results = utilities(engine.game(), engine.position());
            results.iter().for_each(|utility| utility.to_bits().hash(&mut self.hasher));
        }
    }
}
