// How fast the bench firmware searches.

import { PICOSYSTEM } from "./boards.js";
import { Firmware } from "./pocketlud.js";
import { Profile } from "./profile.js";
import { overGames } from "./tables.js";

/**
 * @param {string[]} games
 * @param {{summary?: boolean, profile?: boolean}} options
 */
export function measureSearch(games, options) {
  const bench = new Firmware(PICOSYSTEM, "--bench");
  const handheld = bench.switchOn(bench.flash(...games));
  const profile = options.profile ? new Profile(handheld) : undefined;
  const nextSearch = () => {
    const { cycles, waits } = handheld;
    handheld.runUntil(() => handheld.log.lines.length > 0, 60_000);
    const line = handheld.log.lines.shift() ?? "";
    const [, game, nodes, work, microseconds] = /in (.*): (\d+) nodes, (\d+) work, (\d+) us/.exec(
      line,
    ) ?? [line, line];
    const waitShare = (handheld.waits - waits) / (handheld.cycles - cycles);
    if (profile) console.error(`${line}\n${profile.takeReport()}`);
    const perWork = (Number(microseconds) * handheld.cores.hertz) / 1e6 / Number(work);
    return {
      game,
      cells: [(1e6 * Number(nodes)) / Number(microseconds), perWork, 100 * waitShare],
    };
  };
  const titles = (/** @type {string} */ search, /** @type {string} */ unit) =>
    [`${unit}/s`, "cycles/work", "flash waits, %"].map((figure) => `${search} ${figure}`);
  const columns = [...titles("Alpha-beta", "nodes"), ...titles("UCT", "playouts")];
  overGames(games, options.summary, columns, () => {
    const [alphaBeta, uct] = [nextSearch(), nextSearch()];
    return [alphaBeta.game, ...alphaBeta.cells, ...uct.cells];
  });
}
