//! Evaluations as text and as pages.

use std::{fmt, slice};

use maud::{Markup, html};
use pocketlud_compiler::Compiled;
use pocketlud_page::{list, page, section, table};

use super::boards::heat_section;
use super::{Comparison, Evaluation, Strength};
use crate::Figure;
use crate::words::{columns, one_line};
use pocketlud_page::chart::{Panel, Scale, panels};

const TERMS: &str = "A score runs from -1, always losing, to +1, always winning; 0 is even. A ply is \
    one move by one player. Brackets and whiskers are 95% intervals.";

const STRENGTHS: &str = "A flaw that grows with the players' strength lies in the rules. A capped \
    game was stopped for its length, and is not counted as a draw. A game has a cycle if a position \
    stood three times.";

const LADDER: &str = "Each point is the score of a player against one who searches half as much. A \
    deep game goes on rewarding thought. In a shallow one the gain falls to zero, as the weaker \
    player already knows all that there is to know. The lowest steps are often zero too, while \
    neither player sees anything.";

/// One of the things that are measured at every strength.
pub(super) struct Measure {
    pub title: String,
    scale: Scale,
    pick: Box<dyn Fn(&Strength) -> Figure>,
}

impl Measure {
    fn new(title: &str, scale: Scale, pick: impl Fn(&Strength) -> Figure + 'static) -> Self {
        Self { title: title.to_owned(), scale, pick: Box::new(pick) }
    }

    pub fn of(&self, strength: &Strength) -> Figure {
        (self.pick)(strength)
    }

    pub fn show(&self, figure: Figure) -> String {
        match self.scale {
            Scale::Utility => figure.signed(),
            Scale::Share => figure.percent(),
            Scale::Amount => figure.plain(),
        }
    }

    fn row<'a>(&self, strengths: impl Iterator<Item = &'a Strength>) -> Vec<String> {
        let cells = strengths.map(|strength| self.show(self.of(strength)));
        [self.title.clone()].into_iter().chain(cells).collect()
    }
}

/// What all these evaluations have. Of two seats, the second's score is the first's negative.
pub(super) fn measures(evaluations: &[Evaluation]) -> Vec<Measure> {
    let seats = evaluations.iter().map(|evaluation| evaluation.seat_utilities.len()).min();
    let scores = (0..seats.filter(|&seats| seats != 2).unwrap_or(1)).map(|seat| {
        let title = format!("Score of player {}", seat + 1);
        Measure::new(&title, Scale::Utility, move |strength| strength.seat_utilities[seat])
    });
    let others = [
        Measure::new("Draws", Scale::Share, |strength| strength.draws),
        Measure::new("Capped games", Scale::Share, |strength| strength.capped),
        Measure::new("Games with a cycle", Scale::Share, |strength| strength.cycles),
        Measure::new("Length in plies", Scale::Amount, |strength| strength.length),
        Measure::new("Legal moves a ply", Scale::Amount, |strength| strength.branching),
    ];
    scores.chain(others).collect()
}

impl Evaluation {
    /// The report, as a page of HTML. `compiled` is the game that was played.
    pub fn html(&self, compiled: &Compiled) -> String {
        let this = slice::from_ref(self);
        let (heads, rows) = self.grid();
        let endings = self.strengths.iter().map(|strength| {
            let ways = strength.endings.iter().map(|(way, games)| format!("{way}: {games}"));
            vec![strength.name.to_owned(), Vec::from_iter(ways).join(", ")]
        });
        let sections = [
            section("Verdict", &self.verdict, &[self.flaw_list(), html! { small { (TERMS) } }]),
            self.board_section(compiled),
            self.game_section(compiled),
            strength_section(this, table(&heads, rows.into_iter())),
            ladder_section(this),
            section("How the games ended", "", &[table(&["Players", "Games"], endings)]),
            section("Method", &self.method(), &[]),
        ];
        page(&format!("Evaluation of {}", self.game), &sections)
    }

    fn flaw_list(&self) -> Markup {
        list(self.flaws.iter().map(|flaw| flaw.text.clone()))
    }

    fn grid(&self) -> (Vec<&str>, Vec<Vec<String>>) {
        let heads = ["Players"].into_iter().chain(self.strengths.iter().map(|level| level.name));
        let measures = measures(slice::from_ref(self));
        (heads.collect(), measures.iter().map(|row| row.row(self.strengths.iter())).collect())
    }

    fn method(&self) -> String {
        format!(
            "{} games at each strength, capped at {} plies. The players search with {}: the strong \
             one for {} units of work a move, and each weaker one for a quarter as much. They are \
             far from perfect in a large game, where people may find another balance.",
            self.top().games,
            self.max_plies,
            self.agent,
            self.top().work,
        )
    }

