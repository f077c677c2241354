// The RP2350's flash controller, of which rp2350js has only a stub.

import { LINE_BITS } from "./cache.js";
import { Registers } from "./registers.js";

const QMI = 0x400d_0000;
const [CONTROL, SEND, RECEIVE, TIMING, FORMAT] = [0x00, 0x04, 0x08, 0x0c, 0x10];
const [DIRECT, SELECT] = [0, 2];
const [SENT_ALL, RECEIVED_NONE] = [1 << 11, 1 << 16];
const RECEIVED_SHIFT = 18;
const WRITABLE = 0xffc0_00cd;
const [TWO_BYTES, IGNORE_REPLY] = [18, 20];

/** @type {typeof import("./ssi.js").connectSsi} */
export function connectQmi(chip, flash, cores) {
  const qmi = new Registers(chip, QMI, { [CONTROL]: 6 << 22, [TIMING]: 4, [FORMAT]: 0x1000 });
  /** @type {number[]} Each write to SEND, until direct mode is on. */
  const queued = [];
  /** @type {number[]} */
  const received = [];
  const send = (/** @type {number} */ word) => {
    let reply = 0;
    for (const shift of (word >> TWO_BYTES) & 1 ? [0, 8] : [0]) {
      cores.stall(8 * qmi.field(CONTROL, 22, 8));
      reply |= flash.transfer((word >> shift) & 0xff) << shift;
    }
    if (!((word >> IGNORE_REPLY) & 1)) received.push(reply);
  };
  qmi.reads = {
    [RECEIVE]: () => received.shift() ?? 0,
    [CONTROL]: () =>
      (qmi.values[CONTROL] & WRITABLE) |
      (queued.length > 0 ? 0 : SENT_ALL) |
      (received.length > 0 ? received.length << RECEIVED_SHIFT : RECEIVED_NONE),
  };
  qmi.onWrite = (offset, value) => {
    if (offset === SEND) queued.push(value);
    flash.select(qmi.field(CONTROL, SELECT) === 1);
    const isDirect = qmi.field(CONTROL, DIRECT);
    if (isDirect) queued.splice(0).forEach(send);
    cores.cache.map(isDirect || flash.isBusy ? 0 : clocksPerLine(qmi), qmi.field(TIMING, 0, 8));
  };
  qmi.onWrite(CONTROL, 0);
}

/**
 * The flash clocks of a command, an address, a suffix, a wait and a line of data.
 * @param {Registers} qmi
 */
function clocksPerLine(qmi) {
  const [command, suffix, wait] = [
    8 * qmi.field(FORMAT, 12),
    4 * qmi.field(FORMAT, 14, 2),
    4 * qmi.field(FORMAT, 16, 3),
  ];
  const phases = [command, 24, suffix, wait, LINE_BITS];
  return phases.reduce((sum, bits, phase) => sum + (bits >> qmi.field(FORMAT, 2 * phase, 2)), 0);
}
