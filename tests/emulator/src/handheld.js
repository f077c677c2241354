// A whole handheld, from power-on. To cut the power, drop it and make another on the same flash.

import assert from "node:assert/strict";
import { Clocks } from "./clocks.js";
import { Cores } from "./cores.js";
import { connectDisplay } from "./display-link.js";
import { FLASH_BASE } from "./flash.js";
import { Log } from "./log.js";
import { Panel } from "./panel.js";
import { Registers } from "./registers.js";
import { SpiFlash } from "./spi-flash.js";
import { stackUse } from "./stack.js";
import { addSystemControl } from "./system-control.js";

const FUNCTION_PWM = 4;
const PWM = { slice: 0x14, divider: 0x04, levels: 0x0c, top: 0x10 };
const RANDOM_BIT = { rp2040: 0x1c, rp2350: 0x20 };
const INPUT_WITH_PULL_UP = 0x5a;
const RESTART_REASON = 0x08;
const KEPT_BY_A_RESTART = [0x0c, 0x10, 0x14, 0x18];
/** A millisecond in which the cores are awake for longer is not an idle one. */
const BUSY_CYCLES = 60_000;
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
  #pwm;
  #ram;

  /** @param {Options} options */
  constructor({ board, flash, elf, seed = 1 }) {
    const { model } = board;
    const chip = model.create();
    this.chip = chip;
    this.board = board;
    this.flash = flash;
    this.elf = elf;
    this.log = new Log(elf);
    this.panel = new Panel(board.upright);
    this.cores = new Cores(chip, model, flash.bytes);
    this.clocks = new Clocks(chip, model, this.cores);
    this.#ram = new DataView(chip.sram.buffer);
    this.#pwm = new Registers(chip, model.at.pwm);
    for (const address of model.passive) new Registers(chip, address);
    const identifier = /** @type {keyof RANDOM_BIT} */ (chip.identifier);
    new Registers(chip, model.at.ring).reads[RANDOM_BIT[identifier]] = noiseOf(seed);
    model.connectFlash(chip, new SpiFlash(flash, this.cores), this.cores);
    addSystemControl(chip, this.cores);
    connectDisplay(this);
    this.#watchForFaults();
    // The flash's select line is high unless BOOTSEL is held.
    chip.qspi[1].padValue = INPUT_WITH_PULL_UP;
    chip.qspi[1].setInputValue(true);
    for (const pin of Object.values(board.buttons)) chip.gpio[pin].setInputValue(true);
    this.setBattery(3900, false);
  }

  /** Emulated milliseconds since power-on. */
  get now() {
    return this.chip.clock.nanos / 1e6;
  }

  /** The cycles for which the cores were awake, added up. Waits for flash are among them. */
  get cycles() {
    return this.cores.awake[0] + this.cores.awake[1];
  }

  /** The cycles for which the cores waited for flash, added up. */
  get waits() {
    return this.cores.cache.waits[0] + this.cores.cache.waits[1];
  }

  /**
   * The share of the time for which PWM holds a pin high, and how many pulses it gets in a second.
   * @param {number} pin
   */
  pulses(pin) {
    const slice = PWM.slice * ((pin >> 1) % 8);
    const level = this.#pwm.field(slice + PWM.levels, 16 * (pin % 2), 16);
    const period = this.#pwm.field(slice + PWM.top, 0, 16) + 1;
    const divider = (this.#pwm.field(slice + PWM.divider, 0, 12) || 16) / 16;
    const share = this.chip.gpio[pin].functionSelect === FUNCTION_PWM ? level / period : 0;
    return { share, hertz: this.cores.hertz / divider / period };
  }

  /** The share of the time for which the backlight is on. */
  get backlight() {
    return this.pulses(this.board.display.backlight).share;
  }

  /** How many pulses the backlight gets in a second. */
  get backlightHz() {
    return this.pulses(this.board.display.backlight).hertz;
  }

  /** How much of the stack has been used since power-on. */
  get stack() {
    return stackUse(this.elf, this.#ram, this.cores.lowestSharedSp);
  }

  /**
   * @param {import("./boards.js").Button} button
   * @param {boolean} down
   */
  setButton(button, down) {
    const pin = this.chip.gpio[this.board.buttons[button]];
    assert(this.now === 0 || pin.pullupEnabled, `${button} has no pull-up`);
    pin.setInputValue(!down);
  }

  /**
   * @param {number} millivolts
   * @param {boolean} charging
   * @param {boolean} [pluggedIn]
   */
  setBattery(millivolts, charging, pluggedIn = charging) {
    if (!this.board.battery) return;
    const { channel, divider, notCharging, usbPower } = this.board.battery;
    this.chip.adc.channelValues[channel] = Math.round((millivolts / divider / 3300) * 4096);
    this.chip.gpio[notCharging].setInputValue(!charging);
    this.chip.gpio[usbPower].setInputValue(pluggedIn);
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
      if (this.cycles - cycles > BUSY_CYCLES) busyAt = this.now;
      cycles = this.cycles;
      return this.now - Math.max(busyAt, this.changedAt) >= quiet;
    }, 60_000);
  }

  /** The handheld that goes on after this one has thrown a {@link Restart}. */
  restarted() {
    const next = new Handheld(this);
    for (const offset of KEPT_BY_A_RESTART)
      next.#watchdog.writeUint32(offset, this.#watchdog.readUint32(offset));
    Object.assign(next.#watchdog, { reason: this.#watchdog.readUint32(RESTART_REASON) });
    return next;
  }

  get #watchdog() {
    return /** @type {import("rp2350js").RP2350["watchdog"]} */ (
      this.chip.peripherals[this.board.model.at.watchdog >>> 12]
    );
  }

  /** Runs for a millisecond. */
  #step() {
    const { changes } = this.panel;
    try {
      this.cores.run(1e6);
    } finally {
      this.log.drain(this.#ram);
    }
    if (this.panel.changes !== changes) this.changedAt = this.now;
  }

  /** rp2350js only logs a bad access or a breakpoint, where the chip would fault. */
  #watchForFaults() {
    const { chip, board, cores } = this;
    const complain = (/** @type {string} */ part, /** @type {string} */ message) => {
      // The boot ROM also sets up parts that are not emulated.
      const { PC } = cores.current;
      assert(PC < FLASH_BASE, `${part} at ${PC.toString(16)}: ${message}`);
    };
    chip.logger = { debug() {}, info() {}, warn: complain, error: complain };
    for (const core of chip.core) {
      Object.assign(core, {
        onBreak: () => assert.fail(`a breakpoint at ${core.PC.toString(16)}`),
      });
    }
    const watchdog = this.#watchdog;
    watchdog.timer.frequency = board.model.watchdogHz;
    watchdog.onWatchdogTrigger = () => {
      this.log.drain(this.#ram);
      throw new Restart(`the firmware restarted:\n${this.log.lines.join("\n")}`);
    };
  }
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
