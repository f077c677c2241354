// The ST7789 display.

import assert from "node:assert/strict";
import { PNG } from "pngjs";

export const SIDE = 240;
const SLEEP_OUT = 0x11;
const INVERSION_ON = 0x21;
const DISPLAY_ON = 0x29;
const COLUMNS = 0x2a;
const ROWS = 0x2b;
const WRITE = 0x2c;
const MADCTL = 0x36;
const PIXEL_FORMAT = 0x3a;
/** The bits of MADCTL that turn or mirror the picture, or swap red and blue. */
const MADCTL_VISIBLE = 0xe8;

export class Panel {
  /** RGB565, row by row. */
  pixels = new Uint16Array(SIDE * SIDE);
  /** How many times a pixel has taken a new colour. */
  changes = 0;
  /** How many pixels have been sent. */
  written = 0;
  /** @type {Map<number, number[]>} The arguments that each command last had. */
  #commands = new Map();
  #command = 0;
  #window = { left: 0, right: 0, top: 0, bottom: 0 };
  #x = 0;
  #y = 0;
  #highByte = -1;
  #upright;

  /** @param {number} upright */
  constructor(upright) {
    this.#upright = upright;
  }

  /** @param {number} command */
  command(command) {
    this.#command = command;
    this.#commands.set(command, []);
    if (command !== WRITE) return;
    this.#checkSetUp();
    const [[left, right], [top, bottom]] = [this.#range(COLUMNS), this.#range(ROWS)];
    this.#window = { left, right, top, bottom };
    [this.#x, this.#y, this.#highByte] = [left, top, -1];
  }

  /** @param {number} byte */
  data(byte) {
    if (this.#command !== WRITE) {
      this.#commands.get(this.#command)?.push(byte);
    } else if (this.#highByte < 0) {
      this.#highByte = byte;
    } else {
      this.#put((this.#highByte << 8) | byte);
      this.#highByte = -1;
    }
  }

  /**
   * The arguments that a command last had.
   * @param {number} command
   */
  argumentsOf(command) {
    return this.#commands.get(command);
  }

  /** The picture as a PNG file. */
  png() {
    const image = new PNG({ width: SIDE, height: SIDE });
    this.pixels.forEach((pixel, index) => {
      const channels = [(pixel >> 11) / 31, ((pixel >> 5) & 63) / 63, (pixel & 31) / 31, 1];
      image.data.set(
        channels.map((share) => Math.round(share * 255)),
        4 * index,
      );
    });
    return PNG.sync.write(image);
  }

  /** @param {number} colour */
  #put(colour) {
    if (this.#y > this.#window.bottom) assert.fail("more pixels than the window holds");
    const index = this.#y * SIDE + this.#x;
    if (this.pixels[index] !== colour) this.changes++;
    this.pixels[index] = colour;
    this.written++;
    if (this.#x++ === this.#window.right) {
      this.#x = this.#window.left;
      this.#y++;
    }
  }

  /** @param {number} command */
  #range(command) {
    const bytes = Buffer.from(this.#commands.get(command) ?? []);
    const range = [bytes.readUInt16BE(0), bytes.readUInt16BE(2)];
    assert(range[0] <= range[1] && range[1] < SIDE, `the window ${range} is off the panel`);
    return range;
  }

  #checkSetUp() {
    const argument = (/** @type {number} */ command) => this.#commands.get(command)?.[0] ?? 0;
    for (const command of [SLEEP_OUT, INVERSION_ON, DISPLAY_ON]) {
      assert(this.#commands.has(command), `the panel never got command ${command.toString(16)}`);
    }
    assert.equal(argument(PIXEL_FORMAT) & 7, 5, "the panel is not set to RGB565");
    assert.equal((argument(MADCTL) ^ this.#upright) & MADCTL_VISIBLE, 0, "the picture is turned");
  }
}

/**
 * The RGB565 pixels of a screenshot, which may be magnified.
 * @param {Buffer} file
 */
export function pixelsOfPng(file) {
  const { data, width } = PNG.sync.read(file);
  const scale = width / SIDE;
  return Uint16Array.from({ length: SIDE * SIDE }, (_, index) => {
    const at = 4 * scale * (Math.floor(index / SIDE) * width + (index % SIDE));
    return ((data[at] >> 3) << 11) | ((data[at + 1] >> 2) << 5) | (data[at + 2] >> 3);
  });
}
