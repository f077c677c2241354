//! A fixed number for each move.
//!
//! Moves of one *family*, such as all that go 8 sites up, have a run of numbers, one for each site.
//! The families are those of a survey, which can miss some. So the last few actions are *spare*:
//! they stand for the legal moves that have no number, a page at a time. No move is ever left out.
//!
//! GDL needs none of that, since its moves have been numbered by grounding.

use std::collections::HashMap;

use pocketlud_engine::{Game, Move, MoveKind};

/// The spare actions that stand for moves. One more turns the page.
const PAGE: usize = 7;
/// No family is added past so many actions.
const MAX_ACTIONS: usize = 1 << 17;
const NONE: u32 = u32::MAX;

/// What the moves of a family have in common. Hands and other types of site are *off* the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Shape {
    OnSite,
    /// What it adds to the number of its site.
    Shift(i32),
    From(usize),
    To(usize),
    ShiftOff(i32),
    Pass,
    Swap,
    /// The number of its move rule.
    Choice(usize),
}

/// A move's rule, and those of its bound values that tell it from others on its site.
type Detail = Option<[i16; 4]>;

#[derive(Clone, Copy)]
struct Family {
    shape: Shape,
    detail: Detail,
    first_action: u32,
    /// The family for a second such move on the same site.
    twin: u32,
}

pub enum Actions {
    /// So many moves, each of which knows its number.
    Ground(usize),
    Surveyed(Families),
}

pub struct Families {
    board: usize,
    sites: usize,
    families: Vec<Family>,
    by_key: HashMap<(Shape, Detail), u32>,
    /// The same for moves on the board without a detail, by the size of the board plus their shift.
    by_shift: Vec<u32>,
    /// For each rule whose moves have a [`Detail`], a mask of the values that count.
    details: Vec<Option<[i16; 3]>>,
    first_spare: u32,
}

/// The legal actions of a position, each with its move.
#[derive(Clone, Default)]
pub struct Listing {
    pub actions: Vec<u32>,
    /// The action that turns the page comes last, and has none.
    pub moves: Vec<Move>,
}

impl Actions {
    pub fn len(&self) -> usize {
        match self {
            Self::Ground(moves) => *moves,
            Self::Surveyed(families) => families.len(),
        }
    }

    /// Lists one `page` of `moves`. `taken` is scratch memory, which is left all false.
    #[inline]
    pub fn list(
        &self,
        game: &Game<'_>,
        moves: &[Move],
        page: usize,
        taken: &mut Vec<bool>,
        listing: &mut Listing,
    ) {
        listing.actions.clear();
        listing.moves.clear();
        listing.moves.extend_from_slice(moves);
        match self {
            Self::Ground(_) => listing.actions.extend(moves.iter().map(|it| it.number() as u32)),
            Self::Surveyed(families) => {
                if !families.number(game, moves, taken, &mut listing.actions) {
                    families.use_spares(page, listing);
                }
            }
        }
    }
}

impl Families {
    pub fn new(game: &Game<'_>, listings: &[Vec<Move>]) -> Self {
        let (board, sites) = (game.board_sites(), game.sites());
        let (families, by_key, by_shift, details) = Default::default();
        let mut all = Self { board, sites, families, by_key, by_shift, details, first_spare: 0 };
        all.find_families(game, listings);
        // What a move has bound may tell a secret.
        if !game.has_secrets() && all.families.iter().any(|family| family.twin != NONE) {
            listings.iter().for_each(|moves| all.find_details(game, moves));
            all.find_families(game, listings);
        }
        all
    }

    fn len(&self) -> usize {
        self.first_spare as usize + PAGE + 1
    }

    #[cold]
    fn use_spares(&self, page: usize, listing: &mut Listing) {
        let pairs = listing.actions.drain(..).zip(listing.moves.drain(..));
        let (spare, numbered): (Vec<_>, Vec<_>) = pairs.partition(|pair| pair.0 == NONE);
        let shown = spare.iter().skip(page * PAGE).take(PAGE).map(|pair| pair.1);
        let shown = (self.first_spare..).zip(shown);
        (listing.actions, listing.moves) =
            numbered.into_iter().filter(|_| page == 0).chain(shown).unzip();
        if spare.len() > (page + 1) * PAGE {
            listing.actions.push(self.first_spare + PAGE as u32);
        }
    }

    /// Gives each move its action or [`NONE`], and says whether all have one.
    #[inline]
    fn number(
        &self,
        game: &Game<'_>,
        moves: &[Move],
        taken: &mut Vec<bool>,
        actions: &mut Vec<u32>,
    ) -> bool {
        if taken.len() < self.len() {
            taken.resize(self.len(), false);
        }
        let (taken, mut is_numbered) = (&mut taken[..], true);
        actions.clear();
        actions.extend(moves.iter().map(|&choice| {
            let (mut family, place) = self.family_of(game, choice);
            while let Some(&Family { first_action, twin, .. }) = self.families.get(family as usize)
            {
                if !std::mem::replace(&mut taken[first_action as usize + place], true) {
                    return first_action + place as u32;
                }
                family = twin;
            }
            is_numbered = false;
            NONE
        }));
        for &action in &*actions {
            if let Some(taken) = taken.get_mut(action as usize) {
                *taken = false;
            }
        }
        is_numbered
    }

