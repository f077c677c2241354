//! A missing link: a playable game between two others.

use std::fmt;

use maud::html;
use pocketlud_arena::parallel;
use pocketlud_catalog::Catalog;
use pocketlud_page::{list, page, section};
use serde::Serialize;

use super::blend::{Blend, Conjecture};
use super::{Known, Specimen};
use crate::words::one_line;
use crate::{Error, Years};

const CAUTION: &str = "It shows that such a game can be played, not that it ever was.";

/// A playable game that is nearer to each of two games than they are to each other.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MissingLink {
    /// The two games, the earlier first if both are dated.
    pub games: [String; 2],
    /// The distance between them.
    pub distance: f64,
    /// The link's distance from each.
    pub distances: [f64; 2],
    /// From the first date of the one to that of the other, if both have one.
    pub years: Option<Years>,
    /// The link's rules.
    #[serde(flatten)]
    pub conjecture: Conjecture,
}

impl MissingLink {
    /// Works from each game towards the other, and keeps what comes nearer to the middle.
    pub fn between(
        mut games: [&Specimen; 2],
        known: &Known,
        catalog: &Catalog,
        seed: u64,
    ) -> Result<Self, Error> {
        let dates = games[0].attestation.years.zip(games[1].attestation.years);
        if dates.is_some_and(|(one, other)| other < one) {
            games.reverse();
        }
        let (names, ends) = (games.map(|it| it.name.clone()), games.map(|it| known.profile(it)));
        let failure = |cause| Error::NoLink { games: names.clone(), cause };
        let cost = |game: &Specimen| {
            let profile = known.profile(game);
            1.0 - profile.kinship(&ends[0]).min(profile.kinship(&ends[1]))
        };
        let bases = games.map(|game| Blend::of(game, catalog, seed));
        if bases.iter().all(Option::is_none) {
            return Err(failure("neither can be played, as `pocketlud check` explains"));
        }
        let (distance, title) =
            (ends[0].distance(&ends[1]), format!("Between {}", names.join(" and ")));
        let from = |side: usize| {
            let blend = bases[side].as_ref()?.towards(games[1 - side], &cost);
            let (conjecture, game) = blend.written(&title)?;
            let distances = ends.each_ref().map(|end| end.distance(&known.profile(&game)));
            let farther = distances[0].max(distances[1]);
            (conjecture.donor.is_some() && farther < distance)
                .then_some((farther, distances, conjecture))
        };
        let links = parallel::map(0..2, from).into_iter().flatten();
        let (_, distances, conjecture) = links
            .min_by(|one, other| one.0.total_cmp(&other.0))
            .ok_or_else(|| failure("no mixture of their rules is sound, and plays unlike both"))?;
        let years = dates.map(|(one, other)| Years {
            from: one.from.min(other.from),
            to: one.from.max(other.from),
        });
        Ok(Self { games: names, distance, distances, years, conjecture })
    }

    /// The report, as a page of HTML.
    pub fn html(&self) -> String {
        let sections = [
            section("Verdict", &self.verdict(), &[list(self.conjecture.changes.iter().cloned())]),
            section("Description", CAUTION, &[html! { pre { (self.conjecture.description) } }]),
        ];
        page(&format!("A missing link between {}", self.games.join(" and ")), &sections)
    }

    fn verdict(&self) -> String {
        let Self { games: [one, other], distance, distances: [near, far], .. } = self;
        let years = self.years.map(|years| format!(" Their dates would put it in {years}."));
        format!(
            "The link is {near:.2} from {one} and {far:.2} from {other}, which are {distance:.2} \
            apart.{} It has {}.",
            years.unwrap_or_default(),
            self.conjecture.made(),
        )
    }
}

impl fmt::Display for MissingLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", one_line(&self.verdict()))?;
        self.conjecture.changes.iter().try_for_each(|change| writeln!(f, "  {change}"))?;
        write!(f, "\n{CAUTION}")
    }
}
