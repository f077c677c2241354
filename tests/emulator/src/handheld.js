// A whole handheld, from power-on. To cut the power, drop it and make another on the same flash.

import assert from "node:assert/strict";
import { BasePeripheral, Simulator } from "rp2040js";
import { Log } from "./log.js";
import { Panel } from "./panel.js";
import { installRom, RAM_BASE } from "./rom.js";

export const CYCLES_PER_MS = 125_000;
const NANOS_PER_CYCLE = 8;
const BOOT2_BYTES = 256;
const BOOT2_IN_RAM = 0x2004_1f00;
const STACK_PAINT = 0xcccc_cccc;
const FUNCTION_SPI = 1;
const FUNCTION_PWM = 4;
const ROSC = 0x40060;
const WATCHDOG = 0x40058;
/** Eight bits, and the gap that the controller leaves in SPI mode 0. */
const SPI_BITS_PER_BYTE = 9.5;
const SPI_QUEUE = 8;
const TAP_MS = 20;
const STEP = /^(?:wait:(\d+)|(up|down|left|right|a|b|x|y)(!)?)(?:\*(\d+))?$/;

/** Thrown out of the emulator when the firmware restarts the chip. */
export class Restart extends Error {}

/**
 * @typedef {object} Options
 * @property {import("./boards.js").Board} board
 * @property {import("./flash.js").Flash} flash
 * @property {import("./elf.js").Elf} elf
 * @property {number} [seed] The entropy that the ring oscillator gives, as the simulator's --seed.
 */

export class Handheld {
  /** When the picture last changed, in milliseconds. */
  changedAt = 0;
  #simulator = new Simulator();
  chip = this.#simulator.rp2040;

