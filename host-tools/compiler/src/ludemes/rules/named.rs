//! The contents of the equipment's regions and maps.

use pocketlud_geometry::Area;
use pocketlud_language::{Error, Result, Term};

use crate::equipment::{Map, NamedRegion};
use crate::lower::{Lower, Region};
use pocketlud_ir::OFF;

/// Each of the regions that `named` lists.
pub(in crate::ludemes) fn region_parts(cx: &mut Lower, named: &NamedRegion) -> Result<Vec<Region>> {
    let sites = named.call.required("sites")?;
    if sites.items().iter().all(|site| site.integer().is_some()) {
        return Ok(vec![cx.region(sites)?]);
    }
    sites.items().iter().map(|part| cx.region(part)).collect()
}

pub(in crate::ludemes) fn map_pairs(cx: &mut Lower, map: &Map) -> Result<Vec<(i32, i32)>> {
    let (keys, values) = (map.call.items("keys"), map.call.items("values"));
    if keys.len() != values.len() {
        return Err(Error::invalid(map.call.span, "a map needs as many values as keys"));
    }
    let listed = map
        .call
        .items("pair")
        .iter()
        .filter_map(Term::call)
        .filter_map(|pair| pair.arg("key").zip(pair.arg("value")));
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
        (Some(name), _) => sites.find(name).or(cx.piece_named(name, term.span).ok()),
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
pub(super) fn resolve(cx: &mut Lower) -> Result<(Vec<NamedRegion>, Vec<Map>)> {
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
