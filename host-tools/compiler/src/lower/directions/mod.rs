//! Directions, which may depend on the site and on the position.

mod rays;
mod relative;

use std::rc::Rc;

use pocketlud_geometry::{Direction, Sites};
use pocketlud_ir::{Code, Entry, choose};
use pocketlud_language::{Error, Result, Term};

use super::{Lower, Meaning};

pub(crate) use self::relative::Relative;

/// The directions from each board site.
type BySite = Rc<Vec<Vec<Direction>>>;

/// Directions that may depend on the position: `key` picks one of `cases`, or none.
#[derive(Clone)]
pub(crate) struct Directions {
    key: Code,
    cases: Vec<BySite>,
}

impl Lower {
    /// Lowers the directions from `origin`, an atom. The default is `Adjacent`.
    pub fn directions_or_adjacent(
        &mut self,
        term: Option<&Term>,
        origin: &Code,
    ) -> Result<Directions> {
        match term {
            Some(term) => self.directions(term, origin),
            None => Ok(self.absolute(vec![Direction::Adjacent])),
        }
    }

    pub fn directions(&mut self, term: &Term, origin: &Code) -> Result<Directions> {
        match (term.word(), term.call().and_then(|call| self.meanings.get(call))) {
            (Some(word), _) => match Direction::from_word(word) {
                Some(direction) => Ok(self.absolute(vec![direction])),
                None => self.relative(
                    &Relative { words: &[word], among: Direction::Adjacent, by_site: false },
                    origin,
                ),
            },
            (_, Some(Meaning::Directions(meaning))) => {
                let call = term.call().expect("it has a meaning");
                self.with(|scope| scope.origin = origin.clone(), |cx| cx.enter(call, meaning))
            }
            _ => Err(Error::invalid(term.span, "a direction is needed here")),
        }
    }

    pub fn absolute(&self, directions: Vec<Direction>) -> Directions {
        self.keyed_directions(0.into(), vec![directions])
    }

    /// The directions at `key` in `cases`, from every site.
    pub fn keyed_directions(&self, key: Code, cases: Vec<Vec<Direction>>) -> Directions {
        let everywhere = |directions| Rc::new(vec![directions; self.geometry().len()]);
        Directions { key, cases: cases.into_iter().map(everywhere).collect() }
    }

    /// The first direction of `among` in which a ray from `from` meets `to`.
    pub fn direction_between(
        &mut self,
        from: Code,
        to: Code,
        among: Direction,
    ) -> Result<Directions> {
        let supported = self.geometry().supported(among);
        let cases: Vec<_> = supported.iter().map(|&direction| vec![direction]).collect();
        let key = self.bind(from, |cx, from| {
            cx.bind(to, |cx, to| {
                let keys = cx.counting(0, supported.len());
                let meeting = cx.filter(keys, |cx, key| {
                    let rays = cx.keyed_directions(key, cases.clone()).rays(cx, &from, usize::MAX);
                    let sites = cx.each_ray(rays, |cx, ray| Ok(cx.sites_of_list(ray)))?;
                    cx.series_has(sites, to)
                })?;
                cx.first(meeting, supported.len())
            })
        })?;
        Ok(self.keyed_directions(key, cases))
    }
}

impl Directions {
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
}
