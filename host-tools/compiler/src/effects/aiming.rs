//! Looking only at the moves that could end on one site.

use pocketlud_ir::{Code, Entry, Local, Op, SetSource, Shared, SiteSet, when};

use crate::lower::Lower;

/// The table for a piece has a bit for each pair of sites, which is too much on a larger board.
const MAX_SITES: usize = 144;

/// `moves`, in which a piece passes over the steps and rays that can never lead to `target`.
pub(crate) fn aimed_at(cx: &Lower, moves: Code, target: Local) -> Code {
    if !cx.optimise || cx.equipment.sites > MAX_SITES || moves.op.is_move() {
        return moves;
    }
    match reach(&moves, cx.equipment.sites) {
        Some((origin, reach)) => {
            when(Code::new(Op::Contains(SetSource::Fixed(reach)), [origin, target.get()]), moves)
        }
        None => moves.map_args(|arg| aimed_at(cx, arg, target)),
    }
}

/// The site from which `code` looks up lists, and for each such site all that those hold, if it
/// does nothing but generate moves to them.
fn reach(code: &Code, sites: usize) -> Option<(Code, Shared<Vec<SiteSet>>)> {
    let (Op::ForItems(item), [Code { op: Op::Lookup(table), args }, body]) =
        (&code.op, &code.args[..])
    else {
        return None;
    };
    let origin = Some(&args[1])
        .filter(|origin| origin.is_atom() && origin.is_within(0, sites as i32 - 1))?;
    let has_moves = body.has_moves();
    (has_moves && !body.changes_its_surroundings() && ends_among(body, &mut vec![*item])).then(
        || {
            let of_site = |site| {
                let entries = (0..=table.rows.len()).map(|key| table.get(key as i32, site as i32));
                entries.flat_map(numbers).collect()
            };
            (origin.clone(), Shared::new((0..sites).map(of_site).collect()))
        },
    )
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
