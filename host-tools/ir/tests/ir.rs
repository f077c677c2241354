//! The verifier, the printer and the assembler's limits, on programs that no front end wrote.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::Needs;
use pocketlud_ir::*;

fn program(start: Code) -> Program {
    let pass = MoveRule { info: MoveKind::Pass.into(), play: nothing(), check: true.into() };
    let (functions, names) = ([].into(), Names::default());
    Program { start, generate: nothing(), rules: vec![pass], functions, names }
}

fn problem_of(program: &Program) -> Option<Problem> {
    verify(program, Stage::Lowered).err().map(|fault| fault.problem)
}

fn problem(start: Code) -> Option<Problem> {
    problem_of(&program(start))
}

fn mismatch(expected: Type, found: Type) -> Option<Problem> {
    Some(Problem::Mismatch { expected, found })
}

fn list_of(items: Type) -> Type {
    Type::List(items.into())
}

fn sites() -> Code {
    Entry::list([1, 2]).into()
}

fn score(value: impl Into<Code>) -> Code {
    Array::Scores.set(value)
}

#[test]
fn numbers_lists_and_effects_are_told_apart() {
    let (item, numbers) = (Names::default().local(), list_of(Type::Number));
    let rays: Code = Entry::list([Entry::empty_list(), Entry::list([3])]).into();
    assert_eq!(problem(item.over_items(sites(), score(item))), None);
    assert_eq!(problem(item.over_items(rays.clone(), score(item.get().item(0)))), None);
    assert_eq!(
        problem(item.over_items(rays, score(item))),
        mismatch(Type::Number, numbers.clone())
    );
    assert_eq!(
        problem(item.over_items(3.into(), score(item))),
        mismatch(list_of(Type::Never), Type::Number)
    );
    assert_eq!(problem(item.scope(0, item.set(sites()))), mismatch(Type::Number, numbers));
    assert_eq!(problem(score(score(1))), mismatch(Type::Number, Type::Effect));
    assert_eq!(problem(item.scope(score(1), score(item))), mismatch(Type::Never, Type::Effect));
    assert_eq!(problem(Array::Scores.get()), mismatch(Type::Effect, Type::Number));
}

#[test]
fn the_arms_of_a_choice_and_the_entries_of_a_table_have_one_type() {
    let (value, unknown) = (Names::default().local(), Array::Scores.get());
    let either = choose(unknown.clone(), 5, sites());
    assert_eq!(
        problem(value.scope(either, score(0))),
        mismatch(Type::Number, list_of(Type::Number))
    );
    let mixed = unknown.look_up(vec![Entry::list([1])], 0);
    assert_eq!(problem(score(mixed)), Some(Problem::MixedEntries));
}

#[test]
fn operands_are_counted() {
    assert_eq!(problem(Code::act(Action::Place, [0.into()])), Some(Problem::Arity));
    assert_eq!(problem(Code::leaf(Op::While)), Some(Problem::Arity));
    assert_eq!(problem(Code::new(Op::Emit(RuleId(0)), vec![0.into(); 6])), Some(Problem::Arity));
}

#[test]
fn a_name_is_bound_only_within_its_binder() {
    let mut names = Names::default();
    let (local, set, label) = (names.local(), names.set(), names.label());
    let (deferred, replay) = (score(1).inside(Op::Defer), Code::leaf(Op::Replay(label)));
    let journal = replay.clone().inside(Op::Journal(label)).inside(Op::Batch);
    for (bound, free, what) in [
        (local.scope(1, score(local)), score(local), "local"),
        (set.scope(set.clear()), set.clear(), "set"),
        (label.block(sequence([score(1), label.leave()])), label.leave(), "block"),
        (deferred.clone().inside(Op::Batch), deferred, "batch"),
        (journal, replay, "journal"),
    ] {
        assert_eq!(problem(bound.clone()), None);
        assert_eq!(problem(sequence([bound, free])), Some(Problem::Unbound(what)));
    }
    for (free, what) in [
        (Code::call(names.function()), "function"),
        (Code::new(Op::Emit(RuleId(1)), [0.into(), 0.into()]), "move rule"),
        (score(Code::leaf(Op::Bound(0, UNBOUNDED))), "value of a move"),
    ] {
        assert_eq!(problem(free), Some(Problem::Unbound(what)));
    }
}

#[test]
fn a_function_is_checked_for_each_call_and_may_not_recurse() {
    let mut names = Names::default();
    let (id, parameter) = (names.function(), names.local());
    let call = |arg: Code| Code::new(Op::Call(id), [arg]);
    let with = |body, start| {
        let function = Function { parameters: vec![parameter], body, has_result: false };
        problem_of(&Program { functions: [(id, function)].into(), ..program(start) })
    };
    assert_eq!(with(score(parameter), call(1.into())), None);
    let both = sequence([call(1.into()), call(sites())]);
    assert_eq!(with(score(parameter), both), mismatch(Type::Number, list_of(Type::Number)));
    assert_eq!(with(call(2.into()), call(1.into())), Some(Problem::Recursion));
}

#[test]
fn a_move_rule_is_checked_for_what_its_moves_carry() {
    let carrying = |value: Code| {
        let mut program = program(nothing());
        let play = score(Code::leaf(Op::Bound(2, UNBOUNDED)));
        program.rules.push(MoveRule { info: MoveKind::Place.into(), play, check: true.into() });
        program.generate = Code::new(Op::Emit(RuleId(1)), [0.into(), 0.into(), value]);
        problem_of(&program)
    };
    assert_eq!(carrying(7.into()), None);
    assert_eq!(carrying(sites()), mismatch(Type::Number, list_of(Type::Number)));
}

#[test]
fn placeholders_go_by_their_stage() {
    assert_eq!(
        problem(pseudo_move(MoveKind::Pass, OFF, OFF, nothing())),
        Some(Problem::Placeholder)
    );
    let mut outlined = program(score(1).inside(Op::Outline { has_result: false }));
    assert_eq!(verify(&outlined, Stage::Lowered), Ok(()));
    assert_eq!(verify(&outlined, Stage::Finished).unwrap_err().problem, Problem::Placeholder);
    finish(&mut outlined, &Dimensions::new(2, 4), false);
    assert_eq!(verify(&outlined, Stage::Finished), Ok(()));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "lowering gave bad IR: no such set here, in (clear s1)"]
fn the_optimiser_verifies_what_it_is_given() {
    finish(&mut program(SetLocal(1).clear()), &Dimensions::new(2, 4), true);
}

#[test]
fn a_program_prints_as_nested_lists() {
    let (site, seen) = (Names::default().local(), StoredList::named("seen"));
    let visit = sequence([seen.push(&site.get()), score(Array::Counts.at(site) + 1)]);
    let start = site.over_items(Entry::list(0..10).into(), visit);
    let expected = r#"start:
  (for-items v1
    [0 1 2 3 4 5 6 7 ...]
    (sequence (append "seen" v1) (store scores 0 (add (load counts v1) 1))))
generate:
  (sequence)
play rule0 (Pass):
  (sequence)
"#;
    assert_eq!(program(start).to_string(), expected);
}

#[test]
fn a_refusal_carries_the_limit() {
    let with_locals = |count| {
        let mut names = Names::default();
        let start = (0..count).fold(score(1), |body, _| names.local().scope(7, body));
        let capacities = Capacities { pool: 0, headroom: 0, needs: Needs::default() };
        assemble(&program(start), &Dimensions::new(2, 4), capacities).err()
    };
    assert_eq!(with_locals(200), None);
    assert_eq!(with_locals(Limit::REGISTERS.max), Some(Limit::REGISTERS));
}
