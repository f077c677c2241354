//! Directions, and the tables of steps and rays that they become.

use std::rc::Rc;

use pocketlud_geometry::{Direction, Sites};
use pocketlud_language::{Call, Error, Result, Term};

use super::{Lower, give};
use crate::ir::{Array, Code, Entry, Shared, choose, sequence, when};
use crate::ludemes::{self, Meaning};

/// The directions from each board site.
type BySite = Rc<Vec<Vec<Direction>>>;

/// Directions that may depend on the position: `key` picks one of `cases`, or none.
#[derive(Clone)]
pub(crate) struct Directions {
    key: Code,
    cases: Vec<BySite>,
}

/// Directions as a piece sees them.
pub(crate) struct Relative<'a> {
    pub words: &'a [&'a str],
    /// The relation whose directions may be taken.
    pub among: Direction,
    /// Whether those are each site's own, and not the whole board's.
    pub by_site: bool,
}

impl Relative<'_> {
    fn resolve(&self, facing: Direction, supported: &[Direction]) -> Vec<Direction> {
        let ahead = Direction::COMPASS.iter().position(|&point| point == facing).unwrap_or(0);
        let turned = |turns: Vec<usize>| {
            let points = turns.into_iter().map(|turn| Direction::COMPASS[(ahead + turn) % 16]);
            points.filter(|point| supported.contains(point)).collect::<Vec<_>>()
        };
        let nearest = |turns: Vec<usize>| turned(turns).into_iter().take(1).collect();
        let resolve = |word: &&str| match *word {
            "Forward" => turned(vec![0]),
            "Rightward" => turned(vec![4]),
            "Backward" => turned(vec![8]),
            "Leftward" => turned(vec![12]),
            "Forwards" => turned((13..20).collect()),
            "Rightwards" => turned((1..8).collect()),
            "Backwards" => turned((5..12).collect()),
            "Leftwards" => turned((9..16).rev().collect()),
            // Ludii turns no further for `FRR` than for `FR`, and its `BL` is to the left of backward.
            "FR" | "FRR" | "FRRR" => nearest((1..17).collect()),
            "FL" | "FLL" | "FLLL" => nearest((0..16).rev().collect()),
            "BR" | "BRR" | "BRRR" => nearest((9..25).collect()),
            "BL" | "BLL" | "BLLL" => nearest((8..24).rev().collect()),
            _ => Vec::new(),
        };
        self.words.iter().flat_map(resolve).collect()
    }

    fn by_site(&self, sites: &Sites, facing: Direction) -> BySite {
        let everywhere = self.resolve(facing, &sites.supported(self.among));
        let at = |site| match self.by_site {
            true => self.resolve(facing, &sites.supported_at(site, self.among)),
            false => everywhere.clone(),
        };
        Rc::new((0..sites.len()).map(at).collect())
    }
}

impl Lower {
    /// Lowers the directions that `call` gives from `origin`, an atom. The default is `Adjacent`.
    pub fn directions_arg(&mut self, call: &Call, origin: &Code) -> Result<Directions> {
        match call.arg("direction") {
            Some(term) => self.directions(term, origin),
            None => Ok(self.absolute(vec![Direction::Adjacent])),
        }
    }

    pub fn directions(&mut self, term: &Term, origin: &Code) -> Result<Directions> {
        match (term.word(), term.call().map(ludemes::meaning)) {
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

    /// Directions as the piece on `origin` sees them.
    pub fn relative(&mut self, relative: &Relative, origin: &Code) -> Result<Directions> {
        let last = [Array::LastFrom.get(), Array::LastTo.get()];
        let along =
            |cx: &mut Self, [from, to]: [Code; 2]| cx.direction_between(from, to, relative.among);
        let same = relative.words.contains(&"SameDirection").then(|| along(self, last.clone()));
        let opposite = relative
            .words
            .contains(&"OppositeDirection")
            .then(|| along(self, [last[1].clone(), last[0].clone()]));
        let (key, facings) = self.scope.heading.clone().unwrap_or_else(|| self.facing(origin));
        let mut directions = Directions { key, cases: Vec::new() };
        for (index, facing) in facings.iter().enumerate() {
            let known = facings[..index].iter().position(|other| other == facing);
            let case = known.map(|known| directions.cases[known].clone());
            directions
                .cases
                .push(case.unwrap_or_else(|| relative.by_site(&self.geometry(), *facing)));
        }
        if directions.cases.is_sorted_by(|one, other| one == other) {
            directions.cases.truncate(1);
            directions.key = 0.into();
        }
        let mut others = same.into_iter().chain(opposite);
        others.try_fold(directions, |own, other| {
            Ok(own.merge(other?, |own, other| [own, other].concat()))
        })
    }

    /// A key, and for each of its values the way that the piece on `site` faces.
    pub fn facing(&self, site: &Code) -> (Code, Vec<Direction>) {
        let pieces = &self.equipment.pieces;
        let facing = |piece: usize| pieces[piece].facing.unwrap_or(Direction::N);
        if let Some(standing) =
            self.scope.standing.as_ref().filter(|standing| standing.site == *site)
        {
            let of_owner =
                |owner| standing.pieces.iter().find(|&&piece| pieces[piece].owner == owner);
            let by_owner: Vec<_> = (0..=self.equipment.shared())
                .map(|owner| {
                    of_owner(owner)
                        .or(standing.pieces.first())
                        .map_or(Direction::N, |&piece| facing(piece))
                })
                .collect();
            if standing
                .pieces
                .iter()
                .all(|&piece| by_owner.get(pieces[piece].owner) == Some(&facing(piece)))
            {
                return (standing.owner.clone(), by_owner);
            }
        }
        (self.piece_at(site), (0..pieces.len()).map(facing).collect())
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
        self.table(cx, origin, Entry::empty_list(), |sites, site, directions| {
            let mut steps: Vec<_> =
                directions.iter().flat_map(|&way| sites.steps(site, way)).collect();
            steps.sort_unstable();
            steps.dedup();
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
