//! Effects that shift whole rows of pieces.

use pocketlud_geometry::Direction;
use pocketlud_ir::{Action, Array, Code, OFF, nothing, sequence, when};
use pocketlud_language::Result;

use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Moves the unbroken row that starts on a site, by default the last move's end, one step on, or off the board.
    moves "(push [from] direction [then])" as PushArgs { from, direction } => push;
    /// Draws the pieces on the rays from a site, by default the last move's end, up to it.
    moves "(attract [from] [absolute] [then])" as AttractArgs { from, absolute } => attract;
}

fn push(cx: &mut Lower, args: &PushArgs) -> Result<Code> {
    args.from.region(cx, Array::LastTo.get())?.each(cx, |cx, from| {
        let rays = cx.directions(args.direction, &from)?.first().rays(cx, &from, usize::MAX);
        let actions = cx.each_ray(rays, |cx, ray| {
            let (sites, behind) = (cx.sites_of_list(ray), cx.names.local());
            let shifted = cx.finds(|cx, gap| {
                cx.each(sites, |cx, site| {
                    let is_last = !cx.is_occupied(site.clone());
                    let shift = replace(cx, &site, cx.piece_at(behind));
                    Ok(sequence([shift, when(is_last, gap), behind.set(site)]))
                })
            })?;
            Ok(sequence([replace(cx, &from, 0.into()), behind.scope(&from, shifted)]))
        })?;
        cx.effect(actions)
    })
}

fn attract(cx: &mut Lower, args: &AttractArgs) -> Result<Code> {
    args.from.region(cx, Array::LastTo.get())?.each(cx, |cx, from| {
        let rays = cx.absolute(vec![args.absolute.unwrap_or(Direction::Adjacent)]).rays(
            cx,
            &from,
            usize::MAX,
        );
        let actions = cx.each_ray(rays, |cx, ray| {
            let (sites, drawn) = (cx.sites_of_list(ray.clone()), cx.names.local());
            let shifted = cx.each(sites, |cx, site| {
                let lift = replace(cx, &site, 0.into());
                let put = cx.act(Action::Place, [ray.item(drawn), cx.piece_at(&site), 1.into()]);
                Ok(when(cx.is_occupied(site), sequence([lift, put, drawn.increase(1)])))
            })?;
            Ok(drawn.scope(0, shifted))
        })?;
        cx.effect(actions)
    })
}

/// Defers taking what is on `site` off, and putting `piece` there unless it is 0.
fn replace(cx: &mut Lower, site: &Code, piece: Code) -> Code {
    let put = match piece.constant() {
        Some(0) => nothing(),
        _ => when(piece.clone().differs(0), cx.act(Action::Place, [site.clone(), piece, 1.into()])),
    };
    sequence([cx.act(Action::Remove, [site.clone(), OFF.into()]), put])
}
