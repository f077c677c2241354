//! The places that an origin may name. `geography/README.md` says where they come from.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Serialize;

const EARTH_RADIUS_KM: f64 = 6371.0;
/// The most words in the name of a place.
const LONGEST_NAME: usize = 7;
/// Words with a capital that leave the next one a place, where "Michael Jordan" is none.
const QUALIFIERS: &str = "the in from of ancient medieval colonial imperial modern central \
    north south east west northern southern eastern western upper lower probably possibly";

/// A part of the world, as a disc.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Its name in the tables.
    pub name: &'static str,
    /// Of its centre, in degrees north.
    pub latitude: f64,
    /// Of its centre, in degrees east.
    pub longitude: f64,
    /// How far it extends from there.
    pub radius_km: f64,
    /// Whether a language model placed it, as Natural Earth does not have it.
    pub model_labelled: bool,
}

/// By each of their names, in lower case.
static PLACES: LazyLock<HashMap<String, Place>> = LazyLock::new(|| {
    let rows = |table: &'static str| table.lines().skip(1).filter_map(|row| row.split_once(','));
    let mut places = HashMap::new();
    for (table, model_labelled) in [
        (include_str!("../../geography/places.csv"), false),
        (include_str!("../../geography/model-labelled.csv"), true),
    ] {
        for (name, numbers) in rows(table) {
            let mut numbers = numbers.split(',').map(str::parse);
            let [latitude, longitude, radius_km] = std::array::from_fn(|_| {
                numbers.next().and_then(Result::ok).expect("a place has three numbers")
            });
            let place = Place { name, latitude, longitude, radius_km, model_labelled };
            places.insert(key(&words(name)), place);
        }
    }
    for (name, place) in rows(include_str!("../../geography/other-names.csv")) {
        places.insert(key(&words(name)), places[&key(&words(place))]);
    }
    places
});

impl Place {
    /// The first place that `text` names. A longer name beats one inside it.
    pub(super) fn named_in(text: &str) -> Option<Self> {
        text.split([',', ';', ':', '?', '(', ')', '/']).find_map(|clause| {
            let words = words(clause);
            let is_name = |word: &&str| word.starts_with(char::is_uppercase);
            let qualifies = |word: &str| QUALIFIERS.split(' ').any(|it| it == word.to_lowercase());
            let mut starts = (0..words.len()).filter(|&start| {
                words[..start].last().is_none_or(|word| !is_name(word) || qualifies(word))
            });
            starts.find_map(|start| {
                let mut ends = (start + 1..=words.len().min(start + LONGEST_NAME)).rev();
                let (end, place) =
                    ends.find_map(|end| Some((end, *PLACES.get(&key(&words[start..end]))?)))?;
                let runs_on = words.get(end).is_some_and(is_name) && !words[end - 1].ends_with('.');
                (!runs_on).then_some(place)
            })
        })
    }

    /// The distance between the two centres, along a great circle.
    pub fn kilometres_to(&self, other: &Self) -> f64 {
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let narrowing = self.latitude.to_radians().cos() * other.latitude.to_radians().cos();
        let arc = haversine(self.latitude - other.latitude)
            + narrowing * haversine(self.longitude - other.longitude);
        2.0 * EARTH_RADIUS_KM * arc.sqrt().min(1.0).asin()
    }

    /// The kilometres between the two edges. It is 0 for Spain and Europe, which overlap.
    pub fn gap_to(&self, other: &Self) -> f64 {
        (self.kilometres_to(other) - self.radius_km - other.radius_km).max(0.0)
    }
}

fn words(text: &str) -> Vec<&str> {
    let is_in_word = |letter: char| letter.is_alphabetic() || letter == '.';
    text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty()).collect()
}

fn key(words: &[&str]) -> String {
    words.join(" ").replace('.', "").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_whole_name_counts() {
        for (text, name) in [
            ("England, from Indian pachisi", Some("England")),
            ("This game was played in Nigeria, around 1900.", Some("Nigeria")),
            ("The Akan of Ghana", Some("Ghana")),
            ("Ancient Egypt", Some("Egypt")),
            ("Played in South Sudan.", Some("South Sudan")),
            ("Le Mans (France), 2015", Some("France")),
            ("St. Lucia", Some("Saint Lucia")),
            ("Hawai’i", Some("Hawaii")),
            ("Michael Jordan, Chad Smith, U.S.A.", Some("United States of America")),
            ("New Spain", None),
            ("Atlantis", None),
        ] {
            assert_eq!(Place::named_in(text).map(|place| place.name), name, "{text}");
        }
    }

    #[test]
    fn distances_are_along_the_globe() {
        let [rome, spain, europe, fiji, samoa] =
            ["Rome", "Spain", "Europe", "Fiji", "Samoa"].map(|name| Place::named_in(name).unwrap());
        let pole = Place { latitude: 90.0, ..rome };
        assert_eq!(pole.kilometres_to(&Place { latitude: 0.0, ..fiji }).round(), 10_008.0);
        assert!((1000.0..1200.0).contains(&fiji.kilometres_to(&samoa)));
        assert_eq!(spain.gap_to(&europe), 0.0);
        assert!(rome.model_labelled && !spain.model_labelled);
    }
}
