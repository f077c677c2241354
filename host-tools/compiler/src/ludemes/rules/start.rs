//! Start rules. Each is done at once, so it sees what those before it did.

use pocketlud_ir::{
    Action, Array, Code, OFF, Op, Storage, StoredSet, Variable, Width, nothing, sequence, when,
};
use pocketlud_language::{Error, Result, Term};

use super::game::{RulesArgs, StartArgs};
use super::phases::Phases;
use crate::declaration::{Feature, ludemes, required};
use crate::effects::{End, clear_notes, note_site, publish_notes};
use crate::lower::{Lower, Meaning, Region, Scope, give, series};
use crate::ludemes::moves::large_tiles::Placement;
use crate::ludemes::moves::placing::{add_piece, is_many};
use crate::ludemes::moves::{dealing, rotations};
use crate::ludemes::numbers::dice::Dice;
use crate::ludemes::numbers::memory::remembered;
use crate::ludemes::numbers::repetition::Cycle;
use crate::ludemes::numbers::stakes::amounts;
use crate::quirks::first_count;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Puts a piece on a site, or in a hand; a name without a number stands for each player's.
    /// `(place "Disc" "Hand" count:9)`
    startRule "(place name=string [hand=string] [siteType] [sites=int] [coord:string] [count:int] [state:int] [rotation:int] [value:int])"
        needs |count, state, rotation, value| [
            Counts if is_many(count),
            States if state.is_some(),
            Rotations if rotation.is_some(), Values if value.is_some(), SetsValues if value.is_some(),
        ]
    /// Puts a piece on each of some sites.
    /// `(place "Pawn1" (sites Row 1))`
    startRule "(place name=string [siteType] sites={int}|region|{string} [counts:{int}] [state:int] [rotation:int] [value:int])"
        needs |state, rotation, value| [States if state.is_some(), Rotations if rotation.is_some(), Values if value.is_some(), SetsValues if value.is_some()]
    /// Stacks a piece, or several from the bottom up, on some sites.
    /// `(place Stack "Disc1" 12 count:5)`
    startRule "(place Stack [name=string] [items:{string}] [hand=string] [siteType] [sites=int|{int}|region|{string}] [coord:string] [count:int] [counts:{int}] [state:int] [rotation:int] [value:int])"
        needs |state, rotation, value| [Stacks, States if state.is_some(), Rotations if rotation.is_some(), Values if value.is_some(), SetsValues if value.is_some()]
        as PlaceArgs {
            call, span, name: Items, hand, sites: Term, coord: Term, count, state, value, counts,
            items, rotation,
        } => place;
    /// Puts so many of the last kind of piece on some sites.
    /// `(start (set Count 4 to:(sites Track)))`
    startRule "(set Count int [siteType] [at:int] [to:region])" needs [Counts] => |cx, span, int, at, to| {
        let (piece, count) = (cx.equipment.pieces.len() - 1, cx.code(int)?);
        let sites = cx.region(required(to.or(at), "at", span)?)?;
        sites.each(cx, |cx, site| {
            Ok(sequence([
                Code::act(Action::SetCount, [cx.board.stored(&site), piece.into(), count]),
                last_placing().set(site),
            ]))
        })
    };
    /// Sets a player's score, or everybody's.
    /// `(start (set Score P2 6))`
    startRule "(set Score [role] int)" [Scores]
        => |cx, role, int| set_for_seats(cx, role, int, Array::Scores);
    /// Sets a player's amount, or everybody's.
    /// `(start (set Amount 100))`
    startRule "(set Amount [role] int)"
        => |cx, role, int| set_for_seats(cx, role, int, amounts(cx));
    /// Puts players on a team.
    /// `(start (set Team 1 {P1 P3}))`
    startRule "(set Team team=int {role})" [Teams] needs [Teams] => |cx, team, role| {
        let team = cx.code(team)?;
        let members = cx.codes(role)?.into_iter().map(|member| Array::Teams.set_at(member, &team));
        Ok(sequence(members.chain([last_placing().set(OFF)])))
    };
    /// Adds a value, or the sites of a region, to a list.
    /// `(start (set RememberValue "Free" (sites Top)))`
    startRule "(set RememberValue [name=string] values=int|region [unique:bool])" [Memory]
        needs |name| [List(name)]
        => |cx, name, values, unique| {
            let (list, values, unique) =
                (remembered(name), cx.series(values)?, cx.code_or(unique, false)?);
            series::each(cx, values, |_, value| {
                Ok(when(
                    !unique.and(list.has(&value)),
                    sequence([list.push(&value), last_placing().set(OFF)]),
                ))
            })
        };
    /// Gives some sites to a player, by putting that player's first piece there.
    /// `(start (set P1 (sites Bottom)))`
    startRule "(set role [siteType] [sites=int|{int}|region|{string}] [coord:string])" => |cx, call, span, role| {
        let owner = cx.fixed(role)?;
        let piece = cx.equipment.pieces_where(|kind| kind.owner as i32 == owner).first().copied();
        let piece = piece.ok_or_else(|| Error::invalid(span, "this player has no piece"))?;
        // Its sites are named as those of a `place` are.
        put(cx, &PlaceArgs::read(call), piece, None)
    };
    /// A rule for each `(site)` of a region for which a condition holds.
    /// `(start (forEach Site (sites Top) (place "Disc2" (site))))`
    startRule "(forEach Site region [if:bool] startRule)" => |cx, region, r#if, start_rule| {
        let sites = cx.region(region)?.series(cx)?;
        each(cx, r#if, start_rule, sites, |scope, site| scope.site = site)
    };
    /// A rule for each `(value)` from one number to another.
    /// `(start (forEach Value min:0 max:3 (place "Disc1" (value))))`
    startRule "(forEach Value min:int max:int startRule)" => |cx, min, max, start_rule| {
        let (least, most) = (cx.code(min)?, cx.code(max)?);
        let values = series::counting(cx, least, most + 1);
        each(cx, None, start_rule, values, |scope, value| scope.value = value)
    };
    /// A rule for each `(player)` of an array.
    /// `(start (forEach (array {1 2}) (set Score Player 10)))`
    startRule "(forEach array startRule)" => |cx, array, start_rule| {
        let players = cx.code(array)?;
        each(cx, None, start_rule, players, |scope, player| scope.player = player)
    };
    /// A rule for each `(player)`.
    /// `(start (forEach Player (set Score Player 10)))`
    startRule "(forEach Player startRule)" => |cx, start_rule| {
        let players = series::seats(cx);
        each(cx, None, start_rule, players, |scope, player| scope.player = player)
    };
}

