// A short cut for the RP2040, several times as fast as the core of rp2350js. It runs the common
// instructions for as long as they touch only RAM, ROM and cached flash, and leaves all else to that
// core. A test holds it to the same results and cycles for every opcode.

import { RAM_BASE, viewsOf } from "./bus.js";
import { FLASH_BASE } from "./flash.js";

const [SP, LR, PC] = [13, 14, 15];
/** Loads and stores, in the order of their register-offset encodings. */
const [STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH] = [0, 1, 2, 3, 4, 5, 6, 7];
const ALIGNMENT = Uint8Array.of(3, 1, 0, 0, 3, 1, 0, 1);
const BITS_SET = Uint8Array.from({ length: 512 }, (_, n) => n.toString(2).split("1").length - 1);

/**
 * @param {import("rp2350js").RP2040} chip
 * @param {Uint8Array} flashBytes
 * @param {import("./cache.js").Cache} cache
 * @returns {(core: number, budget: number) => boolean} Runs a core for so many cycles, and says
 *   whether it got that far without meeting an instruction that it leaves alone.
 */
export function fastThumb(chip, flashBytes, cache) {
  const { bytes: ram8, halves: ram16, words: ram32 } = viewsOf(chip.sram);
  const { bytes: flash8, halves: flash16, words: flash32 } = viewsOf(flashBytes);
  const rom16 = new Uint16Array(chip.bootrom.buffer);
  const ramBytes = ram8.length;
  const flashMask = flash8.length - 1;
  const files = chip.core.map(({ registers }) => new Int32Array(registers.buffer));

  return (index, cycles) => {
    const core = chip.core[index];
    const r = files[index];
    const budget = cycles | 0;
    const freeAt = Math.max(0, cache.freeAt - core.cycles) | 0;
    let pc = r[PC] & ~1;
    // The flags N and V are the signs of `n` and `v`, and Z is set if `z` is 0.
    let n = core.N ? -1 : 0;
    let z = core.Z ? 0 : 1;
    let c = core.C ? 1 : 0;
    let v = core.V ? -1 : 0;
    let spent = 0;
    let waits = 0;
    let readAt = -1;
    let line = -1;

    run: while (spent < budget) {
      let code = flash16;
      let at = (pc & flashMask) >> 1;
      if (pc >> 3 === line) {
        readAt = spent;
      } else if ((pc - RAM_BASE) >>> 0 < ramBytes) {
        code = ram16;
        at = (pc - RAM_BASE) >> 1;
      } else if (pc >>> 1 < rom16.length) {
        code = rom16;
      } else if (cache.hits(pc)) {
        if (spent < freeAt) {
          waits += freeAt - spent;
          spent = freeAt;
        }
        line = pc >> 3;
        readAt = spent;
      } else {
        break;
      }
      const op = code[at];
      const low = op & 7;
      const middle = (op >> 3) & 7;
      const high = (op >> 8) & 7;
      const five = (op >> 6) & 31;
      let next = (pc + 2) | 0;
      // An addition is a + b + carry into a register, or into none. A transfer has an address.
      let a = 0;
      let b = 0;
      let carry = -1;
      let target = low;
      let transfer = -1;

      // biome-ignore format: a line for each instruction reads as a table
      switch (op >> 11) {
        case 0: a = r[middle]; if (five) c = (a >>> (32 - five)) & 1; r[low] = n = z = a << five; break;
        case 1: a = r[middle]; c = (a >>> (five - 1)) & 1; r[low] = n = z = five ? (a >>> five) | 0 : 0; break;
        case 2: a = r[middle]; c = (a >>> (five - 1)) & 1; r[low] = n = z = a >> (five || 31); break;
        case 3: a = r[middle]; b = op & 0x400 ? five & 7 : r[five & 7]; carry = (op >> 9) & 1; b ^= -carry; break;
        case 4: r[high] = n = z = op & 255; break;
        case 5: a = r[high]; b = ~(op & 255); carry = 1; target = -1; break;
        case 6: a = r[high]; b = op & 255; carry = 0; target = high; break;
        case 7: a = r[high]; b = ~(op & 255); carry = 1; target = high; break;
        case 8:
          if (op & 0x400) {
            const from = (op >> 3) & 15;
            target = ((op >> 4) & 8) | low;
            b = from === PC ? (pc + 4) | 0 : r[from];
            if (high === 7) {
              // BX and BLX, but not the return from an exception.
              if (b < 0 || low || from === PC) break run;
              if (op & 0x80) r[LR] = next | 1;
              next = b & ~1; spent++;
            } else if (high === 5) {
              if (target === PC || from === PC) break run;
              a = r[target]; b = ~b; carry = 1; target = -1;
            } else {
              if (high === 4) b = (b + (target === PC ? pc + 4 : r[target])) | 0;
              if (target === PC) { next = b & ~1; spent++; } else r[target] = target === SP ? b & ~3 : b;
            }
            break;
          }
          a = r[low]; b = r[middle];
          switch (five) {
            case 0: r[low] = n = z = a & b; break;
            case 1: r[low] = n = z = a ^ b; break;
            case 2: b &= 255; if (b) c = b > 32 ? 0 : (a >>> (32 - b)) & 1; r[low] = n = z = b > 31 ? 0 : a << b; break;
            case 3: b &= 255; if (b) c = b > 32 ? 0 : (a >>> (b - 1)) & 1; r[low] = n = z = b > 31 ? 0 : (a >>> b) | 0; break;
            case 4: b &= 255; if (b) c = (a >> (b > 32 ? 31 : b - 1)) & 1; r[low] = n = z = a >> Math.min(b, 31); break;
            case 5: carry = c; break;
            case 6: b = ~b; carry = c; break;
            case 7: r[low] = n = z = (a >>> b) | (a << -b); if (b & 255) c = n >>> 31; break;
            case 8: n = z = a & b; break;
            case 9: a = 0; b = ~b; carry = 1; break;
            case 10: b = ~b; carry = 1; target = -1; break;
            case 11: carry = 0; target = -1; break;
            case 12: r[low] = n = z = a | b; break;
            case 13: r[low] = n = z = Math.imul(a, b); break;
            case 14: r[low] = n = z = a & ~b; break;
            default: r[low] = n = z = ~b;
          }
          break;
        case 9: a = ((pc + 4) & ~3) + ((op & 255) << 2); transfer = LDR; target = high; break;
        case 10: case 11: a = r[middle] + r[five & 7]; transfer = (op >> 9) & 7; break;
        case 12: a = r[middle] + (five << 2); transfer = STR; break;
        case 13: a = r[middle] + (five << 2); transfer = LDR; break;
        case 14: a = r[middle] + five; transfer = STRB; break;
        case 15: a = r[middle] + five; transfer = LDRB; break;
        case 16: a = r[middle] + (five << 1); transfer = STRH; break;
        case 17: a = r[middle] + (five << 1); transfer = LDRH; break;
        case 18: a = r[SP] + ((op & 255) << 2); transfer = STR; target = high; break;
        case 19: a = r[SP] + ((op & 255) << 2); transfer = LDR; target = high; break;
        case 20: r[high] = ((pc + 4) & ~3) + ((op & 255) << 2); break;
        case 21: r[high] = r[SP] + ((op & 255) << 2); break;
        case 22:
          if (high === 0) {
            r[SP] += op & 128 ? -((op & 127) << 2) : (op & 127) << 2;
          } else if (high === 2) {
            b = op & 64 ? 24 : 16;
            r[low] = op & 128 ? (r[middle] << b) >>> b : (r[middle] << b) >> b;
          } else if (high >> 1 === 2) {
            // PUSH
            a = r[SP] - 4 * BITS_SET[op & 511] - RAM_BASE;
            if (a < 0 || a > ramBytes - 36) break run;
            r[SP] = a + RAM_BASE; a >>= 2; spent += BITS_SET[op & 255];
            for (b = op & 255; b; b &= b - 1) ram32[a++] = r[31 - Math.clz32(b & -b)];
            if (op & 256) ram32[a] = r[LR];
          } else break run;
          break;
        case 23:
          // POP, but not the return from an exception.
          a = r[SP] - RAM_BASE;
          if (high >> 1 !== 2 || a < 0 || a > ramBytes - 36) break run;
          a >>= 2;
          if (op & 256 && ram32[a + BITS_SET[op & 255]] < 0) break run;
          r[SP] += 4 * BITS_SET[op & 511]; spent += BITS_SET[op & 255];
          for (b = op & 255; b; b &= b - 1) r[31 - Math.clz32(b & -b)] = ram32[a++];
          if (op & 256) { next = ram32[a] & ~1; spent += 2; }
          break;
        case 24: case 25:
          // STM and LDM
          a = r[high] - RAM_BASE;
          if (a & 3 || a < 0 || a > ramBytes - 32) break run;
          a >>= 2; spent += BITS_SET[op & 255];
          for (b = op & 255; b; b &= b - 1) {
            if (op & 0x800) r[31 - Math.clz32(b & -b)] = ram32[a++];
            else ram32[a++] = r[31 - Math.clz32(b & -b)];
          }
          if (!((op >> high) & 1)) r[high] = RAM_BASE + 4 * a;
          break;
        case 26: case 27:
          switch ((op >> 9) & 7) {
            case 0: a = z === 0 ? 1 : 0; break;
            case 1: a = c; break;
            case 2: a = n >>> 31; break;
            case 3: a = v >>> 31; break;
            case 4: a = z === 0 ? 0 : c; break;
            case 5: a = ~(n ^ v) >>> 31; break;
            case 6: a = z === 0 ? 0 : ~(n ^ v) >>> 31; break;
            default: break run;
          }
          if (a !== (high & 1)) { next = (pc + 4 + ((op << 24) >> 23)) | 0; spent++; }
          break;
        case 28: next = (pc + 4 + ((op << 21) >> 20)) | 0; spent++; break;
        case 30:
          // BL
          b = code[at + 1];
          if ((b & 0xd000) !== 0xd000 || (code === flash16 && !cache.hits(next))) break run;
          a = (op << 21) >> 9;
          r[LR] = (pc + 4) | 1; spent += 2;
          next = (pc + 4 + (a ^ ((~b & 0x2000) << 10) ^ ((~b & 0x800) << 11)) + ((b & 0x7ff) << 1)) | 0;
          break;
        default: break run;
      }

      if (carry >= 0) {
        n = z = (a + b + carry) | 0;
        c = ((a & b) | ((a | b) & ~n)) >>> 31;
        v = (a ^ n) & (b ^ n);
        if (target >= 0) r[target] = n;
      } else if (transfer >= 0) {
        if (a & ALIGNMENT[transfer]) break;
        b = (a - RAM_BASE) | 0;
        if (b >>> 0 < ramBytes) {
          // biome-ignore format: as above
          switch (transfer) {
            case STR: ram32[b >> 2] = r[target]; break;
            case STRH: ram16[b >> 1] = r[target]; break;
            case STRB: ram8[b] = r[target]; break;
            case LDRSB: r[target] = (ram8[b] << 24) >> 24; break;
            case LDR: r[target] = ram32[b >> 2]; break;
            case LDRH: r[target] = ram16[b >> 1]; break;
            case LDRB: r[target] = ram8[b]; break;
            default: r[target] = (ram16[b >> 1] << 16) >> 16;
          }
        } else if (transfer >= LDRSB && cache.hits(a | 0)) {
          if (spent < freeAt) {
            waits += freeAt - spent;
            spent = freeAt;
          }
          readAt = spent;
          b = (a - FLASH_BASE) & flashMask;
          // biome-ignore format: as above
          switch (transfer) {
            case LDRSB: r[target] = (flash8[b] << 24) >> 24; break;
            case LDRSH: r[target] = (flash16[b >> 1] << 16) >> 16; break;
            case LDRH: r[target] = flash16[b >> 1]; break;
            case LDRB: r[target] = flash8[b]; break;
            default: r[target] = flash32[b >> 2];
          }
        } else {
          break;
        }
        spent++;
      }
      pc = next;
      spent++;
    }

    r[PC] = pc;
    core.N = n < 0;
    core.Z = z === 0;
    core.C = c === 1;
    core.V = v < 0;
    if (readAt >= 0) cache.readAt[index] = core.cycles + readAt;
    cache.waits[index] += waits;
    core.cycles += spent;
    return spent >= budget;
  };
}
