//! The one survey of a game: all that its scene and its heuristic data need to know of seeded random games.

use std::collections::BTreeSet;
use std::mem::take;

use pocketlud_arena::seed::Random;
use pocketlud_arena::{Observer, Playouts};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Ending, Engine, Move, MoveKind, Piece, Seat};
use rand_core::Rng;

/// Learnt weights correct the heuristic that these very games suggest, so the games must not change.
const PLAYOUTS: Playouts =
    Playouts { games: 64, plies: 1_000, work: 4_000_000, seed: 0, picker: Some(by_remainder) };

/// How far through a game, in percent, a position is kept. Near the end a search needs no help.
pub(crate) const STAGES: [usize; 3] = [40, 60, 80];

fn by_remainder(moves: &[Move], random: &mut Random) -> Move {
    moves[random.next_u32() as usize % moves.len()]
}

#[derive(Default)]
pub(crate) struct Survey {
    /// By the number of the piece.
    pub(crate) pieces: Vec<Activity>,
    /// By the index of the seat.
    pub(crate) starts: Vec<Army>,
    pub(crate) victories: Vec<Victory>,
    pub(crate) games: Vec<Sample>,
    /// The most pieces on a site where a move ended.
    pub(crate) tallest: usize,
    /// The most pieces on any site of the board.
    pub(crate) tallest_on_board: usize,
    /// For each piece number, on how many sites it was on top, in all positions together.
    pub(crate) sightings: Vec<usize>,
    /// The ends of the moves that were played.
    pub(crate) journeys: BTreeSet<[usize; 2]>,
    /// The plies that put a piece on a site.
    pub(crate) placings: usize,
    /// Where pieces became others, and what they were before.
    pub(crate) promotions: BTreeSet<(usize, Piece)>,
    /// The plies that left the mover with fewer pieces.
    pub(crate) departures: usize,
    /// The plies that left the others with fewer pieces.
    pub(crate) captures: usize,
}

/// One of the games.
pub(crate) struct Sample {
    /// The words of its positions at the [`STAGES`].
    pub(crate) positions: [Vec<u32>; STAGES.len()],
    /// The first seat's, or 0 if it was stopped.
    pub(crate) utility: i32,
    pub(crate) plies: usize,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Activity {
    /// How often one was on the board with its owner to move.
    pub(crate) turns: u64,
    /// The legal moves that it had then.
    pub(crate) moves: u64,
}

/// The sites of one seat's pieces, hands included, with the piece on each.
pub(crate) type Army = Vec<(usize, Piece)>;

/// The end of a game that was not drawn.
pub(crate) struct Victory {
    pub(crate) ending: Ending,
    pub(crate) winner: Seat,
    pub(crate) winners_army: Army,
    pub(crate) losers_army: Army,
    /// The winner's score, less the loser's.
    pub(crate) lead: i64,
    /// If the winner moved last: where to, and the piece that is there.
    pub(crate) last_move: Option<(Option<usize>, Option<Piece>)>,
}

impl Survey {
    pub(crate) fn take(compiled: &Compiled) -> Self {
        let game = compiled.game();
        let kinds = compiled.equipment().pieces.len().max(game.pieces().count() + 1);
        let survey = Self {
            pieces: vec![Activity::default(); kinds],
            sightings: vec![0; kinds],
            starts: vec![Army::new(); game.players()],
            ..Self::default()
        };
        let mut surveyor = Surveyor { survey, ..Surveyor::default() };
        // A game that the engine fails in has still shown something.
        let _ = PLAYOUTS.play(game, &mut surveyor);
        surveyor.survey
    }

    /// The share of the victories, in percent, of which `holds` is true.
    pub(crate) fn share(&self, holds: impl Fn(&Victory) -> bool) -> usize {
        100 * self.victories.iter().filter(|victory| holds(victory)).count()
            / self.victories.len().max(1)
    }

    fn count_pieces(&mut self, engine: &Engine<'_>) {
        let position = engine.position();
        for site in position.occupied() {
            self.sightings[position.piece(site).map_or(0, Piece::number)] += 1;
            if site < engine.game().board_sites() {
                self.tallest_on_board = self.tallest_on_board.max(position.count(site));
            }
        }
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

/// A survey, and what it needs of the game that is being played.
#[derive(Default)]
struct Surveyor {
    survey: Survey,
    /// The words of the position before each move.
    positions: Vec<Vec<u32>>,
    /// The mover's own pieces that are on top of their sites, and the [`forces`], before its move.
    before: (Army, [usize; 2]),
    last_move: Option<(Seat, Move)>,
}

impl Surveyor {
    fn note_position(&mut self, engine: &Engine<'_>) {
        if self.survey.games.is_empty() && self.positions.is_empty() {
            self.survey.starts = engine.game().seats().map(|seat| army(engine, seat)).collect();
        }
        self.positions.push(engine.position().words().to_vec());
    }
}

impl Observer for Surveyor {
    fn before_move(&mut self, engine: &Engine<'_>, seat: Seat) {
        self.note_position(engine);
        self.survey.count_pieces(engine);
        self.survey.count_moves(engine, seat);
        let on_top = |site| Some((site, own_piece(engine, seat, site)?));
        self.before =
            (engine.position().occupied().filter_map(on_top).collect(), forces(engine, seat));
    }

    fn after_move(&mut self, engine: &Engine<'_>, seat: Seat, action: Move) {
        let (survey, (own, before), after) = (&mut self.survey, &self.before, forces(engine, seat));
        self.last_move = Some((seat, action));
        survey.departures += usize::from(after[0] < before[0]);
        survey.captures += usize::from(after[1] < before[1]);
        survey.placings += usize::from(engine.game().kind(action) == MoveKind::Place);
        survey.journeys.extend(action.from().zip(action.to()).map(<[usize; 2]>::from));
        let Some(to) = action.to() else { return };
        survey.tallest = survey.tallest.max(engine.position().count(to));
        let moved = own.iter().find(|&&(site, _)| site == action.from().unwrap_or(to));
        if let (Some(&(_, moved)), Some(arrived)) = (moved, own_piece(engine, seat, to))
            && arrived != moved
        {
            survey.promotions.insert((to, moved));
        }
    }

    fn after_game(&mut self, engine: &Engine<'_>) {
        self.note_position(engine);
        let (positions, last_move) = (take(&mut self.positions), self.last_move.take());
        let plies = positions.len() - 1;
        self.survey.victories.extend(last_move.and_then(|last| victory(engine, last)));
        self.survey.games.push(Sample {
            positions: STAGES.map(|stage| positions[plies * stage / 100].clone()),
            utility: engine.position().utility(Seat::FIRST).unwrap_or(0),
            plies,
        });
    }
}

/// The piece on top of a site, if it is of `seat`.
fn own_piece(engine: &Engine<'_>, seat: Seat, site: usize) -> Option<Piece> {
    engine.position().piece(site).filter(|&piece| engine.game().owner(piece) == Some(seat))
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
