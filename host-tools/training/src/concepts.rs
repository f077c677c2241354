//! What training knows of a game: the concepts of its rules, and those of its random playouts.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::LazyLock;

use pocketlud_agents::heuristic_data::HeuristicData;
use pocketlud_engine::{Engine, Game, Move, MoveKind, Seat};
use pocketlud_page::text::to_cell;
use pocketlud_tables::{Feature, Goal};

use crate::Error;
use pocketlud_arena::store::Cells;
use pocketlud_arena::store::Row;
use pocketlud_arena::{Observer, Playouts};

const PLAYOUTS: Playouts =
    Playouts { games: 100, plies: 1_000, work: 5_000_000, seed: 0, picker: None };

const GOALS: [Goal; 10] = {
    use Goal::*;
    [Sowing, Race, Checkmate, Connection, Line, Reach, Score, Material, Blockade, Other]
};

static FEATURES: LazyLock<BTreeSet<String>> =
    LazyLock::new(|| Feature::all().map(feature_name).collect());

/// Concepts go by name, so that a file outlives the addition of new ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GameConcepts {
    pub(super) game: String,
    pub(super) goal: String,
    /// What the image gives, and so what the shipped tree may ask.
    pub(super) features: Values,
    /// Percentages, from playouts.
    pub(super) playouts: Values,
}

impl Row for GameConcepts {
    const TITLE: Option<&str> = Some("# pocketlud concepts, version 1");
    const COLUMNS: &[&str] = &["game", "goal", "features", "playouts"];

    fn cells(&self) -> Vec<String> {
        let Self { game, goal, features, playouts } = self;
        vec![to_cell(game), goal.clone(), features.to_string(), playouts.to_string()]
    }

    /// The goal and the features become Rust, in which an unknown one would not compile.
    fn read(cells: Cells<'_>) -> Result<Self, String> {
        let (goal, goals) = (cells.text("goal"), GOALS.map(|goal| format!("{goal:?}")));
        if !goals.contains(&goal) {
            return Err(cells.refusal("goal", &format!("one of {}", goals.join(", "))));
        }
        let values = |column| {
            Values::parse(&cells.text(column))
                .ok_or_else(|| cells.refusal(column, "words such as `Dice TypicalMoves=7`"))
        };
        let (features, playouts) = (values("features")?, values("playouts")?);
        if let Some(name) = features.0.keys().find(|name| !FEATURES.contains(*name)) {
            return Err(format!("there is no feature `{name}`"));
        }
        Ok(Self { game: cells.name("game")?, goal, features, playouts })
    }

    /// The file is only ever written whole.
    fn is_cut(_: &str) -> bool {
        false
    }
}

impl GameConcepts {
    pub(super) fn measure(name: &str, game: &Game<'_>) -> Result<Self, Error> {
        let outlook = HeuristicData::of(game).outlook();
        let features =
            Feature::all().map(|feature| (feature_name(feature), feature.of(game, outlook)));
        Ok(Self {
            game: name.to_owned(),
            goal: format!("{:?}", Goal::of(game.concepts())),
            features: features.collect(),
            playouts: measure_playouts(game)?,
        })
    }
}

pub(super) fn feature_name(feature: Feature) -> String {
    match feature {
        Feature::Has(concept) => format!("{concept:?}"),
        size => format!("{size:?}"),
    }
}

/// What random games come to.
#[derive(Default)]
struct Counts {
    playouts: usize,
    draws: usize,
    unfinished: usize,
    plies: usize,
    repeats: usize,
    captures: usize,
    passes: usize,
    /// The occupied sites before the present move.
    occupied: usize,
}

impl Observer for Counts {
    fn before_move(&mut self, engine: &Engine<'_>, _: Seat) {
        self.occupied = engine.position().occupied().count();
    }

    fn after_move(&mut self, engine: &Engine<'_>, seat: Seat, action: Move) {
        self.plies += 1;
        self.repeats += usize::from(engine.position().mover() == seat);
        self.captures += usize::from(engine.position().occupied().count() < self.occupied);
        self.passes += usize::from(engine.game().kind(action) == MoveKind::Pass);
    }

    fn after_game(&mut self, engine: &Engine<'_>) {
        let is_even = |seat| engine.position().utility(seat) == Some(0);
        self.playouts += 1;
        self.draws += usize::from(engine.game().seats().all(is_even));
        self.unfinished += usize::from(engine.position().ending().is_none());
    }
}

fn measure_playouts(game: &Game<'_>) -> Result<Values, pocketlud_arena::Error> {
    let mut counts = Counts::default();
    PLAYOUTS.play(*game, &mut counts)?;
    let shares = [
        ("Drawn", counts.draws, counts.playouts),
        ("Unfinished", counts.unfinished, counts.playouts),
        ("PliesThatRepeat", counts.repeats, counts.plies),
        ("PliesThatVacate", counts.captures, counts.plies),
        ("PliesThatPass", counts.passes, counts.plies),
    ];
    let percent =
        |(name, part, whole): (&str, usize, usize)| (name.into(), 100 * part / whole.max(1));
    Ok(shares.into_iter().map(percent).collect())
}

/// Numbers by name, written `Dice TypicalMoves=7`: a bare name is 1, and a missing one 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Values(pub(super) BTreeMap<String, usize>);

impl Values {
    pub(super) fn get(&self, name: &str) -> usize {
        self.0.get(name).copied().unwrap_or(0)
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let read = |word: &str| {
            let (name, value) = word.split_once('=').unwrap_or((word, "1"));
            let is_name = !name.is_empty() && name.chars().all(char::is_alphanumeric);
            is_name.then_some((name.to_owned(), value.parse().ok()?))
        };
        text.split_whitespace().map(read).collect()
    }
}

impl FromIterator<(String, usize)> for Values {
    fn from_iter<I: IntoIterator<Item = (String, usize)>>(values: I) -> Self {
        Self(values.into_iter().filter(|&(_, value)| value != 0).collect())
    }
}

impl fmt::Display for Values {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |(name, &value): (&String, &usize)| match value {
            1 => name.clone(),
            _ => format!("{name}={value}"),
        };
        formatter.write_str(&Vec::from_iter(self.0.iter().map(word)).join(" "))
    }
}
