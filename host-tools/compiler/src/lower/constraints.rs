//! The constraints of a deduction puzzle, while they are lowered.
//!
//! They are lowered as any truth is, but for each site in turn. A ludeme that states a
//! [`Constraint`] lowers to a placeholder for it, so `and`, `or`, `not` and `if` need not know.

use std::collections::BTreeSet;

use pocketlud_ir::{
    Array, Code, Entry, LookupTable, Op, Relevance, SetSource, SiteSet, StoredSet, Variable, Width,
};
use pocketlud_language::{Error, Result, Span};

use super::context::Lower;
use super::region::Region;
use super::unrolling::unrolled;
use crate::equipment::{Constraint, Demand, Puzzle};

#[derive(Default)]
pub(crate) struct Constraints {
    /// Those that placeholders stand for, but only while the constraints are being lowered.
    pub stated: Option<Vec<Constraint>>,
    /// The puzzle with all its constraints, once they are known.
    pub puzzle: Option<Puzzle>,
}

fn truths() -> StoredSet {
    StoredSet::named("constraints", Relevance::Search)
}

fn group_counts() -> Array {
    Variable::new("constrained groups", Width::Byte).array()
}

impl Constraints {
    pub fn are_being_lowered(&self) -> bool {
        self.stated.is_some()
    }

    /// The constraint that a truth stands for.
    pub fn behind(&self, truth: &Code) -> Option<&Constraint> {
        let index = match (&truth.op, &truth.args[..]) {
            (Op::Contains(SetSource::Stored(set)), [_, index]) if *set == truths() => index,
            (Op::Less, [count, two]) if count.op == Op::Load(group_counts()) && two.is(2) => {
                &count.args[0]
            }
            _ => return None,
        };
        self.stated.as_ref()?.get(index.constant()? as usize)
    }
}

/// The puzzle that the ludeme at `span` is a constraint of.
pub(crate) fn puzzle(cx: &Lower, span: Span) -> Result<&Puzzle> {
    let puzzle = cx.equipment.puzzle.as_ref().filter(|_| cx.constraints.are_being_lowered());
    puzzle.ok_or_else(|| Error::unsupported(span, "a puzzle's constraint outside `satisfy`"))
}

fn state(cx: &mut Lower, demand: Demand, sites: Vec<usize>, span: Span) -> Result<usize> {
    puzzle(cx, span)?;
    if cx.board.site_type() != cx.equipment.board.default_type() {
        return Err(Error::unsupported(span, "a constraint on sites that are not played on"));
    }
    let stated = cx.constraints.stated.get_or_insert_default();
    stated.push(Constraint { demand, sites });
    Ok(stated.len() - 1)
}

/// Whether `sites` meet `demand`.
pub(crate) fn holds(cx: &mut Lower, demand: Demand, sites: Vec<usize>, span: Span) -> Result<Code> {
    Ok(truths().contains(state(cx, demand, sites, span)?))
}

/// Whether at most `most` of `sites` have `value`.
pub(crate) fn at_most(
    cx: &mut Lower,
    most: usize,
    value: i32,
    sites: &[usize],
    span: Span,
) -> Result<Code> {
    let totals = BTreeSet::from_iter(0..=most as i32);
    holds(cx, Demand::Total { of: Some(value), totals }, sites.to_vec(), span)
}

/// The number of groups of sites that are not 0, of which a constraint can only ask that it is under 2.
pub(crate) fn groups(cx: &mut Lower, neighbours: &LookupTable, span: Span) -> Result<Code> {
    if !puzzle(cx, span)?.may_leave_blanks() {
        return Err(Error::unsupported(span, "groups in a puzzle whose values do not start at 0"));
    }
    let sites =
        |list: &Entry| list.items().iter().filter_map(|it| Some(it.number()? as usize)).collect();
    let neighbours: Vec<_> = neighbours.row(0).iter().map(sites).collect();
    let sites = (0..neighbours.len()).collect();
    Ok(group_counts().at(state(cx, Demand::Connected(neighbours), sites, span)?))
}

/// The sites of a constraint's region.
pub(crate) fn sites(cx: &Lower, region: &Region, span: Span) -> Result<Vec<usize>> {
    let sites = fixed(region, span)?;
    let count = cx.board.geometry().len();
    match sites.iter().find(|&&site| site as usize >= count) {
        Some(site) => Err(Error::invalid(span, format!("the board has no site {site}"))),
        None => Ok(sites.iter().map(|&site| site as usize).collect()),
    }
}

/// The members of a region, which must not depend on the position.
pub(crate) fn fixed(region: &Region, span: Span) -> Result<SiteSet> {
    let region = match region {
        Region::Gathered(series) => Region::gathered(unrolled(series.clone())),
        _ => region.clone(),
    };
    let sites = region.fixed().cloned();
    sites.ok_or_else(|| {
        Error::unsupported(span, "a constraint on a region that changes during the game")
    })
}
