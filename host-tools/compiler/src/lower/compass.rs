//! Steps and rays from one table for each point of the compass.
//!
//! A table for each set of directions is quicker, but a hundred kinds of piece on a large board
//! have more sets than an image has room for.

use std::collections::{BTreeSet, HashMap};

use pocketlud_geometry::{Direction, SiteType};
use pocketlud_ir::{Code, Entry, Shared};
use pocketlud_language::Result;

use super::context::Lower;
use super::directions::{Directions, rays_from};

/// On a larger board not even these tables fit, and working them out would only delay the refusal.
const MAX_SITES: usize = 4096;

/// What a move needs to know of the sites in its directions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Reach {
    /// The list of the sites one step away.
    Steps,
    /// The list of the rays of at least so many sites, which a compact game never cuts short.
    Rays { shortest: usize },
}

/// What has been worked out so far.
#[derive(Default)]
pub(super) struct CompassTables {
    /// A row for each point that the board supports.
    rows: HashMap<(SiteType, Reach), Vec<Shared<Vec<Entry>>>>,
    relations: HashMap<(SiteType, Direction), Option<Vec<Direction>>>,
}

impl Directions {
    /// Runs `body` with the list that `reach` asks for, for one of these directions after another.
    /// Gives nothing unless the game is compact, and they are the same points from every site.
    pub fn point_by_point(
        &self,
        cx: &mut Lower,
        origin: &Code,
        reach: Reach,
        body: &mut dyn FnMut(&mut Lower, Code) -> Result<Code>,
    ) -> Result<Option<Code>> {
        let may_fit = cx.compact && cx.board.geometry().len() <= MAX_SITES;
        let Some(points) = may_fit.then(|| self.points(cx)).flatten() else { return Ok(None) };
        let rows = rows(cx, reach);
        let point = cx.names.bounded((0, rows.len() as i32 - 1));
        let list = origin.clone().look_up_in(rows, point.get(), Entry::empty_list());
        let points = self.key.clone().look_up(points, Entry::empty_list());
        Ok(Some(point.over_items(points, body(cx, list)?)))
    }

    /// For each case, the list of the numbers of its points among those of the board.
    fn points(&self, cx: &mut Lower) -> Option<Vec<Entry>> {
        let sites = cx.board.geometry();
        let all = sites.supported(Direction::All);
        let mut numbers = |case: &[Vec<Direction>]| {
            let mut by_site = Vec::new();
            for ways in case {
                let spelt =
                    ways.iter().map(|&way| spelt_out(cx, way)).collect::<Option<Vec<_>>>()?;
                by_site.push(spelt.concat());
            }
            let is_used = |number: &usize| by_site.iter().any(|own| own.contains(&all[*number]));
            let used: Vec<_> = (0..all.len()).filter(is_used).collect();
            // A site may lack a point only where that leads off the board.
            let has_all = |(site, own): (usize, &Vec<Direction>)| {
                let mut points = used.iter().map(|&number| all[number]);
                points.all(|point| own.contains(&point) || sites.steps(site, point).is_empty())
            };
            by_site.iter().enumerate().all(has_all).then(|| Entry::list(used.clone()))
        };
        self.cases.iter().map(|case| numbers(case)).collect()
    }
}

/// The points that have the same rays as `way` from every site, if there are such.
fn spelt_out(cx: &mut Lower, way: Direction) -> Option<Vec<Direction>> {
    if Direction::COMPASS.contains(&way) {
        return Some(vec![way]);
    }
    let sites = cx.board.geometry();
    let spell = || {
        let (all, mut points) = (sites.supported(Direction::All), sites.supported(way));
        points.retain(|point| all.contains(point));
        let rays = |site, ways: &[Direction]| -> BTreeSet<_> {
            ways.iter().flat_map(|&way| sites.radials(site, way)).collect()
        };
        (0..sites.len()).all(|site| rays(site, &[way]) == rays(site, &points)).then_some(points)
    };
    cx.compass.relations.entry((cx.board.site_type(), way)).or_insert_with(spell).clone()
}

fn rows(cx: &mut Lower, reach: Reach) -> Vec<Shared<Vec<Entry>>> {
    let (sites, budget) = (cx.board.geometry(), &mut cx.budget);
    let row = |point: Direction| {
        Shared::new(budget.table_row(sites.len(), &mut |site| match reach {
            Reach::Steps => Entry::list(sites.steps(site, point)),
            Reach::Rays { shortest } => rays_from(&sites, site, &[point], shortest, usize::MAX),
        }))
    };
    let known = cx.compass.rows.entry((cx.board.site_type(), reach));
    known.or_insert_with(|| sites.supported(Direction::All).into_iter().map(row).collect()).clone()
}
