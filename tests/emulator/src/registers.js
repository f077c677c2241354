// A peripheral that remembers what is written to it, for those that rp2350js lacks.

import { BasePeripheral } from "rp2350js";

export class Registers extends BasePeripheral {
  values = new Uint32Array(1024);
  /** @type {Record<number, () => number>} Registers that are not read as they were written. */
  reads = {};
  /** @type {(offset: number, value: number) => void} */
  onWrite = () => {};

  /**
   * Takes the place of whatever `chip` has at `address`.
   * @param {import("./chips.js").Chip} chip
   * @param {number} address
   * @param {Record<number, number>} [initial] The values after a reset that are not 0, by offset.
   */
  constructor(chip, address, initial = {}) {
    super(chip, address.toString(16));
    for (const [offset, value] of Object.entries(initial)) this.values[Number(offset) >> 2] = value;
    chip.peripherals[address >>> 12] = this;
  }

  /**
   * So many bits of a register.
   * @param {number} offset
   * @param {number} lowest
   * @param {number} [bits]
   */
  field(offset, lowest, bits = 1) {
    return (this.values[offset >> 2] >>> lowest) & (2 ** bits - 1);
  }

  /** @param {number} offset */
  readUint32(offset) {
    return this.reads[offset & 0xfff]?.() ?? this.values[(offset & 0xfff) >> 2];
  }

  /**
   * @param {number} offset
   * @param {number} value
   */
  writeUint32(offset, value) {
    this.values[offset >> 2] = value;
    this.onWrite(offset, value);
  }
}
