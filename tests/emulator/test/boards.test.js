// Each board's wiring and power saving.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS } from "../src/boards.js";
import { RAM_BASE } from "../src/bus.js";
import { SIDE } from "../src/panel.js";
import { Firmware } from "../src/pocketlud.js";

const PACK_AT = 640 * 1024;
const GREEN = 0x07e0;
/** A pixel in each key of the test card. */
const KEYS = {
  up: [52, 122],
  down: [52, 178],
  left: [24, 150],
  right: [80, 150],
  a: [196, 150],
  b: [168, 178],
  x: [168, 122],
  y: [140, 150],
};

for (const board of BOARDS) {
  const firmware = new Firmware(board);

  test(`${board.name}: a truncated pack is reported, and the test card shows each button`, () => {
    const flash = firmware.flash();
    flash.bytes.fill(0xff, PACK_AT + 8192, PACK_AT + firmware.report.pack_bytes);
    const handheld = firmware.switchOn(flash);
    handheld.settle();
    assert(handheld.log.find(/pack is cut short/));
    handheld.keys("a");
    for (const button of /** @type {import("../src/boards.js").Button[]} */ (Object.keys(KEYS))) {
      handheld.setButton(button, true);
      handheld.run(100);
      const lit = Object.entries(KEYS).filter(
        ([, [x, y]]) => handheld.panel.pixels[y * SIDE + x] === GREEN,
      );
      assert.deepEqual(
        lit.map(([name]) => name),
        [button],
      );
      handheld.setButton(button, false);
    }
  });

  test(`${board.name}: the engine's interpreters run from RAM`, () => {
    for (const pattern of [/pocketlud_engine.*run_narrow/, /pocketlud_engine.*run_wide/]) {
      const symbols = firmware.elf.symbols.filter(({ name }) => pattern.test(name));
      assert(symbols.some(({ value, size }) => value >= RAM_BASE && size > 4096));
    }
  });

  test(`${board.name}: when idle the core sleeps, the backlight dims and any battery is read`, () => {
    const handheld = firmware.switchOn();
    handheld.settle();
    const [{ cycles, backlight }, { changes }] = [handheld, handheld.panel];
    handheld.setBattery(3000, false);
    handheld.run(50_000);
    assert(handheld.cycles - cycles < 0.01 * 50 * handheld.cores.hertz);
    assert(handheld.backlight > 0 && handheld.backlight < backlight / 2);
    assert.equal(handheld.panel.changes > changes, Boolean(board.battery));
    handheld.keys("down");
    assert.equal(handheld.backlight, backlight);
  });
}
