// Prints the tables of docs/device.md.
// Usage: node measure.js [--board NAME] [--only play|resume|search] [--summary] [--profile] [GAME...]

import { parseArgs } from "node:util";
import { boardNamed, PICOSYSTEM } from "./src/boards.js";
import { bundledGames, Firmware } from "./src/pocketlud.js";
import { interruptSelfPlay, latency } from "./src/response.js";
import { measureSearch } from "./src/search-rates.js";
import { overGames, row, table } from "./src/tables.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    board: { type: "string", default: PICOSYSTEM.name },
    only: { type: "string" },
    summary: { type: "boolean" },
    profile: { type: "boolean" },
  },
});
const games = positionals.length > 0 ? positionals : Object.keys(bundledGames());

/**
 * A person's own presses, on the board whose pieces take the most stack.
 * @param {Firmware} firmware
 */
function measurePerson(firmware) {
  const handheld = firmware.switchOn(firmware.flash("chess"));
  handheld.settle();
  handheld.keys("a a");
  row("Moving the cursor in chess, ms", latency(handheld, "right"));
  row("Picking a piece up, ms", latency(handheld, "a"));
  handheld.keys("a b x a x a");
  row("Stack used after a move, a replay, an undo and a hint, bytes", handheld.stack.core0.used);
}

/** @param {Firmware} firmware */
function measureLibrary(firmware) {
  const handheld = firmware.switchOn();
  handheld.settle();
  table("Figure", "Value");
  row("Firmware, bytes", firmware.report.firmware_bytes);
  row(
    `Pack of ${firmware.report.games} games with their tables, bytes`,
    firmware.report.pack_bytes,
  );
  row("Stack, bytes", handheld.stack.core0.size);
  row("Power-on to the library, ms", handheld.changedAt);
  row("Next game in the list, ms", latency(handheld, "down"));
  row("Next shelf, ms", latency(handheld, "right"));
  measurePerson(firmware);
}

/**
 * @param {Firmware} firmware
 * @param {string} game
 * @returns {[string, ...number[]]}
 */
function measurePlay(firmware, game) {
  const { handheld, boot, menu, board } = interruptSelfPlay(firmware, game);
  const number = (/** @type {RegExp} */ pattern) => Number(handheld.log.find(pattern)?.[1]);
  const searchKb = number(/with (\d+) words to search/) / 256;
  const events = number(/resumed after event (\d+)/);
  const stacks = Object.values(handheld.stack).map(({ used }) => used);
  return [game, searchKb, ...stacks, events, boot, menu, board];
}

/**
 * A whole game at level 1, or as much as half an hour holds.
 * @param {Firmware} firmware
 * @param {string} game
 * @returns {[string, ...number[]]}
 */
function measureResume(firmware, game) {
  const handheld = firmware.switchOn(firmware.selfPlay(game, 1, "wait:1800000"));
  handheld.runUntil(() => Boolean(handheld.log.find(/opened/)), 5000);
  const start = handheld.now;
  handheld.runUntil(() => handheld.log.event("resumed after") >= 0, 20_000);
  const [events, ms] = [handheld.log.event("resumed after"), handheld.now - start];
  return [game, events, ms, (1000 * ms) / events];
}

if ((values.only ?? "play") === "play") {
  const firmware = new Firmware(boardNamed(values.board));
  measureLibrary(firmware);
  overGames(
    games,
    values.summary,
    [
      "Search KB",
      "Stack bytes",
      "Beside core 1",
      "Core 1",
      "Events saved",
      "Power-on, ms",
      "Menu, ms",
      "Board, ms",
    ],
    (game) => measurePlay(firmware, game),
  );
}
if ((values.only ?? "resume") === "resume") {
  const firmware = new Firmware(boardNamed(values.board));
  const heads = ["Events saved", "Resuming, ms", "For 1,000 events, ms"];
  overGames(games, values.summary, heads, (game) => measureResume(firmware, game));
}
if ((values.only ?? "search") === "search") measureSearch(games, values);
