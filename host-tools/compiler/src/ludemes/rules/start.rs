//! Start rules. Each is done at once, so it sees what those before it did.

use pocketlud_ir::{
    Action, Array, Code, OFF, Op, Storage, StoredSet, Variable, Width, nothing, sequence, when,
};
use pocketlud_language::{Call, Error, Result, Term, ludemes};

use super::phases::Phases;
use crate::lower::{End, Lower, Region, Scope, give};
use crate::ludemes::numbers::{Cycle, Dice, amounts, remembered};
use crate::ludemes::{ToCode, moves};

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Puts a piece on a site, or in a hand; a name without a number stands for each player's.
    startRule "(place name=string [hand=string] [siteType] [sites=int] [coord:string] [count:int] [state:int] [value:int])" => place;
    /// Puts a piece on each of some sites.
    startRule "(place name=string [siteType] sites={int}|region|{string} [counts:{int}] [state:int] [value:int])" => place;
    /// Stacks a piece, or several from the bottom up, on some sites.
    startRule "(place Stack [name=string] [items:{string}] [hand=string] [siteType] [sites=int|{int}|region|{string}] [coord:string] [count:int] [counts:{int}] [state:int] [value:int])" => place;
    /// Puts so many of the last kind of piece on some sites.
    startRule "(set Count int [siteType] [at:int] [to:region])" => |cx, call| {
        let (piece, count) = (cx.equipment.pieces.len() - 1, cx.arg(call, "int")?);
        let sites = cx.region(call.arg("to").map_or_else(|| call.required("at"), Ok)?)?;
        sites.each(cx, |cx, site| Ok(sequence([Code::act(Action::SetCount, [cx.stored(&site), piece.into(), count]), last_placing().set(site)])))
    };
    /// Sets a player's score, or everybody's.
    startRule "(set Score [role] int)" [Scores] => |cx, call| set_for_seats(cx, call, Array::Scores);
    /// Sets a player's amount, or everybody's.
    startRule "(set Amount [role] int)" => |cx, call| set_for_seats(cx, call, amounts(cx));
    /// Puts players on a team.
    startRule "(set Team team=int {role})" [Teams] => |cx, call| {
        let team = cx.arg(call, "team")?;
        let members = cx.each_arg(call, "role")?.into_iter().map(|member| Array::Teams.set_at(member, &team));
        Ok(sequence(members.chain([last_placing().set(OFF)])))
    };
    /// Adds a value, or the sites of a region, to a list.
    startRule "(set RememberValue [name=string] values=int|region [unique:bool])" [Memory] => |cx, call| {
        let (list, values, unique) = (remembered(call), cx.series(call.required("values")?)?, cx.arg_or(call, "unique", false)?);
        cx.each(values, |_, value| Ok(when(!unique.and(list.has(&value)), sequence([list.push(&value), last_placing().set(OFF)]))))
    };
    /// Gives some sites to a player, by putting that player's first piece there.
    startRule "(set role [siteType] [sites=int|{int}|region|{string}] [coord:string])" => |cx, call| {
        let owner = cx.fixed(call.required("role")?)?;
        let piece = cx.equipment.pieces_where(|kind| kind.owner as i32 == owner).first().copied();
        put(cx, call, piece.ok_or_else(|| Error::invalid(call.span, "this player has no piece"))?, None)
    };
    /// The clues of a deduction puzzle, which are not supported.
    startRule "(set [siteType] clues={{integer}})" => |_, call| Err(Error::unsupported(call.span, "the clues of a deduction puzzle"));
    /// A rule for each `(site)` of a region for which a condition holds.
    startRule "(forEach Site region [if:bool] startRule)" => |cx, call| {
        let sites = cx.region(call.required("region")?)?.series(cx)?;
        each(cx, call, sites, |scope, site| scope.site = site)
    };
    /// A rule for each `(value)` from one number to another.
    startRule "(forEach Value min:int max:int startRule)" => |cx, call| {
        let (least, most) = (cx.arg(call, "min")?, cx.arg(call, "max")?);
        let values = cx.counting(least, most + 1);
        each(cx, call, values, |scope, value| scope.value = value)
    };
    /// A rule for each `(player)` of an array.
    startRule "(forEach array startRule)" => |cx, call| {
        let players = cx.arg(call, "array")?;
        each(cx, call, players, |scope, player| scope.player = player)
    };
    /// A rule for each `(player)`.
    startRule "(forEach Player startRule)" => |cx, call| {
        let players = cx.counting(1, cx.equipment.shared());
        each(cx, call, players, |scope, player| scope.player = player)
    };
}

