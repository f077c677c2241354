//! Tracks that cross themselves.
//!
//! On such a track a site does not say how far a piece has come. So the position counts the pieces
//! at each place, in one lane for each track and each kind of piece that may run on it.

use pocketlud_engine::format::Field;
use pocketlud_geometry::Track;
use pocketlud_ir::{
    Action, Array, Code, Entry, Local, OFF, Op, Shared, Variable, Width, choose, nothing, sequence,
    when,
};

use super::context::Lower;
use super::tracks::Tracks;
use crate::equipment::{Equipment, PieceKind};

/// Stands for a count of none. Counts go below it, since a removal cannot tell the places apart.
const NONE: i32 = 128;

struct Lane {
    track: usize,
    piece: usize,
    /// The slot of the counts at which it starts.
    start: usize,
}

/// The lanes of a game, end to end.
pub(super) struct Lanes {
    lanes: Vec<Lane>,
    /// By lane and site, the first slot that is on the site.
    first: Vec<Shared<Vec<Entry>>>,
    /// By slot, the next slot of its lane that is on the same site.
    again: Vec<Entry>,
}

/// A loop has no first time round, and a bump is written as a repeated site.
pub(super) fn crosses_itself(track: &Track) -> bool {
    let mut sites: Vec<_> = track.steps.iter().map(|step| step.site).collect();
    sites.sort_unstable();
    !track.looped
        && track.steps.iter().all(|step| step.bump == 0)
        && sites.windows(2).any(|pair| pair[0] == pair[1])
}

fn may_run(equipment: &Equipment, kind: &PieceKind, track: &Track) -> bool {
    let is_seat = |owner| (1..=equipment.players).contains(&owner);
    !kind.is_die && (kind.owner == track.owner || !is_seat(kind.owner) || !is_seat(track.owner))
}

impl Lanes {
    pub fn of(equipment: &Equipment) -> Option<Self> {
        let mut lanes = Self { lanes: Vec::new(), first: Vec::new(), again: Vec::new() };
        let tracks = equipment.board.tracks().iter().enumerate();
        for (number, track) in tracks.filter(|(_, track)| crosses_itself(track)) {
            for piece in equipment.pieces_where(|kind| may_run(equipment, kind, track)) {
                lanes.lanes.push(Lane { track: number, piece, start: lanes.again.len() });
                lanes.add_slots(track, equipment.sites);
            }
        }
        (!lanes.lanes.is_empty()).then_some(lanes)
    }

    fn add_slots(&mut self, track: &Track, sites: usize) {
        let (start, mut first) = (self.again.len(), vec![Entry::from(OFF); sites]);
        self.again.resize(start + track.steps.len(), OFF.into());
        for (index, step) in track.steps.iter().enumerate().rev() {
            if let Some(first) = first.get_mut(step.site as usize) {
                self.again[start + index] = std::mem::replace(first, (start + index).into());
            }
        }
        self.first.push(Shared::new(first));
    }

    fn counts(&self) -> Array {
        let counts = Variable::new("places on tracks", Width::Byte).with_len(self.again.len());
        counts.starting_at(NONE).outside_situation().array()
    }

    fn first_slot(&self, lane: impl Into<Code>, site: impl Into<Code>) -> Code {
        site.into().look_up_in(self.first.clone(), lane.into(), OFF.into())
    }

    /// Runs `body` for `slot` and the later ones on its site, while `goes_on` holds.
    fn scan(&self, slot: Local, goes_on: Code, body: Code) -> Code {
        let next = slot.set(slot.get().look_up(self.again.clone(), OFF));
        slot.get().at_least(0).and(goes_on).repeat(sequence([body, next]))
    }

    /// Moves `slot` on to the first one on its site that holds a piece, or else to [`OFF`].
    fn find_piece(&self, slot: Local) -> Code {
        self.scan(slot, self.counts().at(slot).at_most(NONE), nothing())
    }

    /// A slot of [`OFF`] is left alone.
    fn add(&self, slot: Local, count: impl Into<Code>) -> Code {
        when(slot.get().at_least(0), self.counts().set_at(slot, self.counts().at(slot) + count))
    }

    fn of_piece(&self, piece: Code, kinds: usize) -> Code {
        let own =
            |piece| (0..self.lanes.len()).filter(move |&lane| self.lanes[lane].piece == piece);
        piece
            .look_up((0..kinds).map(|piece| Entry::list(own(piece))).collect(), Entry::empty_list())
    }

