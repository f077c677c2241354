//! Completing a description from the ludemes of known games.
//!
//! Known games are weighed by all the evidence. Where a single rule is missing, they vote for what
//! they have in places like it. Where more is, each lends all that belongs together. The best
//! supported completions are compiled, checked, merged where they play alike, played, and ranked.

mod behaviour;
mod candidate;
mod cast;
mod completion;
mod concept;
mod donors;
mod evidence;
mod graft;
mod grafts;
mod layout;
mod partial;
pub(crate) mod print;
mod quality;
mod report;
mod site;
mod task;
mod trial;

use pocketlud_arena::{parallel, sort};
use pocketlud_catalog::Catalog;
use pocketlud_language::{Source, Variant};
use serde::Serialize;

pub use self::candidate::{Candidate, How, Rule};
use self::completion::Completion;
use self::donors::{Donors, Filling};
pub(crate) use self::partial::is_partial;
use self::partial::{Partial, marker};
use self::site::Site;
use self::task::Task;
use self::trial::Trial;
use crate::tree::Tree;
use crate::{Attestation, Error, Known, Specimen};

/// Beyond those that are wanted, so many candidates have their quality measured.
const SPARE_FINALISTS: usize = 2;
/// The most completions that are compiled: of votes, and of grafts or of votes after those.
const MAX_TRIED: [usize; 2] = [800, 120];
/// A game with more ludemes and values than this takes longer to compile, and gets fewer tries.
const USUAL_SIZE: usize = 500;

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
    /// The ruleset or option that was found to be incomplete, unless it is the variant asked for.
    pub ruleset: Option<String>,
    /// The classification that was used, or nothing.
    pub classification: String,
    /// The place and the years that were used.
    pub attestation: Attestation,
    /// The constraints that every candidate meets.
    pub constraints: Vec<String>,
    /// Those that cannot be checked, each with the reason.
    pub unchecked: Vec<String>,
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
        let task = Task::read(source, search)?;
        let trees = Vec::from_iter(task.drafts.iter().map(|it| Tree::of(it.1.description.game())));
        let is_sparse = trees.iter().any(graft::needs_graft);
        let donors = Donors::new(&task, is_sparse, search);
        let votes_but = |skipped: &[usize]| {
            let holes = 0..task.partial.holes.len();
            let votes =
                |hole| (!skipped.contains(&hole)).then(|| fillings(&task, hole, &donors))?;
            Vec::from_iter(holes.map(votes))
        };
        let finalists = search.most.saturating_add(SPARE_FINALISTS);
        let size = trees[0].all().count().max(USUAL_SIZE);
        let most = (MAX_TRIED[usize::from(is_sparse)] * USUAL_SIZE / size).max(finalists);
        if is_sparse {
            let fillings = votes_but(&Vec::from_iter(trees.iter().flat_map(graft::wide_holes)));
            let grafts = best(grafts::all(&task, &donors, &fillings, finalists), most);
            match Trial::run(&task, &grafts, search, finalists) {
                // Votes go into the author's own text, so they show where a fault of that is.
                Err(Error::NoCandidate { .. }) => {}
                trial => {
                    return Self::rank(&trial?, finalists, &task, &donors, search, on_progress);
                }
            }
        }
        let fillings = votes_but(&[]);
        check_holes(&task.partial, &fillings)?;
        let voted = task.drafts.iter().flat_map(|(draft, _)| Completion::all_of(draft, &fillings));
        // With no votes to tell them apart, all the alternatives must be played.
        let has_votes = fillings.iter().any(Option::is_some);
        let finalists = finalists.max(if has_votes { 0 } else { task.drafts.len() });
        let voted = best(voted.collect(), most.max(finalists));
        let trial = Trial::run(&task, &voted, search, finalists)?;
        Self::rank(&trial, finalists, &task, &donors, search, on_progress)
    }

    fn rank(
        trial: &Trial<'_>,
        finalists: usize,
        task: &Task<'_>,
        donors: &Donors<'_>,
        search: &Search<'_>,
        on_progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Self, Error> {
        on_progress(0.4);
        let groups = &trial.groups[..finalists.min(trial.groups.len())];
        let judge = |group| {
            let candidate = Candidate::judge(group, task, donors, search);
            on_progress(0.6 / groups.len() as f64);
            candidate
        };
        let judged = parallel::map(groups.iter(), judge);
        let mut candidates = Vec::from_iter(judged.iter().flatten().cloned());
        if candidates.is_empty() {
            judged.into_iter().try_for_each(|candidate| candidate.map(drop))?;
        }
        sort::falling(&mut candidates, |it| it.score);
        candidates.truncate(search.most.max(1));
        Ok(Self {
            game: task.game().name.clone(),
            ruleset: task.chosen.clone(),
            classification: task.evidence.class(),
            attestation: task.evidence.attestation.clone(),
            constraints: task.evidence.constraints.iter().map(ToString::to_string).collect(),
            unchecked: task.evidence.unchecked.clone(),
            combinations: task.partial.count(),
            tried: trial.tried,
            playable: trial.playable,
            distinct: trial.groups.len(),
            nearest: donors.games.iter().take(5).map(|donor| donor.game.name.clone()).collect(),
            candidates,
        })
    }
}

fn best(mut completions: Vec<Completion<'_>>, most: usize) -> Vec<Completion<'_>> {
    sort::falling(&mut completions, |it| it.support);
    completions.truncate(most);
    completions
}

/// Nothing if the hole is no part of the game, as in an option that is not in force.
fn fillings(task: &Task<'_>, hole: usize, donors: &Donors<'_>) -> Option<Vec<Filling>> {
    let mut games = task.drafts.iter().map(|(_, game)| game.description.game());
    let site = games.find_map(|game| Site::of_word(game, &marker(hole)))?;
    Some(donors.fillings(&site.setting_of_hole(), |text| task.partial.holes[hole].allows(text)))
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
