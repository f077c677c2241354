//! One program from those of the games of a match.
//!
//! The games share a position. When one ends, its result is put aside, and the only move is to go
//! on: that scores the game, and unless the match is over, clears the position and starts the next.

use std::collections::BTreeMap;

use pocketlud_engine::format::Verdict;
use pocketlud_engine::{Ending, MoveKind};
use pocketlud_ir::{
    Action, Arithmetic, Array, Code, Function, MoveInfo, MoveRule, Names, OFF, Op, Planes, Program,
    RuleId, Storage, Variable, Width, choose, nothing, sequence, when,
};

use super::game::Lowered;

/// A game of a match is drawn after so many plies, or so many turns for each player, as in Ludii.
const MAX_PLIES: i32 = 10_000;
const MAX_TURNS: i32 = 1_250;

/// Both are counted in the word that a search sets to 1, so its keys do not depend on them.
const PLY: i32 = 2;
const TURN: i32 = 1 << 15;

/// How far a match has come, beside its scores.
pub(super) struct Progress;

impl Progress {
    /// The index of the present game.
    pub fn game() -> Array {
        Variable::new("game of the match", Width::Byte).public().array()
    }

    pub fn games_played() -> Array {
        Variable::new("games played", Width::Word).public().array()
    }

    /// By seat, twice its rank in the game that has ended, or 0 while that goes on.
    pub fn ranks(players: usize) -> Array {
        Variable::new("ranks in the game", Width::Byte).with_len(players + 1).public().array()
    }

    /// By seat, whether an end rule said that it wins. Among many, that may be a second place.
    pub fn winners(players: usize) -> Array {
        Variable::new("winners of the game", Width::Byte).with_len(players + 1).public().array()
    }

    /// Whether a team has won the game. Ludii then passes the move on, as if play went on.
    pub fn team_has_won() -> Array {
        Variable::new("team has won", Width::Byte).public().array()
    }

    /// Whether the present game's result is to be the final one.
    fn is_last(players: usize) -> Code {
        Array::of_match(players).get().equals(1)
    }
}

/// Each of `games` has its interlude as its last move rule. The first lends its equipment.
pub(super) fn link(mut games: Vec<Lowered>) -> Lowered {
    let (players, sites) = (games[0].equipment.players, games[0].equipment.sites);
    let names = games[games.len() - 1].program.names.clone();
    let (start, generate, functions) = (nothing(), nothing(), BTreeMap::new());
    let mut whole = Program { start, generate, rules: Vec::new(), functions, names };
    let put_aside = end_of_ply(players, &mut whole.names);
    let put_aside = share(&mut whole, put_aside);
    let [mut starts, mut generators, mut passes, mut interludes] = [(); 4].map(|()| Vec::new());
    for Lowered { program, .. } in &mut games {
        interludes.extend(program.rules.pop().map(|rule| rule.play));
        adapt(program, whole.rules.len(), players);
        passes.push(program.rules.remove(0).play);
        whole.rules.append(&mut program.rules);
        whole.functions.append(&mut program.functions);
        starts.push(share(&mut whole, program.start.clone()));
        generators.push(program.generate.clone());
    }
    let rule = |info: MoveInfo, play| MoveRule { info, play, check: true.into() };
    whole.rules.insert(0, rule(MoveKind::Pass.into(), by_game(passes)));
    for rule in &mut whole.rules {
        rule.play = sequence([rule.play.clone(), put_aside.clone()]);
    }
    let go_on = Code::new(Op::Emit(RuleId(whole.rules.len())), [OFF.into(), OFF.into()]);
    let has_ended = Progress::ranks(players).at(1).differs(0);
    whole.generate = choose(has_ended, go_on, by_game(generators));
    whole.start = starts[0].clone();

    let next_game = sequence([clear(&mut whole, players, sites), by_game(starts)]);
    let play = sequence([by_game(interludes), when(Array::ENDING.get().equals(0), next_game)]);
    let info = MoveInfo { label: Some("Next game".into()), ..MoveKind::NextGame.into() };
    whole.rules.push(rule(info, play));

    let warnings = games.iter_mut().flat_map(|game| std::mem::take(&mut game.warnings)).collect();
    let Lowered { equipment, planes, .. } = games.swap_remove(0);
    let planes =
        Planes { secrets: planes.secrets, ..Planes::of(&whole, planes.stacks, planes.counts) };
    Lowered { program: whole, equipment, planes, warnings }
}

