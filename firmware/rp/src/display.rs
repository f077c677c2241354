//! The ST7789 display.

use core::convert::Infallible;

use crate::hal::fugit::HertzU32;
use crate::hal::gpio::{DynPinId, FunctionSioOutput, FunctionSpi, Pin, PullNone};
use crate::hal::pac::RESETS;
use crate::hal::spi::{Enabled, Spi, SpiDevice, ValidatedPinSck, ValidatedPinTx};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::MODE_0;
use embedded_hal_nb::{nb, spi::FullDuplex};
use mipidsi::interface::{Interface, InterfaceKind};
use mipidsi::options::{ColorInversion, Orientation};

use crate::clocks::Speed;
use crate::model::Timer;
use crate::panel::Panel;
use crate::wiring::{DisplayWiring, Pins, Tuning};

/// The most that the ST7789 is rated for.
const SPI_RATE: HertzU32 = HertzU32::kHz(62_500);

type Output = Pin<DynPinId, FunctionSioOutput, PullNone>;
type SpiPin = Pin<DynPinId, FunctionSpi, PullNone>;
type Bus<S> = Spi<Enabled, S, (ValidatedPinTx<SpiPin, S>, ValidatedPinSck<SpiPin, S>)>;

pub type Display<S> = mipidsi::Display<Link<S>, Panel, Output>;

/// Wakes the display, which takes 0.25 s.
pub fn start<S: SpiDevice>(
    spi: S,
    wiring: DisplayWiring,
    tuning: Tuning,
    pins: &mut Pins,
    resets: &mut RESETS,
    timer: Timer,
) -> Display<S> {
    let data = ValidatedPinTx::validate(pins.take(wiring.mosi), &spi);
    let clock = ValidatedPinSck::validate(pins.take(wiring.sck), &spi);
    let (Ok(data), Ok(clock)) = (data, clock) else {
        defmt::panic!("the display's pins are not this SPI's")
    };
    // Nothing is sent while the clock is slow.
    let full_speed = HertzU32::Hz(Speed::Full.hertz());
    let bus = Spi::new(spi, (data, clock)).init(resets, full_speed, SPI_RATE, MODE_0);
    let mut link = Link { bus, select: pins.take(wiring.cs), is_data: pins.take(wiring.dc) };
    let Ok(()) = link.select.set_high();
    let display = mipidsi::Builder::new(Panel(tuning), link)
        .reset_pin(pins.take(wiring.reset))
        .display_size(240, 240)
        .orientation(Orientation::new().rotate(wiring.rotation))
        .invert_colors(ColorInversion::Inverted)
        .init(&mut Nap(timer));
    display.unwrap_or_else(|_| defmt::panic!("the display did not start"))
}

/// Waits with the core stopped. The sampling of the buttons must be running, to wake it.
struct Nap(Timer);

impl DelayNs for Nap {
    fn delay_ns(&mut self, nanoseconds: u32) {
        let end = self.0.get_counter().ticks() + u64::from(nanoseconds.div_ceil(1000));
        while self.0.get_counter().ticks() <= end {
            cortex_m::asm::wfi();
        }
    }
}

/// The wires to the display. The HAL's blocking write waits for the echo of each byte before it
/// sends the next. The display sends nothing back, so this keeps the queue full instead.
pub struct Link<S: SpiDevice> {
    bus: Bus<S>,
    select: Output,
    is_data: Output,
}

impl<S: SpiDevice> Link<S> {
    fn send<const N: usize>(&mut self, is_data: bool, groups: impl IntoIterator<Item = [u8; N]>) {
        let Ok(()) = self.is_data.set_state(is_data.into());
        let Ok(()) = self.select.set_low();
        for group in groups {
            // Built for size, an array's iterator would be a call for each byte.
            let mut index = 0;
            while index < N {
                let Ok(()) = nb::block!(self.bus.write(group[index]));
                index += 1;
            }
        }
        while self.bus.is_busy() {}
        let Ok(()) = self.select.set_high();
    }
}

impl<S: SpiDevice> Interface for Link<S> {
    type Word = u8;
    type Error = Infallible;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Infallible> {
        self.send(false, [[command]]);
        self.send_pixels(arguments.iter().map(|&byte| [byte]))
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), Infallible> {
        self.send(true, pixels);
        Ok(())
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        pixel: [u8; N],
        count: u32,
    ) -> Result<(), Infallible> {
        self.send_pixels((0..count).map(|_| pixel))
    }
}
