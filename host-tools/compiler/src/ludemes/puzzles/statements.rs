//! The ludemes that state constraints.

use std::collections::BTreeSet;

use pocketlud_geometry::SiteType;
use pocketlud_ir::{Code, OFF, all};
use pocketlud_language::{Error, Result, Span, Term};

use crate::declaration::ludemes;
use crate::equipment::{Clue, Demand};
use crate::lower::{Lower, Meaning, constraints};
use crate::ludemes::parts::named::region_families;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Whether a constraint holds for each site as `(from)`, or each `(hint)` with its first sites as `(from)` and `(to)`.
    /// `(forAll Hint (is Count (sites Around (from)) (hint)))`
    bool "(forAll over=Cell|Edge|Vertex|Hint bool)" as ForAllArgs { over, bool } => for_all;
    /// Whether no value comes twice in a region, or else in any of the equipment's.
    /// `(all Different except:0)`
    bool "(all Different [siteType] [region] [except:int] [excepts:{int}])"
        as DifferentArgs { span, region, except, excepts } => all_different;
    /// Whether so many sites of a region, or else of each of the equipment's, have a value, by default 1.
    /// `(is Count (sites Board) of:1 8)`
    bool "(is Count [siteType] [region] [of:int] [name=string] total=int)"
        => |cx, span, region, of, name, total| {
            let of = cx.fixed_or(of, 1)?;
            adds_up(cx, Some(of), (region, name), total, span)
        };
    /// Whether the values of a region, or else of each of the equipment's with this in its name, add up to a total.
    /// `(is Sum 15)`
    bool "(is Sum [siteType] [region] [name=string] total=int)"
        => |cx, span, region, name, total| adds_up(cx, None, (region, name), total, span);
    /// Whether no two of the equipment's regions of one kind, such as two rows, read the same.
    /// `(is Unique)`
    bool "(is Unique [siteType])" => |cx, span| is_unique(cx, span);
    /// The number of the hint that is being visited, or of the one on a site, or else -1.
    /// `(hint Cell at:(from))`
    int "(hint [siteType] [at:int])" => |cx, span, at| {
        let Some(at) = at else { return Ok(cx.scope.hint.into()) };
        let (site, site_type) = (cx.fixed(at)? as usize, cx.board.site_type());
        let mut clues = constraints::puzzle(cx, span)?.clues.iter();
        let clue = clues.find(|clue| clue.site_type == site_type && clue.sites[0] == site);
        Ok(clue.map_or(OFF, |clue| clue.number.unwrap_or(0)).into())
    };
}

/// The clues about the sites that are played on.
fn own_clues(cx: &Lower, span: Span) -> Result<Vec<Clue>> {
    let clues = constraints::puzzle(cx, span)?.clues.iter();
    Ok(clues.filter(|clue| clue.site_type == cx.equipment.board.default_type()).cloned().collect())
}

fn for_all(cx: &mut Lower, args: &ForAllArgs) -> Result<Code> {
    let clues = own_clues(cx, args.bool.span)?;
    let bindings: Vec<_> = match SiteType::from_word(args.over) {
        Some(site_type) => {
            (0..cx.equipment.board.sites(site_type).len()).map(|site| (site, None, OFF)).collect()
        }
        None => {
            let bind = |it: Clue| (it.sites[0], it.sites.get(1).copied(), it.number.unwrap_or(0));
            clues.into_iter().map(bind).collect()
        }
    };
    let truths = bindings.into_iter().map(|(from, to, hint)| {
        let to = to.map_or(OFF.into(), Code::from);
        cx.with(|it| (it.from, it.to, it.hint) = (from.into(), to, hint), |cx| cx.code(args.bool))
    });
    Ok(all(truths.collect::<Result<Vec<_>>>()?))
}

/// The sites of `region`; or else of each of the equipment's that has `name`, by their kinds.
fn families(
    cx: &mut Lower,
    (region, name): (Option<&Term>, Option<&str>),
    span: Span,
) -> Result<Vec<Vec<Vec<usize>>>> {
    let mut families = Vec::new();
    match region {
        Some(region) => families.push(vec![cx.region(region)?]),
        None => {
            for named in &cx.equipment.clone().regions {
                if named.name.contains(name.unwrap_or_default()) {
                    families.extend(region_families(cx, named)?);
                }
            }
        }
    }
    if families.is_empty() {
        return Err(Error::invalid(span, "the equipment has no region for this constraint")
            .with_help("write one here, or add some such as `(regions {Rows Columns})`"));
    }
    let sites = |family: Vec<_>| family.iter().map(|it| constraints::sites(cx, it, span)).collect();
    families.into_iter().map(sites).collect()
}

fn all_different(cx: &mut Lower, args: &DifferentArgs) -> Result<Code> {
    let values = constraints::puzzle(cx, args.span)?.values.clone();
    let excepted = args.except.into_iter().chain(args.excepts).map(|value| cx.fixed(value));
    let excepted = excepted.collect::<Result<Vec<_>>>()?;
    let mut truths = Vec::new();
    for sites in families(cx, (args.region, None), args.span)?.concat() {
        if excepted.is_empty() {
            truths.push(constraints::holds(cx, Demand::Different, sites, args.span)?);
            continue;
        }
        for value in values.clone().filter(|value| !excepted.contains(value)) {
            truths.push(constraints::at_most(cx, 1, value, &sites, args.span)?);
        }
    }
    Ok(all(truths))
}

/// Each region has the `(hint)` with its own place in its family.
fn adds_up(
    cx: &mut Lower,
    of: Option<i32>,
    regions: (Option<&Term>, Option<&str>),
    total: &Term,
    span: Span,
) -> Result<Code> {
    let clues = if regions.0.is_none() { own_clues(cx, span)? } else { Vec::new() };
    let mut truths = Vec::new();
    for family in families(cx, regions, span)? {
        for (place, sites) in family.into_iter().enumerate() {
            let hint = clues.get(place).map_or(cx.scope.hint, |clue| clue.number.unwrap_or(0));
            let totals = BTreeSet::from([cx.with(|it| it.hint = hint, |cx| cx.fixed(total))?]);
            truths.push(constraints::holds(cx, Demand::Total { of, totals }, sites, span)?);
        }
    }
    Ok(all(truths))
}

fn is_unique(cx: &mut Lower, span: Span) -> Result<Code> {
    const MAX_REGIONS: usize = 100;
    let mut truths = Vec::new();
    for family in families(cx, (None, None), span)? {
        if family.len() > MAX_REGIONS {
            return Err(Error::too_large(span, "at most 100 regions can be told apart"));
        }
        for (place, one) in family.iter().enumerate() {
            for other in family[..place].iter().filter(|other| other.len() == one.len()) {
                truths.push(constraints::holds(
                    cx,
                    Demand::Unlike,
                    [&one[..], other].concat(),
                    span,
                )?);
            }
        }
    }
    Ok(all(truths))
}
