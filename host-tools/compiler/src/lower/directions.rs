//! Directions, which may depend on the site and on the position.

use std::collections::BTreeSet;
use std::rc::Rc;

use pocketlud_geometry::{Direction, Sites};
use pocketlud_ir::{Code, Entry, Shared, choose};
use pocketlud_language::Result;

use super::context::Lower;
use super::series;

/// The directions from each board site.
pub(crate) type BySite = Rc<Vec<Vec<Direction>>>;

/// Directions that may depend on the position: `key` picks one of `cases`, or none.
#[derive(Clone)]
pub(crate) struct Directions {
    pub key: Code,
    pub cases: Vec<BySite>,
}

impl Directions {
    pub fn absolute(cx: &Lower, directions: Vec<Direction>) -> Self {
        Self::keyed(cx, 0.into(), vec![directions])
    }

    /// The directions at `key` in `cases`, from every site.
    pub fn keyed(cx: &Lower, key: Code, cases: Vec<Vec<Direction>>) -> Self {
        let everywhere = |directions| Rc::new(vec![directions; cx.board.geometry().len()]);
        Self { key, cases: cases.into_iter().map(everywhere).collect() }
    }

    /// The first direction of `among` in which a ray from `from` meets `to`.
    pub fn between(cx: &mut Lower, from: Code, to: Code, among: Direction) -> Result<Self> {
        let supported = cx.board.geometry().supported(among);
        let cases: Vec<_> = supported.iter().map(|&direction| vec![direction]).collect();
        let key = cx.bind(from, |cx, from| {
            cx.bind(to, |cx, to| {
                let keys = series::counting(cx, 0, supported.len());
                let meeting = series::filter(cx, keys, |cx, key| {
                    let rays = Self::keyed(cx, key, cases.clone()).rays(cx, &from, usize::MAX);
                    let sites = series::each_ray(cx, rays, |cx, ray| Ok(series::of_list(cx, ray)))?;
                    series::has(cx, sites, to)
                })?;
                series::first(cx, meeting, supported.len())
            })
        })?;
        Ok(Self::keyed(cx, key, cases))
    }

    pub fn choose(condition: Code, then: Self, otherwise: Self) -> Self {
        let (then, otherwise) = (then.total(), otherwise.total());
        let key = choose(condition, then.key, otherwise.key + then.cases.len());
        Self { key, cases: [then.cases, otherwise.cases].concat() }
    }

    /// The same directions, with a key that always picks a case and no case twice.
    pub fn total(self) -> Self {
        let none = Rc::new(vec![Vec::new(); self.cases.first().map_or(0, |case| case.len())]);
        let is_total = self.key.is_within(0, self.cases.len() as i32 - 1);
        let mut cases: Vec<BySite> = Vec::new();
        let mut number = |case: BySite| {
            let index = cases.iter().position(|known| *known == case).unwrap_or(cases.len());
            cases.extend((index == cases.len()).then_some(case));
            Entry::from(index)
        };
        let entries = self.cases.into_iter().map(&mut number).collect();
        let default = if is_total { 0.into() } else { number(none) };
        Self { key: self.key.look_up(entries, default), cases }
    }

    /// Only the first direction from each site.
    pub fn first(self) -> Self {
        let first = |case: &BySite| {
            Rc::new(case.iter().map(|ways| ways.iter().copied().take(1).collect()).collect())
        };
        Self { cases: self.cases.iter().map(first).collect(), key: self.key }
    }

    pub fn cases(&self) -> usize {
        self.cases.len()
    }

    /// Joins the directions of each site with those of `other`.
    pub fn merge(
        self,
        other: Self,
        join: impl Fn(&[Direction], &[Direction]) -> Vec<Direction>,
    ) -> Self {
        let (own, other) = (self.total(), other.total());
        let joined = |own: &BySite, other: &BySite| {
            Rc::new(own.iter().zip(other.iter()).map(|(own, other)| join(own, other)).collect())
        };
        let cases = own
            .cases
            .iter()
            .flat_map(|own| other.cases.iter().map(|other| joined(own, other)))
            .collect();
        Self { key: own.key * other.cases.len() + other.key, cases }
    }

