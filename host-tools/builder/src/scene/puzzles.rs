//! Deduction puzzles, drawn as on paper: numerals, shaded givens, boxes, cages and clues.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use pocketlud_compiler::{Clue, Demand, Puzzle};
use pocketlud_formats::scene::{Figure, Form, Look, Paint};
use pocketlud_geometry::{Direction, SiteType};

use super::colours::{BLACK, GREY, Rgb, WHITE, hex, mix};
use super::layout::{Area, Frame, Layout, Pad, Stroke, Xy, positions, xy};
use super::looks::Cast;
use super::style::{is_about, strings};
use super::{Subject, names, points};

const PEN: Rgb = hex(0x18_50_D0);
const MARK: Rgb = hex(0x78_B0_F0);
const GIVEN: Rgb = hex(0xD8_D4_C8);
const UNUSED: Rgb = hex(0x48_50_5C);
const CAGES: [Rgb; 5] = [hex(0xF8_F0_B0), hex(0xC8_E8_C0), hex(0xF8_D0_D0), hex(0xD0_E0_F8), WHITE];
/// The radius at which a numeral is in the smallest font, even when the board is enlarged a little.
const SMALL: f64 = 3.0;

fn givens(subject: &Subject<'_>) -> Vec<usize> {
    subject.survey.starts[0].iter().map(|&(site, _)| site).collect()
}

/// `cast` with numerals for pieces. Where a site is only to be marked or not, 1 is a mark and 0 a cross.
pub fn with_values(subject: &Subject<'_>, cast: Cast) -> Cast {
    let Some(puzzle) = &subject.equipment.puzzle else { return cast };
    let written = |value: i32, text: &str, state, colour| {
        let mut letters = [0; 2];
        letters.iter_mut().zip(text.bytes()).for_each(|(letter, byte)| *letter = byte);
        let (piece, paint) = (puzzle.piece(value) as u8, Paint::new(colour));
        Look { piece, state, side: 0, paint, figure: Figure::Numeral, letters }
    };
    let mut looks = Vec::new();
    if puzzle.values == (0..=1) && givens(subject).is_empty() {
        let mut wishes = subject
            .style
            .all("piece", "Rename")
            .filter(|it| is_about(it, &subject.equipment.pieces[2]));
        let figure =
            wishes.find_map(|wish| names::figure(strings(wish).last()?)).unwrap_or(Figure::Token);
        let is_line = subject.equipment.board.default_type() == SiteType::Edge;
        let mark = written(1, "", Look::ANY_STATE, if is_line { PEN } else { MARK });
        let cross =
            written(0, "x", Look::ANY_STATE, mix(GREY, WHITE, if is_line { 0.55 } else { 0.0 }));
        looks.extend([cross, Look { figure, side: (!is_line).into(), ..mark }]);
    } else {
        for (state, ink) in [(1, BLACK), (Look::ANY_STATE, PEN)] {
            looks.extend(puzzle.values.clone().map(|it| written(it, &it.to_string(), state, ink)));
        }
    }
    let side = Look { side: 1, paint: Paint::new(PEN), figure: Figure::Token, ..Look::SEED };
    let names =
        ["Player".to_owned()].into_iter().chain(puzzle.values.clone().map(|it| it.to_string()));
    Cast { looks, sides: vec![side], names: names.collect(), shows_states: false, ..cast }
}

/// Gives the radius of what must be read, which decides how far the board is enlarged.
pub fn redraw(subject: &Subject<'_>, layout: &mut Layout) -> Option<f64> {
    let (puzzle, frame) = (subject.equipment.puzzle.as_ref()?, layout.frame?);
    let is_line = subject.equipment.board.default_type() == SiteType::Edge;
    let radius = if is_line { frame.scale * 0.4 } else { layout.radius() };
    let variables = puzzle.variables(subject.equipment.board_sites());
    let mut sheet = Sheet { subject, puzzle, frame, variables, layout };
    sheet.clear();
    sheet.shade();
    sheet.outline_boxes();
    sheet.point_at_the_lesser();
    sheet.write_clues();
    // A cage's clue shares its cell with a value.
    Some(if sheet.cages().next().is_some() { radius / 2.0 } else { radius })
}

struct Sheet<'a> {
    subject: &'a Subject<'a>,
    puzzle: &'a Puzzle,
    frame: Frame,
    variables: BTreeSet<usize>,
    layout: &'a mut Layout,
}

