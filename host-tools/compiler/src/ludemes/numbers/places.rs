//! Facts of the board and the equipment, which never change.

use pocketlud_geometry::{Area, Direction, SiteType, Sites};
use pocketlud_ir::{Array, Code, Entry, OFF, Shared, choose};
use pocketlud_language::{Error, Result, Term};

use super::arrays::{at_index, nth};
use crate::declaration::{Match, Noun, ludemes};
use crate::lower::{Directions, Lower, Meaning, Region, by_site, series};
use crate::ludemes::parts::directions::{Relative, directions_or_adjacent, relative_directions};
use crate::ludemes::parts::named::map_pairs;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The site with this label.
    /// `(is Empty (coord "C3"))`
    int "(coord [siteType] label=string)"
        needs |label: Items| [Names(Noun::Site, Match::Whole, label)]
        => |cx, label| {
            let site = cx.board.geometry().find(label);
            Ok(site.map_or(OFF.into(), Code::from))
        };
    /// The site in this row and column.
    /// `(is Empty (coord row:2 column:2))`
    int "(coord [siteType] row:int column:int)"
        as AtRowAndColumnArgs { row, column } => at_row_and_column;
    /// The site at the centre of the board.
    /// `(place "King1" (centrePoint))`
    int "(centrePoint [siteType])" => |cx| {
        Ok(cx.board.geometry().region(Area::Centre).first().map_or(OFF.into(), |&site| site.into()))
    };
    /// The edge between two vertices.
    /// `(is Empty Edge (edge 0 1))`
    int "(edge a=int b=int)" as EdgeBetweenArgs { a, b } => edge_between;
    /// The row of a site.
    /// `(= (row of:(to)) 7)`
    int "(row [siteType] of:int)" => |cx, of| of_site(cx, of, Sites::row);
    /// The column of a site.
    /// `(= (column of:(to)) 0)`
    int "(column [siteType] of:int)" => |cx, of| of_site(cx, of, Sites::column);
    /// The layer of a site.
    /// `(= (layer of:(last To)) 3)`
    int "(layer of:int [siteType])" needs [Layers] => |cx, of| of_site(cx, of, Sites::layer);
    /// The colour of a site in a chequering.
    /// `(= (phase of:(to)) 0)`
    int "(phase [siteType] of:int)" => |cx, of| of_site(cx, of, Sites::phase);
    /// The site so many steps on in a direction, or the same site if there is none.
    /// `(ahead (last To) steps:2 N)`
    int "(ahead [siteType] int [steps:int] [direction])"
        as AheadArgs { int, steps, direction } => ahead;
    /// A site of a player's hand.
    /// `(move (from (handSite Mover)) (to (sites Empty)))`
    int "(handSite of=int|role [index=int])" [Hand] needs [Counts]
        as HandSiteArgs { of, index } => hand_site;
    /// What a map has for a key, or else the key.
    /// `(mapEntry "Store" Mover)`
    int "(mapEntry [name=string] key=int|role)"
        needs |name: Items| [Names(Noun::Map, Match::Whole, name)]
        as MapEntryArgs { span, name, key } => map_entry;
    /// The site at an index of a region.
    /// `(regionSite (sites Empty) index:0)`
    int "(regionSite region index:int)" => |cx, region, index| at_index(cx, region, index);
    /// The number of rows.
    /// `(- (count Rows) 1)`
    int "(count Rows [siteType])" needs [SiteTypeIgnored]
        => |cx| Ok(cx.board.geometry().rows().len().into());
    /// The number of columns.
    /// `(- (count Columns) 1)`
    int "(count Columns [siteType])" needs [SiteTypeIgnored]
        => |cx| Ok(cx.board.geometry().columns().len().into());
    /// The number of cells.
    /// `(= (count Pieces) (count Cells))`
    int "(count Cells)" => |cx| Ok(cx.equipment.board.sites(SiteType::Cell).len().into());
    /// The number of edges.
    /// `(= (count Moves) (count Edges))`
    int "(count Edges)" => |cx| Ok(cx.equipment.board.sites(SiteType::Edge).len().into());
    /// The number of vertices.
    /// `(= (count Pieces) (count Vertices))`
    int "(count Vertices)" => |cx| Ok(cx.equipment.board.sites(SiteType::Vertex).len().into());
    /// The number of a site's neighbours.
    /// `(= (count Orthogonal at:(to)) 4)`
    int "(count relation=Adjacent|Orthogonal|Diagonal [siteType] at:int)" => |cx, relation, at| {
        let (geometry, site) = (cx.board.geometry(), cx.code(at)?);
        let relation = Direction::from_word(relation).unwrap_or(Direction::Adjacent);
        Ok(by_site(cx, site, OFF, |site| geometry.neighbours(site, relation).len()))
    };
    /// The number of sites in a region, or in a hand.
    /// `(count Sites in:(sites Empty))`
    int "(count Sites [siteType] [in:region] [name=string])"
        needs |name: Items| [SiteTypeIgnored, Names(Noun::Hand, Match::Whole, name)]
        => |cx, r#in, name| match r#in {
            Some(region) => cx.region(region)?.size(cx),
            None => {
                let hand = cx.equipment.hands.iter().find(|hand| Some(&hand.name[..]) == name);
                Ok(hand.map_or(cx.board.geometry().len(), |hand| hand.size).into())
            }
        };
    /// Whether a site is a neighbour of another, or of any of a region.
    /// `(is Related Orthogonal (to) (last To))`
    bool "(is Related relation [siteType] int others=int|region)" => |cx, relation, int, others| {
        let (geometry, site) = (cx.board.geometry(), cx.code(int)?);
        let around = Region::by_site(cx, site, |site| geometry.neighbours(site, relation));
        Ok(!around.intersection(cx.region(others)?).is_empty(cx)?)
    };
}

