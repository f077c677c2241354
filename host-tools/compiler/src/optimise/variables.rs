//! The parts of a position that need no room, and the first values of those that do.

use std::collections::HashSet;

use crate::assemble::Planes;
use crate::ir::{Array, Code, Op, Program, nothing, sequence};

/// Replaces each read of a plane that the game lacks with what it would hold.
pub(super) fn replace_absent_planes(program: &mut Program, planes: Planes) {
    program.rewrite(|node| match node.op {
        Op::Load(Array::Counts) if !planes.counts => Array::Occupied.contains(node.into_arg(0)),
        Op::Load(Array::States) if !planes.states => 0.into(),
        Op::Load(Array::Values) if !planes.values => 0.into(),
        _ => node,
    });
}

fn arrays(program: &Program, named: impl Fn(&Op) -> Option<&Array>) -> Vec<Array> {
    let (mut arrays, mut seen) = (Vec::new(), HashSet::new());
    for body in program.bodies() {
        body.visit(&mut |node| {
            arrays.extend(named(&node.op).filter(|&array| seen.insert(array.clone())).cloned())
        });
    }
    arrays
}

/// Removes the variables that are never read, and those that are never written.
pub(super) fn remove_idle(program: &mut Program) {
    let (read, written) = (arrays(program, Op::loads), arrays(program, Op::stores));
    program.rewrite(|node| match (&node.op, node.op.stores()) {
        (_, Some(array @ Array::Variable(_))) if !read.contains(array) => nothing(),
        (Op::Load(array @ Array::Variable(variable)), _)
            if variable.len == 1 && node.args[0].is(0) && !written.contains(array) =>
        {
            variable.initial.into()
        }
        (Op::Length(list), _) if !written.contains(list) => 0.into(),
        _ => node,
    });
}

/// Makes the start give each variable its first value.
pub(super) fn initialise(program: &mut Program) {
    let mut steps = Vec::new();
    for array in arrays(program, Op::loads) {
        if let Array::Variable(variable) = &array
            && variable.initial != 0
        {
            let index = program.names.local();
            steps.push(match variable.len {
                1 => array.set(variable.initial),
                len => index.over_range(0, len, array.set_at(index, variable.initial)),
            });
        }
    }
    let start: Code = std::mem::replace(&mut program.start, nothing());
    program.start = sequence(steps.into_iter().chain([start]));
}
