//! What the rules hide from a seat, and what that seat then sees.

use bytemuck::{cast, cast_slice, cast_slice_mut};

use crate::format::{hidden, slot};
use crate::machine::Level;
use crate::{Game, Piece, Placed, Position, Seat};

/// The seats that look at a position together. What is hidden from one is hidden from all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewers(u16);

impl Viewers {
    /// Nobody from whom anything is hidden, as once the game is over.
    pub const NONE: Self = Self(0);
    /// Every seat.
    pub const ALL: Self = Self(u16::MAX);

    /// One seat.
    pub const fn only(seat: Seat) -> Self {
        Self(1 << seat.index())
    }

    const fn include(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }
}

/// Where a position keeps its secrets.
#[derive(Clone, Copy)]
pub(crate) struct Secrets<'a> {
    /// For each seat and site, the flags of its lowest level, in bytes. It is 0 if there are none.
    pub(crate) flags: usize,
    /// The list of the flags of higher levels.
    pub(crate) levels: Option<u16>,
    /// The start and the length, in bytes, of each variable that all can know.
    public: &'a [i16],
}

impl<'a> Game<'a> {
    /// Whether the rules hide anything from a seat: pieces, or the choices that others make.
    ///
    /// An agent then reads only what its seat has seen, from the moves that were
    /// [played](crate::Engine::play) and the draws that were made.
    #[inline]
    pub fn has_secrets(&self) -> bool {
        cfg!(feature = "secrets") && self.hints.secrets.is_some()
    }

    pub(crate) fn secrets(&self) -> Option<Secrets<'a>> {
        let table = self.hints.secrets.filter(|_| self.has_secrets())?;
        let &[flags, levels, len, ref rest @ ..] = self.tables.get(table.into()..)? else {
            return None;
        };
        let public = rest.get(..len as usize)?;
        Some(Secrets { flags: (flags as u16).into(), levels: levels.try_into().ok(), public })
    }

    /// If `piece` stands for one that lies face down: the number of its owner, or 0 if that is hidden.
    #[doc(hidden)]
    pub fn face_down(&self, piece: Piece) -> Option<u8> {
        (self.has_secrets() && piece.number() >= self.owners.len()).then(|| !(piece.number() as u8))
    }

    /// The number of the owner of `piece`, also if it is neutral, shared or face down.
    #[doc(hidden)]
    pub fn owner_number(&self, piece: Piece) -> u8 {
        self.owners.get(piece.number()).copied().or(self.face_down(piece)).unwrap_or(0)
    }

    /// Copies what every seat knows beside the sites: whose turn it is, scores, dice, the phase.
    pub(crate) fn copy_public(&self, from: &[u32], to: &mut [u32]) {
        let (from, to) = (cast_slice::<u32, u8>(from), cast_slice_mut::<u32, u8>(to));
        let own = [0, 4, slot::ENDING as i16, (slot::RANKS - slot::ENDING + self.players()) as i16];
        let public = self.secrets().map_or(&[][..], |secrets| secrets.public);
        for part in own.chunks_exact(2).chain(public.chunks_exact(2)) {
            let [start, len] = [part[0], part[1]].map(|number| usize::from(number as u16));
            if let Some((to, from)) =
                to.get_mut(start..start + len).zip(from.get(start..start + len))
            {
                to.copy_from_slice(from);
            }
        }
    }
}

impl<'a> Position<'a> {
    /// The flags of [`hidden`] that a level of `site` has for any of `viewers`.
    #[doc(hidden)]
    #[inline(never)]
    pub fn hidden(&self, site: usize, level: usize, viewers: Viewers) -> u8 {
        let (game, mut flags) = (self.game(), 0);
        let Some(secrets) = game.secrets().filter(|secrets| secrets.flags != 0) else { return 0 };
        if level == 0 {
            let bytes = cast_slice::<u32, u8>(self.words());
            for seat in (0..game.players()).filter(|&seat| viewers.include(seat)) {
                flags |= bytes.get(secrets.flags + seat * game.sites() + site).unwrap_or(&0);
            }
            return flags;
        }
        let place = hidden::item(site, level, 0, 0);
        for item in secrets.levels.and_then(|list| self.list(list)).unwrap_or_default() {
            let rest = item.wrapping_sub(place) as usize;
            if rest < hidden::LEVEL_STEP && viewers.include(rest / hidden::SEAT_STEP) {
                flags |= 1 << (rest % hidden::SEAT_STEP);
            }
        }
        flags
    }

