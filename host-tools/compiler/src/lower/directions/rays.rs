//! The tables of steps and rays that directions become, and walks along them.

use std::collections::BTreeSet;
use std::rc::Rc;

use pocketlud_geometry::{Direction, Sites};
use pocketlud_ir::{Code, Entry, Shared, sequence, when};
use pocketlud_language::Result;

use super::Directions;
use crate::lower::Lower;
use crate::lower::series::give;

impl Directions {
    /// The entry that `entry` gives for `origin` and the directions from it.
    pub fn table(
        &self,
        cx: &mut Lower,
        origin: &Code,
        default: Entry,
        entry: impl Fn(&Sites, usize, &[Direction]) -> Entry,
    ) -> Code {
        let geometry = cx.geometry();
        let mut rows: Vec<Shared<Vec<Entry>>> = Vec::new();
        for (index, case) in self.cases.iter().enumerate() {
            let known = self.cases[..index].iter().position(|other| Rc::ptr_eq(other, case));
            rows.push(known.map(|known| rows[known].clone()).unwrap_or_else(|| {
                let is_needed =
                    |site: usize| origin.constant().is_none_or(|origin| origin as usize == site);
                let at = |site| {
                    if is_needed(site) {
                        entry(&geometry, site, &case[site])
                    } else {
                        default.clone()
                    }
                };
                Shared::new(cx.table_row(case.len(), at))
            }));
        }
        origin.clone().look_up_in(rows, self.key.clone(), default)
    }

    /// The list of the sites one step from `origin`, each once.
    pub fn steps(&self, cx: &mut Lower, origin: &Code) -> Code {
        // Ludii goes clockwise, which shows only where one step's rules change the level for the next.
        let is_clockwise = cx.stray_level().is_some();
        self.table(cx, origin, Entry::empty_list(), |sites, site, directions| {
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
        self.table(cx, origin, Entry::empty_list(), |sites, site, directions| {
            let rays = directions.iter().flat_map(|&way| sites.radials(site, way));
            let long_enough = rays.filter(|ray| ray.len() > shortest);
            Entry::list(long_enough.map(|ray| Entry::list(ray.into_iter().skip(1).take(longest))))
        })
    }
}

impl Lower {
    /// Runs `body` for each list of a list of lists.
    pub fn each_ray(
        &mut self,
        rays: Code,
        body: impl FnOnce(&mut Self, Code) -> Result<Code>,
    ) -> Result<Code> {
        let ray = self.names.local();
        Ok(ray.over_items(rays, body(self, ray.get())?))
    }

    /// The sites of `ray`, as far as the `most`th.
    pub fn along(&mut self, ray: Code, most: &Code) -> Result<Code> {
        let (sites, end, steps) = (self.sites_of_list(ray), self.names.label(), self.names.local());
        let limited = self.each(sites, |_, site| {
            Ok(sequence([
                when(steps.get().at_least(most), end.leave()),
                steps.increase(1),
                give(site),
            ]))
        })?;
        Ok(steps.scope(0, end.block(limited)))
    }
}
