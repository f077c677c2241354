//! Regions that lie around a site or along its rays.

use pocketlud_engine::format::Combine;
use pocketlud_geometry::Direction;
use pocketlud_ir::{Array, Code, OFF, choose, nothing, sequence, when};
use pocketlud_language::Result;

use crate::declaration::{ludemes, required};
use crate::lower::{Directions, Lower, Meaning, Owners, Region, give, series};
use crate::ludemes::numbers::arrays::nth;
use crate::ludemes::parts::directions::directions_or_adjacent;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The sites at a distance, by default 1, along the rays from a site or a region.
    /// `(sites Around (last To) Enemy Orthogonal)`
    region "(sites Around [siteType] origin=int|region [holding=Empty|NotEmpty|Own|NotOwn|Enemy|NotEnemy] [distance:int] [absolute] [if:bool] [includeSelf:bool])"
        as AroundArgs { origin, holding, distance, absolute, r#if, include_self } => around;
    /// A region or a site, grown by so many steps.
    /// `(expand (sites Bottom) steps:2)`
    region "(expand [region] [origin:int] [steps:int] [absolute] [siteType])"
        as ExpandArgs { span, region, origin, steps, absolute } => expand;
    /// The sites along the rays from a site or a region, up to a `(to)` at which they stop.
    /// `(sites Direction from:(last To) N stop:(is Occupied (to)))`
    region "(sites Direction from:int|region [direction] [included:bool] [stop:bool] [stopIncluded:bool] [distance:int] [siteType])"
        as AlongRaysArgs { from, direction, included, stop, stop_included, distance } => along_rays;
    /// The sites on a ray between two others.
    /// `(sites Between from:(last From) to:(last To))`
    region "(sites Between [direction] [siteType] from:int [fromIncluded:bool] to:int [toIncluded:bool] [cond:bool])"
        as BetweenArgs { direction, from, from_included, to, to_included, cond } => between;
    /// What a site sees along its rays: the first pieces, the empty sites, or the farthest of those.
    /// `(sites LineOfSight Piece at:(last To) Orthogonal)`
    region "(sites LineOfSight [sees=Empty|Farthest|Piece] [siteType] [at:int] [direction])"
        as LineOfSightArgs { sees, at, direction } => line_of_sight;
}

/// The sites that `reach` gives for any site of `origins`.
fn spread(cx: &mut Lower, origins: Region, reach: impl Fn(usize) -> Vec<usize>) -> Result<Region> {
    let board = 0..cx.board.geometry().len();
    Ok(match origins {
        Region::Fixed(sites) => Region::of(
            sites
                .into_iter()
                .map(|site| site as usize)
                .filter(|site| board.contains(site))
                .flat_map(reach),
        ),
        Region::One(site) => Region::by_site(cx, site, reach),
        _ => Region::gathered(
            origins.each(cx, |cx, site| Region::by_site(cx, site, reach).series(cx))?,
        ),
    })
}

fn around(cx: &mut Lower, args: &AroundArgs) -> Result<Region> {
    let (geometry, origins) = (cx.board.geometry(), cx.region(args.origin)?);
    let (direction, distance) =
        (args.absolute.unwrap_or(Direction::Adjacent), cx.code_or(args.distance, 1)?);
    let reach = |site| {
        let rays = geometry.radials(site, direction).into_iter();
        rays.filter_map(|ray| ray.get(distance.constant()? as usize).copied())
            .filter(|&other| other != site)
            .collect()
    };
    let mut sites = if args.r#if.is_none() && distance.constant().is_some() {
        spread(cx, origins.clone(), reach)?
    } else {
        Region::gathered(origins.clone().each(cx, |cx, from| {
            let sites = if distance.constant().is_some() {
                Region::by_site(cx, from.clone(), reach).series(cx)?
            } else {
                let rays = Directions::absolute(cx, vec![direction]).rays(cx, &from, usize::MAX);
                series::each_ray(cx, rays, |cx, ray| {
                    let ray = series::of_list(cx, ray);
                    Region::one(nth(cx, ray, distance.clone() - 1, OFF.into())?).series(cx)
                })?
            };
            series::filter(cx, sites, |cx, to| {
                cx.with(
                    |scope| (scope.from, scope.to) = (from, to),
                    |cx| cx.code_or(args.r#if, true),
                )
            })
        })?)
    };
    let (own, enemy) = (Owners::One(cx.mover()).sites(cx), Owners::Role("Enemy").sites(cx));
    sites = match args.holding {
        Some("Empty") => sites.without(Region::occupied(cx)),
        Some("NotEmpty") => sites.intersection(Region::occupied(cx)),
        Some("Own") => sites.intersection(own),
        Some("NotOwn") => sites.intersection(Region::occupied(cx)).without(own),
        Some("Enemy") => sites.intersection(enemy),
        Some("NotEnemy") => sites.intersection(Region::occupied(cx)).without(enemy),
        _ => sites,
    };
    let apart = if matches!(origins, Region::One(_)) {
        sites.clone()
    } else {
        sites.clone().without(origins.clone())
    };
    Ok(Region::choose(cx.code_or(args.include_self, false)?, sites.union(origins), apart))
}

