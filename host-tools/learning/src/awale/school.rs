//! Training each of the players.

use std::sync::Arc;

use pocketlud_arena::seed;

use super::cases::{Perceptron, Reasoner, SIMILARITIES};
use super::classes::{AggregateDistance, discriminant};
use super::clusters::Clusters;
use super::minimax::{Effort, Evaluation, Minimax};
use super::refinement::{Basic, Rule};
use super::teacher::{Example, Lesson};
use super::{Plan, Study, Weights};
use crate::{Error, Progress};

/// For each generation, the games that give examples, and the matches that try a refinement.
const EXAMPLE_GAMES: usize = 50;
const TUNING_GAMES: usize = 2;

/// What the players share, and what every comparison reports.
pub(super) struct School<'a> {
    study: &'a Study<'a>,
    plan: &'a Plan<'a>,
    examples: Vec<Example>,
    pub lessons: Vec<Lesson>,
    pub genetic: Weights,
    pub co_evolved: Weights,
    pub discriminant: Weights,
}

impl<'a> School<'a> {
    pub fn new(
        study: &'a Study<'a>,
        plan: &'a Plan<'a>,
        progress: Progress,
    ) -> Result<Self, Error> {
        let examples = study.examples(EXAMPLE_GAMES * plan.generations)?;
        Ok(Self {
            study,
            plan,
            lessons: study.lessons(plan.generations)?,
            genetic: study.genetic(plan.generations, &|share| progress(share / 2.0))?,
            co_evolved: study.co_evolved(plan.generations, &|share| progress(share / 2.0))?,
            discriminant: discriminant(&examples)?,
            examples,
        })
    }

    /// The player of this name, unless it is not the survey's.
    pub fn player(&self, name: &str, progress: Progress) -> Result<Option<Minimax>, Error> {
        let Self { study, lessons, .. } = self;
        let (plain, mut random) =
            (study.minimax(Effort::Work(self.plan.work)), seed::stream(study.seed, 6));
        let ready = |player| {
            progress(1.0);
            Ok(player)
        };
        let reasoners = |perceptron| {
            let reasoner = |least| Reasoner::new(&study.rows, lessons, perceptron, least);
            SIMILARITIES.map(|least| Arc::new(reasoner(least)) as Arc<dyn Rule>).into()
        };
        let rules: Vec<Arc<dyn Rule>> = match name {
            "minimax" => return ready(Some(plain)),
            "genetic" => return ready(Some(plain.weighing(self.genetic))),
            "co-evolved" => return ready(Some(plain.weighing(self.co_evolved))),
            "discriminant" => return ready(Some(plain.weighing(self.discriminant))),
            // The survey's network has no minimax, so it sees only the positions after its moves.
            "network" => {
                let evaluation = Evaluation::network(study.game, &self.examples, &mut random)?;
                return ready(Some(Minimax { evaluation, effort: Effort::Depth(1), ..plain }));
            }
            "basic" => vec![Arc::new(Basic)],
            "priority" => vec![Arc::new(Perceptron::train(lessons))],
            "case-based" => reasoners(None),
            "casing" => reasoners(Some(Perceptron::train(lessons))),
            "clustering" => vec![Arc::new(Clusters::train(lessons, &mut random)?)],
            "mahalanobis" => vec![Arc::new(AggregateDistance::train(lessons)?)],
            _ => return ready(None),
        };
        let refinement = study.tuned(&rules, TUNING_GAMES * self.plan.generations, progress)?;
        Ok(Some(Minimax { refinement, ..plain }))
    }
}
