//! The dates that an origin may name.

use std::fmt;

use serde::Serialize;

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

/// The usual bounds of periods, which are model-labelled. A longer name comes before its end.
const PERIODS: [(&[&str], i32, i32); 6] = [
    (&["early", "middle", "ages"], 500, 1000),
    (&["late", "middle", "ages"], 1300, 1500),
    (&["middle", "ages"], 500, 1500),
    (&["viking", "age"], 793, 1066),
    (&["roman", "times"], -27, 476),
    (&["antiquity"], -800, 500),
];

/// A larger number is no year.
const LATEST: i32 = 2200;

/// A span of years, both ends included. Those before the common era are negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Years {
    /// The first.
    pub from: i32,
    /// The last.
    pub to: i32,
}

impl Years {
    /// The span of all the years, decades, centuries and periods that `text` names.
    pub(super) fn named_in(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace('.', "");
        let words = words(&text);
        let (mut dates, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let period = PERIODS.iter().find(|period| words[at..].starts_with(period.0));
            dates.extend(period.map(|&(_, from, to)| Self { from, to }));
            dates.extend(date(words[..at].last().copied(), words[at], &words[at + 1..]));
            at += period.map_or(1, |period| period.0.len());
        }
        dates.into_iter().reduce(Self::union)
    }

    /// From the first of either to the last.
    pub(crate) fn union(self, other: Self) -> Self {
        Self { from: self.from.min(other.from), to: self.to.max(other.to) }
    }

    /// The years between the two. It is 0 where they overlap.
    pub fn gap_to(self, other: Self) -> u32 {
        (self.from - other.to).max(other.from - self.to).max(0).unsigned_abs()
    }
}

/// `1283`, or `2500 BC`.
pub(crate) fn year(year: i32) -> String {
    if year < 0 { format!("{} BC", -year) } else { year.to_string() }
}

impl fmt::Display for Years {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.from == self.to {
            true => f.write_str(&year(self.from)),
            false => write!(f, "{} to {}", year(self.from), year(self.to)),
        }
    }
}

/// Runs of digits and runs of letters, so that `19th` and `300bce` are two words each.
fn words(text: &str) -> Vec<&str> {
    let runs = text.split(|letter: char| !letter.is_alphanumeric());
    let halves = runs.flat_map(|run| {
        let digits = run.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(run.len());
        <[&str; 2]>::from(run.split_at(digits))
    });
    halves.filter(|word| !word.is_empty()).collect()
}

fn number(word: &str) -> Option<i32> {
    let ordinal = || ORDINALS.split(' ').zip(1..).find(|it| it.0 == word).map(|it| it.1);
    word.parse().ok().filter(|_| word.len() <= 4).or_else(ordinal)
}

/// The date that starts with `word`, if there is one.
fn date(before: Option<&str>, word: &str, after: &[&str]) -> Option<Years> {
    let value = number(word)?;
    // In "6th to 4th century BC", what follows the second date holds for the first too.
    let joins = |word: &str| ["st", "nd", "rd", "th", "s", "to", "or", "and"].contains(&word);
    let mut units =
        after.iter().copied().take(8).skip_while(|it| joins(it) || number(it).is_some());
    let first = units.next();
    let is_century = matches!(first, Some("century" | "centuries")) && value <= LATEST / 100;
    let era = if is_century { units.next() } else { first };
    let is_before = matches!(era, Some("bc" | "bce"));
    let is_marked = is_before
        || matches!(era, Some("ad" | "ce"))
        || matches!(before, Some("ad" | "around" | "about"));
    let (from, to) = match (is_century, is_before) {
        (true, false) => ((100 * value - 100).max(1), 100 * value - 1),
        (true, true) => (100 * value - 99, 100 * value),
        _ if word.parse::<i32>().is_err() || (value < 100 && !is_marked) => return None,
        _ if after.first() == Some(&"s") => (value, value + if value % 100 == 0 { 99 } else { 9 }),
        _ => (value, value),
    };
    match is_before {
        true => Some(Years { from: -to, to: -from }),
        false => (from <= to && to <= LATEST).then_some(Years { from, to }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_as_people_write_them() {
        for (text, years) in [
            ("Played in Spain, around 1283.", Some((1283, 1283))),
            ("from around 180BCE to 699.", Some((-180, 699))),
            ("from around 2300BCE to 1BCE.", Some((-2300, -1))),
            ("from 3000 to 2500 B.C.", Some((-3000, -2500))),
            ("Pompeii, AD 79", Some((79, 79))),
            ("by the 6th century BC", Some((-600, -501))),
            ("12th to 14th centuries", Some((1100, 1399))),
            ("Europe, eighteenth century", Some((1700, 1799))),
            ("England, 1880s", Some((1880, 1889))),
            ("on 25-03-2020.", Some((2020, 2020))),
            ("from Roman times or the early Middle Ages", Some((-27, 1000))),
            ("first played by 4, with 99999999999 seeds", None),
        ] {
            assert_eq!(Years::named_in(text).map(|it| (it.from, it.to)), years, "{text}");
        }
    }
}
