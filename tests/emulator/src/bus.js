// What the cores' loads and stores meet on their way: the flash cache, the time, and faults.

import assert from "node:assert/strict";
import { FLASH_BASE } from "./flash.js";

export const RAM_BASE = 0x2000_0000;
/** The 16 MiB that are cached. Above them the flash appears again, without the cache. */
const FLASH_END = FLASH_BASE + 0x100_0000;

/** @param {number} address */
export const isInFlash = (address) => address >= FLASH_BASE && address < FLASH_END;

/**
 * A chip's memory, in units of each size.
 * @param {Uint8Array} bytes
 */
export function viewsOf({ buffer, byteOffset, length }) {
  return {
    bytes: new Uint8Array(buffer, byteOffset, length),
    halves: new Uint16Array(buffer, byteOffset, length / 2),
    words: new Int32Array(buffer, byteOffset, length / 4),
  };
}

/**
 * @param {import("./chips.js").Chip} chip
 * @param {import("./cores.js").Cores} cores
 * @param {Uint8Array} flashBytes
 */
export function connectBus(chip, cores, flashBytes) {
  const [ram, flash] = [viewsOf(chip.sram), viewsOf(flashBytes)];
  const ramBytes = ram.bytes.length;
  const sizes = /** @type {const} */ ([
    ["Uint8", "bytes", 0],
    ["Uint16", "halves", 1],
    ["Uint32", "words", 2],
  ]);
  for (const [type, unit, shift] of sizes) {
    const [inRam, inFlash, mask] = [ram[unit], flash[unit], (1 << shift) - 1];
    const [read, write] = [chip[`read${type}`].bind(chip), chip[`write${type}`].bind(chip)];
    chip[`read${type}`] = (address) => {
      if (address & mask) refuse("an unaligned read", address);
      if ((address - RAM_BASE) >>> 0 < ramBytes) return inRam[(address - RAM_BASE) >> shift] >>> 0;
      if (isInFlash(address)) {
        cores.cache.read(cores.current, address);
      } else if (address >= FLASH_END && address < RAM_BASE && !chip.findPeripheral(address)) {
        cores.stall(cores.cache.uncachedCycles(address));
      } else {
        if (address >>> 0 >= FLASH_BASE) cores.catchUp();
        return read(address);
      }
      return inFlash[(address & (flashBytes.length - 1)) >> shift] >>> 0;
    };
    chip[`write${type}`] = (address, value) => {
      if (address & mask) refuse("an unaligned write", address);
      if ((address - RAM_BASE) >>> 0 < ramBytes) {
        inRam[(address - RAM_BASE) >> shift] = value;
        return;
      }
      // The RP2350 ignores a write just below RAM, which is where a stack overflows to.
      const isCacheControl = address >>> 0 >= 0x1400_0000 && address >>> 0 < 0x1c00_0000;
      if (address >>> 0 < RAM_BASE && !isCacheControl) refuse("a write", address);
      cores.catchUp();
      write(address, value);
    };
  }
}

/**
 * @param {string} access
 * @param {number} address
 */
function refuse(access, address) {
  assert.fail(`${access} at ${(address >>> 0).toString(16)}`);
}