impl Sheet<'_> {
    fn site_type(&self) -> SiteType {
        self.subject.equipment.board.default_type()
    }

    /// Makes the board one of paper. Points that take values become boxes.
    fn clear(&mut self) {
        let (site_type, sites) = (self.site_type(), self.subject.equipment.board_sites());
        let has_lines = self.puzzle.clues.iter().any(|clue| clue.site_type != site_type);
        let layout = &mut *self.layout;
        layout.panels.iter_mut().for_each(|panel| panel.1 = WHITE);
        layout.strokes.retain(|_| has_lines && site_type != SiteType::Cell);
        for stroke in &mut layout.strokes {
            let is_joint = stroke.ends[0] == stroke.ends[1];
            (stroke.colour, stroke.width) =
                if is_joint { (BLACK, 3.0) } else { (mix(GREY, WHITE, 0.6), 1.0) };
        }
        for pad in &mut layout.pads[..sites] {
            pad.colour = WHITE;
            if site_type == SiteType::Vertex {
                let half = (pad.radius * if has_lines { 0.5 } else { 0.7 }).round();
                *pad = Pad::new(
                    Form::RuledSquare,
                    Area { centre: pad.centre, half: xy(half, half) },
                    WHITE,
                );
            } else if pad.form == Form::Square {
                pad.form = Form::RuledSquare;
            }
        }
    }

    fn shade(&mut self) {
        let (sites, mut tints) = (self.subject.equipment.geometry(), Vec::new());
        tints.resize(sites.len(), None);
        for cage in self.cages() {
            let around =
                cage.sites.iter().flat_map(|&site| sites.neighbours(site, Direction::Orthogonal));
            let taken = Vec::from_iter(around.map(|site| tints[site]));
            let tint = CAGES.into_iter().find(|&tint| !taken.contains(&Some(tint)));
            cage.sites.iter().for_each(|&site| tints[site] = tint);
        }
        givens(self.subject).into_iter().for_each(|site| tints[site] = Some(GIVEN));
        // Rows and columns go without saying, but a whole diagonal whose values differ does not.
        for group in self.puzzle.constraints.iter().filter(|it| it.demand == Demand::Different) {
            let crosses = |lines: &[Vec<usize>]| {
                lines
                    .iter()
                    .all(|line| line.iter().filter(|it| group.sites.contains(it)).count() == 1)
            };
            if crosses(sites.rows()) && crosses(sites.columns()) {
                for &site in &group.sites {
                    tints[site] = Some(mix(tints[site].unwrap_or(WHITE), CAGES[1], 0.6));
                }
            }
        }
        for (site, tint) in tints.into_iter().enumerate() {
            let plain = if self.variables.contains(&site) { WHITE } else { UNUSED };
            self.layout.pads[site].colour = tint.unwrap_or(plain);
        }
    }

    /// The clues of several sites that have to stand on one of them.
    fn cages(&self) -> impl Iterator<Item = &Clue> {
        let own = self.puzzle.clues.iter().filter(|clue| clue.site_type == self.site_type());
        own.filter(|clue| {
            clue.sites.len() > 1 && clue.number.is_some() && self.heading(clue).is_none()
        })
    }

    /// Of the regions whose values differ, those that are largest and roundest and do not overlap.
    fn outline_boxes(&mut self) {
        let (board, cells) = (&self.subject.equipment.board, self.subject.equipment.geometry());
        let rim = |sites: &[usize]| {
            let edges =
                sites.iter().flat_map(|&cell| board.incident(SiteType::Cell, cell, SiteType::Edge));
            edges.fold(BTreeSet::new(), |rim, edge| &rim ^ &BTreeSet::from([edge]))
        };
        let is_box = |sites: &&[usize]| {
            let spans =
                |line: &dyn Fn(usize) -> usize| sites.iter().any(|&it| line(it) != line(sites[0]));
            let joins = |site| {
                cells.neighbours(site, Direction::Orthogonal).iter().any(|it| sites.contains(it))
            };
            spans(&|site| cells.row(site))
                && spans(&|site| cells.column(site))
                && sites.iter().all(|&it| joins(it))
        };
        let groups = self.puzzle.constraints.iter().filter(|it| it.demand == Demand::Different);
        let groups = groups.map(|it| &it.sites[..]).filter(|_| self.site_type() == SiteType::Cell);
        let mut boxes = Vec::from_iter(groups.filter(is_box).map(|sites| (sites, rim(sites))));
        boxes.sort_by_key(|(sites, rim)| (Reverse(sites.len()), rim.len()));
        let (mut covered, mut edges) = (BTreeSet::<usize>::new(), BTreeSet::new());
        for (sites, rim) in boxes {
            if !sites.iter().any(|site| covered.contains(site)) {
                covered.extend(sites);
                edges.extend(rim);
            }
        }
        let vertices = positions(board.sites(SiteType::Vertex));
        let segments = edges.into_iter().map(|edge| board.edge_ends(edge).map(|end| vertices[end]));
        let width = if self.layout.radius() < 5.0 { 1.0 } else { 2.0 };
        for ends in points::straightened(segments.collect()) {
            let ends = ends.map(|end| self.frame.place(end) + xy(0.5, 0.5) * (width % 2.0));
            self.layout.strokes.push(Stroke { ends, colour: BLACK, width });
        }
    }

    fn point_at_the_lesser(&mut self) {
        for constraint in &self.puzzle.constraints {
            let (Demand::Rising(1), &[low, high]) = (&constraint.demand, &constraint.sites[..])
            else {
                continue;
            };
            let [low, high] = [low, high].map(|site| self.layout.pads[site].centre);
            let along = (high - low) * (2.5 / (high - low).length().max(1.0));
            let (middle, across) = ((low + high) * 0.5, xy(-along.y, along.x) * 1.6);
            for end in [middle + along + across, middle + along - across] {
                self.layout.strokes.push(Stroke {
                    ends: [middle - along, end],
                    colour: BLACK,
                    width: 1.5,
                });
            }
        }
    }

    /// Where the clue of a straight run stands: in an unused cell at one of its ends.
    fn heading(&self, clue: &Clue) -> Option<Xy> {
        let (pads, cells) = (&self.layout.pads, self.subject.equipment.geometry());
        let run = Area::around(clue.sites.iter().map(|&site| pads[site].centre));
        let (way, half) = match (run.half.x < 1.0, run.half.y < 1.0) {
            (false, true) => (xy(1.0, 0.0), pads[clue.sites[0]].half),
            (true, false) => (xy(0.0, 1.0), pads[clue.sites[0]].half),
            _ => return None,
        };
        [-1.0, 1.0].into_iter().find_map(|side| {
            let end = run.centre
                + xy(way.x * (run.half.x + 2.0 * half.x), way.y * (run.half.y + 2.0 * half.y))
                    * side;
            let mut unused = (0..cells.len()).filter(|site| !self.variables.contains(site));
            unused.find(|&site| (pads[site].centre - end).length() < 1.0)?;
            // It lies towards its run, and aside from the clue of a run across.
            let inwards = (way * 0.42 - xy(way.y, way.x) * 0.42) * -side;
            Some(end + xy(inwards.x * half.x, inwards.y * half.y))
        })
    }

    fn write_clues(&mut self) {
        let (board, radius) = (&self.subject.equipment.board, self.layout.radius());
        for clue in &self.puzzle.clues {
            let Some(number) = clue.number.and_then(|number| u16::try_from(number).ok()) else {
                continue;
            };
            let (centre, radius, ink) = if clue.sites.len() == 1
                || clue.site_type != self.site_type()
            {
                let centre = positions(board.sites(clue.site_type))[clue.sites[0]];
                (
                    self.frame.place(centre),
                    radius.min(self.frame.scale * 0.4).max(self.frame.scale * 0.33),
                    BLACK,
                )
            } else if let Some(centre) = self.heading(clue) {
                (centre, radius * 0.52, WHITE)
            } else {
                let pads = clue.sites.iter().map(|&site| &self.layout.pads[site]);
                let Some(first) = pads.min_by_key(|pad| (pad.centre.y as i32, pad.centre.x as i32))
                else {
                    continue;
                };
                let corner =
                    first.centre - first.half + xy(if number < 10 { 4.0 } else { 5.5 }, 4.0);
                (corner, SMALL, BLACK)
            };
            let room = Area { centre, half: Xy::default() };
            self.layout.pads.push(Pad { radius, number, ..Pad::new(Form::Numeral, room, ink) });
        }
    }
}
