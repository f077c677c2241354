//! Long sums and cases, which a compact game lowers once, as functions of what is bound around them.

use pocketlud_ir::{Code, Function, FunctionId, Op};
use pocketlud_language::{Call, Result};

use super::context::Lower;
use super::scope::Scope;
use super::vocabulary::Lowering;

/// A number of fewer ludemes is lowered wherever it is used.
const MIN_LUDEMES: usize = 64;

/// A number that has a function.
pub(super) struct SharedNumber {
    call: Call,
    /// All else in the scope that can change its meaning.
    setting: [bool; 5],
    pub function: FunctionId,
    /// Which of the [`bindings`] are its parameters.
    parameters: Vec<usize>,
}

fn bindings(scope: &mut Scope) -> impl Iterator<Item = &mut Code> {
    let Scope { from, to, between, site, level, value, pips, player, mover, next, .. } = scope;
    [from, to, between, site, level, value, pips, player, mover].into_iter().chain(next)
}

fn setting(scope: &Scope) -> [bool; 5] {
    let Scope { in_threat, is_after_choice, is_in_end_rule, is_in_question, .. } = *scope;
    [scope.next.is_some(), in_threat, is_after_choice, is_in_end_rule, is_in_question]
}

pub(super) fn is_worth_sharing(cx: &Lower, call: &Call) -> bool {
    let Scope { group, heading, stray_level, .. } = &cx.scope;
    let is_free = group.is_none() && heading.is_none() && stray_level.is_none();
    if !cx.compact || cx.functions.is_sharing || !is_free || call.declaration.yields != "int" {
        return false;
    }
    let mut ludemes = 0;
    call.walk(&mut |_| ludemes += 1);
    ludemes >= MIN_LUDEMES
}

/// A call of the function of `number`.
pub(super) fn call(cx: &mut Lower, number: &Call, meaning: Lowering<Code>) -> Result<Code> {
    let setting = setting(&cx.scope);
    let is_same = |known: &SharedNumber| known.setting == setting && known.call == *number;
    let index = cx.functions.numbers.iter().position(is_same);
    if index.is_none() {
        let shared = lower(cx, number, meaning)?;
        cx.functions.numbers.push(shared);
    }
    let shared = &cx.functions.numbers[index.unwrap_or(cx.functions.numbers.len() - 1)];
    let bound: Vec<_> = bindings(&mut cx.scope).collect();
    let arguments = shared.parameters.iter().map(|&index| bound[index].clone());
    Ok(Code::new(Op::Call(shared.function), arguments))
}

fn lower(cx: &mut Lower, number: &Call, meaning: Lowering<Code>) -> Result<SharedNumber> {
    let (mut scope, mut locals) = (Scope { known_piece: None, ..cx.scope.clone() }, Vec::new());
    for binding in bindings(&mut scope) {
        let local = cx.names.local();
        *binding = local.get();
        locals.push(local);
    }
    cx.functions.is_sharing = true;
    let body = cx.with(|outer| *outer = scope, |cx| cx.enter(number, meaning));
    cx.functions.is_sharing = false;
    let body = body?;
    let (parameters, locals): (Vec<_>, Vec<_>) =
        locals.into_iter().enumerate().filter(|(_, local)| body.names(local.id)).unzip();
    let function = Function { parameters: locals, body, has_result: true };
    let function = cx.functions.add_once(&mut cx.names, function);
    Ok(SharedNumber { call: number.clone(), setting: setting(&cx.scope), function, parameters })
}