pub(super) fn lower(cx: &mut Lower) -> Result<Code> {
    let rules = cx.rules.clone();
    let own = rules.call("start").map_or(Ok(Vec::new()), |start| cx.each_arg(start, "rules"))?;
    let can_swap = cx.mentions(&["swap", "swap Players", "move Swap Players"]);
    let agents = (1..=cx.equipment.players)
        .filter(|_| can_swap)
        .map(|seat| Array::Agents.set_at(seat, seat));
    let phases = Phases::of(cx, &rules)?.start(cx);
    Ok(sequence([
        sequence(agents),
        phases,
        Dice::show(cx, false, |_| 0.into()),
        last_placing().set(cx.equipment.dice.last().map_or(OFF, |die| die.site as i32)),
        sequence(own),
        Cycle::of(cx).note(cx),
    ]))
}

/// The site of the latest step of the start, if that had one.
fn last_placing() -> Array {
    Variable::new("last placing", Width::Half).outside_situation().array()
}

/// Lets the first of the `legal` moves see the last step of the start as the last move, if they ask.
pub(super) fn with_last_move(cx: &Lower, start: Code, legal: &Code) -> Code {
    let is_later_ply = cx.mover().equals(Array::PREVIOUS.get());
    let is_later_ply = [is_later_ply, Array::PREVIOUS.get().equals(cx.mover())];
    let first = legal
        .clone()
        .rewrite(&mut |node| if is_later_ply.contains(&node) { false.into() } else { node });
    let first = first.rewrite_moves(&mut |parts| sequence([parts.from, parts.to, parts.actions]));
    let ends = [End::From, End::To].into_iter().flat_map(|end| [end.site(), end.final_site()]);
    let notes: Vec<_> = ends.map(Storage::Array).collect();
    if !first.has(&|op| op.loads().is_some_and(|part| notes.contains(&part))) {
        let is_note = |node: &Code| node.op.stores() == Some(Storage::Array(last_placing()));
        return start.rewrite(&mut |node| if is_note(&node) { nothing() } else { node });
    }
    let site = last_placing().get();
    sequence([
        start,
        Array::LastFrom.set(&site),
        Array::LastTo.set(&site),
        cx.clear_notes(),
        cx.note_site(&site),
        cx.publish_notes(),
    ])
}

fn set_for_seats(cx: &mut Lower, call: &Call, array: Array) -> Result<Code> {
    let seats = match call.word("role") {
        None | Some("Each" | "All") => cx.counting(1, cx.equipment.shared()),
        Some(role) => give(cx.role(role)),
    };
    let each = cx.each(seats, |cx, seat| Ok(array.set_at(seat, cx.arg(call, "int")?)))?;
    Ok(sequence([each, last_placing().set(OFF)]))
}

fn each(cx: &mut Lower, call: &Call, series: Code, bind: fn(&mut Scope, Code)) -> Result<Code> {
    cx.each(series, |cx, value| {
        cx.with(
            |scope| bind(scope, value),
            |cx| Ok(when(cx.arg_or(call, "if", true)?, cx.arg(call, "startRule")?)),
        )
    })
}

