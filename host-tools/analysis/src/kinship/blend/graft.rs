//! The single changes that make one game more like another.

use std::collections::{BTreeSet, VecDeque};

use super::twig::{Twig, without_owner};

/// The characters of a rule that are quoted.
const QUOTED: usize = 70;

/// One argument of the host that is replaced, dropped or added.
pub(super) struct Graft<'a> {
    /// The way from the root to that argument.
    path: Vec<usize>,
    pub old: Option<&'a Twig>,
    pub new: Option<&'a Twig>,
}

impl<'a> Graft<'a> {
    /// Where the two trees differ, the largest rules first.
    pub fn between(host: &'a Twig, donor: &'a Twig, most: usize) -> Vec<Self> {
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
                if old.name == new.name {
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
    pub fn on(&self, host: &Twig, donor: &Twig) -> Twig {
        let mut game = host.clone();
        let (&index, way) = self.path.split_last().expect("the root is never replaced");
        let parent = way.iter().fold(&mut game, |twig, &step| &mut twig.children[step]);
        parent.children.splice(index..index + usize::from(self.old.is_some()), self.new.cloned());
        let strings = self.new.into_iter().flat_map(Twig::all).filter_map(Twig::string);
        let named = BTreeSet::from_iter(strings.map(without_owner));
        if let Some(equipment) = game.equipment() {
            let own = BTreeSet::from_iter(equipment.iter().filter_map(Twig::title));
            let is_wanted = |title| named.contains(without_owner(title)) && !own.contains(title);
            let items = donor.children.iter().filter(|child| child.name == "equipment");
            let items = items.flat_map(|it| &it.children).flat_map(|list| &list.children);
            let wanted =
                Vec::from_iter(items.filter(|it| it.title().is_some_and(is_wanted)).cloned());
            equipment.extend(wanted);
        }
        game
    }

    /// What it does to `host`, such as `In (piece "Queen"), (move Step ...) becomes (move Slide ...)`.
    pub fn in_words(&self, host: &Twig) -> String {
        let (mut twig, mut place) = (host, String::new());
        for &step in &self.path[..self.path.len() - 1] {
            twig = &twig.children[step];
            match twig.title() {
                Some(title) => place += &format!(" ({} \"{title}\")", twig.name),
                None if ["board", "start", "play", "end"].contains(&twig.name.as_str()) => {
                    place += &format!(" ({})", twig.name);
                }
                None => {}
            }
        }
        let change = match [self.old, self.new].map(|twig| twig.map(Twig::to_string)) {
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
fn may_change(old: Option<&Twig>, new: Option<&Twig>) -> bool {
    old.into_iter().chain(new).all(|twig| {
        let is_bare = twig.is_value && twig.label.is_empty() && old.and(new).is_none();
        !is_bare && twig.string().is_none() && !["players", "place"].contains(&twig.name.as_str())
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
    ours: &'a Twig,
    theirs: &'a Twig,
) -> Vec<(usize, Option<&'a Twig>, Option<&'a Twig>)> {
    let (is_list, ours, theirs) = (ours.is_list(), &ours.children, &theirs.children);
    let fit = |one: usize, other: usize| {
        let (old, new) = (&ours[one], &theirs[other]);
        let may_replace = old.label == new.label
            && old.is_value == new.is_value
            && (old.name == new.name || !is_list && old.name != "then" && new.name != "then");
        let is_namesake = old.title().is_some() && old.title() == new.title();
        let agreements = [old.name == new.name, is_namesake, old == new].map(f64::from);
        may_replace.then(|| agreements.iter().sum::<f64>() + old.likeness(new))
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
    fits.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut partners = vec![None; ours];
    for (_, one, other) in fits {
        if partners[one].is_none() && !partners.contains(&Some(other)) {
            partners[one] = Some(other);
        }
    }
    partners
}

/// The ludeme inside `outer` that has the name of `wanted` and is most like it, and the way there.
fn namesake<'a>(outer: &'a Twig, wanted: &Twig) -> Option<(Vec<usize>, &'a Twig)> {
    let found = outer.children.iter().enumerate().filter_map(|(index, child)| {
        let own = (child.name == wanted.name).then(|| (Vec::new(), child));
        let (way, twig) = own.or_else(|| namesake(child, wanted))?;
        Some(([vec![index], way].concat(), twig))
    });
    found.max_by(|one, other| one.1.likeness(wanted).total_cmp(&other.1.likeness(wanted)))
}

/// The donor, with each piece that the host lacks named after its likeliest counterpart there.
pub(super) fn recast(donor: &Twig, host: &Twig) -> Twig {
    let pieces = |game: &Twig| {
        let names = game.all().filter(|twig| twig.name == "piece").filter_map(Twig::title);
        BTreeSet::from_iter(names.map(|name| without_owner(name).to_owned()))
    };
    // A piece is known by how it moves and where it starts.
    let traits = |game: &Twig, piece: &str| {
        let is_its = |twig: &&Twig| twig.title().map(without_owner) == Some(piece);
        Twig { children: game.all().filter(is_its).cloned().collect(), ..game.children[0].clone() }
    };
    let (ours, theirs) = (pieces(host), pieces(donor));
    let [(own, own_traits), (foreign, foreign_traits)] =
        [(host, &ours, &theirs), (donor, &theirs, &ours)].map(|(game, pieces, others)| {
            let names = Vec::from_iter(pieces.difference(others));
            let traits = Vec::from_iter(names.iter().map(|name| traits(game, name)));
            (names, traits)
        });
    let fit = |one: usize, other: usize| Some(own_traits[one].likeness(&foreign_traits[other]));
    let mut donor = donor.clone();
    for (new, partner) in own.iter().zip(best_pairs(own.len(), foreign.len(), fit)) {
        partner.into_iter().for_each(|old| donor.rename(foreign[old], new));
    }
    donor
}
