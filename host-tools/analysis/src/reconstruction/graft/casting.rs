//! Which of a lender's pieces each of the partial game's pieces is.

use std::collections::BTreeSet;

use crate::reconstruction::cast::split_owner;
use crate::reconstruction::layout::{Layout, Point, centre, distance, is_move, least};
use crate::reconstruction::site::likeness;
use crate::tree::Tree;

/// One kind of piece of one owner.
pub(super) struct Role {
    /// The index of its declaration among the items of the equipment.
    pub item: usize,
    pub name: String,
    pub owner: usize,
    moves: Option<Tree>,
    /// How many start, and the middle of those that start on the board.
    pub count: usize,
    home: Option<Point>,
}

pub(super) struct Casting {
    pub ours: Vec<Role>,
    /// With the owners that they have in the lender.
    pub theirs: Vec<Role>,
    /// The indices of one of ours, and of the one of theirs that it is.
    pub pairs: Vec<(usize, usize)>,
    is_exchanged: bool,
    /// The mean affinity of the pairs.
    pub affinity: f64,
}

impl Role {
    pub fn all_of(items: &[Tree], layout: &Layout) -> Vec<Self> {
        let (equipment, mut roles) = (layout.equipment(), Vec::new());
        for (item, piece) in items.iter().enumerate().filter(|(_, it)| it.head() == "piece") {
            let Some(name) = piece.name() else { continue };
            let seats = 1..=equipment.players;
            let owners = match seats.clone().find(|seat| piece.says(&format!("P{seat}"))) {
                Some(seat) => seat..=seat,
                None if piece.says("Neutral") => 0..=0,
                None if piece.says("Shared") => equipment.shared()..=equipment.shared(),
                None => seats,
            };
            for owner in owners {
                let piles = Vec::from_iter(layout.piles.iter().filter(|pile| {
                    let kind = &equipment.pieces[pile.kind];
                    kind.base_name == name && kind.owner == owner
                }));
                let points = piles.iter().filter_map(|pile| layout.points.get(pile.site).copied());
                roles.push(Self {
                    item,
                    name: name.to_owned(),
                    owner,
                    moves: piece.children.iter().find(|it| is_move(it)).cloned(),
                    count: piles.iter().map(|pile| pile.count).sum(),
                    home: centre(&Vec::from_iter(points)),
                });
            }
        }
        roles
    }

    /// The logarithm of the odds that this one of ours is `other`.
    fn affinity(&self, other: &Self) -> f64 {
        let stem = |role: &Self| role.name.split('_').next().map(str::to_lowercase);
        let mut affinity = 2.0 * f64::from(stem(self) == stem(other));
        if let Some((own, theirs)) = self.moves.as_ref().zip(other.moves.as_ref()) {
            affinity += match own.sole_hole() {
                Some(_) => f64::from(is_choice(own) == is_choice(theirs)),
                None => 3.0 * likeness(&words(own), &words(theirs)),
            };
        }
        affinity += match (self.count as f64, other.count as f64) {
            (_, 0.0) => -1.0 - f64::from(self.count > 0),
            (0.0, _) => 0.0,
            (own, theirs) => 1.0 - (own / theirs).ln().abs(),
        };
        affinity
            - self.home.zip(other.home).map_or(0.0, |(own, theirs)| 2.0 * distance(own, theirs))
    }
}

impl Casting {
    /// Pairs the roles off. If `may_exchange`, the two sides may change places.
    pub fn new(ours: Vec<Role>, theirs: Vec<Role>, may_exchange: bool) -> Self {
        let mut casting =
            Self { ours, theirs, pairs: Vec::new(), is_exchanged: false, affinity: 0.0 };
        casting.pair_off(false);
        if may_exchange {
            let straight = casting.affinity;
            casting.pair_off(true);
            if casting.affinity <= straight + 1e-9 {
                casting.pair_off(false);
            }
        }
        casting
    }

