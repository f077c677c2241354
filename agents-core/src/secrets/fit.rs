//! Changing a world as little as need be, until it looks as the real game does.
//!
//! Pieces are taken to be conserved: what comes into view is missing from the world's secrets, and
//! what lies face down is dealt from the rest.

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::format::hidden;
use pocketlud_engine::{Engine, Error, Game, Piece, Placed, Position, Seat, Viewers};
use rand_core::Rng;

use crate::arena::{Arena, words_for};
use crate::random::{Random, below};

/// A higher stack loses its top in a world that has to be fitted there.
const MAX_LEVELS: usize = 112;

type Levels = heapless::Vec<Placed, MAX_LEVELS>;

/// What a world has of one kind of piece.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stock {
    /// How many have no place yet.
    left: i16,
    /// What one of them is like.
    value: i16,
    state: u8,
    /// How many stood unseen where something else has come into view.
    displaced: u8,
}

pub(super) struct Fit<'a> {
    game: Game<'a>,
    seat: Seat,
    /// The view of the real game.
    seen: Position<'a>,
    random: &'a mut Random,
    /// By the number of the piece.
    stock: &'a mut [Stock],
    /// For each site, whether it is set up anew.
    is_stale: &'a mut [u8],
}

impl<'a> Fit<'a> {
    pub(super) fn words(game: &Game<'_>) -> usize {
        words_for::<Stock>(game.pieces().count() + 1) + words_for::<u8>(game.sites())
    }

