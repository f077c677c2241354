//! The code that checks a puzzle's constraints. It loops over tables of them, so it stays short.

use std::collections::{BTreeMap, BTreeSet};

use pocketlud_engine::format::Combine;
use pocketlud_ir::{Arithmetic, Array, Code, Entry, OFF, SetLocal, sequence, when};
use pocketlud_language::Result;

use crate::equipment::{Demand, Puzzle};
use crate::lower::{Lower, Region, series};

pub(super) struct Checks<'a>(pub &'a Puzzle);

/// The sites of a constraint, and its numbers.
type Row<'a, const N: usize> = (&'a [usize], [i32; N]);

/// Runs `body` with the list of each row's sites, and its numbers.
fn each_row<const N: usize>(
    cx: &mut Lower,
    rows: &[Row<'_, N>],
    body: impl FnOnce(&mut Lower, Code, [Code; N]) -> Result<Code>,
) -> Result<Code> {
    if rows.is_empty() {
        return Ok(sequence([]));
    }
    let indices = series::counting(cx, 0, rows.len());
    series::each(cx, indices, |cx, index| {
        let numbers = std::array::from_fn(|column| {
            let entries = rows.iter().map(|row| row.1[column].into()).collect();
            index.clone().look_up(entries, rows[0].1[column])
        });
        let lists = rows.iter().map(|row| Entry::list(row.0.iter().copied())).collect();
        body(cx, index.look_up(lists, Entry::empty_list()), numbers)
    })
}

/// The sum of `term` over the pieces on a list of sites.
fn sum(cx: &mut Lower, sites: &Code, term: impl FnOnce(Code) -> Code) -> Result<Code> {
    let sites = series::of_list(cx, sites.clone());
    series::sum(cx, sites, |_, site| Ok(term(Array::Pieces.at(site))))
}

impl<'a> Checks<'a> {
    /// The totals by what they count, each with its least, its greatest, and a gap between or [`OFF`].
    fn totals(&self) -> BTreeMap<Option<i32>, Vec<Row<'a, 3>>> {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for constraint in &self.0.constraints {
            let Demand::Total { of, totals } = &constraint.demand else { continue };
            let (least, most, gaps) = Demand::spread(totals);
            let gaps = if gaps.is_empty() { vec![OFF] } else { gaps };
            let row = |gap| (&constraint.sites[..], [least, most, gap]);
            rows.entry(*of).or_default().extend(gaps.into_iter().map(row));
        }
        rows
    }

    /// Each pair, with its rise.
    fn risings(&self) -> Vec<Row<'a, 3>> {
        let rows = self.0.constraints.iter().filter_map(|it| match (&it.demand, &it.sites[..]) {
            (&Demand::Rising(by), &[low, high]) => Some((&[][..], [low as i32, high as i32, by])),
            _ => None,
        });
        rows.collect()
    }

    /// The constraints that are `demand`, each with its length.
    fn rows_of(&self, demand: &Demand) -> Vec<Row<'a, 1>> {
        let alike = self.0.constraints.iter().filter(|it| it.demand == *demand);
        alike.map(|it| (&it.sites[..], [it.sites.len() as i32])).collect()
    }

    /// What `piece` adds to a total. No piece adds nothing.
    fn worth(&self, of: Option<i32>, piece: Code) -> Code {
        match of {
            Some(of) => piece.equals(self.0.piece(of)),
            None => piece.look_up(
                [0].into_iter().chain(self.0.values.clone()).map(Entry::from).collect(),
                0,
            ),
        }
    }

    /// The piece that `piece` counts as in a solution.
    fn filled(&self, piece: Code) -> Code {
        piece.arithmetic(Arithmetic::Maximum, i32::from(self.0.may_leave_blanks()))
    }

    /// Takes the sites on which `piece` would break a constraint out of `blanks`.
    ///
    /// A total is broken once it is too large, or is complete and wrong. Regions that read the same
    /// and groups that lie apart may yet be mended, so they only keep the puzzle from being solved.
    pub fn rule_out(&self, cx: &mut Lower, blanks: SetLocal, piece: &Code) -> Result<Code> {
        let mut steps = vec![self.rule_out_twins(cx, blanks, piece)?];
        for (of, rows) in self.totals() {
            steps.push(each_row(cx, &rows, |cx, sites, [least, most, gap]| {
                let so_far = sum(cx, &sites, |piece| self.worth(of, piece))?;
                let is_last = sum(cx, &sites, |piece| piece.equals(0))?.equals(1);
                cx.bind(so_far + self.worth(of, piece.clone()), |cx, total| {
                    let is_wrong = total.clone().less(least).or(total.clone().equals(gap));
                    let sites = series::of_list(cx, sites);
                    let remove = series::each(cx, sites, |_, site| Ok(blanks.remove(site)))?;
                    Ok(when(total.greater(most).or(is_wrong.and(is_last)), remove))
                })
            })?);
        }
        steps.push(each_row(cx, &self.risings(), |_, _, [low, high, by]| {
            let (below, above) = (Array::Pieces.at(&low), Array::Pieces.at(&high));
            let is_too_high = above.clone().differs(0).and(above.less(piece.clone() + &by));
            let is_too_low = below.clone().differs(0).and(piece.clone().less(below + by));
            Ok(sequence([
                when(is_too_high, blanks.remove(low)),
                when(is_too_low, blanks.remove(high)),
            ]))
        })?);
        Ok(sequence(steps))
    }

    fn rule_out_twins(&self, cx: &mut Lower, blanks: SetLocal, piece: &Code) -> Result<Code> {
        let (rows, mut peers) = (self.rows_of(&Demand::Different), Vec::new());
        if rows.is_empty() {
            return Ok(sequence([]));
        }
        peers.resize(cx.equipment.board_sites(), BTreeSet::new());
        for (sites, _) in rows {
            sites.iter().for_each(|&site| peers[site].extend(sites));
        }
        let twins =
            Region::occupied(cx).filter(cx, |_, site| Ok(Array::Pieces.at(site).equals(piece)))?;
        twins.each(cx, |cx, site| {
            let peers = Region::keyed(site, peers.into_iter().map(Region::of).collect());
            peers.combine_into(cx, blanks, Combine::Drop)
        })
    }

    pub fn is_solved(&self, cx: &mut Lower) -> Result<Code> {
        let variables = Region::of(self.0.variables(cx.equipment.board_sites()));
        let is_full = match self.0.may_leave_blanks() {
            true => true.into(),
            false => {
                !variables.without(Region::occupied(cx)).with_set(cx, |_, set| Ok(set.has_any()))?
            }
        };
        Ok(is_full.and(!cx.finds(|cx, broken| self.find_fault(cx, &broken))?))
    }

    fn find_fault(&self, cx: &mut Lower, broken: &Code) -> Result<Code> {
        let at = |site: Code| self.filled(Array::Pieces.at(site));
        let unless = |holds: Code| when(!holds, broken.clone());
        let mut steps = Vec::new();
        for (of, rows) in self.totals() {
            steps.push(each_row(cx, &rows, |cx, sites, [least, most, gap]| {
                let total = sum(cx, &sites, |piece| self.worth(of, self.filled(piece)))?;
                cx.bind(total, |_, total| {
                    let is_within = total.clone().at_least(least).and(total.clone().at_most(most));
                    Ok(unless(is_within.and(total.differs(gap))))
                })
            })?);
        }
        steps.push(each_row(cx, &self.risings(), |_, _, [low, high, by]| {
            Ok(unless(at(high).at_least(at(low) + by)))
        })?);
        steps.push(each_row(cx, &self.rows_of(&Demand::Different), |cx, sites, [len]| {
            let places = series::counting(cx, 1, len);
            series::each(cx, places, |cx, place| {
                let earlier = series::counting(cx, 0, &place);
                series::each(cx, earlier, |_, earlier| {
                    Ok(unless(at(sites.item(place)).differs(at(sites.item(earlier)))))
                })
            })
        })?);
        steps.push(each_row(cx, &self.rows_of(&Demand::Unlike), |cx, sites, [len]| {
            let half = len.arithmetic(Arithmetic::Divide, 2);
            let places = series::counting(cx, 0, &half);
            Ok(unless(series::any(cx, places, |_, place| {
                Ok(at(sites.item(&place)).differs(at(sites.item(place + half))))
            })?))
        })?);
        for constraint in &self.0.constraints {
            if let Demand::Connected(neighbours) = &constraint.demand {
                steps.push(unless(is_connected(cx, neighbours)?));
            }
        }
        Ok(sequence(steps))
    }
}

