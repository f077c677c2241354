//! Patterns that reach as far as a *chain*: like pieces that touch, with their *liberties*,
//! the empty sites beside them. They are learnt where pieces are taken by enclosing them.

use super::patterns::{Cell, MAX_DIRECTIONS, Steps, View};

/// What a move does to chains. A size is 0 for one piece, 1 for two or three, and 2 for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// It is a pass.
    Pass,
    /// It ends a step and a turn from the last move.
    Near,
    /// It ends where no neighbour is empty or an enemy, with up to two enemies on the sites beyond
    /// its corners. The edge of the board counts as one.
    WalledIn(usize),
    /// It takes nothing, and its own chain, of this size, is left with one or two liberties.
    Cramped {
        /// 1 or 2.
        liberties: usize,
        /// The chain's size.
        size: usize,
    },
    /// It ends beside a chain that is short of liberties.
    Beside {
        /// Whether the chain is an opponent's.
        is_enemy: bool,
        /// Whether the last move ended on it or beside it.
        is_touched: bool,
        /// 1 or 2.
        liberties: usize,
        /// The chain's size.
        size: usize,
    },
}

/// The number of tactics.
pub const TACTICS: usize = 35;

impl Tactic {
    /// Whether it so seldom helps that a playout should look further.
    #[inline]
    pub fn is_idle(self) -> bool {
        matches!(self, Self::Pass | Self::WalledIn(..2) | Self::Cramped { liberties: 1, size: 1.. })
    }

    /// Its number, below [`TACTICS`].
    #[inline]
    pub fn number(self) -> usize {
        match self {
            Self::Pass => 0,
            Self::Near => 1,
            Self::WalledIn(enemies) => 2 + enemies,
            Self::Cramped { liberties, size } => 5 + 3 * (liberties - 1) + size,
            Self::Beside { is_enemy, is_touched, liberties, size } => {
                let kind = 4 * usize::from(is_enemy) + 2 * usize::from(is_touched) + liberties - 1;
                11 + 3 * kind + size
            }
        }
    }
}

/// So many liberties are as good as any more.
const ENOUGH: usize = 3;

/// A larger chain is taken to have enough.
const MAX_PIECES: usize = 32;

/// A chain that is short of liberties.
#[derive(Clone, Copy)]
struct Chain {
    /// Its liberties, or [`Steps::OFF`] in place of each that it lacks.
    liberties: [u8; ENOUGH - 1],
    size: u8,
    is_touched: bool,
}

impl Chain {
    /// Its liberties, but at least 1, and its size.
    fn shape(self) -> (usize, usize) {
        (1 + usize::from(self.liberties[1] != Steps::OFF), self.size.into())
    }
}

impl Steps<'_> {
    /// The chain that the piece of this `number` would be in on `site`, unless it has enough liberties.
    #[inline(never)]
    fn cramped_chain(&self, view: &View<'_>, site: u8, number: u8) -> Option<Chain> {
        let (mut pieces, mut len, mut done) = ([site; MAX_PIECES], 1, 0);
        let (mut liberties, mut is_touched) = ([Self::OFF; 2], view.is_last(site));
        view.charge(6);
        let mut seen = [0_u8; 32];
        seen[usize::from(site / 8)] = 1 << (site % 8);
        while let Some(&piece) = pieces[..len].get(done) {
            done += 1;
            view.charge(self.directions);
            for other in self.around(piece) {
                let Some(&there) = view.pieces.get(usize::from(other)) else { continue };
                let (byte, bit) = (&mut seen[usize::from(other / 8)], 1 << (other % 8));
                if *byte & bit != 0 {
                    continue;
                }
                *byte |= bit;
                is_touched |= other == view.last_to;
                if there == 0 {
                    *liberties.iter_mut().find(|liberty| **liberty == Self::OFF)? = other;
                } else if there == number {
                    (*pieces.get_mut(len)?, len) = (other, len + 1);
                }
            }
        }
        Some(Chain { liberties, size: u8::from(len > 1) + u8::from(len > 3), is_touched })
    }

    /// Gives `visit` each tactic of a move that ends on `to`, whose neighbours are `ring`.
    #[inline(never)]
    pub(super) fn tactics(
        &self,
        view: &View<'_>,
        (to, ring): (u8, &[Cell]),
        visit: &mut dyn FnMut(Tactic),
    ) {
        let (mut takes, mut known) = (false, heapless::Vec::<_, MAX_DIRECTIONS>::new());
        let mut own = 0;
        view.charge(4 * self.directions);
        for (site, &side) in self.around(to).zip(ring) {
            let (Cell::Friend | Cell::Enemy) = side else { continue };
            let (is_enemy, number) = (side == Cell::Enemy, view.pieces[usize::from(site)]);
            own = if is_enemy { own } else { number };
            let Some(chain) = self.cramped_chain(view, site, number) else { continue };
            let ((liberties, size), is_touched) = (chain.shape(), chain.is_touched);
            takes |= is_enemy && liberties == 1;
            // A chain may be met from several sides.
            let tactic = Tactic::Beside { is_enemy, is_touched, liberties, size };
            if !known.contains(&tactic) && known.push(tactic).is_ok() {
                visit(tactic);
            }
        }
        let empty = ring.iter().filter(|&&cell| cell == Cell::Empty).count();
        if !takes
            && empty < ENOUGH
            && let Some((liberties, size)) = self.cramped_chain(view, to, own).map(Chain::shape)
        {
            visit(Tactic::Cramped { liberties, size });
        }
        if empty == 0 && !ring.contains(&Cell::Enemy) {
            let enemies = self.corners(to).filter(|&site| view.cell(site) == Cell::Enemy).count();
            visit(Tactic::WalledIn((enemies + usize::from(ring.contains(&Cell::Closed))).min(2)));
        }
        if self.corners(to).any(|site| view.is_last(site)) {
            visit(Tactic::Near);
        }
    }

    /// The sites beyond the corners of `last`, and the only liberty of any chain on or beside it.
    #[inline(never)]
    pub(super) fn pressing_sites(&self, view: &View<'_>, last: u8, visit: &mut dyn FnMut(u8)) {
        self.corners(last).for_each(&mut *visit);
        for site in self.around(last).chain([last]) {
            if let Some(&number @ 1..) = view.pieces.get(usize::from(site))
                && let Some(chain) = self.cramped_chain(view, site, number)
                && let [only, Self::OFF] = chain.liberties
            {
                visit(only);
            }
        }
    }

    fn corners(&self, site: u8) -> impl Iterator<Item = u8> {
        let right = |ahead| if ahead + 1 == self.directions { 0 } else { ahead + 1 };
        (0..self.directions).map(move |ahead| self.step(self.step(site, ahead), right(ahead)))
    }
}
