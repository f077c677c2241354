//! What is particular to the RP2040.

use hal::clocks::ClocksManager;
use hal::fugit::HertzU32;
use hal::pac::vreg_and_chip_reset::vreg::VSEL_A;
use hal::pac::{self, RESETS};
use hal::pll::PLLConfig;
pub use rp2040_hal as hal;

pub use hal::Timer;
pub use pocketlud_firmware::hardware::MEMORY_WORDS;

/// The 200 MHz that the chip is rated for at 1.15 V.
pub const SYSTEM_PLL: PLLConfig =
    PLLConfig { vco_freq: HertzU32::MHz(1200), refdiv: 1, post_div1: 6, post_div2: 1 };

/// Erratum RP2040-E1: the watchdog counts twice for each tick.
pub const WATCHDOG_COUNTS_PER_MICROSECOND: u32 = 2;

/// Sets the flash up for fast reads. The boot ROM runs it, and so do we after each write.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// The code that sets the flash up for fast reads.
pub fn flash_setup() -> [u32; 64] {
    let words = BOOT2.as_chunks().0;
    core::array::from_fn(|index| u32::from_le_bytes(words[index]))
}

/// Gives the cores the voltage that [`SYSTEM_PLL`] needs.
pub fn raise_voltage() {
    // SAFETY: nothing else uses the regulator.
    let mut regulator = unsafe { pac::VREG_AND_CHIP_RESET::steal() };
    hal::vreg::set_voltage(&mut regulator, VSEL_A::VOLTAGE1_15);
}

pub fn start_timer(resets: &mut RESETS, clocks: &ClocksManager) -> Timer {
    // SAFETY: nothing else starts the timer.
    Timer::new(unsafe { pac::TIMER::steal() }, resets, clocks)
}
