//! Sites by where they lie. Ludii's rows and columns will not do: they slant on a narrow board.

use std::collections::HashMap;

use pocketlud_geometry::Sites;

use super::Offset;

pub(super) struct Grid {
    /// Of each site, from site 0.
    places: Vec<Offset>,
    sites: HashMap<Offset, usize>,
    /// The columns and rows of the smallest rectangle around it.
    pub size: Offset,
}

impl Grid {
    /// Gives nothing unless the sites lie whole steps apart.
    pub fn of(board: &Sites) -> Option<Self> {
        let place = |site| {
            let [x, y] = [0, 1].map(|axis| {
                let distance = board.position(site)[axis] - board.position(0)[axis];
                let whole = distance.round().clamp(-30_000.0, 30_000.0);
                ((distance - whole).abs() < 0.01).then_some(whole as i32)
            });
            x.zip(y)
        };
        let places: Vec<Offset> = (0..board.len()).map(place).collect::<Option<_>>()?;
        let extent = |along: fn(&Offset) -> i32| {
            Some(places.iter().map(along).max()? - places.iter().map(along).min()? + 1)
        };
        let size = (extent(|place| place.0)?, extent(|place| place.1)?);
        let sites: HashMap<_, _> = places.iter().copied().zip(0..).collect();
        (sites.len() == places.len()).then_some(Self { places, sites, size })
    }

    pub fn shifted(&self, site: usize, (dx, dy): Offset) -> Option<usize> {
        let (x, y) = self.places.get(site)?;
        self.sites.get(&(x + dx, y + dy)).copied()
    }
}
