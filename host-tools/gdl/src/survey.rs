//! Seeded random games on the networks alone, before there is an image for an engine.

use pocketlud_language::Error;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use rustc_hash::FxHashMap;

use crate::layout::{ones, words_with};
use crate::reasoner::{Question, Reasoner};
use crate::sheet::Sheet;
use crate::term::Term;
use crate::vocabulary::Vocabulary;

const PLAYOUTS: usize = 40;
const MAX_STEPS_OF_GAME: usize = 250;
const MAX_STEPS: usize = 1_500;
/// The playouts stop at this much work, so that a slow game still compiles quickly.
const FUEL: i32 = 30_000_000;

#[derive(Default)]
pub struct Survey {
    pub steps: Vec<Step>,
    /// A role that had no legal move before the end.
    stuck: Option<usize>,
    /// A role that ended with no goal or several, and how many.
    undecided: Option<(usize, usize)>,
}

/// One joint move.
pub struct Step {
    /// The facts that were true before it, and after it.
    pub before: Vec<usize>,
    pub after: Vec<usize>,
    /// By role, its move and whether it had a choice.
    pub moves: Vec<(usize, bool)>,
}

impl Step {
    /// The roles that had a choice.
    pub fn choosers(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).filter(|&role| self.moves[role].1)
    }
}

impl Survey {
    pub fn take(reasoner: &mut Reasoner) -> Self {
        let (mut survey, mut fuel) = (Self::default(), FUEL);
        let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
        for _ in 0..PLAYOUTS {
            if survey.steps.len() >= MAX_STEPS
                || survey.play(reasoner, &mut random, &mut fuel).is_none()
            {
                break;
            }
        }
        survey
    }

    /// Gives `None` once the fuel has run out.
    fn play(
        &mut self,
        reasoner: &mut Reasoner,
        random: &mut impl Rng,
        fuel: &mut i32,
    ) -> Option<()> {
        let layout = reasoner.layout;
        let mut array = words_with(&reasoner.start, layout.changes() / 32);
        let facts = |array: &[u32]| Vec::from_iter(ones(&array[..layout.facts / 32]));
        for _ in 0..MAX_STEPS_OF_GAME {
            reasoner.ask(Question::Legal, &mut array, fuel)?;
            if array[layout.terminal() / 32] != 0 {
                reasoner.ask(Question::Goals, &mut array, fuel)?;
                let mut goals = (0..layout.roles)
                    .map(|role| (role, ones(&array[layout.words_of(role)]).count()));
                self.undecided = self.undecided.or(goals.find(|&(_, count)| count != 1));
                break;
            }
            let (before, mut moves) = (facts(&array), Vec::new());
            for role in 0..layout.roles {
                let row = &mut array[layout.words_of(role)];
                let legal = Vec::from_iter(ones(row));
                let Some(index) = (random.next_u32() as usize).checked_rem(legal.len()) else {
                    self.stuck = Some(role);
                    return Some(());
                };
                row.copy_from_slice(&words_with(&[legal[index]], row.len()));
                moves.push((legal[index], legal.len() > 1));
            }
            reasoner.ask(Question::Next, &mut array, fuel)?;
            self.steps.push(Step { before, after: facts(&array), moves });
        }
        Some(())
    }

    pub fn is_simultaneous(&self) -> bool {
        self.steps.iter().any(|step| step.choosers().count() > 1)
    }

    /// The move that `role` most often had to make while another chose, such as `noop`.
    pub fn idle_move(&self, role: usize) -> Option<usize> {
        let waits = self
            .steps
            .iter()
            .filter(|step| !step.moves[role].1 && step.choosers().next().is_some());
        commonest(waits.map(|step| step.moves[role].0))
    }

    /// What the games showed to be wrong with the rules.
    pub fn warnings(&self, sheet: &Sheet, vocabulary: &Vocabulary) -> Vec<Error> {
        let stuck = self.stuck.map(|role| {
            let message = format!(
                "in random play, `{}` had no legal move before the end",
                vocabulary.roles[role]
            );
            Error::invalid(sheet.place_of(Term::LEGAL), message).with_help("the game ends there")
        });
        let undecided = self.undecided.map(|(role, count)| {
            let message =
                format!("in random play, `{}` ended with {count} goals", vocabulary.roles[role]);
            let help = if count == 0 { "that counts as 0" } else { "the least counts" };
            Error::invalid(sheet.place_of(Term::GOAL), message).with_help(help)
        });
        stuck.into_iter().chain(undecided).collect()
    }
}

/// The number that comes most often, and of several the least.
pub fn commonest(numbers: impl Iterator<Item = usize>) -> Option<usize> {
    counts(numbers)
        .into_iter()
        .max_by_key(|&(number, count)| (count, !number))
        .map(|(number, _)| number)
}

/// How often each item comes.
pub fn counts<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> FxHashMap<T, usize> {
    let mut counts = FxHashMap::default();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}
