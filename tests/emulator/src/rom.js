// A stand-in for the boot ROM, which rp2040js does not ship: each routine is a breakpoint that is
// served here. It also holds the firmware to the rule that flash is not read while it is written.

import assert from "node:assert/strict";
import { FLASH_BASE } from "./flash.js";

export const RAM_BASE = 0x2000_0000;
const LOOKUP_POINTER = 0x18;
const STUBS = 0x100;
const ROUTINES = ["lookup", "IF", "EX", "RE", "RP", "FC"];
const BKPT = 0xbe00;
const BX_LR = 0x4770;
const SSI = 0x18000;
const SSI_ENABLE = 0x08;

/**
 * @param {import("rp2040js").RP2040} chip
 * @param {import("./flash.js").Flash} flash
 * @param {(milliseconds: number) => void} stall
 */
export function installRom(chip, flash, stall) {
  const thumbAddress = (/** @type {number} */ routine) => STUBS + 4 * routine + 1;
  chip.bootrom[LOOKUP_POINTER / 4] = thumbAddress(0);
  chip.bootrom.set(
    ROUTINES.map((_, routine) => (BX_LR << 16) | BKPT | routine),
    STUBS / 4,
  );

  const { registers } = chip.core;
  const mapping = new Mapping(chip, flash);
  /** @type {Record<string, () => void>} */
  const serve = {
    lookup() {
      const tag = String.fromCharCode(registers[1] & 0xff, registers[1] >> 8);
      assert(ROUTINES.includes(tag), `the ROM's routine ${tag} is not emulated`);
      registers[0] = thumbAddress(ROUTINES.indexOf(tag));
    },
    IF() {},
    EX() {
      assert(chip.core.PM, "the flash was unmapped with interrupts on");
      mapping.set(false);
    },
    RE: () => stall(flash.erase(registers[0], registers[1])),
    RP() {
      assert(registers[1] >= RAM_BASE, "the data to write is not in RAM");
      const data = chip.sram.subarray(registers[1] - RAM_BASE).subarray(0, registers[2]);
      stall(flash.program(registers[0], data));
    },
    FC() {},
  };
  chip.onBreak = (routine) => {
    assert(chip.core.PC < FLASH_BASE, "the firmware hit a breakpoint");
    serve[ROUTINES[routine]]();
  };
}

/** Whether flash can be read. It can again once boot2 enables the SSI. */
class Mapping {
  /**
   * @param {import("rp2040js").RP2040} chip
   * @param {import("./flash.js").Flash} flash
   */
  constructor(chip, flash) {
    this.chip = chip;
    this.flash = flash;
    this.set(true);
    const ssi = chip.peripherals[SSI];
    const write = ssi.writeUint32.bind(ssi);
    ssi.writeUint32 = (offset, value) => {
      if (offset === SSI_ENABLE && value === 1) this.set(true);
      write(offset, value);
    };
  }

  /**
   * Unmapped flash is emptied, so that any read of it is reported as a bad address.
   * @param {boolean} mapped
   */
  set(mapped) {
    const { buffer, byteOffset, length } = mapped ? this.flash.bytes : Buffer.alloc(0);
    Object.assign(this.chip, {
      flash: new Uint8Array(buffer, byteOffset, length),
      flashView: new DataView(buffer, byteOffset, length),
    });
  }
}
