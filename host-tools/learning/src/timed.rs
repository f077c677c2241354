//! Learning against a clock, in studies that grow as far as the time allows.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Instant;

use pocketlud_arena::seed;
use pocketlud_compiler::Compiled;

use crate::{Error, Learnt, Lesson, Notebook, Study, learn};

/// The share of the time for the first study, which finds how fast this machine does this game.
const FIRST: f64 = 0.05;
/// The share of the time left for each later one. The rest allows for a change of speed.
const LATER: f64 = 0.75;

/// What a study unwinds with when its time is up. Its loops have no other way out.
struct Dismissed;

/// [Learns](learn) until `deadline`, or until it is no longer wanted.
///
/// `on_lesson` is told of each study that is finished, and of all that is known if that has won.
/// A study that is cut short gives nothing, and takes a moment to notice.
pub fn learn_until(
    compiled: &Compiled,
    deadline: Instant,
    seed: u64,
    is_wanted: &(dyn Fn() -> bool + Sync),
    mut on_lesson: impl FnMut(&Lesson, Option<&Learnt>),
) -> Result<(), Error> {
    let left = || deadline.saturating_duration_since(Instant::now()).as_secs_f64();
    let check = |_| {
        if left() == 0.0 || !is_wanted() {
            resume_unwind(Box::new(Dismissed));
        }
    };
    let (mut known, mut study) = (Learnt::default(), Study::lasting(FIRST * left(), seed));
    while study.work > 0 {
        let (began, notebook) = (Instant::now(), Notebook { known: &known, ..Notebook::default() });
        let lesson =
            match catch_unwind(AssertUnwindSafe(|| learn(compiled, &notebook, &study, &check))) {
                Ok(lesson) => lesson?,
                Err(cause) if cause.is::<Dismissed>() => break,
                Err(panic) => resume_unwind(panic),
            };
        // A short study has few matches, so a small lead is often luck.
        let won = lesson.kept().filter(|_| lesson.score.interval()[0] > 0.0);
        won.inspect(|&won| known.update(won.clone()));
        on_lesson(&lesson, won.and(Some(&known)));
        let growth = LATER * left() / began.elapsed().as_secs_f64();
        if growth < 1.0 {
            break;
        }
        study =
            Study { work: (study.work as f64 * growth) as u64, seed: seed::of_part(study.seed, 0) };
    }
    Ok(())
}
