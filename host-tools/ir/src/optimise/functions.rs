//! Making functions of code that comes again, and undoing those that do not pay.

use std::collections::{BTreeMap, HashMap};

use crate::{Action, Array, Code, Dimensions, Function, FunctionId, Op, Program};

/// A function up to this size costs less than calling it.
const SMALL: usize = 10;

/// The nodes by which the code may grow, so that a function's questions about the last move are
/// answered where that move is known.
const LAST_MOVE_GROWTH: usize = 500;

/// Makes a function of each outlined body, whose free locals become its parameters.
pub(super) fn outline(program: &mut Program, _: &Dimensions) {
    let mut known: HashMap<(Code, bool), FunctionId> = HashMap::new();
    let mut functions = Vec::new();
    program.rewrite_bodies(|body, names| {
        body.rewrite(&mut |node| {
            let Op::Outline { has_result } = node.op else { return node };
            let body = node.into_arg(0);
            // A function takes no set as a parameter.
            if body.args.is_empty() || body.has_free_set() {
                return body;
            }
            let parameters = body.free_locals();
            let arguments: Vec<_> = parameters.iter().map(|local| local.get()).collect();
            let id = *known.entry((body.canonical(), has_result)).or_insert_with(|| {
                functions.push((names.function(), Function { parameters, body, has_result }));
                functions[functions.len() - 1].0
            });
            Code::new(Op::Call(id), arguments)
        })
    });
    program.functions.extend(functions);
    remove_unreachable(program);
}

fn remove_unreachable(program: &mut Program) {
    let calls = count_calls(program);
    program.functions.retain(|id, _| calls.contains_key(id));
}

/// How often each function that can be reached is called.
fn count_calls(program: &Program) -> BTreeMap<FunctionId, usize> {
    let mut calls = BTreeMap::new();
    let mut waiting: Vec<_> = program.entries().collect();
    while let Some(body) = waiting.pop() {
        body.visit(&mut |node| {
            if let Op::Call(id) = node.op {
                let count = calls.entry(id).or_default();
                *count += 1;
                waiting.extend((*count == 1).then(|| &program.functions[&id].body));
            }
        });
    }
    calls
}

/// Puts a function's body in place of its calls if it is small, called once, or simpler there.
pub(super) fn inline(program: &mut Program, _: &Dimensions) {
    let calls = count_calls(program);
    let functions = program.functions.clone();
    let exposes = program.has(|op| matches!(op, Op::Exposed { .. }));
    program.rewrite_bodies(|body, _| expand(body, &functions, &calls, exposes));
    remove_unreachable(program);
}

fn expand(
    code: Code,
    functions: &BTreeMap<FunctionId, Function>,
    calls: &BTreeMap<FunctionId, usize>,
    exposes: bool,
) -> Code {
    code.rewrite(&mut |node| {
        let Op::Call(id) = node.op else { return node };
        let function = &functions[&id];
        let is_leaf = !function.body.has(&|op| matches!(op, Op::Call(_)));
        let (copies, size) =
            (calls.get(&id).map_or(usize::MAX, |calls| calls - 1), function.body.size());
        let asks_for_last_move = |op: &Op| {
            matches!(op, Op::Load(Array::LastFrom | Array::LastTo))
                || *op == Op::Load(Array::PASSES)
        };
        // A fork that only moves a piece to ask whether another is exposed may then prove needless.
        let may_spare_fork =
            |op: &Op| exposes && matches!(op, Op::Exposed { .. } | Op::Act(Action::Carry));
        let pays_as_leaf = size <= SMALL
            || size <= 4 * SMALL && function.body.has(&may_spare_fork)
            || copies.saturating_mul(size) <= LAST_MOVE_GROWTH
                && function.body.has(&asks_for_last_move);
        let pays = copies == 0 || is_leaf && pays_as_leaf;
        // An argument may be a local with a parameter's name, which binding another would hide.
        let hides = |arg: &Code, place: usize| {
            arg.free_locals().iter().any(|local| function.parameters[..place].contains(local))
        };
        if !pays || node.args.iter().zip(0..).any(|(arg, place)| hides(arg, place)) {
            return node;
        }
        let body = expand(function.body.clone(), functions, calls, exposes);
        function
            .parameters
            .iter()
            .zip(node.args)
            .rfold(body, |body, (local, arg)| local.scope(arg, body))
    })
}
