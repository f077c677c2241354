//! The parts of a report that show the board.

use maud::{Markup, html};
use pocketlud_arena::Observer;
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Move, MoveKind, Seat};
use pocketlud_page::{figures, section, slides};

use super::Evaluation;
use super::playtest::{Playtest, Record, Skill};
use crate::Diagram;

/// Each takes a few kilobytes of the page.
const MAX_PLIES_SHOWN: usize = 200;

const HEAT: &str = "The area of a disc is in proportion to the moves that ended on its site, in all \
    the games between strong players. A site without one was never used.";

/// One of the games between strong players. Its seeds play it again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    player: Skill,
    seed: u64,
    index: usize,
    plies: usize,
}

impl Sample {
    /// The one of median length.
    pub fn among(records: &[Record], player: Skill, seed: u64) -> Self {
        let mut order = Vec::from_iter(0..records.len());
        order.sort_by_key(|&index| records[index].plies);
        let index = order[order.len() / 2];
        Self { player, seed, index, plies: records[index].plies }
    }
}

/// Draws each position of a game.
struct Illustrator<'a> {
    compiled: &'a Compiled,
    dice: String,
    slides: Vec<(String, Markup)>,
}

impl Observer for Illustrator<'_> {
    fn after_roll(&mut self, engine: &Engine<'_>) {
        let faces = Vec::from_iter(engine.position().dice().map(|face| face.to_string()));
        self.dice = format!(", after throwing {}", faces.join(" "));
    }

    fn before_move(&mut self, engine: &Engine<'_>, _: Seat) {
        let start = self.slides.is_empty().then(|| Diagram::of(self.compiled, engine)).flatten();
        self.slides
            .extend(start.map(|start| ("The start.".into(), start.marked("The start", &[]))));
    }

    fn after_move(&mut self, engine: &Engine<'_>, seat: Seat, action: Move) {
        let Some(diagram) = Diagram::of(self.compiled, engine) else { return };
        let mut ends = Vec::from_iter([action.from(), action.to()].into_iter().flatten());
        ends.dedup();
        let ends = Vec::from_iter(ends.into_iter().map(|site| diagram.name(site))).join(" to ");
        let what = match engine.game().kind(action) {
            MoveKind::Pass => "passes".into(),
            _ if ends.is_empty() => "makes a choice".into(),
            _ => format!("plays {ends}"),
        };
        let (ply, dice) = (self.slides.len(), std::mem::take(&mut self.dice));
        let caption = format!("Ply {ply}: player {} {what}{dice}.", seat.number());
        let picture = diagram.marked(&caption, &[action.from(), action.to()]);
        self.slides.push((caption, picture));
    }
}

impl Evaluation {
    /// The board with its sites' names, beside where play went on it.
    pub(super) fn board_section(&self, compiled: &Compiled) -> Markup {
        let Some(start) = Diagram::of_start(compiled) else { return html! {} };
        let pictures = [
            ("The start, with site numbers and labels".into(), start.numbered()),
            ("Heat map of play".into(), start.heat_map(&self.moves_by_site)),
        ];
        section("The board", HEAT, &[figures(&pictures)])
    }

    pub(super) fn game_section(&self, compiled: &Compiled) -> Markup {
        let Sample { player, seed, index, plies } = self.sample;
        let mut illustrator = Illustrator { compiled, dice: String::new(), slides: Vec::new() };
        let max_plies = plies.min(MAX_PLIES_SHOWN);
        let playtest = Playtest { game: compiled.game(), max_plies, seed, on_game: &|_| () };
        let Ok(played) = playtest.play(player, index, &mut illustrator) else { return html! {} };
        let scores = Vec::from_iter(played.utilities.iter().map(|score| format!("{score:+}")));
        let end = match played.ending {
            Some(_) => {
                format!("It ends after {plies} plies, and the scores are {}.", scores.join(", "))
            }
            None if plies > max_plies => {
                format!("These are the first {max_plies} of its {plies} plies.")
            }
            None => format!("It was capped after {plies} plies."),
        };
        let text = format!("The game of median length between strong players. {end}");
        section("A game", &text, &[slides(&illustrator.slides)])
    }
}

/// The heat maps of several rule sets.
pub(super) fn heat_section(evaluations: &[Evaluation], games: &[&Compiled]) -> Markup {
    let maps = evaluations.iter().zip(games).filter_map(|(evaluation, compiled)| {
        let map = Diagram::of_start(compiled)?.heat_map(&evaluation.moves_by_site);
        Some((evaluation.game.clone(), map))
    });
    section("Heat maps of play", HEAT, &[figures(&Vec::from_iter(maps))])
}
