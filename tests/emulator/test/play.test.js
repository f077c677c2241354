// The firmware's UF2 plays as the simulator does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PICO2_LCD13, PICOSYSTEM } from "../src/boards.js";
import { SIDE } from "../src/panel.js";
import { bundledGames, Firmware, selfPlayKeys } from "../src/pocketlud.js";
import { interruptSelfPlay } from "../src/response.js";
import { checkStack } from "../src/stack.js";

/** A board of each chip, the events compared in each game, and the games whose buttons are timed. */
const PLANS = [
  {
    board: PICOSYSTEM,
    searchKb: 128,
    compared: { chess: 4, hex: 4, backgammon: 7 },
    timed: ["backgammon", "hex"],
  },
  { board: PICO2_LCD13, searchKb: 352, compared: { chess: 2 }, timed: ["hex"] },
];

/**
 * @param {Firmware} firmware
 * @param {string} game
 * @param {number} events
 */
function compareMoves(firmware, game, events) {
  const flash = firmware.selfPlay(game, 3);
  const handheld = firmware.switchOn(flash);
  handheld.runUntil(() => handheld.log.event("resumed after") >= 0, 1000);
  const last = handheld.log.event("resumed after") + events;
  handheld.runUntil(() => handheld.log.event("saved") === last, 20_000);
  // Saves are only appended to, so the longer game has every byte of the shorter.
  const { saves } = firmware.simulate(`${selfPlayKeys(3)} wait:30000`, game);
  assert(flash.saves.every((byte, index) => byte === 0xff || byte === saves[index]));
  checkStack(handheld.stack);
}

for (const { board, searchKb, compared, timed } of PLANS) {
  const firmware = Firmware.of(board);

  test(`${board.name}: a game is picked with the buttons and played to its end, as in the simulator`, () => {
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
    checkStack(handheld.stack);
  });

  for (const [game, events] of Object.entries(compared)) {
    test(`${board.name}: the ARM build and the host choose the same moves in ${game}`, () => {
      compareMoves(firmware, game, events);
    });
  }

  for (const game of timed) {
    test(`${board.name}: a button shows within 100 ms while the computer plays ${game}`, () => {
      const { handheld, boot, menu, board } = interruptSelfPlay(firmware, game);
      assert(!handheld.log.find(/the game is over/));
      assert(Number(handheld.log.find(/with (\d+) words to search/)?.[1]) >= searchKb * 256);
      checkStack(handheld.stack);
      assert(boot <= 1000 && menu <= 100 && board <= 100, JSON.stringify({ boot, menu, board }));
    });
  }
}

test("picosystem: the ARM build and the host choose the same moves in a GDL game", () => {
  const firmware = Firmware.of(PICOSYSTEM).carrying("host-tools/tests/samples/noughts.kif");
  compareMoves(firmware, "noughts", 3);
});

test("picosystem: a move sounds the piezo at its pitch, and leaves it low", () => {
  const [firmware, piezo] = [Firmware.of(PICOSYSTEM), 11];
  const handheld = firmware.switchOn(firmware.flash("tic-tac-toe"));
  handheld.settle();
  handheld.keys("a a a!");
  handheld.runUntil(() => handheld.pulses(piezo).share > 0, 2000);
  handheld.runUntil(() => handheld.pulses(piezo).share > 0.49, 1);
  assert(Math.abs(handheld.pulses(piezo).hertz - 1047) < 5, `${handheld.pulses(piezo).hertz} Hz`);
  handheld.settle();
  handheld.keys("wait:200");
  assert.equal(handheld.pulses(piezo).share, 0);
});
