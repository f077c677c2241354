//! Sets the ST7789 up with the voltages and gamma that the panels' makers give.

use embedded_hal::delay::DelayNs;
use mipidsi::dcs::{
    BitsPerPixel, ExitSleepMode, InterfaceExt, PixelFormat, SetAddressMode, SetDisplayOn,
    SetInvertMode, SetPixelFormat,
};
use mipidsi::interface::Interface;
use mipidsi::models::{Model, ModelInitError, ST7789};
use mipidsi::options::ModelOptions;

use crate::Tuning;

const GCTRL: u8 = 0xB7;
const VCOMS: u8 = 0xBB;

/// The commands for which Pimoroni and Waveshare give the same values.
const COMMON: [(u8, &[u8]); 8] = [
    (0xB2, &[0x0C, 0x0C, 0x00, 0x33, 0x33]), // PORCTRL
    (0xC0, &[0x2C]),                         // LCMCTRL
    (0xC2, &[0x01]),                         // VDVVRHEN
    (0xC3, &[0x12]),                         // VRHS
    (0xC4, &[0x20]),                         // VDVS
    (0xD0, &[0xA4, 0xA1]),                   // PWCTRL1
    // PVGAMCTRL and NVGAMCTRL
    (0xE0, &[0xD0, 0x04, 0x0D, 0x11, 0x13, 0x2B, 0x3F, 0x54, 0x4C, 0x18, 0x0D, 0x0B, 0x1F, 0x23]),
    (0xE1, &[0xD0, 0x04, 0x0C, 0x11, 0x13, 0x2C, 0x3F, 0x44, 0x51, 0x2F, 0x1F, 0x1F, 0x20, 0x23]),
];

/// After a reset the controller takes this long before it may be woken, and as long to wake.
const SETTLING_MS: u32 = 120;

/// mipidsi's own `ST7789` would wake the panel at the voltages that it has after a reset.
pub struct Panel(pub Tuning);

impl Model for Panel {
    type ColorFormat = <ST7789 as Model>::ColorFormat;

    const FRAMEBUFFER_SIZE: (u16, u16) = ST7789::FRAMEBUFFER_SIZE;

    fn init<D: DelayNs, I: Interface>(
        &mut self,
        link: &mut I,
        delay: &mut D,
        options: &ModelOptions,
    ) -> Result<SetAddressMode, ModelInitError<I::Error>> {
        delay.delay_ms(SETTLING_MS);
        let address_mode = SetAddressMode::from(options);
        link.write_command(address_mode)?;
        link.write_command(SetPixelFormat::new(PixelFormat::with_all(BitsPerPixel::Sixteen)))?;
        link.write_command(SetInvertMode::new(options.invert_colors))?;
        link.write_raw(GCTRL, &[self.0.gate_voltages])?;
        link.write_raw(VCOMS, &[self.0.vcom])?;
        for (command, values) in COMMON {
            link.write_raw(command, values)?;
        }
        link.write_command(ExitSleepMode)?;
        delay.delay_ms(SETTLING_MS);
        link.write_command(SetDisplayOn)?;
        Ok(address_mode)
    }
}
