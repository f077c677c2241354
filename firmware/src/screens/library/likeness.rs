//! Which games are like another.

use heapless::Vec;

use super::shelf::Ticket;
use crate::pack::{Card, Entry, Family, Pack};

const MOST: usize = 15;

/// The indices of games in the pack, the nearest first.
pub type Alike = Vec<u16, MOST>;

/// The nearest of `games` to `model`, by what their rules are made of, their family and their size.
#[inline(never)]
pub fn nearest(pack: Pack<'_>, games: &[Ticket], model: Entry<'_>) -> Alike {
    let traits = |entry: Entry<'_>| {
        let (label, _, card) = entry.listing().ok()?;
        Some((label.family, Card { place: "", variant: "", ..card }))
    };
    let Some(own) = traits(model) else { return Alike::new() };
    let mut nearest = Vec::<(u32, u16), { MOST + 1 }>::new();
    for entry in games.iter().filter_map(|ticket| pack.get(ticket.index())) {
        if let Some(other) =
            traits(entry).filter(|_| entry.key() != own.1.parent.unwrap_or(model.key()))
        {
            let ranked = (distance(&own, &other), entry.index() as u16);
            let _there_is_room = nearest.insert(nearest.partition_point(|&it| it < ranked), ranked);
            nearest.truncate(MOST);
        }
    }
    nearest.iter().map(|&(_, game)| game).collect()
}

fn distance((family, one): &(Family, Card<'_>), (other_family, other): &(Family, Card<'_>)) -> u32 {
    let lacking = |one: &Card<'_>, other: &Card<'_>| {
        one.concepts.iter().filter(|&concept| !other.concepts.contains(concept)).count() as u32
    };
    let sizes = 8 * u32::from(one.sites.abs_diff(other.sites))
        / u32::from(one.sites.max(other.sites).max(1));
    4 * (lacking(one, other) + lacking(other, one)) + 16 * u32::from(family != other_family) + sizes
}
