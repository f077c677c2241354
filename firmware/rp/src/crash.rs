//! A panic or a fault on either core is logged, and the chip restarts into the saved game.

use core::panic::PanicInfo;

use cortex_m_rt::{ExceptionFrame, exception};

/// About a tenth of a second at full speed, for a probe to fetch the log.
const PAUSE_CYCLES: u32 = 12_500_000;

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    cortex_m::interrupt::disable();
    // Unless `info` is read, the texts and places of all panics stay out of flash. Those that a
    // porter may meet come from `defmt::panic!`, which has logged them by now.
    if cfg!(feature = "panic-messages") {
        defmt::error!("{}", defmt::Display2Format(info));
    } else {
        defmt::error!("panicked; build with the feature `panic-messages` to see where");
    }
    cortex_m::asm::delay(PAUSE_CYCLES);
    crate::hal::reset()
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    defmt::panic!("hard fault at {=u32:#010x}", frame.pc())
}
