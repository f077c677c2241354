//! One whole game that a partial description may have been.

use pocketlud_compiler::Settings;
use pocketlud_language::{Description, Library, Source, Variant};
use serde::Serialize;

use super::Search;
use super::donors::Donors;
use super::print::indented;
use super::quality::Quality;
use super::task::Task;
use super::trial::Group;
use crate::words::one_line;
use crate::{Attestation, Error, Specimen};

/// Real games have flaws, so even one of no quality keeps this much of its score.
const MIN_MERIT: f64 = 0.25;
/// Games travel and records are few, so even rules from far away keep this much.
const MIN_AUTHENTICITY: f64 = 0.3;
/// The root of the support that enters a score, which keeps one near relative from deciding alone.
const SUPPORT_POWER: f64 = 0.4;
const NAMED_DONORS: usize = 3;

/// A whole game that compiles, plays and meets the constraints. Its measures are from 0 to 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// What it is ranked by: its quality, authenticity, closeness and support together.
    pub score: f64,
    /// How decisive, balanced and skilful a few games between weak players were.
    pub quality: f64,
    /// How near in place and time its rules are attested, if the partial description gives either.
    pub authenticity: Option<f64>,
    /// How like the games that were named, or that have its equipment, it is as a whole.
    pub closeness: f64,
    /// The share of those games' votes that went to its rules, or to rules that play alike.
    pub support: f64,
    /// The constraints, and the classification if it plays like its family.
    pub meets: Vec<String>,
    /// The classification, if it does not.
    pub misses: Vec<String>,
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
    /// How it came there.
    pub how: How,
    /// Some games that have this rule. There are none for the author's own alternative.
    pub from: Vec<String>,
    /// Where and when the first of those is attested, in its own words. It may be empty.
    pub attested: String,
}

/// How a rule came into a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum How {
    /// It is one of the author's alternatives.
    Chosen,
    /// It is a known game's, with the names and sites that are used here.
    Borrowed,
    /// It is a start or a track that was laid out anew for this board, after a known game's.
    Fitted,
    /// No hole asked for it, but the borrowed rules need it.
    Added,
}

impl Candidate {
    pub(super) fn judge(
        group: &Group<'_>,
        task: &Task<'_>,
        donors: &Donors<'_>,
        search: &Search<'_>,
    ) -> Result<Self, Error> {
        let (file, evidence) = (task.partial.source.name(), &task.evidence);
        let (rules, authenticity) = rules(group, task, donors);
        let (source, variant) = group.completions[0].source(task);
        let game = Specimen::read(source, search.catalog, &variant)?;
        let description = written(&game.description, &rules);
        // It is the written text that is played, so that the file is known to run.
        let entry = search.catalog.build(Source::new(file, &description), &Settings::default())?;
        let Quality { value: quality, remarks } =
            Quality::of(entry.compiled.game(), group.ply_work, search.seed)
                .map_err(Error::in_game(file))?;

        let mut meets = Vec::from_iter(evidence.constraints.iter().map(ToString::to_string));
        let mut misses = Vec::new();
        if let Some((mark, has_it)) = group.mark {
            if has_it { &mut meets } else { &mut misses }
                .push(format!("{} ({mark})", evidence.class()));
        }
        let (closeness, support) = (donors.closeness(&game), group.support);
        let merit = MIN_MERIT + (1.0 - MIN_MERIT) * quality;
        let history = MIN_AUTHENTICITY + (1.0 - MIN_AUTHENTICITY) * authenticity.unwrap_or(1.0);
        let score = merit * history * closeness * support.powf(SUPPORT_POWER);
        Ok(Self {
            score,
            quality,
            authenticity,
            closeness,
            support,
            meets,
            misses,
            remarks,
            rules,
            description,
        })
    }
}

/// A group's rules, and the mean nearness of the nearest game that has each borrowed one.
fn rules(group: &Group<'_>, task: &Task<'_>, donors: &Donors<'_>) -> (Vec<Rule>, Option<f64>) {
    let line = |at: usize| task.partial.source.text()[..at].matches('\n').count() + 1;
    let (completion, mut rules, mut nearness) = (group.completions[0], Vec::new(), Vec::new());
    for loan in completion.loans() {
        let alike = group.completions[1..].iter().flat_map(|other| other.loans());
        let alike = alike.filter(|other| (other.hole, &other.text) == (loan.hole, &loan.text));
        let mut lenders = Vec::<&Specimen>::new();
        for donor in loan.donors.iter().copied().chain(alike.map(|other| other.donors[0])) {
            let game = donors.games[donor].game;
            if lenders.iter().all(|other| other.name != game.name) {
                lenders.push(game);
            }
        }
        nearness
            .extend(lenders.iter().filter_map(|it| task.evidence.nearness(it)).reduce(f64::max));
        let at = task.partial.holes[loan.hole].place.start;
        rules.push((
            at,
            Rule {
                line: line(at),
                text: loan.text.clone(),
                how: loan.how,
                from: lenders.iter().take(NAMED_DONORS).map(|game| game.name.clone()).collect(),
                attested: Attestation::of(&lenders[0].description).origin,
            },
        ));
    }
    rules.extend(completion.draft.choices.iter().map(|(at, text)| {
        let (from, attested) = Default::default();
        (*at, Rule { line: line(*at), text: text.clone(), how: How::Chosen, from, attested })
    }));
    rules.sort_by_key(|(at, rule)| (rule.how == How::Added, *at));
    let mean = (!nearness.is_empty()).then(|| nearness.iter().sum::<f64>() / nearness.len() as f64);
    (rules.into_iter().map(|rule| rule.1).collect(), mean)
}

impl Rule {
    /// Its line, and where it comes from.
    pub(super) fn origin(&self) -> String {
        let (line, from) = (self.line, self.from.join(", "));
        one_line(&match self.how {
            How::Chosen => format!("Line {line}, one of the alternatives"),
            How::Borrowed => format!("Line {line}, as in {from}"),
            How::Fitted => format!("Line {line}, fitted from {from}"),
            How::Added => format!("Added for the rules of {from}"),
        })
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
    let mut forms = format!("\n{}\n", indented(description.game(), 0));
    if let Some(metadata) = description.metadata() {
        // The constraints have been met, and their names would not survive another expansion.
        let kept = metadata.children().iter().filter(|it| it.head() != Some("recon"));
        let kept: String = kept.map(|it| format!("\n    {}", indented(it, 4))).collect();
        forms += &format!("\n(metadata{kept})\n");
    }
    format!(
        "// A reconstruction. What the partial description left open is a guess:\n{origins}{forms}"
    )
}