    /// The same directions, with each relation spelt out as the single directions of each site.
    pub fn spelt_out(self, sites: &Sites) -> Self {
        use Direction::{Adjacent, All, Diagonal, OffDiagonal, Orthogonal};
        let spell = |site, direction| match direction {
            All | Adjacent | Orthogonal | Diagonal | OffDiagonal => {
                sites.supported_at(site, direction)
            }
            single => vec![single],
        };
        let spell_all = |(site, directions): (usize, &Vec<Direction>)| {
            directions.iter().flat_map(|&direction| spell(site, direction)).collect()
        };
        let cases =
            self.cases.iter().map(|case| Rc::new(case.iter().enumerate().map(spell_all).collect()));
        Self { cases: cases.collect(), key: self.key }
    }

    /// The entry that `entry` gives for `origin` and the directions from it.
    pub fn table(
        &self,
        cx: &mut Lower,
        origin: &Code,
        default: Entry,
        entry: &dyn Fn(&Sites, usize, &[Direction]) -> Entry,
    ) -> Code {
        let geometry = cx.board.geometry();
        let mut rows: Vec<Shared<Vec<Entry>>> = Vec::new();
        for (index, case) in self.cases.iter().enumerate() {
            let known = self.cases[..index].iter().position(|other| Rc::ptr_eq(other, case));
            rows.push(known.map(|known| rows[known].clone()).unwrap_or_else(|| {
                let is_needed =
                    |site: usize| origin.constant().is_none_or(|origin| origin as usize == site);
                let mut at = |site| {
                    if is_needed(site) {
                        entry(&geometry, site, &case[site])
                    } else {
                        default.clone()
                    }
                };
                Shared::new(cx.budget.table_row(case.len(), &mut at))
            }));
        }
        origin.clone().look_up_in(rows, self.key.clone(), default)
    }

    /// The list of the sites one step from `origin`, each once.
    pub fn steps(&self, cx: &mut Lower, origin: &Code) -> Code {
        // Ludii goes clockwise, which shows only where one step's rules change the level for the next.
        self.steps_in_order(cx, origin, cx.scope.straying_level().is_some())
    }

    /// The same list, clockwise from north or else ascending.
    pub fn steps_in_order(&self, cx: &mut Lower, origin: &Code, is_clockwise: bool) -> Code {
        self.table(cx, origin, Entry::empty_list(), &|sites, site, directions| {
            let mut steps: Vec<_> =
                directions.iter().flat_map(|&way| sites.steps(site, way)).collect();
            let mut seen = BTreeSet::new();
            steps.retain(|&step| seen.insert(step));
            if !is_clockwise {
                steps.sort_unstable();
            }
            Entry::list(steps)
        })
    }

    /// The list of the rays from `origin`, each a list of at most `longest` sites without it.
    pub fn rays(&self, cx: &mut Lower, origin: &Code, longest: usize) -> Code {
        self.rays_between(cx, origin, 1, longest)
    }

    /// As [`rays`](Self::rays), without those of fewer than `shortest` sites.
    pub fn rays_between(
        &self,
        cx: &mut Lower,
        origin: &Code,
        shortest: usize,
        longest: usize,
    ) -> Code {
        self.table(cx, origin, Entry::empty_list(), &|sites, site, directions| {
            rays_from(sites, site, directions, shortest, longest)
        })
    }
}

/// The list of the rays from `site` that have at least `shortest` sites, each cut after `longest`.
pub(super) fn rays_from(
    sites: &Sites,
    site: usize,
    directions: &[Direction],
    shortest: usize,
    longest: usize,
) -> Entry {
    let rays = directions.iter().flat_map(|&way| sites.radials(site, way));
    let long_enough = rays.filter(|ray| ray.len() > shortest);
    Entry::list(long_enough.map(|ray| Entry::list(ray.into_iter().skip(1).take(longest))))
}
