//! Estimates the battery's charge from its voltage.

use embedded_hal::digital::InputPin;
use pocketlud_firmware::hardware::Battery;
use rp2040_hal::adc::{Adc, AdcPin};
use rp2040_hal::gpio::{DynPinId, FunctionSioInput, Pin, PullNone, PullUp};

use crate::wiring::{BatteryWiring, Pins};

const REFERENCE_MILLIVOLTS: u32 = 3300;
const FULL_SCALE: u32 = 4096;
const SAMPLES: u32 = 16;

pub struct Gauge {
    adc: Adc,
    sense: AdcPin<Pin<DynPinId, FunctionSioInput, PullNone>>,
    not_charging: Pin<DynPinId, FunctionSioInput, PullUp>,
    wiring: BatteryWiring,
}

impl Gauge {
    pub fn new(adc: Adc, wiring: BatteryWiring, pins: &mut Pins) -> Self {
        let Ok(sense) = AdcPin::new(pins.take(wiring.sense)) else {
            panic!("GPIO {} has no ADC", wiring.sense)
        };
        Self { adc, sense, not_charging: pins.take(wiring.not_charging), wiring }
    }

    pub fn read(&mut self) -> Option<Battery> {
        let samples = (0..SAMPLES).map(|_| self.adc.read(&mut self.sense).ok().map(u32::from));
        let mean = samples.sum::<Option<u32>>()? / SAMPLES;
        let millivolts = mean * self.wiring.divider * REFERENCE_MILLIVOLTS / FULL_SCALE;
        let range = &self.wiring.millivolts;
        let percent = millivolts.saturating_sub(range.start) * 100 / range.len() as u32;
        let Ok(charging) = self.not_charging.is_low();
        Some(Battery { percent: percent.min(100) as u8, charging })
    }
}
