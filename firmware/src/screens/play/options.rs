//! The legal moves as the cursor meets them: first where they start, then where they end.

use pocketlud_engine::{Concept, Error, Move, MoveKind};

use super::cursor::Spot;
use super::reasons::is_taken;
use crate::Marks;
use crate::graphics::{Area, PIXEL, Point, Text};
use crate::memory::{collect, take};
use crate::scene::Form;
use crate::session::Session;
use crate::stage::{Stage, Stop};

/// How many moves are tried to learn whether all of them capture.
const MAX_TRIED: usize = 6;

const CROWD: usize = 36;

/// Where a move starts and ends, if the board shows both.
pub fn ends(stage: &Stage<'_>, action: Move) -> Option<(usize, usize)> {
    let (from, to) = (action.from().or(action.to())?, action.to().or(action.from())?);
    let has_sites = !matches!(stage.game.kind(action), MoveKind::Pass | MoveKind::Swap);
    (has_sites && stage.place(from).is_some() && stage.place(to).is_some()).then_some((from, to))
}

pub struct Options<'m> {
    moves: &'m [Move],
    /// The start of the move, once it is chosen.
    pub held: Option<usize>,
    /// Where the cursor can stop: a site, or [`Self::OTHER`].
    sites: &'m mut [u16],
    spots: &'m mut [Spot],
    len: usize,
    /// Room for the moves that share their ends.
    twins: &'m mut [Move],
}

impl<'m> Options<'m> {
    const OTHER: u16 = u16::MAX;

    pub fn list(session: &mut Session<'_>, mut memory: &'m mut [u32]) -> Result<Self, Error> {
        if session.engine.moves().is_empty() {
            session.engine.turn()?;
        }
        let (moves, stops) = (session.engine.moves(), session.engine.game().sites() + 1);
        let mut divide = || {
            let (sites, spots) = (take(&mut memory, stops)?, take(&mut memory, stops)?);
            let twins = take(&mut memory, moves.len())?;
            let moves = collect(&mut memory, moves.iter().copied())?;
            Some(Self { moves, held: None, sites, spots, len: 0, twins })
        };
        divide().ok_or(Error::MemoryTooSmall)
    }

    /// Marks what may be chosen next, and lists where the cursor can stop.
    pub fn offer(&mut self, stage: &mut Stage<'_>) {
        stage.unmark(Marks::LEGAL | Marks::HELD);
        stage.other_moves = None;
        let mut pieces_move = false;
        for &action in self.moves {
            match (ends(stage, action), self.held) {
                (None, _) => {
                    stage.other_moves = Some(match (stage.game.kind(action), stage.other_moves) {
                        (MoveKind::Pass, None | Some("Pass")) => "Pass",
                        (MoveKind::Swap, None) => "Swap",
                        _ => "More",
                    })
                }
                (Some((from, to)), None) => {
                    pieces_move |= from != to && !stage.is_hand(from);
                    stage.mark(from, Marks::LEGAL);
                }
                (Some((from, to)), Some(held)) if from == held => stage.mark(to, Marks::LEGAL),
                _ => {}
            }
        }
        self.held.inspect(|&held| stage.mark(held, Marks::HELD));
        // The cursor stops on pieces that cannot move too, so that the prompt can say why.
        let position = stage.position();
        let owner = |site| position.piece(site).and_then(|piece| stage.game.owner(piece));
        let is_stuck =
            |site| pieces_move && !stage.is_hand(site) && owner(site) == Some(position.mover());
        let places = stage
            .places()
            .filter(|place| stage.marks[place.site].has(Marks::LEGAL) || is_stuck(place.site));
        // The footer's button is placed by the stops, so scrolling does not change the way to it.
        let corner = places.clone().map(|place| place.centre).reduce(Point::component_max);
        let below = corner.unwrap_or_default() + Point::new(8, Area::SCREEN.bottom) * PIXEL;
        let count = places.clone().count();
        let other = stage.other_moves.map(|_| (Self::OTHER, below));
        self.len = count + usize::from(other.is_some());
        let stops = places.map(|place| (place.site as u16, place.centre)).chain(other);
        for (index, (site, centre)) in stops.enumerate() {
            self.sites[index] = site;
            self.spots[index] = [centre.x, centre.y].map(|fine| fine.div_euclid(PIXEL) as i16);
        }
        stage.is_crowded = count > CROWD;
    }

    pub fn spots(&self) -> &[Spot] {
        &self.spots[..self.len]
    }

    pub fn stop(&self, index: usize) -> Stop {
        match self.sites[index] {
            Self::OTHER => Stop::OtherMoves,
            site => Stop::Site(site.into()),
        }
    }

