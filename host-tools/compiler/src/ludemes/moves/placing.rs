//! Adding and changing pieces where they stand.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::Field;
use pocketlud_ir::{Action, Array, Code, OFF, Op, choose, nothing, pseudo_move, sequence, when};
use pocketlud_language::{Error, Result, Term};

use super::large_tiles;
use crate::declaration::{Feature, Match, Noun, common, ludemes};
use crate::effects::{End, act, deferred_effect, effect_move, note_level};
use crate::lower::{Lower, Meaning, Region, series};
use crate::ludemes::parts::pieces::{PieceArgs, kinds, piece_numbers};
use crate::quirks::{blank_pieces, former_pieces, leftovers};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Puts a piece, by default the one with the mover's number, on a site.
    /// `(move Add (to (sites Empty)))`
    moves "(move Add [piece] to [count:int] [stack:bool] [then])" [Place]
        needs |stack, to, count, piece| [
            Choice,
            Stacks if to.level.is_some(),
            Counts if is_many(count),
            ListedTwice if to.has_region() && to.has_effect(),
            Stacking(stack),
            Names(Noun::Piece, Match::Whole, kinds(piece)),
        ]
    /// Adds a piece to every such site.
    /// `(then (add (piece "Disc1") (to (last From))))`
    moves "(add [piece] to [count:int] [stack:bool] [then])" [Place]
        needs |stack, to, count, piece| [
            Stacks if to.level.is_some(),
            Counts if is_many(count),
            Stacking(stack),
            Names(Noun::Piece, Match::Whole, kinds(piece)),
        ]
    /// Takes a site with the mover's piece.
    /// `(move Claim (to (sites Empty)))`
    moves "(move Claim [piece] to [then])" [Place]
        needs |piece| [Choice, Names(Noun::Piece, Match::Whole, kinds(piece))]
    /// Takes every such site.
    /// `(then (claim (to (sites Around (last To) Empty))))`
    moves "(claim [piece] to [then])" [Place]
        needs |piece| [Names(Noun::Piece, Match::Whole, kinds(piece))]
        as AddArgs { call, piece, to, count } => add;
    /// Turns the piece on a site into one of some others.
    /// `(move Promote (last To) (piece {"Queen" "Knight"}) Mover)`
    moves "(move Promote [siteType] [site=int] piece [of=who|role] [then])" [Promote]
        needs |piece, of| [Choice, Promotion, Names(Noun::Piece, Match::by(of), kinds(piece))]
    /// Turns the piece on a site into another.
    /// `(then (promote (last To) (piece "King") Mover))`
    moves "(promote [siteType] [site=int] piece [of=who|role] [then])" [Promote]
        needs |piece, of| [Promotion, Names(Noun::Piece, Match::by(of), kinds(piece))]
        as PromoteArgs { site, piece, of } => promote;
    /// Turns a piece over.
    /// `(apply (flip (between)))`
    moves "(flip [siteType] [site=int] [then])" [Flip] as FlipArgs { site } => flip;
    /// Sets the number of pieces on a site.
    /// `(then (set Count at:(last To) 4))`
    moves "(set Count [siteType] at:int [level:int] int [then])" needs [Counts]
        as SetCountArgs { at, int } => set_count;
    /// Sets the state of a site.
    /// `(set State at:(last To) 1)`
    moves "(set State [siteType] at:int [level:int] int [then])" [PieceState]
        needs [States]
        => |cx, at, level, int| set_field(cx, at, level, int, Field::State);
    /// Sets the value of the piece on a site.
    /// `(set Value at:(last To) (count Pips))`
    moves "(set Value [siteType] at:int [level:int] int [then])" [PieceState]
        needs [Values, SetsValues]
        => |cx, at, level, int| set_field(cx, at, level, int, Field::Value);
    /// Exchanges the pieces on two sites, by default the ends of the last move.
    /// `(move Swap Pieces 0 1)`
    moves "(move Swap Pieces [a=int] [b=int] [then])" [Swap] needs [Choice]
    /// Such an exchange, as an effect.
    /// `(then (swap Pieces (last From) (last To)))`
    moves "(swap Pieces [a=int] [b=int] [then])" [Swap]
        as SwapPiecesArgs { a, b } => swap;
}

