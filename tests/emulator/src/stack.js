// How much of the stack the firmware uses.

import assert from "node:assert/strict";
import { RAM_BASE } from "./bus.js";

const PAINT = 0xcccc_cccc;
const LIMIT = 0.75;

/**
 * The bytes that each core has and has used. Core 1 borrows the far end of core 0's stack, so core 0
 * has less `besideCore1`.
 * @param {import("./elf.js").Elf} elf
 * @param {DataView} ram
 * @param {number} lowestSharedSp
 */
export function stackUse(elf, ram, lowestSharedSp) {
  const [bottom, top] = ["_stack_end", "_stack_start"].map((name) => elf.address(name));
  const border = elf.find("_core1_stack_start")?.value ?? bottom;
  const unpainted = (/** @type {number} */ from, /** @type {number} */ to) => {
    let lowest = from;
    while (lowest < to && ram.getUint32(lowest - RAM_BASE, true) === PAINT) lowest += 4;
    return to - lowest;
  };
  return {
    core0: { size: top - bottom, used: unpainted(border, top) },
    besideCore1: { size: top - border, used: Math.max(0, top - lowestSharedSp) },
    core1: { size: border - bottom, used: unpainted(bottom, border) },
  };
}

/**
 * Fails if more than three quarters of any part were used.
 * @param {ReturnType<typeof stackUse>} use
 */
export function checkStack(use) {
  for (const [part, { size, used }] of Object.entries(use)) {
    assert(used <= LIMIT * size, `${part} used ${used} of ${size} bytes of stack`);
  }
}