fn expand(cx: &mut Lower, args: &ExpandArgs) -> Result<Region> {
    let origins = cx.region(required(args.region.or(args.origin), "origin", args.span)?)?;
    let (geometry, steps) = (cx.board.geometry(), cx.code_or(args.steps, 1)?);
    let sites = &geometry;
    let step = |site| match args.absolute {
        Some(direction) => sites.steps(site, direction),
        None => sites.neighbours(site, Direction::Adjacent),
    };
    if let (Some(steps), Region::Fixed(_)) = (steps.constant(), &origins) {
        let rounds = 0..steps.min(sites.len() as i32);
        return rounds
            .into_iter()
            .try_fold(origins, |grown, _| Ok(spread(cx, grown.clone(), step)?.union(grown)));
    } else if steps.is(1) {
        return spread(cx, origins, |site| [vec![site], step(site)].concat());
    }
    let (set, round) = (cx.names.set(), cx.names.local());
    let first = origins.combine_into(cx, set, Combine::Replace)?;
    let grow = spread(cx, Region::local(set), step)?
        .with_set(cx, |_, around| Ok(set.combine(Combine::Add, around)))?;
    Ok(Region::Computed(set, sequence([first, round.over_range(0, steps, grow)])))
}

fn along_rays(cx: &mut Lower, args: &AlongRaysArgs) -> Result<Region> {
    let (origins, distance) = (cx.region(args.from)?, cx.code_or(args.distance, i32::MAX)?);
    let sites = origins.each(cx, |cx, from| {
        let rays = directions_or_adjacent(cx, args.direction, &from)?.rays(
            cx,
            &from,
            distance.constant().map_or(usize::MAX, |most| most.max(0) as usize),
        );
        let passed = series::each_ray(cx, rays, |cx, ray| {
            let sites = if distance.constant().is_some() {
                series::of_list(cx, ray)
            } else {
                series::along(cx, ray, &distance)?
            };
            cx.finds(|cx, stop| {
                series::each(cx, sites, |cx, to| {
                    let (stops, is_included) = cx.with_to(&to, |cx| {
                        Ok((cx.code_or(args.stop, false)?, cx.code_or(args.stop_included, false)?))
                    })?;
                    Ok(sequence([
                        when(stops, sequence([when(is_included, give(&to)), stop])),
                        give(to),
                    ]))
                })
            })
        })?;
        Ok(sequence([when(cx.code_or(args.included, false)?, give(from)), passed]))
    })?;
    Ok(Region::gathered(sites))
}

fn between(cx: &mut Lower, args: &BetweenArgs) -> Result<Region> {
    let (from, to) = (cx.code(args.from)?, cx.code(args.to)?);
    let sites = cx.bind(from, |cx, from| {
        cx.bind(to, |cx, to| {
            cx.with(
                |scope| (scope.from, scope.to) = (from.clone(), to.clone()),
                |cx| {
                    let rays = directions_or_adjacent(cx, args.direction, &from)?.rays(
                        cx,
                        &from,
                        usize::MAX,
                    );
                    let inner = cx.finds(|cx, done| {
                        series::each_ray(cx, rays, |cx, ray| {
                            let sites = series::of_list(cx, ray);
                            let before = series::each(cx, sites.clone(), |cx, site| {
                                let holds =
                                    cx.with_between(&site, |cx| cx.code_or(args.cond, true))?;
                                Ok(choose(site.clone().equals(&to), done, when(holds, give(site))))
                            })?;
                            Ok(when(series::has(cx, sites, to.clone())?, before))
                        })
                    })?;
                    let ends = [
                        when(cx.code_or(args.from_included, false)?, give(&from)),
                        when(cx.code_or(args.to_included, false)?, give(&to)),
                    ];
                    let are_on_board = cx
                        .board
                        .sites()
                        .contains(cx, from.clone())?
                        .and(cx.board.sites().contains(cx, to.clone())?);
                    Ok(when(are_on_board, sequence(ends.into_iter().chain([inner]))))
                },
            )
        })
    })?;
    Ok(Region::gathered(sites))
}

fn line_of_sight(cx: &mut Lower, args: &LineOfSightArgs) -> Result<Region> {
    let (origin, sees) = (cx.code_or(args.at, Array::LastTo.get())?, args.sees.unwrap_or("Piece"));
    let sites = cx.bind(origin, |cx, origin| {
        let rays =
            directions_or_adjacent(cx, args.direction, &origin)?.rays(cx, &origin, usize::MAX);
        series::each_ray(cx, rays, |cx, ray| {
            let (sites, farthest) = (series::of_list(cx, ray), cx.names.local());
            let seen = |wanted: &str, code: Code| if sees == wanted { code } else { nothing() };
            let walk = cx.finds(|cx, blocked| {
                series::each(cx, sites, |cx, site| {
                    let open = sequence([
                        seen("Empty", give(&site)),
                        seen("Farthest", farthest.set(&site)),
                    ]);
                    Ok(choose(
                        cx.board.is_occupied(site.clone()),
                        sequence([seen("Piece", give(site)), blocked]),
                        open,
                    ))
                })
            })?;
            Ok(farthest.scope(OFF, sequence([walk, seen("Farthest", give(farthest))])))
        })
    })?;
    Ok(Region::gathered(sites))
}