/// Defers putting `count` of `piece` on `site`, an atom, with a state and a value if they are given.
pub(crate) fn add_piece(
    cx: &mut Lower,
    site: &Code,
    piece: Code,
    count: Code,
    fields: [Option<Code>; 2],
) -> Code {
    let mut actions = vec![act(cx, Action::Place, [site.clone(), piece, count])];
    for (field, value) in [Field::State, Field::Value].into_iter().zip(fields) {
        let Some(value) = value.filter(|value| !value.is(OFF)) else { continue };
        let set = act(cx, Action::SetField(field), [site.clone(), OFF.into(), value.clone()]);
        actions.push(when(value.at_least(0), set));
    }
    sequence(actions)
}

fn add(cx: &mut Lower, args: &AddArgs) -> Result<Code> {
    let (arrival, count) = (args.to, cx.code_or(args.count, 1)?);
    let kinds = match args.piece {
        Some(piece) => piece_numbers(cx, piece)?,
        None => vec![cx.mover()],
    };
    let kinds = series::of(cx, kinds);
    let moves = series::each(cx, kinds, |cx, piece| {
        let is_large = large_tiles::is_large(cx, &piece);
        let mut tiles = nothing();
        if !is_large.is(0) {
            if let Some(then) = common::consequence(args.call) {
                return Err(Error::unsupported(
                    then.span,
                    "a `then` of an `Add` of a large tile, which Ludii drops",
                )
                .with_help("put the move in an `(or {...} (then ...))`"));
            }
            let orientation = PieceArgs::read_optional(args.piece).state;
            let orientation = orientation.map(|state| cx.code(state)).transpose()?;
            tiles = large_tiles::add(cx, &piece, arrival, orientation)?;
        }
        if is_large.is(1) {
            return Ok(tiles);
        }
        let moves = arrival.region(cx, cx.scope.to.clone())?.each(cx, |cx, to| {
            cx.with_to(&to, |cx| {
                let actions = arrive(cx, args, piece.clone(), count.clone())?;
                Ok(when(
                    arrival.condition(cx, true)?,
                    pseudo_move(MoveKind::Place, &to, &to, actions),
                ))
            })
        })?;
        Ok(choose(is_large, tiles, when(cx.board.is_piece(&piece), moves)))
    })?;
    Ok(when(count.at_least(1), moves))
}

/// The actions of adding `count` of `piece` to the present `(to)`.
fn arrive(cx: &mut Lower, args: &AddArgs, piece: Code, count: Code) -> Result<Code> {
    let (arrival, to) = (args.to, cx.scope.to.clone());
    let state =
        PieceArgs::read_optional(args.piece).state.map(|state| cx.code(state)).transpose()?;
    let mut actions = vec![cx.with_from(&to, |cx| arrival.effect(cx))?];
    if cx.needs.has(args.call, Feature::Choice) {
        let level = cx.code_or(arrival.level, cx.board.count_at(&to))?;
        actions.push(note_level(cx, End::To, level));
    }
    let inherits = state.is_none();
    let added = add_piece(cx, &to, piece, count, [state, None]);
    actions.push(when(cx.board.is_in_play(&to), added));
    actions.push(leftovers::occupy(cx, &to, inherits));
    if let Some(level) = arrival.level {
        let level = cx.code(level)?;
        actions.push(lower_top(cx, &to, level));
    }
    Ok(sequence(actions))
}

/// Defers moving the top piece of `site` down to `level`.
fn lower_top(cx: &mut Lower, site: &Code, level: Code) -> Code {
    act(cx, Action::Carry, [site.clone(), site.clone(), OFF.into(), level])
}

