//! Games that are far from all their relatives.

use pocketlud_arena::{parallel, sort};
use serde::Serialize;

use crate::{Known, Specimen};

/// A game's relatives are so many of the nearest by their rules, if they have this much kinship.
pub(super) const RELATIVES: usize = 10;
const MIN_KINSHIP: f64 = 0.6;
/// One relative alone is as far from the game as the game is from it.
const MIN_RELATIVES: usize = 2;
/// Between the edges of two places, and the ends of two spans.
pub(super) const FAR_KM: f64 = 2500.0;
pub(super) const FAR_YEARS: u32 = 1000;

/// A game that is far from all its relatives on the map, in place or in time.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outlier {
    /// The game's name.
    pub name: String,
    /// The least distance from the edge of its place to that of a relative's.
    pub kilometres: f64,
    /// The least time between it and a relative, if it and two of them are dated.
    pub years: Option<u32>,
    /// The relatives, the most alike first.
    pub relatives: Vec<String>,
}

impl Outlier {
    pub(super) fn among(games: &[&Specimen], known: &Known) -> Vec<Self> {
        let profiles = parallel::map(games, |game| known.profile(game));
        let outlier = |one: usize| {
            let others = (0..games.len()).filter(|&other| other != one);
            let kin = others.map(|other| (profiles[one].kinship(&profiles[other]), games[other]));
            let mut kin = Vec::from_iter(kin.filter(|it| it.0 >= MIN_KINSHIP));
            sort::falling(&mut kin, |it| it.0);
            Self::of(games[one], &Vec::from_iter(kin.iter().take(RELATIVES).map(|it| it.1)))
        };
        let mut outliers =
            Vec::from_iter(parallel::map(0..games.len(), outlier).into_iter().flatten());
        sort::falling(&mut outliers, |it| it.remoteness());
        outliers
    }

    fn of(game: &Specimen, relatives: &[&Specimen]) -> Option<Self> {
        let (ours, theirs) = (&game.attestation, relatives.iter().map(|it| &it.attestation));
        let gaps = theirs.clone().filter_map(|other| Some(ours.place?.gap_to(&other.place?)));
        let years = Vec::from_iter(theirs.filter_map(|other| ours.years_to(other)));
        let outlier = Self {
            name: game.name.clone(),
            kilometres: gaps.reduce(f64::min)?.round(),
            years: years.iter().copied().min().filter(|_| years.len() >= MIN_RELATIVES),
            relatives: relatives.iter().map(|it| it.name.clone()).collect(),
        };
        (relatives.len() >= MIN_RELATIVES && outlier.remoteness() >= 1.0).then_some(outlier)
    }

    /// 1 for a game that is just far enough.
    fn remoteness(&self) -> f64 {
        (self.kilometres / FAR_KM).max(f64::from(self.years.unwrap_or(0)) / f64::from(FAR_YEARS))
    }
}
