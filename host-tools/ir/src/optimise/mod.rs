//! Passes over the IR. A few are needed before assembling; the others only make it fast.

mod batches;
mod effects;
mod emits;
mod filters;
mod functions;
mod fusion;
mod journals;
mod locals;
mod membership;
mod nearby;
mod sets;
mod variables;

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
    Always functions::outline => Lowered;
    Always variables::replace_absent_planes => Lowered;
    Optimising variables::remove_idle => Lowered;
    Optimising locals::simplify => Lowered;
    Optimising membership::rewrite => Lowered;
    Optimising fusion::fuse => Lowered;
    Optimising sets::simplify => Lowered;
    Optimising batches::resolve_with_few_queues => Finished;
    NotOptimising batches::resolve => Finished;
    Optimising functions::inline => Finished;
    Optimising locals::simplify => Finished;
    Always variables::initialise => Finished;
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