    fn pair_off(&mut self, is_exchanged: bool) {
        (self.is_exchanged, self.pairs, self.affinity) = (is_exchanged, Vec::new(), 0.0);
        let mut open = Vec::from_iter(
            (0..self.ours.len()).flat_map(|own| (0..self.theirs.len()).map(move |it| (own, it))),
        );
        open.retain(|&(own, theirs)| self.ours[own].owner == self.seat(self.theirs[theirs].owner));
        let affinity =
            |(own, theirs): (usize, usize)| self.ours[own].affinity(&self.theirs[theirs]);
        while let Some(best) = least(open.iter().copied(), |pair| -affinity(pair)) {
            self.affinity += affinity(best) / self.ours.len() as f64;
            self.pairs.push(best);
            open.retain(|pair| pair.0 != best.0 && pair.1 != best.1);
        }
    }

    /// The seat here of one of the lender's.
    pub fn seat(&self, theirs: usize) -> usize {
        if self.is_exchanged && matches!(theirs, 1 | 2) { 3 - theirs } else { theirs }
    }

    /// The lender's role that this one of ours is paired with.
    pub fn partner(&self, own: usize) -> Option<&Role> {
        self.pairs.iter().find(|pair| pair.0 == own).map(|pair| &self.theirs[pair.1])
    }

    /// The lender's role that is most like this one of ours, even if it is taken.
    pub fn likest(&self, own: usize) -> Option<&Role> {
        least(&self.theirs, |theirs| -self.ours[own].affinity(theirs))
    }

    /// The lender's roles that none of ours is.
    pub fn spare(&self) -> impl Iterator<Item = &Role> {
        let is_spare = |index: &usize| self.pairs.iter().all(|pair| pair.1 != *index);
        (0..self.theirs.len()).filter(is_spare).map(|index| &self.theirs[index])
    }

    /// The name here of one of the lender's pieces, such as `Goat2`. Nothing if it names no piece.
    pub fn name(&self, theirs: &str) -> Option<String> {
        let (name, owner) = split_owner(theirs);
        let owner = owner.parse::<usize>().ok();
        let is_named = |role: &Role| role.name == name && owner.is_none_or(|it| it == role.owner);
        let base = match self.pairs.iter().find(|pair| is_named(&self.theirs[pair.1])) {
            Some(pair) => self.ours[pair.0].name.clone(),
            None if !self.theirs.iter().any(is_named) => return None,
            None if self.ours.iter().any(|role| role.name == name) => format!("Other{name}"),
            None => name.to_owned(),
        };
        Some(base + &owner.map(|owner| self.seat(owner).to_string()).unwrap_or_default())
    }

    /// Gives the lender's game our names and sides.
    pub fn recast(&self, game: &mut Tree) {
        game.edit(&mut |tree| {
            if let Some(name) = tree.string().and_then(|text| self.name(text)) {
                tree.set(Tree::quoted(&name));
            } else if self.is_exchanged {
                exchange(tree);
            }
        });
    }
}

fn exchange(tree: &mut Tree) {
    let is_seat = |it: &Tree| matches!(it.head(), "mover" | "next" | "prev" | "who");
    let takes_seat = matches!(tree.head(), "player" | "handSite")
        || matches!(tree.head(), "=" | "!=") && tree.children.iter().any(is_seat);
    let seat = tree.children.iter_mut().take(if takes_seat { 2 } else { 0 });
    if let Some((seat, number)) = seat.filter_map(|it| it.number().map(|n| (it, n))).next() {
        seat.set(Tree::value(if matches!(number, 1 | 2) { 3 - number } else { number }));
    }
    match (tree.text(), tree.head()) {
        ("P1", _) => tree.set(Tree::value("P2")),
        ("P2", _) => tree.set(Tree::value("P1")),
        (_, "players") => tree.children.iter_mut().for_each(|list| list.children.reverse()),
        _ => {}
    }
}

/// Whether these are several kinds of move, as a hunter has.
pub(super) fn is_choice(moves: &Tree) -> bool {
    matches!(moves.head(), "or" | "and" | "priority")
}

fn words(moves: &Tree) -> BTreeSet<String> {
    moves.all().map(|tree| format!("{}{}", tree.head(), tree.text())).collect()
}