fn of_site(cx: &mut Lower, site: &Term, fact: fn(&Sites, usize) -> usize) -> Result<Code> {
    let (geometry, site) = (cx.board.geometry(), cx.code(site)?);
    Ok(by_site(cx, site, OFF, |site| fact(&geometry, site)))
}

fn at_row_and_column(cx: &mut Lower, args: &AtRowAndColumnArgs) -> Result<Code> {
    let (row, column) = (cx.code(args.row)?, cx.code(args.column)?);
    let sites = cx.board.geometry();
    let mut grid = vec![vec![Entry::from(OFF); sites.columns().len()]; sites.rows().len()];
    for site in (0..sites.len()).rev() {
        if let Some(entry) =
            grid.get_mut(sites.row(site)).and_then(|row| row.get_mut(sites.column(site)))
        {
            *entry = site.into();
        }
    }
    Ok(column.look_up_in(grid.into_iter().map(Shared::new).collect(), row, OFF.into()))
}

fn edge_between(cx: &mut Lower, args: &EdgeBetweenArgs) -> Result<Code> {
    let (equipment, a, b) = (cx.equipment.clone(), cx.code(args.a)?, cx.code(args.b)?);
    let touching = |cx: &mut Lower, vertex| {
        let edges = |vertex| equipment.board.incident(SiteType::Vertex, vertex, SiteType::Edge);
        cx.on_sites_of(SiteType::Vertex, |cx| Ok(Region::by_site(cx, vertex, edges)))
    };
    let (at_a, at_b) = (touching(cx, a)?.series(cx)?, touching(cx, b)?);
    let shared = series::filter(cx, at_a, |cx, edge| at_b.contains(cx, edge))?;
    series::first(cx, shared, OFF)
}

