//! Where and when a game is known to have been played, which need not be where it began.

mod place;
mod years;

use pocketlud_language::{Description, Node};
use serde::Serialize;

pub use self::place::Place;
pub use self::years::Years;
pub(crate) use self::years::year;

/// The place and the years that a description gives for its game.
///
/// ```
/// use pocketlud_analysis::Attestation;
///
/// let senet = Attestation::read("Played in Egypt, from around 3000BCE to 300BCE.");
/// let seega = Attestation::read("Egypt, described in 1836");
/// assert_eq!(senet.kilometres_to(&seega), Some(0.0));
/// assert_eq!(senet.years_to(&seega), Some(2136));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Attestation {
    /// The text of `(origin "...")`, which is kept also where its place is unknown. It may be empty.
    pub origin: String,
    /// The first known place that the text names.
    pub place: Option<Place>,
    /// From the earliest to the latest date that it names.
    pub years: Option<Years>,
}

impl Attestation {
    /// Reads `(origin "...")`, and `(date "...")` where that has no date.
    pub fn of(description: &Description) -> Self {
        let text = |head| {
            let node = description.metadata()?.find("info")?.find(head)?;
            node.children().iter().find_map(Node::string)
        };
        let read = Self::read(text("origin").unwrap_or_default());
        Self { years: read.years.or_else(|| Years::named_in(text("date")?)), ..read }
    }

    /// Reads an origin, such as `Germany, 19th century`.
    pub fn read(origin: &str) -> Self {
        let origin = Vec::from_iter(origin.split_whitespace()).join(" ");
        Self { place: Place::named_in(&origin), years: Years::named_in(&origin), origin }
    }

    /// The distance between the centres of the two places, if both are known.
    pub fn kilometres_to(&self, other: &Self) -> Option<f64> {
        Some(self.place?.kilometres_to(&other.place?))
    }

    /// The years between the two spans, if both are known. It is 0 where they overlap.
    pub fn years_to(&self, other: &Self) -> Option<u32> {
        Some(self.years?.gap_to(other.years?))
    }
}
