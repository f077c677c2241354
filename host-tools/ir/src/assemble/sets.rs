//! The tables that let an instruction take 32 sites at once.

use std::collections::BTreeMap;

use pocketlud_engine::format::{
    Attack, AttackHead, Leap, NARROW_WORDS, SLIDE_WORDS, Shift, set_words,
};

use crate::{AttackLine, LookupTable, Route, ShiftLine, Site, SiteSet, SlideLine};

/// The words of one set.
pub(super) fn bits(set: &SiteSet, sites: usize) -> Vec<u32> {
    let mut words = vec![0; set_words(sites)];
    set.range(0..sites as i32).for_each(|&site| words[site as usize / 32] |= 1 << (site % 32));
    words
}

/// For each site, the number of its narrow `sets`, and their words.
pub(super) fn covers(sets: &[Vec<SiteSet>], sites: usize) -> Vec<Vec<u32>> {
    /// So few are quicker to repeat up to one length than to end at a place that is hard to predict.
    const FEW: usize = 4;
    let len = sets.iter().map(Vec::len).max().filter(|&most| most <= FEW).unwrap_or(0);
    let of_site = |site: usize| {
        let own = sets.get(site).map_or(&[][..], |own| own);
        let own = Vec::from_iter(own.iter().cycle().take(own.len().max(len)));
        let words = own.iter().flat_map(|set| bits(set, 32 * NARROW_WORDS));
        std::iter::once(own.len() as u32).chain(words).collect()
    };
    (0..sites).map(of_site).collect()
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

/// The words that say, site by site, how far each of `lines` reaches.
fn reaches(lines: &[&SlideLine], sites: usize) -> Vec<u32> {
    let mut bytes: Vec<_> =
        (0..sites).flat_map(|site| lines.iter().map(move |line| line.reach[site])).collect();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// The words of a table of slides.
pub(super) fn slides(lines: &[SlideLine], in_place: bool, sites: usize) -> Vec<u32> {
    let multiples = |line: &SlideLine| {
        let places =
            (line.step.unsigned_abs()..u128::BITS).step_by(line.step.unsigned_abs() as usize);
        let bits: u128 = places.map(|place| 1 << place).sum();
        (0..SLIDE_WORDS).map(move |word| (bits >> (32 * word)) as u32)
    };
    let head = lines.len() as u32 | u32::from(in_place) << 8;
    let steps = std::iter::once(head).chain(lines.iter().map(|line| line.step as u32));
    steps
        .chain(lines.iter().flat_map(multiples))
        .chain(reaches(&Vec::from_iter(lines), sites))
        .collect()
}

/// The words of a table of attacks. If the position `has_kinds`, `store` is given those of the
/// sets from which each piece attacks, and says where they are.
pub(super) fn attacks(
    lines: &[AttackLine],
    sites: usize,
    has_kinds: bool,
    store: impl FnOnce(Vec<u32>) -> u16,
) -> Vec<u32> {
    let pieces = lines.iter().fold(0, |pieces, line| pieces | line.near | line.far);
    let mut attackers = Vec::from_iter((0..32).filter(|piece| pieces >> piece & 1 != 0));
    if !has_kinds || set_words(sites) != NARROW_WORDS || attackers.len() > AttackHead::MAX_ATTACKERS
    {
        attackers.clear();
    }
    let of_site =
        |site| attackers.iter().flat_map(move |&piece| bits(&origins(lines, piece, site), sites));
    let head = AttackHead {
        pieces,
        lines: lines.len() as u8,
        attackers: attackers.len() as u8,
        origins: store((0..sites).flat_map(of_site).collect()),
        numbers: std::array::from_fn(|place| attackers.get(place).copied().unwrap_or(0)),
    };
    let attack = |line: &AttackLine| Attack {
        step: line.way.step,
        near: line.near,
        far: line.far,
        padding: 0,
    };
    let attacks: Vec<_> = lines.iter().map(attack).collect();
    let reaches = reaches(&Vec::from_iter(lines.iter().map(|line| &line.way)), sites);
    [bytemuck::cast_slice(&[head]), bytemuck::cast_slice(&attacks), &reaches[..]].concat()
}

/// The sites from which `piece` attacks `site` on an empty board.
fn origins(lines: &[AttackLine], piece: u8, site: usize) -> SiteSet {
    let mut origins = SiteSet::new();
    for AttackLine { way, near, far } in lines {
        let attacks = |&steps: &i32| (if steps == 1 { near } else { far }) >> piece & 1 != 0;
        let steps = (1..=way.reach[site].into()).filter(attacks);
        origins.extend(steps.map(|steps| site as i32 + steps * way.step));
    }
    origins
}

/// The words of a table of shifts.
pub(super) fn shifts(lines: &[ShiftLine]) -> Vec<u32> {
    let shift = |line: &ShiftLine| {
        let words = bits(&line.origins, 32 * NARROW_WORDS);
        Shift { step: line.step, origins: [words[0], words[1]], padding: 0 }
    };
    let shifts: Vec<_> = lines.iter().map(shift).collect();
    [&[lines.len() as u32], bytemuck::cast_slice(&shifts)].concat()
}
