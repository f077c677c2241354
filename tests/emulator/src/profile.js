// Where the cycles go, and what the flash cache that rp2040js lacks would add to them.

import { FLASH_BASE } from "./flash.js";
import { RAM_BASE } from "./rom.js";

/** The cache has 16 KB, in two ways of 8-byte lines. */
const SETS = 1024;
/** A miss reads a line over four wires: 8 clocks of address and mode, 4 of wait and 16 of data. */
const FLASH_CLOCKS_PER_MISS = 28;
const SSI_CLOCK_DIVIDER = 0x1800_0014;

/** Watches a handheld from now on, which makes it run at about half its speed. */
export class Profile {
  #misses = 0;
  #newer = new Int32Array(SETS);
  #older = new Int32Array(SETS);
  /** @type {Map<number, number>} Cycles by address, from every 61st instruction. */
  #samples = new Map();
  #handheld;

  /** @param {import("./handheld.js").Handheld} handheld */
  constructor(handheld) {
    this.#handheld = handheld;
    const { core } = handheld.chip;
    for (const name of /** @type {const} */ (["readUint8", "readUint16", "readUint32"])) {
      const read = core[name].bind(core);
      core[name] = (address) => {
        if (address >= FLASH_BASE && address < RAM_BASE) this.#touch(address >> 3);
        return read(address);
      };
    }
    const execute = core.executeInstruction.bind(core);
    let count = 0;
    core.executeInstruction = () => {
      const address = core.PC;
      const cycles = execute();
      if (++count % 61 === 0)
        this.#samples.set(address, (this.#samples.get(address) ?? 0) + cycles);
      return cycles;
    };
  }

  /** The cycles that the core would have waited for flash so far. */
  get waits() {
    return this.#misses * FLASH_CLOCKS_PER_MISS * this.#handheld.chip.readUint32(SSI_CLOCK_DIVIDER);
  }

  /** The busiest functions since the last call, with their shares of the cycles. */
  takeReport() {
    const functions = this.#handheld.elf.symbols.filter(({ size, value }) => size > 0 && value & 1);
    const total = [...this.#samples.values()].reduce((sum, cycles) => sum + cycles, 0);
    /** @type {Map<string, number>} */
    const shares = new Map();
    for (const [address, cycles] of this.#samples) {
      const found = functions.find(
        ({ value, size }) => address >= value - 1 && address < value - 1 + size,
      );
      const name = found ? `${demangle(found.name)} (${found.size} bytes)` : "?";
      shares.set(name, (shares.get(name) ?? 0) + cycles / total);
    }
    this.#samples.clear();
    const busiest = [...shares].sort((a, b) => b[1] - a[1]).slice(0, 15);
    return busiest
      .map(([name, share]) => `${(100 * share).toFixed(1).padStart(6)}% ${name}`)
      .join("\n");
  }

  /** @param {number} line */
  #touch(line) {
    const set = line % SETS;
    if (this.#newer[set] === line) return;
    if (this.#older[set] !== line) this.#misses++;
    this.#older[set] = this.#newer[set];
    this.#newer[set] = line;
  }
}

/**
 * The path in a Rust symbol, near enough to find the function by.
 * @param {string} symbol
 */
function demangle(symbol) {
  const parts = [];
  for (let rest = symbol, match = /\d+/.exec(rest); match; match = /\d+/.exec(rest)) {
    const start = match.index + match[0].length;
    parts.push(rest.slice(start, start + Number(match[0])));
    rest = rest.slice(start + Number(match[0]));
  }
  return symbol.startsWith("_ZN") ? parts.slice(0, -1).join("::") : symbol;
}
