//! The known games that lend their rules, and what they offer for a hole.

use std::collections::BTreeMap;

use pocketlud_language::{Description, Node, Variant};
use rayon::prelude::*;

use super::Search;
use super::cast::Cast;
use super::site::{Setting, Site};
use crate::kinship::genome::Part;
use crate::kinship::{Known, Profile, Specimen};

const MAX_DONORS: usize = 300;
/// The share of a donor's nearness that is that of its equipment and start.
const EQUIPMENT_SHARE: f64 = 0.25;
/// A donor that is nearer by this much counts e times as much. Most of the weight goes to near
/// kin, and the rest to a wider circle, in case the kin are all of one mind.
const SCALES_AND_SHARES: [(f64, f64); 2] = [(0.06, 0.8), (0.15, 0.2)];
/// The nearest donors also lend the rules of so many of their options' other items, at these odds.
const DONORS_WITH_VARIANTS: usize = 24;
const VARIANTS: usize = 12;
const VARIANT_ODDS: f64 = 0.3;

/// The games nearest to a partial one and to those that the user names, the nearest first.
pub(super) struct Donors<'a> {
    pub games: Vec<Donor<'a>>,
    known: &'a Known,
    cast: Cast,
}

pub(super) struct Donor<'a> {
    pub game: &'a Specimen,
    variants: Vec<Description>,
    profile: Profile,
    /// The weights of all donors add up to 1.
    pub weight: f64,
}

/// A rule that may fill a hole.
pub(super) struct Filling {
    pub text: String,
    /// Its share of all the votes for the hole.
    pub support: f64,
    /// The indices of the donors that have it, the keenest first.
    pub donors: Vec<usize>,
}

impl<'a> Donors<'a> {
    pub fn new(partial: &Specimen, search: &Search<'a>) -> Self {
        let Search { known, like, .. } = *search;
        let (own, named) =
            (known.profile(partial), Vec::from_iter(like.iter().map(|it| known.profile(it))));
        let nearness = |profile: &Profile| {
            let [equipment, start] =
                [Part::Equipment, Part::Start].map(|part| own.likeness_in(profile, part));
            let to_own = EQUIPMENT_SHARE * equipment.midpoint(start)
                + (1.0 - EQUIPMENT_SHARE) * own.likeness(profile);
            let to_named = named.iter().map(|it| it.likeness(profile)).reduce(f64::max);
            to_named.map_or(to_own, |to_named| to_own.midpoint(to_named))
        };
        let others = known
            .games()
            .iter()
            .zip(&known.profiles)
            .filter(|(game, _)| !like.iter().any(|it| it.is(game)));
        let all = like.iter().zip(&named).chain(others);
        let mut near = Vec::from_iter(all.map(|(game, profile)| (game, nearness(profile))));
        near.sort_by(|one, other| other.1.total_cmp(&one.1));
        near.truncate(MAX_DONORS);
        let mut weights = vec![0.0; near.len()];
        for (scale, share) in SCALES_AND_SHARES {
            let odds = near.iter().map(|donor| (donor.1 / scale).exp());
            let whole: f64 = odds.clone().sum();
            weights.iter_mut().zip(odds).for_each(|(weight, odds)| *weight += share * odds / whole);
        }
        let donor = |(rank, (game, _)): (usize, (&'a Specimen, f64))| {
            let most = if rank < DONORS_WITH_VARIANTS { VARIANTS } else { 0 };
            let expand = |variant| {
                Description::expand(&game.source, search.catalog.library(), &variant).ok()
            };
            let variants =
                other_variants(&game.description).take(most).filter_map(expand).collect();
            Donor { game, variants, profile: known.profile(game), weight: weights[rank] }
        };
        let games = near.into_par_iter().enumerate().map(donor).collect();
        Self { games, known, cast: Cast::of(partial) }
    }

    /// How like the donors a completed game is, from 0 to 1.
    pub fn closeness(&self, game: &Specimen) -> f64 {
        let profile = self.known.profile(game);
        self.games.iter().map(|donor| donor.weight * profile.likeness(&donor.profile)).sum()
    }

    /// What the donors have in places like `hole`, the best supported first.
    pub fn fillings(&self, hole: &Setting, allows: impl Fn(&str) -> bool) -> Vec<Filling> {
        let offers: Vec<_> = self.games.par_iter().map(|donor| self.offers(donor, hole)).collect();
        let mut votes = BTreeMap::<String, Vec<(f64, usize)>>::new();
        for (donor, offers) in offers.into_iter().enumerate() {
            for (text, fit) in
                offers.into_iter().filter(|(text, _)| allows(text) && !hole.beside.contains(text))
            {
                votes.entry(text).or_default().push((fit * self.games[donor].weight, donor));
            }
        }
        let whole: f64 = votes.values().flatten().map(|vote| vote.0).sum();
        let mut fillings = Vec::from_iter(votes.into_iter().map(|(text, mut votes)| {
            votes.sort_by(|one, other| other.0.total_cmp(&one.0));
            let support = votes.iter().map(|vote| vote.0).sum::<f64>() / whole;
            Filling { text, support, donors: votes.into_iter().map(|vote| vote.1).collect() }
        }));
        fillings.sort_by(|one, other| other.support.total_cmp(&one.support));
        fillings
    }

    /// A donor votes once for a rule, however often it says it.
    fn offers(&self, donor: &Donor<'_>, hole: &Setting) -> BTreeMap<String, f64> {
        let (cast, mut offers) = (Cast::of(donor.game), BTreeMap::<_, f64>::new());
        let variants = donor.variants.iter().map(|variant| (variant, VARIANT_ODDS));
        let texts = [(&donor.game.description, 1.0)].into_iter().chain(variants);
        let sites = texts.flat_map(|(text, odds)| {
            Site::all_like(text.game(), hole).into_iter().map(move |site| (site, odds))
        });
        for (site, odds) in sites {
            let fit = odds * hole.fit(&site.setting());
            let nodes: Vec<&Node> = match site.nodes[..] {
                [list] if hole.is_in_list && list.is_list() => list.children().iter().collect(),
                _ => site.nodes,
            };
            for (text, odds) in self.cast.recast(&nodes, &cast) {
                // A hole's label is written before it already.
                let unlabelled = hole.label.as_ref().and_then(|label| text.get(label.len() + 1..));
                let best = offers.entry(unlabelled.unwrap_or(&text).to_owned()).or_default();
                *best = best.max(fit * odds);
            }
        }
        offers
    }
}

/// The variants that differ from this one in one option. Sizes, which come in long lists, are last.
fn other_variants(description: &Description) -> impl Iterator<Item = Variant> {
    let mut options = Vec::from_iter(description.options());
    options.sort_by_key(|option| option.items.len());
    options.into_iter().flat_map(|option| {
        let others = option.items.iter().filter(|&item| *item != option.items[option.selected]);
        others.map(|item| Variant {
            options: vec![format!("{}/{}", option.name, item.name)],
            ruleset: None,
        })
    })
}
