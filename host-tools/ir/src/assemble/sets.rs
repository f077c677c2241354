//! The tables that let an instruction take 32 sites at once.

use std::collections::BTreeMap;

use pocketlud_engine::format::{Leap, NARROW_WORDS, set_words};

use crate::{LookupTable, Route, Site, SiteSet};

/// The words of one set.
pub(super) fn bits(set: &SiteSet, sites: usize) -> Vec<u32> {
    let mut words = vec![0; set_words(sites)];
    set.range(0..sites as i32).for_each(|&site| words[site as usize / 32] |= 1 << (site % 32));
    words
}

/// The number of some narrow sets, and their words.
pub(super) fn counted(sets: &[SiteSet]) -> Vec<u32> {
    let words = sets.iter().flat_map(|set| bits(set, 32 * NARROW_WORDS));
    std::iter::once(sets.len() as u32).chain(words).collect()
}

/// The words of a table of neighbours, and its pairs for each site.
pub(super) fn neighbours(table: &LookupTable, sites: usize) -> (Vec<u32>, usize) {
    let by_word = |site| {
        let mut words = BTreeMap::<u32, u32>::new();
        for other in table.get(0, site as i32).items().iter().filter_map(|item| item.site(sites)) {
            let (word, bit) = other.word_and_bit();
            *words.entry(word as u32).or_default() |= 1 << bit;
        }
        words
    };
    let rows: Vec<_> = (0..sites).map(by_word).collect();
    let pairs = rows.iter().map(BTreeMap::len).max().unwrap_or(0);
    let padded = |row: BTreeMap<_, _>| row.into_iter().chain(std::iter::repeat((0, 0))).take(pairs);
    (rows.into_iter().flat_map(padded).flat_map(<[u32; 2]>::from).collect(), pairs)
}

/// The words of a table of leaps.
pub(super) fn leaps(routes: &[Route], sites: usize) -> Vec<u32> {
    let mut by_word = vec![Vec::<Leap>::new(); set_words(sites)];
    for route in routes {
        let (word, bit) = route.from.word_and_bit();
        let leaps = &mut by_word[word];
        let from_first = |site: Site| site.number() as i16 - bit as i16;
        let (over, to) = (route.over.map_or(0, from_first), from_first(route.to));
        // A route that is listed twice stays so.
        let has_room =
            |leap: &&mut Leap| (leap.over, leap.to) == (over, to) && leap.origins >> bit & 1 == 0;
        match leaps.iter_mut().find(has_room) {
            Some(leap) => leap.origins |= 1 << bit,
            None => leaps.push(Leap { origins: 1 << bit, over, to }),
        }
    }
    let with_count =
        |leaps: &Vec<Leap>| [&[leaps.len() as u32], bytemuck::cast_slice(leaps)].concat();
    by_word.iter().flat_map(with_count).collect()
}
