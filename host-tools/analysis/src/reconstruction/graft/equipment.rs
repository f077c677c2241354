//! The moves of the pieces, and the equipment that borrowed rules need.

use std::sync::Arc;

use super::casting::{Role, is_choice};
use super::chart::is_of_throws;
use super::holes::{is_board, open_moves};
use super::{GRAVE, Grafting, LARGE, SMALL};
use crate::reconstruction::candidate::How;
use crate::reconstruction::cast::split_owner;
use crate::reconstruction::layout::{Layout, Layouts, is_move};
use crate::reconstruction::partial::marker;
use crate::tree::{Tree, joined};

/// The layout of the items that are known, with a hand and a piece if they have none.
pub(super) fn layout(
    players: &Tree,
    items: &[Tree],
    start: &[&Tree],
    layouts: &Layouts,
) -> Option<Arc<Layout>> {
    let is_known = |item: &&Tree| match item.head() {
        "piece" => item.name().is_some(),
        _ => item.inner_hole().is_none(),
    };
    let each = Tree::value("Each");
    let wanted =
        [Tree::call("hand", [each.clone()]), Tree::call("piece", [Tree::quoted("Spare"), each])];
    let mut known = Vec::from_iter(items.iter().filter(is_known));
    for item in &wanted {
        if known.iter().all(|own| own.head() != item.head()) {
            known.push(item);
        }
    }
    layouts.of(players, &known, start)
}

/// Declares the pieces that the start places, where the equipment leaves them open.
pub(super) fn declare_placed(items: &mut Vec<Tree>, rules: &Tree) {
    let Some(hole) = place_for(items, "piece") else { return };
    let places =
        rules.child("start").into_iter().flat_map(Tree::all).filter(|it| it.head() == "place");
    for (name, _) in places.filter_map(Tree::name).map(split_owner) {
        if !items.iter().any(|item| item.head() == "piece" && item.name() == Some(name)) {
            let arguments = [Tree::quoted(name), Tree::value("Each"), Tree::value(marker(hole))];
            items.push(Tree::call("piece", arguments));
        }
    }
}

/// The hole that may hold an item of this kind: `(dice [#])`, or one among the items.
fn place_for(items: &[Tree], kind: &str) -> Option<usize> {
    let own = items.iter().filter(|item| item.head() == kind).find_map(Tree::sole_hole);
    own.or_else(|| items.iter().find_map(Tree::hole))
}

