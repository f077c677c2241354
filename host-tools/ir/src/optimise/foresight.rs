//! End rules that ask whether the next seat can move, and so may generate its moves for it.

use super::effects::{Analysis, Footprint};
use crate::{Action, Array, Code, Dimensions, Op, Program, sequence};

/// Marks each such question after which the ply leaves the moves as they are, or seldom does not.
pub(super) fn mark(program: &mut Program, dimensions: &Dimensions) {
    if !dimensions.dice.is_empty() || !program.has(|op| *op == Op::CanMove) {
        return;
    }
    let mut analysis = Analysis::new(&program.functions);
    let matters = analysis.effects(&program.generate).uses | Footprint::SEATS;
    let mut pass = Pass { analysis, matters, is_spoilt: false };
    let mut bodies = Vec::new();
    for (&id, function) in program.functions.iter().filter(|(id, _)| program.ends_every_ply(**id)) {
        let Some((last, steps)) = function.body.steps().split_last() else { continue };
        let first = steps.iter().position(asks).filter(|_| last.op == Op::Act(Action::Advance));
        let Some((before, after)) = first.map(|first| steps.split_at(first)) else { continue };
        pass.is_spoilt = false;
        let after: Vec<_> = after.iter().map(|step| pass.marked(step.clone())).collect();
        let steps = before.iter().cloned().chain(after).chain([last.clone()]);
        bodies.extend((!pass.is_spoilt).then(|| (id, sequence(steps))));
    }
    for (id, body) in bodies {
        program.functions.get_mut(&id).expect("its own function").body = body;
    }
}

/// Whether `code` asks it of the real position.
fn asks(code: &Code) -> bool {
    code.asks_for_next_moves() || code.op != Op::Fork && code.args.iter().any(asks)
}

struct Pass<'a> {
    analysis: Analysis<'a>,
    /// What the next ply's moves depend on.
    matters: Footprint,
    /// Whether some of that may change with every ply.
    is_spoilt: bool,
}

impl Pass<'_> {
    fn marked(&mut self, code: Code) -> Code {
        if code.asks_for_next_moves() {
            return Code::leaf(Op::Foresee);
        } else if code.op == Op::Fork {
            return code;
        }
        let code = code.map_args(|arg| self.marked(arg));
        if !self.analysis.of_op(&code.op).writes.overlaps(self.matters) {
            return code;
        }
        match &code.op {
            // The engine forgets the moves by itself.
            Op::Act(Action::Declare(..)) => code,
            // A new phase or a result is rare, but a counter moves on all the time.
            Op::Act(Action::Store(array))
                if code.args[1].constant().is_some()
                    || matches!(array, Array::Ranks | Array::Scores) =>
            {
                sequence([code, Code::act(Action::ForgetForeseen, [])])
            }
            _ => {
                self.is_spoilt = true;
                code
            }
        }
    }
}
