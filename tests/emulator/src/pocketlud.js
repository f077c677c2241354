// The `pocketlud` command, which builds what the emulator runs and is what it is compared with.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Elf } from "./elf.js";
import { Flash } from "./flash.js";
import { Handheld } from "./handheld.js";
import { pixelsOfPng } from "./panel.js";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const COMMAND = resolve(ROOT, process.env.POCKETLUD ?? "target/release/pocketlud");

const scratch = mkdtempSync(join(tmpdir(), "pocketlud-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string[]} args */
export function pocketlud(...args) {
  return execFileSync(COMMAND, args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" });
}

/** @returns {Record<string, {title: string, starter: boolean}>} The bundled games, by name. */
export function bundledGames() {
  return JSON.parse(pocketlud("games", "--json")).details;
}

/** What `pocketlud firmware` makes. */
export class Firmware {
  /** @type {Map<import("./boards.js").Board, Firmware>} */
  static #built = new Map();

  /**
   * A board's application, which is built the first time.
   * @param {import("./boards.js").Board} board
   */
  static of(board) {
    const firmware = Firmware.#built.get(board) ?? new Firmware(board);
    Firmware.#built.set(board, firmware);
    return firmware;
  }

  /**
   * @param {import("./boards.js").Board} board
   * @param {string[]} flags
   */
  constructor(board, ...flags) {
    this.board = board;
    // The folder in which .ci/device has left each board's UF2 and report.
    const built = flags.length === 0 ? process.env.BUILT_FIRMWARE : undefined;
    this.path = join(built ?? scratch, `${board.name}${flags.join("")}.uf2`);
    /** The UF2 that has the games. */
    this.pack = this.path;
    /** @type {{elf: string, firmware_bytes: number, pack_bytes: number, games: number}} */
    this.report = JSON.parse(
      built
        ? readFileSync(join(built, `${board.name}.json`), "utf8")
        : pocketlud("firmware", "--board", board.name, "-o", this.path, "--json", ...flags),
    );
    this.elf = new Elf(readFileSync(this.report.elf));
  }

  /**
   * A flash that this UF2 was copied to, and then a pack of `games` if there are any.
   * @param {string[]} games
   */
  flash(...games) {
    const { pack } = games.length === 0 ? this : this.carrying(...games);
    const flash = new Flash(this.board).load(readFileSync(this.path));
    return pack === this.path ? flash : flash.load(readFileSync(pack));
  }

  /**
   * The same firmware with a pack of just these games.
   * @param {string[]} games
   * @returns {Firmware}
   */
  carrying(...games) {
    const pack = join(mkdtempSync(join(scratch, "pack-")), "games.uf2");
    pocketlud("pack", ...games, "--board", this.board.name, "-o", pack);
    return Object.assign(Object.create(Firmware.prototype), this, { pack });
  }

  /** @param {Flash} flash */
  switchOn(flash = this.flash()) {
    return new Handheld({ board: this.board, elf: this.elf, flash });
  }

  /**
   * The screen and the saves of the simulator after `keys`, with the same games and blank flash.
   * @param {string} keys
   * @param {string[]} game The game to open instead of the library.
   */
  simulate(keys, ...game) {
    const [png, saves] = ["screen.png", "saves.bin"].map((name) => join(scratch, name));
    rmSync(saves, { force: true });
    pocketlud(
      "sim",
      ...game,
      "--pack",
      this.pack,
      "--keys",
      keys,
      "--screenshot",
      png,
      "--saves",
      saves,
    );
    return { pixels: pixelsOfPng(readFileSync(png)), saves: readFileSync(saves) };
  }

  /**
   * A flash whose latest game is one that the computer plays against itself.
   * @param {string} game
   * @param {number} level
   * @param {string} [keys] What the simulator presses once the game has started.
   */
  selfPlay(game, level, keys = "") {
    const flash = this.flash();
    flash.saves.set(this.simulate(`${selfPlayKeys(level)} ${keys}`, game).saves);
    return flash;
  }
}

/**
 * Holds Y through the boot, and lets go when the self-test has come to the buttons.
 * @param {Handheld} handheld
 */
export function selfTestOf(handheld) {
  handheld.setButton("y", true);
  handheld.runUntil(() => Boolean(handheld.log.find(/self-test of Buttons/)), 2000);
  handheld.setButton("y", false);
  handheld.run(100);
  return handheld;
}

/**
 * In the menu of a new game, gives the person's seat to the computer and starts.
 * @param {number} level
 */
export function selfPlayKeys(level) {
  return `down right up*3 right*${(level + 5) % 7} down*2 a!`;
}
