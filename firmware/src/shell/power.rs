//! The backlight and the battery.

use crate::graphics::{Area, Canvas, palette};
use crate::hardware::{Battery, Hardware};

const DIM_AFTER_MS: u64 = 45_000;
const DARK_AFTER_MS: u64 = 300_000;
const BATTERY_EVERY_MS: u64 = 20_000;
/// No setting may leave the screen too dark to undo it.
const DIMMEST: u8 = 5;
const LOW_PERCENT: u8 = 15;

/// The corner of the header that screens leave to the battery.
pub const BATTERY: Area = Area { left: 218, ..Area::HEADER };

pub struct Power {
    touched: u64,
    backlight: Option<u8>,
    battery: Option<Battery>,
    battery_due: u64,
}

impl Power {
    pub fn new(hardware: &mut impl Hardware) -> Self {
        let (touched, battery) = (hardware.now_ms(), hardware.battery());
        Self { touched, backlight: None, battery, battery_due: touched + BATTERY_EVERY_MS }
    }

    pub fn touch(&mut self, now: u64) {
        self.touched = now;
    }

    pub fn is_dark(&self) -> bool {
        self.backlight == Some(0)
    }

    /// Sets the backlight, and says whether the battery must be drawn again.
    pub fn update(&mut self, hardware: &mut impl Hardware, brightness: u8) -> bool {
        let now = hardware.now_ms();
        let backlight = match now - self.touched {
            ..DIM_AFTER_MS => brightness.clamp(DIMMEST, 100),
            DIM_AFTER_MS..DARK_AFTER_MS => (brightness / 4).max(DIMMEST),
            _ => 0,
        };
        if self.backlight.replace(backlight) != Some(backlight) {
            hardware.set_backlight(backlight);
        }
        if now < self.battery_due {
            return false;
        }
        self.battery_due = now + BATTERY_EVERY_MS;
        let before = self.battery;
        self.battery = hardware.battery().or(before);
        self.battery != before
    }

    /// When [`update`](Self::update) next has something to do.
    pub fn next_change(&self, now: u64) -> u64 {
        let steps = [DIM_AFTER_MS, DARK_AFTER_MS].map(|after| self.touched + after);
        steps.into_iter().filter(|&step| step > now).fold(self.battery_due, u64::min)
    }

    pub fn battery(&self) -> Option<Battery> {
        self.battery
    }
}

pub fn draw_battery(canvas: &mut Canvas<'_>, battery: Option<Battery>) {
    let Some(Battery { percent, charging }) = battery else { return };
    let case = Area::new(BATTERY.left + 2, 5, BATTERY.right - 4, 15);
    let cell = case.grown(-2);
    let charge = 1 + (cell.right - cell.left - 1) * i32::from(percent.min(100)) / 100;
    let colour = match percent {
        _ if charging => palette::LEGAL,
        ..=LOW_PERCENT => palette::LOSS,
        _ => palette::PAPER,
    };
    canvas.fill(BATTERY, palette::BAR);
    canvas.fill(case, palette::MUTED);
    canvas.fill(Area::new(case.right, 8, case.right + 2, 12), palette::MUTED);
    canvas.fill(case.grown(-1), palette::BAR);
    canvas.fill(Area { right: cell.left + charge, ..cell }, colour);
}
