//! Judges each part of the hardware.

use core::fmt::Display;
use core::hint::black_box;
use core::ops::RangeInclusive;
use core::sync::atomic::{AtomicBool, Ordering};

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::graphics::Text;
use crate::hardware::{Battery, ClockRate, Hardware};

/// What a lithium cell can have while it powers the board or is charged.
const CELL_MILLIVOLTS: RangeInclusive<u32> = 2700..=4400;
/// The cores each fill so many words of their stacks, so many times.
const WORDS: usize = 512;
const ROUNDS: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    /// The test is not over.
    Open,
    /// The board has no such part, or cannot test it.
    Skipped,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "OK",
            Self::Failed => "FAIL",
            Self::Open => "?",
            Self::Skipped => "-",
        }
    }
}

#[derive(Clone)]
pub struct Finding {
    pub verdict: Verdict,
    pub detail: Text,
}

impl Finding {
    pub fn new(verdict: Verdict, detail: impl Display) -> Self {
        Self { verdict, detail: Text::of(detail) }
    }
}

pub fn flash(works: Option<bool>) -> Finding {
    match works {
        Some(true) => Finding::new(Verdict::Passed, "written and read back"),
        Some(false) => Finding::new(Verdict::Failed, "a write did not read back"),
        None => Finding::new(Verdict::Skipped, "not tested"),
    }
}

pub fn clock(rate: Option<ClockRate>) -> Finding {
    let Some(ClockRate { set_khz, measured_khz }) = rate else {
        return Finding::new(Verdict::Skipped, "not measured");
    };
    let [set, measured] = [set_khz, measured_khz].map(|khz| khz.saturating_add(500) / 1000);
    if measured_khz.abs_diff(set_khz) <= set_khz / 100 {
        Finding::new(Verdict::Passed, format_args!("{measured} MHz"))
    } else {
        Finding::new(Verdict::Failed, format_args!("{measured} MHz, not {set}"))
    }
}

pub fn battery(millivolts: Option<u32>, battery: Option<Battery>) -> Finding {
    let Some(millivolts) = millivolts else {
        return Finding::new(Verdict::Skipped, battery.map_or("none", |_| "not measured"));
    };
    let volts = text!("{}.{:02} V", millivolts / 1000, millivolts % 1000 / 10);
    match battery.filter(|_| CELL_MILLIVOLTS.contains(&millivolts)) {
        Some(Battery { percent, charging }) => {
            let state = if charging { ", charging" } else { "" };
            Finding::new(Verdict::Passed, format_args!("{volts}, {percent}%{state}"))
        }
        None => Finding::new(Verdict::Failed, format_args!("{volts} is out of range")),
    }
}

/// Both parts do the same sum, and the first sees whether the other has begun meanwhile.
pub fn cores(hardware: &mut impl Hardware, has_second_core: bool) -> Finding {
    if !has_second_core {
        return Finding::new(Verdict::Skipped, "one");
    }
    let has_begun = AtomicBool::new(false);
    let (mut own, mut other, mut overlapped) = (0, 0, false);
    hardware.run_both(
        &mut || {
            own = checksum();
            overlapped = has_begun.load(Ordering::Relaxed);
        },
        &mut || {
            has_begun.store(true, Ordering::Relaxed);
            other = checksum();
        },
    );
    match (overlapped, own == other) {
        (false, _) => Finding::new(Verdict::Failed, "the second does not run"),
        (true, false) => Finding::new(Verdict::Failed, "their sums differ"),
        (true, true) => Finding::new(Verdict::Passed, "both run, and agree"),
    }
}

/// Some milliseconds of arithmetic, loads and stores.
#[inline(never)]
fn checksum() -> u32 {
    (0..ROUNDS).fold(0, |sum, round| {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(black_box(round));
        let mut words = [0; WORDS];
        words.fill_with(|| random.next_u32());
        black_box(&words).iter().fold(sum, |sum, word| sum.wrapping_mul(31) ^ word)
    })
}
