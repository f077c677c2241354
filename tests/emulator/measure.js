// Prints the tables of docs/device.md.
// Usage: node measure.js [--only play|search] [--summary] [--profile] [GAME...]

import { parseArgs } from "node:util";
import { PICOSYSTEM } from "./src/boards.js";
import { CYCLES_PER_MS } from "./src/handheld.js";
import { bundledGames, Firmware } from "./src/pocketlud.js";
import { Profile } from "./src/profile.js";
import { interruptSelfPlay, latency } from "./src/response.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    summary: { type: "boolean" },
    profile: { type: "boolean" },
  },
});
const games = positionals.length > 0 ? positionals : Object.keys(bundledGames());

/** @param {(string | number)[]} cells */
function row(...cells) {
  const show = (/** @type {string | number} */ cell) =>
    typeof cell === "number" ? Math.round(cell).toLocaleString("en") : cell;
  console.log(`| ${cells.map(show).join(" | ")} |`);
}

/** @param {string[]} titles */
function table(...titles) {
  console.log();
  row(...titles);
  row(...titles.map((_, column) => (column === 0 ? "---" : "---:")));
}

/**
 * A row for each game, or with `--summary` a row for each figure.
 * @param {string[]} titles
 * @param {(game: string) => [string, ...number[]]} measure Gives a game's name and its figures.
 */
function overGames(titles, measure) {
  if (!values.summary) {
    table("Game", ...titles);
    for (const game of games) row(...measure(game));
    return;
  }
  const rows = games.map(measure);
  table(`Over ${games.length} games`, "Least", "Median", "Most", "The most is in");
  for (const [index, title] of titles.entries()) {
    const figure = (/** @type {(string | number)[]} */ cells) => Number(cells[index + 1]);
    const sorted = rows.toSorted((one, other) => figure(one) - figure(other));
    const marks = [0, sorted.length >> 1, sorted.length - 1].map((place) => sorted[place]);
    row(title, ...marks.map(figure), marks[2][0]);
  }
}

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
  row("Stack used after a move, a replay, an undo and a hint, bytes", handheld.stack.used);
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
  row("Stack, bytes", handheld.stack.size);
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
  return [game, searchKb, handheld.stack.used, events, boot, menu, board];
}

function measureSearch() {
  const bench = new Firmware(PICOSYSTEM, "--bench");
  const handheld = bench.switchOn(bench.flash(...games));
  const profile = new Profile(handheld);
  let [cycles, waits] = [0, 0];
  const nextSearch = () => {
    handheld.runUntil(() => handheld.log.lines.length > 0, 60_000);
    const line = handheld.log.lines.shift() ?? "";
    const [, game, nodes, work, microseconds] = /in (.*): (\d+) nodes, (\d+) work, (\d+) us/.exec(
      line,
    ) ?? [line, line];
    const waitShare = (profile.waits - waits) / (handheld.cycles - cycles);
    [cycles, waits] = [handheld.cycles, profile.waits];
    if (values.profile) console.error(`${line}\n${profile.takeReport()}`);
    const perWork = (Number(microseconds) * CYCLES_PER_MS) / 1000 / Number(work);
    return {
      game,
      cells: [(1e6 * Number(nodes)) / Number(microseconds), perWork, 100 * waitShare],
    };
  };
  const titles = (/** @type {string} */ search, /** @type {string} */ unit) =>
    [`${unit}/s`, "cycles/work", "flash waits, %"].map((figure) => `${search} ${figure}`);
  overGames([...titles("Alpha-beta", "nodes"), ...titles("UCT", "playouts")], () => {
    const [alphaBeta, uct] = [nextSearch(), nextSearch()];
    return [alphaBeta.game, ...alphaBeta.cells, ...uct.cells];
  });
}

if (values.only !== "search") {
  const firmware = new Firmware(PICOSYSTEM);
  measureLibrary(firmware);
  overGames(
    ["Search KB", "Stack bytes", "Events saved", "Power-on, ms", "Menu, ms", "Board, ms"],
    (game) => measurePlay(firmware, game),
  );
}
if (values.only !== "play") measureSearch();
