//! Questions about moves that could be made.

use pocketlud_engine::format::Field;
use pocketlud_ir::{
    Action, Array, Code, Function, FunctionId, OFF, Op, Variable, Width, choose, nothing, sequence,
    when,
};
use pocketlud_language::Result;

use crate::declaration::ludemes;
use crate::effects::{aimed_at, has_move, visit_moves};
use crate::lower::{Lower, Meaning, Region, series};
use crate::ludemes::numbers::history::stalemated;
use crate::ludemes::numbers::pieces::site_of;
use crate::ludemes::rules::phases::play;
use crate::quirks::noted_block;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Whether there is any such move.
    /// `(can Move (hop (from (last To)) (between if:(is Occupied (between))) (to if:(is Empty
    /// (to)))))`
    bool "(can Move moves)" => |cx, moves| {
        let moves = cx.with(|scope| scope.is_in_question = true, |cx| cx.code(moves))?;
        Ok(has_move(cx, moves))
    };
    /// Whether the next player would have no move, or another had none when last it was theirs.
    /// `(if (no Moves Next) (result Mover Win))`
    bool "(no Moves role)" [Blocked]
        needs |role| [BlockedPlayers if role.word() != Some("Next")]
        as NoMovesArgs { role } => no_moves;
    /// Whether an enemy could move to the site of a piece, or to where that piece might be.
    /// `(is Threatened (id "King" Mover))`
    bool "(is Threatened [piece=int] [siteType] [at:int] [in:region] [moves])" [Threat]
        needs [SeeksPiece]
        as IsThreatenedArgs { piece, at, r#in, moves } => is_threatened;
}

fn no_moves(cx: &mut Lower, args: &NoMovesArgs) -> Result<Code> {
    if args.role.word() != Some("Next") {
        return Ok(stalemated(cx).at(cx.code(args.role)?).differs(0));
    }
    // Where the rules of play ask this too, the question is not asked again within itself.
    let asking = Variable::new("asking for moves", Width::Byte).outside_situation().array();
    let is_nested = if cx.scope.is_in_end_rule { false.into() } else { asking.get().differs(0) };
    let has_move =
        sequence([asking.set(true), Code::act(Action::Advance, []), Code::leaf(Op::CanMove)]);
    let is_blocked = noted_block::keep(cx, &stalemated(cx), !has_move.inside(Op::Fork));
    Ok((!is_nested).and(is_blocked))
}

fn is_threatened(cx: &mut Lower, args: &IsThreatenedArgs) -> Result<Code> {
    if cx.scope.in_threat {
        return Ok(false.into());
    }
    let attacks = attacks(cx, args)?;
    let named = args.piece.map(|piece| cx.code(piece)).transpose()?;
    let sites = match (args.r#in.or(args.at), &named) {
        (Some(sites), _) => cx.region(sites)?,
        (None, Some(piece)) => Region::one(site_of(cx, piece.clone(), None)?),
        (None, None) => Region::occupied(cx),
    };
    let sites = sites.series(cx)?;
    series::any(cx, sites, |cx, site| {
        cx.bind(named.clone().unwrap_or(cx.board.piece_at(&site)), |cx, piece| {
            let owner = cx.board.by_piece(piece.clone(), 0, |kind| kind.owner);
            let threatened = cx.bind(owner, |cx, owner| {
                let stand = [cx.board.stored(&site), OFF.into(), piece.clone()];
                let stand = Code::act(Action::SetField(Field::Piece), stand);
                let stand = when(cx.board.piece_at(&site).differs(&piece), stand);
                let next = if named.is_some() { nothing() } else { Array::NEXT.set(&owner) };
                let prepare = sequence([stand, Array::PREVIOUS.set(&owner), next]);
                any_enemy(cx, &owner, prepare, Code::new(Op::Call(attacks), [site]))
            })?;
            Ok(piece.greater(0).and(threatened))
        })
    })
}

/// Whether `test` holds after `prepare` with any enemy of `owner` to move.
fn any_enemy(cx: &mut Lower, owner: &Code, prepare: Code, test: Code) -> Result<Code> {
    let seats = series::seats(cx);
    series::any(cx, seats, |cx, seat| {
        let is_ally = choose(
            cx.seats().has_teams.into(),
            Array::Teams.at(&seat).equals(Array::Teams.at(owner)),
            seat.clone().equals(owner),
        );
        // `owner` may stand for the mover, so each enemy starts from the real position.
        let supposed = sequence([prepare, Code::act(Action::SetMover, [seat]), test]);
        Ok((!is_ally).and(supposed.inside(Op::Fork)))
    })
}

/// A function that says whether the mover has a move to a site.
fn attacks(cx: &mut Lower, args: &IsThreatenedArgs) -> Result<FunctionId> {
    if let (None, Some(known)) = (args.moves, cx.functions.attacks) {
        return Ok(known);
    }
    let moves = cx.afresh(true, |cx| match args.moves {
        Some(moves) => cx.code(moves),
        None => play(cx),
    })?;
    let target = cx.site_local();
    let moves = aimed_at(cx, moves, target);
    let body = cx.finds(|cx, found| {
        Ok(visit_moves(cx, moves, |parts| when(parts.to.clone().equals(target), found.clone())))
    })?;
    let function = Function { parameters: vec![target], body, has_result: true };
    let function = cx.functions.add(&mut cx.names, function);
    if args.moves.is_none() {
        cx.functions.attacks = Some(function);
    }
    Ok(function)
}
