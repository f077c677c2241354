//! What random games show of each kind of piece, for the weights to start from.

use pocketlud_arena::{Observer, Playouts};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Move, Piece, Seat};

use crate::self_play::MAX_PLIES;

const PLAYOUTS: Playouts =
    Playouts { games: 200, plies: MAX_PLIES, work: 5_000_000, seed: 0, picker: None };

/// Capturing power changes a piece's worth by at most this factor, either way.
const MAX_POWER: f32 = 1.25;

/// A piece whose loss always loses the game is worth this many times as much.
const MAX_IMPORTANCE: f32 = 50.0;

#[derive(Clone, Copy, Default)]
struct Tally {
    /// The plies for which one stood on the board.
    plies: u32,
    captures: u32,
    losses: u32,
    /// The losses with which its owner lost the game.
    fatal_losses: u32,
}

pub(super) struct Census {
    /// By the number of the piece.
    tallies: Vec<Tally>,
    names: Vec<String>,
    /// The [counts](Self::count) before the present move.
    before: Vec<u32>,
    /// The most pieces on one site of the board.
    pub tallest: usize,
    pub work: u64,
}

impl Observer for Census {
    fn before_move(&mut self, engine: &Engine<'_>, _: Seat) {
        self.before = self.count(engine);
    }

    fn after_move(&mut self, engine: &Engine<'_>, mover: Seat, action: Move) {
        let (after, game, position) = (self.count(engine), engine.game(), engine.position());
        let attacker = action.to().and_then(|site| position.piece(site));
        for piece in game.pieces() {
            let number = piece.number();
            self.tallies[number].plies += self.before[number];
            let Some(owner) = game.owner(piece).filter(|&owner| owner != mover) else { continue };
            if after[number] < self.before[number] {
                self.tallies[number].losses += 1;
                self.tallies[number].fatal_losses +=
                    u32::from(position.utility(owner).is_some_and(|utility| utility < 0));
                attacker.iter().for_each(|piece| self.tallies[piece.number()].captures += 1);
            }
        }
    }
}

impl Census {
    pub fn take(compiled: &Compiled) -> Self {
        let pieces = &compiled.equipment().pieces;
        let mut census = Self {
            tallies: vec![Tally::default(); pieces.len()],
            names: pieces.iter().map(|piece| piece.base_name.clone()).collect(),
            before: Vec::new(),
            tallest: 0,
            work: 0,
        };
        // A game that the engine fails in has still shown something.
        let work = PLAYOUTS.play(compiled.game(), &mut census).unwrap_or(PLAYOUTS.work);
        Self { work: 2 * work, ..census }
    }

    /// How many of each piece top a site of the board.
    fn count(&mut self, engine: &Engine<'_>) -> Vec<u32> {
        let (position, mut counts) = (engine.position(), vec![0; self.tallies.len()]);
        for site in position.occupied().filter(|&site| site < engine.game().board_sites()) {
            self.tallest = self.tallest.max(position.count(site));
            position.piece(site).iter().for_each(|piece| counts[piece.number()] += 1);
        }
        counts
    }

    pub fn name(&self, piece: Piece) -> &str {
        &self.names[piece.number()]
    }

    /// The one of these pieces that was on the board most.
    pub fn commonest(&self, pieces: impl Iterator<Item = Piece>) -> Option<Piece> {
        pieces.max_by_key(|piece| self.tallies[piece.number()].plies)
    }

    /// The factor on a piece's `worth` in pawns, for how often it captures beside a `pawn`.
    pub fn power(&self, piece: Piece, worth: f32, pawn: Piece) -> f32 {
        let rate = |tally: Tally| (tally.captures + 1) as f32 / (tally.plies + 1) as f32;
        let [own, pawns] = [piece, pawn].map(|piece| self.of_namesakes(piece));
        let ratio = if own.captures > 0 { rate(own) / rate(pawns) / worth } else { 1.0 };
        ratio.sqrt().clamp(1.0 / MAX_POWER, MAX_POWER)
    }

    /// The factor on a piece's worth for how often its loss ends the game, beside that of a `pawn`.
    pub fn importance(&self, piece: Piece, pawn: Piece) -> f32 {
        let survival = |piece| {
            let Tally { losses, fatal_losses, .. } = self.of_namesakes(piece);
            (1.0 - fatal_losses as f32 / losses.max(1) as f32).max(1.0 / MAX_IMPORTANCE)
        };
        (survival(pawn) / survival(piece)).max(1.0)
    }

    fn of_namesakes(&self, piece: Piece) -> Tally {
        let namesakes = self.tallies.iter().zip(&self.names).filter(|it| it.1 == self.name(piece));
        namesakes.fold(Tally::default(), |sum, (tally, _)| Tally {
            plies: sum.plies + tally.plies,
            captures: sum.captures + tally.captures,
            losses: sum.losses + tally.losses,
            fatal_losses: sum.fatal_losses + tally.fatal_losses,
        })
    }
}
