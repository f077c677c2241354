//! The ways to play a game that self-play prepares for the heats.

use pocketlud_agents::AgentKind;
use pocketlud_agents::learnt::SEARCH;
use pocketlud_arena::parallel;
use pocketlud_compiler::Compiled;

use crate::network::Course;
use crate::study::Trained;
use crate::{Error, Learnt, Notebook, Progress, Study, patterns, weights};

/// The shares of a usual study.
const PATTERNS: f64 = 0.06;
const WEIGHTS_BESIDE_A_NETWORK: f64 = 0.14;

/// A network judges a playout after a third of a game, or after so many plies.
const MAX_CUT_OFF: usize = 40;

/// The name of a method, and what it has learnt.
pub(crate) type Entry = (&'static str, Trained);

/// A way of learning, with its name and its share of the work.
type Method<'a> =
    (&'static str, f64, Box<dyn Fn(&Study, Progress) -> Result<Trained, Error> + Sync + 'a>);

/// What is to be trained.
pub(crate) struct Plan<'a> {
    pub compiled: &'a Compiled,
    pub course: Option<Course<'a>>,
    pub notebook: &'a Notebook<'a>,
    /// The share of a study for all methods together.
    pub share: f64,
    /// The factor on the usual shares of weights and patterns.
    pub scale: f64,
}

impl Plan<'_> {
    /// Gives the weights first, and alpha-beta with any network last.
    pub fn train(&self, study: &Study, progress: Progress) -> Result<Vec<Entry>, Error> {
        let train = |(name, share, train): &Method<'_>| {
            Ok((*name, train(&study.part(*share, 0), &|done| progress(done * share))?))
        };
        let entries: Result<Vec<_>, Error> = parallel::try_map(self.methods().iter(), train);
        let mut entries = entries?;
        if let Some((name, mut network)) = entries.pop_if(|(_, it)| it.learnt.has_network()) {
            // A pack that has no room for the network falls back on the weights.
            let alone = std::mem::replace(&mut network.learnt, entries[0].1.learnt.clone());
            network.learnt.add(alone);
            let plies = (self.compiled.game().typical_plies() / 3).min(MAX_CUT_OFF);
            let mut learnt = network.learnt.clone().with_cut_off(plies as u16);
            entries[1..].iter().for_each(|(_, patterns)| learnt.add(patterns.learnt.clone()));
            learnt.add(Learnt::of(SEARCH, AgentKind::Grave.name().into()));
            let in_a_tree = Trained { learnt, games: network.games, curve: network.curve.clone() };
            entries.extend([(name, in_a_tree), (name, network)]);
        }
        Ok(entries)
    }

    fn methods(&self) -> Vec<Method<'_>> {
        let Self { compiled, ref course, notebook, share, scale } = *self;
        let (game, board) = (compiled.game().with_learnt(&[]), patterns::Board::of(compiled));
        let of_patterns = if board.is_some() { PATTERNS * scale } else { 0.0 };
        let of_weights =
            if course.is_some() { WEIGHTS_BESIDE_A_NETWORK * scale } else { share - of_patterns };
        let mut methods: Vec<Method<'_>> = vec![(
            "weights",
            of_weights,
            Box::new(|study, progress| weights::train(compiled, study, progress)),
        )];
        if let Some(board) = board {
            let train = move |study: &Study, progress: Progress| {
                patterns::train(game, &board, study, progress)
            };
            methods.push(("patterns", of_patterns, Box::new(train)));
        }
        if let Some(course) = course {
            let train =
                move |study: &Study, progress: Progress| course.train(notebook, study, progress);
            methods.push(("network", share - of_patterns - of_weights, Box::new(train)));
        }
        methods
    }
}