    fn write_findings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", one_line(&self.game), self.verdict)?;
        self.flaws.iter().try_for_each(|flaw| writeln!(f, "  {}", flaw.text))
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_findings(f)?;
        let (heads, rows) = self.grid();
        writeln!(f, "\n{}", columns(&heads, rows.into_iter()))?;
        let gains = self.ladder.steps.iter().map(|step| format!("{:+.2}", step.gain.value));
        writeln!(f, "Gain of each doubling of search: {}", Vec::from_iter(gains).join(" "))?;
        writeln!(f, "Mean of the top four: {}", self.ladder.gain.signed())
    }
}

impl Comparison {
    /// The report, as a page of HTML. `games` are those that were played, in their order.
    pub fn html(&self, games: &[&Compiled]) -> String {
        let verdicts = self.variants.iter().map(|variant| {
            html! { h3 { (variant.game) } p { (variant.verdict) } (variant.flaw_list()) }
        });
        let (heads, rows) = self.grid();
        let differences = list(self.differences.iter().cloned());
        let sections = [
            section(
                "Verdicts",
                "",
                &[html! { @for verdict in verdicts { (verdict) } }, html! { small { (TERMS) } }],
            ),
            section("Side by side", self.lead(), &[differences, table(&heads, rows.into_iter())]),
            heat_section(&self.variants, games),
            strength_section(&self.variants, Markup::default()),
            ladder_section(&self.variants),
            section(
                "Method",
                &self.variants.first().map(Evaluation::method).unwrap_or_default(),
                &[],
            ),
        ];
        page("Comparison of rule sets", &sections)
    }

    fn lead(&self) -> &'static str {
        match self.differences[..] {
            [] => "Between strong players, no variant differs from the first by more than chance.",
            _ => "Between strong players, these differ by more than chance:",
        }
    }

    fn grid(&self) -> (Vec<&str>, Vec<Vec<String>>) {
        let names = self.variants.iter().map(|variant| variant.game.as_str());
        let tops = || self.variants.iter().map(Evaluation::top);
        let mut rows = Vec::from_iter(measures(&self.variants).iter().map(|row| row.row(tops())));
        let gains = self.variants.iter().map(|variant| variant.ladder.gain.signed());
        rows.push(["Gain of a doubling".to_owned()].into_iter().chain(gains).collect());
        (["Strong players"].into_iter().chain(names).collect(), rows)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.variants.iter().try_for_each(|variant| variant.write_findings(f))?;
        let (heads, rows) = self.grid();
        writeln!(f, "\n{}\n{}", columns(&heads, rows.into_iter()), self.lead())?;
        self.differences.iter().try_for_each(|text| writeln!(f, "  {}", one_line(text)))
    }
}

fn strength_section(evaluations: &[Evaluation], table: Markup) -> Markup {
    let panel = |measure: Measure| {
        let line =
            |one: &Evaluation| one.strengths.iter().map(|level| measure.of(level).span()).collect();
        Panel {
            series: evaluations.iter().map(line).collect(),
            title: measure.title,
            scale: measure.scale,
        }
    };
    let levels = evaluations.iter().take(1).flat_map(|evaluation| &evaluation.strengths);
    let ticks = Vec::from_iter(levels.map(|strength| strength.name.to_owned()));
    let charts = Vec::from_iter(measures(evaluations).into_iter().map(panel));
    section(
        "Games between equal players",
        STRENGTHS,
        &[panels(&charts, &ticks, &names(evaluations)), table],
    )
}

fn ladder_section(evaluations: &[Evaluation]) -> Markup {
    let line =
        |one: &Evaluation| Vec::from_iter(one.ladder.steps.iter().map(|step| step.gain.span()));
    let series = Vec::from_iter(evaluations.iter().map(line));
    let halvings = (0..series.first().map_or(0, Vec::len)).rev();
    let ticks = halvings.map(|times| match times {
        0 => "strong".to_owned(),
        _ => format!("1/{}", 1 << times),
    });
    let title = "Gain of a doubling, by the stronger player's share of the top search".to_owned();
    let chart = [Panel { title, scale: Scale::Utility, series }];
    let rows = evaluations.iter().map(|Evaluation { game, ladder, .. }| {
        vec![game.clone(), ladder.gain.signed(), ladder.against_random.signed()]
    });
    let heads = ["Game", "Mean gain of the top four", "Strong against random"];
    let chart = panels(&chart, &Vec::from_iter(ticks), &names(evaluations));
    section("Strategy ladder", LADDER, &[chart, table(&heads, rows)])
}

fn names(evaluations: &[Evaluation]) -> Vec<&str> {
    evaluations.iter().map(|evaluation| evaluation.game.as_str()).collect()
}
