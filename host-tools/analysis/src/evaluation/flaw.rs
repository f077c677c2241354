//! The flaws of a rule set, in plain words.

use serde::{Deserialize, Serialize};

use super::{Evaluation, Solution, Strength};
use crate::Figure;

/// A forced win in so few moves is one that every player would soon learn.
const QUICK_WIN: usize = 3;
/// The utility of a seat that wins two games for each that it loses.
const BIAS: f64 = 1.0 / 3.0;
const CYCLES: f64 = 0.3;
const CAPPED: f64 = 0.2;
const DRAWS: f64 = 0.5;
/// In plies for each player.
const SHORT: f64 = 3.0;
const LONG: f64 = 150.0;
const BRANCHING: f64 = 1.2;
/// What the top strength should at least gain on random play.
const SKILL: f64 = 0.2;

/// Something that is wrong with a rule set.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flaw {
    /// Which flaw it is.
    pub kind: FlawKind,
    /// The flaw and its evidence, in a sentence.
    pub text: String,
}

/// The flaws that are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FlawKind {
    /// A player can force a win on the first move.
    FirstMoveWin,
    /// A player can force a win in two or three moves.
    QuickWin,
    /// One seat wins far more than its share.
    Biased,
    /// Positions keep coming back.
    Cycles,
    /// Many games do not end.
    Unfinished,
    /// Most games are drawn.
    Drawish,
    /// Games are over at once.
    Short,
    /// Games drag on.
    Long,
    /// There is seldom more than one legal move.
    NoChoice,
    /// Search does little better than random play.
    NoSkill,
}

impl FlawKind {
    fn phrase(self) -> &'static str {
        match self {
            Self::FirstMoveWin => "won on the first move",
            Self::QuickWin => "won by force in a few moves",
            Self::Biased => "biased",
            Self::Cycles => "prone to cycles",
            Self::Unfinished => "often unfinished",
            Self::Drawish => "drawish",
            Self::Short => "too short",
            Self::Long => "too long",
            Self::NoChoice => "short of choices",
            Self::NoSkill => "little affected by skill",
        }
    }
}

impl Flaw {
    fn new(kind: FlawKind, evidence: String) -> Self {
        let (first, rest) = kind.phrase().split_at(1);
        Self { kind, text: format!("{}{rest}: {evidence}.", first.to_uppercase()) }
    }
}

/// What flaws are found in.
pub(super) struct Evidence<'a> {
    /// The games at the two top strengths, the weaker first.
    pub strengths: [&'a Strength; 2],
    pub against_random: Figure,
    pub solution: Option<Solution>,
    pub max_plies: usize,
    pub has_dice: bool,
}

/// All that else could be said of a game with this flaw follows from it.
pub(super) fn quick_win(solution: Option<Solution>) -> Option<Flaw> {
    let Some(Solution::Win { seat, moves: moves @ ..=QUICK_WIN }) = solution else { return None };
    let kind = if moves <= 1 { FlawKind::FirstMoveWin } else { FlawKind::QuickWin };
    Some(Flaw::new(kind, format!("player {seat} wins whatever the other player does")))
}

pub(super) fn find(evidence: &Evidence<'_>) -> Vec<Flaw> {
    let Evidence { strengths: [_, top], against_random: skill, solution, max_plies, has_dice } =
        *evidence;
    if let Some(flaw) = quick_win(solution) {
        return vec![flaw];
    }
    let (players, (seat, best)) = (top.seat_utilities.len(), top.best_seat());
    let (weakest, cycles) = worst(evidence, |strength| strength.cycles);
    let (endless, capped) = worst(evidence, |strength| strength.capped);
    let length = top.length;
    let lasts = format!("a game between strong players lasts {} plies", length.plain());
    let is_endless = solution == Some(Solution::Endless);
    let is_even = is_endless || solution == Some(Solution::Draw);
    let findings = [
        (
            FlawKind::Biased,
            players > 1 && !is_even && best.value >= BIAS && best.interval[0] > 0.0,
            format!("between strong players, player {} scores {}", seat + 1, best.signed()),
        ),
        (
            // With dice, a position that comes back is no sign that the players are stuck.
            FlawKind::Cycles,
            !has_dice && cycles.value >= CYCLES || is_endless,
            format!(
                "a position stands three times in {} of games between {weakest} players",
                cycles.percent()
            ) + if is_endless { ", and perfect players go round for ever" } else { "" },
        ),
        (
            FlawKind::Unfinished,
            capped.value >= CAPPED,
            format!(
                "{} of games between {endless} players have not ended after {max_plies} plies",
                capped.percent()
            ),
        ),
        (
            FlawKind::Drawish,
            top.draws.value >= DRAWS,
            format!("strong players draw {} of their games", top.draws.percent()),
        ),
        (FlawKind::Short, length.value < SHORT * players as f64, lasts.clone()),
        (FlawKind::Long, length.value > LONG * players as f64 && capped.value < CAPPED, lasts),
        (
            FlawKind::NoChoice,
            top.branching.value < BRANCHING,
            format!("a ply has {} legal moves", top.branching.plain()),
        ),
        (
            FlawKind::NoSkill,
            skill.value < SKILL,
            format!("a strong player scores {} against random moves", skill.signed()),
        ),
    ];
    let found = findings.into_iter().filter(|(_, is_found, _)| *is_found);
    found.map(|(kind, _, evidence)| Flaw::new(kind, evidence)).collect()
}

/// How near the game comes to its nearest flaw: 0 is far from all, and 1 is on a threshold.
pub(super) fn strain(evidence: &Evidence<'_>) -> f64 {
    let [_, top] = evidence.strengths;
    let players = top.seat_utilities.len() as f64;
    let cycles = worst(evidence, |strength| strength.cycles).1.value;
    let strains = [
        if players > 1.0 { top.best_seat().1.value / BIAS } else { 0.0 },
        if evidence.has_dice { 0.0 } else { cycles / CYCLES },
        worst(evidence, |strength| strength.capped).1.value / CAPPED,
        top.draws.value / DRAWS,
        SHORT * players / top.length.value.max(1.0),
        top.length.value / (LONG * players),
        BRANCHING / top.branching.value.max(1.0),
        (1.0 - evidence.against_random.value) / (1.0 - SKILL),
    ];
    strains.into_iter().fold(0.0, f64::max)
}

/// The higher figure of the two top strengths. People are not perfect players either.
fn worst(evidence: &Evidence<'_>, of: fn(&Strength) -> Figure) -> (&'static str, Figure) {
    let [next, top] = evidence.strengths;
    let worse = if of(next).value > of(top).value { next } else { top };
    (worse.name, of(worse))
}

pub(super) fn verdict(evaluation: &Evaluation) -> String {
    let phrase = |flaw: &Flaw| match flaw.kind {
        FlawKind::Biased => format!("biased towards player {}", evaluation.top().best_seat().0 + 1),
        kind => kind.phrase().to_owned(),
    };
    let flaws = match &Vec::from_iter(evaluation.flaws.iter().map(phrase))[..] {
        [] => "No flaw found.".to_owned(),
        [only] => format!("The game is {only}."),
        [others @ .., last] => format!("The game is {} and {last}.", others.join(", ")),
    };
    match evaluation.solution {
        Some(solution) => format!("{flaws} With perfect play, {solution}."),
        None => flaws,
    }
}
