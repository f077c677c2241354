//! The start, the play and the end.

use super::holes::open_sites;
use super::muster::{Force, recruit};
use super::{GRAVE, Grafting, LARGE, SMALL, equipment};
use crate::reconstruction::candidate::How;
use crate::reconstruction::layout::{Layout, Pile};
use crate::tree::Tree;

/// Whether a hole stands for all the moves of a turn, at least in one phase.
pub(super) fn lacks_play(rules: &Tree) -> bool {
    rules.find("play").is_none()
        || rules.all().any(|it| it.head() == "play" && it.sole_hole().is_some())
}

fn is_phases(part: &Tree) -> bool {
    part.is_list() && part.child("phase").is_some()
}

impl Grafting<'_> {
    /// The `(rules ...)`, with the lender's where they have a hole.
    pub(super) fn rules(&mut self, own: &Tree, players: &Tree, items: &[Tree]) -> Option<Tree> {
        let theirs = self.lender.child("rules")?.clone();
        let open = own.children.iter().find_map(Tree::hole);
        let hole_for = |head| own.child(head).map_or(open, Tree::sole_hole);
        let mut parts = Vec::from_iter(own.child("meta").cloned());
        if let (Some(hole), None, Some(meta)) = (open, own.child("meta"), theirs.child("meta")) {
            self.ledger.lend(hole, How::Borrowed, [meta]);
            parts.push(meta.clone());
        }
        let start = self.start(own, &theirs, players, items)?;
        parts.extend((!start.is_empty()).then(|| Tree::call("start", [Tree::list(start)])));

        let is_play = |part: &&Tree| part.head() == "play" || is_phases(part);
        let has_end = own.all().any(|it| it.head() == "end" && it.sole_hole().is_none());
        let has_phases = own.children.iter().any(is_phases);
        let mut play;
        if let Some(hole) = hole_for("play").filter(|_| !has_phases) {
            play = Vec::from_iter(theirs.children.iter().filter(is_play).cloned());
            for part in play.iter_mut().filter(|_| has_end) {
                part.edit(&mut |phase| phase.children.retain(|it| it.head() != "end"));
            }
            self.ledger.doubt(own.child("play").is_some() && play.iter().any(is_phases), SMALL);
            self.lend_rules(hole, inside(own, "play", &play));
        } else {
            play = Vec::from_iter(own.children.iter().filter(is_play).cloned());
            play.iter_mut().for_each(|part| part.edit(&mut |it| self.fill_phase(it, &theirs)));
        }
        let ends_in_phase = play.iter().any(|part| part.find("end").is_some());
        parts.append(&mut play);

        match hole_for("end").filter(|_| !has_end || own.child("end").is_some()) {
            Some(hole) => {
                let end = theirs.child("end").or(theirs.find("end").filter(|_| !ends_in_phase));
                let end = Vec::from_iter(end.cloned());
                self.lend_rules(hole, inside(own, "end", &end));
                parts.extend(end);
            }
            None => parts.extend(own.child("end").cloned()),
        }
        Some(Tree::call("rules", parts))
    }

    /// An open play or end of one phase takes the lender's last, which is that of its main phase.
    fn fill_phase(&mut self, part: &mut Tree, theirs: &Tree) {
        let last = theirs.all().filter(|it| it.head() == part.head()).last();
        if let (Some(hole), Some(last)) = (part.sole_hole(), last) {
            self.ledger.doubt(theirs.children.iter().any(is_phases), LARGE);
            self.lend_rules(hole, &last.children);
            part.children.clone_from(&last.children);
        }
    }

    fn start(
        &mut self,
        own: &Tree,
        theirs: &Tree,
        players: &Tree,
        items: &[Tree],
    ) -> Option<Vec<Tree>> {
        let [given, theirs] =
            [own, theirs].map(|it| it.child("start").map(Tree::members).unwrap_or_default());
        let hole = match own.child("start") {
            Some(_) => given.iter().find_map(|rule| rule.hole()),
            None => own.children.iter().find_map(Tree::hole),
        };
        let mut start =
            Vec::from_iter(given.iter().filter(|rule| rule.hole().is_none()).map(|&it| it.clone()));
        let is_open = hole.is_some() || given.is_empty() && lacks_play(own);
        if !is_open && start.iter().all(|rule| open_sites(rule).is_none()) {
            self.compare_starts();
            return Some(start);
        }

        let mut forces = Force::all_of(&self.chart, &self.casting);
        self.keep_unplaced(&mut forces, &start, is_open, players, items)?;
        let is_sown = self.lender.find("sow").is_some();
        let kept =
            if is_sown { 1.0 } else { recruit(&mut forces, &self.chart, self.stock.evidence)? };
        self.ledger.fit *= kept * kept;
        let mut taken = Vec::from_iter(self.chart.onto.piles.iter().map(|pile| pile.site));
        forces.sort_by_key(|force| force.on_board);
        let is_as_lent = is_sown || start.is_empty() && self.chart.is_same && kept == 1.0;
        let lent =
            theirs.into_iter().filter(|rule| is_open && (is_as_lent || rule.head() != "place"));
        let mut lent = Vec::from_iter(lent.cloned());
        for force in forces.iter().filter(|_| !is_as_lent) {
            let open = start.iter_mut().filter(|rule| rule.name() == Some(&force.name));
            let Some((hole, rule)) = open.filter_map(|rule| Some((open_sites(rule)?, rule))).next()
            else {
                lent.extend(force.places(&self.chart, &self.casting, &mut taken)?);
                continue;
            };
            let sites =
                Tree::list(force.sites(&self.chart, &mut taken)?.into_iter().map(Tree::value));
            self.ledger.lend(hole, How::Fitted, [&sites]);
            rule.edit(&mut |it| {
                if it.hole() == Some(hole) {
                    it.set(sites.clone())
                }
            });
        }
        match hole {
            Some(hole) => {
                self.ledger.lend(hole, if is_as_lent { How::Borrowed } else { How::Fitted }, &lent)
            }
            None if lent.is_empty() => {}
            None => {
                self.ledger.fit *= LARGE;
                self.ledger.add(&lent);
            }
        }
        self.ledger
            .doubt(own.child("start").is_some() && start.is_empty() && lent.is_empty(), LARGE);
        start.append(&mut lent);
        Some(start)
    }

    /// Leaves the forces that `start` does not place itself, with the room that it gives them.
    fn keep_unplaced(
        &self,
        forces: &mut Vec<Force>,
        start: &[Tree],
        is_open: bool,
        players: &Tree,
        items: &[Tree],
    ) -> Option<()> {
        let onto = self.chart.onto;
        let placed =
            |name: &str| onto.count(|pile| onto.equipment().pieces[pile.kind].name == name);
        let open_rule = |name: &str| {
            start.iter().find(|it| it.name() == Some(name) && open_sites(it).is_some())
        };
        forces.retain(|force| {
            open_rule(&force.name).is_some() || is_open && placed(&force.name) == 0
        });
        for force in forces {
            let Some(mut rule) = open_rule(&force.name).cloned() else { continue };
            // The whole board in the place of the hole shows which sites the rule lets through.
            let board = Tree::call("sites", [Tree::value("Board")]);
            rule.edit(&mut |it| {
                if it.hole().is_some() || it.head() == "sites" && it.children == [board.clone()] {
                    it.set(board.clone());
                }
            });
            let room = equipment::layout(players, items, &[&rule], self.stock.layouts)?;
            force.room = Some(room.piles.iter().map(|pile| pile.site).collect());
            let held = if placed(&force.name) > 0 { 0 } else { force.in_hand };
            (force.on_board, force.in_hand) = ((force.on_board + held).max(1), 0);
        }
        Some(())
    }

    /// Rules that place pieces need some in a hand, and rules that move them some on the board.
    fn compare_starts(&mut self) {
        let traits = |layout: &Layout| {
            let is_held = |pile: &Pile| !layout.is_on_board(pile.site);
            [layout.piles.iter().any(is_held), !layout.piles.iter().all(is_held)]
        };
        let (from, onto) = (self.chart.from, self.chart.onto);
        self.ledger.doubt(traits(from) != traits(onto), GRAVE);
        self.ledger
            .doubt(from.compiled.game().has_stacks() != onto.compiled.game().has_stacks(), LARGE);
        let [theirs, ours] = [from, onto].map(|layout| layout.count(|_| true).max(1) as f64);
        self.ledger.fit *= (theirs / ours).min(ours / theirs);
    }
}

/// What a hole is said to hold: the arguments, if the ludeme around them was written already.
fn inside<'t>(rules: &Tree, head: &str, parts: &'t [Tree]) -> &'t [Tree] {
    match parts {
        [part] if part.head() == head && rules.child(head).is_some() => &part.children,
        _ => parts,
    }
}
