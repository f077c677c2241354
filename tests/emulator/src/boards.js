// The boards as their makers document them, kept apart from the firmware's own account.

import assert from "node:assert/strict";
import { RP2040_MODEL, RP2350_MODEL } from "./chips.js";

/** @typedef {"up" | "down" | "left" | "right" | "a" | "b" | "x" | "y"} Button */

/**
 * @typedef {object} Board
 * @property {string} name
 * @property {import("./chips.js").Model} model
 * @property {number} flashBytes
 * @property {number} spi
 * @property {{sck: number, mosi: number, cs: number, dc: number, backlight: number}} display
 * @property {number} upright The panel's MADCTL for an upright picture.
 * @property {{gates: number, vcom: number}} voltages The panel's GCTRL and VCOMS.
 * @property {Record<Button, number>} buttons
 * @property {{channel: number, divider: number, notCharging: number, usbPower: number}} [battery]
 */

/** @type {Board} */
export const PICOSYSTEM = {
  name: "picosystem",
  model: RP2040_MODEL,
  flashBytes: 16 << 20,
  spi: 0,
  display: { sck: 6, mosi: 7, cs: 5, dc: 9, backlight: 12 },
  upright: 0x04,
  voltages: { gates: 0x14, vcom: 0x25 },
  buttons: { up: 23, down: 20, left: 22, right: 21, a: 18, b: 19, x: 17, y: 16 },
  battery: { channel: 0, divider: 3, notCharging: 24, usbPower: 2 },
};

/** @type {Board} */
export const PICO_LCD13 = {
  name: "pico-lcd13",
  model: RP2040_MODEL,
  flashBytes: 2 << 20,
  spi: 1,
  display: { sck: 10, mosi: 11, cs: 9, dc: 8, backlight: 13 },
  upright: 0x70,
  voltages: { gates: 0x35, vcom: 0x19 },
  buttons: { up: 2, down: 18, left: 16, right: 20, a: 15, b: 17, x: 19, y: 21 },
};

/** @type {Board} */
export const PICO2_LCD13 = {
  ...PICO_LCD13,
  name: "pico2-lcd13",
  model: RP2350_MODEL,
  flashBytes: 4 << 20,
};

export const BOARDS = [PICOSYSTEM, PICO_LCD13, PICO2_LCD13];

/** @param {string} name */
export function boardNamed(name) {
  const board = BOARDS.find((board) => board.name === name);
  assert(board, `the boards are ${BOARDS.map((board) => board.name).join(", ")}`);
  return board;
}
