// Each board's wiring and power saving.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, PICOSYSTEM } from "../src/boards.js";
import { RAM_BASE } from "../src/bus.js";
import { Firmware } from "../src/pocketlud.js";

const PACK_AT = 640 * 1024;
const [GCTRL, VCOMS, GAMMA] = [0xb7, 0xbb, 0xe0];

for (const board of BOARDS) {
  const firmware = Firmware.of(board);

  test(`${board.name}: a truncated pack is reported, on a panel set up as its maker says`, () => {
    const flash = firmware.flash();
    flash.bytes.fill(0xff, PACK_AT + 8192, PACK_AT + firmware.report.pack_bytes);
    const handheld = firmware.switchOn(flash);
    handheld.settle();
    assert(handheld.log.find(/pack is cut short/));
    const [gates, vcom, gamma] = [GCTRL, VCOMS, GAMMA].map((code) =>
      handheld.panel.argumentsOf(code),
    );
    assert.deepEqual(
      [gates, vcom, gamma?.length],
      [[board.voltages.gates], [board.voltages.vcom], 14],
    );
  });

  test(`${board.name}: the clock is at its rating for work and slow between, under the same backlight`, () => {
    const handheld = firmware.switchOn();
    handheld.settle();
    const { backlight } = handheld;
    const rates = new Set();
    handheld.setButton("down", true);
    for (let millisecond = 0; millisecond < 200; millisecond++) {
      handheld.run(1);
      rates.add(handheld.cores.hertz);
      assert(Math.abs(handheld.backlightHz - 3800) < 40, `${handheld.backlightHz} Hz`);
      assert.equal(handheld.backlight, backlight);
    }
    assert.deepEqual(rates, new Set([12e6, board.model.ratedHz(1150)]));
    assert.equal(handheld.cores.hertz, 12e6);
  });

  test(`${board.name}: the firmware is within its limit`, () => {
    assert(firmware.report.firmware_bytes <= 384 * 1024, `${firmware.report.firmware_bytes} bytes`);
  });

  test(`${board.name}: the engine's interpreters run from RAM`, () => {
    for (const pattern of [/pocketlud_engine.*run_narrow/, /pocketlud_engine.*run_wide/]) {
      const symbols = firmware.elf.symbols.filter(({ name }) => pattern.test(name));
      assert(symbols.some(({ value, size }) => value >= RAM_BASE && size > 4096));
    }
  });

  test(`${board.name}: when idle the cores sleep, the backlight dims and any battery is read`, () => {
    const handheld = firmware.switchOn();
    handheld.settle();
    const [{ cycles, backlight }, { changes }] = [handheld, handheld.panel];
    handheld.setBattery(3000, false);
    handheld.run(50_000);
    assert(handheld.cycles - cycles < 0.01 * 50 * 12e6);
    assert(handheld.backlight > 0 && handheld.backlight < backlight / 2);
    assert(handheld.backlight / handheld.backlightHz >= 2e-6);
    assert.equal(handheld.panel.changes > changes, Boolean(board.battery));
    handheld.keys("down");
    assert.equal(handheld.backlight, backlight);
  });
}

test("a fork and a join take a few hundred cycles at most", () => {
  const handheld = Firmware.of(PICOSYSTEM).switchOn();
  const { cores, elf } = handheld;
  const runBoth = elf.symbols.find(
    ({ name, size }) => size > 0 && /SecondCore8run_both/.test(name),
  );
  assert(runBoth);
  // The first call, at boot, is given nothing to do.
  /** @type {number[]} */
  const times = [];
  cores.onTurn = (address, cycles) => {
    const isInside = address >= runBoth.value - 1 && address < runBoth.value + runBoth.size;
    if (isInside) times.push(cores.current.cycles - cycles, cores.current.cycles);
  };
  handheld.run(300);
  const cycles = Math.max(...times) - Math.min(...times);
  assert(cycles > 0 && cycles <= 400, `${cycles} cycles`);
});
