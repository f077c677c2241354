//! Rays whose every step adds the same to a site's number, as on a regular board.

use std::collections::{BTreeMap, BTreeSet};

use pocketlud_engine::format::{NARROW_WORDS, set_words};

use crate::{Code, Entry, Local, Op, Shared, ShiftLine, SiteSet, SlideLine};

/// The directions of the `rays` of `site`, if following those gives the same rays, as far as a row
/// of `most` sites and the one after it.
pub fn shift_lines(
    rays: &Code,
    site: Local,
    most: u8,
    sites: usize,
) -> Option<Shared<Vec<ShiftLine>>> {
    let (Op::Lookup(table), [key, index]) = (&rays.op, &rays.args[..]) else { return None };
    if set_words(sites) != NARROW_WORDS
        || !key.is(0)
        || *index != site.get()
        || !table.default.items().is_empty()
    {
        return None;
    }
    let rays_of = |site: i32| {
        let sites = |ray: &Entry| {
            ray.items().iter().filter_map(Entry::number).take(usize::from(most) + 1).collect()
        };
        BTreeSet::<Vec<i32>>::from_iter(table.get(0, site).items().iter().map(sites))
    };
    let mut origins = BTreeMap::<i32, SiteSet>::new();
    for site in 0..sites as i32 {
        for ray in rays_of(site) {
            origins.entry(ray.first()? - site).or_default().insert(site);
        }
    }
    let follow = |site: i32, (step, origins): (&i32, &SiteSet)| {
        let steps = (0..=i32::from(most)).map(|steps| site + steps * step);
        Vec::from_iter(steps.take_while(|site| origins.contains(site)).map(|site| site + step))
    };
    let are_alike = |site| {
        let followed = origins.iter().map(|line| follow(site, line)).filter(|ray| !ray.is_empty());
        rays_of(site) == followed.collect()
    };
    (origins.keys().all(|step| step.abs() < 32) && (0..sites as i32).all(are_alike)).then(|| {
        Shared::new(
            origins.into_iter().map(|(step, origins)| ShiftLine { step, origins }).collect(),
        )
    })
}

/// The lines that make up the `rays` from each of so many sites, if each ray is straight.
pub(super) fn slide_lines(
    sites: usize,
    rays: impl Fn(i32) -> Vec<Vec<i32>>,
) -> Option<Vec<SlideLine>> {
    let mut reaches = BTreeMap::<i32, Vec<u8>>::new();
    for site in 0..sites as i32 {
        for ray in rays(site) {
            let step = ray.first()? - site;
            let is_next = |(steps, &other): (i32, &i32)| {
                other == site + steps * step && (0..sites as i32).contains(&other)
            };
            let reach = &mut reaches.entry(step).or_insert_with(|| vec![0; sites])[site as usize];
            if *reach > 0 || !(1..).zip(&ray).all(is_next) {
                return None;
            }
            *reach = ray.len().try_into().ok()?;
        }
    }
    Some(reaches.into_iter().map(|(step, reach)| SlideLine { step, reach }).collect())
}

/// The sites of each ray of a list of rays.
pub(super) fn rays_of(rays: &Entry) -> Vec<Vec<i32>> {
    rays.items().iter().map(|ray| ray.items().iter().filter_map(Entry::number).collect()).collect()
}
