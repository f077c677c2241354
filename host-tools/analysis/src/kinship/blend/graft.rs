//! The single changes that make one game more like another.

use std::collections::{BTreeSet, VecDeque};

use pocketlud_arena::sort;

use super::rules::{equipment, likeness, rename, title, without_owner};
use crate::tree::Tree;

/// The characters of a rule that are quoted.
const QUOTED: usize = 70;

/// One argument of the host that is replaced, dropped or added.
pub(super) struct Graft<'a> {
    /// The way from the root to that argument.
    path: Vec<usize>,
    pub old: Option<&'a Tree>,
    pub new: Option<&'a Tree>,
}

impl<'a> Graft<'a> {
    /// Where the two trees differ, the largest rules first.
    pub fn between(host: &'a Tree, donor: &'a Tree, most: usize) -> Vec<Self> {
        let (mut grafts, mut pending) = (Vec::new(), VecDeque::from([(Vec::new(), host, donor)]));
        while let Some((path, ours, theirs)) = pending.pop_front().filter(|_| grafts.len() < most) {
            let way = |index: usize| [&path[..], &[index]].concat();
            for (index, old, new) in paired(ours, theirs) {
                if old == new || !may_change(old, new) {
                    continue;
                }
                grafts.push(Self { path: way(index), old, new });
                let Some((old, new)) = old.zip(new) else { continue };
                // One game may have wrapped in a condition or a choice what the other has bare.
                if old.word() == new.word() {
                    pending.push_back((way(index), old, new));
                } else if let Some((_, inner)) = namesake(new, old) {
                    pending.push_back((way(index), old, inner));
                } else if let Some((steps, inner)) = namesake(old, new) {
                    pending.push_back(([way(index), steps].concat(), inner, new));
                }
            }
        }
        grafts.truncate(most);
        grafts
    }

    /// The host after the change, with the donor's pieces and regions that the new rule names.
    pub fn on(&self, host: &Tree, donor: &Tree) -> Tree {
        let mut game = host.clone();
        let (&index, way) = self.path.split_last().expect("the root is never replaced");
        let parent = way.iter().fold(&mut game, |tree, &step| &mut tree.children[step]);
        parent.children.splice(index..index + usize::from(self.old.is_some()), self.new.cloned());
        let strings = self.new.into_iter().flat_map(Tree::all).filter_map(Tree::string);
        let named = BTreeSet::from_iter(strings.map(without_owner));
        if let Some(equipment) = equipment(&mut game) {
            let own = BTreeSet::from_iter(equipment.iter().filter_map(title));
            let is_wanted = |name| named.contains(without_owner(name)) && !own.contains(name);
            let items = donor.children.iter().filter(|child| child.word() == "equipment");
            let items = items.flat_map(|it| &it.children).flat_map(|list| &list.children);
            let wanted =
                Vec::from_iter(items.filter(|it| title(it).is_some_and(is_wanted)).cloned());
            equipment.extend(wanted);
        }
        game
    }

    /// What it does to `host`, such as `In (piece "Queen"), (move Step ...) becomes (move Slide ...)`.
    pub fn in_words(&self, host: &Tree) -> String {
        let (mut tree, mut place) = (host, String::new());
        for &step in &self.path[..self.path.len() - 1] {
            tree = &tree.children[step];
            match title(tree) {
                Some(title) => place += &format!(" ({} \"{title}\")", tree.word()),
                None if ["board", "start", "play", "end"].contains(&tree.word()) => {
                    place += &format!(" ({})", tree.word());
                }
                None => {}
            }
        }
        let change = match [self.old, self.new].map(|tree| tree.map(Tree::to_string)) {
            [Some(old), Some(new)] => {
                let from = parting(&old, &new);
                format!("{} becomes {}", quoted(&old, from), quoted(&new, from))
            }
            [Some(old), None] => format!("{} is dropped", quoted(&old, 0)),
            [None, new] => format!("{} is added", quoted(&new.unwrap_or_default(), 0)),
        };
        format!("In{}: {change}", if place.is_empty() { " (game)" } else { &place })
    }
}

/// The players, names, and where one side starts make sense only with the rest of their game. So
/// does a bare value, unless another takes its place.
fn may_change(old: Option<&Tree>, new: Option<&Tree>) -> bool {
    old.into_iter().chain(new).all(|tree| {
        let is_bare = tree.is_value() && tree.label.is_none() && old.and(new).is_none();
        !is_bare && tree.string().is_none() && !["players", "place"].contains(&tree.word())
    })
}

/// Where to start quoting two rules, so that their first difference shows.
fn parting(old: &str, new: &str) -> usize {
    let same = old.bytes().zip(new.bytes()).take_while(|(one, other)| one == other).count();
    let mut brackets = old.match_indices('(').map(|(at, _)| at).filter(|&at| at <= same);
    if same < QUOTED / 2 { 0 } else { brackets.find(|at| same - at < QUOTED / 2).unwrap_or(0) }
}