pub(super) fn lower(cx: &mut Lower) -> Result<Code> {
    let rules = cx.rules.clone();
    let rules = RulesArgs::read(&rules);
    let own = cx.codes(StartArgs::read_optional(rules.start).rules)?;
    let can_swap = cx.survey.has(Feature::Swaps);
    let agents = (1..=cx.equipment.players)
        .filter(|_| can_swap)
        .map(|seat| Array::Agents.set_at(seat, seat));
    let phases = Phases::of(cx, &rules)?.start(cx);
    Ok(sequence([
        sequence(agents),
        phases,
        Dice::show(cx, false, |_| 0.into()),
        last_placing().set(cx.equipment.dice.last().map_or(OFF, |die| die.site as i32)),
        dealing::shuffle(cx)?,
        sequence(own),
        Cycle::of(cx).note(cx),
    ]))
}

/// The site of the latest step of the start, if that had one.
pub(super) fn last_placing() -> Array {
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
        clear_notes(cx),
        note_site(cx, &site),
        publish_notes(cx),
    ])
}

fn set_for_seats(cx: &mut Lower, role: Option<&Term>, value: &Term, array: Array) -> Result<Code> {
    let seats = match role.and_then(Term::word) {
        None | Some("Each" | "All") => series::seats(cx),
        Some(role) => give(cx.seats().role(role)),
    };
    let each = series::each(cx, seats, |cx, seat| Ok(array.set_at(seat, cx.code(value)?)))?;
    Ok(sequence([each, last_placing().set(OFF)]))
}

fn each(
    cx: &mut Lower,
    condition: Option<&Term>,
    rule: &Term,
    series: Code,
    bind: fn(&mut Scope, Code),
) -> Result<Code> {
    series::each(cx, series, |cx, value| {
        cx.with(
            |scope| bind(scope, value),
            |cx| Ok(when(cx.code_or(condition, true)?, cx.code(rule)?)),
        )
    })
}

