//! What an experiment compares.

use std::fmt;

use pocketlud_agents::heuristic_data::{HeuristicData, PLAIN_WEIGHTS};
use pocketlud_agents::{AgentKind, Profile, Settings, TimeStrategy};
use pocketlud_engine::Game;
use pocketlud_tables::{Configuration, Search, Term};

use pocketlud_arena::kilothon::OPPONENT_MOVES;
use pocketlud_arena::{Entrant, Pace};

const ALPHA_BETA: Configuration = Configuration::plain(Search::AlphaBeta);

/// What the selector picks among. A tie goes to the earlier.
pub(super) const CONFIGURATIONS: [Configuration; 9] = [
    ALPHA_BETA.selective(),
    ALPHA_BETA,
    ALPHA_BETA.selective().with_terms(&[(Term::Mobility, 25)]),
    ALPHA_BETA.selective().with_terms(&[(Term::SideProximity, 100)]),
    Configuration::plain(Search::Uct),
    Configuration::plain(Search::Uct).cut_off(4),
    Configuration::plain(Search::Mast),
    Configuration::plain(Search::Grave),
    Configuration::plain(Search::PnMcts),
];

/// Terms with their weights, in percent.
pub(super) type Terms = Vec<(Term, i16)>;

/// A configuration, with terms that replace those of the heuristic that the rules suggest.
///
/// Its name holds all of that, so results with one heuristic are never taken for another's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub(super) configuration: Configuration,
    pub(super) terms: Terms,
    pub(super) ablation: Option<Ablation>,
}

/// A way in which a candidate differs from the agent that ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ablation {
    /// It counts material and score alone.
    Plain,
    /// It spends its clock by another strategy.
    Time(TimeStrategy),
    /// It spends its clock as the Kilothon's opponent does: evenly on its first moves.
    Flat,
}

impl Candidate {
    pub(super) fn alpha_beta(terms: Terms) -> Self {
        Self { configuration: ALPHA_BETA, terms, ablation: None }
    }

    /// Only alpha-beta takes the trained terms, and its configuration's own replace them.
    pub(super) fn trained(configuration: Configuration, terms: &Terms) -> Self {
        let is_kept = |(term, _): &(Term, i16)| {
            configuration.search == Search::AlphaBeta
                && configuration.terms.iter().all(|(own, _)| own != term)
        };
        Self {
            configuration,
            terms: terms.iter().copied().filter(is_kept).collect(),
            ablation: None,
        }
    }

    /// Whether its terms change anything in `game`.
    pub(super) fn has_effect(&self, game: &Game<'_>) -> bool {
        let data = HeuristicData::of(game);
        self.terms.iter().any(|&(term, weight)| {
            data.measures(term, game) && data.weights[term as usize] != weight
        })
    }

    /// With the device's memory, and so much of its time for the whole game.
    pub(super) fn enter(&self, game: &Game<'_>, clock_ms: u32) -> Entrant<'static> {
        let mut settings = Settings::configured(self.configuration, &self.terms, game);
        let mut pace = Pace::WholeGame(clock_ms, TimeStrategy::default());
        match self.ablation {
            None => {}
            Some(Ablation::Plain) => settings.weights = PLAIN_WEIGHTS,
            Some(Ablation::Time(strategy)) => pace = Pace::WholeGame(clock_ms, strategy),
            Some(Ablation::Flat) => pace = Pace::UntilSpent(clock_ms, clock_ms / OPPONENT_MOVES),
        }
        Entrant::new(settings, Profile::Device, pace)
    }
}

/// The name of a configuration, without any trained terms.
pub(super) fn name(configuration: Configuration) -> String {
    Candidate::trained(configuration, &Terms::new()).to_string()
}

impl fmt::Display for Candidate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Configuration { search, is_selective, cut_off, terms } = self.configuration;
        write!(formatter, "{}", AgentKind::from(search))?;
        if is_selective {
            formatter.write_str(" selective")?;
        }
        if let Some(plies) = cut_off {
            write!(formatter, " cut-off={plies}")?;
        }
        for (term, weight) in self.terms.iter().chain(terms) {
            write!(formatter, " {term:?}={weight}")?;
        }
        match self.ablation {
            None => Ok(()),
            Some(Ablation::Plain) => formatter.write_str(" plain"),
            Some(Ablation::Time(strategy)) => write!(formatter, " {strategy}"),
            Some(Ablation::Flat) => formatter.write_str(" flat"),
        }
    }
}
