// Each correction of the RP2350's cores gives what the ARM architecture says.

import assert from "node:assert/strict";
import { test } from "node:test";
import { RP2350 } from "rp2350js";
import { RAM_BASE } from "../src/bus.js";
import { correctedM33 } from "../src/m33.js";

const chip = new RP2350({ coreArch: "arm" });
const execute = correctedM33(chip, new Uint8Array(4));
const { regs } = chip.armCore0;
const MAX = 0xffff_ffff;

/** @type {[string, number[], Record<number, number>, () => unknown, unknown][]} */
const CASES = [
  ["add r0, pc", [0x4478], { 0: 1 }, () => regs.r[0], RAM_BASE + 7],
  ["adr.w r0, #8", [0xf20f, 0x0008], {}, () => regs.r[0], RAM_BASE + 12],
  ["blx lr", [0x47f0], { 14: 0x101 }, () => [regs.pc, regs.lr], [0x100, RAM_BASE + 5]],
  ["sbcs r0, r1", [0x4188], { 0: 0, 1: 0x7fff_ffff }, () => [regs.C, regs.V], [false, false]],
  ["sbcs.w r0, r1, r2", [0xeb71, 0x0002], { 1: 5, 2: MAX }, () => [regs.r[0], regs.C], [5, false]],
  ["sbcs r0, r1, #-1", [0xf171, 0x30ff], { 1: 5 }, () => [regs.r[0], regs.C], [5, false]],
  ["ldab r0, [r1]", [0xe8d1, 0x0f8f], { 1: RAM_BASE + 3 }, () => regs.r[0], 0xe8],
  [
    "umlal r0, r1, r2, r2",
    [0xfbe2, 0x0102],
    { 0: 2, 1: 0, 2: MAX },
    () => [regs.r[0], regs.r[1]],
    [3, MAX - 1],
  ],
  ["usat r0, #8, r1", [0xf381, 0x0008], { 1: 300 }, () => regs.r[0], 255],
  ["mrs r0, msp", [0xf3ef, 0x8008], { 13: RAM_BASE + 64 }, () => regs.r[0], RAM_BASE + 64],
];

for (const [name, code, before, read, expected] of CASES) {
  test(name, () => {
    new Uint16Array(chip.sram.buffer).set(code, 1);
    Object.assign(regs.r, before);
    Object.assign(regs, { pc: RAM_BASE + 2, C: false });
    execute(chip.armCore0);
    assert.deepEqual(read(), expected);
  });
}
