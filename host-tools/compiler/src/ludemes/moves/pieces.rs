//! The moves of each piece.

use pocketlud_engine::format::Field;
use pocketlud_ir::{Array, Code, OFF, Op, choose, nothing, sequence, when};
use pocketlud_language::{Result, Term};

use crate::declaration::{Match, Noun, ludemes};
use crate::lower::{KnownPiece, Lower, Meaning, Owners, Scope, give, series};
use crate::ludemes::parts::pieces::container_named;
use crate::quirks::{blank_pieces, former_pieces};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The moves of each of a player's pieces, as `(from)`: their own, or those given here.
    /// `(play (forEach Piece))`
    moves "(forEach Piece [on:siteType] [names=string|{string}] [container:int] [hand=string] [moves] [of=who|role] [top:bool] [then])"
        needs |names, top| [
            PieceMoves,
            Stacks if top.is_some(),
            MovesOfAllLevels if top.and_then(Term::word) != Some("True"),
            Names(Noun::PieceKind, Match::Whole, names),
        ]
        as ForEachPieceArgs { on, names, container, hand, moves, of, top } => for_each_piece;
}

fn for_each_piece(cx: &mut Lower, args: &ForEachPieceArgs) -> Result<Code> {
    let mut moves = vec![on_one_site_type(cx, args)?];
    if args.on.is_none() && args.container.is_none() && args.hand.is_none() {
        for annex in cx.equipment.clone().inhabited_annexes() {
            moves.push(cx.on_sites_of(annex.site_type, |cx| on_one_site_type(cx, args))?);
        }
    }
    Ok(sequence(moves))
}

fn on_one_site_type(cx: &mut Lower, args: &ForEachPieceArgs) -> Result<Code> {
    let container = match args.hand {
        Some(name) => container_named(cx, name, None)?,
        None => cx.code_or(args.container, 0)?,
    };
    if matches!(args.of.and_then(Term::word), Some("All" | "Each")) {
        return moves_of(cx, args, &Owners::All, container);
    }
    let owner = cx.code_or(args.of, cx.mover())?;
    cx.bind(owner, |cx, owner| moves_of(cx, args, &Owners::One(owner), container))
}

fn moves_of(
    cx: &mut Lower,
    args: &ForEachPieceArgs,
    owners: &Owners,
    container: Code,
) -> Result<Code> {
    let names: Vec<_> = args.names.iter().filter_map(Term::string).collect();
    let theirs = cx
        .equipment
        .pieces_where(|kind| !kind.is_die && !owners.include(cx, &kind.owner.into()).is(0));
    let is_named = |&piece: &usize| {
        names.is_empty() || names.contains(&&cx.equipment.pieces[piece].base_name[..])
    };
    let named: Vec<_> = theirs.iter().copied().filter(is_named).collect();
    let top_only = cx.code_or(args.top, !cx.board.has_stacks)?;
    if blank_pieces::can_arise(cx) {
        return blank_pieces::each(cx, |cx, listed| {
            listed_moves(cx, args, owners, [&container, &top_only], &named, listed)
        });
    }
    let former = match former_pieces::can_arise(cx) {
        true => former_pieces::each(cx, |cx, from, piece| {
            let stands_in = cx.board.piece_at(&from).differs(&piece);
            let listed = [from, 0.into(), piece];
            Ok(when(
                stands_in,
                listed_moves(cx, args, owners, [&container, &top_only], &named, listed)?,
            ))
        })?,
        false => nothing(),
    };
    let sites = if top_only.is(1) { owners.sites(cx) } else { Owners::All.sites(cx) };
    let sites = if container.is(0) {
        cx.board.on_board(sites)
    } else {
        sites.intersection(cx.board.container(container))
    };
    let present = sites.each(cx, |cx, from| {
        let top = if cx.board.has_stacks { cx.board.count_at(&from) - 1 } else { 0.into() };
        let levels = if top_only.is(1) {
            give(top)
        } else {
            series::counting(cx, choose(top_only.clone(), top, 0), cx.board.count_at(&from))
        };
        series::each(cx, levels, |cx, level| {
            let read_at = if top_only.is(1) { OFF.into() } else { level.clone() };
            let is_theirs = cx
                .bind(cx.board.owner(from.clone(), read_at.clone()), |cx, owner| {
                    Ok(Code::from(top_only.is(1)).or(owners.include(cx, &owner)))
                })?;
            let piece = cx.board.field(Field::Piece, from.clone(), read_at);
            let moves = cx.with(
                |scope| (scope.from, scope.level) = (from.clone(), level),
                |cx| by_kind(cx, args, owners, piece, &named, named.len() == theirs.len()),
            )?;
            Ok(when(is_theirs, moves))
        })
    })?;
    Ok(sequence([present, former]))
}

/// The moves of a piece among `named` that Ludii lists at a level of a site, whatever is there.
fn listed_moves(
    cx: &mut Lower,
    args: &ForEachPieceArgs,
    owners: &Owners,
    [container, top_only]: [&Code; 2],
    named: &[usize],
    [from, level, piece]: [Code; 3],
) -> Result<Code> {
    let is_theirs = owners.include(cx, &cx.board.by_piece(piece.clone(), 0, |kind| kind.owner));
    let is_within = cx.board.container(container.clone()).contains(cx, from.clone())?;
    let is_seen = (!top_only.clone()).or(cx.board.count_at(&from).equals(level.clone() + 1));
    let moves = cx.with(
        |scope| (scope.from, scope.level) = (from, level),
        |cx| by_kind(cx, args, owners, piece, named, false),
    )?;
    Ok(when(is_theirs.and(is_within).and(is_seen), moves))
}

/// The moves of `piece` if it is among `named`, which it surely is if `is_certain`.
fn by_kind(
    cx: &mut Lower,
    args: &ForEachPieceArgs,
    owners: &Owners,
    piece: Code,
    named: &[usize],
    is_certain: bool,
) -> Result<Code> {
    let equipment = cx.equipment.clone();
    let rule =
        |piece: usize| args.moves.and_then(Term::call).or(equipment.pieces[piece].moves.as_ref());
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for &piece in named {
        match groups.iter_mut().find(|group| rule(group[0]) == rule(piece)) {
            Some(group) => group.push(piece),
            None => groups.push(vec![piece]),
        }
    }
    let mut cases = Vec::new();
    for pieces in &groups {
        let bind = |scope: &mut Scope| {
            let Owners::One(owner) = owners else { return };
            if piece.op == Op::Load(Array::Pieces) {
                scope.known_piece = Some(KnownPiece {
                    site: scope.from.clone(),
                    owner: owner.clone(),
                    pieces: pieces.clone(),
                });
            }
            // Another player's pieces move as if it were that player's turn.
            if *owner != scope.mover
                && owner
                    .constant()
                    .is_none_or(|owner| (1..=equipment.players as i32).contains(&owner))
            {
                scope.next = Some(std::mem::replace(&mut scope.mover, owner.clone()));
            }
        };
        cases
            .push(cx.with(bind, |cx| rule(pieces[0]).map_or(Ok(nothing()), |rule| cx.call(rule)))?);
    }
    let case_of = |piece: usize| {
        groups.iter().position(|group| group.contains(&piece)).unwrap_or(groups.len())
    };
    let case = piece.look_up(
        (0..equipment.pieces.len()).map(|piece| case_of(piece).into()).collect(),
        groups.len(),
    );
    Ok(match cases.len() {
        1 if is_certain => cases.remove(0),
        1 => when(case.equals(0), cases.remove(0)),
        _ => Code::new(Op::Switch, std::iter::once(case).chain(cases).chain([nothing()])),
    })
}
