//! One whole game that a partial description may have been.

use pocketlud_compiler::Settings;
use pocketlud_language::{Description, Library, Source, Variant};
use serde::Serialize;

use super::Search;
use super::donors::Donors;
use super::partial::Partial;
use super::print::indented;
use super::quality::Quality;
use super::trial::Group;
use crate::words::one_line;
use crate::{Error, Specimen};

/// Real games have flaws, so even one of no quality keeps this much of its score.
const MIN_MERIT: f64 = 0.1;
/// The root of the support that enters a score, which keeps one near relative from deciding alone.
const SUPPORT_POWER: f64 = 0.3;
const NAMED_DONORS: usize = 3;

/// A whole game that compiles and plays. Its measures are from 0 to 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// What it is ranked by: its quality, closeness and support together.
    pub score: f64,
    /// How decisive, balanced and skilful a few games between weak players were.
    pub quality: f64,
    /// How like the games that were named, or that have its equipment, it is as a whole.
    pub closeness: f64,
    /// The share of those games' votes that went to its rules, or to rules that play alike.
    pub support: f64,
    /// What was wrong in those few games.
    pub remarks: Vec<&'static str>,
    /// What it has for each hole and each choice, in the order of the text.
    pub rules: Vec<Rule>,
    /// Its description, which needs no library.
    pub description: String,
}

/// What a candidate has for a hole or a choice.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rule {
    /// The line of the partial description.
    pub line: usize,
    /// The ludemes.
    pub text: String,
    /// Some games that have this rule. There are none for the author's own alternative.
    pub from: Vec<String>,
}

impl Candidate {
    pub(super) fn judge(
        group: &Group<'_>,
        partial: &Partial<'_>,
        donors: &Donors<'_>,
        search: &Search<'_>,
    ) -> Result<Self, Error> {
        let (completion, file) = (group.completions[0], partial.source.name());
        let fillings = completion.fillings.iter().map(|(hole, filling)| {
            let from = filling
                .donors
                .iter()
                .take(NAMED_DONORS)
                .map(|&it| donors.games[it].game.name.clone());
            (partial.holes[*hole].place.start, &filling.text, from.collect())
        });
        let choices = completion.choices().iter().map(|(at, text)| (*at, text, Vec::new()));
        let mut rules = Vec::from_iter(fillings.chain(choices));
        rules.sort_by_key(|rule| rule.0);
        let rules = Vec::from_iter(rules.into_iter().map(|(at, text, from)| Rule {
            line: partial.source.text()[..at].matches('\n').count() + 1,
            text: text.clone(),
            from,
        }));

        let game = Specimen::read(completion.source(partial), search.catalog, search.variant)?;
        let description = written(&game.description, &rules);
        // It is the written text that is played, so that the file is known to run.
        let entry = search.catalog.build(Source::new(file, &description), &Settings::default())?;
        let Quality { value: quality, remarks } =
            Quality::of(entry.compiled.game(), search.seed).map_err(Error::in_game(file))?;
        let (closeness, support) = (donors.closeness(&game), group.support);
        let merit = MIN_MERIT + (1.0 - MIN_MERIT) * quality;
        let score = merit * closeness * support.powf(SUPPORT_POWER);
        Ok(Self { score, quality, closeness, support, remarks, rules, description })
    }
}

impl Rule {
    /// Its line, and where it comes from.
    pub(super) fn origin(&self) -> String {
        match self.from[..] {
            [] => format!("Line {}, one of the alternatives", self.line),
            _ => one_line(&format!("Line {}, as in {}", self.line, self.from.join(", "))),
        }
    }

    /// Its text over several lines, if it is long and made of whole ludemes.
    pub(super) fn laid_out(&self) -> String {
        let source = Source::new("", format!("(game {})", self.text));
        match Description::expand(&source, &Library::default(), &Variant::default()) {
            _ if self.text.is_empty() => "nothing".to_owned(),
            Ok(wrapped) => {
                Vec::from_iter(wrapped.game().children().iter().map(|it| indented(it, 0)))
                    .join("\n")
            }
            Err(_) => self.text.clone(),
        }
    }
}

fn written(description: &Description, rules: &[Rule]) -> String {
    let origins: String = rules.iter().map(|rule| format!("// {}\n", rule.origin())).collect();
    let forms = [description.game()].into_iter().chain(description.metadata());
    let forms: String = forms.map(|form| format!("\n{}\n", indented(form, 0))).collect();
    format!(
        "// A reconstruction. What the partial description left open is a guess:\n{origins}{forms}"
    )
}