    /// Pieces go to the next place that is on `to`, or if they go back, to the first.
    fn carry(&self, cx: &mut Lower, lane: Local, [from, to, count]: [Local; 3]) -> Code {
        let (old, new) = (cx.names.local(), cx.names.local());
        let advance = sequence([
            self.add(old, Code::from(0) - count),
            self.scan(new, new.get().at_most(old), nothing()),
            when(new.get().less(0), new.set(self.first_slot(lane, to))),
            self.add(new, count),
        ]);
        let along = sequence([self.find_piece(old), when(old.get().at_least(0), advance)]);
        let either = choose(old.get().less(0), self.add(new, 1), along);
        old.scope(self.first_slot(lane, from), new.scope(self.first_slot(lane, to), either))
    }

    fn place(&self, cx: &mut Lower, lane: Local, [_, site, count]: [Local; 3]) -> Code {
        let slot = cx.names.local();
        slot.scope(self.first_slot(lane, site), self.add(slot, count))
    }

    fn remove(&self, cx: &mut Lower, lane: Local, [site, ..]: [Local; 3]) -> Code {
        let slot = cx.names.local();
        slot.scope(self.first_slot(lane, site), self.scan(slot, true.into(), self.add(slot, -1)))
    }
}

type Update = fn(&Lanes, &mut Lower, Local, [Local; 3]) -> Code;

/// What must come just before `action` to keep the lanes up. Its arguments are atoms.
pub(crate) fn follow_on_tracks(cx: &mut Lower, action: &Action, args: &[Code]) -> Code {
    let Some(lanes) = cx.lanes.clone() else { return nothing() };
    let piece_on =
        |site: &Code, level: &Code| cx.board.field(Field::Piece, site.into(), level.into());
    let (update, piece, values): (Update, _, [Code; 3]) = match (action, args) {
        (Action::Carry, [from, to, level, _]) => {
            (Lanes::carry, piece_on(from, level), [from.into(), to.into(), 1.into()])
        }
        (Action::CarryMany, [from, to, count]) if !cx.board.has_stacks => {
            (Lanes::carry, cx.board.piece_at(from), [from.into(), to.into(), count.into()])
        }
        (Action::Place, [site, piece, count]) => {
            // Ludii counts a piece twice as it adds it to a stack.
            let count = count.clone() * (1 + i32::from(cx.board.has_stacks));
            (Lanes::place, piece.into(), [OFF.into(), site.into(), count])
        }
        (Action::Remove, [site, level]) => {
            (Lanes::remove, piece_on(site, level), [site.into(), OFF.into(), 1.into()])
        }
        _ => return nothing(),
    };
    let [kind, lane, from, to, count] = [(); 5].map(|()| cx.names.local());
    let own = lanes.of_piece(kind.get(), cx.equipment.pieces.len());
    let updates = lane.over_items(own, update(&lanes, cx, lane, [from, to, count]));
    let updates = kind.scope(piece, updates.inside(Op::Outline { has_result: false }));
    let parameters = [from, to, count].into_iter().zip(values);
    parameters.fold(updates, |body, (parameter, value)| parameter.scope(value, body))
}

/// How far along `tracks` the piece on `site` has come, or `absent` if that is not known.
///
/// In a stack this is the lowest piece of `owner`, or else the top one.
pub(crate) fn place_on_track(
    cx: &mut Lower,
    tracks: &Tracks,
    owner: Code,
    site: Code,
    absent: i32,
) -> Code {
    let Some(lanes) = cx.lanes.clone().filter(|_| tracks.may_cross()) else {
        return tracks.index_of(site, absent);
    };
    let [seat, at, lane, slot] = [(); 4].map(|()| cx.names.local());
    let kinds = cx.equipment.pieces.len();
    let lanes_on = |track| {
        let is_for = |piece| move |lane: &Lane| (lane.track, lane.piece) == (track, piece);
        let lane_of = |piece| lanes.lanes.iter().position(is_for(piece));
        (0..kinds).map(|piece| lane_of(piece).map_or(OFF, |lane| lane as i32)).collect()
    };
    let own_lane = tracks.table_by_number(runner(cx, seat, at), OFF, lanes_on);
    let starts = lanes.lanes.iter().map(|lane| lane.start.into()).collect();
    let place = choose(slot.get().less(0), absent, slot.get() - lane.get().look_up(starts, 0));
    let found = slot.scope(lanes.first_slot(lane, at), sequence([lanes.find_piece(slot), place]));
    let place = choose(lane.get().less(0), tracks.index_of(at, absent), found);
    let place = lane.scope(own_lane, place).inside(Op::Outline { has_result: true });
    seat.scope(owner, at.scope(site, place))
}

fn runner(cx: &mut Lower, seat: Local, site: Local) -> Code {
    if !cx.board.has_stacks {
        return cx.board.piece_at(site);
    }
    let (level, height) = (cx.names.local(), cx.board.count_at(site));
    let is_passed = cx.board.owner(site.get(), level.get()).differs(seat);
    let climb = (level.get() + 1).less(height).and(is_passed).repeat(level.increase(1));
    level.scope(0, sequence([climb, cx.board.field(Field::Piece, site.get(), level.get())]))
}
