//! What the ludemes of a game need of all the others, gathered before any is lowered.

use std::collections::HashSet;

use pocketlud_geometry::{Direction, SiteType};
use pocketlud_language::{Call, Term};

use crate::declaration::{Feature, Need};

#[derive(Default)]
pub(crate) struct Survey {
    features: HashSet<Feature>,
    /// The names of the lists of remembered values, in order.
    pub lists: Vec<Option<String>>,
    /// All that can be voted on, in order.
    pub motions: Vec<String>,
    /// The steps in which distances are asked for.
    pub distances: Vec<Direction>,
    /// The types of site that the description names anywhere.
    pub site_types: Vec<SiteType>,
}

impl Survey {
    /// Sums up `needs`, which are all those of `game`.
    pub fn new(game: &Call, needs: &[(&Call, Need)]) -> Self {
        let mut survey = Self::default();
        needs.iter().for_each(|&(_, need)| survey.add(need));
        survey.lists.sort();
        survey.lists.dedup();
        survey.motions.sort();
        survey.motions.dedup();
        game.walk(&mut |call| {
            let words = call.args.iter().filter_map(|(_, term)| term.word());
            survey.site_types.extend(words.filter_map(SiteType::from_word));
        });
        survey
    }

    fn add(&mut self, need: Need) {
        match need {
            Need::Feature(feature) => self.features.extend([feature]),
            Need::Stacking(Some(stack)) => {
                self.features.insert(Feature::WholeStacks);
                self.features.extend((stack.word() == Some("True")).then_some(Feature::Stacks));
            }
            Need::List(name) => self.lists.push(name.map(String::from)),
            Need::Motions(motions) => {
                self.motions.extend(motions.iter().filter_map(Term::string).map(String::from));
            }
            Need::Distances(relation) => self.distances.push(relation),
            _ => {}
        }
    }

    /// Whether any ludeme of the game has `feature`.
    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }
}