fn place(cx: &mut Lower, args: &PlaceArgs) -> Result<Code> {
    let names = args.name.iter().chain(args.items);
    let mut steps = Vec::new();
    for (name, span) in names.filter_map(|name| Some((name.string()?, name.span))) {
        match args.hand {
            Some("Hand") if cx.board.piece_named(name, span).is_err() => {
                for owner in 1..=cx.equipment.players {
                    let piece = cx.board.piece_named(&format!("{name}{owner}"), span)?;
                    steps.push(put(cx, args, piece, Some(&format!("Hand{owner}")))?);
                }
            }
            hand => steps.push(put(cx, args, cx.board.piece_named(name, span)?, hand)?),
        }
    }
    Ok(sequence(steps))
}

/// The sites that `call` names, in its order, within `hand` if that is given.
fn sites(cx: &mut Lower, args: &PlaceArgs, hand: Option<&str>) -> Result<Code> {
    if let Some(name) = hand {
        let hand = cx.equipment.hands.iter().find(|hand| {
            hand.name == name || name == "Hand" && hand.owner == cx.equipment.shared()
        });
        let hand =
            hand.ok_or_else(|| Error::invalid(args.span, format!("there is no hand `{name}`")))?;
        let (first, all) =
            (hand.first_site, Region::of(hand.first_site..hand.first_site + hand.size));
        let site = match args.sites {
            Some(index) => cx.code(index)? + first,
            None if cx.needs.has(args.call, Feature::Stacks) => return all.series(cx),
            None => {
                let empty = all.without(Region::stored(StoredSet::Occupied)).series(cx)?;
                series::first(cx, empty, first)?
            }
        };
        return Ok(give(site));
    }
    let labels: Vec<_> = args
        .sites
        .into_iter()
        .flat_map(Term::items)
        .chain(args.coord)
        .filter(|site| site.string().is_some())
        .collect();
    if labels.is_empty() {
        return args.sites.map_or(Ok(nothing()), |sites| cx.series(sites));
    }
    let site = |label: &Term| {
        Ok(cx.board.site_labelled(label.string().unwrap_or_default(), label.span)?.into())
    };
    let sites = labels.into_iter().map(site).collect::<Result<_>>()?;
    Ok(series::of(cx, sites))
}

fn put(cx: &mut Lower, args: &PlaceArgs, piece: usize, hand: Option<&str>) -> Result<Code> {
    let (sites, counts) = (sites(cx, args, hand)?, cx.codes(args.counts)?);
    let known = series::fixed(&sites);
    cx.start_sites[piece].extend(known.iter().flatten());
    match known.filter(|_| cx.needs.has(args.call, Feature::Stacks) && !counts.is_empty()) {
        Some(sites) if sites.len() != counts.len() => {
            Err(Error::invalid(args.span, "`counts` needs one number for each site"))
        }
        Some(sites) => {
            let piles = sites.into_iter().zip(counts);
            let piles = piles.map(|(site, count)| pile(cx, args, &site.into(), piece, count));
            Ok(sequence(piles.collect::<Result<Vec<_>>>()?))
        }

        None => {
            let count = cx.code_or(args.count, first_count::of(counts))?;
            series::each(cx, sites, |cx, site| pile(cx, args, &site, piece, count))
        }
    }
}

/// Puts `count` of `piece` on `site`, with the state and the value that `call` gives.
fn pile(cx: &mut Lower, args: &PlaceArgs, site: &Code, piece: usize, count: Code) -> Result<Code> {
    let mut field = |term: Option<&Term>| term.map(|term| cx.code(term)).transpose();
    let (fields, rotation) = ([field(args.state)?, field(args.value)?], field(args.rotation)?);
    if cx.equipment.pieces[piece].is_large() {
        let [orientation, _] = fields;
        let laid = cx.bind(orientation.unwrap_or(0.into()), |cx, orientation| {
            Placement { piece: piece.into(), site: site.clone(), orientation }.lay(cx, count)
        })?;
        return Ok(sequence([laid, last_placing().set(site)]));
    }
    let (rounds, each_round) = match (cx.board.has_stacks, cx.needs.has(args.call, Feature::Stacks))
    {
        (true, true) => (count, 1.into()),
        (true, _) => (1.into(), 1.into()),
        (false, _) => (1.into(), count),
    };
    let added = add_piece(cx, site, piece.into(), each_round, fields);
    let turned = rotation.map_or_else(nothing, |rotation| rotations::turn(cx, site, rotation));
    let round = sequence([added, turned]).inside(Op::Batch);
    let round = sequence([round, last_placing().set(site)]);
    Ok(if rounds.is(1) { round } else { cx.names.local().over_range(0, rounds, round) })
}
