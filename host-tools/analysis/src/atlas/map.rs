//! The map of an atlas, with its time slider.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, PreEscaped, html};
use pocketlud_page::svg::clipped;

use super::{Atlas, Sighting};
use crate::Place;

const WIDTH: f64 = 900.0;
/// In degrees: the least width that is shown, and the room round the outermost places.
const NARROWEST: f64 = 100.0;
const MARGIN: f64 = 12.0;
/// The height of a degree of latitude over the width of one of longitude, as at 35° north.
const STRETCH: f64 = 1.22;
const KM_PER_DEGREE: f64 = 111.2;
/// Each period's end, its name, and a colour that is lighter as it is later.
const PERIODS: [(i32, &str, &str); 6] = [
    (0, "BC", "#440154"),
    (1000, "1 to 999", "#414487"),
    (1500, "1000 to 1499", "#2a788e"),
    (1800, "1500 to 1799", "#22a884"),
    (1900, "1800 to 1899", "#7ad151"),
    (i32::MAX, "since 1900", "#fde725"),
];
const UNDATED: &str = "#bbb";

/// The part of the world that is shown, in the equirectangular projection.
struct View {
    west: f64,
    north: f64,
    /// The width of a degree.
    scale: f64,
    height: f64,
}

impl View {
    fn round(places: &[Place]) -> Self {
        let bounds = |of: fn(&Place) -> f64, least: f64, limit: f64| {
            let low = places.iter().map(of).reduce(f64::min).unwrap_or(-limit);
            let high = places.iter().map(of).reduce(f64::max).unwrap_or(limit);
            let half = ((high - low) / 2.0 + MARGIN).max(least / 2.0).min(limit + 5.0);
            let reach = limit + 5.0 - half;
            (low.midpoint(high).clamp(-reach, reach), half)
        };
        let (latitude, tall) = bounds(|place| place.latitude, NARROWEST / 3.0, 80.0);
        let (longitude, wide) = bounds(|place| place.longitude, NARROWEST.max(4.0 * tall), 180.0);
        let scale = WIDTH / (2.0 * wide);
        let height = 2.0 * tall * STRETCH * scale;
        Self { west: longitude - wide, north: latitude + tall, scale, height }
    }

    fn point(&self, place: &Place) -> (f64, f64) {
        let (east, south) = (place.longitude - self.west, self.north - place.latitude);
        (tenths(east * self.scale), tenths(south * STRETCH * self.scale))
    }

    fn land(&self) -> Markup {
        let rings = include_str!("../../geography/outlines.txt").lines();
        let path: String = rings.map(|ring| format!("M{ring}z")).collect();
        let (across, down) = (self.scale, self.scale * STRETCH);
        let (left, top) = (-self.west * across, self.north * down);
        let transform =
            format!("matrix({:.5} 0 0 {:.5} {left:.2} {top:.2})", across / 10.0, -down / 10.0);
        html! { path.land d=(path) transform=(transform) {} }
    }

    /// The line bows, so that it does not pass for a route. It takes the short way round.
    fn link(&self, from: &Place, to: &Place) -> String {
        let (start, end) = (self.point(from), self.point(to));
        let turn = 360.0 * self.scale * ((to.longitude - from.longitude) / 360.0).round();
        let bow = |(x1, y1): (f64, f64), (x2, y2): (f64, f64)| {
            let (x, y) = (x1.midpoint(x2), y1.midpoint(y2) - (x2 - x1).abs() / 8.0);
            format!("M{x1:.1} {y1:.1}Q{x:.1} {y:.1} {x2:.1} {y2:.1}")
        };
        let rest = if turn == 0.0 { String::new() } else { bow((start.0 + turn, start.1), end) };
        bow(start, (end.0 - turn, end.1)) + &rest
    }
}

impl Atlas {
    /// Without its script it shows all the games, and no slider.
    pub(super) fn map(&self) -> Markup {
        let mut by_place = BTreeMap::<_, (Place, Vec<&Sighting>)>::new();
        for game in &self.games {
            let Some(place) = game.attestation.place else { continue };
            by_place.entry(place.name).or_insert((place, Vec::new())).1.push(game);
        }
        // A small marker lies on top of a large one.
        let mut places = Vec::from_iter(by_place.into_values());
        places.sort_by_key(|(_, games)| Reverse(games.len()));
        let view = View::round(&Vec::from_iter(places.iter().map(|it| it.0)));
        let first = self.first.as_ref().and_then(|it| Some((it, it.attestation.place?)));
        let years = BTreeSet::from_iter(self.games.iter().filter_map(first_year));
        html! {
            style { (PreEscaped(include_str!("map.css"))) }
            div #time hidden {
                button #play type="button" { "Play" }
                input #year type="range" min="0" max=(years.len()) value=(years.len())
                    aria-label="Attested by the year" autocomplete="off";
                output #shown for="year" {}
            }
            svg #map viewBox={ "0 0 " (WIDTH) " " (tenths(view.height)) } {
                (view.land())
                @for arrival in &self.spread {
                    @if let Some(earlier) = &arrival.nearest_earlier {
                        path.link data-from=(arrival.years.from) d=(view.link(earlier, &arrival.place)) {}
                    }
                }
                @for (place, games) in &places { "\n" (self.marker(&view, place, games)) }
                @if let Some((first, place)) = first {
                    @let (x, y) = view.point(&place);
                    text x=(x) y=(tenths(y - 12.0)) { "First: " (clipped(&first.name)) }
                }
            }
            (legend())
            div #chosen aria-live="polite" {}
            script { (PreEscaped(include_str!("map.js"))) }
        }
    }

    fn marker(&self, view: &View, place: &Place, games: &[&Sighting]) -> Markup {
        let ((x, y), year) = (view.point(place), first_year(games[0]));
        let period = PERIODS.iter().find(|period| year.is_some_and(|year| year < period.0));
        let extent = place.radius_km / KM_PER_DEGREE * view.scale;
        let is_outlier = |game: &Sighting| self.outliers.iter().any(|it| it.name == game.name);
        let has_outlier = games.iter().any(|game| is_outlier(game));
        let name = super::report::name_of(place);
        html! {
            g.place.labelled[place.model_labelled].outlier[has_outlier] tabindex="0" role="button"
                data-name=(name) transform={ "translate(" (x) " " (y) ")" } {
                title { (name) }
                ellipse rx=(tenths(extent / place.latitude.to_radians().cos()))
                    ry=(tenths(extent * STRETCH)) {}
                circle r=(tenths(2.5 + 1.5 * (games.len() as f64).sqrt()))
                    fill=(period.map_or(UNDATED, |period| period.2)) {}
                @for game in games {
                    desc data-from=[first_year(game)] data-outlier[is_outlier(game)] {
                        (game.name) ": " (game.attestation.origin)
                    }
                }
            }
        }
    }
}

fn legend() -> Markup {
    let periods = PERIODS.iter().map(|period| (period.1, period.2)).chain([("undated", UNDATED)]);
    html! {
        p.legend {
            "First attested there: "
            @for (name, colour) in periods { span { i style={ "background:" (colour) } {} (name) } " " }
            br;
            span { i.labelled {} "model-labelled place" } " " span { i.outlier {} "has an outlier" }
        }
    }
}

fn first_year(game: &Sighting) -> Option<i32> {
    game.attestation.years.map(|years| years.from)
}

fn tenths(number: f64) -> f64 {
    (10.0 * number).round() / 10.0
}
