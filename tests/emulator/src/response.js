// How soon the screen answers a button.

import { SIDE } from "./panel.js";

/** Each leaves the computer at another stage: starting a search, deep in it, or showing a move. */
const MOMENTS = ["wait:100 a! wait:150 a! wait:100", "", "wait:70", "wait:70 a!", "a! wait:35"];

/** How often A is pressed beforehand. Each press forces a move or skips an animation. */
const OPENINGS = [60, 45, 15];

/**
 * The milliseconds from a button going down to the last pixel that it changes.
 * @param {import("./handheld.js").Handheld} handheld
 * @param {import("./boards.js").Button} button
 */
export function latency(handheld, button) {
  const start = handheld.now;
  handheld.keys(button);
  return handheld.changedAt - start;
}

/**
 * Runs until a screenful of pixels has been sent.
 * @param {import("./handheld.js").Handheld} handheld
 * @param {() => void} [cause] What is done first.
 */
function awaitFrame(handheld, cause) {
  const frame = handheld.panel.written + SIDE * SIDE;
  cause?.();
  handheld.runUntil(() => handheld.panel.written >= frame, 5000);
}

/**
 * Boots into a game that the computer plays against itself, and opens and closes the menu.
 * A game that ends meanwhile is played again from earlier, since A would then start a new one.
 * @param {import("./pocketlud.js").Firmware} firmware
 * @param {string} game
 */
export function interruptSelfPlay(firmware, game) {
  for (const presses of OPENINGS) {
    const times = interruptAfter(presses, firmware, game);
    if (!times.handheld.log.find(/the game is over/)) return times;
  }
  return interruptAfter(0, firmware, game);
}

/**
 * @param {number} presses
 * @param {import("./pocketlud.js").Firmware} firmware
 * @param {string} game
 */
function interruptAfter(presses, firmware, game) {
  const handheld = firmware.switchOn(firmware.selfPlay(game, 5, "a! ".repeat(presses)));
  handheld.runUntil(() => Boolean(handheld.log.find(/resumed/)), 5000);
  awaitFrame(handheld);
  const times = { boot: handheld.now, menu: 0, board: 0 };
  MOMENTS.forEach((keys, index) => {
    handheld.keys(`${index > 0 ? "b!" : ""} ${keys}`);
    times.menu = Math.max(times.menu, latency(handheld, "x"));
  });
  const start = handheld.now;
  awaitFrame(handheld, () => handheld.setButton("b", true));
  times.board = handheld.now - start;
  return { handheld, ...times };
}
