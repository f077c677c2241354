//! Fitting a borrowed rule to the pieces, regions and sides of the game that takes it.

use std::collections::{BTreeMap, BTreeSet};

use pocketlud_arena::sort;
use pocketlud_language::Node;

use super::print::respelt;
use super::site::likeness;
use crate::kinship::genome::named;
use crate::kinship::{Specimen, descendants};

/// The ways in which one rule is recast.
const MAX_CASTINGS: usize = 6;
/// The odds that a rule of a game with unequal sides is wanted with its sides exchanged.
const EXCHANGED: f64 = 0.5;

/// The things that a game has named.
pub(super) struct Cast {
    roles: Vec<Role>,
    has_unequal_sides: bool,
}

struct Role {
    /// `piece`, `regions`, `map`, `track`, `trigger` or `phase`.
    kind: String,
    name: String,
    /// The ludemes and keywords of its declarations.
    traits: BTreeSet<String>,
}

impl Cast {
    pub fn of(game: &Specimen) -> Self {
        let mut roles = BTreeMap::<_, BTreeSet<_>>::new();
        for node in descendants(game.description.game()) {
            let kind = node.head().filter(|head| {
                ["piece", "regions", "map", "track", "trigger", "phase"].contains(head)
            });
            if let (Some(kind), Some(name)) = (kind, node.children().first().and_then(Node::string))
            {
                let name = if kind == "piece" { split_owner(name).0 } else { name };
                roles
                    .entry((kind, name))
                    .or_default()
                    .extend(descendants(node).map(|it| named(it).0));
            }
        }
        let role = |((kind, name), traits): ((&str, &str), _)| Role {
            kind: kind.to_owned(),
            name: name.to_owned(),
            traits,
        };
        Self {
            roles: roles.into_iter().map(role).collect(),
            has_unequal_sides: game.sides.has_unequal_forces,
        }
    }

    /// The texts that `nodes` of the `donor` may have in this game, each with its odds.
    pub fn recast(&self, nodes: &[&Node], donor: &Self) -> Vec<(String, f64)> {
        let inside = || nodes.iter().flat_map(|node| descendants(node));
        let is_used = |role: &&Role| {
            inside().filter_map(Node::string).any(|text| role.suffix_in(text).is_some())
        };
        let mut castings = vec![(Vec::<(&Role, &Role)>::new(), 1.0)];
        for role in donor.roles.iter().filter(is_used) {
            let heirs = self.heirs(role);
            if heirs.is_empty() {
                continue;
            }
            let longer = castings.iter().flat_map(|(pairs, odds)| {
                heirs
                    .iter()
                    .map(move |&(heir, fit)| ([&pairs[..], &[(role, heir)]].concat(), odds * fit))
            });
            castings = longer.collect();
            sort::falling(&mut castings, |it| it.1);
            castings.truncate(MAX_CASTINGS);
        }
        let may_exchange = self.has_unequal_sides && donor.has_unequal_sides;
        let sides = [(false, 1.0), (true, EXCHANGED)];
        let mut texts = Vec::new();
        for &(is_exchanged, chance) in &sides[..=usize::from(may_exchange)] {
            for (pairs, odds) in &castings {
                let respell = |node: &Node| respell(node, pairs, is_exchanged);
                let text =
                    Vec::from_iter(nodes.iter().map(|node| respelt(node, &respell))).join(" ");
                texts.push((text, odds * chance));
            }
        }
        texts
    }

    /// What here may take the part of `role`: its namesake, or else whatever is of its kind.
    fn heirs(&self, role: &Role) -> Vec<(&Role, f64)> {
        let kin = self.roles.iter().filter(|own| own.kind == role.kind);
        if let Some(namesake) = kin.clone().find(|own| own.name == role.name) {
            return vec![(namesake, 1.0)];
        }
        let fits =
            Vec::from_iter(kin.map(|own| (own, (6.0 * likeness(&own.traits, &role.traits)).exp())));
        let whole: f64 = fits.iter().map(|fit| fit.1).sum();
        fits.into_iter().map(|(own, fit)| (own, fit / whole)).collect()
    }
}

impl Role {
    /// If `text` names this, the number of the owner that follows a piece's name.
    fn suffix_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        let (name, owner) = if self.kind == "piece" { split_owner(text) } else { (text, "") };
        (name == self.name).then_some(owner)
    }
}

fn respell(node: &Node, pairs: &[(&Role, &Role)], is_exchanged: bool) -> Option<String> {
    let seat = |number| match (number, is_exchanged) {
        ("1", true) => "2",
        ("2", true) => "1",
        _ => number,
    };
    if let Some(word) = node.word() {
        return word.strip_prefix('P').map(|rest| format!("P{}", seat(rest)));
    }
    let text = node.string()?;
    pairs
        .iter()
        .find_map(|(role, heir)| Some(format!("\"{}{}\"", heir.name, seat(role.suffix_in(text)?))))
}

/// `Pawn1` as `Pawn` and `1`.
pub(super) fn split_owner(piece: &str) -> (&str, &str) {
    piece.split_at(piece.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}