/// A call of a new function with this `body`.
fn share(program: &mut Program, body: Code) -> Code {
    let id = program.names.function();
    program.functions.insert(id, Function { parameters: Vec::new(), body, has_result: false });
    Code::call(id)
}

fn by_game(cases: Vec<Code>) -> Code {
    if cases.iter().all(|case| *case == cases[0]) {
        return cases[0].clone();
    }
    Code::new(Op::Switch, std::iter::once(Progress::game().get()).chain(cases))
}

/// Makes a game's code part of a match, in which so many move rules come `before` its own.
fn adapt(game: &mut Program, before: usize, players: usize) {
    game.rewrite(|mut node| match &mut node.op {
        Op::Emit(RuleId(rule)) if *rule > 0 => {
            *rule += before;
            node
        }
        // A turn that is measured stops at the end of the game.
        Op::Longest(_) | Op::LongestTurn => {
            sequence([Array::of_match(players).set(true), node]).inside(Op::Fork)
        }
        Op::Act(Action::Declare(Verdict::Win, _)) if players > 2 => {
            let seat = node.args[0].clone();
            let plays = Array::Ranks.at(seat.clone() - 1).equals(0);
            sequence([when(plays, Progress::winners(players).set_at(seat, true)), node])
        }
        _ => node,
    });
}

/// Calls off a game that does not end, and puts the result aside of one that has.
fn end_of_ply(players: usize, names: &mut Names) -> Code {
    let length = Array::of_match(players);
    let is_too_long =
        (length.get().arithmetic(Arithmetic::Remainder, TURN).at_least(MAX_PLIES * PLY))
            .or(length.get().at_least((MAX_TURNS * players as i32 - 1) * TURN))
            .and(Array::ENDING.get().equals(0));
    let draw = Action::Declare(Verdict::Draw, Ending::MoveLimit as u8);
    let is_new_turn = Code::leaf(Op::Mover(players as i32)).differs(Array::PREVIOUS.get());
    let index = names.local();
    let rank = sequence([
        Progress::ranks(players).set_at(index.get() + 1, Array::Ranks.at(index)),
        Array::Ranks.set_at(index, 0),
    ]);
    let put_aside = sequence([
        index.over_range(0, players, rank),
        Array::ENDING.set(0),
        when(
            Progress::team_has_won().get().equals(0),
            Code::act(Action::SetMover, [Array::PREVIOUS.get()]),
        ),
    ]);
    let steps = [
        length.set(length.get() + PLY),
        when(is_too_long, Code::act(draw, [(players + 1).into()])),
        when(is_new_turn, length.set(length.get() + TURN)),
        when(Array::ENDING.get().differs(0), put_aside),
    ];
    when(!Progress::is_last(players), sequence(steps))
}

/// Makes the position what it is before any start rule, but for how far the match has come.
fn clear(program: &mut Program, players: usize, sites: usize) -> Code {
    let kept = [Array::of_match(players), Progress::game(), Progress::games_played()];
    let mut parts = Vec::from_iter(kept.map(Storage::Array));
    let first = parts.len();
    for body in program.bodies() {
        body.visit(&mut |node| parts.extend(node.op.stores().filter(|part| !parts.contains(part))));
    }
    let (index, empty) = (program.names.local(), program.names.set());
    let fill = |array: &Array, len: usize, value: i32| match len {
        1 => array.set(value),
        _ => index.over_range(0, len, array.set_at(index, value)),
    };
    let own = parts[first..].iter().map(|part| match part {
        Storage::Array(array @ Array::Variable(variable)) => {
            fill(array, variable.len, variable.initial)
        }
        Storage::Array(array @ (Array::Scores | Array::Teams)) => fill(array, players + 1, 0),
        Storage::Array(_) => nothing(),
        Storage::Set(set) => empty.scope(sequence([empty.clear(), set.store(empty)])),
        Storage::List(list) => list.clear(),
    });
    let has_history = program.has(|op| *op == Op::Act(Action::PushHistory));
    let empty_site = Code::act(Action::SetCount, [index.get(), 0.into(), 0.into()]);
    sequence([
        sequence(own),
        Array::of_match(players).set(Progress::is_last(players)),
        index.over_range(0, sites, empty_site),
        when(has_history.into(), Code::act(Action::CutHistory, [])),
        fill(&Array::Ranks, players, 0),
        Code::act(Action::RecordMove { pass: false }, [OFF.into(), OFF.into()]),
        Code::act(Action::SetMover, [1.into()]),
        Array::NEXT.set(players.min(2)),
        Array::PREVIOUS.set(0),
    ])
}
