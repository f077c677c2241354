// The short cut for common instructions agrees with the core of rp2350js.

import assert from "node:assert/strict";
import { test } from "node:test";
import { RP2040 } from "rp2350js";
import { RAM_BASE } from "../src/bus.js";
import { Cache } from "../src/cache.js";
import { fastThumb } from "../src/thumb.js";

const [SP, LR, PC] = [13, 14, 15];
const [CODE, DATA, DATA_BYTES] = [0x100, 0x140, 0x500];
const CARRY = 1 << 29;

let state = 1;
function random() {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return state >>> 0;
}

const address = () => RAM_BASE + DATA + (random() & 0x7c);
const small = () => random() & 0x3c;
/** Values that make an address, a sum of an address and an offset, a shift, a tie or anything. */
const KINDS = [address, () => (random() & 1 ? address() : small()), small, () => 7, random, random];

test("every opcode that the short cut takes has the same effect and cycles", () => {
  const [fast, slow] = [new RP2040(), new RP2040()];
  const run = fastThumb(fast, new Uint8Array(4096), new Cache());
  const memory = Uint8Array.from({ length: DATA + DATA_BYTES }, random);
  const taken = new Set();
  for (let opcode = 0; opcode < 0x10000; opcode++) {
    for (const kind of KINDS) {
      const registers = Uint32Array.from({ length: 16 }, kind);
      [registers[SP], registers[PC]] = [address(), RAM_BASE + CODE + (random() & 2)];
      const [flags, second] = [random(), random()];
      for (const { core0, sram, sramView } of [fast, slow]) {
        sram.set(memory);
        sramView.setUint32(registers[PC] - RAM_BASE, opcode | (second << 16), true);
        core0.registers.set(registers);
        core0.APSR = flags;
        core0.cycles = 0;
      }
      if (!run(0, 1)) continue;
      taken.add(opcode);
      slow.core0.executeInstruction();
      // In `add Rd, pc`, which starts a jump table, rp2350js reads the PC as 2 less than ARM does.
      if ((opcode & 0xff78) === 0x4478) {
        const target = ((opcode >> 4) & 8) | (opcode & 7);
        if (target === SP || target === PC) continue;
        slow.core0.registers[target] += 2;
      }
      // In `blx lr`, it overwrites the link register before it reads it.
      if (opcode === 0x47f0) slow.core0.PC = registers[LR] & ~1;
      // rp2350js gets the carry of a shift by a register wrong unless that holds 1 to 31.
      const isShift = [0x102, 0x103, 0x104, 0x107].includes(opcode >> 6);
      const isOdd = isShift && ((registers[(opcode >> 3) & 7] - 1) & 0xff) > 30;
      const [got, expected] = [fast, slow].map(({ core0 }) =>
        [core0.APSR & (isOdd ? ~CARRY : -1), core0.cycles, core0.registers].join(),
      );
      if (got !== expected)
        assert.equal(got, expected, `${opcode.toString(16)}: ${got} ${expected}`);
      const [after, expectedAfter] = [fast, slow].map(({ sram }) =>
        sram.subarray(0, memory.length),
      );
      if (Buffer.compare(after, expectedAfter))
        assert.fail(`${opcode.toString(16)} stored wrongly`);
    }
  }
  assert(taken.size > 50_000, `it takes ${taken.size} opcodes`);
});
