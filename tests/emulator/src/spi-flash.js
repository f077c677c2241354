// The flash chip's serial commands, as far as the boot ROMs and boot2 use them.

import assert from "node:assert/strict";

const PROGRAM = 0x02;
const READ = 0x03;
const READ_STATUS = 0x05;
const WRITE_ENABLE = 0x06;
const ERASE_SECTOR = 0x20;
const READ_STATUS_2 = 0x35;
/** What the ROMs send to bring any chip out of its continuous and quad modes. */
const MODE_RESETS = [0x00, 0xf5, 0xff];
const QUAD_ENABLED = 0x02;
const ADDRESSED = 4;

export class SpiFlash {
  /** @type {number[] | undefined} What it has been sent since it was selected. */
  #received;
  #writeEnabled = false;
  #busyUntil = 0;
  #flash;
  #cores;

  /**
   * @param {import("./flash.js").Flash} flash
   * @param {import("./cores.js").Cores} cores
   */
  constructor(flash, cores) {
    this.#flash = flash;
    this.#cores = cores;
  }

  get isBusy() {
    return this.#cores.clock.nanos < this.#busyUntil;
  }

  /**
   * A command takes effect when the chip is deselected.
   * @param {boolean} selected
   */
  select(selected) {
    const received = this.#received;
    this.#received = selected ? (received ?? []) : undefined;
    if (!selected && received?.length) this.#execute(received);
  }

  /**
   * @param {number} byte
   * @returns {number} The byte that it sends back meanwhile.
   */
  transfer(byte) {
    const received = this.#received;
    if (!received || received.push(byte) === 1) return 0xff;
    switch (received[0]) {
      case READ_STATUS:
        if (this.isBusy) this.#cores.skipPolls();
        return Number(this.isBusy) | (Number(this.#writeEnabled) << 1);
      case READ_STATUS_2:
        return QUAD_ENABLED;
      case READ:
        if (received.length <= ADDRESSED) return 0xff;
        return this.#flash.bytes[addressIn(received) + received.length - ADDRESSED - 1];
      default:
        return 0xff;
    }
  }

  /** @param {number[]} received */
  #execute(received) {
    const [command] = received;
    assert(command === READ_STATUS || !this.isBusy, "the flash was sent a command while busy");
    if (command === WRITE_ENABLE) {
      this.#writeEnabled = true;
    } else if (command === PROGRAM || command === ERASE_SECTOR) {
      assert(this.#writeEnabled, "the flash was written without being enabled");
      this.#cores.checkParked();
      this.#writeEnabled = false;
      const milliseconds =
        command === PROGRAM
          ? this.#flash.program(addressIn(received), Uint8Array.from(received.slice(ADDRESSED)))
          : this.#flash.erase(addressIn(received));
      this.#busyUntil = this.#cores.clock.nanos + 1e6 * milliseconds;
    } else {
      const isKnown = [READ, READ_STATUS, READ_STATUS_2, ...MODE_RESETS].includes(command);
      assert(isKnown, `the flash's command ${command.toString(16)} is not emulated`);
    }
  }
}

/** @param {number[]} received */
function addressIn([, high, middle, low]) {
  return (high << 16) | (middle << 8) | low;
}
