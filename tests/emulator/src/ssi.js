// The RP2040's flash controller, of which rp2350js has only a stub.

import { LINE_BITS } from "./cache.js";
import { Registers } from "./registers.js";

const SSI = 0x1800_0000;
const [CONTROL, ENABLE, DIVIDER, RECEIVED, STATUS, DATA, FORMAT] = [
  0x00, 0x08, 0x14, 0x24, 0x28, 0x60, 0xf4,
];
const SENT_ALL = 0x06;
const HAS_RECEIVED = 0x08;
const READ_ONLY_MODE = 3;
const IO_QSPI = 0x4001_8000;
const SELECT_CONTROL = 0x0c;
const [UNFORCED, FORCED_LOW] = [0, 2];

/**
 * @param {import("./chips.js").Chip} chip
 * @param {import("./spi-flash.js").SpiFlash} flash
 * @param {import("./cores.js").Cores} cores
 */
export function connectSsi(chip, flash, cores) {
  const [ssi, pins] = [new Registers(chip, SSI), new Registers(chip, IO_QSPI)];
  /** @type {number[]} */
  const received = [];
  const force = () => pins.field(SELECT_CONTROL, 8, 2);
  const isMapping = () => ssi.field(CONTROL, 8, 2) === READ_ONLY_MODE;
  const remap = () => {
    const isMapped = ssi.field(ENABLE, 0) && isMapping() && force() === UNFORCED && !flash.isBusy;
    cores.cache.map(isMapped ? clocksPerLine(ssi) : 0, ssi.field(DIVIDER, 0, 16));
  };
  pins.onWrite = () => {
    flash.select(force() === FORCED_LOW);
    remap();
  };
  ssi.reads = {
    [RECEIVED]: () => received.length,
    [DATA]: () => received.shift() ?? 0,
    [STATUS]: () => {
      // Left to itself, the controller deselects the chip when it has nothing more to send.
      if (force() === UNFORCED) flash.select(false);
      return SENT_ALL | (received.length > 0 ? HAS_RECEIVED : 0);
    },
  };
  ssi.onWrite = (offset, value) => {
    if (offset === ENABLE) received.length = 0;
    if (offset !== DATA) return remap();
    if (isMapping()) return;
    if (force() === UNFORCED) flash.select(true);
    cores.stall(8 * ssi.field(DIVIDER, 0, 16));
    received.push(flash.transfer(value & 0xff));
  };
}

/**
 * The flash clocks of a command, an address, a wait and a line of data.
 * @param {Registers} ssi
 */
function clocksPerLine(ssi) {
  const [wires, widened] = [1 << ssi.field(CONTROL, 21, 2), ssi.field(FORMAT, 0, 2)];
  const command = [0, 4, 8, 16][ssi.field(FORMAT, 8, 2)] / (widened === 2 ? wires : 1);
  const address = (4 * ssi.field(FORMAT, 2, 4)) / (widened > 0 ? wires : 1);
  return command + address + ssi.field(FORMAT, 11, 5) + LINE_BITS / wires;
}
