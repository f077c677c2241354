//! Passes over the IR. A few are needed before assembling; the others only make it fast.

mod attempts;
mod batches;
mod effects;
mod emits;
mod exposure;
mod filters;
mod flow;
mod foresight;
mod forks;
mod functions;
mod fusion;
mod hoisting;
mod journals;
mod locals;
mod loops;
mod membership;
mod nearby;
mod rows;
mod sets;
mod slides;
mod threats;
mod tidy;
mod variables;

pub use rows::shift_lines;

use crate::{Dimensions, Program, Stage, verify};

/// When a pass runs.
#[derive(Clone, Copy, PartialEq)]
enum Runs {
    Always,
    Optimising,
    NotOptimising,
}

struct Pass {
    name: &'static str,
    runs: Runs,
    /// What the program must be afterwards.
    leaves: Stage,
    run: fn(&mut Program, &Dimensions),
}

macro_rules! passes {
    ($($runs:ident $run:path => $leaves:ident;)*) => {
        &[$(Pass { name: stringify!($run), runs: Runs::$runs, leaves: Stage::$leaves, run: $run }),*]
    };
}

const PASSES: &[Pass] = passes! {
    Always journals::prepare => Lowered;
    Optimising tidy::ask_tallies => Lowered;
    NotOptimising tidy::count_tallies => Lowered;
    Optimising attempts::merge => Lowered;
    Always functions::outline => Lowered;
    Always variables::replace_absent_planes => Lowered;
    Optimising variables::remove_idle => Lowered;
    Optimising variables::hash_owners => Lowered;
    Optimising locals::simplify => Lowered;
    Optimising loops::unroll_ranges => Lowered;
    Optimising membership::rewrite => Lowered;
    Optimising threats::fuse => Lowered;
    Optimising fusion::fuse => Lowered;
    Optimising tidy::simplify => Lowered;
    Optimising exposure::fuse => Lowered;
    Optimising sets::simplify => Lowered;
    Optimising fusion::fuse_again => Lowered;
    Optimising tidy::stop_counting => Lowered;
    Optimising batches::resolve_with_few_queues => Finished;
    NotOptimising batches::resolve => Finished;
    Optimising foresight::mark => Finished;
    Optimising functions::inline => Finished;
    Optimising variables::drop_forgotten => Finished;
    Optimising loops::unroll_lists => Finished;
    Optimising hoisting::hoist => Finished;
    Optimising forks::trim => Finished;
    Optimising flow::propagate => Finished;
    Optimising locals::simplify => Finished;
    Optimising tidy::simplify => Finished;
    Optimising exposure::suppose => Finished;
    Always variables::initialise => Finished;
    Optimising flow::share => Finished;
};

/// Makes `program` ready to assemble, and if `optimise` is set, fast.
///
/// # Panics
///
/// With debug assertions, if the program fails [`verify()`] at first or after any pass.
pub fn finish(program: &mut Program, dimensions: &Dimensions, optimise: bool) {
    let check = |program: &Program, stage, maker| {
        if cfg!(debug_assertions)
            && let Err(fault) = verify(program, stage)
        {
            panic!("{maker} gave bad IR: {fault}");
        }
    };
    check(program, Stage::Lowered, "lowering");
    let skipped = if optimise { Runs::NotOptimising } else { Runs::Optimising };
    for pass in PASSES.iter().filter(|pass| pass.runs != skipped) {
        (pass.run)(program, dimensions);
        check(program, pass.leaves, pass.name);
    }
}
