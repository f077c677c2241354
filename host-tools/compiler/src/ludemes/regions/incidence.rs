//! How cells, edges and vertices touch.

use pocketlud_geometry::SiteType;
use pocketlud_language::{Call, Result, ludemes};

use crate::lower::{Lower, Owners, Region};
use crate::ludemes::ToRegion;
use pocketlud_ir::{Code, OFF};

ludemes! {
    pub(super) static LUDEMES: ToRegion;

    /// The sites of one type that touch a site of another, or those of them that a player holds.
    region "(sites Incident siteType of:siteType at:int [owner:who] [role])" => incident;
    /// The edges of a player that cross an edge.
    region "(sites Crossing at:int [owner=who|role])" => |cx, call| cx.on_sites_of(SiteType::Edge, |cx| crossing(cx, call));
}

fn incident(cx: &mut Lower, call: &Call) -> Result<Region> {
    let (equipment, wanted, site) = (cx.equipment.clone(), cx.site_type(), cx.arg(call, "at")?);
    let given = call.word("of").and_then(SiteType::from_word).unwrap_or(wanted);
    let sites = cx.on_sites_of(given, |cx| {
        Ok(cx.region_by_site(site, |site| equipment.board.incident(given, site, wanted)))
    })?;
    held(cx, call, sites)
}

fn crossing(cx: &mut Lower, call: &Call) -> Result<Region> {
    let (equipment, edge) = (cx.equipment.clone(), cx.arg(call, "at")?);
    let (board, edges) = (&equipment.board, cx.geometry().len());
    let ends = |edge| board.edge_ends(edge).map(|end| board.sites(SiteType::Vertex).position(end));
    let segments: Vec<_> = (0..edges).map(ends).collect();
    let sites = cx.region_by_site(edge, |edge| {
        (0..edges).filter(|&other| cross(segments[edge], segments[other])).collect()
    });
    held(cx, call, sites)
}

/// Whether two segments meet at a point that is well inside both.
fn cross([a, b]: [[f64; 3]; 2], [c, d]: [[f64; 3]; 2]) -> bool {
    const MARGIN: f64 = 0.01;
    let area = |p: [f64; 3], q: [f64; 3], r: [f64; 3], s: [f64; 3]| {
        (q[0] - p[0]) * (s[1] - r[1]) - (q[1] - p[1]) * (s[0] - r[0])
    };
    let whole = area(a, b, c, d);
    let is_inside = |part: f64| (MARGIN..1.0 - MARGIN).contains(&(part / whole));
    whole.abs() > 1e-9 && is_inside(area(a, c, c, d)) && is_inside(area(a, c, a, b))
}

/// Those of `sites` that the owner whom `call` names holds, if it names any.
fn held(cx: &mut Lower, call: &Call, sites: Region) -> Result<Region> {
    let Some(owner) = call.arg("owner").or(call.arg("role")) else { return Ok(sites) };
    if matches!(owner.word(), Some("All" | "Shared")) {
        return Ok(sites.intersection(Owners::All.sites(cx)));
    }
    let owner: Code = cx.code(owner)?;
    sites.filter(cx, |cx, site| Ok(cx.owner(site, OFF.into()).equals(owner)))
}