    pub(super) fn new(
        game: Game<'a>,
        (seen, seat): (Position<'a>, Seat),
        random: &'a mut Random,
        memory: &'a mut [u32],
    ) -> Self {
        memory.fill(0);
        let mut memory = Arena(memory);
        let (stock, is_stale) = (memory.take(game.pieces().count() + 1), memory.take(game.sites()));
        Self { game, seat, seen, random, stock, is_stale }
    }

    /// Fits the world where `engine` stands, which looks like `own`. With `shuffles`, all that lies
    /// face down is dealt again.
    pub(super) fn apply(
        &mut self,
        engine: &mut Engine<'_>,
        own: Position<'_>,
        shuffles: bool,
    ) -> Result<(), Error> {
        self.take_stock(engine.position());
        // Of like pieces, none is to be the first to give way every time.
        let (sites, first) = (self.game.sites(), below(self.random, self.game.sites()));
        let order = (first..sites).chain(0..first);
        for site in order.clone() {
            if !self.keeps(engine.position(), own, site, shuffles) {
                self.clear(engine, site)?;
            }
        }
        for site in order.clone() {
            if self.is_stale[site] != 0 {
                self.set_up(engine, site)?;
            }
        }
        for site in order {
            if self.is_stale[site] == 0 && engine.position().count(site) != 0 {
                self.thin_out(engine, site)?;
            }
        }
        self.game.pieces().try_for_each(|piece| self.move_displaced(engine, piece))?;
        engine.adopt_public(self.seen);
        Ok(())
    }

    /// Counts the pieces of `world` that are not in view in the real game.
    fn take_stock(&mut self, world: Position<'_>) {
        for (position, sign) in [(world, 1), (self.seen, -1)] {
            for site in position.occupied() {
                for placed in position.contents(site) {
                    if let Some(stock) = self.stock.get_mut(number(placed)) {
                        stock.left = stock.left.saturating_add(sign * placed.count as i16);
                        if sign > 0 {
                            (stock.state, stock.value) = (placed.state, placed.value);
                        }
                    }
                }
            }
        }
    }

    fn flags(&self, world: Position<'_>, site: usize, level: usize) -> u8 {
        world.hidden(site, level, Viewers::only(self.seat))
    }

    /// Whether `site` can stay as it is. If so, the pieces that lie face down there have their place.
    fn keeps(
        &mut self,
        world: Position<'_>,
        own: Position<'_>,
        site: usize,
        shuffles: bool,
    ) -> bool {
        if !looks_alike(own, self.seen, site) {
            return false;
        }
        for is_taken in [false, true] {
            for (level, placed) in world.contents(site).enumerate() {
                let flags = self.flags(world, site, level);
                let is_face_down = flags & hidden::KIND != 0 && flags & hidden::PIECE == 0;
                let Some(stock) = self.stock.get_mut(number(placed)).filter(|_| is_face_down)
                else {
                    continue;
                };
                if is_taken {
                    stock.left = stock.left.saturating_sub(placed.count as i16);
                } else if shuffles || stock.left < placed.count as i16 {
                    return false;
                }
            }
        }
        true
    }

    fn clear(&mut self, engine: &mut Engine<'_>, site: usize) -> Result<(), Error> {
        let world = engine.position();
        if self.flags(world, site, 0) & hidden::PIECE != 0
            && site < self.game.board_sites()
            && let Some(stock) = world.piece(site).and_then(|it| self.stock.get_mut(it.number()))
        {
            stock.displaced = stock.displaced.saturating_add(1);
        }
        self.is_stale[site] = 1;
        engine.set_contents(site, &[])
    }

    /// Puts on `site` what is seen there.
    fn set_up(&mut self, engine: &mut Engine<'_>, site: usize) -> Result<(), Error> {
        let state = self.seen.state(site);
        let bare = Placed { piece: None, count: 0, state, value: 0 };
        let mark = Some(bare).filter(|_| state != 0 && self.seen.count(site) == 0);
        let mut levels = Levels::new();
        for (level, seen) in self.seen.contents(site).chain(mark).take(MAX_LEVELS).enumerate() {
            let (placed, flags) = match seen.piece.and_then(|piece| self.game.face_down(piece)) {
                Some(0) => (self.deal(seen, 0), hidden::KIND),
                Some(owner) => (self.deal(seen, owner), hidden::WHAT),
                None => (seen, 0),
            };
            levels.extend([placed]);
            engine.hide(site, level, self.seat, flags)?;
        }
        engine.set_contents(site, &levels)
    }

    /// A piece to lie under `back`. It is one of `owner`, unless that is 0.
    fn deal(&mut self, back: Placed, owner: u8) -> Placed {
        let (mut dealt, mut total) = (None, 0);
        for piece in self.game.pieces() {
            // A kind that has run out is dealt only if all have.
            let weight = 1 + (self.stock[piece.number()].left.clamp(0, 255) as usize) * (1 << 14);
            if owner == 0 || self.game.owner_number(piece) == owner {
                total += weight;
                dealt = if below(self.random, total) < weight { Some(piece) } else { dealt };
            }
        }
        let stock = &mut self.stock[dealt.map_or(0, Piece::number)];
        stock.left = stock.left.saturating_sub(back.count as i16);
        Placed { piece: dealt, value: stock.value, ..back }
    }

    /// Takes away the unseen pieces of `site` that have turned up elsewhere.
    fn thin_out(&mut self, engine: &mut Engine<'_>, site: usize) -> Result<(), Error> {
        let (world, mut levels, mut has_lost) = (engine.position(), Levels::new(), false);
        for (level, mut placed) in world.contents(site).take(MAX_LEVELS).enumerate() {
            if self.flags(world, site, level) & hidden::PIECE != 0
                && let Some(stock) = self.stock.get_mut(number(placed))
            {
                let kept = placed.count.min(stock.left.max(0) as u16);
                has_lost |= core::mem::replace(&mut placed.count, kept) != kept;
                stock.left -= kept as i16;
            }
            levels.extend(Some(placed).filter(|placed| placed.count > 0));
        }
        if has_lost { engine.set_contents(site, &levels) } else { Ok(()) }
    }

    /// Puts each displaced `piece` on a site that looks empty, and if it can on one that is hidden.
    fn move_displaced(&mut self, engine: &mut Engine<'_>, piece: Piece) -> Result<(), Error> {
        let Stock { left, value, state, displaced } = self.stock[piece.number()];
        for _ in 0..left.min(displaced.into()) {
            let (world, mut best) = (engine.position(), None);
            for site in 0..self.game.board_sites() {
                if world.count(site) == 0 && self.seen.state(site) == 0 {
                    let is_hidden = self.flags(world, site, 0) & hidden::PIECE != 0;
                    best = best.max(Some((is_hidden, self.random.next_u32(), site)));
                }
            }
            let Some((.., site)) = best else { break };
            engine.set_contents(site, &[Placed { piece: Some(piece), count: 1, state, value }])?;
            engine.hide(site, 0, self.seat, hidden::PIECE)?;
        }
        Ok(())
    }
}

/// Whether two views show the same on `site`.
#[inline(never)]
pub(super) fn looks_alike(one: Position<'_>, other: Position<'_>, site: usize) -> bool {
    one.state(site) == other.state(site) && one.contents(site).eq(other.contents(site))
}

fn number(placed: Placed) -> usize {
    placed.piece.map_or(0, Piece::number)
}
