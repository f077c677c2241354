//! Checks that play a move once, where they would play it for each condition and then again.
//!
//! Such a check does what playing does, and asks each condition at its place on the way. After the
//! last comes an [`Op::Accept`], which holds the rest of the ply.

use super::effects::{Analysis, Footprint};
use crate::{Code, Dimensions, Op, Program, all, sequence};

pub(super) fn merge(program: &mut Program, _: &Dimensions) {
    let mut analysis = Analysis::new(&program.functions);
    let checks: Vec<_> = (program.rules.iter())
        .map(|rule| attempt(program, &mut analysis, &rule.check, &rule.play))
        .collect();
    for (rule, check) in program.rules.iter_mut().zip(checks) {
        if let Some(check) = check {
            rule.check = check;
        }
    }
}

/// A condition, and how many steps of playing come before it.
struct Question {
    place: usize,
    condition: Code,
    /// Whether it asks about what a loop has done, which is costly to do twice.
    follows_loop: bool,
}

fn attempt(program: &Program, analysis: &mut Analysis, check: &Code, play: &Code) -> Option<Code> {
    // A check cannot wait for a draw.
    if program.tape_of(play).is_some() {
        return None;
    }
    let (mut conditions, mut steps) = (Vec::new(), Vec::new());
    conjuncts(check, &mut conditions);
    flatten(play, &mut steps);
    let (mut guards, mut questions) = (Vec::new(), Vec::new());
    for condition in conditions {
        match question(program, analysis, condition, &steps) {
            Some(question) => questions.push(question),
            None => guards.push(condition.clone()),
        }
    }
    if questions.len() < 2 && !questions.iter().any(|question| question.follows_loop) {
        return None;
    }
    questions.sort_by_key(|question| question.place);
    let mut rest = |place| sequence(steps.split_off(place).into_iter().cloned());
    let mut code = rest(questions.last()?.place).inside(Op::Accept);
    for Question { place, condition, .. } in questions.into_iter().rev() {
        code = condition.and(sequence([rest(place), code]));
    }
    Some(all(guards).and(sequence([rest(0), code]).inside(Op::Fork)))
}

/// What `condition` asks, if it is a fork that starts with some of the `steps` of playing, and
/// cannot tell whether the others among those were taken.
fn question(
    program: &Program,
    analysis: &mut Analysis,
    condition: &Code,
    steps: &[&Code],
) -> Option<Question> {
    let mut own = Vec::new();
    flatten(condition.args.first().filter(|_| condition.op == Op::Fork)?, &mut own);
    let mut uses = vec![Footprint::NONE; own.len() + 1];
    for (index, step) in own.iter().enumerate().rev() {
        uses[index] = uses[index + 1] | analysis.effects(step).uses;
    }
    let (mut place, mut taken, mut follows_loop) = (0, 0, false);
    while taken + 1 < own.len() {
        let rest = &steps[place..];
        let Some(skipped) = rest.iter().position(|step| *step == own[taken]) else { break };
        if rest[..skipped].iter().any(|step| analysis.effects(step).writes.overlaps(uses[taken])) {
            break;
        }
        if analysis.effects(own[taken]).writes.overlaps(uses[taken + 1]) {
            program.visit_reachable(own[taken], &mut |node| follows_loop |= node.op.is_loop());
        }
        (place, taken) = (place + skipped + 1, taken + 1);
    }
    let rest = sequence(own[taken..].iter().copied().cloned());
    let is_pure = analysis.effects(&rest).writes.is_empty();
    let condition = if is_pure { rest } else { rest.inside(Op::Fork) };
    (is_pure && taken > 0 || follows_loop).then_some(Question { place, condition, follows_loop })
}

fn conjuncts<'a>(condition: &'a Code, parts: &mut Vec<&'a Code>) {
    match (&condition.op, &condition.args[..]) {
        (Op::If, [first, second, otherwise]) if otherwise.is(0) => {
            conjuncts(first, parts);
            conjuncts(second, parts);
        }
        _ => parts.push(condition),
    }
}

fn flatten<'a>(code: &'a Code, steps: &mut Vec<&'a Code>) {
    match code.op {
        Op::Sequence | Op::Outline { has_result: false } => {
            code.args.iter().for_each(|step| flatten(step, steps));
        }
        _ => steps.push(code),
    }
}
