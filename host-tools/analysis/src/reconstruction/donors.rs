//! The known games that lend their rules, and what they offer for a hole.

use std::collections::{BTreeMap, BTreeSet};

use pocketlud_arena::{parallel, sort};
use pocketlud_language::{Description, Node, Variant};

use super::Search;
use super::cast::Cast;
use super::evidence::is_real;
use super::partial::hole_of;
use super::site::{Setting, Site, likeness};
use super::task::Task;
use crate::Attestation;
use crate::kinship::genome::Part;
use crate::kinship::{Known, Profile, Specimen, descendants};

const MAX_DONORS: usize = 300;
/// The share of a donor's nearness that is that of its equipment and start.
const EQUIPMENT_SHARE: f64 = 0.25;
/// The shares where much is missing: of the equipment, of any other part that is known, and of the
/// names of the pieces.
const SPARSE_SHARES: [f64; 2] = [0.35, 0.15];
const NAMES_SHARE: f64 = 0.1;
/// What it adds to a donor's nearness to be attested in the same place and time.
const HISTORY_SHARE: f64 = 0.25;
/// For a whole game of no known place or time, a donor that is dated at all is this near.
const DATED: f64 = 0.3;
/// Where much is missing, the holes share so many ballots, each on so many of a donor's places.
const SPARSE_BALLOTS: usize = 200;
const SPARSE_PLACES: usize = 40;
/// A donor that is nearer by this much counts e times as much. Most of the weight goes to near
/// kin, and the rest to a wider circle, in case the kin are all of one mind.
const SCALES_AND_SHARES: [(f64, f64); 2] = [(0.06, 0.8), (0.15, 0.2)];
/// The nearest donors also lend the rules of so many of their options' other items, at these odds.
/// They are fewer where whole games are borrowed.
const VARIANTS: [(usize, usize); 2] = [(24, 12), (12, 3)];
const VARIANT_ODDS: f64 = 0.3;

/// The games nearest to a partial one and to those that the user names, the nearest first.
pub(super) struct Donors<'a> {
    pub games: Vec<Donor<'a>>,
    pub known: &'a Known,
    cast: Cast,
    /// How many donors vote for a hole, and from how many of their places at most.
    voters: usize,
    places: usize,
}

pub(super) struct Donor<'a> {
    pub game: &'a Specimen,
    variants: Vec<Description>,
    pub profile: Profile,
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

impl Donor<'_> {
    /// Its default variant and some others, each with its odds.
    pub fn variants(&self) -> impl Iterator<Item = (&Description, f64)> {
        let others = self.variants.iter().map(|variant| (variant, VARIANT_ODDS));
        [(&self.game.description, 1.0)].into_iter().chain(others)
    }
}

