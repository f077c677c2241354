// The clock tree, which rp2350js lacks: time passes at the rate that the firmware sets up.

import assert from "node:assert/strict";
import { RP2040 } from "rp2350js";
import { Registers } from "./registers.js";

const CRYSTAL_HZ = 12e6;
const CRYSTAL = { control: 0x00, status: 0x04, startup: 0x0c };
const CRYSTAL_ENABLE = 0xfab;
const PLL = { control: 0x00, power: 0x04, feedback: 0x08, dividers: 0x0c };
const PLL_OFF = 0x29;
const [REFERENCE, SYSTEM, PERIPHERAL] = [0x30, 0x3c, 0x48];
const [DIVIDER, SELECTED] = [4, 8];
const COUNTER = { source: 0x14, status: 0x18, result: 0x1c };
const COUNTER_DONE = 0x11;
const SYSTEM_SOURCE = 9;
const READY = 2 ** 31;
/** How long the regulator takes to reach a new voltage. */
const SETTLING_NANOS = 1e6;

export class Clocks {
  /** The system PLL gives this many times what it is set to. Anything but 1 is a fault. */
  pllError = 1;
  #model;
  #cores;
  #tree;
  #plls;
  #voltage = { before: 1100, after: 1100, at: 0 };

  /**
   * @param {import("./chips.js").Chip} chip
   * @param {import("./chips.js").Model} model
   * @param {import("./cores.js").Cores} cores
   */
  constructor(chip, model, cores) {
    const { at, counter, dividerPoint } = model;
    this.#model = model;
    this.#cores = cores;
    const undivided = [REFERENCE, SYSTEM].map((clock) => [clock + DIVIDER, 1 << dividerPoint]);
    const tree = new Registers(chip, at.clocks, Object.fromEntries(undivided));
    tree.reads = {
      [REFERENCE + SELECTED]: () => 1 << tree.field(REFERENCE, 0, 2),
      [SYSTEM + SELECTED]: () => 1 << tree.field(SYSTEM, 0),
      [counter + COUNTER.status]: () => COUNTER_DONE,
      [counter + COUNTER.result]: () => {
        assert.equal(tree.field(counter + COUNTER.source, 0, 8), SYSTEM_SOURCE);
        const referenceKhz = tree.field(counter, 0, 20);
        return Math.round((32 * referenceKhz * this.systemHz) / this.referenceHz);
      },
    };
    tree.onWrite = () => this.#changed();
    this.#tree = tree;
    this.#plls = [at.pllSys, at.pllUsb].map((address) => {
      const pll = new Registers(chip, address, { 0: 1, 4: 0x2d, 12: 0x77000 });
      pll.reads[PLL.control] = () =>
        pll.field(PLL.control, 0, 6) + (pll.field(PLL.power, 0) ? 0 : READY);
      pll.onWrite = tree.onWrite;
      return pll;
    });
    this.#addCrystal(chip);
    if (chip instanceof RP2040) this.#addRegulator(chip);
    this.#changed();
  }

  get referenceHz() {
    const { ringHz } = this.#model;
    return this.#divided(REFERENCE, [ringHz, 0, CRYSTAL_HZ][this.#tree.field(REFERENCE, 0, 2)]);
  }

  get systemHz() {
    const isAuxiliary = this.#tree.field(SYSTEM, 0);
    const source = isAuxiliary ? this.#sources[this.#tree.field(SYSTEM, 5, 3)] : this.referenceHz;
    return this.#divided(SYSTEM, source);
  }

  get peripheralHz() {
    const source = [this.systemHz, ...this.#sources][this.#tree.field(PERIPHERAL, 5, 3)];
    return this.#tree.field(PERIPHERAL, 11) * source;
  }

  get #sources() {
    const { ringHz } = this.#model;
    const [system, usb] = this.#plls.map(pllHz);
    return [system * this.pllError, usb, ringHz, CRYSTAL_HZ];
  }

  /**
   * @param {number} clock
   * @param {number} hertz
   */
  #divided(clock, hertz) {
    return (hertz * 2 ** this.#model.dividerPoint) / this.#tree.values[(clock + DIVIDER) >> 2];
  }

  #changed() {
    const { before, after, at } = this.#voltage;
    const hasSettled = this.#cores.clock.nanos >= at + SETTLING_NANOS;
    const millivolts = hasSettled ? after : Math.min(before, after);
    const hertz = this.systemHz;
    assert(hertz > 0, "the system clock stopped");
    assert(hertz <= this.#model.ratedHz(millivolts), `${hertz / 1e6} MHz at ${millivolts} mV`);
    this.#cores.setRate(hertz);
  }

  /** @param {import("./chips.js").Chip} chip */
  #addCrystal(chip) {
    const { clock } = this.#cores;
    const crystal = new Registers(chip, this.#model.at.crystal);
    let stableAt = Number.POSITIVE_INFINITY;
    crystal.onWrite = () => {
      if (crystal.field(CRYSTAL.control, 12, 12) !== CRYSTAL_ENABLE) return;
      const delay = (256e9 * crystal.field(CRYSTAL.startup, 0, 14)) / CRYSTAL_HZ;
      stableAt = Math.min(stableAt, clock.nanos + delay);
    };
    crystal.reads[CRYSTAL.status] = () => {
      if (clock.nanos >= stableAt) return READY;
      this.#cores.skipPolls();
      return 0;
    };
  }

  /** @param {RP2040} chip */
  #addRegulator(chip) {
    const regulator = new Registers(chip, this.#model.at.regulator, { 0: 0xb1 });
    regulator.onWrite = () => {
      assert(regulator.field(0, 0), "the regulator was switched off");
      const after = Math.max(800, 550 + 50 * regulator.field(0, 4, 4));
      assert(after <= 1150, `${after} mV is more than the core is rated for`);
      this.#voltage = { before: this.#voltage.after, after, at: this.#cores.clock.nanos };
      this.#changed();
    };
  }
}

/** @param {Registers} pll */
function pllHz(pll) {
  if (pll.field(PLL.power, 0, 8) & PLL_OFF) return 0;
  const vco = (CRYSTAL_HZ / pll.field(PLL.control, 0, 6)) * pll.field(PLL.feedback, 0, 12);
  return vco / pll.field(PLL.dividers, 16, 3) / pll.field(PLL.dividers, 12, 3);
}
