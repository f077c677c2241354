//! What the rules keep from move to move: variables, lists and flags.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{
    Array, Code, OFF, Op, StoredList, Variable, Width, choose, pseudo_move, sequence, when,
};
use pocketlud_language::{Result, Term};

use crate::declaration::ludemes;
use crate::effects::{deferred_effect, effect_move, pending};
use crate::lower::{Lower, Meaning, Owners, Region, series};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// A variable, which is -1 until it is set.
    /// `(= (var "Throws") 3)`
    int "(var [name=string])" [Memory] => |_, name| Ok(variable(name).get());
    /// Sets a variable, by default to -1.
    /// `(set Var "Throws" (+ (var "Throws") 1))`
    moves "(set Var [name=string] [int] [then])" [Memory] needs [Variables] => |cx, name, int| {
        let value = cx.code_or(int, OFF)?;
        deferred_effect(cx, variable(name).set(value))
    };
    /// A player's value, which is -1 until it is set.
    /// `(= (value Player Mover) 1)`
    int "(value Player of=int|role)" [Memory] => |cx, of| Ok(player_values(cx).at(cx.code(of)?));
    /// Sets a player's value.
    /// `(set Value Mover 1)`
    moves "(set Value of=who|role int [then])" [Memory] needs [Values] => |cx, of, int| {
        let (player, value) = (cx.code(of)?, cx.code(int)?);
        deferred_effect(cx, player_values(cx).set_at(player, value))
    };
    /// Sets a player's score.
    /// `(then (set Score Mover (count Pieces Mover)))`
    moves "(set Score of=who|role int [then])" [Scores] as SetScoreArgs { of, int } => set_score;
    /// Adds to the score of a player, or of each of several.
    /// `(then (addScore Mover 1))`
    moves "(addScore of=who|role|{int}|{role} by=int|{int} [then])" [Scores]
        as AddScoreArgs { of, by } => add_score;

    /// Whether the last move left anything pending.
    /// `(if (is Pending) (move Remove (sites Occupied by:Next)))`
    bool "(is Pending)" [Memory] => |_| Ok(pending().length().differs(0));
    /// The pending value, or 0 unless there is just one.
    /// `(move Select (from (value Pending)))`
    int "(value Pending)" [Memory]
        => |_| Ok(choose(pending().length().equals(1), pending().at(0), 0));
    /// Leaves a value, by default 1, or the sites of a region pending until the next move.
    /// `(then (and (moveAgain) (set Pending (last To))))`
    moves "(set Pending [values=int|region] [then])" [Memory] needs [Pending]
        as SetPendingArgs { values } => set_pending;

    /// The values in a list, in the order in which they were remembered.
    /// `(is In (to) (values Remembered "Visited"))`
    array "(values Remembered [name=string])" [Memory]
        => |cx, name| Ok(remembered(name).series(&mut cx.names));
    /// Adds a value to a list.
    /// `(remember Value "Visited" (last To))`
    moves "(remember Value [name=string] int [unique:bool] [then])" [Memory]
        needs |name| [List(name)]
        as RememberArgs { name, int, unique } => remember;
    /// Empties a list, or all of them.
    /// `(forget Value "Visited" All)`
    moves "(forget Value [name=string] all=All [then])" [Memory]
        as ForgetAllArgs { name } => forget_all;
    /// Takes one of a value out of a list.
    /// `(forget Value "Throws" 4)`
    moves "(forget Value [name=string] int [then])" [Memory] => |cx, name, int| {
        let value = cx.code(int)?;
        cx.bind(value, |_, value| {
            let remove = remembered(name).remove(&value);
            Ok(effect_move(remove.inside(Op::Defer)))
        })
    };

    /// Raises a player's flag, whatever the event is called.
    /// `(apply (trigger "Caught" Next))`
    moves "(trigger event=string of=int|role [then])" [Memory] => |cx, of| {
        let player = cx.code(of)?;
        deferred_effect(cx, triggers(cx).set_at(player, true))
    };
    /// Whether a player who still plays has had a flag raised.
    /// `(if (is Triggered "Caught" Next) (result Next Loss))`
    bool "(is Triggered event=string of=int|role)" [Memory] => |cx, of| {
        let player = cx.code(of)?;
        cx.bind(player, |cx, player| {
            Ok(cx.seats().is_active(&player).and(triggers(cx).at(player).differs(0)))
        })
    };
}

