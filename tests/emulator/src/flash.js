// The flash chip: all that a power cut leaves.

import assert from "node:assert/strict";

export const FLASH_BASE = 0x1000_0000;
const SAVES_BYTES = 256 * 1024;
const BLOCK = 512;
const PAGE = 256;
const SECTOR = 4096;
/** The sector that the self-test writes. */
const SPARE = 444 * 1024;

/** Thrown out of the emulator when the power fails. */
export class PowerCut extends Error {}

export class Flash {
  /** Erases and page writes so far. */
  operations = 0;
  /** The operation that the power fails in. */
  cutAt = Number.POSITIVE_INFINITY;

  /** Whether it ignores erases and writes. That is a fault. */
  isProtected = false;
  #families;

  /** @param {import("./boards.js").Board} board */
  constructor({ flashBytes, model }) {
    this.bytes = Buffer.alloc(flashBytes, 0xff);
    this.#families = model.families;
  }

  /** The area of the saves. */
  get saves() {
    return this.bytes.subarray(-SAVES_BYTES);
  }

  /**
   * Takes a UF2 as the bootloader does, and refuses one that erratum RP2040-E14 could spoil.
   * @param {Buffer} uf2
   */
  load(uf2) {
    /** @type {Map<number, number>} */
    const pagesOfSector = new Map();
    for (let at = 0; at < uf2.length; at += BLOCK) {
      const [magic, , , address, size, number, total, family] = Array.from(
        { length: 8 },
        (_, index) => uf2.readUInt32LE(at + 4 * index),
      );
      assert.deepEqual(
        [magic, size, number, total],
        [0x0a324655, PAGE, at / BLOCK, uf2.length / BLOCK],
      );
      assert(this.#families.includes(family), "the UF2 is for another chip");
      const offset = address - FLASH_BASE;
      assert(offset >= 0 && offset < this.bytes.length - SAVES_BYTES, "the UF2 reaches the saves");
      uf2.copy(this.bytes, offset, at + 32, at + 32 + PAGE);
      const sector = Math.floor(offset / SECTOR);
      pagesOfSector.set(sector, (pagesOfSector.get(sector) ?? 0) + 1);
    }
    for (const pages of pagesOfSector.values()) {
      assert.equal(pages, SECTOR / PAGE, "the UF2 fills part of a sector");
    }
    return this;
  }

  /**
   * @param {number} offset
   * @returns {number} The milliseconds that a W25Q16JV typically takes.
   */
  erase(offset) {
    assert(offset % SECTOR === 0, "an erase of part of a sector");
    this.#change(offset, Buffer.alloc(SECTOR, 0xff));
    return 45;
  }

  /**
   * @param {number} offset
   * @param {Uint8Array} data
   * @returns {number} The milliseconds that a W25Q16JV typically takes.
   */
  program(offset, data) {
    assert(offset % PAGE === 0 && data.length === PAGE, "a write of part of a page");
    this.#change(
      offset,
      data.map((byte, index) => byte & this.bytes[offset + index]),
    );
    return 0.4;
  }

  /**
   * @param {number} offset
   * @param {Uint8Array} after
   */
  #change(offset, after) {
    const fromEnd = this.bytes.length - offset;
    const isInSaves = fromEnd <= SAVES_BYTES && fromEnd >= after.length;
    const isSpare = offset >= SPARE && offset < SPARE + SECTOR;
    assert(isInSaves || isSpare, "the firmware wrote outside the saves");
    if (this.isProtected) return;
    if (this.operations++ !== this.cutAt) {
      this.bytes.set(after, offset);
      return;
    }
    // Only every other bit of each byte gets its new value.
    after.forEach((byte, index) => {
      this.bytes[offset + index] = (byte & 0x55) | (this.bytes[offset + index] & 0xaa);
    });
    throw new PowerCut();
  }
}
