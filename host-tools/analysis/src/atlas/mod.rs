//! Where and when some games are attested.

mod map;
mod outlier;
mod report;
mod selection;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

pub use self::outlier::Outlier;
pub use self::selection::Selection;
use crate::{Attestation, Error, Known, Place, Specimen, Years};

/// Games on the map of the world, and in the order of time.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Atlas {
    /// Which games these are, in words.
    pub subject: String,
    /// Those whose origin names a known place: the earliest first, and the undated last.
    pub games: Vec<Sighting>,
    /// Those whose origin names none, in the same order.
    pub unplaced: Vec<Sighting>,
    /// The names of those that give no origin.
    pub without_origin: Vec<String>,
    /// The earliest of the games that give an origin, placed or not.
    pub first: Option<Sighting>,
    /// Each place with a dated game, in the order in which they get one.
    pub spread: Vec<Arrival>,
    /// The games that are far from all their relatives, the farthest first.
    pub outliers: Vec<Outlier>,
}

/// One game, where and when it is attested.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sighting {
    /// The game's name.
    pub name: String,
    /// What its description says.
    pub attestation: Attestation,
}

/// The first dated game of a place.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Arrival {
    /// The place.
    pub place: Place,
    /// The game.
    pub game: String,
    /// Its years.
    pub years: Years,
    /// The nearest place that had one of the games in an earlier year.
    pub nearest_earlier: Option<Place>,
}

impl Atlas {
    /// The atlas of the games that `selection` picks.
    pub fn of(selection: &Selection<'_>, known: &Known) -> Result<Self, Error> {
        let (subject, mut games) = selection.pick(known)?;
        games.sort_by_key(|game| (game.attestation.years.is_none(), game.attestation.years));
        let (games, silent): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|game| !game.attestation.origin.is_empty());
        let first = games.first().filter(|game| game.attestation.years.is_some());
        let first = first.map(|game| Sighting::of(game));
        let (placed, unplaced): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|game| game.attestation.place.is_some());
        let games = Vec::from_iter(placed.iter().map(|game| Sighting::of(game)));
        Ok(Self {
            subject,
            unplaced: unplaced.into_iter().map(Sighting::of).collect(),
            without_origin: silent.iter().map(|game| game.name.clone()).collect(),
            first,
            spread: spread(&games),
            outliers: Outlier::among(&placed, known),
            games,
        })
    }
}

impl Sighting {
    fn of(game: &Specimen) -> Self {
        Self { name: game.name.clone(), attestation: game.attestation.clone() }
    }
}

/// A flat row, with `null` for what is not known.
impl Serialize for Sighting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Attestation { origin, place, years } = &self.attestation;
        let mut row = serializer.serialize_map(None)?;
        row.serialize_entry("name", &self.name)?;
        row.serialize_entry("origin", origin)?;
        row.serialize_entry("place", &place.map(|it| it.name))?;
        row.serialize_entry("latitude", &place.map(|it| it.latitude))?;
        row.serialize_entry("longitude", &place.map(|it| it.longitude))?;
        row.serialize_entry("radius_km", &place.map(|it| it.radius_km))?;
        row.serialize_entry("model_labelled", &place.map(|it| it.model_labelled))?;
        row.serialize_entry("from", &years.map(|it| it.from))?;
        row.serialize_entry("to", &years.map(|it| it.to))?;
        row.end()
    }
}

fn spread(games: &[Sighting]) -> Vec<Arrival> {
    let mut spread = Vec::<Arrival>::new();
    for game in games {
        let Attestation { place: Some(place), years: Some(years), .. } = game.attestation else {
            continue;
        };
        if spread.iter().all(|arrival| arrival.place != place) {
            let earlier = spread.iter().filter(|it| it.years.from < years.from).map(|it| it.place);
            let nearest_earlier = earlier.min_by(|one, other| {
                place.kilometres_to(one).total_cmp(&place.kilometres_to(other))
            });
            spread.push(Arrival { place, game: game.name.clone(), years, nearest_earlier });
        }
    }
    spread
}
