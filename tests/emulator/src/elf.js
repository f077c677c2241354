// The symbols of a 32-bit ELF file: they hold defmt's strings, and say where things lie.

import assert from "node:assert/strict";

const SYMBOL_TABLE = 2;
const SYMBOL_BYTES = 16;

/** @typedef {{name: string, value: number, size: number}} ElfSymbol */

export class Elf {
  /** @type {ElfSymbol[]} */
  symbols = [];

  /** @param {Buffer} file */
  constructor(file) {
    assert.equal(file.toString("latin1", 0, 5), "\x7fELF\x01", "not a 32-bit ELF file");
    const sections = Array.from({ length: file.readUInt16LE(0x30) }, (_, index) => {
      const at = file.readUInt32LE(0x20) + index * file.readUInt16LE(0x2e);
      const [type, offset, size, link] = [4, 16, 20, 24].map((field) =>
        file.readUInt32LE(at + field),
      );
      return { type, link, bytes: file.subarray(offset, offset + size) };
    });
    const table = sections.find(({ type }) => type === SYMBOL_TABLE);
    assert(table, "the ELF file has no symbols");
    const names = sections[table.link].bytes;
    for (let at = 0; at < table.bytes.length; at += SYMBOL_BYTES) {
      const [start, value, size] = [0, 4, 8].map((field) => table.bytes.readUInt32LE(at + field));
      this.symbols.push({
        name: names.toString("utf8", start, names.indexOf(0, start)),
        value,
        size,
      });
    }
  }

  /** @param {string} name */
  find(name) {
    return this.symbols.find((symbol) => symbol.name === name);
  }

  /** @param {string} name */
  address(name) {
    const symbol = this.find(name);
    assert(symbol, `the ELF file has no symbol ${name}`);
    return symbol.value;
  }
}
