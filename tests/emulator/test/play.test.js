// The firmware's UF2 plays as the simulator does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PICOSYSTEM } from "../src/boards.js";
import { PowerCut } from "../src/flash.js";
import { Restart } from "../src/handheld.js";
import { SIDE } from "../src/panel.js";
import { bundledGames, Firmware, selfPlayKeys } from "../src/pocketlud.js";
import { interruptSelfPlay } from "../src/response.js";

const firmware = new Firmware(PICOSYSTEM);

/**
 * @param {import("../src/handheld.js").Handheld} handheld
 * @param {string} words What the log says before the number of an event.
 */
function logged(handheld, words) {
  return Number(handheld.log.find(new RegExp(`${words} event (\\d+)`))?.[1] ?? -1);
}

test("a game is picked with the buttons and played to its end, as in the simulator", () => {
  const starters = Object.values(bundledGames()).filter(({ starter }) => starter);
  const fromTheEnd = starters.filter(({ title }) => title.toLowerCase() >= "tic-tac-toe").length;
  let keys = `up*${fromTheEnd} a up*2 right*3 down*2 a`;
  const flash = firmware.flash();
  const handheld = firmware.switchOn(flash);
  handheld.settle();
  handheld.keys(keys);
  assert(handheld.log.find(/opened tic-tac-toe/));
  for (let turn = 0; turn < 5 && !handheld.log.find(/game is over/); turn++) {
    handheld.keys("a");
    keys += " a";
  }
  assert(
    handheld.log.find(/game is over: (A draw|The computer wins)/),
    handheld.log.lines.join("\n"),
  );

  const simulated = firmware.simulate(keys);
  assert(flash.saves.equals(simulated.saves), "the saves differ");
  const isBattery = (/** @type {number} */ index) => index < 20 * SIDE && index % SIDE >= 218;
  const differences = simulated.pixels.filter(
    (pixel, index) => pixel !== handheld.panel.pixels[index] && !isBattery(index),
  );
  assert.equal(differences.length, 0, "pixels differ");
  assert(
    handheld.stack.used <= 0.75 * handheld.stack.size,
    `${handheld.stack.used} bytes of stack`,
  );
});

for (const [game, events] of Object.entries({ chess: 4, hex: 4, backgammon: 7 })) {
  test(`the ARM build and the host choose the same moves in ${game}`, () => {
    const flash = firmware.selfPlay(game, 3);
    const handheld = firmware.switchOn(flash);
    handheld.runUntil(() => logged(handheld, "resumed after") >= 0, 1000);
    const last = logged(handheld, "resumed after") + events;
    handheld.runUntil(() => logged(handheld, "saved") === last, 20_000);
    // Saves are only appended to, so the longer game has every byte of the shorter.
    const { saves } = firmware.simulate(`${selfPlayKeys(3)} wait:30000`, game);
    assert(flash.saves.every((byte, index) => byte === 0xff || byte === saves[index]));
    assert(
      handheld.stack.used <= 0.75 * handheld.stack.size,
      `${handheld.stack.used} bytes of stack`,
    );
  });
}

for (const game of ["backgammon", "hex"]) {
  test(`a button shows within 100 ms while the computer plays ${game}`, () => {
    const { handheld, boot, menu, board } = interruptSelfPlay(firmware, game);
    assert(!handheld.log.find(/the game is over/));
    assert(boot <= 1000 && menu <= 100 && board <= 100, JSON.stringify({ boot, menu, board }));
  });
}

test("power cuts, one after another, lose no move that was saved", () => {
  const flash = firmware.flash("connect-four");
  let saved = -1;
  // The first cuts fall in the erases and writes that start a game, and the others in its moves.
  for (const operations of [0, 1, 3, 5, 1, 3, 5, 0, 0, 2, 1]) {
    flash.cutAt = flash.operations + operations;
    const handheld = firmware.switchOn(flash);
    assert.throws(() => handheld.keys("wait:600 a*9"), PowerCut);
    const resumed = logged(handheld, "resumed after");
    assert([saved, saved + 1].includes(resumed), `saved ${saved}, resumed ${resumed}`);
    saved = Math.max(resumed, logged(handheld, "saved"));
  }
  assert(saved >= 3);
});

test("a fault is logged, and the restart returns to the game", () => {
  const flash = firmware.flash("tic-tac-toe");
  const before = firmware.switchOn(flash);
  before.keys("wait:600 a a a");
  before.cores.fault(0);
  assert.throws(() => before.run(1000), Restart);
  assert(before.log.find(/^error: panicked at .*hard fault at 0x10/s));
  const after = firmware.switchOn(flash);
  after.settle();
  assert.equal(logged(after, "resumed after"), 2);
});
