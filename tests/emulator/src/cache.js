// The flash cache: 16 KB in two ways of 8-byte lines. Both cores reach it through one port, so
// while a line is fetched for either, no other read of flash is answered.

import assert from "node:assert/strict";

export const LINE_BITS = 64;
const SETS = 1024;
const EMPTY = -1;

export class Cache {
  /** The cycle at which the latest miss is over. */
  freeAt = 0;
  /** The cycle of each core's latest read of flash. */
  readAt = new Float64Array(2);
  /** The cycles that each core has waited. */
  waits = new Float64Array(2);
  #newer = new Int32Array(SETS).fill(EMPTY);
  #older = new Int32Array(SETS).fill(EMPTY);
  #missCycles = 0;

  /**
   * @param {number} clocks The flash clocks of a miss, or 0 while flash cannot be read.
   * @param {number} divider The cycles of a flash clock.
   */
  map(clocks, divider) {
    if (clocks === 0 && this.#missCycles > 0) {
      this.#newer.fill(EMPTY);
      this.#older.fill(EMPTY);
    }
    this.#missCycles = clocks * divider;
  }

  /**
   * Whether `address` is cached. If so, its line becomes the last of its set to be replaced.
   * @param {number} address
   */
  hits(address) {
    const line = address >>> 3;
    const set = line & (SETS - 1);
    if (this.#newer[set] === line) return true;
    if (this.#older[set] !== line) return false;
    this.#older[set] = this.#newer[set];
    this.#newer[set] = line;
    return true;
  }

  /**
   * How long it takes to fetch the line of `address`.
   * @param {number} address
   */
  uncachedCycles(address) {
    if (this.#missCycles === 0) assert.fail(`flash was read at ${address.toString(16)} while away`);
    return this.#missCycles;
  }

  /**
   * Holds `core` up for as long as a read of `address` takes.
   * @param {import("./chips.js").Core} core
   * @param {number} address
   */
  read(core, address) {
    if (this.freeAt > core.cycles) this.#delay(core, this.freeAt - core.cycles);
    if (!this.hits(address)) this.#fetch(core, address);
    this.readAt[core.coreIndex] = core.cycles;
  }

  /**
   * @param {import("./chips.js").Core} core
   * @param {number} address
   */
  #fetch(core, address) {
    const cycles = this.uncachedCycles(address);
    const line = address >>> 3;
    const set = line & (SETS - 1);
    this.#older[set] = this.#newer[set];
    this.#newer[set] = line;
    // The other core may have run ahead, with reads that this miss would have held up.
    const other = core.otherCore;
    if (this.readAt[other.coreIndex] > core.cycles) {
      this.#delay(other, cycles);
      this.readAt[other.coreIndex] += cycles;
    }
    this.#delay(core, cycles);
    this.freeAt = core.cycles;
  }

  /**
   * @param {{cycles: number, coreIndex: number}} core
   * @param {number} cycles
   */
  #delay(core, cycles) {
    core.cycles += cycles;
    this.waits[core.coreIndex] += cycles;
  }
}
