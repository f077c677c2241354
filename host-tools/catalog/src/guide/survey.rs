//! What seeded random games show of a game.

use std::collections::BTreeSet;

use pocketlud_compiler::Compiled;
use pocketlud_engine::{Ending, Engine, Error, Move, Piece, Seat, Turn};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

const MOST_GAMES: usize = 64;
const MOST_PLIES: usize = 1_000;
const MOST_WORK: u64 = 4_000_000;

#[derive(Default)]
pub(super) struct Survey {
    /// By the number of the piece.
    pub(super) pieces: Vec<Activity>,
    /// By the index of the seat.
    pub(super) starts: Vec<Army>,
    pub(super) victories: Vec<Victory>,
    /// The most pieces on one site.
    pub(super) tallest: usize,
    /// Where pieces became others, and what they were before.
    pub(super) promotions: BTreeSet<(usize, Piece)>,
    /// The plies that left the mover with fewer pieces.
    pub(super) departures: usize,
    /// The plies that left the others with fewer pieces.
    pub(super) captures: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Activity {
    /// How often one was on the board with its owner to move.
    pub(super) turns: u64,
    /// The legal moves that it had then.
    pub(super) moves: u64,
}

/// The sites of one seat's pieces, hands included, with the piece on each.
pub(super) type Army = Vec<(usize, Piece)>;

/// The end of a game that was not drawn.
pub(super) struct Victory {
    pub(super) ending: Ending,
    pub(super) winner: Seat,
    pub(super) winners_army: Army,
    pub(super) losers_army: Army,
    /// The winner's score, less the loser's.
    pub(super) lead: i64,
    /// If the winner moved last: where to, and the piece that is there.
    pub(super) last_move: Option<(Option<usize>, Option<Piece>)>,
}

impl Survey {
    pub(super) fn take(compiled: &Compiled) -> Self {
        let game = compiled.game();
        let pieces = vec![Activity::default(); game.pieces().count() + 1];
        let mut survey =
            Self { pieces, starts: vec![Army::new(); game.players()], ..Self::default() };
        let mut memory = compiled.engine_memory();
        let Ok(mut engine) = Engine::new(game, &mut memory) else { return survey };
        survey.starts = game.seats().map(|seat| army(&engine, seat)).collect();
        let mut random = Xoshiro128PlusPlus::seed_from_u64(0);
        for _ in 0..MOST_GAMES {
            // A game that the engine fails in shows nothing more.
            let last = engine.reset().and_then(|()| survey.watch(&mut engine, &mut random));
            survey.victories.extend(last.ok().flatten().and_then(|last| victory(&engine, last)));
            if engine.work() > MOST_WORK {
                break;
            }
        }
        survey
    }

    /// The share of the victories, in percent, of which `holds` is true.
    pub(super) fn share(&self, holds: impl Fn(&Victory) -> bool) -> usize {
        100 * self.victories.iter().filter(|victory| holds(victory)).count()
            / self.victories.len().max(1)
    }

    /// Plays one game, and gives its last move if it ended.
    fn watch(
        &mut self,
        engine: &mut Engine<'_>,
        random: &mut impl Rng,
    ) -> Result<Option<(Seat, Move)>, Error> {
        let mut last = None;
        for _ in 0..MOST_PLIES {
            match engine.turn()? {
                Turn::Over => return Ok(last),
                _ if engine.work() > MOST_WORK => break,
                Turn::Chance => engine.roll_at_random(random),
                Turn::Seat(seat) => {
                    self.count_moves(engine, seat);
                    let action = engine.moves()[random.next_u32() as usize % engine.moves().len()];
                    self.play(engine, seat, action)?;
                    last = Some((seat, action));
                }
            }
        }
        Ok(None)
    }

    /// Plays a move, and notes what it did.
    fn play(&mut self, engine: &mut Engine<'_>, seat: Seat, action: Move) -> Result<(), Error> {
        let own_piece = |engine: &Engine<'_>, site: Option<usize>| {
            let piece = engine.position().piece(site?)?;
            (engine.game().owner(piece) == Some(seat)).then_some(piece)
        };
        let (moved, before) =
            (own_piece(engine, action.from().or(action.to())), forces(engine, seat));
        engine.explore(action)?;
        let after = forces(engine, seat);
        self.departures += usize::from(after[0] < before[0]);
        self.captures += usize::from(after[1] < before[1]);
        if let Some(site) = action.to() {
            self.tallest = self.tallest.max(engine.position().count(site));
            let arrived = own_piece(engine, Some(site));
            let promoted = moved.filter(|&moved| arrived.is_some_and(|arrived| arrived != moved));
            self.promotions.extend(promoted.map(|piece| (site, piece)));
        }
        Ok(())
    }

    fn count_moves(&mut self, engine: &Engine<'_>, seat: Seat) {
        let (game, position) = (engine.game(), engine.position());
        let own_piece = |site: usize| {
            let piece = position.piece(site).filter(|_| site < game.board_sites())?;
            (game.owner(piece) == Some(seat)).then_some(piece.number())
        };
        for piece in position.owned(seat).filter_map(own_piece) {
            self.pieces[piece].turns += 1;
        }
        for piece in engine.moves().iter().filter_map(|action| own_piece(action.from()?)) {
            self.pieces[piece].moves += 1;
        }
    }
}

/// The number of pieces that `seat` has, and that the others have, hands included.
fn forces(engine: &Engine<'_>, seat: Seat) -> [usize; 2] {
    let (game, position) = (engine.game(), engine.position());
    let mut forces = [0; 2];
    for site in position.occupied() {
        let each = if game.has_stacks() { 1 } else { position.count(site) };
        for owner in position.contents(site).filter_map(|placed| game.owner(placed.piece?)) {
            forces[usize::from(owner != seat)] += each;
        }
    }
    forces
}

fn army(engine: &Engine<'_>, seat: Seat) -> Army {
    let position = engine.position();
    let on_site =
        |site| position.contents(site).filter_map(move |placed| Some((site, placed.piece?)));
    position
        .occupied()
        .flat_map(on_site)
        .filter(|&(_, piece)| engine.game().owner(piece) == Some(seat))
        .collect()
}

fn victory(engine: &Engine<'_>, (mover, action): (Seat, Move)) -> Option<Victory> {
    let position = engine.position();
    let winner = engine.game().seats().max_by_key(|&seat| position.utility(seat))?;
    let loser = engine.game().seats().min_by_key(|&seat| position.utility(seat))?;
    (position.utility(winner) > position.utility(loser)).then_some(Victory {
        ending: position.ending()?,
        winner,
        winners_army: army(engine, winner),
        losers_army: army(engine, loser),
        lead: i64::from(position.score(winner)) - i64::from(position.score(loser)),
        last_move: (mover == winner)
            .then(|| (action.to(), action.to().and_then(|site| position.piece(site)))),
    })
}
