//! Questions about a site's owner or count, asked of the position's sets.
//!
//! One bit answers in one instruction, and a loop that filters by it can take whole words at once.

use crate::{Action, Array, Code, Dimensions, Op, Program, SetSource, StoredSet};

pub(super) fn rewrite(program: &mut Program, dimensions: &Dimensions) {
    // Seeds that are only counted, and blanks, occupy a site without being anybody's piece.
    let mut has_bare_counts = false;
    for body in program.bodies() {
        body.visit(&mut |node| {
            has_bare_counts |= matches!(node.op, Op::Act(Action::SetCount | Action::CarryMany))
                || node.op == Op::Act(Action::Place) && node.args[1].is(0);
        });
    }
    let has_neutral = dimensions.owners.iter().skip(1).any(|&owner| owner == 0);
    let players = dimensions.players as i32;
    let ask = |node: Code| match (&node.op, &node.args[..]) {
        (Op::Equal, [owner, other] | [other, owner])
            if matches!(owner.op, Op::Owner(_)) && owner.args[0].is_atom() =>
        {
            let site = &owner.args[0];
            if other.is_within(1, players) {
                owned_by(other.clone(), site)
            } else if other.is(0) && !has_bare_counts {
                (!StoredSet::Occupied.contains(site))
                    .or(Code::from(has_neutral).and(owned_by(0.into(), site)))
            } else {
                node
            }
        }
        (Op::Equal | Op::Less, [count, none])
            if count.op == Op::Load(Array::Counts) && none.is((node.op == Op::Less).into()) =>
        {
            !StoredSet::Occupied.contains(&count.args[0])
        }
        _ => node,
    };
    program.rewrite(|node| match (&node.op, &node.args[..]) {
        (Op::Let(local), [owner @ Code { op: Op::Owner(_), .. }, body])
            if owner.args[0].is_atom() && body.is_within(0, 1) && is_small_test(body) =>
        {
            let asked = body.clone().substitute(*local, owner).rewrite(&mut |node| ask(node));
            if asked.has(&|op| matches!(op, Op::Owner(_))) { node } else { asked }
        }
        _ => ask(node),
    });
}

pub(super) fn owned_by(owner: Code, site: &Code) -> Code {
    Code::new(Op::Contains(SetSource::Stored(StoredSet::Owned)), [owner, site.clone()])
}

fn is_small_test(code: &Code) -> bool {
    use Op::{Constant, Equal, If, Less, Local, Mover, Not};
    !code.has(&|op| !matches!(op, Constant(_) | Local(_) | Mover(_) | Equal | Less | Not | If))
}
