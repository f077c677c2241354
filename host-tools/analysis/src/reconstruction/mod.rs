//! Completing a description from the ludemes of known games.
//!
//! Games near the partial one vote for what they have in places like its holes. The best supported
//! completions are compiled, merged where they play alike, played, and ranked.

mod behaviour;
mod candidate;
mod cast;
mod completion;
mod donors;
mod partial;
pub(crate) mod print;
mod quality;
mod report;
mod site;
mod trial;

use pocketlud_catalog::Catalog;
use pocketlud_language::{Source, Variant};
use rand::SeedableRng;
use rayon::prelude::*;
use serde::Serialize;

pub use self::candidate::{Candidate, Rule};
use self::completion::Completion;
use self::donors::{Donors, Filling};
pub(crate) use self::partial::is_partial;
use self::partial::{Draft, Partial, marker};
use self::site::Site;
use self::trial::Trial;
use crate::{Error, Known, Specimen};
use pocketlud_arena::seed::Random;

/// Of more combinations of alternatives, so many are drawn at random.
const MAX_DRAFTS: usize = 64;
/// The fewest candidates whose quality is measured.
const FINALISTS: usize = 12;

/// Where missing rules are looked for.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The definitions that the description may use.
    pub catalog: &'a Catalog,
    /// The games that lend their rules.
    pub known: &'a Known,
    /// Games that the result should resemble. They lend their rules too.
    pub like: &'a [Specimen],
    /// The variant of the partial description.
    pub variant: &'a Variant,
    /// How many candidates are wanted.
    pub most: usize,
    /// The seed of every game.
    pub seed: u64,
}

/// The likeliest whole games behind a partial description.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reconstruction {
    /// The name of the partial description's file, without the extension.
    pub game: String,
    /// How many combinations the alternatives have. No more than 64 are tried.
    pub combinations: usize,
    /// How many completions were tried.
    pub tried: usize,
    /// How many of them compiled and played.
    pub playable: usize,
    /// In how many different ways those played.
    pub distinct: usize,
    /// The games that counted most as lenders and as the measure of closeness.
    pub nearest: Vec<String>,
    /// At least one, the best first. No two play alike.
    pub candidates: Vec<Candidate>,
}

impl Reconstruction {
    /// Completes `source`, and tells `on_progress` each further share of the whole that is done.
    pub fn of(
        source: &Source,
        search: &Search<'_>,
        on_progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Self, Error> {
        let partial = Partial::parse(source)?;
        let drafts = read_drafts(&partial, search)?;
        let donors = Donors::new(&drafts[0].1, search);
        let fillings =
            (0..partial.holes.len()).map(|hole| fillings(&partial, hole, &drafts, &donors));
        let fillings = Vec::from_iter(fillings);
        check_holes(&partial, &fillings)?;
        let completions = drafts.iter().flat_map(|(draft, _)| Completion::all_of(draft, &fillings));
        let mut completions = Vec::from_iter(completions);
        completions.sort_by(|one, other| other.support.total_cmp(&one.support));

        let finalists = FINALISTS.max(drafts.len()).max(search.most.saturating_mul(2));
        let trial = Trial::run(&partial, &completions, search, finalists)?;
        on_progress(0.3);
        let groups = &trial.groups[..finalists.min(trial.groups.len())];
        let judge = |group| {
            let candidate = Candidate::judge(group, &partial, &donors, search);
            on_progress(0.7 / groups.len() as f64);
            candidate
        };
        let judged: Vec<_> = groups.par_iter().map(judge).collect();
        let mut candidates = Vec::from_iter(judged.iter().flatten().cloned());
        if candidates.is_empty() {
            judged.into_iter().try_for_each(|candidate| candidate.map(drop))?;
        }
        candidates.sort_by(|one, other| other.score.total_cmp(&one.score));
        candidates.truncate(search.most.max(1));
        Ok(Self {
            game: drafts[0].1.name.clone(),
            combinations: partial.count(),
            tried: trial.tried,
            playable: trial.playable,
            distinct: trial.groups.len(),
            nearest: donors.games.iter().take(5).map(|donor| donor.game.name.clone()).collect(),
            candidates,
        })
    }
}

/// The drafts that can be expanded, of which there is at least one.
fn read_drafts(
    partial: &Partial<'_>,
    search: &Search<'_>,
) -> Result<Vec<(Draft, Specimen)>, Error> {
    let (mut drafts, mut failure) = (Vec::new(), None);
    for draft in partial.drafts(MAX_DRAFTS, &mut Random::seed_from_u64(search.seed)) {
        let source = Source::new(partial.source.name(), &draft.text);
        match Specimen::read(source, search.catalog, search.variant) {
            Ok(game) => drafts.push((draft, game)),
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    failure.filter(|_| drafts.is_empty()).map_or(Ok(drafts), Err)
}

/// Nothing if the hole is no part of the game, as in an option that is not in force.
fn fillings(
    partial: &Partial<'_>,
    hole: usize,
    drafts: &[(Draft, Specimen)],
    donors: &Donors<'_>,
) -> Option<Vec<Filling>> {
    let site = drafts
        .iter()
        .find_map(|(_, game)| Site::of_word(game.description.game(), &marker(hole)))?;
    Some(donors.fillings(&site.setting_of_hole(), |text| partial.holes[hole].allows(text)))
}

/// Refuses holes that leave nothing to try. With alternatives, another draft may do without them.
fn check_holes(partial: &Partial<'_>, fillings: &[Option<Vec<Filling>>]) -> Result<(), Error> {
    let refuse = |hole: usize, message, help| {
        Err(partial.source.refuse(partial.holes[hole].place.clone(), message, help).into())
    };
    let is_barren = |offers: &Option<Vec<_>>| offers.as_ref().is_some_and(Vec::is_empty);
    match fillings.iter().position(is_barren) {
        _ if partial.count() > 1 => Ok(()),
        Some(hole) => refuse(
            hole,
            "no known game has a rule for this place",
            "check the ludeme around it, widen the hole, or add games with --like or --ludii",
        ),
        None if !fillings.is_empty() && fillings.iter().all(Option::is_none) => refuse(
            0,
            "this hole is no part of the game",
            "a hole stands for whole arguments, in the game or in a definition or option that it uses",
        ),
        None => Ok(()),
    }
}
