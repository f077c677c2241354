//! From a lowered truth to the constraints that make it hold.

use std::collections::BTreeSet;

use pocketlud_ir::{Array, Code, Op};
use pocketlud_language::{Error, Result, Span};

use crate::equipment::{Constraint, Demand, Puzzle};
use crate::lower::{Constraints, unrolled};

/// A total must fit an entry of a table.
const MAX_TOTAL: i32 = i16::MAX as i32;

pub(super) struct Reader<'a> {
    pub puzzle: &'a Puzzle,
    pub placeholders: &'a Constraints,
    pub sites: usize,
    pub span: Span,
}

impl Reader<'_> {
    pub fn read(&self, truth: Code) -> Result<Vec<Constraint>> {
        // Every site of a solution has one of the values.
        let truth = unrolled(truth).rewrite(&mut |node| match (&node.op, &node.args[..]) {
            (Op::Equal, [one, other])
                if self.site(one).is_some()
                    && other.constant().is_some_and(|it| !self.puzzle.values.contains(&it)) =>
            {
                false.into()
            }
            _ => node,
        });
        self.require(&truth, true)
    }

    /// The site whose value `code` reads.
    fn site(&self, code: &Code) -> Option<usize> {
        let site = code.args.first().filter(|_| code.op == Op::Load(Array::Pieces))?;
        Some(site.constant()? as usize).filter(|&site| site < self.sites)
    }

    fn require(&self, truth: &Code, holds: bool) -> Result<Vec<Constraint>> {
        if let Some(stated) = self.placeholders.behind(truth) {
            return match &stated.demand {
                Demand::Total { of, totals } => {
                    self.total(*of, &stated.sites, |total| totals.contains(&total) == holds)
                }
                _ if holds => Ok(vec![stated.clone()]),
                _ => Err(self.unreadable()),
            };
        }
        match (&truth.op, &truth.args[..]) {
            (Op::Constant(number), _) if (*number != 0) == holds => Ok(Vec::new()),
            (Op::Constant(_), _) => Err(self.impossible()),
            (Op::Not, [truth]) => self.require(truth, !holds),
            (Op::If, [condition, then, otherwise]) => {
                let (fixed, leads_on, rest) = match (then.constant(), otherwise.constant()) {
                    (_, Some(fixed)) => (fixed, true, then),
                    (Some(fixed), _) => (fixed, false, otherwise),
                    _ => return Err(self.unreadable()),
                };
                let rest = self.require(rest, holds)?;
                if (fixed != 0) == holds {
                    self.either(self.require(condition, !leads_on)?, rest)
                } else {
                    Ok([self.require(condition, leads_on)?, rest].concat())
                }
            }
            (Op::Equal | Op::Less, [one, other]) => {
                self.comparison(truth.op == Op::Equal, [one, other], holds)
            }
            _ => Err(self.unreadable()),
        }
    }

    fn comparison(
        &self,
        is_equal: bool,
        sides: [&Code; 2],
        holds: bool,
    ) -> Result<Vec<Constraint>> {
        let pair = |demand, sites: [usize; 2]| Constraint { demand, sites: sites.to_vec() };
        match (self.site(sides[0]), self.site(sides[1]), sides[1].constant()) {
            (Some(site), _, Some(number)) => self.total(None, &[site], |value| {
                holds == if is_equal { value == number } else { value < number }
            }),
            (Some(one), Some(other), _) if one == other => self.require(&is_equal.into(), holds),
            (Some(one), Some(other), _) => Ok(match (is_equal, holds) {
                (true, true) => {
                    [[one, other], [other, one]].map(|it| pair(Demand::Rising(0), it)).into()
                }
                (true, false) => vec![pair(Demand::Different, [one.min(other), one.max(other)])],
                (false, true) => vec![pair(Demand::Rising(1), [one, other])],
                (false, false) => vec![pair(Demand::Rising(0), [other, one])],
            }),
            _ => Err(self.unreadable()),
        }
    }

    /// That the total of `sites` is one that `is_wanted`.
    fn total(
        &self,
        of: Option<i32>,
        sites: &[usize],
        is_wanted: impl Fn(i32) -> bool,
    ) -> Result<Vec<Constraint>> {
        let values = &self.puzzle.values;
        let each =
            of.map_or([*values.start(), *values.end()], |of| [0, values.contains(&of).into()]);
        let [least, most] = each.map(|each| each * sites.len() as i32);
        let totals = BTreeSet::from_iter((least..=most).filter(|&total| is_wanted(total)));
        match totals.last() {
            None => Err(self.impossible()),
            _ if totals.len() as i32 > most - least => Ok(Vec::new()),
            Some(&last) if last > MAX_TOTAL => {
                Err(Error::too_large(self.span, "a constraint's total is at most 32,767"))
            }
            _ => {
                Ok(vec![Constraint { demand: Demand::Total { of, totals }, sites: sites.to_vec() }])
            }
        }
    }

    /// Only the totals of the same sites can be alternatives.
    fn either(&self, one: Vec<Constraint>, other: Vec<Constraint>) -> Result<Vec<Constraint>> {
        match (&one[..], &other[..]) {
            ([], _) | (_, []) => Ok(Vec::new()),
            (
                [Constraint { demand: Demand::Total { of, totals }, sites }],
                [
                    Constraint {
                        demand: Demand::Total { of: other_of, totals: more },
                        sites: same,
                    },
                ],
            ) if of == other_of && sites == same => {
                self.total(*of, sites, |total| totals.contains(&total) || more.contains(&total))
            }
            _ => Err(self.unreadable()),
        }
    }

    fn impossible(&self) -> Error {
        Error::invalid(self.span, "no values can satisfy this constraint")
    }

    fn unreadable(&self) -> Error {
        Error::unsupported(self.span, "a constraint of this form").with_help(
            "constraints are counts, sums, `all Different`, `is Unique`, no `is Line`, fewer than 2 \
             groups, and comparisons of sites; `or` joins only the totals of one region",
        )
    }
}
