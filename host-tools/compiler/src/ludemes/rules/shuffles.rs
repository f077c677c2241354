//! Start rules that place pieces at random.

use pocketlud_ir::{Code, Local, Op, choose, nothing, sequence};
use pocketlud_language::{Error, Result, Term};

use super::start::last_placing;
use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning, Region, series};
use crate::ludemes::moves::placing::add_piece;
use crate::ludemes::numbers::chance;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Puts so many of each of some pieces on empty sites of a region, picked at random.
    /// `(place Random (sites Bottom) {"Pawn1" "Rook1"} count:2)`
    startRule "(place Random [region] names={string} [count:int] [state:int] [value:int] [siteType])"
        needs |state, value| [Draws, States if state.is_some(), Values if value.is_some(), SetsValues if value.is_some()]
        as ScatterArgs { region, names, count, state, value } => scatter;
    /// Shuffles so many of each of some pieces into a stack.
    /// `(place Random {"Pawn1" "Rook1"} count:{8 2} (handSite P1))`
    startRule "(place Random names={string} [count:{int}] [state:int] [value:int] site=int [siteType])"
        needs |state, value| [Draws, Stacks, States if state.is_some(), Values if value.is_some(), SetsValues if value.is_some()]
    /// The same, with each name beside its number.
    /// `(place Random {(count "Pawn1" 8) (count "Rook1" 2)} (handSite P1))`
    startRule "(place Random {lot} site=int [siteType])" needs [Draws, Stacks]
        as ShuffleArgs { span, names, count, lot, state, value, site } => shuffle;
    /// So many of a piece.
    /// `(count "Pawn1" 8)`
    lot "(count name=string int)" as LotArgs { name: Term, int };
}

fn scatter(cx: &mut Lower, args: &ScatterArgs) -> Result<Code> {
    let mut steps = Vec::new();
    for (name, span) in args.names.iter().filter_map(|name| Some((name.string()?, name.span))) {
        let (piece, mut among) = (cx.board.piece_named(name, span)?, Region::vacant(cx));
        if let Some(region) = args.region {
            among = among.intersection(cx.region(region)?);
        }
        let count = cx.code_or(args.count, 1)?;
        let sites = chance::pick(cx, among, count)?;
        steps.push(series::each(cx, sites, |cx, site| {
            put(cx, piece, &site, [args.state, args.value])
        })?);
    }
    Ok(sequence(steps))
}

/// Each piece in turn is drawn from those that are left.
fn shuffle(cx: &mut Lower, args: &ShuffleArgs) -> Result<Code> {
    if !args.count.is_empty() && args.count.len() != args.names.len() {
        return Err(Error::invalid(args.span, "`count` needs one number for each piece"));
    }
    let named = args.names.iter().enumerate().map(|(index, name)| (name, args.count.get(index)));
    let lots = args.lot.iter().filter_map(Term::call).map(LotArgs::read);
    let mut kinds: Vec<(usize, Local, Code)> = Vec::new();
    for (name, count) in named.chain(lots.map(|lot| (lot.name, Some(lot.int)))) {
        let piece = cx.board.piece_named(name.string().unwrap_or_default(), name.span)?;
        kinds.push((piece, cx.names.local(), cx.code_or(count, 1)?));
    }
    let (site, place, left) = (cx.code(args.site)?, cx.names.local(), cx.names.local());
    let mut take = nothing();
    for &(piece, of_kind, _) in kinds.iter().rev() {
        let this =
            sequence([of_kind.increase(-1), put(cx, piece, &site, [args.state, args.value])?]);
        let later = sequence([place.set(place.get() - of_kind.get()), take]);
        take = choose(place.get().at_least(of_kind.get()), later, this);
    }
    let round = sequence([place.scope(chance::draw(left.get()), take), left.increase(-1)]);
    let total = kinds.iter().fold(Code::from(0), |total, kind| total + kind.1.get());
    let rounds =
        left.scope(total, Code { op: Op::While, args: vec![left.get().at_least(1), round] });
    Ok(kinds.into_iter().fold(rounds, |body, (_, of_kind, count)| of_kind.scope(count, body)))
}

fn put(cx: &mut Lower, piece: usize, site: &Code, fields: [Option<&Term>; 2]) -> Result<Code> {
    let [state, value] = fields.map(|term| term.map(|term| cx.code(term)).transpose());
    let placing = add_piece(cx, site, piece.into(), 1.into(), [state?, value?]);
    Ok(sequence([placing.inside(Op::Batch), last_placing().set(site)]))
}