/// It spreads along lists, since a flood's table of sets would be too large for a large puzzle.
fn is_connected(cx: &mut Lower, neighbours: &[Vec<usize>]) -> Result<Code> {
    let lists = neighbours.iter().map(|sites| Entry::list(sites.iter().copied())).collect();
    let members =
        Region::occupied(cx).filter(cx, |_, site| Ok(Array::Pieces.at(site).greater(1)))?;
    members.with_set(cx, |cx, apart| {
        let front = cx.names.set();
        let first = |cx: &mut Lower, set| {
            let sites = Region::local(set).series(cx)?;
            series::first(cx, sites, 0)
        };
        let reach = |site: Code| {
            when(apart.contains(&site), sequence([apart.remove(&site), front.insert(site)]))
        };
        let (seed, next) = (first(cx, apart)?, first(cx, front)?);
        let seed = cx.bind(seed, |_, site| Ok(reach(site)))?;
        let spread = cx.bind(next, |cx, site| {
            let around = series::of_list(cx, site.clone().look_up(lists, Entry::empty_list()));
            Ok(sequence([front.remove(site), series::each(cx, around, |_, site| Ok(reach(site)))?]))
        })?;
        Ok(front.scope(sequence([
            front.clear(),
            seed,
            front.has_any().repeat(spread),
            !apart.has_any(),
        ])))
    })
}
