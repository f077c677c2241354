// Power cuts, faults and hangs cost no move.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, PICOSYSTEM } from "../src/boards.js";
import { PowerCut } from "../src/flash.js";
import { Restart } from "../src/handheld.js";
import { Firmware, selfPlayKeys } from "../src/pocketlud.js";

/** @typedef {import("../src/handheld.js").Handheld} Handheld */

const WATCHDOG_MS = 8000;
/** `wfi` and a branch back to it: a hang that costs the emulator nothing. */
const HANG = 0xe7fd_bf30;

/**
 * @param {Handheld} handheld
 * @param {number} index
 */
function hang({ chip, elf }, index) {
  const address = elf.address("_stack_end") + 64;
  chip.writeUint32(address, HANG);
  Object.assign(chip.core[index], { PC: address, waiting: false });
}

/**
 * Runs until core 1 is in the middle of a job, which the self-test gives it.
 * @param {Handheld} handheld
 */
function awaitJob(handheld) {
  handheld.setButton("y", true);
  handheld.runUntil(() => handheld.panel.written > 0 && !handheld.chip.core[1].waiting, 2000);
  return handheld;
}

for (const board of BOARDS) {
  test(`${board.name}: power cuts in one write after another lose no move that was saved`, () => {
    const firmware = Firmware.of(board);
    const flash = firmware.flash("connect-four");
    let saved = -1;
    // The first cuts fall in the erases and writes that start a game, and the others in its moves.
    for (const operations of board === PICOSYSTEM
      ? [0, 1, 3, 5, 1, 3, 5, 0, 0, 2, 1]
      : [0, 3, 9, 2]) {
      flash.cutAt = flash.operations + operations;
      const handheld = firmware.switchOn(flash);
      assert.throws(() => handheld.keys("wait:700 a*9"), PowerCut);
      const resumed = handheld.log.event("resumed after");
      assert([saved, saved + 1].includes(resumed), `saved ${saved}, resumed ${resumed}`);
      saved = Math.max(resumed, handheld.log.event("saved"));
    }
    assert(saved >= 3);
  });

  test(`${board.name}: power cuts while both cores think change nothing in its game`, () => {
    const firmware = Firmware.of(board);
    const flash = firmware.selfPlay("connect-four", 3);
    let saved = -1;
    for (const thinkingMs of [1, 7, 20]) {
      const handheld = firmware.switchOn(flash);
      const { log, chip } = handheld;
      handheld.runUntil(() => log.event("saved") >= 0, 5000);
      if (saved >= 0) assert.equal(log.event("resumed after"), saved);
      // The power goes at the end of a millisecond in which both were left running.
      let thought = 0;
      handheld.runUntil(
        () => chip.core.every(({ waiting }) => !waiting) && ++thought >= thinkingMs,
        5000,
      );
      saved = log.event("saved");
    }
    // Saves are only appended to, so the game that was never cut has every byte of this one.
    const { saves } = firmware.simulate(`${selfPlayKeys(3)} wait:30000`, "connect-four");
    assert(flash.saves.every((byte, index) => byte === 0xff || byte === saves[index]));
  });

  for (const core of [0, 1]) {
    test(`${board.name}: a fault on core ${core} is logged, and restarts the chip`, () => {
      const handheld = awaitJob(Firmware.of(board).switchOn());
      handheld.cores.fault(core);
      assert.throws(() => handheld.run(1000), Restart);
      assert(handheld.log.find(/^error: panicked at .*hard fault at 0x/s));
    });

    test(`${board.name}: the watchdog ends a hang on core ${core}`, () => {
      const handheld = awaitJob(Firmware.of(board).switchOn());
      hang(handheld, core);
      handheld.run(WATCHDOG_MS - 500);
      assert.throws(() => handheld.run(600), Restart);
    });
  }
}

test("the emulator refuses a write to flash while core 1 is in it", () => {
  const firmware = Firmware.of(PICOSYSTEM);
  const handheld = firmware.switchOn(firmware.flash("tic-tac-toe"));
  handheld.settle();
  handheld.chip.core[1].PC = handheld.elf.address("Reset") & ~1;
  assert.throws(() => handheld.keys("a a"), /under the other core/);
});

test("a restart returns to the game, unless it is the second within a minute", () => {
  const firmware = Firmware.of(PICOSYSTEM);
  let handheld = firmware.switchOn(firmware.flash("tic-tac-toe"));
  handheld.keys("wait:700 a a a");
  const resumedAfterHang = (/** @type {number} */ milliseconds) => {
    handheld.run(milliseconds);
    hang(handheld, 0);
    assert.throws(() => handheld.run(WATCHDOG_MS + 100), Restart);
    handheld = handheld.restarted();
    handheld.settle();
    return handheld.log.event("resumed after");
  };
  assert.deepEqual([0, 90_000, 0].map(resumedAfterHang), [2, 2, -1]);
});