impl Grafting<'_> {
    /// Makes the lender count a throw as these items do. Nothing if it would leave their dice idle.
    pub(super) fn throw_as(&mut self, items: &[Tree]) -> Option<()> {
        let [theirs, ours] = [self.chart.from, self.chart.onto].map(|it| &it.equipment().dice);
        let has_dice = items.iter().any(|item| item.head() == "dice");
        (!has_dice || !theirs.is_empty()).then_some(())?;
        if let Some((own, their)) = ours.first().zip(theirs.first()) {
            // Sticks are counted together, so rules that play each die on its own make no sense of them.
            let is_each = self.lender.all().any(|it| it.head() == "forEach" && it.says("Die"));
            self.ledger.doubt(is_each && own.faces.len() < their.faces.len(), GRAVE);
            self.ledger.doubt(own.faces != their.faces, LARGE);
            self.ledger.doubt(ours.len() != theirs.len(), SMALL);
        }
        let Some(map) = items.iter().find(|item| has_dice && is_of_throws(item)) else {
            return Some(());
        };
        let is_pips = |tree: &Tree| tree.head() == "count" && tree.says("Pips");
        self.lender.edit(&mut |tree| {
            if is_pips(tree) {
                let pips = Tree::call("count", [Tree::value("Pips")]);
                tree.set(Tree::call(
                    "mapEntry",
                    map.name().map(Tree::quoted).into_iter().chain([pips]),
                ));
            } else if tree.head() == "mapEntry"
                && let Some(worth) =
                    tree.child("mapEntry").filter(|it| it.children.iter().any(is_pips))
            {
                tree.set(worth.clone());
            }
        });
        Some(())
    }

    /// The items with their holes filled, and with what `rules` need.
    pub(super) fn equip(
        &mut self,
        mut items: Vec<Tree>,
        rules: &Tree,
        lends_play: bool,
    ) -> Option<Vec<Tree>> {
        let theirs = Vec::from_iter(self.lender.child("equipment")?.members().into_iter().cloned());
        for (index, item) in items.iter_mut().enumerate() {
            if item.head() == "piece" && item.name().is_some() {
                self.teach(item, index, &theirs, lends_play);
            }
        }
        let has = |items: &[Tree], kind| items.iter().any(|item| item.head() == kind);
        self.ledger.doubt(has(&items, "hand") && !has(&theirs, "hand"), SMALL);

        let mut offers = self.spare_pieces(&theirs);
        let is_new = |item: &&Tree| {
            !is_board(item) && item.head() != "piece" && !items.iter().any(|own| is_same(own, item))
        };
        offers.extend(theirs.iter().filter(is_new).cloned());
        // One item may need another, as a promoted piece may need a region.
        loop {
            let text = format!("{} {rules}", joined(&items));
            let Some(index) = offers.iter().position(|item| is_needed(item, &text)) else { break };
            let item = offers.remove(index);
            match place_for(&items, item.head()) {
                Some(hole) if item.head() == "piece" => self.lend_rules(hole, [&item]),
                Some(hole) => self.ledger.lend(hole, How::Borrowed, [&item]),
                None => {
                    let is_placed =
                        rules.child("start").is_some_and(|it| is_needed(&item, &it.to_string()));
                    let odds = match item.head() {
                        "piece" if is_placed => GRAVE,
                        "dice" => GRAVE,
                        "piece" | "hand" => SMALL,
                        _ => 1.0,
                    };
                    self.ledger.fit *= odds;
                    self.ledger.add([&item]);
                }
            }
            items.push(item);
        }
        items.retain(|item| item.hole().or(item.sole_hole()).is_none());
        Some(items)
    }

    /// Gives a piece the moves of its counterpart.
    fn teach(&mut self, piece: &mut Tree, item: usize, theirs: &[Tree], lends_play: bool) {
        let casting = &self.casting;
        let roles =
            Vec::from_iter((0..casting.ours.len()).filter(|&it| casting.ours[it].item == item));
        let is_alone = roles.iter().all(|&role| casting.partner(role).is_none());
        let models =
            roles.iter().filter_map(|&role| casting.partner(role).or(casting.likest(role)));
        let mut models = Vec::from_iter(models.map(|role| &theirs[role.item]));
        models.dedup();
        let mut moves = Vec::from_iter(
            models.iter().filter_map(|it| it.children.iter().find(|it| is_move(it))).cloned(),
        );
        moves.dedup();
        let is_placed = roles.iter().any(|&role| casting.ours[role].count > 0);
        self.ledger.doubt(is_alone, if is_placed { LARGE } else { GRAVE });

        if open_moves(piece).is_none() {
            self.fill_choices(piece, moves.last());
        }
        let (hole, given) = (open_moves(piece), piece.children.iter().position(is_move));
        if hole.is_none() && (given.is_some() || !lends_play) {
            // The lender's play must use the moves that the piece has.
            return self.ledger.doubt(lends_play && moves.is_empty(), GRAVE);
        }
        let namesake = piece.name().filter(|_| is_alone).and_then(self.stock.namesake);
        let donor = namesake.as_ref().map(|it| it.1);
        let mut moves = match (namesake, &moves[..]) {
            (Some((moves, _)), _) => Some(moves),
            (_, [first, second]) => {
                let is_first = Tree::call("is", ["Mover", "P1"].map(Tree::value));
                Some(Tree::call("if", [is_first, first.clone(), second.clone()]))
            }
            _ => moves.pop(),
        };
        if let Some(frame) = given.map(|index| piece.children.remove(index)) {
            // `(move [#])` says that there is one kind of move, and `(or [#])` that there are more.
            let is_choice = moves.as_ref().map(is_choice);
            self.ledger.doubt(is_choice != Some(self::is_choice(&frame)), LARGE);
            if frame.head() == "or" && is_choice == Some(false) {
                moves = Some(Tree::call("or", [Tree::list(moves)]));
            }
        }
        piece.children.retain(|it| it.hole().is_none());
        let is_facing =
            |it: &&Tree| matches!(it.text(), "N" | "E" | "S" | "W") || it.head() == "flips";
        let facings = models.iter().flat_map(|model| model.children.iter().filter(is_facing));
        let mut lent = Vec::from_iter(facings.cloned());
        if models.len() > 1 || piece.children.iter().any(|it| is_facing(&it)) {
            self.ledger.doubt(models.len() > 1 && !lent.is_empty(), GRAVE);
            lent.clear();
        }
        lent.extend(moves);
        let mut taught = piece.clone();
        let place =
            piece.children.iter().position(|it| it.label.is_some()).unwrap_or(piece.children.len());
        taught.children.splice(place..place, lent.clone());
        match (hole, donor) {
            (Some(hole), Some(donor)) => {
                self.ledger.lend_from(donor, hole, How::Borrowed, joined(&lent))
            }
            (Some(hole), None) => self.lend_rules(hole, &lent),
            (None, _) if lent.is_empty() => {}
            (None, _) => self.ledger.add([&taught]),
        }
        *piece = taught;
    }

    /// A `(move [#])` among a piece's moves takes a kind of move that only its counterpart has.
    fn fill_choices(&mut self, piece: &mut Tree, theirs: Option<&Tree>) {
        let kind = |it: &Tree| it.children.first().map(|first| first.text().to_owned());
        let is_one = |it: &&Tree| it.head() == "move";
        let known = Vec::from_iter(piece.all().filter(is_one).map(kind));
        let offers = || theirs.into_iter().flat_map(Tree::all).filter(is_one);
        let offer = offers().find(|it| !known.contains(&kind(it))).or(offers().next());
        piece.edit(&mut |part| {
            if let (Some(hole), "move", Some(offer)) = (part.sole_hole(), part.head(), offer) {
                self.lend_rules(hole, &offer.children);
                part.set(offer.clone());
            }
        });
    }

    /// The declarations of the lender's pieces that have no counterpart here.
    fn spare_pieces(&self, theirs: &[Tree]) -> Vec<Tree> {
        let spare = Vec::from_iter(self.casting.spare());
        let declared = |role: &&Role| {
            let (mut item, is_sibling) =
                (theirs[role.item].clone(), |it: &Role| it.item == role.item);
            let siblings = self.casting.theirs.iter().filter(|it| is_sibling(it)).count();
            if spare.iter().filter(|it| is_sibling(it)).count() < siblings {
                let owner = Tree::value(format!("P{}", self.casting.seat(role.owner)));
                item.children
                    .iter_mut()
                    .filter(|it| it.text() == "Each")
                    .for_each(|it| *it = owner.clone());
            }
            // The name was recast without its owner, whose counterpart may be another.
            let name = self.casting.name(&format!("{}{}", role.name, role.owner))?;
            *item.children.first_mut()? = Tree::quoted(split_owner(&name).0);
            Some(item)
        };
        let mut pieces = Vec::from_iter(spare.iter().filter_map(declared));
        pieces.dedup();
        pieces
    }
}

/// Whether a known item makes one of the lender's needless.
fn is_same(own: &Tree, theirs: &Tree) -> bool {
    let owner = |item: &Tree| {
        item.children.iter().map(Tree::text).find(|it| it.starts_with('P')).map(str::to_owned)
    };
    own.head() == theirs.head()
        && own.sole_hole().is_none()
        && (matches!(own.head(), "hand" | "dice")
            || own.name() == theirs.name() && owner(own) == owner(theirs))
}

/// Whether rules with this text use an item. They may use it without its name if it has an owner.
fn is_needed(item: &Tree, text: &str) -> bool {
    let is_named = item.name().is_none_or(|name| text.contains(&format!("\"{name}")));
    match item.head() {
        "piece" => {
            is_named || item.says("Shared") && text.contains("(sow") || text.contains("(move Add")
        }
        "regions" => is_named || item.children.iter().any(|it| it.text().starts_with('P')),
        "map" => is_named && text.contains("(mapEntry"),
        "dice" => text.contains("(roll"),
        _ => true,
    }
}
