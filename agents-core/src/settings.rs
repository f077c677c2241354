//! Everything that decides how an agent plays a game.

use pocketlud_engine::Game;
use pocketlud_tables::{Configuration, Goal, Search, Term, configuration_for, terms_for};

use crate::endgame::EndgameTable;
use crate::heuristic_data::HeuristicData;
use crate::solver::table::Puzzle;
use crate::{AgentKind, DEVICE_CORES, Level, Selectivity, learnt};

/// What training varies. It may change in any release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The search.
    pub kind: AgentKind,
    /// The weight of each [`Term`], in percent.
    pub weights: [i16; Term::ALL.len()],
    /// The plies after which alpha-beta stops deepening.
    pub max_depth: u8,
    /// The nodes after which it starts no further iteration.
    pub enough_nodes: u32,
    /// Whether alpha-beta follows captures past its depth.
    pub quiescence: bool,
    /// The methods by which it searches some lines less deeply than others.
    pub selectivity: Selectivity,
    /// The plies after which a playout is left to the static evaluation.
    pub playout_plies: u16,
    /// By how much a position may be misjudged, in hundredths of a pawn.
    pub blur: u16,
    /// The share, in percent, of the replies away from the last two moves that alpha-beta overlooks.
    pub oversight: u8,
    /// Whether it uses what was learnt about this very game.
    pub is_prepared: bool,
    /// Whether alpha-beta keeps the position at the end of its best line.
    pub keeps_leaf: bool,
    /// Among how many workers a search and its budget are divided.
    pub workers: u8,
    /// In a game with secrets, the searches of imagined worlds that share a budget, for each square
    /// root of a millisecond. With 0 it sees the real position, which is only for training.
    pub breadth: u16,
}

impl Settings {
    /// Full strength, with the trained heuristic for alpha-beta.
    #[inline(never)]
    pub fn new(kind: AgentKind, game: &Game<'_>) -> Self {
        if matches!(kind, AgentKind::Portfolio | AgentKind::Solver) && Puzzle::of(game).is_none() {
            return Self::prepared(game).unwrap_or_else(|| {
                let chosen = configuration_for(game, HeuristicData::of(game).outlook());
                Self::configured(chosen, terms_for(Goal::of(game.concepts())), game)
            });
        }
        let settings = Self::untrained(kind, game);
        match kind {
            AgentKind::AlphaBeta => settings.with_terms(game, terms_for(Goal::of(game.concepts()))),
            _ => settings,
        }
    }

    /// What the host chose for this very game, if it did.
    fn prepared(game: &Game<'_>) -> Option<Self> {
        // Only alpha-beta asks a table.
        let for_table = EndgameTable::of(game).map(|_| AgentKind::AlphaBeta);
        let chosen = for_table.or_else(|| learnt::search(game));
        let usual = Self::new(
            chosen.filter(|&kind| !matches!(kind, AgentKind::Portfolio | AgentKind::Solver))?,
            game,
        );
        let number = |tag| learnt::number(game, tag);
        Some(Self {
            is_prepared: true,
            selectivity: number(learnt::SELECTIVITY)
                .map_or(usual.selectivity, Selectivity::from_bits_truncate),
            playout_plies: number(learnt::CUT_OFF).unwrap_or(usual.playout_plies),
            ..usual
        })
    }

    /// One of the selector's configurations. Alpha-beta takes the `trained` terms before its own.
    pub fn configured(chosen: Configuration, trained: &[(Term, i16)], game: &Game<'_>) -> Self {
        let mut settings = Self::untrained(chosen.search.into(), game);
        if chosen.search == Search::AlphaBeta {
            settings = settings.with_terms(game, trained);
        }
        if chosen.is_selective {
            settings.selectivity = Selectivity::usual_for(game);
        }
        settings.playout_plies = chosen.cut_off.unwrap_or(settings.playout_plies);
        settings.with_terms(game, chosen.terms)
    }

    /// A search at full strength, with the heuristic that the rules alone suggest.
    #[inline(never)]
    pub fn untrained(kind: AgentKind, game: &Game<'_>) -> Self {
        let data = HeuristicData::of(game);
        Self {
            kind: match kind {
                AgentKind::Portfolio | AgentKind::Solver => match Puzzle::of(game) {
                    Some(_) => AgentKind::Solver,
                    None => configuration_for(game, data.outlook()).search.into(),
                },
                _ => kind,
            },
            weights: data.weights,
            max_depth: u8::MAX,
            enough_nodes: u32::MAX,
            quiescence: true,
            selectivity: Selectivity::empty(),
            playout_plies: u16::MAX,
            blur: 0,
            oversight: 0,
            is_prepared: false,
            keeps_leaf: false,
            workers: 1,
            breadth: 2,
        }
    }

    /// The low levels look a short way ahead, misjudge a little everywhere and overlook some
    /// threats, as a beginner does. They never throw in a random move.
    pub fn at_level(level: Level, game: &Game<'_>) -> Self {
        let beginner = Self { quiescence: false, ..Self::untrained(AgentKind::AlphaBeta, game) };
        let settings = match level.number() {
            1 => Self { max_depth: 1, blur: 90, ..beginner },
            2 => Self { max_depth: 2, blur: 45, oversight: 25, ..beginner },
            // The middle level must stay beatable in a game that is solved.
            3 => Self::new(AgentKind::Portfolio, &game.with_learnt(&[])),
            _ => Self::new(AgentKind::Portfolio, game),
        };
        settings.on_device()
    }

    /// The same, with a worker for each of the handheld's cores.
    pub fn on_device(self) -> Self {
        Self { workers: DEVICE_CORES, ..self }
    }

    /// `game` with as much as these settings know of it.
    pub(crate) fn as_known<'a>(&self, game: &Game<'a>) -> Game<'a> {
        if self.is_prepared { *game } else { game.with_learnt(&[]) }
    }

    /// The same, with these weights in place of those that the terms had, where they measure
    /// anything in `game`.
    pub fn with_terms(mut self, game: &Game<'_>, terms: &[(Term, i16)]) -> Self {
        let data = HeuristicData::of(game);
        for &(term, weight) in terms.iter().filter(|(term, _)| data.measures(*term, game)) {
            self.weights[term as usize] = weight;
        }
        self
    }
}