fn promote(cx: &mut Lower, args: &PromoteArgs) -> Result<Code> {
    let kinds = kinds(args.piece);
    let pieces = match args.of {
        Some(owner) if kinds.iter().all(|kind| kind.string().is_some()) => {
            let owner = cx.code(owner)?;
            kinds
                .iter()
                .filter_map(|kind| kind.string())
                .map(|name| cx.board.piece_of(name, owner.clone()))
                .collect()
        }
        _ => piece_numbers(cx, args.piece)?,
    };
    let (pieces, site) = (series::of(cx, pieces), cx.code_or(args.site, cx.scope.to.clone())?);
    Region::one(site).each(cx, |cx, site| {
        series::each(cx, pieces, |cx, piece| {
            let replace = [
                act(cx, Action::Remove, [site.clone(), OFF.into()]),
                act(cx, Action::Place, [site.clone(), piece.clone(), 1.into()]),
                former_pieces::keep(cx, &site),
            ];
            let is_alone =
                Code::from(blank_pieces::can_arise(cx)).and(cx.board.count_at(&site).equals(1));
            let alone = blank_pieces::promote_alone(&site, &piece).inside(Op::Defer);
            Ok(when(
                cx.board.is_piece(&piece),
                pseudo_move(
                    MoveKind::Promote,
                    &site,
                    &site,
                    choose(is_alone, alone, sequence(replace)),
                ),
            ))
        })
    })
}

/// A stack is turned over as a whole, so its order changes too.
fn flip(cx: &mut Lower, args: &FlipArgs) -> Result<Code> {
    let site = cx.code_or(args.site, cx.scope.to.clone())?;
    Region::one(site).each(cx, |cx, site| {
        let levels = series::levels(cx, &site);
        let mut actions =
            vec![series::each(cx, levels.clone(), |cx, level| Ok(turn_over(cx, &site, level)))?];
        if cx.board.has_stacks {
            actions.push(series::each(cx, levels, |cx, level| Ok(lower_top(cx, &site, level)))?);
        }
        Ok(when(cx.board.is_occupied(site.clone()), effect_move(sequence(actions))))
    })
}

fn turn_over(cx: &mut Lower, site: &Code, level: Code) -> Code {
    let [piece, state] = [Field::Piece, Field::State]
        .map(|field| cx.board.field(field, site.clone(), level.clone()));
    let [one, other] = [0, 1].map(|side| {
        cx.board.by_piece(piece.clone(), OFF, |kind| kind.flips.map_or(OFF, |flips| flips[side]))
    });
    let turned = cx.names.bind(state, |_, state| {
        let is = |side: &Code| state.clone().equals(side);
        choose(is(&one), &other, choose(is(&other), &one, &state))
    });
    act(cx, Action::SetField(Field::State), [site.clone(), level, turned])
}

fn set_count(cx: &mut Lower, args: &SetCountArgs) -> Result<Code> {
    let (site, count) = (cx.code(args.at)?, cx.code(args.int)?);
    cx.bind(site, |cx, site| {
        deferred_effect(
            cx,
            Code::act(Action::SetCount, [site.clone(), cx.board.piece_at(site), count]),
        )
    })
}

fn set_field(
    cx: &mut Lower,
    at: &Term,
    level: Option<&Term>,
    value: &Term,
    field: Field,
) -> Result<Code> {
    let (site, level, value) = (cx.code(at)?, cx.code_or(level, OFF)?, cx.code(value)?);
    cx.bind(site, |cx, site| {
        cx.bind(value, |cx, value| {
            let set = act(cx, Action::SetField(field), [site.clone(), level, value.clone()]);
            Ok(when(site.at_least(0).and(value.at_least(0)), effect_move(set)))
        })
    })
}

fn swap(cx: &mut Lower, args: &SwapPiecesArgs) -> Result<Code> {
    let (a, b) =
        (cx.code_or(args.a, Array::LastFrom.get())?, cx.code_or(args.b, Array::LastTo.get())?);
    cx.bind(a, |cx, a| {
        cx.bind(b, |cx, b| {
            let there = act(cx, Action::Carry, [a.clone(), b.clone(), OFF.into(), OFF.into()]);
            let back = when(
                cx.board.is_occupied(b.clone()),
                act(cx, Action::Place, [a.clone(), cx.board.piece_at(&b), 1.into()]),
            );
            Ok(pseudo_move(MoveKind::Travel, a, b, sequence([there, back])))
        })
    })
}

/// Whether a `count:` may be more than one.
pub(crate) fn is_many(count: Option<&Term>) -> bool {
    count.is_some_and(|count| count.integer() != Some(1))
}
