//! Lays a game out for the handheld's screen, as the scene section of its image.
//!
//! Graphics metadata is a wish, not a rule: what is not understood is left out, and what would
//! make a game unreadable is overruled.

mod annexes;
mod cells;
mod colours;
mod encode;
mod faces;
mod layout;
mod lettering;
mod looks;
mod loops;
mod names;
mod pictures;
mod pits;
mod points;
mod puzzles;
mod regions;
mod seating;
mod sides;
mod style;
mod tiles;
mod trays;

use pocketlud_compiler::{Compiled, Equipment};
use pocketlud_engine::Game;
use pocketlud_geometry::SiteType;

use layout::{Area, Layout};
pub use lettering::latin;
use looks::Cast;
pub(crate) use names::{figure, in_words};
use style::Style;

use crate::survey::Survey;

/// All that a scene is made from.
struct Subject<'a> {
    equipment: &'a Equipment,
    game: Game<'a>,
    style: Style<'a>,
    survey: &'a Survey,
    /// False where the games of a match have tracks of their own.
    tracks_stay: bool,
}

/// The scene of a game.
pub(crate) fn write(compiled: &Compiled, survey: &Survey) -> Vec<u8> {
    let (equipment, style) = (compiled.equipment(), Style::read(compiled.description()));
    let tracks_stay = crate::matches::has_one_board(compiled.description().game());
    let subject = Subject { equipment, game: compiled.game(), style, survey, tracks_stay };
    let cast = tiles::with_paths(equipment, tiles::with_covers(equipment, Cast::of(&subject)));
    let cast = puzzles::with_values(&subject, cast);
    let mut layout = trays::around(&subject, &cast, |room| board(&subject, &cast, room));
    let radius = layout.radius();
    annexes::add(&subject, &mut layout);
    let radius = puzzles::redraw(&subject, &mut layout).unwrap_or(radius);
    subject.decorate(&mut layout);
    if subject.game.has_only_facts() {
        layout = Layout::default();
    }
    let mut scene = encode::encode(&subject, &layout, &cast, radius);
    scene.extend(tiles::pointers(equipment));
    scene
}

fn board(subject: &Subject<'_>, cast: &Cast, room: Area) -> Layout {
    let (style, board) = (&subject.style, &subject.equipment.board);
    let rows = subject.equipment.geometry().rows().len();
    if style.is_one_of(&["Backgammon", "Table"]) && rows == 2 {
        pits::spikes(subject, room)
    } else if style.is_one_of(&["Connect4"]) {
        if rows == 1 { pits::columns(subject, room) } else { pits::rack(subject, room) }
    } else if style.is_one_of(&["Mancala"]) || board.is_mancala() || cast.is_all_seeds {
        pits::pits(subject, cast, room)
    } else if board.default_type() == SiteType::Cell {
        cells::cells(subject, cast, room)
    } else {
        points::points(subject, cast, room)
    }
}
