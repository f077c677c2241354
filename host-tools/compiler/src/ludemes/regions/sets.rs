//! Making regions of other regions.

use pocketlud_language::{Call, Result, ludemes};

use crate::lower::{Lower, Region};
use crate::ludemes::ToRegion;

ludemes! {
    pub(super) static LUDEMES: ToRegion;

    /// The sites with these numbers.
    region "(sites values={int}|array)" => |cx, call| Ok(Region::gathered(cx.series(call.required("values")?)?));
    /// The sites of either region.
    region "(union a=region b=region)" => |cx, call| join(cx, call, Region::union);
    /// The sites of any of several regions.
    region "(union {region})" => |cx, call| join(cx, call, Region::union);
    /// The sites of both regions.
    region "(intersection a=region b=region)" => |cx, call| join(cx, call, Region::intersection);
    /// The sites of all of several regions.
    region "(intersection {region})" => |cx, call| join(cx, call, Region::intersection);
    /// A region without another, or without a site.
    region "(difference a=region b=region|int)" => |cx, call| join(cx, call, Region::without);
    /// One region or another, which is empty unless given.
    region "(if bool yes=region [no=region])" => |cx, call| {
        let otherwise = call.arg("no").map_or(Ok(Region::EMPTY), |region| cx.region(region))?;
        Ok(Region::choose(cx.arg(call, "bool")?, cx.region(call.required("yes")?)?, otherwise))
    };
    /// Each `(site)` of a region for which a condition holds.
    region "(forEach region if:bool)" => |cx, call| {
        cx.region(call.required("region")?)?.filter(cx, |cx, site| cx.with_site(&site, |cx| cx.arg(call, "if")))
    };
    /// The sites that a region has for any `(site)` of another.
    region "(forEach of:region region)" => |cx, call| {
        let sites = cx.region(call.required("of")?)?;
        let each = sites.each(cx, |cx, site| cx.with_site(&site, |cx| cx.series(call.required("region")?)))?;
        Ok(Region::gathered(each))
    };
    /// The sites that a region has for any `(player)` of an array.
    region "(forEach array region)" => |cx, call| {
        let players = cx.arg(call, "array")?;
        let each = cx.each(players, |cx, player| cx.with(|scope| scope.player = player, |cx| cx.series(call.required("region")?)))?;
        Ok(Region::gathered(each))
    };
}

fn join(cx: &mut Lower, call: &Call, join: fn(Region, Region) -> Region) -> Result<Region> {
    let terms = ["a", "b", "region"].into_iter().flat_map(|name| call.items(name));
    let mut regions = terms.map(|term| cx.region(term)).collect::<Result<Vec<_>>>()?;
    // Pairing off keeps the tree shallow, however long the list is.
    while regions.len() > 1 {
        let mut rest = regions.into_iter();
        let pair = || rest.next().map(|first| rest.next().into_iter().fold(first, join));
        regions = std::iter::from_fn(pair).collect();
    }
    Ok(regions.pop().unwrap_or(Region::EMPTY))
}
