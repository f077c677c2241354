//! The symmetries of a game: turns and reflections of its board that its rules cannot tell apart.
//!
//! Each is tried with the seats as they are and with the seats exchanged, by playing random games
//! beside their images.

use std::collections::HashMap;
use std::f64::consts::TAU;

use pocketlud_agents::learnt::inputs::Inputs;
use pocketlud_arena::seed::{self, Random};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Error, Move, Piece, Placed, Position, Seat, Turn};

use crate::engine_memory;
use crate::self_play::MAX_PLIES;

/// The turns that are tried are multiples of this part of a circle.
const TURNS: usize = 24;

/// The random games that test a symmetry, unless they take more than so much work.
const GAMES: usize = 24;
const WORK: u64 = 1_000_000;

/// One game in this many may meet a rule that has no image, such as castling.
const EXCEPTIONS: usize = 4;

/// A way of seeing one position as another of the same worth.
pub(super) struct Symmetry {
    /// The image of each site, and of each piece number.
    sites: Vec<usize>,
    pieces: Vec<usize>,
    pub swaps_seats: bool,
}

/// How a game and its image went.
enum Comparison {
    Alike,
    OtherMoves,
    OtherResult,
}

/// The symmetries of a game for two, the identity first, and the work of finding them.
pub(super) fn find(compiled: &Compiled) -> (Vec<Symmetry>, u64) {
    let (mut found, mut work) = (Vec::new(), 0);
    for board in isometries(compiled) {
        for swaps_seats in [false, true] {
            let symmetry = Symmetry::new(compiled, &board, swaps_seats);
            let is_identity = found.is_empty();
            found.extend(
                symmetry.filter(|it| is_identity || it.holds(compiled, &mut work) == Ok(true)),
            );
        }
    }
    (found, work)
}

/// The image of each site under each turn and reflection that maps the board onto itself.
fn isometries(compiled: &Compiled) -> Vec<Vec<usize>> {
    let (sites, count) = (compiled.equipment().geometry(), compiled.game().board_sites());
    let points = Vec::from_iter((0..sites.len()).map(|site| sites.position(site)));
    let mean = |axis: usize| points.iter().map(|at| at[axis]).sum::<f64>() / points.len() as f64;
    let [middle_x, middle_y] = [0, 1].map(mean);
    // The offset keeps the usual coordinates off the edges between two keys.
    let key = |point: [f64; 3]| point.map(|along| (along * 50.0 + 0.37).floor() as i64);
    let turned = |[x, y, z]: [f64; 3], turn: usize, mirror: f64| {
        let (x, y) = ((x - middle_x) * mirror, y - middle_y);
        let (sine, cosine) = (TAU * turn as f64 / TURNS as f64).sin_cos();
        key([x * cosine - y * sine, x * sine + y * cosine, z])
    };
    let at = HashMap::<_, _>::from_iter(points.iter().map(|&it| turned(it, 0, 1.0)).zip(0..));
    let mut boards = vec![Vec::from_iter(0..count)];
    for (turn, mirror) in (0..TURNS).flat_map(|turn| [(turn, 1.0), (turn, -1.0)]) {
        let images = points.iter().map(|&point| at.get(&turned(point, turn, mirror)).copied());
        let board = images.collect::<Option<Vec<usize>>>();
        let board = board.filter(|board| board.len() == count && !boards.contains(board));
        boards.extend(board);
    }
    boards
}

impl Symmetry {
    /// Extends a `board`'s map to hands and pieces, unless one of them has no counterpart.
    fn new(compiled: &Compiled, board: &[usize], swaps_seats: bool) -> Option<Self> {
        let equipment = compiled.equipment();
        let other = |owner| if swaps_seats && matches!(owner, 1 | 2) { 3 - owner } else { owner };
        let mut sites = Vec::from_iter(0..compiled.game().sites());
        sites[..board.len()].copy_from_slice(board);
        for hand in equipment.hands.iter().filter(|hand| other(hand.owner) != hand.owner) {
            let mut hands = equipment.hands.iter();
            let twin = hands.find(|it| (it.owner, it.size) == (other(hand.owner), hand.size))?;
            (0..hand.size).for_each(|site| sites[hand.first_site + site] = twin.first_site + site);
        }
        let kinds = &equipment.pieces;
        let twin = |number: usize| match &kinds[number] {
            kind if other(kind.owner) == kind.owner => Some(number),
            kind => kinds
                .iter()
                .position(|it| it.owner == other(kind.owner) && it.base_name == kind.base_name),
        };
        Some(Self {
            sites,
            pieces: (0..kinds.len()).map(twin).collect::<Option<_>>()?,
            swaps_seats,
        })
    }