pub(crate) fn variable(name: Option<&str>) -> Array {
    let name = name.map_or("variable".into(), |name| format!("variable {name}"));
    Variable::new(name, Width::Word).starting_at(OFF).array()
}

pub(crate) fn remembered(name: Option<&str>) -> StoredList {
    StoredList::named(&name.map_or("list".into(), |name| format!("list {name}")))
}

fn player_values(cx: &Lower) -> Array {
    Variable::new("player values", Width::Word)
        .with_len(cx.equipment.shared() + 1)
        .starting_at(OFF)
        .array()
}

fn triggers(cx: &Lower) -> Array {
    Variable::new("triggers", Width::Byte).with_len(cx.equipment.shared()).array()
}

/// What `moves` gives for the player that `term` names, or for each seat if it names several.
fn for_named_players(
    cx: &mut Lower,
    term: &Term,
    mut moves: impl FnMut(&mut Lower, Code) -> Result<Code>,
) -> Result<Code> {
    match Owners::of(cx, Some(term))? {
        Owners::One(player) => cx.bind(player, moves),
        owners => {
            let seats = (1..=cx.equipment.players).map(Code::from);
            let each = seats.map(|seat| Ok(when(owners.include(cx, &seat), moves(cx, seat)?)));
            Ok(sequence(each.collect::<Result<Vec<_>>>()?))
        }
    }
}

fn set_score(cx: &mut Lower, args: &SetScoreArgs) -> Result<Code> {
    for_named_players(cx, args.of, |cx, player| {
        let score = cx.code(args.int)?;
        deferred_effect(cx, Array::Scores.set_at(player, score))
    })
}

fn add_score(cx: &mut Lower, args: &AddScoreArgs) -> Result<Code> {
    let gains = args.of.iter().zip(cx.codes(args.by)?);
    let gains = gains.map(|(players, gain)| {
        cx.bind(gain, |cx, gain| {
            for_named_players(cx, players, |_, player| {
                let add = Array::Scores.set_at(&player, Array::Scores.at(&player) + gain.clone());
                Ok(effect_move(add.inside(Op::Defer)))
            })
        })
    });
    Ok(sequence(gains.collect::<Result<Vec<_>>>()?))
}

fn set_pending(cx: &mut Lower, args: &SetPendingArgs) -> Result<Code> {
    let values = match args.values {
        Some(values) if values.call().is_some_and(|call| call.declaration.yields == "region") => {
            cx.region(values)?
        }
        value => {
            let value = cx.code_or(value, 1)?;
            Region::one(cx.bind(value, |_, value| Ok(choose(value.clone().equals(OFF), 1, value)))?)
        }
    };
    let actions = values.each(cx, |_, value| {
        Ok(when(!pending().has(&value), pending().push(&value)).inside(Op::Defer))
    })?;
    Ok(effect_move(actions))
}

fn remember(cx: &mut Lower, args: &RememberArgs) -> Result<Code> {
    let (list, value, unique) =
        (remembered(args.name), cx.code(args.int)?, cx.code_or(args.unique, false)?);
    cx.bind(value, |_, value| {
        let is_known = unique.and(list.has(&value));
        Ok(when(
            !is_known,
            pseudo_move(MoveKind::Choice, OFF, OFF, list.push(&value).inside(Op::Defer)),
        ))
    })
}

/// Forgets the values that are there now, so that one remembered earlier in the same batch stays.
fn forget_all(cx: &mut Lower, args: &ForgetAllArgs) -> Result<Code> {
    let lists = match args.name {
        Some(_) => vec![remembered(args.name)],
        None => cx.survey.lists.iter().map(|name| remembered(name.as_deref())).collect(),
    };
    let mut actions = Vec::new();
    for list in lists {
        let values = list.series(&mut cx.names);
        actions
            .push(series::each(cx, values, |_, value| Ok(list.remove(&value).inside(Op::Defer)))?);
    }
    Ok(effect_move(sequence(actions)))
}
