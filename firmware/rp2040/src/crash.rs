//! A panic or a fault is logged, and the chip restarts into the saved game.

use core::panic::PanicInfo;

use cortex_m_rt::{ExceptionFrame, exception};
use rp2040_hal::pac::{TIMER, WATCHDOG, watchdog::SCRATCH0};

/// A tenth of a second, for a probe to fetch the log.
const PAUSE_CYCLES: u32 = 12_500_000;
/// A crash after this long has nothing to do with the one before.
const SETTLED_MICROSECONDS: u32 = 60_000_000;

/// How many starts in a row ended in a crash.
pub fn count() -> u32 {
    counter().read().bits()
}

/// A register that a restart keeps and a power cut clears.
fn counter() -> &'static SCRATCH0 {
    // SAFETY: nothing else uses this register.
    unsafe { &*WATCHDOG::PTR }.scratch0()
}

fn restart() -> ! {
    // SAFETY: reading the raw time has no side effect.
    let timer = unsafe { &*TIMER::PTR };
    let settled =
        timer.timerawh().read().bits() > 0 || timer.timerawl().read().bits() > SETTLED_MICROSECONDS;
    let crashes = if settled { 1 } else { count().saturating_add(1) };
    // SAFETY: the register holds any word.
    counter().write(|w| unsafe { w.bits(crashes) });
    cortex_m::asm::delay(PAUSE_CYCLES);
    rp2040_hal::reset()
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    cortex_m::interrupt::disable();
    defmt::error!("{}", defmt::Display2Format(info));
    restart()
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    panic!("hard fault at {:#010x}", frame.pc())
}
