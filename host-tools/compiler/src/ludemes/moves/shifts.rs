//! Effects that shift whole rows of pieces.

use pocketlud_geometry::Direction;
use pocketlud_ir::{Action, Array, Code, OFF, nothing, sequence, when};
use pocketlud_language::Result;

use crate::declaration::ludemes;
use crate::effects::{act, effect_move};
use crate::lower::{Directions, Lower, Meaning, series};
use crate::ludemes::parts::directions::directions_from;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Moves the unbroken row that starts on a site, by default the last move's end, one step on, or off the board.
    /// `(push (from (last To)) N)`
    moves "(push [from] direction [then])" as PushArgs { from, direction } => push;
    /// Draws the pieces on the rays from a site, by default the last move's end, up to it.
    /// `(then (attract (from (last To)) Orthogonal))`
    moves "(attract [from] [absolute] [then])" as AttractArgs { from, absolute } => attract;
}

fn push(cx: &mut Lower, args: &PushArgs) -> Result<Code> {
    args.from.region(cx, Array::LastTo.get())?.each(cx, |cx, from| {
        let rays = directions_from(cx, args.direction, &from)?.first().rays(cx, &from, usize::MAX);
        let actions = series::each_ray(cx, rays, |cx, ray| {
            let (sites, behind) = (series::of_list(cx, ray), cx.names.local());
            let shifted = cx.finds(|cx, gap| {
                series::each(cx, sites, |cx, site| {
                    let is_last = !cx.board.is_occupied(site.clone());
                    let shift = replace(cx, &site, cx.board.piece_at(behind));
                    Ok(sequence([shift, when(is_last, gap), behind.set(site)]))
                })
            })?;
            Ok(sequence([replace(cx, &from, 0.into()), behind.scope(&from, shifted)]))
        })?;
        Ok(effect_move(actions))
    })
}

fn attract(cx: &mut Lower, args: &AttractArgs) -> Result<Code> {
    args.from.region(cx, Array::LastTo.get())?.each(cx, |cx, from| {
        let rays = Directions::absolute(cx, vec![args.absolute.unwrap_or(Direction::Adjacent)])
            .rays(cx, &from, usize::MAX);
        let actions = series::each_ray(cx, rays, |cx, ray| {
            let (sites, drawn) = (series::of_list(cx, ray.clone()), cx.names.local());
            let shifted = series::each(cx, sites, |cx, site| {
                let lift = replace(cx, &site, 0.into());
                let put =
                    act(cx, Action::Place, [ray.item(drawn), cx.board.piece_at(&site), 1.into()]);
                Ok(when(cx.board.is_occupied(site), sequence([lift, put, drawn.increase(1)])))
            })?;
            Ok(drawn.scope(0, shifted))
        })?;
        Ok(effect_move(actions))
    })
}

/// Defers taking what is on `site` off, and putting `piece` there unless it is 0.
fn replace(cx: &mut Lower, site: &Code, piece: Code) -> Code {
    let put = match piece.constant() {
        Some(0) => nothing(),
        _ => {
            when(piece.clone().differs(0), act(cx, Action::Place, [site.clone(), piece, 1.into()]))
        }
    };
    sequence([act(cx, Action::Remove, [site.clone(), OFF.into()]), put])
}