fn quoted(rule: &str, from: usize) -> String {
    let rest = rule.get(from..).unwrap_or(rule);
    let shown = String::from_iter(rest.chars().take(QUOTED));
    let [before, after] =
        [from > 0, shown.len() < rest.len()].map(|is_cut| "…".repeat(is_cut.into()));
    format!("{before}{shown}{after}")
}

/// The arguments of two ludemes, each with its counterpart and its place among `ours`.
fn paired<'a>(
    ours: &'a Tree,
    theirs: &'a Tree,
) -> Vec<(usize, Option<&'a Tree>, Option<&'a Tree>)> {
    let (is_list, ours, theirs) = (ours.is_list(), &ours.children, &theirs.children);
    let fit = |one: usize, other: usize| {
        let (old, new) = (&ours[one], &theirs[other]);
        let may_replace = old.label == new.label
            && old.is_value() == new.is_value()
            && (old.word() == new.word()
                || !is_list && old.word() != "then" && new.word() != "then");
        let is_namesake = title(old).is_some() && title(old) == title(new);
        let agreements = [old.word() == new.word(), is_namesake, old == new].map(f64::from);
        may_replace.then(|| agreements.iter().sum::<f64>() + likeness(old, new))
    };
    let partners = best_pairs(ours.len(), theirs.len(), fit);
    let old = ours.iter().zip(&partners).enumerate();
    let mut pairs =
        Vec::from_iter(old.map(|(at, (old, it))| (at, Some(old), it.map(|it| &theirs[it]))));
    let mut at = 0;
    for (index, new) in theirs.iter().enumerate() {
        match partners.iter().position(|&partner| partner == Some(index)) {
            Some(own) => at = own + 1,
            None => pairs.push((at, None, Some(new))),
        }
    }
    pairs
}

/// For each of `ours` its partner among `theirs`. Those that fit best are paired first.
fn best_pairs(
    ours: usize,
    theirs: usize,
    fit: impl Fn(usize, usize) -> Option<f64>,
) -> Vec<Option<usize>> {
    let pairs = (0..ours).flat_map(|one| (0..theirs).map(move |other| (one, other)));
    let mut fits =
        Vec::from_iter(pairs.filter_map(|(one, other)| Some((fit(one, other)?, one, other))));
    sort::falling(&mut fits, |it| it.0);
    let mut partners = vec![None; ours];
    for (_, one, other) in fits {
        if partners[one].is_none() && !partners.contains(&Some(other)) {
            partners[one] = Some(other);
        }
    }
    partners
}

/// The ludeme inside `outer` that has the name of `wanted` and is most like it, and the way there.
fn namesake<'a>(outer: &'a Tree, wanted: &Tree) -> Option<(Vec<usize>, &'a Tree)> {
    let found = outer.children.iter().enumerate().filter_map(|(index, child)| {
        let own = (child.word() == wanted.word()).then(|| (Vec::new(), child));
        let (way, tree) = own.or_else(|| namesake(child, wanted))?;
        Some(([vec![index], way].concat(), tree))
    });
    found.max_by(|one, other| likeness(one.1, wanted).total_cmp(&likeness(other.1, wanted)))
}

/// The donor, with each piece that the host lacks named after its likeliest counterpart there.
pub(super) fn recast(donor: &Tree, host: &Tree) -> Tree {
    let pieces = |game: &Tree| {
        let names = game.all().filter(|tree| tree.word() == "piece").filter_map(title);
        BTreeSet::from_iter(names.map(|name| without_owner(name).to_owned()))
    };
    // A piece is known by how it moves and where it starts.
    let traits = |game: &Tree, piece: &str| {
        let is_its = |tree: &&Tree| title(tree).map(without_owner) == Some(piece);
        let mut traits = game.children[0].clone();
        traits.children = game.all().filter(is_its).cloned().collect();
        traits
    };
    let (ours, theirs) = (pieces(host), pieces(donor));
    let [(own, own_traits), (foreign, foreign_traits)] =
        [(host, &ours, &theirs), (donor, &theirs, &ours)].map(|(game, pieces, others)| {
            let names = Vec::from_iter(pieces.difference(others));
            let traits = Vec::from_iter(names.iter().map(|name| traits(game, name)));
            (names, traits)
        });
    let fit = |one: usize, other: usize| Some(likeness(&own_traits[one], &foreign_traits[other]));
    let mut donor = donor.clone();
    for (new, partner) in own.iter().zip(best_pairs(own.len(), foreign.len(), fit)) {
        partner.into_iter().for_each(|old| rename(&mut donor, foreign[old], new));
    }
    donor
}
