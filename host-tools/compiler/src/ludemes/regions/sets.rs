//! Making regions of other regions.

use pocketlud_language::{Result, Term};

use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning, Region, series};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The sites with these numbers.
    /// `(sites {0 4 8})`
    region "(sites values={int}|array)"
        => |cx, values: Term| Ok(Region::gathered(cx.series(values)?));
    /// The sites of either region.
    /// `(union (sites Top) (sites Bottom))`
    region "(union a=region b=region)" => |cx, a, b| join(cx, [a, b], Region::union);
    /// The sites of any of several regions.
    /// `(union {(sites Top) (sites Left) (sites Right)})`
    region "(union {region})" => |cx, region| join(cx, region, Region::union);
    /// The sites of both regions.
    /// `(intersection (sites Empty) (sites Phase 0))`
    region "(intersection a=region b=region)" => |cx, a, b| join(cx, [a, b], Region::intersection);
    /// The sites of all of several regions.
    /// `(intersection {(sites Empty) (sites Inner) (sites Phase 0)})`
    region "(intersection {region})" => |cx, region| join(cx, region, Region::intersection);
    /// A region without another, or without a site.
    /// `(difference (sites Empty) (sites Corners))`
    region "(difference a=region b=region|int)" => |cx, a, b| join(cx, [a, b], Region::without);
    /// One region or another, which is empty unless given.
    /// `(if (is Mover P1) (sites Top) (sites Bottom))`
    region "(if bool yes=region [no=region])" => |cx, bool, yes, no| {
        let otherwise = no.map_or(Ok(Region::EMPTY), |region| cx.region(region))?;
        Ok(Region::choose(cx.code(bool)?, cx.region(yes)?, otherwise))
    };
    /// Each `(site)` of a region for which a condition holds.
    /// `(forEach (sites Top) if:(is Empty (site)))`
    region "(forEach region if:bool)" => |cx, region, r#if| {
        cx.region(region)?.filter(cx, |cx, site| cx.with_site(&site, |cx| cx.code(r#if)))
    };
    /// The sites that a region has for any `(site)` of another.
    /// `(forEach of:(sites Occupied by:Mover) (sites Around (site)))`
    region "(forEach of:region region)" => |cx, of, region| {
        let sites = cx.region(of)?;
        let each = sites.each(cx, |cx, site| cx.with_site(&site, |cx| cx.series(region)))?;
        Ok(Region::gathered(each))
    };
    /// The sites that a region has for any `(player)` of an array.
    /// `(forEach (players Enemy) (sites Occupied by:Player))`
    region "(forEach array region)" => |cx, array, region| {
        let players = cx.code(array)?;
        let each = series::each(cx, players, |cx, player| {
            cx.with(|scope| scope.player = player, |cx| cx.series(region))
        })?;
        Ok(Region::gathered(each))
    };
}

fn join<'a>(
    cx: &mut Lower,
    terms: impl IntoIterator<Item = &'a Term>,
    join: fn(Region, Region) -> Region,
) -> Result<Region> {
    let mut regions = terms.into_iter().map(|term| cx.region(term)).collect::<Result<Vec<_>>>()?;
    // Pairing off keeps the tree shallow, however long the list is.
    while regions.len() > 1 {
        let mut rest = regions.into_iter();
        let pair = || rest.next().map(|first| rest.next().into_iter().fold(first, join));
        regions = std::iter::from_fn(pair).collect();
    }
    Ok(regions.pop().unwrap_or(Region::EMPTY))
}
