//! What is particular to the RP2350, with its Arm cores.

use hal::block::ImageDef;
use hal::clocks::ClocksManager;
use hal::pac::{self, RESETS};
pub use rp235x_hal as hal;

pub use hal::pll::common_configs::PLL_SYS_150MHZ as SYSTEM_PLL;

pub type Timer = hal::Timer<hal::timer::CopyableTimer0>;

/// What the stack and the code leave of 520 KB. All that the RP2040 lacks of it goes to search.
pub const MEMORY_WORDS: usize = 416 * 1024 / 4;

pub const WATCHDOG_COUNTS_PER_MICROSECOND: u32 = 1;

/// Tells the boot ROM that the flash holds a program.
#[unsafe(link_section = ".image_def")]
#[used]
static IMAGE_DEF: ImageDef = ImageDef::secure_exe();

/// The code that sets the flash up for fast reads. The boot ROM leaves it at the start of boot RAM.
pub fn flash_setup() -> [u32; 64] {
    let boot_ram = core::ptr::with_exposed_provenance::<u32>(0x400E_0000);
    // SAFETY: boot RAM is readable, and larger than this.
    core::array::from_fn(|index| unsafe { boot_ram.add(index).read_volatile() })
}

/// The voltage at power-on is the rated one.
pub fn raise_voltage() {}

pub fn start_timer(resets: &mut RESETS, clocks: &ClocksManager) -> Timer {
    // SAFETY: nothing else starts the timer.
    Timer::new_timer0(unsafe { pac::TIMER0::steal() }, resets, clocks)
}
