//! A reconstruction as text and as a page.

use std::fmt;

use maud::html;
use pocketlud_page::{page, section, table};

use super::task::MAX_DRAFTS;
use super::{Candidate, Reconstruction};
use crate::Attestation;
use crate::words::{count, one_line};
use pocketlud_page::chart::bars;

const MEASURES: &str = "Each measure runs from 0 to 1, and more is better. Quality is how decisive, \
    balanced and skilful a few games between weak players were; “pocketlud evaluate” gives a fuller \
    account of a candidate. Authenticity is how near in place and time its rules are attested. \
    Closeness is its likeness to the nearest games. Support is the share of \
    their votes that went to its rules. A candidate is a plausible game, not evidence of a past one.";

/// The letters of a rule that a terminal is shown.
const SHOWN: usize = 200;

impl Reconstruction {
    /// The report, as a page of HTML.
    pub fn html(&self) -> String {
        let numbered = || {
            self.candidates.iter().zip(1..).map(|(it, number)| (format!("Candidate {number}"), it))
        };
        let measures =
            numbered().map(|(name, it)| (name, vec![it.quality, it.closeness, it.support]));
        let chart = bars(&["Quality", "Closeness", "Support"], &Vec::from_iter(measures));
        let rows = numbered().map(|(name, it)| {
            let measures =
                [it.score, it.quality, it.closeness, it.support].map(|value| format!("{value:.2}"));
            let authenticity =
                it.authenticity.map_or("unknown".to_owned(), |it| format!("{it:.2}"));
            [name]
                .into_iter()
                .chain(measures)
                .chain([authenticity, it.remarks.join(", ")])
                .collect()
        });
        let heads = ["", "Score", "Quality", "Closeness", "Support", "Authenticity", "Remarks"];
        let mut sections = vec![
            section(
                "What was tried",
                &self.summary(),
                &[html! { @for line in self.evidence() { p { (line) } } }],
            ),
            section("Ranking", MEASURES, &[chart, table(&heads, rows)]),
        ];
        sections.extend(numbered().map(|(name, candidate)| {
            let rules = html! {
                @for line in candidate.evidence() { p { (line) } }
                @for rule in &candidate.rules { p { (rule.origin()) ":" } pre { (rule.laid_out()) } }
                details { summary { "The whole description" } pre { (candidate.description) } }
            };
            section(&name, "", &[rules])
        }));
        page(&format!("Reconstruction of {}", self.game), &sections)
    }

    /// What was read from the partial description, besides its rules.
    fn evidence(&self) -> Vec<String> {
        let Attestation { origin, place, years, .. } = &self.attestation;
        let unknown = match (place, years) {
            _ if origin.is_empty() => "",
            (None, None) => " (neither the place nor the date is known)",
            (None, _) => " (the place is not known)",
            (_, None) => " (no date)",
            _ => "",
        };
        let lines = [
            ("Completing", self.ruleset.clone().unwrap_or_default()),
            ("Classification", self.classification.clone()),
            ("Origin", format!("{origin}{unknown}")),
            ("Constraints", self.constraints.join(", ")),
            ("Not checked", self.unchecked.join("; ")),
        ];
        labelled(lines)
    }

    fn summary(&self) -> String {
        let mut text = format!(
            "Of {} tried, {} can be played, in {}. The nearest games are {}.",
            count(self.tried, "completion"),
            self.playable,
            count(self.distinct, "different way"),
            self.nearest.join(", "),
        );
        if self.combinations > MAX_DRAFTS {
            let combinations = self.combinations;
            text += &format!(
                " Only {MAX_DRAFTS} of {combinations} combinations of alternatives were drawn."
            );
        }
        text
    }
}

impl Candidate {
    /// The evidence that it meets and misses, and where its lenders are attested.
    fn evidence(&self) -> Vec<String> {
        let mut lenders = Vec::new();
        for rule in self.rules.iter().filter(|rule| !rule.attested.is_empty()) {
            let lender = format!("{}: {}", rule.from[0], rule.attested);
            lenders.extend((!lenders.contains(&lender)).then_some(lender));
        }
        labelled([
            ("Meets", self.meets.join(", ")),
            ("Misses", self.misses.join(", ")),
            ("Attested", lenders.join(" ")),
        ])
    }
}

fn labelled(lines: impl IntoIterator<Item = (&'static str, String)>) -> Vec<String> {
    let said = lines.into_iter().filter(|(_, text)| !text.is_empty());
    said.map(|(label, text)| one_line(&format!("{label}: {text}"))).collect()
}

impl fmt::Display for Reconstruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.evidence().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        writeln!(f, "{}", one_line(&self.summary()))?;
        for (candidate, number) in self.candidates.iter().zip(1..) {
            let Candidate { score, quality, closeness, support, remarks, rules, .. } = candidate;
            write!(
                f,
                "\n{number}. Score {score:.2}: quality {quality:.2}, closeness {closeness:.2}, support {support:.2}"
            )?;
            candidate.authenticity.iter().try_for_each(|it| write!(f, ", authenticity {it:.2}"))?;
            remarks.iter().try_for_each(|remark| write!(f, "; {remark}"))?;
            writeln!(f)?;
            candidate.evidence().iter().try_for_each(|line| writeln!(f, "   {line}"))?;
            for rule in rules {
                let shown: String = one_line(&rule.text).chars().take(SHOWN).collect();
                let more = if rule.text.chars().count() > SHOWN { " ..." } else { "" };
                let shown = if shown.is_empty() { "nothing" } else { &shown };
                writeln!(f, "   {}:\n     {shown}{more}", rule.origin())?;
            }
        }
        Ok(())
    }
}
