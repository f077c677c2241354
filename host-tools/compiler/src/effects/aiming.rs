//! Looking only at the moves that could end on one site.

use pocketlud_ir::{Array, Code, Entry, Local, LookupTable, Op, SetSource, Shared, sequence, when};

use crate::lower::Lower;

/// The table for a piece has a bit for each pair of sites, which is too much on a larger board.
const MAX_SITES: usize = 144;

/// `moves`, which passes over the pieces, the steps and the rays that can never lead to `target`.
pub(crate) fn aimed_at(cx: &Lower, moves: Code, target: Local) -> Code {
    if !cx.optimise || moves.op.is_move() {
        return moves;
    }
    let sites = cx.equipment.sites;
    if let Some((origin, table)) = lists(&moves, sites).filter(|_| sites <= MAX_SITES) {
        let reach = Shared::new((0..sites).map(|site| reach(table, site).collect()).collect());
        let aims = Code::new(Op::Contains(SetSource::Fixed(reach)), [origin.clone(), target.get()]);
        return when(aims, moves);
    }
    let sieve = sieve(cx, &moves, target);
    let moves = moves.map_args(|arg| aimed_at(cx, arg, target));
    match (sieve, moves.args.first().and_then(|body| body.steps().split_last())) {
        (Some(sieve), Some((each, fill))) => {
            sequence(fill.iter().cloned().chain([sieve, each.clone()])).inside(moves.op.clone())
        }
        _ => moves,
    }
}

/// Code that keeps the pieces whose moves may be as long as the way to `target`, if `code` ends by
/// generating the moves from each site of its own set.
fn sieve(cx: &Lower, code: &Code, target: Local) -> Option<Code> {
    let each = code.args.first()?.steps().last()?;
    let (Op::ForMembers(from, set), [body]) = (&each.op, &each.args[..]) else { return None };
    if code.op != Op::LetSet(*set)
        || !body.has_moves()
        || body.names(set.0)
        || body.changes_its_surroundings()
    {
        return None;
    }
    let sites = cx.equipment.sites;
    let mut aims = vec![0; 2 * sites];
    match (&body.op, &body.args[..]) {
        (Op::Switch, [kind, cases @ ..]) => {
            let mut pieces = vec![0; cases.len()];
            for piece in 0..cx.equipment.pieces.len() {
                let mut put_piece =
                    |node| if node == Array::Pieces.at(*from) { piece.into() } else { node };
                let case = kind.clone().rewrite(&mut put_piece).constant()? as usize;
                pieces[case.min(cases.len() - 1)] |= 1 << (piece % 32);
            }
            cases.iter().zip(pieces).for_each(|(case, pieces)| aim(case, *from, pieces, &mut aims));
        }
        _ => aim(body, *from, u32::MAX, &mut aims),
    }
    let sifts = aims.iter().any(|&pieces| pieces != aims[sites]);
    sifts.then(|| target.get().inside(Op::KeepAimed(*set, Shared::new(aims))))
}

/// Marks the `pieces` at each distance that one of `moves` may cover, going `from` a site.
fn aim(moves: &Code, from: Local, pieces: u32, aims: &mut [u32]) {
    let sites = aims.len() / 2;
    match lists(moves, sites) {
        Some((origin, table)) if *origin == from.get() => {
            for site in 0..sites {
                let ends = reach(table, site).filter(|&end| (0..sites as i32).contains(&end));
                ends.for_each(|end| aims[sites + site - end as usize] |= pieces);
            }
        }
        _ if moves.op.is_move() => aims.iter_mut().for_each(|aim| *aim |= pieces),
        _ => moves.args.iter().for_each(|arg| aim(arg, from, pieces, aims)),
    }
}

/// The site by which `code` looks up lists, and their table, if it does nothing but generate moves
/// to the sites that those hold.
fn lists(code: &Code, sites: usize) -> Option<(&Code, &LookupTable)> {
    let (Op::ForItems(item), [Code { op: Op::Lookup(table), args }, body]) =
        (&code.op, &code.args[..])
    else {
        return None;
    };
    let origin = Some(&args[1])
        .filter(|origin| origin.is_atom() && origin.is_within(0, sites as i32 - 1))?;
    (body.has_moves() && !body.changes_its_surroundings() && ends_among(body, &mut vec![*item]))
        .then_some((origin, table))
}

/// All that the lists for `site` hold, under any key.
fn reach(table: &LookupTable, site: usize) -> impl Iterator<Item = i32> {
    (0..=table.rows.len()).flat_map(move |key| numbers(table.get(key as i32, site as i32)))
}

fn numbers(entry: &Entry) -> Vec<i32> {
    entry.number().into_iter().chain(entry.items().iter().flat_map(numbers)).collect()
}

/// Whether every move of `code` ends at one of `parts` of a list, or at a part of those.
fn ends_among(code: &Code, parts: &mut Vec<Local>) -> bool {
    let is_part = |code: &Code| matches!(code.op, Op::Local(local) if parts.contains(&local));
    match (&code.op, &code.args[..]) {
        (Op::Move(_), [_, to, ..]) => return is_part(to),
        (Op::ForItems(item), [list, _]) if is_part(list) => parts.push(*item),
        // An item past the end of its list is anything, so only a fixed place is trusted.
        (Op::Let(item), [Code { op: Op::Item, args }, body])
            if is_part(&args[0])
                && args[1].constant().is_some()
                && !body.has(&|op| *op == Op::Assign(*item)) =>
        {
            parts.push(*item);
        }
        _ => {}
    }
    code.args.iter().all(|arg| ends_among(arg, parts))
}
