//! The system clock: as fast as the chip is rated for, or slow while it waits.

use crate::hal::clocks::ClocksManager;
use crate::hal::fugit::HertzU32;
use crate::hal::pac::{CLOCKS, PLL_SYS, PLL_USB, RESETS, XOSC};
use crate::hal::pll::{common_configs::PLL_USB_48MHZ, setup_pll_blocking};
use crate::hal::xosc::setup_xosc_blocking;
use crate::model::{self, SYSTEM_PLL};

pub const CRYSTAL_MHZ: u8 = 12;
const CRYSTAL: HertzU32 = HertzU32::MHz(CRYSTAL_MHZ as u32);

/// The regulator needs 1 ms. This is at least 2 ms of the ring oscillator.
const SETTLING_CYCLES: u32 = 24_000;
/// The frequency counter then counts for 1 ms.
const COUNTER_INTERVAL: u32 = 10;

#[derive(Clone, Copy)]
pub enum Speed {
    Full,
    /// The crystal's own.
    Idle,
}

impl Speed {
    pub const fn hertz(self) -> u32 {
        match self {
            Self::Full => {
                SYSTEM_PLL.vco_freq.to_Hz() / (SYSTEM_PLL.post_div1 * SYSTEM_PLL.post_div2) as u32
            }
            Self::Idle => CRYSTAL.to_Hz(),
        }
    }
}

/// Starts the crystal and both PLLs, and goes to full speed.
pub fn start(
    crystal: XOSC,
    clocks: CLOCKS,
    plls: (PLL_SYS, PLL_USB),
    resets: &mut RESETS,
) -> Option<ClocksManager> {
    model::raise_voltage();
    let crystal = setup_xosc_blocking(crystal, CRYSTAL).ok()?;
    let mut clocks = ClocksManager::new(clocks);
    let system = setup_pll_blocking(plls.0, CRYSTAL, SYSTEM_PLL, &mut clocks, resets).ok()?;
    let usb = setup_pll_blocking(plls.1, CRYSTAL, PLL_USB_48MHZ, &mut clocks, resets).ok()?;
    // After a restart the crystal is running already, so its start-up gave the regulator no time.
    cortex_m::asm::delay(SETTLING_CYCLES);
    clocks.init_default(&crystal, &system, &usb).ok()?;
    Some(clocks)
}

/// The system clock, once it has started.
pub struct SystemClock(pub CLOCKS);

impl SystemClock {
    /// The switch is free of glitches, and the PLL stays locked. The timer and SysTick count the
    /// crystal either way, but SPI and PWM follow the switch.
    pub fn set(&mut self, speed: Speed) {
        let from_pll = matches!(speed, Speed::Full);
        self.0.clk_sys_ctrl().modify(|_, w| w.src().bit(from_pll));
        while self.0.clk_sys_selected().read().bits() != 1 << u32::from(from_pll) {}
    }

    /// Counts the clock against the crystal.
    pub fn measure_khz(&mut self) -> u32 {
        let counter = &self.0;
        // SAFETY: each value fits its register.
        unsafe {
            counter.fc0_ref_khz().write(|w| w.bits(CRYSTAL.to_kHz()));
            counter.fc0_interval().write(|w| w.bits(COUNTER_INTERVAL));
        }
        counter.fc0_src().write(|w| w.fc0_src().clk_sys());
        while counter.fc0_status().read().done().bit_is_clear() {}
        counter.fc0_result().read().khz().bits()
    }
}
