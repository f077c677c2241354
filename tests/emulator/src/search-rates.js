// How fast the bench firmware searches.

import assert from "node:assert/strict";
import { PICOSYSTEM } from "./boards.js";
import { Firmware } from "./pocketlud.js";
import { Profile } from "./profile.js";
import { overGames } from "./tables.js";

const LINE = /(\S+) on (\d) in (.*) from (\d+) to (\d+): (\d+) nodes, (\d+) work, (\d+) us/;

/**
 * @typedef {object} Search
 * @property {string} kind
 * @property {string} game
 * @property {number[]} task Its cores, the plies before its position, and its depth.
 * @property {number[]} effort Its nodes, work and microseconds.
 */

/**
 * Runs the bench firmware over `games`.
 * @param {string[]} games
 * @param {{profile?: boolean}} options
 * @returns {Search[]}
 */
function runBench(games, options) {
  const bench = new Firmware(PICOSYSTEM, "--bench");
  const handheld = bench.switchOn(bench.flash(...games));
  const profile = options.profile ? new Profile(handheld) : undefined;
  const searches = [];
  for (;;) {
    handheld.runUntil(() => handheld.log.lines.length > 0, 60_000);
    const line = handheld.log.lines.shift() ?? "";
    if (profile) console.error(`${line}\n${profile.takeReport()}`);
    if (line.endsWith("done")) return searches;
    const [, kind, cores, game, start, depth, ...effort] = LINE.exec(line) ?? assert.fail(line);
    searches.push({
      kind,
      game,
      task: [cores, start, depth].map(Number),
      effort: effort.map(Number),
    });
  }
}

/**
 * The summed effort on so many `cores`, at the greatest depth that one core and two both searched.
 * @param {Search[]} searches Of one kind in one game.
 * @param {number} cores
 */
function deepest(searches, cores) {
  const total = [0, 0, 0];
  for (const start of new Set(searches.map(({ task }) => task[1]))) {
    const on = (/** @type {number} */ count) =>
      searches.filter(({ task }) => task[0] === count && task[1] === start);
    const { effort } = on(cores)[Math.min(on(1).length, on(2).length) - 1];
    for (const index of total.keys()) total[index] += effort[index];
  }
  return { nodes: total[0], work: total[1], ms: total[2] / 1000 };
}

/**
 * @param {string[]} games
 * @param {{summary?: boolean, profile?: boolean}} options
 */
export function measureSearch(games, options) {
  const searches = runBench(games, options);
  const names = [...new Set(searches.map(({ game }) => game))];
  const titles = (/** @type {string} */ search, /** @type {string} */ unit) =>
    [`${unit}/s`, "work/ms", "on two cores, % of one"].map((figure) => `${search} ${figure}`);
  const columns = [...titles("Alpha-beta", "nodes"), ...titles("UCT", "playouts")];
  columns.push("Portfolio work/ms, with what was learnt");
  overGames(names, options.summary, columns, (name) => {
    const cells = (/** @type {string} */ wanted) => {
      const own = searches.filter(({ kind, game }) => kind === wanted && game === name);
      const [one, two] = [deepest(own, 1), deepest(own, 2)];
      const gain = (one.ms / two.ms) * (wanted === "uct" ? two.nodes / one.nodes : 1);
      return [(1000 * two.nodes) / two.ms, two.work / two.ms, 100 * gain];
    };
    const learnt = searches.filter(({ kind, game }) => kind === "portfolio" && game === name);
    const [work, micros] = [1, 2].map((at) => learnt.reduce((sum, it) => sum + it.effort[at], 0));
    return [name, ...cells("alpha-beta"), ...cells("uct"), (1000 * work) / micros];
  });
}
