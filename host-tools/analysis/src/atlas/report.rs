//! An atlas as text, a page and a table.

use std::fmt;

use maud::html;
use pocketlud_page::{page, section, table};

use super::outlier::{FAR_KM, FAR_YEARS, RELATIVES};
use super::{Arrival, Atlas, Outlier, Sighting};
use crate::Place;
use crate::words::{columns, count, csv, one_line};

const CAUTION: &str = "Attestation is not origin. The atlas shows where and when each game happens \
    to have been recorded. It may be far older, and have come from somewhere else; and an empty \
    part of the map may only be one that nobody wrote about.";

const SPREAD: &str = "Each place, in the order in which it first has one of these games. On the \
    map a line joins it to the nearest place that had one earlier. That line is no route.";

const UNPLACED: &str =
    "These origins name no place that the atlas knows, so they are not on the map.";

const SOURCES: &str = "Places and dates are those in each description's origin, and the first place \
    that it names is taken. Made with Natural Earth, which is in the public domain. A marker stands \
    at the centre of a place's land, within today's borders. A model-labelled place is one that a \
    language model placed from memory, as it did the bounds of periods such as the Middle Ages.";

const SPREAD_HEADS: [&str; 4] = ["Years", "Place", "First game", "Nearest earlier place"];
const OUTLIER_HEADS: [&str; 5] = ["Outlier", "Place", "Km apart", "Years apart", "Relatives"];
/// The rows of a list that a terminal is shown.
const ROWS: usize = 10;

impl Atlas {
    /// The report, as a page of HTML.
    pub fn html(&self) -> String {
        let outlying = format!(
            "A game's relatives are up to {RELATIVES} games of this map with rules like its own. An \
            outlier is at least {FAR_KM} km or {FAR_YEARS} years from all of them. It may have \
            travelled, have been invented twice, or be recorded wrongly."
        );
        let listing = |heads: &[&str], rows: Vec<Vec<String>>| match rows[..] {
            [] => html! { p { "There are none." } },
            _ => table(heads, rows.into_iter()),
        };
        let folded =
            |summary: String, content| html! { details { summary { (summary) } (content) } };
        let unplaced = self.unplaced.iter().map(|it| vec![it.name.clone(), it.origin()]);
        let silent = folded(
            format!("{} with no origin", count(self.without_origin.len(), "game")),
            html! { p { (self.without_origin.join(", ")) } },
        );
        let games = folded(
            format!("{} on the map", count(self.games.len(), "game")),
            table(&["Game", "Place", "Years", "Origin"], self.games.iter().map(Sighting::row)),
        );
        let outliers = self.outliers.iter().map(|it| self.row_of(it, RELATIVES));
        let spread = self.spread.iter().map(Arrival::row);
        let sections = [
            html! { p { (self.verdict()) } p { strong { (CAUTION) } } (self.map()) },
            section("Outliers", &outlying, &[listing(&OUTLIER_HEADS, outliers.collect())]),
            section(
                "Unknown places",
                UNPLACED,
                &[listing(&["Game", "Origin"], unplaced.collect())],
            ),
            section("Spread", SPREAD, &[listing(&SPREAD_HEADS, spread.collect())]),
            section("Sources", SOURCES, &[games, silent]),
        ];
        page(&format!("An atlas of {}", self.subject), &sections)
    }

    /// The games that give an origin, a row each, for a spreadsheet.
    pub fn csv(&self) -> String {
        let heads = "name place latitude longitude radius_km model_labelled from to origin";
        let row = |game: &Sighting| {
            let (place, years) = (game.attestation.place, game.attestation.years);
            let place = place.map(|it| {
                let [north, east, radius] =
                    [it.latitude, it.longitude, it.radius_km].map(|number| number.to_string());
                [it.name.to_owned(), north, east, radius, it.model_labelled.to_string()]
            });
            let years = years.map(|it| [it.from, it.to].map(|year| year.to_string()));
            let (place, years) = (place.unwrap_or_default(), years.unwrap_or_default());
            [&[game.name.clone()][..], &place, &years, &[game.origin()]].concat()
        };
        let heads = heads.split(' ').map(String::from).collect();
        csv([heads].into_iter().chain(self.games.iter().chain(&self.unplaced).map(row)))
    }

    fn verdict(&self) -> String {
        let (placed, silent) = (self.games.len(), self.without_origin.len());
        let with_origin = count(placed + self.unplaced.len(), "game");
        let mut verdict = format!("Placed {placed} of the {with_origin} with an origin");
        verdict += &if silent > 0 { format!("; {silent} more had none.") } else { ".".to_owned() };
        if let Some(first) = &self.first {
            let [place, years] = [first.place(), first.years()];
            verdict += &format!(" First attested: {}, {place}, {years}.", first.name);
        }
        verdict
    }

    fn row_of(&self, outlier: &Outlier, relatives: usize) -> Vec<String> {
        let game = self.games.iter().find(|game| game.name == outlier.name);
        vec![
            outlier.name.clone(),
            game.map(Sighting::place).unwrap_or_default(),
            kilometres(outlier.kilometres),
            outlier.years.map_or("-".to_owned(), |years| years.to_string()),
            outlier.relatives[..relatives.min(outlier.relatives.len())].join(", "),
        ]
    }
}

impl Sighting {
    fn origin(&self) -> String {
        self.attestation.origin.clone()
    }

    fn place(&self) -> String {
        self.attestation.place.as_ref().map_or("an unknown place".to_owned(), name_of)
    }

    fn years(&self) -> String {
        self.attestation.years.map_or("undated".to_owned(), |years| years.to_string())
    }

    fn row(&self) -> Vec<String> {
        vec![self.name.clone(), self.place(), self.years(), self.origin()]
    }
}

impl Arrival {
    fn row(&self) -> Vec<String> {
        let earlier = self.nearest_earlier.map_or("-".to_owned(), |earlier| {
            format!("{}, {} km", earlier.name, kilometres(earlier.kilometres_to(&self.place)))
        });
        vec![self.years.to_string(), name_of(&self.place), self.game.clone(), earlier]
    }
}

impl fmt::Display for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "An atlas of {}\n{}", one_line(&self.subject), one_line(&self.verdict()))?;
        let mut list = |heads: &[&str], rows: Vec<Vec<String>>, most: usize| {
            let more = rows.len().saturating_sub(most);
            if !rows.is_empty() {
                writeln!(f, "\n{}", columns(heads, rows.into_iter().take(most)).trim_end())?;
            }
            if more > 0 { writeln!(f, "and {more} more") } else { Ok(()) }
        };
        list(&SPREAD_HEADS, self.spread.iter().map(Arrival::row).collect(), ROWS)?;
        let undated = self.games.iter().filter(|game| game.attestation.years.is_none());
        let undated = undated.map(|game| vec![game.name.clone(), game.place()]);
        list(&["Undated", "Place"], undated.collect(), ROWS)?;
        list(&OUTLIER_HEADS, self.outliers.iter().map(|it| self.row_of(it, 2)).collect(), ROWS)?;
        let unplaced = self.unplaced.iter().map(|it| vec![it.name.clone(), it.origin()]);
        list(&["Of an unknown place", "Origin"], unplaced.collect(), usize::MAX)?;
        write!(f, "\nAttestation is not origin: a game may be older, and from somewhere else.")
    }
}

pub(super) fn name_of(place: &Place) -> String {
    format!("{}{}", place.name, if place.model_labelled { " (model-labelled)" } else { "" })
}

/// No place is known more closely than this.
fn kilometres(distance: f64) -> String {
    format!("{}", 100.0 * (distance / 100.0).round())
}