fn ahead(cx: &mut Lower, args: &AheadArgs) -> Result<Code> {
    let (site, steps) = (cx.code(args.int)?, cx.code_or(args.steps, 1)?);
    cx.bind(site, |cx, site| {
        let directions = way_ahead(cx, args, &site)?;
        if let Some(steps) = steps.constant() {
            return Ok(directions.table(cx, &site, OFF.into(), &|sites, site, directions| {
                longest_ray(sites, site, directions)
                    .get(steps as usize)
                    .map_or(site, |&end| end)
                    .into()
            }));
        }
        let ray = directions.table(cx, &site, Entry::empty_list(), &|sites, site, directions| {
            Entry::list(longest_ray(sites, site, directions))
        });
        let sites = series::of_list(cx, ray);
        nth(cx, sites, steps, site)
    })
}

fn way_ahead(cx: &mut Lower, args: &AheadArgs, site: &Code) -> Result<Directions> {
    let or_last =
        |bound: &Code, last: Array| if bound.is(OFF) { last.get() } else { bound.clone() };
    let (from, to) =
        (or_last(&cx.scope.from, Array::LastFrom), or_last(&cx.scope.to, Array::LastTo));
    match args.direction.map(Term::word) {
        Some(Some("SameDirection")) => Directions::between(cx, from, to, Direction::All),
        Some(Some("OppositeDirection")) => Directions::between(cx, to, from, Direction::All),
        Some(_) => directions_or_adjacent(cx, args.direction, site),
        None => relative_directions(
            cx,
            &Relative { words: &["Forward"], among: Direction::Adjacent, by_site: false },
            site,
        ),
    }
}

/// The first of the longest rays in the first of `directions`, from `site` itself on.
fn longest_ray(sites: &Sites, site: usize, directions: &[Direction]) -> Vec<usize> {
    let rays = directions.first().map(|&first| sites.radials(site, first)).unwrap_or_default();
    rays.into_iter().rev().max_by_key(Vec::len).unwrap_or_default()
}

fn hand_site(cx: &mut Lower, args: &HandSiteArgs) -> Result<Code> {
    let first_site = |owner| {
        let hand = cx.equipment.hands.iter().find(|hand| hand.owner == owner);
        hand.map_or(OFF.into(), |hand| Entry::from(hand.first_site))
    };
    let first_sites = (0..=cx.equipment.shared()).map(first_site).collect();
    let (first, index) = (cx.code(args.of)?.look_up(first_sites, OFF), cx.code_or(args.index, 0)?);
    if index.is(0) {
        return Ok(first);
    }
    cx.bind(first, |_, first| Ok(choose(first.clone().less(0), OFF, first + index)))
}

fn map_entry(cx: &mut Lower, args: &MapEntryArgs) -> Result<Code> {
    const WIDEST_TABLE: i32 = 4096;
    let (name, key) = (args.name, cx.code(args.key)?);
    let mut pairs = Vec::new();
    for map in
        cx.equipment.clone().maps.iter().filter(|map| name.is_none_or(|name| map.name == name))
    {
        // A later pair replaces an earlier one of its map, but not one of an earlier map.
        pairs.extend(map_pairs(cx, map)?.into_iter().rev());
    }
    let value = |key: i32| pairs.iter().find(|pair| pair.0 == key).map_or(key, |pair| pair.1);
    let keys = || pairs.iter().map(|pair| pair.0);
    let (low, high) = (keys().min().unwrap_or(0).min(0), keys().max().unwrap_or(0));
    if let Some(key) = key.constant() {
        return Ok(value(key).into());
    } else if high.saturating_sub(low) > WIDEST_TABLE {
        return Err(Error::too_large(args.span, "the keys of a map span at most 4,096 numbers"));
    }
    let high = if key.is_within(low, WIDEST_TABLE) { high.max(key.bounds().1) } else { high };
    cx.bind(key, |_, key| {
        let entry =
            (key.clone() - low).look_up((low..=high).map(|key| value(key).into()).collect(), 0);
        Ok(choose(key.clone().at_least(low).and(key.clone().at_most(high)), entry, key))
    })
}