    /// The image of each row of `inputs`, if each piece has the planes of its counterpart.
    pub fn rows(&self, inputs: &Inputs<'_>) -> Option<Vec<u16>> {
        let mut planes = Vec::new();
        for (kind, &twin) in inputs.kinds().iter().zip(&self.pieces) {
            let twin = inputs.kinds()[twin];
            if (kind.sizes, kind.stride, kind.states) != (twin.sizes, twin.stride, twin.states) {
                return None;
            }
            planes.extend((twin.first..).take((twin.stride * twin.states).into()).map(usize::from));
        }
        let of_site = |&site: &usize| {
            planes.iter().map(move |plane| site * usize::from(inputs.planes) + plane)
        };
        Some(self.sites.iter().flat_map(of_site).map(|row| row as u16).collect())
    }

    fn holds(&self, compiled: &Compiled, work: &mut u64) -> Result<bool, Error> {
        let game = compiled.game();
        let [mut one, mut other] = [(); 2].map(|()| engine_memory(&game));
        let mut engines = [Engine::new(game, &mut one)?, Engine::new(game, &mut other)?];
        let (mut random, mut games, mut exceptions) = (seed::stream(0, 0), 0, 0);
        while games < GAMES && engines[0].work() < WORK && exceptions <= GAMES / EXCEPTIONS {
            games += 1;
            exceptions += match self.compare(&mut engines, &mut random)? {
                Comparison::Alike => 0,
                Comparison::OtherMoves => 1,
                Comparison::OtherResult => GAMES,
            };
        }
        *work += 3 * (engines[0].work() + engines[1].work());
        Ok(EXCEPTIONS * exceptions <= games)
    }

    /// Plays a random game on the first engine, and its image on the second.
    fn compare(
        &self,
        [engine, image]: &mut [Engine<'_>; 2],
        random: &mut Random,
    ) -> Result<Comparison, Error> {
        engine.reset()?;
        image.reset()?;
        for (site, &twin) in self.sites.iter().enumerate() {
            image.set_contents(twin, &self.contents(&engine.position(), site))?;
        }
        image.set_mover(self.seat(engine.position().mover()))?;
        for _ in 0..MAX_PLIES {
            // Without a whole game, nothing shows that the rules for its end are symmetric.
            if engine.work() > 2 * WORK {
                return Ok(Comparison::OtherResult);
            }
            match [engine.turn()?, image.turn()?] {
                [Turn::Chance, Turn::Chance] => {
                    image.roll_at_random(&mut random.clone());
                    engine.roll_at_random(random);
                }
                [Turn::Seat(seat), Turn::Seat(twin)] if self.seat(seat) == twin => {
                    let action = seed::pick(engine.moves(), random);
                    engine.play(action)?;
                    if !self.follow(action, &engine.position(), image)? {
                        return Ok(Comparison::OtherMoves);
                    }
                }
                _ => break,
            }
        }
        let twin = self.seat(Seat::FIRST);
        let is_alike = engine.position().utility(Seat::FIRST) == image.position().utility(twin);
        Ok(if is_alike { Comparison::Alike } else { Comparison::OtherResult })
    }

    /// Plays the image of `action`, which led to `after`, and says whether there is one.
    fn follow(
        &self,
        action: Move,
        after: &Position<'_>,
        image: &mut Engine<'_>,
    ) -> Result<bool, Error> {
        let twin = |site: Option<usize>| site.and_then(|site| self.sites.get(site).copied());
        let ends = (twin(action.from()), twin(action.to()));
        let (before, moves) = (image.position().words().to_vec(), image.moves().to_vec());
        for candidate in moves.into_iter().filter(|it| (it.from(), it.to()) == ends) {
            image.restore(&before)?;
            image.explore(candidate)?;
            let now = image.position();
            let agrees = |site| now.contents(self.sites[site]).eq(self.contents(after, site));
            if now.occupied_count() == after.occupied_count() && after.occupied().all(agrees) {
                image.restore(&before)?;
                return image.play(candidate).map(|()| true);
            }
        }
        Ok(false)
    }

    fn contents(&self, position: &Position<'_>, site: usize) -> Vec<Placed> {
        let twin = |piece: Piece| Piece::new(self.pieces[piece.number()]);
        let image = |mut placed: Placed| {
            placed.piece = placed.piece.and_then(twin);
            placed
        };
        position.contents(site).map(image).collect()
    }

    fn seat(&self, seat: Seat) -> Seat {
        Seat::new(3 - seat.number()).filter(|_| self.swaps_seats).unwrap_or(seat)
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_catalog::{Catalog, Variant};

    use super::*;

    #[test]
    fn the_rules_decide_which_turns_of_the_board_are_symmetries() {
        // How many keep the seats, and how many exchange them.
        let cases = [
            ("reversi", [8, 8]),
            ("connect-four", [2, 2]),
            ("breakthrough", [2, 2]),
            ("chess", [2, 2]),
            ("hex", [2, 2]),
            ("go-9x9", [8, 0]),
            ("tablut", [8, 0]),
            ("oware", [1, 1]),
            ("backgammon", [1, 1]),
        ];
        for (name, expected) in cases {
            let compiled = Catalog::default().load(name, &Variant::default()).unwrap().compiled;
            let (found, _) = find(&compiled);
            let count = |swaps| found.iter().filter(|it| it.swaps_seats == swaps).count();
            assert_eq!([false, true].map(count), expected, "{name}");
        }
    }
}
