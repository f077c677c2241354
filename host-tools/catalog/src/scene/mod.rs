//! Lays a game out for the handheld's screen, as the scene section of its image.
//!
//! Graphics metadata is a wish, not a rule: what is not understood is left out, and what would
//! make a game unreadable is overruled.

mod annexes;
mod cells;
mod colours;
mod encode;
mod lettering;
mod looks;
mod names;
mod pictures;
mod pits;
mod plan;
mod points;
mod regions;
mod seating;
mod sides;
mod style;
mod trays;

use std::collections::BTreeSet;

use pocketlud_compiler::{Compiled, Equipment};
use pocketlud_engine::{Engine, Game};
use pocketlud_geometry::SiteType;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

pub(crate) use lettering::latin;
use looks::Cast;
use plan::{Plan, Room};
use style::Style;

const SURVEY_GAMES: usize = 3;
const SURVEY_PLIES: usize = 120;

/// All that a scene is made from.
struct Subject<'a> {
    equipment: &'a Equipment,
    game: Game<'a>,
    style: Style<'a>,
    survey: Survey,
}

/// What a few random games show.
#[derive(Default)]
struct Survey {
    /// The sites of each seat's pieces at the start.
    homes: Vec<Vec<usize>>,
    /// For each piece number, on how many sites it was seen, in all positions together.
    sightings: Vec<usize>,
    tallest: usize,
    /// The ends of the moves that were played.
    journeys: BTreeSet<[usize; 2]>,
}

/// The scene of a game.
pub(crate) fn write(compiled: &Compiled) -> Vec<u8> {
    let (equipment, style) = (compiled.equipment(), Style::read(compiled.description()));
    let subject = Subject { equipment, game: compiled.game(), style, survey: Survey::of(compiled) };
    let cast = Cast::of(&subject);
    let mut plan = trays::around(&subject, &cast, |room| board(&subject, &cast, room));
    let radius = plan.radius();
    annexes::add(&subject, &mut plan);
    subject.decorate(&mut plan);
    encode::encode(&subject, &plan, &cast, radius)
}

fn board(subject: &Subject<'_>, cast: &Cast, room: Room) -> Plan {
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

impl Survey {
    fn of(compiled: &Compiled) -> Self {
        let (game, mut memory) = (compiled.game(), compiled.engine_memory());
        let mut survey =
            Self { sightings: vec![0; compiled.equipment().pieces.len()], ..Self::default() };
        let Ok(mut engine) = Engine::new(game, &mut memory) else { return survey };
        let on_board = |&site: &usize| site < compiled.equipment().board_sites();
        survey.homes = game
            .seats()
            .map(|seat| engine.position().owned(seat).filter(on_board).collect())
            .collect();
        let random = &mut Xoshiro128PlusPlus::seed_from_u64(0);
        for _ in 0..SURVEY_GAMES {
            for _ in 0..SURVEY_PLIES {
                let position = engine.position();
                for site in position.occupied() {
                    let piece = position.piece(site).map_or(0, |piece| piece.number());
                    survey.sightings.get_mut(piece).into_iter().for_each(|seen| *seen += 1);
                    survey.tallest =
                        survey.tallest.max(position.count(site) * usize::from(on_board(&site)));
                }
                let Ok(Some(action)) = engine.play_at_random(random) else { break };
                survey.journeys.extend(action.from().zip(action.to()).map(<[usize; 2]>::from));
            }
            if engine.reset().is_err() {
                break;
            }
        }
        survey
    }
}
