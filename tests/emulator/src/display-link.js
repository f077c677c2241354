// The SPI controller and the wires that lead from it to the panel.

import assert from "node:assert/strict";
import { Registers } from "./registers.js";

const [CONTROL, ENABLE, DATA, STATUS, PRESCALE] = [0x00, 0x04, 0x08, 0x0c, 0x10];
const SENT_ALL = 0x03;
const FUNCTION_SPI = 1;
/** The gap that the controller leaves between frames in SPI mode 0, in bits. */
const GAP = 1.5;
const QUEUE = 8;
/** The ST7789's shortest clock period is 16 ns. */
const RATED_HZ = 62.5e6;

/** @param {import("./handheld.js").Handheld} handheld */
export function connectDisplay({ chip, board, cores, clocks, panel }) {
  const { display } = board;
  const spi = new Registers(chip, board.spi === 0 ? board.model.at.spi0 : board.model.at.spi1);
  const [sck, mosi, cs, dc] = [display.sck, display.mosi, display.cs, display.dc].map(
    (pin) => chip.gpio[pin],
  );
  let [sentAt, frameCycles] = [0, 0];
  /** Whether the panel takes what comes as data. It is looked up again after a pin changes. */
  let isData = false;
  for (const pin of [cs, dc]) {
    pin.addListener(() => {
      assert(cores.current.cycles >= sentAt, "a line of the display changed in mid-byte");
      frameCycles = 0;
    });
  }
  const startTransfer = () => {
    assert(cs.outputEnable && !cs.outputValue, "the display is not selected");
    assert(sck.functionSelect === FUNCTION_SPI && mosi.functionSelect === FUNCTION_SPI);
    assert(spi.field(ENABLE, 1) && spi.field(CONTROL, 0, 8) === 7, "the SPI is not 8-bit mode 0");
    const hertz = clocks.peripheralHz / spi.field(PRESCALE, 0, 8) / (1 + spi.field(CONTROL, 8, 8));
    assert(hertz > 0 && hertz <= RATED_HZ, `the display is clocked at ${hertz / 1e6} MHz`);
    [isData, frameCycles] = [dc.outputValue, ((8 + GAP) * cores.hertz) / hertz];
  };
  // The core is held up where it would ask again and again: for room, or for the end.
  let hasAsked = false;
  spi.reads[STATUS] = () => {
    if (hasAsked) cores.stall(Math.max(0, sentAt - cores.current.cycles));
    hasAsked = true;
    return SENT_ALL | (cores.current.cycles < sentAt ? 0x10 : 0);
  };
  spi.onWrite = (offset, byte) => {
    if (offset !== DATA) return;
    if (frameCycles === 0) startTransfer();
    if (isData) panel.data(byte & 0xff);
    else panel.command(byte & 0xff);
    const { cycles } = cores.current;
    sentAt = Math.max(sentAt, cycles) + frameCycles;
    cores.stall(Math.max(0, sentAt - QUEUE * frameCycles - cycles));
    hasAsked = false;
  };
}
