// Where the cycles go.

import { RAM_BASE } from "./bus.js";
import { FLASH_BASE } from "./flash.js";

/** Each of ROM, flash and RAM has at most so many bytes of code. */
const REGION = 1 << 20;

/** @param {number} address */
const slotOf = (address) => ((address >>> 28) * REGION + (address & (REGION - 1))) >> 1;

/** Watches both cores of a handheld from now on. It changes none of its times. */
export class Profile {
  #cycles = new Float64Array((3 * REGION) / 2);
  #waits = new Float64Array((3 * REGION) / 2);
  #functions;

  /** @param {import("./handheld.js").Handheld} handheld */
  constructor({ cores, elf }) {
    const functions = elf.symbols.filter(
      ({ size, value }) => size > 0 && value >= FLASH_BASE && value & 1,
    );
    this.#functions = [...new Map(functions.map((symbol) => [symbol.value, symbol])).values()];
    this.#functions.push({ name: "the boot ROM", value: 1, size: 0x8000 });
    cores.onTurn = (address, cycles, waits) => {
      this.#cycles[slotOf(address)] += cycles;
      this.#waits[slotOf(address)] += waits;
    };
  }

  /**
   * The busiest functions since the last call: each one's share of all cycles, and the part of that
   * share which it spent waiting for flash.
   * @param {number} [rows]
   */
  takeReport(rows = 25) {
    const sum = (/** @type {Float64Array} */ slots) => slots.reduce((all, one) => all + one, 0);
    const total = sum(this.#cycles);
    const percent = (/** @type {number} */ cycles) =>
      `${((100 * cycles) / total).toFixed(1).padStart(6)}%`;
    const measured = this.#functions.map(({ name, value, size }) => {
      const [cycles, waits] = [this.#cycles, this.#waits].map((slots) =>
        sum(slots.subarray(slotOf(value), slotOf(value + size))),
      );
      return { name, size, cycles, waits, place: value >= RAM_BASE ? " in RAM" : "" };
    });
    const busiest = measured.sort((one, other) => other.cycles - one.cycles).slice(0, rows);
    const lines = busiest.map(
      ({ name, size, cycles, waits, place }) =>
        `${percent(cycles)}${percent(waits)} ${demangle(name)} (${size} bytes${place})`,
    );
    const all = `${percent(total)}${percent(sum(this.#waits))} in all`;
    this.#cycles.fill(0);
    this.#waits.fill(0);
    return [" cycles  waits", all, ...lines].join("\n");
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
