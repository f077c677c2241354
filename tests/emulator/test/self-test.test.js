// The self-test passes sound hardware, and names each fault that is put in its way.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, PICOSYSTEM } from "../src/boards.js";
import { SIDE } from "../src/panel.js";
import { Firmware, selfTestOf } from "../src/pocketlud.js";
import { checkStack } from "../src/stack.js";

/** @typedef {import("../src/handheld.js").Handheld} Handheld */

const GREEN = 0x07e0;
/** A pixel in each key of the picture. */
const KEYS = {
  up: [53, 156],
  down: [53, 194],
  left: [29, 175],
  right: [77, 175],
  a: [193, 175],
  b: [169, 194],
  x: [169, 156],
  y: [145, 175],
};

/**
 * What the self-test last said of each part.
 * @param {Handheld} handheld
 */
function findings({ log }) {
  const matches = log.lines.map((line) => /self-test of (\w+): (.*)/.exec(line));
  return Object.fromEntries(matches.flatMap((match) => (match ? [match.slice(1)] : [])));
}

for (const board of BOARDS) {
  test(`${board.name}: the self-test passes, shows each button and leaves the saves alone`, () => {
    const firmware = Firmware.of(board);
    const flash = firmware.selfPlay("tic-tac-toe", 1);
    const saves = Buffer.from(flash.saves);
    const handheld = selfTestOf(firmware.switchOn(flash));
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
    handheld.run(100);
    assert.deepEqual(findings(handheld), {
      Flash: "[OK] written and read back",
      Clock: `[OK] ${board.model.ratedHz(1150) / 1e6} MHz`,
      Battery: board.battery ? "[OK] 3.90 V, 84%" : "[-] none",
      Cores: "[OK] both run, and agree",
      Buttons: "[OK] all eight work",
    });
    assert(flash.saves.equals(saves));
    checkStack(handheld.stack);
  });
}

/** @type {[string, string, (handheld: Handheld) => void][]} */
const FAULTS = [
  ["Flash", "a write did not read back", ({ flash }) => (flash.isProtected = true)],
  ["Clock", "150 MHz, not 200", ({ clocks }) => (clocks.pllError = 0.75)],
  ["Battery", "0.00 V is out of range", (handheld) => handheld.setBattery(0, false)],
  ["Cores", "the second does not run", ({ cores }) => (cores.isCore1Dead = true)],
  ["Cores", "their sums differ", breakCore1sStack],
  ["Buttons", "Left is stuck", (handheld) => handheld.setButton("left", true)],
];

/**
 * A word of RAM that only core 1 uses is stuck at 0.
 * @param {Handheld} handheld
 */
function breakCore1sStack({ chip, cores, elf }) {
  const address = elf.address("_core1_stack_start") - 1024;
  cores.onTurn = () => chip.writeUint32(address, 0);
}

for (const [part, detail, inject] of FAULTS) {
  test(`the self-test reports only "${part}: ${detail}"`, () => {
    const handheld = Firmware.of(PICOSYSTEM).switchOn();
    inject(handheld);
    selfTestOf(handheld).run(6000);
    const failures = Object.entries(findings(handheld)).filter(([, text]) => /FAIL/.test(text));
    assert.deepEqual(failures, [[part, `[FAIL] ${detail}`]]);
  });
}

test("the screen is lit while the cores are tested, which may hang", () => {
  const handheld = Firmware.of(PICOSYSTEM).switchOn();
  handheld.setButton("y", true);
  handheld.runUntil(() => handheld.panel.written > 0 && !handheld.chip.core[1].waiting, 2000);
  assert(handheld.backlight > 0);
});

test("the battery counts as charging only while USB gives power", () => {
  for (const pluggedIn of [true, false]) {
    const handheld = Firmware.of(PICOSYSTEM).switchOn();
    handheld.setBattery(3900, true, pluggedIn);
    assert.equal(findings(selfTestOf(handheld)).Battery.endsWith("charging"), pluggedIn);
  }
});
