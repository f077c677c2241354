//! Whether groups join regions, or still can.

use pocketlud_geometry::{Area, Direction};
use pocketlud_ir::{Array, Code, OFF, all, sequence, when};
use pocketlud_language::{Error, Result, Span, Term};

use super::groups::{each_component, flood, neighbours};
use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning, Owners, Region, series};
use crate::ludemes::parts::named::region_parts;
use crate::quirks::first_region;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Whether the group through a site, by default the last move's end, touches so many regions, by default all.
    /// `(is Connected {(sites Top) (sites Bottom)})`
    bool "(is Connected [count=int] [siteType] [at:int] [direction] regions={region}|role|Sides|SidesNoCorners|Corners)" [Connection]
        as IsConnectedArgs { span, count, at, direction, regions: Term } => is_connected;
    /// Whether a player, by default the mover, can no longer join so many regions, by default all, over own and empty sites.
    /// `(is Blocked Mover)`
    bool "(is Blocked [siteType] [count=int] [direction] regions={region}|role|Sides|SidesNoCorners|Corners)" [Connection]
        as IsBlockedArgs { span, count, direction, regions: Term } => is_blocked;
}

fn is_connected(cx: &mut Lower, args: &IsConnectedArgs) -> Result<Code> {
    let (site, neighbours) =
        (cx.code_or(args.at, Array::LastTo.get())?, neighbours(cx, args.direction, args.span)?);
    let (regions, owner) = regions_to_join(cx, args.regions, args.span)?;
    let needed = cx.code_or(args.count, regions.len())?;
    cx.bind(site, |cx, site| {
        cx.bind(cx.board.owner(site.clone(), OFF.into()), |cx, who| {
            let own = Owners::One(who.clone()).sites(cx);
            // A group must reach every region to reach them all, so the cheap test comes first.
            let mut possible =
                vec![who.clone().greater(0), owner.map_or(true.into(), |owner| who.equals(owner))];
            if needed.is(regions.len() as i32) {
                for region in &regions {
                    possible.push(!region.clone().intersection(own.clone()).is_empty(cx)?);
                }
            }
            let joins =
                flood(cx, Region::one(site), own, neighbours)?.with_set(cx, |cx, group| {
                    let touched = cx.accumulate(0, |cx, touched| {
                        let tests = regions.into_iter().map(|region| {
                            Ok(when(
                                !region.intersection(Region::local(group)).is_empty(cx)?,
                                touched.increase(1),
                            ))
                        });
                        Ok(sequence(tests.collect::<Result<Vec<_>>>()?))
                    })?;
                    Ok(touched.at_least(needed))
                })?;
            Ok(all(possible).and(joins))
        })
    })
}

fn is_blocked(cx: &mut Lower, args: &IsBlockedArgs) -> Result<Code> {
    let (regions, owner) = regions_to_join(cx, args.regions, args.span)?;
    let needed = cx.code_or(args.count, regions.len())?;
    let own = Owners::One(owner.unwrap_or(cx.mover())).sites(cx);
    let open = cx.board.on_board(own).union(Region::vacant(cx));
    let can_join = cx.finds(|cx, found| {
        let neighbours = neighbours(cx, args.direction, args.span)?;
        each_component(cx, open, neighbours, |cx, group| {
            let mut touched = Vec::new();
            for region in regions {
                touched.push(!region.intersection(Region::local(group)).is_empty(cx)?);
            }
            let has_first = first_region::is_joined(&touched);
            let touched = series::of(cx, touched);
            let count = series::sum(cx, touched, |_, is_touched| Ok(is_touched))?;
            Ok(when(has_first.and(count.at_least(needed)), found))
        })
    })?;
    Ok(!can_join)
}

/// The regions that are named, and the player whose they are.
fn regions_to_join(
    cx: &mut Lower,
    regions: &Term,
    span: Span,
) -> Result<(Vec<Region>, Option<Code>)> {
    let sites = cx.board.geometry();
    let corners = Region::of(sites.region(Area::Corners));
    let sides = Direction::COMPASS.iter().map(|&side| Region::of(sites.region(Area::Side(side))));
    let sides = sides.filter(|side| side.fixed().is_some_and(|sites| !sites.is_empty()));
    let regions = match regions.word() {
        Some("Sides") => sides.collect(),
        Some("SidesNoCorners") => sides.map(|side| side.without(corners.clone())).collect(),
        Some("Corners") => {
            sites.region(Area::Corners).into_iter().map(|corner| Region::of([corner])).collect()
        }
        Some(role) => return owned_regions(cx, cx.seats().role(role), span),
        None => regions.items().iter().map(|region| cx.region(region)).collect::<Result<_>>()?,
    };
    Ok((regions, None))
}

fn owned_regions(cx: &mut Lower, owner: Code, span: Span) -> Result<(Vec<Region>, Option<Code>)> {
    let equipment = cx.equipment.clone();
    let mut by_owner = vec![Vec::new(); equipment.shared() + 1];
    for named in &equipment.regions {
        if let Some(parts) = by_owner.get_mut(named.owner) {
            parts.extend(region_parts(cx, named)?);
        }
    }
    let most = by_owner[1..].iter().map(Vec::len).max().unwrap_or(0);
    if by_owner[1..].iter().any(|parts| ![0, most].contains(&parts.len())) {
        return Err(Error::unsupported(span, "players with different numbers of regions to join"));
    }
    let nth = |index| {
        by_owner
            .iter()
            .map(|parts: &Vec<Region>| parts.get(index).cloned().unwrap_or(Region::EMPTY))
            .collect()
    };
    Ok((
        (0..most.max(1)).map(|index| Region::keyed(owner.clone(), nth(index))).collect(),
        Some(owner),
    ))
}