  /** @param {Options} options */
  constructor({ board, flash, elf, seed = 1 }) {
    const { chip } = this;
    this.board = board;
    this.elf = elf;
    this.log = new Log(elf);
    this.panel = new Panel(board.upright);
    chip.logger = { debug() {}, info() {}, warn: complain, error: complain };
    chip.peripherals[ROSC] = Object.assign(new BasePeripheral(chip, "ROSC"), {
      readUint32: noiseOf(seed),
    });
    Object.assign(chip.peripherals[WATCHDOG], { onWatchdogTrigger: () => this.#restarted() });
    installRom(chip, flash, (milliseconds) => this.#simulator.clock.tick(milliseconds * 1e6));
    refuseUnalignedAccess(chip);
    this.#wireDisplay();
    for (const pin of Object.values(board.buttons)) chip.gpio[pin].setInputValue(true);
    this.setBattery(3900, false);
    // The boot ROM's last act is to run boot2 from the top of RAM.
    chip.sram.set(flash.bytes.subarray(0, BOOT2_BYTES), BOOT2_IN_RAM - RAM_BASE);
    Object.assign(chip.core, { PC: BOOT2_IN_RAM, SP: BOOT2_IN_RAM, LR: 0 });
  }

  /** Emulated milliseconds since power-on. */
  get now() {
    return this.#simulator.clock.nanos / 1e6;
  }

  /** The cycles in which the core was awake. */
  get cycles() {
    return this.chip.core.cycles;
  }

  /** The share of the time for which the backlight is on. */
  get backlight() {
    const pin = this.board.display.backlight;
    const { cc, top } = this.chip.pwm.channels[(pin >> 1) % 8];
    const level = (cc >>> (16 * (pin % 2))) & 0xffff;
    return this.chip.gpio[pin].functionSelect === FUNCTION_PWM ? level / (top + 1) : 0;
  }

  /** The stack's size, and how much of its paint has been overwritten, in bytes. */
  get stack() {
    const [bottom, top] = ["_stack_end", "_stack_start"].map((name) => this.elf.address(name));
    let lowest = bottom;
    while (lowest < top && this.chip.readUint32(lowest) === STACK_PAINT) lowest += 4;
    return { size: top - bottom, used: top - lowest };
  }

  /**
   * @param {import("./boards.js").Button} button
   * @param {boolean} down
   */
  setButton(button, down) {
    const pin = this.chip.gpio[this.board.buttons[button]];
    assert(pin.pullupEnabled, `${button} has no pull-up`);
    pin.setInputValue(!down);
  }

  /**
   * @param {number} millivolts
   * @param {boolean} charging
   */
  setBattery(millivolts, charging) {
    if (!this.board.battery) return;
    const { channel, divider, notCharging } = this.board.battery;
    this.chip.adc.channelValues[channel] = Math.round((millivolts / divider / 3300) * 4096);
    this.chip.gpio[notCharging].setInputValue(!charging);
  }

  /**
   * Follows a script of the simulator's: `a down*2 a! wait:500`.
   * @param {string} script
   */
  keys(script) {
    for (const word of script.toLowerCase().match(/[^\s,]+/g) ?? []) {
      const [, wait, button, hurry, times] =
        STEP.exec(word) ?? assert.fail(`\`${word}\` is not a step`);
      for (let count = 0; count < Number(times ?? 1); count++) {
        if (wait) this.run(Number(wait));
        else this.tap(/** @type {import("./boards.js").Button} */ (button));
        if (!wait && !hurry) this.settle();
      }
    }
  }

  /** @param {import("./boards.js").Button} button */
  tap(button) {
    for (const down of [true, false]) {
      this.setButton(button, down);
      this.run(TAP_MS);
    }
  }

  /** @param {number} milliseconds */
  run(milliseconds) {
    const end = this.now + milliseconds;
    while (this.now < end) this.#step();
  }

  /**
   * @param {() => boolean} done Asked every emulated millisecond.
   * @param {number} limit In milliseconds.
   */
  runUntil(done, limit) {
    const end = this.now + limit;
    while (!done()) {
      assert(this.now < end, `still waiting after ${limit} ms:\n${this.log.lines.join("\n")}`);
      this.#step();
    }
  }

  /**
   * Runs until the core has been all but asleep, and the picture still, for `quiet` milliseconds.
   * @param {number} [quiet]
   */
  settle(quiet = 600) {
    let [busyAt, cycles] = [this.now, this.cycles];
    this.runUntil(() => {
      if (this.cycles - cycles > CYCLES_PER_MS / 2) busyAt = this.now;
      cycles = this.cycles;
      return this.now - Math.max(busyAt, this.changedAt) >= quiet;
    }, 60_000);
  }

  /** Runs for a millisecond. */
  #step() {
    const { clock } = this.#simulator;
    const { core } = this.chip;
    const [end, changes] = [clock.nanos + 1e6, this.panel.changes];
    try {
      while (clock.nanos < end) {
        // rp2040js does not wake its core for SysTick.
        if (core.pendingSystick) core.waiting = false;
        const left = end - clock.nanos;
        clock.tick(
          core.waiting
            ? Math.min(clock.nanosToNextAlarm || left, left)
            : core.executeInstruction() * NANOS_PER_CYCLE,
        );
      }
    } finally {
      this.log.drain(this.chip.sramView);
    }
    if (this.panel.changes !== changes) this.changedAt = this.now;
  }

  #restarted() {
    throw new Restart(`the firmware restarted:\n${this.log.lines.join("\n")}`);
  }

  #wireDisplay() {
    const { clock } = this.#simulator;
    const { display } = this.board;
    const spi = this.chip.spi[this.board.spi];
    const [sck, mosi, cs, dc] = [display.sck, display.mosi, display.cs, display.dc].map(
      (pin) => this.chip.gpio[pin],
    );
    let [sentAt, byteNanos] = [0, 0];
    spi.onTransmit = (byte) => {
      if (cs.outputValue) assert.fail("the display is not selected");
      if (dc.outputValue) {
        this.panel.data(byte);
      } else {
        assert.deepEqual(
          [sck.functionSelect, mosi.functionSelect, spi.spiMode],
          [FUNCTION_SPI, FUNCTION_SPI, 0],
        );
        byteNanos = (SPI_BITS_PER_BYTE * 1e9) / spi.clockFrequency;
        this.panel.command(byte);
      }
      // rp2040js sends in no time, so the core is held up here while the queue would be full.
      sentAt = Math.max(sentAt, clock.nanos) + byteNanos;
      clock.tick(Math.max(0, sentAt - SPI_QUEUE * byteNanos - clock.nanos));
      spi.completeTransmit(0);
    };
  }
}

/**
 * rp2040js only logs a bad or unaligned access, where the chip would fault.
 * @param {string} part
 * @param {string} message
 */
function complain(part, message) {
  assert.fail(`${part}: ${message}`);
}

/**
 * rp2040js checks only word reads.
 * @param {import("rp2040js").RP2040} chip
 */
function refuseUnalignedAccess(chip) {
  const aligned = (/** @type {number} */ address, /** @type {number} */ mask) =>
    address & mask ? assert.fail(`an unaligned access at ${address.toString(16)}`) : address;
  chip.core.readUint16 = (address) => chip.readUint16(aligned(address, 1));
  chip.core.writeUint16 = (address, value) => chip.writeUint16(aligned(address, 1), value);
  chip.core.writeUint32 = (address, value) => chip.writeUint32(aligned(address, 3), value);
}

/**
 * The firmware folds 32 samples into each bit of its entropy, the highest first.
 * @param {number} seed
 */
function noiseOf(seed) {
  let samples = 0n;
  return () => {
    const [bit, sample] = [(samples / 32n) % 64n, samples++ % 32n];
    return sample === 0n ? Number((BigInt(seed) >> (63n - bit)) & 1n) : 0;
  };
}