    /// The first family for `choice`, and its place there.
    #[inline]
    fn family_of(&self, game: &Game<'_>, choice: Move) -> (u32, usize) {
        let [_, from, to, ..] = values(choice).map(|value| value as usize);
        if from < self.board && to < self.board && (from != to || self.mask(choice).is_none()) {
            return (self.by_shift[self.board + to - from], from);
        }
        self.family_by_key(game, choice)
    }

    #[inline(never)]
    fn family_by_key(&self, game: &Game<'_>, choice: Move) -> (u32, usize) {
        let (shape, place) = self.shape(game, choice);
        (*self.by_key.get(&(shape, self.detail(choice))).unwrap_or(&NONE), place)
    }

    fn shape(&self, game: &Game<'_>, choice: Move) -> (Shape, usize) {
        let [from, to] = [choice.from(), choice.to()].map(|end| end.filter(|&it| it < self.sites));
        let Some((from, to)) = from.or(to).zip(to.or(from)) else {
            return match game.kind(choice) {
                MoveKind::Pass => (Shape::Pass, 0),
                MoveKind::Swap => (Shape::Swap, 0),
                _ => (Shape::Choice(choice.rule()), 0),
            };
        };
        let shift = to as i32 - from as i32;
        match (from < self.board, to < self.board) {
            (true, true) if shift == 0 => (Shape::OnSite, from),
            (true, true) => (Shape::Shift(shift), from),
            (false, true) => (Shape::From(from), to),
            (true, false) => (Shape::To(to), from),
            (false, false) => (Shape::ShiftOff(shift), from - self.board),
        }
    }

    #[inline]
    fn mask(&self, choice: Move) -> Option<[i16; 3]> {
        *self.details.get(choice.rule())?
    }

    fn detail(&self, choice: Move) -> Detail {
        let ([rule, from, to, a, b, c], mask) = (values(choice), self.mask(choice)?);
        (from == to).then_some([rule, a & mask[0], b & mask[1], c & mask[2]])
    }

    /// Notes what tells apart the moves on one site, such as promotions, or on none, such as bets.
    fn find_details(&mut self, game: &Game<'_>, moves: &[Move]) {
        let in_place = moves.iter().filter(|choice| choice.from() == choice.to());
        let mut shaped = Vec::from_iter(in_place.map(|&it| (self.shape(game, it), values(it))));
        shaped.sort_unstable();
        for pair in shaped.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let (one, other) = (pair[0].1, pair[1].1);
            for rule in [one[0], other[0]].map(|rule| usize::from(rule as u16)) {
                self.details.resize(self.details.len().max(rule + 1), None);
                let mask = self.details[rule].get_or_insert_default();
                for (index, mask) in mask.iter_mut().enumerate() {
                    *mask |= -i16::from(one[0] == other[0] && one[3 + index] != other[3 + index]);
                }
            }
        }
    }

    fn find_families(&mut self, game: &Game<'_>, listings: &[Vec<Move>]) {
        (self.families, self.by_key, self.first_spare) = Default::default();
        self.by_shift = vec![NONE; 2 * self.board];
        self.add(Shape::Pass, None);
        let (mut taken, mut actions) = Default::default();
        for moves in listings {
            while self.len() < MAX_ACTIONS && !self.number(game, moves, &mut taken, &mut actions) {
                let first = moves.iter().zip(&actions).find(|pair| *pair.1 == NONE);
                if let Some((&choice, _)) = first {
                    self.add(self.shape(game, choice).0, self.detail(choice));
                }
            }
        }
        // So that the numbers do not depend on the order in which the survey met the moves.
        let mut order = Vec::from_iter(0..self.families.len());
        order.sort_by_key(|&index| (self.families[index].shape, self.families[index].detail));
        self.first_spare = 0;
        order.into_iter().for_each(|index| self.allot(index));
    }

    fn add(&mut self, shape: Shape, detail: Detail) {
        let new = self.families.len();
        let is_like = |family: &&mut Family| (family.shape, family.detail) == (shape, detail);
        if let Some(last) = self.families.iter_mut().rfind(is_like) {
            last.twin = new as u32;
        }
        self.families.push(Family { shape, detail, first_action: 0, twin: NONE });
        self.allot(new);
        let first = *self.by_key.entry((shape, detail)).or_insert(new as u32);
        match (shape, detail) {
            (Shape::OnSite, None) => self.by_shift[self.board] = first,
            (Shape::Shift(shift), _) => self.by_shift[(self.board as i32 + shift) as usize] = first,
            _ => {}
        }
    }

    fn allot(&mut self, index: usize) {
        let family = &mut self.families[index];
        family.first_action = self.first_spare;
        self.first_spare += match family.shape {
            Shape::OnSite | Shape::Shift(_) | Shape::From(_) | Shape::To(_) => self.board,
            Shape::ShiftOff(_) => self.sites - self.board,
            Shape::Pass | Shape::Swap | Shape::Choice(_) => 1,
        } as u32;
    }
}

/// Its rule, its two ends, and what it has bound.
#[inline]
fn values(choice: Move) -> [i16; 6] {
    bytemuck::cast(choice)
}
