//! Estimates the battery's charge from its voltage.

use crate::hal::adc::{Adc, AdcPin};
use crate::hal::gpio::{DynPinId, FunctionSioInput, Pin, PullNone, PullUp};
use embedded_hal::digital::InputPin;
use pocketlud_firmware::hardware::Battery;

use crate::wiring::{BatteryWiring, Pins};

const REFERENCE_MILLIVOLTS: u32 = 3300;
const FULL_SCALE: u32 = 4096;
const SAMPLES: u32 = 16;

pub struct Gauge {
    adc: Adc,
    sense: AdcPin<Pin<DynPinId, FunctionSioInput, PullNone>>,
    not_charging: Pin<DynPinId, FunctionSioInput, PullUp>,
    usb_power: Option<Pin<DynPinId, FunctionSioInput, PullNone>>,
    wiring: BatteryWiring,
}

impl Gauge {
    pub fn new(adc: Adc, wiring: BatteryWiring, usb_power: Option<u8>, pins: &mut Pins) -> Self {
        let Ok(sense) = AdcPin::new(pins.take(wiring.sense)) else {
            defmt::panic!("GPIO {=u8} has no ADC", wiring.sense)
        };
        let usb_power = usb_power.map(|pin| pins.take(pin));
        Self { adc, sense, not_charging: pins.take(wiring.not_charging), usb_power, wiring }
    }

    pub fn millivolts(&mut self) -> Option<u32> {
        let samples = (0..SAMPLES).map(|_| self.adc.read(&mut self.sense).ok().map(u32::from));
        let mean = samples.sum::<Option<u32>>()? / SAMPLES;
        Some(mean * self.wiring.divider * REFERENCE_MILLIVOLTS / FULL_SCALE)
    }

    pub fn read(&mut self) -> Option<Battery> {
        let (millivolts, range) = (self.millivolts()?, &self.wiring.millivolts);
        let percent = millivolts.saturating_sub(range.start) * 100 / range.len() as u32;
        let is_plugged_in = self.usb_power.as_mut().is_none_or(|pin| pin.is_high() == Ok(true));
        let charging = is_plugged_in && self.not_charging.is_low() == Ok(true);
        Some(Battery { percent: percent.min(100) as u8, charging })
    }
}
