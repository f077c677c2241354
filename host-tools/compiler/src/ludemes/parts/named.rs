//! The contents of the equipment's regions and maps.

use pocketlud_geometry::Area;
use pocketlud_ir::OFF;
use pocketlud_language::{Error, Result, Term};

use super::kinds_of_region;
use crate::equipment::{Map, MapArgs, NamedRegion, PairArgs, RegionsArgs};
use crate::lower::{Lower, Region};

/// Each of the regions that `named` lists.
pub(crate) fn region_parts(cx: &mut Lower, named: &NamedRegion) -> Result<Vec<Region>> {
    Ok(region_families(cx, named)?.into_iter().flatten().collect())
}

/// The same, with those of each kind that it names, such as the rows, apart.
pub(crate) fn region_families(cx: &mut Lower, named: &NamedRegion) -> Result<Vec<Vec<Region>>> {
    let sites = RegionsArgs::read(&named.call).sites;
    if sites.items().iter().all(|site| site.integer().is_some()) {
        return Ok(vec![vec![cx.region(sites)?]]);
    }
    if let Some(kinds) = sites.items().iter().map(Term::word).collect::<Option<Vec<_>>>() {
        let family = |kind| kinds_of_region::regions(&cx.equipment, kind, sites.span);
        let regions = |kind| Ok(family(kind)?.into_iter().map(Region::of).collect());
        return kinds.into_iter().map(regions).collect();
    }
    Ok(vec![sites.items().iter().map(|part| cx.region(part)).collect::<Result<_>>()?])
}

/// The keys and values of `map`. A compact game may ask for them too often to read them anew.
pub(crate) fn map_pairs(cx: &mut Lower, map: &Map) -> Result<Vec<(i32, i32)>> {
    if let Some(known) = cx.read_maps.iter().find(|known| known.call == map.call) {
        return Ok(known.pairs.clone());
    }
    let pairs = read_pairs(cx, map)?;
    cx.read_maps.extend(cx.compact.then(|| Map { pairs: pairs.clone(), ..map.clone() }));
    Ok(pairs)
}

fn read_pairs(cx: &mut Lower, map: &Map) -> Result<Vec<(i32, i32)>> {
    let MapArgs { pair, keys, values, .. } = MapArgs::read(&map.call);
    if keys.len() != values.len() {
        return Err(Error::invalid(map.call.span, "a map needs as many values as keys"));
    }
    let listed =
        pair.iter().filter_map(Term::call).map(PairArgs::read).map(|pair| (pair.key, pair.value));
    let mut pairs = Vec::new();
    for (key, value) in listed.chain(keys.iter().zip(values)) {
        pairs.push((entry(cx, key)?, entry(cx, value)?));
    }
    pairs.retain(|&(key, value)| key != OFF && value != OFF);
    Ok(pairs)
}

fn entry(cx: &mut Lower, term: &Term) -> Result<i32> {
    let sites = cx.equipment.geometry();
    let first = |area| sites.region(area).first().copied();
    let found = match (term.string(), term.word()) {
        (Some(name), _) => sites.find(name).or(cx.board.piece_named(name, term.span).ok()),
        (_, Some("FirstSite")) => Some(0),
        (_, Some("LastSite")) => sites.len().checked_sub(1),
        (_, Some("CentreSite")) => first(Area::Centre),
        (_, Some("LeftSite")) => first(Area::Left),
        (_, Some("RightSite")) => first(Area::Right),
        (_, Some("Topsite")) => first(Area::Top),
        (_, Some("BottomSite")) => first(Area::Bottom),
        _ => return cx.fixed(term),
    };
    Ok(found.map_or(OFF, |number| number as i32))
}

/// The equipment's regions and maps with their contents, for those who draw or judge a game.
pub(crate) fn named_contents(cx: &mut Lower) -> Result<(Vec<NamedRegion>, Vec<Map>)> {
    let (mut regions, mut maps) = (cx.equipment.regions.clone(), cx.equipment.maps.clone());
    let sites = 0..cx.equipment.sites;
    for named in &mut regions {
        let parts = region_parts(cx, named)?;
        let fixed = parts.iter().filter_map(Region::fixed);
        named.parts = fixed
            .map(|part| {
                part.iter().map(|&site| site as usize).filter(|site| sites.contains(site)).collect()
            })
            .collect();
    }
    for map in &mut maps {
        map.pairs = map_pairs(cx, map)?;
    }
    Ok((regions, maps))
}
