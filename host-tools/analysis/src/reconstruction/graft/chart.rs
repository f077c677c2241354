//! Where the sites of a lender's board lie on another.

use crate::reconstruction::layout::{Layout, Point, distance};
use crate::tree::Tree;

/// Boards whose sites are all nearer than this to their namesakes are the same.
const SAME_PLACE: f64 = 0.04;

pub(super) struct Chart<'a> {
    pub from: &'a Layout,
    pub onto: &'a Layout,
    pub is_same: bool,
    /// Where the boards have no shape in common, sites are matched along their tracks.
    pub routes: Vec<Route>,
}

/// The sites of one of the lender's tracks, and of the track that it is here.
pub(super) struct Route {
    pub owner: usize,
    pub theirs: Vec<usize>,
    pub ours: Vec<usize>,
}

impl<'a> Chart<'a> {
    pub fn new(from: &'a Layout, onto: &'a Layout) -> Self {
        let is_near = |(one, other): (&Point, &Point)| distance(*one, *other) < SAME_PLACE;
        let is_same = from.points.len() == onto.points.len()
            && from.points.iter().zip(&onto.points).all(is_near);
        Self { from, onto, is_same, routes: Vec::new() }
    }

    /// The site here for one of the lender's, as `owner` sees it.
    pub fn site(&self, site: usize, owner: usize) -> usize {
        if !self.from.is_on_board(site) {
            return (site + first_hand(self.onto)).saturating_sub(first_hand(self.from));
        }
        let (own, others): (Vec<_>, Vec<_>) = self.routes.iter().partition(|it| it.owner == owner);
        let along = |route: &Route| {
            let step = route.theirs.iter().position(|&it| it == site)?;
            let share = step as f64 / (route.theirs.len() - 1).max(1) as f64;
            route
                .ours
                .get((share * route.ours.len().saturating_sub(1) as f64).round() as usize)
                .copied()
        };
        match own.into_iter().chain(others).find_map(along) {
            _ if self.is_same => site,
            Some(site) => site,
            None => self.onto.nearest(self.from.points[site]),
        }
    }

    /// Where on this board a piece should stand that stood on `site`.
    pub fn point(&self, site: usize, owner: usize) -> Point {
        if self.routes.is_empty() {
            self.from.points[site]
        } else {
            self.onto.points[self.site(site, owner)]
        }
    }

    /// The lender's site that one of ours stands for.
    pub fn source(&self, site: usize) -> Option<usize> {
        let source = self.from.nearest(self.onto.points[site]);
        (self.onto.stores.contains(&site) == self.from.stores.contains(&source)).then_some(source)
    }

    /// Rewrites the sites, rows and widths that the lender's game names.
    pub fn refit(&self, game: &mut Tree) {
        if self.is_same {
            return;
        }
        let [theirs, ours] = [self.from, self.onto].map(|layout| layout.equipment().geometry());
        let (players, is_mancala) =
            (self.from.equipment().players, self.from.equipment().board.is_mancala());
        let widths = self.from.grid().zip(self.onto.grid()).filter(|_| is_mancala);
        game.edit(&mut |tree| {
            let owner = (1..=players).find(|seat| tree.says(&format!("P{seat}"))).unwrap_or(0);
            match tree.head() {
                "regions" | "set" => tree.edit(&mut |list| self.refit_list(list, owner)),
                "map" if tree.members().len() <= players + 1 && !is_of_throws(tree) => {
                    tree.edit(&mut |pair| self.refit_pair(pair));
                }
                "sites" if tree.says("Row") || tree.says("Column") => {
                    let bands = |sites: &_| bands(sites, tree.says("Row"));
                    let (before, now) = (bands(theirs), bands(ours));
                    // What lay in the far half keeps its distance from the far side.
                    let far = |it: &&mut Tree| it.number().is_some_and(|band| 2 * band >= before);
                    for band in tree.children.iter_mut().filter(far) {
                        band.set(Tree::value(
                            (band.number().unwrap_or(0) + now).saturating_sub(before),
                        ));
                    }
                }
                "+" | "-" => {
                    let Some(([_, before], [_, now])) = widths else { return };
                    let is_width = |it: &&mut Tree| it.number() == Some(before);
                    tree.children
                        .iter_mut()
                        .filter(is_width)
                        .for_each(|it| it.set(Tree::value(now)));
                }
                _ => {
                    let Some(site) = tree.string().and_then(|label| theirs.find(label)) else {
                        return;
                    };
                    tree.set(Tree::quoted(ours.label(self.site(site, 0))));
                }
            }
        });
    }

    /// A list of sites becomes the same part of this board.
    fn refit_list(&self, list: &mut Tree, owner: usize) {
        let Some(sites) = Option::<Vec<_>>::from_iter(list.children.iter().map(Tree::number))
        else {
            return;
        };
        if list.is_list() {
            let is_stretched = self.routes.is_empty() && sites.len() > 1;
            let is_in = |&site: &usize| self.source(site).is_some_and(|it| sites.contains(&it));
            let stretched = (0..self.onto.points.len()).filter(|it| is_stretched && is_in(it));
            let mut ours =
                Vec::from_iter(sites.iter().map(|&it| self.site(it, owner)).chain(stretched));
            ours.sort_unstable();
            ours.dedup();
            list.children = ours.into_iter().map(Tree::value).collect();
        }
    }

    /// A map with an entry for each player gives their sites.
    fn refit_pair(&self, pair: &mut Tree) {
        if let ("pair", [key, value]) = (pair.head().to_owned().as_str(), &mut pair.children[..])
            && let Some(site) = value.number()
        {
            let owner = key.text().trim_start_matches('P').parse().unwrap_or(0);
            value.set(Tree::value(self.site(site, owner)));
        }
    }
}

/// Whether this is a map from the pips of a throw to its worth.
pub(super) fn is_of_throws(item: &Tree) -> bool {
    let keys =
        item.all().filter(|it| it.head() == "pair").map(|pair| pair.children.first()?.number());
    item.head() == "map" && Option::<Vec<_>>::from_iter(keys).is_some_and(|keys| keys.contains(&0))
}

fn bands(sites: &pocketlud_geometry::Sites, are_rows: bool) -> usize {
    if are_rows { sites.rows().len() } else { sites.columns().len() }
}

fn first_hand(layout: &Layout) -> usize {
    layout.equipment().hands.first().map_or(layout.points.len(), |hand| hand.first_site)
}
