//! A network's hidden sums, kept up from one judged position to the next.
//!
//! A Cortex-M0+ has no vector instructions, so a word holds two sums, and one addition serves both.

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::Position;

use crate::arena::{Arena, words_for};
use crate::learnt::inputs::Input;
use crate::learnt::network::{Design, Network, ONE, UNITS};

/// The low byte of each half.
const LANES: u32 = 0x00FF_00FF;

/// What a row adds to both halves beyond its weights, which are stored without a sign.
const OFFSETS: u32 = 0x0080_0080;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Totals {
    linear: i32,
    /// The rows that have been added, each as often as it counts.
    rows: u32,
    inputs: u32,
}

pub(super) struct Accumulator<'a> {
    network: Network<'a>,
    has_details: bool,
    totals: &'a mut Totals,
    sums: &'a mut [[u32; UNITS / 2]],
    /// By site.
    inputs: &'a mut [Input],
}

impl<'a> Accumulator<'a> {
    pub(super) fn words(design: &Design<'_>) -> usize {
        words_for::<Totals>(1) + usize::from(design.width / 2) + usize::from(design.inputs.sites)
    }

    pub(super) fn attach<'m: 'a>(network: Network<'a>, memory: &mut Arena<'m>) -> Self {
        Self {
            network,
            has_details: network.design.inputs.has_details(),
            totals: &mut memory.take(1)[0],
            sums: memory.take(usize::from(network.design.width) / UNITS),
            inputs: memory.take(network.design.inputs.sites.into()),
        }
    }

    /// Stands for an empty board.
    pub(super) fn clear(&mut self) {
        *self.totals = Totals::zeroed();
        self.sums.fill([0; _]);
        self.inputs.fill(Input::NONE);
    }

    /// The output for `now`, from the sums for the position that was judged `last`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn output(&mut self, [last, now]: [Position<'_>; 2], effort: &mut u32) -> i32 {
        let inputs = self.network.design.inputs;
        if self.has_details {
            self.follow_details([last, now], effort);
        } else {
            let pieces = now.piece_numbers();
            now.for_changed_sites(
                &last,
                #[inline(always)]
                |site| *effort += self.replace(site, inputs.of_piece(pieces[site], site)),
            );
        }
        let Network { design, heads, .. } = &self.network;
        let start = design.head(&now, self.totals.inputs as usize) * design.head_words();
        let Some([bias, units @ ..]) = heads.get(start..start + design.head_words()) else {
            return 0;
        };
        let offsets = self.totals.rows.wrapping_mul(OFFSETS);
        let mut hidden = 0_i32;
        for (&sums, &[first, second]) in self.sums.as_flattened().iter().zip(units.as_chunks().0) {
            let sums = sums.wrapping_sub(offsets);
            // A negative low half has borrowed from the high one.
            let high = sums.wrapping_add(0x8000) >> 16;
            hidden = hidden.wrapping_add(fire(sums, first)).wrapping_add(fire(high, second));
        }
        *effort += 2 + u32::from(design.width) / 5;
        (hidden / (ONE * ONE)).wrapping_add(*bias as i32).wrapping_add(self.totals.linear)
    }

    #[inline(never)]
    fn follow_details(&mut self, [last, now]: [Position<'_>; 2], effort: &mut u32) {
        let inputs = self.network.design.inputs;
        let mut follow = |site| *effort += 1 + self.replace(site, inputs.at(&now, site));
        now.for_changed_sites(&last, &mut follow);
        now.for_changed_states(&last, &mut follow);
    }

    /// Gives the effort.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    fn replace(&mut self, site: usize, now: Input) -> u32 {
        let before = core::mem::replace(&mut self.inputs[site], now);
        let mut rows = 0;
        for (input, sign) in [(before, -1), (now, 1)] {
            if input != Input::NONE {
                self.totals.inputs = self.totals.inputs.wrapping_add_signed(sign);
                rows += self.add(input.row.into(), sign);
                if input.excess != 0 {
                    rows += self.add(usize::from(input.row) + 1, sign * i32::from(input.excess));
                }
            }
        }
        1 + rows * (1 + 3 * self.sums.len() as u32 / 2)
    }

    /// Adds a row so many `times`, and gives the number of rows that it read.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    fn add(&mut self, row: usize, times: i32) -> u32 {
        let words = self.network.design.row_words();
        let Some([linear, weights @ ..]) = self.network.rows.get(row * words..(row + 1) * words)
        else {
            return 0;
        };
        self.totals.linear = self.totals.linear.wrapping_add(times.wrapping_mul(*linear as i32));
        self.totals.rows = self.totals.rows.wrapping_add_signed(times);
        let times = times as u32;
        for (sums, weights) in self.sums.iter_mut().zip(weights.as_chunks::<{ UNITS / 4 }>().0) {
            for ([first, second], four) in sums.as_chunks_mut().0.iter_mut().zip(weights) {
                *first = first.wrapping_add((four & LANES).wrapping_mul(times));
                *second = second.wrapping_add((four >> 8 & LANES).wrapping_mul(times));
            }
        }
        1
    }
}

/// What a unit gives the output, from its sum in the low half and its word of a head.
#[inline(always)]
fn fire(sum: u32, unit: u32) -> i32 {
    let active = i32::from(sum.wrapping_add(unit) as i16).clamp(0, ONE);
    (active * active).wrapping_mul(unit as i32 >> 16)
}
