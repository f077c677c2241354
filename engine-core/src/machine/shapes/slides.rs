//! The slides of a piece on a regular board, as a set.

use core::cell::Cell;

use bytemuck::{cast, cast_slice};

use crate::Move;
use crate::format::SLIDE_WORDS;
use crate::machine::bits::PREDICTS_BRANCHES;
use crate::machine::frame::Set;
use crate::machine::sampler::MoveBatch;
use crate::machine::{Machine, Step, Stop};

type Sites = [u32; SLIDE_WORDS];

impl Machine<'_> {
    /// Generates a move to each of `ends` along the table of `slides`, up to the first of `stops`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn emit_slides(
        &mut self,
        from: i32,
        [stops, ends]: [Set; 2],
        slides: u16,
        rule: u16,
    ) -> Step<bool> {
        let Some(site) = self.site(from) else { return Ok(false) };
        let Some(&[head, ref table @ ..]) = self.game.sets.get(slides.into()..) else {
            return Err(Stop::IMPOSSIBLE);
        };
        let (count, in_place) = (usize::from(head as u8), head >> 8 != 0);
        let (steps, table) = table.split_at_checked(count).ok_or(Stop::IMPOSSIBLE)?;
        let (multiples, reaches) =
            table.split_at_checked(SLIDE_WORDS * count).ok_or(Stop::IMPOSSIBLE)?;
        let reaches = cast_slice::<u32, u8>(reaches).get(site * count..).unwrap_or_default();
        let seen = match PREDICTS_BRANCHES {
            true => seen_at_once(site, stops, steps, multiples.as_chunks().0, reaches),
            false => seen_by_walking(site, stops, steps, reaches),
        };
        let mut generated = 0;
        for (index, (seen, ends)) in seen.into_iter().zip(ends).enumerate() {
            let (to, bits) = ((index * 32) as i16, seen & ends.get());
            let first =
                Move { rule, from: if in_place { to } else { site as i16 }, to, bound: [0; 3] };
            self.emit_batch(MoveBatch::new(first, [in_place, false], bits))?;
            generated |= bits;
        }
        self.spend_checked(2 + ends.len() + 3 * count / 2).map(|()| generated != 0)
    }
}

/// The sites that `steps` come to from `site`, each as far as it `reaches` or to the first of `stops`.
#[inline(never)]
#[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
fn seen_by_walking(site: usize, stops: Set, steps: &[u32], reaches: &[u8]) -> Sites {
    let mut seen = Sites::default();
    for (&step, &reach) in steps.iter().zip(reaches) {
        let mut at = site as u32;
        for _ in 0..reach {
            at = at.wrapping_add(step);
            let (word, bit) = (at as usize / 32, 1 << (at % 32));
            seen[word % SLIDE_WORDS] |= bit;
            if stops.get(word).is_none_or(|stops| stops.get() & bit != 0) {
                break;
            }
        }
    }
    seen
}

/// The same without a branch for each site, from the `multiples` of each step.
#[inline(always)]
fn seen_at_once(
    site: usize,
    stops: Set,
    steps: &[u32],
    multiples: &[Sites],
    reaches: &[u8],
) -> Sites {
    /// A load is quicker than a shift of so many bits.
    const BITS: [u128; 128] = {
        let (mut bits, mut place) = ([1; 128], 1);
        while place < bits.len() {
            bits[place] = 1 << place;
            place += 1;
        }
        bits
    };
    let stops: u128 =
        cast::<Sites, _>(core::array::from_fn(|word| stops.get(word).map_or(0, Cell::get)));
    // The site becomes the first bit, on a mirrored board for the steps that go down.
    let (below, above) = (site as u32, !(site as u32));
    let (stops_up, stops_down) =
        (stops.wrapping_shr(below), stops.reverse_bits().wrapping_shr(above));
    let (mut up, mut down) = (0_u128, 0_u128);
    for ((&step, &multiples), &reach) in steps.iter().zip(multiples).zip(reaches) {
        let multiples: u128 = cast(multiples);
        let last =
            BITS[((step as i32).unsigned_abs() as usize).wrapping_mul(reach.into()) % BITS.len()];
        let seen = |stops: u128| {
            let stops = stops & multiples | last;
            multiples & (stops ^ (stops - 1))
        };
        if step as i32 > 0 {
            up |= seen(stops_up);
        } else {
            down |= seen(stops_down);
        }
    }
    cast(up.wrapping_shl(below) | down.wrapping_shl(above).reverse_bits())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::hash_words;

    #[test]
    fn walking_and_arithmetic_see_the_same_sites() {
        const WIDTH: i32 = 11;
        let ways = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        let steps = ways.map(|(x, y)| (x + WIDTH * y) as u32);
        let multiples = steps.map(|step| {
            let bits = (1..WIDTH as u32).map(|times| times * (step as i32).unsigned_abs());
            let bits: u128 = bits.map(|bit| 1 << bit).sum();
            cast(bits)
        });
        for site in 0..WIDTH * WIDTH {
            let is_inside =
                |at: i32, way: i32, times: i32| (0..WIDTH).contains(&(at + way * times));
            let reaches = ways.map(|(x, y)| {
                let stays = |&times: &i32| {
                    is_inside(site % WIDTH, x, times) && is_inside(site / WIDTH, y, times)
                };
                (1..).take_while(stays).count() as u8
            });
            let stops = [0, 1, 2, 3].map(|word| {
                Cell::new(hash_words(site as u32, &[word]) & hash_words(word, &[site as u32]))
            });
            let walked = seen_by_walking(site as usize, &stops, &steps, &reaches);
            assert_ne!(walked, Sites::default());
            assert_eq!(seen_at_once(site as usize, &stops, &steps, &multiples, &reaches), walked);
        }
    }
}
