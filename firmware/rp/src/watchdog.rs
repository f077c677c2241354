//! Restarts a chip that hangs, and counts the starts that ended in a crash.

use crate::hal::fugit::MicrosDurationU32;
use crate::hal::pac::WATCHDOG;
use crate::hal::watchdog::{ScratchRegister, Watchdog};
use crate::model::WATCHDOG_COUNTS_PER_MICROSECOND;

/// About the longest that the RP2040 allows, for the sake of the slowest games' moves.
const TIMEOUT: MicrosDurationU32 = MicrosDurationU32::secs(8);

/// Starts the watchdog, and gives the number of starts in a row that have ended in a crash.
pub fn start(mut watchdog: Watchdog) -> u32 {
    // A restart keeps this register. It holds the number for the next start.
    let was_restarted = registers().reason().read().bits() != 0;
    let crashes = if was_restarted { watchdog.read_scratch(ScratchRegister::Scratch0) } else { 0 };
    watchdog.write_scratch(ScratchRegister::Scratch0, crashes.saturating_add(1));
    watchdog.start(TIMEOUT);
    crashes
}

/// Makes the next crash the first.
pub fn forget_crashes() {
    // SAFETY: the register holds any word.
    registers().scratch0().write(|w| unsafe { w.bits(1) });
}

/// Shows that the application is getting on. It is never called from an interrupt.
pub fn feed() {
    let counts = TIMEOUT.to_micros() * WATCHDOG_COUNTS_PER_MICROSECOND;
    // SAFETY: the count fits the register's 24 bits.
    registers().load().write(|w| unsafe { w.bits(counts) });
}

fn registers() -> WATCHDOG {
    // SAFETY: each use is a single read or write.
    unsafe { WATCHDOG::steal() }
}
