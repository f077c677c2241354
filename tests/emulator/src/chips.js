// The two chips, as their datasheets describe them.

import { RP2040, RP2350 } from "rp2350js";
import { connectQmi } from "./qmi.js";
import { connectSsi } from "./ssi.js";

/** @typedef {RP2040 | RP2350} Chip */
/** @typedef {RP2040["core0"] | import("rp2350js").CortexM33Core} Core */

/**
 * @typedef {object} Model
 * @property {() => Chip} create
 * @property {typeof connectSsi} connectFlash
 * @property {number[]} families The UF2 families that its bootloader writes to flash.
 * @property {number} ringHz The ring oscillator, which it boots on.
 * @property {(millivolts: number) => number} ratedHz The fastest clock at a core voltage.
 * @property {number} watchdogHz
 * @property {number} dividerPoint The bits of fraction in a clock's divider.
 * @property {number} counter Where the frequency counter's registers start among the clocks'.
 * @property {number} core1Power The bit of core 1 in the power-on state machine.
 * @property {Record<Part, number>} at The address of each part.
 * @property {number[]} passive The addresses of parts that only need to hold what is written.
 */

/**
 * @typedef {"clocks" | "psm" | "crystal" | "pllSys" | "pllUsb" | "spi0" | "spi1" | "pwm" |
 *   "watchdog" | "ring" | "regulator"} Part
 */

/** @type {Model} */
export const RP2040_MODEL = {
  create: () => new RP2040(),
  connectFlash: connectSsi,
  families: [0xe48b_ff56],
  ringHz: 6.5e6,
  ratedHz: (millivolts) => (millivolts >= 1150 ? 200e6 : 133e6),
  // Erratum RP2040-E1: it counts twice for each tick.
  watchdogHz: 2e6,
  dividerPoint: 8,
  counter: 0x80,
  core1Power: 16,
  at: {
    clocks: 0x4000_8000,
    psm: 0x4001_0000,
    crystal: 0x4002_4000,
    pllSys: 0x4002_8000,
    pllUsb: 0x4002_c000,
    spi0: 0x4003_c000,
    spi1: 0x4004_0000,
    pwm: 0x4005_0000,
    watchdog: 0x4005_8000,
    ring: 0x4006_0000,
    regulator: 0x4006_4000,
  },
  passive: [0x1400_0000],
};

/** @type {Model} */
export const RP2350_MODEL = {
  create: () => new RP2350({ coreArch: "arm" }),
  connectFlash: connectQmi,
  families: [0xe48b_ff57, 0xe48b_ff59],
  ringHz: 11e6,
  ratedHz: () => 150e6,
  watchdogHz: 1e6,
  dividerPoint: 16,
  counter: 0x8c,
  core1Power: 24,
  at: {
    clocks: 0x4001_0000,
    psm: 0x4001_8000,
    crystal: 0x4004_8000,
    pllSys: 0x4005_0000,
    pllUsb: 0x4005_8000,
    spi0: 0x4008_0000,
    spi1: 0x4008_8000,
    pwm: 0x400a_8000,
    watchdog: 0x400d_8000,
    ring: 0x400e_8000,
    regulator: 0x4010_0000,
  },
  passive: [0x4003_0000, 0x4006_0000, 0x4006_8000, 0x400c_8000, 0x4010_8000],
};