fn place(cx: &mut Lower, call: &Call) -> Result<Code> {
    let names = call.items("name").iter().chain(call.items("items"));
    let mut steps = Vec::new();
    for (name, span) in names.filter_map(|name| Some((name.string()?, name.span))) {
        match call.string("hand") {
            Some("Hand") if cx.piece_named(name, span).is_err() => {
                for owner in 1..=cx.equipment.players {
                    let piece = cx.piece_named(&format!("{name}{owner}"), span)?;
                    steps.push(put(cx, call, piece, Some(&format!("Hand{owner}")))?);
                }
            }
            hand => steps.push(put(cx, call, cx.piece_named(name, span)?, hand)?),
        }
    }
    Ok(sequence(steps))
}

/// The sites that `call` names, in its order, within `hand` if that is given.
fn sites(cx: &mut Lower, call: &Call, hand: Option<&str>) -> Result<Code> {
    if let Some(name) = hand {
        let hand = cx.equipment.hands.iter().find(|hand| {
            hand.name == name || name == "Hand" && hand.owner == cx.equipment.shared()
        });
        let hand =
            hand.ok_or_else(|| Error::invalid(call.span, format!("there is no hand `{name}`")))?;
        let (first, all) =
            (hand.first_site, Region::of(hand.first_site..hand.first_site + hand.size));
        let site = match call.arg("sites") {
            Some(index) => cx.code(index)? + first,
            None if call.name() == "place Stack" => return all.series(cx),
            None => {
                let empty = all.without(Region::stored(StoredSet::Occupied)).series(cx)?;
                cx.first(empty, first)?
            }
        };
        return Ok(give(site));
    }
    let labels: Vec<_> = call
        .items("sites")
        .iter()
        .chain(call.items("coord"))
        .filter(|site| site.string().is_some())
        .collect();
    if labels.is_empty() {
        return call.arg("sites").map_or(Ok(nothing()), |sites| cx.series(sites));
    }
    let site =
        |label: &Term| Ok(cx.site_labelled(label.string().unwrap_or_default(), label.span)?.into());
    let sites = labels.into_iter().map(site).collect::<Result<_>>()?;
    Ok(cx.series_of(sites))
}

fn put(cx: &mut Lower, call: &Call, piece: usize, hand: Option<&str>) -> Result<Code> {
    let (sites, counts) = (sites(cx, call, hand)?, cx.each_arg(call, "counts")?);
    let known = Lower::fixed_series(&sites);
    cx.start_sites[piece].extend(known.iter().flatten());
    match known.filter(|_| call.name() == "place Stack" && !counts.is_empty()) {
        Some(sites) if sites.len() != counts.len() => {
            Err(Error::invalid(call.span, "`counts` needs one number for each site"))
        }
        Some(sites) => {
            let piles = sites.into_iter().zip(counts);
            let piles = piles.map(|(site, count)| pile(cx, call, &site.into(), piece, count));
            Ok(sequence(piles.collect::<Result<Vec<_>>>()?))
        }
        // Off a stack, Ludii gives every site the first of the counts.
        None => {
            let count = cx.arg_or(call, "count", counts.into_iter().next().unwrap_or(1.into()))?;
            cx.each(sites, |cx, site| pile(cx, call, &site, piece, count))
        }
    }
}

/// Puts `count` of `piece` on `site`, with the state and the value that `call` gives.
fn pile(cx: &mut Lower, call: &Call, site: &Code, piece: usize, count: Code) -> Result<Code> {
    let mut field = |name| call.arg(name).map(|field| cx.code(field)).transpose();
    let fields = [field("state")?, field("value")?];
    let (rounds, each_round) = match (cx.has_stacks, call.name()) {
        (true, "place Stack") => (count, 1.into()),
        (true, _) => (1.into(), 1.into()),
        (false, _) => (1.into(), count),
    };
    let round = moves::add_piece(cx, site, piece.into(), each_round, fields).inside(Op::Batch);
    let round = sequence([round, last_placing().set(site)]);
    Ok(if rounds.is(1) { round } else { cx.names.local().over_range(0, rounds, round) })
}
