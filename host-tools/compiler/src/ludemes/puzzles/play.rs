//! The start, the moves and the end of a deduction puzzle.

use std::collections::BTreeSet;

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::Field;
use pocketlud_ir::{Action, Code, Entry, OFF, Op, pseudo_move, sequence};
use pocketlud_language::{Error, Result, Span, Term};

use super::checks::Checks;
use super::reading::Reader;
use crate::declaration::{Feature, ludemes};
use crate::effects::act;
use crate::equipment::Puzzle;
use crate::lower::{Lower, Meaning, Region, constraints, series};
use crate::ludemes::moves::placing::add_piece;

/// The state of a value that the start gives.
const GIVEN: i32 = 1;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Writes a value that breaks no constraint on a blank site, or erases one that was not given.
    /// `(play (satisfy {(all Different) (is Sum 15)}))`
    moves "(satisfy constraints=bool|{bool})" [Place] needs [Constraints]
        as SatisfyArgs { span, constraints } => satisfy;
    /// Whether the puzzle's constraints all hold. Where 0 is a value, a blank site counts as that.
    /// `(end (if (is Solved) (result P1 Win)))`
    bool "(is Solved)" => |cx, span| {
        let puzzle = cx.constraints.puzzle.clone();
        let puzzle = puzzle.ok_or_else(|| Error::invalid(span, "no `satisfy` says what is to be solved"))?;
        Checks(&puzzle).is_solved(cx)
    };
    /// The values that a deduction puzzle gives, each after its site.
    /// `(start (set {{0 5} {1 3}}))`
    startRule "(set [siteType] givens={{integer}})" [PieceState] needs [States]
        => |cx, span, givens: Items| give(cx, givens, span);
}

fn satisfy(cx: &mut Lower, args: &SatisfyArgs) -> Result<Code> {
    let puzzle = read(cx, args)?;
    let known = cx.constraints.puzzle.replace(puzzle.clone());
    if known.is_some_and(|known| known.constraints != puzzle.constraints) {
        return Err(Error::unsupported(args.span, "a second `satisfy`"));
    }
    let blanks = Region::of(puzzle.variables(cx.equipment.board_sites()));
    let blanks = blanks.without(Region::occupied(cx));
    let pieces = series::counting(cx, 1, puzzle.piece(*puzzle.values.end()) + 1);
    let entries = series::each(cx, pieces, |cx, piece| {
        blanks.with_set(cx, |cx, set| {
            let narrowed = Checks(&puzzle).rule_out(cx, set, &piece)?;
            let moves = Region::local(set).each(cx, |cx, site| {
                let write = add_piece(cx, &site, piece, 1.into(), [None, None]);
                Ok(pseudo_move(MoveKind::Place, &site, &site, write))
            })?;
            Ok(sequence([narrowed, moves]))
        })
    })?;
    let written = Region::occupied(cx).filter(cx, |cx, site| {
        Ok(match cx.survey.has(Feature::States) {
            true => cx.board.field(Field::State, site, OFF.into()).differs(GIVEN),
            false => true.into(),
        })
    })?;
    let erasures = written.each(cx, |cx, site| {
        let erase = act(cx, Action::Remove, [site.clone(), OFF.into()]);
        Ok(pseudo_move(MoveKind::Remove, &site, &site, erase))
    })?;
    Ok(sequence([entries, erasures]))
}

fn read(cx: &mut Lower, args: &SatisfyArgs) -> Result<Puzzle> {
    let mut found = BTreeSet::new();
    cx.constraints.stated = Some(Vec::new());
    let puzzle = constraints::puzzle(cx, args.span)?.clone();
    for term in args.constraints {
        let (truth, sites) = (cx.code(term)?, cx.equipment.board_sites());
        let reader =
            Reader { puzzle: &puzzle, placeholders: &cx.constraints, sites, span: term.span };
        found.extend(reader.read(truth)?);
    }
    cx.constraints.stated = None;
    found.retain(|constraint| !constraint.sites.is_empty());
    if found.is_empty() {
        return Err(Error::invalid(args.span, "these constraints ask nothing of any site"));
    }
    Ok(Puzzle { constraints: found.into_iter().collect(), ..puzzle })
}

fn give(cx: &mut Lower, givens: &[Term], span: Span) -> Result<Code> {
    let equipment = cx.equipment.clone();
    let puzzle = equipment.puzzle.as_ref();
    let puzzle = puzzle
        .ok_or_else(|| Error::invalid(span, "values are given, but nothing is to `satisfy`"))?;
    if cx.board.site_type() != equipment.board.default_type() {
        return Err(Error::unsupported(span, "values on sites that are not played on"));
    }
    let mut pieces = vec![0; equipment.board_sites()];
    for given in givens {
        match given.items().iter().filter_map(Term::integer).collect::<Vec<_>>()[..] {
            [site, value] if (site as usize) < pieces.len() && puzzle.values.contains(&value) => {
                pieces[site as usize] = puzzle.piece(value);
            }
            _ => {
                let (last, least, most) =
                    (pieces.len() - 1, puzzle.values.start(), puzzle.values.end());
                let message = format!(
                    "a given is a site from 0 to {last} and a value from {least} to {most}"
                );
                return Err(Error::invalid(given.span, message));
            }
        }
    }
    Region::of((0..pieces.len()).filter(|&site| pieces[site] != 0)).each(cx, |cx, site| {
        let piece = site.clone().look_up(pieces.into_iter().map(Entry::from).collect(), 0);
        Ok(add_piece(cx, &site, piece, 1.into(), [Some(GIVEN.into()), None]).inside(Op::Batch))
    })
}
