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

use crate::assemble::Planes;
use crate::equipment::Equipment;
use crate::ir::Program;

/// Makes `program` ready to assemble, and if `optimise` is set, fast.
pub(crate) fn finish(program: &mut Program, equipment: &Equipment, planes: Planes, optimise: bool) {
    journals::prepare(program, planes);
    functions::outline(program);
    variables::replace_absent_planes(program, planes);
    if optimise {
        variables::remove_idle(program);
        locals::simplify(program);
        membership::rewrite(program, equipment);
        fusion::fuse(program, equipment);
        sets::simplify(program, equipment.sites);
    }
    batches::resolve(program, optimise);
    if optimise {
        functions::inline(program);
        locals::simplify(program);
    }
    variables::initialise(program);
}
