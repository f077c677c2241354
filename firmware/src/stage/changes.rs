//! Finds what a move did, by comparing the positions before and after it.

use pocketlud_engine::{Move, Position, Seat, Viewers};

use super::Stage;
use crate::Marks;
use crate::scene::Form;
use crate::session::Ply;

/// What a move did to one site, as far as the screen shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    /// This many pieces that were not the mover's have left it.
    Taken(usize),
    Other,
}

pub fn change(
    stage: &Stage<'_>,
    action: Move,
    [before, after]: [Position<'_>; 2],
    site: usize,
) -> Change {
    if before.contents(site).eq(after.contents(site)) {
        return Change::None;
    }
    let Stage { game, scene, viewers, .. } = stage;
    let sight = |position: Position<'_>| {
        let seen = |placed: pocketlud_engine::Placed| {
            let (state, value) = (
                scene.shows_states.then_some(placed.state),
                (scene.shows_values || !scene.pointers.is_empty()).then_some(placed.value),
            );
            (scene.look(placed), state, value)
        };
        let levels = position.seen(site, *viewers);
        levels.fold((0, None), |(count, _), top| (count + top.count, Some(seen(top))))
    };
    let Some(place) = stage.place(site).filter(|_| sight(before) != sight(after)) else {
        return Change::None;
    };
    let foreign = |position: Position<'_>| {
        let is_own = |piece| game.owner(piece) == Some(before.mover());
        let others =
            position.seen(site, *viewers).filter(|placed| !placed.piece.is_some_and(is_own));
        others.map(|placed| usize::from(placed.count)).sum::<usize>()
    };
    let is_lifted = action.from() == Some(site)
        && (action.to() != Some(site) || game.kind(action) == pocketlud_engine::MoveKind::Select);
    match foreign(before).saturating_sub(foreign(after)) {
        lost @ 1.. if !is_lifted && place.tile.form != Form::Hand && !scene.has_cards() => {
            Change::Taken(lost)
        }
        _ => Change::Other,
    }
}

impl Stage<'_> {
    /// Whether the viewers are told all of the moves of `seat`.
    pub fn sees_moves_of(&self, seat: Seat) -> bool {
        [Viewers::NONE, Viewers::only(seat)].contains(&self.viewers)
    }

    /// A ply's move, without any end at which the viewers saw nothing of it.
    pub fn as_seen(&self, Ply { action, seat, .. }: Ply, before: &[u32], after: &[u32]) -> Move {
        if self.sees_moves_of(seat) {
            return action;
        }
        let positions = [self.read(before), self.read(after)];
        let is_seen = |&site: &usize| change(self, action, positions, site) != Change::None;
        let (from, to) = (action.from().filter(is_seen), action.to().filter(is_seen));
        action.with_ends(from.or(to), to.or(from))
    }

    pub fn clear_marks(&mut self) {
        self.marks.fill(Marks::default());
        self.paths.clear();
    }

    pub fn mark(&mut self, site: usize, marks: Marks) {
        if let Some(own) = self.marks.get_mut(site) {
            own.add(marks);
        }
    }

    pub fn has_mark(&self, site: usize, marks: Marks) -> bool {
        self.marks.get(site).is_some_and(|own| own.has(marks))
    }

    pub fn unmark(&mut self, marks: Marks) {
        self.marks.iter_mut().for_each(|own| own.remove(marks));
    }

    /// Marks the ends of a move, its path and all that it changed.
    pub fn mark_move(&mut self, action: Move, before: &[u32], after: &[u32]) {
        for site in 0..self.marks.len() {
            match change(self, action, [self.read(before), self.read(after)], site) {
                Change::None => {}
                Change::Taken(_) => self.mark(site, Marks::TAKEN),
                Change::Other => self.mark(site, Marks::CHANGED),
            }
        }
        for site in action.from().into_iter().chain(action.to()) {
            self.mark(site, Marks::VISITED);
        }
        if let Some((from, to)) = action.from().zip(action.to()) {
            self.add_path(from, to);
        }
    }

    pub fn add_path(&mut self, from: usize, to: usize) {
        if from != to {
            let _only_the_first_matter = self.paths.push([from as u16, to as u16]);
        }
    }
}
