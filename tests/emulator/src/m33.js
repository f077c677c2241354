// Runs the RP2350's cores, and corrects the instructions that rp2350js 2.0.1 gets wrong.

import { conditionPassed } from "rp2350js";
import { RAM_BASE, viewsOf } from "./bus.js";
import { FLASH_BASE } from "./flash.js";

/** @typedef {import("rp2350js").CortexM33Core} Core */
/** @typedef {(core: Core, first: number, second: number) => void} Correction Runs an instruction. */

const LR = 14;

/** @type {[mask: number, pattern: number, Correction][]} By an instruction's first halfword. */
const CORRECTIONS = [
  [0xff78, 0x4478, addPc],
  [0xfbff, 0xf20f, address],
  [0xfbff, 0xf2af, address],
  [0xffff, 0x47f0, callLr],
  [0xffc0, 0x4140, (core, first) => addWithCarry(core, first & 7, first & 7, !core.regs.itState)],
  [0xffc0, 0x4180, (core, first) => addWithCarry(core, first & 7, first & 7, !core.regs.itState)],
  [0xffd0, 0xeb50, addWideWithCarry],
  [0xfbd0, 0xf150, addWideWithCarry],
  [0xfff0, 0xe8d0, loadAcquire],
  [0xffd0, 0xfbc0, multiplyAccumulate],
  [0xffd0, 0xf380, saturateUnsigned],
  [0xffff, 0xf3ef, readSpecial],
];

/**
 * @param {import("rp2350js").RP2350} chip
 * @param {Uint8Array} flashBytes
 * @returns {(core: Core) => void} Runs one instruction.
 */
export function correctedM33(chip, flashBytes) {
  const [ram, flash] = [viewsOf(chip.sram).halves, viewsOf(flashBytes).halves];
  const rom = new Uint16Array(chip.bootrom.buffer);
  const rows = Int8Array.from({ length: 0x10000 }, (_, first) =>
    CORRECTIONS.findIndex(([mask, pattern]) => (first & mask) === pattern),
  );
  return (core) => {
    const { regs } = core;
    if (core.interruptsUpdated && core.checkForInterrupts()) return;
    const { pc, itState } = regs;
    const code = pc >= RAM_BASE ? ram : pc >= FLASH_BASE ? flash : rom;
    const at = (pc & 0xff_ffff) >> 1;
    const row = rows[code[at]];
    if (row >= 0 && (itState === 0 || conditionPassed(regs, itState >> 4))) {
      CORRECTIONS[row][2](core, code[at], code[at + 1]);
    } else {
      core.executeInstruction();
    }
  };
}

/** @type {Correction} It reads the PC as 2 too low. */
function addPc(core, first) {
  core.executeInstruction();
  core.regs.r[((first >> 4) & 8) | (first & 7)] += 2;
}

/** @type {Correction} ADR.W does not round the PC down to a word. */
function address(core, _, second) {
  const excess = core.regs.pc & 2;
  core.executeInstruction();
  if (second < 0x8000) core.regs.r[(second >> 8) & 15] -= excess;
}

/** @type {Correction} It overwrites the link register before it reads it. */
function callLr(core) {
  const target = core.regs.r[LR];
  core.executeInstruction();
  core.regs.pc = target & ~1;
}

/** @type {Correction} */
function addWideWithCarry(core, first, second) {
  // With this bit set, the same first halfword starts a branch.
  addWithCarry(core, first & 15, (second >> 8) & 15, second < 0x8000);
}

/**
 * ADCS and SBCS get C and V wrong when the carry overflows their operand.
 * @param {Core} core
 * @param {number} from
 * @param {number} to
 * @param {boolean} setsFlags
 */
function addWithCarry(core, from, to, setsFlags) {
  const { regs } = core;
  const [a, carry] = [regs.r[from], Number(regs.C)];
  core.executeInstruction();
  if (!setsFlags) return;
  const sum = regs.r[to];
  const b = (sum - a - carry) >>> 0;
  regs.C = a + b + carry > 0xffff_ffff;
  regs.V = ((a ^ sum) & (b ^ sum)) < 0;
}

/** @type {Correction} LDAB and LDAH load a whole word. */
function loadAcquire(core, _, second) {
  const { chip } = core;
  const { readUint32 } = chip;
  const narrow = { 8: chip.readUint8, 9: chip.readUint16 }[(second >> 4) & 15];
  chip.readUint32 = narrow ?? readUint32;
  core.executeInstruction();
  chip.readUint32 = readUint32;
}

/** @type {Correction} SMLAL and UMLAL are worked out in 53 bits. */
function multiplyAccumulate(core, first, second) {
  const { r } = core.regs;
  const [low, high] = [second >> 12, (second >> 8) & 15];
  const factor = (/** @type {number} */ index) => BigInt(first & 0x20 ? r[index] : r[index] | 0);
  const sum = (BigInt(r[high]) << 32n) + BigInt(r[low]) + factor(first & 15) * factor(second & 15);
  core.executeInstruction();
  [r[low], r[high]] = [sum, sum >> 32n].map((half) => Number(BigInt.asUintN(32, half)));
}

/** @type {Correction} USAT keeps one bit too many. */
function saturateUnsigned(core, _, second) {
  const { r } = core.regs;
  const to = (second >> 8) & 15;
  core.executeInstruction();
  if (second < 0x8000) r[to] = Math.min(r[to], 2 ** (second & 31) - 1);
}

/** @type {Correction} MRS gives the stack pointer of the last exception. */
function readSpecial(core) {
  core.regs.syncSpToBanked();
  core.executeInstruction();
}