impl<'a> Donors<'a> {
    /// If `is_sparse`, too much is missing for the games to be compared as wholes.
    pub fn new(task: &Task<'_>, is_sparse: bool, search: &Search<'a>) -> Self {
        let (Search { known, like, .. }, partial, evidence) =
            (*search, task.game(), &task.evidence);
        let (own, named) =
            (known.profile(partial), Vec::from_iter(like.iter().map(|it| known.profile(it))));
        let (parts, pieces) = (known_parts(partial), piece_names(partial));
        let by_rules = |game: &Specimen, profile: &Profile| {
            if is_sparse {
                let by_parts =
                    parts.iter().map(|&(part, share)| share * own.likeness_in(profile, part));
                let by_names =
                    if pieces.is_empty() { 0.0 } else { likeness(&pieces, &piece_names(game)) };
                return by_parts.sum::<f64>() + NAMES_SHARE * by_names;
            }
            let [equipment, start] =
                [Part::Equipment, Part::Start].map(|part| own.likeness_in(profile, part));
            EQUIPMENT_SHARE * equipment.midpoint(start)
                + (1.0 - EQUIPMENT_SHARE) * own.likeness(profile)
        };
        let by_age = |game: &Specimen| {
            let is_dated = is_sparse && Attestation::of(&game.description).years.is_some();
            DATED * f64::from(is_dated)
        };
        let nearness = |game: &Specimen, profile: &Profile| {
            let to_own = by_rules(game, profile);
            let to_named = named.iter().map(|it| it.likeness(profile)).reduce(f64::max);
            let odds = evidence.odds(partial.description.game(), game);
            to_named.map_or(to_own, |to_named| to_own.midpoint(to_named))
                + HISTORY_SHARE * evidence.nearness(game).unwrap_or_else(|| by_age(game))
                + SCALES_AND_SHARES[0].0 * odds.ln()
        };
        let others = known.games().iter().zip(&known.profiles);
        let others = others.filter(|(game, _)| is_real(game) && !like.iter().any(|it| it.is(game)));
        let all = Vec::from_iter(like.iter().zip(&named).chain(others));
        let mut near = parallel::map(all, |(game, profile)| (game, nearness(game, profile)));
        sort::falling(&mut near, |it| it.1);
        near.truncate(MAX_DONORS);
        let mut weights = vec![0.0; near.len()];
        for (scale, share) in SCALES_AND_SHARES {
            let odds = near.iter().map(|donor| (donor.1 / scale).exp());
            let whole: f64 = odds.clone().sum();
            weights.iter_mut().zip(odds).for_each(|(weight, odds)| *weight += share * odds / whole);
        }
        let donor = |(rank, (game, _)): (usize, (&'a Specimen, f64))| {
            let (donors, most) = VARIANTS[usize::from(is_sparse)];
            let most = if rank < donors { most } else { 0 };
            let expand = |variant| {
                Description::expand(&game.source, search.catalog.library(), &variant).ok()
            };
            let variants =
                other_variants(&game.description).take(most).filter_map(expand).collect();
            Donor { game, variants, profile: known.profile(game), weight: weights[rank] }
        };
        let games = parallel::map(near.into_iter().enumerate(), donor);
        let holes = descendants(partial.description.game()).filter_map(|it| hole_of(it.word()?));
        let holes = BTreeSet::from_iter(holes).len().max(1);
        let (voters, places) = if is_sparse {
            (SPARSE_BALLOTS.div_ceil(holes), SPARSE_PLACES)
        } else {
            (MAX_DONORS, usize::MAX)
        };
        Self { games, known, cast: Cast::of(partial), voters, places }
    }

    /// How like the donors a completed game is, from 0 to 1.
    pub fn closeness(&self, game: &Specimen) -> f64 {
        let profile = self.known.profile(game);
        self.games.iter().map(|donor| donor.weight * profile.likeness(&donor.profile)).sum()
    }

    /// What the donors have in places like `hole`, the best supported first.
    pub fn fillings(&self, hole: &Setting, allows: impl Fn(&str) -> bool) -> Vec<Filling> {
        let offers =
            parallel::map(self.games.iter().take(self.voters), |donor| self.offers(donor, hole));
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
            sort::falling(&mut votes, |it| it.0);
            let support = votes.iter().map(|vote| vote.0).sum::<f64>() / whole;
            Filling { text, support, donors: votes.into_iter().map(|vote| vote.1).collect() }
        }));
        sort::falling(&mut fillings, |it| it.support);
        fillings
    }

    /// A donor votes once for a rule, however often it says it.
    fn offers(&self, donor: &Donor<'_>, hole: &Setting) -> BTreeMap<String, f64> {
        let (cast, mut offers) = (Cast::of(donor.game), BTreeMap::<_, f64>::new());
        let sites = donor.variants().flat_map(|(text, odds)| {
            Site::all_like(text.game(), hole).into_iter().map(move |site| (site, odds))
        });
        for (site, odds) in sites.take(self.places) {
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

/// The parts in which a partial game has more than a frame for holes, each with its share.
fn known_parts(partial: &Specimen) -> Vec<(Part, f64)> {
    let [equipment, other] = SPARSE_SHARES;
    let parts = [
        (Part::Equipment, equipment),
        (Part::Start, other),
        (Part::Play, other),
        (Part::End, other),
    ];
    let is_known = |(part, _): &(Part, f64)| {
        let genes = partial.genome.0[*part as usize].descendants();
        let frames = ["players", "equipment", "rules", "start", "play", "end", "move", "or"];
        genes.filter(|gene| gene.is_ludeme).any(|gene| !frames.contains(&gene.name.as_str()))
    };
    parts.into_iter().filter(is_known).collect()
}

fn piece_names(game: &Specimen) -> BTreeSet<String> {
    let equipment = game.description.game().find("equipment").into_iter().flat_map(descendants);
    let pieces = equipment.filter(|node| node.head() == Some("piece"));
    pieces.filter_map(|piece| Some(piece.children().first()?.string()?.to_owned())).collect()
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
