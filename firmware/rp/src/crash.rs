//! A panic or a fault on either core is logged, and the chip restarts into the saved game.

use core::panic::PanicInfo;

use cortex_m_rt::{ExceptionFrame, exception};

/// About a tenth of a second at full speed, for a probe to fetch the log.
const PAUSE_CYCLES: u32 = 12_500_000;

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    cortex_m::interrupt::disable();
    defmt::error!("{}", defmt::Display2Format(info));
    cortex_m::asm::delay(PAUSE_CYCLES);
    crate::hal::reset()
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    panic!("hard fault at {:#010x}", frame.pc())
}
