// Reads the firmware's defmt log out of its RTT buffer. Numbers, booleans, strings and plain
// derived types are decoded, which is all that it logs.

import assert from "node:assert/strict";
import { RAM_BASE } from "./bus.js";

/** Offsets in the RTT control block, whose first channel is the log. */
const RTT = { buffer: 28, size: 32, write: 36, read: 40 };
/** @type {Record<string, number>} */
const BITS = { 8: 8, 16: 16, 32: 32, 64: 64, size: 32 };

export class Log {
  /** @type {string[]} Each begins with its level, as in `info: started`. */
  lines = [];
  /** @type {Map<number, {tag: string, data: string}>} */
  #formats = new Map();
  /** @type {number[]} */
  #frame = [];
  #block;

  /** @param {import("./elf.js").Elf} elf */
  constructor(elf) {
    this.#block = elf.address("_SEGGER_RTT") - RAM_BASE;
    for (const { name, value } of elf.symbols) {
      if (name.startsWith("{")) this.#formats.set(value, JSON.parse(name));
    }
  }

  /**
   * The match in the last line that has one.
   * @param {RegExp} pattern
   */
  find(pattern) {
    return this.lines.map((line) => pattern.exec(line)).findLast(Boolean);
  }

  /**
   * The number of the latest event of the game that `words` were logged about, or -1.
   * @param {string} words
   */
  event(words) {
    return Number(this.find(new RegExp(`${words} event (\\d+)`))?.[1] ?? -1);
  }

  /**
   * Takes what was logged since the last call, as a debug probe would.
   * @param {DataView} ram
   */
  drain(ram) {
    const [buffer, size, write, read] = Object.values(RTT).map((field) =>
      ram.getUint32(this.#block + field, true),
    );
    if (size === 0 || write === read) return;
    for (let at = read; at !== write; at = (at + 1) % size) {
      const byte = ram.getUint8(buffer - RAM_BASE + at);
      if (byte !== 0) {
        this.#frame.push(byte);
      } else if (this.#frame.length > 0) {
        const { tag, text } = this.#message(unstuff(this.#frame.splice(0)));
        this.lines.push(`${tag.replace("defmt_", "")}: ${text}`);
      }
    }
    ram.setUint32(this.#block + RTT.read, write, true);
  }

  /**
   * @param {number[]} bytes
   * @returns {{tag: string, text: string}}
   */
  #message(bytes) {
    const format = this.#formats.get(Number(take(bytes, 16)));
    assert(format, "the ELF file is not this firmware's");
    const variants = format.tag === "defmt_derived" ? format.data.split("|") : [format.data];
    const variant = variants[variants.length > 1 ? Number(take(bytes, 8)) : 0];
    const text = variant.replace(/\{\{|\}\}|\{(?:=([^:}]*))?[^}]*\}/g, (match, type) => {
      if (match === "{{" || match === "}}") return match[0];
      const value = this.#value(bytes, type ?? "?");
      return match.endsWith("x}") ? `0x${BigInt(value).toString(16)}` : value;
    });
    return { tag: format.tag, text };
  }

  /**
   * @param {number[]} bytes
   * @param {string} type
   */
  #value(bytes, type) {
    const text = (/** @type {number} */ length) => Buffer.from(bytes.splice(0, length)).toString();
    if (type === "?") return this.#message(bytes).text;
    if (type === "str") return text(Number(take(bytes, 32)));
    if (type === "bool") return String(take(bytes, 8) !== 0n);
    if (type.startsWith("__internal_D")) return text(bytes.indexOf(0xff) + 1).slice(0, -1);
    const bits = BITS[type.slice(1)];
    assert(bits && "ui".includes(type[0]), `cannot decode a logged ${type}`);
    const value = take(bytes, bits);
    return String(type[0] === "i" ? BigInt.asIntN(bits, value) : value);
  }
}

/**
 * @param {number[]} bytes
 * @param {number} bits
 */
function take(bytes, bits) {
  return bytes.splice(0, bits / 8).reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
}

/**
 * Undoes rzCOBS, which is read from its end.
 * @param {number[]} frame
 */
function unstuff(frame) {
  /** @type {number[]} */
  const reversed = [];
  const literals = (/** @type {number} */ count) => frame.splice(-count).reverse();
  for (let code = frame.pop(); code !== undefined; code = frame.pop()) {
    if (code === 0xff) reversed.push(...literals(134));
    else if (code >= 0x80) reversed.push(0, ...literals((code & 0x7f) + 7));
    else
      for (let bit = 6; bit >= 0; bit--) reversed.push(...((code >> bit) & 1 ? [0] : literals(1)));
  }
  return reversed.reverse();
}
