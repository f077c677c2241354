//! What the handheld teaches of a game, from its description and from a few games between beginners.

mod aims;
mod diagrams;
mod easel;
mod examples;
mod goal;
mod picture;
mod tallies;
mod throws;

use pocketlud_compiler::{Compiled, Equipment};
use pocketlud_engine::{Concept, Game, Piece, Position, Seat};
use pocketlud_formats::List;
use pocketlud_formats::guide::{Guide, Role, VERSION};
use pocketlud_formats::scene::{Scene, UNITS_PER_PIXEL};
use pocketlud_geometry::Direction;
use serde::Serialize;

use crate::matches;
use crate::regions::Roles;
use aims::Aim;
use examples::Examples;

/// Beyond this pixel lies the margin for captured pieces.
const MARGIN: i32 = 221;

/// What the handheld teaches of a game.
#[derive(Clone, Debug, Default)]
pub struct Teaching {
    /// The encoded [`Guide`].
    pub guide: Vec<u8>,
    /// The turns that each player usually has.
    pub turns: u16,
}

/// All that a guide is made from.
struct Pupil<'a> {
    equipment: &'a Equipment,
    game: Game<'a>,
    scene: Scene<'a>,
    examples: Examples,
    /// The ways to win, by the index of the seat.
    aims: Vec<Vec<Aim<'a>>>,
}

impl Teaching {
    /// A `goal` that is not empty is the author's own. The `written` rules help where the end rules
    /// are beyond words.
    pub fn of(compiled: &Compiled, goal: &str, written: &str) -> Self {
        let (game, equipment, whole) =
            (compiled.game(), compiled.equipment(), compiled.description().game());
        let rules = whole.find("game").unwrap_or(whole);
        let (scene, examples) =
            (Scene::read(game.scene()).unwrap_or_default(), Examples::gather(game));
        let aims =
            game.seats().map(|seat| aims::read(equipment, game, rules, seat.number())).collect();
        let pupil = Pupil { equipment, game, scene, examples, aims };
        let (tallies, legend) = pupil.tallies(matches::has_one_board(whole));
        let legend = if game.is_match() { matches::LEGEND.into() } else { legend };
        let own_goal = || matches::goal(whole, pupil.goal(written));
        let (picture, cast) = (pupil.picture(), pupil.cast());
        let [roles, diagrams, borders] = [list(&cast), pupil.diagrams(), list(pupil.borders())];
        let has_cards = pupil.scene.has_cards();
        let guide = Guide {
            version: VERSION,
            picture: picture.borrowed(),
            goal: &if goal.is_empty() { own_goal() } else { goal.to_owned() },
            legend: &legend,
            tallies: List::new(&tallies),
            cast: List::new(&roles),
            diagrams: List::new(&diagrams),
            coordinates: &if has_cards { String::new() } else { pupil.coordinates() },
            // A piece that is hidden would be taken for captured.
            shows_captives: !compiled.game().has_secrets() && pupil.shows_captives(&cast),
            throws: &throws::read(equipment, rules),
            doubles_twice: pupil.examples.doubles_twice(),
            borders: List::new(&borders),
        };
        Self { guide: list([guide]), turns: pupil.examples.usual_turns(&game) }
    }
}

/// The bytes of a [`List`].
fn list<T: Serialize>(items: impl IntoIterator<Item = T>) -> Vec<u8> {
    let add =
        |bytes, item| postcard::to_extend(&item, bytes).expect("numbers and text always encode");
    items.into_iter().fold(Vec::new(), add)
}

fn site_list(sites: &[usize]) -> Vec<u8> {
    list(sites.iter().map(|&site| site as u16))
}

impl Pupil<'_> {
    fn has(&self, concept: Concept) -> bool {
        self.game.concepts().contains(concept)
    }

    fn roles(&self, seat: Seat) -> Roles<'_> {
        Roles { equipment: self.equipment, mover: seat.number(), player: seat.number() }
    }

    fn has_track(&self) -> bool {
        !self.scene.tracks.is_empty()
    }

    /// The start, and then positions from play.
    fn positions(&self) -> impl Iterator<Item = Position<'_>> {
        self.examples.positions.iter().filter_map(|words| self.game.position(words).ok())
    }

    /// How many pieces `seat` starts with, in hand too.
    fn army(&self, seat: Seat) -> usize {
        self.count_at_start(|piece| self.game.owner(piece) == Some(seat))
    }

    fn count_at_start(&self, is_wanted: impl Fn(Piece) -> bool) -> usize {
        let cells = self.positions().take(1).flat_map(|start| self.equipment.cells(start));
        let wanted = cells.filter(|(_, placed)| placed.piece.is_some_and(&is_wanted));
        wanted.map(|(_, placed)| usize::from(placed.count.max(1))).sum()
    }

    /// What a sentence calls a piece.
    fn noun(&self, piece: Option<Piece>) -> String {
        let name = piece.map(|piece| self.scene.piece_name(piece)).filter(|name| !name.is_empty());
        name.unwrap_or("piece").to_lowercase()
    }

    fn cast(&self) -> Vec<Role> {
        let role = |&piece: &Piece| {
            let name = &self.equipment.pieces[piece.number()].base_name;
            let is_royal = self.aims.iter().flatten().any(|aim| *aim == Aim::Mate(name));
            let start = self.count_at_start(|other| other == piece) as u16;
            Role { piece: piece.number() as u8, start, is_royal }
        };
        // Numerals need no key.
        self.kinds().iter().filter(|_| self.equipment.puzzle.is_none()).map(role).collect()
    }

    /// The kinds of piece that turned up in play, and those that a promotion may yet bring.
    fn kinds(&self) -> Vec<Piece> {
        let may_come = |piece| self.has(Concept::Promote) && self.game.owner(piece).is_some();
        self.game
            .pieces()
            .filter(|&piece| self.examples.pieces.contains(&piece) || may_come(piece))
            .collect()
    }

    /// Where sides have several kinds on a plain board, which of them are gone matters.
    fn shows_captives(&self, cast: &[Role]) -> bool {
        let rights = (0..self.game.sites()).filter_map(|site| self.scene.site(site));
        let rights = rights.map(|(centre, tile)| centre.point().x + tile.half.point().x);
        self.game.players() == 2
            && !self.game.has_stacks()
            && self.game.sites() == self.game.board_sites()
            && cast.iter().filter(|role| role.start > 0).count() > 4
            && rights.max().is_some_and(|right| right <= MARGIN * UNITS_PER_PIXEL)
    }

    /// Only a board that is much like a grid has coordinates that mean anything.
    fn coordinates(&self) -> String {
        let sites = self.equipment.geometry();
        let is_grid = sites.rows().len() * sites.columns().len() <= 3 * sites.len();
        let named =
            (0..sites.len()).filter(|_| is_grid && !self.has_track() && !self.has(Concept::Sow));
        Vec::from_iter(named.map(|site| sites.label(site).to_lowercase())).join(" ")
    }

    fn borders(&self) -> Vec<[u16; 2]> {
        let sites = self.equipment.geometry();
        let pairs = |site: usize| {
            let later = sites
                .neighbours(site, Direction::Orthogonal)
                .into_iter()
                .filter(move |&it| it > site);
            later.map(move |other| [site as u16, other as u16])
        };
        (0..sites.len()).filter(|_| self.has(Concept::Territory)).flat_map(pairs).collect()
    }
}
