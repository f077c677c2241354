// Runs both cores, in turns so short that they see each other as they would on the chip.

import assert from "node:assert/strict";
import { RP2040 } from "rp2350js";
import { connectBus, isInFlash } from "./bus.js";
import { Cache } from "./cache.js";
import { FLASH_BASE } from "./flash.js";
import { correctedM33 } from "./m33.js";
import { Registers } from "./registers.js";
import { fastThumb } from "./thumb.js";

/** @typedef {import("./chips.js").Core} Core */

/** A core runs at most so many cycles ahead of the other. */
const LEAD = 64;
const POLL_NANOS = 50_000;
const FORCE_OFF = 0x04;
const HARD_FAULT = 3;

export class Cores {
  cache = new Cache();
  hertz = 1;
  /** The cycles for which each core has been awake, with its waits for flash. */
  awake = new Float64Array(2);
  /** @type {((address: number, cycles: number, waits: number) => void) | undefined} */
  onTurn;
  /** The lowest that core 0's stack pointer has been seen while core 1 was awake. */
  lowestSharedSp = Number.POSITIVE_INFINITY;
  /** Whether core 1 never comes out of reset. That is a fault. */
  isCore1Dead = false;
  #isCore1Off = false;
  /** The cycle that the clock has been advanced to. */
  #cycle = 0;
  /** The cycle at which something else than the cores is next due. */
  #limit = 0;
  #chip;
  #cores;
  #runFast;
  #executeM33;

  /**
   * @param {import("./chips.js").Chip} chip
   * @param {import("./chips.js").Model} model
   * @param {Uint8Array} flash
   */
  constructor(chip, model, flash) {
    this.#chip = chip;
    this.#cores = /** @type {Core[]} */ (chip.core);
    this.clock = chip.clock;
    /** The core whose turn it is. */
    this.current = this.#cores[0];
    connectBus(chip, this, flash);
    if (chip instanceof RP2040) this.#runFast = fastThumb(chip, flash, this.cache);
    else this.#executeM33 = correctedM33(chip, flash);
    const power = new Registers(chip, model.at.psm);
    power.onWrite = () => this.#holdCore1(power.field(FORCE_OFF, model.core1Power) === 1);
  }

  /** @param {number} hertz */
  setRate(hertz) {
    this.hertz = hertz;
    this.#limit = 0;
  }

  /**
   * Holds the current core up.
   * @param {number} cycles
   */
  stall(cycles) {
    this.current.cycles += Math.ceil(cycles);
  }

  /** Lets time pass for a core that asks again and again whether something slow is over. */
  skipPolls() {
    this.stall((POLL_NANOS * this.hertz) / 1e9);
  }

  /** Brings the clock up to the current core, which is about to use a peripheral. */
  catchUp() {
    this.#advanceTo(this.current.cycles);
    this.#limit = 0;
  }

  /** Fails unless neither core can come to read the flash, which is about to be written. */
  checkParked() {
    const [writer, other] = [this.current, this.current.otherCore];
    assert("PM" in writer ? writer.PM : writer.regs.primask, "flash is written with interrupts on");
    assert(!isInFlash(other.PC), "flash is written under the other core");
  }

  /**
   * Gives a core a hard fault.
   * @param {number} index
   */
  fault(index) {
    this.current = this.#cores[index];
    this.#chip.currentCore = index;
    this.current.exceptionEntry(HARD_FAULT);
    this.current.waiting = false;
  }

  /** @param {number} nanos */
  run(nanos) {
    const { clock } = this;
    const end = clock.nanos + nanos;
    const [first, second] = this.#cores;
    while (clock.nanos < end) {
      const due = Math.min(end - clock.nanos, clock.nanosToNextAlarm || nanos);
      const limit = this.#cycle + Math.ceil((due * this.hertz) / 1e9);
      this.#limit = limit;
      for (;;) {
        if (this.#isCore1Off || this.isCore1Dead) second.waiting = true;
        const core =
          first.waiting || (!second.waiting && second.cycles < first.cycles) ? second : first;
        if (core.waiting || core.cycles >= this.#limit) {
          this.#advanceTo(core.waiting && this.#limit ? limit : Math.min(core.cycles, limit));
          break;
        }
        this.#turn(core, core === first ? second : first);
      }
    }
  }

  /**
   * @param {Core} core
   * @param {Core} other
   */
  #turn(core, other) {
    const index = core.coreIndex;
    const isAlone = other.waiting;
    const start = core.cycles;
    const othersStart = other.cycles;
    const address = core.PC;
    const waits = this.cache.waits[index];
    const reach = isAlone ? (this.onTurn ? start + LEAD : this.#limit) : othersStart + LEAD;
    const until = Math.min(reach, this.#limit);
    this.current = core;
    this.#chip.currentCore = index;
    if ("regs" in core) {
      do this.#executeM33?.(core);
      while (core.cycles < until && this.#limit && !core.waiting && other.waiting === isAlone);
    } else if (core.interruptsUpdated) {
      core.checkForInterrupts();
    } else if (!this.#runFast?.(index, until - start) && (isAlone || core.cycles <= othersStart)) {
      // What the other core can notice, such as a miss, happens in the order of time.
      const { PC } = core;
      if (isInFlash(PC) && !this.cache.hits(PC)) this.cache.read(core, PC);
      else core.executeInstruction();
    }
    this.awake[index] += core.cycles - start;
    this.onTurn?.(address, core.cycles - start, this.cache.waits[index] - waits);
    if (index === 0 && !isAlone && address >= FLASH_BASE) {
      const sp = "SP" in core ? core.SP : core.regs.sp;
      if (sp < this.lowestSharedSp) this.lowestSharedSp = sp;
    }
    if (isAlone) {
      other.cycles = Math.max(other.cycles, core.cycles);
    } else if (other.cycles > othersStart) {
      this.awake[1 - index] += other.cycles - othersStart;
      this.onTurn?.(other.PC, other.cycles - othersStart, other.cycles - othersStart);
    }
  }

  /** @param {number} cycle */
  #advanceTo(cycle) {
    if (cycle <= this.#cycle) return;
    const nanos = ((cycle - this.#cycle) * 1e9) / this.hertz;
    this.#cycle = cycle;
    for (const core of this.#cores) if (core.waiting && core.cycles < cycle) core.cycles = cycle;
    this.clock.tick(nanos);
  }

  /** @param {boolean} isOff */
  #holdCore1(isOff) {
    const core = this.#cores[1];
    if (this.#isCore1Off && !isOff) {
      core.reset();
      Object.assign(core, { cycles: this.current.cycles, waiting: false });
    }
    this.#isCore1Off = isOff;
  }
}
