//! How cells, edges and vertices touch.

use pocketlud_geometry::SiteType;
use pocketlud_ir::{Code, OFF};
use pocketlud_language::{Result, Term};

use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning, Owners, Region};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The sites of one type that touch a site of another, or those of them that a player holds.
    /// `(sites Incident Cell of:Edge at:(last To))`
    region "(sites Incident siteType of:siteType at:int [owner:who] [role])"
        needs |of| [Sites(of)]
        as IncidentArgs { of, at, owner, role } => incident;
    /// The edges of a player that cross an edge.
    /// `(sites Crossing at:(last To) Next)`
    region "(sites Crossing at:int [owner=who|role])"
        needs [Sites(SiteType::Edge)]
        => |cx, at, owner| cx.on_sites_of(SiteType::Edge, |cx| crossing(cx, at, owner));
}

fn incident(cx: &mut Lower, args: &IncidentArgs) -> Result<Region> {
    let (equipment, wanted, site) = (cx.equipment.clone(), cx.board.site_type(), cx.code(args.at)?);
    let given = args.of;
    let sites = cx.on_sites_of(given, |cx| {
        Ok(Region::by_site(cx, site, |site| equipment.board.incident(given, site, wanted)))
    })?;
    held(cx, args.owner.or(args.role), sites)
}

fn crossing(cx: &mut Lower, edge: &Term, owner: Option<&Term>) -> Result<Region> {
    let (equipment, edge) = (cx.equipment.clone(), cx.code(edge)?);
    let (board, edges) = (&equipment.board, cx.board.geometry().len());
    let ends = |edge| board.edge_ends(edge).map(|end| board.sites(SiteType::Vertex).position(end));
    let segments: Vec<_> = (0..edges).map(ends).collect();
    let sites = Region::by_site(cx, edge, |edge| {
        (0..edges).filter(|&other| cross(segments[edge], segments[other])).collect()
    });
    held(cx, owner, sites)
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

/// Those of `sites` that `owner` holds, if one is named.
fn held(cx: &mut Lower, owner: Option<&Term>, sites: Region) -> Result<Region> {
    let Some(owner) = owner else { return Ok(sites) };
    if matches!(owner.word(), Some("All" | "Shared")) {
        return Ok(sites.intersection(Owners::All.sites(cx)));
    }
    let owner: Code = cx.code(owner)?;
    sites.filter(cx, |cx, site| Ok(cx.board.owner(site, OFF.into()).equals(owner)))
}