    pub fn index_of(&self, stop: Stop) -> Option<usize> {
        (0..self.len).find(|&index| self.stop(index) == stop)
    }

    pub fn is_legal(&self, stage: &Stage<'_>, index: usize) -> bool {
        stage.marks.get(usize::from(self.sites[index])).is_none_or(|marks| marks.has(Marks::LEGAL))
    }

    /// The legal stop that is nearest to `point`, in fine units. A site beats the footer's button.
    pub fn nearest(&self, stage: &Stage<'_>, point: Point) -> usize {
        let distance = |&index: &usize| match self.stop(index) {
            Stop::Site(site) => stage.place(site).map_or(i32::MAX, |place| {
                let offset = (place.centre - point) / PIXEL;
                offset.x * offset.x + offset.y * offset.y
            }),
            Stop::OtherMoves => i32::MAX,
        };
        (0..self.len).filter(|&index| self.is_legal(stage, index)).min_by_key(distance).unwrap_or(0)
    }

    /// The moves that start on `site`.
    pub fn from<'s>(&'s self, stage: &'s Stage<'_>, site: usize) -> impl Iterator<Item = Move> {
        self.moves
            .iter()
            .copied()
            .filter(move |&action| ends(stage, action).is_some_and(|(from, _)| from == site))
    }

    /// Whether a move from `site` ends on another.
    pub fn needs_target(&self, stage: &Stage<'_>, site: usize) -> bool {
        self.from(stage, site).any(|action| ends(stage, action) != Some((site, site)))
    }

    /// The site where every move starts that has a site.
    pub fn only_start(&self, stage: &Stage<'_>) -> Option<usize> {
        let mut starts =
            self.moves.iter().filter_map(|&action| ends(stage, action)).map(|(from, _)| from);
        starts.next().filter(|&first| starts.all(|start| start == first))
    }

    /// The moves with these ends, or with none.
    pub fn twins(&mut self, stage: &Stage<'_>, wanted: Option<(usize, usize)>) -> &mut [Move] {
        let moves = self.moves.iter().filter(|&&action| ends(stage, action) == wanted);
        let len = self.twins.iter_mut().zip(moves).map(|(twin, &action)| *twin = action).count();
        &mut self.twins[..len]
    }

    /// Whether the rules can force a capture, and the legal moves are captures.
    pub fn must_capture(&self, session: &mut Session<'_>, stage: &Stage<'_>) -> bool {
        let can_force = [Concept::Priority, Concept::LongestCapture]
            .map(|concept| stage.game.concepts().contains(concept));
        let mut captures = |action: Move| {
            session.peek(action, |before, after| {
                let is_taken = |site| is_taken(stage, action, [before, after], site);
                // The victims of a chain of jumps may stay until its end.
                let jumps_on =
                    stage.game.concepts().contains(Concept::Hop) && after.mover() == before.mover();
                before.occupied().any(is_taken) || jumps_on && stage.game.dice().next().is_none()
            })
        };
        can_force.contains(&true)
            && self.moves.iter().take(MAX_TRIED).all(|&action| captures(action) == Ok(true))
    }

    /// What choosing `stop` does.
    pub fn prompt(&self, stage: &Stage<'_>, stop: Stop, must_capture: bool) -> Text {
        let Stop::Site(site) = stop else { return text!("Your other choices") };
        let piece = stage.position().piece(self.held.unwrap_or(site));
        let name = piece.map(|piece| stage.scene.piece_name(piece)).filter(|name| !name.is_empty());
        let name = Text::of(name.unwrap_or("piece")).in_lower_case();
        let is_pit = stage.place(site).is_some_and(|place| place.tile.form == Form::Pit);
        if self.held.is_some() {
            return text!("{}", if self.held == Some(site) { "Stay here" } else { "Where to?" });
        }
        match self.from(stage, site).next().map(|action| stage.game.kind(action)) {
            Some(MoveKind::Place) if stage.is_deduction() => text!("Fill this in"),
            Some(MoveKind::Remove) if stage.is_deduction() => text!("Erase this"),
            None if must_capture => text!("A capture is compulsory"),
            None => text!("This {name} cannot move"),
            Some(MoveKind::Select) if is_pit => text!("Sow from this pit"),
            Some(_) if stage.scene.has_cards() => text!("Play this {name}"),
            Some(_) if self.needs_target(stage, site) => text!("Move this {name}"),
            Some(MoveKind::Place) => text!("Play here"),
            Some(MoveKind::Remove) => text!("Take this {name} off"),
            Some(MoveKind::Promote) => text!("Promote this {name}"),
            Some(_) if piece.is_some() => text!("Choose this {name}"),
            Some(_) => text!("Choose this place"),
        }
    }
}