    /// What `viewers` see of `placed`, which is at a level of `site`.
    #[inline(never)]
    fn sight(&self, site: usize, level: usize, placed: Placed, viewers: Viewers) -> Option<Placed> {
        let flags = self.hidden(site, level, viewers);
        let is = |flag: u8| flags & flag != 0;
        let owner = placed.piece.filter(|_| !is(hidden::WHO));
        let back = Piece::new((!owner.map_or(0, |piece| self.game().owner_number(piece))).into());
        let is_buried = level + 1 < self.count(site)
            && self.game().has_stacks()
            && self.hidden(site, 0, viewers) & hidden::COUNT != 0;
        (!is(hidden::PIECE) && !is_buried).then_some(Placed {
            piece: if is(hidden::KIND) { back } else { placed.piece },
            count: if is(hidden::COUNT) { 1 } else { placed.count },
            state: if is(hidden::STATE) { 0 } else { placed.state },
            // A value often tells a piece's rank.
            value: if is(hidden::VALUE | hidden::KIND) { 0 } else { placed.value },
        })
    }

    /// The [`contents`](Self::contents) of `site` as `viewers` see them.
    ///
    /// A hidden piece is missing, a hidden count is 1, and a hidden state or value is 0. So the
    /// fact that something is hidden does not show. A piece may lie [face down](Game::face_down).
    #[doc(hidden)]
    pub fn seen(&self, site: usize, viewers: Viewers) -> impl Iterator<Item = Placed> + use<'a> {
        let position = *self;
        let levels = self.contents(site).enumerate();
        levels.filter_map(move |(level, placed)| position.sight(site, level, placed, viewers))
    }

    /// Fills `view` with a position that has all that `viewers` see of this one, and nothing else.
    ///
    /// Positions that look alike give equal words.
    ///
    /// # Panics
    ///
    /// If `view` is not as long as [`words`](Self::words).
    #[doc(hidden)]
    #[inline(never)]
    pub fn veil(&self, viewers: Viewers, view: &mut [u32]) {
        let game = self.game();
        if !game.has_secrets() || viewers == Viewers::NONE {
            return view.copy_from_slice(self.words());
        }
        view.fill(0);
        view[slot::LAST_FROM / 4] = u32::MAX;
        game.copy_public(self.words(), view);
        let (layout, mut stacked) = (&game.header.layout, 0);
        for site in 0..game.sites() {
            let mut top = Placed { piece: None, count: 0, state: self.state(site), value: 0 };
            if top.state != 0
                && self.hidden(site, 0, viewers) & (hidden::PIECE | hidden::STATE) != 0
            {
                top.state = 0;
            }
            if self.count(site) != 0 {
                for placed in self.seen(site, viewers) {
                    top = Placed { count: top.count + placed.count, ..placed };
                    if game.has_stacks() {
                        write(view, layout.pool, stacked, cast::<Level, u32>(placed.into()));
                        stacked += 1;
                    }
                }
            }
            let piece = top.piece.map_or(0, Piece::number);
            write(view, layout.pieces, site, piece as u8);
            write(view, layout.states, site, top.state);
            write(view, layout.counts, site, top.count);
            write(view, layout.values, site, top.value as u16);
            write(view, layout.stack_ends, site, stacked as u16);
            let owned = top.piece.map(|piece| usize::from(game.owner_number(piece)) + 1);
            let sets = [
                (layout.sets, (top.count != 0).then_some(0)),
                (layout.sets, owned),
                (layout.kinds, (layout.kinds != 0 && piece < game.owners.len()).then_some(piece)),
            ];
            for (first, row) in sets {
                let at = row.map(|row| usize::from(first) + row * game.header.set_words());
                if let Some(word) = at.and_then(|at| view.get_mut(at + site / 32)) {
                    *word |= 1 << (site % 32);
                }
            }
        }
    }

    fn list(&self, list: u16) -> Option<&'a [u32]> {
        let (game, halves) = (self.game(), cast_slice::<u32, u16>(self.words()));
        let half = |at: usize| halves.get(at).map(|&half| usize::from(half));
        let stacked = half(usize::from(game.header.layout.stack_ends) + game.sites() - 1)?;
        let end = usize::from(game.pool.list_ends) + usize::from(list);
        let (start, end) = (if list == 0 { 0 } else { half(end - 1)? }, half(end)?);
        self.words().get(usize::from(game.header.layout.pool) + stacked..)?.get(start..end)
    }
}

/// Sets an element of an array, if the position has that array.
fn write<T: bytemuck::Pod>(words: &mut [u32], array: u16, index: usize, value: T) {
    let element = cast_slice_mut::<u32, T>(words).get_mut(usize::from(array) + index);
    if let Some(element) = element.filter(|_| array != 0) {
        *element = value;
    }
}
